// Distances between convex shapes, and the time at which moving ones meet, against brute force.
#include "geometry/impact.h"
#include "support/check.h"
#include "support/convexes.h"

TEST(separation_is_the_true_distance_or_depth_and_its_normal_attains_it) {
    dice dice = {1};
    for (int trial = 0; trial < 10000; trial++) {
        convex a = random_convex(&dice, 1 + trial % 8), b = random_convex(&dice, 1 + trial / 8 % 8);
        pose where = random_pose(&dice, 2);
        separation found = sk_convex_separation(&a, &b, where);
        assert_near(found.distance, true_distance(&a, &b, where), 1e-5);
        assert_near(gap_along(&a, &b, where, found.normal), found.distance, 1e-5);
    }
}

static sweep random_sweep(dice *dice, const convex *shape, float turn) {
    sweep path = {random_pose(dice, 4), add(shape->center, random_point(dice, 0.5f))};
    path.move = sub(random_point(dice, 2), scale(path.start.position, 2));
    path.turn = random_between(dice, -turn, turn);
    return path;
}

static double distance_at(const sweeping *shapes, float fraction) {
    return true_distance(shapes->a, shapes->b, sk_moment_at(shapes, fraction).b_in_a);
}

TEST(a_sweep_stops_at_the_first_touch_and_misses_nothing) {
    const float tolerance = 0.01f;
    const int samples = 200;
    dice dice = {2};
    int hits = 0;
    for (int trial = 0; trial < 500; trial++) {
        convex a = random_convex(&dice, 1 + trial % 5), b = random_convex(&dice, 1 + trial / 5 % 5);
        sweeping shapes = {&a, &b, {.start.rotation = {1, 0}}, random_sweep(&dice, &b, trial % 2 ? 3 : 0)};
        if (trial % 3 == 0) shapes.path_a = random_sweep(&dice, &a, 2);
        moment now = sk_moment_at(&shapes, 0);
        if (now.apart.distance < 0) continue;
        bool hit = sk_advance_to(&shapes, &now, 0, tolerance);
        if (hit) assert_near(distance_at(&shapes, now.fraction), 0, tolerance + 1e-4);
        hits += hit;
        for (int i = 0; i < samples * (hit ? now.fraction : 1); i++)
            assert_above(distance_at(&shapes, (float)i / samples), -1e-4);
    }
    assert_above(hits, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separation_is_the_true_distance_or_depth_and_its_normal_attains_it),
        cmocka_unit_test(a_sweep_stops_at_the_first_touch_and_misses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
