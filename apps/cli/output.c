#include "output.h"

#include "draft.h"
#include "files.h"
#include "options.h"
#include "program.h"
#include "streams.h"
#include "svg.h"

#include <errno.h>
#include <skua/replay.h>
#include <string.h>
#include <sys/stat.h>

enum { HEAD_SIZE = 512, CHUNK_SIZE = 1 << 14 }; // bytes: enough for an SVG's first tag; copied at a time

static const struct {
    const char *option, *noun;
} kinds[] = {[OUTPUT_WORLD] = {"--save", "saved world"},
             [OUTPUT_REPLAY] = {"--record", "replay"},
             [OUTPUT_PICTURE] = {"--output", "picture that Skua drew"}};

static bool is_of_kind(output_kind kind, const char *head, size_t size) {
    if (kind == OUTPUT_WORLD) return strstr(head, "\x89SKUAW") == head; // see docs/formats.md
    if (kind == OUTPUT_REPLAY) return skua_is_replay(head, size);
    return svg_is_own(head); // level.svg may well be the artwork from which level.json was made
}

static bool check_written(const output *output, bool written) {
    if (!written) complain("cannot write %s: %s", output->path, strerror(errno));
    return written;
}

typedef enum occupant { NOTHING, SAME_KIND, OTHER_KIND, UNWRITABLE } occupant;

// An empty file, such as mktemp makes, holds nothing to lose.
static occupant occupant_of(const output *output) {
    FILE *file = fopen(output->target.bytes, "r+b");
    if (!file) return errno == ENOENT ? NOTHING : UNWRITABLE;
    char head[HEAD_SIZE + 1] = {0};
    size_t size = fread(head, 1, HEAD_SIZE, file);
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed) return UNWRITABLE;
    if (size == 0) return NOTHING;
    return is_of_kind(output->kind, head, size) ? SAME_KIND : OTHER_KIND;
}

// Returns an exit status.
static int check_occupant(const output *output, occupant occupant) {
    if (occupant != OTHER_KIND) return check_written(output, occupant != UNWRITABLE) ? EXIT_DONE : EXIT_FAILED;
    complain("%s would overwrite %s, which is not a %s; choose another path, or remove that file",
             kinds[output->kind].option, output->path, kinds[output->kind].noun);
    return EXIT_USAGE;
}

static bool is_same_node(const struct stat *a, const struct stat *b) {
    return a->st_ino != 0 && a->st_dev == b->st_dev && a->st_ino == b->st_ino; // Windows numbers no files
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 && is_same_node(&first, &second));
}

// The names are for WASI and Windows, which cannot open them. A terminal or /dev/null can be shared with the report.
// A file that holds something, as after >>, is checked like any other unless it goes by one of these names.
static bool is_standard_output(const char *path) {
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 || strcmp(path, "/dev/fd/1") == 0) return true;
    struct stat named, standard;
    if (stat(path, &named) != 0 || S_ISCHR(named.st_mode) || (S_ISREG(named.st_mode) && named.st_size)) return false;
    return fstat(fileno(stdout), &standard) == 0 && is_same_node(&named, &standard);
}

// As a device, a pipe, or a removed file that is still open as /dev/fd/N.
static bool is_written_in_place(const output *output) {
    struct stat status;
    if (is_windows_device(output->target.bytes)) return true;
    if (stat(output->path, &status) != 0) return errno != ENOENT || !*file_name_of(output->path); // opening says why
    return !S_ISREG(status.st_mode) || (status.st_ino && !is_same_file(output->path, output->target.bytes));
}

int output_open(output *output, output_kind kind, const char *command) {
    output->kind = kind;
    if (!output->path) return EXIT_DONE;
    if (kind != OUTPUT_PICTURE && strcmp(output->path, "-") == 0)
        return usage_error(command, "%s needs a file, or /dev/stdout", kinds[kind].option);
    if (is_standard_output(output->path)) {
        output->stream = take_standard_output();
        return EXIT_DONE;
    }
    follow_links(output->path, &output->target);
    if (is_written_in_place(output)) {
        text_free(&output->target);
        output->stream = fopen(output->path, "wb");
        return check_written(output, output->stream != NULL) ? EXIT_DONE : EXIT_FAILED;
    }
    int status = check_occupant(output, occupant_of(output));
    if (status != EXIT_DONE) return status;
    draft trial;
    if (!check_written(output, draft_begin(&trial, output->target.bytes))) return EXIT_FAILED;
    draft_discard(&trial);
    return EXIT_DONE;
}

static void name_folder(text *folder, const char *path) {
    text_add_bytes(folder, path, (size_t)(file_name_of(path) - path));
    text_add(folder, ".");
}

bool outputs_collide(const output *a, const output *b) {
    if (!a->path || !b->path) return false;
    struct stat status;
    if (a->stream && b->stream)
        return a->stream == b->stream ||
               (is_same_file(a->path, b->path) && stat(a->path, &status) == 0 && !S_ISCHR(status.st_mode));
    if (a->stream || b->stream || strcmp(file_name_of(a->target.bytes), file_name_of(b->target.bytes)) != 0)
        return false;
    text first = {0}, second = {0};
    name_folder(&first, a->target.bytes);
    name_folder(&second, b->target.bytes);
    bool same = is_same_file(first.bytes, second.bytes);
    text_free(&first);
    text_free(&second);
    return same;
}

static bool copy_spool(FILE *spool, FILE *to) {
    char chunk[CHUNK_SIZE];
    if (fseek(spool, 0, SEEK_SET) != 0) return false;
    while (!feof(spool) && !ferror(spool)) {
        size_t size = fread(chunk, 1, sizeof chunk, spool);
        if (fwrite(chunk, 1, size, to) != size) return false;
    }
    return !ferror(spool);
}

// Takes the spool if there is one, and else the bytes. The target is looked at again, since a run may have been long.
static bool replace_target(output *output, const void *bytes, size_t size) {
    draft draft;
    if (check_occupant(output, occupant_of(output)) != EXIT_DONE) return false;
    if (!check_written(output, draft_begin(&draft, output->target.bytes))) return false;
    if (output->spooled ? copy_spool(output->stream, draft.file) : send_to(draft.file, bytes, size))
        return check_written(output, draft_commit(&draft));
    draft_discard(&draft);
    return check_written(output, false);
}

bool output_write(output *output, const void *bytes, size_t size) {
    if (!output->stream) return replace_target(output, bytes, size);
    return output_append(output, bytes, size) && output_finish(output);
}

bool output_append(output *output, const void *bytes, size_t size) {
    if (!output->stream && occupant_of(output) != SAME_KIND) {
        if (!replace_target(output, bytes, size)) return false;
        output->stream = fopen(output->target.bytes, "ab");
        return check_written(output, output->stream != NULL);
    }
    if (!output->stream) {
        output->stream = open_spool(output->target.bytes);
        output->spooled = true;
    }
    return check_written(output, output->stream && send_to(output->stream, bytes, size));
}

static bool close_stream(output *output) {
    bool closed = !output->stream || output->stream == stdout || fclose(output->stream) == 0;
    output->stream = NULL;
    return closed;
}

bool output_finish(output *output) {
    return (!output->spooled || replace_target(output, NULL, 0)) && check_written(output, close_stream(output));
}

void output_free(output *output) {
    (void)close_stream(output);
    text_free(&output->target);
}
