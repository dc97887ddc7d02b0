// The platformer's bundled levels under its host, on the simulated link.
#ifndef SKUA_TESTS_HOSTING_H
#define SKUA_TESTS_HOSTING_H

#include "net/rig.h"

#include "route.h"

#include <platformer/host.h>

enum { LEVELS = 3, SEATS = PLATFORMER_ROOM_SEATS };

static const char *const level_names[LEVELS] = {"1-sea-meadow", "2-smugglers-cove", "3-lighthouse"};

static inline void start_levels(skua_world *levels[LEVELS]) {
    for (int i = 0; i < LEVELS; i++) levels[i] = start_level(level_names[i], SEATS);
}

static inline void finish_levels(skua_world *levels[LEVELS]) {
    for (int i = 0; i < LEVELS; i++) finish(levels[i]);
}

// The guest has every level, as the page does.
static inline guest *invite_with_levels(rig *rig, skua_world *levels[LEVELS], weather weather, skua_client_def def) {
    def.game = platformer_game(), def.input_size = PLATFORMER_INPUT_SIZE;
    guest *guest = invite_into(rig, new_space(), weather, def);
    for (int i = 0; i < LEVELS; i++) assert_ok(skua_client_add_level(guest->client, levels[i]));
    return guest;
}

static inline void say(const guest *guest, const char *line) {
    assert_ok(skua_client_send(guest->client, PLATFORMER_CHAT, line, strlen(line)));
}

static inline void ask_for_level(const guest *guest, int number) {
    assert_ok(skua_client_request(guest->client, PLATFORMER_CHOOSE_LEVEL, &(uint8_t){(uint8_t)number}, 1));
}

#endif
