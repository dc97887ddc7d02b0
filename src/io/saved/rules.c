// How the records of a state agree with each other: all that the API keeps true between calls, and the step relies on.
#include "geometry/manifold.h"
#include "io/saved/validate.h"
#include "world/blob.h"
#include "world/character.h"
#include "world/flight_check.h"
#include "world/joint_def.h"
#include "world/objects.h"

// Leaves room to count on without wrapping.
#define MOST_STEPS (UINT64_MAX / 2)

static bool agree(uint32_t some_flags, uint32_t other_flags) { return !some_flags == !other_flags; }
static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

static bool check_blob(validator *validator, uint32_t blob, uint32_t most_bytes) {
    static const uint8_t zeros[CHUNK_BYTES];
    const chunk *chunks = validator->world->chunks;
    if (!require(validator, chunks[blob].size <= most_bytes, "its name, outline or parameters are too long"))
        return false;
    for (uint32_t id = blob; id; id = chunks[id].next) {
        const chunk *chunk = &chunks[id];
        bool fits = chunk->size > CHUNK_BYTES
                        ? chunks[chunk->next].size == chunk->size - CHUNK_BYTES
                        : !chunk->next && same_bits(chunk->bytes + chunk->size, zeros, CHUNK_BYTES - chunk->size);
        if (!sk_claim(validator, TABLE_CHUNKS, id) || !require(validator, fits, "its chunks do not add up"))
            return false;
    }
    return true;
}

static bool check_name(validator *validator, uint32_t blob) {
    char name[SKUA_MAX_NAME];
    return check_blob(validator, blob, sizeof name) &&
           require(validator, !memchr(name, 0, sk_blob_read(validator->world, blob, name, sizeof name)),
                   "its name holds a zero byte");
}

bool sk_check_name(validator *validator, uint32_t blob) { return check_name(validator, blob); }

// `owner_offset` is where each member keeps the id of the record being judged.
static bool check_ring(validator *validator, table_id table, uint32_t first, uint32_t owner_offset) {
    for (uint32_t id = first; id;) {
        const slot *member = record_at(validator->world, table, id);
        const slot *next = record_at(validator->world, table, member->next);
        if (!sk_claim(validator, table, id)) return false;
        if (word_at((const uint8_t *)member, owner_offset) != validator->id || next->previous != id)
            return sk_reject(validator, "its ring of %ss is broken", sk_table_kinds[table].noun);
        id = member->next == first ? 0 : member->next;
    }
    return true;
}

// Where a record with two ends keeps, for each of them, its owner and its neighbours in that owner's ring.
typedef struct end_layout {
    table_id table;
    uint32_t owners, next, previous;
} end_layout;

static const end_layout joint_ends = {TABLE_JOINTS, offsetof(joint, bodies), offsetof(joint, next_end),
                                      offsetof(joint, previous_end)};
static const end_layout touch_ends = {TABLE_SLEEPING_TOUCHES, offsetof(sleeping_touch, touch.parts),
                                      offsetof(sleeping_touch, next_end), offsetof(sleeping_touch, previous_end)};

static const end_layout exclusion_ends = {TABLE_EXCLUSIONS, offsetof(exclusion, bodies), offsetof(exclusion, next_end),
                                          offsetof(exclusion, previous_end)};

static uint32_t word_of_end(const skua_world *world, table_id table, uint32_t end, uint32_t offset) {
    return word_at(record_at(world, table, end / 2), offset + end % 2 * WORD);
}

// Each end is the one before its next, so the walk can only come back to where it began.
static bool check_end_ring(validator *validator, const end_layout *layout, uint32_t first) {
    const skua_world *world = validator->world;
    table_id table = layout->table;
    for (uint32_t end = first; end; validator->ends[table]++) {
        uint32_t next = word_of_end(world, table, end, layout->next);
        if (!is_alive(world, table, end / 2) || word_of_end(world, table, end, layout->owners) != validator->id ||
            word_of_end(world, table, next, layout->previous) != end)
            return sk_reject(validator, "its ring of %s is broken", sk_section_of(SECTION_TABLE, table)->name);
        end = next == first ? 0 : next;
    }
    return true;
}

