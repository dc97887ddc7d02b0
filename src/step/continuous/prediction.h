// Loaders for a vector of predictions. See math/gather.h.
#ifndef SKUA_STEP_CONTINUOUS_PREDICTION_H
#define SKUA_STEP_CONTINUOUS_PREDICTION_H

#include "step/kernels.h"

typedef struct wide_prediction {
    wide2 move;
    wide turn, swing;
} wide_prediction;

KERNEL wide_prediction load_prediction(const prediction *predictions, const uint32_t *ids) {
    return GATHER(wide_prediction, predictions, ids, move.x, move.y, turn, swing);
}
KERNEL void store_prediction(prediction *predictions, const uint32_t *ids, wide_prediction value) {
    SCATTER(value, predictions, ids, move.x, move.y, turn, swing);
}

#endif
