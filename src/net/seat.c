#include "net/seat.h"

// Changes that come late and together get a tick each. After this many ticks all that can be are skipped, or input that
// changes at every tick would stay late for good.
enum { MOST_TICKS_BEHIND = 4 };

static skua_seat_state next_state(const seat *seat, double now) {
    bool was_empty = seat->player.state == SKUA_SEAT_EMPTY || seat->player.state == SKUA_SEAT_LEFT || seat->rejoins;
    if (was_empty) return seat->taken ? SKUA_SEAT_JOINED : SKUA_SEAT_EMPTY;
    if (seat->vacated) return SKUA_SEAT_LEFT;
    return seat->peer && now <= seat->active_until ? SKUA_SEAT_PLAYING : SKUA_SEAT_AWAY;
}

input_change sk_seat_tick(seat *seat, uint64_t tick, double now, const uint8_t *buttons) {
    if (seat->taken && !seat->peer && now > seat->kept_until) seat->taken = false, seat->vacated = true;
    skua_seat_state state = seat->player.state = next_state(seat, now);
    seat->vacated = seat->rejoins = false;
    if (!seat->peer || (state != SKUA_SEAT_JOINED && state != SKUA_SEAT_PLAYING)) return (input_change){0};
    input_change taken = sk_take_input(&seat->queue, tick, buttons, seat->ticks_behind >= MOST_TICKS_BEHIND);
    seat->ticks_behind = sk_input_is_due(&seat->queue, tick) ? seat->ticks_behind + 1 : 0;
    return taken;
}
