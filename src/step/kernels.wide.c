#include "step/kernels.h"

const kernels WIDE(kernels) = {WIDE(refit_aabbs),  WIDE(fill_strips),  WIDE(sweep_strips),
                               WIDE(narrow_phase), WIDE(batch_memory), WIDE(solve_batch)};
