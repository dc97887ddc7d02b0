// skua-bots: real clients that play on a server, to test it or to load it. See docs/server.md.
#include "loop.h"
#include "options.h"
#include "program.h"
#include "report.h"
#include "stopwatch.h"
#include "streams.h"
#include "target.h"

#include <math.h>
#include <stdlib.h>

const char program_name[] = "skua-bots";

enum { JOINING_AT_ONCE = 32 }; // bots that have begun to connect, and have not yet joined

#define JOINING_TIME 30.0 // s for one more bot to join
#define LEAVING_TIME 2.0  // s, beside the added latency

typedef struct fleet {
    const char *url, *authorities;
    int64_t players, rooms;
    double seconds;
    bool json;
    bot_def def;
    target target;
    loop loop;
    bot *bots;
    int count, started;
} fleet;

typedef struct census {
    int joined, open;
    const bot *failed; // the first, if any
    double next_time;
} census;

static census run_bots(fleet *fleet) {
    census census = {.next_time = INFINITY};
    for (bot *bot = fleet->bots; bot < fleet->bots + fleet->started; bot++) {
        census.next_time = fmin(census.next_time, bot_run(bot, clock_seconds()));
        census.joined += bot->joined;
        census.open += bot->socket != NULL;
        if (bot->failure.size && !census.failed) census.failed = bot;
    }
    return census;
}

static bool check_census(const fleet *fleet, const census *census) {
    if (census->failed) complain("%s: bot %d %s", fleet->url, census->failed->number, census->failed->failure.bytes);
    return !census->failed;
}

static bool join(fleet *fleet) {
    double deadline = clock_seconds() + JOINING_TIME;
    for (int joined = 0; clock_seconds() < deadline;) {
        for (; fleet->started < fleet->count && fleet->started - joined < JOINING_AT_ONCE; fleet->started++) {
            bot *bot = &fleet->bots[fleet->started];
            bot_init(bot, &fleet->def, fleet->started + 1);
            int room = fleet->rooms > 1 ? 1 + (int)(fleet->started / fleet->players) : 0;
            target_connect(&fleet->target, fleet->loop.context, bot, room);
        }
        census census = run_bots(fleet);
        if (!check_census(fleet, &census)) return false;
        if (census.joined == fleet->count) return true;
        if (census.joined > joined) deadline = clock_seconds() + JOINING_TIME;
        joined = census.joined;
        loop_wait(&fleet->loop, fmin(census.next_time, deadline));
    }
    complain("%s: the bots could not join within %g s", fleet->url, JOINING_TIME);
    return false;
}

static bool play(fleet *fleet) {
    for (double end = clock_seconds() + fleet->seconds;;) {
        census census = run_bots(fleet);
        if (!check_census(fleet, &census)) return false;
        if (clock_seconds() >= end) return true;
        loop_wait(&fleet->loop, fmin(census.next_time, end));
    }
}

static void leave(fleet *fleet) {
    for (int i = 0; i < fleet->started; i++) bot_leave(&fleet->bots[i]);
    double end = clock_seconds() + fleet->def.latency + fleet->def.jitter + LEAVING_TIME;
    for (census census; (census = run_bots(fleet)).open > 0 && clock_seconds() < end;)
        loop_wait(&fleet->loop, fmin(census.next_time, end));
}

static bool report(const fleet *fleet) {
    totals totals = add_up(fleet->bots, fleet->count, clock_seconds());
    if (!print_totals(&totals, fleet->json)) return false;
    if (totals.desyncs) complain("a client's world differed from the server's");
    return totals.desyncs == 0;
}

static bool run(fleet *fleet) {
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = bot_protocols,
        .options = fleet->target.secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .client_ssl_ca_filepath = fleet->authorities,
    };
    fleet->count = (int)(fleet->players * fleet->rooms);
    if (!loop_open(&fleet->loop, &info, fleet->count)) return false;
    fleet->bots = reallocate(NULL, (size_t)fleet->count, sizeof *fleet->bots);
    bool done = join(fleet) && play(fleet) && report(fleet);
    leave(fleet);
    loop_close(&fleet->loop);
    for (int i = 0; i < fleet->started; i++) bot_free(&fleet->bots[i]);
    free(fleet->bots);
    return done;
}

static bool read_options(fleet *fleet, int count, char **arguments, int *status) {
    double latency = 0, jitter = 0; // ms
    option options[] = {
        {"--url", "URL", "the server, as ws://HOST:PORT or wss://HOST", .needed = true, .word = &fleet->url},
        {"--players", "N", "bots in each room (default 1)", .integer = &fleet->players, .low = 1,
         .high = SKUA_MAX_SEATS},
        {"--rooms", "N", "plays in the rooms bots-1 to bots-N (default: only the URL's room)", .integer = &fleet->rooms,
         .low = 1, .high = 10000},
        {"--seconds", "S", "how long to play once all have joined (default 10)", .numbers = &fleet->seconds, .count = 1,
         .low = 0.1, .high = 1e6},
        {"--latency", "MS", "added to the round trip", .numbers = &latency, .count = 1, .high = 5000},
        {"--jitter", "MS", "how far the round trip varies each way", .numbers = &jitter, .count = 1, .high = 5000},
        {"--input-only", NULL, "sends input but simulates nothing, for load tests", .flag = &fleet->def.input_only},
        {"--ca", "FILE", "the certificates to trust for wss (default: the system's)", .word = &fleet->authorities},
        {"--json", NULL, "prints the totals as one line of JSON", .flag = &fleet->json},
    };
    usage usage = {NULL, "Plays on a skua-server with predicting clients, and prints what they saw.", options,
                   COUNT_OF(options)};
    if (!parse_options(&usage, count, arguments, status)) return false;
    fleet->def.latency = latency / 1e3;
    fleet->def.jitter = jitter / 1e3;
    if (!target_parse(&fleet->target, fleet->url))
        *status = usage_error(NULL, "--url takes an address such as ws://127.0.0.1:8080, not '%s'", fleet->url);
    else if (fleet->rooms > 1 && strstr(fleet->target.path.bytes, "room="))
        *status = usage_error(NULL, "give --rooms or a room in the URL, not both");
    else
        fleet->def.platformer = strstr(fleet->target.path.bytes, "game=platformer") != NULL;
    return *status == EXIT_DONE;
}

int main(int count, char **arguments) {
    fleet fleet = {.players = 1, .rooms = 1, .seconds = 10};
    int status;
    if (read_options(&fleet, count - 1, arguments + 1, &status)) status = run(&fleet) ? EXIT_DONE : EXIT_FAILED;
    target_free(&fleet.target);
    return status;
}
