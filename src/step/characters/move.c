// Has the mover take each character to the end of the step, and stores what it found.
#include "query/mover/mover.h"
#include "step/step.h"

// Any impact between rigid bodies is a great force for a moment, so a squeeze crushes only if it lasts this long. s.
#define LEAST_SQUEEZE_TIME 0.1F
// Contacts that bear this share of its weight are holding it up.
#define BORNE_SHARE 0.75F
// So is sand that bears this share, until it bears none.
#define SAND_BORNE_SHARE 0.5F

typedef struct visitor {
    const skua_world *world;
    uint32_t part;
    uint32_t load; // a body that the mover passes through
} visitor;

static bool may_touch(const void *context, uint32_t part) {
    const visitor *visitor = context;
    return visitor->world->parts[part].body != visitor->load && sk_parts_may_touch(visitor->world, visitor->part, part);
}

// The shape less SKIN all round, so that the shape itself rests exactly on the ground.
static void give_probe(mover *mover, uint32_t part_id) {
    const skua_world *world = mover->world;
    set_probe(mover, &world->convexes[part_id], world->motions[world->parts[part_id].body].pose.rotation);
    convex *probe = &mover->probe;
    float skin = SKIN(world);
    for (uint32_t i = 0; probe->radius == 0 && i < MAX_CORNERS; i++) {
        vec2 outward = add(probe->corners[i].normal, probe->corners[(i + MAX_CORNERS - 1) % MAX_CORNERS].normal);
        probe->corners[i].point = sub(probe->corners[i].point, scale(outward, skin));
    }
    probe->radius = max_of(probe->radius - skin, 0), probe->thickness -= skin;
    mover->extent = bounds_grow(mover->extent, -skin);
}

// A capsule is carried by the middle of its lower end, which stays at one height over a ground that turns.
static void start_on_ground(mover *mover, const stride *stride, const controller *own) {
    const skua_world *world = mover->world;
    const motion *ground = &world->motions[stride->ground_body];
    vec2 pivot = add(add(mover->start, own->foot), scale(own->ground.normal, mover->probe.radius));
    vec2 normal = own->ground.normal;
    if (ground->flags & AWAKE && ground->turn != 0) normal = rotate(sk_rotation_of(ground->turn), normal);
    mover->grounded = true;
    mover->foot = own->foot;
    mover->belt = own->ground_material.surface_speed;
    mover->ground = (mover_contact){.part = world->shapes[stride->ground_shape].first_part,
                                    .normal = normal,
                                    .on_corner = own->flags & CONTROLLER_ON_CORNER,
                                    .travel = sk_travel_from(mover, stride->ground_body, pivot)};
    mover->speed = (own->pace.x + own->drift.x) * mover->seconds;
    vec2 belt = scale(right_of(normal), mover->belt * mover->seconds);
    // A dynamic body carries it, and a joint holds it, just as far as the solver has moved it.
    if (ground->flags & MOTION_DYNAMIC && !is_driven(world, stride->ground_body, stride->body)) {
        mover->ground.travel = sub(sub(mover->solved, belt), scale(stride->axes[0], stride->given.x * mover->seconds));
        mover->ground.normal = own->ground.normal;
        mover->speed = stride->before_shove.x * mover->seconds;
    } else if (world->bodies[stride->body].joint_count) {
        mover->speed = dot(sub(mover->solved, add(mover->ground.travel, belt)), stride->axes[0]) +
                       (stride->before_shove.x - stride->given.x) * mover->seconds;
    }
}

