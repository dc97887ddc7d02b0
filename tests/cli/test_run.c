// skua run, and what all commands share: help, usage errors and exit statuses.
#include "cli/command.h"
#include "support/random.h"

#include <glob.h>
#include <jansson.h>

static const char falling[] = "{'skua': 1, 'world': {'gravity': [0, -10], 'hz': 50}, 'bodies': [{'type': 'static'},"
                              "{'name': 'ball', 'position': [1, 20], 'shapes': [{'type': 'circle', 'radius': 1}]}]}";

// Returns a list of the lines.
static json_t *reports_of(const char *command) {
    json_t *reports = json_array();
    for (const char *line = output_of(command); *line; line += strcspn(line, "\n") + 1) {
        json_error_t error;
        json_t *report = json_loadb(line, strcspn(line, "\n"), JSON_REJECT_DUPLICATES, &error);
        if (!report) fail_with("%s", error.text);
        json_array_append_new(reports, report);
    }
    return reports;
}

static json_t *bodies_in(json_t *reports, size_t report) {
    return json_object_get(json_array_get(reports, report), "bodies");
}

static double number_in(json_t *object, const char *key, size_t component) {
    json_t *value = json_object_get(object, key);
    if (json_is_array(value)) value = json_array_get(value, component);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

TEST(a_report_has_every_field_of_every_body) {
    write_scene("fall.json", falling);
    json_t *reports = reports_of("run fall.json --steps 50 --json");
    assert_int_equal(json_array_size(reports), 1);
    json_t *report = json_array_get(reports, 0), *ball = json_array_get(bodies_in(reports, 0), 1);
    assert_true(number_in(report, "step", 0) == 50 && number_in(report, "step_ms", 0) > 0);
    assert_int_equal(strspn(json_string_value(json_object_get(report, "hash")), "0123456789abcdef"), 16);
    assert_null(json_object_get(json_array_get(bodies_in(reports, 0), 0), "name"));
    assert_string_equal(json_string_value(json_object_get(ball, "name")), "ball");
    assert_true(number_in(ball, "index", 0) == 1 && json_is_true(json_object_get(ball, "awake")));
    assert_true(number_in(ball, "angle", 0) == 0 && number_in(ball, "angular_velocity", 0) == 0);
    assert_near(number_in(ball, "position", 1), 15, 0.03);
    assert_near(number_in(ball, "velocity", 1), -10, 1e-3);
    json_decref(reports);
}

TEST(reports_come_every_k_steps_and_after_the_last_but_never_twice) {
    static const struct {
        const char *command;
        size_t count;
        int steps[3];
    } cases[] = {{"run fall.json --json --steps 25 --every 10", 3, {10, 20, 25}},
                 {"run --json --steps=20 --every=10 -- fall.json", 2, {10, 20}},
                 {"run fall.json --json --steps 3 --every 10", 1, {3}},
                 {"run fall.json --json --steps 0 --every 1", 1, {0}}};
    write_scene("fall.json", falling);
    for (int i = 0; i < LENGTH(cases); i++) {
        json_t *reports = reports_of(cases[i].command);
        assert_int_equal(json_array_size(reports), cases[i].count);
        for (size_t j = 0; j < cases[i].count; j++)
            assert_near(number_in(json_array_get(reports, j), "step", 0), cases[i].steps[j], 0);
        json_decref(reports);
    }
}

TEST(only_living_bodies_are_listed_and_they_keep_their_indices) {
    write_scene("lives.json", "{'skua': 1, 'bodies': [{'destroy_at': 3}, {'create_at': 5}, {'disabled': true}]}");
    json_t *reports = reports_of("run lives.json --steps 6 --every 2 --json");
    const size_t counts[] = {2, 1, 2}, firsts[] = {0, 2, 1};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(json_array_size(bodies_in(reports, i)), counts[i]);
        assert_near(number_in(json_array_get(bodies_in(reports, i), 0), "index", 0), firsts[i], 0);
    }
    json_decref(reports);
}

