// What a page needs to draw a level. Nothing here changes the world.
#include "course.h"

platformer_state platformer_get_state(skua_world *world) {
    play play;
    if (plat_open(world, &play)) return (platformer_state){0};
    platformer_state state = {play.course->terrain, play.bounds, sea_level(&play), play.course->seats,
                              play.course->level};
    FOR_PROPS (index, &play) {
        const prop *prop = &play.props[index];
        state.fish += prop->kind == PLATFORMER_FISH;
        state.fish_taken += prop->kind == PLATFORMER_FISH && prop->touched;
    }
    bool awaited = false;
    FOR_SEATS (seat, &play) {
        const hero *hero = &play.heroes[seat];
        state.finished |= hero->finished != 0;
        awaited |= hero->seated && !hero->away && !hero->finished;
    }
    state.finished &= !awaited;
    return state;
}

static platformer_stance stance_of(const hero *hero, const skua_character_state *state) {
    if (hero->finished) return PLATFORMER_HOME;
    if (hero->grip.id) return PLATFORMER_SWINGING;
    if (hero->motion & SWIMMING) return PLATFORMER_SWIMMING;
    if (!state->grounded) return PLATFORMER_AIRBORNE;
    return is_pushing(hero, state) ? PLATFORMER_PUSHING : PLATFORMER_GROUNDED;
}

static platformer_hero read_hero(skua_world *world, const hero *hero) {
    if (!hero->seated) return (platformer_hero){PLATFORMER_ABSENT};
    platformer_hero read = {PLATFORMER_DOWN,
                            hero->away,
                            hero->body,
                            hero->died_at,
                            .facing = hero->leftward ? -1 : 1,
                            .holds_jump = hero->holds_jump,
                            .fish = hero->fish,
                            .deaths = hero->deaths,
                            .seconds = (float)hero->ticks / SECOND};
    if (!hero->body.id) return read;
    skua_character_state state = skua_character_get_state(world, hero->body);
    read.stance = stance_of(hero, &state);
    read.position = state.position;
    read.immersion = least(plat_depth(world, state.position), 1);
    read.velocity = state.grounded ? minus(state.velocity, state.ground_velocity) : state.velocity;
    return read;
}

int platformer_get_heroes(skua_world *world, platformer_hero *out, int capacity) {
    play play;
    if (plat_open(world, &play)) return 0;
    FOR_SEATS (seat, &play) {
        if (out && seat < capacity) out[seat] = read_hero(world, &play.heroes[seat]);
    }
    return play.course->seats;
}

int platformer_get_props(skua_world *world, platformer_prop *out, int capacity) {
    play play;
    if (plat_open(world, &play)) return 0;
    for (int i = 0; out && i < play.course->prop_count && i < capacity; i++) {
        const prop *prop = &play.props[i];
        out[i] = (platformer_prop){prop->kind,   prop->body,    prop->center,     prop->size,
                                   prop->travel, prop->touched, prop->links_below};
    }
    return play.course->prop_count;
}

int platformer_get_crumbling(skua_world *world, platformer_crumbling *out, int capacity) {
    play play;
    if (plat_open(world, &play)) return 0;
    int count = 0;
    for (const crumble *cell = play.course->crumbles; cell < play.course->crumbles + PLATFORMER_MAX_CRUMBLING; cell++) {
        if (!cell->value || cell->age >= CRUMBLE_TICKS) continue;
        if (out && count < capacity)
            out[count] = (platformer_crumbling){cell->column, cell->row, (float)cell->age / CRUMBLE_TICKS};
        count++;
    }
    return count;
}
