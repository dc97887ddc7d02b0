// Inputs that are a series of records, each a byte for its kind, four for its size, and later its contents.
#ifndef SKUA_TESTS_FUZZ_RECORDS_H
#define SKUA_TESTS_FUZZ_RECORDS_H

#include "fuzz/fuzz.h"

enum { RECORD_SIZE_AT = 1, LEAST_RECORD_HEAD = 5 };

// All in bytes.
typedef struct framing {
    size_t first;      // before the first record
    size_t head, tail; // before and after each one's contents
} framing;

// Offsets in the input. A zeroed one stands before the first.
typedef struct record {
    uint8_t kind;
    size_t start, contents, size, end;
} record;

// Moves on, if another record is all there.
bool next_record(const framing *framing, skua_bytes input, record *record);

// These keep the framing whole.
bool mutate_records(const framing *framing, draft *draft, dice *dice);
bool graft_record(const framing *framing, draft *draft, skua_bytes donor, dice *dice);

// The game of replays and sessions. It takes any world and any input, and refuses to go on after `*context` ticks.
skua_result tick_on_budget(void *context, skua_world *world, const void *input, size_t size);

#endif
