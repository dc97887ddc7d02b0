#include "files.h"

#include "streams.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

enum { CHUNK_SIZE = 1 << 14 };

#define MOST_FILE_BYTES ((size_t)2047 << 20) // a file is read whole, on 32-bit targets too

#ifdef _WIN32
#define SEPARATORS "/\\:"
#else
#define SEPARATORS "/"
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

const char *source_name(const char *path) { return strcmp(path, "-") == 0 ? "standard input" : path; }

const char *file_name_of(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(SEPARATORS, name[-1])) name--;
    return name;
}