static bool check_attachments(validator *validator, const body *body) {
    uint64_t before = validator->ends[TABLE_JOINTS], excluded_before = validator->ends[TABLE_EXCLUSIONS];
    return check_end_ring(validator, &joint_ends, body->first_joint_end) &&
           require(validator, validator->ends[TABLE_JOINTS] - before == body->joint_count,
                   "its joint_count is wrong") &&
           check_end_ring(validator, &exclusion_ends, body->first_exclusion_end) &&
           require(validator, validator->ends[TABLE_EXCLUSIONS] - excluded_before == body->exclusion_count,
                   "its ignored_count is wrong") &&
           check_ring(validator, TABLE_SHAPES, body->first_shape, offsetof(shape, body)) &&
           check_ring(validator, TABLE_GENERATORS, body->first_generator, offsetof(generator, body));
}

static bool check_globals(validator *validator) {
    return require(validator, validator->world->globals.step_count <= MOST_STEPS, "step_count is too large");
}

// Body 0 is as a new world has it, but for the joints that hold on to it and the generators that act everywhere.
static bool check_ground(validator *validator) {
    const skua_world *world = validator->world;
    const body *held = &world->bodies[0];
    body expected = {.type = SKUA_STATIC,
                     .first_joint_end = held->first_joint_end,
                     .joint_count = held->joint_count,
                     .first_generator = held->first_generator};
    motion still = {.flags = MOTION_ENABLED, .pose.rotation = {1, 0}};
    validator->section = sk_section_of(SECTION_TABLE, TABLE_BODIES);
    validator->id = 0;
    return require(validator,
                   same_bits(held, &expected, sizeof expected) && same_bits(world->motions, &still, sizeof still),
                   "it is not the immovable world") &&
           check_attachments(validator, held);
}

static bool check_body(validator *validator) {
    const body *body = &validator->world->bodies[validator->id];
    bool dynamic = body->type == SKUA_DYNAMIC, solid = body->extent.low.x <= body->extent.high.x;
    bounds nothing = NO_BOUNDS, local = bounds_grow((bounds){0}, 10 * SKUA_MAX_COORDINATE);
    bounds extent = solid ? bounds_join(body->extent, local) : body->extent;
    return require(validator, !(body->slot.flags & AWAKE) && !body->slot.next && !body->slot.previous,
                   "its slot is not a body's") &&
           require(validator, dynamic ? body->inverse_mass > 0 : body->inverse_mass == 0 && body->inverse_inertia == 0,
                   "its mass does not suit its type") &&
           require(validator,
                   same_bits(&extent, solid ? &local : &nothing, sizeof extent) &&
                       solid == (body->extent.low.y <= body->extent.high.y),
                   "its extent is not a box near its origin") &&
           require(validator, !(body->slot.flags & BODY_PENDING) || body->create_at, "it is pending for ever") &&
           require(validator, body_last_step(body) >= body->create_at, "destroy_at is before create_at") &&
           (!body->character || (sk_claim(validator, TABLE_CHARACTERS, body->character) &&
                                 require(validator, validator->world->characters[body->character].body == validator->id,
                                         "it has another's character"))) &&
           require(validator,
                   !body->soft_member || validator->world->soft_members[body->soft_member].body == validator->id,
                   "it is not the link that it names") &&
           check_name(validator, body->name) && check_attachments(validator, body);
}

// Every sleeper is the next of exactly one, so they form rings.
static bool check_sleeper(validator *validator, const motion *motion) {
    if (!is_asleep(motion->flags)) return require(validator, !motion->next_sleeper, "it is in a ring, but not asleep");
    return require(validator, is_asleep(validator->world->motions[motion->next_sleeper].flags),
                   "its ring of sleepers is broken") &&
           sk_claim(validator, TABLE_MOTIONS, motion->next_sleeper);
}

