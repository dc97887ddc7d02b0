// Skua's scene format: the world, its bodies and its airplanes.
#include "io/scene/scene.h"

#include "world/table.h"

#include <string.h>

enum { FORMAT_VERSION = 2 };

static void create_world(loader *loader, const json_value *object) {
    fields world = sk_fields_open(loader, object);
    skua_world_def def = skua_world_defaults();
    def.units_per_meter =
        sk_field_number(&world, "units_per_meter", 1, RANGE(SKUA_MIN_UNITS_PER_METER, SKUA_MAX_UNITS_PER_METER));
    def.gravity = (vec2){0, -9.81F * def.units_per_meter};
    const json_value *gravity = sk_field(&world, "gravity");
    if (gravity) def.gravity = sk_value_vector(loader, gravity, RANGE_SIGNED);
    def.hz = sk_field_number(&world, "hz", def.hz, RANGE_HZ);
    def.substeps = (int)sk_field_integer(&world, "substeps", def.substeps, 1, SKUA_MAX_SUBSTEPS);
    def.accuracy_budget =
        (int)sk_field_integer(&world, "accuracy_budget", def.accuracy_budget, 0, SKUA_MAX_ACCURACY_BUDGET);
    def.never_sleep = !sk_field_flag(&world, "sleep", true);
    def.bounce_threshold = sk_field_number(&world, "bounce_threshold", def.bounce_threshold, RANGE(0, SKUA_MAX_SPEED));
    def.hit_threshold = sk_field_number(&world, "hit_threshold", def.hit_threshold, RANGE(0, SKUA_MAX_SPEED));
    def.rewind_limit = sk_field_number(&world, "rewind_limit", def.rewind_limit, RANGE(0, MOST_REWIND_LIMIT));
    def.report_moves = sk_field_flag(&world, "report_moves", false);
    if (sk_fields_close(&world)) sk_load_create_world(loader, def);
}

const char *sk_scene_body_name(fields *body) {
    loader *loader = body->loader;
    const json_value *value = sk_field(body, "name");
    if (!sk_value_is(loader, value, JSON_KIND_STRING)) return NULL;
    const char *name = json_text(&loader->document, value);
    if (value->size > SKUA_MAX_NAME) sk_load_fail(loader, value, "is longer than %d bytes", SKUA_MAX_NAME);
    if (strlen(name) != value->size) sk_load_fail(loader, value, "must not hold the character \\u0000");
    sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, loader->names, (json_name){value, loader->bodies.count}));
    return name;
}

static void read_motion(fields *body, skua_body_def *def) {
    static const char *const types[] = {
        [SKUA_DYNAMIC] = "dynamic", [SKUA_STATIC] = "static", [SKUA_KINEMATIC] = "kinematic"};
    def->type = (skua_body_type)sk_field_choice(body, "type", SKUA_DYNAMIC, types, COUNT_OF(types));
    def->position = sk_field_vector(body, "position", RANGE_COORDINATE);
    def->angle = sk_field_number(body, "angle", 0, RANGE_ANGLE);
    def->velocity = sk_field_vector(body, "velocity", RANGE_SPEED);
    def->angular_velocity = sk_field_number(body, "angular_velocity", 0, RANGE_SPEED);
#define READ(name, member, fallback, least, most)                                                                      \
    def->name = sk_field_number(body, #name, fallback, RANGE(least, most));
    BODY_SETTINGS(READ)
    def->fixed_rotation = sk_field_flag(body, "fixed_rotation", false);
    def->bullet = sk_field_flag(body, "bullet", false);
    def->asleep = !sk_field_flag(body, "awake", true);
    def->never_sleep = sk_field_flag(body, "never_sleep", false);
    def->disabled = sk_field_flag(body, "disabled", false);
}

// The shapes are weighed in a world of their own, because giving a body its mass after they are added would wake it.
static skua_mass weigh_shapes(loader *loader, const json_value *shapes) {
    skua_host host = {.allocator = loader->options.host.allocator};
    skua_world *scales =
        skua_world_create(&(skua_world_def){.host = host, .units_per_meter = loader->world->globals.unit});
    skua_mass mass = {.mass = 1};
    sk_load_allocated(loader, scales != NULL);
    if (!scales) return mass;
    scales->allows_any_mass = true;
    skua_body body = skua_body_create(scales, NULL);
    if (sk_load_allocated(loader, body.id != 0)) {
        sk_scene_add_shapes(loader, shapes, scales, body, SKUA_NO_COLOR);
        mass = skua_body_get_mass(scales, body);
    }
    skua_world_destroy(scales);
    return mass;
}

// What is not given comes from the shapes, as if their densities were scaled to the given mass.
static void read_mass(fields *body, const json_value *shapes, skua_body_def *def) {
    loader *loader = body->loader;
    const json_value *total = sk_field(body, "mass"), *center = sk_field(body, "center_of_mass");
    const json_value *inertia = sk_field(body, "inertia");
    if (loader->failed || (!total && !center && !inertia)) return;
    // A definition can say that a mass is given alone, but not that only some of the rest is.
    skua_mass mass = total && !center == !inertia ? (skua_mass){.mass = 1} : weigh_shapes(loader, shapes);
    if (total) {
        float given = sk_value_number(loader, total, RANGE_POSITIVE);
        mass.inertia = mass.inertia / mass.mass * given;
        mass.mass = given;
    }
    if (center) mass.center = sk_value_vector(loader, center, RANGE_COORDINATE);
    if (inertia) mass.inertia = sk_value_number(loader, inertia, RANGE_AMOUNT);
    def->mass = mass;
    def->fixed_rotation |= inertia && mass.inertia == 0; // a definition's zero means the shapes' inertia
}

static void read_lifetime(fields *body, skua_body_def *def) {
    def->create_at = (uint64_t)sk_field_integer(body, "create_at", 0, 0, INT64_MAX);
    const json_value *end = sk_field(body, "destroy_at");
    if (end) def->destroy_at = (uint64_t)sk_value_integer(body->loader, end, 0, INT64_MAX);
    if (def->destroy_at < def->create_at) sk_load_fail(body->loader, end, "must not be before create_at");
}

static void add_body(loader *loader, const json_value *object) {
    fields fields = sk_fields_open(loader, object);
    skua_body_def def = skua_body_defaults();
    def.name = sk_scene_body_name(&fields);
    read_motion(&fields, &def);
    vec2 remainder = sk_field_remainder(&fields, "position");
    const json_value *shapes = sk_field(&fields, "shapes");
    read_mass(&fields, shapes, &def);
    read_lifetime(&fields, &def);
    def.user_data = sk_field_unsigned(&fields, "user_data");
    uint32_t color = sk_scene_color(&fields, SKUA_NO_COLOR);
    skua_body body;
    if (!sk_fields_close(&fields) || !sk_load_create_body(loader, object, &def, &body)) return;
    edit_motion(loader->world, id_in(body.id))->remainder = remainder;
    loader->world->allows_any_mass = loader->format == 1;
    sk_scene_add_shapes(loader, shapes, loader->world, body, color);
    loader->world->allows_any_mass = false;
    if (loader->format == 1 && skua_body_get_mass(loader->world, body).mass > SKUA_MAX_MAGNITUDE)
        sk_load_warn(loader, shapes, "give the body more than %g kg, which only format 1 allows",
                     (double)SKUA_MAX_MAGNITUDE);
}

// Airplanes come after all the bodies, so that their wheels shift no index of the file's list.
static void add_airplane(loader *loader, const json_value *object) {
    fields fields = sk_fields_open(loader, object);
    skua_airplane_def def = skua_airplane_defaults();
    def.name = sk_scene_body_name(&fields);
    def.position = sk_field_vector(&fields, "position", RANGE_COORDINATE);
    def.angle = sk_field_number(&fields, "angle", 0, RANGE_ANGLE);
    def.velocity = sk_field_vector(&fields, "velocity", RANGE_SPEED);
    skua_flight flight = sk_scene_flight(&fields, &def.controls, &def.faces_left);
    skua_airframe airframe = sk_scene_airframe(&fields);
    def.flight = &flight;
    def.airframe = &airframe;
    def.filter = sk_scene_filter(&fields);
    def.report_contacts = sk_field_flag(&fields, "report_contacts", false);
    def.report_hits = sk_field_flag(&fields, "report_hits", false);
    def.color = sk_scene_color(&fields, def.color);
    def.user_data = sk_field_unsigned(&fields, "user_data");
    if (!sk_fields_close(&fields)) return;
    skua_airplane airplane = skua_airplane_create(loader->world, &def);
    if (!sk_load_created(loader, loader->world, object, airplane.chassis.id)) return;
    const skua_body bodies[] = {airplane.chassis, airplane.wheels[0], airplane.wheels[1]};
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, loader->bodies, bodies[i]));
}

