// Plays a script of the network target. It reaches into the two ends only to queue messages and to read tokens.
#include "fuzz/network.h"
#include "game/commands.h"
#include "net/authority.h"
#include "net/client.h"

enum {
    SEATS = 2,
    INPUT_SIZE = 2,
    LEVEL_BOXES = 6,  // enough that a state has most of its bytes in common with its level
    MOST_TICKS = 160, // of all the worlds together
    MOST_FRAMES = 96,
    MOST_CHANGES = 256,
    MOST_QUEUED = 1 << 16, // bytes of forged messages
    STATE_PIECE = 2000,    // bytes
    TIMEOUT = 6            // s; above the stall that makes a client ask for a saved world
};

const framing script_framing = {SCRIPT_HEAD, LEAST_RECORD_HEAD};

typedef struct link {
    skua_world *world;
    skua_client *client;
    skua_peer peer;
    skua_transport transport;
    bool muted[2]; // the client, and the authority's end
    bool meddled;
    int sprites;
    bool lost_count;    // of those
    skua_world *forged; // the last world that was forged, as the forged ticks have left it
    uint8_t forged_record[MOST_RECORD];
} link;

typedef struct theatre {
    skua_world *world;
    skua_authority *authority;
    link links[LINKS];
    skua_game game;
    skua_authority_def def;
    double now, tick_time;
    int ticks_left, frames;
    size_t queued;
    listener *listen;
} theatre;

static channel *channel_of(const theatre *theatre, const link *link, bool of_authority) {
    if (!of_authority) return &link->client->channel;
    return &theatre->authority->peers.items[link->peer.id % SKUA_MAX_CONNECTIONS]->channel;
}

static void deliver(theatre *theatre, link *link, bool from_authority, skua_bytes packet) {
    file exact = file_of(packet.data, packet.size);
    assert_ok(from_authority
                  ? skua_client_receive(link->client, exact.bytes, exact.size, theatre->now)
                  : skua_authority_receive(theatre->authority, link->peer, exact.bytes, exact.size, theatre->now));
    free(exact.bytes);
}

static void say_nothing(__attribute__((unused)) void *context) {}

static skua_bytes take(theatre *theatre, link *link, bool from_authority) {
    if (link->muted[from_authority])
        return sk_channel_take(channel_of(theatre, link, from_authority), theatre->now, say_nothing, NULL);
    return from_authority ? skua_authority_take(theatre->authority, link->peer) : skua_client_take(link->client);
}

static void carry(theatre *theatre, link *link, bool from_authority, uint8_t weather) {
    int copies = 1;
    if (link->transport == SKUA_TRANSPORT_DATAGRAMS)
        copies = weather & (from_authority ? LOSE_DOWN : LOSE_UP) ? 0 : 1 + !!(weather & DOUBLE);
    for (skua_bytes packet; (packet = take(theatre, link, from_authority)).size;) {
        assert_true(packet.size <= SKUA_MAX_PACKET);
        if (theatre->listen && link == theatre->links && copies)
            theatre->listen(from_authority, packet, link->client->channel.token);
        for (int i = 0; i < copies; i++) deliver(theatre, link, from_authority, packet);
    }
}

static void check_players(const skua_player *players, int count) {
    for (int i = 0; i < count; i++) {
        assert_true(players[i].state <= SKUA_SEAT_LEFT && isfinite(players[i].round_trip));
        check_text(players[i].name);
    }
}

static void check_messages(const skua_message *messages, int count, int capacity) {
    for (int i = 0; i < count && i < capacity; i++) {
        assert_true(messages[i].data.size <= SKUA_MAX_COMMAND && messages[i].seat >= SKUA_HOST);
        free(file_of(messages[i].data.data, messages[i].data.size).bytes); // so that the sanitiser sees it read
    }
}

static skua_result check_confirmed(void *context, skua_world *world) {
    const skua_client *client = context;
    assert_int_equal(skua_world_get_step_count(world), step_at(&client->session, client->info.confirmed_tick));
    return SKUA_OK;
}

