// The layout of a replay, which docs/replays.md describes. The recorder and the reader share it.
#ifndef SKUA_IO_REPLAY_FORMAT_H
#define SKUA_IO_REPLAY_FORMAT_H

#include <skua/replay.h>

// The first byte is not text, so no scene starts this way and a transfer that keeps only seven bits shows.
#define REPLAY_SIGNATURE "\x89SKUAREP"

enum { REPLAY_SIGNATURE_SIZE = sizeof REPLAY_SIGNATURE - 1 };

// A record is its kind, its size, that size with every bit flipped, its contents and a checksum. The second size tells
// a damaged size from a file that was cut. Each checksum goes on from the one before, so that a record cannot be
// dropped or moved unnoticed.
typedef enum replay_record {
    REPLAY_HEADER = 'H',   // simulation version, rules version, first tick, its hash, the game's name
    REPLAY_KEYFRAME = 'K', // a saved world, as of the tick before it
    REPLAY_TICK = 'T',     // hash, input
    REPLAY_COMMANDS = 'C', // of the tick that follows: see game/commands.h
    REPLAY_CHANGE = 'W',   // hash, a saved world: a tick that replaced the state
    REPLAY_END = 'E'       // empty
} replay_record;

enum { REPLAY_HEADER_NUMBERS = 24, REPLAY_HASH_SIZE = 8 }; // bytes

// Bytes between a tick's commands and its input: a checksum, a kind, two sizes and a hash.
enum { REPLAY_COMMANDS_GAP = 4 + 1 + 2 * 4 + REPLAY_HASH_SIZE };

// Says whether these bytes can name a game: UTF-8 of an allowed length, with no zero in it.
bool sk_is_game_name(const char *name, size_t size);

// For "%llu", which every C library reads alike.
static inline unsigned long long printable(uint64_t number) { return number; }

#endif
