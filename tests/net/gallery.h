// A shooting gallery for the tests of sessions. Each player's body runs along a line of its own, and fires bullets or a
// hitscan ray.
#ifndef SKUA_TESTS_NET_GALLERY_H
#define SKUA_TESTS_NET_GALLERY_H

#include "net/rig.h"

// Of `buttons`. `x` is the run, and the ray is aimed upwards from (`y` × 256 + `spare`) mm.
enum { BULLET = 1, RAY = 2, BLINK = 4 };
enum { GALLERY_SEATS = 2, RAY_HIT = 2, RAY_MISSED = 3, BULLET_TICKS = 40 };

#define RUNNER_RADIUS 0.15F // m
#define RUN_SPEED 6.0F      // m/s
#define BULLET_SPEED 20.0F  // m/s
#define LINE_GAP 1.0F       // m between the seats' lines
#define BLINK_METRES 2.0F

typedef struct shooter {
    skua_body body;
    uint32_t buttons, bullets;
} shooter;

static inline shooter *shooters_of(skua_world *world) { return skua_world_get_data(world, NULL); }

// A bullet's height tells whose it is. Nothing else does.
static inline void fire_bullet(skua_world *world, skua_vec2 from) {
    skua_body bullet = skua_body_create(world, BODY(.position = {from.x + 1, from.y}, .velocity = {BULLET_SPEED, 0},
                                                    .destroy_at = skua_world_get_step_count(world) + BULLET_TICKS));
    skua_shape_add_circle(world, bullet, &(skua_circle){0.05F}, SHAPE(.sensor = true, .density = 1));
}

static inline skua_result play_shooter(skua_world *world, int seat, uint8_t state, controls input) {
    shooter *own = &shooters_of(world)[seat];
    if (state == SKUA_SEAT_JOINED) {
        own->body = skua_body_create(world, BODY(SKUA_KINEMATIC, .position = {0, LINE_GAP * (float)seat}));
        skua_shape_add_circle(world, own->body, &(skua_circle){RUNNER_RADIUS}, NULL);
        assert_ok(skua_body_set_owner(world, own->body, seat));
    }
    if (!own->body.id) return SKUA_OK;
    const uint32_t pressed = input.buttons & ~own->buttons;
    const skua_vec2 at = position_of(world, own->body);
    own->buttons = input.buttons;
    skua_body_set_velocity(world, own->body, (skua_vec2){RUN_SPEED * (float)input.x, 0});
    if (pressed & BLINK) skua_body_teleport(world, own->body, (skua_vec2){at.x + BLINK_METRES, at.y}, 0);
    if (pressed & BULLET) own->bullets++, fire_bullet(world, at);
    if (!(pressed & RAY)) return SKUA_OK;
    const skua_vec2 from = {(float)(input.y * 256 + input.spare) / 1000, at.y + LINE_GAP / 2};
    const skua_cast_hit hit = skua_query_cast_ray_as_seen(world, seat, from, (skua_vec2){0, LINE_GAP}, NULL);
    assert_ok(hit.result);
    return skua_world_emit(world, &(skua_game_event){hit.body.id ? RAY_HIT : RAY_MISSED, (uint32_t)seat});
}

static inline skua_result tick_gallery(void *context, skua_world *world, const void *input, size_t size) {
    (void)context, (void)size;
    for (int seat = 0; seat < GALLERY_SEATS; seat++) {
        const uint8_t *at = (const uint8_t *)input + seat * (1 + sizeof(controls));
        controls given;
        memcpy(&given, at + 1, sizeof given);
        assert_ok(play_shooter(world, seat, at[0], given));
    }
    return skua_world_step(world, TICK);
}

static const skua_game gallery = {"gallery", 1, tick_gallery, .buttons = {[2] = BULLET | RAY | BLINK}};

static inline skua_world *new_gallery(void) {
    skua_world *world = new_space();
    assert_ok(skua_world_resize_data(world, GALLERY_SEATS * sizeof(shooter)));
    return world;
}

// Both seats are taken, in order, and the clocks have settled. The first has this view.
static inline rig *new_match_in(skua_world *world, weather link, skua_client_view view, skua_recorder *recorder) {
    rig *rig = rig_in(world, (skua_authority_def){&gallery, .seats = GALLERY_SEATS, .recorder = recorder});
    invite(rig, link, (skua_client_def){&gallery, .view = view});
    play(rig, 1);
    invite(rig, link, (skua_client_def){&gallery});
    play(rig, 3);
    return rig;
}

static inline rig *new_match(weather link, skua_client_view view) {
    return new_match_in(new_gallery(), link, view, NULL);
}

static inline skua_pose drawn_runner(const guest *guest, int seat) {
    return skua_client_get_pose(guest->client, shooters_of(guest->world)[seat].body);
}

#define AT_150_MS ((weather){SKUA_TRANSPORT_DATAGRAMS, 0.15F, 0.005F, 5})

#endif
