#include "report.h"

#include "decimal.h"
#include "escape.h"
#include "program.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 20, NAME_WIDTH = 18 }; // a summary fits a screen; NAME_WIDTH is in characters

static void add_vector(text *out, const char *lead, skua_vec2 vector) {
    text_add(out, lead);
    text_add_float(out, vector.x);
    text_add(out, ", ");
    text_add_float(out, vector.y);
    text_add(out, "]");
}

// Far from the origin, where a float is coarser than 0.03 mm, the precise coordinate is written to a millionth. It
// still reads back as the same float.
static void add_coordinate(text *out, const char *lead, float rounded, double precise) {
    const float float_range = 256;
    const double per_unit = 1e6;
    text_add(out, lead);
    int64_t count = llround(precise * per_unit);
    if ((float)((double)count / per_unit) != rounded) count += precise < rounded ? 1 : -1;
    if (fabsf(rounded) < float_range || count % (int64_t)per_unit == 0 || (float)((double)count / per_unit) != rounded)
        text_add_float(out, rounded);
    else
        text_add_scaled(out, count, 6);
}

static void add_position(text *out, skua_world *world, skua_body body, skua_vec2 rounded) {
    skua_precise_vec2 precise = skua_body_get_precise_position(world, body);
    add_coordinate(out, ", \"position\": [", rounded.x, precise.x);
    add_coordinate(out, ", ", rounded.y, precise.y);
    text_add(out, "]");
}

void add_json_text(text *out, const char *key, const char *words) {
    text_format(out, ", \"%s\": \"", key);
    text_add_escaped(out, words, FOR_JSON);
    text_add(out, "\"");
}

static void add_json_body(text *out, skua_world *world, skua_body body, const skua_body_state *state) {
    char name[SKUA_MAX_NAME + 1];
    text_add(out, "{\"index\": ");
    text_add_scaled(out, skua_body_get_index(world, body), 0);
    if (skua_body_get_name(world, body, name, sizeof name) > 0) add_json_text(out, "name", name);
    add_position(out, world, body, state->position);
    text_add(out, ", \"angle\": ");
    text_add_float(out, state->angle);
    add_vector(out, ", \"velocity\": [", state->velocity);
    text_add(out, ", \"angular_velocity\": ");
    text_add_float(out, state->angular_velocity);
    text_add(out, state->awake ? ", \"awake\": true}" : ", \"awake\": false}");
}

static void add_json_characters(text *out, simulation *simulation) {
    skua_world *world = simulation->world;
    int index = 0;
    for (int i = 0, count = simulation_list_bodies(simulation); i < count; i++) {
        if (!skua_character_exists(world, simulation->bodies[i])) continue;
        skua_character_state state = skua_character_get_state(world, simulation->bodies[i]);
        text_format(out, "%s{\"index\": %d", index ? ", " : ", \"characters\": [", index);
        add_position(out, world, simulation->bodies[i], state.position);
        add_vector(out, ", \"velocity\": [", state.velocity);
        text_format(out, ", \"grounded\": %s, \"crushed\": %s}", state.grounded ? "true" : "false",
                    state.crushed ? "true" : "false");
        index++;
    }
    if (index) text_add(out, "]");
}

static void add_json_particles(text *out, skua_world *world) {
    skua_fluid fluids[SKUA_MAX_FLUIDS];
    const char *lead = "[";
    text_add(out, ", \"particles\": [");
    for (int i = 0, fluid_count = skua_world_get_fluids(world, fluids, SKUA_MAX_FLUIDS); i < fluid_count; i++) {
        int count;
        skua_particle *particles = list_particles(world, fluids[i], &count);
        for (int k = 0; k < count; k++, lead = ", [") {
            text_add(out, lead), text_add_float(out, particles[k].position.x);
            text_add(out, ", "), text_add_float(out, particles[k].position.y);
            add_vector(out, ", ", particles[k].velocity);
        }
        free(particles);
    }
    text_add(out, "]");
}

static void add_json_points(text *out, const char *lead, const skua_vec2 *points, int count) {
    text_add(out, lead);
    for (int i = 0; i < count; i++) add_vector(out, i ? ", [" : "[[", points[i]);
    text_add(out, "]");
}