// While it is in the session, the changes add up to the bodies that there are, and each of those has an id.
static void check_identities(link *link, skua_client_info info) {
    skua_change changes[MOST_CHANGES];
    const int count = skua_client_get_changes(link->client, changes, LENGTH(changes));
    link->lost_count |= count > LENGTH(changes);
    for (int i = 0; i < count && i < LENGTH(changes); i++)
        link->sprites += (changes[i].kind == SKUA_CHANGE_APPEARED) - !changes[i].body.id;
    if (info.phase != SKUA_CLIENT_IN_SESSION || !has_world(link->client) || link->lost_count) return;
    skua_body bodies[8];
    const int living = skua_world_get_bodies(link->world, bodies, LENGTH(bodies));
    assert_int_equal(link->sprites, living);
    for (int i = 0; i < living && i < LENGTH(bodies); i++) assert_true(skua_client_get_id(link->client, bodies[i]));
}

// Whatever is done to one link, the other may be crowded out or time out, but never sees anything wrong.
static void check_link(theatre *theatre, link *link) {
    skua_client_info info = skua_client_get_info(link->client);
    skua_peer_info peer = skua_authority_get_peer(theatre->authority, link->peer);
    check_text(info.reason), check_text(peer.reason), check_text(peer.name);
    assert_true(!info.ending == !info.reason[0] && !peer.ending == !peer.reason[0]);
    assert_true(info.fraction >= 0 && info.fraction <= 1 && isfinite(info.round_trip));
    assert_true(info.confirmed_tick <= info.tick || link->client->role & ROLE_INPUT_ONLY);
    assert_true(info.ticks >= 0 && info.rollback >= 0);
    assert_true(link->meddled ||
                (!info.desyncs && info.ending != SKUA_ENDED_MALFORMED && peer.ending != SKUA_ENDED_MALFORMED));
    skua_player players[SKUA_MAX_SEATS];
    check_players(players, skua_client_get_players(link->client, players, LENGTH(players)));
    check_players(players, skua_authority_get_players(theatre->authority, players, LENGTH(players)));
    skua_pose poses[8];
    for (int i = 0, count = skua_client_get_poses(link->client, poses, LENGTH(poses)); i < count && i < LENGTH(poses);
         i++)
        assert_true(isfinite(poses[i].position.x) && isfinite(poses[i].position.y) && isfinite(poses[i].angle));
    skua_notice notices[8];
    skua_client_get_notices(link->client, notices, LENGTH(notices));
    skua_message messages[8];
    check_messages(messages, skua_client_get_messages(link->client, messages, LENGTH(messages)), LENGTH(messages));
    const skua_desync desync = skua_client_get_desync(link->client);
    check_text(desync.message), check_text(peer.desync), check_difference(&desync.where);
    check_identities(link, info);
    if (!link->meddled) skua_client_read_confirmed(link->client, check_confirmed, link->client);
}

// The host grants every request.
static void serve(theatre *theatre) {
    skua_message messages[8];
    const int count = skua_authority_get_messages(theatre->authority, messages, LENGTH(messages));
    check_messages(messages, count, LENGTH(messages));
    for (int i = 0; i < count && i < LENGTH(messages); i++) {
        const skua_message *each = &messages[i];
        assert_true(each->seat < SEATS && each->seat >= (each->request ? 0 : SKUA_NO_SEAT));
        if (each->request)
            skua_authority_command(theatre->authority, each->seat, each->kind, each->data.data, each->data.size);
    }
}

static void run_frame(theatre *theatre, uint8_t input, uint8_t weather) {
    static const double stalls[] = {0, 0.01, 0.6, 1.1, TIMEOUT - 1, TIMEOUT + 1}; // s
    int span = weather & SPAN_BITS;
    theatre->now += span && span <= LENGTH(stalls) ? stalls[span - 1] : theatre->tick_time;
    skua_authority_advance(theatre->authority, theatre->now);
    serve(theatre);
    for (link *link = theatre->links; link < theatre->links + LINKS; link++) {
        if (!link->client) continue;
        if (!(weather & BACKED_UP)) carry(theatre, link, true, weather);
        skua_client_advance(link->client, (uint8_t[INPUT_SIZE]){input}, INPUT_SIZE, theatre->now);
        carry(theatre, link, false, weather);
        check_link(theatre, link);
    }
    if (theatre->listen) theatre->listen(false, (skua_bytes){0}, 0);
}

