// What the readers of both formats share: the world being built, and typed fields with messages that say where.
//
// Scenes are typed by hand, so their keys and words match in any case: ask for them in lower case.
//
// The first fault sticks. After it every read gives its fallback and every list ends, so a reader takes an object's
// fields one after another and checks once, when it closes the object.
#ifndef SKUA_IO_LOADER_H
#define SKUA_IO_LOADER_H

#include "io/json/json.h"
#include "math/vec2.h"

#include <skua/skua.h>

typedef struct loader {
    heap heap;
    json_document document;
    skua_load_options options;
    bool rube;  // unknown keys are ignored, and numbers and vectors take the forms of a R.U.B.E. export
    int format; // of a scene
    skua_world *world;
    ARRAY(skua_body) bodies; // in the file's order
    ARRAY(json_name) names;  // of a scene's bodies, sorted once they are all made
    ARRAY(vec2) points;      // of the shape being read
    int warnings;
    bool failed;
    skua_error *error;
} loader;

// The values that a number may take.
typedef struct range {
    float low, high;
    bool saturates; // a value above `high` stands for "as much as it takes", and is lowered to it
} range;

#define RANGE(low, high) ((range){low, high, false})
#define RANGE_COORDINATE RANGE(-SKUA_MAX_COORDINATE, SKUA_MAX_COORDINATE)
#define RANGE_LENGTH RANGE(0, SKUA_MAX_COORDINATE)
#define RANGE_SIZE RANGE(SKUA_MIN_SIZE, SKUA_MAX_COORDINATE)
#define RANGE_SPEED RANGE(-SKUA_MAX_SPEED, SKUA_MAX_SPEED)
#define RANGE_ANGLE RANGE(-SKUA_MAX_ANGLE, SKUA_MAX_ANGLE)
#define RANGE_SIGNED RANGE(-SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE)
#define RANGE_AMOUNT RANGE(0, SKUA_MAX_MAGNITUDE)
#define RANGE_POSITIVE RANGE(1 / SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE)
#define RANGE_HZ RANGE(1 / SKUA_MAX_STEP, 1 / SKUA_MIN_STEP)
#define RANGE_SPRING RANGE(0, 1e6F) // the hertz and the damping ratio that a joint takes
#define RANGE_EFFORT ((range){0, SKUA_MAX_MAGNITUDE, true})

enum { MOST_KEYS = 32 }; // that any object of a scene has

// An object being read. It notes the keys asked for: those are the known ones.
typedef struct fields {
    loader *loader;
    const json_value *object; // NULL reads as an empty object
    const char *known[MOST_KEYS];
    int known_count;
    const char *missing; // the first key that is needed and absent
} fields;

// Going through a list: for (items list = sk_items(loader, value); sk_items_next(&list);) use(list.item);
typedef struct items {
    loader *loader;
    const json_value *item, *following;
    uint32_t left;
} items;

// Faults and warnings, placed at a value. (loader.c)

__attribute__((format(printf, 3, 4))) void sk_load_fail(loader *loader, const json_value *at, const char *format, ...);
__attribute__((format(printf, 3, 4))) void sk_load_warn(loader *loader, const json_value *at, const char *format, ...);

// Fails if an allocation did not succeed, and returns whether it did.
bool sk_load_allocated(loader *loader, bool succeeded);

// Takes the id of what `world` was just asked to create. If it is zero, fails with the world's reason.
bool sk_load_created(loader *loader, skua_world *world, const json_value *at, uint64_t id);

// Creates the loader's world on its host. False after any fault.
bool sk_load_create_world(loader *loader, skua_world_def def);

// Creates a body and appends it to the loader's list. False after any fault.
bool sk_load_create_body(loader *loader, const json_value *at, const skua_body_def *def, skua_body *body);

typedef struct name_text {
    char text[SKUA_MAX_NAME + 1];
} name_text;

// Reads "name", and cuts one that a world cannot hold, with a warning. Its absence gives "".
name_text sk_load_name(fields *owner);

// Values. NULL gives zero or nothing, and the wrong kind of value is a fault. (fields.c)

bool sk_value_is(loader *loader, const json_value *value, json_kind kind);
float sk_value_number(loader *loader, const json_value *value, range range);
int64_t sk_value_integer(loader *loader, const json_value *value, int64_t low, int64_t high);
vec2 sk_value_vector(loader *loader, const json_value *value, range range);
items sk_items(loader *loader, const json_value *list);
bool sk_items_next(items *items);

// Fields. One that is absent or null gives the fallback, or else zero. (fields.c)

fields sk_fields_open(loader *loader, const json_value *object);

// Fails on an unknown key, then on a missing one: a misspelling is both, and the first message is the useful one.
// False after any fault.
bool sk_fields_close(fields *fields);

// Returns the value, even a null, or NULL if the key is absent.
const json_value *sk_field_given(fields *fields, const char *key);

// Return the value, or NULL if it is absent or null; the second then counts it as missing.
const json_value *sk_field(fields *fields, const char *key);
const json_value *sk_field_needed(fields *fields, const char *key);

bool sk_field_flag(fields *fields, const char *key, bool fallback);
float sk_field_number(fields *fields, const char *key, float fallback, range range);
int64_t sk_field_integer(fields *fields, const char *key, int64_t fallback, int64_t low, int64_t high);
uint64_t sk_field_unsigned(fields *fields, const char *key);
vec2 sk_field_vector(fields *fields, const char *key, range range);

// What the floats of a scene's point leave out, once it has been read. Needs the loader's world.
vec2 sk_field_remainder(fields *fields, const char *key);

// As above, but an absent field counts as missing.
float sk_needed_number(fields *fields, const char *key, range range);
vec2 sk_needed_vector(fields *fields, const char *key, range range);

// Returns the place of the field's word among `count` words, whose gaps may be NULL. A negative fallback makes the
// field a needed one, and its absence a fault at once, since the other keys depend on it.
int sk_field_choice(fields *fields, const char *key, int fallback, const char *const *words, int count);

// The formats.

void sk_scene_read(loader *loader, const json_value *root);
void sk_rube_read(loader *loader, const json_value *root);

#endif
