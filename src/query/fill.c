// Fills a region with particles: a lattice over its box, less the sites that are outside it or taken.
#include "query/search.h"
#include "world/fluid.h"

// In spacings. A site this near a solid is taken, so that none lies on a line. One this near a particle is too: it is a
// little under the farthest that a point can be from a square lattice, so a second fill adds next to nothing.
#define SOLID_CLEARANCE 0.1F
#define PARTICLE_CLEARANCE 0.7F

enum { MOST_SITES = 64 * SKUA_MAX_PARTICLES }; // a thin outline across its box has far more sites than particles

// Rows differ in length by one at most, so that the whole has as many sites as its area holds.
typedef struct lattice {
    bounds box;
    double width, height;
    uint32_t rows, sites;
    uint8_t *taken; // a bit for each site
} lattice;

static uint32_t row_start(const lattice *lattice, uint32_t row) {
    return (uint32_t)((uint64_t)row * lattice->sites / lattice->rows);
}

typedef struct site_search {
    const lattice *lattice;
    bounds box;
    uint32_t row, row_end, site, site_end;
    skua_precise_vec2 precise;
    vec2 position;
} site_search;

// The first of `count` evenly spread sites that lies beyond this share of their span.
static uint32_t first_beyond(double share, uint32_t count) {
    double place = share * count + 0.5;
    return place < 0 ? 0 : place < count ? (uint32_t)place : count;
}

static site_search search_sites(const lattice *lattice, bounds box) {
    double low = lattice->box.low.y;
    return (site_search){lattice, box, first_beyond((box.low.y - low) / lattice->height, lattice->rows),
                         first_beyond((box.high.y - low) / lattice->height, lattice->rows)};
}

// Goes to the next site in the box that is not taken. False when there are no more.
static bool next_site(site_search *search) {
    const lattice *lattice = search->lattice;
    double left = lattice->box.low.x;
    do {
        for (search->site++; search->site >= search->site_end; search->row++) {
            if (search->row >= search->row_end) return false;
            uint32_t start = row_start(lattice, search->row), count = row_start(lattice, search->row + 1) - start;
            search->site = start + first_beyond((search->box.low.x - left) / lattice->width, count);
            search->site_end = start + first_beyond((search->box.high.x - left) / lattice->width, count);
        }
    } while (lattice->taken[search->site / 8] >> search->site % 8 & 1);
    uint32_t start = row_start(lattice, search->row - 1), count = row_start(lattice, search->row) - start;
    search->precise = (skua_precise_vec2){left + (search->site - start + 0.5) * lattice->width / count,
                                          lattice->box.low.y + (search->row - 0.5) * lattice->height / lattice->rows};
    search->position = (vec2){(float)search->precise.x, (float)search->precise.y};
    return true;
}

static void take_site(const site_search *search) {
    search->lattice->taken[search->site / 8] |= (uint8_t)(1U << search->site % 8);
}

// For a lattice with no site taken. Each edge flips, in each row that it crosses, the bit of the first site to its
// right. A site is then inside if an odd number of the bits up to its own are set.
static void take_outside_outline(const lattice *lattice, const skua_region *region) {
    for (int i = 0, before = region->count - 1; i < region->count; before = i++) {
        vec2 low = region->points[before], high = region->points[i];
        if (low.y > high.y) low = high, high = region->points[before];
        for (site_search rows = search_sites(lattice, (bounds){low, high}); rows.row < rows.row_end; rows.row++) {
            double y = lattice->box.low.y + (rows.row + 0.5) * lattice->height / lattice->rows;
            double x = low.x + ((double)high.x - low.x) * (y - low.y) / ((double)high.y - low.y);
            uint32_t start = row_start(lattice, rows.row), count = row_start(lattice, rows.row + 1) - start;
            uint32_t site = start + first_beyond((x - lattice->box.low.x) / lattice->width, count);
            lattice->taken[site / 8] ^= (uint8_t)(1U << site % 8);
        }
    }
    for (uint32_t i = 0, inside = 0; i <= lattice->sites / 8; i++) {
        inside = lattice->taken[i] ^ (inside >> 7 & 1);
        for (int shift = 1; shift < 8; shift *= 2) inside ^= inside << shift;
        lattice->taken[i] = (uint8_t)~inside;
    }
}

static void take_covered(const lattice *lattice, const search *search, const fluid *fluid) {
    const skua_world *world = search->world;
    float spacing = fluid->spacing, clearance = SOLID_CLEARANCE * spacing;
    box_search parts;
    sk_box_search_start(&parts, search, lattice->box);
    for (uint32_t id; (id = box_search_next(&parts));) {
        const motion *motion = &world->motions[world->parts[id].body];
        if (!filters_pass(fluid->filter, world->shapes[world->parts[id].shape].filter)) continue;
        FOR_PIECES_NEAR (found, world, id, lattice->box) {
            const convex *shape = CONVEX_OF(world, found.piece);
            site_search sites = search_sites(lattice, bounds_grow(sk_convex_bounds(shape, motion->pose), spacing));
            while (next_site(&sites))
                if (sk_convex_distance(shape, point_in_body(motion, sites.position)).distance < clearance)
                    take_site(&sites);
        }
    }
}

