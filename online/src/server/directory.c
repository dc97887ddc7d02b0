#include "directory.h"

#include "lease.h"

#include <stdlib.h>
#include <string.h>

#define RETRY_WAIT 0.1 // s

// After Redis has lost its data, the owners get a lease's time and this much more to restore their rooms.
#define RESTORING_TIME 1.0 // s

// Returns the owner's addresses, or a term with the last checkpoint, or nothing. The clock keeps terms rising even when
// the last one has been lost. An owner whose renewals are overdue may hang, and a client that is sent there with it. So
// the answer is then 0, and the ticket waits until the lease is renewed or has run out.
static const char claim_script[] =
    SCRIPT_START "local lease, keep, may_claim, http, udp = unpack(ARGV) "
                 "if (tonumber(held[2]) or 0) > now then "
                 "return now < (tonumber(held[6]) or math.huge) and {held[3], held[4]} or 0 end "
                 "if may_claim ~= '1' then return {} end "
                 "term = math.max(now, term + 1) "
                 "redis.call('HSET', KEYS[1], 'term', term, 'expires', now + lease, 'http', http, 'udp', udp, "
                 "'overdue', now + lease / 2) "
                 "redis.call('PEXPIRE', KEYS[1], lease + keep) "
                 "return {term, unpack(redis.call('HMGET', KEYS[1], 'state', 'level'))}";

typedef struct lookup {
    command command;
    server *server;
    room_id id;
    ticket *ticket;       // NULL once it has been withdrawn
    const char *obstacle; // to opening the room here
    double asked;
} lookup;

// The words are "" if the element is missing, or is no string.
static skua_bytes element(const redisReply *reply, size_t index) {
    bool is_string = index < reply->elements && reply->element[index]->type == REDIS_REPLY_STRING;
    return is_string ? (skua_bytes){reply->element[index]->str, reply->element[index]->len} : (skua_bytes){"", 0};
}

static void take_room(const lookup *lookup, const redisReply *reply) {
    server *server = lookup->server;
    lease *lease = lease_create(server, &lookup->id, reply->element[0]->integer, lookup->asked);
    if (!lease) return;
    // A room that is still open here had lost its lease, and another server may have gone on with it since.
    room *room = find_room(server, &lookup->id);
    if (room) close_room(room, CAUSE_MOVED, MOVING);
    skua_checkpoint checkpoint = {.state = element(reply, 1), .level = element(reply, 2)};
    if (lookup->ticket && !server->draining)
        ticket_open_room(lookup->ticket, checkpoint.state.size ? &checkpoint : NULL);
    room = find_room(server, &lookup->id);
    if (room)
        lease_attach(lease, room);
    else
        lease_end(lease, true);
}

// A lease in this server's name is either for a room that has just opened, or its predecessor's, which must run out.
static void read_owner(ticket *ticket, const redisReply *reply) {
    endpoints *owner = &ticket->owner;
    (void)snprintf(owner->http, sizeof owner->http, "%s", (const char *)element(reply, 0).data);
    (void)snprintf(owner->udp, sizeof owner->udp, "%s", (const char *)element(reply, 1).data);
    if (strcmp(owner->http, ticket->server->endpoints.http) == 0) return;
    ticket->verdict = TICKET_ELSEWHERE;
    ticket->server->metrics.redirections++;
}

// Gives the verdicts that need no answer from Redis.
static void judge_locally(ticket *ticket) {
    const room *room = find_room(ticket->server, &ticket->id);
    double now = loop_now();
    if (ticket->server->draining)
        ticket_refuse(ticket, CAUSE_MOVED, SHUTTING_DOWN);
    else if (room && lease_holds(room->lease, now))
        ticket_open_room(ticket, NULL);
    else if (now >= ticket->deadline)
        ticket_refuse(ticket, CAUSE_MOVED, "the server cannot tell where the room is; try again");
}

static void on_lookup(command *command, const redisReply *reply) {
    lookup *lookup = CONTAINER_OF(command, struct lookup, command);
    ticket *ticket = lookup->ticket;
    bool is_answer = reply && reply->type == REDIS_REPLY_ARRAY;
    if (is_answer && reply->elements > 0 && reply->element[0]->type == REDIS_REPLY_INTEGER)
        take_room(lookup, reply);
    else if (is_answer && ticket && reply->elements > 0)
        read_owner(ticket, reply);
    else if (is_answer && ticket && lookup->obstacle)
        ticket_refuse(ticket, CAUSE_FULL, lookup->obstacle);
    free(lookup);
    if (!ticket) return;
    ticket->lookup = NULL;
    if (ticket->verdict == TICKET_PENDING) judge_locally(ticket);
    if (ticket->verdict == TICKET_PENDING) return;
    withdraw_from_directory(ticket);
    ticket->on_verdict(ticket);
}

static void look_up(ticket *ticket) {
    server *server = ticket->server;
    lookup *lookup = redis_is_connected(server->redis) ? malloc(sizeof *lookup) : NULL;
    if (!lookup) return;
    *lookup = (struct lookup){{on_lookup}, server, ticket->id, ticket, ticket_obstacle(ticket), loop_now()};
    bool is_restored = lookup->asked >= redis_last_restart(server->redis) + server->def.lease + RESTORING_TIME;
    if (redis_send(server->redis, &lookup->command, "EVAL %s 1 " ROOM_KEY " %d %d %d %s %s", claim_script,
                   ticket->id.game->game->name, ticket->id.name, lease_milliseconds(server), KEEP_CHECKPOINT,
                   is_restored && !lookup->obstacle, server->endpoints.http, server->endpoints.udp))
        ticket->lookup = lookup;
    else
        free(lookup);
}

// A room that is open here with a lapsed lease is not looked up: its next renewal says whose it is.
static void try_ticket(ticket *ticket) {
    judge_locally(ticket);
    if (ticket->verdict != TICKET_PENDING) {
        withdraw_from_directory(ticket);
        return;
    }
    if (!ticket->lookup && !find_room(ticket->server, &ticket->id)) look_up(ticket);
    loop_start_timer(&ticket->server->loop, &ticket->retry, loop_now() + RETRY_WAIT);
}

static void on_retry(timer *timer) {
    ticket *ticket = CONTAINER_OF(timer, struct ticket, retry);
    try_ticket(ticket);
    if (ticket->verdict != TICKET_PENDING) ticket->on_verdict(ticket);
}

void consult_directory(ticket *ticket) {
    ticket->deadline = loop_now() + ticket->server->def.hello_timeout;
    ticket->retry.on_time = on_retry;
    try_ticket(ticket);
}

void withdraw_from_directory(ticket *ticket) {
    loop_stop_timer(&ticket->server->loop, &ticket->retry);
    if (ticket->lookup) ticket->lookup->ticket = NULL;
    ticket->lookup = NULL;
}

// A server that listens on every interface is taken to be reached on the one that leads to Redis.
bool open_directory(server *server, skua_error *error) {
    const skua_server_def *def = &server->def;
    char local_host[ENDPOINT_SIZE] = "";
    if (def->redis) server->redis = redis_open(server, local_host, error);
    if (def->redis && !server->redis) return false;
    const char *host = strcmp(def->host, "localhost") == 0 ? "127.0.0.1" : def->host;
    if (server->redis && !host[strspn(host, "0.:")]) host = local_host;
    (void)snprintf(server->advertised_host, ENDPOINT_SIZE, "%s", def->advertise ? def->advertise : host);
    return true;
}
