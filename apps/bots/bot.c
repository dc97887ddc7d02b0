#include "bot.h"

#include "outbox.h"
#include "stopwatch.h"

#include <math.h>
#include <stdlib.h>

#define FRAME_TIME (1.0 / 60) // s
#define SHORTEST_WHIM 0.1     // s for which a bot's random input holds
#define LONGEST_WHIM 0.5
#define WHIM_PITCH 0.3f // how far a whim moves the stick of a bot that flies properly
#define ENGINE_CHANCE 0.9
#define FIRE_CHANCE 0.3
#define JUMP_CHANCE 0.5
#define BACKWARD_RUN 0.5 // of full speed, at most: a hero mostly heads for the goal

enum { SHORT_FRAME = 125, SHORT_HEADER = 2, LONG_HEADER = 4, CLOSE_CODE_SIZE = 2 }; // bytes, from RFC 6455

static double uniform(bot *bot, double low, double high) { return low + (high - low) * erand48(bot->random); }

void bot_init(bot *bot, const bot_def *def, int number) {
    *bot = (struct bot){.def = *def, .number = number, .random = {1, (unsigned short)number, 2}};
}

void bot_free(bot *bot) {
    skua_client_destroy(bot->client);
    skua_world_destroy(bot->world);
    delay_free(&bot->incoming);
    delay_free(&bot->outgoing);
    text_free(&bot->outbox);
    text_free(&bot->failure);
    text_free(&bot->close_reason);
}

void bot_fail(bot *bot, const char *what, const char *why) {
    if (!bot->failure.size && !bot->leaving) text_format(&bot->failure, "%s: %s", what, why);
}

static void start_session(bot *bot, struct lws *socket) {
    double now = clock_seconds();
    char name[SKUA_MAX_PLAYER_NAME];
    (void)snprintf(name, sizeof name, "Bot %d", bot->number);
    skua_client_def def = {
        .game = dogfight_game(), .input_size = DOGFIGHT_INPUT_SIZE, .name = name, .input_only = bot->def.input_only};
    if (bot->def.platformer) def.game = platformer_game(), def.input_size = PLATFORMER_INPUT_SIZE;
    bot->socket = socket;
    bot->next_frame = now + uniform(bot, 0, FRAME_TIME); // real clients' frames are not in step
    bot->world = skua_world_create(NULL);
    if (bot->world) bot->client = skua_client_create(bot->world, &def, now);
    if (!bot->client)
        bot_fail(bot, "cannot start", bot->world ? skua_world_get_error(bot->world)->message : "out of memory");
}

static double arrival_time(bot *bot, double now) {
    return now + (bot->def.latency + uniform(bot, -bot->def.jitter, bot->def.jitter)) / 2;
}

// A bot that simulates flies as the game's own do, with an unsteady hand. One that does not has only its whims.
static dogfight_input choose_input(bot *bot, double now) {
    if (now >= bot->next_whim) {
        bot->next_whim = now + uniform(bot, SHORTEST_WHIM, LONGEST_WHIM);
        bot->whim.pitch = (float)uniform(bot, -1, 1);
        bot->whim.engine = uniform(bot, 0, 1) < ENGINE_CHANCE;
        bot->whim.fire = uniform(bot, 0, 1) < FIRE_CHANCE;
    }
    skua_client_info info = skua_client_get_info(bot->client);
    if (bot->def.input_only || info.phase != SKUA_CLIENT_IN_SESSION) return bot->whim;
    dogfight_input input = dogfight_bot_input(bot->world, info.seat);
    input.pitch = input.pitch * (1 - WHIM_PITCH) + bot->whim.pitch * WHIM_PITCH;
    input.fire |= bot->whim.fire;
    return input;
}

static platformer_input choose_stride(bot *bot, double now) {
    if (now >= bot->next_whim) {
        bot->next_whim = now + uniform(bot, SHORTEST_WHIM, LONGEST_WHIM);
        bot->stride.run = (float)uniform(bot, -BACKWARD_RUN, 1);
        bot->stride.jump = uniform(bot, 0, 1) < JUMP_CHANCE;
    }
    return bot->stride;
}

