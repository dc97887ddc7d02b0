// Queries on random worlds, against measuring every shape's outline the slow way.
#include "support/fairground.h"
#include "support/plane.h"
#include "support/stage.h"

enum { BODIES = 70, MOST_SHAPES = 256, MOST_POINTS = 16, ROUNDS = 24, QUERIES_A_ROUND = 30 };

#define FIELD 9.0f // m from the origin along each axis
#define CLOSE 1e-4 // m

// Points in the world with a radius round them.
typedef struct figure {
    skua_shape shape;
    skua_vec2 points[MOST_POINTS];
    int count, edges;
    bool filled;
    uint32_t solid; // figures with the same number are one solid where they touch
    double radius;
} figure;

typedef struct question {
    skua_world *world, *clone;
    skua_query_filter filter;
    skua_vec2 corners[SKUA_MAX_PROBE_POINTS], move;
    skua_probe probe;
    figure moving, figures[MOST_SHAPES];
    int figure_count;
} question;

static skua_vec2 plus(skua_vec2 a, skua_vec2 b, double times) {
    return (skua_vec2){(float)(a.x + times * b.x), (float)(a.y + times * b.y)};
}

static double segment_gap(skua_vec2 a, skua_vec2 b, skua_vec2 c, skua_vec2 d) {
    if (turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0) return 0;
    return fmin(fmin(distance_to_segment(a, c, d), distance_to_segment(b, c, d)),
                fmin(distance_to_segment(c, a, b), distance_to_segment(d, a, b)));
}

static double gap_to_edges(const figure *figure, skua_vec2 a, skua_vec2 b) {
    double least = INFINITY;
    for (int i = 0; i < figure->edges; i++)
        least = fmin(least, segment_gap(a, b, figure->points[i], figure->points[(i + 1) % figure->count]));
    return least;
}

static bool holds(const figure *figure, skua_vec2 point) {
    return figure->filled && is_inside(point, figure->points, figure->count);
}

static double gap_to_point(const figure *figure, skua_vec2 point) {
    return (holds(figure, point) ? 0 : gap_to_edges(figure, point, point)) - figure->radius;
}

// The least gap while `moving` makes this share of the move. Not above zero if they meet.
static double swept_gap(const figure *still, const figure *moving, skua_vec2 move, double share) {
    double least = holds(still, moving->points[0]) || holds(moving, still->points[0]) ? 0 : INFINITY;
    for (int i = 0; i < moving->count; i++) {
        skua_vec2 point = moving->points[i];
        least = fmin(least, gap_to_edges(still, point, moving->points[(i + 1) % moving->count]));
        least = fmin(least, gap_to_edges(still, point, plus(point, move, share)));
    }
    for (int i = 0; i < still->count; i++)
        least = fmin(least, gap_to_edges(moving, still->points[i], plus(still->points[i], move, -share)));
    return least - still->radius - moving->radius;
}

static void add_random_shape(skua_world *world, skua_body body, dice *dice) {
    skua_shape_def def = {.filter.category = 1U << random_below(dice, 3)};
    def.sensor = random_below(dice, 6) == 0;
    skua_vec2 star[12];
    random_star(dice, star, LENGTH(star), 0.3f, 1.4f);
    int kind = random_below(dice, 8);
    if (kind < 2)
        skua_shape_add_polygon(world, body, &(skua_polygon){star, LENGTH(star), 0.1f * kind}, &def);
    else if (kind < 4)
        skua_shape_add_chain(world, body, &(skua_chain){star, LENGTH(star), .loop = kind == 2}, &def);
    else if (kind == 4)
        skua_shape_add_segment(world, body, &(skua_segment){star[0], star[5]}, &def);
    else
        add_random_solid(world, body, dice, 0.6f, &def);
}