static void start_in_air(mover *mover, const stride *stride, const controller *own, uint32_t substeps) {
    const character *character = &mover->world->characters[stride->character];
    float seconds = mover->seconds;
    vec2 held = from_control(stride, sub(stride->before_shove, stride->given));
    vec2 pace = from_control(stride, own->pace), drift = from_control(stride, own->drift);
    vec2 across = sub(stride->solved, from_control(stride, to_control(stride, stride->solved)));
    mover->run = scale(pace, seconds);
    mover->coasting = add(mover->solved, scale(sub(held, pace), seconds));
    mover->momentum = scale(add(own->ground_velocity, add(drift, across)), seconds);
    // Each substep moves at the velocity with which it ends, which would cost every jump some of its height.
    if (!stride->is_coupled) {
        vec2 gain = sub(mover->world->motions[stride->body].velocity, stride->launch);
        mover->coasting = sub(mover->coasting, scale(gain, seconds / (float)(2 * substeps)));
    }
    if (mover->top_down && !mover->world->bodies[stride->body].joint_count) mover->coasting = mover->momentum;
    if (character->max_fall_speed == 0 || mover->top_down) return;
    float most = character->max_fall_speed * seconds;
    mover->coasting = sub(mover->coasting, scale(mover->up, min_of(dot(mover->coasting, mover->up) + most, 0)));
    mover->momentum = sub(mover->momentum, scale(mover->up, min_of(dot(mover->momentum, mover->up) + most, 0)));
}

// The solver may hold it up where the mover finds no ground, as between a body and the very edge of a ledge.
static void stand_on_support(mover *mover, const stride *stride, const controller *own) {
    mover_contact support = stride->support;
    if (!support.part || own->flags & CONTROLLER_JUMPED ||
        dot(stride->net_force, mover->up) < BORNE_SHARE * weight_of(mover->world, stride))
        return;
    support.travel = sk_travel_from(mover, mover->world->parts[support.part].body, support.point);
    if (abs_of(dot(sub(sub(mover->at, mover->start), support.travel), mover->up)) > SKIN(mover->world)) return;
    if (!is_walkable(mover, support.normal)) support.normal = mover->up;
    sk_stand_on(mover, support);
}

// It takes on the velocity of its ground at once, but that of a dynamic one only as far as their masses would have it,
// and then no further. A drift that was only the old ground's slipping away under it is over.
static void follow_new_ground(const mover *mover, const stride *stride, controller *own) {
    const skua_world *world = mover->world;
    uint32_t ground_id = world->parts[mover->ground.part].body;
    const body *ground = &world->bodies[ground_id];
    vec2 change = sub(ground_velocity_of(world, ground_id, own), own->ground_velocity);
    if (is_zero(change)) return;
    if (mover->ground.yields && !is_driven(world, ground_id, stride->body)) {
        if (ground_id == stride->ground_body) return;
        vec2 arm = arm_to(world, ground_id, add(own->position, own->foot));
        float lightness = ground->inverse_mass + ground->inverse_inertia * dot(arm, arm);
        change = scale(change, 1 / (1 + lightness / world->bodies[stride->body].inverse_mass));
    }
    own->ground_velocity = storable_vector(add(own->ground_velocity, change), SKUA_MAX_SPEED);
    float along = dot(change, along_surface(stride->up, stride->right, own->ground.normal));
    own->drift.x = between(own->drift.x - along, 0, own->drift.x);
}

// Splits what the mover left of its motion into pace and drift again, and returns its velocity.
static vec2 finish_velocity(const mover *mover, const stride *stride, controller *own, bool started_on_ground) {
    float per_second = 1 / mover->seconds;
    vec2 coasting = scale(sub(mover->momentum, mover->carried), per_second), run = scale(mover->run, per_second);
    bool walked = started_on_ground || mover->grounded || mover->walked_off;
    if (!started_on_ground)
        own->drift = (vec2){dot(coasting, stride->right), mover->top_down ? dot(coasting, stride->up) : 0};
    if (!walked) {
        // A run that a slope has turned upwards is no rise of its own.
        run = (vec2){dot(run, stride->right), mover->top_down ? run.y : 0};
        if (mover->is_stopped) own->pace = (vec2){between(run.x, 0, own->pace.x), between(run.y, 0, own->pace.y)};
        vec2 braked = sub(approach_velocity(own->drift, (vec2){0, 0}, stride->braking), own->drift);
        own->drift = add(own->drift, braked);
        run = add(run, braked);
        return add(add(own->ground_velocity, coasting), add(scale(stride->right, run.x), scale(stride->up, run.y)));
    }
    float speed = mover->is_stopped ? mover->speed * per_second : 0;
    if (mover->is_stopped) {
        own->drift.x = between(speed, 0, own->drift.x);
        own->pace.x = between(speed, 0, own->pace.x);
    }
    own->drift = approach_velocity(own->drift, (vec2){0, 0}, stride->braking);
    if (mover->grounded) follow_new_ground(mover, stride, own);
    vec2 along = mover->grounded ? along_surface(stride->up, stride->right, own->ground.normal) : stride->right;
    return add(own->ground_velocity, scale(along, mover->is_stopped ? speed : own->pace.x + own->drift.x));
}

