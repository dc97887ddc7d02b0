#include "files.h"

#include "streams.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 1 << 14, MOST_DRAFTS = 100 };

#define MOST_FILE_BYTES ((size_t)2047 << 20) // a file is read whole, on 32-bit targets too

#ifdef _WIN32
#include <io.h>
#include <windows.h>

#define SEPARATORS "/\\:"

static bool reach_disk(FILE *file) { return _commit(_fileno(file)) == 0; }

static bool move_over(const char *from, const char *to) {
    errno = EACCES; // the usual cause; this call does not set it
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
#else
#define SEPARATORS "/"
#ifndef O_BINARY
#define O_BINARY 0
#endif

static bool reach_disk(FILE *file) { return fsync(fileno(file)) == 0; }
static bool move_over(const char *from, const char *to) { return rename(from, to) == 0; }
#endif

static bool read_stream(FILE *stream, const char *path, text *contents) {
    struct stat status;
    bool too_large =
        fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) && (uint64_t)status.st_size > MOST_FILE_BYTES;
    char chunk[CHUNK_SIZE];
    for (size_t size = sizeof chunk; size == sizeof chunk && !too_large; too_large = contents->size > MOST_FILE_BYTES) {
        size = fread(chunk, 1, sizeof chunk, stream);
        text_add_bytes(contents, chunk, size);
    }
    if (too_large)
        complain("%s: the file is larger than %u MiB", path, (unsigned)(MOST_FILE_BYTES >> 20));
    else if (ferror(stream))
        complain("cannot read %s: %s", path, strerror(errno));
    return !too_large && !ferror(stream);
}

bool read_file(const char *path, text *contents) {
    if (strcmp(path, "-") == 0) {
        use_bytes(stdin);
        return read_stream(stdin, source_name(path), contents);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        complain("cannot open %s: %s", path, strerror(errno));
        return false;
    }
    bool done = read_stream(file, path, contents);
    (void)fclose(file);
    return done;
}

static bool write_and_close(FILE *file, const void *bytes, size_t size, bool durably) {
    if (!file) return false;
    bool written = send_to(file, bytes, size) && (!durably || reach_disk(file));
    return fclose(file) == 0 && written;
}

// Writes a draft beside the file, and renames it. The draft is made afresh, so two writers never share one.
static bool replace_file(const char *path, const void *bytes, size_t size) {
    text draft = {0};
    int descriptor = -1;
    for (int i = 0; i < MOST_DRAFTS && descriptor < 0 && (i == 0 || errno == EEXIST); i++) {
        draft.size = 0;
        text_format(&draft, "%s.%d.part", path, i);
        descriptor = open(draft.bytes, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
    }
    bool done =
        descriptor >= 0 && write_and_close(fdopen(descriptor, "wb"), bytes, size, true) && move_over(draft.bytes, path);
    int cause = errno;
    if (!done && descriptor >= 0) (void)remove(draft.bytes);
    text_free(&draft);
    errno = cause;
    return done;
}

// Renaming over a symbolic link would replace the link, and leave the file that it names as it was.
static char *follow_links(const char *path) {
#if defined(_WIN32) || defined(__wasi__)
    (void)path;
    return NULL;
#else
    return realpath(path, NULL);
#endif
}

static bool check_written(const char *path, bool written) {
    if (!written) complain("cannot write %s: %s", path, strerror(errno));
    return written;
}

bool write_file(const char *path, const void *bytes, size_t size) {
    struct stat status;
    bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    char *real = special ? NULL : follow_links(path);
    bool done = special ? write_and_close(fopen(path, "wb"), bytes, size, false)
                        : replace_file(real ? real : path, bytes, size);
    check_written(path, done);
    free(real);
    return done;
}

FILE *begin_file(const char *path) {
    FILE *file = fopen(path, "wb");
    check_written(path, file != NULL);
    return file;
}

bool append_to_file(FILE *file, const char *path, const void *bytes, size_t size) {
    return check_written(path, send_to(file, bytes, size));
}

bool end_file(FILE *file, const char *path) { return check_written(path, fclose(file) == 0); }

const char *source_name(const char *path) { return strcmp(path, "-") == 0 ? "standard input" : path; }

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0) return false;
    if (first.st_ino == 0) return strcmp(a, b) == 0; // Windows numbers no files
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

const char *file_name_of(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(SEPARATORS, name[-1])) name--;
    return name;
}