static void take_within_skins(const lattice *lattice, const skua_world *world, const fluid *fluid) {
    FOR_SOFT_BODIES (soft, world) {
        if (!sk_skin_may_reach(world, soft, lattice->box)) continue;
        const uint32_t link = next_in_skin(world, hub_body(world, soft));
        if (!filters_pass(fluid->filter, world->shapes[world->bodies[link].first_shape].filter)) continue;
        skin_core core;
        sk_trace_core(world, soft, 0, (vec2){0, 0}, &core);
        for (site_search sites = search_sites(lattice, core.box); next_site(&sites);)
            if (sk_core_holds(&core, sites.position)) take_site(&sites);
    }
}

static void take_occupied(const lattice *lattice, skua_world *world, skua_world *store, float spacing) {
    particle_search others = sk_search_particles(store, bounds_grow(lattice->box, MOST_SPACING_RATIO * spacing));
    for (uint32_t id; (id = sk_next_particle(&others));) {
        vec2 position = store->particles[id].position;
        float clearance = PARTICLE_CLEARANCE * (spacing + world->fluids[store->particles[id].fluid].spacing) / 2;
        site_search sites = search_sites(lattice, bounds_grow((bounds){position, position}, clearance));
        while (next_site(&sites))
            if (length(sub(sites.position, position)) < clearance) take_site(&sites);
    }
}

// The mean pressure of the fluid once it stands in its box.
static float pressure_at_rest(const skua_world *world, const fluid *fluid, const lattice *lattice) {
    vec2 gravity = world->globals.gravity;
    return fluid->density * (abs_of(gravity.x) * (float)lattice->width + abs_of(gravity.y) * (float)lattice->height) /
           2;
}

static bool lay_out(lattice *out, skua_world *world, const fluid *fluid, bounds box) {
    *out = (lattice){box, (double)box.high.x - box.low.x, (double)box.high.y - box.low.y};
    double spacing = fluid->spacing, sites = out->width * out->height / (spacing * spacing);
    if (out->width < spacing / 2 || out->height < spacing / 2 || sites < 0.5) {
        sk_refuse(world, SKUA_BAD_ARGUMENT, "the region is %g by %g, too small for a spacing of %g", out->width,
                  out->height, spacing);
        return false;
    }
    if (sites > MOST_SITES || out->height > 2 * spacing * SKUA_MAX_PARTICLES) {
        sk_refuse(world, SKUA_OVER_LIMIT, "the region spans %.0f particles, and the limit is %d; widen the spacing",
                  sites, SKUA_MAX_PARTICLES);
        return false;
    }
    out->sites = (uint32_t)(sites + 0.5), out->rows = (uint32_t)(out->height / spacing + 0.5);
    float sound_speed = COURANT_NUMBER * fluid->spacing * world->globals.hz * MOST_FLUID_SUBSTEPS;
    return pressure_at_rest(world, fluid, out) <= AIMED_COMPRESSION * fluid->density * sound_speed * sound_speed ||
           !sk_refuse(world, SKUA_BAD_ARGUMENT,
                      "a spacing of %g is too fine to bear this depth at this gravity and hz; widen the spacing",
                      spacing);
}

// Returns how many sites are left.
static uint32_t take_sites(const lattice *lattice, const search *search, uint32_t fluid_id, const skua_region *region) {
    skua_world *world = search->world;
    if (region->count) take_outside_outline(lattice, region);
    take_covered(lattice, search, &world->fluids[fluid_id]);
    if (has_soft_bodies(world)) take_within_skins(lattice, world, &world->fluids[fluid_id]);
    take_occupied(lattice, world, store_of(world, fluid_id), world->fluids[fluid_id].spacing);
    uint32_t count = 0;
    for (site_search sites = search_sites(lattice, EVERYWHERE); next_site(&sites);)
        if (region->count || sk_region_holds(region, sites.position))
            count++;
        else
            take_site(&sites);
    return count;
}

int skua_fluid_fill(skua_world *world, skua_fluid handle, const skua_fill *fill) {
    STANDARD_FLOATS;
    uint32_t id = sk_resolve_fluid(world, handle);
    bounds box;
    lattice lattice;
    search search;
    if (!id || !sk_has_extras || !sk_check_given(world, "fill", fill) ||
        !sk_check_region(world, &fill->region, true, &box) ||
        !sk_check_vector(world, "velocity", fill->velocity, SKUA_MAX_SPEED) ||
        !lay_out(&lattice, world, &world->fluids[id], box) || !sk_search_start(&search, world, NULL))
        return REFUSED_COUNT;
    const fluid *fluid = &world->fluids[id];
    if (is_decoration(fluid) && decoration_is_ahead(world)) return 0;
    size_t size = lattice.sites / 8 + 1;
    lattice.taken = sk_allocate(&world->heap, size);
    if (!lattice.taken) return sk_out_of_memory(world), REFUSED_COUNT;
    memset(lattice.taken, 0, size);
    uint32_t count = take_sites(&lattice, &search, id, &fill->region);
    skua_world *store = sk_reserve_particles(world, is_decoration(fluid), count);
    float pressure = storable_number(pressure_at_rest(world, fluid, &lattice), MOST_PRESSURE / SKUA_MAX_PARTICLES);
    for (site_search sites = search_sites(&lattice, EVERYWHERE); store && next_site(&sites);)
        sk_add_particle(store, id, sites.precise, fill->velocity, fill->tag)->island_pressure = pressure;
    sk_release(&world->heap, lattice.taken);
    return store ? (int)count : REFUSED_COUNT;
}
