// The network target's input: a script for an authority and two clients that are linked in memory. Left alone they
// play an honest session, and each act can put hostile bytes in the mouth of one of them.
#ifndef SKUA_TESTS_FUZZ_NETWORK_H
#define SKUA_TESTS_FUZZ_NETWORK_H

#include "fuzz/records.h"

// The script starts with a byte for each link, and one that chooses the session's rate and admission. Records follow.
enum { LINKS = 2, RATE_AT = LINKS, SCRIPT_HEAD };
enum { BY_DATAGRAMS = 1, SPECTATOR = 2, INPUT_ONLY = 4, WITH_KEY = 8, IN_USE = 16, KNOWS_LEVEL = 32 };
enum { HOST_ADMITS = 4 };

// A record's kind is an act, and these flags for whose it is.
enum { ACT_BITS = 0xF, FROM_AUTHORITY = 0x10, SECOND_LINK = 0x20 };

typedef enum act {
    ACT_FRAMES,  // two bytes each: the players' input; and a span of time, with the flags below
    ACT_MUTE,    // it sends nothing of its own from now on, or does again; its transport goes on working
    ACT_MESSAGE, // a kind and the fields, carried by its transport
    ACT_FLOOD,   // a power of two, and a message to send that many times
    ACT_PACKET,  // bytes as they arrive; a datagram's token is given relative to the right one
    ACT_WORLD,   // a saved world, sent with its checksum made right: packed alone, or FROM_AUTHORITY as a level too
    ACT_TICK,    // a cause and then commands, sent with the hash that they give that world
    ACT_LEAVE,   // the client leaves, or is dismissed with these words
    ACT_RETURN,  // the client reconnects, or the authority replaces its end of the link
    ACT_DRIFT,   // the client's world is disturbed, so that its hash differs
    // A new authority goes on from its checkpoint. Each three bytes are a place in the state and bits to flip there.
    ACT_HANDOVER,
    // Calls of the API, whose first two bytes are a seat and a kind. They must never make a session go wrong.
    ACT_MAIL,    // a message, or for an odd kind a client's request or the host's broadcast
    ACT_COMMAND, // from the host
    ACT_CHANGE,  // of world, to the level of that kind
    ACT_ADMIT,
    ACT_VIEW // the client's delays, in 255ths
} act;

enum { SPAN_BITS = 0xF, LOSE_UP = 0x10, LOSE_DOWN = 0x20, DOUBLE = 0x40, BACKED_UP = 0x80 };
enum { MOST_FLOOD = 14 }; // as a power of two; more than the ticks that a client keeps waiting
enum { TOKEN_AT = 1, MESSAGE_HEAD = 2, KIND_BITS = 4 }; // as docs/protocol.md has them

// Is told of each packet that the first link delivers, and with no bytes of the end of each frame.
typedef void listener(bool from_authority, skua_bytes packet, uint32_t token);

// `listen` may be NULL.
void play_script(skua_bytes script, listener *listen);

// Turns a datagram's token into the form that ACT_PACKET takes, or back.
static inline void toggle_token(file packet, uint32_t token) {
    if (packet.size >= TOKEN_AT + sizeof token)
        store_u32(packet.bytes + TOKEN_AT, load_u32(packet.bytes + TOKEN_AT) ^ token);
}

extern const framing script_framing;

#endif
