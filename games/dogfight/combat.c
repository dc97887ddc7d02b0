// Guns, damage, deaths and the score.
#include "match.h"

enum {
    RELOAD_TICKS = 10,
    SHOT_HEAT = 50, // against FULL_HEAT: a burst of about three seconds jams the gun
    COOLING = 2,    // in each tick
    UNJAM_HEAT = FULL_HEAT / 2,
    BULLET_DAMAGE = 15,
    GRUDGE_TICKS = 5 * SECOND,
    RESPAWN_TICKS = 3 * SECOND,
    KILL_POINTS = 100,
    CRASH_POINTS = -50
};

_Static_assert(BULLET_TICKS < BULLETS_A_SEAT * RELOAD_TICKS, "a bullet is gone before its place in the ring is needed");

#define MUZZLE 2.2f // m ahead of the origin
// A 300 m/s round is slowed as by SKUA_SAME_TIME. Its mass is not scaled up: with its real energy it would outweigh
// the airplane that it hits.
#define BULLET_GRAVITY (MUZZLE_SPEED / 300)
#define BULLET_MASS 0.004f // kg
#define OUTER_EDGE 215.0f  // m from the middle, where the terrain is about to end
#define BURIED (-2.0f)     // m of altitude

// A blow is harmless up to a speed, and beyond that takes some health for each m/s.
typedef struct toughness {
    float safe_speed, damage;
} toughness;

static const toughness WHEEL_ON_GROUND = {4.5f, 10}, CHASSIS_ON_GROUND = {1, 16}, ON_CRATE = {5, 1};

static void shoot(arena *arena, int index) {
    seat *seat = &arena->match->seats[index];
    const sighting *seen = &arena->seen[index];
    skua_body_def def = {.position = plus(seen->position, times(seen->nose, MUZZLE)),
                         .velocity = plus(seen->velocity, times(seen->nose, MUZZLE_SPEED)),
                         .gravity_scale = BULLET_GRAVITY,
                         .fixed_rotation = true,
                         .bullet = true,
                         .mass.mass = BULLET_MASS,
                         .destroy_at = arena->tick + BULLET_TICKS};
    skua_shape_def lead = {.filter = {.category = BULLET, .ignore = BULLET, .group = -1 - index},
                           .report_contacts = true,
                           .user_data = tag_of(BULLET, index)};
    skua_body bullet = skua_body_create(arena->world, &def);
    expect(arena, bullet.id && skua_shape_add_circle(arena->world, bullet, &(skua_circle){BULLET_RADIUS}, &lead).id);
    seat->bullets[seat->next_bullet] = bullet;
    seat->next_bullet = (seat->next_bullet + 1) % BULLETS_A_SEAT;
    dog_tell(arena, (skua_game_event){DOGFIGHT_FIRED, index, .point = def.position, .vector = def.velocity});
}

void dog_work_gun(arena *arena, int index, bool fire) {
    flight *flight = flight_of(arena, index);
    count_down(&flight->reload);
    flight->heat = flight->heat > COOLING ? flight->heat - COOLING : 0;
    if (flight->heat <= UNJAM_HEAT) flight->jammed = false;
    if (!fire || flight->reload || flight->jammed) return;
    shoot(arena, index);
    flight->reload = RELOAD_TICKS;
    flight->shield = 0;
    flight->heat += SHOT_HEAT;
    if (flight->heat < FULL_HEAT) return;
    flight->heat = FULL_HEAT;
    flight->jammed = true;
    dog_tell(arena, dog_about(arena, index, DOGFIGHT_JAMMED));
}

// Returns the share of its whole health that it lost.
static float harm(flight *flight, float damage) {
    int lost = (int)least(most(damage, 0), flight->health);
    flight->health -= lost;
    return (float)lost / FULL_HEALTH;
}

