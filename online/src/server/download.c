#include "download.h"

#include "http.h"
#include "web_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PIECE_SIZE = 32768 }; // bytes

typedef struct download {
    job job;
    worker *worker;
    visitor *visitor; // NULL once the request has ended
    bool is_busy;     // the fields below are the worker's meanwhile
    int file, error;
    const char *type;
    uint64_t size, piece_start;
    ssize_t piece_size;
    char piece[PIECE_SIZE];
    char names[]; // the folder and the request's path, each with its zero
} download;

static void read_piece(job *job) {
    download *download = CONTAINER_OF(job, struct download, job);
    download->piece_size = pread(download->file, download->piece, PIECE_SIZE, (off_t)download->piece_start);
}

static void open_file(job *job) {
    download *download = CONTAINER_OF(job, struct download, job);
    const char *folder = download->names, *path = folder + strlen(folder) + 1;
    download->file = open_web_file(folder, path, &download->size, &download->type);
    download->error = errno;
    if (download->file >= 0) read_piece(job);
}

static void close_file(job *job) {
    download *download = CONTAINER_OF(job, struct download, job);
    close(download->file);
    download->file = -1;
}

static void start_job(download *download, void (*run)(job *job)) {
    download->is_busy = true;
    download->job.run = run;
    worker_post(download->worker, &download->job);
}

static void release(download *download) {
    if (download->file >= 0)
        start_job(download, close_file);
    else
        free(download);
}

static void on_done(job *job) {
    download *download = CONTAINER_OF(job, struct download, job);
    download->is_busy = false;
    if (download->visitor)
        visitor_resume(download->visitor);
    else
        release(download);
}

void end_download(visitor *visitor) {
    download *download = visitor->download;
    if (!download) return;
    visitor->download = NULL;
    download->visitor = NULL;
    if (!download->is_busy) release(download);
}

// If the disk fails or stalls, or the file has shrunk, the socket is closed short of the length that was promised.
static ssize_t give_bytes(void *context, uint64_t position, char *out, size_t capacity) {
    download *download = context;
    if (download->is_busy || download->piece_size <= 0) return MHD_CONTENT_READER_END_WITH_ERROR;
    size_t used = (size_t)(position - download->piece_start), left = (size_t)download->piece_size - used;
    if (left == 0) {
        download->piece_start = position;
        start_job(download, read_piece);
        visitor_pause(download->visitor);
    }
    if (left > capacity) left = capacity;
    if (left > 0) memcpy(out, download->piece + used, left);
    return (ssize_t)left;
}

// Requests that wait for the disk may take half of the sockets that are free, so players can still join.
static enum MHD_Result begin_download(visitor *visitor, const char *path) {
    const server *server = visitor->server;
    if (2 * worker_backlog(server->file_worker) >=
        server->def.max_connections + SPARE_SOCKETS - server->websocket_count)
        return answer_in_words(visitor->http, MHD_HTTP_SERVICE_UNAVAILABLE, "The disk is not keeping up.\n");
    size_t folder_size = strlen(server->def.web) + 1, path_size = strlen(path) + 1;
    download *download = calloc(1, sizeof *download + folder_size + path_size);
    if (!download) return answer_in_words(visitor->http, MHD_HTTP_SERVICE_UNAVAILABLE, SHORT_OF_MEMORY "\n");
    download->job.on_done = on_done;
    download->worker = server->file_worker;
    download->visitor = visitor;
    memcpy(download->names, server->def.web, folder_size);
    memcpy(download->names + folder_size, path, path_size);
    visitor->download = download;
    start_job(download, open_file);
    visitor_pause(visitor);
    return MHD_YES;
}

static enum MHD_Result answer_without_file(visitor *visitor, const char *path, int error) {
    if (error == EMFILE || error == ENFILE || error == ENOMEM || error == EIO)
        return answer_in_words(visitor->http, MHD_HTTP_SERVICE_UNAVAILABLE, "The file cannot be read just now.\n");
    return answer_in_words(
        visitor->http, MHD_HTTP_NOT_FOUND,
        strcmp(path, "/") == 0
            ? "There is no index.html: give --web a folder that has one. 'make web' builds the playground.\n"
            : "There is no such file.\n");
}

enum MHD_Result answer_with_file(visitor *visitor, const char *path) {
    download *download = visitor->download;
    if (!visitor->server->def.web) return answer_without_file(visitor, path, ENOENT);
    if (!download) return begin_download(visitor, path);
    if (download->is_busy)
        return answer_in_words(visitor->http, MHD_HTTP_SERVICE_UNAVAILABLE, "The disk is not keeping up.\n");
    if (download->file < 0) return answer_without_file(visitor, path, download->error);
    // Vite names what it puts in assets/ after the contents.
    const char *caching = strncmp(path, "/assets/", 8) == 0 ? "max-age=31536000, immutable" : "no-cache";
    return answer(visitor->http, MHD_HTTP_OK,
                  MHD_create_response_from_callback(download->size, PIECE_SIZE, give_bytes, download, NULL),
                  (const char *[]){"Content-Type", download->type, "Cache-Control", caching, "Content-Security-Policy",
                                   visitor->server->def.content_policy, NULL});
}
