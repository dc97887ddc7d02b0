// Running out of memory while files are read and written: scenes, exports, saved worlds and replays.
#include "io/saving.h"
#include "memory/trial.h"
#include "support/fairground.h"

#define BALL "'shapes': [{'type': 'circle', 'radius': 0.5}]"

// The empty bodies fill the loader's list, so that the airplane must grow it.
static const char scene[] =
    "{'skua': 1, 'bodies': [{'name': 'l\\u00e9ft', " BALL "}, {'name': 'right', 'mass': 2, 'position': [4, 0], " BALL
    "},"
    " {'destroy_at': 0}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {'type': 'static', 'shapes': [{'type': 'chain', "
    "'points': [[0, -3], [2, -4], [4, -3]]},"
    "  {'type': 'polygon', 'points': [[0, 5], [0, 7], [1, 7], [1, 6], [2, 6], [2, 5]]}]}],"
    " 'airplanes': [{'name': 'red', 'position': [9, 9]}],"
    " 'joints': [{'name': 'crank', 'type': 'revolute', 'a': null, 'b': 0, 'anchor': [0, 0]},"
    "  {'type': 'revolute', 'a': null, 'b': 'right', 'anchor': [4, 0]}, {'type': 'gear', 'joint_a': 'crank', "
    "'joint_b': 1}],"
    " 'fluids': [{'name': 'oil', 'fill': [{'points': [[7, 0], [8, 0], [8, 1]]}], 'emitters': [{'velocity': [1, 0]}]},"
    "  {'decoration': true, 'fill': [{'center': [7, 3], 'radius': 0.2}]}], 'drains': [{'region': [[0, 0], [1, 1]]}],"
    " 'forces': [{'type': 'constant', 'body': 'right', 'force': [3, 4]},"
    "  {'type': 'custom', 'body': 0, 'function': 7, 'parameters': [1]}]}";

#define MOVER "'type': 2, 'awake': true, 'massData-mass': 2, 'massData-I': 1"

static const char export[] =
    "{'allowSleep': true, 'body': [{'name': 'ground', 'fixture': ["
    "  {'edge': {'vertex1': 0, 'vertex2': {'x': 1}, 'hasVertex3': true}},"
    "  {'edge': {'vertex1': {'x': 1}, 'vertex2': {'x': 2, 'y': 1}, 'hasVertex0': true}},"
    "  {'chain': {'vertices': {'x': [4, 5, 6], 'y': [0, 1, 0]}}},"
    "  {'polygon': {'vertices': {'x': [0.5, 0.5, -0.5, -0.5], 'y': [-0.5, 0.5, 0.5, -0.5]}}}]},"
    "  {" MOVER ", 'fixture': [{'circle': {'center': 0, 'radius': 1}}]}, {" MOVER "}],"
    " 'joint': [{'type': 'gear', 'joint1': 0, 'joint2': 1, 'ratio': -4}, {'type': 'revolute', 'bodyB': 1},"
    "  {'type': 'prismatic', 'bodyB': 2, 'localAxisA': {'x': 1}}]}";

static void refuse_warning(void *context, const skua_error *warning) {
    (void)context;
    fail_with("warning: %s", warning->message);
}

static void load_file(trial *trial, const void *subject) {
    const skua_bytes *file = subject;
    skua_load_options options = {host_of(trial), refuse_warning};
    skua_world *world;
    start_failing(trial);
    INSIST(trial, NULL, world = skua_world_load(file->data, file->size, &options, &trial->error));
    end_world(trial, world);
}

// `width` is the bytes of a character: 1 for UTF-8, and 2 for UTF-16.
static void load_text(const char *text, size_t width) {
    char bytes[4096] = {0};
    skua_bytes file = {bytes, width * strlen(text)};
    assert_below(file.size, sizeof bytes);
    for (size_t i = 0; text[i]; i++) bytes[width * i] = (char)(text[i] == '\'' ? '"' : text[i]);
    fail_each_request(load_file, &file, 50);
}

TEST(a_scene_loads_whole_or_not_at_all_in_either_encoding) {
    load_text(scene, 1);
    load_text(scene, 2);
}

TEST(so_does_an_export) { load_text(export, 1); }

