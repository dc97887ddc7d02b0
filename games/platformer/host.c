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
static skua_result decline(skua_authority *authority, const skua_message *message, const char *why) {
    if (!skua_authority_get_peer(authority, message->peer).joined) return SKUA_OK;
    return skua_authority_send(authority, message->peer, SKUA_HOST, PLATFORMER_DECLINED, why, strlen(why));
}

static skua_result pass_on(skua_authority *authority, const skua_message *message) {
    return skua_authority_broadcast(authority, message->seat, message->kind, message->data.data, message->data.size);
}

// The rate is kept by seat, so that connecting again does not renew it.
static skua_result relay_chat(platformer_moderator *moderator, skua_authority *authority, const skua_message *message,
                              uint64_t now) {
    if (!is_chat(message->data)) return decline(authority, message, "A line must be 1 to 200 bytes of plain text.");
    uint64_t *clear = &moderator->chat_clear[message->seat];
    uint64_t after = (*clear > now ? *clear : now) + PLATFORMER_CHAT_TICKS;
    if (after - now > (uint64_t)PLATFORMER_CHAT_BURST * PLATFORMER_CHAT_TICKS)
        return decline(authority, message, "You are writing too fast, so that line was not sent.");
    *clear = after;
    return pass_on(authority, message);
}

static void choose_level(platformer_moderator *moderator, int number, uint64_t now) {
    moderator->last_unfinished = now;
    moderator->next_choice = now + PLATFORMER_CHOICE_TICKS;
    moderator->next_level = number;
}

static skua_result grant_level(platformer_moderator *moderator, skua_authority *authority, const skua_message *message,
                               uint64_t now) {
    int number = message->data.size == 1 ? *(const uint8_t *)message->data.data : 0;
    if (number < 1 || number > moderator->level_count)
        return decline(authority, message, "There is no such level here.");
    if (now < moderator->next_choice) return decline(authority, message, "A level has only just begun.");
    choose_level(moderator, number, now);
    return pass_on(authority, message);
}

static skua_result answer(platformer_moderator *moderator, skua_authority *authority, const skua_message *message,
                          uint64_t now) {
    if (message->kind != (message->request ? PLATFORMER_CHOOSE_LEVEL : PLATFORMER_CHAT)) return SKUA_OK;
    if (message->seat < 0) return decline(authority, message, "Only players can chat and choose levels.");
    return message->request ? grant_level(moderator, authority, message, now)
                            : relay_chat(moderator, authority, message, now);
}

skua_result platformer_moderator_update(platformer_moderator *moderator, skua_authority *authority) {
    const uint64_t now = skua_authority_get_info(authority).tick;
    skua_message messages[MOST_MESSAGES];
    const int count = skua_authority_get_messages(authority, messages, MOST_MESSAGES);
    moderator->next_level = 0;
    for (int i = 0; i < count && i < MOST_MESSAGES; i++) {
        skua_result result = answer(moderator, authority, &messages[i], now);
        if (result != SKUA_OK) return result;
    }
    const platformer_state state = platformer_get_state(skua_authority_get_world(authority));
    // In a resumed match the wait starts anew, which gives those who are still on their way time to connect again.
    if (!state.finished || !moderator->last_unfinished) moderator->last_unfinished = now;
    if (now - moderator->last_unfinished >= PLATFORMER_RESULT_TICKS)
        choose_level(moderator, state.level > 0 && state.level < moderator->level_count ? state.level + 1 : 1, now);
    return SKUA_OK;
}

skua_result platformer_host_update(platformer_host *host) {
    host->moderator.level_count = host->level_count;
    const skua_result result = platformer_moderator_update(&host->moderator, host->authority);
    if (result != SKUA_OK || !host->moderator.next_level) return result;
    return skua_authority_change_world(host->authority, host->levels[host->moderator.next_level - 1]);
}