static void check_version(fields *scene) {
    loader *loader = scene->loader;
    const json_value *version = sk_field_given(scene, "skua");
    loader->format = (int)sk_value_integer(loader, version, 1, INT32_MAX);
    if (loader->format > FORMAT_VERSION)
        sk_load_fail(loader, version, "the scene is in format %s, and this Skua reads formats up to %d",
                     sk_json_excerpt(&loader->document, version).text, FORMAT_VERSION);
}

void sk_scene_read(loader *loader, const json_value *root) {
    fields scene = sk_fields_open(loader, root);
    check_version(&scene);
    sk_value_is(loader, sk_field(&scene, "description"), JSON_KIND_STRING);
    const json_value *world = sk_field(&scene, "world"), *bodies = sk_field(&scene, "bodies");
    const json_value *joints = sk_field(&scene, "joints"), *forces = sk_field(&scene, "forces");
    const json_value *airplanes = sk_field(&scene, "airplanes"), *characters = sk_field(&scene, "characters");
    const json_value *materials = sk_field(&scene, "material_pairs"), *ignored = sk_field(&scene, "ignored_pairs");
    const json_value *fluids = sk_field(&scene, "fluids"), *drains = sk_field(&scene, "drains");
    const json_value *soft_bodies = sk_field(&scene, "soft_bodies"), *ropes = sk_field(&scene, "ropes");
    if (!sk_fields_close(&scene)) return;
    create_world(loader, world);
    sk_scene_add_material_pairs(loader, materials);

    for (items list = sk_items(loader, bodies); sk_items_next(&list);) add_body(loader, list.item);
    for (items list = sk_items(loader, airplanes); sk_items_next(&list);) add_airplane(loader, list.item);
    for (items list = sk_items(loader, characters); sk_items_next(&list);) sk_scene_add_character(loader, list.item);
    sk_scene_add_soft_bodies(loader, soft_bodies, false);
    sk_json_sort(&loader->document, loader->names.items, loader->names.count);
    sk_scene_add_soft_bodies(loader, ropes, true);
    sk_scene_add_ignored_pairs(loader, ignored);
    sk_scene_add_joints(loader, joints);
    for (items list = sk_items(loader, forces); sk_items_next(&list);) sk_scene_add_force(loader, list.item);
    for (items list = sk_items(loader, fluids); sk_items_next(&list);) sk_scene_add_fluid(loader, list.item);
    for (items list = sk_items(loader, drains); sk_items_next(&list);) sk_scene_add_drain(loader, list.item);
}
