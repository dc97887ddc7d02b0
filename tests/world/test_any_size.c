// A result depends on the bodies that take part, and not on how many others share their island.
#include "support/plane.h"
#include "support/stage.h"

enum { MOST_ACTORS = 40, SEEDS = 40 };

typedef struct cast {
    skua_world *world;
    skua_body stage; // its top is the x axis
    dice dice;
    int count;
    skua_body bodies[MOST_ACTORS];
} cast;

static skua_body enter(cast *cast, skua_body body) { return cast->bodies[cast->count++] = body; }

static float random_ratio(cast *cast) { return powf(10, random_between(&cast->dice, 0, 3)); }

static void drop_load_on_stack(cast *cast) {
    int boxes = 1 + random_below(&cast->dice, 4);
    float size = random_between(&cast->dice, 0.4f, 1.2f), drop = random_between(&cast->dice, 0, 2);
    for (int i = 0; i < boxes; i++)
        enter(cast, new_box(cast->world, size, size, BODY(.position = {0, (i + 0.5f) * size}), NULL));
    enter(cast, new_box(cast->world, size, size, BODY(.position = {0.05f * size, (boxes + 0.5f) * size + drop}),
                        SHAPE(.density = random_ratio(cast))));
}

// Links of 1 kg hang from above the stage, at an angle.
static void join_links(cast *cast, skua_joint_type type, float angle, float end_mass) {
    int links = 4 + random_below(&cast->dice, 12);
    skua_body previous = cast->stage;
    for (int i = 0; i <= links; i++) {
        skua_vec2 joint = polar(0.5 * i, angle), middle = polar(0.5 * i + 0.25, angle);
        skua_body link = new_box(cast->world, 0.5f, 0.1f, BODY(.position = {middle.x, 10 + middle.y}, .angle = angle),
                                 SHAPE(.density = i < links ? 20 : 20 * end_mass, .filter.group = -1));
        JOIN(cast->world, type, previous, enter(cast, link), .anchor = {joint.x, 10 + joint.y});
        previous = link;
    }
}

static void swing_weight(cast *cast) {
    float angle = random_between(&cast->dice, -1.3f, -1);
    join_links(cast, SKUA_JOINT_REVOLUTE, angle, 30 * powf(random_ratio(cast), 0.5f));
}

static void hold_out_beam(cast *cast) { join_links(cast, SKUA_JOINT_WELD, 0, 1); }

static void bounce_balls(cast *cast) {
    for (int i = 0; i < 5; i++) {
        float height = random_between(&cast->dice, 1, 5), speed = random_between(&cast->dice, 0, 40);
        float restitution = random_between(&cast->dice, 0.5f, 1);
        enter(cast, new_ball(cast->world, 0.2f, BODY(.position = {i, height}, .velocity = {0, -speed}),
                             MADE_OF(.restitution = restitution)));
    }
}

static void strike_row(cast *cast) {
    int balls = 3 + random_below(&cast->dice, 30);
    float speed = random_between(&cast->dice, 3, 8);
    for (int i = 0; i < balls; i++)
        enter(cast,
              new_ball(cast->world, 0.25f, BODY(.position = {i ? 0.5f * i : -1, 0.25f}, .velocity = {i ? 0 : speed, 0}),
                       MADE_OF(.restitution = 1)));
}

static void (*const scenes[])(cast *) = {drop_load_on_stack, swing_weight, hold_out_beam, bounce_balls, strike_row};

// The stage is static, or else a loose raft that is too heavy to move and also carries a pyramid.
static cast play(int seed, int rows) {
    cast cast = {new_world(&(skua_world_def){{0, -GRAVITY}, .never_sleep = true}), .dice = {seed}};
    skua_body_def stage = {
        .type = rows ? SKUA_DYNAMIC : SKUA_STATIC, .position = {0, -1}, .fixed_rotation = true, .no_gravity = true};
    if (rows) stage.mass.mass = 1e11f;
    cast.stage = new_box(cast.world, 300, 2, &stage, NULL);
    scenes[seed % LENGTH(scenes)](&cast);
    if (rows) new_pyramid(cast.world, rows, -100);
    run_for(cast.world, 1.5);
    return cast;
}

TEST(random_small_scenes_go_the_same_way_beside_a_crowd) {
    for (int seed = 0; seed < TRIALS(SEEDS); seed++) {
        cast alone = play(seed, 0), crowded = play(seed, seed % 2 ? 20 : 55);
        for (int i = 0; i < alone.count; i++) {
            skua_vec2 expected = position_of(alone.world, alone.bodies[i]),
                      found = position_of(crowded.world, crowded.bodies[i]);
            if (distance_between(expected, found) > 0.02)
                fail_with("seed %d, body %d: at (%g, %g) alone, but (%g, %g) beside a crowd", seed, i, expected.x,
                          expected.y, found.x, found.y);
        }
        finish(alone.world), finish(crowded.world);
    }
}

