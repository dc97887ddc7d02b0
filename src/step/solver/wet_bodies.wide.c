// Couples the wet batch to the fluid. Before each of its substeps the fluid takes one, against the bodies as they then
// are, and its impulses join that substep's forces. So a held gate and a free cork are both met as they really move.
#include "step/solver/bodies.h"

// The wet mover's place in the batch.
static uint32_t slot_of(const solver *solver, const fluid_mover *mover) {
    return solver->plan->nodes.items[mover->body].slot;
}

static void follow_body(const solver *solver, fluid_system *system, fluid_mover *mover) {
    uint32_t slot = slot_of(solver, mover), lane = slot % LANES;
    const wide_motion *travel = &solver->bodies[slot / LANES].travel;
    mover->velocity = storable_vector(solver->velocities[slot].linear, SKUA_MAX_SPEED);
    mover->spin = storable_number(solver->velocities[slot].spin, SKUA_MAX_SPEED);
    sk_move_mover(system, mover, storable_vector((vec2){travel->linear.x[lane], travel->linear.y[lane]}, MOST_TRAVEL),
                  sk_rotation_of(storable_number(travel->angular[lane], MOST_TRAVEL)));
}

bool WIDE(step_fluid)(const solver *solver) {
    fluid_system *system = &solver->step->fluids->real;
    for (uint32_t i = 1; solver->substeps_done && i < system->movers.count; i++)
        if (system->movers.items[i].wet) follow_body(solver, system, &system->movers.items[i]);
    return sk_fluid_substep(system);
}

// As with generators, the unconstrained velocity changes too, so that warm starting does not repeat the impulse.
void WIDE(apply_fluid)(const solver *solver) {
    const fluid_system *system = &solver->step->fluids->real;
    for (const fluid_mover *mover = system->movers.items + 1; mover < system->movers.items + system->movers.count;
         mover++) {
        if (!mover->wet) continue;
        uint32_t slot = slot_of(solver, mover), lane = slot % LANES;
        body_block *block = &solver->bodies[slot / LANES];
        slot_velocity *velocity = &solver->velocities[slot];
        vec2 linear = storable_vector(scale(mover->impulse, mover->yield * velocity->inverse_mass), SKUA_MAX_SPEED);
        float angular = storable_number(mover->yield * mover->angular_impulse * solver->frames[slot].inverse_inertia,
                                        SKUA_MAX_SPEED);
        velocity->linear = add(velocity->linear, linear), velocity->spin += angular;
        block->unconstrained.linear.x[lane] += linear.x, block->unconstrained.linear.y[lane] += linear.y;
        block->unconstrained.angular[lane] += angular;
        if (!is_zero(linear)) block->afloat[lane] = -1;
    }
}
