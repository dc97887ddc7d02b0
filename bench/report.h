// Results are tables of numbers, which are written as text, as JSON or as a chart.
#ifndef SKUA_BENCH_REPORT_H
#define SKUA_BENCH_REPORT_H

#include "program.h"
#include "text.h"

enum { MOST_TABLES = 24, MOST_COLUMNS = 24, MOST_ROWS = 24 };

// A cell that is NAN was not measured, and a column of those is left out.
typedef struct table {
    const char *name, *title;
    const char *columns[MOST_COLUMNS]; // up to the first NULL
    const char *rows[MOST_ROWS], *notes[MOST_ROWS];
    double cells[MOST_ROWS][MOST_COLUMNS];
    int row_count;
} table;

typedef struct report {
    table tables[MOST_TABLES];
    int count;
} report;

// The report keeps the strings without copying them.
table *add_table(report *report, const char *name, const char *title, const char *const *columns);
#define COLUMNS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Cells beyond `count` are NAN. `note` may be NULL.
void add_row(table *table, const char *name, const char *note, const double *cells, size_t count);
#define CELLS(...) (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__}))

// Returns -1 if the table has no such column, or nothing in it.
int find_column(const table *table, const char *name);

void write_table(text *out, const table *table);
void write_json(text *out, const report *report, int threads, int repeats);

// Draws every column that is named SPEEDUP, as SVG.
#define SPEEDUP "speedup"
void write_chart(text *out, const report *report);

#endif
