#include "delay.h"

#include <stdlib.h>
#include <string.h>

typedef struct delayed_packet {
    struct delayed_packet *next;
    double time;
    size_t size;
    uint8_t bytes[];
} delayed_packet;

bool sk_delay_add(delay_line *line, const void *bytes, size_t size, double time, bool in_order) {
    delayed_packet *packet = malloc(sizeof *packet + size), **place = &line->first;
    if (!packet) return false;
    while (*place && (in_order || (*place)->time <= time)) place = &(*place)->next;
    *packet = (delayed_packet){*place, time, size};
    memcpy(packet->bytes, bytes, size);
    *place = packet;
    return true;
}

void sk_delay_release(delay_line *line, double time, packet_handler *handle, void *context) {
    for (delayed_packet *packet; (packet = line->first) && packet->time <= time; free(packet)) {
        line->first = packet->next;
        if (handle) handle(context, packet->bytes, packet->size);
    }
}
