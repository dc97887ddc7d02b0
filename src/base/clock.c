// The fixed-step clock. It keeps only the part of a step that is left over, so its precision does not fade with time.
#include "base/ranges.h"
#include "math/float_mode.h"

#include <skua/clock.h>

#define DEFAULT_HZ 60.0F
enum { DEFAULT_MAX_STEPS = 8 };

// A frame that is one step long but for rounding should give one step, not none and then two. The shortfall stays in
// the accumulator, so this adds no drift. In steps.
#define ROUNDING_ALLOWANCE 1e-4

skua_result skua_clock_advance(skua_clock *clock, double seconds, skua_error *error) {
    STANDARD_FLOATS;
    if (!clock) return refuse_null(error, "clock");
    float hz = clock->hz != 0 ? clock->hz : DEFAULT_HZ;
    int most = clock->max_steps ? clock->max_steps : DEFAULT_MAX_STEPS;
    if (sk_check_number("seconds", "", seconds, 0, SKUA_MAX_CLOCK_SECONDS, error) ||
        sk_check_number("hz", "", hz, 1 / SKUA_MAX_STEP, 1 / SKUA_MIN_STEP, error) ||
        sk_check_number("max_steps", "", most, 1, SKUA_MAX_CLOCK_STEPS, error) ||
        sk_check_number("owed", "", clock->owed, -1, 1, error))
        return SKUA_BAD_ARGUMENT;
    double owed = clock->owed + seconds * hz, due = (double)(int64_t)(owed + ROUNDING_ALLOWANCE);
    clock->steps = due < most ? (int)due : most;
    clock->step = 1 / hz;
    clock->dropped += (due - clock->steps) / hz;
    clock->owed = owed - due;
    clock->fraction = clock->owed > 0 ? (float)clock->owed : 0;
    return SKUA_OK;
}
