// A substep's first pass over the neighbours: each point's density, and from that its pressure; and what follows from
// velocities: viscosity, and sand's stress. It reads the neighbours' motions, and writes only the point's other rows.
//
// Density counts neighbours by area and not by mass, so that fluids of unlike density meet without a gap (Solenthaler
// and Pajarola, "Density contrast SPH interfaces", 2008).
#include "step/fluids/kernels.h"

// Pressure also resists the rate of compression, for this many substeps' worth. It damps sound a few spacings long.
#define RATE_SUBSTEPS 0.1F

// A rise of density counts as due to motion up to this many times its rate, and this much more.
#define EXPLAINED_RATES 2.0F
#define EXPLAINED_DENSITY 0.01F

// Viscosity acts along the line between two points, which keeps angular momentum (Monaghan, 1992). This is 16 over the
// sum of t³r⁴, which makes a shear flow diffuse at the kinematic viscosity.
#define VISCOUS_GAIN 253.0F

// The most kinematic viscosity that one substep can apply, for a point of size 1.
#define MOST_VISCOSITY (MOST_VISCOUS_NUMBER * SPACING * SPACING)

// Surface tension is an attraction of r(1 - r²) between the points of one fluid, with r in COHESION_RANGE kernel radii
// (after Tartakovsky and Meakin, 2005). The gain is fitted to the period of a drop and the depth of a puddle.
#define COHESIVE_GAIN 0.39F

// Sand's shear modulus over its bulk modulus.
#define SHEAR_RATIO 0.5F

typedef struct neighbor_sums {
    wide weight;   // of W, with the point's own
    wide approach; // of t³ times the offset, dotted with the relative velocity
    wide2 kick;
    wide stretch, shear, spin; // of the velocity's gradient: xx - yy, xy + yx, and yx - xy
} neighbor_sums;

typedef struct moving_pair {
    wide2 offset;
    wide distance, parting;
} moving_pair;

typedef struct plain_sums {
    wide t4, t4_r, parting;
    wide2 drag;
} plain_sums;

KERNEL moving_pair pair_with(const fluid_system *system, const uint32_t *ids, wide_point own) {
    wide_point other =
        GATHER_NEIGHBORS(wide_point, point_motions(system), ids, position.x, position.y, velocity.x, velocity.y);
    wide2 offset = wide2_sub(own.position, other.position);
    return (moving_pair){offset, wide2_length(offset), wide2_dot(wide2_sub(own.velocity, other.velocity), offset)};
}

KERNEL void add_pair(plain_sums *sums, moving_pair pair, bool with_velocities) {
    wide t = wide_positive(1 - pair.distance), t2 = t * t, t4 = wide_positive(t2 * t2 - LEAST_T4);
    sums->t4 += t4, sums->t4_r += t4 * pair.distance;
    if (!with_velocities) return;
    wide parting = t2 * (t * pair.parting);
    sums->parting += parting, sums->drag = wide2_along(sums->drag, pair.offset, parting);
}

// Each pair is summed while the next is fetched. Otherwise the processor waits on the long chain through the square
// root.
KERNEL neighbor_sums sum_plain(const fluid_system *system, range neighbors, wide_point own, bool with_velocities) {
    if (!range_size(neighbors)) return (neighbor_sums){wide_of(1)};
    const uint32_t *ids = neighbors_at(system, neighbors.first), *end = neighbors_at(system, neighbors.end);
    plain_sums sums = {0};
    moving_pair pair = pair_with(system, ids, own);
    while ((ids += LANES) < end) {
        moving_pair next = pair_with(system, ids, own);
        add_pair(&sums, pair, with_velocities), pair = next;
    }
    add_pair(&sums, pair, with_velocities);
    return (neighbor_sums){1 + (sums.t4 + 4 * sums.t4_r), 0 - sums.parting, sums.drag};
}

// Points of unlike size meet with the mean of their radii, and those of unlike viscosity with the lower.
KERNEL neighbor_sums sum_any(const fluid_system *system, const fluid_island *island, range neighbors, wide_point own,
                             wide_traits traits, wide cohesion) {
    neighbor_sums sums = {wide_of(1)};
    const wide least_viscosity = wide_of(island->least_viscosity);
    for (const uint32_t *ids = neighbors_at(system, neighbors.first); ids < neighbors_at(system, neighbors.end);
         ids += LANES) {
        wide_point other =
            GATHER_NEIGHBORS(wide_point, point_motions(system), ids, position.x, position.y, velocity.x, velocity.y);
        wide_traits its = GATHER_NEIGHBORS(wide_traits, points_traits(system), ids, size, density, viscosity, fluid);
        wide2 offset = wide2_sub(own.position, other.position), velocity = wide2_sub(own.velocity, other.velocity);
        wide per_radius = 2 / (traits.size + its.size), per_area = per_radius * per_radius;
        wide r = wide2_length(offset) * per_radius, t = wide_positive(1 - r), share = its.size * its.size * per_area;
        wide t3 = share * t * t * t, gradient = t3 * per_area, parting = gradient * wide2_dot(velocity, offset);
        sums.weight += t3 * t * (1 + 4 * r);
        sums.approach -= parting;
        wide viscosity = wide_min(wide_min(traits.viscosity, its.viscosity) +
                                      least_viscosity * wide_min(traits.density, its.density),
                                  MOST_VISCOSITY / per_area * wide_min(traits.density, its.density));
        wide pull = VISCOUS_GAIN * viscosity * parting * per_area;
        if (island->cohesive)
            pull += wide_where(its.fluid == traits.fluid,
                               cohesion * wide_positive(1 - r * r * (1 / (COHESION_RANGE * COHESION_RANGE))));
        sums.kick = wide2_sub(sums.kick, wide2_scale(offset, pull));
        if (!island->granular) continue;
        wide2 weighted = wide2_scale(velocity, gradient);
        sums.stretch += weighted.x * offset.x - weighted.y * offset.y;
        sums.shear += weighted.x * offset.y + weighted.y * offset.x;
        sums.spin += weighted.y * offset.x - weighted.x * offset.y;
    }
    sums.kick = wide2_scale(sums.kick, 1 / traits.density);
    return sums;
}

