// Checking a replay's records and indexing them. Bytes that stop early are a cut; any that are wrong are damage.
#include "game/commands.h"
#include "io/bytes.h"
#include "io/replay/format.h"
#include "io/replay/replay.h"

#include <limits.h>
#include <string.h>

typedef struct reading {
    skua_replay *replay;
    const uint8_t *start;
    byte_reader rest;
    size_t sealed;          // bytes up to the end of the last good record
    uint32_t checksum;      // that record's
    uint32_t commands_size; // of the tick that must come next
    bool ended;
} reading;

static size_t offset_of(const reading *reading) { return (size_t)(reading->rest.at - reading->start); }

static skua_result refuse_damage(reading *reading, const char *problem) {
    skua_replay *replay = reading->replay;
    if (!replay->keyframes.count)
        return sk_replay_refuse(replay, SKUA_BAD_FILE, "the replay is damaged before its first tick: %s", problem);
    return sk_replay_refuse(replay, SKUA_BAD_FILE,
                            "the replay is damaged after tick %llu: %s; its first %llu bytes are sound, and play alone",
                            printable(replay->info.last_tick), problem, printable(reading->sealed));
}

static skua_result check_added(reading *reading, bool added) {
    return added ? SKUA_OK : sk_replay_refuse(reading->replay, SKUA_OUT_OF_MEMORY, "no memory to index the replay");
}

static skua_result take_header(reading *reading, byte_reader contents) {
    skua_replay *replay = reading->replay;
    replay->info.simulation_version = read_u32(&contents);
    replay->info.rules_version = read_u32(&contents);
    replay->info.first_tick = replay->info.last_tick = read_u64(&contents);
    recorded_tick start = {.hash = read_u64(&contents)};
    if (contents.failed) return refuse_damage(reading, "the header is too short");
    if (!sk_is_game_name((const char *)contents.at, contents.left))
        return refuse_damage(reading, "the game's name is empty, too long or not UTF-8");
    memcpy(replay->game_name, contents.at, contents.left);
    return check_added(reading, ARRAY_PUSH(&replay->heap, replay->ticks, start));
}

static skua_result take_tick(reading *reading, byte_reader contents) {
    skua_replay *replay = reading->replay;
    recorded_tick tick = {.hash = read_u64(&contents), .commands_size = reading->commands_size};
    reading->commands_size = 0;
    tick.input = (skua_bytes){contents.at, contents.left};
    if (contents.failed) return refuse_damage(reading, "a tick has no hash");
    if (contents.left > SKUA_MAX_TICK_INPUT) return refuse_damage(reading, "a tick's input is over the limit");
    // The last number is kept free, so that a loop over the ticks can end.
    if (replay->info.last_tick >= UINT64_MAX - 1) return refuse_damage(reading, "the ticks' numbers are too large");
    replay->info.last_tick++;
    return check_added(reading, ARRAY_PUSH(&replay->heap, replay->ticks, tick));
}

static skua_result take_keyframe(reading *reading, byte_reader contents) {
    skua_replay *replay = reading->replay;
    uint32_t count = replay->keyframes.count;
    keyframe added = {replay->info.last_tick, {contents.at, contents.left}};
    if (count && replay->keyframes.items[count - 1].tick == added.tick)
        return refuse_damage(reading, "a tick has two keyframes");
    return check_added(reading, count < INT_MAX && ARRAY_PUSH(&replay->heap, replay->keyframes, added));
}

static skua_result take_change(reading *reading, byte_reader contents) {
    skua_replay *replay = reading->replay;
    const uint8_t *hash = read_bytes(&contents, REPLAY_HASH_SIZE);
    skua_result result = take_tick(reading, (byte_reader){hash, hash ? REPLAY_HASH_SIZE : 0});
    if (result != SKUA_OK) return result;
    replay->ticks.items[replay->ticks.count - 1].is_change = true;
    return take_keyframe(reading, contents);
}

