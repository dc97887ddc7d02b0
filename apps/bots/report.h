// What the bots saw, for people or as a line of JSON.
#ifndef SKUA_BOTS_REPORT_H
#define SKUA_BOTS_REPORT_H

#include "bot.h"

typedef struct totals {
    int clients;
    uint64_t desyncs, resyncs, hashes_checked, rollbacks, reconnections;
    double bytes_per_second, round_trip; // means over the clients; s
} totals;

// Every bot must have joined.
totals add_up(const bot *bots, int count, double now);

bool print_totals(const totals *totals, bool json);

#endif
