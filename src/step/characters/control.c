// Gives each character the velocity with which it starts the step.
#include "query/mover/mover.h"
#include "step/step.h"

// A change of velocity below this is rounding, or the last of a body's motion as it falls asleep.
#define SLIGHT_SPEED(world) in_units(world, 0.05F)

static void leave_ground(controller *own) {
    own->flags &= ~(CONTROLLER_GROUNDED | CONTROLLER_ON_SAND | CONTROLLER_COYOTE);
}

static void set_axes(stride *stride, const character *character, const controller *own) {
    bool grounded = own->flags & (CONTROLLER_GROUNDED | CONTROLLER_ON_SAND);
    stride->axes[0] = grounded ? along_surface(stride->up, stride->right, own->ground.normal) : stride->right;
    stride->axes[1] = character->flags & CHARACTER_TOP_DOWN ? stride->up : (vec2){0, 0};
}

// A change of pace takes up a drift that goes the same way, so that it never overshoots what is asked for. On a taut
// rope it gives no kick at all, and the character swings by its traction.
static void accelerate(const character *character, controller *own, float seconds) {
    if (same_point(own->pace, own->command)) return;
    float rate = stands(character, own) ? character->acceleration : character->air_acceleration;
    vec2 pace = rate > 0 ? approach_velocity(own->pace, own->command, rate * seconds) : own->command;
    vec2 before = add(own->pace, own->drift), after = add(pace, own->drift);
    after = (vec2){between(after.x, before.x, own->command.x), between(after.y, before.y, own->command.y)};
    own->drift = sub(own->flags & CONTROLLER_TETHERED ? before : after, pace);
    own->pace = pace;
}

// What a call has done to its velocity becomes drift, and may lift it off the ground. One that was only stopped sets
// off again as from rest.
static void take_velocity(const stepper *step, stride *stride, controller *own, vec2 velocity) {
    const skua_world *world = step->world;
    const character *character = &world->characters[stride->character];
    vec2 relative = sub(velocity, own->ground_velocity), change = sub(velocity, own->velocity);
    bool is_raised = dot(change, stride->up) > SLIGHT_SPEED(world);
    bool lifts =
        own->flags & CONTROLLER_GROUNDED && is_raised && dot(relative, own->ground.normal) > SLIGHT_SPEED(world);
    if (lifts) leave_ground(own);
    if (is_raised) own->flags &= ~(CONTROLLER_RISING | CONTROLLER_COYOTE);
    set_axes(stride, character, own);
    if (is_zero(to_control(stride, change)) && !(lifts && own->ground.normal.x != stride->up.x)) return;
    // On a slope it goes sideways as fast as it was told to.
    if (own->flags & CONTROLLER_GROUNDED) {
        relative = scale(stride->axes[0], dot(relative, stride->right) / dot(stride->axes[0], stride->right));
        velocity = scale(stride->axes[0], dot(velocity, stride->right));
    }
    bool is_stopped = is_zero(to_control(stride, velocity));
    if (is_stopped) own->pace = (vec2){0, 0};
    own->drift = sub(to_control(stride, relative), own->pace);
    if (is_stopped) accelerate(character, own, step->seconds);
}

// Returns the speed of a jump that it takes now, or 0.
static float take_off(const character *character, controller *own, float seconds) {
    float speed = own->jump_speed;
    if (speed == 0) return 0;
    // Half a step allows for the rounding of the sums.
    bool can = own->flags & CONTROLLER_GROUNDED ||
               (own->flags & CONTROLLER_COYOTE && own->air_time < character->coyote_time + seconds / 2);
    bool is_cut = own->flags & CONTROLLER_JUMP_CUT;
    own->jump_wait += seconds;
    if (!can && own->jump_wait < character->jump_buffer + seconds / 2) return 0;
    own->jump_speed = own->jump_wait = 0;
    own->flags &= ~CONTROLLER_JUMP_CUT;
    if (!can) return 0;
    leave_ground(own);
    own->flags |= is_cut ? CONTROLLER_JUMPED : CONTROLLER_JUMPED | CONTROLLER_RISING;
    return is_cut ? speed * character->jump_cut : speed;
}