static bool check_motion(validator *validator) {
    const body *body = &validator->world->bodies[validator->id];
    const motion *motion = &validator->world->motions[validator->id];
    uint32_t flags = motion->flags, targets = flags & (MOTION_HAS_TARGET | MOTION_AT_TARGET);
    bool enabled = !(body->slot.flags & (BODY_DISABLED | BODY_PENDING));
    return require(validator,
                   !(flags & ALIVE) && agree(flags & MOTION_ENABLED, enabled) &&
                       agree(flags & MOTION_DYNAMIC, enabled && body->type == SKUA_DYNAMIC) &&
                       agree(flags & MOTION_KINEMATIC, enabled && body->type == SKUA_KINEMATIC),
                   "its flags are at odds with its body") &&
           require(validator, !(flags & AWAKE) || flags & (MOTION_DYNAMIC | MOTION_KINEMATIC),
                   "it is awake, but cannot move") &&
           require(validator, body->type != SKUA_STATIC || (is_zero(motion->velocity) && motion->spin == 0),
                   "it is static, but has a velocity") &&
           require(validator, !targets || body->type == SKUA_KINEMATIC, "it has a target, but is not kinematic") &&
           require(validator,
                   !(body->slot.flags & BODY_STARTS_ASLEEP) || (body->type == SKUA_DYNAMIC && !(flags & AWAKE)),
                   "it cannot be waiting to wake for the first time") &&
           require(validator,
                   !(flags & MOTION_DROPPING) ||
                       (is_awake_dynamic(flags) && validator->world->globals.flags & SOME_BODY_DROPS),
                   "it cannot be dropping") &&
           require(validator, is_unit(motion->pose.rotation), "its rotation is not a unit vector") &&
           check_sleeper(validator, motion);
}

static bool check_script(validator *validator, const character *character) {
    const chunk *chunks = validator->world->chunks;
    if (!check_blob(validator, character->script, UINT32_MAX)) return false;
    for (uint32_t id = character->script; id; id = chunks[id].next) {
        scripted_input input;
        memcpy(&input, chunks[id].bytes, sizeof input);
        if (!require(validator, chunks[id].size >= CHUNK_BYTES && sk_input_is_legal(character, &input),
                     "its script has an input that it cannot take"))
            return false;
    }
    return true;
}

static bool check_character(validator *validator) {
    if (!sk_has_extras) return true; // the reader has refused any
    const skua_world *world = validator->world;
    const character *character = &world->characters[validator->id];
    const body *body = &world->bodies[character->body];
    const shape *shape = &world->shapes[body->first_shape];
    return require(validator,
                   body->character == validator->id && body->type == SKUA_DYNAMIC &&
                       body->slot.flags & BODY_FIXED_ROTATION && body->given_mass.mass > 0,
                   "its body is not a character's") &&
           require(validator,
                   (shape->type == SKUA_SHAPE_CAPSULE || shape->type == SKUA_SHAPE_POLYGON) && !shape->outline &&
                       !(shape->slot.flags & SHAPE_SENSOR),
                   "its shape is not a character's") &&
           require(validator,
                   min_of(character->size.x, character->crouch_height) >= LEAST_CHARACTER_SIZE(world) &&
                       character->crouch_height <= character->size.y,
                   "its size is out of range") &&
           require(validator,
                   is_unit(character->slope) && character->slope.x > 0.01F &&
                       (is_zero(character->up) || is_unit(character->up)),
                   "its slope or up is not a unit vector") &&
           require(validator,
                   !(character->flags & AWAKE) && !character->next &&
                       (world->controllers[validator->id].flags & (ALIVE | AWAKE)) ==
                           (world->motions[character->body].flags & AWAKE),
                   "its flags are at odds with its body") &&
           check_script(validator, character);
}

static bool check_exclusion(validator *validator) {
    const uint32_t *bodies = validator->world->exclusions[validator->id].bodies;
    return require(validator, bodies[0] != bodies[1], "its bodies are the same");
}

static bool check_material_pair(validator *validator) {
    const material_pair *pair = &validator->world->material_pairs.items[validator->id];
    return require(validator,
                   pair->a <= pair->b &&
                       (!validator->id || pair_key(pair[-1].a, pair[-1].b) < pair_key(pair->a, pair->b)),
                   "it is out of order") &&
           require(validator,
                   (pair->friction >= 0 || pair->friction == SKUA_AUTO) &&
                       (pair->restitution >= 0 || pair->restitution == SKUA_AUTO),
                   "its friction or restitution is negative");
}

