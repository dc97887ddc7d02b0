// Creating jellies and balloons, and changing how firm they are.
#include "geometry/skin.h"
#include "world/shape.h"
#include "world/soft/soft.h"

#include <skua/joint.h>

#define DEFAULT_DAMPING 0.2F // a wobble dies away in about three swings
// Its own weight strains a jelly by a few times gravity / (ω² × its size). The default stiffness makes that this.
#define DEFAULT_STRAIN 0.0065F
// A balloon at the default pressure rests on a quarter of its width.
#define DEFAULT_PRESSURE_IN_WEIGHTS 4.0F
// The hub needs a mass for joints to hold on to. The rest is in the skin, whose contacts are as stiff as it is heavy.
#define HUB_SHARE 0.2F
// A link stands for a wedge of the inside, so it turns as if its mass were this many times as far out as its ends,
// squared. That also keeps its turning from being the fastest vibration of the skin.
#define LINK_INERTIA 2.0F
// The least radius of a circle, and the least spacing: a link's own sizes are then above SKUA_MIN_SIZE.
#define LEAST_SIZE (10 * SKUA_MIN_SIZE)

skua_soft_body_def skua_soft_body_defaults(void) {
    return (skua_soft_body_def){.spacing = SKUA_AUTO,
                                .hertz = SKUA_AUTO,
                                .damping = DEFAULT_DAMPING,
                                .pressure = SKUA_AUTO,
                                .from_defaults = true};
}

static skua_soft_body_def with_defaults(skua_soft_body_def def) {
    const skua_soft_body_def defaults = skua_soft_body_defaults();
    TAKE_DEFAULT(def, defaults, spacing);
    TAKE_DEFAULT(def, defaults, hertz);
    TAKE_DEFAULT(def, defaults, damping);
    TAKE_DEFAULT(def, defaults, pressure);
    return def;
}

static bool check_stiffness(skua_world *world, float hertz, float damping) {
    return sk_check_range(world, "hertz", hertz, 0, SKUA_MAX_SPRING) &&
           sk_check_range(world, "damping", damping, 0, SKUA_MAX_SPRING);
}

static bool check_definition(skua_world *world, const skua_soft_body_def *def) {
    const bool is_balloon = def->type == SKUA_SOFT_BALLOON, has_points = def->points || def->count;
    return sk_check(world, (unsigned)def->type <= SKUA_SOFT_BALLOON,
                    "type must be a jelly or a balloon; a rope has a call of its own") &&
           sk_check(world, !is_balloon || !has_points, "a balloon is round: give its radius, and no points") &&
           sk_check(world, has_points == (def->radius == 0), "give a soft body either points or a radius") &&
           (has_points ? sk_check_points(world, def->points, def->count, 3, SKUA_MAX_OUTLINE_POINTS)
                       : sk_check_range(world, "radius", def->radius, LEAST_SIZE, SKUA_MAX_COORDINATE / 2)) &&
           check_point(world, "position", def->position) && check_size(world, "angle", def->angle, SKUA_MAX_ANGLE) &&
           sk_check_vector(world, "velocity", def->velocity, SKUA_MAX_SPEED) &&
           (def->spacing == SKUA_AUTO ||
            sk_check_range(world, "spacing", def->spacing, LEAST_SIZE, SKUA_MAX_COORDINATE / 2)) &&
           check_stiffness(world, def->hertz == SKUA_AUTO ? 0 : def->hertz, def->damping) &&
           check_amount_or_auto(world, "pressure", def->pressure) &&
           sk_check(world, is_balloon || def->pressure == SKUA_AUTO, "only a balloon has a pressure");
}

static bool lay_out_skin(skua_world *world, const skua_soft_body_def *def, skin *skin) {
    skua_error error;
    if (def->points && sk_outline_split(&world->heap, def->points, def->count, &world->outline, &error))
        return !sk_pass_on(world, &error);
    const vec2 *points = world->outline.points.items;
    const uint32_t count = world->outline.points.count;
    const float perimeter = def->points ? sk_ring_perimeter(points, count) : TURN * def->radius;
    const float area = def->points ? sk_ring_area(points, count) : perimeter * def->radius / 2;
    if (!(area > LEAST_SIZE * LEAST_SIZE))
        return !sk_refuse(world, SKUA_BAD_GEOMETRY, "the outline's area is %g; a soft body needs more than %g", area,
                          LEAST_SIZE * LEAST_SIZE);
    const float spacing = def->spacing == SKUA_AUTO ? sk_skin_spacing(perimeter, area) : def->spacing;
    if (!(def->points ? sk_skin_outline(skin, points, count, spacing) : sk_skin_circle(skin, def->radius, spacing)))
        return !sk_refuse(world, SKUA_OVER_LIMIT,
                          "at a spacing of %g the outline needs more than %d links; raise spacing, or simplify it",
                          spacing, SKUA_MAX_SKIN_LINKS);
    sk_skin_line(skin);
    return true;
}

static skua_mass mass_of_hub(const skin *skin, float mass) {
    const skin_capsule *const first = skin->capsules, *const end = first + skin->count;
    vec2 center = {0, 0};
    float gyration = 0;
    for (const skin_capsule *each = first; each < end; each++) center = add(center, scale(each->center, each->share));
    for (const skin_capsule *each = first; each < end; each++)
        gyration += each->share * dot(sub(each->center, center), sub(each->center, center));
    // Half of a ring's inertia is a disc's.
    return (skua_mass){HUB_SHARE * mass, clamp_vector(center, SKUA_MAX_COORDINATE), HUB_SHARE * mass * gyration / 2};
}