static void queue(theatre *theatre, channel *channel, uint8_t kind, const uint8_t *fields, size_t size) {
    uint32_t head = (uint32_t)size << KIND_BITS | kind % (1 << KIND_BITS);
    theatre->queued += MESSAGE_HEAD + size;
    if (head > UINT16_MAX || theatre->queued > MOST_QUEUED) return;
    sk_write_bytes(&channel->out, (uint8_t[MESSAGE_HEAD]){(uint8_t)head, (uint8_t)(head >> 8)}, MESSAGE_HEAD);
    sk_write_bytes(&channel->out, fields, size);
}

static void queue_written(theatre *theatre, link *link, message_kind kind, byte_writer *fields) {
    queue(theatre, channel_of(theatre, link, true), kind, fields->bytes.items, fields->bytes.count);
    ARRAY_FREE(fields->heap, fields->bytes);
}

static void forge_world(theatre *theatre, link *link, file saved, bool as_level) {
    mend_saved(saved);
    skua_world_destroy(link->forged);
    link->forged = load_capped(saved.bytes, saved.size);
    memset(link->forged_record, 0, sizeof link->forged_record);
    heap *heap = &theatre->world->heap;
    byte_writer fields = {heap}, packed = {heap};
    byte_index index = {0};
    const skua_bytes state = {saved.bytes, saved.size}, level = {saved.bytes, as_level ? saved.size : 0};
    assert_true(sk_index_bytes(heap, &index, level));
    sk_pack(&packed, level, (skua_bytes){0}, NULL);
    const uint32_t level_size = packed.bytes.count;
    sk_pack(&packed, state, level, &index);
    sk_write_number(&fields, link->forged ? skua_world_get_step_count(link->forged) : 0);
    sk_write_number(&fields, 0); // changes of world
    sk_write_number(&fields, START_FOLLOWS_ON | (as_level ? START_FROM_LEVEL | START_WITH_LEVEL : 0));
    sk_write_u64(&fields, 1); // the level's hash
    sk_write_number(&fields, level_size);
    sk_write_number(&fields, packed.bytes.count - level_size);
    queue_written(theatre, link, MESSAGE_START, &fields);
    for (size_t at = 0, size = packed.bytes.count; at < size; at += STATE_PIECE)
        queue(theatre, channel_of(theatre, link, true), MESSAGE_STATE, packed.bytes.items + at,
              size - at < STATE_PIECE ? size - at : STATE_PIECE);
    ARRAY_FREE(heap, packed.bytes);
    ARRAY_FREE(heap, index);
}

static void forge_tick(theatre *theatre, link *link, file cause) {
    const session_plan *plan = &link->client->session.plan;
    if (!link->forged || !plan->frame_size) return;
    uint8_t record[MOST_RECORD] = {0};
    const size_t size = cause.size < plan->cause_size ? cause.size : plan->cause_size;
    const skua_bytes commands = {cause.bytes + size, cause.size - size};
    memcpy(record, cause.bytes, size);
    if (commands.size) queue(theatre, channel_of(theatre, link, true), MESSAGE_COMMANDS, commands.data, commands.size);
    if (sk_commands_are_sound(commands)) assert_true(sk_set_queued_commands(link->forged, commands));
    sk_session_tick(&(session){link->forged, theatre->game, .plan = *plan}, record);
    store_hash(record + plan->cause_size, link->forged);
    byte_writer fields = {&theatre->world->heap};
    sk_write_changes(&fields, link->forged_record, record, plan->record_size);
    queue_written(theatre, link, MESSAGE_TICK, &fields);
    memcpy(link->forged_record, record, sizeof record);
}

static void dismiss(theatre *theatre, link *link, file words) {
    char reason[2 * SKUA_MAX_REASON] = {0};
    memcpy(reason, words.bytes, words.size < sizeof reason ? words.size : sizeof reason - 1);
    assert_ok(skua_authority_dismiss(theatre->authority, link->peer, reason));
}

static void plug_in(theatre *theatre, link *link) {
    if (link->peer.id) assert_ok(skua_authority_disconnect(theatre->authority, link->peer));
    link->peer = skua_authority_connect(theatre->authority, link->transport, theatre->now);
    assert_true(link->peer.id);
}