static skua_world *new_field(dice *dice) {
    skua_world *world = new_space();
    for (int i = 0; i < BODIES; i++) {
        skua_body_def def = {.type = i % 7 ? i % 2 : SKUA_KINEMATIC, .asleep = i % 4 == 0, .linear_damping = 4};
        def.position = random_point(dice, FIELD);
        def.angle = random_between(dice, -4, 4);
        if (def.type != SKUA_STATIC) def.velocity = random_point(dice, 6);
        skua_body body = skua_body_create(world, &def);
        for (int shapes = i % 5 ? 1 : 2; shapes > 0; shapes--) add_random_shape(world, body, dice);
    }
    return world;
}

static void list_figures(question *asked, skua_body body) {
    skua_world *world = asked->world;
    if (skua_body_get(world, body).disabled || body.id == asked->filter.ignore_body.id) return;
    skua_shape shapes[16];
    for (int i = skua_body_get_shapes(world, body, shapes, LENGTH(shapes)) - 1; i >= 0; i--) {
        skua_shape_def def = skua_shape_get(world, shapes[i], NULL);
        if ((def.sensor && !asked->filter.sensors) || !(def.filter.category & ~asked->filter.ignore)) continue;
        skua_shape_info info = skua_shape_get_info(world, shapes[i]);
        figure *next = &asked->figures[asked->figure_count++];
        *next = (figure){shapes[i], .filled = info.type == SKUA_SHAPE_POLYGON, .radius = info.radius};
        next->solid = skua_body_get(world, body).type == SKUA_DYNAMIC ? body.id : 0;
        next->count = skua_shape_get_points(world, shapes[i], next->points, MOST_POINTS);
        next->edges = next->count - (info.type == SKUA_SHAPE_CHAIN && !info.loop);
        for (int k = 0; k < next->count; k++) next->points[k] = skua_body_to_world(world, body, next->points[k]);
    }
}

static void pose_question(question *asked, dice *dice) {
    skua_body bodies[MOST_SHAPES];
    int body_count = skua_world_get_bodies(asked->world, bodies, MOST_SHAPES);
    asked->filter = (skua_query_filter){.sensors = random_below(dice, 2)};
    if (random_below(dice, 2)) asked->filter.ignore = random_below(dice, 7);
    if (random_below(dice, 2)) asked->filter.ignore_body = bodies[random_below(dice, body_count)];
    asked->figure_count = 0;
    for (int i = 0; i < body_count; i++) list_figures(asked, bodies[i]);

    int count = random_below(dice, 2) ? 1 : 1 + random_below(dice, SKUA_MAX_PROBE_POINTS);
    skua_probe *probe = &asked->probe;
    *probe = (skua_probe){random_point(dice, FIELD), .points = asked->corners, .count = count};
    probe->angle = random_between(dice, -4, 4);
    probe->radius = random_below(dice, 2) ? 0 : random_between(dice, 0.01f, 0.4f);
    random_star(dice, asked->corners, count, 0.5f, 0.5f);
    asked->move = random_point(dice, FIELD);
    if (random_below(dice, 5) == 0) asked->move.x = 0;
    asked->moving = (figure){.count = count, .edges = count, .filled = count > 2, .radius = probe->radius};
    skua_vec2 along = polar(1, probe->angle), across = {-along.y, along.x};
    for (int i = 0; i < count; i++)
        asked->moving.points[i] = plus(plus(probe->position, along, asked->corners[i].x), across, asked->corners[i].y);
}

// Asks of a world that is stepped, meddled with and rewound in between. `check` returns how much it found.
static void ask_often(uint64_t seed, int (*check)(question *asked)) {
    static question asked;
    dice dice = {seed};
    skua_world *world = asked.world = new_field(&dice);
    assert_ok(skua_history_reset(world, ROUNDS));
    int found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 4 == 0) assert_ok(skua_history_save(world));
        if (round % 4 == 1) run_steps(world, 1 + random_below(&dice, 40));
        for (int i = 0; round % 4 == 2 && i < 12; i++) meddle(world, &dice);
        if (round % 8 == 3) assert_ok(skua_history_restore(world, skua_history_get_info(world).newest));
        if (round % 8 == 7) run_steps(world, 1);
        uint64_t hash = skua_world_hash(world);
        asked.clone = skua_world_clone(world, NULL);
        for (int i = 0; i < QUERIES_A_ROUND; i++) {
            pose_question(&asked, &dice);
            found += check(&asked);
        }
        assert_int_equal(skua_world_hash(world), hash);
        finish(asked.clone);
    }
    assert_above(found, ROUNDS * QUERIES_A_ROUND / 4.0);
    finish(world);
}