// No link's inertia is above its mass times the perimeter squared.
static bool check_mass(skua_world *world, float mass, float perimeter) {
    return (mass >= 1 / SKUA_MAX_MAGNITUDE && mass * max_of(perimeter * perimeter, 1) <= SKUA_MAX_MAGNITUDE) ||
           !sk_refuse(world, SKUA_OVER_LIMIT, "a mass of %g kg is out of range at this size; change the density", mass);
}

static soft_body record_of(const skua_world *world, const skua_soft_body_def *def, const skin *skin, float mass) {
    soft_body soft = {.type = def->type,
                      .link_count = skin->count,
                      .mass = mass,
                      .area = sk_ring_area(skin->points, skin->count),
                      .perimeter = sk_ring_perimeter(skin->points, skin->count),
                      .hertz = def->hertz,
                      .damping = def->damping};
    const float gravity = design_gravity(world), size = square_root(soft.area);
    float lining = 0;
    for (const skin_capsule *each = skin->capsules; each < skin->capsules + skin->count; each++)
        lining += each->radius * (4 * length(each->half) + TURN / 2 * each->radius);
    soft.displaces = min_of(soft.area / lining, SKUA_MAX_COEFFICIENT);
    if (def->hertz == SKUA_AUTO) soft.hertz = square_root(gravity / (DEFAULT_STRAIN * size)) / TURN;
    if (def->type == SKUA_SOFT_BALLOON)
        soft.pressure =
            def->pressure != SKUA_AUTO
                ? def->pressure
                : min_of(DEFAULT_PRESSURE_IN_WEIGHTS * mass * gravity / (2 * def->radius), SKUA_MAX_MAGNITUDE);
    return soft;
}

static uint32_t add_link(skua_world *world, uint32_t last, const skin *skin, skua_body_def def, float skin_mass,
                         const skua_shape_def *shape) {
    const uint32_t index = world->soft_members[last].place;
    const skin_capsule *capsule = &skin->capsules[index];
    const soft_member link = {.radius = capsule->radius,
                              .rest = capsule->center,
                              .ends = {sub(skin->points[index], capsule->center),
                                       sub(skin->points[after_in_ring(index, skin->count)], capsule->center)}};
    const float mass = skin_mass * capsule->share;
    const float arm_squared = max_of(dot(link.ends[0], link.ends[0]), dot(link.ends[1], link.ends[1]));
    def.mass = (skua_mass){mass, .inertia = LINK_INERTIA * mass * arm_squared};
    return sk_add_soft_link(world, last, link, &def, capsule->half, shape);
}

skua_body skua_soft_body_create(skua_world *world, const skua_soft_body_def *given, const skua_shape_def *shape) {
    STANDARD_FLOATS;
    if (!check_has_extras(world, "softBodies") || !sk_check_given(world, "def", given)) return (skua_body){0};
    const skua_soft_body_def def = with_defaults(*given);
    const float density = check_definition(world, &def) ? sk_check_link_shape(world, shape) : 0;
    skin skin = {0};
    if (density == 0 || !lay_out_skin(world, &def, &skin)) return (skua_body){0};
    const float mass = density * sk_ring_area(skin.points, skin.count);
    if (!check_mass(world, mass, sk_ring_perimeter(skin.points, skin.count)) ||
        !sk_reserve_soft_body(world, skin.count, def.name, shape))
        return (skua_body){0};
    const skua_body_def placed = {.position = def.position, .angle = def.angle, .velocity = def.velocity};
    skua_body_def hub = placed;
    hub.mass = mass_of_hub(&skin, mass), hub.user_data = def.user_data, hub.name = def.name;
    const uint32_t first = sk_start_soft_body(world, record_of(world, &def, &skin, mass), &hub);
    for (uint32_t i = 0, last = first; i < skin.count; i++)
        last = add_link(world, last, &skin, placed, (1 - HUB_SHARE) * mass, shape);
    return body_handle(world, world->soft_members[first].body);
}

// Setting what is already there leaves it asleep.
static skua_result set_firmness(skua_world *world, const soft_body *soft, float hertz, float damping, float pressure) {
    if (hertz == soft->hertz && damping == soft->damping && pressure == soft->pressure) return SKUA_OK;
    sk_wake(world, hub_body(world, soft));
    soft_body *changed = sk_edit(world, TABLE_SOFT_BODIES, (uint32_t)(soft - world->soft_bodies));
    changed->hertz = hertz, changed->damping = damping, changed->pressure = pressure;
    return SKUA_OK;
}

skua_result skua_soft_body_set_stiffness(skua_world *world, skua_body body, float hertz, float damping) {
    STANDARD_FLOATS;
    const soft_body *soft = sk_resolve_soft_body(world, body, NEEDS_SKIN);
    if (!soft || !check_stiffness(world, hertz, damping)) return refusal(world);
    return set_firmness(world, soft, hertz, damping, soft->pressure);
}

skua_result skua_soft_body_set_pressure(skua_world *world, skua_body body, float pressure) {
    STANDARD_FLOATS;
    const soft_body *soft = sk_resolve_soft_body(world, body, NEEDS_SKIN);
    if (!soft || !sk_check(world, soft->type == SKUA_SOFT_BALLOON, "only a balloon has a pressure") ||
        !check_amount(world, "pressure", pressure))
        return refusal(world);
    return set_firmness(world, soft, soft->hertz, soft->damping, pressure);
}
