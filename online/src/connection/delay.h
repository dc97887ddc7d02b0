// One direction of a slow network, for tests.
#ifndef SKUA_CONNECTION_DELAY_H
#define SKUA_CONNECTION_DELAY_H

#include "link.h"

// A zeroed line is empty.
typedef struct delay_line {
    struct delayed_packet *first;
} delay_line;

// The packet comes out at `time`, or if `in_order`, with the one before it if that is later. False without memory.
bool sk_delay_add(delay_line *line, const void *bytes, size_t size, double time, bool in_order);

// Hands over the packets that are due by `time`. With no handler they are dropped.
void sk_delay_release(delay_line *line, double time, packet_handler *handle, void *context);

#endif
