// A client's clock. The authority says at which of its ticks each ping arrived, and so how far ahead the client must be
// for its input to come just in time. All is in ticks.
#ifndef SKUA_NET_PACE_H
#define SKUA_NET_PACE_H

#include <stdbool.h>

typedef struct pace {
    bool known;
    bool surprised; // by the last measurement
    double arrival; // the authority's tick when a message arrives, less the client's time when it was sent
    double jitter;  // its mean deviation
    double frame;   // between advances
    double lead;    // the tick that input is given for, less the client's time
    double trail;   // the same for a tick that has just been received
    double delay;   // by which the world is run behind the input
} pace;

void sk_pace_measure(pace *pace, double arrival, double hz);

// Moves the lead towards where input is just in time, the trail towards where ticks have just come, and the delay
// towards that given, in s.
void sk_pace_advance(pace *pace, double elapsed, double hz, double round_trip, double delay);

#endif
