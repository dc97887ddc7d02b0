#include "room.h"

#include "connection.h"
#include "lease.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

// Rooms take turns among this many starting times, a millisecond apart at 60 Hz. So the thread wakes once for several
// rooms, and no tick waits for all the others.
enum { PHASES = 16 };

// Whoever joins and leaves makes a match. Of those that are briefer than this, only so many leave a replay.
#define BRIEF_MATCH 5.0                // s
#define BRIEF_REPLAY_RATE (1.0 / 60.0) // a second
#define BRIEF_REPLAY_BURST 16

bool is_room_name(const char *name) {
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return size > 0 && size <= SKUA_MAX_ROOM_NAME && name[size] == 0;
}

bool is_same_room(const room_id *a, const room_id *b) { return a->game == b->game && strcmp(a->name, b->name) == 0; }

bool is_deserted(const room *room, double now) {
    return LIST_EMPTY(&room->connections) && (room->awaited == 0 || now >= room->awaited_until);
}

room *find_room(const server *server, const room_id *id) {
    room *room = LIST_FIRST(&server->rooms);
    while (room && !is_same_room(&room->id, id)) room = LIST_NEXT(room, link);
    return room;
}

static bool deserves_replay(const room *room) {
    server *server = room->server;
    if (!room->visited || !room->replay.recorder) return false;
    if (room->played >= BRIEF_MATCH || server->draining ||
        allowance_take(&server->brief_replays, BRIEF_REPLAY_RATE, BRIEF_REPLAY_BURST, loop_now()))
        return true;
    server->metrics.brief_matches++;
    note(server, "room %s: its replay is not kept, since many matches have lasted under %g s", room->label,
         BRIEF_MATCH);
    return false;
}

static void free_room(room *room) {
    skua_authority_destroy(room->match.authority);
    room->match.authority = NULL;
    match_file_end(&room->replay, deserves_replay(room));
    if (room->match.world && room->id.game->close) room->id.game->close(&room->match);
    skua_world_destroy(room->match.world);
    free(room->match.state);
    free(room);
}

void close_room(room *room, cause cause, const char *reason) {
    lease_end(room->lease, cause == CAUSE_MOVED);
    while (!LIST_EMPTY(&room->connections))
        (cause == CAUSE_MOVED ? connection_cut_off : connection_drop)(LIST_FIRST(&room->connections), cause, reason);
    LIST_REMOVE(room, link);
    room->server->room_count--;
    if (room->visited) note(room->server, "room %s: closed", room->label);
    free_room(room);
}

void close_all_rooms(server *server) {
    for (room *room = LIST_FIRST(&server->rooms), *next; room; room = next) {
        next = LIST_NEXT(room, link);
        close_room(room, room->lease ? CAUSE_MOVED : CAUSE_SHUTDOWN, room->lease ? MOVING : SHUTTING_DOWN);
    }
}

// The latest time that is not after `now` and is in the next room's phase.
static double choose_start(server *server, double hz, double now) {
    double phase = (double)(server->rooms_opened++ % PHASES) / PHASES;
    return fmin(now, (floor(now * hz - phase) + phase) / hz);
}

static skua_authority_def describe_session(const room *room) {
    const skua_hosted_game *game = room->id.game;
    skua_authority_def session = skua_authority_defaults();
    session.game = game->game;
    session.input_size = game->input_size;
    if (game->seats) session.seats = game->seats;
    session.spectators = room->server->def.max_spectators;
    session.timeout = room->server->def.timeout;
    session.no_history = game->no_history;
    session.host_admits = true;
    return session;
}

// A checkpoint is first tried on its own, which also gives the world the state that a recording must start from. One of
// other rules, as after an upgrade, makes way for a new match.
static skua_result start_session(room *room, const skua_checkpoint *checkpoint) {
    server *server = room->server;
    skua_world *world = room->match.world;
    skua_authority_def session = describe_session(room);
    skua_authority *trial = checkpoint ? skua_authority_resume(world, &session, checkpoint, 0) : NULL;
    const bool resumes = trial != NULL;
    skua_authority_destroy(trial);
    const skua_error *error = skua_world_get_error(world);
    if (checkpoint && !resumes && error->code == SKUA_OUT_OF_MEMORY) return error->code;
    if (checkpoint && !resumes) note(server, "room %s: its match cannot go on here: %s", room->label, error->message);
    double now = loop_now(), start = choose_start(server, skua_world_get(world).hz, now);
    match_file_begin(&room->replay, server, &room->match, session.game, now);
    session.recorder = room->replay.recorder;
    room->match.authority = resumes ? skua_authority_resume(world, &session, checkpoint, start)
                                    : skua_authority_create(world, &session, start);
    if (!room->match.authority) return skua_world_get_error(world)->code;
    if (resumes) {
        room->visited = true;
        server->metrics.resumed_matches++;
        note(server, "room %s: goes on from tick %llu", room->label,
             (unsigned long long)skua_authority_get_info(room->match.authority).tick);
    }
    return SKUA_OK;
}

