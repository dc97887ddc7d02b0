// The messages that a client reads.
#include "game/commands.h"
#include "net/client.h"

#include <string.h>

enum {
    MOST_WAITING_TICKS = 8192, // that have come and not been run: over two minutes at 60 Hz
    MOST_UNREAD = 1 << 22,     // bytes of messages, or of commands, that wait for an advance
    MOST_ROUND_TRIP = 60       // s
};

static bool read_farewell(skua_client *client, byte_reader *message) {
    uint8_t ending = read_u8(message);
    char reason[SKUA_MAX_REASON + 1];
    sk_read_text(message, reason, SKUA_MAX_REASON);
    if (!ending || message->failed) return false;
    // A later protocol may have more endings, and its words still say what happened.
    sk_channel_end(&client->channel, ending <= SKUA_ENDED_FAILED ? ending : SKUA_ENDED_DISMISSED, reason);
    return true;
}

static bool read_welcome(skua_client *client, byte_reader *message) {
    uint32_t bits = read_u32(message), seats = sk_read_up_to(message, SKUA_MAX_SEATS);
    int seat = (int)sk_read_up_to(message, seats) - 1;
    client->visit.session_name = read_u32(message);
    if (is_standby(client)) sk_standby_read_predecessors(client->standby, message);
    read_bytes(message, message->left); // only a standby needs the predecessors
    float hz;
    memcpy(&hz, &bits, sizeof hz);
    if (!(hz >= 1 && hz <= SKUA_MAX_SESSION_HZ) || !seats || !client->visit.session_name ||
        (seat < 0) != (client->role & ROLE_SPECTATOR))
        return false;
    client->session.plan = sk_session_plan(hz, seats, client->session.plan.input_size);
    client->info.seat = seat;
    client->visit.welcomed = true;
    return true;
}

static void read_pong(skua_client *client, byte_reader *message) {
    double sent = (double)sk_read_number(message) / 1000, held = (double)sk_read_number(message) / 1000;
    double arrived = (double)sk_read_number(message) / TICK_PARTS, hz = client->session.plan.hz;
    if (!client->visit.welcomed) return; // it only shows that the authority is there
    sk_pace_measure(&client->visit.pace, arrived - sent * hz, hz);
    // Datagrams measure their own, without the wait for a lost one. On a stream, a pong queues behind a saved world.
    if (!client->channel.datagrams && client->visit.footing != LOADING)
        sk_channel_measure(&client->channel, clamp((float)(client->session.now - sent - held), 0, MOST_ROUND_TRIP));
}

static bool read_player(skua_client *client, byte_reader *message) {
    skua_player player = {0};
    uint32_t seat = sk_read_up_to(message, client->session.plan.seats - 1);
    player.round_trip = (float)sk_read_up_to(message, MOST_ROUND_TRIP * 1000) / 1000;
    sk_read_text(message, player.name, SKUA_MAX_PLAYER_NAME);
    if (!sk_is_plain(player.name)) return false;
    client->visit.players[seat] = player;
    if (is_standby(client)) client->standby->players[seat] = player;
    return true;
}

static bool read_record(skua_client *client, byte_reader *message) {
    const session_plan *plan = &client->session.plan;
    sk_read_changes(message, client->visit.latest, plan->record_size);
    for (uint32_t i = 0; i < plan->seats; i++) {
        uint8_t *state = &client->visit.latest[seat_offset(plan, i)];
        if (*state > SKUA_SEAT_LEFT) *state = SKUA_SEAT_EMPTY, message->failed = true;
        message->failed |= load_lag(plan, client->visit.latest, i) > MOST_LAG;
    }
    return !message->failed && client->visit.latest[kind_offset(plan)] <= TICK_CHANGES_WORLD;
}

static bool read_start(skua_client *client, byte_reader *message) {
    __auto_type visit = &client->visit;
    if (visit->footing != AWAITING_START) return false;
    start *start = &visit->start;
    start->tick = visit->received_tick = sk_read_number(message);
    start->world_changes = sk_read_up_to(message, UINT32_MAX);
    start->flags = sk_read_up_to(message, 2 * START_FOLLOWS_ON - 1);
    start->level_hash = read_u64(message);
    start->level_size = sk_read_up_to(message, 2 * SKUA_MAX_SESSION_STATE);
    start->state_size = sk_read_up_to(message, 2 * SKUA_MAX_SESSION_STATE);
    visit->footing = LOADING;
    visit->started = true;
    client->state.bytes.count = client->records.bytes.count = 0;
    client->state.failed = client->records.failed = false;
    sk_log_drop_through(&client->commands, UINT64_MAX);
    sk_log_drop_through(&client->events, UINT64_MAX);
    memset(visit->latest, 0, sizeof visit->latest);
    const bool is_sound = read_record(client, message);
    if (is_standby(client)) {
        client->standby->records_follow = false;
        memcpy(client->standby->start, visit->latest, sizeof visit->latest);
    }
    return is_sound && (start->state_size || client->role & ROLE_INPUT_ONLY);
}