static void follow_ground(const skua_world *world, stride *stride, controller *own) {
    if (!(own->flags & CONTROLLER_GROUNDED)) return;
    stride->ground_shape = sk_table_find(world, TABLE_SHAPES, own->ground.shape);
    if (!stride->ground_shape) {
        own->flags &= ~CONTROLLER_GROUNDED;
        return;
    }
    stride->ground_body = world->shapes[stride->ground_shape].body;
    if (!(world->motions[stride->ground_body].flags & MOTION_DYNAMIC))
        own->ground_velocity = ground_velocity_of(world, stride->ground_body, own);
}

static void control(stepper *step, stride *stride) {
    skua_world *world = step->world;
    const character *character = &world->characters[stride->character];
    controller *own = &world->controllers[stride->character];
    motion *motion = &world->motions[stride->body];
    own->flags &= ~CONTROLLER_JUMPED;
    if (motion->flags & MOTION_DROPPING) own->flags |= CONTROLLER_DROPPING;
    // The mover finds its ground again after a slight teleport, as one that keeps it on the screen is.
    if (length(sub(motion->pose.position, own->position)) > character->step_height) {
        leave_ground(own);
        own->flags &= ~CONTROLLER_CRUSHED;
        own->drift.x += dot(own->ground_velocity, stride->right);
        own->ground_velocity = (vec2){0, 0};
    }
    own->position = motion->pose.position;
    if (dot(own->ground.normal, stride->up) < character->slope.x / 2) own->flags &= ~CONTROLLER_GROUNDED;
    accelerate(character, own, step->seconds);
    if (!same_point(motion->velocity, own->velocity)) take_velocity(step, stride, own, motion->velocity);
    float rise = dot(sub(motion->velocity, own->ground_velocity), stride->up);
    follow_ground(world, stride, own);
    float jump = take_off(character, own, step->seconds);
    if (own->flags & CONTROLLER_JUMPED) rise = jump;
    if (own->flags & CONTROLLER_GROUNDED || character->flags & CHARACTER_TOP_DOWN) rise = 0;
    set_axes(stride, character, own);
    own->drift = storable_vector(own->drift, SKUA_MAX_SPEED);
    stride->given = add(own->pace, own->drift);
    motion->velocity = storable_vector(
        add(add(own->ground_velocity, from_control(stride, stride->given)), scale(stride->up, rise)), SKUA_MAX_SPEED);
    if (!is_zero(character->up)) {
        vec2 gravity = world->globals.gravity, turn = sub(scale(stride->up, -length(gravity)), gravity);
        const body *body = &world->bodies[stride->body];
        motion->force =
            storable_vector(add(motion->force, scale(turn, body->gravity_scale / body->inverse_mass)), 1e30F);
    }
    if (own->flags & CONTROLLER_DROPPING) motion->flags |= MOTION_DROPPING, world->globals.flags |= SOME_BODY_DROPS;
}

static bool may_come_to_rest(const skua_world *world, const stride *stride) {
    const motion *motion = &world->motions[stride->body];
    return is_zero(motion->velocity) && is_zero(world->controllers[stride->character].command) &&
           !world->characters[stride->character].script && !(motion->flags & MOTION_NEVER_SLEEP) &&
           !(world->globals.flags & SETTINGS_NEVER_SLEEP);
}

static void set_coupled(skua_world *world, uint32_t part_id, bool coupled) {
    uint32_t flags = world->parts[part_id].flags;
    if (coupled == (bool)(flags & PART_UNCOUPLED))
        edit_part(world, part_id)->flags = (flags ^ PART_UNCOUPLED) | PART_CHANGED;
}

