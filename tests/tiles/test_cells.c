// Building a tile map, reading and changing its cells, and what that costs.
#include "io/saving.h"
#include "tiles/twins.h"

typedef struct level {
    skua_world *world;
    skua_body body;
    skua_shape map;
} level;

// Two rows of 1 m cells, of which the lower is full. Its top is the x axis, from x = 0.
static level new_level(int columns, const skua_body_def *body, const skua_shape_def *def) {
    level made = {new_earth()};
    made.body = skua_body_create(made.world, body);
    skua_tile_map map = {columns, 2, .origin = {0, 1}, tiles, TILE_COUNT};
    made.map = skua_shape_add_tile_map(made.world, made.body, &map, def);
    for (int i = 0; i < columns; i++) assert_ok(skua_shape_set_cell(made.world, made.map, i, 1, FULL));
    return made;
}

static void set_cell(level level, int column, int row, int value) {
    assert_ok(skua_shape_set_cell(level.world, level.map, column, row, value));
}

static void assert_cell(skua_cell cell, int column, int row, int tile) {
    assert_int_equal(cell.column, column);
    assert_int_equal(cell.row, row);
    assert_int_equal(cell.tile, tile);
}

TEST(a_map_is_laid_out_as_it_looks_whichever_way_gravity_points) {
    for (int up = -1; up <= 1; up += 2) {
        skua_world *world = new_world(&(skua_world_def){{0, -1000.0f * up}, .units_per_meter = 100});
        skua_body body = skua_body_create(world, FIXED(.position = {1000, 0}));
        const uint16_t cells[] = {0, 0, 0, FULL, RAMP | SKUA_FLIP_X, 0};
        skua_shape map =
            skua_shape_add_tile_map(world, body, &(skua_tile_map){3, 2, {0}, {0}, tiles, TILE_COUNT, cells, 6}, NULL);
        skua_cast_hit hit = skua_query_cast_ray(world, (skua_vec2){1125, 0}, (skua_vec2){0, -500.0f * up}, NULL);
        assert_at(hit.point, 1125, -125 * up, 0.01);
        assert_at(hit.normal, sqrt(0.5), sqrt(0.5) * up, 1e-6);
        assert_cell(hit.cell, 1, 1, RAMP);
        assert_cell(skua_shape_get_cell_at(world, map, (skua_vec2){1050, -150.0f * up}), 0, 1, FULL);
        assert_cell(skua_shape_get_cell_at(world, map, (skua_vec2){999, 101.0f * up}), -1, -2, 0);
        assert_at(skua_shape_get_cell_center(world, map, 2, 1), 1250, -150 * up, 0);
        assert_at(skua_shape_get_tile_map(world, map).cell_size, 100, 100, 0);
        assert_int_equal(skua_shape_get_cell(world, map, 1, 1), RAMP | SKUA_FLIP_X);
        assert_int_equal(skua_shape_get_cell(world, map, 3, 0), 0);
        uint16_t read[6] = {0};
        assert_int_equal(skua_shape_get_cells(world, map, read, 4), 6);
        assert_memory_equal(read, ((uint16_t[]){0, 0, 0, FULL, 0, 0}), sizeof read);
        assert_near(skua_shape_get_info(world, map).area, 15000, 0);
        finish(world);
    }
}

TEST(an_edit_wakes_only_what_is_near_and_ends_only_its_contacts) {
    level level = new_level(100, FIXED(.angle = 0), SHAPE(.report_contacts = true));
    skua_world *world = level.world;
    skua_body near = new_ball(world, 0.4f, BODY(.position = {10.5f, 0.4f}), NULL), far = new_crate(world, 13, 0.5f);
    run_steps(world, 60);
    set_cell(level, 10, 1, 0);
    assert_true(is_awake(world, near));
    assert_int_equal(skua_body_get_contacts(world, near, NULL, 0), 0);
    run_steps(world, 1);
    skua_events events = skua_world_get_events(world);
    assert_int_equal(events.contact_end_count, 1);
    assert_cell(events.contact_ends->cell_a, 10, 1, FULL);
    run_steps(world, 60);
    assert_below(position_of(world, near).y, -3);
    assert_false(is_awake(world, far));
    assert_int_equal(skua_body_get_contacts(world, far, NULL, 0), 2);
    set_cell(level, 13, 0, RAMP);
    assert_true(is_awake(world, far));
    finish(world);
}

