// skua run --rollback and --save, and the commands that take saved worlds.
#include "cli/reports.h"

TEST(rolling_back_changes_no_result_and_adds_its_measures) {
    write_busy_scene("busy.json", "1");
    check_same_world("run busy.json --steps 200 --json", "run busy.json --steps 200 --json --rollback 7");
    check_same_world("run busy.json --steps 3 --json", "run busy.json --steps 3 --json --rollback 50");
    assert_null(json_object_get(report_of("run busy.json --steps 9 --json"), "save_ms"));
    json_t *report = report_of("run busy.json --steps 9 --json --rollback 1");
    assert_above(json_number_value(json_object_get(report, "save_ms")), 1e-6);
    assert_above(json_number_value(json_object_get(report, "restore_ms")), 1e-6);
    assert_contains(output_of("run busy.json --steps 9 --rollback 2"), "every rollback of 2 steps matched");
    check_failure("run busy.json --steps 1 --rollback 0", 2, "--rollback takes a whole number from 1");
}

TEST(the_measures_are_of_the_second_half_of_the_run) {
    write_scene("gone.json", "{'skua': 1, 'bodies': [{'destroy_at': 60}]}");
    json_int_t with_body = integer_in(report_of("run gone.json --steps 70 --json --rollback 2"), "snapshot_bytes");
    json_int_t without = integer_in(report_of("run gone.json --steps 100 --json --rollback 2"), "snapshot_bytes");
    assert_true(without < with_body);
}

TEST(a_saved_world_goes_on_as_if_it_had_never_stopped) {
    write_busy_scene("busy.json", "1");
    output_of("run busy.json --steps 20 --save busy.world");
    check_same_world("run busy.json --steps 100 --json", "run busy.world --steps 80 --json --rollback 3");
    output_of("run busy.world --steps 40 --save busy.world");
    check_same_world("run busy.json --steps 100 --json", "run busy.world --steps 40 --json");
    assert_int_equal(sweep_folder(".part", false), 0);
}

TEST(a_saved_world_is_drawn_at_its_step) {
    write_busy_scene("busy.json", "1");
    output_of("run busy.json --steps 20 --save busy.world");
    const char *picture = output_of("render busy.world --steps 10 --names --trails -o -");
    assert_contains(picture, "step 30, 0.50 s");
    assert_contains(picture, ">brief<");
}

TEST(a_cut_saved_world_is_a_bad_file) {
    write_busy_scene("busy.json", "1");
    output_of("run busy.json --steps 20 --save cut.world");
    assert_int_equal(truncate("cut.world", 100), 0);
    check_failure("run cut.world --steps 1", 1, "cut short");
}

TEST(diff_names_the_object_and_field_in_which_worlds_differ) {
    write_busy_scene("a.json", "1");
    write_busy_scene("b.json", "2");
    output_of("run a.json --steps 5 --save a.world");
    output_of("run a.json --steps 5 --save twin.world --lanes 4");
    output_of("run b.json --steps 5 --save b.world");
    assert_string_equal(output_of("diff a.world twin.world"), "the worlds are the same at step 5\n");
    outcome outcome = skua("diff a.world b.world");
    assert_int_equal(outcome.status, 3);
    assert_contains(outcome.out, ", velocity.x\n  1 in a.world\n  2 in b.world\n");
    assert_null(strchr(outcome.out, '\x1B'));
    json_t *report = report_in(skua("diff a.world b.world --json").out);
    assert_true(json_is_false(json_object_get(report, "same")));
    assert_contains(string_in(report, "object"), "body 3 \"late");
    assert_string_equal(string_in(report, "field"), "velocity.x");
    assert_contains(skua("diff a.json a.world").out, "at steps 0 and 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rolling_back_changes_no_result_and_adds_its_measures),
        cmocka_unit_test(the_measures_are_of_the_second_half_of_the_run),
        cmocka_unit_test(a_saved_world_goes_on_as_if_it_had_never_stopped),
        cmocka_unit_test(a_saved_world_is_drawn_at_its_step),
        cmocka_unit_test(a_cut_saved_world_is_a_bad_file),
        cmocka_unit_test(diff_names_the_object_and_field_in_which_worlds_differ),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
