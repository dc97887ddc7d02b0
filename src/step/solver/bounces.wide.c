// Chooses the points of each round of bounces, and hands the result to the bodies.
#include "step/solver/bounces.h"
#include "step/solver/direct/cluster.h"

#define NEVER 1e30F
// Substeps. More than one, since the push would stop a point that other forces or rounding brought in unannounced.
#define LOOK_AHEAD 1.25F
// A body that has been struck this often in a substep is rattling in a gap, and its contacts then stop it.
enum { MOST_ROUNDS = 16 };

enum { WORD_BITS = 64 };
static uint32_t due_words(const batch *batch) {
    return (range_size(batch->contact_blocks) + WORD_BITS - 1) / WORD_BITS;
}

void WIDE(lay_out_bounces)(solver *solver, arena *arena) {
    const batch *batch = solver->batch;
    if (!batch->bounces) return;
    size_t slots = batch->slot_count, blocks = range_size(batch->contact_blocks);
    bounces made = {0}, *place = solver->bounces = arena_take(arena, sizeof made);
    made.velocities = arena_take(arena, slots * sizeof(slot_velocity));
    made.lags = arena_take(arena, slots * sizeof(slot_shift));
    made.clocks = arena_take(arena, slots * sizeof(slot_clock));
    made.hits = arena_take(arena, blocks * sizeof(hit_block));
    made.next_ends = arena_take(arena, (2 * blocks * LANES + 1) * sizeof(uint32_t));
    made.blocks = arena_take(arena, blocks * sizeof(uint32_t));
    made.struck = arena_take(arena, slots * sizeof(uint32_t));
    made.due = arena_take(arena, due_words(batch) * sizeof(uint64_t));
    made.cluster_times = arena_take(arena, range_size(batch->clusters) * sizeof(float));
    if (place) *place = made;
}

static uint32_t used_lanes(const solver *solver, uint32_t block) {
    return lanes_used(0, range_size(solver->plan->blocks.items[solver->batch->contact_blocks.first + block].rows));
}

// Done at the first hit of a step, since most steps of most batches have none.
static void link_contacts(const solver *solver) {
    bounces *bounces = solver->bounces;
    const batch *batch = solver->batch;
    bounces->linked = true;
    memset(bounces->lags, 0, batch->slot_count * sizeof(slot_shift));
    for (uint32_t slot = 0; slot < batch->slot_count; slot++) bounces->clocks[slot] = (slot_clock){.next = NEVER};
    for (uint32_t i = 0; i < range_size(batch->clusters); i++) bounces->cluster_times[i] = NEVER;
    for (uint32_t block = 0; block < range_size(batch->contact_blocks); block++) {
        const block_bodies *bodies = &solver->contacts[block].bodies;
        for (uint32_t end = 2 * LANES * block + 1, lane = 0; lane < LANES; lane++, end += 2) {
            uint32_t *of_a = &bounces->clocks[bodies->a.at[lane]].first_end,
                     *of_b = &bounces->clocks[bodies->b.at[lane]].first_end;
            bounces->next_ends[end] = *of_a, bounces->next_ends[end + 1] = *of_b;
            *of_a = end, *of_b = end + 1;
        }
    }
}

// `rounds`: how often either of its bodies has been struck in this substep.
static bool may_bounce(const solver *solver, uint32_t index, int lane, bool fresh, uint32_t rounds) {
    if (rounds >= MOST_ROUNDS) return false;
    if (index >= iterated_contact_blocks(solver->batch) &&
        !can_afford_bounce(&solver->direct->clusters[direct_contacts_of(solver, index)->clusters.at[lane]]))
        return false;
    if (fresh && !rounds) return true;
    // A loaded contact closes only by what iteration has left over, unless a body was struck or set moving. An impact
    // is passed on only where that gives a rebound to speak of; otherwise the push does the same for less.
    const hit_block *block = &solver->bounces->hits[index];
    const contact_extras *extras = &solver->extras[index];
    return (rounds || !solver->substeps_done) &&
           extras->restitution[lane] * max_of(block->closing[0][lane], block->closing[1][lane]) >
               extras->least_bounce[lane];
}