// Has something in every table and list of the state.
static skua_world *new_lived_in_world(void) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .report_moves = true});
    build_stalls(world, 1);
    new_box(world, 9, 1, FIXED(.position = {20, -0.5f}, .name = "floor"), SHAPE(.report_contacts = true));
    new_crate(world, 20, 0.5f);
    new_ball(world, 0.5f, BODY(.position = {22, 0.5f}, .never_sleep = true), NULL);
    assert_ok(skua_world_resize_data(world, 100));
    run_steps(world, 40);
    return world;
}

static void reload_and_save(trial *trial, const void *subject) {
    const skua_bytes *file = subject;
    skua_world *world = new_world(&(skua_world_def){.host = host_of(trial)});
    new_crate(world, 0, 0);
    start_failing(trial);
    INSIST(trial, world, granted(skua_world_reload(world, file->data, file->size)));
    skua_bytes again = {0};
    INSIST(trial, world, granted(skua_world_save(world, &again)) || again.size);
    assert_int_equal(again.size, file->size);
    assert_memory_equal(again.data, file->data, file->size);
    end_world(trial, world);
}

TEST(a_saved_world_is_loaded_reloaded_and_written_whole_or_not_at_all) {
    skua_world *world = new_lived_in_world();
    skua_bytes file;
    assert_ok(skua_world_save(world, &file));
    fail_each_request(load_file, &file, 50);
    fail_each_request(reload_and_save, &file, 50);
    finish(world);
}

static size_t find_section(file file, const char *name) {
    size_t length = strlen(name);
    for (size_t at = 0; at + length < file.size; at++)
        if (file.bytes[at] == length && memcmp(file.bytes + at + 1, name, length) == 0) return at;
    fail_with("the file has no section \"%s\"", name);
}

TEST(so_is_one_that_leaves_out_the_contacts_of_its_pairs) {
    skua_world *world = new_lived_in_world();
    file file = saved(world);
    size_t start = find_section(file, "contacts"), end = find_section(file, "sleeping_contacts");
    memmove(file.bytes + start, file.bytes + end, file.size - end);
    file.size -= end - start;
    reseal(file);
    fail_each_request(load_file, &(skua_bytes){file.bytes, file.size}, 50);
    free(file.bytes);
    finish(world);
}

TEST(worlds_are_compared_without_memory) {
    ledger ledger = {0};
    skua_world *world = new_lived_in_world(), *clones[2];
    for (int i = 0; i < 2; i++) {
        clones[i] = skua_world_clone(world, &(skua_host){ledger_allocator(&ledger)});
        run_steps(world, 1);
    }
    int requests = ledger.requests;
    skua_difference difference;
    assert_true(skua_world_diff(clones[0], clones[1], &difference));
    assert_int_equal(ledger.requests, requests);
    finish(clones[0]), finish(clones[1]), finish(world);
}

enum { TICKS = 20 };

// Any input kicks the ball.
static skua_result kick(void *context, skua_world *world, const void *input, size_t size) {
    (void)context, (void)input;
    skua_body_apply_impulse(world, skua_body_find(world, "ball"), (skua_vec2){(float)size, 0});
    skua_result result = skua_world_emit(world, &(skua_game_event){.kind = (uint32_t)size});
    return result == SKUA_OK ? skua_world_step(world, TICK) : result;
}

static const skua_game kicking = {"kicking", 1, kick};

typedef struct tape {
    int kick_at, keyframe_interval;
    bool finished;
    size_t size;
    uint8_t bytes[1 << 18];
} tape;

static void append_taken(tape *tape, skua_recorder *recorder) {
    skua_bytes taken = skua_recorder_take(recorder);
    assert_below(tape->size + taken.size, sizeof tape->bytes);
    if (taken.size) memcpy(tape->bytes + tape->size, taken.data, taken.size);
    tape->size += taken.size;
}

// The game is played on the side, so that all the memory that fails is the recorder's.
static void record(trial *trial, tape *tape) {
    skua_world *played = new_earth();
    new_ground(played, SHAPE(.report_contacts = true));
    new_ball(played, 0.5f, BODY(.position = {0, 0.5f}, .name = "ball"), NULL);
    run_steps(played, 1);
    skua_world *world = start_with_clone(trial, played);
    skua_recorder *recorder;
    INSIST(trial, world,
           recorder = skua_recorder_create(world, &(skua_recorder_def){&kicking, tape->keyframe_interval}));
    for (int tick = 1; tick <= TICKS; tick++) {
        size_t size = tick == tape->kick_at;
        assert_ok(skua_world_tick(played, &kicking, "k", size));
        INSIST(trial, world, granted(skua_world_copy(world, played)));
        INSIST(trial, world, granted(skua_recorder_add_tick(recorder, "k", size)));
        if (tick == TICKS / 2) append_taken(tape, recorder);
    }
    if (tape->finished) INSIST(trial, world, granted(skua_recorder_finish(recorder)));
    append_taken(tape, recorder);
    skua_recorder_destroy(recorder);
    end_world(trial, world), finish(played);
}