// Sand is elastic until its shear stress reaches its pressure times the sine of its angle, and then flows: Mohr and
// Coulomb's criterion, on the stress of each point (Bui, Fukagawa, Sako and Ohno, 2008). The stress turns with the
// sand.
KERNEL wide2 shear_stress(const fluid_system *system, const fluid_island *island, wide2 stress,
                          const neighbor_sums *sums, wide_uint fluids, wide pressure) {
    wide sine = {0};
    FOR_LANES (lane) sine[lane] = system->friction_sines[fluids[lane]];
    wide modulus = wide_of(SHEAR_RATIO * GRADIENT * island->stiffness);
    wide2 trial = wide2_along(wide2_along(stress, wide2_left(stress), GRADIENT * sums->spin),
                              (wide2){sums->stretch, sums->shear}, modulus);
    wide most = sine * pressure;
    return wide2_scale(trial, most * wide_inverse(wide_max(wide2_length(trial), most)));
}

KERNEL wide cohesion_of(const fluid_system *system, const fluid_island *island, wide_traits traits) {
    wide tension = {0};
    if (!island->cohesive) return tension;
    FOR_LANES (lane) tension[lane] = system->world->fluids[traits.fluid[lane]].surface_tension;
    wide most = MOST_CAPILLARY_NUMBER * SPACING * SPACING * SPACING * traits.density;
    wide cube = traits.size * traits.size * traits.size;
    return COHESIVE_GAIN * wide_min(tension / (island->pressure_unit * island->radius) / cube, most);
}

// The force of a pressure p goes with p / density², which also keeps crowded points from stiffening. That would fall
// again beyond a density of 2.
KERNEL wide softening_of(wide density) { return 1 / wide_clamp(density * density, wide_of(1), wide_of(4)); }
KERNEL wide strain_of(wide density, wide softening) { return (wide_min(density, wide_of(2)) - 1) * softening; }

// Without velocities, it takes the rate of compression from the last density.
KERNEL void press_block(const fluid_system *system, const fluid_island *island, uint32_t index, bool plain,
                        bool with_velocities) {
    const point_block *block = &system->blocks.items[index];
    wide_point own = load_points(system, index);
    wide_traits traits = load_traits(system, island, index);
    neighbor_sums sums =
        plain ? sum_plain(system, block->neighbors, own, with_velocities)
              : sum_any(system, island, block->neighbors, own, traits, cohesion_of(system, island, traits));
    block_work *work = work_of(system, index);
    wide density = sums.weight, rate = 20 * sums.approach;
    if (block->feels_walls)
        density += shore_at(system, block->shore)->density, rate += shore_at(system, block->shore)->density_rate;
    density *= 1 / REST_WEIGHT;
    rate = with_velocities ? rate * (1 / REST_WEIGHT) : density - work->density;
    if (plain && with_velocities) {
        float viscosity = (island->viscosity + island->least_viscosity) * (float)substeps_in_kick(system, island);
        sums.kick = wide2_scale(sums.kick, wide_of(-VISCOUS_GAIN * min_of(viscosity, MOST_VISCOSITY)));
    }
    if (with_velocities) work->kick = sums.kick;

    const float stiffness = island->stiffness;
    wide softening = softening_of(density), elastic = stiffness * strain_of(density, softening);
    wide pressed = wide_positive(elastic), recent = work->recent_pressure;
    // Compression that no motion explains, as from a birth or a new wall, adds no elastic energy: the point starts as
    // if it had relaxed to it, and so spreads gently.
    if (with_velocities) {
        wide explained = work->density + EXPLAINED_RATES * wide_positive(rate) + EXPLAINED_DENSITY;
        if (wide_any(density > explained)) {
            wide excess = pressed - stiffness * wide_positive(strain_of(explained, softening_of(explained)));
            recent += wide_where(density > explained, wide_positive(excess)) * (1 / RELAXED_SHARE);
        }
    }
    if (with_velocities || block->shore) {
        wide_mask is_new = work->density == 0;
        recent = wide_select(is_new, pressed * (1 / RELAXED_SHARE), recent), rate = wide_where(~is_new, rate);
    }
    work->density = density;
    wide pressure = wide_positive(elastic + RATE_SUBSTEPS * stiffness * rate * softening - RELAXED_SHARE * recent);
    work->recent_pressure = recent + island->recency * (pressed - recent);
    bool is_sand = !plain && island->granular,
         sort_is_next = system->substeps_done + 1 == system->leg.end && system->legs_done < system->legs;
    if (is_sand || sort_is_next) {
        wide_history history = load_histories(system, index);
        if (is_sand) history.stress = shear_stress(system, island, history.stress, &sums, traits.fluid, pressure);
        history.recent_pressure = work->recent_pressure;
        store_histories(system, index, history);
    }
    store_pressures(system, index, (wide_pressure){own.position, pressure, traits.size});
}

void WIDE(find_pressures)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const fluid_system *system = context;
    FOR_GROUPS (group, system, first, end) {
        const fluid_island *island = island_of_group(system, group);
        for (uint32_t block = group->blocks.first; block < group->blocks.end; block++) {
            if (!island->plain)
                press_block(system, island, block, false, true);
            else if (substeps_in_kick(system, island))
                press_block(system, island, block, true, true);
            else
                press_block(system, island, block, true, false);
        }
    }
}
