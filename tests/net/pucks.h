// A small game for the tests of sessions: each player pushes a puck, fires a gun, and can leap far away.
#ifndef SKUA_TESTS_NET_PUCKS_H
#define SKUA_TESTS_NET_PUCKS_H

#include "support/stage.h"

enum { PUCK_SEATS = 8, SHOT = 1, RELOAD_TICKS = 5, LEAP_METRES = 50 };
enum { FIRE = 1, LEAP = 2, RESPAWN = 4 };

typedef struct controls {
    int8_t x, y;
    uint8_t buttons, spare;
} controls;

typedef struct puck {
    skua_body body;
    uint32_t reloading;                    // ticks
    uint32_t ticks_in[SKUA_SEAT_LEFT + 1]; // each state
    uint32_t presses;                      // of FIRE
    controls last;
} puck;

static inline puck *pucks_of(skua_world *world) { return skua_world_get_data(world, NULL); }

static inline skua_result play_puck(skua_world *world, puck *puck, uint32_t seat, uint8_t state, controls input) {
    puck->ticks_in[state]++;
    puck->presses += input.buttons & ~puck->last.buttons & FIRE;
    uint8_t pressed = input.buttons & ~puck->last.buttons;
    puck->last = input;
    if (puck->body.id && (state == SKUA_SEAT_LEFT || pressed & RESPAWN)) {
        skua_body_destroy(world, puck->body);
        puck->body.id = 0;
    }
    if (state == SKUA_SEAT_EMPTY || state == SKUA_SEAT_LEFT) return SKUA_OK;
    skua_vec2 home = {(float)seat, 0};
    if (!puck->body.id) {
        puck->body = skua_body_create(world, BODY(.position = home));
        if (!puck->body.id || !skua_shape_add_circle(world, puck->body, &(skua_circle){.radius = 0.4F}, NULL).id)
            return skua_world_get_error(world)->code;
    }
    skua_body_state now = skua_body_get_state(world, puck->body);
    if (pressed & LEAP) skua_body_teleport(world, puck->body, (skua_vec2){home.x, LEAP_METRES}, 0);
    skua_vec2 push = {(float)input.x / 32 + home.x - now.position.x - now.velocity.x,
                      (float)input.y / 32 - now.position.y - now.velocity.y};
    skua_body_apply_force(world, puck->body, push);
    if (puck->reloading) puck->reloading--;
    if (puck->reloading || !(input.buttons & FIRE)) return SKUA_OK;
    puck->reloading = RELOAD_TICKS;
    return skua_world_emit(world, &(skua_game_event){SHOT, seat, .point = now.position});
}

static inline skua_result tick_pucks(void *context, skua_world *world, const void *input, size_t size) {
    (void)context;
    const uint8_t *at = input;
    for (uint32_t seat = 0; seat < size / (1 + sizeof(controls)) && seat < PUCK_SEATS; seat++) {
        controls given;
        memcpy(&given, at + 1, sizeof given);
        skua_result result = play_puck(world, &pucks_of(world)[seat], seat, at[0], given);
        if (result != SKUA_OK) return result;
        at += 1 + sizeof given;
    }
    return skua_world_step(world, 1 / skua_world_get(world).hz);
}

static const skua_game pucks = {"pucks", 1, tick_pucks};

#endif