TEST(an_edit_changes_no_bit_of_what_rests_elsewhere) {
    level levels[2];
    skua_body top;
    for (int i = 0; i < 2; i++) {
        levels[i] = new_level(100, FIXED(.angle = 0), NULL);
        top = new_pyramid(levels[i].world, 6, 20);
        for (int step = 0; step < 25; step++) {
            if (i) set_cell(levels[i], 30 + step, step % 2, step % 3);
            run_steps(levels[i].world, 1);
        }
    }
    assert_true(is_awake(levels[1].world, top));
    assert_same_point(velocity_of(levels[0].world, top), velocity_of(levels[1].world, top), 0);
    finish(levels[0].world), finish(levels[1].world);
}

TEST(a_cell_that_is_filled_under_a_body_that_barely_moves_holds_it) {
    level level = new_level(3, FIXED(.angle = 0), NULL);
    skua_body ball = new_ball(level.world, 0.25f, BODY(.position = {1.5f, 1.25f}, .no_gravity = true), NULL);
    run_steps(level.world, 2);
    set_cell(level, 1, 0, FULL);
    CHANGE_WORLD(level.world, never_sleep, true);
    run_steps(level.world, 1);
    skua_contact contact;
    assert_int_equal(skua_body_get_contacts(level.world, ball, &contact, 1), 1);
    assert_cell(contact.other_cell, 1, 0, FULL);
    finish(level.world);
}

// The map is kinematic, so that the static sensor sees its cells too.
TEST(a_sensor_cell_reports_what_rests_in_it_without_waking_that) {
    level level = new_level(4, BODY(SKUA_KINEMATIC), NULL);
    skua_world *world = level.world;
    skua_body ball = new_ball(world, 0.4f, BODY(.position = {1.5f, 0.4f}), NULL);
    new_box(world, 0.4f, 0.4f, FIXED(.position = {3.5f, 0.5f}), SHAPE(.sensor = true));
    set_cell(level, 1, 0, COIN);
    run_steps(world, 60);
    const struct {
        int column, value, ends, begins;
    } edits[] = {{0, COIN, 0, 0}, {1, 0, 1, 0},    {1, COIN, 0, 1}, {1, COIN | SKUA_FLIP_X, 0, 0},
                 {1, SIGN, 1, 0}, {3, WIRE, 0, 1}, {3, PLANK, 1, 0}};
    for (int i = 0; i < LENGTH(edits); i++) {
        set_cell(level, edits[i].column, 0, edits[i].value);
        run_steps(world, 1);
        skua_events events = skua_world_get_events(world);
        assert_int_equal(events.sensor_end_count, edits[i].ends);
        assert_int_equal(events.sensor_begin_count, edits[i].begins);
        if (edits[i].column == 1 && edits[i].ends) assert_cell(events.sensor_ends->cell_a, 1, 0, COIN);
        if (edits[i].column == 3 && edits[i].begins) assert_cell(events.sensor_begins->cell_b, 3, 0, WIRE);
        assert_false(is_awake(world, ball));
    }
    finish(world);
}

TEST(another_tile_in_a_cell_ends_its_touch_and_begins_a_new_one) {
    level level = new_level(1, FIXED(.angle = 0), SHAPE(.report_contacts = true));
    skua_body ball = new_ball(level.world, 0.4f, BODY(.position = {0.5f, 0.4f}), NULL);
    run_steps(level.world, 60);
    set_cell(level, 0, 1, BELT);
    run_steps(level.world, 1);
    skua_events events = skua_world_get_events(level.world);
    assert_true(events.contact_end_count == 1 && events.contact_begin_count == 1);
    assert_cell(events.contact_ends->cell_a, 0, 1, FULL);
    assert_cell(events.contact_begins->cell_a, 0, 1, BELT);
    assert_above(velocity_of(level.world, ball).x, 0.1);
    assert_ok(skua_shape_destroy(level.world, level.map));
    run_steps(level.world, 1);
    assert_cell(skua_world_get_events(level.world).contact_ends->cell_a, 0, 1, BELT);
    finish(level.world);
}