static void keep(skua_client *client, byte_writer *writer, const uint8_t *bytes, size_t size) {
    sk_write_bytes(writer, bytes, size);
    if (writer->failed) sk_channel_out_of_memory(&client->channel);
}

static bool read_state(skua_client *client, byte_reader *message) {
    size_t size = message->left;
    const uint8_t *bytes = read_bytes(message, size);
    if (client->visit.footing != LOADING) return client->visit.footing != FOLLOWING; // the rest of one given up
    if (size > client->visit.start.level_size + client->visit.start.state_size - client->state.bytes.count)
        return false;
    keep(client, &client->state, bytes, size);
    return true;
}

static void keep_in_log(skua_client *client, tick_log *log, uint64_t tick, skua_bytes bytes) {
    if (!sk_log_add(&client->session.world->heap, log, tick, bytes)) sk_channel_out_of_memory(&client->channel);
}

static skua_bytes read_rest(byte_reader *message) {
    const size_t size = message->left;
    const uint8_t *bytes = read_bytes(message, size);
    return (skua_bytes){bytes, bytes ? size : 0};
}

static bool read_events(skua_client *client, byte_reader *message) {
    const tick_log *log = &client->events;
    const uint64_t back = sk_read_number(message), tick = client->visit.start.tick - back;
    const skua_bytes events = read_rest(message);
    if (client->visit.footing != LOADING) return client->visit.footing != FOLLOWING; // the rest of one given up
    if (back > client->visit.start.tick || !sk_events_are_sound(events) || log->bytes.count > 2 * MOST_EVENT_BYTES ||
        (log->ticks.count && tick < log->ticks.items[log->ticks.count - 1].tick))
        return false;
    keep_in_log(client, &client->events, tick, events);
    return true;
}

static bool keeps_ticks(const skua_client *client) {
    return !(client->role & ROLE_INPUT_ONLY) &&
           (client->visit.footing == LOADING || client->visit.footing == FOLLOWING);
}

static bool read_commands(skua_client *client, byte_reader *message) {
    const skua_bytes piece = read_rest(message);
    if (client->commands.bytes.count > MOST_UNREAD && keeps_ticks(client)) client->visit.footing = ADRIFT;
    if (keeps_ticks(client)) keep_in_log(client, &client->commands, client->visit.received_tick + 1, piece);
    return client->visit.started;
}

static bool read_tick(skua_client *client, byte_reader *message) {
    __auto_type visit = &client->visit;
    const session_plan *plan = &client->session.plan;
    if (!visit->started || !read_record(client, message)) return false;
    const skua_bytes commands = sk_log_find(&client->commands, ++visit->received_tick);
    if (!keeps_ticks(client)) return true;
    if (has_commands(plan, visit->latest) != (commands.size > 0) || !sk_commands_are_sound(commands)) return false;
    if (client->records.bytes.count == MOST_WAITING_TICKS * plan->record_size)
        visit->footing = ADRIFT;
    else
        keep(client, &client->records, visit->latest, plan->record_size);
    return true;
}

static bool read_mail(skua_client *client, byte_reader *message) {
    letter letter;
    const uint8_t *data = sk_read_letter(message, &letter);
    if (!data || letter.type != MAIL_MESSAGE || letter.seat >= (int)client->session.plan.seats) return false;
    if (client->inbox.arriving.count > MOST_UNREAD)
        sk_channel_end(&client->channel, SKUA_ENDED_SLOW, NULL);
    else if (!sk_bag_letter(&client->session.world->heap, &client->inbox.arriving, &letter, data))
        sk_channel_out_of_memory(&client->channel);
    return true;
}

bool sk_client_read(void *context, message_kind kind, byte_reader *message) {
    skua_client *client = context;
    if (kind == MESSAGE_FAREWELL) return read_farewell(client, message);
    if (kind == MESSAGE_PONG) return read_pong(client, message), true;
    if (!client->visit.welcomed) return kind == MESSAGE_WELCOME && read_welcome(client, message);
    switch (kind) {
    case MESSAGE_PLAYER: return read_player(client, message);
    case MESSAGE_START: return read_start(client, message);
    case MESSAGE_STATE: return read_state(client, message);
    case MESSAGE_TICK: return read_tick(client, message);
    case MESSAGE_COMMANDS: return read_commands(client, message);
    case MESSAGE_EVENTS: return read_events(client, message);
    case MESSAGE_MAIL: return read_mail(client, message);
    case MESSAGE_CHANGE:
        if (client->visit.footing != AWAITING_START) sk_client_ask(client);
        return true;
    default: return false;
    }
}