TEST(a_chain_of_a_thousand_links_holds_a_thousand_times_a_links_mass) {
    const int links = 1000;
    const float angle = -M_PI / 3;
    skua_world *world = new_earth();
    skua_body previous = {0};
    for (int i = 0; i <= links; i++) {
        skua_body link = new_box(world, 0.5f, 0.1f, BODY(.position = polar(0.5 * i + 0.25, angle), .angle = angle),
                                 SHAPE(.density = i < links ? 20 : 20000, .filter.group = -1));
        JOIN(world, SKUA_JOINT_REVOLUTE, previous, link, .anchor = polar(0.5 * i, angle));
        previous = link;
    }
    for (int step = 0; step < TRIALS(240); step++) {
        run_steps(world, 1);
        assert_between(distance_between(position_of(world, previous), (skua_vec2){0}), 0.49 * links, 0.5 * links + 0.3);
    }
    finish(world);
}

TEST(an_impact_passes_along_a_row_of_any_length_within_a_step) {
    for (int count = 10; count <= 1000; count *= 10) {
        skua_world *world = new_space();
        skua_body first = new_ball(world, 0.25f, BODY(.position = {-0.55f, 0}, .velocity = {5, 0}),
                                   MADE_OF(.restitution = 1)),
                  last = first;
        for (int i = 0; i < count; i++)
            last = new_ball(world, 0.25f, BODY(.position = {0.5f * i, 0}), MADE_OF(.restitution = 1));
        run_steps(world, 1);
        assert_near(velocity_of(world, last).x, 5, 0.01);
        assert_near(speed_of(world, first), 0, 0.01);
        finish(world);
    }
}

TEST(a_crate_without_restitution_does_not_rebound_from_a_pile_of_any_size) {
    const int sizes[] = {1, 2, 4, 7, 8, 14, 24};
    const float masses[] = {1, 3, 7, 9, 30, 300};
    for (int i = 0; i < TRIALS(LENGTH(sizes) * LENGTH(masses)); i++) {
        const int rows = sizes[i % LENGTH(sizes)];
        skua_world *world = new_earth();
        new_ground(world, NULL);
        new_pyramid(world, rows, 0);
        skua_body crate =
            new_box(world, 1, 1, BODY(.position = {0, rows + 2.5f}), SHAPE(.density = masses[i / LENGTH(sizes)]));
        run_steps(world, 40);
        for (int step = 0; step < 60; step++)
            run_steps(world, 1), assert_below(position_of(world, crate).y, rows + 0.55);
        assert_near(position_of(world, crate).y, rows + 0.5, 0.01 * rows);
        finish(world);
    }
}

TEST(a_pyramid_of_forty_rows_is_asleep_within_two_seconds) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body top = new_pyramid(world, 40, 0);
    run_for(world, 2);
    assert_false(is_awake(world, top));
    finish(world);
}

TEST(a_crowd_that_is_created_on_one_spot_parts_gently) {
    enum { MOST = 60 };
    for (int count = 15; count <= MOST; count *= 2)
        for (int small = 0; small < 2; small++) {
            const float size = small ? 0.15f : 1;
            skua_world *world = new_space();
            skua_body crowd[MOST];
            for (int i = 0; i < count; i++)
                crowd[i] =
                    new_box(world, size, size, BODY(.position = polar(0.01 * size * i, i), .angle = 0.3f * i), NULL);
            for (int step = 0; step < 600; step++) {
                run_steps(world, 1);
                for (int i = 0; i < count; i++) assert_below(speed_of(world, crowd[i]), 5);
            }
            for (int i = 0; i < count; i++)
                for (int k = 0; k < i; k++)
                    assert_above(distance_between(position_of(world, crowd[i]), position_of(world, crowd[k])),
                                 0.95 * size);
            finish(world);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_small_scenes_go_the_same_way_beside_a_crowd),
        cmocka_unit_test(a_chain_of_a_thousand_links_holds_a_thousand_times_a_links_mass),
        cmocka_unit_test(an_impact_passes_along_a_row_of_any_length_within_a_step),
        cmocka_unit_test(a_crate_without_restitution_does_not_rebound_from_a_pile_of_any_size),
        cmocka_unit_test(a_pyramid_of_forty_rows_is_asleep_within_two_seconds),
        cmocka_unit_test(a_crowd_that_is_created_on_one_spot_parts_gently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