TEST(tiles_follow_the_maps_material_and_the_worlds_pairs) {
    level level = new_level(40, FIXED(.angle = 0), NULL);
    skua_world *world = level.world;
    for (int i = 0; i < 10; i++) set_cell(level, i, 1, BELT);
    skua_body carried = new_box(world, 0.5f, 0.5f, BODY(.position = {1, 0.25f}), NULL),
              slid = new_crate(world, 20, 0.5f);
    assert_ok(skua_world_set_material_pair(world, &(skua_material_pair){0, 3, .from_defaults = true}));
    run_steps(world, 60);
    assert_false(is_awake(world, carried));
    assert_ok(skua_world_remove_material_pair(world, 0, 3));
    run_steps(world, 30);
    assert_near(velocity_of(world, carried).x, 1, 0.01);
    assert_ok(skua_shape_set(world, level.map, MADE_OF(.friction = 0)));
    assert_ok(skua_body_set_velocity(world, slid, (skua_vec2){3, 0}));
    run_steps(world, 60);
    assert_near(velocity_of(world, slid).x, 3, 0.01);
    assert_near(velocity_of(world, carried).x, 1, 0.01);
    finish(world);
}

TEST(a_map_is_one_floor_with_the_maps_and_shapes_beside_it) {
    skua_world *world = new_earth();
    const uint16_t cells[] = {1, 1, 1, 1};
    for (int i = 0; i < 6; i++) {
        skua_body body = skua_body_create(world, BODY(i % 2 ? SKUA_KINEMATIC : SKUA_STATIC, {1.2f * i, 0}));
        skua_tile_map map = {4, 1, {0.3f, 0.3f}, .cells = cells, 4};
        if (i % 3 < 2) skua_shape_add_tile_map(world, body, &map, MADE_OF(.friction = 0));
        if (i % 3 == 2) skua_shape_add_box(world, body, &(skua_box){{1.2f, 1}, {0.6f, -0.5f}}, MADE_OF(.friction = 0));
    }
    skua_body crate = new_box(world, 0.5f, 0.5f, BODY(.position = {0.3f, 0.25f}, .velocity = {4, 0}), NULL);
    for (int step = 0; step < 90; step++) {
        run_steps(world, 1);
        assert_at(velocity_of(world, crate), 4, 0, 0.05);
    }
    skua_probe sunk = {{0.5f, 0.245f}, .size = {0.5f, 0.5f}};
    skua_query_filter filter = {.ignore_body = crate, .skip_inside = true};
    assert_false(skua_query_cast_shape(world, &sunk, (skua_vec2){6, 0}, &filter).shape.id);
    finish(world);
}

TEST(an_edit_rolls_back_and_a_snapshot_holds_one_block_of_it) {
    level level = new_level(100000, FIXED(.angle = 0), NULL);
    skua_world *world = level.world;
    run_steps(world, 1);
    assert_ok(skua_history_reset(world, 4));
    assert_ok(skua_history_save(world));
    uint64_t hash = skua_world_hash(world);
    size_t quiet = skua_history_get_info(world).snapshot_bytes;
    set_cell(level, 777, 1, RAMP);
    run_steps(world, 1);
    assert_ok(skua_history_save(world));
    assert_below(skua_history_get_info(world).snapshot_bytes - quiet, 512);
    skua_world *later = skua_world_clone(world, NULL);
    assert_ok(skua_history_restore(world, 1));
    assert_int_equal(skua_world_hash(world), hash);
    run_steps(world, 1);
    skua_difference found;
    assert_true(skua_world_diff(world, later, &found));
    assert_contains(found.object, "shape 0 of body 0");
    assert_string_equal(found.field, "cell (777, 1)");
    assert_true(strcmp(found.a, "1") == 0 && strcmp(found.b, "2") == 0);
    finish(world), finish(later);
}

TEST(a_million_cells_take_under_eight_megabytes_and_their_room_is_used_again) {
    static uint16_t cells[1000000];
    for (int i = 0; i < LENGTH(cells); i++) cells[i] = 1 + i % TILE_COUNT;
    skua_world *world = new_earth();
    skua_body body = skua_body_create(world, FIXED(.angle = 0));
    const int shapes[][2] = {{1000, 1000}, {1000000, 1}, {1, 1000000}, {500, 1000}};
    for (int i = 0; i < 3 * LENGTH(shapes); i++) {
        const int *size = shapes[i % LENGTH(shapes)];
        skua_tile_map map = {size[0], size[1], {0.5f, 0.5f}, {0}, tiles, TILE_COUNT, cells, size[0] * size[1]};
        skua_shape large = skua_shape_add_tile_map(world, body, &map, NULL);
        if (i == 0) assert_below(skua_world_get_stats(world).peak_bytes, 3e6);
        skua_shape_add_tile_map(world, body, &(skua_tile_map){5, 5}, NULL);
        run_steps(world, 1);
        assert_ok(skua_shape_destroy(world, large));
    }
    assert_below(skua_world_get_stats(world).bytes, 8e6);
    finish(reopened(world)), finish(world);
}

