// What adds and removes particles as a step ends: drains, lifetimes and emitters.
#include "step/step.h"

// An emitter waits while the place round its mouth holds this many times its fill.
#define CHOKED_DENSITY 1.5F

// It also stalls, like a pump, while the fluid round its mouth is compressed more than that at the bottom of a pool is.
// Otherwise it would overfill a sealed tank without end.
#define STALL_DENSITY 1.06F

static bool is_running(const skua_world *world, const tap *tap, skua_tap_type type) {
    return tap->type == type && !(tap->slot.flags & TAP_PAUSED) && world->motions[tap->body].flags & MOTION_ENABLED;
}

// The spacings that its stream has come since its last row, as this step ends.
static float advance_of(const stepper *step, const tap *emitter) {
    const fluid *fluid = &step->world->fluids[emitter->fluid];
    float most = max_of(MOST_POURED / (float)stream_columns(emitter, fluid), 1);
    return emitter->advance + min_of(length(emitter->velocity) * step->seconds / fluid->spacing, most);
}

skua_result sk_prepare_taps(stepper *step) {
    skua_world *world = step->world;
    uint64_t wanted[2] = {0, 0};
    FOR_LIVING (id, world, TABLE_TAPS) {
        const tap *emitter = &world->taps[id];
        if (!is_running(world, emitter, SKUA_TAP_EMITTER)) continue;
        const fluid *fluid = &world->fluids[emitter->fluid];
        wanted[is_decoration(fluid)] += (uint64_t)advance_of(step, emitter) * stream_columns(emitter, fluid);
    }
    for (int decoration = 0; decoration < 2; decoration++) {
        const skua_world *store = decoration ? sk_decoration(world) : world;
        uint32_t room = SKUA_MAX_PARTICLES - (store ? store->globals.pools[TABLE_PARTICLES].living : 0);
        if (wanted[decoration] &&
            !sk_reserve_particles(world, decoration, wanted[decoration] < room ? wanted[decoration] : room))
            return refusal(world);
    }
    return SKUA_OK;
}

// Waking a sleeper ends its bin, so sleepers are woken in one pass and removed in another.
static uint32_t drain_store(const skua_world *world, skua_world *store, const tap *drain) {
    uint32_t count = 0;
    for (bool woke = true; woke;) {
        woke = false;
        particle_search search = sk_search_particles(store, sk_drain_bounds(world, drain));
        for (uint32_t id; (id = sk_next_particle(&search));) {
            const particle *found = &store->particles[id];
            vec2 local = point_in_body(&world->motions[drain->body], found->position);
            if ((drain->fluid && found->fluid != drain->fluid) ||
                !bounds_overlap(drain->region, (bounds){local, local}))
                continue;
            if (!(found->flags & AWAKE)) woke = true, search.sleeper = 0;
            sk_remove_particle(store, id);
            count++;
        }
    }
    return count;
}

// Fluids with a lifetime never sleep.
static void remove_expired(const skua_world *world, skua_world *store) {
    id_list awake = awake_ids(store, TABLE_PARTICLES);
    for (uint32_t i = 0; i < awake.count; i++) {
        const particle *own = &store->particles[awake.ids[i]];
        float lifetime = world->fluids[own->fluid].lifetime;
        if (lifetime > 0 && particle_age(world, store, own) >= lifetime) sk_remove_particle(store, awake.ids[i]);
    }
}

typedef struct stream {
    const fluid *fluid;
    uint32_t columns;
    vec2 mouth, heading;
    vec2 half_size; // of the place round the mouth, along the heading and across it
    vec2 velocity;  // with its carrier's
    float speed;    // without
} stream;

// Says whether the particle is within a kernel radius of the mouth.
static bool is_at_mouth(const stream *stream, const particle *particle) {
    vec2 offset = unrotate(stream->heading, sub(particle->position, stream->mouth));
    return abs_of(offset.x) < stream->half_size.x && abs_of(offset.y) < stream->half_size.y;
}

// Compression is read round the mouth, since each birth raises it there.
static bool is_choked(const skua_world *world, const stream *stream, particle_search search) {
    float area = 0, excess = 0;
    for (uint32_t id; (id = sk_next_particle(&search));) {
        const particle *near = &search.store->particles[id];
        float spacing = world->fluids[near->fluid].spacing;
        if (is_at_mouth(stream, near))
            area += spacing * spacing;
        else if (near->density > 0)
            excess += near->density - STALL_DENSITY;
    }
    return area > CHOKED_DENSITY * 4 * stream->half_size.x * stream->half_size.y || excess > 0;
}

