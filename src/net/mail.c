#include "net/mail.h"

#include "world/check.h"

#include <string.h>

bool sk_bag_letter(heap *heap, mailbag *bag, const letter *letter, const void *data) {
    if (!ARRAY_RESERVE(heap, *bag, bag->count + sizeof *letter + letter->size)) return false;
    memcpy(bag->items + bag->count, letter, sizeof *letter);
    if (letter->size) memcpy(bag->items + bag->count + sizeof *letter, data, letter->size);
    bag->count += (uint32_t)sizeof *letter + letter->size;
    return true;
}

static letter letter_at(const mailbag *bag, uint32_t at) {
    letter found;
    memcpy(&found, bag->items + at, sizeof found);
    return found;
}

void sk_write_letter(channel *channel, mailbag *bag) {
    const letter first = letter_at(bag, 0);
    byte_writer *out = sk_channel_begin(channel, MESSAGE_MAIL);
    sk_write_number(out, first.type);
    sk_write_number(out, (uint32_t)(first.seat - SKUA_HOST));
    sk_write_number(out, first.kind);
    sk_write_bytes(out, bag->items + sizeof first, first.size);
    bag->count -= (uint32_t)sizeof first + first.size;
    memmove(bag->items, bag->items + sizeof first + first.size, bag->count);
}

const uint8_t *sk_read_letter(byte_reader *message, letter *out) {
    *out = (letter){.type = sk_read_up_to(message, MAIL_DESYNC)};
    out->seat = (int32_t)sk_read_up_to(message, SKUA_MAX_SEATS - 1 - SKUA_HOST) + SKUA_HOST;
    out->kind = sk_read_up_to(message, UINT32_MAX);
    out->size = (uint32_t)message->left;
    return out->size <= SKUA_MAX_COMMAND ? read_bytes(message, out->size) : NULL;
}

void sk_inbox_free(heap *heap, inbox *inbox) {
    ARRAY_FREE(heap, inbox->arriving);
    ARRAY_FREE(heap, inbox->shown);
}

void sk_turn_inbox(inbox *inbox) {
    *inbox = (struct inbox){inbox->shown, inbox->arriving};
    inbox->arriving.count = 0;
}

int sk_list_inbox(skua_world *world, const inbox *inbox, skua_message *out, int capacity) {
    if (!check_output(world, out, capacity)) return 0;
    int count = 0;
    for (uint32_t at = 0; at < inbox->shown.count; count++) {
        const letter each = letter_at(&inbox->shown, at);
        const skua_bytes data = {inbox->shown.items + at + sizeof each, each.size};
        if (count < capacity)
            out[count] = (skua_message){each.peer, each.seat, each.kind, each.type == MAIL_REQUEST, data};
        at += (uint32_t)sizeof each + each.size;
    }
    return count;
}
