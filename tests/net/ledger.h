// Pucks that also keep a ledger of their commands, in the random generator: every one, and its order, changes it.
#ifndef SKUA_TESTS_NET_LEDGER_H
#define SKUA_TESTS_NET_LEDGER_H

#include "net/rig.h"

enum { COMMANDED = 7 }; // an event whose subject is the command's seat, and whose object is its kind

static inline skua_result tick_commanded(void *context, skua_world *world, const void *input, size_t size) {
    skua_command commands[64];
    const int count = skua_world_get_commands(world, commands, LENGTH(commands));
    for (int i = 0; i < count; i++) {
        uint64_t sum = skua_random_bits(world) + commands[i].kind;
        for (size_t at = 0; at < commands[i].data.size; at++)
            sum = sum * 31 + ((const uint8_t *)commands[i].data.data)[at];
        skua_random_seed(world, sum);
        assert_ok(skua_world_emit(world, &(skua_game_event){COMMANDED, (uint32_t)commands[i].seat, commands[i].kind,
                                                            .value = (float)commands[i].data.size}));
    }
    return tick_pucks(context, world, input, size);
}

static const skua_game commanded = {"pucks", 1, tick_commanded};

#endif
