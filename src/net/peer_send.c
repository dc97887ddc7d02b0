// Composing an authority's messages to a peer, the most urgent first. Ticks go on while a saved world travels.
#include "net/authority.h"

#include <string.h>

enum { PIECE = 1024 }; // bytes of a saved world, or of a tick's commands or events, in a message
_Static_assert(PIECE % sizeof(skua_game_event) == 0, "a piece holds whole events");

#define RESYNC_INTERVAL 1.0 // s between saved worlds for one peer

static bool may_start(const peer *peer) {
    const skua_authority *authority = peer->authority;
    double now = authority->session.now;
    return now >= peer->next_start && (peer->visit.input_only || authority->states[1] || now >= authority->next_save);
}

static void write_start(peer *peer) {
    skua_authority *authority = peer->authority;
    const session *session = &authority->session;
    __auto_type visit = &peer->visit;
    uint32_t flags = sk_prepare_start(peer);
    if (peer->channel.ending) return;
    const bool owes_events = !visit->input_only;
    if (visit->asking.follows_on) flags |= START_FOLLOWS_ON;
    if (owes_events && (visit->verified_tick < authority->events_after || visit->asking.lost_ticks))
        flags |= START_AFTER_GAP;
    visit->events_tick = (owes_events ? visit->verified_tick : visit->start_tick) + 1;
    visit->state_sent = visit->events_sent = visit->commands_sent = 0;
    visit->state_deadline = session->now + LONGEST_TRANSFER;
    peer->next_start = session->now + RESYNC_INTERVAL;
    visit->owes_start = false;
    visit->started = true;
    visit->sent_tick = visit->start_tick;
    byte_writer *out = sk_channel_begin(&peer->channel, MESSAGE_START);
    sk_write_number(out, visit->start_tick);
    sk_write_number(out, authority->info.world_changes);
    sk_write_number(out, flags);
    sk_write_u64(out, authority->level.hash);
    for (int i = 0; i < 2; i++) sk_write_number(out, visit->states[i] ? visit->states[i]->size : 0);
    sk_write_changes(out, NULL, logged_record(authority, visit->start_tick), session->plan.record_size);
}

// Writes the next piece of some bytes, of which `*sent` have gone, and says whether it was the last.
static bool write_piece(byte_writer *out, skua_bytes bytes, uint32_t *sent) {
    uint32_t left = (uint32_t)bytes.size - *sent, size = left < PIECE ? left : PIECE;
    sk_write_bytes(out, (const uint8_t *)bytes.data + *sent, size);
    *sent += size;
    return size == left;
}

// Writes some of the events that the saved world skips, if any are left.
static bool write_events(peer *peer) {
    const tick_log *log = &peer->authority->events;
    uint32_t place = sk_log_place(log, peer->visit.events_tick);
    if (place == log->ticks.count || log->ticks.items[place].tick > peer->visit.start_tick) return false;
    if (log->ticks.items[place].tick != peer->visit.events_tick) peer->visit.events_sent = 0;
    peer->visit.events_tick = log->ticks.items[place].tick;
    byte_writer *out = sk_channel_begin(&peer->channel, MESSAGE_EVENTS);
    sk_write_number(out, peer->visit.start_tick - peer->visit.events_tick);
    if (write_piece(out, sk_log_at(log, place), &peer->visit.events_sent))
        peer->visit.events_tick++, peer->visit.events_sent = 0;
    return true;
}

static void write_state(peer *peer) {
    shared_state **state = &peer->visit.states[!peer->visit.states[0]];
    if (!write_piece(sk_channel_begin(&peer->channel, MESSAGE_STATE), (skua_bytes){(*state)->bytes, (*state)->size},
                     &peer->visit.state_sent))
        return;
    sk_drop_state(peer->authority, state);
    peer->visit.state_sent = 0;
}

static void write_welcome(peer *peer) {
    const session_plan *plan = &peer->authority->session.plan;
    float hz = (float)plan->hz;
    uint32_t bits;
    memcpy(&bits, &hz, sizeof bits);
    byte_writer *out = sk_channel_begin(&peer->channel, MESSAGE_WELCOME);
    sk_write_u32(out, bits);
    sk_write_number(out, plan->seats);
    sk_write_number(out, seat_number(peer));
    sk_write_u32(out, peer->authority->name);
    const predecessor *line = peer->authority->predecessors;
    for (int i = 0; sk_has_extras && i < MOST_PREDECESSORS - 1 && line[i].name; i++)
        sk_write_u32(out, line[i].name), sk_write_number(out, line[i].last_tick);
    peer->visit.owes_welcome = false;
}

static void write_pong(peer *peer) {
    byte_writer *out = sk_channel_begin(&peer->channel, MESSAGE_PONG);
    sk_write_number(out, peer->visit.ping_stamp);
    sk_write_number(out, milliseconds(peer->authority->session.now - peer->visit.ping_time));
    sk_write_number(out, (uint64_t)(int64_t)(peer->visit.ping_tick * TICK_PARTS));
    peer->visit.owes_pong = false;
}

// Writes about the next seat that is owed and taken, if there is one.
static bool write_player(peer *peer) {
    for (uint32_t i = 0; peer->visit.owed_players && i < peer->authority->session.plan.seats; i++) {
        const seat *seat = &peer->authority->seats[i];
        bool owed = peer->visit.owed_players >> i & 1;
        peer->visit.owed_players &= ~(1ULL << i);
        if (!owed || !seat->taken) continue;
        byte_writer *out = sk_channel_begin(&peer->channel, MESSAGE_PLAYER);
        sk_write_number(out, i);
        sk_write_number(out, milliseconds(seat->player.round_trip));
        sk_write_text(out, seat->player.name);
        return true;
    }
    return false;
}

// A tick's commands go before it.
static void write_tick(peer *peer) {
    const skua_authority *authority = peer->authority;
    const uint64_t tick = peer->visit.sent_tick + 1;
    const uint8_t *record = logged_record(authority, tick);
    const skua_bytes commands =
        has_commands(&authority->session.plan, record) ? sk_log_find(&authority->commands, tick) : (skua_bytes){0};
    if (peer->visit.commands_sent < commands.size) {
        write_piece(sk_channel_begin(&peer->channel, MESSAGE_COMMANDS), commands, &peer->visit.commands_sent);
        return;
    }
    peer->visit.sent_tick = tick, peer->visit.commands_sent = 0;
    sk_write_changes(sk_channel_begin(&peer->channel, MESSAGE_TICK), logged_record(authority, tick - 1), record,
                     authority->session.plan.record_size);
}

void sk_peer_compose(void *context) {
    peer *peer = context;
    __auto_type visit = &peer->visit;
    if (visit->waiting && visit->owes_pong) write_pong(peer); // which keeps its connection alive
    if (!visit->joined) return;
    if (visit->owes_welcome)
        write_welcome(peer);
    else if (visit->owes_pong)
        write_pong(peer);
    else if (write_player(peer))
        return;
    else if (visit->owes_change)
        sk_channel_begin(&peer->channel, MESSAGE_CHANGE), visit->owes_change = false;
    else if (visit->owes_start && may_start(peer))
        write_start(peer);
    else if (visit->started && visit->sent_tick < peer->authority->info.tick)
        write_tick(peer);
    else if (peer->outbox.count)
        sk_write_letter(&peer->channel, &peer->outbox);
    else if (visit->states[1] && !write_events(peer))
        write_state(peer);
}
