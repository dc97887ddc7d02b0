// Hides corrections from the eye: each body is drawn at an offset that cancels its jump, and then fades. The offsets
// are kept with the bodies' identities. Between mark and mend, each is the pose that would have been drawn.
#ifndef SKUA_NET_SMOOTHING_H
#define SKUA_NET_SMOOTHING_H

#include "net/identity.h"

typedef struct smoothing {
    float time, snap; // s and m: see skua_client_def
    bool is_fading;   // some offset is not zero
} smoothing;

// Call these before a rollback to this step, and when the same tick has been reached again and identities matched.
void sk_smoothing_mark(identities *identities, const skua_world *world);
void sk_smoothing_mend(smoothing *smoothing, identities *identities, const skua_world *world, uint64_t step);

void sk_smoothing_fade(smoothing *smoothing, identities *identities, float elapsed);

// Returns where to draw the body with this id, given its true pose.
skua_pose sk_smoothed(const identities *identities, const skua_world *world, uint32_t id, skua_pose pose);

#endif
