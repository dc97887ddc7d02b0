#include "scene.h"

#include "program.h"

#include <stdlib.h>

scene open_scene(const engine *engine, const workload *workload, world_plan plan) {
    plan.gravity = workload->weightless ? 0 : 9.81F;
    plan.sleep = workload->sleep;
    scene scene = {engine, engine->create(&plan)};
    workload->build(&scene, workload->count);
    if (engine->finish_level) engine->finish_level(scene.world);
    return scene;
}

void close_scene(scene *scene) {
    scene->engine->destroy(scene->world);
    free(scene->movers);
}

// A linear congruential generator with the constants of Knuth's MMIX. Its top 24 bits fit a float.
float random_between(scene *scene, float low, float high) {
    scene->random_state = scene->random_state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(scene->random_state >> 40) * 0x1p-24F;
}

skua_vec2 random_vector(scene *scene, float low, float high) {
    float x = random_between(scene, low, high);
    return (skua_vec2){x, random_between(scene, low, high)};
}

shape_plan box_of(float width, float height) { return (shape_plan){BOX, {width, height}}; }
shape_plan circle_of(float radius) { return (shape_plan){CIRCLE, .radius = radius}; }

shape_plan assorted_shape(int index, float size) {
    if (index % 3 == 0) return box_of(size, 0.8F * size);
    if (index % 3 == 1) return circle_of(size / 2);
    return (shape_plan){CAPSULE, {size / 2, 0}, .radius = size / 4};
}

body_id add_moving(scene *scene, body_plan body, shape_plan shape) {
    body_id id = scene->engine->add_body(scene->world, &body);
    scene->engine->add_shape(scene->world, id, &shape);
    if (body.type != SKUA_DYNAMIC) return id;
    if (scene->mover_count == scene->mover_capacity) {
        scene->mover_capacity = 2 * scene->mover_capacity + 256;
        scene->movers = reallocate(scene->movers, (size_t)scene->mover_capacity, sizeof *scene->movers);
    }
    return scene->movers[scene->mover_count++] = id;
}

body_id add_dynamic(scene *scene, float x, float y, shape_plan shape) {
    return add_moving(scene, (body_plan){SKUA_DYNAMIC, {x, y}}, shape);
}

body_id add_static(scene *scene, float x, float y, shape_plan shape) {
    return add_moving(scene, (body_plan){SKUA_STATIC, {x, y}}, shape);
}

void add_bin(scene *scene, float width, float height) {
    add_static(scene, width / 2, -1, box_of(width + 4, 2));
    add_static(scene, -1, height / 2, box_of(2, height));
    add_static(scene, width + 1, height / 2, box_of(2, height));
}