// Keeps what it has just poured up to speed, as a nozzle does, so that the next row has room.
static void drive_mouth(const skua_world *world, const stream *stream, particle_search search) {
    for (uint32_t id; (id = sk_next_particle(&search));) {
        particle *own = &search.store->particles[id];
        if (!is_at_mouth(stream, own)) continue;
        float lag = dot(sub(stream->velocity, own->velocity), stream->heading);
        float way = stream->speed * (particle_age(world, search.store, own) - 1 / world->globals.hz);
        if (own->flags & AWAKE && &world->fluids[own->fluid] == stream->fluid && lag > 0 &&
            way < 2 * stream->half_size.x)
            own->velocity = storable_vector(add(own->velocity, scale(stream->heading, lag)), SKUA_MAX_SPEED);
    }
}

// Each row starts as far down the stream as it has come, with that as its travel, so that the next step's sweep keeps
// it from passing a wall on the way. Returns how many particles it added.
static uint32_t pour(const skua_world *world, skua_world *store, const tap *emitter, float advance) {
    const motion *carrier = &world->motions[emitter->body];
    const fluid *fluid = &world->fluids[emitter->fluid];
    vec2 velocity = rotate(carrier->pose.rotation, emitter->velocity),
         arm = rotate(carrier->pose.rotation, emitter->position);
    stream stream = {fluid, stream_columns(emitter, fluid), add(carrier->pose.position, arm), direction_of(velocity)};
    stream.half_size = scale((vec2){KERNEL_RADIUS, ((float)stream.columns + KERNEL_RADIUS) / 2}, fluid->spacing);
    stream.speed = length(velocity);
    stream.velocity = add(velocity, velocity_at(world, emitter->body, stream.mouth));
    uint32_t count = (uint32_t)advance * stream.columns;
    particle_search near = sk_search_particles(
        store, bounds_grow((bounds){stream.mouth, stream.mouth}, stream.half_size.x + stream.half_size.y));
    if (store->globals.pools[TABLE_PARTICLES].living + count > SKUA_MAX_PARTICLES || is_choked(world, &stream, near))
        return 0;
    drive_mouth(world, &stream, near);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / stream.columns, column = i % stream.columns;
        vec2 travel = scale(stream.heading, fluid->spacing * (advance - (float)(row + 1)));
        vec2 across =
            scale(left_of(stream.heading), fluid->spacing * ((float)column - (float)(stream.columns - 1) / 2));
        vec2 offset = add(add(carrier->remainder, arm), add(across, travel));
        skua_precise_vec2 position = {(double)carrier->pose.position.x + offset.x,
                                      (double)carrier->pose.position.y + offset.y};
        sk_add_particle(store, emitter->fluid, position, stream.velocity, emitter->tag)->travel =
            storable_vector(travel, SKUA_MAX_COORDINATE);
    }
    return count;
}

static void run_emitter(const stepper *step, skua_world *decoration, uint32_t id) {
    skua_world *world = step->world;
    tap *emitter = sk_edit(world, TABLE_TAPS, id);
    skua_world *store = is_decoration(&world->fluids[emitter->fluid]) ? decoration : world;
    float advance = advance_of(step, emitter);
    emitter->advance = storable_number(advance - (float)(uint32_t)advance, 1);
    tap running = *emitter;
    uint32_t count = store ? pour(world, store, &running, advance) : 0;
    if (store == world) ((tap *)sk_edit(world, TABLE_TAPS, id))->count += count;
}

// The step has been counted.
void sk_run_taps(stepper *step) {
    skua_world *world = step->world, *decoration = NULL;
    if (world->decoration_step < world->globals.step_count) {
        world->decoration_step = world->globals.step_count;
        decoration = world->decoration;
        if (decoration) decoration->globals.step_count++;
    }
    bool mortal[2] = {false, false};
    FOR_LIVING (id, world, TABLE_FLUIDS) mortal[is_decoration(&world->fluids[id])] |= world->fluids[id].lifetime > 0;
    if (mortal[0]) remove_expired(world, world);
    if (mortal[1] && decoration) remove_expired(world, decoration);
    FOR_LIVING (id, world, TABLE_TAPS) {
        if (is_running(world, &world->taps[id], SKUA_TAP_EMITTER)) run_emitter(step, decoration, id);
        if (!is_running(world, &world->taps[id], SKUA_TAP_DRAIN)) continue;
        if (decoration) drain_store(world, decoration, &world->taps[id]);
        uint32_t count = drain_store(world, world, &world->taps[id]);
        if (count) ((tap *)sk_edit(world, TABLE_TAPS, id))->count += count;
    }
}
