#include "net/tick_log.h"

#include <string.h>

bool sk_log_reserve(heap *heap, tick_log *log, size_t size) {
    return ARRAY_RESERVE(heap, log->ticks, log->ticks.count + 1) &&
           ARRAY_RESERVE(heap, log->bytes, log->bytes.count + size);
}

void sk_log_free(heap *heap, tick_log *log) {
    ARRAY_FREE(heap, log->ticks);
    ARRAY_FREE(heap, log->bytes);
}

bool sk_log_add(heap *heap, tick_log *log, uint64_t tick, skua_bytes bytes) {
    if (!bytes.size) return true;
    if (!sk_log_reserve(heap, log, bytes.size)) return false;
    if (!log->ticks.count || log->ticks.items[log->ticks.count - 1].tick != tick)
        log->ticks.items[log->ticks.count++] = (logged_tick){tick, log->bytes.count};
    memcpy(log->bytes.items + log->bytes.count, bytes.data, bytes.size);
    log->bytes.count += (uint32_t)bytes.size;
    return true;
}

uint32_t sk_log_place(const tick_log *log, uint64_t tick) {
    uint32_t low = 0;
    for (uint32_t high = log->ticks.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (log->ticks.items[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t start_of(const tick_log *log, uint32_t place) {
    return place < log->ticks.count ? log->ticks.items[place].start : log->bytes.count;
}

skua_bytes sk_log_at(const tick_log *log, uint32_t place) {
    return (skua_bytes){log->bytes.items + start_of(log, place), start_of(log, place + 1) - start_of(log, place)};
}

skua_bytes sk_log_find(const tick_log *log, uint64_t tick) {
    uint32_t place = sk_log_place(log, tick);
    return place < log->ticks.count && log->ticks.items[place].tick == tick ? sk_log_at(log, place) : (skua_bytes){0};
}

void sk_log_drop_through(tick_log *log, uint64_t tick) {
    const uint32_t dropped = tick == UINT64_MAX ? log->ticks.count : sk_log_place(log, tick + 1),
                   size = start_of(log, dropped);
    if (!dropped) return;
    log->ticks.count -= dropped, log->bytes.count -= size;
    for (uint32_t i = 0; i < log->ticks.count; i++)
        log->ticks.items[i] =
            (logged_tick){log->ticks.items[i + dropped].tick, log->ticks.items[i + dropped].start - size};
    memmove(log->bytes.items, log->bytes.items + size, log->bytes.count);
}
