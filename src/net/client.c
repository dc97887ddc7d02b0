// A client's life and its connection.
#include "net/client.h"

#include "game/commands.h"

#include <string.h>

enum {
    MOST_MESSAGE = 2048,      // bytes; the changes to the longest record fit
    MOST_WAITING_MAIL = 16384 // bytes
};

#define DEFAULT_SMOOTHING 0.1F // s
#define LONGEST_STALL 4.0 // s; after a longer one, a saved world is usually quicker than the ticks that were missed

static bool copy_text(char *out, const char *text, size_t most) {
    size_t size = text ? strlen(text) : 0;
    if (size && size <= most) memcpy(out, text, size + 1);
    return size <= most;
}

static void begin_visit(skua_client *client, uint32_t token) {
    sk_channel_restart(&client->channel, token ? token : 1, client->session.now);
    memset(&client->visit, 0, sizeof client->visit);
    client->info.phase = SKUA_CLIENT_CONNECTING;
    client->info.seat = SKUA_NO_SEAT;
    sk_client_ask(client);
}

skua_client_def skua_client_defaults(void) {
    return (skua_client_def){
        .timeout = DEFAULT_TIMEOUT, .smoothing = DEFAULT_SMOOTHING, .snap = SKUA_AUTO, .from_defaults = true};
}

static skua_client_def with_defaults(skua_client_def def) {
    skua_client_def defaults = skua_client_defaults();
    TAKE_DEFAULT(def, defaults, timeout);
    TAKE_DEFAULT(def, defaults, smoothing);
    TAKE_DEFAULT(def, defaults, snap);
    return def;
}

static bool check_view(skua_world *world, const skua_client_view *view) {
    return sk_check_given(world, "view", view) && sk_check_range(world, "input_delay", view->input_delay, 0, 1) &&
           sk_check_range(world, "round_trip_share", view->round_trip_share, 0, 1);
}

skua_client *skua_client_create(skua_world *world, const skua_client_def *given, double now) {
    STANDARD_FLOATS;
    if (!sk_check_given(world, "def", given)) return NULL;
    const skua_client_def filled = with_defaults(*given), *def = &filled;
    if (!sk_check_range(world, "transport", (float)def->transport, SKUA_TRANSPORT_STREAM, SKUA_TRANSPORT_DATAGRAMS) ||
        !sk_check_range(world, "smoothing", def->smoothing, 0, LONGEST_SPAN) ||
        !check_amount_or_auto(world, "snap", def->snap) || !check_view(world, &def->view) ||
        (def->standby && !check_has_extras(world, "handover")))
        return NULL;
    skua_client *client = sk_session_create(world, sizeof *client, def->game, def->input_size, def->timeout, now);
    if (!client) return NULL;
    client->role = (def->spectator ? ROLE_SPECTATOR : 0) | (def->input_only ? ROLE_INPUT_ONLY : 0);
    client->state.heap = client->records.heap = client->causes.heap = client->levels[0].saved.heap = &world->heap;
    client->view = def->view;
    client->longest_stall = LONGEST_STALL;
    client->smoothing.time = def->smoothing;
    client->smoothing.snap = def->snap;
    if (!copy_text(client->name, def->name, SKUA_MAX_PLAYER_NAME) || !sk_is_plain(client->name)) {
        sk_refuse(world, SKUA_BAD_ARGUMENT, "name must be at most %d bytes of UTF-8, without control characters",
                  SKUA_MAX_PLAYER_NAME);
    } else if (!copy_text(client->key, def->key, SKUA_MAX_PLAYER_KEY)) {
        sk_refuse(world, SKUA_BAD_ARGUMENT, "key must be at most %d bytes", SKUA_MAX_PLAYER_KEY);
    } else if (!sk_channel_open(&client->channel, &world->heap, def->transport, 0) ||
               (sk_has_extras && def->standby && !(client->standby = sk_session_allocate(world, sizeof(standby))))) {
        sk_out_of_memory(world);
    } else if (!world->globals.pools[TABLE_BODIES].living || skua_client_add_level(client, world) == SKUA_OK) {
        begin_visit(client, sk_crc32(0, &now, sizeof now));
        return client;
    }
    skua_client_destroy(client);
    return NULL;
}

