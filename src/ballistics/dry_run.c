// Copies a body, its shapes and its generators into a scratch world, and steps that.
#include "ballistics/dry_run.h"

#include "world/generator.h"
#include "world/tile_map.h"

enum { DEFAULT_STEPS = 600 }; // ten seconds at the usual rate

// Copies the scratch world's latest refusal to the real world.
static bool passed_on(const dry_run *dry_run, bool succeeded) {
    if (!succeeded) sk_pass_on(dry_run->world, &dry_run->scratch->error);
    return succeeded;
}

static skua_shape add_like(const dry_run *dry_run, const skua_shape_info *info, const vec2 *points,
                           const skua_shape_def *def) {
    skua_world *scratch = dry_run->scratch;
    skua_body body = dry_run->copy;
    switch (info->type) {
    case SKUA_SHAPE_CIRCLE: return skua_shape_add_circle(scratch, body, &(skua_circle){info->radius, points[0]}, def);
    case SKUA_SHAPE_CAPSULE:
        return skua_shape_add_capsule(scratch, body, &(skua_capsule){points[0], points[1], info->radius}, def);
    case SKUA_SHAPE_POLYGON:
        return skua_shape_add_polygon(scratch, body, &(skua_polygon){points, info->point_count, info->radius}, def);
    case SKUA_SHAPE_SEGMENT: return skua_shape_add_segment(scratch, body, &(skua_segment){points[0], points[1]}, def);
    default:
        return skua_shape_add_chain(scratch, body,
                                    &(skua_chain){points, info->point_count, info->loop, info->one_sided}, def);
    }
}

// Shapes give the body its mass, its categories and the water that it displaces.
static bool copy_shapes(const dry_run *dry_run, uint32_t body_id) {
    skua_world *world = dry_run->world;
    FOR_SHAPES (id, world, body_id) {
        skua_shape shape = shape_handle(world, id);
        skua_shape_info info = skua_shape_get_info(world, shape);
        skua_shape_def def = skua_shape_get(world, shape, NULL);
        vec2 *points = sk_allocate(&world->heap, (size_t)info.point_count * sizeof *points);
        if (!points) return !sk_out_of_memory(world);
        skua_shape_get_points(world, shape, points, info.point_count);
        bool added = is_map_shape(&world->shapes[id])
                         ? sk_copy_tile_map(dry_run->scratch, dry_run->copy, world, id, &def).id
                         : add_like(dry_run, &info, points, &def).id;
        sk_release(&world->heap, points);
        if (!passed_on(dry_run, added)) return false;
    }
    return true;
}

static bool copy_generator(const dry_run *dry_run, uint32_t id) {
    skua_generator generator = {handle_of(dry_run->world, TABLE_GENERATORS, id)};
    skua_generator_def def = skua_generator_get(dry_run->world, generator);
    uint8_t parameters[SKUA_MAX_PARAMETER_SIZE];
    if (def.body.id) def.body = dry_run->copy;
    if (def.parameter_size) {
        skua_generator_get_parameters(dry_run->world, generator, parameters, sizeof parameters);
        def.parameters = parameters;
    }
    return passed_on(dry_run, skua_generator_create(dry_run->scratch, &def).id);
}

// Body 0 owns the generators that act on every body. Their order is kept, because sums depend on it.
static bool copy_generators(const dry_run *dry_run, uint32_t owner) {
    const skua_world *world = dry_run->world;
    FOR_GENERATORS (id, world, owner)
        if (!copy_generator(dry_run, id)) return false;
    return true;
}

static bool has_custom_generator(const skua_world *world, uint32_t owner) {
    FOR_GENERATORS (id, world, owner)
        if (world->generators[id].type == SKUA_GENERATOR_CUSTOM) return true;
    return false;
}

// A custom force function receives the body's handle, so the copy is then given the same one.
static bool create_body_copy(dry_run *dry_run, uint32_t id) {
    skua_world *world = dry_run->world, *scratch = dry_run->scratch;
    bool custom = has_custom_generator(world, 0) || has_custom_generator(world, id);
    if (custom && sk_table_reserve(scratch, TABLE_BODIES, id)) return false;
    if (custom) scratch->globals.pools[TABLE_BODIES].end = id; // the ids below stay unused
    dry_run->copy = skua_body_create(scratch, NULL);
    if (!custom || !dry_run->copy.id) return dry_run->copy.id;
    edit_body(scratch, id)->slot.generation = world->bodies[id].slot.generation;
    dry_run->copy = body_handle(scratch, id);
    return sk_inherit_bindings(scratch, world);
}

bool sk_dry_run_open(dry_run *dry_run, skua_world *world, skua_body body, float step, int max_steps) {
    *dry_run = (struct dry_run){.world = world, .body = body};
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, body.id);
    if (!id || (step != 0 && !sk_check_range(world, "step", step, SKUA_MIN_STEP, SKUA_MAX_STEP)) ||
        !sk_check_range(world, "max_steps", (float)max_steps, 0, SKUA_MAX_PREVIEW_STEPS))
        return false;
    skua_world_def settings = skua_world_get(world);
    dry_run->step = step != 0 ? step : 1 / settings.hz;
    dry_run->max_steps = max_steps ? max_steps : DEFAULT_STEPS;
    uint64_t now = world->globals.step_count, end = body_last_step(&world->bodies[id]),
             left = end > now ? end - now : 0;
    if (left < (uint64_t)dry_run->max_steps) dry_run->max_steps = (int)left;

    settings.host = (skua_host){.allocator = world->host.allocator, .lanes = world->host.lanes};
    settings.report_moves = false;
    dry_run->scratch = skua_world_create(&settings);
    if (!dry_run->scratch) return !sk_out_of_memory(world);
    dry_run->scratch->allows_any_mass = true;
    return passed_on(dry_run, create_body_copy(dry_run, id)) && copy_shapes(dry_run, id) &&
           copy_generators(dry_run, 0) && copy_generators(dry_run, id);
}

bool sk_dry_run_launch(dry_run *dry_run, skua_launch launch) {
    skua_world *world = dry_run->world, *scratch = dry_run->scratch;
    skua_body body = dry_run->body, copy = dry_run->copy;
    skua_body_def def = sk_launched(world, body, launch);
    def.destroy_at = SKUA_NEVER;
    scratch->globals.step_count = world->globals.step_count;
    // The angle that a definition holds is less precise than the one in the state.
    edit_motion(scratch, id_in(copy.id))->angle = world->motions[id_in(body.id)].angle;
    return passed_on(dry_run, !skua_body_set(scratch, copy, &def) && !skua_body_clear_forces(scratch, copy) &&
                                  !skua_body_apply_force(scratch, copy, skua_body_get_force(world, body)) &&
                                  !skua_body_apply_torque(scratch, copy, skua_body_get_torque(world, body)));
}

bool sk_dry_run_step(dry_run *dry_run) {
    return passed_on(dry_run, skua_world_step(dry_run->scratch, dry_run->step) == SKUA_OK);
}

void sk_dry_run_close(dry_run *dry_run) { skua_world_destroy(dry_run->scratch); }
