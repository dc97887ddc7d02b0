#include "net/throttle.h"

#define FIRST_BURST 12000.0 // bytes: TCP's initial window
#define FIRST_RATE 60000.0  // bytes a second: that in each of the round trips that are assumed at first
#define LEAST_RATE 4000.0
#define MOST_RATE 1e9
#define LEAST_ROUND 0.05 // s, since acknowledgements wait for a frame
#define BURST_TIME 0.034 // s of the rate that may go at once: a slow frame's worth
#define LONGEST_WAIT 1.0 // s between calls that are still paid for: a tick at the lowest hz

// A queue of this many seconds, or less than this share of what was sent, means that the link is full.
#define FULL_QUEUE 0.08
#define FULL_SHARE 0.7
#define LEAST_JUDGED 4000.0 // bytes in a round; in fewer packets, random loss would look the same

// The rate over the delivery. That lags by a round, so the first doubles the rate in each.
#define START_GAIN 2.9
#define DRAIN_GAIN 0.85
#define PROBE_GAIN 1.1 // over the rate before

enum { CAREFUL_ROUNDS = 8 }; // in which that doubles the rate, so the limit was a passing one

static double within(double value, double least, double most) {
    if (value < least) return least;
    return value > most ? most : value;
}

static void end_round(throttle *throttle, double seconds, double round_trip) {
    const double delivery = throttle->delivered / seconds;
    const bool queues = round_trip > throttle->least_round_trip + FULL_QUEUE;
    const bool loses =
        throttle->last_sending * seconds >= LEAST_JUDGED && delivery < FULL_SHARE * throttle->last_sending;
    // A delay that outlasts the sending, or its least rate, is no queue of ours: the route has become longer.
    if (throttle->last_sending == 0 ? !throttle->sent : queues && throttle->rate == LEAST_RATE)
        throttle->least_round_trip = round_trip;
    if (throttle->last_sending > 0 && (queues || loses)) {
        throttle->rate = delivery * (queues ? DRAIN_GAIN : 1);
        throttle->careful_rounds = CAREFUL_ROUNDS;
    } else if (throttle->held_back) {
        const double bold = within(delivery * START_GAIN, throttle->rate, 2 * throttle->rate);
        throttle->rate = throttle->careful_rounds ? throttle->rate * PROBE_GAIN : bold;
        throttle->careful_rounds -= throttle->careful_rounds > 0;
    }
    throttle->rate = within(throttle->rate, LEAST_RATE, MOST_RATE);
    throttle->last_sending = throttle->sent / seconds;
    throttle->sent = throttle->delivered = 0;
    throttle->held_back = false;
}

void sk_throttle_advance(throttle *throttle, double now, double round_trip) {
    if (throttle->rate == 0) *throttle = (struct throttle){FIRST_RATE, FIRST_BURST, now, now};
    const double waited = within(now - throttle->filled_at, 0, LONGEST_WAIT);
    const double most = throttle->rate * within(waited, BURST_TIME, LONGEST_WAIT);
    if (throttle->allowance < most)
        throttle->allowance = within(throttle->allowance + throttle->rate * waited, -MOST_RATE, most);
    throttle->filled_at = now;
    if (round_trip <= 0) return;
    if (throttle->least_round_trip == 0 || round_trip < throttle->least_round_trip)
        throttle->least_round_trip = round_trip;
    const double seconds = now - throttle->round_start;
    if (seconds < round_trip || seconds < LEAST_ROUND) return;
    end_round(throttle, seconds, round_trip);
    throttle->round_start = now;
}

bool sk_throttle_allows(throttle *throttle, uint32_t size) {
    throttle->held_back |= throttle->allowance <= 0;
    if (throttle->allowance <= 0) return false;
    throttle->allowance -= size;
    throttle->sent += size;
    return true;
}
