// Fluids in saved worlds: they resume exactly, their differences are named, and files that break their rules are
// refused.
#include "fluids/basin.h"
#include "io/hostile.h"
#include "io/saved/validate.h"

TEST(a_world_that_is_opened_again_after_every_step_goes_on_exactly_awake_and_asleep) {
    skua_world *world = new_earth();
    new_pool(world, NEW_FLUID(world, 0.1f, .viscosity = 0.1f), 0);
    new_pool(world, NEW_FLUID(world, 0.1f, .angle_of_repose = 0.6f), 3);
    new_basin(world, 6);
    skua_fluid rain = NEW_FLUID(world, 0.07f, .surface_tension = 0.01f, .lifetime = 0.7f);
    NEW_TAP(world, EMITTER, rain, .position = {6.2f, 0.7f}, {1.1f, 0}, 0.15f);
    for (int i = 0; i < 3; i++)
        new_ball(world, 0.1f, BODY(.position = {3.0f * i + 0.5f, 0.8f}, .create_at = 240), NULL);
    skua_world *copy = reopened(world);
    int most_asleep = 0, asleep = 0;
    for (int step = 0; step < 280; step++) {
        run_steps(world, 1), run_steps(copy, 1);
        assert_same_state(world, copy);
        skua_world *next = reopened(copy);
        finish(copy);
        copy = next;
        asleep = skua_world_get_stats(copy).particles - skua_world_get_stats(copy).awake_particles;
        if (asleep > most_asleep) most_asleep = asleep;
    }
    assert_true(most_asleep == 60 && asleep == 0);
    finish(world), finish(copy);
}

// The museum's ids, which follow the order in which it is built.
enum { SAND = 1, WATER, SPRAY };
enum { SPOUT = 1, SCOOP };
enum { GRAIN = 1, NEXT_GRAIN, FAR_GRAIN, LOOSE_DROP };
enum { DESTROYED_BODY = 9 };
#define FLUID(id) WRITABLE(fluid, TABLE_FLUIDS, id)
#define TAP(id) WRITABLE(tap, TABLE_TAPS, id)
#define PARTICLE(id) WRITABLE(particle, TABLE_PARTICLES, id)
#define BIN_OF(id) WRITABLE(sleeping_bin, TABLE_SLEEPING_BINS, PARTICLE(id)->bin)

TEST(a_fluid_that_the_api_could_not_make_is_refused) {
    ASSERT_CAUGHT(FLUID(SPRAY)->spacing = 0.001f, "fluids[3]: its spacing is out of range");
    ASSERT_CAUGHT(FLUID(SPRAY)->spacing = 101, "its spacing is out of range");
    ASSERT_CAUGHT(FLUID(WATER)->spacing = 0.4f, "too far from another fluid's");
    ASSERT_CAUGHT(FLUID(WATER)->density = 1000, "too far from another fluid's");
    ASSERT_CAUGHT(FLUID(WATER)->density = 0, "density is 0");
    ASSERT_CAUGHT(FLUID(WATER)->viscosity = 1e9f, "too high for its spacing");
    ASSERT_CAUGHT(FLUID(SAND)->surface_tension = 1, "it is sand, but");
    ASSERT_CAUGHT(FLUID(SAND)->slot.flags |= AWAKE, "its slot");
    ASSERT_CAUGHT(FLUID(SAND)->name = FLUID(WATER)->name, "it names a data chunk that is taken");
    ASSERT_CAUGHT(FLUID(SAND)->name = 0, "nothing owns it");
    ASSERT_CAUGHT(sk_table_grow(world, TABLE_FLUIDS, 99);
                  while (sk_table_take(world, TABLE_FLUIDS) <= SKUA_MAX_FLUIDS) continue, "has too many records");
}

TEST(a_tap_that_the_api_could_not_make_is_refused) {
    ASSERT_CAUGHT(TAP(SPOUT)->fluid = 0, "taps[1]: its fields do not suit its type");
    ASSERT_CAUGHT(TAP(SPOUT)->velocity = ((vec2){1e-40f, 0}), "do not suit");
    ASSERT_CAUGHT(TAP(SPOUT)->type = SKUA_TAP_DRAIN, "do not suit");
    ASSERT_CAUGHT(TAP(SPOUT)->advance = 2, "advance is 2");
    ASSERT_CAUGHT(TAP(SCOOP)->region.low.x = 99, "do not suit");
    ASSERT_CAUGHT(TAP(SCOOP)->body = DESTROYED_BODY, "does not exist");
    ASSERT_CAUGHT(skua_fluid_destroy(world, (skua_fluid){SPRAY}); TAP(SCOOP)->fluid = SPRAY, "does not exist");
    ASSERT_CAUGHT(TAP(SCOOP)->slot.previous = SPOUT, "its slot");
}

