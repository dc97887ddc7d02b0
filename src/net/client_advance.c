// A client's advance: its clock, and the input that it gives to each tick.
#include "game/rewind.h"
#include "net/client.h"

#include <string.h>

#define LONGEST_DELAY 1.0F // s

// s of a pause between advances that count as the authority's silence. The rest is the client's own.
#define LONGEST_LISTENING 1.0

// How far behind the next tick the player saw remote bodies. It matters only while a button is down, and sending it at
// other times would make every tick differ from the last.
static uint32_t view_lag(const skua_client *client, const uint8_t *input) {
    const uint8_t *buttons = client->session.game.buttons;
    if (!has_world(client) || !client->session.world->past_poses.count) return 0;
    if (has_any(buttons, buttons) && !has_any(input, buttons)) return client->visit.lag;
    return (uint32_t)clamp((float)((double)client->visit.input_tick - client->view_tick) * LAG_PARTS + 0.5F, 1,
                           MOST_LAG);
}

// Queues the frame's input, and gives the ticks up to `due` theirs. Ticks that are already decided are passed over.
static void give_input(skua_client *client, const void *input, uint64_t due) {
    __auto_type visit = &client->visit;
    const uint8_t *buttons = client->session.game.buttons;
    if (visit->input_tick < visit->received_tick && visit->sent_tick == visit->input_tick)
        visit->input_tick = visit->sent_tick = visit->received_tick;
    input_change frame = {visit->input_tick + 1};
    memcpy(frame.input, input, client->session.plan.input_size);
    frame.lag = visit->lag = view_lag(client, frame.input);
    sk_queue_input(&visit->frames, &frame, buttons, UINT64_MAX);
    while (visit->input_tick < due && visit->input_tick - visit->sent_tick < INPUT_RING - 1) {
        visit->input_tick++;
        visit->inputs[visit->input_tick % INPUT_RING] = sk_take_input(&visit->frames, visit->input_tick, buttons, true);
    }
}

static uint64_t tick_at(double clock, uint64_t most) {
    if (clock >= (double)most) return most;
    return clock > 0 ? (uint64_t)clock : 0;
}

// A body is drawn between its last two ticks, so the time that is shown is a tick behind the clock.
static void choose_view(skua_client *client, double trailing_clock) {
    const skua_client_info *info = &client->info;
    const double present = (double)info->tick - 1 + info->fraction, confirmed = (double)info->confirmed_tick;
    double wanted = trailing_clock - 1 < confirmed ? trailing_clock - 1 : confirmed;
    // A cast goes back no further from the tick that the next input is for.
    const uint64_t next = client->visit.input_tick > info->tick ? client->visit.input_tick : info->tick;
    const double earliest = (double)next - rewind_ticks(client->session.world);
    if (wanted < earliest) wanted = earliest;
    client->view_tick = client->view.confirmed_others && wanted < present ? wanted : present;
}

// Runs the clock, and the world after it. A spectator has no input.
static skua_result keep_time(skua_client *client, const void *input, double elapsed) {
    const session_plan *plan = &client->session.plan;
    skua_client_info *info = &client->info;
    pace *pace = &client->visit.pace;
    const float delay = client->view.input_delay + client->view.round_trip_share * (float)client->channel.round_trip;
    sk_pace_advance(pace, elapsed, plan->hz, client->channel.round_trip, input ? min_of(delay, LONGEST_DELAY) : 0);
    const double time = client->session.now * plan->hz, clock = time + (input ? pace->lead - pace->delay : pace->trail);
    const uint64_t most = client->visit.received_tick + (input ? plan->horizon : 0), due = tick_at(clock, most),
                   before = info->tick;
    if (input) give_input(client, input, tick_at(time + pace->lead, most));

    skua_result result = SKUA_OK;
    if (client->role & ROLE_INPUT_ONLY) {
        info->confirmed_tick = client->visit.received_tick;
        if (due > info->tick) info->tick = due;
    } else if (client->visit.footing == FOLLOWING) {
        result = sk_client_predict(client, due);
    }
    info->ticks = info->tick > before ? (int)(info->tick - before) : 0;
    info->fraction = clamp((float)(clock - (double)info->tick), 0, 1);
    info->input_delay = (float)(pace->delay / plan->hz);
    choose_view(client, time + pace->trail);
    return result;
}

// The next stall must be twice as long to count, since loading a world may be what the game is slow at.
static void give_up_if_behind(skua_client *client, double elapsed) {
    const bool stalled =
        client->visit.footing == FOLLOWING && elapsed > client->longest_stall && !(client->role & ROLE_INPUT_ONLY);
    if (!stalled && client->visit.footing != ADRIFT) return;
    if (stalled) client->longest_stall = 2 * elapsed;
    client->info.resyncs++;
    sk_client_ask(client);
}

static skua_result follow(skua_client *client, const void *input, double elapsed) {
    __auto_type visit = &client->visit;
    if (!visit->just_loaded || visit->footing == ADRIFT) give_up_if_behind(client, elapsed);
    visit->just_loaded =
        visit->footing == LOADING && client->state.bytes.count == visit->start.level_size + visit->start.state_size;
    if (visit->just_loaded) {
        skua_result result = sk_client_load(client);
        if (result != SKUA_OK) return result;
    }
    bool running = client->info.phase != SKUA_CLIENT_CONNECTING && visit->pace.known && !client->channel.ending;
    const skua_result result = running ? keep_time(client, input, elapsed) : SKUA_OK;
    if (visit->just_loaded) sk_identities_match(&client->identities, client->session.world);
    return result;
}

static void report(skua_client *client) {
    const uint64_t confirmed = client->info.confirmed_tick;
    const bool ended = client->channel.ending;
    if (ended) sk_notices_undo(&client->notices, confirmed);
    sk_notices_settle(&client->notices, ended ? UINT64_MAX : confirmed, client->verified_tick,
                      confirmed + 2 * (uint64_t)INPUT_RING);
    if (is_standby(client)) sk_standby_note_events(client);
    sk_identities_report(&client->identities, client->verified_tick);
}

skua_result skua_client_advance(skua_client *client, const void *input, size_t size, double now) {
    STANDARD_FLOATS;
    if (!client) return SKUA_BAD_ARGUMENT;
    session *session = &client->session;
    bool has_input = client->role & ROLE_SPECTATOR || (input && size == session->plan.input_size);
    if (!sk_check(session->world, has_input, "input must have input_size bytes") || !sk_session_set_time(session, now))
        return SKUA_BAD_ARGUMENT;
    double elapsed = session->now - client->advanced;
    client->advanced = session->now;
    client->info.ticks = client->info.rollback = 0;
    client->info.new_world = client->info.new_session = false;
    client->notices.made.count = client->identities.changes.count = 0;
    sk_turn_inbox(&client->inbox);
    sk_smoothing_fade(&client->smoothing, &client->identities, (float)elapsed);

    channel *channel = &client->channel;
    if (elapsed > LONGEST_LISTENING && channel->heard <= session->now - elapsed)
        channel->heard += elapsed - LONGEST_LISTENING;
    if (session->now - channel->heard > session->timeout) sk_channel_end(channel, SKUA_ENDED_SILENT, NULL);
    if (client->role & ROLE_SPECTATOR) input = NULL;
    skua_result result = channel->ending ? SKUA_OK : follow(client, input, elapsed);
    if (result != SKUA_OK) sk_channel_end(channel, SKUA_ENDED_FAILED, session->world->error.message);
    report(client);
    return result;
}