static void add_json_soft_body(text *out, skua_world *world, skua_body hub, const skua_soft_body_state *state) {
    skua_vec2 points[SKUA_MAX_ROPE_LINKS + 1];
    text_format(out, "\"body\": %d, \"mass\": ", skua_body_get_index(world, hub));
    text_add_float(out, state->mass);
    if (state->type == SKUA_SOFT_ROPE) {
        text_add(out, ", \"pieces\": [");
        for (int i = 0; i < state->piece_count; i++)
            add_json_points(out, i ? ", " : "", points,
                            skua_rope_get_points(world, hub, i, 1, points, SKUA_MAX_ROPE_LINKS + 1));
        text_add(out, "]");
        return;
    }
    text_add(out, ", \"area\": ");
    text_add_float(out, state->area);
    text_add(out, ", \"rest_area\": ");
    text_add_float(out, state->rest_area);
    add_json_points(out, ", \"outline\": ", points,
                    skua_soft_body_get_outline(world, hub, 1, points, SKUA_MAX_SKIN_LINKS));
}

static void add_json_soft_bodies(text *out, simulation *simulation, bool ropes) {
    skua_world *world = simulation->world;
    int index = 0;
    for (int i = 0, count = simulation_list_bodies(simulation); i < count; i++) {
        const skua_body body = simulation->bodies[i];
        if (skua_soft_body_of(world, body).id != body.id) continue;
        const skua_soft_body_state state = skua_soft_body_get_state(world, body);
        if ((state.type == SKUA_SOFT_ROPE) != ropes) continue;
        if (!index) text_add(out, ropes ? ", \"ropes\": [" : ", \"soft_bodies\": [");
        text_format(out, "%s{\"index\": %d, ", index ? ", " : "", index);
        add_json_soft_body(out, world, body, &state);
        text_add(out, "}");
        index++;
    }
    if (index) text_add(out, "]");
}

void add_json_report(text *out, simulation *simulation) {
    skua_world *world = simulation->world;
    text_format(out, "{\"step\": %" PRIu64 ", \"step_ms\": %.4f, \"hash\": \"%016" PRIx64 "\", ",
                skua_world_get_step_count(world), 1000 * simulation->stepping_seconds, skua_world_hash(world));
    const rollback *rollback = &simulation->rollback;
    if (rollback->depth)
        text_format(out, "\"save_ms\": %.6f, \"restore_ms\": %.6f, \"snapshot_bytes\": %.0f, ",
                    1000 * rollback_median(rollback, SAVE_SECONDS), 1000 * rollback_median(rollback, RESTORE_SECONDS),
                    rollback_median(rollback, SNAPSHOT_BYTES));
    if (simulation->approximate) text_add(out, "\"approximate\": true, ");
    text_add(out, "\"bodies\": [");
    const char *separator = "";
    for (int i = 0, count = simulation_list_bodies(simulation); i < count; i++) {
        skua_body_state state = skua_body_get_state(world, simulation->bodies[i]);
        if (state.pending) continue;
        text_add(out, separator);
        add_json_body(out, world, simulation->bodies[i], &state);
        separator = ", ";
    }
    text_add(out, "]");
    if (skua_world_get_characters(world, NULL, 0)) add_json_characters(out, simulation);
    if (simulation->reports_particles) add_json_particles(out, world);
    for (int ropes = 0; ropes < 2 && skua_world_get_soft_bodies(world, NULL, 0); ropes++)
        add_json_soft_bodies(out, simulation, ropes);
    text_add(out, "}\n");
}

void add_count(text *out, int64_t count, const char *one, const char *many) {
    text_format(out, "%" PRId64 " %s", count, count == 1 ? one : many);
}

static bool has_fluids(const simulation *simulation) { return skua_world_get_fluids(simulation->world, NULL, 0) > 0; }

void add_heading(text *out, simulation *simulation) {
    skua_world_stats stats = skua_world_get_stats(simulation->world);
    skua_world_def def = skua_world_get(simulation->world);
    text_add_escaped(out, simulation_title(simulation), FOR_TERMINAL);
    text_add(out, ": ");
    add_count(out, stats.bodies, "body, ", "bodies, ");
    add_count(out, stats.shapes, "shape, ", "shapes, ");
    add_count(out, stats.joints, "joint", "joints");
    if (has_fluids(simulation)) text_add(out, ", "), add_count(out, stats.particles, "particle", "particles");
    text_format(out, "; %g Hz, ", (double)def.hz);
    add_count(out, def.substeps, "substep\n", "substeps\n");
}

void add_status(text *out, simulation *simulation) {
    skua_world_stats stats = skua_world_get_stats(simulation->world);
    text_format(out, "step %" PRIu64 " (%.2f s): %d awake, ", skua_world_get_step_count(simulation->world),
                simulation_time(simulation), stats.awake_bodies);
    add_count(out, stats.contacts, "contact", "contacts");
    if (has_fluids(simulation)) {
        text_format(out, ", %d of ", stats.awake_particles);
        add_count(out, stats.particles, "particle awake", "particles awake");
    }
    text_format(out, ", hash %016" PRIx64 "%s\n", skua_world_hash(simulation->world),
                simulation->approximate ? " (approximate)" : "");
}

