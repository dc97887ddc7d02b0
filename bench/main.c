// The benchmark program: chooses the parts to run, and writes their report.
#include "parts.h"
#include "program.h"
#include "scene.h"
#include "streams.h"

#include <string.h>

const char program_name[] = "skua-bench";

#ifdef HAS_BOX2D
const engine *const engines[] = {&skua_engine, &box2d_engine};
const int engine_count = 2;
#else
const engine *const engines[] = {&skua_engine};
const int engine_count = 1;
#endif

static const struct {
    const char *name;
    void (*measure)(report *report, const settings *settings);
} parts[] = {{"steps", measure_steps},     {"queries", measure_queries},     {"scaling", measure_scaling},
             {"threads", measure_threads}, {"snapshots", measure_snapshots}, {"rollback", measure_rollback},
             {"drag", measure_drag},       {"calls", measure_calls},         {"characters", measure_characters},
             {"tiles", measure_tile_maps}, {"soft", measure_soft_bodies},    {"fluids", measure_fluids}};

bool is_chosen(const settings *settings, const char *name) {
    for (int i = 0; i < settings->names.count; i++)
        if (strcmp(settings->names.words[i], name) == 0) return true;
    return settings->names.count == 0;
}

static bool wants_part(const settings *settings, size_t part) {
    for (int i = 0; i < workload_count && parts[part].measure == measure_steps; i++)
        if (is_chosen(settings, workloads[i].name)) return true;
    return is_chosen(settings, parts[part].name);
}

static int check_names(const word_list *names) {
    for (int i = 0; i < names->count; i++) {
        bool known = find_workload(names->words[i]);
        for (size_t k = 0; k < COUNT_OF(parts); k++) known |= strcmp(parts[k].name, names->words[i]) == 0;
        if (!known) return usage_error(NULL, "no part or workload is named '%s'", names->words[i]);
    }
    return EXIT_DONE;
}

static void describe(text *out) {
    text_add(out, "Measures Skua, beside Box2D if CMake found it. A speedup is Box2D's time over Skua's.\n\nParts:");
    for (size_t i = 0; i < COUNT_OF(parts); i++) text_format(out, " %s", parts[i].name);
    text_add(out, "\nWorkloads:");
    for (int i = 0; i < workload_count; i++) text_format(out, " %s", workloads[i].name);
}

// Tables are printed as each part ends.
static bool run(const settings *settings, bool json, bool chart) {
    static report report;
    text out = {0};
    bool written = true;
    for (size_t i = 0; i < COUNT_OF(parts) && written; i++) {
        if (!wants_part(settings, i)) continue;
        int first = report.count;
        parts[i].measure(&report, settings);
        if (json || chart) continue;
        for (int k = first; k < report.count; k++) write_table(&out, &report.tables[k]);
        written = print(&out);
    }
    if (json) {
        write_json(&out, &report, settings->threads, settings->repeats);
        written = print(&out);
    }
    if (chart) {
        write_chart(&out, &report);
        written = print(&out);
    }
    text_free(&out);
    return written;
}

int main(int count, char **arguments) {
    settings settings = {0};
    int64_t threads = 1, repeats = 5;
    bool json = false;
    bool chart = false;
    option options[] = {
        {"NAME...", .help = "the parts and workloads to run; default: all", .list = &settings.names},
        {"--threads", "N", "threads that step each world; default 1", .integer = &threads, .low = 1,
         .high = SKUA_MAX_THREADS},
        {"--repeats", "N", "runs of each workload; default 5", .integer = &repeats, .low = 1, .high = 1000},
        {"--json", .help = "write the tables as JSON", .flag = &json},
        {"--chart", .help = "write the speedups of steps and queries as SVG", .flag = &chart},
    };
    text description = {0};
    describe(&description);
    int status;
    bool parsed =
        parse_options(&(usage){NULL, description.bytes, options, COUNT_OF(options)}, count - 1, arguments + 1, &status);
    text_free(&description);
    if (!parsed) return status;
    if (check_names(&settings.names)) return EXIT_USAGE;
    if (chart && json) return usage_error(NULL, "give --chart or --json, not both");
    if (chart && engine_count == 1) return usage_error(NULL, "--chart needs Box2D, which CMake did not find");
    settings.threads = (int)threads;
    settings.repeats = (int)repeats;
    return run(&settings, json, chart) ? EXIT_DONE : EXIT_FAILED;
}
