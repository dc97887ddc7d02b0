// Writing a replay as it happens. Each call adds whole records or nothing.
#include "game/commands.h"
#include "io/bytes.h"
#include "io/replay/format.h"
#include "world/check.h"

#include <string.h>

enum { DEFAULT_KEYFRAME_INTERVAL = 600 }; // ticks: ten seconds at 60 Hz, which bounds the work of a seek

typedef struct progress {
    uint64_t tick, hash;
    bool has_keyframe; // of this tick
    bool finished;
    uint32_t checksum; // the last record's
    uint32_t sealed;   // how many of the untaken bytes lie before the next record's
} progress;

struct skua_recorder {
    skua_world *world;
    heap heap;
    byte_writer out; // what has not been taken
    uint64_t keyframe_interval;
    progress progress;
};

static void begin_record(skua_recorder *recorder, replay_record kind, size_t size) {
    sk_write_u8(&recorder->out, (uint8_t)kind);
    sk_write_u32(&recorder->out, (uint32_t)size);
    sk_write_u32(&recorder->out, ~(uint32_t)size);
}

static void end_record(skua_recorder *recorder) {
    byte_writer *out = &recorder->out;
    progress *progress = &recorder->progress;
    if (out->failed) return;
    progress->checksum =
        sk_crc32(progress->checksum, out->bytes.items + progress->sealed, out->bytes.count - progress->sealed);
    sk_write_u32(out, progress->checksum);
    progress->sealed = out->bytes.count;
}

static skua_result add_saved_world(skua_recorder *recorder, replay_record kind) {
    skua_bytes saved;
    skua_result result = skua_world_save(recorder->world, &saved);
    if (result != SKUA_OK) return result;
    begin_record(recorder, kind, saved.size + (kind == REPLAY_CHANGE ? REPLAY_HASH_SIZE : 0));
    if (kind == REPLAY_CHANGE) sk_write_u64(&recorder->out, recorder->progress.hash);
    sk_write_bytes(&recorder->out, saved.data, saved.size);
    end_record(recorder);
    recorder->progress.has_keyframe = true;
    return SKUA_OK;
}

static skua_result add_keyframe(skua_recorder *recorder) { return add_saved_world(recorder, REPLAY_KEYFRAME); }

// Ends a call: if any of it failed, all that it wrote is taken back.
static skua_result settle(skua_recorder *recorder, progress before, skua_result result) {
    if (result == SKUA_OK && recorder->out.failed) result = sk_out_of_memory(recorder->world);
    if (result == SKUA_OK) return result;
    recorder->progress = before;
    recorder->out.bytes.count = before.sealed;
    recorder->out.failed = false;
    return result;
}

static void add_header(skua_recorder *recorder, const skua_game *game) {
    byte_writer *out = &recorder->out;
    sk_write_bytes(out, REPLAY_SIGNATURE, REPLAY_SIGNATURE_SIZE);
    sk_write_u32(out, SKUA_REPLAY_FORMAT);
    begin_record(recorder, REPLAY_HEADER, REPLAY_HEADER_NUMBERS + strlen(game->name));
    sk_write_u32(out, SKUA_SIMULATION_VERSION);
    sk_write_u32(out, game->rules_version);
    sk_write_u64(out, recorder->progress.tick);
    sk_write_u64(out, recorder->progress.hash);
    sk_write_bytes(out, game->name, strlen(game->name));
    end_record(recorder);
}

