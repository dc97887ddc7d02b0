// Queries see flush shapes as one solid: random tiles against the slab or the outline that they make up.
#include "support/plane.h"
#include "support/random.h"
#include "support/stage.h"

#define FILTER(...) (&(skua_query_filter){__VA_ARGS__})
#define PROBE(...) (&(skua_probe){__VA_ARGS__})
#define FLUSH 0.001 // m

enum { COLUMNS = 12, ROWS = 4, MOST_HITS = 64 };
typedef enum build { STATIC_BODIES, ONE_STATIC_BODY, MOVING_BODIES, ONE_DYNAMIC_BODY, BUILDS } build;

// Tiles fill the cells from (0, 0) to (COLUMNS, ROWS) of a frame that is scaled, turned and shifted.
typedef struct level {
    skua_world *world, *twin;
    build build;
    skua_body body;
    skua_vec2 origin;
    float angle, tile, gap;
} level;

static const skua_vec2 zero = {0, 0}, down = {0, -10}, up = {0, 10};
static const skua_vec2 capsule[] = {{0, -0.2f}, {0, 0.2f}};

static float dot(skua_vec2 a, skua_vec2 b) { return a.x * b.x + a.y * b.y; }
static skua_vec2 plus(skua_vec2 a, skua_vec2 b, float times) {
    return (skua_vec2){a.x + times * b.x, a.y + times * b.y};
}

static skua_vec2 turned(const level *level, float x, float y) {
    skua_vec2 along = polar(1, level->angle);
    return (skua_vec2){along.x * x - along.y * y, along.y * x + along.x * y};
}

static skua_vec2 place(const level *level, float column, float row) {
    return plus(level->origin, turned(level, column, row), level->tile);
}

static level new_level(dice *dice, int seed) {
    level level = {new_space(), new_space(), seed % BUILDS, .origin = random_point(dice, 20)};
    level.angle = seed / BUILDS % 2 ? random_between(dice, -3, 3) : 0;
    level.tile = random_between(dice, 0.25f, 2);
    level.gap = seed % 3 == 2 ? 0.0006f : 0;
    return level;
}

static skua_body body_for_tile(level *level) {
    static const skua_body_type types[] = {SKUA_STATIC, SKUA_STATIC, SKUA_KINEMATIC, SKUA_DYNAMIC};
    skua_body_def def = {.type = types[level->build], .position = level->origin, .angle = level->angle};
    if (level->build == MOVING_BODIES) def.velocity = (skua_vec2){1, 2};
    if (!level->body.id || level->build == STATIC_BODIES || level->build == MOVING_BODIES)
        level->body = skua_body_create(level->world, &def);
    return level->body;
}

static void add_tile(level *level, int column, int row) {
    float side = level->tile - level->gap;
    skua_box box = {{side, side}, {(column + 0.5f) * level->tile, (row + 0.5f) * level->tile}};
    skua_shape_add_box(level->world, body_for_tile(level), &box, NULL);
}

// Of the twin. Separate dynamic bodies are never one solid, so each answers by its own geometry alone.
static void add_slab(level *level, float column, float row, float columns, float rows) {
    skua_body_def def = {.position = place(level, column + columns / 2, row + rows / 2), .angle = level->angle};
    new_box(level->twin, columns * level->tile - level->gap, rows * level->tile - level->gap, &def, NULL);
}

static level new_block(dice *dice, int seed) {
    level level = new_level(dice, seed);
    for (int i = 0; i < COLUMNS * ROWS; i++) add_tile(&level, i * 7 % COLUMNS, i / COLUMNS);
    add_slab(&level, 0, 0, COLUMNS, ROWS);
    return level;
}

static void finish_level(level *level) { finish(level->world), finish(level->twin); }

