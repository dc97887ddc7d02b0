// Finds the awake parts whose paths pass near a body's. Few bodies ask in most steps, so the tree holds only the parts
// round them, and is built again if another asks from elsewhere. What it holds beyond that changes no result.
#ifndef SKUA_STEP_CONTINUOUS_PATH_INDEX_H
#define SKUA_STEP_CONTINUOUS_PATH_INDEX_H

#include "step/continuous/paths.h"

typedef struct path_index {
    id_list awake;     // the parts that were when the stage began
    footprint covered; // the tree holds each of them whose path meets this
    forest tree;       // tree 0, by AABBs of whole paths
    uint32_t builds;   // in this step
} path_index;

struct stepper;

void sk_start_path_index(struct stepper *step);

// Makes the tree hold all that the body's path may meet.
void sk_index_paths_near(struct stepper *step, uint32_t body_id);

// To be called when the body's path has changed.
void sk_note_new_path(struct stepper *step, uint32_t body_id);

#endif
