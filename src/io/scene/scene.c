// Skua's scene format: the world, its bodies and its airplanes.
#include "io/scene/scene.h"

#include <string.h>

enum { FORMAT_VERSION = 1 };

static void create_world(loader *loader, const json_value *object) {
    fields world = sk_fields_open(loader, object);
    skua_world_def def = {.gravity = {0, -9.81F}};
    const json_value *gravity = sk_field(&world, "gravity");
    if (gravity) def.gravity = sk_value_vector(loader, gravity, RANGE_SIGNED);
    def.hz = sk_field_number(&world, "hz", 0, RANGE_HZ);
    def.substeps = (int)sk_field_integer(&world, "substeps", 0, 1, SKUA_MAX_SUBSTEPS);
    def.never_sleep = !sk_field_flag(&world, "sleep", true);
    def.bounce_threshold = sk_field_number(&world, "bounce_threshold", 1, RANGE(0, SKUA_MAX_SPEED));
    def.filled_in = true;
    def.hit_threshold = sk_field_number(&world, "hit_threshold", 0, RANGE(1 / SKUA_MAX_MAGNITUDE, SKUA_MAX_SPEED));
    def.report_moves = sk_field_flag(&world, "report_moves", false);
    if (sk_fields_close(&world)) sk_load_create_world(loader, def);
}

static const char *read_name(fields *body) {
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
    def->linear_damping = sk_field_number(body, "linear_damping", 0, RANGE_AMOUNT);
    def->angular_damping = sk_field_number(body, "angular_damping", 0, RANGE_AMOUNT);
    def->gravity_scale = sk_field_number(body, "gravity_scale", 1, RANGE_SIGNED);
    def->filled_in = true;
    def->fixed_rotation = sk_field_flag(body, "fixed_rotation", false);
    def->bullet = sk_field_flag(body, "bullet", false);
    def->asleep = !sk_field_flag(body, "awake", true);
    def->never_sleep = sk_field_flag(body, "never_sleep", false);
    def->disabled = sk_field_flag(body, "disabled", false);
}

// The shapes are weighed in a world of their own, because giving a body its mass after they are added would wake it.
static skua_mass weigh_shapes(loader *loader, const json_value *shapes) {
    skua_host host = {.allocator = loader->options.host.allocator};
    skua_world *scales = skua_world_create(&(skua_world_def){.host = host});
    skua_mass mass = {.mass = 1};
    if (!sk_load_allocated(loader, scales != NULL)) return mass;
    skua_body body = skua_body_create(scales, NULL);
    if (sk_load_allocated(loader, body.id != 0)) {
        sk_scene_add_shapes(loader, shapes, scales, body, 0);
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
    if (!total && !center && !inertia) return;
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

// Returns whether the body is gone before the first step, which a definition cannot say: its zero means never.
static bool read_lifetime(fields *body, skua_body_def *def) {
    def->create_at = (uint64_t)sk_field_integer(body, "create_at", 0, 0, INT64_MAX);
    const json_value *end = sk_field(body, "destroy_at");
    def->destroy_at = (uint64_t)sk_value_integer(body->loader, end, 0, INT64_MAX);
    if (end && def->destroy_at < def->create_at) sk_load_fail(body->loader, end, "must not be before create_at");
    return end && def->destroy_at == 0;
}

typedef ARRAY(skua_body) body_list;

static void add_body(loader *loader, const json_value *object, body_list *gone_at_once) {
    fields fields = sk_fields_open(loader, object);
    skua_body_def def = {.name = read_name(&fields)};
    read_motion(&fields, &def);
    const json_value *shapes = sk_field(&fields, "shapes");
    read_mass(&fields, shapes, &def);
    bool gone = read_lifetime(&fields, &def);
    def.user_data = sk_field_unsigned(&fields, "user_data");
    uint32_t color = sk_scene_color(&fields, 0);
    skua_body body;
    if (!sk_fields_close(&fields) || !sk_load_create_body(loader, object, &def, &body)) return;
    sk_scene_add_shapes(loader, shapes, loader->world, body, color);
    if (gone) sk_load_allocated(loader, ARRAY_PUSH(&loader->heap, *gone_at_once, body));
}

// Airplanes come after all the bodies, so that their wheels shift no index of the file's list.
static void add_airplane(loader *loader, const json_value *object) {
    fields fields = sk_fields_open(loader, object);
    skua_airplane_def def = {.name = read_name(&fields)};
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
    def.color = sk_scene_color(&fields, 0);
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
    if (sk_value_integer(loader, version, 1, INT32_MAX) > FORMAT_VERSION)
        sk_load_fail(loader, version, "the scene is in format %s, and Skua " SKUA_VERSION " reads only format %d",
                     sk_json_excerpt(&loader->document, version).text, FORMAT_VERSION);
}

void sk_scene_read(loader *loader, const json_value *root) {
    fields scene = sk_fields_open(loader, root);
    check_version(&scene);
    sk_value_is(loader, sk_field(&scene, "description"), JSON_KIND_STRING);
    const json_value *world = sk_field(&scene, "world"), *bodies = sk_field(&scene, "bodies");
    const json_value *joints = sk_field(&scene, "joints"), *forces = sk_field(&scene, "forces");
    const json_value *airplanes = sk_field(&scene, "airplanes");
    if (!sk_fields_close(&scene)) return;
    create_world(loader, world);

    body_list gone_at_once = {0};
    for (items list = sk_items(loader, bodies); sk_items_next(&list);) add_body(loader, list.item, &gone_at_once);
    for (items list = sk_items(loader, airplanes); sk_items_next(&list);) add_airplane(loader, list.item);
    sk_json_sort(&loader->document, loader->names.items, loader->names.count);
    sk_scene_add_joints(loader, joints);
    for (items list = sk_items(loader, forces); sk_items_next(&list);) sk_scene_add_force(loader, list.item);

    // Last of all, so that no other body takes their indices.
    for (uint32_t i = 0; i < gone_at_once.count && !loader->failed; i++)
        sk_load_allocated(loader, skua_body_destroy(loader->world, gone_at_once.items[i]) == SKUA_OK);
    ARRAY_FREE(&loader->heap, gone_at_once);
}
