// skua-server: starts, runs rooms until a signal comes, and drains. See docs/server.md.
#include "connection.h"
#include "program.h"
#include "sockets.h"
#include "stopwatch.h"
#include "streams.h"

#include <signal.h>

const char program_name[] = "skua-server";

static volatile sig_atomic_t asked_to_drain, asked_to_hurry;
static struct lws_context *signalled_context;

// SIGTERM lets the matches go on for a while. Ctrl-C, or a second SIGTERM, does not.
static void on_signal(int number) {
    if (number == SIGINT || asked_to_drain) asked_to_hurry = true;
    asked_to_drain = true;
    lws_cancel_service(signalled_context); // NOLINT(bugprone-signal-handler,cert-sig30-c): it only writes to a pipe
}

static void handle_stop_signals(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
}

static void drain(server *server) {
    server->draining = true;
    complain("shutting down");
    double end = clock_seconds() + server->settings.drain;
    while (server->connections > 0 && !asked_to_hurry && clock_seconds() < end)
        loop_wait(&server->loop, fmin(run_rooms(server), end));
    close_all_rooms(server, "the server is shutting down");
    end = clock_seconds() + CLOSING_TIME;
    while (server->websockets > 0 && clock_seconds() < end) loop_wait(&server->loop, end);
}

static bool serve(server *server) {
    text greeting = {0};
    text_add(&greeting, "Serving ");
    bool started = start_listening(server, &greeting);
    if (started) {
        signalled_context = server->loop.context;
        handle_stop_signals(on_signal);
        text_add(&greeting, "\n");
        started = print(&greeting);
    }
    text_free(&greeting);
    if (!started) return false;
    while (!asked_to_drain) loop_wait(&server->loop, run_rooms(server));
    drain(server);
    return true;
}

int main(int count, char **arguments) {
    server server = {0};
    int status;
    if (!read_settings(&server.settings, count - 1, arguments + 1, &status)) return status;
    (void)signal(SIGXFSZ, SIG_IGN); // a limit on the size of files then fails a write, as a full disk does
    status = serve(&server) ? EXIT_DONE : EXIT_FAILED;
    handle_stop_signals(SIG_IGN);
    loop_close(&server.loop);
    return status;
}
