// Gets a connection its links: whether to try again when one ends, when, and where.
#include "state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A server sends with every tick and answers ten pings a second, so a link that is silent for this long has broken, as
// it does when a player's address changes. The client's own timeout would be far slower to say so.
#define QUIET_TIME 2.0    // s
#define CLOSING_TIME 0.5  // s after a farewell for the close to come, whose code may say that the match has moved
#define STEADY_TIME 2.0   // s of play after which a link has ended its outage
#define HANDOVER_TIME 5.0 // s within which another server takes over a match
#define SHORTEST_WAIT 0.2 // s between attempts
#define LONGEST_WAIT 3.0
#define WAIT_SHARE 0.1     // of the outage so far, which makes the back-off exponential
#define LONGEST_FRAME 0.25 // s of a frame that count as the server's silence: the rest is the game's own stall

enum { HURRIED_ATTEMPTS = 3 }; // redirections in a row that are followed at once, so that a loop of them slows down

static void hang_up(skua_connection *connection) {
    if (connection->link) {
        connection->info.received_bytes += connection->link->received_bytes;
        connection->info.sent_bytes += connection->link->sent_bytes;
    }
    sk_link_close(connection->link);
    sk_dial_release(connection->dial);
    connection->link = NULL;
    connection->dial = NULL;
    sk_delay_release(&connection->incoming, INFINITY, NULL, NULL);
    sk_delay_release(&connection->outgoing, INFINITY, NULL, NULL);
}

void sk_connection_end(skua_connection *connection, const char *reason) {
    (void)snprintf(connection->reason, sizeof connection->reason, "%s", reason);
    connection->info.status = SKUA_CONNECTION_ENDED;
    skua_client_leave(connection->client);
    hang_up(connection);
}

static const server_url *destination(const skua_connection *connection) {
    return connection->at_owner ? &connection->owner : &connection->url;
}

// For how long an outage may last. Where no server has ever answered, the URL is more likely wrong than the network.
static double patience(const skua_connection *connection, int code) {
    if (connection->reached && !connection->def.no_reconnect) return connection->def.keep_trying;
    return code == CODE_MOVED || code == CODE_BAD_GATEWAY || connection->is_moving ? HANDOVER_TIME : 0;
}

static void try_again(skua_connection *connection, const char *reason, int code, double now) {
    if (connection->joined_since && now - connection->joined_since > STEADY_TIME) connection->outage_since = 0;
    if (!connection->outage_since) connection->outage_since = now, connection->attempts = 0;
    connection->joined_since = 0;
    connection->is_moving |= code == CODE_MOVED;
    const double outage = now - connection->outage_since;
    if (outage >= patience(connection, code)) {
        sk_connection_end(connection, reason);
        return;
    }
    (void)snprintf(connection->reason, sizeof connection->reason, "%s", reason);
    if (connection->has_joined) connection->info.status = SKUA_CONNECTION_REJOINING;
    hang_up(connection);
    // The wait is random, so that the players of a server that has stopped do not all come back at once.
    const double wait = fmin(SHORTEST_WAIT + outage * WAIT_SHARE, LONGEST_WAIT) * (0.5 + sk_random_share());
    const bool hurried = connection->attempts++ < (code == CODE_MOVED ? HURRIED_ATTEMPTS : 1);
    connection->next_dial = hurried ? now : now + wait;
}

// The owner is asked for the same game and room, and never with less security than the game asked for.
static bool learn_owner(skua_connection *connection, const link_closing *closing) {
    const server_url *url = &connection->url;
    server_url owner;
    if (closing->code != CODE_MOVED || sk_url_parse(&owner, closing->moved_to, NULL) ||
        owner.datagrams != url->datagrams || (url->secure && !owner.secure))
        return false;
    memcpy(owner.target, url->target, sizeof owner.target);
    if (!owner.fingerprint[0]) memcpy(owner.fingerprint, url->fingerprint, sizeof owner.fingerprint);
    connection->owner = owner;
    return true;
}