static void store_surroundings(const mover *mover, const stride *stride, controller *own) {
    const skua_world *world = mover->world;
    const character *character = &world->characters[stride->character];
    bool was_grounded = stride->before.flags & CONTROLLER_GROUNDED;
    bool is_squeezed = stride->gross_force - length(stride->net_force) > 2 * character->crush_force &&
                       stride->dynamic_force > character->crush_force;
    own->squeeze_time = is_squeezed ? min_of(own->squeeze_time + mover->seconds, SKUA_MAX_STEP) : 0;
    uint32_t flags = with_flag(own->flags, CONTROLLER_GROUNDED, mover->grounded);
    if (mover->grounded || mover->walked_off) flags = with_flag(flags, CONTROLLER_COYOTE, !mover->drops);
    if (mover->grounded || dot(sub(mover->momentum, mover->carried), mover->up) <= 0) flags &= ~CONTROLLER_RISING;
    flags = with_flag(flags, CONTROLLER_ON_CORNER, mover->ground.on_corner);
    flags = with_flag(flags, CONTROLLER_LEFT_WALL, mover->walls[0].part);
    flags = with_flag(flags, CONTROLLER_RIGHT_WALL, mover->walls[1].part);
    flags = with_flag(flags, CONTROLLER_CEILING, mover->ceiling.part);
    flags = with_flag(flags, CONTROLLER_CRUSHED, mover->crushed || own->squeeze_time > LEAST_SQUEEZE_TIME);
    flags = with_flag(flags, CONTROLLER_DROPPING, mover->in_one_way && !mover->grounded);
    flags = with_flag(flags, CONTROLLER_PUSHING, stride->pushes);
    own->flags = with_flag(flags, CONTROLLER_COUPLED, stride->touches_dynamic);
    own->air_time = mover->grounded || mover->top_down ? 0 : own->air_time + mover->seconds;
    own->landing_speed = 0;
    // The solver has stopped one that lands on a body, so that speed is read from before it.
    if (mover->grounded && !was_grounded) {
        vec2 falling = sub(scale(mover->ground.travel, 1 / mover->seconds), stride->velocity_before);
        float speed = stride->is_coupled ? dot(falling, stride->up) : mover->landing_speed / mover->seconds;
        own->landing_speed = storable_number(max_of(speed, 0), SKUA_MAX_MAGNITUDE);
    }
    own->ground = surface_of_contact(world, &mover->ground);
    own->wall = surface_of_contact(world, nearer_wall(mover, own->command.x));
    own->ceiling = surface_of_contact(world, &mover->ceiling);
    own->ground_material = *piece_material(world, piece_of_contact(&mover->ground));
    own->foot = mover->grounded ? storable_vector(mover->foot, 10 * SKUA_MAX_COORDINATE) : (vec2){0, 0};
}