skua_recorder *skua_recorder_create(skua_world *world, const skua_recorder_def *def) {
    const skua_game *game = def && def->game ? def->game : skua_plain_game();
    int interval = def && def->keyframe_interval ? def->keyframe_interval : DEFAULT_KEYFRAME_INTERVAL;
    if (!world || !sk_check(world, interval > 0, "keyframe_interval is negative")) return NULL;
    if (!game->name || !sk_is_game_name(game->name, strlen(game->name))) {
        sk_refuse(world, SKUA_BAD_ARGUMENT, "game.name must be UTF-8 of 1 to %d bytes", SKUA_MAX_NAME);
        return NULL;
    }
    heap heap = sk_heap_make(world->host.allocator);
    skua_recorder *recorder = sk_allocate(&heap, sizeof *recorder);
    if (!recorder) {
        sk_out_of_memory(world);
        return NULL;
    }
    progress start = {.tick = skua_world_get_step_count(world), .hash = skua_world_hash(world)};
    *recorder = (skua_recorder){world, heap, {.heap = &recorder->heap}, (uint64_t)interval, start};
    add_header(recorder, game);
    if (settle(recorder, start, add_keyframe(recorder)) == SKUA_OK) return recorder;
    skua_recorder_destroy(recorder);
    return NULL;
}

void skua_recorder_destroy(skua_recorder *recorder) {
    if (!recorder) return;
    heap heap = recorder->heap;
    ARRAY_FREE(&heap, recorder->out.bytes);
    sk_release(&heap, recorder);
}

static bool check_unfinished(skua_recorder *recorder) {
    return sk_check(recorder->world, !recorder->progress.finished, "the recording is already finished");
}

skua_result skua_recorder_add_tick(skua_recorder *recorder, const void *input, size_t size) {
    if (!recorder) return SKUA_BAD_ARGUMENT;
    skua_world *world = recorder->world;
    if (!check_unfinished(recorder) || !sk_check(world, input || !size, "input is NULL, but size is not 0"))
        return refusal(world);
    if (size > SKUA_MAX_TICK_INPUT)
        return sk_refuse(world, SKUA_OVER_LIMIT, "input is %llu bytes; the limit is %d", printable(size),
                         SKUA_MAX_TICK_INPUT);
    progress before = recorder->progress, *now = &recorder->progress;
    now->tick++;
    now->hash = skua_world_hash(world);
    now->has_keyframe = false;
    const skua_bytes commands = last_commands(world);
    if (commands.size) {
        begin_record(recorder, REPLAY_COMMANDS, commands.size);
        sk_write_bytes(&recorder->out, commands.data, commands.size);
        end_record(recorder);
    }
    begin_record(recorder, REPLAY_TICK, REPLAY_HASH_SIZE + size);
    sk_write_u64(&recorder->out, now->hash);
    sk_write_bytes(&recorder->out, input, size);
    end_record(recorder);
    return settle(recorder, before, now->tick % recorder->keyframe_interval ? SKUA_OK : add_keyframe(recorder));
}

skua_result skua_recorder_add_change(skua_recorder *recorder) {
    if (!recorder) return SKUA_BAD_ARGUMENT;
    if (!check_unfinished(recorder)) return refusal(recorder->world);
    progress before = recorder->progress;
    recorder->progress.tick++;
    recorder->progress.hash = skua_world_hash(recorder->world);
    return settle(recorder, before, add_saved_world(recorder, REPLAY_CHANGE));
}

skua_result skua_recorder_finish(skua_recorder *recorder) {
    if (!recorder) return SKUA_BAD_ARGUMENT;
    if (!check_unfinished(recorder)) return refusal(recorder->world);
    progress before = recorder->progress;
    bool wants_keyframe = !before.has_keyframe && skua_world_hash(recorder->world) == before.hash;
    skua_result result = wants_keyframe ? add_keyframe(recorder) : SKUA_OK;
    begin_record(recorder, REPLAY_END, 0);
    end_record(recorder);
    recorder->progress.finished = true;
    return settle(recorder, before, result);
}

skua_bytes skua_recorder_take(skua_recorder *recorder) {
    if (!recorder) return (skua_bytes){0};
    skua_bytes taken = {recorder->out.bytes.items, recorder->out.bytes.count};
    recorder->out.bytes.count = recorder->progress.sealed = 0;
    return taken;
}
