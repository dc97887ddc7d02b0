// Box2D behind the benchmarks' interface. It is compiled only where CMake finds Box2D installed.
#include "engine.h"
#include "memory.h"
#include "program.h"
#include "streams.h"

#include <box2d/box2d.h>
#include <stdlib.h>

typedef struct peer_world {
    b2WorldId id;
    uint8_t *image; // the last save
    int image_size, image_capacity;
} peer_world;

typedef struct overlaps {
    b2ShapeId shapes[MOST_OVERLAPS];
    int count;
} overlaps;

static b2WorldId native(void *world) { return ((peer_world *)world)->id; }
static b2Vec2 vector(skua_vec2 v) { return (b2Vec2){v.x, v.y}; }
static void *allocate(size_t size, int alignment) { return counted_allocate(size, (size_t)alignment); }

static void *create(const world_plan *plan) {
    b2SetAllocator(allocate, counted_release);
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = (b2Vec2){0, -plan->gravity};
    def.enableSleep = plan->sleep;
    def.workerCount = plan->threads;
    peer_world *world = reallocate(NULL, 1, sizeof *world);
    *world = (peer_world){b2CreateWorld(&def)};
    return world;
}

static void destroy(void *world) {
    b2DestroyWorld(native(world));
    free(((peer_world *)world)->image);
    free(world);
}

static void step(void *world) { b2World_Step(native(world), STEP_SECONDS, SUBSTEPS); }

static body_id add_body(void *world, const body_plan *plan) {
    static const b2BodyType types[] = {
        [SKUA_DYNAMIC] = b2_dynamicBody, [SKUA_STATIC] = b2_staticBody, [SKUA_KINEMATIC] = b2_kinematicBody};
    b2BodyDef def = b2DefaultBodyDef();
    def.type = types[plan->type];
    def.position = vector(plan->position);
    def.linearVelocity = vector(plan->velocity);
    def.angularVelocity = plan->spin;
    return b2StoreBodyId(b2CreateBody(native(world), &def));
}

static void remove_body(void *world, body_id body) {
    (void)world;
    b2DestroyBody(b2LoadBodyId(body));
}

static void add_shape(void *world, body_id id, const shape_plan *plan) {
    (void)world;
    b2BodyId body = b2LoadBodyId(id);
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = 1;
    def.material.friction = plan->lossless ? 0 : FRICTION;
    def.material.restitution = plan->lossless ? 1 : 0;
    def.filter.groupIndex = plan->group;
    b2Vec2 half = b2MulSV(0.5F, vector(plan->size));
    if (plan->kind == BOX) {
        b2Polygon box = b2MakeOffsetBox(half.x, half.y, vector(plan->center), b2MakeRot(plan->angle));
        b2CreatePolygonShape(body, &def, &box);
    } else if (plan->kind == CIRCLE) {
        b2CreateCircleShape(body, &def, &(b2Circle){.radius = plan->radius});
    } else {
        b2CreateCapsuleShape(body, &def, &(b2Capsule){b2Neg(half), half, plan->radius});
    }
}

// Box2D's chains collide on their right, so the points go in backwards.
static void add_terrain(void *world, body_id body, const skua_vec2 *points, int count) {
    (void)world;
    b2Vec2 *backwards = reallocate(NULL, (size_t)count, sizeof *backwards);
    for (int i = 0; i < count; i++) backwards[i] = vector(points[count - 1 - i]);
    b2ChainDef def = b2DefaultChainDef();
    def.points = backwards;
    def.count = count;
    b2CreateChain(b2LoadBodyId(body), &def);
    free(backwards);
}

static void attach(b2JointDef *def, const joint_plan *plan) {
    def->bodyIdA = b2LoadBodyId(plan->a);
    def->bodyIdB = b2LoadBodyId(plan->b);
    def->localFrameA.p = b2Body_GetLocalPoint(def->bodyIdA, vector(plan->anchor));
    def->localFrameB.p = b2Body_GetLocalPoint(def->bodyIdB, vector(plan->anchor));
}

static void add_wheel(void *world, const joint_plan *plan) {
    b2WheelJointDef def = b2DefaultWheelJointDef();
    attach(&def.base, plan);
    def.base.localFrameA.q = (b2Rot){0, 1}; // the spring lies along this frame's x
    def.enableSpring = def.enableMotor = true;
    def.hertz = plan->hertz;
    def.dampingRatio = plan->damping;
    def.motorSpeed = plan->speed;
    def.maxMotorTorque = plan->torque;
    b2CreateWheelJoint(native(world), &def);
}

static void add_hinge(void *world, const joint_plan *plan) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    attach(&def.base, plan);
    def.enableLimit = plan->limit > 0;
    def.lowerAngle = -plan->limit;
    def.upperAngle = plan->limit;
    b2CreateRevoluteJoint(native(world), &def);
}

static void add_joint(void *world, const joint_plan *plan) { (plan->wheel ? add_wheel : add_hinge)(world, plan); }

static skua_vec2 position(void *world, body_id body) {
    (void)world;
    b2Pos at = b2Body_GetPosition(b2LoadBodyId(body));
    return (skua_vec2){at.x, at.y};
}

static int count_awake(void *world) { return b2World_GetAwakeBodyCount(native(world)); }
static void finish_level(void *world) { b2World_RebuildStaticTree(native(world)); }

static float cast_ray(void *world, skua_vec2 origin, skua_vec2 move) {
    b2RayResult ray = b2World_CastRayClosest(native(world), vector(origin), vector(move), b2DefaultQueryFilter());
    return ray.hit ? ray.fraction : 1;
}

static bool collect(b2ShapeId shape, void *context) {
    overlaps *found = context;
    if (found->count < MOST_OVERLAPS) found->shapes[found->count] = shape;
    found->count++;
    return true;
}

// b2World_OverlapAABB would do less than Skua does: it compares bounds alone.
static int overlap_box(void *world, skua_bounds box) {
    b2Vec2 corners[] = {vector(box.low), {box.high.x, box.low.y}, vector(box.high), {box.low.x, box.high.y}};
    b2ShapeProxy proxy = b2MakeProxy(corners, 4, 0);
    overlaps found;
    found.count = 0;
    b2World_OverlapShape(native(world), b2Vec2_zero, &proxy, b2DefaultQueryFilter(), collect, &found);
    return found.count;
}

static void save(void *world) {
    peer_world *peer = world;
    while ((peer->image_size = b2World_Snapshot(peer->id, peer->image, peer->image_capacity)) > peer->image_capacity) {
        peer->image_capacity = 2 * peer->image_size;
        peer->image = reallocate(peer->image, (size_t)peer->image_capacity, 1);
    }
}

static void restore(void *world) {
    peer_world *peer = world;
    if (b2World_Restore(peer->id, peer->image, peer->image_size)) return;
    complain("Box2D refused its own snapshot");
    exit(EXIT_FAILED);
}

const engine box2d_engine = {create,       destroy,     step,        add_body, remove_body,
                             add_shape,    add_terrain, add_joint,   position, count_awake,
                             finish_level, cast_ray,    overlap_box, save,     restore};
