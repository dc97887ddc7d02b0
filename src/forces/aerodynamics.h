// The flight model, without the checks of its public form.
#ifndef SKUA_FORCES_AERODYNAMICS_H
#define SKUA_FORCES_AERODYNAMICS_H

#include "math/vec2.h"

#include <skua/flight.h>

// `rotation` is the body's.
// `metre` is a metre to the right and a metre up, in the coordinates of the velocity, the rotation and the result.
skua_flight_forces sk_flight_forces(const skua_flight *flight, vec2 velocity, vec2 rotation, bool faces_left,
                                    skua_flight_controls controls, vec2 metre);

#endif