TEST(particles_and_bins_that_contradict_each_other_are_refused) {
    ASSERT_CAUGHT(PARTICLE(LOOSE_DROP)->fluid = 0, "particles[4]: its fluid does not exist");
    ASSERT_CAUGHT(PARTICLE(LOOSE_DROP)->fluid = SPRAY, "is decoration");
    ASSERT_CAUGHT(PARTICLE(LOOSE_DROP)->next = GRAIN, "in a list, but not asleep");
    ASSERT_CAUGHT(PARTICLE(LOOSE_DROP)->flags = ALIVE; PARTICLE(LOOSE_DROP)->bin = 1, "asleep, but in no bin");
    ASSERT_CAUGHT(PARTICLE(GRAIN)->flags |= AWAKE, "a particle that is awake");
    ASSERT_CAUGHT(PARTICLE(GRAIN)->bin = PARTICLE(FAR_GRAIN)->bin, "or another's");
    ASSERT_CAUGHT(PARTICLE(GRAIN)->next = GRAIN, "it names a particle that is taken");
    ASSERT_CAUGHT(PARTICLE(GRAIN)->position.y = 5, "its box does not hold");
    ASSERT_CAUGHT(PARTICLE(GRAIN)->velocity.y = 5, "it is asleep, but");
    ASSERT_CAUGHT(FLUID(SAND)->lifetime = 1, "has a lifetime");
    ASSERT_CAUGHT(BIN_OF(GRAIN)->first_particle = 0, "it is empty");
    ASSERT_CAUGHT(BIN_OF(GRAIN)->next = 0, "it names a sleeping bin that does not exist");
    ASSERT_CAUGHT(BIN_OF(GRAIN)->next = BIN_OF(FAR_GRAIN)->next, "it names a sleeping bin that is taken");
}

// Three fluids share a basin with a crate, and sand sleeps in another.
static skua_world *new_wet_world(void) {
    skua_world *world = new_earth();
    skua_fluid sand = NEW_FLUID(world, 0.25f, .angle_of_repose = 0.5f), oil = NEW_FLUID(world, 0.2f, 0.5f, 0.1f, 0.1f);
    new_pool(world, sand, 3);
    run_until_asleep(world, sand);
    new_pool(world, NEW_FLUID(world, 0.2f), 0);
    FILL_BOX(world, sand, {0, 0.3f}, {0.5f, 0.55f});
    skua_body crate = new_box(world, 0.3f, 0.2f, BODY(.position = {0.7f, 0.4f}), NULL);
    NEW_TAP(world, EMITTER, oil, crate, {0, 0.3f}, {0, 3});
    NEW_TAP(world, DRAIN, .region = {{0, 2}, {1, 3}});
    run_steps(world, 10);
    return world;
}

// Only changes that the rules allow are kept, so that many extremes meet in the step.
TEST(whatever_the_rules_allow_of_fluids_is_safe) {
    skua_world *world = new_wet_world();
    dice dice = {1};
    int kept = 0;
    for (int trial = 0; trial < TRIALS(200); trial++) {
        skua_world *spoilt = skua_world_clone(world, NULL);
        for (int changes = 2 << trial % 6; changes; changes--) {
            table_id table = TABLE_FLUIDS + random_below(&dice, TABLE_SLEEPING_BINS - TABLE_FLUIDS + 1);
            spoilt_word word = spoil_a_field_of(spoilt, &dice, sk_section_of(SECTION_TABLE, table));
            if (sk_validate_world(spoilt, true, NULL))
                kept++;
            else if (word.at)
                store_u32(word.at, word.before);
        }
        skua_error error;
        file file = saved(spoilt);
        skua_world *loaded = skua_world_load(file.bytes, file.size, NULL, &error);
        free(file.bytes), skua_world_destroy(spoilt);
        if (loaded)
            use_up(loaded, 2 * (uint64_t)trial);
        else // a record was made to live or die, which only loading counts
            assert_int_equal(error.code, SKUA_BAD_FILE);
    }
    assert_above(kept, TRIALS(800));
    finish(world);
}

#define ASSERT_NAMED(change, its_object, its_field)                                                                    \
    do {                                                                                                               \
        skua_world *original = new_museum(), *world = skua_world_clone(original, NULL);                                \
        skua_difference found;                                                                                         \
        change;                                                                                                        \
        assert_true(skua_world_diff(original, world, &found));                                                         \
        assert_string_equal(found.object, its_object);                                                                 \
        assert_string_equal(found.field, its_field);                                                                   \
        finish(original), finish(world);                                                                               \
    } while (0)

TEST(a_difference_names_the_fluid_the_tap_or_the_particle) {
    const skua_fluid sand = {SAND};
    ASSERT_NAMED(CHANGE_FLUID(world, sand, viscosity, 0.2f), "fluid 0 \"sand\"", "viscosity");
    ASSERT_NAMED(skua_fluid_destroy(world, sand), "fluid 0 \"sand\"", "exists");
    ASSERT_NAMED(CHANGE_TAP(world, (skua_tap){SCOOP}, paused, true), "tap 1 \"scoop\" of body 6 \"lift\"", "paused");
    ASSERT_NAMED(skua_particles_set_tag(world, SELECT(sand), 1), "particle 0 of fluid 0 \"sand\"", "tag");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_that_is_opened_again_after_every_step_goes_on_exactly_awake_and_asleep),
        cmocka_unit_test(a_fluid_that_the_api_could_not_make_is_refused),
        cmocka_unit_test(a_tap_that_the_api_could_not_make_is_refused),
        cmocka_unit_test(particles_and_bins_that_contradict_each_other_are_refused),
        cmocka_unit_test(whatever_the_rules_allow_of_fluids_is_safe),
        cmocka_unit_test(a_difference_names_the_fluid_the_tap_or_the_particle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