static void add_stride(stepper *step, uint32_t id) {
    skua_world *world = step->world;
    character_memory *memory = &step->characters;
    const character *character = &world->characters[id];
    const controller *own = &world->controllers[id];
    const motion *motion = &world->motions[character->body];
    bool top_down = character->flags & CHARACTER_TOP_DOWN;
    vec2 up = up_of(world, character);
    if (character->script) sk_run_script(world, id);
    if (!top_down && (!same_point(up, own->up) || motion->angle.angle != own->angle)) sk_shape_character(world, id);
    memory->places.items[id] = memory->strides.count;
    stride *added = &memory->strides.items[memory->strides.count++];
    *added = (stride){.character = id,
                      .body = character->body,
                      .before = *own,
                      .velocity_before = motion->velocity,
                      .force_before = motion->force,
                      .start = motion->pose.position,
                      .start_remainder = motion->remainder,
                      .still_time = motion->still_time,
                      .up = up,
                      .right = scale(right_of(up), top_down ? 1 : upward_sign(world))};
    control(step, added);
}

skua_result sk_add_strides(stepper *step) {
    skua_world *world = step->world;
    character_memory *memory = &step->characters;
    id_list awake = awake_ids(world, TABLE_CONTROLLERS);
    uint32_t end = table_end(world, TABLE_CHARACTERS);
    if (awake.count == memory->strides.count) return SKUA_OK;
    // Shaping a character may wake others, which get their strides after the contacts are found.
    if (!ARRAY_RESERVE(&world->heap, memory->strides, awake.count) || !ARRAY_RESERVE(&world->heap, memory->places, end))
        return sk_out_of_memory(world);
    while (memory->places.count < end) memory->places.items[memory->places.count++] = 0;
    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t place = memory->places.items[awake.ids[i]];
        if (place >= memory->strides.count || memory->strides.items[place].character != awake.ids[i])
            add_stride(step, awake.ids[i]);
    }
    return SKUA_OK;
}

skua_result sk_control_characters(stepper *step) {
    skua_world *world = step->world;
    character_memory *memory = &step->characters;
    memory->strides.count = 0;
    if (sk_add_strides(step)) return refusal(world);
    // A step that is being retried has coupled its characters already.
    for (uint32_t i = 0; i < memory->strides.count && !(world->globals.flags & STEP_HAS_WOKEN); i++) {
        const stride *stride = &memory->strides.items[i];
        set_coupled(world, part_of_character(world, stride->character),
                    world->controllers[stride->character].flags & CONTROLLER_COUPLED ||
                        world->bodies[stride->body].joint_count || may_come_to_rest(world, stride));
    }
    return SKUA_OK;
}

bool sk_couple_characters(stepper *step) {
    skua_world *world = step->world;
    bool coupled = false;
    for (uint32_t i = 0; step->characters.strides.count && i < world->pairs.count; i++) {
        const contact_pair *pair = &world->pairs.items[i];
        if (!(pair->flags & PAIR_TOUCHING) ||
            !((world->parts[pair->part_a].flags | world->parts[pair->part_b].flags) & PART_UNCOUPLED))
            continue;
        set_coupled(world, pair->part_a, true), set_coupled(world, pair->part_b, true);
        coupled = true;
    }
    return coupled;
}

void sk_undo_control(stepper *step) {
    skua_world *world = step->world;
    for (uint32_t i = 0; i < step->characters.strides.count; i++) {
        const stride *stride = &step->characters.strides.items[i];
        world->controllers[stride->character] = stride->before;
        world->motions[stride->body].velocity = stride->velocity_before;
        world->motions[stride->body].force = stride->force_before;
    }
}

vec2 sk_character_headroom(const skua_world *world, uint32_t part_id) {
    uint32_t id = world->bodies[world->parts[part_id].body].character;
    const character *character = &world->characters[id];
    if (character->flags & CHARACTER_TOP_DOWN) return (vec2){0, 0};
    float room = max_of(character->step_height, character->size.y - height_of(world, id));
    return (vec2){room * abs_of(world->controllers[id].up.x), room * abs_of(world->controllers[id].up.y)};
}

void sk_character_memory_free(heap *heap, character_memory *memory) {
    ARRAY_FREE(heap, memory->strides);
    ARRAY_FREE(heap, memory->places);
    ARRAY_FREE(heap, memory->near_parts);
}
