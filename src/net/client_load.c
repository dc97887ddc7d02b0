// The saved worlds that a client asks for and loads, the levels that they are packed against, and what they show of a
// desync.
#include "base/error.h"
#include "io/saved/format.h"
#include "net/client.h"
#include "net/packing.h"

#include <skua/history.h>

skua_result skua_client_add_level(skua_client *client, skua_world *source) {
    STANDARD_FLOATS;
    if (!client) return SKUA_BAD_ARGUMENT;
    skua_world *world = client->session.world;
    if (!sk_check_given(world, "level", source)) return refusal(world);
    skua_bytes saved;
    if (skua_world_save(source, &saved) != SKUA_OK)
        return source == world ? refusal(world) : sk_pass_on(world, &source->error);
    known_level made = {level_hash(skua_world_hash(source), saved), {&world->heap}};
    for (uint32_t i = 1; i <= client->level_count; i++)
        if (client->levels[i].hash == made.hash) return SKUA_OK;
    if (client->level_count == SKUA_MAX_LEVELS)
        return sk_refuse(world, SKUA_OVER_LIMIT, "a client can have at most %d levels", SKUA_MAX_LEVELS);
    sk_write_bytes(&made.saved, saved.data, saved.size);
    if (made.saved.failed) return sk_out_of_memory(world);
    client->levels[++client->level_count] = made;
    return SKUA_OK;
}

void sk_client_ask(skua_client *client) {
    client->visit.footing = AWAITING_START;
    client->visit.owes_asking = true;
    client->visit.desync_span = client->visit.hash_count = 0;
    if (client->info.phase == SKUA_CLIENT_IN_SESSION) client->info.phase = SKUA_CLIENT_RESYNCING;
}

void sk_client_note_desync(skua_client *client, uint64_t tick) {
    __auto_type visit = &client->visit;
    sk_client_ask(client);
    client->info.desyncs++, client->info.resyncs++;
    client->untold_desync = tick;
    visit->desync_span = (uint32_t)(tick - client->verified_tick);
    for (uint32_t back = 0; back < visit->desync_span; back += hash_stride(visit->desync_span))
        visit->hashes[visit->hash_count++] =
            (uint32_t)skua_history_get_hash(client->session.world, step_at(&client->session, tick - back));
}

// `truth` is the authority's world at the start tick.
static void describe_desync(skua_client *client, skua_world *truth) {
    skua_world *world = client->session.world;
    const start *start = &client->visit.start;
    skua_desync *desync = &client->desync;
    const skua_difference *where = &desync->where;
    const uint64_t step = step_at(&client->session, start->tick);
    *desync = (skua_desync){true, false, client->untold_desync};
    client->untold_desync = 0;
    if (start->flags & START_AT_DESYNC && skua_history_has(world, step) && !skua_history_restore(world, step))
        desync->located = skua_world_diff(world, truth, &desync->where);
    if (desync->located) desync->tick = start->tick;
    skua_error *words = &client->desync_words;
    if (desync->located)
        sk_error_set(words, SKUA_DESYNC, "desync at tick %llu: in %s, %s is %s on the client and %s on the authority",
                     (unsigned long long)desync->tick, where->object, where->field, where->a, where->b);
    else
        sk_error_set(words, SKUA_DESYNC, "desync at or before tick %llu, which the authority no longer had",
                     (unsigned long long)desync->tick);
    sk_pass_on(world, words);
    // Without memory, the host still has its count.
    const size_t size = sk_plain_length(words->message, SKUA_MAX_COMMAND);
    sk_bag_letter(&world->heap, &client->outbox, &(letter){.size = (uint32_t)size, .type = MAIL_DESYNC},
                  words->message);
}

const known_level *sk_known_level(const skua_client *client, uint64_t hash) {
    for (uint32_t i = 0; i <= client->level_count; i++)
        if (client->levels[i].hash == hash && client->levels[i].saved.bytes.count) return &client->levels[i];
    return NULL;
}

// Returns the level that the state is packed against, once it has unpacked any that came with it; or NULL.
static const known_level *find_level(skua_client *client) {
    const start *start = &client->visit.start;
    known_level *last = &client->levels[0];
    if (start->flags & START_WITH_LEVEL) {
        last->hash = start->level_hash, last->saved.bytes.count = 0, last->saved.failed = false;
        if (!sk_unpack(&last->saved, (skua_bytes){client->state.bytes.items, start->level_size}, (skua_bytes){0}))
            last->saved.bytes.count = 0;
    }
    return sk_known_level(client, start->level_hash);
}

