// One client that plays as a game would: a frame 60 times a second, with input of its own choosing.
#ifndef SKUA_BOTS_BOT_H
#define SKUA_BOTS_BOT_H

#include <dogfight/dogfight.h>
#include <platformer/platformer.h>
#include <skua/connection.h>

typedef struct bot_def {
    skua_connection_def connection;
    bool input_only;
    bool platformer; // and not the dogfight
} bot_def;

typedef struct bot {
    const bot_def *def;
    int number; // from 1
    skua_world *world;
    skua_connection *connection;
    bool joined, ended;
    unsigned short random[3]; // erand48's state
    dogfight_input whim;
    platformer_input stride; // its whim in the platformer
    double next_frame, next_whim;
    double join_time;
    uint64_t bytes_at_joining; // that it had received
} bot;

// Returns NULL, or why it was refused. Stop the bot either way.
const char *bot_start(bot *bot, const bot_def *def, int number, const char *url);

// Runs a frame, if one is due.
void bot_run(bot *bot, double now);

// Gives up the seat, and frees the bot.
void bot_stop(bot *bot);

#endif