// Whether another link would fare no better. The session's own ending says more than the code, which several share.
static bool is_final(const skua_connection *connection, skua_ending ending, int code) {
    if (code == CODE_MOVED || code == CODE_GOING_AWAY) return false; // another server may answer at the same URL
    if (ending == SKUA_ENDED_SLOW) return !connection->has_joined;   // its link is too slow for the level
    if (ending) return ending != SKUA_ENDED_SILENT;
    if (connection->joined_since) return code == CODE_TOO_BIG;
    return code == CODE_POLICY || code == CODE_TOO_BIG || (code && !connection->has_joined);
}

static void lose_link(skua_connection *connection, double now) {
    sk_delay_release(&connection->incoming, INFINITY, sk_connection_deliver, connection);
    const link_closing *closing = &connection->link->closing;
    const skua_client_info client = skua_client_get_info(connection->client);
    char reason[MOST_WORDS];
    (void)snprintf(reason, sizeof reason, "%s", client.ending ? client.reason : closing->reason);
    connection->at_owner = learn_owner(connection, closing);
    if (is_final(connection, client.ending, closing->code))
        sk_connection_end(connection, reason);
    else
        try_again(connection, reason, closing->code, now);
}

void sk_connection_note_joining(skua_connection *connection, double now) {
    if (!connection->link || connection->joined_since ||
        skua_client_get_info(connection->client).phase != SKUA_CLIENT_IN_SESSION)
        return;
    connection->joined_since = now;
    connection->info.reconnections += connection->has_joined;
    connection->has_joined = true;
    connection->is_moving = false;
    connection->info.status = SKUA_CONNECTION_JOINED;
    connection->reason[0] = 0;
}

static void watch_link(skua_connection *connection, double now) {
    server_link *link = connection->link;
    const skua_client_info client = skua_client_get_info(connection->client);
    const double elapsed = fmin(connection->frame_time, LONGEST_FRAME);
    connection->silence += elapsed;
    if (client.ending) connection->ending += elapsed;
    const double added = connection->def.latency + connection->def.jitter;
    const bool is_quiet =
        connection->joined_since && !connection->def.no_reconnect && connection->silence > QUIET_TIME + added;
    if (link->closing.ended || is_quiet || connection->ending > CLOSING_TIME + added) {
        if (!link->closing.ended) (void)snprintf(link->closing.reason, MOST_WORDS, "the server fell silent");
        lose_link(connection, now);
    }
}

static void fail_dial(skua_connection *connection, const link_closing *failure, double now) {
    char reason[sizeof connection->reason];
    (void)snprintf(reason, sizeof reason, "cannot connect to %s: %s", destination(connection)->authority,
                   failure->reason);
    // Without word of where to go, it takes turns: either server may be the one that has gone.
    connection->at_owner = learn_owner(connection, failure) || (!connection->at_owner && connection->owner.host[0]);
    try_again(connection, reason, failure->code, now);
}

static void finish_dial(skua_connection *connection, double now) {
    link_closing failure;
    connection->link = sk_dial_take(connection->dial, &failure);
    sk_dial_release(connection->dial);
    connection->dial = NULL;
    if (!connection->link) {
        fail_dial(connection, &failure, now);
        return;
    }
    if (connection->frame_time > QUIET_TIME) { // the game has stalled, and the server may have given up on its hello
        hang_up(connection);
        return;
    }
    connection->reached = true;
    connection->silence = connection->ending = 0;
    skua_client_reconnect(connection->client, now);
}

void sk_connection_tend(skua_connection *connection, double now) {
    if (connection->link) watch_link(connection, now);
    if (connection->dial && sk_dial_is_done(connection->dial)) finish_dial(connection, now);
    if (connection->info.status == SKUA_CONNECTION_ENDED || connection->link || connection->dial ||
        now < connection->next_dial)
        return;
    connection->dial = sk_dial_start(destination(connection), connection->ca_file, connection->def.loss,
                                     connection->timeout, connection->at_owner);
    if (!connection->dial) fail_dial(connection, &(link_closing){.reason = "a thread could not be started"}, now);
}
