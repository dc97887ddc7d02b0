// A client's life, its advance, and what it tells the game.
#include "net/client.h"

#include "world/table.h"

#include <string.h>

enum { MOST_MESSAGE = 2048 }; // bytes; the changes to the longest record fit

#define DEFAULT_SMOOTHING 0.1F // s
#define LONGEST_STALL 4.0      // s; after a longer one, a saved world is quicker than the ticks that were missed

static bool copy_text(char *out, const char *text, size_t most) {
    size_t size = text ? strlen(text) : 0;
    if (size && size <= most) memcpy(out, text, size + 1);
    return size <= most;
}

static void begin_visit(skua_client *client, uint32_t token) {
    sk_channel_restart(&client->channel, token ? token : 1, client->session.now);
    memset(&client->visit, 0, sizeof client->visit);
    client->info.phase = SKUA_CLIENT_CONNECTING;
    client->info.seat = -1;
}

skua_client_def skua_client_defaults(void) {
    return (skua_client_def){
        .timeout = DEFAULT_TIMEOUT, .smoothing = DEFAULT_SMOOTHING, .snap = SKUA_AUTO, .from_defaults = true};
}

static skua_client_def with_defaults(skua_client_def def) {
    skua_client_def defaults = skua_client_defaults();
    TAKE_DEFAULT(def, defaults, timeout);
    TAKE_DEFAULT(def, defaults, smoothing);
    TAKE_DEFAULT(def, defaults, snap);
    return def;
}

skua_client *skua_client_create(skua_world *world, const skua_client_def *given, double now) {
    STANDARD_FLOATS;
    if (!sk_check_given(world, "def", given)) return NULL;
    const skua_client_def filled = with_defaults(*given), *def = &filled;
    if (!sk_check_range(world, "transport", (float)def->transport, SKUA_TRANSPORT_STREAM, SKUA_TRANSPORT_DATAGRAMS) ||
        !sk_check_range(world, "smoothing", def->smoothing, 0, LONGEST_SPAN) ||
        !check_amount_or_auto(world, "snap", def->snap))
        return NULL;
    skua_client *client = sk_session_create(world, sizeof *client, def->game, def->input_size, def->timeout, now);
    if (!client) return NULL;
    client->role = (def->spectator ? ROLE_SPECTATOR : 0) | (def->input_only ? ROLE_INPUT_ONLY : 0);
    client->state.heap = client->records.heap = client->frames.heap = &world->heap;
    client->smoothing.time = def->smoothing;
    client->smoothing.snap = def->snap;
    if (!copy_text(client->name, def->name, SKUA_MAX_PLAYER_NAME) || !sk_is_plain(client->name)) {
        sk_refuse(world, SKUA_BAD_ARGUMENT, "name must be at most %d bytes of UTF-8, without control characters",
                  SKUA_MAX_PLAYER_NAME);
    } else if (!copy_text(client->key, def->key, SKUA_MAX_PLAYER_KEY)) {
        sk_refuse(world, SKUA_BAD_ARGUMENT, "key must be at most %d bytes", SKUA_MAX_PLAYER_KEY);
    } else if (!sk_channel_open(&client->channel, &world->heap, def->transport, 0)) {
        sk_out_of_memory(world);
    } else {
        begin_visit(client, sk_crc32(0, &now, sizeof now));
        return client;
    }
    skua_client_destroy(client);
    return NULL;
}

void skua_client_destroy(skua_client *client) {
    if (!client) return;
    heap *heap = &client->session.world->heap;
    sk_channel_close(&client->channel);
    sk_notices_free(heap, &client->notices);
    sk_release(heap, client->smoothing.corrections.items);
    sk_release(heap, client->state.bytes.items);
    sk_release(heap, client->records.bytes.items);
    sk_release(heap, client->frames.bytes.items);
    sk_release(heap, client);
}

skua_result skua_client_reconnect(skua_client *client, double now) {
    STANDARD_FLOATS;
    if (!client || !sk_session_set_time(&client->session, now)) return SKUA_BAD_ARGUMENT;
    begin_visit(client, client->channel.token + 1);
    return SKUA_OK;
}

skua_result skua_client_leave(skua_client *client) {
    if (!client) return SKUA_BAD_ARGUMENT;
    sk_channel_end(&client->channel, SKUA_ENDED_LEFT, NULL);
    return SKUA_OK;
}

skua_result skua_client_receive(skua_client *client, const void *bytes, size_t size, double now) {
    STANDARD_FLOATS;
    if (!client || !sk_session_check_bytes(&client->session, bytes, size, now)) return SKUA_BAD_ARGUMENT;
    sk_channel_receive(&client->channel, bytes, size, client->session.now, MOST_MESSAGE, sk_client_read, client);
    return SKUA_OK;
}

skua_bytes skua_client_take(skua_client *client) {
    STANDARD_FLOATS;
    if (!client) return (skua_bytes){0};
    return sk_channel_take(&client->channel, client->session.now, sk_client_compose, client);
}

