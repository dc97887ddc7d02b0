// The table of the fluids' kernels for the width being compiled.
#include "step/fluids/kernels.h"

const fluid_kernels WIDE(fluid_kernels) = {
    .load_points = WIDE(load_particles),
    .make_keys = WIDE(make_keys),
    .store_points = WIDE(store_particles),
    .start_leg = WIDE(start_fluid_leg),
    .list_neighbors = WIDE(list_neighbors),
    .list_walls = WIDE(list_walls),
    .meet_walls = WIDE(meet_walls),
    .find_pressures = WIDE(find_pressures),
    .move_points = WIDE(move_points),
    .sum_mobilities = WIDE(sum_mobilities),
    .sum_impulses = WIDE(sum_impulses),
    .find_seepage = WIDE(find_seepage),
    .apply_seepage = WIDE(apply_seepage),
};
