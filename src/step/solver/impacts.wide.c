// Chooses the islands and the points of each round of impacts, and hands the result to the bodies.
#include "step/solver/impacts.h"

// Substeps. More than one, since the push would stop a point that other forces or rounding brought in unannounced.
#define LOOK_AHEAD 1.25F

enum {
    MOST_IMPACT_WEIGHT = 128, // bodies and constraints; a larger island keeps the plain bounce
    ROUND_BUDGET = 2048,      // an island's rounds in a step, times its weight; then each substep has one for all hits
    MOST_LANDING_WEIGHT = 32, // landings are common, so unless the island is braced they are worth less
    ITERATION_BUDGET = 1024,  // an island's iterations in each half of a step's rounds, times its weight
    ITERATIONS_PER_ROUND = 4
};

static size_t lay_out(impacts *out, const batch *batch, void *memory) {
    size_t slots = batch->slot_count, members = range_size(batch->members);
    arena arena = {memory, 0};
    arena_take(&arena, sizeof *out);
    out->blocks = arena_take(&arena, range_size(batch->contact_blocks) * sizeof(impact_block));
    out->joints = arena_take(&arena, range_size(batch->joint_blocks) * sizeof(joint_block));
    out->velocities = arena_take(&arena, slots * sizeof(slot_velocity));
    out->lags = arena_take(&arena, slots * sizeof(slot_shift));
    out->clocks = arena_take(&arena, (members + 1) * sizeof(island_clock));
    out->islands = arena_take(&arena, members * sizeof(uint32_t));
    out->members = arena_take(&arena, members * sizeof(uint32_t));
    return arena.used;
}

size_t WIDE(impact_memory)(const batch *batch) {
    impacts unused;
    return lay_out(&unused, batch, NULL);
}

// One side of a gear may have no dynamic body. It gets a clock that is never due.
static lane_index islands_of(const solver *solver, const block_bodies *bodies) {
    uint32_t members = range_size(solver->batch->members);
    lane_index islands;
    for (int lane = 0; lane < LANES; lane++) {
        uint32_t slot = bodies->a.at[lane] < members ? bodies->a.at[lane] : bodies->b.at[lane];
        islands.at[lane] = slot < members ? solver->impacts->islands[slot] : members;
    }
    return islands;
}

// One contact alone lands well enough in the plain solver, and joints give way to a landing anyway.
static void admit(island_clock *clock, uint32_t weight, bool bounces, const batch *batch) {
    if (weight > (bounces || batch->braced ? MOST_IMPACT_WEIGHT : MOST_LANDING_WEIGHT) ||
        (!bounces && (weight <= 2 || clock->jointed)))
        return;
    clock->due = true;
    clock->rounds = (int32_t)(ROUND_BUDGET / weight);
    clock->iterations = (int32_t)((ITERATION_BUDGET << batch->braced * batch->level / 2) / weight);
    if (clock->jointed || clock->iterations < LEAST_ITERATIONS) clock->iterations = LEAST_ITERATIONS;
}

static void start_clocks(const solver *solver, impacts *impacts) {
    const island_node *nodes = solver->plan->nodes.items;
    const uint32_t *ids = solver->plan->members.items + solver->batch->members.first;
    uint32_t members = range_size(solver->batch->members);
    for (uint32_t slot = 0; slot < members; slot++) impacts->islands[slot] = nodes[nodes[ids[slot]].root].slot;
    memset(impacts->clocks, 0, (members + 1) * sizeof(island_clock));
    for (uint32_t i = 0; i < range_size(solver->batch->joint_blocks); i++) {
        lane_index islands = islands_of(solver, &solver->joints[i].bodies);
        for (int lane = 0; lane < LANES; lane++) impacts->clocks[islands.at[lane]].jointed = true;
    }
    for (uint32_t i = 0; i < range_size(solver->batch->contact_blocks); i++) {
        const contact_block *block = &solver->contacts[i];
        uint32_t bouncing = block->bounces ? wide_bits(will_bounce(&solver->extras[i])) : 0,
                 lanes = bouncing | (block->lands ? wide_bits(solver->extras[i].landing) : 0);
        if (!lanes) continue;
        for (lane_index islands = islands_of(solver, &block->bodies); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            admit(&impacts->clocks[islands.at[lane]], nodes[ids[islands.at[lane]]].weight, bouncing >> lane & 1,
                  solver->batch);
        }
    }
    for (uint32_t slot = 0; slot < members; slot++)
        if (impacts->clocks[impacts->islands[slot]].due) impacts->members[impacts->member_count++] = slot;
}