// A point, a box, a circle or a capsule. `half` gets its half width and height.
static skua_probe random_probe(const level *level, dice *dice, skua_vec2 *half) {
    skua_probe probe = {.angle = level->angle};
    int kind = random_below(dice, 4);
    if (kind == 1) probe.size = (skua_vec2){random_between(dice, 0.1f, 0.9f), random_between(dice, 0.1f, 0.9f)};
    if (kind >= 2) probe.radius = random_between(dice, 0.05f, 0.45f);
    if (kind == 3) probe.points = capsule, probe.count = 2;
    *half = (skua_vec2){probe.size.x / 2 + probe.radius, probe.size.y / 2 + probe.radius + (kind == 3 ? 0.2f : 0)};
    return probe;
}

static void assert_same_cast(skua_cast_hit hit, skua_cast_hit expected, skua_vec2 move) {
    assert_int_equal(hit.shape.id != 0, expected.shape.id != 0);
    assert_int_equal(hit.inside, expected.inside);
    assert_near((hit.fraction - expected.fraction) * dot(move, expected.normal), 0, FLUSH);
    assert_at(hit.normal, expected.normal.x, expected.normal.y, 0.01);
}

TEST(casts_aimed_at_seams_hit_tiles_as_they_hit_the_slab) {
    for (int seed = 0; seed < TRIALS(96); seed++) {
        dice dice = {seed};
        level level = new_block(&dice, seed);
        for (int i = 0; i < 300; i++) {
            skua_vec2 half;
            skua_probe probe = random_probe(&level, &dice, &half);
            float aside =
                probe.size.x / 2 * (random_below(&dice, 3) - 1) + (i % 2 ? random_between(&dice, -2e-3f, 2e-3f) : 0);
            skua_vec2 aim =
                plus(place(&level, 2 + random_below(&dice, COLUMNS - 3), ROWS), turned(&level, aside, half.y), 1);
            skua_vec2 move = turned(&level, i % 3 ? random_between(&dice, -9, 9) : 0, -random_between(&dice, 1, 20));
            probe.position = plus(aim, move, -0.25f);
            skua_cast_hit expected = skua_query_cast_shape(level.twin, &probe, move, NULL), hits[MOST_HITS];
            assert_same_cast(skua_query_cast_shape(level.world, &probe, move, NULL), expected, move);
            int count = skua_query_cast_shape_all(level.world, &probe, move, NULL, hits, MOST_HITS);
            assert_between(count, 1, half.x > 0 ? 2 + 2 * half.x / level.tile + 0.01 : 1);
            for (int k = 0; k < count; k++) assert_same_cast(hits[k], expected, move);
        }
        finish_level(&level);
    }
}

TEST(a_cast_that_skips_the_tile_it_starts_in_passes_through_the_whole_solid) {
    for (int seed = 0; seed < TRIALS(48); seed++) {
        dice dice = {seed};
        level level = new_block(&dice, seed);
        for (int i = 0; i < 200; i++) {
            skua_vec2 half, move = random_point(&dice, 20);
            skua_probe probe = random_probe(&level, &dice, &half);
            probe.position = place(&level, random_below(&dice, COLUMNS) + random_between(&dice, 0.01f, 0.99f),
                                   random_below(&dice, ROWS) + random_between(&dice, 0.01f, 0.99f));
            assert_int_equal(skua_query_cast_shape(level.world, &probe, move, FILTER(.skip_inside = true)).shape.id, 0);
        }
        finish_level(&level);
    }
}

// The floor's top is at row 1, and the wall's face at column COLUMNS.
static level new_room(dice *dice, int seed) {
    static const skua_vec2 cells[] = {{0, 0}, {COLUMNS + 1, 0}, {COLUMNS + 1, 9}, {COLUMNS, 9}, {COLUMNS, 1},
                                      {8, 1}, {5, 1},           {3, 1},           {0, 1}};
    level level = new_level(dice, seed);
    int form = seed % 5;
    if (form > 1) {
        for (int i = 0; i < COLUMNS + 9; i++)
            add_tile(&level, i < COLUMNS ? i : COLUMNS, i < COLUMNS ? 0 : i - COLUMNS);
        return level;
    }
    level.gap = 0;
    skua_vec2 points[LENGTH(cells)];
    for (int i = 0; i < LENGTH(cells); i++) points[i] = plus(zero, cells[form ? i : LENGTH(cells) - 1 - i], level.tile);
    if (form)
        skua_shape_add_polygon(level.world, body_for_tile(&level), &(skua_polygon){points, LENGTH(points)}, NULL);
    else
        skua_shape_add_chain(level.world, body_for_tile(&level), &(skua_chain){points, LENGTH(points), true, seed % 2},
                             NULL);
    return level;
}

