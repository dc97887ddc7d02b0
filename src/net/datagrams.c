// Numbered segments with selective acknowledgement. Waiting a round trip to mend a loss would stall the game, so short
// segments also ride along in the next few packets.
#include "net/channel.h"
#include "net/throttle.h"

#include <string.h>

enum {
    WINDOW = 256,        // segments that may be on their way
    MOST_SEGMENT = 1140, // bytes, which leaves a packet room for its header and a full acknowledgement
    SEGMENT_HEADER = 7,  // bytes at most: a number and a size
    USUAL_HELD = 4096,   // bytes: what comes behind a lost segment in about a second of play
    FAREWELL_MARK = 0,   // in place of the protocol
    TOKEN_END = 5,       // where these fields are in a packet
    ACKNOWLEDGED_AT = 9,
    REPEATED_SIZE = 256, // bytes; a segment up to this long is repeated at least once, and is not throttled
    REPEAT_BUDGET = 48,  // bytes of repeats that a shorter one may cost
    MOST_REPEATS = 3,
    ROUND_PACKETS = 24 // at most, so that a saved world does not overrun a socket's buffer
};

#define ROUND_TIME 0.008     // s; a little under a frame at 120 Hz
#define FIRST_ROUND_TRIP 0.2 // s, assumed until one is measured
#define RESEND_FACTOR 1.25   // times the round trip, for jitter
#define RESEND_MARGIN 0.04   // s, for the frames that both ends wait before they send

// Long segments fill queues, in which a timer would take them for lost. One is lost when another that was sent this
// share of a round trip later has arrived (RACK, RFC 8985), and its timer is this many times as long.
#define REORDERING 0.25
#define LONG_PATIENCE 4.0

typedef struct segment {
    double first_sent, last_sent;
    double due; // when it is to be sent again; 0 until it has been sent
    uint16_t size;
    uint8_t repeats; // still to come
    bool acknowledged;
} segment;

// Stands before the bytes of a segment that waits for earlier ones.
typedef struct held_header {
    uint32_t number, size;
} held_header;

struct datagrams {
    byte_writer packet; // the last that was taken
    byte_writer held;
    struct {
        segment sent[WINDOW]; // by number; their bytes lie in order at the start of the channel's `out`
        uint32_t oldest, next;
        bool arrived[WINDOW]; // by number
        uint32_t expected;
        bool owes_acknowledgement;
        uint16_t clock_gap; // ms: the other end's stamp, less our time when it came
        double round_start;
        uint32_t round_packets;
        double newest_arrival; // when the latest segment that is known to have arrived was first sent
        throttle throttle;
        bool has_unsent; // the last segment waits for the throttle
    } flow;
};

datagrams *sk_datagrams_create(heap *heap) {
    datagrams *made = sk_allocate(heap, sizeof *made);
    if (!made) return NULL;
    made->packet = made->held = (byte_writer){heap};
    if (sk_write_room(&made->packet, SKUA_MAX_PACKET) && sk_write_room(&made->held, USUAL_HELD)) return made;
    sk_datagrams_destroy(heap, made);
    return NULL;
}

void sk_datagrams_destroy(heap *heap, datagrams *datagrams) {
    if (!datagrams) return;
    sk_release(heap, datagrams->packet.bytes.items);
    sk_release(heap, datagrams->held.bytes.items);
    sk_release(heap, datagrams);
}

void sk_datagrams_restart(datagrams *datagrams) {
    memset(&datagrams->flow, 0, sizeof datagrams->flow);
    datagrams->held.bytes.count = 0;
    datagrams->held.failed = false;
}

uint32_t sk_datagrams_opening(const uint8_t *bytes, size_t size) {
    if (size < TOKEN_END || bytes[0] == FAREWELL_MARK) return 0;
    bool has_heard = bytes[0] == SKUA_NET_PROTOCOL && size > ACKNOWLEDGED_AT && bytes[ACKNOWLEDGED_AT];
    return has_heard ? 0 : load_u32(bytes + 1);
}

