// Between a generator's public definition and its record.
#include "world/blob.h"
#include "world/flight_check.h"
#include "world/generator.h"

#define TYPE(name) (1U << SKUA_GENERATOR_##name)
#define SPRINGS (TYPE(SPRING) | TYPE(BUNGEE))
#define FLUIDS (TYPE(DRAG) | TYPE(WIND))

// A field of floats that some types read, and where the record keeps it.
typedef struct number_field {
    const char *name;
    uint32_t types, count;
    size_t in_def, in_record;
    float low, high;
} number_field;

#define NUMBERS(name, kept_as, types, low, high)                                                                       \
    {                                                                                                                  \
#name, types, sizeof(((generator *)0)->kept_as) == sizeof(vec2) ? 2 : 1, offsetof(skua_generator_def, name),   \
            offsetof(generator, kept_as), low, high                                                                    \
    }

static const number_field number_fields[] = {
    NUMBERS(force, vector, TYPE(CONSTANT) | TYPE(THRUST), -SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE),
    NUMBERS(acceleration, vector, TYPE(GRAVITY), -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE),
    NUMBERS(velocity, vector, TYPE(WIND) | TYPE(BUOYANCY), -SKUA_MAX_SPEED, SKUA_MAX_SPEED),
    NUMBERS(linear, linear, FLUIDS | TYPE(BUOYANCY), 0, SKUA_MAX_MAGNITUDE),
    NUMBERS(quadratic, quadratic, FLUIDS, 0, SKUA_MAX_MAGNITUDE),
    NUMBERS(anchor, anchor, SPRINGS | TYPE(ATTRACTOR), -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE),
    NUMBERS(offset, offset, SPRINGS | TYPE(THRUST), -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE),
    NUMBERS(length, length, SPRINGS | TYPE(ATTRACTOR), 0, SKUA_MAX_COORDINATE),
    NUMBERS(stiffness, stiffness, SPRINGS, 0, SKUA_MAX_MAGNITUDE),
    NUMBERS(damping, damping, SPRINGS, 0, SKUA_MAX_MAGNITUDE),
    NUMBERS(strength, strength, TYPE(ATTRACTOR), -SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE),
    NUMBERS(density, density, TYPE(BUOYANCY), 0, SKUA_MAX_MAGNITUDE),
    NUMBERS(height, height, TYPE(BUOYANCY), -SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE),
};

static bool check_unused(skua_world *world, const skua_generator_def *def, const char *field, uint32_t types,
                         bool given) {
    static const char *const names[] = {"",       "constant", "gravity",   "drag",     "wind",   "thrust",
                                        "spring", "bungee",   "attractor", "buoyancy", "flight", "custom"};
    return !given || types >> def->type & 1 ||
           !sk_refuse(world, SKUA_BAD_ARGUMENT, "%s is given, but a generator of type %s does not use it", field,
                      names[def->type]);
}

static bool read_numbers(skua_world *world, const skua_generator_def *def, generator *out) {
    for (size_t i = 0; i < COUNT_OF(number_fields); i++) {
        const number_field *field = &number_fields[i];
        vec2 value = {0, 0};
        memcpy(&value, (const char *)def + field->in_def, field->count * sizeof(float));
        bool in_range = field->count == 2 ? sk_check_vector(world, field->name, value, field->high)
                                          : sk_check_range(world, field->name, value.x, field->low, field->high);
        if (!in_range || !check_unused(world, def, field->name, field->types, !is_zero(value))) return false;
        if (field->types >> def->type & 1) memcpy((char *)out + field->in_record, &value, field->count * sizeof(float));
    }
    return true;
}

static bool check_flight(skua_world *world, const skua_generator_def *def) {
    static const uint8_t none[sizeof(skua_flight)];
    bool given = memcmp((const uint8_t *)&def->flight, none, sizeof none) != 0;
    skua_error error;
    if (sk_flight_check(&def->flight, def->controls, &error)) return !sk_pass_on(world, &error);
    return check_unused(world, def, "flight", TYPE(FLIGHT), given) &&
           check_unused(world, def, "controls", TYPE(FLIGHT), def->controls.engine || def->controls.pitch != 0) &&
           check_unused(world, def, "faces_left", TYPE(FLIGHT), def->faces_left) &&
           sk_check(world, given || def->type != SKUA_GENERATOR_FLIGHT,
                    "flight is all zero; start from skua_flight_preset()");
}

