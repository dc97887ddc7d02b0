// A substep's second pass over the neighbours: the forces of pressure and stress, those of the walls, and the move. It
// reads the neighbours' pressures, and writes the point's motion. Each pair's forces are equal and opposite.
#include "step/fluids/kernels.h"

// 1/s at which a wall slows the liquid that touches it, whatever its viscosity. It stands for the boundary layer, which
// is far thinner than a particle, and lets a drop come to rest.
#define SKIN_FRICTION 0.5F

// The share of a light body's speed against the points that touch it that is lost in a substep. It would otherwise
// rattle between them ever faster.
#define BODY_DAMPING 0.5F

typedef struct wide_plain_pressure {
    wide2 position;
    wide pressure;
} wide_plain_pressure;
typedef struct wide_stress {
    wide2 stress;
} wide_stress;
typedef struct wide_wall_surface {
    wide friction, surface_speed;
} wide_wall_surface;

typedef struct pressed_pair {
    wide2 offset;
    wide distance, pressure;
} pressed_pair;

KERNEL pressed_pair pair_with(const fluid_system *system, const uint32_t *ids, wide_pressure own) {
    wide_plain_pressure other =
        GATHER_NEIGHBORS(wide_plain_pressure, point_pressures(system), ids, position.x, position.y, pressure);
    wide2 offset = wide2_sub(own.position, other.position);
    return (pressed_pair){offset, wide2_length(offset), own.pressure + other.pressure};
}

KERNEL wide2 add_push(wide2 sum, pressed_pair pair) {
    wide t = 1 - pair.distance;
    return wide2_along(sum, pair.offset, wide_positive(t * t * t - LEAST_T3) * pair.pressure);
}

// Pipelined as sum_plain is.
KERNEL wide2 push_of_plain(const fluid_system *system, range neighbors, wide_pressure own) {
    wide2 sum = {{0}, {0}};
    if (!range_size(neighbors)) return sum;
    const uint32_t *ids = neighbors_at(system, neighbors.first), *end = neighbors_at(system, neighbors.end);
    pressed_pair pair = pair_with(system, ids, own);
    while ((ids += LANES) < end) {
        pressed_pair next = pair_with(system, ids, own);
        sum = add_push(sum, pair), pair = next;
    }
    return add_push(sum, pair);
}

KERNEL wide2 push_of_any(const fluid_system *system, const fluid_island *island, uint32_t block, wide_pressure own) {
    const range neighbors = system->blocks.items[block].neighbors;
    const wide2 own_stress = load_histories(system, block).stress;
    wide2 sum = {{0}, {0}};
    for (const uint32_t *ids = neighbors_at(system, neighbors.first); ids < neighbors_at(system, neighbors.end);
         ids += LANES) {
        wide_pressure other =
            GATHER_NEIGHBORS(wide_pressure, point_pressures(system), ids, position.x, position.y, pressure, size);
        wide2 offset = wide2_sub(own.position, other.position);
        wide per_radius = 2 / (own.size + other.size), t = wide_positive(1 - wide2_length(offset) * per_radius);
        wide per_area = per_radius * per_radius, gradient = other.size * other.size * per_area * per_area * (t * t * t);
        wide2 traction = wide2_scale(offset, own.pressure + other.pressure);
        if (island->granular) {
            wide2 stress = wide2_add(
                own_stress, GATHER_NEIGHBORS(wide_stress, point_histories(system), ids, stress.x, stress.y).stress);
            traction = wide2_sub(traction, wide2_unrotate(offset, stress));
        }
        sum = wide2_along(sum, traction, gradient);
    }
    return sum;
}

