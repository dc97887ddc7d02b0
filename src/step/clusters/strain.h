// Strain says how badly iteration would hold a constraint. An iterated constraint is a spring whose stiffness follows
// the substep and its own two bodies' masses, so it sags under a load that is far above their weight.
//
// It is a level on a scale of powers of two, and is part of the state.
#ifndef SKUA_STEP_CLUSTERS_STRAIN_H
#define SKUA_STEP_CLUSTERS_STRAIN_H

#include "math/wide.h"
#include "world/world.h"

// Iterated constraints have these natural frequencies, in cycles per substep, so more substeps make everything stiffer.
// Any stiffer, and one iteration a substep no longer damps the sway of a tall pile. Contacts with non-dynamic bodies
// are stiffer, because they carry the most load. Dampings are ratios to critical damping: contacts are overdamped, so
// that overlaps are resolved slowly.
#define CONTACT_CYCLES 0.15F
#define FIXED_CONTACT_CYCLES 0.3F
#define CONTACT_DAMPING 7.0F
#define JOINT_CYCLES 0.25F
#define JOINT_DAMPING 2.0F

// A sag is visible from this share of the thinner body's thickness, or from this distance.
#define SAG_PER_THICKNESS 0.05F
#define MOST_SAG(world) in_units(world, 0.007F)

enum {
    STRAINED = 4,           // the level of a sag that is just visible
    CRUSHING = STRAINED + 5 // of one that is more than a small body's thickness
};

// A contact's strain is measured once in this many steps, which also keeps the passing loads of a pile from counting.
enum { STEPS_PER_MEASURE = 4 };

KERNEL wide allowed_sag(const skua_world *world, wide thickness) {
    return wide_min(SAG_PER_THICKNESS * thickness, wide_of(MOST_SAG(world)));
}

// From a sag over what is allowed. The exponent of a float is its logarithm, rounded down.
KERNEL wide_int strain_level(wide ratio) {
    const int mantissa_bits = 23, exponent_of_one = 127;
    wide bounded = wide_clamp(wide_where(ratio > 0, ratio), wide_of(1.0F / (1 << STRAINED)),
                              wide_of(1 << (MOST_STRAIN - STRAINED)));
    return ((wide_int)bounded >> mantissa_bits) - exponent_of_one + STRAINED;
}

// A level rises by one at a time, since an impact is over before a cluster could help with it, or by STRAINED under a
// crushing load. It falls only when the load has fallen by more than a level, so that a steady load keeps a steady
// level. Rigid rows share a load unevenly, so in a cluster it falls later; and it rises only where the cluster `sinks`
// visibly, since wedged rows would otherwise draw in ever more of their neighbours.
KERNEL wide_int next_strain(wide_int level, wide ratio, bool in_cluster, wide_mask sinks) {
    wide_int measured = strain_level(ratio);
    wide_mask leaps = (measured >= CRUSHING) & (measured >= level + STRAINED);
    wide_int rise = (leaps & STRAINED) | (~leaps & (measured > level) & 1);
    return level + (in_cluster ? rise & sinks : rise) - ((measured < level - (in_cluster ? 3 : 1)) & 1);
}

#endif
