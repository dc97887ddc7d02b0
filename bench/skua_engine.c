// Skua behind the benchmarks' interface.
#include "engine.h"
#include "memory.h"
#include "program.h"
#include "streams.h"

#include <stdalign.h>
#include <stdlib.h>

typedef struct wrapped_world {
    skua_world *world;
    bool has_history;
    uint64_t saved_step;
} wrapped_world;

static skua_world *native(void *world) { return ((wrapped_world *)world)->world; }

static void *allocate(void *context, size_t size) {
    (void)context;
    return counted_allocate(size, alignof(max_align_t));
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    counted_release(memory, size);
}

void give_up(void *context, const skua_error *error) {
    (void)context;
    complain("%s", error->message);
    exit(EXIT_FAILED);
}

static void *create(const world_plan *plan) {
    skua_error error;
    skua_host host = {.allocator = {allocate, release},
                      .threads = plan->threads,
                      .on_error = give_up,
                      .on_stage = plan->on_stage,
                      .stage_context = plan->stage_context};
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -plan->gravity},
                                                            .substeps = SUBSTEPS,
                                                            .never_sleep = !plan->sleep,
                                                            .host = host,
                                                            .error = &error});
    if (!world) give_up(NULL, &error);
    wrapped_world *wrapped = reallocate(NULL, 1, sizeof *wrapped);
    *wrapped = (wrapped_world){world};
    return wrapped;
}

static void destroy(void *world) {
    skua_world_destroy(native(world));
    free(world);
}

static void step(void *world) { skua_world_step(native(world), STEP_SECONDS); }

static body_id add_body(void *world, const body_plan *plan) {
    skua_body_def def = {
        .type = plan->type, .position = plan->position, .velocity = plan->velocity, .angular_velocity = plan->spin};
    return skua_body_create(native(world), &def).id;
}

static void remove_body(void *world, body_id body) { skua_body_destroy(native(world), (skua_body){body}); }

static void add_shape(void *world, body_id id, const shape_plan *plan) {
    skua_body body = {id};
    skua_material material = skua_material_defaults();
    material.friction = plan->lossless ? 0 : FRICTION;
    material.restitution = plan->lossless ? 1 : 0;
    skua_shape_def def = {.material = &material, .filter.group = plan->group};
    skua_vec2 end = {plan->size.x / 2, plan->size.y / 2};
    if (plan->kind == BOX)
        skua_shape_add_box(native(world), body, &(skua_box){plan->size, plan->center, plan->angle}, &def);
    else if (plan->kind == CIRCLE)
        skua_shape_add_circle(native(world), body, &(skua_circle){plan->radius}, &def);
    else
        skua_shape_add_capsule(native(world), body, &(skua_capsule){{-end.x, -end.y}, end, plan->radius}, &def);
}

static void add_terrain(void *world, body_id body, const skua_vec2 *points, int count) {
    skua_shape_add_chain(native(world), (skua_body){body}, &(skua_chain){points, count, .one_sided = true}, NULL);
}

static void add_joint(void *world, const joint_plan *plan) {
    skua_joint_def def = {.type = SKUA_JOINT_REVOLUTE, .a = {plan->a}, .b = {plan->b}, .anchor = plan->anchor};
    if (plan->limit > 0) def.limit = (skua_limit){true, -plan->limit, plan->limit};
    if (plan->wheel) {
        def.type = SKUA_JOINT_WHEEL;
        def.axis = (skua_vec2){0, 1};
        def.spring = (skua_spring){true, plan->hertz, plan->damping};
        def.motor = (skua_motor){true, plan->speed, plan->torque};
    }
    skua_joint_create(native(world), &def);
}

static skua_vec2 position(void *world, body_id body) {
    return skua_body_get_state(native(world), (skua_body){body}).position;
}

static int count_awake(void *world) { return skua_world_get_stats(native(world)).awake_bodies; }

static float cast_ray(void *world, skua_vec2 origin, skua_vec2 move) {
    skua_cast_hit hit = skua_query_cast_ray(native(world), origin, move, &(skua_query_filter){.skip_inside = true});
    return hit.shape.id ? hit.fraction : 1;
}

static int overlap_box(void *world, skua_bounds box) {
    skua_shape found[MOST_OVERLAPS];
    return skua_query_overlap_bounds(native(world), box, NULL, found, MOST_OVERLAPS);
}

static void save(void *world) {
    wrapped_world *wrapped = world;
    if (!wrapped->has_history) skua_history_reset(wrapped->world, 2);
    wrapped->has_history = true;
    wrapped->saved_step = skua_world_get_step_count(wrapped->world);
    skua_history_save(wrapped->world);
}

static void restore(void *world) { skua_history_restore(native(world), ((wrapped_world *)world)->saved_step); }

const engine skua_engine = {create,   destroy,     step, add_body, remove_body, add_shape, add_terrain, add_joint,
                            position, count_awake, NULL, cast_ray, overlap_box, save,      restore};
