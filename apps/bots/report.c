#include "report.h"

#include "streams.h"

#include <inttypes.h>

totals add_up(const bot *bots, int count, double now) {
    totals totals = {.clients = count};
    for (const bot *bot = bots; bot < bots + count; bot++) {
        skua_client_info info = skua_client_get_info(skua_connection_get_client(bot->connection));
        skua_connection_info link = skua_connection_get_info(bot->connection);
        totals.desyncs += info.desyncs;
        totals.resyncs += info.resyncs;
        totals.hashes_checked += info.hashes_checked;
        totals.rollbacks += info.rollbacks;
        totals.reconnections += link.reconnections;
        totals.bytes_per_second +=
            (double)(link.received_bytes - bot->bytes_at_joining) / (now - bot->join_time) / count;
        totals.round_trip += (double)info.round_trip / count;
    }
    return totals;
}

bool print_totals(const totals *totals, bool json) {
    text out = {0};
    text_format(&out,
                json ? "{\"clients\":%d,\"desyncs\":%" PRIu64 ",\"resyncs\":%" PRIu64 ",\"hashes_checked\":%" PRIu64
                       ",\"rollbacks\":%" PRIu64 ",\"reconnections\":%" PRIu64
                       ",\"bytes_per_second\":%.0f,\"round_trip_ms\":%.1f}\n"
                     : "clients           %d\ndesyncs           %" PRIu64 "\nresyncs           %" PRIu64
                       "\nhashes_checked    %" PRIu64 "\nrollbacks         %" PRIu64 "\nreconnections     %" PRIu64
                       "\nbytes_per_second  %.0f\nround_trip_ms     %.1f\n",
                totals->clients, totals->desyncs, totals->resyncs, totals->hashes_checked, totals->rollbacks,
                totals->reconnections, totals->bytes_per_second, totals->round_trip * 1e3);
    bool printed = print(&out);
    text_free(&out);
    return printed;
}
