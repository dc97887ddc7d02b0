// skua run --record, skua replay, and skua diff on replays.
#include "cli/reports.h"
#include "io/replay_game.h"

#include <signal.h>
#include <sys/stat.h>

static tape film;

static void write_film(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) fail_with("cannot write %s", path);
    assert_int_equal(fwrite(film.bytes, 1, film.size, file), film.size);
    assert_int_equal(fclose(file), 0);
}

static void record_busy_scene(void) {
    write_busy_scene("busy.json", "1");
    output_of("run busy.json --steps 120 --record busy.replay --keyframe-every 50");
}

TEST(a_recorded_run_verifies_and_lists_its_keyframes) {
    record_busy_scene();
    const char *out = output_of("replay busy.replay --threads 2 --lanes 4");
    assert_contains(out, "busy.replay: game \"scene\", rules version 1");
    assert_contains(out, "ticks 0 to 120, 4 keyframes\nverified");
    assert_contains(output_of("replay busy.replay --keyframes"), "keyframe at tick 100, hash ");
    json_t *report = report_of("replay busy.replay --json");
    assert_true(json_is_true(json_object_get(report, "verified")) && json_is_false(json_object_get(report, "cut")));
    assert_string_equal(string_in(json_array_get(json_object_get(report, "keyframes"), 1), "hash"),
                        string_in(report_of("run busy.json --steps 50 --json"), "hash"));
}

TEST(a_tick_prints_and_saves_as_a_run_of_that_length_does) {
    record_busy_scene();
    check_same_world("run busy.json --steps 77 --json", "replay busy.replay --tick 77 --json --save 77.world");
    check_same_world("run busy.json --steps 90 --json",
                     "run 77.world --steps 13 --json --record on.replay --rollback 4");
    check_same_world("run busy.json --steps 80 --json", "replay on.replay --tick 80 --json");
    assert_contains(output_of("replay busy.replay --tick 0"), "brief");
    check_failure("replay on.replay --tick 76", 1, "holds ticks 77 to 90");
}

TEST(a_run_that_is_killed_leaves_a_replay_that_plays) {
    write_busy_scene("busy.json", "1");
    pid_t child = fork();
    if (child == 0) {
        alarm(60); // in case the test dies first
        if (freopen("/dev/null", "w", stdout))
            execl(SKUA_COMMAND, "skua", "run", "busy.json", "--steps", "1e12", "--record", "killed.replay", NULL);
        _exit(127);
    }
    assert_true(child > 0);
    struct stat status = {0};
    while (stat("killed.replay", &status) != 0 || status.st_size < 20000) {
        assert_int_equal(waitpid(child, NULL, WNOHANG), 0);
        usleep(1000);
    }
    assert_true(kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child);
    outcome outcome = skua("replay killed.replay --json");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.errors, "cut short; it plays up to tick");
    json_t *report = report_in(outcome.out);
    assert_true(json_is_true(json_object_get(report, "cut")) && integer_in(report, "last_tick") > 100);
}

TEST(a_replay_that_plays_otherwise_exits_with_3_and_names_the_tick) {
    // A recording that claims to be of a plain scene, though a ball appears in its first tick.
    record_match(&film, (match){.last_tick = 9, .name = "scene"});
    forge_number(&film, AT_SIMULATION + 4, skua_plain_game()->rules_version);
    write_film("false.replay");
    outcome outcome = skua("replay false.replay --json");
    assert_int_equal(outcome.status, 3);
    assert_contains(outcome.errors, "false.replay: tick 1 differs from the recording");
    assert_int_equal(integer_in(json_object_get(report_in(outcome.out), "mismatch"), "tick"), 1);
}

TEST(an_unknown_game_shows_its_keyframes_and_its_name_stays_text) {
    record_match(&film, (match){.last_tick = 30, .keyframe_interval = 20, .name = "a\"\x1B[2J\n"});
    write_film("other.replay");
    outcome outcome = skua("replay other.replay");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.errors, "cannot be verified: this program does not have the game");
    assert_true(!strchr(outcome.out, '\x1B') && !strchr(outcome.errors, '\x1B'));
    assert_string_equal(string_in(report_of("replay other.replay --keyframes --json"), "game"), "a\"\x1B[2J\n");
    assert_contains(output_of("replay other.replay --tick 20"), "ball");
    check_failure("replay other.replay --tick 21", 1, "such as tick 20");
}

TEST(a_replay_of_another_simulation_version_plays_through_and_says_that_it_is_approximate) {
    record_match(&film, (match){.last_tick = 30, .keyframe_interval = 20, .name = "scene"});
    forge_number(&film, AT_SIMULATION + 4, skua_plain_game()->rules_version);
    forge_simulation_version(&film, 1);
    write_film("old.replay");
    outcome outcome = skua("replay old.replay");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.out, "approximate: played to tick 30");
    assert_contains(outcome.errors, "cannot be verified: it was recorded with simulation version 1,");
    json_t *report = report_in(skua("replay old.replay --json").out);
    assert_true(json_is_true(json_object_get(report, "approximate")) &&
                json_is_false(json_object_get(report, "verified")));
    assert_int_equal(skua("replay old.replay --verify").status, 1);
    assert_contains(output_of("replay old.replay --keyframes"), "between these are approximate");
    assert_contains(skua("replay old.replay --tick 7").out, " (approximate)\n");
    // No tick of a scene drops the ball, so it comes with the keyframe.
    report = report_in(skua("replay old.replay --tick 19 --json").out);
    assert_true(json_is_true(json_object_get(report, "approximate")));
    assert_int_equal(json_array_size(json_object_get(report, "bodies")), 1);
    assert_int_equal(
        json_array_size(json_object_get(report_in(skua("replay old.replay --tick 21 --json").out), "bodies")), 2);
}