// Frees the segments that have arrived: those before `expected`. The packet has a bit for each of the rest.
static void read_acknowledgement(channel *channel, byte_reader *packet, uint32_t expected) {
    __auto_type flow = &channel->datagrams->flow;
    uint32_t size = sk_read_up_to(packet, WINDOW / 8);
    const uint8_t *bits = read_bytes(packet, size);
    if (!bits) return;
    uint32_t freed = 0;
    for (uint32_t number = flow->oldest; number < flow->next; number++) {
        segment *segment = &flow->sent[number % WINDOW];
        uint32_t bit = number - expected;
        bool arrived = number < expected || (bit / 8 < size && bits[bit / 8] >> bit % 8 & 1);
        if (arrived && !segment->acknowledged && segment->size > REPEATED_SIZE)
            flow->throttle.delivered += segment->size;
        if (arrived && segment->first_sent > flow->newest_arrival) flow->newest_arrival = segment->first_sent;
        segment->acknowledged |= arrived;
        if (number < expected) freed += segment->size, flow->oldest++;
    }
    sk_cut_bytes(&channel->out, 0, freed);
    channel->taken -= freed;
}

static void read_segment(datagrams *datagrams, byte_reader *packet) {
    __auto_type flow = &datagrams->flow;
    held_header header = {sk_read_up_to(packet, flow->expected + WINDOW - 1)};
    header.size = sk_read_up_to(packet, MOST_SEGMENT);
    const uint8_t *bytes = read_bytes(packet, header.size);
    flow->owes_acknowledgement = true;
    if (!bytes || header.number < flow->expected || flow->arrived[header.number % WINDOW]) return;
    flow->arrived[header.number % WINDOW] = true;
    sk_write_bytes(&datagrams->held, &header, sizeof header);
    sk_write_bytes(&datagrams->held, bytes, header.size);
}

// Moves the segments whose turn has come to the channel.
static void release_held(channel *channel) {
    __auto_type flow = &channel->datagrams->flow;
    byte_writer *held = &channel->datagrams->held;
    for (uint32_t at = 0; flow->arrived[flow->expected % WINDOW];) {
        held_header header;
        memcpy(&header, held->bytes.items + at, sizeof header);
        if (header.number != flow->expected) {
            at += sizeof header + header.size;
            continue;
        }
        sk_write_bytes(&channel->in, held->bytes.items + at + sizeof header, header.size);
        sk_cut_bytes(held, at, sizeof header + header.size);
        flow->arrived[flow->expected++ % WINDOW] = false;
        at = 0;
    }
}

bool sk_datagrams_receive(channel *channel, byte_reader *packet, double now) {
    datagrams *datagrams = channel->datagrams;
    packet->failed = packet->left > SKUA_MAX_PACKET;
    uint8_t protocol = read_u8(packet);
    uint32_t token = read_u32(packet);
    if (!packet->failed) {
        if (token != channel->token || !token) return false;
        if (protocol == FAREWELL_MARK) return true;
        if (protocol != SKUA_NET_PROTOCOL) sk_channel_end(channel, SKUA_ENDED_MISMATCH, NULL);
    }
    uint32_t stamps = read_u32(packet), time = (uint32_t)milliseconds(now);
    uint32_t expected = sk_read_up_to(packet, UINT32_MAX);
    if (expected > datagrams->flow.next) return false; // it answers a peer that has since been disconnected
    read_acknowledgement(channel, packet, expected);
    datagrams->flow.clock_gap = (uint16_t)(stamps - time);
    int16_t round_trip = (int16_t)(time - (stamps >> 16));
    if (expected && round_trip >= 0) sk_channel_measure(channel, round_trip / 1000.0);
    while (packet->left && !packet->failed) read_segment(datagrams, packet);
    if (packet->failed) sk_channel_end(channel, SKUA_ENDED_MALFORMED, NULL);
    if (datagrams->held.failed) sk_channel_out_of_memory(channel);
    if (!channel->ending) release_held(channel);
    return false;
}

static void write_acknowledgement(datagrams *datagrams) {
    __auto_type flow = &datagrams->flow;
    uint8_t bits[WINDOW / 8] = {0};
    uint32_t size = 0;
    for (uint32_t bit = 0; bit < WINDOW && datagrams->held.bytes.count; bit++) {
        if (!flow->arrived[(flow->expected + bit) % WINDOW]) continue;
        bits[bit / 8] |= (uint8_t)(1 << bit % 8);
        size = bit / 8 + 1;
    }
    sk_write_number(&datagrams->packet, flow->expected);
    sk_write_number(&datagrams->packet, size);
    sk_write_bytes(&datagrams->packet, bits, size);
}