static skua_result take_commands(reading *reading, byte_reader contents) {
    reading->commands_size = (uint32_t)contents.left;
    return contents.left && sk_commands_are_sound((skua_bytes){contents.at, contents.left})
               ? SKUA_OK
               : refuse_damage(reading, "a tick's commands are malformed");
}

static skua_result take_record(reading *reading, uint8_t kind, byte_reader contents) {
    const skua_replay *replay = reading->replay;
    if (!replay->ticks.count)
        return kind == REPLAY_HEADER ? take_header(reading, contents) : refuse_damage(reading, "it has no header");
    if (reading->commands_size && kind != REPLAY_TICK) return refuse_damage(reading, "commands have no tick");
    if (kind == REPLAY_KEYFRAME) return take_keyframe(reading, contents);
    if (!replay->keyframes.count) return refuse_damage(reading, "it has no start state");
    if (kind == REPLAY_TICK) return take_tick(reading, contents);
    if (kind == REPLAY_COMMANDS) return take_commands(reading, contents);
    if (kind == REPLAY_CHANGE) return take_change(reading, contents);
    if (kind != REPLAY_END || contents.left) return refuse_damage(reading, "a record is unknown or out of place");
    reading->ended = true;
    return SKUA_OK;
}

// A record that is not all there leaves `rest` failed, and is no error.
static skua_result read_record(reading *reading) {
    byte_reader *rest = &reading->rest;
    uint8_t kind = read_u8(rest);
    uint32_t size = read_u32(rest), flipped = read_u32(rest);
    if (!rest->failed && size != ~flipped) return refuse_damage(reading, "a record's size is wrong");
    byte_reader contents = {read_bytes(rest, size), size, false};
    size_t covered = offset_of(reading) - reading->sealed;
    uint32_t checksum = read_u32(rest);
    if (rest->failed) return SKUA_OK;
    if (checksum != sk_crc32(reading->checksum, reading->start + reading->sealed, covered))
        return refuse_damage(reading, "a checksum does not match");
    skua_result result = take_record(reading, kind, contents);
    reading->sealed = offset_of(reading);
    reading->checksum = checksum;
    return result;
}

bool skua_is_replay(const void *bytes, size_t size) {
    return bytes && size >= REPLAY_SIGNATURE_SIZE && memcmp(bytes, REPLAY_SIGNATURE, REPLAY_SIGNATURE_SIZE) == 0;
}

static skua_result read_format(reading *reading) {
    skua_replay *replay = reading->replay;
    size_t size = reading->rest.left;
    if (size &&
        memcmp(reading->start, REPLAY_SIGNATURE, size < REPLAY_SIGNATURE_SIZE ? size : REPLAY_SIGNATURE_SIZE) != 0)
        return sk_replay_refuse(replay, SKUA_BAD_FILE, "this is not a replay");
    read_bytes(&reading->rest, REPLAY_SIGNATURE_SIZE);
    uint32_t format = replay->info.format_version = read_u32(&reading->rest);
    if (format > SKUA_REPLAY_FORMAT)
        return sk_replay_refuse(replay, SKUA_UNSUPPORTED,
                                "the replay has format version %llu, and this Skua reads up to %d; use a newer one",
                                printable(format), SKUA_REPLAY_FORMAT);
    return format || reading->rest.failed ? SKUA_OK : refuse_damage(reading, "its format version is 0");
}

skua_result sk_replay_read(skua_replay *replay, const void *bytes, size_t size) {
    reading reading = {.replay = replay, .start = bytes, .rest = {bytes, size, false}};
    skua_result result = read_format(&reading);
    while (result == SKUA_OK && !reading.rest.failed && !reading.ended) result = read_record(&reading);
    if (result != SKUA_OK) return result;
    if (reading.ended && reading.rest.left) return refuse_damage(&reading, "there are bytes after its end");
    if (!replay->keyframes.count)
        return sk_replay_refuse(replay, SKUA_BAD_FILE,
                                "the replay is cut short after %llu bytes, before its start state is whole",
                                printable(size));
    replay->info.cut = !reading.ended;
    replay->info.keyframes = (int)replay->keyframes.count;
    return SKUA_OK;
}
