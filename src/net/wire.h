// What the two ends of a session agree on: the kinds of message, and how their fields are written. The layouts are in
// docs/protocol.md.
#ifndef SKUA_NET_WIRE_H
#define SKUA_NET_WIRE_H

#include "io/bytes.h"

#include <skua/net.h>

typedef enum message_kind {
    MESSAGE_FAREWELL, // either way; the same in every protocol
    // From a client.
    MESSAGE_HELLO, // its kind and its first field are the same in every protocol
    MESSAGE_PING,
    MESSAGE_INPUT,
    MESSAGE_ASK, // for a saved world
    // From the authority.
    MESSAGE_WELCOME,
    MESSAGE_PONG,
    MESSAGE_PLAYER,
    MESSAGE_START,
    MESSAGE_STATE,
    MESSAGE_TICK,
    MESSAGE_COMMANDS,
    MESSAGE_EVENTS,
    MESSAGE_CHANGE,
    MESSAGE_MAIL // either way
} message_kind;

typedef enum mail_type { MAIL_MESSAGE, MAIL_REQUEST, MAIL_DESYNC } mail_type;

enum start_flag {
    START_FROM_LEVEL = 1, // the state is packed against the level
    START_WITH_LEVEL = 2, // which comes first
    START_AT_DESYNC = 4,  // its tick is the first whose hash the client had wrong
    START_AFTER_GAP = 8,  // some of the events before it are no longer known
    START_FOLLOWS_ON = 16 // the client's verified tick is one of this session's
};

typedef enum tick_kind { TICK_PLAIN, TICK_WITH_COMMANDS, TICK_CHANGES_WORLD } tick_kind;

enum { ROLE_SPECTATOR = 1, ROLE_INPUT_ONLY = 2 };

enum {
    INPUT_RING = 256,           // ticks of one player's input that either end holds; above any horizon
    MOST_ASKED_HASHES = 48,     // that a client sends after a desync
    MOST_EVENT_BYTES = 1 << 22, // that either end keeps
    TICK_PARTS = 64,            // the authority's time is sent in these parts of a tick
    MOST_NUMBER_BITS = 49       // so that sums of numbers cannot overflow, and a double holds them
};

// The sizes and spans that follow from a session's settings.
//
// A tick's frame is the game's input. Its *cause* is the frame, each seat's view lag in two bytes, and a byte for its
// tick_kind. Its record is the cause and then the latest hash, so that delta coding sends each hash once.
typedef struct session_plan {
    double hz;
    uint32_t seats, input_size;
    uint32_t frame_size, cause_size, record_size;
    uint32_t hash_interval; // ticks whose number is a multiple of this are hashed
    uint32_t horizon;       // ticks that a client may predict
} session_plan;

enum { MOST_RECORD = SKUA_MAX_SEATS * (1 + SKUA_MAX_PLAYER_INPUT + 2) + 1 + sizeof(uint64_t) };

session_plan sk_session_plan(float hz, uint32_t seats, uint32_t input_size);

// Where a seat's state byte is in a frame. Its input follows.
static inline size_t seat_offset(const session_plan *plan, uint32_t seat) { return seat * (1 + plan->input_size); }

static inline uint32_t load_lag(const session_plan *plan, const uint8_t *record, size_t seat) {
    const uint8_t *at = record + plan->frame_size + 2 * seat;
    return at[0] | (uint32_t)at[1] << 8;
}

static inline void store_lag(const session_plan *plan, uint8_t *record, size_t seat, uint32_t lag) {
    uint8_t *at = record + plan->frame_size + 2 * seat;
    at[0] = (uint8_t)lag, at[1] = (uint8_t)(lag >> 8);
}

static inline size_t kind_offset(const session_plan *plan) { return plan->cause_size - 1; }

static inline bool has_commands(const session_plan *plan, const uint8_t *record) {
    return record[kind_offset(plan)] == TICK_WITH_COMMANDS;
}

static inline skua_bytes bytes_of(const byte_writer *writer) {
    return (skua_bytes){writer->bytes.items, writer->bytes.count};
}

// Takes `size` bytes out of a writer, from `start` on.
void sk_cut_bytes(byte_writer *writer, uint32_t start, uint32_t size);

static inline uint64_t milliseconds(double seconds) { return (uint64_t)(seconds * 1000); }

// Seven bits to a byte, the lowest first.
void sk_write_number(byte_writer *writer, uint64_t value);
uint64_t sk_read_number(byte_reader *reader);

// Reads a number, and fails the reader if it is above `most`.
uint32_t sk_read_up_to(byte_reader *reader, uint32_t most);

// A length and then the bytes. `out` has room for `most` bytes and a zero.
void sk_write_text(byte_writer *writer, const char *text);
void sk_read_text(byte_reader *reader, char *out, uint32_t most);

// Returns the length of the longest start that is UTF-8 without control characters.
size_t sk_plain_length(const char *text, size_t size);
bool sk_is_plain(const char *text);

// The runs of bytes in which `record` differs from `before`, or from zeros if that is NULL. They fill the rest of a
// message.
void sk_write_changes(byte_writer *writer, const uint8_t *before, const uint8_t *record, uint32_t size);
void sk_read_changes(byte_reader *reader, uint8_t *record, uint32_t size);

#endif
