// Spoiling a world's state, and putting one that was accepted through its paces. The fuzzer uses these too.
#ifndef SKUA_TESTS_HOSTILE_H
#define SKUA_TESTS_HOSTILE_H

#include "game/rewind.h"
#include "io/saved/schema.h"
#include "io/saving.h"
#include "support/calls.h"
#include "support/script.h"
#include "support/survey.h"
#include "world/fluid.h"

enum { MOST_BODIES = 64 };

static inline skua_force_load no_load(__attribute__((unused)) const skua_body_sample *body,
                                      __attribute__((unused)) const void *parameters,
                                      __attribute__((unused)) size_t size) {
    return (skua_force_load){0};
}

static inline void bind_whatever_is_named(skua_world *world) {
    for (uint32_t id = 1; id < table_end(world, TABLE_GENERATORS); id++)
        assert_ok(skua_world_bind_force(world, world->generators[id].function, no_load));
}

// An emitter may pour 100,000 particles in a step, which is sound but slow.
static inline void stop_torrents(skua_world *world) {
    const float most_poured = 100, longest_step = fmaxf(1 / world->globals.hz, 1.0f / 30);
    FOR_LIVING (id, world, TABLE_TAPS) {
        const tap *tap = &world->taps[id];
        if (tap->type != SKUA_TAP_EMITTER) continue;
        const fluid *fluid = &world->fluids[tap->fluid];
        float rows = 1 + length(tap->velocity) * longest_step / fluid->spacing;
        if (rows * (float)stream_columns(tap, fluid) > most_poured)
            assert_ok(skua_tap_destroy(world, (skua_tap){handle_of(world, TABLE_TAPS, id)}));
    }
}

static inline skua_result shoot_into_the_past(__attribute__((unused)) void *context, skua_world *world,
                                              __attribute__((unused)) const void *input,
                                              __attribute__((unused)) size_t size) {
    const skua_cast_hit hit = skua_query_cast_ray_as_seen(world, 0, (skua_vec2){-50, 0.5f}, (skua_vec2){99, 0}, NULL);
    assert_true(hit.fraction >= 0 && hit.fraction <= 1 && isfinite(hit.point.x + hit.point.y));
    return hit.result;
}

// Reads, steps, edits, rewinds and empties the world, which must stay one that can be saved and opened.
static inline void use_up(skua_world *world, uint64_t seed) {
    bind_whatever_is_named(world);
    bind_random_forces(world, true);
    stop_torrents(world);
    assert_ok(skua_history_reset(world, 2));
    assert_ok(skua_history_save(world));
    uint64_t answers = survey(world), start = skua_world_get_step_count(world);
    run_steps(world, 2);
    assert_true(sk_queue_view(world, 0, (uint32_t)(seed % (4 * LAG_PARTS))));
    assert_ok(skua_world_tick(world, &(skua_game){.tick = shoot_into_the_past}, NULL, 0));
    skua_body bodies[MOST_BODIES];
    int count = skua_world_get_bodies(world, bodies, MOST_BODIES);
    for (int i = 0; i < count && i < MOST_BODIES; i += 2) assert_ok(skua_body_wake(world, bodies[i]));
    for (uint64_t i = 0; i < 3; i++) script_tick(world, seed + i);
    skua_world_destroy(reopened(world));
    assert_ok(skua_history_restore(world, start));
    assert_int_equal(survey(world), answers);
    while (skua_world_get_bodies(world, bodies, 1)) assert_ok(skua_body_destroy(world, bodies[0]));
    for (skua_generator field; skua_world_get_generators(world, &field, 1);)
        assert_ok(skua_generator_destroy(world, field));
    for (skua_fluid fluid; skua_world_get_fluids(world, &fluid, 1);) assert_ok(skua_fluid_destroy(world, fluid));
    run_steps(world, 1);
    assert_int_equal(world->globals.pools[TABLE_PARTICLES].living + world->globals.pools[TABLE_SLEEPING_BINS].living,
                     0);
    assert_int_equal(world->touches.count + world->globals.pools[TABLE_SLEEPING_TOUCHES].living, 0);
    skua_world_stats left = skua_world_get_stats(world);
    assert_int_equal(left.shapes + left.joints + left.generators + left.pairs, 0);
    skua_world_destroy(world);
}

// Values that are nearly right get past the most checks.
static inline uint32_t plausible_word(const skua_world *world, dice *dice, const field *field, uint32_t word) {
    if (field->kind == FIELD_FLOATS) {
        float anywhere = ldexpf(random_below(dice, 2) ? field->low : field->high, -random_below(dice, 128));
        float values[] = {field->low, field->high, 0, 1e-40f, -1, 1, field->high / 1000, NAN, anywhere, anywhere};
        memcpy(&word, &values[random_below(dice, LENGTH(values))], sizeof word);
        return word;
    }
    if (field->kind == FIELD_FLAGS) return word ^ 1U << random_below(dice, __builtin_popcount(field->most));
    if (field->kind == FIELD_ID || field->kind == FIELD_BLOB)
        return random_below(dice, (int)table_end(world, field->table) + 1);
    if (field->kind == FIELD_END) return random_below(dice, 2 * (int)table_end(world, field->table) + 1);
    if (field->kind == FIELD_NUMBER && !random_below(dice, 3)) return field->most - random_below(dice, 2);
    if (field->kind == FIELD_SIGNED && !random_below(dice, 2)) return (uint32_t)INT32_MAX + random_below(dice, 2);
    return random_below(dice, 2) ? word + random_below(dice, 5) - 2 : (uint32_t)random_below(dice, 9) - 1;
}

// A word of the state, and what it held. `at` is NULL if nothing was changed.
typedef struct spoilt_word {
    uint8_t *at;
    uint32_t before;
} spoilt_word;

// Writes to the state behind the engine's back, so the world is then fit only to be saved and destroyed.
static inline spoilt_word spoil_a_field_of(skua_world *world, dice *dice, const section *section) {
    int count = (int)sk_section_count(world, section);
    if (!count || !section->fields.count) return (spoilt_word){0};
    uint32_t id = random_below(dice, count);
    field_list fields = fields_of(world, section, id);
    const field *field = &fields.items[random_below(dice, (int)fields.count)];
    uint8_t *at = (uint8_t *)sk_section_records(world, section) + (size_t)id * sk_section_record_size(section) +
                  field->offset + WORD * random_below(dice, (int)field->words);
    uint32_t before = load_u32(at);
    store_u32(at, plausible_word(world, dice, field, before));
    return (spoilt_word){at, before};
}

static inline spoilt_word spoil_a_field(skua_world *world, dice *dice) {
    return spoil_a_field_of(world, dice, &sk_sections[random_below(dice, SECTION_COUNT)]);
}

#endif