static void land_bullet(arena *arena, skua_body bullet, int shooter, uint64_t struck) {
    if (!skua_body_exists(arena->world, bullet)) return; // it met two things at once
    skua_game_event event = dog_about(arena, shooter, DOGFIGHT_MISSED);
    if (tag_is(struck, CRATE)) event.object = 1 + index_in(struck);
    if (tag_is(struck, AIRPLANE)) {
        flight *victim = flight_of(arena, seat_in(struck));
        event = dog_about(arena, seat_in(struck), DOGFIGHT_HIT);
        event.object = shooter;
        event.value = harm(victim, victim->shield ? 0 : BULLET_DAMAGE);
        if (event.value > 0) victim->attacker = shooter, victim->grudge = GRUDGE_TICKS;
    }
    event.point = skua_body_get_state(arena->world, bullet).position;
    attempt(arena, skua_body_destroy(arena->world, bullet));
    dog_tell(arena, event);
}

// The pair, with the shape of this kind first if it has one.
static skua_touch_event led_by(skua_touch_event pair, thing thing) {
    if (tag_is(pair.user_data_a, thing)) return pair;
    return (skua_touch_event){pair.b, pair.a, pair.body_b, pair.body_a, pair.user_data_b, pair.user_data_a};
}

static void bump(arena *arena, const skua_hit_event *hit) {
    skua_touch_event pair = led_by(hit->pair, AIRPLANE);
    if (!tag_is(pair.user_data_a, AIRPLANE) || tag_is(pair.user_data_b, BULLET)) return;
    int index = seat_in(pair.user_data_a);
    flight *flight = flight_of(arena, index);
    toughness toughness = pair.body_a.id == flight->airplane.chassis.id ? CHASSIS_ON_GROUND : WHEEL_ON_GROUND;
    if (tag_is(pair.user_data_b, CRATE)) toughness = ON_CRATE;
    skua_game_event event = dog_about(arena, index, DOGFIGHT_BUMPED);
    event.point = hit->point;
    event.value = harm(flight, (hit->speed - toughness.safe_speed) * toughness.damage);
    dog_tell(arena, event);
}

static void add_up(int32_t *total, int32_t change) {
    *total += change;
    if (*total < 0) *total = 0;
    if (*total > MAX_SCORE) *total = MAX_SCORE;
}

static void wreck(arena *arena, int index) {
    seat *victim = &arena->match->seats[index], *attacker = &arena->match->seats[victim->flight.attacker];
    bool shot_down = victim->flight.grudge > 0;
    skua_game_event event = dog_about(arena, index, shot_down ? DOGFIGHT_SHOT_DOWN : DOGFIGHT_CRASHED);
    if (shot_down) {
        event.object = victim->flight.attacker;
        add_up(&attacker->kills, 1);
        add_up(&attacker->score, KILL_POINTS);
    } else {
        add_up(&victim->score, CRASH_POINTS);
    }
    add_up(&victim->deaths, 1);
    victim->respawn = RESPAWN_TICKS;
    dog_tell(arena, event);
    dog_remove_airplane(arena, index);
}

void dog_take_damage(arena *arena) {
    skua_events events = skua_world_get_events(arena->world);
    for (int i = 0; i < events.contact_begin_count; i++) {
        skua_touch_event pair = led_by(events.contact_begins[i], BULLET);
        if (tag_is(pair.user_data_a, BULLET))
            land_bullet(arena, pair.body_a, seat_in(pair.user_data_a), pair.user_data_b);
    }
    for (int i = 0; i < events.hit_count; i++) bump(arena, &events.hits[i]);
    FOR_SEATS (index) {
        if (!is_alive(arena, index)) continue;
        dog_service(arena, index);
        bool lost = !within(arena->seen[index].position.x, OUTER_EDGE) || arena->seen[index].altitude < BURIED;
        if (flight_of(arena, index)->health == 0 || lost) wreck(arena, index);
        count_down(&flight_of(arena, index)->grudge);
    }
}
