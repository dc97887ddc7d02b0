// Materials, and what two of them give a contact.
#ifndef SKUA_WORLD_MATERIAL_H
#define SKUA_WORLD_MATERIAL_H

#include "world/world.h"

bool sk_check_material(skua_world *world, const skua_material *material);

// What the materials of two parts' shapes give a contact between them. Safe on any worker.
surface_material sk_mix_materials(const skua_world *world, uint32_t part_a, uint32_t part_b);

static inline uint64_t key_of_materials(uint32_t a, uint32_t b) { return a < b ? pair_key(a, b) : pair_key(b, a); }

#endif
