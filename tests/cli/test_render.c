// skua render: where things land in the picture, what the options add, and how the file is written.
#include "cli/command.h"

#include <sys/stat.h>

static const char yard[] =
    "{'skua': 1, 'bodies': [{'type': 'static', 'position': [0, -1], 'shapes': [{'type': 'box', 'size': [2000, 2]}]},"
    " {'name': 'ball', 'position': [2, 3], 'color': '#ff8800', 'shapes': [{'type': 'circle', 'radius': 1}]},"
    " {'name': '</text>&\\u0001\\'', 'position': [6, 0.5], 'shapes': [{'type': 'box', 'size': [1, 1]}]},"
    " {'position': [9, 3], 'shapes': [{'type': 'capsule', 'a': [-1, 0], 'b': [1, 0], 'radius': 0.5}]}],"
    " 'joints': [{'type': 'revolute', 'a': null, 'b': 3, 'anchor': [9, 3]}],"
    " 'forces': [{'type': 'constant', 'body': 3, 'force': [5, 0]}]}";

typedef struct disc {
    double x, y, radius;
} disc;

// A circle's path starts at its rightmost point, and goes on with an arc.
static disc orange_disc_in(const char *picture) {
    const char *element = strstr(picture, "fill=\"#ff8800\"");
    const char *path = element ? strstr(element, " d=\"M") : NULL;
    if (!path) fail_with("the picture has no orange shape");
    char *at;
    double right = strtod(path + strlen(" d=\"M"), &at), y = strtod(at, &at), radius = strtod(at + 1, &at);
    return (disc){right - radius, y, radius};
}

static double height_of(const char *picture) {
    return strtod(strstr(picture, "height=\"") + strlen("height=\""), NULL);
}

TEST(a_given_view_maps_metres_to_pixels_with_y_up) {
    write_scene("yard.json", yard);
    const char *picture = output_of("render yard.json -o - --view 0,0,10,5 --width 1000");
    assert_contains(picture, "width=\"1000\" height=\"500\"");
    disc ball = orange_disc_in(picture);
    assert_true(ball.x == 200 && ball.y == 200 && ball.radius == 100);
    assert_contains(picture, "A50 50 0 0 0 ");
    assert_near(orange_disc_in(output_of("render yard.json -o - --view 0,0,10,5 --width 1000 --steps 120")).y, 400, 1);
}

TEST(the_usual_view_follows_the_bodies_and_not_a_vast_floor) {
    write_scene("yard.json", yard);
    const char *picture = output_of("render yard.json -o -");
    disc ball = orange_disc_in(picture);
    assert_between(ball.radius, 40, 200);
    assert_between(ball.x, ball.radius, 640);
    assert_between(ball.y, ball.radius, height_of(picture) - ball.radius);
}

TEST(a_stray_is_let_go_but_a_lone_faller_is_followed) {
    write_scene(
        "stray.json",
        "{'skua': 1, 'bodies': [{'gravity_scale': 0, 'color': '#ff8800', 'shapes': [{'type': 'circle', 'radius': 1},"
        "{'type': 'box', 'size': [1, 1]}]}, {'position': [4, 0], 'shapes': [{'type': 'circle', 'radius': 1}]}]}");
    assert_above(orange_disc_in(output_of("render stray.json -o - --steps 600 --trails")).radius, 100);
    write_scene("lone.json",
                "{'skua': 1, 'bodies': [{'color': '#ff8800', 'shapes': [{'type': 'circle', 'radius': 1}]}]}");
    const char *picture = output_of("render lone.json -o - --steps 200");
    assert_between(orange_disc_in(picture).y, height_of(picture) / 2, height_of(picture));
}

TEST(focus_centres_a_body_by_name_or_index) {
    write_scene("yard.json", yard);
    disc named = orange_disc_in(output_of("render yard.json -o - --focus ball --span 16 --steps 20"));
    assert_true(named.x == 640 && named.y == 360 && named.radius == 80);
    assert_near(orange_disc_in(output_of("render yard.json -o - --focus 1 --width 800 --height 800")).y, 400, 0.01);
}

