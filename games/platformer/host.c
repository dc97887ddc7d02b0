// The host's answers to messages and requests, which may hold anything, and the step to the next level.
#include "host.h"

#include <string.h>

enum { MOST_MESSAGES = 256 }; // that are answered after one advance: far more than players can type

// Reads one character, and moves `at` past it. Returns 0 if the bytes are not UTF-8, by RFC 3629.
static uint32_t read_character(const uint8_t **at, const uint8_t *end) {
    static const uint32_t least_code[] = {0, 0x80, 0x800, 0x10000}; // by the number of bytes that follow the first
    uint32_t code = *(*at)++;
    if (code < 0x80) return code;
    int following = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
    if (code < 0xC0 || code >= 0xF8 || end - *at < following) return 0;
    code &= 0x3FU >> following;
    for (int i = 0; i < following; i++) {
        if ((**at & 0xC0) != 0x80) return 0;
        code = code << 6 | (*(*at)++ & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_code[following] || code > 0x10FFFF || is_surrogate ? 0 : code;
}

static bool is_chat(skua_bytes line) {
    if (line.size == 0 || line.size > PLATFORMER_MAX_CHAT) return false;
    for (const uint8_t *at = line.data, *end = at + line.size; at < end;) {
        uint32_t code = read_character(&at, end);
        if (code < 0x20 || (code >= 0x7F && code <= 0x9F)) return false;
    }
    return true;
}

// A sender that has gone meanwhile cannot be told, which is no failure of the session.
static skua_result decline(const platformer_host *host, const skua_message *message, const char *why) {
    if (!skua_authority_get_peer(host->authority, message->peer).joined) return SKUA_OK;
    return skua_authority_send(host->authority, message->peer, SKUA_HOST, PLATFORMER_DECLINED, why, strlen(why));
}

static skua_result pass_on(const platformer_host *host, const skua_message *message) {
    return skua_authority_broadcast(host->authority, message->seat, message->kind, message->data.data,
                                    message->data.size);
}

// The rate is kept by seat, so that connecting again does not renew it.
static skua_result relay_chat(platformer_host *host, const skua_message *message, uint64_t now) {
    if (!is_chat(message->data)) return decline(host, message, "A line must be 1 to 200 bytes of plain text.");
    uint64_t *clear = &host->chat_clear[message->seat];
    uint64_t after = (*clear > now ? *clear : now) + PLATFORMER_CHAT_TICKS;
    if (after - now > (uint64_t)PLATFORMER_CHAT_BURST * PLATFORMER_CHAT_TICKS)
        return decline(host, message, "You are writing too fast, so that line was not sent.");
    *clear = after;
    return pass_on(host, message);
}

static skua_result start_level(platformer_host *host, int number, uint64_t now) {
    host->last_unfinished = now;
    host->next_choice = now + PLATFORMER_CHOICE_TICKS;
    return skua_authority_change_world(host->authority, host->levels[number - 1]);
}

static skua_result grant_level(platformer_host *host, const skua_message *message, uint64_t now) {
    int number = message->data.size == 1 ? *(const uint8_t *)message->data.data : 0;
    if (number < 1 || number > host->level_count) return decline(host, message, "There is no such level here.");
    if (now < host->next_choice) return decline(host, message, "A level has only just begun.");
    skua_result result = pass_on(host, message);
    return result == SKUA_OK ? start_level(host, number, now) : result;
}

static skua_result answer(platformer_host *host, const skua_message *message, uint64_t now) {
    if (message->kind != (message->request ? PLATFORMER_CHOOSE_LEVEL : PLATFORMER_CHAT)) return SKUA_OK;
    if (message->seat < 0) return decline(host, message, "Only players can chat and choose levels.");
    return message->request ? grant_level(host, message, now) : relay_chat(host, message, now);
}

skua_result platformer_host_update(platformer_host *host) {
    const uint64_t now = skua_authority_get_info(host->authority).tick;
    skua_message messages[MOST_MESSAGES];
    const int count = skua_authority_get_messages(host->authority, messages, MOST_MESSAGES);
    for (int i = 0; i < count && i < MOST_MESSAGES; i++) {
        skua_result result = answer(host, &messages[i], now);
        if (result != SKUA_OK) return result;
    }
    const platformer_state state = platformer_get_state(host->world);
    if (!state.finished) host->last_unfinished = now;
    if (now - host->last_unfinished < PLATFORMER_RESULT_TICKS) return SKUA_OK;
    return start_level(host, state.level > 0 && state.level < host->level_count ? state.level + 1 : 1, now);
}
