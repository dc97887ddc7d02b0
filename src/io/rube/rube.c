// R.U.B.E. exports: the world and its bodies. An absent field is zero or false unless the format says otherwise.
#include "io/rube/rube.h"

enum {
    USUAL_ITERATIONS = 8,
    USUAL_SUBSTEPS = 4, // a substep passes over the constraints twice, so these do the work of the usual iterations
    MOST_SUBSTEPS = 16  // authors who ask for hundreds of iterations are well served by this many
};

// Relative to the inertia about the origin: what rounding can leave when the centre's share is taken from it.
#define INERTIA_ROUNDING 1e-4

static void warn_of_switch(fields *world, const char *key, bool ours, const char *consequence) {
    if (sk_field_flag(world, key, ours) != ours)
        sk_load_warn(world->loader, sk_field(world, key), "%s is not honoured; %s", ours ? "false" : "true",
                     consequence);
}

static bool create_world(fields *world) {
    skua_world_def def = {.gravity = sk_field_vector(world, "gravity", RANGE_SIGNED)};
    def.never_sleep = !sk_field_flag(world, "allowSleep", false);
    def.hz = sk_field_number(world, "stepsPerSecond", 0, RANGE_HZ);
    int64_t iterations = sk_field_integer(world, "velocityIterations", USUAL_ITERATIONS, 0, INT32_MAX);
    def.substeps = (int)clamp((float)iterations * USUAL_SUBSTEPS / USUAL_ITERATIONS, USUAL_SUBSTEPS, MOST_SUBSTEPS);

    warn_of_switch(world, "warmStarting", true, "the solver always starts from the last step's impulses");
    warn_of_switch(world, "continuousPhysics", true, "fast bodies are always swept against static ones");
    warn_of_switch(world, "subStepping", false, "a step is never cut short at an impact");
    warn_of_switch(world, "autoClearForces", true, "every step clears the applied forces");
    const json_value *objects = sk_field(world, "object");
    if (objects && objects->size > 0) sk_load_warn(world->loader, objects, "placed instances of objects are left out");
    return sk_load_create_world(world->loader, def);
}

// The stored mass always overrides the fixtures' densities, and its inertia is about the body's origin.
static skua_mass read_mass(fields *body, bool fixed_rotation) {
    skua_mass mass = {.mass = sk_field_number(body, "massData-mass", 0, RANGE_SIGNED)};
    if (mass.mass <= 0) mass.mass = 1;
    mass.center = sk_field_vector(body, "massData-center", RANGE_COORDINATE);
    double about_origin = sk_field_number(body, "massData-I", 0, RANGE_SIGNED);
    double x = mass.center.x, y = mass.center.y, central = about_origin - mass.mass * (x * x + y * y);

    // A body with a fixed rotation stores the centre's share alone, so what is left of it is rounding.
    double rounding = INERTIA_ROUNDING * about_origin;
    if (about_origin > 0 && central > (fixed_rotation ? rounding : 0)) mass.inertia = (float)central;
    if (about_origin > 0 && mass.inertia == 0 && !fixed_rotation)
        sk_load_warn(body->loader, sk_field(body, "massData-I"),
                     "leaves no inertia about the centre of mass, so the body will not turn");
    return mass;
}

static void read_motion(fields *body, skua_body_def *def) {
    def->velocity = sk_field_vector(body, "linearVelocity", RANGE_SPEED);
    def->angular_velocity = sk_field_number(body, "angularVelocity", 0, RANGE_SPEED);
    if (def->type == SKUA_KINEMATIC && def->asleep && (!is_zero(def->velocity) || def->angular_velocity != 0))
        sk_load_warn(body->loader, body->object, "starts awake: a kinematic body with a velocity cannot sleep");
    if (def->type != SKUA_DYNAMIC) return;
    def->mass = read_mass(body, def->fixed_rotation);
    // Box2D is given the velocity before the mass, and so takes it for the origin's.
    vec2 arm = rotate((vec2){skua_cos(def->angle), skua_sin(def->angle)}, def->mass.center);
    def->velocity = add(def->velocity, scale(left_of(arm), def->angular_velocity));
    def->fixed_rotation |= def->mass.inertia == 0;
    if (def->angular_velocity != 0 && def->fixed_rotation)
        sk_load_warn(body->loader, sk_field(body, "angularVelocity"), "is not honoured on a body that cannot turn");
}

static void add_body(loader *loader, const json_value *object) {
    static const skua_body_type types[] = {SKUA_STATIC, SKUA_KINEMATIC, SKUA_DYNAMIC};
    fields fields = sk_fields_open(loader, object);
    name_text name = sk_load_name(&fields);
    skua_body_def def = skua_body_defaults();
    def.name = name.text;
    def.type = types[sk_field_integer(&fields, "type", 0, 0, COUNT_OF(types) - 1)];
    def.position = sk_field_vector(&fields, "position", RANGE_COORDINATE);
    def.angle = sk_field_number(&fields, "angle", 0, RANGE_ANGLE);
    def.linear_damping = sk_field_number(&fields, "linearDamping", 0, RANGE_AMOUNT);
    def.angular_damping = sk_field_number(&fields, "angularDamping", 0, RANGE_AMOUNT);
    def.gravity_scale = sk_field_number(&fields, "gravityScale", 1, RANGE_SIGNED);
    def.fixed_rotation = sk_field_flag(&fields, "fixedRotation", false);
    def.bullet = sk_field_flag(&fields, "bullet", false);
    def.asleep = !sk_field_flag(&fields, "awake", false);
    def.never_sleep = !sk_field_flag(&fields, "allowSleep", true);
    def.disabled = !sk_field_flag(&fields, "active", sk_field_flag(&fields, "enabled", true)); // "enabled" in 2.4
    if (def.type != SKUA_STATIC) read_motion(&fields, &def);
    skua_body body;
    if (sk_load_create_body(loader, object, &def, &body))
        sk_rube_add_fixtures(loader, sk_field(&fields, "fixture"), body);
}

void sk_rube_read(loader *loader, const json_value *root) {
    fields world = sk_fields_open(loader, root);
    if (!create_world(&world)) return;
    for (items list = sk_items(loader, sk_field(&world, "body")); sk_items_next(&list);) add_body(loader, list.item);
    sk_rube_add_joints(loader, sk_field(&world, "joint"));
}
