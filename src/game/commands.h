// A tick's commands, and how far back each seat's view was, as one string of bytes. Sessions send it and replays store
// it.
//
// The world holds that of the running or the last tick, and that which is queued for the next. Both are input, not
// state.
#ifndef SKUA_GAME_COMMANDS_H
#define SKUA_GAME_COMMANDS_H

#include "world/world.h"

// A view's lag is in these parts of a tick.
enum { LAG_PARTS = 16, MOST_LAG = MOST_REWIND_TICKS * LAG_PARTS };

// Whether they are whole entries, with seats and sizes in range. The calls below take no others.
bool sk_commands_are_sound(skua_bytes commands);

// Checks the arguments of a command or a message. False once it has recorded a refusal.
bool sk_check_seat_or_host(skua_world *world, int seat);
bool sk_check_command_data(skua_world *world, const void *data, size_t size);

// These return false once they have recorded that there is no memory. The first replaces what is queued.
bool sk_set_queued_commands(skua_world *world, skua_bytes commands);
bool sk_queue_view(skua_world *world, uint32_t seat, uint32_t lag);

static inline skua_bytes queued_commands(const skua_world *world) {
    return (skua_bytes){world->queued_commands.items, world->queued_commands.count};
}

// Those of the tick that the world has just been through, or none.
static inline skua_bytes last_commands(const skua_world *world) {
    return (skua_bytes){world->commands.items,
                        world->commands_step == world->globals.step_count ? world->commands.count : 0};
}

// As skua_world_get_commands.
int sk_list_commands(skua_bytes commands, skua_command *out, int capacity);

// In the running tick; 0 if the seat saw the present.
uint32_t sk_view_lag(const skua_world *world, int seat);

#endif
