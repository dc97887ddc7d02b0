// Building shapes out of convex parts, and reading them back.
#ifndef SKUA_WORLD_SHAPE_H
#define SKUA_WORLD_SHAPE_H

#include "world/objects.h"

#define SOLID_DENSITY(world) (1 / (in_units(world, 1) * in_units(world, 1))) // 1 kg/m²

bool sk_check_shape_def(skua_world *world, const skua_shape_def *given);

// Writes the definition into the shape's record, all but the name. A NULL material leaves that as it is.
void sk_shape_define(const skua_world *world, shape *shape, const skua_shape_def *given);

// Wakes what may touch the shape, and has the next step judge its pairs afresh.
void sk_shape_renew(skua_world *world, uint32_t id);

// As skua_shape_get_points, by id.
uint32_t sk_shape_points(const skua_world *world, uint32_t id, vec2 *out, uint32_t capacity);

bounds sk_shape_bounds(const skua_world *world, uint32_t id, pose where);

#endif