static bool check_others(skua_world *world, const skua_generator_def *def) {
    if (def->parameter_size > SKUA_MAX_PARAMETER_SIZE)
        return !sk_refuse(world, SKUA_OVER_LIMIT, "parameter_size is %zu bytes; the limit is %d", def->parameter_size,
                          SKUA_MAX_PARAMETER_SIZE);
    return check_point(world, "region.low", def->region.low) && check_point(world, "region.high", def->region.high) &&
           sk_check(world, def->region.low.x <= def->region.high.x && def->region.low.y <= def->region.high.y,
                    "region.low is above region.high") &&
           sk_check_range(world, "falloff", (float)def->falloff, 0, 2) &&
           check_unused(world, def, "falloff", TYPE(ATTRACTOR), def->falloff) &&
           check_unused(world, def, "replaces_gravity", TYPE(GRAVITY), def->replaces_gravity) &&
           check_unused(world, def, "function", TYPE(CUSTOM), def->function) &&
           check_unused(world, def, "parameters", TYPE(CUSTOM), def->parameters || def->parameter_size) &&
           check_flight(world, def);
}

bool sk_generator_from_def(skua_world *world, const skua_generator_def *def, generator *out) {
    if (!sk_check_given(world, "def", def) ||
        !sk_check(world, def->type >= SKUA_GENERATOR_CONSTANT && def->type <= SKUA_GENERATOR_CUSTOM,
                  "type must be one of the SKUA_GENERATOR_ values") ||
        (def->body.id && !sk_table_resolve(world, TABLE_BODIES, def->body.id)) || !read_numbers(world, def, out) ||
        !check_others(world, def))
        return false;
    // Asked for in so many words, so that the handle of a body that was refused cannot come to mean all bodies.
    bool has_region = !is_zero(def->region.low) || !is_zero(def->region.high), aimed = def->body.id || has_region;
    if (!aimed && !def->everywhere)
        return !sk_refuse(world, SKUA_BAD_HANDLE,
                          "the body handle is zero; give a body or a region, or set everywhere");
    if (!sk_check(world, !aimed || !def->everywhere, "everywhere is set, but so is a body or a region") ||
        !sk_check(world, !has_region || def->height == 0, "height is not used with a region, whose top is the surface"))
        return false;
    uint32_t flags = with_flag(ALIVE, GENERATOR_PAUSED, def->paused);
    flags = with_flag(flags, GENERATOR_HAS_REGION, has_region);
    flags = with_flag(flags, GENERATOR_REPLACES_GRAVITY, def->replaces_gravity);
    flags = with_flag(flags, GENERATOR_ENGINE, def->controls.engine);
    out->slot.flags = with_flag(flags, GENERATOR_FACES_LEFT, def->faces_left);
    out->type = def->type;
    out->body = sk_table_find(world, TABLE_BODIES, def->body.id);
    out->region = def->region;
    out->ignore = def->ignore;
    out->falloff = (uint32_t)def->falloff;
    out->pitch = def->controls.pitch;
    out->function = def->function;
    out->user_data = def->user_data;
    return true;
}

skua_generator_def sk_generator_to_def(const skua_world *world, const generator *generator) {
    uint32_t flags = generator->slot.flags;
    skua_generator_def def = {.type = generator->type,
                              .body = body_handle(world, generator->body),
                              .region = generator->region,
                              .everywhere = !generator->body && !(flags & GENERATOR_HAS_REGION),
                              .ignore = generator->ignore,
                              .paused = flags & GENERATOR_PAUSED,
                              .replaces_gravity = flags & GENERATOR_REPLACES_GRAVITY,
                              .falloff = (int)generator->falloff,
                              .controls = {flags & GENERATOR_ENGINE, generator->pitch},
                              .faces_left = flags & GENERATOR_FACES_LEFT,
                              .function = generator->function,
                              .user_data = generator->user_data};
    for (size_t i = 0; i < COUNT_OF(number_fields); i++) {
        const number_field *field = &number_fields[i];
        if (field->types >> def.type & 1)
            memcpy((char *)&def + field->in_def, (const char *)generator + field->in_record,
                   field->count * sizeof(float));
    }
    if (flags & GENERATOR_HAS_REGION) def.height = 0; // a stored world may hold one that was never used
    if (def.type == SKUA_GENERATOR_FLIGHT) sk_blob_read(world, generator->parameters, &def.flight, sizeof def.flight);
    if (def.type == SKUA_GENERATOR_CUSTOM) def.parameter_size = sk_blob_read(world, generator->parameters, NULL, 0);
    return def;
}
