// Bytes for each of a rising series of ticks: their commands, or their events.
#ifndef SKUA_NET_TICK_LOG_H
#define SKUA_NET_TICK_LOG_H

#include "net/wire.h"

typedef struct logged_tick {
    uint64_t tick;
    uint32_t start; // of its bytes
} logged_tick;

// Zeros are an empty one.
typedef struct tick_log {
    ARRAY(logged_tick) ticks;
    ARRAY(uint8_t) bytes;
} tick_log;

// Makes room for one more tick with this many bytes.
bool sk_log_reserve(heap *heap, tick_log *log, size_t size);
void sk_log_free(heap *heap, tick_log *log);

// Adds to the last tick, or starts a later one. False if there is no memory.
bool sk_log_add(heap *heap, tick_log *log, uint64_t tick, skua_bytes bytes);

// The place of the first that is not before this tick.
uint32_t sk_log_place(const tick_log *log, uint64_t tick);
skua_bytes sk_log_at(const tick_log *log, uint32_t place);

// None if it does not have the tick.
skua_bytes sk_log_find(const tick_log *log, uint64_t tick);

void sk_log_drop_through(tick_log *log, uint64_t tick);

#endif
