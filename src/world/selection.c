// Regions, and the calls that select particles by fluid, place and age.
#include "geometry/ring_polygon.h"
#include "world/fluid.h"

static bool is_given(bounds box) { return !is_zero(box.low) || !is_zero(box.high); }

bool sk_check_region(skua_world *world, const skua_region *region, bool needed, bounds *box) {
    bool is_box = is_given(region->bounds), is_disc = region->radius != 0 || !is_zero(region->center);
    bool is_outline = region->points || region->count;
    int forms = is_box + is_disc + is_outline;
    if (!sk_check(world, forms == 1 || (!forms && !needed),
                  "region needs just one of bounds, a center with a radius, and points") ||
        !check_point(world, "region.bounds.low", region->bounds.low) ||
        !check_point(world, "region.bounds.high", region->bounds.high) ||
        !sk_check(world, bounds_overlap(region->bounds, region->bounds), "region.bounds.low is above its high") ||
        !check_point(world, "region.center", region->center) ||
        (is_disc && !sk_check_range(world, "region.radius", region->radius, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE)) ||
        (is_outline && (!sk_check_given(world, "region.points", region->points) ||
                        !sk_check_range(world, "region.count", (float)region->count, 3, SKUA_MAX_OUTLINE_POINTS))))
        return false;
    *box = is_outline ? NO_BOUNDS : is_box ? region->bounds : EVERYWHERE;
    if (is_disc) *box = bounds_grow((bounds){region->center, region->center}, region->radius);
    for (int i = 0; region->points && i < region->count; i++) {
        if (!check_point(world, "region.points", region->points[i])) return false;
        *box = bounds_join(*box, (bounds){region->points[i], region->points[i]});
    }
    return true;
}

// For a point in the region's box.
bool sk_region_holds(const skua_region *region, vec2 point) {
    if (region->radius > 0) return length(sub(point, region->center)) <= region->radius;
    return !region->count || sk_ring_contains(region->points, (uint32_t)region->count, point);
}

particle_search sk_search_particles(skua_world *store, bounds box) {
    return (particle_search){store, box, store ? awake_ids(store, TABLE_PARTICLES) : (id_list){0}};
}

static uint32_t next_sleeper(particle_search *search) {
    const skua_world *store = search->store;
    while (!search->sleeper && store && search->bin + 1 < table_end(store, TABLE_SLEEPING_BINS)) {
        const sleeping_bin *bin = &store->sleeping_bins[++search->bin];
        if (bounds_overlap(bin->box, search->box)) search->sleeper = bin->first_particle;
    }
    uint32_t id = search->sleeper;
    if (id) search->sleeper = store->particles[id].next;
    return id;
}

uint32_t sk_next_candidate(particle_search *search) {
    return search->place < search->awake.count ? search->awake.ids[search->place++] : next_sleeper(search);
}

uint32_t sk_next_particle(particle_search *search) {
    for (uint32_t id; (id = sk_next_candidate(search));) {
        vec2 position = search->store->particles[id].position;
        if (bounds_overlap(search->box, (bounds){position, position})) return id;
    }
    return 0;
}

typedef struct selector {
    skua_world *world;
    skua_selection given;
    uint32_t fluid;
    bounds box; // of the region
    particle_search search;
    bool by_id; // in place of the search, whose order changes as particles sleep and wake
    uint32_t last_id;
} selector;

static uint32_t next_by_id(selector *selector) {
    const skua_world *store = selector->search.store;
    while (store && ++selector->last_id < table_end(store, TABLE_PARTICLES))
        if (store->particles[selector->last_id].flags & ALIVE) return selector->last_id;
    return 0;
}

static uint32_t next_selected(selector *selector) {
    for (uint32_t id; (id = selector->by_id ? next_by_id(selector) : sk_next_particle(&selector->search));) {
        const particle *particle = &selector->search.store->particles[id];
        if ((!selector->fluid || particle->fluid == selector->fluid) &&
            particle_age(selector->world, selector->search.store, particle) >= selector->given.min_age &&
            selector->given.outside !=
                (bounds_overlap(selector->box, (bounds){particle->position, particle->position}) &&
                 sk_region_holds(&selector->given.region, particle->position)))
            return id;
    }
    return 0;
}

// False once it has recorded a refusal.
static bool start_reading(selector *out, skua_world *world, const skua_selection *selection) {
    *out = (selector){world};
    if (selection) out->given = *selection;
    bounds box;
    if (!world || !check_has_extras(world, "fluids") ||
        (out->given.fluid.id && !(out->fluid = sk_resolve_fluid(world, out->given.fluid))) ||
        !sk_check_region(world, &out->given.region, false, &box) || !check_amount(world, "min_age", out->given.min_age))
        return false;
    out->box = box;
    out->search =
        sk_search_particles(out->fluid ? store_of(world, out->fluid) : world, out->given.outside ? EVERYWHERE : box);
    return true;
}

// As start_reading, but a repeated tick selects no decoration.
static bool start_writing(selector *out, skua_world *world, const skua_selection *selection) {
    if (!start_reading(out, world, selection)) return false;
    if (out->search.store != world && decoration_is_ahead(world)) out->search = (particle_search){0};
    return true;
}

