// The files that the command writes: what they may replace, and what is left when writing stops early.
#include "cli/reports.h"

#include <signal.h>
#include <sys/stat.h>

#define SKUA "'" SKUA_COMMAND "'"

// For what needs redirections and limits. Returns the exit status.
static int shell(const char *line) {
    int status = system(line); // NOLINT(cert-env33-c): the lines are this file's own
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

// Makes one file of each kind, each with a copy whose name ends in .old.
static void make_files(void) {
    sweep_folder("", true);
    write_busy_scene("a.json", "1");
    write_scene("a.txt", "notes");
    output_of("run a.json --steps 5 --save a.world --record a.replay");
    output_of("render a.json");
    assert_int_equal(shell("for file in a.*; do cp $file $file.old; done"), 0);
}

static void check_nothing_changed(void) {
    assert_int_equal(shell("for file in a.*.old; do cmp $file ${file%.old} || exit; done"), 0);
    assert_int_equal(sweep_folder(".part", false), 0);
}

TEST(a_file_replaces_one_of_its_own_kind_and_no_other) {
    static const char *const writers[] = {"run a.json --steps 9 --save", "run a.json --steps 9 --record",
                                          "render a.json --steps 9 -o"};
    static const char *const files[] = {"a.world", "a.replay", "a.svg", "a.json", "a.txt"};
    char line[1024];
    for (int writer = 0; writer < LENGTH(writers); writer++) {
        make_files();
        for (int file = 0; file < LENGTH(files); file++) {
            (void)snprintf(line, sizeof line, "%s %s", writers[writer], files[file]);
            if (file != writer) check_failure(line, 2, "would overwrite");
        }
        check_nothing_changed();
        (void)snprintf(line, sizeof line,
                       ": >empty; for to in %s empty; do " SKUA " %s $to >out || exit; done; cmp %s empty",
                       files[writer], writers[writer], files[writer]);
        assert_int_equal(shell(line), 0);
    }
}

TEST(a_picture_does_not_replace_artwork_that_has_the_scenes_name) {
    make_files();
    write_scene("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><circle r='4'/></svg>");
    assert_int_equal(shell("cp a.svg a.svg.old"), 0);
    check_failure("render a.json", 2, "would overwrite a.svg, which is not a picture that Skua drew");
    check_nothing_changed();
}

TEST(redirected_or_closed_streams_spoil_no_file) {
    make_files();
    assert_int_equal(shell(SKUA " run a.json --steps 5 --save a.json >>a.json 2>errors"), 2);
    assert_int_equal(shell(SKUA " run a.json --steps 5 --save a.world >>a.world"), 0);
    assert_int_equal(shell(SKUA " run a.json --steps 5 --record a.replay >&- 2>errors"), 1);
    check_nothing_changed();
}

TEST(an_input_is_safe_however_it_is_named) {
    make_files();
    assert_true(symlink("a.json", "soft") == 0 && link("a.json", "hard") == 0);
    check_failure("run a.json --steps 1 --save soft", 2, "--save would overwrite soft, which is not a saved world");
    check_failure("run soft --steps 1 --record hard", 2, "would overwrite");
    check_failure("replay a.replay --tick 1 --save ./a.replay", 2, "would overwrite");
    check_failure("run a.json --steps 1 --save -", 2, "--save needs a file");
    assert_int_equal(shell(SKUA " run - --steps 1 --save a.json <a.json 2>errors"), 2);
    assert_int_equal(shell(SKUA " run - --steps 1 --save /dev/stdin <a.json 2>errors"), 2);
    assert_int_equal(shell("cat a.json | " SKUA " render - -o a.json 2>errors"), 2);
    check_nothing_changed();
}

TEST(two_outputs_cannot_name_one_file) {
    make_files();
    assert_int_equal(symlink("both", "soft"), 0);
    check_failure("run a.json --steps 1 --save both --record ./both", 2, "would both write");
    check_failure("run a.json --steps 1 --save both --record soft", 2, "would both write");
    check_failure("run a.json --steps 1 --save /dev/stdout --record out", 2, "would both write");
    assert_int_equal(sweep_folder("both", false), 0);
    output_of("run a.json --steps 1 --save /dev/null --record /dev/null");
}

TEST(a_path_that_cannot_be_written_is_found_before_any_step) {
    make_files();
    check_failure("run a.json --steps 1e12 --save absent/b.world --record a.replay", 1, "cannot write absent/b.world");
    check_failure("run a.json --steps 1e12 --save a.txt/b.world", 1, "cannot write");
    check_failure("run a.json --steps 1e12 --save .", 1, "cannot write");
    check_failure("run a.json --steps 1e12 --save absent/", 1, "cannot write");
    check_failure("render a.json --steps 1e12 -o absent/b.svg", 1, "cannot write");
    assert_int_equal(chmod("a.world", 0444), 0);
    if (geteuid() != 0) check_failure("run a.json --steps 1e12 --save a.world", 1, "Permission denied");
    check_nothing_changed();
}

TEST(a_replaced_file_keeps_its_mode_and_its_symbolic_links) {
    make_files();
    assert_true(chmod("a.world", 0600) == 0 && chmod("a.replay", 0664) == 0);
    assert_true(symlink("a.world", "world") == 0 && symlink("a.replay", "replay") == 0);
    output_of("run a.json --steps 9 --save world --record replay");
    struct stat world = {0}, replay = {0};
    assert_true(stat("a.world", &world) == 0 && stat("a.replay", &replay) == 0);
    assert_true((world.st_mode & 0777) == 0600 && (replay.st_mode & 0777) == 0664);
    check_same_world("run a.world --steps 0 --json", "replay a.replay --tick 9 --json");
    assert_int_equal(symlink("b.world", "dangling"), 0);
    output_of("run a.json --steps 9 --save dangling");
    assert_int_equal(shell("test -h dangling && cmp a.world b.world"), 0);
}

TEST(standard_output_and_pipes_get_the_file_alone) {
    make_files();
    assert_int_equal(shell(SKUA " run a.json --steps 5 --save /dev/stdout 2>errors | cmp - a.world"), 0);
    assert_int_equal(shell(SKUA " run a.json --steps 5 --record /dev/stdout >b 2>errors && cmp b a.replay"), 0);
    assert_int_equal(shell(SKUA " render a.json -o /dev/stdout >>a.txt && (printf notes; cat a.svg) | cmp - a.txt"), 0);
    assert_int_equal(shell(SKUA " run a.json --steps 5 --save /dev/fd/3 3>&1 >out | cmp - a.world"), 0);
}

TEST(a_full_disk_leaves_the_old_files_and_no_others) {
    make_files();
    assert_int_equal(shell("ulimit -f 1; for to in a b; do " SKUA
                           " run a.json --steps 9 --save $to.world >/dev/null && exit 9;" SKUA
                           " run a.json --steps 9 --record $to.replay >/dev/null && exit 9;" SKUA
                           " render a.json --steps 9 -o $to.svg && exit 9; done 2>errors; grep -q 'too large' errors"),
                     0);
    assert_int_equal(shell("ulimit -f 64; " SKUA " run a.json --steps 1e12 --record a.replay >out 2>errors"), 1);
    assert_int_equal(sweep_folder("b.", false), 0);
    check_nothing_changed();
}

// The signal comes after the first report, when the recording has begun.
static void interrupt_a_run(int number) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        alarm(60); // in case the test dies first
        (void)signal(number, SIG_DFL);
        if (close(ends[0]) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0)
            execl(SKUA_COMMAND, "skua", "run", "a.json", "--steps=1e12", "--every=9", "--save=a.world",
                  "--record=a.replay", NULL);
        _exit(127);
    }
    char first;
    int status = 0;
    assert_true(child > 0 && close(ends[1]) == 0 && read(ends[0], &first, 1) == 1);
    assert_true(kill(child, number) == 0 && waitpid(child, &status, 0) == child && close(ends[0]) == 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == number);
}

TEST(a_run_that_is_interrupted_leaves_the_old_files_and_no_others) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGKILL};
    make_files();
    for (int i = 0; i < LENGTH(signals); i++) interrupt_a_run(signals[i]);
    check_nothing_changed();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_replaces_one_of_its_own_kind_and_no_other),
        cmocka_unit_test(a_picture_does_not_replace_artwork_that_has_the_scenes_name),
        cmocka_unit_test(redirected_or_closed_streams_spoil_no_file),
        cmocka_unit_test(an_input_is_safe_however_it_is_named),
        cmocka_unit_test(two_outputs_cannot_name_one_file),
        cmocka_unit_test(a_path_that_cannot_be_written_is_found_before_any_step),
        cmocka_unit_test(a_replaced_file_keeps_its_mode_and_its_symbolic_links),
        cmocka_unit_test(standard_output_and_pipes_get_the_file_alone),
        cmocka_unit_test(a_full_disk_leaves_the_old_files_and_no_others),
        cmocka_unit_test(a_run_that_is_interrupted_leaves_the_old_files_and_no_others),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
