// R.U.B.E. exports: joints. Their anchors are in the bodies' frames, which is the local form of a definition.
#include "io/rube/rube.h"

#include <float.h>

// Of the step rate: stiff enough to hold against gravity within a millimetre, and slow enough for the solver.
#define SERVO_FREQUENCY 0.5F

static const skua_joint left_out = {0};

static void read_anchors(fields *joint, skua_joint_def *def) {
    def->anchor_a = sk_field_vector(joint, "anchorA", RANGE_COORDINATE);
    def->anchor_b = sk_field_vector(joint, "anchorB", RANGE_COORDINATE);
}

static void read_frames(fields *joint, skua_joint_def *def) {
    read_anchors(joint, def);
    def->reference_angle = sk_field_number(joint, "refAngle", 0, RANGE_ANGLE);
}

static vec2 read_axis(fields *joint) {
    const json_value *value = sk_field(joint, "localAxisA");
    vec2 axis = sk_value_vector(joint->loader, value ? value : sk_field(joint, "localAxis1"), RANGE_COORDINATE);
    if (is_zero(axis)) sk_load_warn(joint->loader, joint->object, "has no axis, and is given (1, 0)");
    return axis;
}

static skua_limit read_limit(fields *joint, float reach) {
    skua_limit limit = {.enabled = sk_field_flag(joint, "enableLimit", false)};
    float lower = clamp(sk_field_number(joint, "lowerLimit", 0, RANGE(-FLT_MAX, FLT_MAX)), -reach, reach);
    float upper = clamp(sk_field_number(joint, "upperLimit", 0, RANGE(-FLT_MAX, FLT_MAX)), -reach, reach);
    if (limit.enabled && lower > upper)
        sk_load_warn(joint->loader, sk_field(joint, "enableLimit"), "lowerLimit is above upperLimit; they are swapped");
    limit.low = min_of(lower, upper);
    limit.high = max_of(lower, upper);
    return limit;
}

static skua_motor read_motor(fields *joint, const char *max_key) {
    skua_motor motor = {.enabled = sk_field_flag(joint, "enableMotor", false)};
    motor.speed = sk_field_number(joint, "motorSpeed", 0, RANGE_SPEED);
    motor.max = sk_field_number(joint, max_key, 0, RANGE_EFFORT);
    return motor;
}

static skua_spring read_spring(fields *joint, const char *hertz_key, const char *damping_key) {
    skua_spring spring = {.hertz = sk_field_number(joint, hertz_key, 0, RANGE_SPRING)};
    spring.damping = sk_field_number(joint, damping_key, 0, RANGE_SPRING);
    spring.enabled = spring.hertz > 0;
    if (!spring.enabled && sk_field_number(joint, "stiffness", 0, RANGE_EFFORT) > 0)
        sk_load_warn(joint->loader, sk_field(joint, "stiffness"),
                     "is not honoured; give the spring as \"%s\", in hertz", hertz_key);
    return spring;
}

static void read_revolute(fields *joint, skua_joint_def *def) {
    read_frames(joint, def);
    def->limit = read_limit(joint, SKUA_MAX_ANGLE);
    def->motor = read_motor(joint, "maxMotorTorque");
}

static void read_prismatic(fields *joint, skua_joint_def *def) {
    read_frames(joint, def);
    def->axis = read_axis(joint);
    def->limit = read_limit(joint, SKUA_MAX_COORDINATE);
    def->motor = read_motor(joint, "maxMotorForce");
}

static void read_wheel(fields *joint, skua_joint_def *def) {
    read_anchors(joint, def);
    def->axis = read_axis(joint);
    def->motor = read_motor(joint, "maxMotorTorque");
    def->spring = read_spring(joint, "springFrequency", "springDampingRatio");
}

static void read_distance(fields *joint, skua_joint_def *def) {
    read_anchors(joint, def);
    def->length = sk_field_number(joint, "length", 0, RANGE_LENGTH);
    def->spring = read_spring(joint, "frequency", "dampingRatio");
}

static void read_rope(fields *joint, skua_joint_def *def) {
    read_anchors(joint, def);
    def->length = sk_field_number(joint, "maxLength", 0, RANGE_LENGTH);
    def->limit = (skua_limit){.enabled = true, .high = def->length};
}

static void read_weld(fields *joint, skua_joint_def *def) {
    read_frames(joint, def);
    def->spring = read_spring(joint, "frequency", "dampingRatio");
}

static void read_brakes(fields *joint, skua_joint_def *def) {
    def->linear_motor =
        (skua_linear_motor){.enabled = true, .max = sk_field_number(joint, "maxForce", 0, RANGE_EFFORT)};
    def->motor = (skua_motor){.enabled = true, .max = sk_field_number(joint, "maxTorque", 0, RANGE_EFFORT)};
}

