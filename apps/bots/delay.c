#include "delay.h"

#include "program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct parcel {
    struct parcel *next;
    double time;
    size_t size;
    uint8_t bytes[];
} parcel;

void delay_add(delay_line *line, const void *bytes, size_t size, double time) {
    parcel *parcel = reallocate(NULL, 1, sizeof *parcel + size);
    *parcel = (struct parcel){.time = time, .size = size};
    memcpy(parcel->bytes, bytes, size);
    *(line->first ? &line->last->next : &line->first) = parcel;
    line->last = parcel;
}

double delay_next_time(const delay_line *line) { return line->first ? line->first->time : INFINITY; }

skua_bytes delay_take(delay_line *line) {
    free(line->taken);
    line->taken = line->first;
    line->first = line->taken->next;
    return (skua_bytes){line->taken->bytes, line->taken->size};
}

void delay_free(delay_line *line) {
    while (line->first) delay_take(line);
    free(line->taken);
    *line = (delay_line){0};
}