static bool check_outline(validator *validator, const shape *shape) {
    const chunk *chunks = validator->world->chunks;
    uint32_t size = chunks[shape->outline].size;
    if (!check_blob(validator, shape->outline, SKUA_MAX_OUTLINE_POINTS * sizeof(vec2)) ||
        !require(validator, shape->type == SKUA_SHAPE_POLYGON && size % sizeof(vec2) == 0 && size >= 3 * sizeof(vec2),
                 "its outline is not a polygon's"))
        return false;
    for (uint32_t id = shape->outline; id; id = chunks[id].next)
        for (uint32_t offset = 0; offset < CHUNK_BYTES; offset += WORD)
            if (!(abs_of(float_at(chunks[id].bytes, offset)) <= 10 * SKUA_MAX_COORDINATE))
                return sk_reject(validator, "its outline has a point out of range");
    return true;
}

static bool suits(const convex *convex, skua_shape_type type) {
    bool line = convex->count == 2 && convex->radius == 0;
    switch (type) {
    case SKUA_SHAPE_CIRCLE: return convex->count == 1 && convex->radius > 0 && !convex->flags;
    case SKUA_SHAPE_CAPSULE: return convex->count == 2 && convex->radius > 0 && !convex->flags;
    case SKUA_SHAPE_POLYGON: return convex->count > 2 && !convex->flags;
    case SKUA_SHAPE_TILE_MAP: return convex->count == 4 && convex->radius == 0 && !convex->flags;
    case SKUA_SHAPE_SEGMENT: return line && convex->flags == CONVEX_LINE;
    case SKUA_SHAPE_CHAIN: return line && (convex->flags & ~CONVEX_ONE_SIDED) == (CONVEX_LINE | CONVEX_CHAIN);
    }
    return false;
}

static bool check_shape(validator *validator) {
    const skua_world *world = validator->world;
    const shape *shape = &world->shapes[validator->id];
    bool chain = shape->type == SKUA_SHAPE_CHAIN;
    if (!require(validator, !(shape->slot.flags & AWAKE) && (chain || !(shape->slot.flags & SHAPE_LOOP)),
                 "its flags do not suit its type") ||
        !require(validator,
                 shape->first_part &&
                     (chain || shape->outline || shape->tile_map || !world->parts[shape->first_part].next),
                 "it has the wrong number of parts") ||
        !require(validator, is_zero(shape->one_way) || is_unit(shape->one_way), "one_way is not a unit vector") ||
        !check_name(validator, shape->name) || (shape->outline && !check_outline(validator, shape)))
        return false;
    FOR_PARTS (id, world, validator->id) {
        const part *part = &world->parts[id];
        if (!sk_claim(validator, TABLE_PARTS, id) ||
            !require(validator, part->shape == validator->id && part->body == shape->body, "it has another's part") ||
            !require(validator, suits(&world->convexes[id], shape->type), "it has a part that does not suit its type"))
            return false;
    }
    return sk_check_tile_map(validator);
}

static bool check_convex(validator *validator) {
    const convex *convex = &validator->world->convexes[validator->id];
    for (uint32_t i = 0; i < MAX_CORNERS; i++) {
        const corner *corner = &convex->corners[i];
        if (!require(validator, is_unit(corner->normal), "a normal is not a unit vector") ||
            !require(validator, same_bits(corner, &convex->corners[i % convex->count], sizeof *corner),
                     "its corners do not repeat past its count"))
            return false;
    }
    return require(validator, convex->thickness >= convex->radius && convex->reach >= convex->radius,
                   "it is smaller than its radius");
}

// What slept with a part is recalled when the step finds it changed, as it is on waking.
static bool may_keep_sleepers(const part *part) {
    return !(part->flags & PART_NEW) && (part->flags & PART_CHANGED || !(part->flags & AWAKE));
}

