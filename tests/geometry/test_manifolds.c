// The wide manifold kernels against a brute-force distance. world/same_bits shows that the wider copies agree.
#include "geometry/manifold.h"
#include "support/check.h"
#include "support/convexes.h"
#include "support/plane.h"

#define TOLERANCE 5e-4 // m: rounding, and the preference for one shape's face that stops flicker

typedef struct pair {
    convex a, b;
    pose b_in_a;
} pair;

// One lane's result, all in a's frame.
typedef struct manifold {
    vec2 point, point_by_b, normal, second_point;
    float separation[2], clearance;
} manifold;

static void collide(const pair pairs[LANES], manifold out[LANES]) {
    convex shapes[2 * LANES];
    wide_pairs input = {.shapes = shapes, .unit = 1};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        shapes[input.a.at[lane] = lane] = pairs[lane].a;
        shapes[input.b.at[lane] = LANES + lane] = pairs[lane].b;
        pose where = pairs[lane].b_in_a;
        input.b_in_a.position.x[lane] = where.position.x, input.b_in_a.position.y[lane] = where.position.y;
        input.b_in_a.rotation.x[lane] = where.rotation.x, input.b_in_a.rotation.y[lane] = where.rotation.y;
    }
    wide_manifold found;
    WIDE(find_manifolds)(pair_kind_of(&pairs[0].a, &pairs[0].b), &input, &found);
    for (int lane = 0; lane < LANES; lane++) {
        pose where = pairs[lane].b_in_a;
        vec2 point = {found.anchor_a.x[lane], found.anchor_a.y[lane]};
        vec2 normal = {found.normal.x[lane], found.normal.y[lane]};
        if (found.normal_on_b[lane]) normal = rotate(where.rotation, normal);
        out[lane] = (manifold){point,
                               to_world(where, (vec2){found.anchor_b.x[lane], found.anchor_b.y[lane]}),
                               normal,
                               add(point, scale(left_of(normal), found.span[lane])),
                               {found.separation[0][lane], found.separation[1][lane]},
                               found.clearance[lane]};
    }
}

static manifold collide_alone(pair only) {
    pair pairs[LANES];
    manifold out[LANES];
    for (int lane = 0; lane < LANES; lane++) pairs[lane] = only;
    collide(pairs, out);
    return out[0];
}

// Draws poses until the distance is in the given range.
static pair random_pair(dice *dice, bool circle, double nearest, double farthest) {
    pair pair = {random_convex(dice, circle ? 1 + random_below(dice, 8) : 2 + random_below(dice, 7))};
    pair.b = random_convex(dice, circle ? 1 : 2 + random_below(dice, 7));
    for (;;) {
        pair.b_in_a = random_pose(dice, 1.5f);
        double distance = true_distance(&pair.a, &pair.b, pair.b_in_a);
        if (distance >= nearest && distance <= farthest) return pair;
    }
}

static double distance_to(const convex *shape, vec2 point) {
    convex dot = sk_convex_make(&point, 1, 0);
    return true_distance(shape, &dot, (pose){.rotation = {1, 0}});
}

static void check_contact(const pair *pair, const manifold *found) {
    double distance = true_distance(&pair->a, &pair->b, pair->b_in_a);
    // Near a corner the kernel keeps a face's normal up to a slope of 1 in 20. That may move the point sideways by a
    // twentieth of the gap between the cores, and misjudge the gap by a twentieth of that.
    double sideways = pair->b.count > 1 ? fmax(distance + pair->a.radius + pair->b.radius, 0) / 20 : 0;
    double tolerance = TOLERANCE + sideways / 20;
    assert_near(length(found->normal), 1, 1e-4);
    assert_near(found->separation[0], distance, tolerance);
    assert_near(gap_along(&pair->a, &pair->b, pair->b_in_a, found->normal), distance, tolerance);
    assert_at(found->point_by_b, found->point.x, found->point.y, 1e-5);
    assert_below(found->separation[0], found->separation[1]);

    tolerance += sideways;
    vec2 half_way = scale(found->normal, found->separation[0] / 2);
    assert_near(distance_to(&pair->a, sub(found->point, half_way)), 0, tolerance);
    assert_near(distance_to(&pair->b, to_local(pair->b_in_a, add(found->point, half_way))), 0, tolerance);
    if (found->separation[1] > 0) return;
    assert_below(distance_to(&pair->a, found->second_point), tolerance - found->separation[0]);
    assert_below(distance_to(&pair->b, to_local(pair->b_in_a, found->second_point)), tolerance - found->separation[0]);
}

static void check_random_contacts(bool circles) {
    dice dice = {1};
    for (int trial = 0; trial < 1000; trial++) {
        pair pairs[LANES];
        manifold found[LANES];
        for (int lane = 0; lane < LANES; lane++) pairs[lane] = random_pair(&dice, circles, -0.04, 0.04);
        collide(pairs, found);
        for (int lane = 0; lane < LANES; lane++) {
            check_contact(&pairs[lane], &found[lane]);
            manifold alone = collide_alone(pairs[lane]);
            assert_memory_equal(&alone, &found[lane], sizeof alone);
        }
    }
}

TEST(a_circle_touches_any_shape_at_the_nearest_point_whatever_shares_its_vector) { check_random_contacts(true); }

TEST(polygons_touch_at_the_nearest_point_whatever_shares_their_vector) { check_random_contacts(false); }

TEST(deep_overlaps_are_parted_the_shortest_way_and_clearance_is_never_overstated) {
    dice dice = {2};
    for (int trial = 0; trial < 6000; trial++) {
        pair pair = random_pair(&dice, trial % 3 == 0, -9, trial % 2 ? 0 : 9);
        manifold found = collide_alone(pair);
        double distance = true_distance(&pair.a, &pair.b, pair.b_in_a);
        assert_below(found.clearance, distance + 1e-5);
        assert_int_equal(found.separation[0] < 0 || fabs(distance) < 2e-3, distance < 2e-3);
        if (distance < 0) assert_near(gap_along(&pair.a, &pair.b, pair.b_in_a, found.normal), distance, 2e-3);
    }
}

TEST(flat_faces_touch_at_both_ends_of_their_overlap) {
    convex box = sk_convex_make((vec2[]){{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, 4, 0);
    manifold found = collide_alone((pair){box, box, {{0.75f, 1.99f}, {1, 0}}});
    assert_at(found.normal, 0, 1, 0);
    assert_near(found.separation[1], -0.01, 1e-6);
    assert_near(fminf(found.point.x, found.second_point.x), -0.25, 1e-6);
    assert_near(fmaxf(found.point.x, found.second_point.x), 1, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_touches_any_shape_at_the_nearest_point_whatever_shares_its_vector),
        cmocka_unit_test(polygons_touch_at_the_nearest_point_whatever_shares_their_vector),
        cmocka_unit_test(deep_overlaps_are_parted_the_shortest_way_and_clearance_is_never_overstated),
        cmocka_unit_test(flat_faces_touch_at_both_ends_of_their_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
