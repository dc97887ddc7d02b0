#include "net/channel.h"

#include <string.h>

enum {
    KIND_BITS = 4, // the low bits of a message's header; the rest are its size
    HEADER_SIZE = 2,
    BUFFER_SIZE = 4096,    // holds a packet, the longest message and a farewell, so a stream's `out` never grows
    DATAGRAM_FAREWELLS = 4 // nobody stays to hear whether one arrived
};

#define ROUND_TRIP_GAIN 0.125 // as in TCP

static const char *const usual_words[] = {
    [SKUA_ENDED_LEFT] = "the client left",
    [SKUA_ENDED_DISMISSED] = "dismissed by the authority",
    [SKUA_ENDED_MISMATCH] = "the protocol differs",
    [SKUA_ENDED_FULL] = "the session is full",
    [SKUA_ENDED_MALFORMED] = "a message was malformed",
    [SKUA_ENDED_FLOODING] = "the client sent too much, too fast",
    [SKUA_ENDED_SILENT] = "the connection was silent for too long",
    [SKUA_ENDED_SLOW] = "the client was too slow to take what it was sent",
    [SKUA_ENDED_REPLACED] = "another connection took the seat",
    [SKUA_ENDED_FAILED] = "out of memory",
};

bool sk_channel_open(channel *channel, heap *heap, skua_transport transport, double now) {
    channel->in.heap = channel->out.heap = heap;
    if (transport == SKUA_TRANSPORT_DATAGRAMS && !(channel->datagrams = sk_datagrams_create(heap))) return false;
    bool opened = sk_write_room(&channel->in, BUFFER_SIZE) && sk_write_room(&channel->out, BUFFER_SIZE);
    sk_channel_restart(channel, 0, now);
    return opened;
}

void sk_channel_close(channel *channel) {
    heap *heap = channel->in.heap;
    sk_datagrams_destroy(heap, channel->datagrams);
    sk_release(heap, channel->in.bytes.items);
    sk_release(heap, channel->out.bytes.items);
}

void sk_channel_restart(channel *channel, uint32_t token, double now) {
    *channel =
        (struct channel){channel->in, channel->out, .datagrams = channel->datagrams, .token = token, .heard = now};
    channel->in.bytes.count = channel->out.bytes.count = 0;
    channel->in.failed = channel->out.failed = false;
    if (channel->datagrams) sk_datagrams_restart(channel->datagrams);
}

void sk_channel_end(channel *channel, skua_ending ending, const char *reason) {
    if (channel->ending) return;
    if (!reason || !sk_plain_length(reason, strlen(reason))) reason = usual_words[ending];
    size_t size = strlen(reason);
    memcpy(channel->reason, reason, sk_plain_length(reason, size < SKUA_MAX_REASON ? size : SKUA_MAX_REASON));
    channel->ending = ending;
    channel->farewells = channel->datagrams ? DATAGRAM_FAREWELLS : 1;
}

void sk_channel_out_of_memory(channel *channel) { sk_channel_end(channel, SKUA_ENDED_FAILED, NULL); }

void sk_channel_measure(channel *channel, double round_trip) {
    channel->round_trip += (round_trip - channel->round_trip) * (channel->round_trip > 0 ? ROUND_TRIP_GAIN : 1);
}

static void deliver(channel *channel, message_kind kind, byte_reader message, message_reader *read, void *context) {
    if (!read(context, kind, &message) || message.failed || message.left)
        sk_channel_end(channel, SKUA_ENDED_MALFORMED, NULL);
    else if (kind == MESSAGE_FAREWELL)
        channel->farewells = 0;
}

void sk_channel_receive(channel *channel, const uint8_t *bytes, size_t size, double now, uint32_t most,
                        message_reader *read, void *context) {
    if (channel->ending || !size) return;
    byte_reader packet = {bytes, size};
    if (!channel->datagrams)
        sk_write_bytes(&channel->in, bytes, size);
    else if (sk_datagrams_receive(channel, &packet, now))
        deliver(channel, MESSAGE_FAREWELL, packet, read, context);
    if (channel->in.failed) sk_channel_out_of_memory(channel);

    uint32_t used = 0;
    while (!channel->ending && channel->in.bytes.count - used >= HEADER_SIZE) {
        const uint8_t *start = channel->in.bytes.items + used;
        uint32_t header = start[0] | (uint32_t)start[1] << 8, length = header >> KIND_BITS;
        if (length > most) sk_channel_end(channel, SKUA_ENDED_MALFORMED, NULL);
        if (length > most || HEADER_SIZE + length > channel->in.bytes.count - used) break;
        channel->heard = now;
        deliver(channel, header % (1 << KIND_BITS), (byte_reader){start + HEADER_SIZE, length}, read, context);
        used += HEADER_SIZE + length;
    }
    sk_cut_bytes(&channel->in, 0, used);
}

byte_writer *sk_channel_begin(channel *channel, message_kind kind) {
    channel->message = channel->out.bytes.count;
    sk_write_bytes(&channel->out, (uint8_t[HEADER_SIZE]){kind}, HEADER_SIZE);
    return &channel->out;
}

// Fills in the size of the message that was begun.
static void seal(channel *channel) {
    uint32_t size = channel->out.bytes.count - channel->message - HEADER_SIZE;
    uint8_t *header = channel->out.bytes.items + channel->message;
    header[0] |= (uint8_t)(size << KIND_BITS);
    header[1] = (uint8_t)(size >> (8 - KIND_BITS));
}

static void write_farewell(channel *channel, byte_writer *out) {
    channel->farewells--;
    sk_write_u8(out, (uint8_t)channel->ending);
    sk_write_text(out, channel->reason);
}

skua_bytes sk_channel_take(channel *channel, double now, message_composer *compose, void *context) {
    byte_writer *out = &channel->out;
    if (!channel->datagrams) {
        sk_cut_bytes(out, 0, channel->taken);
        channel->taken = 0;
    }
    bool blocked = channel->datagrams && sk_datagrams_are_full(channel->datagrams);
    while (!blocked && !channel->ending && out->bytes.count - channel->taken < SKUA_MAX_PACKET) {
        uint32_t before = out->bytes.count;
        compose(context);
        if (out->failed) sk_channel_out_of_memory(channel);
        if (out->failed || out->bytes.count == before) break;
        seal(channel);
    }
    if (channel->datagrams) {
        if (!channel->token || (channel->ending && !channel->farewells)) return (skua_bytes){0};
        byte_writer *packet = sk_datagrams_take(channel, now);
        if (channel->ending) write_farewell(channel, packet);
        return (skua_bytes){packet->bytes.items, packet->bytes.count};
    }
    if (channel->farewells) {
        write_farewell(channel, sk_channel_begin(channel, MESSAGE_FAREWELL));
        seal(channel);
    }
    channel->taken = out->bytes.count < SKUA_MAX_PACKET ? out->bytes.count : SKUA_MAX_PACKET;
    return (skua_bytes){out->bytes.items, channel->taken};
}
