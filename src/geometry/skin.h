// Lines an outline with capsules, end to end and just inside it.
#ifndef SKUA_GEOMETRY_SKIN_H
#define SKUA_GEOMETRY_SKIN_H

#include "geometry/ring_polygon.h"

#include <skua/soft.h>

typedef struct skin_capsule {
    vec2 center, half; // its core runs from center - half to center + half
    float radius;
    float share; // of the skin's mass
} skin_capsule;

typedef struct skin {
    uint32_t count;
    vec2 points[SKUA_MAX_SKIN_LINKS]; // capsule i lines the edge that starts at point i
    skin_capsule capsules[SKUA_MAX_SKIN_LINKS];
} skin;

// The spacing that suits an outline.
float sk_skin_spacing(float perimeter, float area);

// Sets the points: on a circle round the origin, or along a simple anticlockwise outline, of which it keeps the corners
// and drops what is too fine for the spacing. False if that takes too many.
bool sk_skin_circle(skin *skin, float radius, float spacing);
bool sk_skin_outline(skin *skin, const vec2 *points, uint32_t count, float spacing);

// Sets the capsules from the points. Their shares put the centre of mass where the area has it.
void sk_skin_line(skin *skin);

#endif
