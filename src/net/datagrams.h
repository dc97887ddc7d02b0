// Carries a channel's bytes over packets that may be lost, repeated or reordered.
#ifndef SKUA_NET_DATAGRAMS_H
#define SKUA_NET_DATAGRAMS_H

#include "net/wire.h"

typedef struct datagrams datagrams;
struct channel;

datagrams *sk_datagrams_create(heap *heap);
void sk_datagrams_destroy(heap *heap, datagrams *datagrams);
void sk_datagrams_restart(datagrams *datagrams);

// Returns the token of a packet that could be the first of its connection, and otherwise 0, which is no token.
uint32_t sk_datagrams_opening(const uint8_t *bytes, size_t size);

// Says whether a token is of a later connection by the same client.
static inline bool is_later_token(uint32_t token, uint32_t than) {
    const uint32_t most_reconnections = 255; // while one packet is on its way
    return token - than - 1 < most_reconnections;
}

// Adds to the channel's `in` what has now arrived in order. Returns true if the rest of the packet is a farewell.
bool sk_datagrams_receive(struct channel *channel, byte_reader *packet, double now);

// Says whether no more can be sent until some is acknowledged, or the throttle lets it.
bool sk_datagrams_are_full(const datagrams *datagrams);

// Returns the next packet, which may be empty. If the channel has ended, it is the header for a farewell.
byte_writer *sk_datagrams_take(struct channel *channel, double now);

#endif