TEST(numbers_come_back_as_the_same_floats) {
    enum { COUNT = 10000, ROOM = 80 * COUNT };
    static float values[COUNT] = {0.1F, 1, 1e6F, 16384, 0.3F, 1e-10F, 999999.94F, 1e-30F};
    static char text[ROOM];
    dice dice = {4};
    int size = snprintf(text, ROOM, "{'skua': 1, 'bodies': [");
    for (int i = 0; i < COUNT; i++) {
        if (values[i] == 0)
            values[i] = ldexpf(i % 50 ? random_between(&dice, -1, 1) : 1, 19 - random_below(&dice, 100));
        size += snprintf(text + size, ROOM - size, "{'type': 'static', 'position': [%.9g, 0]}%s", values[i],
                         i + 1 < COUNT ? "," : "]}");
    }
    write_scene("numbers.json", text);
    assert_contains(output_of("run numbers.json --steps 0 --json"), "\"position\": [0.1, 0.0]");
    json_t *reports = reports_of("run numbers.json --steps 0 --json");
    for (size_t i = 0; i < COUNT; i++)
        assert_near((float)number_in(json_array_get(bodies_in(reports, 0), i), "position", 0), values[i], 0);
    json_decref(reports);
}

TEST(names_stay_text_in_json_and_on_a_terminal) {
    write_scene("input", "{'skua': 1, 'bodies': [{'name': 'a\\'\\\\\\n\\u001b[2J\\u00e9'}]}");
    json_t *reports = reports_of("run - --steps 1 --json");
    assert_string_equal(json_string_value(json_object_get(json_array_get(bodies_in(reports, 0), 0), "name")),
                        "a\"\\\n\x1B[2J\xC3\xA9");
    json_decref(reports);
    assert_contains(output_of("run - --steps 1"), "a\"\\??[2J\xC3\xA9");
    assert_int_equal(remove("input"), 0);
}

TEST(the_summary_tells_the_scene_the_bodies_and_the_time) {
    write_scene("fall.json", falling);
    const char *out = output_of("run ./fall.json --steps 100 --every 50");
    assert_contains(out, "fall.json: 2 bodies, 1 shape, 0 joints; 50 Hz, 4 substeps\n");
    assert_contains(out, "step 50 (1.00 s): 1 awake");
    assert_contains(out, "20.000  awake\n");
    assert_contains(out, "100 steps in ");
}

TEST(a_bad_file_exits_with_1_and_says_where) {
    write_scene("bad.json", "{'skua': 1,\n 'bodies': [{'postion': [0, 0]}]}");
    check_failure("run bad.json --steps 1 --json", 1, "skua: bad.json:2:14: bodies[0]: unknown key \"postion\"");
    check_failure("run absent.json --steps 1", 1, "cannot open absent.json");
    check_failure("run . --steps 1", 1, "cannot read .");
    assert_int_equal(truncate("bad.json", (off_t)2048 << 20), 0);
    check_failure("run bad.json --steps 1", 1, "larger than 2047 MiB");
}

TEST(warnings_go_to_standard_error_and_the_run_goes_on) {
    write_scene("export.json", "{'body': [{}],\n'joint': [{'type': 'gear'}]}");
    outcome outcome = skua("run export.json --steps 1 --json");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.errors, "export.json:2:11: warning: joint[0]: ");
    assert_true(outcome.out[0] == '{' && count_of("\n", outcome.out) == 1);
}

TEST(a_body_that_has_fallen_out_of_the_world_gives_a_warning) {
    write_scene("fall.json", "{'skua': 1, 'bodies': [{}]}");
    assert_string_equal(skua("run fall.json --steps 600").errors, "");
    outcome outcome = skua("run fall.json --steps 30000");
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.errors, "fall.json: warning: 1 body is held at the edge of the world");
}

