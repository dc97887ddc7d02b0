#include "bot.h"

#include "stopwatch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FRAME_TIME (1.0 / 60) // s
#define SHORTEST_WHIM 0.1     // s for which a bot's random input holds
#define LONGEST_WHIM 0.5
#define WHIM_PITCH 0.3f // how far a whim moves the stick of a bot that flies properly
#define ENGINE_CHANCE 0.9
#define FIRE_CHANCE 0.3
#define JUMP_CHANCE 0.5
#define BACKWARD_RUN 0.5 // of full speed, at most: a hero mostly heads for the goal

static double uniform(bot *bot, double low, double high) { return low + (high - low) * erand48(bot->random); }

const char *bot_start(bot *bot, const bot_def *def, int number, const char *url) {
    *bot = (struct bot){def, number, skua_world_create(NULL), .random = {1, (unsigned short)number, 2}};
    if (!bot->world) return "out of memory";
    char name[SKUA_MAX_PLAYER_NAME];
    (void)snprintf(name, sizeof name, "Bot %d", number);
    skua_client_def client = {
        .game = dogfight_game(), .input_size = DOGFIGHT_INPUT_SIZE, .name = name, .input_only = def->input_only};
    if (def->platformer) client.game = platformer_game(), client.input_size = PLATFORMER_INPUT_SIZE;
    bot->next_frame = clock_seconds() + uniform(bot, 0, FRAME_TIME); // real clients' frames are not in step
    bot->connection = skua_connection_open(bot->world, url, &client, &def->connection);
    return bot->connection ? NULL : skua_world_get_error(bot->world)->message;
}

void bot_stop(bot *bot) {
    skua_connection_close(bot->connection);
    skua_world_destroy(bot->world);
}

// A bot that simulates flies as the game's own do, with an unsteady hand. One that does not has only its whims.
static dogfight_input choose_input(bot *bot, double now) {
    if (now >= bot->next_whim) {
        bot->next_whim = now + uniform(bot, SHORTEST_WHIM, LONGEST_WHIM);
        bot->whim.pitch = (float)uniform(bot, -1, 1);
        bot->whim.engine = uniform(bot, 0, 1) < ENGINE_CHANCE;
        bot->whim.fire = uniform(bot, 0, 1) < FIRE_CHANCE;
    }
    skua_client_info info = skua_client_get_info(skua_connection_get_client(bot->connection));
    if (bot->def->input_only || info.phase != SKUA_CLIENT_IN_SESSION) return bot->whim;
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
    if (bot->def->platformer) {
        platformer_input stride = choose_stride(bot, now);
        return platformer_encode_input(&stride, out, SKUA_MAX_PLAYER_INPUT);
    }
    dogfight_input input = choose_input(bot, now);
    return dogfight_encode_input(&input, out, SKUA_MAX_PLAYER_INPUT);
}

void bot_run(bot *bot, double now) {
    if (now < bot->next_frame) return;
    bot->next_frame += FRAME_TIME * (1 + floor((now - bot->next_frame) / FRAME_TIME));
    uint8_t input[SKUA_MAX_PLAYER_INPUT];
    bot->ended = !skua_connection_advance(bot->connection, input, (size_t)write_input(bot, now, input));
    if (bot->joined) return;
    const skua_connection_info info = skua_connection_get_info(bot->connection);
    bot->joined = info.status == SKUA_CONNECTION_JOINED;
    bot->join_time = now;
    bot->bytes_at_joining = info.received_bytes;
}
