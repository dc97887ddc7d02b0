#include "metrics.h"

#include "lease.h"
#include "listener.h"
#include "memory.h"
#include "room.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

// s
static const double lateness_bounds[LATENESS_BUCKETS] = {0.0005, 0.001, 0.00125, 0.0015, 0.002, 0.003,
                                                         0.004,  0.006, 0.008,   0.012,  0.016, 0.024,
                                                         0.032,  0.05,  0.1,     0.25,   0.5,   1};

void count_tick(metrics *metrics, double lateness) {
    metrics->ticks++;
    metrics->total_lateness += lateness;
    metrics->worst_lateness = fmax(metrics->worst_lateness, lateness);
    for (int i = 0; i < LATENESS_BUCKETS; i++) metrics->ticks_within[i] += lateness <= lateness_bounds[i];
}

static void describe(FILE *out, const char *name, const char *type, const char *help) {
    (void)fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

// By Prometheus's convention, the names of counters and of nothing else end in _total.
static void add(FILE *out, const char *name, double value, const char *help) {
    describe(out, name, strstr(name, "_total") ? "counter" : "gauge", help);
    (void)fprintf(out, "%s %.15g\n", name, value);
}

static void add_occupancy(FILE *out, const server *server) {
    int players = 0, spectators = 0;
    for (const room *room = LIST_FIRST(&server->rooms); room; room = LIST_NEXT(room, link)) {
        players += room->info.players;
        spectators += room->info.spectators;
    }
    add(out, "skua_rooms", server->room_count, "Open rooms.");
    add(out, "skua_players", players, "Seats that are taken or kept.");
    add(out, "skua_spectators", spectators, "Spectators.");
    add(out, "skua_connections", server->connections, "Clients in rooms.");
    add(out, "skua_sockets", count_sockets(server), "Open sockets, HTTP included.");
    add(out, "skua_draining", server->draining, "1 once the server is shutting down.");
}

static void add_directory(FILE *out, const server *server) {
    int paused = 0;
    for (const room *room = LIST_FIRST(&server->rooms); room; room = LIST_NEXT(room, link))
        paused += !lease_holds(room->lease, loop_now());
    add(out, "skua_redis_up", server->redis && redis_is_connected(server->redis), "1 while Redis answers.");
    add(out, "skua_paused_rooms", paused, "Rooms that wait for their leases to be renewed.");
    add(out, "skua_redirections_total", server->metrics.redirections, "Clients sent on to another server.");
    add(out, "skua_resumed_matches_total", server->metrics.resumed_matches, "Matches taken over from a checkpoint.");
}

static void add_ticks(FILE *out, const metrics *metrics) {
    const char *name = "skua_tick_lateness_seconds";
    describe(out, name, "histogram", "How long after its deadline a tick began.");
    for (int i = 0; i < LATENESS_BUCKETS; i++)
        (void)fprintf(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, lateness_bounds[i], metrics->ticks_within[i]);
    (void)fprintf(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, metrics->ticks);
    (void)fprintf(out, "%s_sum %.9f\n%s_count %" PRIu64 "\n", name, metrics->total_lateness, name, metrics->ticks);
    add(out, "skua_worst_tick_lateness_seconds", metrics->worst_lateness, "The greatest lateness since the start.");
    add(out, "skua_tick_seconds_total", metrics->tick_time, "Time spent running ticks.");
}

static void add_endings(FILE *out, const metrics *metrics) {
    const char *name = "skua_endings_total";
    describe(out, name, "counter", "Connections that ended or were refused.");
    for (cause cause = 0; cause < CAUSE_COUNT; cause++)
        (void)fprintf(out, "%s{cause=\"%s\"} %" PRIu64 "\n", name, cause_label(cause), metrics->endings[cause]);
}

static void add_udp(FILE *out, const metrics *metrics) {
    add(out, "skua_udp_clients", metrics->udp_clients, "Addresses that have returned a cookie, in a room or not.");
    add(out, "skua_udp_handshakes_total", metrics->handshakes, "DTLS handshakes that were finished.");
    add(out, "skua_udp_failed_handshakes_total", metrics->failed_handshakes, "Those that failed or took too long.");
    add(out, "skua_udp_dropped_hellos_total", metrics->dropped_hellos, "ClientHellos that were beyond a limit.");
    add(out, "skua_udp_handshake_seconds_total", metrics->handshake_time, "Time spent on handshakes.");
}

static void add_process(FILE *out) {
    add(out, "process_cpu_seconds_total", (double)clock() / CLOCKS_PER_SEC, "User and system time.");
    add(out, "process_resident_memory_bytes", resident_memory(), "Resident memory.");
}

void write_metrics(FILE *out, const server *server) {
    const metrics *metrics = &server->metrics;
    add_occupancy(out, server);
    add_directory(out, server);
    add_ticks(out, metrics);
    add_endings(out, metrics);
    add_udp(out, metrics);
    add(out, "skua_received_bytes_total", metrics->received_bytes, "The sessions' bytes, without transports' headers.");
    add(out, "skua_sent_bytes_total", metrics->sent_bytes, "The sessions' bytes, without transports' headers.");
    add(out, "skua_late_inputs_total", metrics->late_inputs, "Inputs that had not come by their tick.");
    add(out, "skua_states_sent_total", metrics->states_sent, "Saved worlds sent, for joins and resyncs.");
    add(out, "skua_desyncs_total", metrics->desyncs, "Hash mismatches that clients have reported.");
    add(out, "skua_recording_failures_total", metrics->recording_failures, "Matches not recorded to their end.");
    add(out, "skua_brief_matches_total", metrics->brief_matches, "Brief matches whose replays were not kept.");
    add(out, "skua_lost_log_lines_total", metrics->lost_log_lines,
        "Lines left out of the log since they came too fast.");
    add_process(out);
}