TEST(bad_usage_exits_with_2_and_says_what_to_change) {
    static const char *const cases[][2] = {
        {"", "Usage: skua COMMAND"},
        {"walk", "unknown command 'walk'"},
        {"run --steps 1", "FILE is missing"},
        {"run fall.json", "--steps is missing"},
        {"run fall.json --steps", "--steps needs a value"},
        {"run fall.json --steps --json", "--steps needs a value"},
        {"run fall.json --steps -1", "--steps takes a whole number from 0"},
        {"run fall.json --steps 1.5", "not '1.5'"},
        {"run fall.json --steps nan", "not 'nan'"},
        {"run fall.json --step 1", "did you mean --steps?"},
        {"run fall.json --steps 1 --every 0", "--every takes"},
        {"run fall.json --steps 1 --threads 65", "from 1 to 64"},
        {"run fall.json --steps 1 --lanes 6", "--lanes takes 4 or 8"},
        {"run fall.json --steps 1 --json=no", "--json takes no value"},
        {"run fall.json other.json --steps 1", "unexpected argument 'other.json'"},
    };
    for (int i = 0; i < LENGTH(cases); i++) check_failure(cases[i][0], 2, cases[i][1]);
}

TEST(help_and_version_are_printed_on_request) {
    assert_contains(output_of("--version"), "skua " SKUA_VERSION);
    char version[32];
    (void)snprintf(version, sizeof version, "%d.%d.%d", SKUA_VERSION_MAJOR, SKUA_VERSION_MINOR, SKUA_VERSION_PATCH);
    assert_string_equal(version, SKUA_VERSION);
    assert_contains(output_of("--help"), "  render ");
    assert_contains(output_of("run nothing.json -h"), "Usage: skua run FILE --steps N [OPTIONS]");
    assert_contains(output_of("help render"), "-o, --output PATH");
}

TEST(bundled_scenes_stay_on_stage_and_give_the_same_bits_on_any_threads_and_lanes) {
    glob_t scenes;
    assert_int_equal(glob(SKUA_SOURCE_DIR "/scenes/*.json", 0, NULL, &scenes), 0);
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        assert_int_equal(symlink(scenes.gl_pathv[i], "bundled.json"), 0);
        json_t *usual = reports_of("run bundled.json --steps 300 --json");
        json_t *other = reports_of("run bundled.json --steps 300 --json --threads 2 --lanes 4");
        assert_true(json_equal(bodies_in(usual, 0), bodies_in(other, 0)));
        for (size_t j = 0; j < json_array_size(bodies_in(usual, 0)); j++)
            assert_between(number_in(json_array_get(bodies_in(usual, 0), j), "position", 1), -10, 20);
        json_decref(usual);
        json_decref(other);
        assert_int_equal(remove("bundled.json"), 0);
    }
    globfree(&scenes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_has_every_field_of_every_body),
        cmocka_unit_test(reports_come_every_k_steps_and_after_the_last_but_never_twice),
        cmocka_unit_test(only_living_bodies_are_listed_and_they_keep_their_indices),
        cmocka_unit_test(numbers_come_back_as_the_same_floats),
        cmocka_unit_test(names_stay_text_in_json_and_on_a_terminal),
        cmocka_unit_test(the_summary_tells_the_scene_the_bodies_and_the_time),
        cmocka_unit_test(a_bad_file_exits_with_1_and_says_where),
        cmocka_unit_test(warnings_go_to_standard_error_and_the_run_goes_on),
        cmocka_unit_test(a_body_that_has_fallen_out_of_the_world_gives_a_warning),
        cmocka_unit_test(bad_usage_exits_with_2_and_says_what_to_change),
        cmocka_unit_test(help_and_version_are_printed_on_request),
        cmocka_unit_test(bundled_scenes_stay_on_stage_and_give_the_same_bits_on_any_threads_and_lanes),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
