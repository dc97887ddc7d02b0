// The parts of the reader of Skua's own scene format.
#ifndef SKUA_IO_SCENE_H
#define SKUA_IO_SCENE_H

#include "io/loader/loader.h"

// Reads "name", for the body that is to be added next.
const char *sk_scene_body_name(fields *body);

// Reads "color" as 0xRRGGBB.
uint32_t sk_scene_color(fields *fields, uint32_t fallback);

// Adds a list of shapes to a body of `world`; `color` is for those that give none.
void sk_scene_add_shapes(loader *loader, const json_value *list, skua_world *world, skua_body body, uint32_t color);

// Reads the keys of a material. Those that are absent stay as they are.
skua_material sk_scene_material(fields *fields, skua_material material);

// Reads a tile map's own keys, closes the object and adds the shape. `def` has a material.
skua_shape sk_scene_add_tile_map(fields *fields, skua_world *world, skua_body body, const skua_shape_def *def);

// Reads "ignore", or its complement "mask".
uint32_t sk_scene_ignore(fields *fields);

// Reads "category", "group" and those.
skua_filter sk_scene_filter(fields *fields);

// A list of the scene, whose entries others refer to by name or by index.
typedef struct directory {
    const char *noun, *key; // "body" and "bodies"
    const json_name *names; // sorted
    uint32_t name_count, count;
} directory;

// Returns the index that a reference stands for. It is in range unless the loader has failed.
uint32_t sk_scene_look_up(loader *loader, const directory *directory, const json_value *reference);

// Returns the body with this name or index. NULL gives a zero handle.
skua_body sk_scene_find_body(loader *loader, const json_value *reference);

void sk_scene_add_material_pairs(loader *loader, const json_value *list);
void sk_scene_add_ignored_pairs(loader *loader, const json_value *list);
void sk_scene_add_joints(loader *loader, const json_value *list);
void sk_scene_add_character(loader *loader, const json_value *object);
void sk_scene_add_fluid(loader *loader, const json_value *object);
void sk_scene_add_drain(loader *loader, const json_value *object);
void sk_scene_add_soft_bodies(loader *loader, const json_value *list, bool are_ropes);
void sk_scene_add_force(loader *loader, const json_value *object);

// Read "flight" with "engine", "pitch" and "faces_left"; and "airframe". What is not given is the preset's.
skua_flight sk_scene_flight(fields *owner, skua_flight_controls *controls, bool *faces_left);
skua_airframe sk_scene_airframe(fields *owner);

// Reads a vector that is not zero. Its absence gives zero.
vec2 sk_scene_direction(fields *fields, const char *key);

// Reads [[left, bottom], [right, top]]. NULL gives zeros.
bounds sk_scene_box(loader *loader, const json_value *value);
// Reads a list of points into the loader's, and returns how many there are.
int sk_scene_outline(loader *loader, const json_value *points);

// Reads a list of exactly `count` points. NULL leaves them as they are.
void sk_scene_points(loader *loader, const json_value *list, vec2 *points, uint32_t count);

#endif