// Returns how many bytes it wrote.
static int write_input(bot *bot, double now, uint8_t out[SKUA_MAX_PLAYER_INPUT]) {
    if (bot->def.platformer) {
        platformer_input stride = choose_stride(bot, now);
        return platformer_encode_input(&stride, out, SKUA_MAX_PLAYER_INPUT);
    }
    dogfight_input input = choose_input(bot, now);
    return dogfight_encode_input(&input, out, SKUA_MAX_PLAYER_INPUT);
}

static void post_packets(bot *bot, double now) {
    for (skua_bytes packet; (packet = skua_client_take(bot->client)).size > 0;)
        delay_add(&bot->outgoing, packet.data, packet.size, arrival_time(bot, now));
}

static void run_frame(bot *bot, double now) {
    bot->next_frame += FRAME_TIME * (1 + floor((now - bot->next_frame) / FRAME_TIME));
    uint8_t bytes[SKUA_MAX_PLAYER_INPUT];
    size_t size = (size_t)write_input(bot, now, bytes);
    skua_result result = skua_client_advance(bot->client, bytes, size, now);
    skua_client_info info = skua_client_get_info(bot->client);
    if (info.phase == SKUA_CLIENT_ENDED) bot_fail(bot, "was dropped", info.reason);
    if (result != SKUA_OK) bot_fail(bot, "failed", skua_world_get_error(bot->world)->message);
    if (info.phase == SKUA_CLIENT_IN_SESSION && !bot->joined) {
        bot->joined = true;
        bot->join_time = now;
    }
    post_packets(bot, now);
}

static void deliver(bot *bot, double until, double now) {
    while (bot->incoming.first && delay_next_time(&bot->incoming) <= until) {
        skua_bytes message = delay_take(&bot->incoming);
        skua_client_receive(bot->client, message.data, message.size, now);
    }
}

double bot_run(bot *bot, double now) {
    if (!bot->socket || !bot->client) return INFINITY;
    deliver(bot, now, now);
    if (!bot->leaving && now >= bot->next_frame) run_frame(bot, now);
    while (delay_next_time(&bot->outgoing) <= now) outbox_add(&bot->outbox, bot->socket, delay_take(&bot->outgoing));
    double next_time = fmin(delay_next_time(&bot->incoming), delay_next_time(&bot->outgoing));
    return bot->leaving ? next_time : fmin(next_time, bot->next_frame);
}

void bot_leave(bot *bot) {
    bot->leaving = true;
    if (!bot->socket || !bot->client) return;
    skua_client_leave(bot->client);
    post_packets(bot, clock_seconds());
    lws_callback_on_writable(bot->socket);
}

static void receive(bot *bot, const void *bytes, size_t size) {
    delay_add(&bot->incoming, bytes, size, arrival_time(bot, clock_seconds()));
    if (bot->joined) bot->received_bytes += size + (size <= SHORT_FRAME ? SHORT_HEADER : LONG_HEADER);
}

static bool send_or_close(bot *bot) {
    if (bot->leaving && !bot->outgoing.first && bot->outbox.size == 0) {
        lws_close_reason(bot->socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return false;
    }
    if (bot->leaving && bot->outbox.size > 0) lws_callback_on_writable(bot->socket);
    return outbox_send(&bot->outbox, bot->socket, SKUA_MAX_PACKET) >= 0;
}

// The session's goodbye has the reason in full. A refusal before the session has only the close frame.
static void note_closing(bot *bot) {
    bot->socket = NULL;
    if (!bot->client) return;
    deliver(bot, INFINITY, clock_seconds());
    const char *reason = skua_client_get_info(bot->client).reason;
    if (!reason[0]) reason = bot->close_reason.size ? bot->close_reason.bytes : "the connection closed";
    bot_fail(bot, "was dropped", reason);
}

static int handle_event(struct lws *socket, enum lws_callback_reasons event, void *user, void *data, size_t size) {
    bot *bot = user;
    switch (event) {
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR: bot_fail(bot, "cannot connect", data ? data : "no answer"); return 0;
    case LWS_CALLBACK_CLIENT_ESTABLISHED: start_session(bot, socket); return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE: receive(bot, data, size); return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE: return send_or_close(bot) ? 0 : -1;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        if (size > CLOSE_CODE_SIZE)
            text_add_bytes(&bot->close_reason, (const char *)data + CLOSE_CODE_SIZE, size - CLOSE_CODE_SIZE);
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED: note_closing(bot); return 0;
    default: return 0;
    }
}

const struct lws_protocols bot_protocols[] = {{.name = "skua", .callback = handle_event}, {0}};
