// A hero: how it runs and jumps, and its life and death.
#include "course.h"

#define RUN_SPEED 7.5f         // m/s
#define PUSH_SPEED 3.5f        // m/s, so that a crate feels heavy
#define ACCELERATION 70.0f     // m/s²: full speed in 6 ticks, and a stop within 0.4 m
#define AIR_ACCELERATION 48.0f // m/s²
#define JUMP_SPEED 16.8f       // m/s: v² / 2g is 3.2 m, which clears three cells
#define JUMP_CUT 0.5f         // of the speed, so a tap rises a quarter as far, and with its first ticks clears one cell
#define MAX_FALL_SPEED 21.0f  // m/s, at which the camera still shows where it will land
#define PUSH_FORCE 1100.0f    // N: enough for one crate, and not for two
#define ROPE_JUMP_SPEED 14.0f // m/s upwards, added to a swing that is rising
#define CORNER_NUDGE 0.3f     // m: a jump slips past any corner that is not over the middle of the head
#define SOFT_LANDING 3.0f     // m/s, below which a landing is no event

// Gravity is a share of itself near the top of a jump that is held, which gives time to aim. On the way down it is
// more, so that a jump ends crisply.
#define APEX_SPEED 2.5f // m/s
#define APEX_GRAVITY 0.55f
#define FALL_GRAVITY 1.35f

void plat_spawn(play *play, int seat) {
    hero *hero = &play->heroes[seat];
    skua_character_def def = skua_character_defaults();
    def.position = foot_of(&play->props[hero->checkpoint]);
    def.size = (skua_vec2){HERO_WIDTH, HERO_HEIGHT};
    def.mass = HERO_MASS;
    def.acceleration = ACCELERATION, def.air_acceleration = AIR_ACCELERATION;
    def.max_fall_speed = MAX_FALL_SPEED;
    def.jump_cut = JUMP_CUT;
    def.corner_nudge = CORNER_NUDGE;
    def.push_force = PUSH_FORCE;
    def.filter.category = def.filter.ignore = CREATURE;
    def.name = "hero";
    hero->body = skua_character_create(play->world, &def);
    if (!was_made(play, hero->body.id)) return;
    attempt(play, skua_body_set_owner(play->world, hero->body, seat));
    tell(play, PLATFORMER_SPAWNED, seat, 0, def.position, 0);
}

void plat_remove_body(play *play, int seat) {
    hero *hero = &play->heroes[seat];
    if (hero->body.id) attempt(play, skua_body_destroy(play->world, hero->body));
    hero->body = (skua_body){0};
    hero->grip = (skua_joint){0};
    hero->motion &= RISING;
}

void plat_kill(play *play, int seat, platformer_event_kind cause) {
    hero *hero = &play->heroes[seat];
    hero->died_at = skua_body_get_state(play->world, hero->body).position;
    hero->deaths += hero->deaths < MAX_COUNT && !hero->finished;
    hero->respawn = RESPAWN_TICKS;
    plat_remove_body(play, seat);
    tell(play, cause, seat, 0, hero->died_at, 0);
}

void plat_launch(play *play, int seat, float speed) {
    skua_body body = play->heroes[seat].body;
    skua_vec2 velocity = {skua_body_get_state(play->world, body).velocity.x, speed};
    attempt(play, skua_body_set_velocity(play->world, body, velocity));
}

static void shape_fall(play *play, const hero *hero, const skua_character_state *state) {
    float rise = state->velocity.y;
    float share = hero->holds_jump && within(rise, APEX_SPEED) ? APEX_GRAVITY : rise < 0 ? FALL_GRAVITY : 1;
    attempt(play, skua_body_apply_force(play->world, hero->body, (skua_vec2){0, (1 - share) * HERO_MASS * GRAVITY}));
}

static void swing(play *play, int seat, const skua_character_state *state, bool down, bool pressed) {
    if (!pressed && !down) {
        plat_slide_down(play, seat);
        return;
    }
    plat_let_go(play, seat);
    if (!pressed) return;
    plat_launch(play, seat, most(state->velocity.y, 0) / 2 + ROPE_JUMP_SPEED);
    tell(play, PLATFORMER_JUMPED, seat, 0, state->position, 0);
}

void plat_control(play *play, int seat, platformer_input input, bool pressed) {
    hero *hero = &play->heroes[seat];
    skua_world *world = play->world;
    skua_character_state state = skua_character_get_state(world, hero->body);
    hero->running = input.run != 0;
    hero->motion = (hero->motion & ~RISING) | (state.velocity.y > 0 || pressed ? RISING : 0);
    if (hero->running) hero->leftward = input.run < 0;
    count_down(&hero->regrab);
    // Until the rope is taut, letting go of the stick would brake the hero and spoil the swing.
    bool coasts = !hero->running && hero->grip.id && plat_is_sliding(play, hero);
    float depth = plat_depth(world, state.position), pace = plat_feel_water(play, seat, &state, depth, pressed);
    float speed = input.run * (is_pushing(hero, &state) ? PUSH_SPEED : pace * RUN_SPEED);
    if (!coasts) attempt(play, skua_character_run(world, hero->body, speed));
    if (hero->grip.id) {
        swing(play, seat, &state, input.down, pressed);
        return;
    }
    if (input.down && state.grounded) attempt(play, skua_body_drop_through(world, hero->body));
    if (hero->motion & SWIMMING) {
        plat_swim(play, seat, &state, (swimmer){depth, speed, input.down, pressed});
        return;
    }
    if (pressed) attempt(play, skua_character_jump(world, hero->body, JUMP_SPEED));
    if (!input.jump) attempt(play, skua_character_end_jump(world, hero->body));
    if (state.grounded) return;
    shape_fall(play, hero, &state);
    if (!input.down && !hero->regrab) plat_try_grab(play, seat);
}

void plat_judge(play *play, int seat) {
    hero *hero = &play->heroes[seat];
    skua_character_state state = skua_character_get_state(play->world, hero->body);
    if (state.crushed || state.position.y + HERO_HEIGHT / 2 < sea_level(play)) {
        plat_kill(play, seat, state.crushed ? PLATFORMER_HURT : PLATFORMER_SANK);
        return;
    }
    if (state.jumped) tell(play, PLATFORMER_JUMPED, seat, 0, state.position, 0);
    if (state.landing_speed > SOFT_LANDING) tell(play, PLATFORMER_LANDED, seat, 0, state.position, state.landing_speed);
    if (state.grounded && hero->grip.id) plat_let_go(play, seat);
    plat_touch_tiles(play, seat, &state);
    plat_touch_props(play, seat, &state);
}