// Hills, with a floating platform and a coin every few columns.
TEST(a_level_is_saved_in_a_few_kilobytes) {
    static uint16_t cells[100][500];
    dice dice = {1};
    for (int column = 0, top = 60; column < 500; column++) {
        if (column % 3 == 0) top += random_below(&dice, 3) - 1;
        for (int row = top; row < 100; row++) cells[row][column] = FULL;
        if (column % 12 < 4) cells[30 + column / 12 % 9][column] = PLANK;
        if (column % 5 == 0) cells[top - 2][column] = COIN;
    }
    skua_world *world = new_earth();
    skua_body body = skua_body_create(world, FIXED(.angle = 0));
    // A file describes only the tables that it uses, so the first has a map too.
    skua_shape_add_tile_map(world, body, &(skua_tile_map){1, 1, {0}, {0}, tiles, 1, (uint16_t[]){1}, 1}, NULL);
    skua_bytes without, with;
    assert_ok(skua_world_save(world, &without));
    skua_shape_add_tile_map(world, body, &(skua_tile_map){500, 100, {0}, {0}, tiles, TILE_COUNT, *cells, 50000}, NULL);
    assert_ok(skua_world_save(world, &with));
    assert_below(with.size - without.size, 5500);
    finish(reopened(world)), finish(world);
}

static void assert_refused_map(skua_tile_map map, skua_result code, const char *reason) {
    skua_world *world = new_earth();
    skua_body body = skua_body_create(world, NULL);
    uint64_t hash = skua_world_hash(world);
    assert_false(skua_shape_add_tile_map(world, body, &map, SHAPE(.density = 1e9f)).id);
    assert_contains(skua_world_get_error(world)->message, reason);
    assert_int_equal(skua_world_get_error(world)->code, code);
    assert_int_equal(skua_world_hash(world), hash);
    skua_world_destroy(world);
}

#define MAP(...) ((skua_tile_map){__VA_ARGS__})
#define SECOND_TILE(...) MAP(1, 1, .tiles = (skua_tile[]){{0}, {__VA_ARGS__}}, 2)

