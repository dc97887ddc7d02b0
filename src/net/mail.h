// Messages that are no part of the simulation, while they wait to be sent or to be read.
#ifndef SKUA_NET_MAIL_H
#define SKUA_NET_MAIL_H

#include "net/channel.h"
#include "world/world.h"

typedef struct letter {
    skua_peer peer;
    int32_t seat;
    uint32_t kind, size;
    mail_type type;
} letter;

// Each letter, and then its data. Zeros are an empty one.
typedef ARRAY(uint8_t) mailbag;

// Adds all of it, or nothing if there is no memory.
bool sk_bag_letter(heap *heap, mailbag *bag, const letter *letter, const void *data);

// Composes the first letter, and takes it out.
void sk_write_letter(channel *channel, mailbag *bag);

// Returns the data of a message's letter, or NULL if it is malformed. The peer is left zero.
const uint8_t *sk_read_letter(byte_reader *message, letter *out);

typedef struct inbox {
    mailbag arriving, shown; // since the last advance, and before it
} inbox;

void sk_inbox_free(heap *heap, inbox *inbox);

// At an advance.
void sk_turn_inbox(inbox *inbox);

// As skua_authority_get_messages.
int sk_list_inbox(skua_world *world, const inbox *inbox, skua_message *out, int capacity);

#endif
