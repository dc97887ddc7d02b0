// The target for replays. Every checksum and hash is made right first, so that the player sees what was mutated.
#include "fuzz/records.h"
#include "game/commands.h"
#include "io/replay/format.h"

enum {
    MOST_TICKS = 8, // that are played, each time that the budget is renewed
    FLIPPED_SIZE_AT = 5,
    HASH_IN_HEADER = REPLAY_HEADER_NUMBERS - REPLAY_HASH_SIZE
};

static const framing replay_framing = {REPLAY_SIGNATURE_SIZE + 4, FLIPPED_SIZE_AT + 4, 4};

static int budget;

// It has the plain game's name, so that no replay can reach that game, whose work has no bound.
static const skua_game game = {"scene", 1, tick_on_budget, &budget};

// One that starts with a zero byte is left as it is, so that wrong hashes are met too.
static void mend_hash(uint8_t *at, skua_world *world) {
    if (at && at[0]) store_hash(at, world);
}

static void mend_contents(file replay) {
    skua_world *world = new_world(&(skua_world_def){.host = capped_host()});
    uint8_t *hash = NULL;
    budget = MOST_TICKS;
    for (record record = {0}; next_record(&replay_framing, (skua_bytes){replay.bytes, replay.size}, &record);) {
        uint8_t *contents = replay.bytes + record.contents;
        if (record.kind == REPLAY_HEADER && record.size >= REPLAY_HEADER_NUMBERS) {
            hash = contents + HASH_IN_HEADER;
        } else if (record.kind == REPLAY_KEYFRAME) {
            mend_saved((file){contents, record.size});
            if (skua_world_reload(world, contents, record.size) == SKUA_OK) mend_hash(hash, world);
        } else if (record.kind == REPLAY_CHANGE && record.size >= REPLAY_HASH_SIZE) {
            const file saved = {contents + REPLAY_HASH_SIZE, record.size - REPLAY_HASH_SIZE};
            mend_saved(saved);
            if (skua_world_reload(world, saved.bytes, saved.size) == SKUA_OK) mend_hash(hash = contents, world);
        } else if (record.kind == REPLAY_COMMANDS && sk_commands_are_sound((skua_bytes){contents, record.size})) {
            sk_set_queued_commands(world, (skua_bytes){contents, record.size});
        } else if (record.kind == REPLAY_TICK && record.size >= REPLAY_HASH_SIZE) {
            skua_world_tick(world, &game, contents + REPLAY_HASH_SIZE, record.size - REPLAY_HASH_SIZE);
            mend_hash(hash = contents, world);
        }
    }
    skua_world_destroy(world);
}

static void mend_checksums(file replay) {
    uint32_t checksum = 0;
    size_t sealed = 0;
    for (record record = {0}; next_record(&replay_framing, (skua_bytes){replay.bytes, replay.size}, &record);) {
        store_u32(replay.bytes + record.start + FLIPPED_SIZE_AT, ~(uint32_t)record.size);
        checksum = sk_crc32(checksum, replay.bytes + sealed, record.contents + record.size - sealed);
        store_u32(replay.bytes + record.contents + record.size, checksum);
        sealed = record.end;
    }
}

static skua_replay *open_replay(const uint8_t *bytes, size_t size) {
    skua_error error;
    skua_replay *replay = skua_replay_open(bytes, size, &(skua_replay_options){capped_host(), &game, 1}, &error);
    if (!replay) check_error(&error);
    return replay;
}

// Destroys the world. Odd ticks have a command and a view, and the world is changed before the fifth.
static file recording_of(skua_world *world, int ticks, int keyframe_interval) {
    skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){&game, keyframe_interval});
    budget = ticks;
    for (int i = 0; i < ticks; i++) {
        uint8_t input[] = {1, (uint8_t)(100 * i)};
        if (i == 4) assert_ok(skua_random_seed(world, 1)), assert_ok(skua_recorder_add_change(recorder));
        if (i % 2 == 0) assert_ok(skua_world_queue_command(world, i ? 1 : SKUA_HOST, (uint32_t)i, "go", 2));
        if (i % 2 == 0) assert_true(sk_queue_view(world, 0, 20));
        assert_ok(skua_world_tick(world, &game, input, sizeof input));
        assert_ok(skua_recorder_add_tick(recorder, input, sizeof input));
    }
    if (keyframe_interval) assert_ok(skua_recorder_finish(recorder));
    skua_bytes bytes = skua_recorder_take(recorder);
    file copy = file_of(bytes.data, bytes.size);
    skua_recorder_destroy(recorder);
    skua_world_destroy(world);
    return copy;
}

