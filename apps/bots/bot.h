// One client that plays as a page would: a frame 60 times a second, over a WebSocket with added delay.
#ifndef SKUA_BOTS_BOT_H
#define SKUA_BOTS_BOT_H

#include "delay.h"
#include "text.h"

#include <dogfight/dogfight.h>
#include <libwebsockets.h>
#include <platformer/platformer.h>

typedef struct bot_def {
    double latency, jitter; // s: the added round trip, and how far it varies each way
    bool input_only;
    bool platformer; // and not the dogfight
} bot_def;

typedef struct bot {
    bot_def def;
    int number; // from 1
    skua_world *world;
    skua_client *client;
    struct lws *socket; // while it is open
    bool leaving;
    text failure;      // empty while all is well
    text close_reason; // from the server's close frame
    delay_line incoming, outgoing;
    text outbox;
    unsigned short random[3]; // erand48's state
    dogfight_input whim;
    platformer_input stride; // its whim in the platformer
    double next_frame, next_whim;
    bool joined;
    double join_time;
    uint64_t received_bytes; // since joining, with WebSocket headers
} bot;

// A bot's socket must have these, and the bot as its user data.
extern const struct lws_protocols bot_protocols[];

void bot_init(bot *bot, const bot_def *def, int number);
void bot_free(bot *bot);

// Does what is due, and returns when more will be.
double bot_run(bot *bot, double now);

// Gives up the seat, and closes the socket once that has been sent.
void bot_leave(bot *bot);

// Records the bot's first failure.
void bot_fail(bot *bot, const char *what, const char *why);

#endif
