// The table of kernels for the width being compiled.
#include "step/kernels.h"

const kernels WIDE(kernels) = {.predict_motion = WIDE(predict_motion),
                               .refit_aabbs = WIDE(refit_aabbs),
                               .fill_strips = WIDE(fill_strips),
                               .sweep_strips = WIDE(sweep_strips),
                               .narrow_phase = WIDE(narrow_phase),
                               .batch_memory = WIDE(batch_memory),
                               .solve_batch = WIDE(solve_batch)};
