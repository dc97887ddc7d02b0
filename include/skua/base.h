// Types and limits that the whole API shares.
//
// Units are metres, kilograms, seconds and radians; y is up and angles are anticlockwise. In a world that is given a
// `units_per_meter`, read that unit for the metre wherever it occurs: in speeds, forces and densities, and in the
// limits.
//
// Start a definition from its defaults function, such as skua_body_defaults, or from a get call: every value then
// means itself, or is refused. A definition that starts from zeros is a shorthand, in which C cannot tell a zero from
// a field that was left out, so both take the default.
//
// Every call checks its arguments, in every build. A refused call changes nothing: it returns a code, a zero handle,
// zeros or, for a search, a count of -1, and skua_world_get_error says why. Every call refuses a stale handle, a number
// that is not finite, and a value beyond the limits below.
//
// User data is part of the state, and so of the hash: peers that compare hashes must store ids there, not pointers.
//
// Compile again for each minor version. docs/compatibility.md says what later releases keep.
#ifndef SKUA_BASE_H
#define SKUA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SKUA_LINKAGE extern "C"
#else
#define SKUA_LINKAGE extern
#endif
// On Windows, define SKUA_DLL when linking the shared library. The CMake target skua::shared does so.
#if defined(_WIN32) && defined(SKUA_BUILDING_DLL)
#define SKUA_API SKUA_LINKAGE __declspec(dllexport)
#elif defined(_WIN32) && defined(SKUA_DLL)
#define SKUA_API SKUA_LINKAGE __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SKUA_API SKUA_LINKAGE __attribute__((visibility("default")))
#else
#define SKUA_API SKUA_LINKAGE
#endif

#define SKUA_VERSION "0.1.0"
#define SKUA_VERSION_MAJOR 0
#define SKUA_VERSION_MINOR 1
#define SKUA_VERSION_PATCH 0

// Builds with the same simulation version give the same bits for the same calls.
#define SKUA_SIMULATION_VERSION 12

#define SKUA_MAX_COORDINATE 1e6f // m, for positions and sizes; a body that flies this far stays at the edge
#define SKUA_MIN_SIZE 1e-4f      // m, for radii and the sides of boxes
#define SKUA_MAX_SPEED 1e5f      // m/s along each axis, and rad/s
#define SKUA_MAX_ANGLE 1e7f      // rad
#define SKUA_MAX_MAGNITUDE 1e15f // for masses, forces, torques, impulses, densities and other coefficients
#define SKUA_MIN_STEP 1e-6f      // s
#define SKUA_MAX_STEP 10.0f      // s
#define SKUA_MIN_UNITS_PER_METER 1e-3f
#define SKUA_MAX_UNITS_PER_METER 1e4f
#define SKUA_MAX_SUBSTEPS 256
#define SKUA_MAX_ACCURACY_BUDGET 16000000
#define SKUA_MAX_THREADS 64
#define SKUA_MAX_OBJECTS 4000000      // of each kind in a world: bodies, shapes, convex parts, joints, generators
#define SKUA_MAX_PAIRS 8000000        // in a step, of each: parts near parts, parts in sensors, generators on bodies
#define SKUA_MAX_OUTLINE_POINTS 4096  // in one polygon
#define SKUA_MAX_CHAIN_POINTS 1000000 // in one chain
#define SKUA_MAX_NAME 255             // bytes of UTF-8, without the final zero

// Defaults that are no ordinary value.
#define SKUA_AUTO (-1e30f)        // a number that Skua works out, where a field says so
#define SKUA_NEVER UINT64_MAX     // a step that never comes
#define SKUA_NO_COLOR 0xFFFFFFFFu // drawn in a colour that shows the body's state

typedef struct skua_vec2 {
    float x, y;
} skua_vec2;

// A position in the world, precise at any distance from the origin.
typedef struct skua_precise_vec2 {
    double x, y;
} skua_precise_vec2;

typedef struct skua_bounds {
    skua_vec2 low, high;
} skua_bounds;

typedef struct skua_world skua_world;

// Handles. An id of zero names nothing. Ids fit in 53 bits, and are equal in worlds that were given the same calls.
typedef struct skua_body {
    uint64_t id;
} skua_body;

typedef struct skua_shape {
    uint64_t id;
} skua_shape;

typedef struct skua_joint {
    uint64_t id;
} skua_joint;

typedef struct skua_generator {
    uint64_t id;
} skua_generator;

typedef struct skua_fluid {
    uint64_t id;
} skua_fluid;

typedef struct skua_tap {
    uint64_t id;
} skua_tap;

// A cell of a tile map. Where an answer is about another kind of shape, all of it is zero.
typedef struct skua_cell {
    int32_t column, row;
    uint32_t tile; // its value without flips: 1 plus an index into the map's table, or 0 if it is empty
} skua_cell;

typedef enum skua_result {
    SKUA_OK = 0,
    SKUA_BAD_ARGUMENT = 1,  // not finite, out of range, or at odds with another argument
    SKUA_BAD_HANDLE = 2,    // zero, or names an object that was destroyed
    SKUA_BAD_GEOMETRY = 3,  // an outline that crosses itself or has no area, a line of no length
    SKUA_OVER_LIMIT = 4,    // more of something than a stated limit allows
    SKUA_OUT_OF_MEMORY = 5, // the allocator returned NULL, or a thread could not be started
    SKUA_BAD_FILE = 6,
    SKUA_UNSUPPORTED = 7, // this processor or this build cannot do it
    SKUA_DESYNC = 8       // a world's hash is not the one that was recorded
} skua_result;

typedef struct skua_error {
    skua_result code;
    int line, column;  // in a text file, from 1; otherwise 0
    char message[512]; // UTF-8; names the argument or field, and the cause
} skua_error;

// Returns a short fixed name for a code, such as "bad handle".
SKUA_API const char *skua_result_name(skua_result code);

// Sine, cosine and arctangent with the same bits on every machine, unlike those of the C library. They are within
// 3e-7 of the true value. An angle that is not finite or beyond SKUA_MAX_ANGLE counts as zero.
SKUA_API float skua_sin(float angle);
SKUA_API float skua_cos(float angle);
SKUA_API float skua_atan2(float y, float x);

#endif