TEST(each_overlay_appears_only_when_asked_for) {
    static const char *const overlays[][2] = {{"--trails", "class=\"trail\""},    {"--contacts", "class=\"contact\""},
                                              {"--centers", "class=\"center\""},  {"--bounds", "class=\"bounds\""},
                                              {"--forces", "class=\"force\""},    {"--names", "class=\"name\""},
                                              {"--no-joints", "class=\"joint\""}, {"--plain", "class=\"grid\""}};
    write_scene("yard.json", yard);
    for (int i = 0; i < LENGTH(overlays); i++) {
        char line[80];
        (void)snprintf(line, sizeof line, "render yard.json -o - --steps 20 %s", overlays[i][0]);
        bool usual = count_of(overlays[i][1], output_of("render yard.json -o - --steps 20")) > 0;
        assert_int_equal(usual, i >= 6);
        assert_int_equal(count_of(overlays[i][1], output_of(line)) > 0, !usual);
    }
}

TEST(names_and_file_names_stay_text) {
    write_scene("<b>\xFF.json", yard);
    const char *picture = output_of("render <b>\xFF.json -o - --names");
    assert_contains(picture, "<title>&#60;b&#62;?.json</title>");
    assert_contains(picture, ">&#60;/text&#62;&#38;?&#34;</text>");
    assert_int_equal(count_of("<text ", picture), count_of("</text>", picture));
}

TEST(an_empty_world_gives_a_whole_picture) {
    write_scene("empty.json", "{'skua': 1}");
    const char *picture = output_of("render empty.json -o - --trails --steps 2");
    assert_contains(picture, "</svg>\n");
    assert_int_equal(count_of("nan", picture) + count_of("inf", picture), 0);
}

TEST(the_file_is_named_after_the_scene_and_replaced_whole_or_not_at_all) {
    static char picture[OUTPUT_ROOM];
    write_scene("yard.json", yard);
    write_scene("old.json", yard);
    output_of("render old.json -o yard.svg");
    write_scene("bad.json", "{");
    check_failure("render bad.json -o yard.svg", 1, "bad.json:1:2");
    assert_contains(read_into(picture, "yard.svg"), "<title>old");

    assert_int_equal(link("yard.svg", "kept.svg"), 0); // a file written in place would change under this name too
    assert_contains(output_of("render yard.json"), "wrote yard.svg");
    assert_contains(read_into(picture, "kept.svg"), "<title>old");
    assert_string_equal(read_into(picture, "yard.svg"), output_of("render yard.json -o -"));
    assert_int_equal(sweep_folder(".part", false), 0);

    struct stat status;
    assert_int_equal(symlink("kept.svg", "link.svg"), 0);
    output_of("render yard.json -o link.svg");
    assert_true(lstat("link.svg", &status) == 0 && S_ISLNK(status.st_mode));
    assert_contains(read_into(picture, "kept.svg"), "</svg>");
    check_failure("render yard.json -o absent/yard.svg", 1, "cannot write absent/yard.svg");
}

TEST(options_that_cannot_be_met_are_usage_errors) {
    static const char *const cases[][2] = {
        {"render yard.json --view 0,0,1", "--view takes X0,Y0,X1,Y1"},
        {"render yard.json --view 1,0,0,1", "lower left corner"},
        {"render yard.json --view 0,0,1,1 --focus ball", "not both"},
        {"render yard.json --span 3", "--span needs --focus"},
        {"render yard.json --focus bat", "no body has the name or index 'bat'"},
        {"render yard.json --width 0", "--width takes"},
        {"render yard.json -o ./yard.json", "would overwrite ./yard.json"},
    };
    write_scene("yard.json", yard);
    for (int i = 0; i < LENGTH(cases); i++) check_failure(cases[i][0], 2, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_given_view_maps_metres_to_pixels_with_y_up),
        cmocka_unit_test(the_usual_view_follows_the_bodies_and_not_a_vast_floor),
        cmocka_unit_test(a_stray_is_let_go_but_a_lone_faller_is_followed),
        cmocka_unit_test(focus_centres_a_body_by_name_or_index),
        cmocka_unit_test(each_overlay_appears_only_when_asked_for),
        cmocka_unit_test(names_and_file_names_stay_text),
        cmocka_unit_test(an_empty_world_gives_a_whole_picture),
        cmocka_unit_test(the_file_is_named_after_the_scene_and_replaced_whole_or_not_at_all),
        cmocka_unit_test(options_that_cannot_be_met_are_usage_errors),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
