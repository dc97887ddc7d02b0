#include "net/notices.h"

#include <string.h>

enum { USUAL_OPEN = 256 }; // events; room for them from the start spares most games any later growth

void sk_notices_free(heap *heap, notices *notices) {
    sk_release(heap, notices->open.items);
    sk_release(heap, notices->made.items);
}

void sk_notices_undo(notices *notices, uint64_t tick) {
    for (uint32_t i = 0; i < notices->open.count; i++)
        notices->open.items[i].undone |= notices->open.items[i].notice.tick > tick;
}

// Finds the undone event that this one repeats: that of the same tick, or else the oldest that is near. The nearest
// would not do: a burst of shots that moved by over half their spacing would lose its first and gain a last.
static open_notice *find_undone(notices *notices, const skua_game_event *event, uint64_t tick, uint32_t count) {
    open_notice *found = NULL;
    for (uint32_t i = 0; i < count; i++) {
        open_notice *open = &notices->open.items[i];
        const skua_notice *known = &open->notice;
        if (!open->undone || known->event.kind != event->kind || known->event.subject != event->subject ||
            known->event.object != event->object)
            continue;
        if (known->tick == tick) return open;
        const bool is_near = known->tick + SKUA_EVENT_SLACK >= tick && known->tick <= tick + SKUA_EVENT_SLACK;
        if (is_near && (!found || known->tick < found->notice.tick)) found = open;
    }
    return found;
}

bool sk_notices_observe(heap *heap, notices *notices, uint64_t tick, skua_bytes events, bool skipped) {
    const uint32_t count = (uint32_t)(events.size / sizeof(skua_game_event)), open = notices->open.count + count;
    const uint32_t made = notices->made.count + count + open;
    if (!ARRAY_RESERVE(heap, notices->open, open > USUAL_OPEN ? open : USUAL_OPEN) ||
        !ARRAY_RESERVE(heap, notices->made, made > USUAL_OPEN ? made : USUAL_OPEN))
        return false;
    // What a long gap adds is never undone, and searching it would take time in the square of its length.
    uint32_t searched = notices->open.count;
    while (count && searched && !notices->open.items[searched - 1].undone) searched--;
    for (uint32_t i = 0; i < count; i++) {
        skua_notice seen = {SKUA_NOTICE_PREDICTED, 0, tick, .skipped = skipped};
        memcpy(&seen.event, (const char *)events.data + i * sizeof seen.event, sizeof seen.event);
        open_notice *known = find_undone(notices, &seen.event, tick, searched);
        seen.serial = known ? known->notice.serial : ++notices->last_serial;
        const bool told = known && known->told;
        if (known) {
            seen.skipped = known->notice.skipped;
            const open_notice *last = &notices->open.items[--notices->open.count];
            memmove(known, known + 1, (size_t)(last - known) * sizeof *known);
            searched--;
        } else {
            notices->made.items[notices->made.count++] = seen;
        }
        notices->open.items[notices->open.count++] = (open_notice){seen, .told = told};
    }
    return true;
}

void sk_notices_settle(notices *notices, uint64_t confirmed, uint64_t verified, uint64_t reach) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < notices->open.count; i++) {
        open_notice open = notices->open.items[i];
        const uint64_t certain_at = open.notice.tick + (open.undone ? SKUA_EVENT_SLACK : 0);
        const bool is_beyond = open.notice.tick > reach;
        if (!open.told && (certain_at <= confirmed || is_beyond)) {
            open.notice.verdict = open.undone ? SKUA_NOTICE_CANCELLED : SKUA_NOTICE_CONFIRMED;
            notices->made.items[notices->made.count++] = open.notice;
            if (open.undone) continue;
            open.told = true;
        }
        if (!open.told || (certain_at > verified && !is_beyond)) notices->open.items[kept++] = open;
    }
    notices->open.count = kept;
}