TEST(a_probe_slides_along_the_floor_that_it_rests_on_and_stops_at_the_wall) {
    for (int seed = 0; seed < TRIALS(120); seed++) {
        dice dice = {seed};
        level level = new_room(&dice, seed);
        for (int i = 0; i < 100; i++) {
            skua_vec2 half, move = turned(&level, 30, 0);
            skua_probe probe = random_probe(&level, &dice, &half);
            if (half.x == 0) continue;
            float column = random_between(&dice, 2, 4), sunk = i % 2 ? random_between(&dice, 0, 0.005f) : 0;
            probe.position = plus(place(&level, column, 1), turned(&level, 0, half.y - sunk - level.gap / 2), 1);
            skua_cast_hit hit = skua_query_cast_shape(level.world, &probe, move, FILTER(.skip_inside = true));
            assert_near(30 * hit.fraction, (COLUMNS - column) * level.tile - half.x, FLUSH);
            assert_near(dot(hit.normal, turned(&level, -1, 0)), 1, 1e-4);
        }
        finish_level(&level);
    }
}

TEST(a_cast_that_comes_down_at_a_very_shallow_angle_lands) {
    dice dice = {3};
    skua_world *world = new_space();
    for (int x = 0; x < 100; x++) new_box(world, 1, 1, FIXED(.position = {x + 0.5f, -0.5f}), NULL);
    for (int i = 0; i < 3000; i++) {
        float slope = random_between(&dice, 2e-4f, 5e-3f), run = 10 + i % 7 + random_between(&dice, -2e-3f, 2e-3f);
        skua_probe probe = {
            {1, run * slope + (i % 3 ? 0.5f : 0)}, .radius = i % 3 == 1 ? 0.5f : 0, .size = {i % 3 == 2, i % 3 == 2}};
        skua_cast_hit hit = skua_query_cast_shape(world, &probe, (skua_vec2){80, -80 * slope}, NULL);
        assert_near(80 * hit.fraction, run, 0.01);
        assert_at(hit.normal, 0, 1, 0.01);
    }
    finish(world);
}

TEST(a_box_that_slides_to_a_ramp_meets_its_slope) {
    for (int i = 0; i < 12; i++) {
        skua_world *world = new_space();
        for (int x = -5; x < 3; x++) new_box(world, 1, 1, FIXED(.position = {x + 0.5f, -0.5f}), NULL);
        float rise = 0.5f + i / 3.0f, slope = atan2f(rise, 2), sunk = i % 3 * 0.002f;
        skua_polygon ramp = {(skua_vec2[]){{0, 0}, {2, 0}, {2, rise}}, 3};
        skua_shape_add_polygon(world, skua_body_create(world, FIXED()), &ramp, NULL);
        skua_cast_hit hit = skua_query_cast_shape(world, PROBE({-4.5f, 0.5f - sunk}, .size = {1, 1}), (skua_vec2){8, 0},
                                                  FILTER(.skip_inside = true));
        assert_near(8 * hit.fraction, 4, 3 * FLUSH);
        assert_at(hit.normal, -sinf(slope), cosf(slope), 1e-5);
        finish(world);
    }
}

