#include "settings.h"

#include "origin.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LONGEST_TIME 3600 // s

static setting whole(const char *name, const char *placeholder, int *value, double usual, double low, double high,
                     const char *help) {
    return (setting){name, placeholder, SETTING_WHOLE, value, help, usual, low, high};
}

static setting seconds(const char *name, float *value, double usual, double low, const char *help) {
    return (setting){name, "SECONDS", SETTING_SECONDS, value, help, usual, low, LONGEST_TIME};
}

static setting own_option(const skua_server_option *option) {
    const char *help = option->help ? option->help : "";
    if (!option->number) return (setting){option->name, "TEXT", SETTING_TEXT, (void *)option->text, help};
    return whole(option->name, "N", option->number, *option->number, option->low, option->high, help);
}

int list_settings(skua_server_def *def, setting out[MOST_SETTINGS]) {
    const setting standard[] = {
        whole("--port", "N", &def->port, 8080, 0, UINT16_MAX, "the port; 0 picks a free one"),
        {"--host", "ADDRESS", SETTING_TEXT, &def->host, "the address to listen on"},
        {"--udp-host", "ADDRESS", SETTING_TEXT, &def->udp_host, "the address to listen on for UDP (default: --host)"},
        whole("--udp-port", "N", &def->udp_port, 0, 1, UINT16_MAX, "the port for UDP (default: --port)"),
        {"--udp-name", "HOST", SETTING_TEXT, &def->udp_name, "the name or address by which UDP clients reach it"},
        {"--certificate", "FILE", SETTING_TEXT, &def->certificate,
         "a chain for UDP (default: one that it signs itself)"},
        {"--key", "FILE", SETTING_TEXT, &def->key, "its key; without --certificate, it is made if need be"},
        {"--no-udp", "", SETTING_FLAG, &def->no_udp, "takes only WebSockets"},
        {"--web", "FOLDER", SETTING_TEXT, &def->web, "the files to serve"},
        {"--origin", "URL", SETTING_LIST, def->origins, "lets that site's pages connect; may be repeated"},
        {"--proxy", "ADDRESS", SETTING_LIST, def->proxies, "a public address that forwards clients; may be repeated"},
        {"--redis", "URL", SETTING_TEXT, &def->redis, "shares rooms with other servers (default: $SKUA_REDIS)"},
        {"--advertise", "ADDRESS", SETTING_TEXT, &def->advertise, "where they and the proxy reach this one"},
        seconds("--lease", &def->lease, 3, 0.5, "how long a room waits for a server that has failed"),
        {"--record", "FOLDER", SETTING_TEXT, &def->record, "writes each match there as a replay"},
        whole("--max-record", "MIB", &def->max_record, 4096, 1, 1 << 30, "the size of that folder's replays"),
        whole("--max-memory", "MIB", &def->max_memory, 0, 16, 1 << 30,
              "joins are refused near it (default: the control group's limit)"),
        whole("--max-connections", "N", &def->max_connections, 0, 1, 100000,
              "clients at once (default 1024, if the limit on open files allows)"),
        whole("--max-rooms", "N", &def->max_rooms, 128, 1, 10000, "rooms at once"),
        whole("--max-share", "PERCENT", &def->max_share, 25, 1, 100, "of both, for one public address"),
        whole("--max-players", "N", &def->max_players, 0, 1, SKUA_MAX_SEATS,
              "players in a room (default: its game's seats)"),
        whole("--max-spectators", "N", &def->max_spectators, 16, 0, SKUA_MAX_SPECTATORS, "spectators in a room"),
        whole("--max-message", "BYTES", &def->max_message, 4096, SKUA_MAX_PACKET, 1 << 20,
              "the size of a client's message"),
        whole("--max-rate", "N", &def->max_rate, 300, 1, 100000, "a client's messages a second"),
        whole("--max-queue", "BYTES", &def->max_queue, 65536, 4096, 1 << 24, "what may wait to be sent to a client"),
        seconds("--hello-timeout", &def->hello_timeout, 5, 0.1, "the time to join in"),
        seconds("--timeout", &def->timeout, 10, 1, "how long a client may be silent or stuck"),
        seconds("--linger", &def->linger, 30, 0, "how long an empty room stays open"),
        seconds("--drain", &def->drain, 2, 0, "how long matches go on after SIGTERM"),
    };
    _Static_assert(COUNT_OF(standard) + SKUA_MAX_LISTED <= MOST_SETTINGS, "the list is too short");
    memcpy(out, standard, sizeof standard);
    int count = COUNT_OF(standard);
    for (int i = 0; i < SKUA_MAX_LISTED && def->options[i].name; i++) out[count++] = own_option(&def->options[i]);
    return count;
}