// The part that keeps a contact must be one of its two: that is what has the pair described afresh when it is recalled.
static bool check_kept_contacts(validator *validator, const part *part) {
    const sleeping_contact *kept = validator->world->sleeping_contacts;
    for (uint32_t id = part->first_contact; id; id = kept[id].next) {
        const contact_pair *pair = &kept[id].pair;
        if (!sk_claim(validator, TABLE_SLEEPING_CONTACTS, id) ||
            !require(validator,
                     may_keep_sleepers(part) && (pair->part_a == validator->id) != (pair->part_b == validator->id),
                     "it keeps a sleeping contact that it should not"))
            return false;
    }
    return true;
}

static bool follows_its_owners(const skua_world *world, const part *part) {
    uint32_t flags = part->flags, of_body = world->motions[part->body].flags;
    return agree(flags & AWAKE, of_body & AWAKE) && agree(flags & PART_PLACED, of_body & MOTION_ENABLED) &&
           agree(flags & PART_DYNAMIC, of_body & MOTION_DYNAMIC) &&
           agree(flags & PART_CHARACTER, is_character_shape(world, part->shape)) &&
           (!(flags & PART_UNCOUPLED) || flags & PART_CHARACTER) &&
           agree(flags & PART_SENSOR,
                 flags & PART_SENSOR_TILES || world->shapes[part->shape].slot.flags & SHAPE_SENSOR);
}

static bool check_part(validator *validator) {
    const part *part = &validator->world->parts[validator->id];
    if (!check_kept_contacts(validator, part) || !check_end_ring(validator, &touch_ends, part->first_touch_end) ||
        !require(validator, !part->first_touch_end || may_keep_sleepers(part),
                 "it keeps a sleeping touch that it should not"))
        return false;
    if (part->flags & PART_DOOMED) {
        struct part doomed = {.flags = ALIVE | PART_DOOMED | PART_CHANGED,
                              .first_contact = part->first_contact,
                              .first_touch_end = part->first_touch_end};
        return require(validator, same_bits(part, &doomed, sizeof doomed), "it is destroyed, but not cleared") &&
               sk_claim(validator, TABLE_PARTS, validator->id);
    }
    return require(validator, follows_its_owners(validator->world, part), "its flags are at odds with its owners'") &&
           require(validator, !(part->flags & PART_NEW) || part->flags & PART_CHANGED, "it is new, but not changed") &&
           require(validator,
                   part->fat_aabb.low.x <= part->fat_aabb.high.x && part->fat_aabb.low.y <= part->fat_aabb.high.y,
                   "its box is inside out");
}

static bool flags_suit(const joint *joint) {
    uint32_t flags = joint->slot.flags;
    return (joint->type != SKUA_JOINT_WELD || !(flags & (JOINT_LIMIT | JOINT_MOTOR))) &&
           (joint->type == SKUA_JOINT_MOTOR || !(flags & (JOINT_LINEAR_MOTOR | JOINT_LINEAR_SPRING))) &&
           (!is_coupling(joint->type) || !(flags & (JOINT_LIMIT | JOINT_MOTOR | JOINT_SPRING))) &&
           (joint->type == SKUA_JOINT_PULLEY || !(flags & JOINT_RIGID));
}

// A gear is found from its joints through the bodies that it shares with them, and the solver follows it to theirs.
static bool side_is_geared(const skua_world *world, const joint *gear, int side) {
    const joint *geared = &world->joints[gear->geared[side]];
    return geared->type >= SKUA_JOINT_REVOLUTE && geared->type <= SKUA_JOINT_WHEEL && gear->bodies[side] &&
           geared->bodies[1] == gear->bodies[side];
}

static bool check_coupling(validator *validator, const joint *joint) {
    const skua_world *world = validator->world;
    bool gear = joint->type == SKUA_JOINT_GEAR, pulley = joint->type == SKUA_JOINT_PULLEY;
    return require(validator,
                   gear ? side_is_geared(world, joint, 0) && side_is_geared(world, joint, 1)
                        : !joint->geared[0] && !joint->geared[1],
                   "it cannot be tied to joint_a and joint_b") &&
           require(validator, pulley ? joint->ratio > 0 : gear == (joint->ratio != 0),
                   "its ratio does not suit its type") &&
           require(validator, pulley || joint->length <= 30 * SKUA_MAX_COORDINATE, "its length does not suit its type");
}