// A hill of triangles on squares, whose corners touch the slope.
TEST(a_slope_of_tiles_is_one_face) {
    for (int seed = 0; seed < TRIALS(48); seed++) {
        dice dice = {seed};
        level level = new_level(&dice, seed);
        level.gap = 0;
        for (int i = 0; i < COLUMNS; i++) {
            float low = i * level.tile, high = low + level.tile;
            skua_polygon wedge = {(skua_vec2[]){{low, low}, {high, low}, {high, high}}, 3};
            add_tile(&level, i, i - 1);
            skua_shape_add_polygon(level.world, body_for_tile(&level), &wedge, NULL);
        }
        skua_vec2 normal = turned(&level, -sqrtf(0.5f), sqrtf(0.5f)), along = {normal.y, -normal.x};
        for (int i = 0; i < 200; i++) {
            skua_vec2 half, move = plus(plus(zero, normal, -4), along, random_between(&dice, -4, 4));
            skua_probe probe = random_probe(&level, &dice, &half);
            probe.angle += (float)M_PI / 4;
            float step = 4 + random_below(&dice, 4);
            skua_vec2 rest = plus(place(&level, step, step), normal, half.y);
            probe.position = plus(rest, move, -0.5f);
            skua_cast_hit expected = {.shape.id = 1, .normal = normal, .fraction = 0.5f}, hits[MOST_HITS];
            int count = skua_query_cast_shape_all(level.world, &probe, move, NULL, hits, MOST_HITS);
            assert_between(count, 1, half.x > 0 ? MOST_HITS : 1);
            for (int k = 0; k < count; k++) assert_same_cast(hits[k], expected, move);
            assert_same_cast(skua_query_cast_shape(level.world, &probe, move, NULL), expected, move);
            probe.position = plus(rest, normal, i % 2 ? -0.004f : 0);
            move = plus(zero, along, (i % 4 < 2 ? 3 : -3) * level.tile);
            if (half.x == 0) continue;
            assert_int_equal(skua_query_cast_shape(level.world, &probe, move, FILTER(.skip_inside = true)).shape.id, 0);
        }
        finish_level(&level);
    }
}

static bool is_filled(const bool *cells, int column, int row) {
    return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS && cells[row * COLUMNS + column];
}

// The twin has a slab for each run of tiles in a row.
static level new_map(dice *dice, int seed, bool *cells) {
    level level = new_level(dice, seed);
    level.gap = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++) cells[i] = random_below(dice, 5) < 3;
    for (int i = 0, run = 0; i < COLUMNS * ROWS; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        if (!cells[i]) continue;
        add_tile(&level, column, row), run++;
        if (!is_filled(cells, column + 1, row)) add_slab(&level, column + 1 - run, row, run, 1), run = 0;
    }
    return level;
}

TEST(in_random_maps_casts_stop_where_the_slabs_do_and_rays_have_an_open_face_s_normal) {
    for (int seed = 0; seed < TRIALS(96); seed++) {
        dice dice = {seed};
        bool cells[COLUMNS * ROWS];
        level level = new_map(&dice, seed, cells);
        for (int i = 0; i < 300; i++) {
            skua_vec2 half, from = {random_between(&dice, -2, COLUMNS + 2), random_between(&dice, -2, ROWS + 2)};
            skua_probe probe = random_probe(&level, &dice, &half);
            probe.position = place(&level, from.x, from.y);
            skua_vec2 aim = place(&level, random_below(&dice, COLUMNS), random_below(&dice, ROWS + 1));
            skua_vec2 move = plus(zero, plus(aim, probe.position, -1), 1.5f);
            skua_cast_hit hit = skua_query_cast_shape(level.world, &probe, move, NULL), first = {0};
            skua_query_cast_shape_all(level.world, &probe, move, NULL, &first, 1);
            assert_true(first.shape.id == hit.shape.id && first.fraction == hit.fraction);
            skua_cast_hit expected = skua_query_cast_shape(level.twin, &probe, move, NULL);
            if (half.x > 0) assert_same_cast(hit, expected, move);
            if (half.x > 0 || hit.inside) continue;
            // A ray through a lone corner may hit it or not, by rounding. It must not get far into anything.
            skua_vec2 end = hit.shape.id ? hit.point : plus(probe.position, move, 1);
            for (int k = 0; k <= 20; k++) {
                skua_probe on_way = {plus(probe.position, plus(end, probe.position, -1), k / 20.0f)};
                assert_below(skua_query_penetration(level.twin, &on_way, NULL).depth, FLUSH);
            }
            if (!hit.shape.id) continue;
            skua_vec2 off = plus(hit.point, hit.normal, 0.02f), along = {-hit.normal.y, hit.normal.x};
            assert_false(skua_query_overlap_point(level.twin, plus(off, along, 0.01f), NULL, NULL, 0) &&
                         skua_query_overlap_point(level.twin, plus(off, along, -0.01f), NULL, NULL, 0));
        }
        finish_level(&level);
    }
}