static void assert_same_hit(skua_cast_hit a, skua_cast_hit b) {
    assert_memory_equal(&a, &b, offsetof(skua_cast_hit, inside) + sizeof a.inside);
}

static void check_hit(const question *asked, const figure *target, skua_cast_hit hit) {
    const figure *moving = &asked->moving;
    assert_int_equal(hit.inside, swept_gap(target, moving, asked->move, 0) <= 0);
    if (hit.inside) {
        assert_true(hit.fraction == 0 && hit.normal.x == 0 && hit.normal.y == 0);
        return;
    }
    double closing = -(hit.normal.x * asked->move.x + hit.normal.y * asked->move.y),
           early = hit.fraction - CLOSE / closing;
    assert_above(closing, 0);
    if (early > 0) assert_above(swept_gap(target, moving, asked->move, early), CLOSE / 100);
    assert_near(gap_to_point(target, hit.point), 0, CLOSE);
    assert_near(gap_to_point(moving, plus(hit.point, asked->move, -hit.fraction)), 0, CLOSE);
    assert_within_percent(gap_to_point(target, plus(hit.point, hit.normal, CLOSE)), CLOSE, 10);
}

// Such a shape's buried faces are not hit. test_solids.c covers that.
static bool has_neighbour(const question *asked, const figure *target) {
    for (const figure *other = asked->figures; other < asked->figures + asked->figure_count; other++)
        if (other != target && other->solid == target->solid && swept_gap(target, other, asked->move, 0) < 0.002)
            return true;
    return false;
}

static int check_casts(question *asked) {
    skua_cast_hit hits[MOST_SHAPES] = {0}, cloned[MOST_SHAPES];
    int count = skua_query_cast_shape_all(asked->world, &asked->probe, asked->move, &asked->filter, hits, MOST_SHAPES);
    assert_int_equal(
        skua_query_cast_shape_all(asked->clone, &asked->probe, asked->move, &asked->filter, cloned, MOST_SHAPES),
        count);
    assert_same_hit(skua_query_cast_shape(asked->world, &asked->probe, asked->move, &asked->filter), hits[0]);
    for (int i = 0; i < count; i++) assert_same_hit(cloned[i], hits[i]);
    for (int i = 1; i < count; i++) assert_above(hits[i].fraction, hits[i - 1].fraction);
    int matched = 0;
    for (const figure *target = asked->figures; target < asked->figures + asked->figure_count; target++) {
        int at = 0;
        while (at < count && hits[at].shape.id != target->shape.id) at++;
        matched += at < count;
        bool is_in_way = swept_gap(target, &asked->moving, asked->move, 1) <= 0;
        // Whatever is hit first, nothing is passed through on the way there.
        if (is_in_way) assert_above(count, 1);
        if (is_in_way && !hits[0].inside)
            assert_above(swept_gap(target, &asked->moving, asked->move, 0.999 * hits[0].fraction), 0);
        if ((is_in_way || at < count) && has_neighbour(asked, target)) continue;
        assert_int_equal(at < count, is_in_way);
        if (at < count) check_hit(asked, target, hits[at]);
    }
    assert_int_equal(matched, count);
    return count;
}

