// An authority's ticks, with their commands, and the change of world that takes the place of one.
#include "game/commands.h"
#include "net/authority.h"
#include "world/history.h"

#include <skua/history.h>
#include <string.h>

enum { HASHES_PER_ROSTER = 2 }; // the players' round trips are sent at every second hash

enum { MOST_HISTORY_BYTES = 1 << 26 };

#define TIME_ROUNDING 1e-6 // s; a tick is not put off for less

skua_result skua_authority_command(skua_authority *authority, int seat, uint32_t kind, const void *data, size_t size) {
    STANDARD_FLOATS;
    if (!authority) return SKUA_BAD_ARGUMENT;
    skua_world *world = authority->session.world;
    if (seat >= (int)authority->session.plan.seats)
        return sk_refuse(world, SKUA_BAD_ARGUMENT, "seat is %d, and the session has %u", seat,
                         authority->session.plan.seats);
    return skua_world_queue_command(world, seat, kind, data, size);
}

// A recording that has lost a tick is of no further use, but the match goes on.
static void note_recording(skua_authority *authority, skua_result result) {
    if (result != SKUA_OK) authority->info.recorder_failure = result, authority->recorder = NULL;
}

// Without memory for it, or in a world so large that it is given up, a desync is only less well described.
static void save_snapshot(skua_authority *authority) {
    skua_world *world = authority->session.world;
    if (!world->history || !authority->keeps_history) return;
    if (skua_history_save(world) != SKUA_OK) sk_history_clear(world);
    const skua_history_info held = skua_history_get_info(world);
    if (held.snapshot_bytes * (size_t)held.count > MOST_HISTORY_BYTES) sk_history_free(world);
}

// Events are kept for as long as a client that is there, or may come back, has not verified their ticks; and for three
// seconds in any case, for spectators who reconnect.
static void trim_logs(skua_authority *authority) {
    const uint64_t tick = authority->info.tick, recent = (uint64_t)6 * authority->session.plan.hash_interval;
    if (tick > authority->log_ticks) sk_log_drop_through(&authority->commands, tick - authority->log_ticks);
    uint64_t through = tick > recent ? tick - recent : 0;
    FOR_PEERS (each, authority)
        if ((each->visit.joined || each->visit.waiting) && !each->visit.input_only &&
            each->visit.verified_tick < through)
            through = each->visit.verified_tick;
    for (const seat *seat = authority->seats; seat < authority->seats + authority->session.plan.seats; seat++)
        if (seat->taken && !seat->peer && seat->verified_tick < through) through = seat->verified_tick;
    if (through > authority->events_after) authority->events_after = through;
    sk_log_drop_through(&authority->events, through);
}

static void log_events(skua_authority *authority) {
    skua_world *world = authority->session.world;
    tick_log *log = &authority->events;
    const skua_bytes events = last_events(world);
    if (log->bytes.count + events.size > MOST_EVENT_BYTES) {
        authority->events_after = log->ticks.items[log->ticks.count / 4].tick;
        sk_log_drop_through(log, authority->events_after);
    }
    if (!sk_log_add(&world->heap, log, authority->info.tick, events)) authority->events_after = authority->info.tick;
}

// Starts the next tick's record as a copy of the last.
static uint8_t *next_record(skua_authority *authority, tick_kind kind) {
    const session_plan *plan = &authority->session.plan;
    const uint64_t tick = authority->info.tick;
    uint8_t *record = memcpy(logged_record(authority, tick + 1), logged_record(authority, tick), plan->record_size);
    record[kind_offset(plan)] = (uint8_t)kind;
    sk_drop_states(authority, authority->states);
    return record;
}

// Returns a bit for each seat that is taken.
static uint64_t write_seats(skua_authority *authority, uint64_t tick, uint8_t *record) {
    const session *session = &authority->session;
    const session_plan *plan = &session->plan;
    uint64_t occupied = 0;
    for (uint32_t i = 0; i < plan->seats; i++) {
        seat *seat = &authority->seats[i];
        const input_change taken = sk_seat_tick(seat, tick, session->now, session->game.buttons);
        record[seat_offset(plan, i)] = (uint8_t)seat->player.state;
        memcpy(record + seat_offset(plan, i) + 1, taken.input, plan->input_size);
        store_lag(plan, record, i, taken.lag);
        occupied |= (uint64_t)seat->taken << i;
        authority->info.late_inputs +=
            seat->player.state == SKUA_SEAT_PLAYING && seat->newest_tick && seat->newest_tick < tick;
    }
    return occupied;
}

