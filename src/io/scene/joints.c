// Skua's scene format: joints. A type is asked only for the keys that it takes, so any other is an unknown key.
#include "io/scene/scene.h"
#include "world/joint_def.h"

// The world is an explicit null, so that a forgotten end does not quietly pin a body to it.
static skua_body read_end(fields *joint, const char *key) {
    const json_value *value = sk_field_given(joint, key);
    if (!value && !joint->missing) joint->missing = key;
    return sk_scene_find_body(joint->loader, value && value->kind != JSON_KIND_NULL ? value : NULL);
}

static skua_limit read_limit(fields *joint) {
    const json_value *value = sk_field(joint, "limit");
    vec2 ends = sk_value_vector(joint->loader, value, RANGE_SIGNED);
    if (value && ends.x > ends.y)
        sk_load_fail(joint->loader, value, "is [low, high], but the first is above the second");
    return (skua_limit){.enabled = value != NULL, .low = ends.x, .high = ends.y};
}

static skua_motor read_motor(fields *joint) {
    fields part = sk_fields_open(joint->loader, sk_field(joint, "motor"));
    skua_motor motor = {.enabled = part.object != NULL, .as_given = true};
    motor.speed = sk_field_number(&part, "speed", 0, RANGE_SPEED);
    motor.max = sk_needed_number(&part, "max", RANGE_EFFORT);
    sk_fields_close(&part);
    return motor;
}

static skua_linear_motor read_linear_motor(fields *joint) {
    fields part = sk_fields_open(joint->loader, sk_field(joint, "linear_motor"));
    skua_linear_motor motor = {.enabled = part.object != NULL, .as_given = true};
    motor.velocity = sk_field_vector(&part, "velocity", RANGE_SPEED);
    motor.max = sk_needed_number(&part, "max", RANGE_EFFORT);
    sk_fields_close(&part);
    return motor;
}

static skua_spring read_spring(fields *joint, const char *key, bool takes_target) {
    fields part = sk_fields_open(joint->loader, sk_field(joint, key));
    skua_spring spring = {.enabled = part.object != NULL, .as_given = true};
    spring.hertz = sk_needed_number(&part, "hertz", RANGE_SPRING);
    spring.damping = sk_field_number(&part, "damping", 0, RANGE_SPRING);
    if (takes_target) spring.target = sk_field_number(&part, "target", 0, RANGE_ANGLE);
    const json_value *max = sk_field(&part, "max");
    spring.max = sk_value_number(part.loader, max, RANGE_EFFORT);
    if (max && spring.max == 0) sk_load_fail(part.loader, max, "must be above 0; leave it out for no limit");
    sk_fields_close(&part);
    return spring;
}

static void read_length(fields *joint, skua_joint_def *def) {
    const json_value *given = def->local ? sk_field_needed(joint, "length") : sk_field(joint, "length");
    if (given) def->length = sk_value_number(joint->loader, given, RANGE_LENGTH);
}

static void read_placement(fields *joint, skua_joint_def *def) {
    bool has_length = def->type == SKUA_JOINT_DISTANCE || def->type == SKUA_JOINT_PULLEY;
    def->local = sk_field_flag(joint, "local", false);
    if (def->local || has_length) {
        def->anchor_a = sk_needed_vector(joint, "anchor_a", RANGE_COORDINATE);
        def->anchor_b = sk_needed_vector(joint, "anchor_b", RANGE_COORDINATE);
    } else {
        def->anchor = sk_needed_vector(joint, "anchor", RANGE_COORDINATE);
    }
    if (has_length)
        read_length(joint, def);
    else if (def->local)
        def->reference_angle = sk_field_number(joint, "reference_angle", 0, RANGE_ANGLE);
    if (def->type == SKUA_JOINT_PRISMATIC || def->type == SKUA_JOINT_WHEEL) {
        vec2 axis = sk_scene_direction(joint, "axis");
        if (!is_zero(axis)) def->axis = axis;
    }
}

static void read_drive(fields *joint, skua_joint_def *def) {
    def->spring = read_spring(joint, "spring", true);
    if (def->type != SKUA_JOINT_WELD) {
        def->limit = read_limit(joint);
        def->motor = read_motor(joint);
    }
    if (def->type == SKUA_JOINT_MOTOR) {
        def->linear_motor = read_linear_motor(joint);
        def->linear_spring = read_spring(joint, "linear_spring", false);
    }
}

static void read_pulley(fields *joint, skua_joint_def *def) {
    def->ground_a = sk_needed_vector(joint, "ground_a", RANGE_COORDINATE);
    def->ground_b = sk_needed_vector(joint, "ground_b", RANGE_COORDINATE);
    def->ratio = sk_field_number(joint, "ratio", 1, RANGE_POSITIVE);
    def->rigid = sk_field_flag(joint, "rigid", false);
}

