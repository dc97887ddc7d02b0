// Paces long segments, such as a saved world's, to what a link delivers. Loss alone is not taken for congestion, since
// radio links lose packets at any rate; a growing queue is, and so is a link that delivers far less than it is given.
// The rate follows the measured delivery, as in BBR (Cardwell and others, 2016).
#ifndef SKUA_NET_THROTTLE_H
#define SKUA_NET_THROTTLE_H

#include <stdbool.h>
#include <stdint.h>

// Zeros are a new one.
typedef struct throttle {
    double rate;      // bytes a second
    double allowance; // bytes that may be sent now; the last segment may overdraw it
    double filled_at, round_start, least_round_trip;
    uint32_t sent, delivered; // bytes in this round, which lasts a round trip
    double last_sending;      // bytes a second in the round before, which is what this one's acknowledgements answer
    bool held_back;           // in this round
    uint32_t careful_rounds;  // left, since the link was last full
} throttle;

// `round_trip` is 0 until it has been measured.
void sk_throttle_advance(throttle *throttle, double now, double round_trip);

// Says whether a long segment may go now, and if so counts it.
bool sk_throttle_allows(throttle *throttle, uint32_t size);

#endif