// As start_writing, and then every selected particle is awake.
static bool start_changing(selector *out, skua_world *world, const skua_selection *selection) {
    if (!start_writing(out, world, selection)) return false;
    skua_world *store = out->search.store;
    for (uint32_t id; store && (id = next_selected(out));) {
        if (!(store->particles[id].flags & AWAKE)) out->search.sleeper = 0; // its bin is about to go
        sk_wake_particle(store, id);
    }
    out->search = sk_search_particles(store, out->search.box);
    return true;
}

int skua_particles_get(skua_world *world, const skua_selection *selection, skua_particle *out, int capacity) {
    STANDARD_FLOATS;
    selector selector;
    if (!start_reading(&selector, world, selection) || !check_output(world, out, capacity)) return REFUSED_COUNT;
    const skua_world *store = selector.search.store;
    if (store != world) show_decoration(world);
    selector.by_id = selector.search.box.high.x == SKUA_MAX_MAGNITUDE;
    int count = 0;
    for (uint32_t id; (id = next_selected(&selector)); count++) {
        const particle *found = &store->particles[id];
        if (count < capacity)
            out[count] =
                (skua_particle){found->position, found->velocity, found->tag, particle_age(world, store, found)};
    }
    return count;
}

skua_amount skua_particles_measure(skua_world *world, const skua_selection *selection) {
    STANDARD_FLOATS;
    selector selector;
    if (!start_reading(&selector, world, selection)) return (skua_amount){.result = refusal(world)};
    if (selector.search.store != world) show_decoration(world);
    skua_amount sum = {.bounds = NO_BOUNDS};
    double area = 0, mass = 0, energy = 0, moment[2] = {0}, momentum[2] = {0};
    for (uint32_t id; (id = next_selected(&selector)); sum.count++) {
        const particle *found = &selector.search.store->particles[id];
        const fluid *fluid = &world->fluids[found->fluid];
        double own = particle_mass(fluid);
        area += fluid->spacing * fluid->spacing, mass += own;
        moment[0] += own * found->position.x, moment[1] += own * found->position.y;
        momentum[0] += own * found->velocity.x, momentum[1] += own * found->velocity.y;
        energy += own * dot(found->velocity, found->velocity);
        sum.awake_count += (found->flags & AWAKE) != 0;
        sum.bounds = bounds_join(sum.bounds, (bounds){found->position, found->position});
    }
    if (!sum.count) return (skua_amount){0};
    sum.area = (float)area, sum.mass = (float)mass, sum.speed = square_root((float)(energy / mass));
    sum.center = (vec2){(float)(moment[0] / mass), (float)(moment[1] / mass)};
    sum.velocity = (vec2){(float)(momentum[0] / mass), (float)(momentum[1] / mass)};
    return sum;
}

int skua_particles_remove(skua_world *world, const skua_selection *selection) {
    STANDARD_FLOATS;
    selector selector;
    if (!start_changing(&selector, world, selection)) return REFUSED_COUNT;
    int count = 0;
    for (uint32_t id; (id = next_selected(&selector)); count++) sk_remove_particle(selector.search.store, id);
    return count;
}

int skua_particles_set_tag(skua_world *world, const skua_selection *selection, uint32_t tag) {
    STANDARD_FLOATS;
    selector selector;
    if (!start_writing(&selector, world, selection)) return REFUSED_COUNT;
    int count = 0;
    for (uint32_t id; (id = next_selected(&selector)); count++)
        if (selector.search.store->particles[id].tag != tag)
            ((particle *)sk_edit(selector.search.store, TABLE_PARTICLES, id))->tag = tag;
    return count;
}

int skua_particles_stir(skua_world *world, const skua_selection *selection, skua_vec2 velocity, float share) {
    STANDARD_FLOATS;
    selector selector;
    if (!sk_check_vector(world, "velocity", velocity, SKUA_MAX_SPEED) || !sk_check_range(world, "share", share, 0, 1) ||
        !start_changing(&selector, world, selection))
        return REFUSED_COUNT;
    int count = 0;
    for (uint32_t id; (id = next_selected(&selector)); count++) {
        vec2 *own = &selector.search.store->particles[id].velocity;
        *own = storable_vector(add(scale(*own, 1 - share), scale(velocity, share)), SKUA_MAX_SPEED);
    }
    return count;
}

// A square metre of fluid is pushed as a body of that size and mass would be.
static void blast_store(skua_world *world, skua_world *store, const skua_explosion *explosion) {
    float reach = explosion->radius + explosion->falloff;
    bounds box = bounds_grow((bounds){explosion->center, explosion->center}, reach);
    collision_filter filter = {explosion->filter.category, explosion->filter.ignore, explosion->filter.group};
    sk_wake_bins_within(store, box);
    particle_search search = sk_search_particles(store, box);
    for (uint32_t id; (id = sk_next_particle(&search));) {
        particle *hit = &store->particles[id];
        const fluid *fluid = &world->fluids[hit->fluid];
        vec2 outward = sub(hit->position, explosion->center);
        float distance = length(outward), speed = explosion->impulse_per_meter / in_units(world, fluid->density);
        if (distance > reach || !(hit->flags & AWAKE) || !query_filter_passes(filter, fluid->filter)) continue;
        if (distance > explosion->radius) speed *= (reach - distance) / explosion->falloff;
        hit->velocity = storable_vector(add(hit->velocity, scale(direction_of(outward), speed)), SKUA_MAX_SPEED);
    }
}

void sk_blast_particles(skua_world *world, const skua_explosion *explosion) {
    blast_store(world, world, explosion);
    if (!decoration_is_ahead(world)) blast_store(world, sk_decoration(world), explosion);
}
