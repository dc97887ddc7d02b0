// Fits the contacts of coupled characters to them, before the solver runs.
#include "geometry/manifold.h"
#include "step/step.h"

// Traction is friction, and this bounds its coefficient where the character weighs next to nothing on the surface.
#define MOST_TRACTION 10.0F
#define HIGHEST_LIP(world) in_units(world, 0.05F)
// What lies on its head, within 45 degrees, keeps the friction that carries it along.
#define HEAD_COSINE (-0.7F)

// One of a character's pairs, as the character meets it.
typedef struct meeting_of {
    stride *stride;
    contact *contact;
    uint32_t other, other_cell;
    vec2 normal; // towards the character
    vec2 point;
} meeting_of;

static stride *stride_of_part(const stepper *step, uint32_t part_id) {
    const skua_world *world = step->world;
    const part *part = &world->parts[part_id];
    if ((part->flags & (PART_CHARACTER | AWAKE)) != (PART_CHARACTER | AWAKE)) return NULL;
    const character_memory *memory = &step->characters;
    uint32_t id = world->bodies[part->body].character, place = memory->places.items[id];
    return place < memory->strides.count && memory->strides.items[place].character == id ? &memory->strides.items[place]
                                                                                         : NULL;
}

// Another character has been given its run, which may yet be held back, so it counts as going at its last velocity.
static vec2 velocity_of_other(const stepper *step, const meeting_of *met) {
    const stride *other = stride_of_part(step, met->other);
    vec2 velocity =
        other ? other->velocity_before : velocity_at(step->world, step->world->parts[met->other].body, met->point);
    return sub(velocity, step->world->controllers[met->stride->character].ground_velocity);
}

static void note_load(const stepper *step, const meeting_of *met) {
    const skua_world *world = step->world;
    stride *stride = met->stride;
    const part *other = &world->parts[met->other];
    bool is_dynamic = other->flags & PART_DYNAMIC;
    float force = min_of(met->contact->normal_force[0] + met->contact->normal_force[1], SKUA_MAX_MAGNITUDE);
    stride->has_contacts = true;
    if (is_dynamic && force > 0 && dot(met->normal, stride->up) < HEAD_COSINE) stride->load = other->body;
    stride->fastest_push = max_of(stride->fastest_push, dot(velocity_of_other(step, met), met->normal));
    stride->is_shoved |= is_dynamic && length(to_control(stride, met->normal)) > SAME_SIDE_COSINE;
    stride->touches_dynamic |= is_dynamic;
    stride->is_jostled |= other->flags & AWAKE && (is_dynamic || other->body != stride->ground_body);
    stride->gross_force += force;
    stride->dynamic_force += is_dynamic ? force : 0;
    stride->net_force = add(stride->net_force, scale(met->normal, force));
    if (force * dot(met->normal, stride->up) <= stride->support_force) return;
    stride->support_force = force * dot(met->normal, stride->up);
    stride->support =
        (mover_contact){met->other, met->other_cell, sub(met->point, stride->start), met->normal, .yields = is_dynamic};
}

// Friction drives it at its pace, with its push force and what it takes to stand on the slope.
static bool give_traction(const skua_world *world, const meeting_of *met) {
    stride *stride = met->stride;
    const character *character = &world->characters[stride->character];
    const controller *own = &world->controllers[stride->character];
    float rise = dot(met->normal, stride->up);
    bool is_stair = rise > GLANCING_SINE && world->parts[met->other].shape == stride->ground_shape &&
                    dot(sub(met->point, add(own->position, own->foot)), stride->up) < CONTACT_DISTANCE(world);
    if (!(own->flags & CONTROLLER_GROUNDED) || !(rise >= character->slope.x || is_stair)) return false;
    float weight = weight_of(world, stride), load = weight * rise;
    float grip = character->push_force + weight * abs_of(dot(met->normal, stride->right));
    met->contact->friction = grip < MOST_TRACTION * load ? grip / load : MOST_TRACTION;
    met->contact->surface_speed = own->ground_material.surface_speed + own->pace.x * cross(stride->right, stride->up);
    met->contact->restitution = 0;
    stride->has_traction = true;
    return true;
}