TEST(a_probe_sunk_in_tiles_has_the_slab_s_way_out) {
    for (int seed = 0; seed < TRIALS(96); seed++) {
        dice dice = {seed};
        level level = new_block(&dice, seed);
        for (int i = 0; i < 200; i++) {
            skua_vec2 half;
            skua_probe probe = random_probe(&level, &dice, &half);
            float column =
                i % 2 || half.x == 0 ? random_between(&dice, -0.3f, COLUMNS + 0.3f) : random_below(&dice, COLUMNS);
            probe.position = place(&level, column, random_between(&dice, -0.3f, ROWS + 0.3f));
            if (i % 4 == 3) probe.angle = random_between(&dice, -3, 3);
            if (half.x == 0 && level.gap > 0) continue; // it could lie in a gap, and overlap nothing
            skua_penetration found = skua_query_penetration(level.world, &probe, NULL);
            skua_penetration expected = skua_query_penetration(level.twin, &probe, NULL);
            // A probe near the slab's corner is led out by a face, though slipping past the corner may be
            // shorter.
            bool at_corner = false;
            for (int k = 0; k < 4; k++) {
                skua_vec2 away = plus(place(&level, k % 2 * COLUMNS, k < 2 ? 0 : ROWS), probe.position, -1);
                at_corner |= dot(away, away) < 4 * dot(half, half);
            }
            assert_between(found.depth - expected.depth, -2 * FLUSH, at_corner ? sqrtf(dot(half, half)) : 2 * FLUSH);
            if (!found.shape.id) continue;
            assert_below(skua_query_nearest(level.twin, found.point, 1, NULL).distance, FLUSH);
            probe.position = plus(probe.position, found.normal, found.depth);
            assert_below(skua_query_penetration(level.twin, &probe, NULL).depth, FLUSH);
        }
        finish_level(&level);
    }
}

TEST(a_probe_in_a_corner_gets_one_push_from_the_floor_and_one_from_the_wall) {
    for (int seed = 0; seed < TRIALS(60); seed++) {
        dice dice = {seed};
        level level = new_room(&dice, seed);
        skua_probe probe = {plus(place(&level, COLUMNS, 1), turned(&level, -0.48f, 0.45f), 1), level.angle};
        probe.radius = seed % 4 < 2 ? 0.5f : 0;
        probe.size = (skua_vec2){1 - 2 * probe.radius, 1 - 2 * probe.radius};
        skua_penetration found[2];
        assert_int_equal(skua_query_penetration_all(level.world, &probe, NULL, found, 2), 2);
        assert_near(found[0].depth, 0.05, FLUSH);
        assert_near(dot(found[0].normal, turned(&level, 0, 1)), 1, 1e-4);
        assert_near(found[1].depth, 0.02, FLUSH);
        assert_near(dot(found[1].normal, turned(&level, -1, 0)), 1, 1e-4);
        finish_level(&level);
    }
}

TEST(a_neighbour_that_the_filter_leaves_out_hides_nothing) {
    skua_world *world = new_space();
    new_box(world, 1, 1, FIXED(), SHAPE(.filter.category = 2));
    skua_body kept = new_box(world, 1, 1, FIXED(.position = {1, 0}), NULL);
    skua_cast_hit hit;
    assert_int_equal(
        skua_query_cast_ray_all(world, (skua_vec2){-2, 0}, (skua_vec2){5, 0}, FILTER(.ignore = 2), &hit, 1), 1);
    assert_int_equal(hit.body.id, kept.id);
    assert_at(hit.normal, -1, 0, 0);
    assert_at(skua_query_penetration(world, PROBE({0.6f, 0.1f}), FILTER(.ignore = 2)).normal, -1, 0, 0);
    assert_at(skua_query_penetration(world, PROBE({0.6f, 0.1f}), NULL).normal, 0, 1, 0);
    finish(world);
}

