// A token bucket: a steady rate, with room for a burst. A zeroed one is full.
#ifndef SKUA_SERVER_ALLOWANCE_H
#define SKUA_SERVER_ALLOWANCE_H

#include <math.h>
#include <stdbool.h>

typedef struct allowance {
    double used, time;
} allowance;

// Takes one token, if there is one. `rate` is in tokens a second.
static inline bool allowance_take(allowance *allowance, double rate, double burst, double now) {
    allowance->used = fmax(0, allowance->used - (now - allowance->time) * rate);
    allowance->time = now;
    if (allowance->used + 1 > burst) return false;
    allowance->used++;
    return true;
}

#endif