// Gives the input to the ticks up to `due` that have none, and are not yet decided.
static void give_input(skua_client *client, const void *input, uint64_t due) {
    __auto_type visit = &client->visit;
    if (visit->input_tick < visit->received_tick) visit->input_tick = visit->sent_tick = visit->received_tick;
    while (visit->input_tick < due)
        memcpy(visit->inputs[++visit->input_tick % INPUT_RING], input, client->session.plan.input_size);
}

// Runs the clock, and the world after it. A spectator has no input.
static skua_result keep_time(skua_client *client, const void *input, double elapsed) {
    const session_plan *plan = &client->session.plan;
    skua_client_info *info = &client->info;
    bool spectator = client->role & ROLE_SPECTATOR;
    sk_pace_advance(&client->visit.pace, elapsed, plan->hz, spectator, client->channel.round_trip);
    double clock = client->session.now * plan->hz + client->visit.pace.lead;
    uint64_t due = client->visit.received_tick + (spectator ? 0 : plan->horizon), before = info->tick;
    if (clock < (double)due) due = clock > 0 ? (uint64_t)clock : 0;
    if (input) give_input(client, input, due);

    skua_result result = SKUA_OK;
    if (client->role & ROLE_INPUT_ONLY) {
        info->confirmed_tick = client->visit.received_tick;
        if (due > info->tick) info->tick = due;
    } else if (client->visit.footing == FOLLOWING) {
        result = sk_client_predict(client, due);
    }
    info->ticks = info->tick > before ? (int)(info->tick - before) : 0;
    info->fraction = clamp((float)(clock - (double)info->tick), 0, 1);
    return result;
}

static skua_result follow(skua_client *client, const void *input, double elapsed) {
    __auto_type visit = &client->visit;
    bool stalled = visit->footing == FOLLOWING && elapsed > LONGEST_STALL && !visit->just_loaded &&
                   !(client->role & ROLE_INPUT_ONLY);
    if (stalled || visit->footing == ADRIFT) sk_client_resync(client, false);
    visit->just_loaded = visit->footing == LOADING && client->state.bytes.count == visit->state_size;
    if (visit->just_loaded) {
        skua_result result = sk_client_load(client);
        if (result != SKUA_OK) return result;
    }
    bool running = client->info.phase != SKUA_CLIENT_CONNECTING && visit->pace.known && !client->channel.ending;
    return running ? keep_time(client, input, elapsed) : SKUA_OK;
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
    client->notices.made.count = 0;
    sk_smoothing_fade(&client->smoothing, (float)elapsed);

    channel *channel = &client->channel;
    if (session->now - channel->heard > session->timeout) sk_channel_end(channel, SKUA_ENDED_SILENT, NULL);
    if (client->role & ROLE_SPECTATOR) input = NULL;
    skua_result result = channel->ending ? SKUA_OK : follow(client, input, elapsed);
    if (result != SKUA_OK) sk_channel_end(channel, SKUA_ENDED_FAILED, session->world->error.message);

    uint64_t confirmed = client->info.confirmed_tick;
    if (channel->ending) sk_notices_undo(&client->notices, confirmed);
    sk_notices_settle(&client->notices, channel->ending ? UINT64_MAX : confirmed, confirmed + INPUT_RING);
    return result;
}

skua_client_info skua_client_get_info(skua_client *client) {
    STANDARD_FLOATS;
    if (!client) return (skua_client_info){.reason = "", .seat = -1};
    skua_client_info info = client->info;
    info.ending = client->channel.ending;
    info.reason = client->channel.reason;
    info.round_trip = (float)client->channel.round_trip;
    if (info.ending) info.phase = SKUA_CLIENT_ENDED;
    return info;
}

int skua_client_get_players(skua_client *client, skua_player *out, int capacity) {
    if (!client || !check_output(client->session.world, out, capacity)) return 0;
    const session_plan *plan = &client->session.plan;
    for (int i = 0; i < (int)plan->seats && i < capacity; i++) {
        uint8_t state = client->visit.latest[seat_offset(plan, (uint32_t)i)];
        out[i] = state ? client->visit.players[i] : (skua_player){0};
        out[i].state = state;
    }
    return (int)plan->seats;
}

int skua_client_get_poses(skua_client *client, skua_pose *out, int capacity) {
    STANDARD_FLOATS;
    if (!client) return 0;
    skua_world *world = client->session.world;
    int count = skua_world_get_poses(world, client->info.fraction, out, capacity);
    for (int i = 0; i < count && i < capacity; i++)
        out[i] = sk_smoothed(&client->smoothing, world, (uint32_t)i + 1, out[i]);
    return count;
}

skua_pose skua_client_get_pose(skua_client *client, skua_body body) {
    STANDARD_FLOATS;
    uint32_t id = client ? sk_table_resolve(client->session.world, TABLE_BODIES, body.id) : 0;
    if (!id) return (skua_pose){0};
    skua_body_state state = skua_body_get_state_between(client->session.world, body, client->info.fraction);
    return sk_smoothed(&client->smoothing, client->session.world, id, (skua_pose){state.position, state.angle});
}

int skua_client_get_notices(skua_client *client, skua_notice *out, int capacity) {
    if (!client || !check_output(client->session.world, out, capacity)) return 0;
    int count = (int)client->notices.made.count;
    for (int i = 0; i < count && i < capacity; i++) out[i] = client->notices.made.items[i];
    return count;
}