static void read_friction(fields *joint, skua_joint_def *def) {
    read_anchors(joint, def);
    read_brakes(joint, def);
}

// Box2D's motor joint closes a fixed share of its error in each step, with limited effort. So does a stiff spring
// that is heavily damped: in a substep of h it closes h·ω / (2·damping + h·ω) of its stretch.
static skua_spring servo(skua_world_def world, float share_of_step, float max) {
    // The share of a substep that compounds to that of a step, by the (1, 1) Padé form of 1 - (1 - share)^(1/n).
    float substeps = (float)world.substeps;
    float share = share_of_step / (substeps - share_of_step * (substeps - 1) / 2);
    float phase = TURN * SERVO_FREQUENCY / substeps; // h·ω
    float damping = min_of(phase * (1 - share) / (2 * share), RANGE_SPRING.high);
    return (skua_spring){.enabled = max > 0, .hertz = SERVO_FREQUENCY * world.hz, .damping = damping, .max = max};
}

static void read_motor_joint(fields *joint, skua_joint_def *def) {
    const json_value *offset = sk_field(joint, "linearOffset"); // editors before 1.7 put it in anchorA
    def->anchor_a = sk_value_vector(joint->loader, offset ? offset : sk_field(joint, "anchorA"), RANGE_COORDINATE);
    def->reference_angle = sk_field_number(joint, "refAngle", 0, RANGE_ANGLE);
    read_brakes(joint, def);
    float correction = min_of(sk_field_number(joint, "correctionFactor", 0, RANGE_AMOUNT), 1);
    if (correction == 0) return; // it then only resists motion
    skua_world_def world = skua_world_get(joint->loader->world);
    def->linear_spring = servo(world, correction, def->linear_motor.max);
    def->spring = servo(world, correction, def->motor.max);
    def->linear_motor = (skua_linear_motor){0};
    def->motor = (skua_motor){0};
}

// Body A plays no part in Box2D's mouse joint, and both of its points are in the world.
static void read_mouse(fields *joint, skua_joint_def *def) {
    def->a = (skua_body){0};
    def->anchor_a = sk_field_vector(joint, "target", RANGE_COORDINATE);
    def->anchor_b =
        skua_body_to_local(joint->loader->world, def->b, sk_field_vector(joint, "anchorB", RANGE_COORDINATE));
    def->linear_spring = read_spring(joint, "frequency", "dampingRatio");
    def->linear_spring.max = sk_field_number(joint, "maxForce", 0, RANGE_EFFORT);
    def->linear_spring.enabled &= def->linear_spring.max > 0;
}

// Box2D's pulley holds its length both ways.
static void read_pulley(fields *joint, skua_joint_def *def) {
    read_anchors(joint, def);
    def->ground_a = sk_field_vector(joint, "groundAnchorA", RANGE_COORDINATE);
    def->ground_b = sk_field_vector(joint, "groundAnchorB", RANGE_COORDINATE);
    def->ratio = sk_field_number(joint, "ratio", 0, RANGE_SIGNED);
    def->length = sk_field_number(joint, "lengthA", 0, RANGE_LENGTH);
    def->length += def->ratio * sk_field_number(joint, "lengthB", 0, RANGE_LENGTH);
    def->rigid = true;
}

typedef struct joint_kind {
    const char *name;
    skua_joint_type type;
    void (*read)(fields *joint, skua_joint_def *def);
} joint_kind;

static const joint_kind *read_kind(fields *joint) {
    static const joint_kind kinds[] = {
        {"revolute", SKUA_JOINT_REVOLUTE, read_revolute}, {"prismatic", SKUA_JOINT_PRISMATIC, read_prismatic},
        {"wheel", SKUA_JOINT_WHEEL, read_wheel},          {"distance", SKUA_JOINT_DISTANCE, read_distance},
        {"rope", SKUA_JOINT_DISTANCE, read_rope},         {"weld", SKUA_JOINT_WELD, read_weld},
        {"friction", SKUA_JOINT_MOTOR, read_friction},    {"motor", SKUA_JOINT_MOTOR, read_motor_joint},
        {"mouse", SKUA_JOINT_MOTOR, read_mouse},          {"pulley", SKUA_JOINT_PULLEY, read_pulley}};
    loader *loader = joint->loader;
    const json_value *type = sk_field(joint, "type");
    if (!type) sk_load_warn(loader, joint->object, "is left out: it has no type");
    if (!sk_value_is(loader, type, JSON_KIND_STRING)) return NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (sk_json_equals(&loader->document, type, kinds[i].name)) return &kinds[i];
    sk_load_warn(loader, joint->object, "is left out: Skua has no \"%s\" joint",
                 sk_json_excerpt(&loader->document, type).text);
    return NULL;
}