TEST(a_gap_over_a_millimetre_lets_a_ray_through_in_any_unit) {
    for (int i = 0; i < 12; i++) {
        float unit = i < 6 ? 1 : 100, gap = unit * (i % 2 ? 0.0011f : 0.0009f);
        skua_world *world = new_world(&(skua_world_def){.units_per_meter = unit});
        new_box(world, unit, unit * (1 + i % 3), FIXED(.position = {-unit / 2, 0}), NULL);
        new_box(world, unit, unit, FIXED(.position = {unit / 2 + gap, 0}), NULL);
        skua_cast_hit hit = skua_query_cast_ray(world, (skua_vec2){gap / 2, 5 * unit}, plus(zero, down, unit), NULL);
        assert_near(hit.fraction, i % 2 ? 0 : 0.45, 1e-6);
        finish(world);
    }
}

TEST(one_way_tiles_stop_only_what_comes_from_their_solid_side) {
    skua_world *world = new_space();
    for (int x = -3; x <= 3; x++) new_box(world, 1, 1, FIXED(.position = {x, -0.5f}), SHAPE(.one_way = {0, 1}));
    for (int i = 0; i < 3 * 9; i++) {
        skua_probe probe = {{i % 9 / 2.0f - 2, 5}, .radius = i / 9 == 1 ? 0.25f : 0, .size = {i / 9 == 2, i / 9 == 2}};
        assert_at(skua_query_cast_shape(world, &probe, down, NULL).normal, 0, 1, 1e-6);
        probe.position.y = -5;
        assert_int_equal(skua_query_cast_shape_all(world, &probe, up, NULL, NULL, 0), 0);
        assert_int_equal(skua_query_cast_shape(world, &probe, up, NULL).shape.id, 0);
        assert_at(skua_query_cast_shape(world, &probe, up, FILTER(.one_way_as_solid = true)).normal, 0, -1, 1e-6);
        probe.position.y = -0.1f; // on its way through
        assert_int_equal(skua_query_cast_shape(world, &probe, (skua_vec2){3, -1}, NULL).shape.id, 0);
        assert_int_equal(skua_query_penetration(world, &probe, NULL).shape.id, 0);
        assert_true(skua_query_cast_shape(world, &probe, up, FILTER(.one_way_as_solid = true)).inside);
        probe.position.y = probe.radius + probe.size.y / 2 - 0.004f; // standing
        assert_true(skua_query_cast_shape(world, &probe, down, NULL).inside);
        assert_int_equal(skua_query_cast_shape(world, &probe, up, NULL).shape.id, 0);
        assert_near(skua_query_penetration(world, &probe, NULL).depth, 0.004, 1e-6);
        probe.position = (skua_vec2){-9, -0.3f};
        assert_int_equal(skua_query_cast_shape(world, &probe, (skua_vec2){20, 0}, NULL).shape.id, 0);
    }
    finish(world);
}

TEST(a_ray_finds_a_far_body_where_it_is_and_not_where_a_float_puts_it) {
    skua_world *world = new_space();
    new_box(world, 1, 1, BODY(.type = SKUA_KINEMATIC, .position = {1e5f, 0}, .velocity = {0.18f, 0}), NULL);
    run_steps(world, 1);
    assert_near(skua_query_cast_ray(world, (skua_vec2){1e5f - 1, 0}, (skua_vec2){1, 0}, NULL).fraction, 0.503, 1e-5);
    assert_near(skua_query_nearest(world, (skua_vec2){1e5f - 1, 0}, 1, NULL).distance, 0.503, 1e-5);
    assert_near(skua_query_penetration(world, PROBE({1e5f - 1, 0}, .radius = 0.6f), NULL).depth, 0.097, 1e-5);
    finish(world);
}

