// Runs a pass of the solver over the skins of its batch.
#include "step/soft/skin.h"
#include "step/solver/solver.h"

// A skin is a few dozen bodies and joins, and shares none with another.
enum { SKINS_PER_CHUNK = 4 };

void WIDE(run_skins)(const solver *solver, workers *workers, parallel_task *pass) {
    const soft_plan *plan = &solver->step->soft;
    const range skins = plan->batches.items[solver->batch - solver->plan->batches.items];
    if (!range_size(skins)) return; // there may be no array to point into
    soft_batch batch = {solver->world,      plan->skins.items + skins.first,
                        solver->velocities, solver->shifts,
                        solver->substep,    solver->held_substep};
    sk_parallel_for(workers, range_size(skins), SKINS_PER_CHUNK, pass, &batch);
}