bool sk_datagrams_are_full(const datagrams *datagrams) {
    return datagrams->flow.next - datagrams->flow.oldest == WINDOW || datagrams->flow.has_unsent;
}

// Makes a segment of what has been composed, if the window has room.
static void cut_segment(channel *channel) {
    __auto_type flow = &channel->datagrams->flow;
    uint32_t size = channel->out.bytes.count - channel->taken;
    if (!size || sk_datagrams_are_full(channel->datagrams)) return;
    if (size > MOST_SEGMENT) size = MOST_SEGMENT;
    uint32_t repeats = size > REPEAT_BUDGET ? size <= REPEATED_SIZE : REPEAT_BUDGET / size;
    flow->sent[flow->next++ % WINDOW] =
        (segment){.size = (uint16_t)size, .repeats = (uint8_t)(repeats < MOST_REPEATS ? repeats : MOST_REPEATS)};
    channel->taken += size;
}

// Adds the segments that are due and fit, oldest first.
static void write_segments(channel *channel, double now) {
    __auto_type flow = &channel->datagrams->flow;
    byte_writer *packet = &channel->datagrams->packet;
    double patience =
        (channel->round_trip > 0 ? channel->round_trip : FIRST_ROUND_TRIP) * RESEND_FACTOR + RESEND_MARGIN;
    const uint8_t *bytes = channel->out.bytes.items;
    for (uint32_t number = flow->oldest; number < flow->next; number++) {
        segment *segment = &flow->sent[number % WINDOW];
        const bool is_long = segment->size > REPEATED_SIZE;
        const bool is_overtaken =
            is_long && flow->newest_arrival > segment->last_sent + REORDERING * channel->round_trip;
        if (!segment->acknowledged && (segment->due <= now || is_overtaken) &&
            packet->bytes.count + SEGMENT_HEADER + segment->size <= SKUA_MAX_PACKET &&
            (!is_long || sk_throttle_allows(&flow->throttle, segment->size))) {
            sk_write_number(packet, number);
            sk_write_number(packet, segment->size);
            sk_write_bytes(packet, bytes, segment->size);
            if (segment->due == 0) segment->first_sent = now;
            segment->last_sent = now;
            segment->due = now + (segment->repeats ? ROUND_TIME : patience * (is_long ? LONG_PATIENCE : 1));
            if (segment->repeats) segment->repeats--;
        }
        bytes += segment->size;
    }
    const segment *last = &flow->sent[(flow->next - 1) % WINDOW];
    flow->has_unsent =
        flow->next > flow->oldest && last->due == 0 && !last->acknowledged && flow->throttle.allowance <= 0;
}

byte_writer *sk_datagrams_take(channel *channel, double now) {
    __auto_type flow = &channel->datagrams->flow;
    byte_writer *packet = &channel->datagrams->packet;
    packet->bytes.count = 0;
    if (now >= flow->round_start + ROUND_TIME) flow->round_start = now, flow->round_packets = 0;
    if (!channel->ending && flow->round_packets == ROUND_PACKETS) return packet;
    sk_write_u8(packet, channel->ending ? FAREWELL_MARK : SKUA_NET_PROTOCOL);
    sk_write_u32(packet, channel->token);
    if (channel->ending) return packet;

    // The echo is the other end's last stamp plus the time for which we have held it.
    uint32_t time = (uint32_t)milliseconds(now);
    sk_write_u32(packet, (uint16_t)time | (time + flow->clock_gap) << 16);
    write_acknowledgement(channel->datagrams);
    uint32_t header_size = packet->bytes.count;
    sk_throttle_advance(&flow->throttle, now, channel->round_trip);
    cut_segment(channel);
    write_segments(channel, now);
    if (packet->bytes.count > header_size || (flow->owes_acknowledgement && !flow->round_packets)) {
        flow->owes_acknowledgement = false;
        flow->round_packets++;
    } else {
        packet->bytes.count = 0;
    }
    return packet;
}
