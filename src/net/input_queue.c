#include "net/input_queue.h"

#include "game/commands.h"

#include <string.h>

// The place of the change before the one with this number. Before the first of all there are zeros.
static uint32_t place_before(uint32_t number) { return (number - 1) % INPUT_RING; }

// The buttons that differ between a change and the one before it.
static void find_edges(const input_queue *queue, uint32_t number, const uint8_t *buttons, uint8_t *edges) {
    const input_change *before = &queue->changes[place_before(number)], *own = &queue->changes[number % INPUT_RING];
    for (int i = 0; i < SKUA_MAX_PLAYER_INPUT; i++) edges[i] = (before->input[i] ^ own->input[i]) & buttons[i];
}

void sk_queue_input(input_queue *queue, const input_change *change, const uint8_t *buttons, uint64_t overdue) {
    const input_change *last = &queue->changes[place_before(queue->end)];
    if (last->lag == change->lag && memcmp(last->input, change->input, sizeof last->input) == 0) return;
    if (queue->end != queue->applied && last->tick <= overdue) {
        uint8_t edges[SKUA_MAX_PLAYER_INPUT];
        find_edges(queue, queue->end - 1, buttons, edges);
        queue->end -= !has_any(edges, buttons);
    }
    if (++queue->end - queue->applied == INPUT_RING) queue->applied++;
    queue->changes[place_before(queue->end)] = *change;
}

bool sk_input_is_due(const input_queue *queue, uint64_t tick) {
    return queue->applied != queue->end && queue->changes[queue->applied % INPUT_RING].tick <= tick;
}

input_change sk_take_input(input_queue *queue, uint64_t tick, const uint8_t *buttons, bool hurries) {
    const uint32_t first = queue->applied;
    uint8_t changed[SKUA_MAX_PLAYER_INPUT] = {0}, edges[SKUA_MAX_PLAYER_INPUT];
    while (sk_input_is_due(queue, tick)) {
        find_edges(queue, queue->applied, buttons, edges);
        if (has_any(edges, changed)) break;
        for (int i = 0; i < SKUA_MAX_PLAYER_INPUT; i++) changed[i] |= edges[i];
        bool presses = has_any(edges, queue->changes[queue->applied++ % INPUT_RING].input);
        if (presses || !hurries) break;
    }
    input_change taken = queue->changes[place_before(queue->applied)];
    // What the player saw is further back from a later tick.
    uint64_t lag = taken.lag && queue->applied != first ? taken.lag + (tick - taken.tick) * LAG_PARTS : taken.lag;
    taken.lag = lag < MOST_LAG ? (uint32_t)lag : MOST_LAG;
    return taken;
}
