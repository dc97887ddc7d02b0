// Contacts as users see them.
#ifndef SKUA_WORLD_CONTACTS_H
#define SKUA_WORLD_CONTACTS_H

#include "world/objects.h"

// For an end that a lookup of pairs gave.
static inline contact_pair *pair_of_end(const skua_world *world, uint32_t end) {
    return &world->pairs.items[end / 2 - 1];
}

typedef struct contact_place {
    vec2 point;  // the first
    vec2 normal; // from a to b
} contact_place;

// In the world, as the step that solved it began. Anchors turn with their bodies, so a rolling one has since moved on.
contact_place sk_contact_place(const skua_world *world, const contact_pair *pair, const contact *contact);

// Describes the contact for one of its bodies. False if the shapes do not touch, or have been changed since.
bool sk_describe_contact(const skua_world *world, const contact_pair *pair, const contact *contact, uint32_t body_id,
                         skua_contact *out);

#endif
