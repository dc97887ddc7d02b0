// Bringing a world to a tick of a replay. Within one simulation version, every state that is reached is checked
// against its recorded hash. Across versions nothing can be checked, and each keyframe undoes the drift before it.
#include "io/replay/player.h"

#include "game/commands.h"

static skua_result check_hash(playback *playback, uint64_t tick, const char *what) {
    skua_replay *replay = playback->replay;
    uint64_t recorded = tick_at(replay, tick)->hash, hash = skua_world_hash(playback->world);
    // Another simulation version has other hashes, even of a keyframe: it rebuilds the solver's caches.
    bool comparable = replay->info.simulation_version == SKUA_SIMULATION_VERSION;
    replay->position = tick;
    replay->position_hash = comparable ? recorded : hash;
    if (hash == recorded || !comparable) return SKUA_OK;
    playback->mismatch = (skua_mismatch){true, tick, recorded, hash};
    return sk_error_set(&playback->error, SKUA_DESYNC,
                        "tick %llu differs from the recording: %s the hash %016llx, not %016llx", printable(tick), what,
                        printable(hash), printable(recorded));
}

static skua_result load_keyframe(playback *playback, const keyframe *keyframe) {
    skua_result result = skua_world_reload(playback->world, keyframe->saved.data, keyframe->saved.size);
    if (result != SKUA_OK)
        return sk_error_set(&playback->error, result, "the keyframe of tick %llu cannot be loaded: %s",
                            printable(keyframe->tick), skua_world_get_error(playback->world)->message);
    playback->replay->info.skipped_ticks = 0;
    return check_hash(playback, keyframe->tick, "its keyframe has");
}

static skua_result run_tick(const skua_replay *replay, skua_world *world, uint64_t tick) {
    const recorded_tick *recorded = tick_at(replay, tick);
    if (!sk_set_queued_commands(world, commands_of(recorded))) return SKUA_OUT_OF_MEMORY;
    return skua_world_tick(world, &replay->game, recorded->input.data, recorded->input.size);
}

// It stops short of a change of world, which is a keyframe.
static skua_result play_to(playback *playback, uint64_t target) {
    skua_replay *replay = playback->replay;
    skua_result result = SKUA_OK;
    while (result == SKUA_OK && replay->position < target && !tick_at(replay, replay->position + 1)->is_change) {
        uint64_t tick = replay->position + 1;
        result = run_tick(replay, playback->world, tick);
        // A world that has drifted may make nonsense of an input, such as a shot by a player who is dead here. That
        // repeats on every playing, as running out of memory does not.
        if (result != SKUA_OK && result != SKUA_OUT_OF_MEMORY && replay->info.approximate)
            replay->info.skipped_ticks++;
        else if (result != SKUA_OK)
            return sk_error_set(&playback->error, result, "tick %llu failed: %s", printable(tick),
                                skua_world_get_error(playback->world)->message);
        result = check_hash(playback, tick, "playing it gives");
    }
    return result;
}

skua_result sk_playback_seek(playback *playback, uint64_t tick) {
    skua_replay *replay = playback->replay;
    const keyframe *before = sk_replay_keyframe_before(replay, tick);
    if (before->tick == tick) return load_keyframe(playback, before);
    if (!replay->game.tick)
        return sk_error_set(&playback->error, SKUA_UNSUPPORTED,
                            "only the replay's keyframes can be shown, such as tick %llu: %s", printable(before->tick),
                            replay->obstacle.message);
    bool on_the_way = replay->position >= before->tick && replay->position <= tick &&
                      skua_world_hash(playback->world) == replay->position_hash;
    skua_result result = on_the_way ? SKUA_OK : load_keyframe(playback, before);
    return result == SKUA_OK ? play_to(playback, tick) : result;
}

// Each keyframe is first reached by playing and then loaded, so that a seek cannot show what playing would not.
static skua_result play_through(playback *playback) {
    skua_replay *replay = playback->replay;
    if (!replay->info.playable)
        return sk_error_set(&playback->error, SKUA_UNSUPPORTED, "the replay cannot be verified: %s",
                            replay->obstacle.message);
    const keyframe *keyframes = replay->keyframes.items;
    skua_result result = SKUA_OK;
    for (uint32_t i = 0, count = replay->keyframes.count; i < count && result == SKUA_OK; i++) {
        result = load_keyframe(playback, &keyframes[i]);
        if (result == SKUA_OK)
            result = play_to(playback, i + 1 < count ? keyframes[i + 1].tick : replay->info.last_tick);
    }
    return result;
}

static skua_result conclude(playback *playback, skua_result result) {
    return result == SKUA_OK ? result : sk_replay_refuse(playback->replay, result, "%s", playback->error.message);
}

skua_result skua_replay_seek(skua_replay *replay, skua_world *world, uint64_t tick) {
    if (!replay || !sk_replay_check_tick(replay, tick)) return SKUA_BAD_ARGUMENT;
    if (!world) return sk_replay_refuse(replay, SKUA_BAD_ARGUMENT, "world is NULL");
    playback playback = {replay, world};
    return conclude(&playback, sk_playback_seek(&playback, tick));
}

skua_result skua_replay_run_tick(skua_replay *replay, skua_world *world, uint64_t tick) {
    if (!replay || !sk_replay_check_tick(replay, tick)) return SKUA_BAD_ARGUMENT;
    if (!world) return sk_replay_refuse(replay, SKUA_BAD_ARGUMENT, "world is NULL");
    if (!replay->game.tick) return sk_replay_refuse(replay, SKUA_UNSUPPORTED, "%s", replay->obstacle.message);
    if (tick == replay->info.first_tick || tick_at(replay, tick)->is_change)
        return sk_replay_refuse(replay, SKUA_BAD_ARGUMENT, "tick %llu is the start of a world; seek to it instead",
                                printable(tick));
    skua_result result = run_tick(replay, world, tick);
    return result ? sk_replay_refuse(replay, result, "%s", skua_world_get_error(world)->message) : SKUA_OK;
}

skua_result skua_replay_verify(skua_replay *replay, skua_world *world, skua_mismatch *out) {
    if (out) *out = (skua_mismatch){0};
    if (!replay) return SKUA_BAD_ARGUMENT;
    if (!world) return sk_replay_refuse(replay, SKUA_BAD_ARGUMENT, "world is NULL");
    playback playback = {replay, world};
    skua_result result = play_through(&playback);
    if (out) *out = playback.mismatch;
    return conclude(&playback, result);
}