static bool start_match(room *room, const skua_checkpoint *checkpoint, skua_error *error) {
    const skua_hosted_game *game = room->id.game;
    skua_room *match = &room->match;
    *match = (skua_room){.name = room->id.name, .context = game->context};
    if (game->state_size) match->state = calloc(1, game->state_size);
    if (game->state_size && !match->state) return fail(error, SKUA_OUT_OF_MEMORY, "out of memory");
    if (getentropy(&match->seed, sizeof match->seed) != 0) return fail(error, SKUA_UNSUPPORTED, "no random numbers");
    skua_world_def def = game->world;
    def.error = error;
    match->world = skua_world_create(&def);
    if (!match->world) return false;
    skua_result result = game->build(match);
    if (result == SKUA_OK) result = start_session(room, checkpoint);
    if (result == SKUA_OK) return true;
    const skua_error *refusal = skua_world_get_error(match->world);
    return fail(error, result, "%s", refusal->code ? refusal->message : skua_result_name(result));
}

room *open_room(server *server, const room_id *id, const skua_checkpoint *checkpoint, skua_result *result) {
    *result = SKUA_OUT_OF_MEMORY;
    room *room = malloc(sizeof *room);
    if (!room) return NULL;
    *room = (struct room){.server = server, .id = *id, .empty_since = loop_now()};
    const bool is_default = id->game == server->def.games;
    (void)snprintf(room->label, sizeof room->label, "%.*s%s%s", is_default ? 0 : SKUA_MAX_ROOM_NAME,
                   id->game->game->name, is_default ? "" : "/", id->name);
    skua_error error = {0};
    if (!start_match(room, checkpoint, &error)) {
        note(server, "room %s: cannot start: %s", room->label, error.message);
        *result = error.code;
        free_room(room);
        return NULL;
    }
    room->info = skua_authority_get_info(room->match.authority);
    LIST_INSERT_HEAD(&server->rooms, room, link);
    server->room_count++;
    return room;
}

static void count_progress(room *room, double start) {
    metrics *metrics = &room->server->metrics;
    skua_authority_info before = room->info, after = skua_authority_get_info(room->match.authority);
    double period = 1.0 / skua_world_get(room->match.world).hz;
    for (uint64_t i = 0; i < after.tick - before.tick; i++)
        count_tick(metrics, fmax(0, start - before.next_time - (double)i * period));
    if (room->visited && !LIST_EMPTY(&room->connections)) room->played += (double)(after.tick - before.tick) * period;
    metrics->tick_time += loop_now() - start;
    metrics->late_inputs += after.late_inputs - before.late_inputs;
    metrics->states_sent += after.states_sent - before.states_sent;
    metrics->desyncs += after.desyncs - before.desyncs;
    room->info = after;
}

static skua_result run_room(room *room, double now) {
    skua_result result = skua_authority_advance(room->match.authority, now);
    if (result == SKUA_OK && room->id.game->update) result = room->id.game->update(&room->match);
    if (result != SKUA_OK)
        note(room->server, "room %s: %s", room->label, skua_world_get_error(room->match.world)->message);
    count_progress(room, now);
    match_file_update(&room->replay, room->info.recorder_failure, now);
    for (connection *connection = LIST_FIRST(&room->connections), *next; connection; connection = next) {
        next = LIST_NEXT(connection, link);
        connection_update(connection, now);
    }
    return result;
}

static bool is_done(const room *room, double now) {
    return is_deserted(room, now) && (!room->visited || now - room->empty_since >= room->server->def.linger);
}

double run_rooms(server *server) {
    double next_time = INFINITY, now = loop_now();
    for (room *room = LIST_FIRST(&server->rooms), *next; room; room = next) {
        next = LIST_NEXT(room, link);
        skua_result result = SKUA_OK;
        const bool may_tick = lease_holds(room->lease, now);
        if (may_tick && now >= room->info.next_time) {
            result = run_room(room, now);
            now = loop_now();
        }
        if (result != SKUA_OK || is_done(room, now))
            close_room(room, CAUSE_FAILED, result == SKUA_OUT_OF_MEMORY ? SHORT_OF_MEMORY : "the match has failed");
        else if (may_tick)
            next_time = fmin(next_time, room->info.next_time);
    }
    return next_time;
}
