// Opens the files that may be served: regular ones that really lie in the web folder, and are not hidden.
#ifndef SKUA_SERVER_WEB_FOLDER_H
#define SKUA_SERVER_WEB_FOLDER_H

#include <stdint.h>

// `path` is a request's, decoded. Gives the file's size and media type, or returns -1 and sets errno. It may block.
int open_web_file(const char *folder, const char *path, uint64_t *size, const char **type);

#endif
