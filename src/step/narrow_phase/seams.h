// Shapes that do not move and lie flush form one surface. A corner where they meet is not a corner of that surface, and
// a contact with it would trip what slides past. Nothing is kept: neighbours are looked up when a manifold is computed,
// so tiles may come and go.
#ifndef SKUA_STEP_NARROW_PHASE_SEAMS_H
#define SKUA_STEP_NARROW_PHASE_SEAMS_H

#include "geometry/manifold.h"
#include "world/world.h"

// A contact with a fixed part, in that part's frame.
typedef struct fixed_contact {
    uint32_t fixed, moving; // parts
    pose moving_pose;
    vec2 point, normal; // the normal leads out of the fixed part
    float span;         // to the left of the normal, if the second point touches too
    float farthest;     // m: the largest separation of a touching point, either way
} fixed_contact;

enum { NO_FACE = -1 };

typedef struct seam {
    bool found;    // the contact is with a corner that a neighbour hides
    int32_t face;  // the fixed part's open face at that corner, or NO_FACE
    float nearest; // m: the separation between the moving part and that neighbour
} seam;

// Safe on any worker.
seam sk_find_seam(const skua_world *world, const fixed_contact *contact);

// Whether the moving part could only reach `then`, where it meets the fixed one, by sinking into another fixed part.
bool sk_is_buried(const skua_world *world, uint32_t fixed, uint32_t moving, pose start, pose then);

// Moves the contacts that are on seams to the open face beside them, or drops them. `lanes` have one side fixed.
void WIDE(smooth_seams)(const skua_world *world, pair_kind kind, const wide_pairs *pairs, uint32_t lanes,
                        wide_manifold *found);

#endif