static bool check_joint(validator *validator) {
    const joint *joint = &validator->world->joints[validator->id];
    uint32_t flags = joint->slot.flags;
    return require(validator, !(flags & AWAKE) && !joint->slot.next && !joint->slot.previous,
                   "its slot is not a joint's") &&
           require(validator, joint->bodies[0] != joint->bodies[1], "a and b are the same body") &&
           require(validator, joint->low <= joint->high, "limit.low is above limit.high") &&
           require(validator, is_unit(joint->axis), "its axis is not a unit vector") &&
           require(validator, flags_suit(joint), "its flags do not suit its type") &&
           require(validator, agree(flags & JOINT_BREAKS, joint->break_force > 0 || joint->break_torque > 0),
                   "its flags are at odds with what breaks it") &&
           check_name(validator, joint->name) && check_coupling(validator, joint);
}

static bool check_joint_load(validator *validator) {
    const skua_world *world = validator->world;
    const joint *joint = &world->joints[validator->id];
    uint32_t a = world->motions[joint->bodies[0]].flags, b = world->motions[joint->bodies[1]].flags;
    bool awake = a & b & MOTION_ENABLED && (is_awake_dynamic(a) || is_awake_dynamic(b));
    return require(validator, world->joint_loads[validator->id].flags == (awake ? AWAKE : 0),
                   "its flags are at odds with its bodies") &&
           require(validator, !awake || (!is_asleep(a) && !is_asleep(b)), "it joins a sleeper to a body that is awake");
}

static bool check_parameters(validator *validator, const generator *generator) {
    bool flies = generator->type == SKUA_GENERATOR_FLIGHT;
    skua_flight flight = {0};
    if (!check_blob(validator, generator->parameters, SKUA_MAX_PARAMETER_SIZE)) return false;
    uint32_t size = sk_blob_read(validator->world, generator->parameters, &flight, sizeof flight);
    return require(validator, generator->type == SKUA_GENERATOR_CUSTOM || size == (flies ? sizeof flight : 0),
                   "its parameters do not suit its type") &&
           require(validator, !flies || !sk_flight_check(&flight, (skua_flight_controls){0}, NULL),
                   "its flight has a number out of range");
}

static float most_vector(skua_generator_type type) {
    switch (type) {
    case SKUA_GENERATOR_CONSTANT:
    case SKUA_GENERATOR_THRUST: return SKUA_MAX_MAGNITUDE;
    case SKUA_GENERATOR_GRAVITY: return SKUA_MAX_COORDINATE;
    case SKUA_GENERATOR_WIND:
    case SKUA_GENERATOR_BUOYANCY: return SKUA_MAX_SPEED;
    default: return 0;
    }
}

static bool check_generator(validator *validator) {
    const generator *generator = &validator->world->generators[validator->id];
    bounds region = generator->region;
    return require(validator, !(generator->slot.flags & AWAKE), "its slot is not a generator's") &&
           require(validator, region.low.x <= region.high.x && region.low.y <= region.high.y,
                   "its region is inside out") &&
           require(validator,
                   agree(generator->slot.flags & GENERATOR_HAS_REGION, !is_zero(region.low) || !is_zero(region.high)),
                   "its flags are at odds with its region") &&
           require(validator,
                   max_of(abs_of(generator->vector.x), abs_of(generator->vector.y)) <= most_vector(generator->type),
                   "its vector is too large for its type") &&
           check_name(validator, generator->name) && check_parameters(validator, generator);
}

// Its body and its generator may have been destroyed since the step.
static bool check_share(validator *validator) {
    const generator_share *share = &validator->world->shares.items[validator->id];
    return require(validator, share->body && share->generator, "it lacks a body or a generator") &&
           require(validator, !validator->id || share[-1].body <= share->body, "it is out of order");
}

