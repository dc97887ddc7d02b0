// The workloads that have joints.
#include "program.h"
#include "scene.h"

#include <stdlib.h>

static void add_hinge(scene *scene, body_id a, body_id b, skua_vec2 anchor, float limit) {
    scene->engine->add_joint(scene->world, &(joint_plan){a, b, anchor, limit});
}

// A square of beads, each hinged to its neighbours. It hangs from every fourth bead of its top row, in a gust.
void build_net(scene *scene, int side) {
    const float spacing = 0.5F;
    body_id *latest = reallocate(NULL, (size_t)side, sizeof *latest); // in each column
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            skua_vec2 at = {spacing * column, spacing * (side - row)};
            body_plan plan = {SKUA_DYNAMIC, at, {0.05F * row, 0}};
            if (row == 0 && column % 4 == 0) plan.type = SKUA_STATIC;
            shape_plan shape = circle_of(0.2F);
            shape.group = -1;
            body_id bead = add_moving(scene, plan, shape);
            if (row > 0) add_hinge(scene, latest[column], bead, (skua_vec2){at.x, at.y + spacing / 2}, 0);
            if (column > 0) add_hinge(scene, latest[column - 1], bead, (skua_vec2){at.x - spacing / 2, at.y}, 0);
            latest[column] = bead;
        }
    }
    free(latest);
}

// A capsule that is hinged to its parent at `from`.
typedef struct bone {
    int parent;
    skua_vec2 from, to;
    float radius, limit;
} bone;

static const bone skeleton[] = {
    {-1, {0, 0.95F}, {0, 1.15F}, 0.14F},                // belly
    {0, {0, 1.2F}, {0, 1.42F}, 0.16F, 0.4F},            // chest
    {1, {0, 1.62F}, {0, 1.72F}, 0.11F, 0.6F},           // head
    {1, {-0.18F, 1.45F}, {-0.48F, 1.45F}, 0.06F, 1.5F}, // arms
    {3, {-0.5F, 1.45F}, {-0.8F, 1.45F}, 0.05F, 1.2F},
    {1, {0.18F, 1.45F}, {0.48F, 1.45F}, 0.06F, 1.5F},
    {5, {0.5F, 1.45F}, {0.8F, 1.45F}, 0.05F, 1.2F},
    {0, {-0.1F, 0.9F}, {-0.15F, 0.5F}, 0.08F, 1}, // legs
    {7, {-0.15F, 0.47F}, {-0.15F, 0.07F}, 0.06F, 1.2F},
    {0, {0.1F, 0.9F}, {0.15F, 0.5F}, 0.08F, 1},
    {9, {0.15F, 0.47F}, {0.15F, 0.07F}, 0.06F, 1.2F},
};

static void add_ragdoll(scene *scene, skua_vec2 feet, int group) {
    body_id bodies[COUNT_OF(skeleton)] = {0};
    skua_vec2 velocity = random_vector(scene, -2, 2);
    for (size_t i = 0; i < COUNT_OF(skeleton); i++) {
        const bone *bone = &skeleton[i];
        skua_vec2 root = {feet.x + bone->from.x, feet.y + bone->from.y};
        skua_vec2 line = {bone->to.x - bone->from.x, bone->to.y - bone->from.y};
        bodies[i] = add_moving(scene, (body_plan){SKUA_DYNAMIC, {root.x + line.x / 2, root.y + line.y / 2}, velocity},
                               (shape_plan){CAPSULE, line, .radius = bone->radius, .group = group});
        if (bone->parent >= 0) add_hinge(scene, bodies[bone->parent], bodies[i], root, bone->limit);
    }
}

// They fall in a heap, ten deep.
void build_ragdolls(scene *scene, int count) {
    int columns = count / 10;
    add_bin(scene, 2.0F * columns, 30);
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        add_ragdoll(scene, (skua_vec2){1 + 2.0F * (i % columns), 0.5F + 2.1F * row}, -1 - i);
    }
}

static float hill_height(float x) { return 1.2F * skua_sin(0.11F * x) + 0.15F * skua_sin(0.7F * x); }

static void add_vehicle(scene *scene, float x) {
    float y = hill_height(x) + 1.3F;
    joint_plan axle = {.wheel = true, .hertz = 5, .damping = 0.7F, .speed = -20, .torque = 3};
    axle.a = add_dynamic(scene, x, y, box_of(3, 0.5F));
    for (int side = -1; side <= 1; side += 2) {
        axle.anchor = (skua_vec2){x + 1.1F * side, y - 0.45F};
        axle.b = add_dynamic(scene, axle.anchor.x, axle.anchor.y, circle_of(0.45F));
        scene->engine->add_joint(scene->world, &axle);
    }
}

// A convoy drives over hills that are one chain.
void build_vehicles(scene *scene, int count) {
    const float gap = 10, edge = 0.5F, run_out = 100;
    int point_count = (int)((gap * count + 2 * run_out) / edge);
    skua_vec2 *points = reallocate(NULL, (size_t)point_count, sizeof *points);
    for (int i = 0; i < point_count; i++) points[i] = (skua_vec2){edge * i - run_out, hill_height(edge * i - run_out)};
    body_id ground = scene->engine->add_body(scene->world, &(body_plan){SKUA_STATIC});
    scene->engine->add_terrain(scene->world, ground, points, point_count);
    free(points);
    for (int i = 0; i < count; i++) add_vehicle(scene, gap * i);
}