// The first seed, which its mutations are compared with.
static file original(void) {
    static file made;
    if (!made.bytes) made = recording_of(new_live_world(), 3, 2);
    return made;
}

static void compare(skua_replay *a, skua_replay *b) {
    skua_replay_difference found;
    budget = MOST_TICKS;
    if (skua_replay_diff(a, b, &found) != SKUA_OK) return;
    assert_false(a == b && (found.states_differ || found.inputs_differ));
    if (found.located) check_difference(&found.where);
}

static bool seek(skua_replay *replay, skua_world *world, uint64_t tick) {
    budget = MOST_TICKS;
    if (skua_replay_seek(replay, world, tick) != SKUA_OK) return false;
    if (skua_replay_get_info(replay).simulation_version == SKUA_SIMULATION_VERSION)
        assert_int_equal(skua_world_hash(world), skua_replay_get_hash(replay, tick));
    return true;
}

static void play(skua_replay *replay) {
    skua_replay_info info = skua_replay_get_info(replay);
    check_text(info.game), check_text(info.obstacle);
    uint64_t first_keyframe, middle = info.first_tick + (info.last_tick - info.first_tick) / 2;
    assert_int_equal(skua_replay_get_keyframes(replay, &first_keyframe, 1), info.keyframes);
    assert_int_equal(first_keyframe, info.first_tick);
    skua_bytes input = skua_replay_get_input(replay, info.last_tick);
    free(file_of(input.size ? input.data : "", input.size).bytes); // so that the sanitiser sees it read
    skua_command command = {.data = {""}};
    skua_replay_get_commands(replay, info.last_tick, &command, 1);
    free(file_of(command.data.data, command.data.size).bytes);
    assert_true(skua_replay_get_changes(replay, NULL, 0) < info.keyframes);

    skua_world *world = new_world(&(skua_world_def){.host = capped_host()});
    budget = MOST_TICKS;
    bool verified = skua_replay_verify(replay, world, &(skua_mismatch){0}) == SKUA_OK;
    assert_false(seek(replay, world, info.last_tick + 1) && info.last_tick < UINT64_MAX);
    assert_true(seek(replay, world, middle) || !verified);
    seek(replay, world, middle + 1);
    skua_replay_run_tick(replay, world, info.last_tick);
    try_world(world);
}

static void run(const uint8_t *bytes, size_t size) {
    skua_replay_close(open_replay(bytes, size)); // the frame's own checks see the bytes as they came
    file mended = file_of(bytes, size), other_file = original();
    mend_contents(mended);
    mend_checksums(mended);
    skua_replay *replay = open_replay(mended.bytes, size);
    if (replay) {
        skua_replay *other = open_replay(other_file.bytes, other_file.size);
        compare(replay, replay);
        if (size % 2)
            compare(replay, other);
        else
            compare(other, replay);
        skua_replay_close(other);
        play(replay);
    }
    skua_replay_close(replay);
    free(mended.bytes);
}

static void make_seeds(void) {
    add_seed(original().bytes, original().size);
    add_released("*.replay");
    file seeds[] = {recording_of(new_live_world(), 4, 0), recording_of(new_space(), 2, 1),
                    recording_of(new_space(), 5, 100), recording_of(new_museum(), 2, 0)};
    for (int i = 0; i < LENGTH(seeds); i++) add_seed(seeds[i].bytes, seeds[i].size), free(seeds[i].bytes);
}

static bool mutate(draft *draft, dice *dice) { return mutate_records(&replay_framing, draft, dice); }

static bool graft(draft *draft, skua_bytes donor, dice *dice) {
    return graft_record(&replay_framing, draft, donor, dice);
}

const target replay_target = {"replay", run, make_seeds, mutate, graft};
