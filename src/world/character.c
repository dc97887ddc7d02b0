// Creating and defining characters, and reading their state.
#include "world/character.h"

#include "geometry/mass.h"
#include "world/names.h"
#include "world/shape.h"

#define DEFAULT_MASS 70.0F // kg
// A capsule as wide as it is tall keeps its two ends this share of its radius apart, so that it stays a capsule.
#define LEAST_CAPSULE_SHARE 1e-3F

skua_character_def skua_character_defaults(void) {
#define DEFAULT(name, fallback, least, most) .name = (fallback),
    return (skua_character_def){CHARACTER_SETTINGS(DEFAULT).mass = DEFAULT_MASS, .filter = skua_shape_defaults().filter,
                                .color = SKUA_NO_COLOR, .from_defaults = true};
}

static skua_character_def with_defaults(const skua_world *world, skua_character_def def) {
    skua_character_def defaults = skua_character_defaults();
#define TAKE(name, fallback, least, most) TAKE_DEFAULT(def, defaults, name);
    CHARACTER_SETTINGS(TAKE)
    TAKE_DEFAULT(def, defaults, mass);
    TAKE_DEFAULT(def, defaults, color);
    if (is_zero(def.size)) def.size = scale((vec2){0.6F, def.top_down ? 0.6F : 1.8F}, in_units(world, 1));
    def.step_height = step_height_for(world, def.step_height, def.size);
    def.corner_nudge = corner_nudge_for(def.corner_nudge, def.size);
    def.push_force = or_in_units(world, def.push_force, 500);
    def.crush_force = or_in_units(world, def.crush_force, 10000);
    if (def.crouch_height == SKUA_AUTO) def.crouch_height = max_of(def.size.y / 2, LEAST_CHARACTER_SIZE(world));
    return def;
}

static skua_shape_def shape_def_of(const skua_character_def *def, skua_shape_def shape) {
    shape.filter = def->filter;
    shape.color = def->color;
    return shape;
}

