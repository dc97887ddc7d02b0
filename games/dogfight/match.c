// Checking the game data, which may be a stranger's, and the small services that all the rules use.
#include "match.h"

#define DAMAGED "the dogfight's game data is damaged: "

// Each of these returns what is wrong, or NULL.
static const char *flaw_in_flight(skua_world *world, const flight *flight) {
    const skua_airplane *airplane = &flight->airplane;
    if (airplane->chassis.id &&
        !(skua_body_exists(world, airplane->chassis) && skua_body_exists(world, airplane->wheels[0]) &&
          skua_body_exists(world, airplane->wheels[1]) && skua_generator_exists(world, airplane->generator)))
        return DAMAGED "a part of an airplane is gone";
    if (!counts_to(flight->health, FULL_HEALTH)) return DAMAGED "an airplane's health is out of range";
    if (!counts_to(flight->heat, FULL_HEAT)) return DAMAGED "a gun's heat is out of range";
    if (flight->stick < -FULL_STICK || flight->stick > FULL_STICK) return DAMAGED "a pitch input is out of range";
    if (!counts_to(flight->attacker, DOGFIGHT_SEATS - 1)) return DAMAGED "an attacker is no seat";
    bool timed = counts_to(flight->grudge, LONGEST_WAIT) && counts_to(flight->shield, LONGEST_WAIT) &&
                 counts_to(flight->reload, LONGEST_WAIT) && counts_to(flight->inverted, LONGEST_WAIT) &&
                 counts_to(flight->roll, ROLL_TICKS);
    return timed ? NULL : DAMAGED "a count of ticks is out of range";
}

static const char *flaw_in_seat(skua_world *world, const seat *seat) {
    if (!counts_to(seat->pilot, DOGFIGHT_AWAY)) return DAMAGED "a pilot is of no known kind";
    if (!counts_to(seat->kills, MAX_SCORE) || !counts_to(seat->deaths, MAX_SCORE) || !counts_to(seat->score, MAX_SCORE))
        return DAMAGED "a score is out of range";
    if (!counts_to(seat->next_bullet, BULLETS_A_SEAT - 1)) return DAMAGED "the next bullet is out of range";
    if (!counts_to(seat->respawn, LONGEST_WAIT)) return DAMAGED "the wait for a respawn is out of range";
    return flaw_in_flight(world, &seat->flight);
}

const char *dog_open(skua_world *world, arena *out) {
    size_t size = 0;
    match *match = skua_world_get_data(world, &size);
    if (size == 0) return "the world holds no game: call dogfight_start";
    if (size < 2 * sizeof(uint32_t) || match->mark != MATCH_MARK) return "the world's game data is not a dogfight's";
    if (match->version != RULES_VERSION) return "the dogfight was played by another version of the rules";
    if (size != sizeof *match) return DAMAGED "it has the wrong size";
    if (!counts_to(match->airplanes, DOGFIGHT_SEATS)) return DAMAGED "the count of airplanes is out of range";
    *out = (arena){world, match, skua_world_get_step_count(world)};
    FOR_SEATS (index) {
        const char *flaw = flaw_in_seat(world, &match->seats[index]);
        if (flaw) return flaw;
        dog_sight(out, index);
    }
    return NULL;
}

void dog_sight(arena *arena, int index) {
    if (!is_alive(arena, index)) return;
    skua_body_state state = skua_body_get_state(arena->world, flight_of(arena, index)->airplane.chassis);
    arena->seen[index] = (sighting){.position = state.position,
                                    .velocity = state.velocity,
                                    .nose = state.rotation,
                                    .spin = state.angular_velocity,
                                    .speed = length_of(state.velocity),
                                    .altitude = state.position.y - dog_ground_at(state.position.x)};
}

skua_game_event dog_about(const arena *arena, int index, dogfight_event_kind kind) {
    return (skua_game_event){kind, index, .point = arena->seen[index].position, .vector = arena->seen[index].velocity};
}

void dog_tell(arena *arena, skua_game_event event) { attempt(arena, skua_world_emit(arena->world, &event)); }
