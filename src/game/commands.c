#include "game/commands.h"

#include "world/check.h"

#include <string.h>

// An entry is this, little-endian as every target is, and then its data.
typedef struct entry {
    uint32_t kind; // or a view's lag
    uint16_t size;
    int8_t seat;
    uint8_t is_view;
} entry;

_Static_assert(sizeof(entry) == 8, "replays and sessions hold entries as they are");

// Takes the next entry off the front, and returns its data, or NULL if no whole one is left.
static const uint8_t *next_entry(skua_bytes *left, entry *out) {
    if (left->size < sizeof *out) return NULL;
    const uint8_t *start = left->data;
    memcpy(out, start, sizeof *out);
    if (out->size > left->size - sizeof *out) return NULL;
    *left = (skua_bytes){start + sizeof *out + out->size, left->size - sizeof *out - out->size};
    return start + sizeof *out;
}

static bool is_seat(int seat) { return seat >= 0 && seat < SKUA_MAX_SEATS; }

bool sk_commands_are_sound(skua_bytes commands) {
    if (commands.size > SKUA_MAX_TICK_COMMANDS + SKUA_MAX_SEATS * sizeof(entry)) return false;
    for (entry each; next_entry(&commands, &each);) {
        if (each.is_view ? each.is_view > 1 || !is_seat(each.seat) || each.size || each.kind > MOST_LAG
                         : (!is_seat(each.seat) && each.seat != SKUA_HOST) || each.size > SKUA_MAX_COMMAND)
            return false;
    }
    return !commands.size;
}

bool sk_check_seat_or_host(skua_world *world, int seat) {
    return is_seat(seat) || seat == SKUA_HOST ||
           !sk_refuse(world, SKUA_BAD_ARGUMENT, "seat is %d; it must be SKUA_HOST, or from 0 to %d", seat,
                      SKUA_MAX_SEATS - 1);
}

bool sk_check_command_data(skua_world *world, const void *data, size_t size) {
    if (size > SKUA_MAX_COMMAND)
        return !sk_refuse(world, SKUA_OVER_LIMIT, "size is %zu bytes; the limit is %d", size, SKUA_MAX_COMMAND);
    return sk_check(world, data || !size, "data is NULL, but size is not 0");
}

static bool queue_bytes(skua_world *world, const void *bytes, size_t size, size_t more_to_come) {
    uint32_t count = world->queued_commands.count;
    if (!ARRAY_RESERVE(&world->heap, world->queued_commands, count + size + more_to_come))
        return !sk_out_of_memory(world);
    if (size) memcpy(world->queued_commands.items + count, bytes, size);
    world->queued_commands.count += (uint32_t)size;
    return true;
}

bool sk_set_queued_commands(skua_world *world, skua_bytes commands) {
    world->queued_commands.count = 0;
    return queue_bytes(world, commands.data, commands.size, 0);
}

bool sk_queue_view(skua_world *world, uint32_t seat, uint32_t lag) {
    return queue_bytes(world, &(entry){lag, 0, (int8_t)seat, true}, sizeof(entry), 0);
}

skua_result skua_world_queue_command(skua_world *world, int seat, uint32_t kind, const void *data, size_t size) {
    if (!world || !sk_check_seat_or_host(world, seat) || !sk_check_command_data(world, data, size) ||
        !sk_check(world, !world->ticking, "a command cannot be queued during a tick, where a rollback would repeat it"))
        return refusal(world);
    if (world->queued_commands.count + sizeof(entry) + size > SKUA_MAX_TICK_COMMANDS)
        return sk_refuse(world, SKUA_OVER_LIMIT, "a tick can have at most %d bytes of commands",
                         SKUA_MAX_TICK_COMMANDS);
    return queue_bytes(world, &(entry){kind, (uint16_t)size, (int8_t)seat}, sizeof(entry), size) &&
                   queue_bytes(world, data, size, 0)
               ? SKUA_OK
               : refusal(world);
}

int sk_list_commands(skua_bytes commands, skua_command *out, int capacity) {
    int count = 0;
    entry each;
    for (const uint8_t *data; (data = next_entry(&commands, &each)); count += !each.is_view)
        if (!each.is_view && count < capacity) out[count] = (skua_command){each.seat, each.kind, {data, each.size}};
    return count;
}

int skua_world_get_commands(skua_world *world, skua_command *out, int capacity) {
    if (!world || !check_output(world, out, capacity) ||
        !sk_check(world, world->ticking, "commands can be read only during skua_world_tick"))
        return 0;
    return sk_list_commands((skua_bytes){world->commands.items, world->commands.count}, out, capacity);
}

uint32_t sk_view_lag(const skua_world *world, int seat) {
    skua_bytes left = {world->commands.items, world->ticking ? world->commands.count : 0};
    for (entry each; next_entry(&left, &each);)
        if (each.is_view && each.seat == seat) return each.kind;
    return 0;
}