// Sand moves it as a force does, but counts as ground for its state, its acceleration and its jumps.
static void stand_on_sand(const stepper *step, const stride *stride, controller *own) {
    const fluid_mover *mover =
        sk_has_extras && step->has_fluids ? sk_mover_of(&step->fluids->real, stride->body) : NULL;
    float least =
        own->flags & CONTROLLER_ON_SAND ? 0 : SAND_BORNE_SHARE * weight_of(step->world, stride) * step->seconds;
    own->flags &= ~CONTROLLER_ON_SAND;
    if (!mover || own->flags & (CONTROLLER_GROUNDED | CONTROLLER_JUMPED | CONTROLLER_RISING) ||
        dot(mover->sand_impulse, stride->up) <= least)
        return;
    own->flags |= CONTROLLER_ON_SAND | CONTROLLER_COYOTE;
    own->landing_speed = own->air_time > step->seconds ? max_of(-dot(stride->velocity_before, stride->up), 0) : 0;
    own->air_time = 0;
    own->ground.normal = stride->up;
}

// An uncoupled character has no contacts to give events, so what its mover touched is reported as impacts are.
static void report_touch(stepper *step, const stride *stride, const mover *mover, const mover_contact *touched) {
    skua_world *world = step->world;
    uint32_t own = part_of_character(world, stride->character);
    if (!touched->part || touched->yields ||
        !either_reports(&world->shapes[world->parts[own].shape], &world->shapes[world->parts[touched->part].shape]))
        return;
    float speed =
        max_of(dot(sub(scale(touched->travel, 1 / step->seconds), stride->velocity_before), touched->normal), 0);
    bounce made = {.part = own,
                   .other = touched->part,
                   .other_cell = touched->cell,
                   .point = storable_vector(add(mover->origin, touched->point), 10 * SKUA_MAX_COORDINATE),
                   .normal = storable_vector(touched->normal, 1),
                   .speed = storable_number(speed, SKUA_MAX_MAGNITUDE)};
    const impact_memory *impacts = &step->impacts;
    // Its momentum is counted once for each direction, however many parts stop it.
    made.impulse = storable_number(speed / world->bodies[stride->body].inverse_mass, SKUA_MAX_MAGNITUDE);
    for (uint32_t i = impacts->bounces.count; i-- > 0 && impacts->bounces.items[i].part == own;)
        if (dot(impacts->bounces.items[i].normal, made.normal) > SAME_SIDE_COSINE) made.impulse = 0;
    step->impacts.bounces_lost |= !ARRAY_PUSH(&world->heap, step->impacts.bounces, made);
}

static void report_touches(stepper *step, const stride *stride, const mover *mover) {
    for (uint32_t i = 0; i < mover->contact_count; i++) report_touch(step, stride, mover, &mover->contacts[i]);
    for (size_t i = 0; i < COUNT_OF(mover->walls); i++) report_touch(step, stride, mover, &mover->walls[i]);
    report_touch(step, stride, mover, &mover->ceiling);
}

static void stand_up(skua_world *world, const stride *stride, const mover *mover) {
    const character *character = &world->characters[stride->character];
    controller *own = &world->controllers[stride->character];
    if ((own->flags & (CONTROLLER_CROUCHED | CONTROLLER_WANTS_TO_CROUCH)) != CONTROLLER_CROUCHED) return;
    vec2 rise = scale(mover->up, character->size.y - character->crouch_height);
    if (mover->crushed || sk_mover_cast(mover, &(mover_cast){&mover->probe, mover->at, rise, 1}).part) return;
    own->flags &= ~CONTROLLER_CROUCHED;
    sk_shape_character(world, stride->character);
}

// On the ground it rests when the mover does not move it, whatever the solver's residue. Only a coupled one may sleep,
// or one that floats.
static void time_rest(const stepper *step, const stride *stride, motion *motion) {
    const skua_world *world = step->world;
    const controller *own = &world->controllers[stride->character];
    bool floats =
        !(own->flags & CONTROLLER_GROUNDED) && !(motion->flags & MOTION_FLYING) && batch_of(step, stride->body)->wet;
    bool rests = (stride->is_coupled || floats) && is_zero(own->command) && own->jump_speed == 0 &&
                 !world->characters[stride->character].script && !(motion->flags & MOTION_NEVER_SLEEP) &&
                 length(motion->travel) < RESIDUAL_SPEED(world) * step->seconds;
    if (own->flags & CONTROLLER_GROUNDED)
        motion->still_time = min_of(stride->still_time + step->seconds, SKUA_MAX_STEP);
    if (!rests) motion->still_time = 0;
}