// Returns a new world, or NULL and why not.
static skua_world *open_state(skua_client *client, skua_error *error) {
    skua_world *world = client->session.world, *opened = NULL;
    const start *start = &client->visit.start;
    const known_level *level = start->flags & START_FROM_LEVEL ? find_level(client) : &(known_level){0};
    byte_writer saved = {&world->heap};
    const skua_bytes packed = {client->state.bytes.items + start->level_size, start->state_size};
    if (level && sk_unpack(&saved, packed, bytes_of(&level->saved)))
        opened = sk_saved_world_load(saved.bytes.items, saved.bytes.count,
                                     &(skua_load_options){.host.allocator = world->host.allocator}, error);
    else
        error->code = saved.failed || (!level && client->levels[0].saved.failed) ? SKUA_OUT_OF_MEMORY : SKUA_BAD_FILE;
    ARRAY_FREE(&world->heap, saved.bytes);
    ARRAY_FREE(&world->heap, client->state.bytes);
    return opened;
}

// Its history reaches from the verified tick to the horizon.
static skua_result take_world(skua_client *client, skua_world *opened) {
    skua_world *world = client->session.world;
    const session_plan *plan = &client->session.plan;
    if (!ARRAY_RESERVE(&world->heap, client->causes.bytes, plan->horizon * plan->cause_size) ||
        !ARRAY_RESERVE(&world->heap, client->records.bytes, plan->horizon * plan->record_size))
        return sk_out_of_memory(world);
    if (client->untold_desync) describe_desync(client, opened);
    skua_result result = skua_world_copy(world, opened);
    if (result == SKUA_OK) result = skua_history_reset(world, (int)(plan->horizon + plan->hash_interval) + 1);
    return result == SKUA_OK ? skua_history_save(world) : result;
}

// What was predicted gives way to the saved world, and to the events that it skips.
static bool take_over(skua_client *client, bool follows_on) {
    skua_world *world = client->session.world;
    const uint64_t tick = client->visit.start.tick;
    // The state at a desync is older than the confirmed tick.
    sk_identities_undo(&client->identities, tick < client->info.confirmed_tick ? tick : client->info.confirmed_tick);
    sk_notices_undo(&client->notices, follows_on ? client->verified_tick : 0);
    if (!follows_on) sk_notices_settle(&client->notices, UINT64_MAX, UINT64_MAX, 0);
    for (uint32_t i = 0; i < client->events.ticks.count; i++)
        if (!sk_notices_observe(&world->heap, &client->notices, client->events.ticks.items[i].tick,
                                sk_log_at(&client->events, i), true))
            return false;
    sk_log_free(&world->heap, &client->events);
    client->session.tick_at_zero = tick - world->globals.step_count;
    return sk_identities_reload(&client->identities, world, tick, client->info.new_world);
}

static skua_result load_world(skua_client *client, bool follows_on) {
    skua_world *world = client->session.world;
    skua_error error;
    skua_world *opened = open_state(client, &error);
    if (!opened && error.code == SKUA_OUT_OF_MEMORY) return sk_out_of_memory(world);
    // A module that lacks a part of the engine must say which.
    if (!opened && error.code == SKUA_UNSUPPORTED) return sk_pass_on(world, &error);
    if (!opened || opened->globals.hz != (float)client->session.plan.hz) {
        skua_world_destroy(opened);
        sk_channel_end(&client->channel, SKUA_ENDED_MALFORMED, NULL);
        return SKUA_OK;
    }
    skua_result result = take_world(client, opened);
    skua_world_destroy(opened);
    return result != SKUA_OK || take_over(client, follows_on) ? result : sk_out_of_memory(world);
}

skua_result sk_client_load(skua_client *client) {
    __auto_type visit = &client->visit;
    skua_client_info *info = &client->info;
    const bool follows_on = client->session_name && visit->start.flags & START_FOLLOWS_ON;
    info->new_session = !follows_on;
    info->new_world = !follows_on || info->world_changes != visit->start.world_changes;
    skua_result result = client->role & ROLE_INPUT_ONLY ? SKUA_OK : load_world(client, follows_on);
    if (result != SKUA_OK) client->session_name = 0; // its world may be half of each
    if (result != SKUA_OK || client->channel.ending) return info->new_world = info->new_session = false, result;
    client->session_name = visit->session_name;
    visit->footing = FOLLOWING;
    visit->owes_verified = true;
    info->phase = SKUA_CLIENT_IN_SESSION;
    info->world_changes = visit->start.world_changes;
    info->event_gaps += (visit->start.flags & START_AFTER_GAP) != 0;
    info->tick = info->confirmed_tick = client->verified_tick = visit->start.tick;
    if (is_standby(client)) sk_standby_note_load(client, follows_on);
    return SKUA_OK;
}