bool check_number(const setting *setting, double number, const char *words, skua_error *error) {
    bool is_whole = setting->kind == SETTING_WHOLE;
    if (number >= setting->low && number <= setting->high && (!is_whole || number == floor(number))) return true;
    return fail(error, SKUA_BAD_ARGUMENT, "%s takes %s from %.10g to %.10g, not '%s'", setting->name,
                is_whole ? "a whole number" : "seconds", setting->low, setting->high, words);
}

void fill_in_defaults(skua_server_def *def) {
    if (!def->host) def->host = "127.0.0.1";
    if (def->from_defaults) return;
    def->from_defaults = true;
    if (!def->game_count) def->game_count = 1;
    setting settings[MOST_SETTINGS];
    for (const setting *each = settings, *end = each + list_settings(def, settings); each < end; each++) {
        if (each->kind == SETTING_WHOLE && *(int *)each->value == 0) *(int *)each->value = (int)each->usual;
        if (each->kind == SETTING_SECONDS && *(float *)each->value == 0) *(float *)each->value = (float)each->usual;
    }
}

skua_server_def skua_server_defaults(void) {
    skua_server_def def = {0};
    fill_in_defaults(&def);
    return def;
}

static bool check_game(const skua_server_def *def, int index, skua_error *error) {
    const skua_hosted_game *hosted = &def->games[index];
    if (!hosted->game || !hosted->game->name || !hosted->game->tick || !hosted->build)
        return fail(error, SKUA_BAD_ARGUMENT, "games[%d] needs `build`, and a `game` with a name and a tick", index);
    if (hosted->input_size < 1 || hosted->input_size > SKUA_MAX_PLAYER_INPUT)
        return fail(error, SKUA_BAD_ARGUMENT, "games[%d].input_size is %d, and must be from 1 to %d", index,
                    hosted->input_size, SKUA_MAX_PLAYER_INPUT);
    if (hosted->seats < 0 || hosted->seats > SKUA_MAX_SEATS)
        return fail(error, SKUA_BAD_ARGUMENT, "games[%d].seats is %d, and must be from 1 to %d", index, hosted->seats,
                    SKUA_MAX_SEATS);
    for (int i = 0; i < index; i++)
        if (strcmp(def->games[i].game->name, hosted->game->name) == 0)
            return fail(error, SKUA_BAD_ARGUMENT, "games[%d] and games[%d] have the same name", i, index);
    return true;
}

static bool check_addresses(const skua_server_def *def, skua_error *error) {
    if (def->advertise && !read_address(def->advertise, &(struct in6_addr){0}))
        return fail(error, SKUA_BAD_ARGUMENT, "--advertise takes a numeric address, not '%s'", def->advertise);
    for (int i = 0; i < SKUA_MAX_LISTED && def->origins[i]; i++)
        if (!is_origin(def->origins[i]))
            return fail(error, SKUA_BAD_ARGUMENT,
                        "--origin takes a scheme and a host in ASCII, such as https://example.com, not '%s'",
                        def->origins[i]);
    for (int i = 0; i < SKUA_MAX_LISTED && def->proxies[i]; i++)
        if (!read_address(def->proxies[i], &(struct in6_addr){0}))
            return fail(error, SKUA_BAD_ARGUMENT, "--proxy takes a numeric address, not '%s'", def->proxies[i]);
    return true;
}

bool check_settings(skua_server_def *def, skua_error *error) {
    if (!def->games || def->game_count < 1) return fail(error, SKUA_BAD_ARGUMENT, "the definition has no games");
    for (int i = 0; i < def->game_count; i++)
        if (!check_game(def, i, error)) return false;
    setting settings[MOST_SETTINGS];
    for (const setting *each = settings, *end = each + list_settings(def, settings); each < end; each++) {
        if (each->kind != SETTING_WHOLE && each->kind != SETTING_SECONDS) continue;
        double number = each->kind == SETTING_WHOLE ? (double)*(int *)each->value : (double)*(float *)each->value;
        char words[32];
        (void)snprintf(words, sizeof words, "%.10g", number);
        if (number != each->usual && !check_number(each, number, words, error)) return false;
    }
    return check_addresses(def, error);
}

bool check_folder(const char *option, const char *path, int rights, skua_error *error) {
    struct stat status;
    bool found = stat(path, &status) == 0;
    if (found && !S_ISDIR(status.st_mode))
        errno = ENOTDIR;
    else if (found && access(path, rights | X_OK) == 0)
        return true;
    return fail(error, SKUA_BAD_FILE, "%s: cannot use the folder %s: %s", option, path, strerror(errno));
}