static void move_character(stepper *step, stride *stride, const tree_view *trees, uint32_t tree_count) {
    skua_world *world = step->world;
    const character *character = &world->characters[stride->character];
    controller *own = &world->controllers[stride->character];
    motion *motion = &world->motions[stride->body];
    uint32_t part_id = part_of_character(world, stride->character);
    stride->is_coupled = !(world->parts[part_id].flags & PART_UNCOUPLED);
    // What rests on its head goes up steps with it, as the next step's contact pushes it out.
    visitor visitor = {world, part_id, own->flags & CONTROLLER_GROUNDED ? stride->load : 0};
    mover_contact contacts[MOST_MOVER_CONTACTS];
    mover mover = {.world = world,
                   .trees = trees,
                   .tree_count = tree_count,
                   .more_parts = {step->characters.near_parts.items + stride->first_near, stride->nears},
                   .collides = may_touch,
                   .context = &visitor,
                   .seconds = step->seconds,
                   .origin = stride->start,
                   .up = stride->up,
                   .right = stride->right,
                   .slope = character->slope,
                   .step_height = character->step_height,
                   .corner_nudge = character->corner_nudge,
                   .top_down = character->flags & CHARACTER_TOP_DOWN,
                   .drops = own->flags & CONTROLLER_DROPPING,
                   .at = stride->start_remainder,
                   .crushed = own->flags & CONTROLLER_CRUSHED,
                   .solved = motion->travel,
                   .start = stride->start_remainder,
                   .contacts = contacts};
    give_probe(&mover, part_id);
    mover.carried = scale(own->ground_velocity, step->seconds);
    bool started_on_ground = own->flags & CONTROLLER_GROUNDED && !stride->is_lifted;
    if (started_on_ground)
        start_on_ground(&mover, stride, own);
    else
        start_in_air(&mover, stride, own, substeps_of(step, batch_of(step, stride->body)));
    sk_move(&mover);
    if (!mover.grounded && !mover.top_down) stand_on_support(&mover, stride, own);
    motion->pose.position = stride->start, motion->remainder = stride->start_remainder;
    motion->travel = storable_vector(sub(mover.at, mover.start), MOST_TRAVEL);
    shift_motion(motion, motion->travel);
    step->paths.routes.items[stride->body].last_waypoint = 0;
    own->position = motion->pose.position;
    store_surroundings(&mover, stride, own);
    if (!mover.top_down) stand_on_sand(step, stride, own);
    vec2 velocity = finish_velocity(&mover, stride, own, started_on_ground);
    // Against a body it has the speed that the solver gave them both.
    if (stride->pushes) {
        vec2 way = from_control(stride, stride->obstruction);
        velocity = add(velocity, scale(way, dot(sub(add(stride->solved, own->ground_velocity), velocity), way)));
    }
    motion->velocity = storable_vector(velocity, SKUA_MAX_SPEED);
    own->velocity = motion->velocity;
    own->pace = storable_vector(own->pace, SKUA_MAX_SPEED), own->drift = storable_vector(own->drift, SKUA_MAX_SPEED);
    motion->flags = with_flag(motion->flags, MOTION_FLYING, motion->flags & MOTION_FLYING && !mover.grounded);
    time_rest(step, stride, motion);
    if (world->watched_shapes.count && !stride->is_coupled) report_touches(step, stride, &mover);
    visitor.load = 0;
    stand_up(world, stride, &mover);
}

void sk_move_characters(stepper *step) {
    const tree_view trees[] = {{&step->world->trees, FIXED_TREE}, {&step->moving_solids, 0}};
    for (uint32_t i = 0; i < step->characters.strides.count; i++)
        sk_take_shove(step, &step->characters.strides.items[i]);
    for (uint32_t i = 0; i < step->characters.strides.count; i++)
        move_character(step, &step->characters.strides.items[i], trees, tree_is_empty(&step->moving_solids, 0) ? 1 : 2);
}
