// Soft bodies: jellies, balloons and ropes.
//
// Each is a row of ordinary bodies, its links, and one more body, its hub, which is its handle and has its name and
// user data. Contacts, events and queries report the links. These calls on the hub act on the whole: skua_body_destroy,
// _set, _teleport, _set_velocity, _set_angular_velocity and _set_ignored. So do a query's `ignore_body`, and on a
// jelly or a balloon skua_body_drop_through and generators.
//
// A jelly's or a balloon's links are its skin. Its hub has no shape, and keeps to the skin's mean position and angle,
// so joints, forces and impulses on the hub move all of it. A rope's hub is static, and takes no joints.
#ifndef SKUA_SOFT_H
#define SKUA_SOFT_H

#include "shape.h"

#define SKUA_MAX_SKIN_LINKS 256
#define SKUA_MAX_ROPE_LINKS 1024

typedef enum skua_soft_type {
    SKUA_SOFT_JELLY = 0,   // keeps its area, and springs back to its outline
    SKUA_SOFT_BALLOON = 1, // keeps its area, and is held round by the pressure in its skin
    SKUA_SOFT_ROPE = 2     // made by skua_rope_create
} skua_soft_type;

// Stiffness and pressure act up to what four times the world's substeps can resolve, and are stable beyond that.
typedef struct skua_soft_body_def {
    skua_soft_type type;
    // Give either a jelly's outline in its own frame, as for a polygon, or the radius of a circle round its origin.
    const skua_vec2 *points;
    int count;
    float radius;
    skua_vec2 position; // of its origin
    float angle;
    skua_vec2 velocity;
    float spacing;  // m along the outline for each link; default SKUA_AUTO: 24 links, or more if it is slender
    float hertz;    // at which it wobbles; default SKUA_AUTO, with which its own weight squashes it by 1 to 3%
    float damping;  // of that, as a ratio: 1 is critical; default 0.2
    float pressure; // N/m, of a balloon at rest; default SKUA_AUTO, which is four times its weight over its width
    uint64_t user_data;
    const char *name;   // UTF-8, copied; need not be unique
    bool from_defaults; // set by skua_soft_body_defaults; leave it as it is
} skua_soft_body_def;

SKUA_API skua_soft_body_def skua_soft_body_defaults(void);

// Makes a jelly or a balloon, and returns its hub. `shape` may be NULL: every link gets it, and its density is that of
// the whole area. Refuses what skua_shape_add_polygon does, a spacing that needs over SKUA_MAX_SKIN_LINKS links, and a
// shape that is a sensor, one-way or without mass.
SKUA_API skua_body skua_soft_body_create(skua_world *world, const skua_soft_body_def *def, const skua_shape_def *shape);

typedef struct skua_rope_def {
    skua_vec2 anchor_a, anchor_b; // its ends, in the world
    skua_body a, b;               // what they are tied to; a zero handle means the world
    bool loose_a, loose_b;        // that end is not tied
    float length;                 // default SKUA_AUTO: as placed. A longer one starts as an arc that hangs down
    float radius;                 // default SKUA_AUTO, which is 2.5 cm
    float spacing;                // m for each link; default SKUA_AUTO, which is 20 cm, or less to make 8 links
    float linear_damping;         // 1/s, of its links; default 1
    float break_force;            // N beyond which it snaps, with a joint's break event; 0 for never
    uint64_t user_data;           // also that of its joints
    const char *name;             // UTF-8, copied; need not be unique
    bool from_defaults;           // set by skua_rope_defaults; leave it as it is
} skua_rope_def;

SKUA_API skua_rope_def skua_rope_defaults(void);

// Makes a rope of hinged links, and returns its hub. It collides with everything but itself, though links that start
// inside `a` or `b` ignore that body. `shape` is as above. Refuses a length below the distance between the anchors, and
// a loose end that is given a body.
SKUA_API skua_body skua_rope_create(skua_world *world, const skua_rope_def *def, const skua_shape_def *shape);

// Returns the hub of the soft body that this body is the hub or a link of, or a zero handle. It never records an error.
SKUA_API skua_body skua_soft_body_of(skua_world *world, skua_body body);

// Writes up to `capacity` hubs, ropes' too, in a repeatable order, and returns how many there are.
SKUA_API int skua_world_get_soft_bodies(skua_world *world, skua_body *out, int capacity);

// The calls below take a hub or any of its links.

typedef struct skua_soft_body_state {
    skua_soft_type type;
    int link_count;
    int piece_count;                // 1, until a rope is cut
    float mass;                     // kg, of the whole
    float area, rest_area;          // m², within the outline; 0 for a rope
    float hertz, damping, pressure; // as they were set, with the defaults filled in
} skua_soft_body_state;

SKUA_API skua_soft_body_state skua_soft_body_get_state(skua_world *world, skua_body body);

// Change a jelly or a balloon, and wake it. The second refuses a jelly; a pressure of 0 lets a balloon's air out.
SKUA_API skua_result skua_soft_body_set_stiffness(skua_world *world, skua_body body, float hertz, float damping);
SKUA_API skua_result skua_soft_body_set_pressure(skua_world *world, skua_body body, float pressure);

// Those that take `out` write up to `capacity` items, and return how many there are. `fraction` is as in
// skua_body_get_state_between: 1 gives the present.

// The links in order: anticlockwise, or from a to b. One that was destroyed is a zero handle. Destroying a link of a
// rope cuts it there. Destroying one of a skin destroys the whole, and skua_body_set refuses those.
SKUA_API int skua_soft_body_get_links(skua_world *world, skua_body body, skua_body *out, int capacity);

// The outline of a jelly or a balloon in the world, anticlockwise: the point at which each link starts.
SKUA_API int skua_soft_body_get_outline(skua_world *world, skua_body body, float fraction, skua_vec2 *out,
                                        int capacity);

typedef struct skua_mesh_vertex {
    skua_vec2 position; // in the world
    skua_vec2 rest;     // in the frame that the outline was given in, for texture coordinates
} skua_mesh_vertex;

typedef struct skua_triangle {
    int a, b, c; // indices of vertices, anticlockwise
} skua_triangle;

// A mesh that fills the outline. Its vertices are the outline's points, and then some inside that follow them. Only
// their positions ever change, so read the triangles once.
SKUA_API int skua_soft_body_get_vertices(skua_world *world, skua_body body, float fraction, skua_mesh_vertex *out,
                                         int capacity);
SKUA_API int skua_soft_body_get_triangles(skua_world *world, skua_body body, skua_triangle *out, int capacity);

// The line through one piece of a rope, counted from a. Refuses a piece that it does not have.
SKUA_API int skua_rope_get_points(skua_world *world, skua_body rope, int piece, float fraction, skua_vec2 *out,
                                  int capacity);

// Cuts a rope where link number `link` starts: 0 unties a, and the number of links unties b. Cutting again does
// nothing.
SKUA_API skua_result skua_rope_cut(skua_world *world, skua_body rope, int link);

// Cuts every rope that the line crosses, at the nearer end of each link that it does. Returns the number of cuts, or
// -1 if refused.
SKUA_API int skua_world_cut_ropes(skua_world *world, skua_vec2 from, skua_vec2 to);

#endif