static bool check_definition(skua_world *world, const skua_character_def *def) {
    float least = LEAST_CHARACTER_SIZE(world);
    skua_shape_def shape = shape_def_of(def, skua_shape_defaults());
    if (!sk_check_range(world, "size.x", def->size.x, least, SKUA_MAX_COORDINATE) ||
        !sk_check_range(world, "size.y", def->size.y, least, SKUA_MAX_COORDINATE))
        return false;
#define CHECK(name, fallback, least, most)                                                                             \
    if (!sk_check_range(world, #name, def->name, least, most)) return false;
    CHARACTER_SETTINGS(CHECK)
    return sk_check_range(world, "crouch_height", def->crouch_height, least, def->size.y) &&
           sk_check(world, (unsigned)def->shape <= SKUA_CHARACTER_BOX,
                    "shape must be SKUA_CHARACTER_CAPSULE or SKUA_CHARACTER_BOX") &&
           check_point(world, "position", def->position) && check_point(world, "up", def->up) &&
           sk_check(world, !def->top_down || is_zero(def->up), "a top-down character has no up") &&
           sk_check_range(world, "mass", def->mass, 1 / SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE) &&
           sk_check_shape_def(world, &shape);
}

uint32_t sk_resolve_character(skua_world *world, skua_body handle) {
    uint32_t id = check_has_extras(world, "characters") ? sk_table_resolve(world, TABLE_BODIES, handle.id) : 0;
    if (id && !world->bodies[id].character)
        sk_refuse(world, SKUA_BAD_HANDLE, "the body is not a character; make one with skua_character_create");
    return id ? world->bodies[id].character : 0;
}

bool skua_character_exists(skua_world *world, skua_body handle) {
    uint32_t id = sk_table_find(world, TABLE_BODIES, handle.id);
    return id && world->bodies[id].character;
}

// Its feet are at the origin, and its head is along +y, or -y in a world where that is up.
static convex outline_of(const skua_world *world, uint32_t id) {
    const character *character = &world->characters[id];
    vec2 half = {character->size.x / 2, height_of(world, id) / 2};
    vec2 middle = {0, character->flags & CHARACTER_TOP_DOWN ? 0 : half.y * upward_sign(world)};
    if (world->shapes[shape_of_character(world, id)].type == SKUA_SHAPE_POLYGON)
        return sk_convex_make((vec2[]){sub(middle, half), add(middle, (vec2){half.x, -half.y}), add(middle, half),
                                       add(middle, (vec2){-half.x, half.y})},
                              4, 0);
    float longer = max_of(half.x, half.y), radius = min_of(min_of(half.x, half.y), (1 - LEAST_CAPSULE_SHARE) * longer);
    vec2 end = half.x > half.y ? (vec2){longer - radius, 0} : (vec2){0, longer - radius};
    return sk_convex_make((vec2[]){sub(middle, end), add(middle, end)}, 2, radius);
}

// It turns about its middle, so that one that turns over does not end in the floor.
static void stand_upright(skua_world *world, uint32_t id) {
    const character *character = &world->characters[id];
    controller *own = edit_controller(world, id);
    motion *motion = edit_motion(world, character->body);
    vec2 up = up_of(world, character), turn = scale(right_of(up), upward_sign(world));
    bool stayed = same_point(own->position, motion->pose.position);
    if (!is_zero(own->up) && !same_point(own->up, up))
        shift_motion(motion, scale(sub(own->up, up), height_of(world, id) / 2));
    if (stayed) own->position = motion->pose.position;
    own->up = up;
    if (character->flags & CHARACTER_TOP_DOWN) return;
    motion->angle = (winding){0, storable_number(skua_atan2(turn.y, turn.x), TURN)};
    motion->pose.rotation = sk_rotation_of(motion->angle.angle);
    own->angle = motion->angle.angle;
}

void sk_shape_character(skua_world *world, uint32_t id) {
    uint32_t shape_id = shape_of_character(world, id), part_id = part_of_character(world, id);
    convex made = outline_of(world, id);
    vec2 points[MAX_CORNERS];
    for (uint32_t i = 0; i < made.count; i++) points[i] = made.corners[i].point;
    *(convex *)sk_edit(world, TABLE_CONVEXES, part_id) = made;
    edit_shape(world, shape_id)->unit_mass = sk_mass_of_outline(points, (int)made.count, made.radius);
    stand_upright(world, id);
    sk_body_measure(world, world->characters[id].body);
    FOR_SHAPES (each, world, world->characters[id].body) sk_shape_renew(world, each);
}

static void define_character(skua_world *world, uint32_t id, const skua_character_def *def) {
    character *character = sk_edit(world, TABLE_CHARACTERS, id);
    character->flags = with_flag(ALIVE, CHARACTER_TOP_DOWN, def->top_down);
    character->size = def->size;
    character->up = unit_or_zero(def->up);
#define STORE(name, fallback, least, most) character->name = def->name;
    CHARACTER_SETTINGS(STORE)
    character->slope = sk_rotation_of(def->max_slope);
    sk_shape_character(world, id);
}

static skua_body_def body_def_of(const skua_character_def *def, skua_body_def body) {
    body.position = def->position;
    body.fixed_rotation = true;
    body.mass = (skua_mass){.mass = def->mass};
    body.user_data = def->user_data;
    body.name = def->name;
    return body;
}

skua_body skua_character_create(skua_world *world, const skua_character_def *given) {
    STANDARD_FLOATS;
    if (!world || !check_has_extras(world, "characters")) return (skua_body){0};
    skua_character_def def = with_defaults(world, given ? *given : skua_character_defaults());
    if (!check_definition(world, &def) || !sk_reserve_name(world, def.name, 0) ||
        sk_table_reserve(world, TABLE_BODIES, 1) || sk_table_reserve(world, TABLE_SHAPES, 1) ||
        sk_table_reserve(world, TABLE_PARTS, 1) || sk_table_reserve(world, TABLE_CHARACTERS, 1))
        return (skua_body){0};
    skua_body_def body_def = body_def_of(&def, skua_body_defaults());
    body_def.no_gravity = def.top_down;
    skua_body body = skua_body_create(world, &body_def);
    skua_shape_def shape_def = shape_def_of(&def, skua_shape_defaults());
    // A circle needs no memory to be added, and only holds the place of the outline.
    uint32_t shape_id = id_in(skua_shape_add_circle(world, body, &(skua_circle){def.size.x}, &shape_def).id);
    edit_shape(world, shape_id)->type = def.shape == SKUA_CHARACTER_BOX ? SKUA_SHAPE_POLYGON : SKUA_SHAPE_CAPSULE;
    uint32_t id = sk_table_take(world, TABLE_CHARACTERS), body_id = id_in(body.id);
    ((character *)sk_edit(world, TABLE_CHARACTERS, id))->body = body_id;
    edit_body(world, body_id)->character = id;
    edit_controller(world, id)->position = def.position;
    sk_place_character(world, body_id);
    define_character(world, id, &def);
    return body;
}

skua_character_def skua_character_get(skua_world *world, skua_body handle) {
    uint32_t id = sk_resolve_character(world, handle);
    if (!id) return (skua_character_def){0};
    const character *character = &world->characters[id];
    uint32_t shape_id = shape_of_character(world, id);
    skua_shape_def shape = skua_shape_get(world, shape_handle(world, shape_id), NULL);
#define READ(name, fallback, least, most) .name = character->name,
    return (skua_character_def){CHARACTER_SETTINGS(READ).position = world->motions[character->body].pose.position,
                                .size = character->size,
                                .shape = world->shapes[shape_id].type == SKUA_SHAPE_POLYGON ? SKUA_CHARACTER_BOX
                                                                                            : SKUA_CHARACTER_CAPSULE,
                                .top_down = character->flags & CHARACTER_TOP_DOWN,
                                .up = character->up,
                                .mass = world->bodies[character->body].given_mass.mass,
                                .filter = shape.filter,
                                .color = shape.color,
                                .user_data = world->bodies[character->body].user_data,
                                .from_defaults = true};
}

skua_result skua_character_set(skua_world *world, skua_body handle, const skua_character_def *given) {
    STANDARD_FLOATS;
    uint32_t id = sk_resolve_character(world, handle);
    if (!id || !sk_check_given(world, "def", given)) return refusal(world);
    skua_character_def def = with_defaults(world, *given), before = skua_character_get(world, handle);
    if (!check_definition(world, &def) ||
        !sk_check(world, def.shape == before.shape && def.top_down == before.top_down,
                  "a character's shape and top_down cannot be changed after creation") ||
        !sk_reserve_name(world, def.name, 0))
        return refusal(world);
    skua_body_def body_def = body_def_of(&def, skua_body_get(world, handle));
    skua_body_set(world, handle, &body_def);
    skua_shape shape = shape_handle(world, shape_of_character(world, id));
    skua_shape_def shape_def = shape_def_of(&def, skua_shape_get(world, shape, NULL));
    skua_shape_set(world, shape, &shape_def);
    define_character(world, id, &def);
    return SKUA_OK;
}

bool sk_check_character_body(skua_world *world, uint32_t body_id, const skua_body_def *def) {
    return sk_check(world,
                    !world->bodies[body_id].character ||
                        (def->type == SKUA_DYNAMIC && def->fixed_rotation && def->mass.mass > 0),
                    "a character's body stays dynamic, with a mass and a fixed rotation");
}

bool sk_check_character_shape(skua_world *world, uint32_t body_id, uint32_t shape_id, bool is_solid) {
    return sk_check(
        world, !world->bodies[body_id].character || is_solid == (shape_id == world->bodies[body_id].first_shape),
        "a character keeps the one solid shape that it was made with; give it sensors, or join a body to it");
}

int skua_world_get_characters(skua_world *world, skua_body *out, int capacity) {
    if (!world || !check_output(world, out, capacity)) return 0;
    for (uint32_t id = 1; id < table_end(world, TABLE_CHARACTERS) && capacity > 0; id++)
        if (world->characters[id].flags & ALIVE) *out++ = body_handle(world, world->characters[id].body), capacity--;
    return (int)world->globals.pools[TABLE_CHARACTERS].living;
}

skua_surface sk_describe_surface(const skua_world *world, touched_surface touched) {
    uint32_t id = sk_table_find(world, TABLE_SHAPES, touched.shape);
    return (skua_surface){shape_handle(world, id), body_handle(world, world->shapes[id].body), touched.cell,
                          touched.material_id, touched.normal};
}

skua_character_state skua_character_get_state(skua_world *world, skua_body handle) {
    uint32_t id = sk_resolve_character(world, handle);
    if (!id) return (skua_character_state){0};
    const controller *own = &world->controllers[id];
    const motion *motion = &world->motions[world->characters[id].body];
    surface_material ground = own->ground_material;
    return (skua_character_state){.position = motion->pose.position,
                                  .velocity = motion->velocity,
                                  .shape = shape_handle(world, shape_of_character(world, id)),
                                  .grounded = own->flags & (CONTROLLER_GROUNDED | CONTROLLER_ON_SAND),
                                  .on_left_wall = own->flags & CONTROLLER_LEFT_WALL,
                                  .on_right_wall = own->flags & CONTROLLER_RIGHT_WALL,
                                  .on_ceiling = own->flags & CONTROLLER_CEILING,
                                  .jumped = own->flags & CONTROLLER_JUMPED,
                                  .crushed = own->flags & CONTROLLER_CRUSHED,
                                  .crouching = own->flags & CONTROLLER_CROUCHED,
                                  .landing_speed = own->landing_speed,
                                  .air_time = own->air_time,
                                  .ground = sk_describe_surface(world, own->ground),
                                  .wall = sk_describe_surface(world, own->wall),
                                  .ceiling = sk_describe_surface(world, own->ceiling),
                                  .ground_material = {ground.friction, ground.restitution, ground.rolling_resistance,
                                                      ground.surface_speed, ground.static_friction, ground.id, true},
                                  .ground_velocity = own->ground_velocity};
}
