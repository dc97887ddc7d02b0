// Who sits where, and the order of a tick.
// A seat's input is the run as a signed byte, and a byte of buttons.
#include "course.h"
#include "lists.h"

enum { JUMP_BUTTON = 1, DOWN_BUTTON = 2, FULL_RUN = 127, SEAT_BYTES = 1 + PLATFORMER_INPUT_SIZE };

int platformer_encode_input(const platformer_input *input, uint8_t *out, int capacity) {
    platformer_input given = input ? *input : (platformer_input){0};
    uint8_t bytes[PLATFORMER_INPUT_SIZE] = {axis_byte(given.run),
                                            (given.jump ? JUMP_BUTTON : 0) | (given.down ? DOWN_BUTTON : 0)};
    return copy_out(out, capacity, bytes, PLATFORMER_INPUT_SIZE, 1);
}

static platformer_input decode_input(const uint8_t *bytes) {
    float run = limited((float)(int8_t)bytes[0] / FULL_RUN, 1);
    return (platformer_input){run, bytes[1] & JUMP_BUTTON, bytes[1] & DOWN_BUTTON};
}

// Whoever comes next inherits nothing, and starts where the others have got to.
static void seat_player(play *play, int seat, uint8_t state) {
    hero *hero = &play->heroes[seat];
    bool seated = state == SKUA_SEAT_JOINED || state == SKUA_SEAT_PLAYING || state == SKUA_SEAT_AWAY;
    if (state == SKUA_SEAT_JOINED || seated != (hero->seated != 0)) {
        plat_remove_body(play, seat);
        *hero = (struct hero){.seated = seated, .checkpoint = seated ? play->course->checkpoint : 0};
    }
    hero->away = state == SKUA_SEAT_AWAY;
}

// A jump button that is held through a change of level, or while the player is away, is no new press.
static void play_seat(play *play, int seat, uint8_t state, const uint8_t *bytes) {
    hero *hero = &play->heroes[seat];
    if (!hero->seated) return;
    platformer_input input = hero->away ? (platformer_input){.jump = hero->holds_jump} : decode_input(bytes);
    if (hero->finished) input = (platformer_input){0};
    bool pressed = input.jump && !hero->holds_jump && state != SKUA_SEAT_JOINED;
    hero->holds_jump = input.jump;
    bool is_timed = !hero->finished && (hero->ticks || pressed || input.run != 0);
    hero->ticks += is_timed && hero->ticks < MAX_COUNT;
    count_down(&hero->respawn);
    if (!hero->body.id && !hero->respawn) plat_spawn(play, seat);
    if (hero->body.id) plat_control(play, seat, input, pressed);
}

static skua_result tick(void *context, skua_world *world, const void *input, size_t size) {
    (void)context;
    play play;
    const char *flaw = plat_open(world, &play);
    if (flaw)
        return skua_world_refuse(world, skua_world_get_data(world, NULL) ? SKUA_BAD_FILE : SKUA_BAD_ARGUMENT, flaw);
    if (size != (size_t)play.course->seats * SEAT_BYTES)
        return skua_world_refuse(world, SKUA_BAD_ARGUMENT, "input: a platformer takes 3 bytes for each of its seats");
    const uint8_t *bytes = input;
    FOR_SEATS (seat, &play) {
        seat_player(&play, seat, bytes[seat * SEAT_BYTES]);
        play_seat(&play, seat, bytes[seat * SEAT_BYTES], &bytes[seat * SEAT_BYTES + 1]);
    }
    plat_move_props(&play);
    plat_age_crumbles(&play);
    plat_return_spilt_water(&play);
    if (play.result == SKUA_OK) play.result = skua_world_step(world, 1.0f / SECOND);
    if (play.result != SKUA_OK) return play.result;
    plat_hurt_on_deadly_tiles(&play);
    FOR_SEATS (seat, &play) {
        if (play.heroes[seat].body.id) plat_judge(&play, seat);
    }
    return play.result;
}

const skua_game *platformer_game(void) {
    static const skua_game rules = {"platformer", RULES_VERSION, tick, .buttons = {0, JUMP_BUTTON | DOWN_BUTTON}};
    return &rules;
}