// The scene's joints, for gears to refer to.
typedef struct joint_list {
    directory directory;
    ARRAY(json_name) names;
    ARRAY(skua_joint) made; // so far, in the file's order
} joint_list;

static skua_joint read_geared_joint(fields *gear, const char *key, const joint_list *joints) {
    loader *loader = gear->loader;
    const json_value *reference = sk_field_needed(gear, key);
    if (!reference) return (skua_joint){0};
    uint32_t index = sk_scene_look_up(loader, &joints->directory, reference);
    if (index < joints->made.count) return joints->made.items[index];
    sk_load_fail(loader, reference, "that joint must come before the gear in \"joints\"");
    return (skua_joint){0};
}

static void read_gear(fields *joint, skua_joint_def *def, const joint_list *joints) {
    def->joint_a = read_geared_joint(joint, "joint_a", joints);
    def->joint_b = read_geared_joint(joint, "joint_b", joints);
    const json_value *ratio = sk_field(joint, "ratio");
    if (ratio) def->ratio = sk_value_number(joint->loader, ratio, RANGE_SIGNED);
    if (ratio && def->ratio == 0) sk_load_fail(joint->loader, ratio, "must not be 0");
}

// Far from the origin, the file's anchors are more precise than the definition's floats.
static void refine_anchors(fields *joint, const skua_joint_def *def, skua_joint made) {
    if (def->local || def->type == SKUA_JOINT_GEAR) return;
    bool two = def->type == SKUA_JOINT_DISTANCE || def->type == SKUA_JOINT_PULLEY;
    const vec2 remainders[] = {sk_field_remainder(joint, two ? "anchor_a" : "anchor"),
                               sk_field_remainder(joint, two ? "anchor_b" : "anchor")};
    if (!is_zero(remainders[0]) || !is_zero(remainders[1]))
        sk_joint_refine(joint->loader->world, id_in(made.id), remainders, def->length == SKUA_AUTO);
}

static void add_joint(loader *loader, const json_value *object, joint_list *joints) {
    static const char *const types[] = {
        [SKUA_JOINT_REVOLUTE] = "revolute", [SKUA_JOINT_PRISMATIC] = "prismatic", [SKUA_JOINT_WHEEL] = "wheel",
        [SKUA_JOINT_DISTANCE] = "distance", [SKUA_JOINT_WELD] = "weld",           [SKUA_JOINT_MOTOR] = "motor",
        [SKUA_JOINT_GEAR] = "gear",         [SKUA_JOINT_PULLEY] = "pulley"};
    fields joint = sk_fields_open(loader, object);
    skua_joint_def def =
        skua_joint_defaults((skua_joint_type)sk_field_choice(&joint, "type", -1, types, COUNT_OF(types)));
    if (def.type == SKUA_JOINT_GEAR) {
        read_gear(&joint, &def, joints);
    } else {
        def.a = read_end(&joint, "a");
        def.b = read_end(&joint, "b");
        read_placement(&joint, &def);
        (def.type == SKUA_JOINT_PULLEY ? read_pulley : read_drive)(&joint, &def);
    }
    def.break_force = sk_field_number(&joint, "break_force", 0, RANGE_POSITIVE);
    def.break_torque = sk_field_number(&joint, "break_torque", 0, RANGE_POSITIVE);
    def.collide = sk_field_flag(&joint, "collide", false);
    def.user_data = sk_field_unsigned(&joint, "user_data");
    name_text name = sk_load_name(&joint);
    def.name = name.text;
    if (!sk_fields_close(&joint)) return;
    skua_joint made = skua_joint_create(loader->world, &def);
    if (!sk_load_created(loader, loader->world, object, made.id)) return;
    refine_anchors(&joint, &def, made);
    sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, joints->made, made));
}

void sk_scene_add_joints(loader *loader, const json_value *list) {
    joint_list joints = {0};
    uint32_t count = 0;
    for (items all = sk_items(loader, list); sk_items_next(&all); count++) {
        fields joint = sk_fields_open(loader, all.item);
        const json_value *name = sk_field(&joint, "name");
        if (sk_value_is(loader, name, JSON_KIND_STRING))
            sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, joints.names, (json_name){name, count}));
    }
    sk_json_sort(&loader->document, joints.names.items, joints.names.count);
    joints.directory = (directory){"joint", "joints", joints.names.items, joints.names.count, count};
    for (items all = sk_items(loader, list); sk_items_next(&all);) add_joint(loader, all.item, &joints);
    ARRAY_FREE(&loader->heap, joints.names);
    ARRAY_FREE(&loader->heap, joints.made);
}
