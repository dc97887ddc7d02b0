// Counters, and the page /metrics in Prometheus's text format. No label holds anything that a client chose.
#ifndef SKUA_SERVER_METRICS_H
#define SKUA_SERVER_METRICS_H

#include "causes.h"

#include <stdio.h>

enum { LATENESS_BUCKETS = 18 };

typedef struct metrics {
    uint64_t endings[CAUSE_COUNT];
    uint64_t received_bytes, sent_bytes;
    uint64_t late_inputs, states_sent, desyncs;
    uint64_t recording_failures, brief_matches, lost_log_lines;
    uint64_t redirections, resumed_matches;
    uint64_t udp_clients, handshakes, failed_handshakes, dropped_hellos;
    double handshake_time; // s
    uint64_t ticks, ticks_within[LATENESS_BUCKETS];
    double total_lateness, worst_lateness, tick_time; // s
} metrics;

// Counts a tick that began `lateness` seconds after it was due.
void count_tick(metrics *metrics, double lateness);

struct skua_server;
void write_metrics(FILE *out, const struct skua_server *server);

#endif
