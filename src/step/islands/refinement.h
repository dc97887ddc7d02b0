// Extra substeps for the islands that need them. Constraints are springs whose stiffness follows the substep, so each
// level of refinement, which halves it, quarters their sag. An island takes the highest level of its bodies.
#ifndef SKUA_STEP_ISLANDS_REFINEMENT_H
#define SKUA_STEP_ISLANDS_REFINEMENT_H

#include "step/solver/plan.h"
#include "world/world.h"

// How far a contact may sag: a share of its body's thickness, up to a distance. A joint may stretch twice as far.
#define SAG_PER_THICKNESS 0.05F
#define MOST_SAG(world) in_units(world, 0.007F)
#define SAG_PER_STRETCH 0.5F
// A body keeps its level until its strain is below this share of what first called for it, so that it does not flicker.
#define RELIEVED 0.5F

// Masses up to this ratio can meet without help.
#define SAFE_MASS_RATIO 8.0F

// The cap: an island's bodies and constraints, times 2^level, stay within this.
enum { MOST_REFINED_WEIGHT = 2048 };

static inline bool is_refinable(const island_node *island) { return island->weight <= MOST_REFINED_WEIGHT / 2; }
// In `refinement`: the level came from something far heavier, so even a gentle landing is resolved as an impact.
enum { BRACED = REFINEMENT_UNIT / 2 };

static inline uint32_t refinement_level(const motion *motion) { return motion->refinement / REFINEMENT_UNIT; }

// The highest level that an island of this weight may have.
uint32_t sk_most_refinement(const skua_world *world, uint32_t weight);

// A chain can snap taut within a step, so joints get a level from masses alone, ahead of any load.
uint32_t sk_refinement_for_mechanism(mechanism mechanism);

// Takes the strain of a step: the sag that the body's constraints would have without refinement, over what they may.
// Returns whether its level changed.
bool sk_refine(motion *motion, float strain, uint32_t island_weight);

// Raises the lighter body of a pair that has just begun to touch, by how hard the heavier comes. Safe on any worker.
void sk_refine_for_impact(skua_world *world, uint32_t pair_index);

#endif