// The sideways speed that a wall takes from a point that it pushes by `push`. A liquid clings, by the shear across half
// a spacing; sand has Coulomb friction.
KERNEL wide friction_of(const fluid_system *system, const fluid_island *island, const shore_plane *plane,
                        wide_traits traits, wide slip, wide response, wide push) {
    lane_index ids = lanes_in(plane->wall);
    wide_wall_surface surface = GATHER(wide_wall_surface, walls_of(system), ids.at, friction, surface_speed);
    slip = (slip + surface.surface_speed) / (3 * response - 2); // a disc gives way three times as much along its rim
    wide rate = wide_of(SKIN_FRICTION * system->substep);
    if (island->viscous)
        rate += 2.0F / (SPACING * SPACING) * traits.viscosity / (traits.density * traits.size * traits.size);
    wide clung = slip * wide_min(rate * plane->nearness, wide_of(1));
    if (!island->granular) return clung;
    wide tangent = {0};
    FOR_LANES (lane) tangent[lane] = system->friction_tangents[traits.fluid[lane]];
    wide most = push * wide_sqrt(tangent * surface.friction);
    return clung + wide_clamp(slip - clung, -most, most);
}

// A point against one plane. What stops or drags it is shared with the body, as if each point met only its share of the
// body's mass (Tonge, Benevolenski and Voroshilov, "Mass splitting", 2012), so that many cannot overshoot.
typedef struct plane_contact {
    wide2 arm, velocity; // of the wall there
    wide response;       // the relative speed that a change of the point's own makes
    wide pressed, stopped;
} plane_contact;

KERNEL wide excess_speed(const shore_plane *plane, const plane_contact *contact, wide2 velocity) {
    return -(wide2_dot(wide2_sub(velocity, contact->velocity), plane->normal) + wide_positive(plane->clearance));
}

// The nearest two stops are solved together, or a point would creep down a wedge. Planes that are nearly parallel count
// as if they were 37 degrees apart, so that the answer stays bounded.
KERNEL void solve_stops(const shore *shore, plane_contact *contacts, wide2 velocity) {
    wide excess[2] = {{0}, {0}};
    for (uint32_t i = 0; i < shore->plane_count && i < 2; i++) {
        excess[i] = excess_speed(&shore->planes[i], &contacts[i], velocity);
        contacts[i].stopped = wide_positive(excess[i]) / contacts[i].response;
    }
    if (shore->plane_count < 2) return;
    wide cosine =
        wide_clamp(wide2_dot(shore->planes[0].normal, shore->planes[1].normal), wide_of(-0.8F), wide_of(0.8F));
    wide per_determinant = 1 / (contacts[0].response * contacts[1].response - cosine * cosine);
    wide first = (excess[0] * contacts[1].response - cosine * excess[1]) * per_determinant;
    wide second = (excess[1] * contacts[0].response - cosine * excess[0]) * per_determinant;
    wide_mask both = (first > 0) & (second > 0), second_alone = excess[1] > cosine * contacts[0].stopped;
    contacts[0].stopped = wide_select(both, first, wide_where(~second_alone, contacts[0].stopped));
    contacts[1].stopped = wide_select(both, second, wide_where(second_alone, contacts[1].stopped));
}

