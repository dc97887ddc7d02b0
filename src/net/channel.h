// One connection, as a reliable series of messages each way. Over a stream its bytes go as they are; over datagrams
// they are cut into segments that are acknowledged and sent again. Messages are composed only when the transport can
// take them, so nothing piles up behind a slow one.
#ifndef SKUA_NET_CHANNEL_H
#define SKUA_NET_CHANNEL_H

#include "net/datagrams.h"

typedef struct channel {
    byte_writer in;       // the start of a message that is not yet whole
    byte_writer out;      // composed, and not yet taken or acknowledged
    uint32_t taken;       // bytes at the start of `out` that have been given to the transport
    uint32_t message;     // where in `out` the one being composed starts
    datagrams *datagrams; // NULL over a stream
    uint32_t token;       // tells a client's connections apart, over datagrams
    double heard;         // when the last message came
    double round_trip;    // s; 0 until it is measured
    skua_ending ending;
    int farewells; // copies still to send
    char reason[SKUA_MAX_REASON + 1];
} channel;

// Handles a message, and says whether it was in order. It must read all of it.
typedef bool message_reader(void *context, message_kind kind, byte_reader *message);

// Writes at most one message, with sk_channel_begin, or nothing if none is waiting.
typedef void message_composer(void *context);

// `channel` is zeroed. It needs closing even if memory runs out, which gives false.
bool sk_channel_open(channel *channel, heap *heap, skua_transport transport, double now);
void sk_channel_close(channel *channel);

// Forgets all traffic and any ending. It needs no memory.
void sk_channel_restart(channel *channel, uint32_t token, double now);

// Ends it, unless it has ended already, and has the other end told. A NULL `reason` stands for the usual words.
void sk_channel_end(channel *channel, skua_ending ending, const char *reason);
void sk_channel_out_of_memory(channel *channel);

// `most` is the size of the longest message that is in order.
void sk_channel_receive(channel *channel, const uint8_t *bytes, size_t size, double now, uint32_t most,
                        message_reader *read, void *context);

// Starts a message, and returns the writer for its fields.
byte_writer *sk_channel_begin(channel *channel, message_kind kind);

skua_bytes sk_channel_take(channel *channel, double now, message_composer *compose, void *context);

// Adds a measurement, in s, to the smoothed round trip.
void sk_channel_measure(channel *channel, double round_trip);

#endif