// Its shapes may have been destroyed, and the ids of their parts used again: the next step only ends it or renews it.
static bool check_touch(validator *validator, const touch *touch) {
    uint32_t a = id_in(touch->pair.a.id), b = id_in(touch->pair.b.id);
    return require(validator, a && b && touch->pair.body_a.id && touch->pair.body_b.id, "it lacks a shape or a body") &&
           require(validator, touch->is_sensor ? a != b : a < b, "its shapes are the wrong way round");
}

static bool check_listed_touch(validator *validator) {
    return check_touch(validator, &validator->world->touches.items[validator->id]);
}

static bool check_sleeping_touch(validator *validator) {
    const skua_world *world = validator->world;
    const sleeping_touch *kept = &world->sleeping_touches[validator->id];
    const skua_shape shapes[] = {kept->touch.pair.a, kept->touch.pair.b};
    for (int side = 0; side < 2; side++) {
        uint32_t id = kept->touch.parts[side], shape_id = sk_table_find(world, TABLE_SHAPES, shapes[side].id);
        if (!require(validator,
                     shape_id ? world->shapes[shape_id].first_part == id : world->parts[id].flags & PART_DOOMED,
                     "its parts are not those of its shapes"))
            return false;
    }
    return require(validator, !kept->next, "it is in the free list") && check_touch(validator, &kept->touch);
}

// The step takes a pair whose parts have not changed on trust.
static bool check_settled_pair(validator *validator, const contact_pair *pair) {
    const skua_world *world = validator->world;
    const part *a = &world->parts[pair->part_a], *b = &world->parts[pair->part_b];
    const convex *convex_a = CONVEX_OF(world, piece_a(pair)), *convex_b = CONVEX_OF(world, piece_b(pair));
    const shape *shape_a = &world->shapes[a->shape], *shape_b = &world->shapes[b->shape];
    uint32_t either = a->flags | b->flags, flags = pair->flags;
    bool has_sleeper = is_asleep(world->motions[a->body].flags) || is_asleep(world->motions[b->body].flags);
    return require(validator,
                   a->flags & b->flags & PART_PLACED && either & AWAKE && either & PART_DYNAMIC &&
                       !(either & PART_SENSOR) && a->body != b->body &&
                       !(convex_a->flags & convex_b->flags & CONVEX_LINE),
                   "its parts cannot collide") &&
           require(validator,
                   pair->body_a == a->body && pair->body_b == b->body &&
                       (flags & PAIR_KIND_MASK) == pair_kind_of(convex_a, convex_b) &&
                       agree(flags & PAIR_A_DYNAMIC, a->flags & PART_DYNAMIC) &&
                       agree(flags & PAIR_B_DYNAMIC, b->flags & PART_DYNAMIC) &&
                       agree(flags & PAIR_REPORTS, either_reports(shape_a, shape_b)) &&
                       agree(flags & PAIR_ONE_WAY,
                             piece_has_open_side(world, piece_a(pair)) || piece_has_open_side(world, piece_b(pair))),
                   "it is at odds with its parts") &&
           require(validator, !(flags & PAIR_SOLVED) || (flags & PAIR_TOUCHING && !has_sleeper),
                   "it is solved, but cannot be");
}

// The next step drops a pair whose cell was edited, or whose map was destroyed, without looking that up.
static bool is_past(const skua_world *world, piece piece) {
    return is_cell(piece) && (world->parts[piece.part].flags & PART_DOOMED || sk_cell_is_edited(world, piece));
}

static bool check_pair(validator *validator) {
    const skua_world *world = validator->world;
    const contact_pair *pair = &world->pairs.items[validator->id];
    piece a = piece_a(pair), b = piece_b(pair);
    uint32_t of_a = world->parts[a.part].flags, of_b = world->parts[b.part].flags;
    if (!require(validator, of_a & of_b & ALIVE && !((of_a | of_b) & PART_NEW),
                 "it names a part that no step has seen") ||
        !require(validator, !validator->id || pair_is_before(pieces_of(pair - 1), pieces_of(pair)),
                 "it is out of order"))
        return false;
    if (is_past(world, a) || is_past(world, b)) return true;
    bool settled = validator->same_simulation && !((of_a | of_b) & PART_CHANGED);
    return require(validator, sk_piece_exists(world, a) && sk_piece_exists(world, b),
                   "it names a cell that is empty") &&
           require(validator, is_in_pair_order(CONVEX_OF(world, a), a.part, CONVEX_OF(world, b), b.part),
                   "its parts are the wrong way round") &&
           (!settled || check_settled_pair(validator, pair));
}