// Finds when each point would hit, with each body's first in its clock. A contact that is found late dates its hit
// back.
static bool find_times(const solver *solver, uint32_t index, bool first_round) {
    const contact_block *contacts = &solver->contacts[index];
    bounces *bounces = solver->bounces;
    hit_block *block = &bounces->hits[index];
    body_pair pair = load_pair(bounces->velocities, &contacts->bodies);
    wide speeds[2], opened[2] = {0}, threshold = solver->extras[index].least_bounce;
    normal_speeds(contacts, &pair, speeds);
    if (!wide_any(wide_min(speeds[0], speeds[1]) < -threshold)) return false;
    if (!first_round) opened_by(contacts, bounces->lags, opened);
    // A hit that is due after the step belongs to the next.
    const float horizon = solver->substep * (solver->substeps_done + 1 < solver->substeps ? LOOK_AHEAD : 1);
    for (int i = 0; i < 2; i++) {
        wide closing = block->closing[i] = -speeds[i], gap = block->gap[i] = contacts->separation[i] + opened[i];
        wide moving = closing + solver->extras[index].pull * solver->substep;
        wide when = gap * wide_inverse(moving);
        // After an overflow the time is no number, and such a point would wait for its round for ever.
        block->hit[i] = (solver->extras[index].restitution > 0) & (closing > threshold) &
                        (moving * horizon + SAME_TIME_GAP(solver->world) > gap) & (when < NEVER);
        block->when[i] = wide_select(block->hit[i], when, wide_of(NEVER));
    }
    uint32_t lanes = wide_bits(block->hit[0] | block->hit[1]) & used_lanes(solver, index);
    if (!lanes) return false;
    if (!bounces->linked) link_contacts(solver);
    wide_mask fresh = is_fresh(contacts), open = {0};
    wide earliest = {0};
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        slot_clock *a = &bounces->clocks[contacts->bodies.a.at[lane]],
                   *b = &bounces->clocks[contacts->bodies.b.at[lane]];
        bool struck = a->rounds || b->rounds;
        if (!may_bounce(solver, index, lane, fresh[lane], a->rounds > b->rounds ? a->rounds : b->rounds)) continue;
        open[lane] = -1;
        earliest[lane] = struck                                  ? max_of(a->last, b->last)
                         : fresh[lane] && !solver->substeps_done ? -solver->seconds
                                                                 : 0;
        float first = max_of(min_of(block->when[0][lane], block->when[1][lane]), earliest[lane]);
        a->next = min_of(a->next, first), b->next = min_of(b->next, first);
    }
    for (int i = 0; i < 2; i++) block->hit[i] &= open, block->when[i] = wide_max(block->when[i], earliest);
    return wide_any(open);
}

// The speed that leaves a point with the right energy where its lag puts it, for a bounce `when` into the substep.
// Semi-implicit Euler's velocity is that of half a substep ago, and a point is seldom exactly at the surface when it is
// sampled. Conservation of energy corrects for both, so that an elastic ball keeps its height.
KERNEL wide rebound_speed(const solver *solver, const hit_block *block, int point, const contact_extras *extras,
                          wide when) {
    const wide pull = extras->pull, restitution = extras->restitution;
    wide half = pull * (solver->substep / 2), pulled = pull * when, closing = block->closing[point] + half;
    wide gap =
        wide_max(block->gap[point], -block->closing[point] * solver->seconds); // any more is not from this approach
    wide gained = 2 * pull * gap, squared = restitution * restitution * (closing * closing + gained) - gained;
    return wide_positive(pulled + wide_sqrt(wide_positive(squared + pulled * (pulled + 2 * closing))) + half);
}

// Keeps the points that hit when their bodies are first hit. The others are looked at again in the next round.
static void choose_points(const solver *solver, uint32_t index) {
    const contact_block *contacts = &solver->contacts[index];
    bounces *bounces = solver->bounces;
    hit_block *block = &bounces->hits[index];
    wide next = {0};
    wide_mask waiting = block->hit[0] | block->hit[1];
    for (uint32_t lanes = wide_bits(waiting); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        next[lane] = min_of(bounces->clocks[contacts->bodies.a.at[lane]].next,
                            bounces->clocks[contacts->bodies.b.at[lane]].next);
    }
    for (int i = 0; i < 2; i++) {
        block->hit[i] &=
            (block->when[i] <= next) | (block->gap[i] - block->closing[i] * next < SAME_TIME_GAP(solver->world));
        block->rebound[i] = rebound_speed(solver, block, i, &solver->extras[index], next);
    }
    block->impulse[0] = block->impulse[1] = block->impulse[2] = (wide){0};
    block->when[0] = next, block->waiting = wide_bits(waiting);
    if (wide_bits(block->hit[0] | block->hit[1]) != block->waiting)
        bounces->due[index / WORD_BITS] |= 1ULL << index % WORD_BITS;
    for (uint32_t lanes = wide_bits(block->hit[0] | block->hit[1]); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        bounces->clocks[contacts->bodies.a.at[lane]].hits++, bounces->clocks[contacts->bodies.b.at[lane]].hits++;
        if (index < iterated_contact_blocks(solver->batch)) continue;
        float *time = &bounces->cluster_times[direct_contacts_of(solver, index)->clusters.at[lane]];
        *time = min_of(*time, next[lane]);
    }
}

