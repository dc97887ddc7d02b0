// A player's changes of input, waiting for their ticks. A client queues its frames' input, and an authority what
// arrives.
#ifndef SKUA_NET_INPUT_QUEUE_H
#define SKUA_NET_INPUT_QUEUE_H

#include "net/wire.h"

typedef struct input_change {
    uint64_t tick; // the first that it is for
    uint32_t lag;  // of the player's view behind that tick, or 0
    uint8_t input[SKUA_MAX_PLAYER_INPUT];
} input_change;

// Zeros are an empty one.
typedef struct input_queue {
    uint32_t applied, end; // the changes between these wait
    input_change changes[INPUT_RING];
} input_queue;

// Adds a change, unless it changes nothing. It takes the place of a last one that was due by `overdue`, and pressed and
// released no button. A full queue loses its oldest.
void sk_queue_input(input_queue *queue, const input_change *change, const uint8_t *buttons, uint64_t overdue);

bool sk_input_is_due(const input_queue *queue, uint64_t tick);

// Returns a tick's input: the next change that is due, or if it `hurries`, the last that can be reached without losing
// a press or a release. A press keeps the aim and the view that came with it.
input_change sk_take_input(input_queue *queue, uint64_t tick, const uint8_t *buttons, bool hurries);

// Whether any of the bits is set.
static inline bool has_any(const uint8_t *input, const uint8_t *bits) {
    for (int i = 0; i < SKUA_MAX_PLAYER_INPUT; i++)
        if (input[i] & bits[i]) return true;
    return false;
}

#endif
