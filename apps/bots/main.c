// skua-bots: real clients that play on a server, to test it or to load it. See docs/connecting.md.
#include "options.h"
#include "program.h"
#include "report.h"
#include "stopwatch.h"
#include "streams.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

const char program_name[] = "skua-bots";

enum { JOINING_AT_ONCE = 16 }; // bots that have begun to connect, and have not yet joined

#define JOINING_TIME 30.0 // s for one more bot to join

typedef struct fleet {
    const char *url;
    int64_t players, rooms;
    double seconds;
    bool json;
    bot_def def;
    bot *bots;
    int count, started, joined;
} fleet;

static volatile sig_atomic_t stop_signal;

static void on_signal(int number) { stop_signal = number; }

// Runs the frames that are due, and sleeps until the next. Returns false if a bot has ended, or a signal has come.
static bool run_frames(fleet *fleet) {
    const double now = clock_seconds();
    double next_frame = INFINITY;
    fleet->joined = 0;
    for (bot *bot = fleet->bots; bot < fleet->bots + fleet->started; bot++) {
        bot_run(bot, now);
        if (bot->ended) {
            const skua_connection_info info = skua_connection_get_info(bot->connection);
            complain("%s: bot %d %s%s", fleet->url, bot->number, info.received_bytes ? "was dropped: " : "",
                     info.reason);
            return false;
        }
        fleet->joined += bot->joined;
        next_frame = fmin(next_frame, bot->next_frame);
    }
    poll(NULL, 0, (int)ceil(fmax(next_frame - clock_seconds(), 0) * 1e3));
    return !stop_signal;
}

// Returns NULL, or why the bot was refused.
static const char *start_bot(fleet *fleet) {
    const int index = fleet->started++;
    text url = {0};
    text_add(&url, fleet->url);
    if (fleet->rooms > 1)
        text_format(&url, "%croom=bots-%d", strchr(fleet->url, '?') ? '&' : '?', 1 + (int)(index / fleet->players));
    const char *refusal = bot_start(&fleet->bots[index], &fleet->def, index + 1, url.bytes);
    text_free(&url);
    return refusal;
}

static bool join(fleet *fleet) {
    for (double deadline = clock_seconds() + JOINING_TIME; clock_seconds() < deadline;) {
        const int joined = fleet->joined;
        while (fleet->started < fleet->count && fleet->started - joined < JOINING_AT_ONCE) {
            const char *refusal = start_bot(fleet);
            if (refusal) complain("bot %d cannot start: %s", fleet->started, refusal);
            if (refusal) return false;
        }
        if (!run_frames(fleet)) return false;
        if (fleet->joined == fleet->count) return true;
        if (fleet->joined > joined) deadline = clock_seconds() + JOINING_TIME;
    }
    complain("%s: the bots could not join within %g s", fleet->url, JOINING_TIME);
    return false;
}

static bool play(fleet *fleet) {
    for (const double end = clock_seconds() + fleet->seconds; clock_seconds() < end;)
        if (!run_frames(fleet)) return false;
    return true;
}

static bool report(const fleet *fleet) {
    totals totals = add_up(fleet->bots, fleet->count, clock_seconds());
    if (!print_totals(&totals, fleet->json)) return false;
    if (totals.desyncs) complain("a client's world differed from the server's");
    return totals.desyncs == 0;
}

// Each bot has a socket. If there are still too few, the bot that lacks one says so.
static void allow_all_descriptors(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static int run(fleet *fleet) {
    allow_all_descriptors();
    fleet->count = (int)(fleet->players * fleet->rooms);
    fleet->bots = reallocate(NULL, (size_t)fleet->count, sizeof *fleet->bots);
    const char *refusal = start_bot(fleet);
    int status = EXIT_FAILED;
    if (refusal)
        status =
            usage_error(NULL, "--url takes an address such as ws://127.0.0.1:8080, not '%s' (%s)", fleet->url, refusal);
    else if (join(fleet) && play(fleet) && report(fleet))
        status = EXIT_DONE;
    for (int i = 0; i < fleet->started; i++) bot_stop(&fleet->bots[i]);
    free(fleet->bots);
    return status;
}

static bool read_options(fleet *fleet, int count, char **arguments, int *status) {
    double latency = 0, jitter = 0, loss = 0; // ms, ms, per cent
    bool reconnect = false;
    skua_connection_def *connection = &fleet->def.connection;
    option options[] = {
        {"--url", "URL", "the server, as ws://, wss:// or udp://", .needed = true, .word = &fleet->url},
        {"--players", "N", "bots in each room (default 1)", .integer = &fleet->players, .low = 1,
         .high = SKUA_MAX_SEATS},
        {"--rooms", "N", "plays in the rooms bots-1 to bots-N (default: only the URL's room)", .integer = &fleet->rooms,
         .low = 1, .high = 10000},
        {"--seconds", "S", "how long to play once all have joined (default 10)", .numbers = &fleet->seconds, .count = 1,
         .low = 0.1, .high = 1e6},
        {"--latency", "MS", "added to the round trip", .numbers = &latency, .count = 1, .high = 5000},
        {"--jitter", "MS", "how far the round trip varies each way", .numbers = &jitter, .count = 1, .high = 5000},
        {"--loss", "PERCENT", "of datagrams to drop each way; only for udp://", .numbers = &loss, .count = 1,
         .high = 50},
        {"--reconnect", NULL, "a bot that loses its connection tries to get it back", .flag = &reconnect},
        {"--input-only", NULL, "sends input but simulates nothing, for load tests", .flag = &fleet->def.input_only},
        {"--ca", "FILE", "the certificates to trust (default: the system's)", .word = &connection->ca_file},
        {"--json", NULL, "prints the totals as one line of JSON", .flag = &fleet->json},
    };
    usage usage = {NULL, "Plays on a skua-server with predicting clients, and prints what they saw.", options,
                   COUNT_OF(options)};
    if (!parse_options(&usage, count, arguments, status)) return false;
    connection->latency = (float)(latency / 1e3);
    connection->jitter = (float)(jitter / 1e3);
    connection->loss = (float)(loss / 100);
    connection->no_reconnect = !reconnect;
    fleet->def.platformer = strstr(fleet->url, "game=platformer") != NULL;
    if (fleet->rooms > 1 && strstr(fleet->url, "room="))
        *status = usage_error(NULL, "give --rooms or a room in the URL, not both");
    else if (loss > 0 && strncmp(fleet->url, "udp://", strlen("udp://")) != 0)
        *status = usage_error(NULL, "--loss needs a udp:// address: TCP would send the packets again");
    return *status == EXIT_DONE;
}

int main(int count, char **arguments) {
    fleet fleet = {.players = 1, .rooms = 1, .seconds = 10};
    int status;
    if (!read_options(&fleet, count - 1, arguments + 1, &status)) return status;
    // The bots give up their seats first, which a server would otherwise keep for them.
    (void)signal(SIGINT, on_signal);
    (void)signal(SIGTERM, on_signal);
    status = run(&fleet);
    if (!stop_signal) return status;
    (void)signal(stop_signal, SIG_DFL);
    return raise(stop_signal);
}