static void take_over(const solver *solver, impacts *impacts, uint32_t index) {
    contact_block *contacts = &solver->contacts[index];
    contact_extras *extras = &solver->extras[index];
    impact_block *block = &impacts->blocks[impacts->block_count];
    block->islands = islands_of(solver, &contacts->bodies);
    for (int lane = 0; lane < LANES; lane++) {
        const island_clock *clock = &impacts->clocks[block->islands.at[lane]];
        block->due[lane] = -clock->due, block->jointed[lane] = -clock->jointed;
    }
    if (!wide_any(block->due)) return;
    block->used = range_size(solver->plan->blocks.items[solver->batch->contact_blocks.first + index].rows);
    impacts->block_count++;
    block->contacts = contacts;
    block->extras = extras;
    if (!contacts->has_restitution) {
        extras->restitution = extras->pull = (wide){0};
        return;
    }
    for (int i = 0; i < 2; i++) extras->impact_squared[i] = wide_where(~block->due, extras->impact_squared[i]);
    contacts->bounces = wide_any(will_bounce(extras));
}

void WIDE(start_impacts)(solver *solver) {
    impacts *impacts = solver->impacts = solver->impact_memory;
    const batch *batch = solver->batch;
    *impacts = (struct impacts){.world = solver->world};
    lay_out(impacts, batch, solver->impact_memory);
    start_clocks(solver, impacts);
    if (!impacts->member_count) {
        solver->impacts = NULL;
        return;
    }
    for (uint32_t i = 0; i < range_size(batch->contact_blocks); i++) take_over(solver, impacts, i);
    memcpy(impacts->velocities, solver->velocities, batch->slot_count * sizeof(slot_velocity));
    memset(impacts->lags, 0, batch->slot_count * sizeof(slot_shift));
}

// Finds when each point would hit, and each island's first. A contact that is found late dates its hit back.
static bool find_times(const solver *solver, impacts *impacts, impact_block *block, bool may_be_late) {
    const contact_block *contacts = block->contacts;
    body_pair pair = load_pair(impacts->velocities, &contacts->bodies);
    wide speeds[2], opened[2], now;
    wide_mask open;
    normal_speeds(contacts, &pair, speeds);
    opened_by(contacts, impacts->lags, opened);
    for (int lane = 0; lane < LANES; lane++) {
        const island_clock *clock = &impacts->clocks[block->islands.at[lane]];
        now[lane] = clock->now, open[lane] = -!clock->spent;
    }
    if (may_be_late) now = wide_where(is_fresh(contacts), wide_of(-solver->seconds));
    wide threshold = wide_select(block->extras->restitution > 0, least_impact(solver, block->extras),
                                 wide_of(landing_speed(solver)));
    // A hit that is due after the step belongs to the next.
    const float horizon = solver->substep * (solver->substeps_done + 1 < solver->substeps ? LOOK_AHEAD : 1);
    for (int i = 0; i < 2; i++) {
        wide closing = block->closing[i] = -speeds[i], gap = block->gap[i] = contacts->separation[i] + opened[i];
        wide moving = closing + block->extras->pull * solver->substep;
        block->hit[i] =
            block->due & open & (closing > threshold) & (moving * horizon + SAME_TIME_GAP(solver->world) > gap);
        block->when[i] = wide_select(block->hit[i], wide_max(gap * wide_inverse(moving), now), wide_of(NEVER));
    }
    wide first = wide_min(block->when[0], block->when[1]);
    uint32_t hits = wide_bits(first < NEVER);
    for (uint32_t lanes = hits; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        island_clock *clock = &impacts->clocks[block->islands.at[lane]];
        clock->next = min_of(clock->next, first[lane]);
    }
    return hits;
}

// The speed that leaves a point with the right energy where its lag puts it, for a bounce `when` into the substep.
KERNEL wide rebound_speed(const solver *solver, const contact_extras *extras, wide closing, wide gap, wide when) {
    wide half = half_substep_of_pull(solver, extras), pulled = extras->pull * when;
    gap = wide_max(gap, -closing * solver->seconds); // any more overlap is not from this approach
    wide squared = rebound_squared(extras, impact_squared(solver, extras, closing, gap), gap);
    return wide_positive(pulled + wide_sqrt(wide_positive(squared + pulled * (pulled + 2 * (closing + half)))) + half);
}

static void choose_points(const solver *solver, const impacts *impacts, impact_block *block) {
    wide next;
    wide_mask takes_all;
    for (int lane = 0; lane < LANES; lane++) {
        const island_clock *clock = &impacts->clocks[block->islands.at[lane]];
        next[lane] = clock->next, takes_all[lane] = -(clock->rounds <= 0);
        block->iterations[lane] = clock->iterations;
    }
    wide_mask struck = block->due & (next < NEVER), acts = {0};
    next = wide_where(struck, next);
    for (int i = 0; i < 2; i++) {
        wide gap = block->gap[i] - block->closing[i] * next;
        wide_mask hit = block->hit[i] &= takes_all | (block->when[i] <= next) | (gap < SAME_TIME_GAP(solver->world));
        wide_mask holds = struck & (block->extras->restitution == 0) & (gap < SAME_TIME_GAP(solver->world));
        block->least[i] = wide_where(~(hit | holds), wide_of(-ANY_SPEED));
        block->rebound[i] =
            wide_select(hit & (block->extras->restitution > 0),
                        rebound_speed(solver, block->extras, block->closing[i], block->gap[i], next), block->least[i]);
        acts |= hit | holds;
    }
    memset(block->blow, 0, sizeof block->blow);
    block->acting = acts;
    block->acts = wide_any(acts);
}

