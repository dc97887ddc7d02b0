// Real water seeps under a body that lies on the ground, and lifts it; particles cannot, and would hold it down. So a
// light body whose dry underside has liquid at both of its ends is buoyed by Archimedes' principle, in place of the
// particles' vertical push, until it has risen enough for them to get in. Nor is it pressed against a wall in that way.
#include "geometry/cast.h"
#include "step/fluids/kernels.h"

// The cosines to the vertical of what a body lies on, and of what else may close its underside, such as a wall beside
// it.
#define LEAST_GROUND_COSINE 0.5F
#define LEAST_WALL_COSINE (-0.1F)

// The fastest that it lifts a body, in the speed of a wave one spacing deep. Any faster, and the liquid would rush into
// the void beneath.
#define SEEPING_SPEED 0.3F

// Its lift over its weight. A body that stays down is left to the particles: forces that they do not feel feed energy
// into a heap of rubble.
#define LEAST_BUOYANCY 1.0F

// Where a point touches a wet body. Places are from the body's centre of mass, in metres along `up` and to its right.
typedef struct wet_touch {
    fluid_mover *mover;
    const fluid *fluid;
    vec2 place, normal;
    float weight;
} wet_touch;

static vec2 upright(vec2 up, vec2 v) { return (vec2){cross(v, up), dot(v, up)}; }

// Its weight is zero unless the point is liquid and the body is wet.
static wet_touch touch_of(const fluid_system *system, const fluid_island *island, const shore_plane *plane,
                          uint32_t point, vec2 up) {
    uint32_t lane = point % LANES;
    wet_touch touch = {&system->movers.items[plane->mover[lane]]};
    if (!touch.mover->wet || plane->nearness[lane] <= 0) return touch;
    touch.fluid = &system->world->fluids[fluid_of_point(system, island, point)];
    if (touch.fluid->angle_of_repose > 0) return touch;
    vec2 arm = sub(point_motions(system)[point].position, walls_of(system)[plane->wall[lane]].center);
    touch.normal = upright(up, (vec2){plane->normal.x[lane], plane->normal.y[lane]});
    touch.place = sub(upright(up, scale(arm, island->radius)), scale(touch.normal, touch.fluid->spacing / 2));
    touch.weight = plane->nearness[lane];
    return touch;
}

static void add_to_mean(weighted_mean *mean, float weight, vec2 place, vec2 normal) {
    *mean = (weighted_mean){mean->weight + weight, add(mean->place, scale(place, weight)),
                            add(mean->normal, scale(normal, weight))};
}

// A point in the corner between the body and something else is at one end of a dry stretch of its outline.
static void note_end(const wet_touch *touch, const shore_plane *other, uint32_t lane, vec2 up) {
    seepage *seepage = &touch->mover->seepage;
    vec2 normal = upright(up, (vec2){other->normal.x[lane], other->normal.y[lane]});
    float turn = cross(touch->normal, normal), weight = touch->weight * other->nearness[lane] * abs_of(turn);
    if (!touch->fluid || weight <= 0 || normal.y < LEAST_WALL_COSINE) return;
    add_to_mean(&seepage->ends[turn > 0], weight, touch->place, touch->normal);
    seepage->density = touch->fluid->density;
    if (normal.y >= LEAST_GROUND_COSINE)
        seepage->lies = true, seepage->ground = other->mover[lane];
    else if (!other->mover[lane])
        seepage->wall = (vec2){other->normal.x[lane], other->normal.y[lane]};
}

static void note_side(const wet_touch *touch) {
    seepage *seepage = &touch->mover->seepage;
    add_to_mean(&seepage->sides[touch->normal.x > 0], touch->weight * abs_of(touch->normal.x), touch->place,
                touch->normal);
}

static void visit_touches(const fluid_system *system, vec2 up, bool ends) {
    FOR_GROUPS (group, system, 0, system->groups.count) {
        for (uint32_t block = group->blocks.first; block < group->blocks.end; block++) {
            if (!system->blocks.items[block].meets_mover) continue;
            const shore *shore = shore_at(system, system->blocks.items[block].shore);
            const shore_plane *planes = shore->planes;
            uint32_t lanes = !ends ? ~0U
                             : shore->plane_count > 1
                                 ? wide_bits((planes[1].nearness > 0) & (planes[0].mover != planes[1].mover))
                                 : 0;
            for (uint32_t lane = 0; lanes && lane < LANES; lane++) {
                for (uint32_t i = 0; lanes >> lane & 1 && i < shore->plane_count && i < 2; i++) {
                    if (!ends && system->movers.items[planes[i].mover[lane]].seepage.density == 0) continue;
                    wet_touch touch =
                        touch_of(system, island_of_group(system, group), &planes[i], block * LANES + lane, up);
                    if (touch.weight > 0 && ends) note_end(&touch, &planes[!i], lane, up);
                    if (touch.weight > 0 && !ends) note_side(&touch);
                }
            }
        }
    }
}

static vec2 mean_place(const weighted_mean *mean) { return scale(mean->place, 1 / mean->weight); }

