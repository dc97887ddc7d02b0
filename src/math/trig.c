// Scalar sine, cosine and arctangent, with the same bits on every target.
#include "math/trig.h"

#include "math/float_mode.h"

winding sk_winding_of(double angle) {
    if (__builtin_fabs(angle) <= (float)PI) return (winding){0, (float)angle + 0.0F};
    int64_t turns = (int64_t)(angle / (2 * PI) + (angle < 0 ? -0.5 : 0.5));
    return (winding){(uint32_t)turns, (float)(angle - 2 * PI * (double)turns)};
}

vec2 sk_rotation_of(float angle) {
    wide2 rotation = wide_rotation_of(wide_of(sk_winding_of(angle).angle));
    return (vec2){rotation.x[0], rotation.y[0]};
}

static vec2 checked_rotation(float angle) {
    STANDARD_FLOATS;
    return sk_rotation_of(abs_of(angle) <= SKUA_MAX_ANGLE ? angle : 0);
}

float skua_sin(float angle) { return checked_rotation(angle).y; }
float skua_cos(float angle) { return checked_rotation(angle).x; }

// For ratios from 0 to 1. Halving the angle twice leaves a tangent under 0.2, where Gregory's series is short.
static double arctangent(double ratio) {
    for (int i = 0; i < 2; i++) ratio /= 1 + __builtin_sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int odd = 13; odd > 0; odd -= 2) sum = 1.0 / odd - ratio * ratio * sum;
    return 4 * ratio * sum;
}

// Out of line, so that no arithmetic can be moved across the change of floating-point mode.
__attribute__((noinline)) static float direction_angle(float y, float x) {
    double across = abs_of(x), up = abs_of(y);
    if (!(across + up > 0 && across + up < 1e300)) return 0;
    double angle = up <= across ? arctangent(up / across) : PI / 2 - arctangent(across / up);
    if (x < 0) angle = PI - angle;
    return (float)(y < 0 ? -angle : angle);
}

float skua_atan2(float y, float x) {
    STANDARD_FLOATS;
    volatile float angle = direction_angle(y, x);
    return angle;
}
