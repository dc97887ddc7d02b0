#include "lease.h"

#include <stdlib.h>
#include <time.h>

enum { RENEWALS_IN_A_LEASE = 6 };

#define RETRY_WAIT 0.1    // s
#define CLOCK_MARGIN 0.98 // of a lease that its owner uses, since Redis's clock may run faster

// A large world's checkpoints come less often, so that they take no more than this.
#define CHECKPOINT_TIME_SHARE 0.02
#define CHECKPOINT_RATE 1e6 // bytes a second

typedef enum outcome { LOST, RENEWED, NOT_YET, LACKS_LEVEL } outcome;

// A term that is lower than ours, or none, means that Redis has lost data. A lease of 0 hands the room over, and raises
// the term so that no renewal that was held up can follow.
static const char renewal_script[] =
    SCRIPT_START "local ours, lease, keep, may_restore = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3], ARGV[4] == '1' "
                 "local http, udp, changes, state, level = unpack(ARGV, 5) "
                 "if term > ours then return 0 end "
                 "if term < ours and not may_restore then return 2 end "
                 "if term < ours then redis.call('DEL', KEYS[1]) held[5] = nil end "
                 "redis.call('HSET', KEYS[1], 'term', lease > 0 and ours or ours + 1, 'expires', now + lease, 'http', "
                 "http, 'udp', udp, 'overdue', now + lease / 2) "
                 "redis.call('PEXPIRE', KEYS[1], lease + keep) "
                 "if level ~= '' then redis.call('HSET', KEYS[1], 'level', level, 'changes', changes) "
                 "elseif state ~= '' and held[5] ~= changes then return 3 end "
                 "if state ~= '' then redis.call('HSET', KEYS[1], 'state', state) end "
                 "return 1";

static const char ending_script[] = SCRIPT_START "if term <= tonumber(ARGV[1]) then redis.call('DEL', KEYS[1]) end";

struct lease {
    server *server;
    room_id id;
    room *room;
    long long term;
    double expiry; // on this server's clock
    timer timer;
    command renewal, ending;
    int unanswered; // of those two
    bool has_ended;
    double asked; // when the last renewal was
    double next_checkpoint;
    bool has_level; // Redis has, or is being sent, the level of `world_changes`
    uint32_t world_changes;
};

bool lease_holds(const lease *lease, double now) { return !lease || now < lease->expiry; }

// On a busy machine the wall clock would make a checkpoint seem dear, and the next one late.
static double thread_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static skua_checkpoint take_checkpoint(lease *lease) {
    skua_checkpoint checkpoint = {0};
    double start = loop_now(), used = thread_seconds();
    if (!lease->room || start < lease->next_checkpoint ||
        skua_authority_get_checkpoint(lease->room->match.authority, &checkpoint) != SKUA_OK)
        return (skua_checkpoint){0};
    lease->next_checkpoint = start + fmax((thread_seconds() - used) / CHECKPOINT_TIME_SHARE,
                                          (double)checkpoint.state.size / CHECKPOINT_RATE);
    if (lease->has_level && lease->world_changes == checkpoint.world_changes) checkpoint.level.size = 0;
    lease->has_level = true;
    lease->world_changes = checkpoint.world_changes;
    return checkpoint;
}

// After Redis has lost its data, an owner whose lease has run out cannot know that it is still the last. It waits until
// any later one has either restored its own term, or stopped.
static bool send_renewal(lease *lease, command *command, int milliseconds) {
    server *server = lease->server;
    if (!redis_is_connected(server->redis)) return false;
    double now = lease->asked = loop_now();
    bool may_restore = lease_holds(lease, now) || now >= redis_last_restart(server->redis) + server->def.lease;
    skua_checkpoint checkpoint = take_checkpoint(lease);
    return redis_send(server->redis, command, "EVAL %s 1 " ROOM_KEY " %lld %d %d %d %s %s %u %b %b", renewal_script,
                      lease->id.game->game->name, lease->id.name, lease->term, milliseconds, KEEP_CHECKPOINT,
                      may_restore, server->endpoints.http, server->endpoints.udp, checkpoint.world_changes,
                      checkpoint.state.data, checkpoint.state.size, checkpoint.level.data, checkpoint.level.size);
}

static void retry_soon(lease *lease) {
    lease->has_level = false;
    lease->next_checkpoint = 0;
    loop_start_timer(&lease->server->loop, &lease->timer, loop_now() + RETRY_WAIT);
}

static void renew(timer *timer) {
    lease *lease = CONTAINER_OF(timer, struct lease, timer);
    if (send_renewal(lease, &lease->renewal, lease_milliseconds(lease->server)))
        lease->unanswered++;
    else
        retry_soon(lease);
}

static void free_if_answered(lease *lease) {
    if (lease->unanswered == 0) free(lease);
}

static void on_renewal(command *command, const redisReply *reply) {
    lease *lease = CONTAINER_OF(command, struct lease, renewal);
    server *server = lease->server;
    outcome outcome = reply && reply->type == REDIS_REPLY_INTEGER ? (enum outcome)reply->integer : NOT_YET;
    lease->unanswered--;
    if (lease->has_ended) {
        free_if_answered(lease);
    } else if (outcome == LOST) {
        note(server, "room %s: another server has taken it over", lease->room->label);
        close_room(lease->room, CAUSE_MOVED, MOVING);
    } else {
        if (outcome != NOT_YET) lease->expiry = lease->asked + server->def.lease * CLOCK_MARGIN;
        if (outcome == RENEWED)
            loop_start_timer(&server->loop, &lease->timer, lease->asked + server->def.lease / RENEWALS_IN_A_LEASE);
        else
            retry_soon(lease);
    }
}

static void on_ending(command *command, const redisReply *reply) {
    (void)reply; // if it failed, the lease runs out by itself
    lease *lease = CONTAINER_OF(command, struct lease, ending);
    lease->unanswered--;
    free_if_answered(lease);
}

lease *lease_create(server *server, const room_id *id, long long term, double asked) {
    lease *lease = malloc(sizeof *lease);
    if (lease)
        *lease = (struct lease){server,
                                *id,
                                .term = term,
                                .expiry = asked + server->def.lease * CLOCK_MARGIN,
                                .timer = {renew},
                                .renewal = {on_renewal},
                                .ending = {on_ending}};
    return lease;
}

// Rooms that open together, as after another server's failure, renew at different times.
void lease_attach(lease *lease, room *room) {
    lease->room = room;
    room->lease = lease;
    double share = (double)room->match.seed / UINT32_MAX;
    loop_start_timer(&lease->server->loop, &lease->timer,
                     loop_now() + share * lease->server->def.lease / RENEWALS_IN_A_LEASE);
}

void lease_end(lease *lease, bool goes_on) {
    if (!lease) return;
    loop_stop_timer(&lease->server->loop, &lease->timer);
    lease->has_level = false;
    lease->next_checkpoint = 0;
    lease->unanswered += goes_on ? send_renewal(lease, &lease->ending, 0)
                                 : redis_send(lease->server->redis, &lease->ending, "EVAL %s 1 " ROOM_KEY " %lld",
                                              ending_script, lease->id.game->game->name, lease->id.name, lease->term);
    lease->has_ended = true;
    free_if_answered(lease);
}