static bool read_end(fields *joint, const char *key, skua_body *body) {
    loader *loader = joint->loader;
    int index = (int)sk_field_integer(joint, key, 0, INT32_MIN, INT32_MAX);
    bool exists = index >= 0 && (uint32_t)index < loader->bodies.count;
    if (exists)
        *body = loader->bodies.items[index];
    else
        sk_load_warn(loader, joint->object, "is left out: its %s is %d, and there is no such body", key, index);
    return exists;
}

// An export keeps the numbers of a part that is off, for the game to turn on.
static skua_joint create(fields *joint, skua_joint_def def) {
    loader *loader = joint->loader;
    name_text name = sk_load_name(joint);
    if (loader->failed) return left_out;
    def.name = name.text;
    def.limit.as_given = def.motor.as_given = def.spring.as_given = true;
    def.linear_motor.as_given = def.linear_spring.as_given = true;
    skua_joint made = skua_joint_create(loader->world, &def);
    sk_load_created(loader, loader->world, joint->object, made.id);
    return made;
}

static skua_joint add_joint(loader *loader, const json_value *object) {
    fields joint = sk_fields_open(loader, object);
    const joint_kind *kind = read_kind(&joint);
    skua_joint_def def = {.local = true, .collide = sk_field_flag(&joint, "collideConnected", false)};
    if (!kind || !read_end(&joint, "bodyA", &def.a) || !read_end(&joint, "bodyB", &def.b)) return left_out;
    def.type = kind->type;
    kind->read(&joint, &def);
    if (def.a.id == def.b.id)
        sk_load_warn(loader, object, "is left out: it joins a body to itself");
    else if (def.type == SKUA_JOINT_PULLEY && def.ratio <= 0)
        sk_load_warn(loader, object, "is left out: its ratio is not above 0");
    else
        return create(&joint, def);
    return left_out;
}

typedef ARRAY(skua_joint) joint_list;

// Returns the body that the gear drives through this joint, or a zero handle after a warning.
static skua_body read_geared_joint(fields *gear, const char *key, const joint_list *joints, skua_joint *joint) {
    loader *loader = gear->loader;
    int index = (int)sk_field_integer(gear, key, 0, INT32_MIN, INT32_MAX);
    *joint = index >= 0 && (uint32_t)index < joints->count ? joints->items[index] : left_out;
    const char *fault = "there is no such joint";
    if (joint->id) {
        skua_joint_def def = skua_joint_get(loader->world, *joint);
        if (def.type != SKUA_JOINT_REVOLUTE && def.type != SKUA_JOINT_PRISMATIC)
            fault = "that joint is neither revolute nor prismatic";
        else if (skua_body_get(loader->world, def.b).type == SKUA_STATIC)
            fault = "that joint's bodyB is static";
        else
            return def.b;
    }
    sk_load_warn(loader, gear->object, "is left out: its %s is %d, and %s", key, index, fault);
    return (skua_body){0};
}

static void add_gear(loader *loader, const json_value *object, const joint_list *joints) {
    fields gear = sk_fields_open(loader, object);
    skua_joint_def def = {.type = SKUA_JOINT_GEAR, .collide = sk_field_flag(&gear, "collideConnected", false)};
    def.ratio = sk_field_number(&gear, "ratio", 0, RANGE_SIGNED);
    skua_body a = read_geared_joint(&gear, "joint1", joints, &def.joint_a);
    skua_body b = a.id ? read_geared_joint(&gear, "joint2", joints, &def.joint_b) : a;
    if (!b.id) return;
    if (a.id == b.id)
        sk_load_warn(loader, object, "is left out: it joins a body to itself");
    else if (def.ratio == 0)
        sk_load_warn(loader, object, "is left out: its ratio is 0");
    else
        create(&gear, def);
}

static bool is_gear(loader *loader, const json_value *object) {
    fields joint = sk_fields_open(loader, object);
    const json_value *type = sk_field(&joint, "type");
    return type && sk_json_equals(&loader->document, type, "gear");
}

// A gear's indices count the other joints alone, wherever the gears stand in the list. One left out keeps its place.
void sk_rube_add_joints(loader *loader, const json_value *list) {
    joint_list joints = {0};
    for (items all = sk_items(loader, list); sk_items_next(&all);) {
        if (is_gear(loader, all.item)) continue;
        skua_joint made = add_joint(loader, all.item);
        sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, joints, made));
    }
    for (items all = sk_items(loader, list); sk_items_next(&all);)
        if (is_gear(loader, all.item)) add_gear(loader, all.item, &joints);
    ARRAY_FREE(&loader->heap, joints);
}
