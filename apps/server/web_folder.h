// Finds the files that may be served: regular ones that really lie in the web folder, and are not hidden.
#ifndef SKUA_SERVER_WEB_FOLDER_H
#define SKUA_SERVER_WEB_FOLDER_H

// `path` is a request's, decoded. Returns the file's real path, to be freed, or NULL.
char *find_web_file(const char *folder, const char *path);

const char *media_type_of(const char *file);

#endif