// It may shorten the name.
static void add_name_cell(text *out, char *name) {
    int width = 0;
    for (char *at = name; *at; at++) {
        if ((*at & 0xC0) == 0x80) continue; // the rest of a character
        if (++width < NAME_WIDTH) continue;
        memcpy(at, "~", 2);
        break;
    }
    text_add_escaped(out, name, FOR_TERMINAL);
    text_format(out, "%*s", NAME_WIDTH - width, "");
}

// Rounds as the table does, so that no cell reads "-0.000".
static double cell(float value) { return fabsf(value) < 0.0005F ? 0 : value; }

static void add_row(text *out, skua_world *world, skua_body body, bool disabled) {
    skua_body_state state = skua_body_get_state(world, body);
    const char *condition = state.awake ? "awake" : "asleep";
    text_format(out, "%6d  ", skua_body_get_index(world, body));
    char name[SKUA_MAX_NAME + 1];
    skua_body_get_name(world, body, name, sizeof name);
    add_name_cell(out, name);
    text_format(out, " %10.3f %10.3f %9.3f %9.3f  %s\n", cell(state.position.x), cell(state.position.y),
                cell(state.angle), cell(hypotf(state.velocity.x, state.velocity.y)), disabled ? "disabled" : condition);
}

// The place and the speed are those of its centre of mass.
static void add_fluid_rows(text *out, skua_world *world) {
    skua_fluid fluids[SKUA_MAX_FLUIDS];
    for (int i = 0, count = skua_world_get_fluids(world, fluids, SKUA_MAX_FLUIDS); i < count; i++) {
        if (i == 0)
            text_format(out, "\n%6s  %-*s %10s %10s %9s %9s\n", "fluid", NAME_WIDTH, "name", "x (m)", "y (m)",
                        "particles", "speed");
        char name[SKUA_MAX_NAME + 1];
        skua_fluid_get_name(world, fluids[i], name, sizeof name);
        skua_amount all = skua_particles_measure(world, &(skua_selection){fluids[i]});
        const char *condition = all.awake_count ? "awake" : all.count ? "asleep" : "empty";
        text_format(out, "%6d  ", i);
        add_name_cell(out, name);
        text_format(out, " %10.3f %10.3f %9d %9.3f  %s%s\n", cell(all.center.x), cell(all.center.y), all.count,
                    cell(hypotf(all.velocity.x, all.velocity.y)), condition,
                    skua_fluid_get(world, fluids[i]).decoration ? ", decoration" : "");
    }
}

void add_table(text *out, simulation *simulation) {
    skua_world *world = simulation->world;
    int rows = 0;
    for (int i = 0, count = simulation_list_bodies(simulation); i < count; i++) {
        skua_body body = simulation->bodies[i];
        skua_body_def def = skua_body_get(world, body);
        if (def.type == SKUA_STATIC || skua_body_get_state(world, body).pending) continue;
        if (rows == 0)
            text_format(out, "\n%6s  %-*s %10s %10s %9s %9s\n", "index", NAME_WIDTH, "name", "x (m)", "y (m)", "angle",
                        "speed");
        if (rows++ < MOST_ROWS) add_row(out, world, body, def.disabled);
    }
    if (rows > MOST_ROWS)
        text_format(out, "%6s  and %d more that can move; --json lists every body\n", "", rows - MOST_ROWS);
    add_fluid_rows(out, world);
}

void add_timing(text *out, simulation *simulation) {
    if (simulation->steps_done == 0) return;
    skua_world_stats stats = skua_world_get_stats(simulation->world);
    double milliseconds = 1000 * simulation->stepping_seconds;
    text_add(out, "\n");
    add_count(out, simulation->steps_done, "step", "steps");
    text_format(out, " in %.1f ms (%.3f ms a step) on ", milliseconds, milliseconds / (double)simulation->steps_done);
    add_count(out, stats.threads, "thread", "threads");
    text_format(out, " with %d lanes\n", stats.lanes);
    const rollback *rollback = &simulation->rollback;
    if (!rollback->depth) return;
    text_add(out, "every rollback of ");
    add_count(out, rollback->depth, "step", "steps");
    text_format(out, " matched; a save takes %.4f ms, a restore %.4f ms and a snapshot %.0f bytes\n",
                1000 * rollback_median(rollback, SAVE_SECONDS), 1000 * rollback_median(rollback, RESTORE_SECONDS),
                rollback_median(rollback, SNAPSHOT_BYTES));
}
