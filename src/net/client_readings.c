// What a client tells the game.
#include "game/rewind.h"
#include "net/client.h"
#include "world/table.h"

#include <skua/history.h>

skua_client_info skua_client_get_info(skua_client *client) {
    STANDARD_FLOATS;
    if (!client) return (skua_client_info){.reason = "", .seat = SKUA_NO_SEAT};
    skua_client_info info = client->info;
    info.ending = client->channel.ending;
    info.reason = client->channel.reason;
    info.round_trip = (float)client->channel.round_trip;
    if (info.ending) info.phase = SKUA_CLIENT_ENDED;
    return info;
}

int skua_client_get_players(skua_client *client, skua_player *out, int capacity) {
    if (!client || !check_output(client->session.world, out, capacity)) return 0;
    const session_plan *plan = &client->session.plan;
    for (int i = 0; i < (int)plan->seats && i < capacity; i++) {
        uint8_t state = client->visit.latest[seat_offset(plan, (uint32_t)i)];
        out[i] = state ? client->visit.players[i] : (skua_player){0};
        out[i].state = state;
    }
    return (int)plan->seats;
}

skua_desync skua_client_get_desync(skua_client *client) {
    skua_desync desync = client ? client->desync : (skua_desync){0};
    desync.message = client ? client->desync_words.message : "";
    return desync;
}

skua_result skua_client_read_confirmed(skua_client *client, skua_result (*read)(void *context, skua_world *world),
                                       void *context) {
    if (!client) return SKUA_BAD_ARGUMENT;
    session *session = &client->session;
    skua_world *world = session->world;
    if (!sk_check(world, read, "read is NULL") || !sk_session_check_idle(session) ||
        !sk_check(world, has_world(client), "the client has no world yet") ||
        skua_history_restore(world, step_at(session, client->info.confirmed_tick)) != SKUA_OK)
        return refusal(world);
    session->reading = true;
    skua_result result = read(context, world);
    session->reading = false;
    return skua_history_restore(world, step_at(session, client->info.tick)) == SKUA_OK ? result : refusal(world);
}

static skua_pose drawn_pose(const skua_client *client, uint32_t id, skua_pose predicted) {
    const skua_world *world = client->session.world;
    if (!client->view.confirmed_others || !is_remote(world, id, client->info.seat))
        return sk_smoothed(&client->identities, world, id, predicted);
    return sk_past_pose(world, id, world->globals.step_count, (float)((double)client->info.tick - client->view_tick));
}

int skua_client_get_poses(skua_client *client, skua_pose *out, int capacity) {
    STANDARD_FLOATS;
    if (!client || !sk_session_check_idle(&client->session)) return 0;
    int count = skua_world_get_poses(client->session.world, client->info.fraction, out, capacity);
    for (int i = 0; i < count && i < capacity; i++) out[i] = drawn_pose(client, (uint32_t)i + 1, out[i]);
    return count;
}

static uint32_t resolve_body(skua_client *client, skua_body body) {
    return client && sk_session_check_idle(&client->session)
               ? sk_table_resolve(client->session.world, TABLE_BODIES, body.id)
               : 0;
}

skua_pose skua_client_get_pose(skua_client *client, skua_body body) {
    STANDARD_FLOATS;
    uint32_t id = resolve_body(client, body);
    if (!id) return (skua_pose){0};
    skua_body_state state = skua_body_get_state_between(client->session.world, body, client->info.fraction);
    return drawn_pose(client, id, (skua_pose){state.position, state.angle});
}

static uint64_t id_of(const skua_client *client, uint32_t body_id) {
    const life *life = life_of_body(&client->identities, body_id);
    return life ? life->shown.id : 0;
}

uint64_t skua_client_get_id(skua_client *client, skua_body body) {
    uint32_t id = resolve_body(client, body);
    return id ? id_of(client, id) : 0;
}

int skua_client_get_ids(skua_client *client, uint64_t *out, int capacity) {
    if (!client || !sk_session_check_idle(&client->session) || !check_output(client->session.world, out, capacity))
        return 0;
    int count = (int)table_end(client->session.world, TABLE_BODIES) - 1;
    for (int i = 0; i < count && i < capacity; i++) out[i] = id_of(client, (uint32_t)i + 1);
    return count;
}

int skua_client_get_changes(skua_client *client, skua_change *out, int capacity) {
    if (!client || !check_output(client->session.world, out, capacity)) return 0;
    int count = (int)client->identities.changes.count;
    for (int i = 0; i < count && i < capacity; i++) out[i] = client->identities.changes.items[i];
    return count;
}

int skua_client_get_notices(skua_client *client, skua_notice *out, int capacity) {
    if (!client || !check_output(client->session.world, out, capacity)) return 0;
    int count = (int)client->notices.made.count;
    for (int i = 0; i < count && i < capacity; i++) out[i] = client->notices.made.items[i];
    return count;
}

int skua_client_get_messages(skua_client *client, skua_message *out, int capacity) {
    return client ? sk_list_inbox(client->session.world, &client->inbox, out, capacity) : 0;
}
