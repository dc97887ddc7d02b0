// The table of random calls, which covers every function of the public API that changes a world. A new feature joins
// the rollback tests, and the comparison of targets, by adding rows to the table in calls.c.
//
// Rows run on every target, so they do without cmocka. They roll the dice once in a statement at most, because C leaves
// the order of arguments and initialisers to the compiler.
#ifndef SKUA_TESTS_CALLS_H
#define SKUA_TESTS_CALLS_H

#include "support/digest.h"
#include "support/random.h"

#include <skua/skua.h>

// m. The closed pens stand in a row on y = 0, the first centred on the origin.
#define PEN_SPACING 10.0f
#define PEN_WIDTH 5.0f
#define PEN_HEIGHT 6.0f

// What a row works with, chosen afresh for each call. A handle is zero if the world has nothing of its kind.
typedef struct turn {
    skua_world *world;
    dice *dice;
    digest *answers; // for what the row reads, besides what it returns
    skua_body body, neighbor;
    skua_shape shape; // of `body`
    skua_joint joint;
    skua_generator generator;
    skua_vec2 place;  // in the open, near `body` if that is in a pen
    skua_vec2 vector; // up to 1 along each axis
    float amount;     // from -1 to 1
} turn;

typedef struct call {
    const char *name;
    int weight;                     // how often it is chosen, relative to the others
    bool (*make)(const turn *turn); // says whether the world accepted it
} call;

enum { MOST_ROWS = 256 };

extern const call random_calls[];
extern const int random_call_count;

// Gives or takes away the function of the rows' custom generators. A world that has been loaded needs it again.
void bind_random_forces(skua_world *world, bool bound);

// Rows that also furnish a new world.
bool create_random_body(const turn *turn);
bool create_random_joint(const turn *turn);
bool create_random_fluid(const turn *turn);
bool fill_random_fluid(const turn *turn);
bool lay_puddle(const turn *turn);

#endif