static bool is_struck(const impacts *impacts, uint32_t island) {
    return impacts->clocks[island].due && impacts->clocks[island].next < NEVER;
}

// Hit events and breakable joints get to know of the blows.
static void report_impacts(const solver *solver, const impacts *impacts, bool jointed) {
    for (const impact_block *block = impacts->blocks; block < impacts->blocks + impacts->block_count; block++) {
        contact_extras *extras = block->extras;
        for (int i = 0; i < 2 && block->acts && block->contacts->reports; i++) {
            extras->total_impulse[i] += block->blow[i];
            extras->closing[i] =
                wide_select(block->hit[i], wide_max(extras->closing[i], block->closing[i]), extras->closing[i]);
        }
    }
    for (uint32_t i = 0; jointed && i < range_size(solver->batch->joint_blocks); i++) {
        if (!solver->joints[i].breaks) continue;
        lane_index islands = islands_of(solver, &solver->joints[i].bodies);
        wide_mask struck;
        for (int lane = 0; lane < LANES; lane++) struck[lane] = -is_struck(impacts, islands.at[lane]);
        note_peak(&solver->joints[i], &impacts->joints[i], struck);
    }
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

// Gives a body what the round did to its copy.
static void commit(solver *solver, impacts *impacts, uint32_t slot, float when) {
    body_block *block = &solver->bodies[slot / LANES];
    uint32_t lane = slot % LANES;
    slot_shift before = lane_of(&block->at_start, lane), *lag = &impacts->lags[slot],
               after = {impacts->velocities[slot].linear, impacts->velocities[slot].spin, 0};
    slot_shift change = along(after, before, -1);
    // Beyond the speed limit, or after an overflow, a lag would put the body anywhere.
    if (!is_within_speed_limit(before) || !is_within_speed_limit(after)) return;
    set_lane(&block->bend, lane, along(along(lane_of(&block->travel, lane), *lag, 1), before, when));
    block->bend_time[lane] = (float)solver->substeps_done * solver->substep + when;
    set_lane(&block->at_start, lane, after);
    set_lane(&block->unconstrained, lane, along(lane_of(&block->unconstrained, lane), change, 1));
    solver->velocities[slot].linear = add(solver->velocities[slot].linear, change.linear);
    solver->velocities[slot].spin += change.turn;
    *lag = along(*lag, change, -when);
    solver->lags = impacts->lags;
}

// A round that took many iterations counts as several, and leaves fewer for the next.
static void end_round(island_clock *clock) {
    clock->now = clock->next;
    clock->spent = clock->rounds <= 0;
    clock->rounds -= 1 + clock->used / ITERATIONS_PER_ROUND;
    clock->iterations =
        clock->iterations - clock->used / 2 > LEAST_ITERATIONS ? clock->iterations - clock->used / 2 : LEAST_ITERATIONS;
    clock->used = 0;
}

static bool run_round(solver *solver, impacts *impacts, bool first) {
    for (uint32_t i = 0; i < impacts->member_count; i++) {
        uint32_t slot = impacts->members[i];
        slot_shift velocity = lane_of(&solver->bodies[slot / LANES].at_start, slot % LANES);
        impacts->velocities[slot].linear = velocity.linear, impacts->velocities[slot].spin = velocity.turn;
        island_clock *clock = &impacts->clocks[slot];
        if (first)
            impacts->lags[slot] = (slot_shift){0}, clock->now = 0, clock->spent = false;
        else if (is_struck(impacts, slot))
            end_round(clock);
        clock->next = NEVER;
    }
    bool some_hit = false, jointed = false;
    for (uint32_t i = 0; i < impacts->block_count; i++)
        some_hit |= find_times(solver, impacts, &impacts->blocks[i], first && !solver->substeps_done);
    if (!some_hit) return false;

    for (uint32_t i = 0; i < impacts->block_count; i++) choose_points(solver, impacts, &impacts->blocks[i]);
    for (uint32_t i = 0; i < impacts->member_count; i++)
        jointed |= is_struck(impacts, impacts->members[i]) && impacts->clocks[impacts->members[i]].jointed;
    WIDE(stop_and_part)(solver, impacts, jointed);
    report_impacts(solver, impacts, jointed);
    for (uint32_t i = 0; i < impacts->member_count; i++) {
        uint32_t slot = impacts->members[i], island = impacts->islands[slot];
        if (is_struck(impacts, island)) commit(solver, impacts, slot, impacts->clocks[island].next);
    }
    return true;
}

void WIDE(resolve_impacts)(solver *solver) {
    solver->lags = NULL;
    for (bool first = true; run_round(solver, solver->impacts, first);) first = false;
}

void WIDE(count_lags)(const solver *solver, float times) {
    for (uint32_t i = 0; i < solver->impacts->block_count; i++) {
        contact_block *contacts = solver->impacts->blocks[i].contacts;
        wide opened[2];
        opened_by(contacts, solver->lags, opened);
        for (int k = 0; k < 2; k++) contacts->separation[k] += times * opened[k];
    }
}
