// A file of the web folder on its way to a visitor. A worker opens and reads it, one piece ahead of the socket at most.
#ifndef SKUA_SERVER_DOWNLOAD_H
#define SKUA_SERVER_DOWNLOAD_H

#include "listener.h"

enum MHD_Result answer_with_file(visitor *visitor, const char *path);

// Call it when a request ends, whether or not it had a file.
void end_download(visitor *visitor);

#endif