static int check_rays(question *asked) {
    skua_vec2 origin = asked->probe.position;
    asked->probe = (skua_probe){origin};
    asked->moving = (figure){.points = {origin}, .count = 1, .edges = 1};
    skua_cast_hit first = skua_query_cast_ray(asked->world, origin, asked->move, &asked->filter);
    assert_same_hit(first, skua_query_cast_shape(asked->clone, &asked->probe, asked->move, &asked->filter));
    int count = check_casts(asked);
    assert_int_equal(skua_query_cast_ray_all(asked->world, origin, asked->move, &asked->filter, NULL, 0), count);
    return count;
}

static int check_found(const question *asked, const figure *region, const skua_shape *found, int count) {
    int expected = 0;
    for (const figure *target = asked->figures; target < asked->figures + asked->figure_count; target++) {
        int times = 0;
        for (int i = 0; i < count; i++) times += found[i].id == target->shape.id;
        assert_int_equal(times, swept_gap(target, region, asked->move, 0) <= 0);
        expected += times;
    }
    assert_int_equal(count, expected);
    return count;
}

static int check_overlaps(question *asked) {
    skua_shape found[MOST_SHAPES], cloned[MOST_SHAPES];
    skua_vec2 low = asked->probe.position, high = {low.x + fabsf(asked->move.x) / 2, low.y + fabsf(asked->move.y) / 2};
    figure box = {.points = {low, {high.x, low.y}, high, {low.x, high.y}}, .count = 4, .edges = 4, .filled = true};
    int count = skua_query_overlap_bounds(asked->world, (skua_bounds){low, high}, &asked->filter, found, MOST_SHAPES);
    skua_query_overlap_bounds(asked->clone, (skua_bounds){low, high}, &asked->filter, cloned, MOST_SHAPES);
    assert_memory_equal(found, cloned, check_found(asked, &box, found, count) * sizeof *found);
    count = skua_query_overlap_point(asked->world, low, &asked->filter, found, MOST_SHAPES);
    check_found(asked, &(figure){.points = {low}, .count = 1, .edges = 1}, found, count);
    count = skua_query_overlap_shape(asked->world, &asked->probe, &asked->filter, found, MOST_SHAPES);
    return check_found(asked, &asked->moving, found, count);
}

static int check_nearest(question *asked) {
    skua_vec2 point = asked->probe.position;
    float range = asked->probe.radius > 0 ? 3 * asked->probe.radius : SKUA_ANY_RANGE;
    skua_nearest nearest = skua_query_nearest(asked->world, point, range, &asked->filter);
    skua_nearest cloned = skua_query_nearest(asked->clone, point, range, &asked->filter);
    assert_memory_equal(&nearest, &cloned, offsetof(skua_nearest, inside));
    double least = INFINITY;
    for (const figure *target = asked->figures; target < asked->figures + asked->figure_count; target++) {
        least = fmin(least, fmax(gap_to_point(target, point), 0));
        if (target->shape.id == nearest.shape.id) assert_below(gap_to_point(target, nearest.point), CLOSE);
    }
    assert_int_equal(nearest.shape.id != 0, least <= range);
    if (!nearest.shape.id) return 0;
    assert_near(nearest.distance, least, CLOSE);
    assert_int_equal(nearest.inside, least == 0);
    assert_at(plus(nearest.point, nearest.normal, nearest.distance), point.x, point.y, CLOSE);
    return 1;
}

TEST(rays_hit_each_shape_in_their_way_where_they_first_touch_it) { ask_often(1, check_rays); }
TEST(probes_hit_each_shape_in_their_way_where_they_first_touch_it) { ask_often(2, check_casts); }
TEST(points_boxes_and_probes_find_exactly_the_shapes_that_they_overlap) { ask_often(3, check_overlaps); }
TEST(no_shape_is_nearer_than_the_nearest_point) { ask_often(4, check_nearest); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_hit_each_shape_in_their_way_where_they_first_touch_it),
        cmocka_unit_test(probes_hit_each_shape_in_their_way_where_they_first_touch_it),
        cmocka_unit_test(points_boxes_and_probes_find_exactly_the_shapes_that_they_overlap),
        cmocka_unit_test(no_shape_is_nearer_than_the_nearest_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