void skua_client_destroy(skua_client *client) {
    if (!client) return;
    heap *heap = &client->session.world->heap;
    sk_channel_close(&client->channel);
    sk_notices_free(heap, &client->notices);
    sk_identities_free(heap, &client->identities);
    sk_log_free(heap, &client->commands);
    sk_log_free(heap, &client->events);
    sk_inbox_free(heap, &client->inbox);
    sk_release(heap, client->outbox.items);
    if (is_standby(client)) sk_standby_free(heap, client->standby);
    for (uint32_t i = 0; i <= client->level_count; i++) sk_release(heap, client->levels[i].saved.bytes.items);
    sk_release(heap, client->state.bytes.items);
    sk_release(heap, client->records.bytes.items);
    sk_release(heap, client->causes.bytes.items);
    sk_release(heap, client);
}

skua_result skua_client_reconnect(skua_client *client, double now) {
    STANDARD_FLOATS;
    if (!client || !sk_session_set_time(&client->session, now)) return SKUA_BAD_ARGUMENT;
    begin_visit(client, client->channel.token + 1);
    return SKUA_OK;
}

skua_result skua_client_leave(skua_client *client) {
    if (!client) return SKUA_BAD_ARGUMENT;
    sk_channel_end(&client->channel, SKUA_ENDED_LEFT, NULL);
    return SKUA_OK;
}

skua_result skua_client_receive(skua_client *client, const void *bytes, size_t size, double now) {
    STANDARD_FLOATS;
    if (!client || !sk_session_check_bytes(&client->session, bytes, size, now)) return SKUA_BAD_ARGUMENT;
    sk_channel_receive(&client->channel, bytes, size, client->session.now, MOST_MESSAGE, sk_client_read, client);
    return SKUA_OK;
}

skua_bytes skua_client_take(skua_client *client) {
    STANDARD_FLOATS;
    if (!client) return (skua_bytes){0};
    return sk_channel_take(&client->channel, client->session.now, sk_client_compose, client);
}

skua_result skua_client_set_view(skua_client *client, const skua_client_view *view) {
    STANDARD_FLOATS;
    if (!client || !check_view(client->session.world, view)) return SKUA_BAD_ARGUMENT;
    client->view = *view;
    return SKUA_OK;
}

static skua_result post(skua_client *client, mail_type type, uint32_t kind, const void *data, size_t size) {
    if (!client) return SKUA_BAD_ARGUMENT;
    skua_world *world = client->session.world;
    if (!sk_check_command_data(world, data, size) ||
        !sk_check(world, !world->ticking,
                  "a message cannot be sent from the game's tick, where a rollback would repeat it") ||
        !sk_check(world, type != MAIL_REQUEST || !(client->role & ROLE_SPECTATOR),
                  "a spectator cannot ask for a command"))
        return refusal(world);
    if (client->outbox.count > MOST_WAITING_MAIL)
        return sk_refuse(world, SKUA_OVER_LIMIT, "%d bytes of messages are already waiting to be sent",
                         MOST_WAITING_MAIL);
    const letter letter = {.kind = kind, .size = (uint32_t)size, .type = type};
    return sk_bag_letter(&world->heap, &client->outbox, &letter, data) ? SKUA_OK : sk_out_of_memory(world);
}

skua_result skua_client_send(skua_client *client, uint32_t kind, const void *data, size_t size) {
    return post(client, MAIL_MESSAGE, kind, data, size);
}

skua_result skua_client_request(skua_client *client, uint32_t kind, const void *data, size_t size) {
    return post(client, MAIL_REQUEST, kind, data, size);
}
