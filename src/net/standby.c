#include "game/commands.h"
#include "net/client.h"

#include <skua/history.h>
#include <string.h>

enum { MOST_KEPT_EVENT_BYTES = 1 << 18 }; // about 6,000 events

void sk_standby_free(heap *heap, standby *standby) {
    sk_log_free(heap, &standby->events);
    ARRAY_FREE(heap, standby->packed_level.bytes);
    ARRAY_FREE(heap, standby->checkpoint.bytes);
    sk_release(heap, standby);
}

static void forget_events(standby *standby, uint64_t after) {
    sk_log_drop_through(&standby->events, UINT64_MAX);
    standby->events_after = after;
}

void sk_standby_read_predecessors(standby *standby, byte_reader *message) {
    memset(standby->welcomed, 0, sizeof standby->welcomed);
    for (uint32_t i = 0; i < COUNT_OF(standby->welcomed) && message->left; i++)
        standby->welcomed[i].name = read_u32(message), standby->welcomed[i].last_tick = sk_read_number(message);
}

void sk_standby_note_load(skua_client *client, bool follows_on) {
    standby *standby = client->standby;
    const start *start = &client->visit.start;
    if (!follows_on || start->flags & (START_AFTER_GAP | START_AT_DESYNC)) forget_events(standby, start->tick);
    standby->plan = client->session.plan;
    standby->level_hash = start->level_hash;
    standby->records_follow = true;
    memcpy(standby->confirmed, standby->start, sizeof standby->confirmed);
    memcpy(standby->predecessors, standby->welcomed, sizeof standby->predecessors);
}

void sk_standby_note_events(skua_client *client) {
    standby *standby = client->standby;
    tick_log *log = &standby->events;
    for (uint32_t i = 0; i < client->notices.made.count; i++) {
        const skua_notice *notice = &client->notices.made.items[i];
        if (notice->verdict != SKUA_NOTICE_CONFIRMED || notice->tick <= standby->events_after) continue;
        // After a desync, an event can turn up in a tick that was already passed.
        if ((log->ticks.count && notice->tick < log->ticks.items[log->ticks.count - 1].tick) ||
            !sk_log_add(&client->session.world->heap, log, notice->tick,
                        (skua_bytes){&notice->event, sizeof notice->event}))
            forget_events(standby, client->info.confirmed_tick);
    }
    if (log->bytes.count > MOST_KEPT_EVENT_BYTES)
        sk_log_drop_through(log, standby->events_after = log->ticks.items[log->ticks.count / 4].tick);
}

// A client's world on its way from the confirmed tick to the last that has come.
typedef struct catch_up {
    skua_client *client;
    session session; // with the plan of the world's own session
    uint64_t tick;
    const uint8_t *record; // that tick's
    tick_log events;
    skua_checkpoint *out;
} catch_up;

static skua_result run_received_ticks(catch_up *run) {
    const skua_client *client = run->client;
    const session_plan *plan = &run->session.plan;
    skua_world *world = run->session.world;
    const tick_log *kept = &client->standby->events;
    for (uint32_t i = 0; i < kept->ticks.count; i++)
        if (!sk_log_add(&world->heap, &run->events, kept->ticks.items[i].tick, sk_log_at(kept, i)))
            return sk_out_of_memory(world);
    const uint32_t size = client->standby->records_follow ? client->records.bytes.count : 0;
    for (uint32_t at = 0; at < size && run->events.bytes.count < MOST_EVENT_BYTES; at += plan->record_size) {
        run->record = client->records.bytes.items + at;
        if (!sk_set_queued_commands(world, sk_log_find(&client->commands, ++run->tick))) return SKUA_OUT_OF_MEMORY;
        const skua_result result = sk_session_tick(&run->session, run->record);
        if (result != SKUA_OK) return result;
        if (!sk_log_add(&world->heap, &run->events, run->tick, last_events(world))) return sk_out_of_memory(world);
    }
    return SKUA_OK;
}

static void describe_seats(const catch_up *run, seat *seats) {
    const session_plan *plan = &run->session.plan;
    const standby *standby = run->client->standby;
    for (uint32_t i = 0; i < plan->seats; i++) {
        const skua_seat_state state = run->record[seat_offset(plan, i)];
        seats[i].player = standby->players[i];
        seats[i].player.state = state;
        seats[i].taken = state != SKUA_SEAT_EMPTY && state != SKUA_SEAT_LEFT;
        seats[i].rejoins = run->record[kind_offset(plan)] == TICK_CHANGES_WORLD;
        seats[i].verified_tick = standby->events_after;
    }
}

static skua_result write_checkpoint(const catch_up *run, const seat *seats, skua_bytes saved) {
    skua_client *client = run->client;
    standby *standby = client->standby;
    skua_world *world = run->session.world;
    // If the client was never sent the level, the present world serves as one.
    const known_level *known = sk_known_level(client, standby->level_hash);
    const skua_bytes level = known ? bytes_of(&known->saved) : saved;
    byte_index index = {0};
    byte_writer packed = {&world->heap};
    ARRAY_FREE(&world->heap, standby->packed_level.bytes);
    standby->packed_level = packed;
    sk_pack(&standby->packed_level, level, (skua_bytes){0}, NULL);
    packed.failed = standby->packed_level.failed || !sk_index_bytes(&world->heap, &index, level);
    sk_pack(&packed, saved, level, &index);
    checkpoint_parts parts = {.line = {{client->session_name, run->tick}},
                              .world_changes = client->info.world_changes,
                              .level_hash = known ? known->hash : level_hash(skua_world_hash(world), saved),
                              .packed_level = bytes_of(&standby->packed_level),
                              .packed_world = bytes_of(&packed),
                              .seats = seats,
                              .events = &run->events,
                              .events_after = standby->events_after};
    memcpy(parts.line + 1, standby->predecessors, sizeof standby->predecessors);
    const skua_result result = packed.failed
                                   ? sk_out_of_memory(world)
                                   : sk_write_checkpoint(&run->session, &parts, &standby->checkpoint, run->out);
    ARRAY_FREE(&world->heap, index);
    ARRAY_FREE(&world->heap, packed.bytes);
    return result;
}

// The world is at the confirmed tick, and whatever is done to it here is undone.
static skua_result catch_up_and_write(void *context, skua_world *world) {
    catch_up *run = context;
    skua_bytes saved;
    skua_result result = run_received_ticks(run);
    if (result == SKUA_OK) result = skua_world_save(world, &saved);
    if (result != SKUA_OK) return result;
    seat *seats = sk_session_allocate(world, run->session.plan.seats * sizeof *seats);
    if (!seats) return SKUA_OUT_OF_MEMORY;
    describe_seats(run, seats);
    result = write_checkpoint(run, seats, saved);
    sk_release(&world->heap, seats);
    return result;
}

skua_result skua_client_get_checkpoint(skua_client *client, skua_checkpoint *out) {
    STANDARD_FLOATS;
    if (!client) return SKUA_BAD_ARGUMENT;
    skua_world *world = client->session.world;
    if (!sk_check_given(world, "out", out) || !check_has_extras(world, "handover") ||
        !sk_check(world, client->standby, "only a client that was made with `standby` can make a checkpoint"))
        return refusal(world);
    catch_up run = {client, client->session, client->info.confirmed_tick, client->standby->confirmed, .out = out};
    run.session.plan = client->standby->plan;
    const skua_result result = skua_client_read_confirmed(client, catch_up_and_write, &run);
    sk_log_free(&world->heap, &run.events);
    return result;
}