// The ends of a body's underside face away from each other. Those of a vessel with something in its corner face
// inwards.
static bool has_sealed_underside(const seepage *seepage) {
    const weighted_mean *ends = seepage->ends;
    return seepage->density > 0 && ends[0].weight > 0 && ends[1].weight > 0 &&
           dot(sub(mean_place(&ends[1]), mean_place(&ends[0])),
               sub(scale(ends[1].normal, 1 / ends[1].weight), scale(ends[0].normal, 1 / ends[0].weight))) > 0;
}

// The liquid stands twice as high as the middle of the wet sides, which a splash hardly moves. The body displaces that
// share of its shapes' area, or as a hull, the area between its sides.
static float displaced_area(const fluid_system *system, const fluid_mover *mover, vec2 up) {
    const skua_world *world = system->world;
    const seepage *seepage = &mover->seepage;
    const vec2 local_up = unrotate(mover->start.rotation, up);
    float area = 0, low = SKUA_MAX_MAGNITUDE, high = -SKUA_MAX_MAGNITUDE;
    FOR_SHAPES (id, world, mover->body) {
        if (world->shapes[id].slot.flags & SHAPE_SENSOR) continue;
        area += world->shapes[id].unit_mass.mass;
        FOR_PARTS (part_id, world, id) {
            const convex *shape = &world->convexes[part_id];
            high = max_of(high, sk_convex_support(shape, local_up).height + shape->radius);
            low = min_of(low, -sk_convex_support(shape, negate(local_up)).height - shape->radius);
        }
    }
    const weighted_mean *sides = seepage->sides;
    if (sides[0].weight + sides[1].weight <= 0) return 0;
    float middle = (sides[0].place.y + sides[1].place.y) / (sides[0].weight + sides[1].weight);
    float depth = clamp(2 * (middle + dot(world->bodies[mover->body].center, local_up) - low), 0, high - low);
    area = depth < high - low ? area * depth / (high - low) : area;
    if (seepage->sides[0].weight <= 0 || seepage->sides[1].weight <= 0) return area;
    return max_of(area, depth * (mean_place(&seepage->sides[1]).x - mean_place(&seepage->sides[0]).x));
}

void WIDE(find_seepage)(fluid_system *system) {
    const vec2 gravity = system->world->globals.gravity, up = direction_of(negate(gravity));
    fluid_mover *const first = system->movers.items + 1, *const end = system->movers.items + system->movers.count;
    visit_touches(system, up, true);
    bool some = false;
    for (fluid_mover *mover = first; mover < end; mover++) {
        if (!has_sealed_underside(&mover->seepage)) mover->seepage.density = 0;
        some |= mover->seepage.density > 0;
    }
    if (!some) return;
    visit_touches(system, up, false);
    for (bool spread = true; spread;) {
        spread = false;
        for (fluid_mover *mover = first; mover < end; mover++) {
            const fluid_mover *under = &system->movers.items[mover->seepage.ground];
            if (mover->seepage.lies && !mover->seepage.on_ground && (!under->wet || under->seepage.on_ground))
                spread = mover->seepage.on_ground = true;
        }
    }
    for (fluid_mover *mover = first; mover < end; mover++) {
        seepage *seepage = &mover->seepage;
        if (seepage->density == 0) continue;
        float displaced = min_of(seepage->density * displaced_area(system, mover, up), SKUA_MAX_MAGNITUDE);
        seepage->lift = displaced * length(gravity);
        if (displaced * system->world->bodies[mover->body].inverse_mass < LEAST_BUOYANCY) seepage->density = 0;
    }
}

void WIDE(apply_seepage)(fluid_system *system) {
    const skua_world *world = system->world;
    const vec2 up = direction_of(negate(world->globals.gravity));
    const float fastest = SEEPING_SPEED * square_root(length(world->globals.gravity) * system->widest_spacing);
    for (fluid_mover *mover = system->movers.items + 1; mover < system->movers.items + system->movers.count; mover++) {
        const seepage *seepage = &mover->seepage;
        if (seepage->density == 0) continue;
        vec2 pressed = scale(seepage->wall, min_of(dot(mover->impulse, seepage->wall), 0));
        vec2 middle = scale(add(mean_place(&seepage->ends[0]), mean_place(&seepage->ends[1])), 0.5F);
        mover->impulse = sub(mover->impulse, pressed), mover->angular_impulse -= cross(middle, upright(up, pressed));
        if (!seepage->on_ground) continue;
        vec2 velocity = sub(mover->velocity, system->movers.items[seepage->ground].velocity);
        float share = clamp(1 - dot(velocity, up) / fastest, 0, 1);
        float push = share * seepage->lift * system->substep - dot(mover->impulse, up);
        float lever = middle.x;
        mover->impulse = add(mover->impulse, scale(up, push)), mover->angular_impulse += lever * push;
        if (!seepage->ground) continue;
        fluid_mover *ground = &system->movers.items[seepage->ground];
        lever += cross(add(sub(mover->start.position, ground->start.position),
                           sub(rotate(mover->start.rotation, world->bodies[mover->body].center),
                               rotate(ground->start.rotation, world->bodies[ground->body].center))),
                       up);
        ground->impulse = sub(ground->impulse, scale(up, push)), ground->angular_impulse -= lever * push;
    }
}