static void meddle(theatre *theatre, link *link, act act, bool by_authority, file with) {
    channel *channel = channel_of(theatre, link, by_authority);
    link->meddled = true;
    switch (act) {
    case ACT_MUTE: link->muted[by_authority] ^= true; break;
    case ACT_MESSAGE:
        if (with.size) queue(theatre, channel, with.bytes[0], with.bytes + 1, with.size - 1);
        break;
    case ACT_FLOOD:
        for (int i = 0; with.size > 1 && i < 1 << with.bytes[0] % (MOST_FLOOD + 1) && theatre->queued < MOST_QUEUED;
             i++)
            queue(theatre, channel, with.bytes[1], with.bytes + 2, with.size - 2);
        break;
    case ACT_PACKET:
        if (channel->datagrams) toggle_token(with, link->client->channel.token);
        deliver(theatre, link, by_authority, (skua_bytes){with.bytes, with.size});
        break;
    case ACT_WORLD: forge_world(theatre, link, with, by_authority); break;
    case ACT_TICK: forge_tick(theatre, link, with); break;
    case ACT_LEAVE:
        if (by_authority)
            dismiss(theatre, link, with);
        else
            assert_ok(skua_client_leave(link->client));
        break;
    case ACT_RETURN:
        if (by_authority)
            plug_in(theatre, link);
        else
            assert_ok(skua_client_reconnect(link->client, theatre->now));
        break;
    case ACT_DRIFT: assert_ok(skua_random_seed(link->world, with.size)); break;
    default: break;
    }
}

// Returns a copy with those bits flipped, and its checksum made right.
static file damaged(skua_bytes state, file flips) {
    file copy = file_of(state.data, state.size);
    const size_t size = copy.size - sizeof(uint32_t);
    for (const uint8_t *at = flips.bytes; at + 3 <= flips.bytes + flips.size; at += 3)
        copy.bytes[(at[0] | (size_t)at[1] << 8) % size] ^= at[2];
    store_u32(copy.bytes + size, sk_crc32(0, copy.bytes, size));
    return copy;
}

static void hand_over(theatre *theatre, const link *source, bool by_authority, file flips) {
    skua_checkpoint checkpoint;
    if (theatre->frames++ >= MOST_FRAMES ||
        (by_authority ? skua_authority_get_checkpoint(theatre->authority, &checkpoint)
                      : skua_client_get_checkpoint(source->client, &checkpoint)) != SKUA_OK)
        return;
    const bool is_honest = flips.size < 3 && (by_authority || !source->meddled);
    file state = damaged(checkpoint.state, flips);
    checkpoint.state = (skua_bytes){state.bytes, state.size};
    skua_world *world = new_world(&(skua_world_def){.host = capped_host()});
    skua_authority *next = skua_authority_resume(world, &theatre->def, &checkpoint, theatre->now);
    free(state.bytes);
    assert_true(next || !is_honest);
    if (next) skua_authority_destroy(theatre->authority), theatre->authority = next;
    skua_world_destroy(next ? theatre->world : world);
    if (!next) return;
    theatre->world = world;
    if (!by_authority) skua_authority_keep_seat(next, 0, "key");
    for (link *link = theatre->links; link < theatre->links + LINKS && link->client; link++) {
        link->meddled |= !is_honest;
        link->peer.id = 0;
        plug_in(theatre, link);
        assert_ok(skua_client_reconnect(link->client, theatre->now));
    }
}

static skua_world *new_level(float hz, uint32_t kind) {
    skua_world *world = new_world(&(skua_world_def){.hz = hz, .substeps = 1, .host = capped_host()});
    assert_ok(skua_body_set_owner(world, skua_body_create(world, NULL), SKUA_HOST));
    for (int i = 0; i < LEVEL_BOXES; i++)
        new_box(world, 1 + (float)i / 7, 1, FIXED(.position = {3.0F * (float)i, 9}), NULL);
    run_steps(world, (int)(kind % 3));
    return world;
}

static void change_world(theatre *theatre, uint32_t kind) {
    skua_world *level = new_level(theatre->world->globals.hz, kind);
    skua_authority_change_world(theatre->authority, level);
    skua_world_destroy(level);
}

