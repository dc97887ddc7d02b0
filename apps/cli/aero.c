// skua aero: the forces on the preset airplane in level flight to the right.
#include "commands.h"
#include "decimal.h"
#include "options.h"
#include "program.h"
#include "streams.h"

#include <math.h>
#include <skua/skua.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define USUAL_GRAVITY 9.81 // m/s², as in a scene

typedef struct reading {
    skua_flight_forces forces;
    float mass;
    skua_vec2 acceleration;
} reading;

// The wheels have to be carried too. Returns 0 if there is no memory.
static float weigh_airplane(void) {
    skua_world *world = skua_world_create(NULL);
    skua_airplane airplane = skua_airplane_create(world, NULL);
    float mass = skua_body_get_mass(world, airplane.chassis).mass;
    for (size_t i = 0; i < COUNT_OF(airplane.wheels); i++) mass += skua_body_get_mass(world, airplane.wheels[i]).mass;
    skua_world_destroy(world);
    return mass;
}

static void add_number(text *out, const char *lead, float value) {
    text_add(out, lead);
    text_add_float(out, value + 0.0F); // no negative zeros
}

static void add_json(text *out, const reading *reading) {
    add_number(out, "{\"lift\": ", reading->forces.lift);
    add_number(out, ", \"drag\": ", reading->forces.drag);
    add_number(out, ", \"thrust\": ", reading->forces.thrust);
    text_format(out, ", \"stalled\": %s", reading->forces.stalled ? "true" : "false");
    add_number(out, ", \"acceleration\": [", reading->acceleration.x);
    add_number(out, ", ", reading->acceleration.y);
    add_number(out, "], \"mass\": ", reading->mass);
    text_add(out, "}\n");
}

static void add_summary(text *out, const reading *reading) {
    const struct {
        const char *label, *unit;
        float value;
    } rows[] = {{"lift", "N", reading->forces.lift},
                {"drag", "N", reading->forces.drag},
                {"thrust", "N", reading->forces.thrust},
                {"mass", "kg", reading->mass},
                {"acceleration ahead", "m/s^2", reading->acceleration.x},
                {"acceleration up", "m/s^2", reading->acceleration.y}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        text_format(out, "%-18s %10.3f %s\n", rows[i].label, (double)rows[i].value + 0.0, rows[i].unit);
    text_format(out, "%-18s %10s\n", "stalled", reading->forces.stalled ? "yes" : "no");
}

int aero_command(int count, char **arguments) {
    double speed = 0, degrees = 0, gravity = USUAL_GRAVITY;
    bool engine = false, json = false;
    option options[] = {
        {"--speed", "M/S", "the airspeed", .needed = true, .numbers = &speed, .count = 1, .high = SKUA_MAX_SPEED},
        {"--aoa", "DEGREES", "the angle of attack, positive with the nose up; default 0", .numbers = &degrees,
         .count = 1, .low = -SKUA_MAX_MAGNITUDE, .high = SKUA_MAX_MAGNITUDE},
        {"--thrust", .help = "turn the engine on", .flag = &engine},
        {"--gravity", "M/S^2", "the downward acceleration; default 9.81", .numbers = &gravity, .count = 1,
         .high = SKUA_MAX_MAGNITUDE},
        {"--json", .help = "print one line of JSON", .flag = &json},
    };
    usage usage = {"aero", "Prints the forces on the preset airplane in level flight, and its net acceleration.",
                   options, COUNT_OF(options)};
    int status;
    if (!parse_options(&usage, count, arguments, &status)) return status;

    skua_flight flight = skua_flight_preset();
    skua_flight_state state = {.velocity = {(float)speed, 0},
                               .angle = (float)(remainder(degrees, 360) * RADIANS_PER_DEGREE),
                               .controls = {.engine = engine}};
    reading reading = {.mass = weigh_airplane()};
    skua_error error;
    if (skua_flight_evaluate(&flight, &state, &reading.forces, &error))
        return usage_error(usage.command, "%s", error.message);
    if (reading.mass == 0) {
        complain("out of memory");
        return EXIT_FAILED;
    }
    reading.acceleration =
        (skua_vec2){reading.forces.force.x / reading.mass, reading.forces.force.y / reading.mass - (float)gravity};
    text out = {0};
    (json ? add_json : add_summary)(&out, &reading);
    status = print(&out) ? EXIT_DONE : EXIT_FAILED;
    text_free(&out);
    return status;
}