static void note_crowding(const solver *solver, uint32_t index) {
    const block_bodies *bodies = &solver->contacts[index].bodies;
    const slot_clock *clocks = solver->bounces->clocks;
    hit_block *block = &solver->bounces->hits[index];
    block->crowded = false;
    for (uint32_t lanes = wide_bits(block->hit[0] | block->hit[1]); lanes; lanes &= lanes - 1)
        block->crowded |=
            clocks[bodies->a.at[__builtin_ctz(lanes)]].hits + clocks[bodies->b.at[__builtin_ctz(lanes)]].hits > 2;
}

static slot_shift lane_of(const wide_motion *motion, uint32_t lane) {
    return (slot_shift){{motion->linear.x[lane], motion->linear.y[lane]}, motion->angular[lane], 0};
}

static void set_lane(wide_motion *motion, uint32_t lane, slot_shift value) {
    motion->linear.x[lane] = value.linear.x, motion->linear.y[lane] = value.linear.y,
    motion->angular[lane] = value.turn;
}

static slot_shift along(slot_shift from, slot_shift by, float times) {
    return (slot_shift){add(from.linear, scale(by.linear, times)), from.turn + by.turn * times, 0};
}

static bool is_within_speed_limit(slot_shift velocity) {
    return abs_of(velocity.linear.x) + abs_of(velocity.linear.y) + abs_of(velocity.turn) <= 3 * SKUA_MAX_SPEED;
}

// Counts the round for a body, and has its contacts looked at again.
static void note_struck(solver *solver, uint32_t slot, float when) {
    bounces *bounces = solver->bounces;
    slot_clock *clock = &bounces->clocks[slot];
    if (!clock->rounds++) bounces->struck[bounces->struck_count++] = slot;
    clock->last = max_of(when, 0);
    for (uint32_t end = clock->first_end; end; end = bounces->next_ends[end]) {
        uint32_t block = (end - 1) / (2 * LANES);
        solver->contacts[block].lags = true;
        if (solver->contacts[block].bounces) bounces->due[block / WORD_BITS] |= 1ULL << block % WORD_BITS;
    }
    solver->lags = bounces->lags;
}

// Gives a body what the round did to its copy.
static void commit(solver *solver, uint32_t slot, float when) {
    if (slot >= range_size(solver->batch->members)) return;
    body_block *block = &solver->bodies[slot / LANES];
    slot_velocity *copy = &solver->bounces->velocities[slot];
    uint32_t lane = slot % LANES;
    slot_shift before = lane_of(&block->at_start, lane), *lag = &solver->bounces->lags[slot],
               after = {copy->linear, copy->spin, 0};
    slot_shift change = along(after, before, -1);
    note_struck(solver, slot, when);
    // Beyond the speed limit, or after an overflow, a lag would put the body anywhere.
    if (!is_within_speed_limit(before) || !is_within_speed_limit(after)) {
        copy->linear = before.linear, copy->spin = before.turn;
        return;
    }
    set_lane(&block->bend, lane, along(along(lane_of(&block->travel, lane), *lag, 1), before, when));
    block->bend_time[lane] = (float)solver->substeps_done * solver->substep + when;
    set_lane(&block->at_start, lane, after);
    set_lane(&block->unconstrained, lane, along(lane_of(&block->unconstrained, lane), change, 1));
    solver->velocities[slot].linear = add(solver->velocities[slot].linear, change.linear);
    solver->velocities[slot].spin += change.turn;
    *lag = along(*lag, change, -when);
}