// Any of these may be refused.
static void call(theatre *theatre, link *link, act act, bool by_authority, file with) {
    if (with.size < 2) return;
    skua_authority *authority = theatre->authority;
    const int seat = with.bytes[0] + SKUA_HOST;
    const uint8_t kind = with.bytes[1], *data = with.bytes + 2;
    const size_t size = with.size - 2;
    if (act == ACT_MAIL && !by_authority)
        (kind % 2 ? skua_client_request : skua_client_send)(link->client, kind, data, size);
    else if (act == ACT_MAIL && kind % 2)
        skua_authority_broadcast(authority, seat, kind, data, size);
    else if (act == ACT_MAIL)
        skua_authority_send(authority, link->peer, seat, kind, data, size);
    else if (act == ACT_COMMAND)
        skua_authority_command(authority, seat, kind, data, size);
    else if (act == ACT_CHANGE && theatre->frames++ < MOST_FRAMES)
        change_world(theatre, kind);
    else if (act == ACT_ADMIT)
        skua_authority_admit(authority, link->peer, seat);
    else if (act == ACT_VIEW)
        skua_client_set_view(link->client, &(skua_client_view){with.bytes[0] / 255.0F, kind / 255.0F, kind % 2});
}

static void open_theatre(theatre *theatre, const uint8_t *head) {
    static const float rates[] = {4, 1, 60, SKUA_MAX_SESSION_HZ};
    float hz = rates[head[RATE_AT] % LENGTH(rates)];
    theatre->tick_time = 1 / hz;
    theatre->game = (skua_game){"fuzz", 1, tick_on_budget, &theatre->ticks_left, .buttons = {0x0F}};
    theatre->world = new_level(hz, 0);
    theatre->def = (skua_authority_def){&theatre->game,
                                        INPUT_SIZE,
                                        SEATS,
                                        .spectators = 1,
                                        .timeout = TIMEOUT,
                                        .keep_seat = 1,
                                        .host_admits = head[RATE_AT] & HOST_ADMITS};
    theatre->authority = skua_authority_create(theatre->world, &theatre->def, 0);
    for (int i = 0; i < LINKS; i++) {
        link *link = &theatre->links[i];
        if (i && !(head[i] & IN_USE)) continue;
        link->transport = head[i] & BY_DATAGRAMS ? SKUA_TRANSPORT_DATAGRAMS : SKUA_TRANSPORT_STREAM;
        link->world = head[i] & KNOWS_LEVEL ? new_level(hz, 0) : new_world(&(skua_world_def){.host = capped_host()});
        skua_client_def client = {&theatre->game,
                                  INPUT_SIZE,
                                  "Zoë",
                                  head[i] & WITH_KEY ? "key" : NULL,
                                  link->transport,
                                  head[i] & SPECTATOR,
                                  head[i] & INPUT_ONLY,
                                  TIMEOUT,
                                  .standby = true};
        link->client = skua_client_create(link->world, &client, 0);
        assert_true(theatre->authority && link->client);
        plug_in(theatre, link);
    }
}

static void close_theatre(theatre *theatre) {
    skua_authority_get_info(theatre->authority);
    skua_authority_destroy(theatre->authority);
    skua_world_destroy(theatre->world);
    for (link *link = theatre->links; link < theatre->links + LINKS; link++) {
        skua_client_destroy(link->client);
        if (link->forged)
            try_world(link->world);
        else
            skua_world_destroy(link->world);
        skua_world_destroy(link->forged);
    }
}

void play_script(skua_bytes script, listener *listen) {
    if (script.size < SCRIPT_HEAD) return;
    lift_cap(); // the script's length bounds what its worlds need, and tests/memory runs sessions out of memory
    const uint8_t *bytes = script.data;
    theatre theatre = {.ticks_left = MOST_TICKS, .listen = listen};
    open_theatre(&theatre, bytes);
    for (record record = {0}; next_record(&script_framing, script, &record);) {
        file with = file_of(bytes + record.contents, record.size);
        link *link = &theatre.links[record.kind & SECOND_LINK && theatre.links[1].client];
        act act = record.kind & ACT_BITS;
        if (act >= ACT_MAIL)
            call(&theatre, link, act, record.kind & FROM_AUTHORITY, with);
        else if (act == ACT_HANDOVER)
            hand_over(&theatre, link, record.kind & FROM_AUTHORITY, with);
        else if (act != ACT_FRAMES)
            meddle(&theatre, link, act, record.kind & FROM_AUTHORITY, with);
        for (size_t at = 0; act == ACT_FRAMES && at + 1 < with.size && theatre.frames++ < MOST_FRAMES; at += 2)
            run_frame(&theatre, with.bytes[at], with.bytes[at + 1]);
        free(with.bytes);
    }
    run_frame(&theatre, 0, 0);
    close_theatre(&theatre);
}
