#include "net/pace.h"

#define LEAP 0.2           // s; an error above this is not mended gently
#define ARRIVAL_GAIN 0.125 // of each measurement, of which there are ten a second
#define JITTER_GAIN 0.0625 // likewise
#define FIRST_JITTER 0.005 // s
#define FIRST_FRAME 0.017  // s
#define FRAME_GAIN 0.0625  // of each advance
#define LONGEST_FRAME 0.1  // s; a longer one is a stall, and no guide to the next
#define JITTER_MARGIN 3.0  // mean deviations: about one input in a hundred is late if the jitter is normal
#define LEAST_MARGIN 0.008 // s
#define MOST_SLEW 0.05     // by which the clock runs fast or slow

static double limited(double value, double most) {
    if (value > most) return most;
    return value < -most ? -most : value;
}

void sk_pace_measure(pace *pace, double arrival, double hz) {
    double error = arrival - pace->arrival;
    bool leaps = __builtin_fabs(error) > LEAP * hz;
    // One far measurement is a message that was held up. Two in a row are a new route, or time that the authority lost.
    if (!pace->known || (leaps && pace->surprised)) {
        pace->arrival = arrival;
        pace->jitter = FIRST_JITTER * hz;
        if (!pace->known) pace->frame = FIRST_FRAME * hz, pace->lead = pace->trail = pace->delay = -__builtin_inf();
        pace->known = true;
        leaps = false;
    } else if (!leaps) {
        pace->arrival += error * ARRIVAL_GAIN;
        pace->jitter += (__builtin_fabs(error) - pace->jitter) * JITTER_GAIN;
    }
    pace->surprised = leaps;
}

static double moved_towards(double value, double wanted, double elapsed, double hz) {
    return __builtin_fabs(wanted - value) > LEAP * hz ? wanted
                                                      : value + limited(wanted - value, MOST_SLEW * elapsed * hz);
}

void sk_pace_advance(pace *pace, double elapsed, double hz, double round_trip, double delay) {
    pace->frame += (limited(elapsed, LONGEST_FRAME) * hz - pace->frame) * FRAME_GAIN;
    // A tick's input leaves at the first advance after the tick is due, which is up to a frame later.
    double margin = LEAST_MARGIN * hz + pace->frame + JITTER_MARGIN * pace->jitter;
    pace->lead = moved_towards(pace->lead, pace->arrival + margin, elapsed, hz);
    pace->trail = moved_towards(pace->trail, pace->arrival - round_trip * hz - margin, elapsed, hz);
    pace->delay = moved_towards(pace->delay, delay * hz, elapsed, hz);
}
