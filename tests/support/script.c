#include "support/script.h"

#include "support/calls.h"
#include "support/survey.h"

#include <math.h>

enum { PENS = 8, FIRST_BODIES = 36, FIRST_JOINTS = 8, FIRST_FILLS = 3, MOST_CALLS = 6 };
enum { BUSY_TICKS = 30, QUIET_TICKS = 30 }; // by turns: bodies need to be left alone to fall asleep

static dice dice_for(skua_world *world, uint64_t seed, int half) {
    digest mixed = {seed};
    DIGEST(&mixed, skua_world_get_step_count(world), half);
    return (dice){mixed.value};
}

static int any_below(dice *dice, int count) { return random_below(dice, count < MOST_LISTED ? count : MOST_LISTED); }

static skua_body nearest_body(skua_world *world, const skua_body *bodies, int count, skua_body body) {
    skua_vec2 from = skua_body_get_state(world, body).position;
    skua_body nearest = {0};
    float least = PEN_SPACING / 2;
    for (int i = 0; i < count && i < MOST_LISTED; i++) {
        skua_vec2 to = skua_body_get_state(world, bodies[i]).position;
        float distance = fabsf(to.x - from.x) + fabsf(to.y - from.y);
        if (bodies[i].id != body.id && distance < least) least = distance, nearest = bodies[i];
    }
    return nearest;
}

// The pens come first in the list. They are seldom chosen, because what they hold then falls for ever.
static void choose_bodies(turn *turn) {
    skua_body bodies[MOST_LISTED] = {0};
    int count = skua_world_get_bodies(turn->world, bodies, MOST_LISTED);
    int spared = count > PENS && random_below(turn->dice, 20) ? PENS : 0;
    turn->body = bodies[spared + any_below(turn->dice, count - spared)];
    turn->neighbor = nearest_body(turn->world, bodies, count, turn->body);
    skua_shape shapes[MOST_LISTED] = {0};
    turn->shape = shapes[any_below(turn->dice, skua_body_get_shapes(turn->world, turn->body, shapes, MOST_LISTED))];
}

static skua_vec2 choose_place(const turn *turn) {
    float pen = floorf(skua_body_get_state(turn->world, turn->body).position.x / PEN_SPACING + 0.5f);
    if (pen < 0 || pen >= PENS) pen = 0;
    skua_vec2 offset = random_point(turn->dice, 1);
    return (skua_vec2){PEN_SPACING * pen + 1.5f * offset.x, 1.2f + 0.7f * offset.y};
}

static turn choose_turn(skua_world *world, dice *dice, digest *answers) {
    turn turn = {world, dice, answers};
    choose_bodies(&turn);
    skua_joint joints[MOST_LISTED] = {0};
    turn.joint = joints[any_below(dice, skua_world_get_joints(world, joints, MOST_LISTED))];
    skua_generator generators[MOST_LISTED] = {0};
    turn.generator = generators[any_below(dice, skua_world_get_generators(world, generators, MOST_LISTED))];
    turn.place = choose_place(&turn);
    turn.vector = random_point(dice, 1);
    turn.amount = random_between(dice, -1, 1);
    return turn;
}

static int choose_row(dice *dice) {
    int total = 0, row = 0;
    for (int i = 0; i < random_call_count; i++) total += random_calls[i].weight;
    for (int left = random_below(dice, total); left >= random_calls[row].weight; row++)
        left -= random_calls[row].weight;
    return row;
}

skua_world *script_begin(uint64_t seed, skua_host host) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -9.8f}, .host = host});
    bind_random_forces(world, true);
    static const skua_vec2 walls[] = {
        {-PEN_WIDTH / 2, PEN_HEIGHT}, {-PEN_WIDTH / 2, 0}, {0, -0.1f}, {PEN_WIDTH / 2, 0}, {PEN_WIDTH / 2, PEN_HEIGHT}};
    for (int pen = 0; pen < PENS; pen++) {
        skua_body body = skua_body_create(world, &(skua_body_def){SKUA_STATIC, {PEN_SPACING * pen, 0}});
        skua_shape_add_chain(world, body, &(skua_chain){walls, 5, .loop = true, .one_sided = pen % 2}, NULL);
    }
    dice dice = {seed};
    digest unused = {0};
    for (int i = 0; i < FIRST_BODIES + FIRST_JOINTS; i++) {
        turn turn = choose_turn(world, &dice, &unused);
        if (i < FIRST_BODIES) turn.place.x = PEN_SPACING * (i % PENS) + 1.5f * turn.amount;
        (i < FIRST_BODIES ? create_random_body : create_random_joint)(&turn);
    }
    for (int i = 0; seed % 2 && i < FIRST_FILLS + 1; i++) {
        turn turn = choose_turn(world, &dice, &unused);
        (i ? fill_random_fluid : create_random_fluid)(&turn);
        if (i == FIRST_FILLS) lay_puddle(&turn);
    }
    return world;
}

uint64_t script_step(skua_world *world, uint64_t seed) {
    dice dice = dice_for(world, seed, 0);
    float seconds = random_below(&dice, 8) ? 1.0f / 30 : 1.0f / 75;
    // Some steps are first tried without the custom force, which refuses them part of the way through if it is needed.
    bool forgets = !random_below(&dice, 8);
    if (forgets) bind_random_forces(world, false);
    skua_result result = skua_world_step(world, seconds);
    if (forgets) bind_random_forces(world, true);
    if (forgets && result) result = skua_world_step(world, seconds);
    digest answers = {0};
    DIGEST(&answers, result, skua_world_get_stats(world).islands);
    return answers.value;
}

uint64_t script_calls(skua_world *world, uint64_t seed, int *accepted) {
    dice dice = dice_for(world, seed, 1);
    bool busy = skua_world_get_step_count(world) % (BUSY_TICKS + QUIET_TICKS) >= QUIET_TICKS;
    digest answers = {0};
    for (int left = busy ? random_below(&dice, MOST_CALLS + 1) : !random_below(&dice, 6); left > 0; left--) {
        turn turn = choose_turn(world, &dice, &answers);
        int row = choose_row(&dice);
        bool done = random_calls[row].make(&turn);
        DIGEST(&answers, row, done);
        if (accepted) accepted[row] += done;
    }
    return answers.value;
}

uint64_t script_tick(skua_world *world, uint64_t seed) {
    uint64_t answers = script_step(world, seed);
    return answers ^ script_calls(world, seed, NULL);
}
