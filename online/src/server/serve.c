// skua_serve: the command line, the standard streams and the signals. Nothing else in the library touches them.
#include "settings.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_USAGE = 2, HELP_COLUMN = 26 };
enum { FIRST_SETTING = 256 }; // getopt_long's result for settings[0], which is beyond any letter

static skua_server *_Atomic signalled_server;

static void print_help(const char *program, const setting *settings, int count) {
    printf("Usage: %s [OPTIONS]\n\nRuns rooms of its games, and serves the files of a folder.\n\n", program);
    for (const setting *each = settings; each < settings + count; each++) {
        int width = printf("  %s %s", each->name, each->placeholder);
        printf("%*s %s", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", each->help);
        const void *value = each->value;
        if (each->kind == SETTING_WHOLE && *(const int *)value >= each->low)
            printf(" (default %d)", *(const int *)value);
        if (each->kind == SETTING_SECONDS) printf(" (default %g)", *(const float *)value);
        if (each->kind == SETTING_TEXT && *(const char *const *)value && strcmp(each->name, "--redis") != 0)
            printf(" (default %s)", *(const char *const *)value);
        printf("\n");
    }
}

static bool append(const setting *setting, const char *words, skua_error *error) {
    const char **list = setting->value;
    for (int i = 0; i < SKUA_MAX_LISTED; i++) {
        if (list[i]) continue;
        list[i] = words;
        return true;
    }
    return fail(error, SKUA_BAD_ARGUMENT, "%s can be given at most %d times", setting->name, SKUA_MAX_LISTED);
}

static bool store(const setting *setting, const char *words, skua_error *error) {
    if (setting->kind == SETTING_FLAG) return *(bool *)setting->value = true;
    if (!words[0] || strncmp(words, "--", 2) == 0)
        return fail(error, SKUA_BAD_ARGUMENT, "%s needs a value: %s", setting->name, setting->placeholder);
    if (setting->kind == SETTING_LIST) return append(setting, words, error);
    if (setting->kind == SETTING_TEXT) {
        *(const char **)setting->value = words;
        return true;
    }
    char *end;
    double number = strtod(words, &end);
    if (!check_number(setting, *end ? NAN : number, words, error)) return false;
    if (setting->kind == SETTING_WHOLE)
        *(int *)setting->value = (int)number;
    else
        *(float *)setting->value = (float)number;
    return true;
}

// After --help it returns false with no error.
static bool read_options(skua_server_def *def, const char *program, int argc, char **argv, skua_error *error) {
    setting settings[MOST_SETTINGS];
    struct option options[MOST_SETTINGS + 2] = {{"help", no_argument, NULL, 'h'}};
    int count = list_settings(def, settings);
    for (int i = 0; i < count; i++) {
        if (strncmp(settings[i].name, "--", 2) != 0 || !settings[i].value)
            return fail(error, SKUA_UNSUPPORTED, "the option '%s' needs two hyphens, and a `number` or a `text`",
                        settings[i].name);
        const int takes = settings[i].kind == SETTING_FLAG ? no_argument : required_argument;
        options[i + 1] = (struct option){settings[i].name + 2, takes, NULL, FIRST_SETTING + i};
    }
    optind = 0; // starts afresh, in case the program has read arguments of its own
    for (int at = 1, found; (found = getopt_long(argc, argv, "+:h", options, NULL)) != -1; at = optind) {
        if (found == 'h') {
            print_help(program, settings, count);
            return false;
        }
        if (found == '?') return fail(error, SKUA_BAD_ARGUMENT, "unknown option '%s'", argv[at]);
        if (found == ':') return store(&settings[optopt - FIRST_SETTING], "", error);
        if (!store(&settings[found - FIRST_SETTING], optarg, error)) return false;
    }
    return optind == argc || fail(error, SKUA_BAD_ARGUMENT, "unexpected argument '%s'", argv[optind]);
}

// SIGTERM lets the matches go on for a while. Ctrl-C, or a second SIGTERM, does not.
static void on_signal(int number) {
    skua_server_stop(signalled_server); // NOLINT(bugprone-signal-handler,cert-sig30-c): it is safe
    if (number == SIGINT) skua_server_stop(signalled_server); // NOLINT(bugprone-signal-handler,cert-sig30-c)
}

static void run(server *server, skua_error *error) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, on_term, on_interrupt;
    signalled_server = server;
    sigaction(SIGTERM, &action, &on_term);
    sigaction(SIGINT, &action, &on_interrupt);
    const char *udp = skua_server_get_udp_url(server);
    if (printf("Serving %s\n", skua_server_get_url(server)) < 0 || (udp[0] && printf("Serving %s\n", udp) < 0) ||
        fflush(stdout) != 0)
        fail(error, SKUA_BAD_FILE, "cannot write to standard output: %s", strerror(errno));
    else
        skua_server_run(server);
    signalled_server = NULL;
    skua_server_destroy(server);
    sigaction(SIGTERM, &on_term, NULL);
    sigaction(SIGINT, &on_interrupt, NULL);
}

static int report(const char *program, skua_error *error) {
    if (!error->code) return EXIT_SUCCESS;
    for (char *at = error->message; *at; at++)
        if ((unsigned char)*at < ' ') *at = '?';
    if (error->code != SKUA_BAD_ARGUMENT) {
        (void)fprintf(stderr, "%s: %s\n", program, error->message);
        return EXIT_FAILURE;
    }
    (void)fprintf(stderr, "%s: %s (see '%s --help')\n", program, error->message, program);
    return EXIT_USAGE;
}

int skua_serve(const skua_server_def *given, int argc, char **argv) {
    const char *program = program_invocation_short_name;
    skua_server_def def = given ? *given : (skua_server_def){0};
    const char *own_web = def.web; // which may be built later, so only a folder that was typed must exist
    skua_error error = {0};
    fill_in_defaults(&def);
    if (argv && argc > 1 && !read_options(&def, program, argc, argv, &error)) return report(program, &error);
    const char *redis = getenv("SKUA_REDIS"); // which, unlike an argument, other users cannot read
    if (!def.redis && redis && redis[0]) def.redis = redis;
    if (def.web != own_web && !check_folder("--web", def.web, R_OK, &error)) return report(program, &error);
    server *server = skua_server_create(&def, &error);
    if (server) run(server, &error);
    return report(program, &error);
}