TEST(diff_tells_a_desync_from_a_difference_of_input) {
    record_match(&film, (match){0, 60, 20});
    write_film("a.replay");
    record_match(&film, (match){0, 70, 20, .glitch_at = 27});
    write_film("desync.replay");
    record_match(&film, (match){0, 60, 20, .odd_tick = 27, .odd_input = "k"});
    write_film("kick.replay");
    assert_contains(output_of("diff a.replay a.replay"), "the states are the same at ticks 0 to 60");
    outcome outcome = skua("diff a.replay desync.replay");
    assert_int_equal(outcome.status, 3);
    assert_contains(outcome.out, "first differ at tick 27\nthe inputs are the same\nat tick 40, ");
    assert_contains(outcome.out, "body 1 \"ball\"");
    assert_contains(outcome.out, "desync.replay holds more: ticks 0 to 70");
    json_t *report = report_in(skua("diff a.replay kick.replay --json").out);
    assert_true(integer_in(report, "input_tick") == 27 && integer_in(report, "state_tick") == 27);
    assert_int_equal(integer_in(report, "located_tick"), 40);
}

TEST(a_file_of_the_wrong_kind_is_told_where_it_belongs) {
    record_busy_scene();
    check_failure("run busy.replay --steps 1", 1, "this is a replay; 'skua replay FILE'");
    check_failure("render busy.replay", 1, "gives a world for 'skua render'");
    check_failure("replay busy.json", 1, "this is not a replay; 'skua run FILE --record PATH'");
    check_failure("diff busy.json busy.replay", 1, "busy.replay is a replay and busy.json is not");
}

TEST(options_that_clash_or_would_destroy_a_file_are_refused) {
    static const char *const cases[][2] = {
        {"run busy.json --steps 1 --record busy.json", "--record would overwrite busy.json"},
        {"run busy.json --steps 1 --record both --save both", "would both write to both"},
        {"run busy.json --steps 1 --keyframe-every 5", "needs --record"},
        {"replay busy.replay --tick 1 --save busy.replay", "--save would overwrite"},
        {"replay busy.replay --save a.world", "--save needs --tick"},
        {"replay busy.replay --tick 1 --keyframes", "not both"},
        {"diff busy.replay", "B is missing"},
    };
    record_busy_scene();
    for (int i = 0; i < LENGTH(cases); i++) check_failure(cases[i][0], 2, cases[i][1]);
    check_failure("run busy.json --steps 1 --record absent/a.replay", 1, "cannot write absent/a.replay");
}

TEST(rollback_goes_through_changes_of_world) {
    skua_world *world = juggling_world((skua_host){0}), *level = juggling_world((skua_host){0});
    skua_recorder *recorder = skua_recorder_create(world, NULL);
    skua_body_create(level, &(skua_body_def){.position = {0, 9}});
    for (int tick = 1; tick <= 30; tick++) {
        const bool changes = tick == 10 || tick == 11 || tick == 30;
        assert_ok(changes ? skua_world_copy(world, level) : skua_world_tick(world, NULL, NULL, 0));
        assert_ok(changes ? skua_recorder_add_change(recorder) : skua_recorder_add_tick(recorder, NULL, 0));
    }
    assert_ok(skua_recorder_finish(recorder));
    film.size = 0;
    append_taken(&film, recorder);
    write_film("levels.replay");
    assert_contains(output_of("replay levels.replay --rollback 4"), "verified");
    skua_recorder_destroy(recorder), skua_world_destroy(world), skua_world_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recorded_run_verifies_and_lists_its_keyframes),
        cmocka_unit_test(a_tick_prints_and_saves_as_a_run_of_that_length_does),
        cmocka_unit_test(a_run_that_is_killed_leaves_a_replay_that_plays),
        cmocka_unit_test(a_replay_that_plays_otherwise_exits_with_3_and_names_the_tick),
        cmocka_unit_test(an_unknown_game_shows_its_keyframes_and_its_name_stays_text),
        cmocka_unit_test(a_replay_of_another_simulation_version_plays_through_and_says_that_it_is_approximate),
        cmocka_unit_test(diff_tells_a_desync_from_a_difference_of_input),
        cmocka_unit_test(a_file_of_the_wrong_kind_is_told_where_it_belongs),
        cmocka_unit_test(options_that_clash_or_would_destroy_a_file_are_refused),
        cmocka_unit_test(rollback_goes_through_changes_of_world),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