// Each is applied to every living record of its section.
static const struct rule {
    section_kind kind;
    uint32_t id;
    bool (*holds)(validator *validator);
} rules[] = {
    {SECTION_GLOBALS, 0, check_globals},
    {SECTION_TABLE, TABLE_BODIES, check_body},
    {SECTION_TABLE, TABLE_MOTIONS, check_motion},
    {SECTION_TABLE, TABLE_SHAPES, check_shape},
    {SECTION_TABLE, TABLE_CONVEXES, check_convex},
    {SECTION_TABLE, TABLE_PARTS, check_part},
    {SECTION_TABLE, TABLE_JOINTS, check_joint},
    {SECTION_TABLE, TABLE_JOINT_LOADS, check_joint_load},
    {SECTION_TABLE, TABLE_GENERATORS, check_generator},
    {SECTION_TABLE, TABLE_EXCLUSIONS, check_exclusion},
    {SECTION_TABLE, TABLE_CHARACTERS, check_character},
    {SECTION_TABLE, TABLE_SOFT_BODIES, sk_check_soft_body},
    {SECTION_LIST, LIST_MATERIAL_PAIRS, check_material_pair},
    {SECTION_LIST, LIST_PAIRS, check_pair},
    {SECTION_LIST, LIST_SHARES, check_share},
    {SECTION_LIST, LIST_TOUCHES, check_listed_touch},
    {SECTION_TABLE, TABLE_SLEEPING_TOUCHES, check_sleeping_touch},
};

// Every living record of these must have been claimed by a rule.
static const table_id owned_tables[] = {TABLE_SHAPES,      TABLE_PARTS,     TABLE_GENERATORS, TABLE_SLEEPING_CONTACTS,
                                        TABLE_CHUNKS,      TABLE_TILE_MAPS, TABLE_TILES,      TABLE_CELL_BLOCKS,
                                        TABLE_SOFT_MEMBERS};

static bool check_owners(validator *validator) {
    const skua_world *world = validator->world;
    for (size_t i = 0; i < COUNT_OF(owned_tables); i++) {
        table_id table = owned_tables[i];
        validator->section = sk_section_of(SECTION_TABLE, table);
        for (validator->id = 1; validator->id < table_end(world, table); validator->id++)
            if (is_alive(world, table, validator->id) && !id_set_has(&validator->claimed[table], validator->id))
                return sk_reject(validator, "nothing owns it");
    }
    return true;
}

// No end is in two rings, so the right total means that each is in its owner's.
static bool check_all_ends_met(validator *validator, table_id table) {
    validator->section = sk_section_of(SECTION_TABLE, table);
    validator->id = 0;
    return require(validator, validator->ends[table] == 2ULL * validator->world->globals.pools[table].living,
                   "one of them is missing from a ring");
}

bool sk_check_rules(validator *validator) {
    if (!check_ground(validator) || !sk_check_fluids(validator)) return false;
    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        validator->section = sk_section_of(rule->kind, rule->id);
        uint32_t count = sk_section_count(validator->world, validator->section);
        for (validator->id = 0; validator->id < count; validator->id++) {
            bool in_use = rule->kind != SECTION_TABLE || is_alive(validator->world, rule->id, validator->id);
            if (in_use && !rule->holds(validator)) return false;
        }
    }
    return check_owners(validator) && check_all_ends_met(validator, TABLE_JOINTS) &&
           check_all_ends_met(validator, TABLE_EXCLUSIONS) && check_all_ends_met(validator, TABLE_SLEEPING_TOUCHES);
}
