// Reads a world through every getter of the public API. A new getter joins the rollback tests in survey.c.
#ifndef SKUA_TESTS_SURVEY_H
#define SKUA_TESTS_SURVEY_H

#include "support/digest.h"

#include <skua/skua.h>

enum { MOST_LISTED = 512 }; // objects of one kind that are surveyed, or chosen from for a random call

// Returns a digest of all the answers but the world's hash, of which it is an independent check.
uint64_t survey(skua_world *world);
void survey_into(skua_world *world, digest *out);

// Adds the answers of every query at a place, and of every cast from there.
void survey_place(skua_world *world, skua_vec2 place, skua_vec2 move, const skua_query_filter *filter, digest *out);

// Everything that can be read from a soft body or a rope. (soft_calls.c)
void survey_soft_body(skua_world *world, skua_body hub, digest *out);

#endif