// At first touch it may go as fast as one step of its push would make the other body go. Once it is pushing, it only
// keeps the speed that it has.
static float speed_limit(const stepper *step, const meeting_of *met, vec2 way) {
    const skua_world *world = step->world;
    const stride *stride = met->stride;
    const character *character = &world->characters[stride->character];
    const controller *own = &world->controllers[stride->character];
    float last = dot(to_control(stride, sub(stride->before.velocity, stride->before.ground_velocity)), way);
    uint32_t other = world->parts[met->other].body;
    if (!(world->parts[met->other].flags & PART_DYNAMIC)) return min_of(last, 0);
    float leaving = dot(velocity_of_other(step, met), met->normal) / dot(from_control(stride, way), met->normal);
    float impulse = character->push_force * step->seconds;
    bool is_pushing = own->flags & CONTROLLER_PUSHING;
    float limit = is_pushing ? max_of(leaving, last) : leaving + impulse * world->bodies[other].inverse_mass;
    limit = max_of(limit, min_of(last, 0));
    // With no ground to grip, its traction is an impulse.
    return character->flags & CHARACTER_TOP_DOWN ? limit + impulse * world->bodies[stride->body].inverse_mass : limit;
}

// Only its own run is held back: a drift is momentum, and strikes as a body's does.
static void hold_back(const stepper *step, const meeting_of *met) {
    const skua_world *world = step->world;
    stride *stride = met->stride;
    const character *character = &world->characters[stride->character];
    const controller *own = &world->controllers[stride->character];
    vec2 facing = negate(to_control(stride, met->normal)), way = direction_of(facing);
    if (length(facing) < GLANCING_SINE || dot(own->pace, way) <= 0) return;
    stride->obstruction = way;
    if (!(character->flags & CHARACTER_TOP_DOWN) && dot(met->normal, stride->up) >= character->slope.x) return;
    float limit = speed_limit(step, met, way), drift = dot(own->drift, way);
    float excess = dot(stride->given, way) - (drift > 0 ? max_of(limit, drift) : limit);
    if (excess <= 0) return;
    stride->given = sub(stride->given, scale(way, excess));
    stride->pushes |= (world->parts[met->other].flags & PART_DYNAMIC) != 0;
}

// The side of a body that barely rises above its feet is left to the mover, which steps over it. The solver would have
// it push the next crate of a row away, as its weight sinks the one that it stands on.
static bool is_lip(const skua_world *world, const meeting_of *met) {
    const stride *stride = met->stride;
    const character *character = &world->characters[stride->character];
    const controller *own = &world->controllers[stride->character];
    if (!(own->flags & CONTROLLER_GROUNDED) || abs_of(dot(met->normal, stride->up)) >= character->slope.x ||
        dot(own->pace, to_control(stride, met->normal)) >= 0)
        return false;
    const motion *other = &world->motions[world->parts[met->other].body];
    const convex *shape = CONVEX_OF(world, ((piece){met->other, met->other_cell}));
    float top = probe_reach(shape, unrotate(other->pose.rotation, stride->up)) -
                dot(way_to(other, add(own->position, own->foot)), stride->up);
    return top < min_of(HIGHEST_LIP(world), character->step_height);
}

static void fit_contact(const stepper *step, uint32_t index, stride *const strides[2]) {
    const skua_world *world = step->world;
    const contact_pair *pair = &world->pairs.items[index];
    contact *contact = &world->contacts.items[index];
    const motion *a = &world->motions[pair->body_a], *b = &world->motions[pair->body_b];
    vec2 normal = rotate((pair->flags & PAIR_NORMAL_ON_B ? b : a)->pose.rotation, contact->normal);
    bool both_dynamic = pair->flags & PAIR_A_DYNAMIC && pair->flags & PAIR_B_DYNAMIC, grips = false, is_carried = false;
    surface_material mixed = sk_mix_pieces(world, piece_a(pair), piece_b(pair));
    contact->restitution = both_dynamic ? mixed.restitution : 0;
    for (int side = 0; side < 2; side++) {
        if (!strides[side]) continue;
        meeting_of met = {strides[side],
                          contact,
                          side ? pair->part_a : pair->part_b,
                          side ? pair->cell_a : pair->cell_b,
                          side ? normal : negate(normal),
                          side ? point_in_world(a, contact->anchor_a) : point_in_world(b, contact->anchor_b)};
        if (is_lip(world, &met)) {
            contact->separation[0] = contact->separation[1] = NO_CONTACT;
            world->pairs.items[index].flags |= PAIR_STALE;
            continue;
        }
        if (dot(met.normal, met.stride->up) >= world->characters[met.stride->character].slope.x &&
            !(world->characters[met.stride->character].flags & CHARACTER_TOP_DOWN))
            contact->restitution = 0;
        note_load(step, &met);
        grips |= give_traction(world, &met);
        is_carried |= both_dynamic && !strides[!side] && dot(met.normal, met.stride->up) < HEAD_COSINE &&
                      !(world->characters[met.stride->character].flags & CHARACTER_TOP_DOWN);
        hold_back(step, &met);
    }
    if (!grips) contact->friction = is_carried ? mixed.friction : 0, contact->surface_speed = 0;
    contact->static_friction = contact->friction;
    contact->rolling_arm = 0;
}