TEST(a_map_with_a_fault_is_refused_with_its_cause) {
    const uint16_t cells[] = {1, 2, SKUA_FLIP_X};
    assert_refused_map(MAP(0, 1), SKUA_BAD_ARGUMENT, "columns is 0");
    assert_refused_map(MAP(4097, 4096), SKUA_OVER_LIMIT, "4097 by 4096 cells");
    assert_refused_map(MAP(1, 1, {1, 0}), SKUA_BAD_ARGUMENT, "cell_size.y is 0");
    assert_refused_map(MAP(2, 1, {1, 1}, {999999, 0}), SKUA_OVER_LIMIT, "must lie within");
    assert_refused_map(MAP(1, 1, {0.001f, 1}, {2000, 0}), SKUA_OVER_LIMIT, "must lie within");
    assert_refused_map(MAP(2, 2, .cells = cells, 3), SKUA_BAD_ARGUMENT, "3 cells are given, but");
    assert_refused_map(MAP(2, 1, .cell_count = 2), SKUA_BAD_ARGUMENT, "as NULL");
    assert_refused_map(MAP(1, 2, .cells = cells, 2), SKUA_BAD_ARGUMENT, "column 0 and row 1 names tile 2");
    assert_refused_map(MAP(1, 1, .cells = cells + 2, 1), SKUA_BAD_ARGUMENT, "names tile 0");
    assert_refused_map(MAP(1, 1, .tile_count = 1), SKUA_BAD_ARGUMENT, "tiles is NULL");
    assert_refused_map(MAP(1, 1, {1e4f, 1e4f}, .cells = cells, 1), SKUA_OVER_LIMIT, "a mass of");
    assert_refused_map(SECOND_TILE(3), SKUA_BAD_ARGUMENT, "tiles[1]: type is 3");
    assert_refused_map(SECOND_TILE(SKUA_TILE_SLOPE, NAN), SKUA_BAD_ARGUMENT, "tiles[1]: left");
    assert_refused_map(SECOND_TILE(SKUA_TILE_SLOPE), SKUA_BAD_ARGUMENT, "no area");
    assert_refused_map(SECOND_TILE(.right = 1), SKUA_BAD_ARGUMENT, "not slope");
    assert_refused_map(SECOND_TILE(.material = &(skua_material){-1}), SKUA_BAD_ARGUMENT, "tiles[1]: friction");
    assert_refused_map(SECOND_TILE(OUTLINE(false, {0, 0}, {1.5f, 0}, {0, 1})), SKUA_BAD_GEOMETRY, "outside the cell");
    assert_refused_map(SECOND_TILE(OUTLINE(false, {0, 0}, {1, 1}, {1, 0}, {0, 1})), SKUA_BAD_GEOMETRY, "crosses");
    assert_refused_map(SECOND_TILE(OUTLINE(true, {1, 1}, {1, 1})), SKUA_BAD_GEOMETRY, "all the same");
    skua_vec2 zigzag[SKUA_MAX_TILE_PARTS + 2];
    for (int i = 0; i < LENGTH(zigzag); i++) zigzag[i] = (skua_vec2){i / 100.0f, i % 2};
    skua_tile_outline line = {zigzag, LENGTH(zigzag), true};
    assert_refused_map(SECOND_TILE(SKUA_TILE_OUTLINES, .outlines = &line, 1), SKUA_OVER_LIMIT, "more than 64");
    assert_refused_map(SECOND_TILE(.outlines = &line, 1), SKUA_BAD_ARGUMENT, "not outlines");
}

TEST(an_edit_with_a_fault_changes_nothing) {
    level level = new_level(2, NULL, SHAPE(.density = 4e14f));
    skua_world *world = level.world;
    skua_shape ball = shape_of(world, new_ball(world, 1, NULL, NULL));
    uint64_t hash = skua_world_hash(world);
    const int faults[][3] = {{-1, 0, 1}, {2, 0, 1}, {0, 2, 1}, {0, 0, -1}, {0, 0, TILE_COUNT + 1}, {0, 0, 0x10001}};
    for (int i = 0; i < LENGTH(faults); i++)
        assert_int_equal(skua_shape_set_cell(world, level.map, faults[i][0], faults[i][1], faults[i][2]),
                         SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_shape_set_cell(world, level.map, 0, 0, FULL), SKUA_OVER_LIMIT);
    assert_int_equal(skua_shape_set_cell(world, ball, 0, 0, 1), SKUA_BAD_ARGUMENT);
    assert_contains(skua_world_get_error(world)->message, "not a tile map");
    assert_int_equal(skua_shape_get_tile_map(world, ball).columns, 0);
    assert_int_equal(skua_world_hash(world), hash);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_laid_out_as_it_looks_whichever_way_gravity_points),
        cmocka_unit_test(an_edit_wakes_only_what_is_near_and_ends_only_its_contacts),
        cmocka_unit_test(an_edit_changes_no_bit_of_what_rests_elsewhere),
        cmocka_unit_test(a_cell_that_is_filled_under_a_body_that_barely_moves_holds_it),
        cmocka_unit_test(a_sensor_cell_reports_what_rests_in_it_without_waking_that),
        cmocka_unit_test(another_tile_in_a_cell_ends_its_touch_and_begins_a_new_one),
        cmocka_unit_test(tiles_follow_the_maps_material_and_the_worlds_pairs),
        cmocka_unit_test(a_map_is_one_floor_with_the_maps_and_shapes_beside_it),
        cmocka_unit_test(an_edit_rolls_back_and_a_snapshot_holds_one_block_of_it),
        cmocka_unit_test(a_million_cells_take_under_eight_megabytes_and_their_room_is_used_again),
        cmocka_unit_test(a_level_is_saved_in_a_few_kilobytes),
        cmocka_unit_test(a_map_with_a_fault_is_refused_with_its_cause),
        cmocka_unit_test(an_edit_with_a_fault_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