static void record_game(trial *trial, const void *subject) {
    static tape tape;
    tape = (struct tape){.keyframe_interval = *(const int *)subject, .finished = true};
    record(trial, &tape);
    digest_bytes(&trial->answers, tape.bytes, tape.size);
}

TEST(a_recording_comes_out_the_same) {
    for (int interval = 1; interval < 1000; interval *= 30) fail_each_request(record_game, &interval, 5);
}

static skua_replay *open_tape(trial *trial, const tape *tape) {
    skua_replay_options options = {host_of(trial), &kicking, 1};
    skua_replay *replay;
    INSIST(trial, NULL, replay = skua_replay_open(tape->bytes, tape->size, &options, &trial->error));
    return replay;
}

// A refused seek leaves the world at the tick that it had reached, so its hash is not what is compared.
static void seek_tick(trial *trial, const void *subject) {
    skua_world *world = new_world(&(skua_world_def){.host.allocator = ledger_allocator(&trial->ledger)});
    start_failing(trial);
    skua_replay *replay = open_tape(trial, subject);
    INSIST(trial, NULL, granted(skua_replay_seek(replay, world, TICKS - 1)));
    assert_int_equal(skua_world_hash(world), skua_replay_get_hash(replay, TICKS - 1));
    skua_replay_close(replay);
    end_world(trial, world);
}

static void verify_tape(trial *trial, const void *subject) {
    skua_world *world = new_world(&(skua_world_def){.host.allocator = ledger_allocator(&trial->ledger)});
    skua_replay *replay = open_tape(trial, subject);
    start_failing(trial);
    skua_mismatch mismatch;
    INSIST(trial, NULL, granted(skua_replay_verify(replay, world, &mismatch)) || mismatch.found);
    skua_replay_close(replay);
    end_world(trial, world);
}

TEST(a_replay_opens_seeks_and_verifies_or_says_that_memory_was_the_cause) {
    static tape tape = {.kick_at = 18, .keyframe_interval = 16, .finished = true};
    record(&(trial){0}, &tape);
    fail_each_request(seek_tick, &tape, 50);
    fail_each_request(verify_tape, &tape, 50);
}

static void compare_tapes(trial *trial, const void *subject) {
    const tape *tapes = subject;
    skua_replay *a = open_tape(trial, &tapes[0]), *b = open_tape(trial, &tapes[1]);
    start_failing(trial);
    skua_replay_difference difference;
    INSIST(trial, NULL, granted(skua_replay_diff(a, b, &difference)));
    assert_true(difference.located && difference.state_tick == 3);
    DIGEST(&trial->answers, (double)difference.located_tick, difference.where.objects);
    skua_replay_close(a), skua_replay_close(b);
}

// Without a keyframe after the difference, both are played to it.
TEST(a_difference_between_replays_is_located_or_the_call_refused) {
    static tape tapes[2];
    for (int finished = 0; finished < 2; finished++) {
        for (int i = 0; i < 2; i++) {
            tapes[i] = (tape){.kick_at = 2 * i, .finished = finished};
            record(&(trial){0}, &tapes[i]);
        }
        fail_each_request(compare_tapes, tapes, 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_loads_whole_or_not_at_all_in_either_encoding),
        cmocka_unit_test(so_does_an_export),
        cmocka_unit_test(a_saved_world_is_loaded_reloaded_and_written_whole_or_not_at_all),
        cmocka_unit_test(so_is_one_that_leaves_out_the_contacts_of_its_pairs),
        cmocka_unit_test(worlds_are_compared_without_memory),
        cmocka_unit_test(a_recording_comes_out_the_same),
        cmocka_unit_test(a_replay_opens_seeks_and_verifies_or_says_that_memory_was_the_cause),
        cmocka_unit_test(a_difference_between_replays_is_located_or_the_call_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