// A tile map has a pair for each cell, and is listed once.
static void list_near(stepper *step, stride *stride, uint32_t part_id) {
    uint32_t *listed = step->characters.near_parts.items + stride->first_near;
    for (uint32_t i = 0; is_map_part(&step->world->parts[part_id]) && i < stride->nears; i++)
        if (listed[i] == part_id) return;
    listed[stride->nears++] = part_id;
}

// Counts each character's pairs with dynamic parts or, once there is room, lists those.
static void go_through_pairs(stepper *step, bool lists) {
    skua_world *world = step->world;
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        const contact_pair *pair = &world->pairs.items[i];
        stride *const strides[] = {stride_of_part(step, pair->part_a), stride_of_part(step, pair->part_b)};
        if (!strides[0] && !strides[1]) continue;
        for (int side = 0; side < 2 && pair->flags & PAIR_A_DYNAMIC && pair->flags & PAIR_B_DYNAMIC; side++) {
            if (strides[side] && lists) list_near(step, strides[side], side ? pair->part_a : pair->part_b);
            if (strides[side] && !lists) strides[side]->nears++;
        }
        if (lists && pair->flags & PAIR_SOLVED) fit_contact(step, i, strides);
    }
}

// Without traction, the part of its weight that would take it down the slope is taken away.
static void start_solving(skua_world *world, stride *stride) {
    controller *own = &world->controllers[stride->character];
    motion *motion = &world->motions[stride->body];
    vec2 held = from_control(stride, sub(add(own->pace, own->drift), stride->given));
    // One that it stands on may have been given its velocity since. Two may each stand on a corner of the other.
    uint32_t carrier = own->flags & CONTROLLER_GROUNDED ? world->bodies[stride->ground_body].character : 0;
    if (carrier && id_in(world->controllers[carrier].ground.shape) != shape_of_character(world, stride->character)) {
        held = add(held, own->ground_velocity);
        own->ground_velocity = ground_velocity_of(world, stride->ground_body, own);
        held = sub(held, own->ground_velocity);
    }
    motion->velocity = stride->launch = storable_vector(sub(motion->velocity, held), SKUA_MAX_SPEED);
    float climb = dot(stride->axes[0], stride->up);
    if (own->flags & CONTROLLER_GROUNDED && !stride->has_traction && climb != 0)
        motion->force =
            storable_vector(add(motion->force, scale(stride->axes[0], climb * weight_of(world, stride))), 1e30F);
}

skua_result sk_prepare_character_contacts(stepper *step) {
    skua_world *world = step->world;
    character_memory *memory = &step->characters;
    if (sk_add_strides(step)) return refusal(world);
    if (!memory->strides.count) return SKUA_OK;
    go_through_pairs(step, false);
    uint32_t count = 0;
    for (stride *each = memory->strides.items; each < memory->strides.items + memory->strides.count; each++)
        each->first_near = count, count += each->nears, each->nears = 0;
    if (!ARRAY_RESERVE(&world->heap, memory->near_parts, count + 1)) return sk_out_of_memory(world);
    go_through_pairs(step, true);
    for (uint32_t i = 0; i < memory->strides.count; i++) start_solving(world, &memory->strides.items[i]);
    return SKUA_OK;
}
