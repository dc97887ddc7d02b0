// The skua command: picks a command by its name.
#include "commands.h"
#include "program.h"
#include "streams.h"

#include <fcntl.h>
#ifndef __wasi__
#include <signal.h>
#endif
#include <skua/skua.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char program_name[] = "skua";

// The npm package's command answers this itself, in js/bin/host.js.
static int host_command(int count, char **arguments) {
    (void)count, (void)arguments;
    complain("'host' runs JavaScript games, so only the npm package has it: run 'npx --no skua host'");
    return EXIT_USAGE;
}

static const struct {
    const char *name, *purpose;
    int (*function)(int count, char **arguments);
} commands[] = {
    {"run", "simulate a scene and print its bodies", run_command},
    {"render", "draw a scene as SVG, at any step", render_command},
    {"replay", "play and verify a replay, or show one of its ticks", replay_command},
    {"diff", "find where two saved worlds or two replays differ", diff_command},
    {"aero", "print the forces on the airplane at a speed and an angle of attack", aero_command},
    {"scale", "slow a real projectile to game speed", scale_command},
    {"host", "host JavaScript games online (only in the npm package)", host_command},
};

static void describe(text *help) {
    text_add(help, "Usage: skua COMMAND [ARGUMENTS]\n\nSkua is a deterministic 2D physics engine.\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        text_format(help, "  %-8s %s\n", commands[i].name, commands[i].purpose);
    text_add(help, "\nExamples:\n"
                   "  skua run scenes/wrecking-ball.json --steps 300\n"
                   "  skua render scenes/wrecking-ball.json --steps 120 --trails -o picture.svg\n"
                   "  skua run scenes/wrecking-ball.json --steps 600 --record ball.replay\n"
                   "  skua replay ball.replay --tick 250\n"
                   "\n'skua COMMAND --help' lists a command's options, and 'skua --version' prints the version.\n");
}

static int dispatch(const char *name, int count, char **arguments) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i].name) == 0) return commands[i].function(count, arguments);
    if (name[0] == '-')
        complain("unknown option '%s'; a command comes first, and 'skua --help' lists them", name);
    else
        complain("unknown command '%s'; 'skua --help' lists the commands", name);
    return EXIT_USAGE;
}

// The next file to be opened would take the number of a closed standard stream, and get the report written into it. A
// folder holds the number, and can be neither read nor written.
static void hold_closed_streams(void) {
    int descriptor = 0;
    while (descriptor >= 0 && descriptor <= STDERR_FILENO) descriptor = open(".", O_RDONLY);
    if (descriptor >= 0) (void)close(descriptor);
}

int main(int count, char **arguments) {
    hold_closed_streams();
#ifdef SIGXFSZ
    (void)signal(SIGXFSZ, SIG_IGN); // a limit on the size of files then fails a write, as a full disk does
#endif
    const char *first = count > 1 ? arguments[1] : "--help";
    bool wants_help = strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (wants_help && count > 2) return dispatch(arguments[2], 1, (char *[]){"--help"});
    if (!wants_help && strcmp(first, "--version") != 0) return dispatch(first, count - 2, arguments + 2);

    text out = {0};
    if (wants_help)
        describe(&out);
    else
        text_format(&out, "skua %s (simulation version %d)\n", SKUA_VERSION, SKUA_SIMULATION_VERSION);
    int status = EXIT_USAGE;
    if (count > 1)
        status = print(&out) ? EXIT_DONE : EXIT_FAILED;
    else
        (void)fputs(out.bytes, stderr);
    text_free(&out);
    return status;
}
