#include "web_folder.h"

#include "program.h"
#include "text.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *extension, *type;
} media_types[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".map", "application/json"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".webp", "image/webp"},
    {".ico", "image/x-icon"},
    {".woff2", "font/woff2"},
};

const char *media_type_of(const char *file) {
    const char *extension = strrchr(file, '.');
    for (size_t i = 0; extension && i < COUNT_OF(media_types); i++)
        if (strcasecmp(extension, media_types[i].extension) == 0) return media_types[i].type;
    return "application/octet-stream";
}

// Both paths are real: they have no links and no dot-dots, so it does not matter how the request spelled them.
static bool may_serve(const char *folder, const char *file) {
    size_t size = strlen(folder);
    struct stat status;
    return strncmp(file, folder, size) == 0 && file[size] == '/' && !strstr(file + size, "/.") &&
           stat(file, &status) == 0 && S_ISREG(status.st_mode) && access(file, R_OK) == 0;
}

// The folder is looked up each time, so that it can be built or replaced while the server runs.
char *find_web_file(const char *folder, const char *path) {
    text wanted = {0};
    text_format(&wanted, "%s/%s", folder, path);
    if (wanted.bytes[wanted.size - 1] == '/') text_add(&wanted, "index.html");
    char *real_folder = realpath(folder, NULL), *file = realpath(wanted.bytes, NULL);
    if (!real_folder || !file || !may_serve(real_folder, file)) {
        free(file);
        file = NULL;
    }
    free(real_folder);
    text_free(&wanted);
    return file;
}