static skua_result run_tick(skua_authority *authority) {
    session *session = &authority->session;
    skua_world *world = session->world;
    const session_plan *plan = &session->plan;
    const uint64_t tick = authority->info.tick + 1;
    if (!sk_log_add(&world->heap, &authority->commands, tick, queued_commands(world))) return sk_out_of_memory(world);
    uint8_t *record = next_record(authority, queued_commands(world).size ? TICK_WITH_COMMANDS : TICK_PLAIN);
    const uint64_t occupied = write_seats(authority, tick, record);
    skua_result result = sk_session_tick(session, record);
    if (result != SKUA_OK) return result;
    authority->info.tick = tick;
    save_snapshot(authority);
    log_events(authority);
    if (tick % plan->hash_interval == 0) {
        uint64_t hash = skua_world_hash(world);
        store_u32(record + plan->cause_size, (uint32_t)hash);
        store_u32(record + plan->cause_size + 4, (uint32_t)(hash >> 32));
        trim_logs(authority);
    }
    if (tick % (plan->hash_interval * HASHES_PER_ROSTER) == 0) sk_announce_players(authority, occupied);
    if (authority->recorder)
        note_recording(authority, skua_recorder_add_tick(authority->recorder, record, plan->frame_size));
    return SKUA_OK;
}

enum { LOADING_TIMEOUTS = 5 }; // for which a client may say nothing while it builds its scene from a saved world

static void check_peer(skua_authority *authority, peer *peer) {
    const session *session = &authority->session;
    const bool is_loading = peer->visit.started && !peer->visit.loaded && !peer->visit.states[1];
    if (authority->failure) sk_channel_end(&peer->channel, SKUA_ENDED_FAILED, session->world->error.message);
    if (session->now - peer->channel.heard > session->timeout * (is_loading ? LOADING_TIMEOUTS : 1))
        sk_channel_end(&peer->channel, SKUA_ENDED_SILENT, NULL);
    if ((peer->visit.joined && authority->info.tick - peer->visit.sent_tick >= authority->log_ticks) ||
        (peer->visit.states[1] && session->now > peer->visit.state_deadline))
        sk_channel_end(&peer->channel, SKUA_ENDED_SLOW, NULL);
    sk_peer_settle(peer);
}

bool sk_check_unfailed(skua_authority *authority) {
    return !authority->failure ||
           !sk_refuse(authority->session.world, authority->failure, "the session ended with a failed tick");
}

skua_result skua_authority_advance(skua_authority *authority, double now) {
    STANDARD_FLOATS;
    if (!authority || !sk_session_set_time(&authority->session, now)) return SKUA_BAD_ARGUMENT;
    session *session = &authority->session;
    sk_check_unfailed(authority);
    sk_turn_inbox(&authority->inbox);
    double *next_time = &authority->info.next_time;
    if (session->now - *next_time > MOST_BEHIND) *next_time = session->now;
    while (*next_time <= session->now + TIME_ROUNDING) {
        if (!authority->failure) authority->failure = run_tick(authority);
        *next_time += 1 / session->plan.hz;
    }
    FOR_PEERS (each, authority) check_peer(authority, each);
    return authority->failure;
}

// A peer that has asked for a saved world gets the new one without being told.
static void announce_change(peer *peer) {
    sk_drop_states(peer->authority, peer->visit.states);
    peer->visit.owes_change = peer->visit.started && !peer->visit.owes_start;
    peer->visit.loaded = false;
    peer->next_start = 0;
}

void sk_note_new_world(skua_authority *authority) {
    skua_world *world = authority->session.world;
    authority->session.tick_at_zero = authority->info.tick - world->globals.step_count;
    if (authority->keeps_history) skua_history_reset(world, history_ticks(authority));
    if (authority->recorder) note_recording(authority, skua_recorder_add_change(authority->recorder));
}

skua_result skua_authority_change_world(skua_authority *authority, skua_world *source) {
    STANDARD_FLOATS;
    if (!authority) return SKUA_BAD_ARGUMENT;
    session *session = &authority->session;
    skua_world *world = session->world;
    if (!sk_check_given(world, "level", source) || !sk_session_check_idle(session) || !sk_check_unfailed(authority))
        return refusal(world);
    if (source->globals.hz != (float)session->plan.hz)
        return sk_refuse(world, SKUA_BAD_ARGUMENT, "the level has an hz of %g, and the session %g", source->globals.hz,
                         session->plan.hz);
    level made;
    if (!sk_make_level(authority, source, &made) || skua_world_copy(world, source) != SKUA_OK) {
        sk_free_level(authority, &made);
        return refusal(world);
    }
    sk_free_level(authority, &authority->level);
    authority->level = made;
    next_record(authority, TICK_CHANGES_WORLD);
    authority->change_tick = ++authority->info.tick;
    authority->info.next_time += 1 / session->plan.hz;
    authority->info.world_changes++;
    authority->next_save = 0;
    for (uint32_t i = 0; i < session->plan.seats; i++) authority->seats[i].rejoins = true;
    FOR_PEERS (each, authority) announce_change(each);
    sk_note_new_world(authority);
    return SKUA_OK;
}
