#include "room.h"

#include "connection.h"
#include "program.h"
#include "stopwatch.h"

#include <stdlib.h>

bool is_room_name(const char *name) {
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return size > 0 && size <= MOST_ROOM_NAME && name[size] == 0;
}

room *find_room(server *server, const hosted_game *game, const char *name) {
    room *room = server->rooms;
    while (room && (room->game != game || strcmp(room->name, name) != 0)) room = room->next;
    return room;
}

static void free_room(room *room) {
    skua_authority_destroy(room->authority);
    match_file_end(&room->replay, room->visited);
    skua_world_destroy(room->world);
    free(room->host);
    free(room);
}

// It must have no connections.
static void close_room(room *room) {
    struct room **link = &room->server->rooms;
    while (*link != room) link = &(*link)->next;
    *link = room->next;
    room->server->room_count--;
    if (room->visited) note(room->server, "room %s: closed", room->label);
    free_room(room);
}

bool make_space_for_room(server *server) {
    if (server->room_count < server->settings.rooms) return true;
    room *oldest = NULL;
    for (room *room = server->rooms; room; room = room->next) {
        bool deserted = !room->connections && skua_authority_get_info(room->authority).players == 0;
        if (deserted && (!oldest || room->empty_since < oldest->empty_since)) oldest = room;
    }
    if (oldest) close_room(oldest);
    return oldest != NULL;
}

static bool start_match(room *room, double now) {
    const settings *settings = &room->server->settings;
    const hosted_game *game = room->game;
    uint32_t seed;
    lws_get_random(room->server->loop.context, &seed, sizeof seed);
    room->world = skua_world_create(NULL);
    if (!room->world || game->start(room->world, settings, seed) != SKUA_OK) return false;
    if (game->host_size) room->host = memset(reallocate(NULL, 1, game->host_size), 0, game->host_size);
    match_file_begin(&room->replay, room->server, room->world, game->rules(), room->name);
    skua_authority_def session = skua_authority_defaults();
    session.game = game->rules();
    session.input_size = game->input_size;
    session.seats = game->seats;
    session.spectators = (int)settings->spectators;
    session.timeout = (float)settings->timeout;
    session.recorder = room->replay.recorder;
    room->authority = skua_authority_create(room->world, &session, now);
    return room->authority != NULL;
}

room *open_room(server *server, const hosted_game *game, const char *name, double now) {
    room *room = reallocate(NULL, 1, sizeof *room);
    *room = (struct room){.server = server, .next = server->rooms, .game = game, .empty_since = now};
    (void)snprintf(room->name, sizeof room->name, "%s", name);
    const bool is_default = game == find_game("");
    (void)snprintf(room->label, sizeof room->label, "%s%s%s", is_default ? "" : game->rules()->name,
                   is_default ? "" : "/", name);
    if (!start_match(room, now)) {
        note(server, "room %s: cannot start: %s", room->label,
             room->world ? skua_world_get_error(room->world)->message : "out of memory");
        free_room(room);
        return NULL;
    }
    room->info = skua_authority_get_info(room->authority);
    server->rooms = room;
    server->room_count++;
    return room;
}

static void count_progress(room *room, double start) {
    metrics *metrics = &room->server->metrics;
    skua_authority_info before = room->info, after = skua_authority_get_info(room->authority);
    double period = 1.0 / skua_world_get(room->world).hz;
    for (uint64_t i = 0; i < after.tick - before.tick; i++)
        count_tick(metrics, fmax(0, start - before.next_time - (double)i * period));
    metrics->tick_time += clock_seconds() - start;
    metrics->late_inputs += after.late_inputs - before.late_inputs;
    metrics->states_sent += after.states_sent - before.states_sent;
    metrics->desyncs += after.desyncs - before.desyncs;
    room->info = after;
}

static void run_room(room *room, double now) {
    room->failed = skua_authority_advance(room->authority, now) != SKUA_OK;
    if (!room->failed && room->game->after_advance)
        room->failed = room->game->after_advance(room->host, room->authority, room->world) != SKUA_OK;
    if (room->failed) note(room->server, "room %s: %s", room->label, skua_world_get_error(room->world)->message);
    count_progress(room, now);
    match_file_update(&room->replay, room->info.recorder_failure, now);
    for (connection *connection = room->connections, *next; connection; connection = next) {
        next = connection->next;
        connection_update(connection, now);
    }
}

static void empty_room(room *room, cause cause, const char *reason) {
    while (room->connections) connection_drop(room->connections, cause, reason);
}

static bool is_done(const room *room, double now) {
    return !room->connections && (!room->visited || now - room->empty_since >= room->server->settings.linger);
}

double run_rooms(server *server) {
    double next_time = INFINITY, now = clock_seconds();
    for (room *room = server->rooms, *next; room; room = next) {
        next = room->next;
        if (now >= room->info.next_time) {
            run_room(room, now);
            now = clock_seconds();
        }
        if (room->failed) empty_room(room, CAUSE_FAILED, "the match has failed");
        if (room->failed || is_done(room, now))
            close_room(room);
        else
            next_time = fmin(next_time, room->info.next_time);
    }
    return next_time;
}

void close_all_rooms(server *server, const char *reason) {
    for (room *room = server->rooms, *next; room; room = next) {
        next = room->next;
        empty_room(room, CAUSE_SHUTDOWN, reason);
        close_room(room);
    }
}
