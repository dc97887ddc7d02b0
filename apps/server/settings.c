#include "settings.h"

#include "origin.h"
#include "program.h"
#include "streams.h"

#include <dogfight/dogfight.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const settings defaults = {
    .host = "127.0.0.1",
    .port = 8080,
    .airplanes = 4,
    .connections = 1024,
    .rooms = 64,
    .players = DOGFIGHT_SEATS,
    .spectators = 16,
    .message_size = 4096,
    .message_rate = 300,
    .send_queue = 65536,
    .hello_timeout = 5,
    .timeout = 10,
    .linger = 30,
    .drain = 2,
};

static option whole(const char *name, const char *placeholder, int64_t *value, double low, double high,
                    const char *help) {
    return (option){name, placeholder, help, .integer = value, .low = low, .high = high};
}

static option seconds(const char *name, double *value, double low, const char *help) {
    return (option){name, "SECONDS", help, .numbers = value, .count = 1, .low = low, .high = 3600};
}

static bool check_folder(const char *option_name, const char *path, int rights) {
    struct stat status;
    bool found = stat(path, &status) == 0;
    if (found && !S_ISDIR(status.st_mode))
        errno = ENOTDIR;
    else if (found && access(path, rights | X_OK) == 0)
        return true;
    complain("%s: cannot use the folder %s: %s", option_name, path, strerror(errno));
    return false;
}

static int check_settings(const settings *settings) {
    for (int i = 0; i < settings->origins.count; i++)
        if (!is_origin(settings->origins.words[i]))
            return usage_error(NULL, "--origin takes a scheme and a host, such as https://example.com, not '%s'",
                               settings->origins.words[i]);
    if (settings->web_folder && !check_folder("--web", settings->web_folder, R_OK)) return EXIT_FAILED;
    if (!settings->record_folder) return EXIT_DONE;
    (void)mkdir(settings->record_folder, 0777); // the check says what is wrong
    return check_folder("--record", settings->record_folder, W_OK) ? EXIT_DONE : EXIT_FAILED;
}

bool read_settings(settings *settings, int count, char **arguments, int *status) {
    *settings = defaults;
    option options[] = {
        whole("--port", "N", &settings->port, 0, 65535, "the port; 0 picks a free one (default 8080)"),
        {"--host", "ADDRESS", "the address to listen on (default 127.0.0.1)", .word = &settings->host},
        {"--web", "FOLDER", "what to serve (default: web/dist in the source tree)", .word = &settings->web_folder},
        {"--origin", "URL", "lets that site's pages connect; may be repeated", .list = &settings->origins},
        {"--record", "FOLDER", "writes each match there as a replay", .word = &settings->record_folder},
        whole("--airplanes", "N", &settings->airplanes, 0, DOGFIGHT_SEATS, "bots fill a dogfight up to N (default 4)"),
        whole("--max-connections", "N", &settings->connections, 1, 100000, "WebSockets at once (default 1024)"),
        whole("--max-rooms", "N", &settings->rooms, 1, 10000, "rooms at once (default 64)"),
        whole("--max-players", "N", &settings->players, 1, DOGFIGHT_SEATS,
              "players in a room, if its game has the seats (default 8)"),
        whole("--max-spectators", "N", &settings->spectators, 0, SKUA_MAX_SPECTATORS,
              "spectators in a room (default 16)"),
        whole("--max-message", "BYTES", &settings->message_size, SKUA_MAX_PACKET, 1 << 20,
              "the size of a client's message (default 4096)"),
        whole("--max-rate", "N", &settings->message_rate, 1, 100000, "a client's messages a second (default 300)"),
        whole("--max-queue", "BYTES", &settings->send_queue, 4096, 1 << 24,
              "what may wait to be sent to a client (default 65536)"),
        seconds("--hello-timeout", &settings->hello_timeout, 0.1, "the time to join in (default 5)"),
        seconds("--timeout", &settings->timeout, 1, "how long a client may be silent or stuck (default 10)"),
        seconds("--linger", &settings->linger, 0, "how long an empty room stays open (default 30)"),
        seconds("--drain", &settings->drain, 0, "how long matches go on after SIGTERM (default 2)"),
    };
    usage usage = {NULL, "Serves the playground, and runs rooms of its games for WebSocket clients.", options,
                   COUNT_OF(options)};
    if (!parse_options(&usage, count, arguments, status)) return false;
    *status = check_settings(settings);
    if (!settings->web_folder) settings->web_folder = DEFAULT_WEB_FOLDER;
    return *status == EXIT_DONE;
}