// Hands over the hits between pairs of bodies, tells hit events of them, and clears the clocks for the next round.
static void finish_block(solver *solver, uint32_t index) {
    const contact_block *contacts = &solver->contacts[index];
    contact_extras *extras = &solver->extras[index];
    const hit_block *block = &solver->bounces->hits[index];
    for (int i = 0; i < 2 && contacts->reports; i++) {
        extras->total_impulse[i] += block->impulse[i];
        extras->closing[i] =
            wide_select(block->hit[i], wide_max(extras->closing[i], block->closing[i]), extras->closing[i]);
    }
    uint32_t paired = index < iterated_contact_blocks(solver->batch) ? wide_bits(block->hit[0] | block->hit[1]) : 0;
    for (; paired; paired &= paired - 1) {
        for (int side = 0; side < 2; side++) {
            uint32_t slot = (side ? &contacts->bodies.b : &contacts->bodies.a)->at[__builtin_ctz(paired)];
            slot_clock *clock = &solver->bounces->clocks[slot];
            if (clock->hits) commit(solver, slot, clock->next);
            clock->hits = 0;
        }
    }
}

static void clear_clocks(const solver *solver, uint32_t index) {
    contact_block *contacts = &solver->contacts[index];
    for (uint32_t lanes = solver->bounces->hits[index].waiting; lanes; lanes &= lanes - 1) {
        slot_clock *a = &solver->bounces->clocks[contacts->bodies.a.at[__builtin_ctz(lanes)]],
                   *b = &solver->bounces->clocks[contacts->bodies.b.at[__builtin_ctz(lanes)]];
        a->next = b->next = NEVER, a->hits = b->hits = 0;
    }
    contacts->hits = false;
}

static void bounce_clusters(solver *solver) {
    for (uint32_t i = 0; i < range_size(solver->batch->clusters); i++) {
        float *time = &solver->bounces->cluster_times[i];
        if (*time == NEVER) continue;
        WIDE(bounce_cluster)(solver, i);
        const sparse_matrix *matrix = &solver->direct->clusters[i].matrix;
        for (uint32_t k = 0; k < matrix->size; k++) commit(solver, matrix->nodes[k].slot, *time);
        *time = NEVER;
    }
}

static void run_round(solver *solver) {
    const bounces *bounces = solver->bounces;
    for (uint32_t i = 0; i < bounces->block_count; i++) choose_points(solver, bounces->blocks[i]);
    for (uint32_t i = 0; i < bounces->block_count; i++) note_crowding(solver, bounces->blocks[i]);
    WIDE(stop_and_part)(solver);
    for (uint32_t i = 0; i < bounces->block_count; i++) finish_block(solver, bounces->blocks[i]);
    if (bounces->blocks[bounces->block_count - 1] >= iterated_contact_blocks(solver->batch)) bounce_clusters(solver);
    for (uint32_t i = 0; i < bounces->block_count; i++) clear_clocks(solver, bounces->blocks[i]);
}

KERNEL void look_at(const solver *solver, uint32_t index, bool first_round) {
    if (!find_times(solver, index, first_round)) return;
    solver->contacts[index].hits = true;
    solver->bounces->blocks[solver->bounces->block_count++] = index;
}

void WIDE(resolve_bounces)(solver *solver) {
    bounces *bounces = solver->bounces;
    for (uint32_t i = 0; i < bounces->struck_count; i++)
        bounces->lags[bounces->struck[i]] = (slot_shift){0}, bounces->clocks[bounces->struck[i]].rounds = 0,
        bounces->clocks[bounces->struck[i]].last = 0;
    bounces->struck_count = bounces->block_count = 0;
    solver->lags = NULL;
    memset(bounces->due, 0, due_words(solver->batch) * sizeof(uint64_t));
    for (uint32_t i = 0; i < range_size(solver->batch->contact_blocks); i++)
        if (solver->contacts[i].bounces) look_at(solver, i, true);
    while (bounces->block_count) {
        run_round(solver);
        bounces->block_count = 0;
        for (uint32_t word = 0; word < due_words(solver->batch); word++)
            for (; bounces->due[word]; bounces->due[word] &= bounces->due[word] - 1)
                look_at(solver, word * WORD_BITS + (uint32_t)__builtin_ctzll(bounces->due[word]), false);
    }
}
