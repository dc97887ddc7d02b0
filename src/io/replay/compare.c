// Finding where two recordings of one game part ways.
#include "io/json/unicode.h"
#include "io/replay/player.h"

#include <string.h>

static skua_result find_shared_ticks(skua_replay *a, const skua_replay *b, skua_replay_difference *out) {
    const skua_replay_info *first = &a->info, *second = &b->info;
    if (strcmp(a->game_name, b->game_name) != 0)
        return sk_replay_refuse(a, SKUA_BAD_ARGUMENT, "the replays are of different games, \"%s\" and \"%s\"",
                                sk_excerpt(a->game_name, strlen(a->game_name)).text,
                                sk_excerpt(b->game_name, strlen(b->game_name)).text);
    if (first->simulation_version != second->simulation_version)
        return sk_replay_refuse(a, SKUA_UNSUPPORTED,
                                "the replays have simulation versions %llu and %llu, whose hashes cannot be compared",
                                printable(first->simulation_version), printable(second->simulation_version));
    if (first->last_tick < second->first_tick || second->last_tick < first->first_tick)
        return sk_replay_refuse(a, SKUA_BAD_ARGUMENT,
                                "the replays have no tick in common: they hold %llu to %llu, and %llu to %llu",
                                printable(first->first_tick), printable(first->last_tick),
                                printable(second->first_tick), printable(second->last_tick));
    out->first_tick = first->first_tick > second->first_tick ? first->first_tick : second->first_tick;
    out->last_tick = first->last_tick < second->last_tick ? first->last_tick : second->last_tick;
    return SKUA_OK;
}

static bool same_bytes(skua_bytes a, skua_bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static void compare_ticks(const skua_replay *a, const skua_replay *b, skua_replay_difference *out) {
    for (uint64_t passed = 0; passed <= out->last_tick - out->first_tick; passed++) {
        uint64_t tick = out->first_tick + passed;
        const recorded_tick *first = tick_at(a, tick), *second = tick_at(b, tick);
        if (!out->states_differ && first->hash != second->hash) out->states_differ = true, out->state_tick = tick;
        // One of the two starts at the first shared tick, and so has no input for it.
        if (!out->inputs_differ && passed &&
            !(same_bytes(first->input, second->input) && same_bytes(commands_of(first), commands_of(second))))
            out->inputs_differ = true, out->input_tick = tick;
    }
}

// A later change of world ends the search, since its keyframe has nothing of what came before.
static bool find_shared_keyframe(const skua_replay *a, const skua_replay *b, uint64_t from, uint64_t *found) {
    for (uint32_t i = 0; i < a->keyframes.count; i++) {
        uint64_t tick = a->keyframes.items[i].tick;
        if (tick > from && tick_at(a, tick)->is_change) return false;
        if (tick < from || sk_replay_keyframe_before(b, tick)->tick != tick) continue;
        *found = tick;
        return true;
    }
    return false;
}

static skua_result locate(skua_replay *a, skua_replay *b, skua_replay_difference *out) {
    uint64_t tick = out->state_tick;
    bool at_keyframe = find_shared_keyframe(a, b, out->state_tick, &tick);
    // Playing approximately would show where this version differs, not where the recordings do.
    if (!at_keyframe && (a->info.approximate || b->info.approximate)) return SKUA_OK;
    playback sides[2] = {{.replay = a}, {.replay = b}};
    skua_result result = SKUA_OK;
    for (int i = 0; i < 2 && result == SKUA_OK; i++) {
        playback *side = &sides[i];
        side->world = skua_world_create(&(skua_world_def){.host.allocator = a->host.allocator, .error = &side->error});
        result = side->world ? sk_playback_seek(side, tick) : side->error.code;
        // A recording of a desync may well not play here as it did there.
        if (result == SKUA_OK || !(at_keyframe || result == SKUA_OUT_OF_MEMORY)) continue;
        sk_replay_refuse(a, result, "in the %s replay, %s", i ? "second" : "first", side->error.message);
    }
    out->located = result == SKUA_OK && skua_world_diff(sides[0].world, sides[1].world, &out->where);
    if (out->located) out->located_tick = tick;
    skua_world_destroy(sides[0].world);
    skua_world_destroy(sides[1].world);
    return at_keyframe || result == SKUA_OUT_OF_MEMORY ? result : SKUA_OK;
}

skua_result skua_replay_diff(skua_replay *a, skua_replay *b, skua_replay_difference *out) {
    if (!a) return SKUA_BAD_ARGUMENT;
    if (!b || !out) return sk_replay_refuse(a, SKUA_BAD_ARGUMENT, "%s is NULL", b ? "out" : "b");
    *out = (skua_replay_difference){0};
    skua_result result = find_shared_ticks(a, b, out);
    if (result != SKUA_OK) return result;
    compare_ticks(a, b, out);
    return out->states_differ ? locate(a, b, out) : SKUA_OK;
}
