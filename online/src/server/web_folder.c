#include "web_folder.h"

#include "server.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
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

static const char *media_type_of(const char *file) {
    const char *extension = strrchr(file, '.');
    for (size_t i = 0; extension && i < COUNT_OF(media_types); i++)
        if (strcasecmp(extension, media_types[i].extension) == 0) return media_types[i].type;
    return "application/octet-stream";
}

// Both paths are real: they have no links and no dot-dots, so it does not matter how the request spelled them.
static bool may_serve(const char *folder, const char *file) {
    size_t size = strlen(folder);
    return strncmp(file, folder, size) == 0 && file[size] == '/' && !strstr(file + size, "/.");
}

// The folder is looked up each time, so that it can be built or replaced while the server runs.
int open_web_file(const char *folder, const char *path, uint64_t *size, const char **type) {
    char wanted[PATH_MAX], real_folder[PATH_MAX], file[PATH_MAX];
    bool is_folder = !path[0] || path[strlen(path) - 1] == '/';
    errno = ENOENT;
    if (snprintf(wanted, sizeof wanted, "%s/%s%s", folder, path, is_folder ? "index.html" : "") >= PATH_MAX ||
        !realpath(folder, real_folder) || !realpath(wanted, file) || !may_serve(real_folder, file))
        return -1;
    int descriptor = open(file, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // or a named pipe would wait for a writer
    if (descriptor < 0) return -1;
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor);
        errno = ENOENT;
        return -1;
    }
    *size = (uint64_t)status.st_size;
    *type = media_type_of(file);
    return descriptor;
}