// Returns the point's new velocity, and leaves in each plane the impulse on its body.
KERNEL wide2 meet_shore(const fluid_system *system, const fluid_island *island, uint32_t index, wide_pressure own,
                        wide2 velocity) {
    const point_block *block = &system->blocks.items[index];
    shore *shore = shore_at(system, block->shore);
    wide_traits traits = load_traits(system, island, index);
    plane_contact contacts[MOST_PLANES];
    for (uint32_t i = 0; i < shore->plane_count; i++) {
        const shore_plane *plane = &shore->planes[i];
        plane_contact *contact = &contacts[i];
        contact->pressed = own.pressure * plane->slope / traits.density;
        contact->arm = contact->velocity = (wide2){{0}, {0}}, contact->response = wide_of(1);
        if (block->meets_mover) {
            wall_touch touch = touch_walls(system, plane->wall, own.position);
            wide mobility = load_mobilities(system, touch.mover), response = 1 + mobility;
            contact->arm = touch.arm, contact->velocity = touch.velocity, contact->response = response;
            contact->pressed -= BODY_DAMPING * plane->nearness * mobility / (response * response) *
                                wide2_dot(wide2_sub(velocity, touch.velocity), plane->normal);
        }
        velocity = wide2_along(velocity, plane->normal, contacts[i].pressed);
    }
    solve_stops(shore, contacts, velocity);
    for (uint32_t i = 0; i < shore->plane_count; i++) {
        if (i > 1)
            contacts[i].stopped =
                wide_positive(excess_speed(&shore->planes[i], &contacts[i], velocity)) / contacts[i].response;
        velocity = wide2_along(velocity, shore->planes[i].normal, contacts[i].stopped);
    }
    for (uint32_t i = 0; i < shore->plane_count; i++) {
        shore_plane *plane = &shore->planes[i];
        const plane_contact *contact = &contacts[i];
        wide slip = wide2_cross(plane->normal, wide2_sub(velocity, contact->velocity));
        wide push = contact->pressed + contact->stopped;
        wide slowed = friction_of(system, island, plane, traits, slip, contact->response, wide_positive(push));
        velocity = wide2_along(velocity, wide2_left(plane->normal), -slowed);
        if (!block->meets_mover) continue;
        float unit = island->density * island->radius * island->radius * island->speed_unit * SPACING * SPACING;
        plane->impulse = wide2_scale(wide2_rotate(plane->normal, (wide2){push, -slowed}),
                                     -unit * traits.density * traits.size * traits.size);
        plane->mobility = island->radius * wide2_cross(contact->arm, plane->impulse);
    }
    return velocity;
}

KERNEL wide2 load_accelerations(const fluid_system *system, uint32_t block) {
    float x[LANES], y[LANES];
    const vec2 *own = system->accelerations.items + (size_t)block * LANES;
    FOR_LANES (lane) x[lane] = own[lane].x, y[lane] = own[lane].y;
    return (wide2){wide_load(x), wide_load(y)};
}

// Returns the lanes that have used up their room.
KERNEL wide_mask move_block(const fluid_system *system, const fluid_island *island, uint32_t index, bool plain) {
    const point_block *block = &system->blocks.items[index];
    wide_point motion = load_points(system, index);
    wide_pressure own = load_pressures(system, index);
    own.position = motion.position;
    wide2 push = plain ? push_of_plain(system, block->neighbors, own) : push_of_any(system, island, index, own);
    wide gain = plain ? wide_of(GRADIENT) : GRADIENT / load_own_traits(system, index).density;
    wide2 gained = wide2_along(wide2_of(island->gravity), push, gain);
    if (substeps_in_kick(system, island)) gained = wide2_add(gained, work_of(system, index)->kick);
    if (system->has_fields) gained = wide2_add(gained, load_accelerations(system, index));
    wide2 velocity = wide2_add(motion.velocity, gained);
    if (block->feels_walls) velocity = meet_shore(system, island, index, own, velocity);
    // Points stay well short of NOWHERE, and a velocity that is not a number becomes the lowest.
    const wide most = wide_of(NOWHERE / (16 * SKUA_MAX_SUBSTEPS));
    velocity = (wide2){wide_clamp(velocity.x, -most, most), wide_clamp(velocity.y, -most, most)};
    store_points(system, index, (wide_point){wide2_add(own.position, velocity), velocity});
    return (*room_of(system, index) -= wide2_taxicab(velocity)) < 0;
}

void WIDE(move_points)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    fluid_system *system = context;
    wide_mask strayed = {0};
    FOR_GROUPS (group, system, first, end) {
        const fluid_island *island = island_of_group(system, group);
        for (uint32_t block = group->blocks.first; block < group->blocks.end; block++)
            strayed |=
                island->plain ? move_block(system, island, block, true) : move_block(system, island, block, false);
    }
    if (wide_any(strayed)) raise_flag(&system->some_strayed);
}