TEST(a_preview_skims_the_floor_and_hits_the_wall) {
    for (int seed = 0; seed < TRIALS(120); seed++) {
        dice dice = {seed};
        level level = new_room(&dice, seed);
        skua_body_def def = {.angle = level.angle};
        skua_body puck =
            seed % 7 < 4 ? new_box(level.world, 0.4f, 0.4f, &def, NULL) : new_ball(level.world, 0.2f, &def, NULL);
        skua_vec2 from = plus(place(&level, 2, 1), turned(&level, 0, 0.2f - random_between(&dice, 0, 0.005f)), 1);
        skua_preview preview =
            skua_body_preview(level.world, puck, &(skua_preview_def){{from, turned(&level, 20, 0)}}, NULL, 0);
        assert_near(20 * preview.seconds, (COLUMNS - 2) * level.tile - 0.2, FLUSH);
        assert_near(dot(preview.normal, turned(&level, -1, 0)), 1, 1e-4);
        finish_level(&level);
    }
}

TEST(a_preview_lands_on_a_seam_as_on_the_slab) {
    for (int seed = 0; seed < TRIALS(48); seed++) {
        dice dice = {seed};
        level level = new_block(&dice, seed);
        skua_body_def def = {.position = {100, 100}, .angle = level.angle};
        bool is_box = seed % 5 < 3;
        skua_body stone =
            is_box ? new_box(level.world, 0.4f, 0.4f, &def, NULL) : new_ball(level.world, 0.2f, &def, NULL);
        for (int i = 0; i < 40; i++) {
            skua_vec2 velocity = turned(&level, random_between(&dice, -30, 30), -random_between(&dice, 1, 10));
            skua_vec2 aim = plus(place(&level, 2 + i % 8, ROWS), turned(&level, is_box * (i % 3 - 1) * 0.2f, 0.2f), 1);
            skua_preview_def launch = {{plus(aim, velocity, -0.11f), velocity}};
            skua_preview preview = skua_body_preview(level.world, stone, &launch, NULL, 0);
            assert_near(preview.seconds, 0.11, 1e-3);
            assert_near(dot(preview.normal, turned(&level, 0, 1)), 1, 1e-4);
        }
        finish_level(&level);
    }
}

TEST(a_penetration_refuses_bad_arguments_by_name) {
    skua_world *world = new_space();
    assert_int_equal(skua_query_penetration(world, PROBE(.radius = -1), NULL).result, SKUA_BAD_ARGUMENT);
    assert_contains(skua_world_get_error(world)->message, "probe.radius");
    assert_int_equal(skua_query_penetration_all(world, PROBE(.radius = 1), NULL, NULL, 1), -1);
    assert_contains(skua_world_get_error(world)->message, "out");
    assert_int_not_equal(skua_query_penetration(NULL, PROBE(.radius = 1), NULL).result, SKUA_OK);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_aimed_at_seams_hit_tiles_as_they_hit_the_slab),
        cmocka_unit_test(a_cast_that_skips_the_tile_it_starts_in_passes_through_the_whole_solid),
        cmocka_unit_test(a_probe_slides_along_the_floor_that_it_rests_on_and_stops_at_the_wall),
        cmocka_unit_test(a_cast_that_comes_down_at_a_very_shallow_angle_lands),
        cmocka_unit_test(a_box_that_slides_to_a_ramp_meets_its_slope),
        cmocka_unit_test(a_slope_of_tiles_is_one_face),
        cmocka_unit_test(a_preview_lands_on_a_seam_as_on_the_slab),
        cmocka_unit_test(in_random_maps_casts_stop_where_the_slabs_do_and_rays_have_an_open_face_s_normal),
        cmocka_unit_test(a_probe_sunk_in_tiles_has_the_slab_s_way_out),
        cmocka_unit_test(a_probe_in_a_corner_gets_one_push_from_the_floor_and_one_from_the_wall),
        cmocka_unit_test(a_neighbour_that_the_filter_leaves_out_hides_nothing),
        cmocka_unit_test(a_gap_over_a_millimetre_lets_a_ray_through_in_any_unit),
        cmocka_unit_test(one_way_tiles_stop_only_what_comes_from_their_solid_side),
        cmocka_unit_test(a_ray_finds_a_far_body_where_it_is_and_not_where_a_float_puts_it),
        cmocka_unit_test(a_preview_skims_the_floor_and_hits_the_wall),
        cmocka_unit_test(a_penetration_refuses_bad_arguments_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
