// The random generator, whose state is the world's.
#include "world/check.h"

#include <skua/random.h>

skua_result skua_random_seed(skua_world *world, uint64_t seed) {
    if (!world) return refusal(world);
    world->globals.random = seed;
    return SKUA_OK;
}

// The method and constants of SplitMix64 (Steele, Lea and Flood 2014): a counter, scrambled.
static uint64_t draw(skua_world *world) {
    static const uint64_t multipliers[] = {0xBF58476D1CE4E5B9ULL, 0x94D049BB133111EBULL};
    static const int shifts[] = {30, 27};
    uint64_t bits = world->globals.random += 0x9E3779B97F4A7C15ULL;
    for (int round = 0; round < 2; round++) bits = (bits ^ bits >> shifts[round]) * multipliers[round];
    return bits ^ bits >> 31;
}

uint32_t skua_random_bits(skua_world *world) { return world ? (uint32_t)(draw(world) >> 32) : 0; }

int32_t skua_random_int(skua_world *world, int32_t low, int32_t high) {
    if (!world || !sk_check(world, low <= high, "low is above high")) return 0;
    // With 64 bits for at most 2^32 choices, the remainder's bias is below one part in 2^32.
    return (int32_t)(low + (int64_t)(draw(world) % (uint64_t)((int64_t)high - low + 1)));
}

float skua_random_float(skua_world *world, float low, float high) {
    STANDARD_FLOATS;
    if (!world || !check_size(world, "low", low, SKUA_MAX_MAGNITUDE) ||
        !check_size(world, "high", high, SKUA_MAX_MAGNITUDE) || !sk_check(world, low <= high, "low is above high"))
        return 0;
    volatile float value = low + (high - low) * ((float)(draw(world) >> 40) * 0x1p-24F);
    return value < high ? value : low;
}
