// skua scale: what a real projectile becomes at game speed.
#include "commands.h"
#include "decimal.h"
#include "options.h"
#include "program.h"
#include "streams.h"

#include <skua/skua.h>

static void add_json(text *out, const skua_scaling *scaling) {
    const struct {
        const char *key;
        float value;
    } fields[] = {{"mass", scaling->mass},
                  {"gravity_scale_same_time", scaling->gravity_scale_same_time},
                  {"gravity_scale_same_path", scaling->gravity_scale_same_path},
                  {"speed_ratio", scaling->speed_ratio},
                  {"energy", scaling->energy}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        text_format(out, "%s\"%s\": ", i ? ", " : "{", fields[i].key);
        text_add_float(out, fields[i].value);
    }
    text_add(out, "}\n");
}

static void add_comparison(text *out, double mass, double speed, const skua_scaling *scaling) {
    double ratio = scaling->speed_ratio;
    const struct {
        const char *label;
        double real, same_time, same_path;
    } rows[] = {{"speed (m/s)", speed, speed * ratio, speed * ratio},
                {"mass (kg)", mass, scaling->mass, scaling->mass},
                {"energy (J)", scaling->energy, scaling->energy, scaling->energy},
                {"gravity scale", 1, scaling->gravity_scale_same_time, scaling->gravity_scale_same_path},
                {"size of the arc", 1, ratio, 1},
                {"time of flight", 1, 1, 1 / ratio}};
    text_format(out, "%-16s %11s %11s %11s\n", "", "real", "same time", "same path");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        text_format(out, "%-16s %11.5g %11.5g %11.5g\n", rows[i].label, rows[i].real, rows[i].same_time,
                    rows[i].same_path);
}

int scale_command(int count, char **arguments) {
    double mass = 0, speed = 0, game_speed = 0;
    bool json = false;
    option options[] = {
        {"--mass", "KG", "the real mass", .needed = true, .numbers = &mass, .count = 1, .high = SKUA_MAX_MAGNITUDE},
        {"--speed", "M/S", "the real speed", .needed = true, .numbers = &speed, .count = 1, .high = SKUA_MAX_SPEED},
        {"--to", "M/S", "the speed in the game; 5 to 25 is easy to follow", .needed = true, .numbers = &game_speed,
         .count = 1, .high = SKUA_MAX_SPEED},
        {"--json", .help = "print one line of JSON", .flag = &json},
    };
    usage usage = {"scale", "Slows a projectile to game speed, and gives the mass and gravity that keep its character.",
                   options, COUNT_OF(options)};
    int status;
    if (!parse_options(&usage, count, arguments, &status)) return status;
    if (game_speed == 0) return usage_error(usage.command, "--to must be above 0");
    skua_scaling scaling;
    skua_error error;
    if (skua_ballistics_scale((float)mass, (float)speed, (float)game_speed, &scaling, &error))
        return usage_error(usage.command, "%s", error.message);
    text out = {0};
    if (json)
        add_json(&out, &scaling);
    else
        add_comparison(&out, mass, speed, &scaling);
    status = print(&out) ? EXIT_DONE : EXIT_FAILED;
    text_free(&out);
    return status;
}
