#include "replay_folder.h"

#include "settings.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_NAMES = 1000, // for one room in one second
    BLOCK_SIZE = 4096  // bytes that each file is taken to cost beyond its size, which also bounds their number
};

#define MOST_QUEUED (32 * MEBIBYTE) // half a minute of a hundred rooms, several times over
#define LEAST_FREE (64 * MEBIBYTE)  // that is left on the disk for the rest of the system
#define SURVEY_INTERVAL 10.0        // s after which the files that others have added or removed are counted

typedef struct replay_folder {
    worker *worker;
    size_t queued; // bytes
    uint64_t limit;
    uint64_t used; // this and next_survey are the worker's
    double next_survey;
    char path[];
} replay_folder;

struct replay_file {
    job end; // made beforehand, so that a file can always be closed
    server *server;
    replay_folder *folder;
    char stem[32 + SKUA_MAX_ROOM_NAME];
    bool failed, keep;
    struct { // the worker's, until the end is done
        int descriptor;
        int number;    // that made the name unique
        uint64_t size; // of the pieces that were written whole
        bool broken;
        int closing_error;
    } disk;
};

typedef struct piece {
    job job;
    replay_file *file;
    const char *failure; // or else
    int error;
    size_t size;
    char bytes[];
} piece;

// ---- On the worker's thread

static void survey(replay_folder *folder) {
    DIR *listing = opendir(folder->path);
    if (!listing) return;
    folder->used = 0;
    struct stat status;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (fnmatch("*.replay", entry->d_name, 0) == 0 && fstatat(dirfd(listing), entry->d_name, &status, 0) == 0)
            folder->used += (uint64_t)status.st_size + BLOCK_SIZE;
    closedir(listing);
    folder->next_survey = loop_now() + SURVEY_INTERVAL;
}

static const char *check_space(replay_folder *folder, uint64_t size) {
    if (loop_now() >= folder->next_survey) survey(folder);
    if (folder->used + size + BLOCK_SIZE > folder->limit) return "the folder's replays have reached --max-record";
    struct statvfs disk;
    bool is_known = statvfs(folder->path, &disk) == 0 && disk.f_blocks > 0;
    return is_known && (uint64_t)disk.f_bavail * disk.f_frsize < size + LEAST_FREE ? "the disk is nearly full" : NULL;
}

static void write_path(const replay_file *file, int number, char path[PATH_MAX]) {
    char suffix[16] = "";
    if (number > 1) (void)snprintf(suffix, sizeof suffix, ".%d", number);
    (void)snprintf(path, PATH_MAX, "%s/%s%s.replay", file->folder->path, file->stem, suffix);
}

static bool create_file(replay_file *file) {
    char path[PATH_MAX];
    do {
        write_path(file, ++file->disk.number, path);
        file->disk.descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file->disk.descriptor < 0 && errno == EEXIST && file->disk.number < MOST_NAMES);
    if (file->disk.descriptor >= 0) file->folder->used += BLOCK_SIZE;
    return file->disk.descriptor >= 0;
}

static bool write_all(int descriptor, const char *bytes, size_t size) {
    for (ssize_t written; size > 0; bytes += written, size -= (size_t)written) {
        written = write(descriptor, bytes, size);
        if (written < 0) return false;
    }
    return true;
}

static void write_piece(job *job) {
    piece *piece = CONTAINER_OF(job, struct piece, job);
    replay_file *file = piece->file;
    if (file->disk.broken) return;
    piece->failure = check_space(file->folder, piece->size);
    file->disk.broken = piece->failure || (file->disk.descriptor < 0 && !create_file(file)) ||
                        !write_all(file->disk.descriptor, piece->bytes, piece->size);
    if (file->disk.broken) {
        piece->error = errno;
        return;
    }
    file->disk.size += piece->size;
    file->folder->used += piece->size;
}

// A file without its whole start state would not open.
static void close_file(job *job) {
    replay_file *file = CONTAINER_OF(job, replay_file, end);
    if (file->disk.descriptor < 0) return;
    if (close(file->disk.descriptor) != 0) file->disk.closing_error = errno;
    if (file->keep && file->disk.size > 0) return;
    char path[PATH_MAX];
    write_path(file, file->disk.number, path);
    uint64_t freed = file->disk.size + BLOCK_SIZE;
    if (unlink(path) == 0 && file->folder->used >= freed) file->folder->used -= freed;
}

// ---- On the tick's thread

void replay_file_fail(replay_file *file, const char *why) {
    if (file->failed) return;
    file->failed = true;
    file->server->metrics.recording_failures++;
    note(file->server, "cannot record %s/%s: %s", file->folder->path, file->stem, why);
}

static void on_written(job *job) {
    piece *piece = CONTAINER_OF(job, struct piece, job);
    if (piece->failure || piece->error)
        replay_file_fail(piece->file, piece->failure ? piece->failure : strerror(piece->error));
    piece->file->folder->queued -= sizeof *piece + piece->size;
    free(piece);
}

static void on_closed(job *job) {
    replay_file *file = CONTAINER_OF(job, replay_file, end);
    if (file->disk.closing_error) replay_file_fail(file, strerror(file->disk.closing_error));
    char path[PATH_MAX];
    write_path(file, file->disk.number, path);
    if (file->keep && !file->failed) note(file->server, "recorded %s", path);
    file->folder->queued -= sizeof *file;
    free(file);
}

// The time comes first, so that names sort by it and none starts with a hyphen.
replay_file *replay_file_begin(server *server, const char *room_name) {
    replay_folder *folder = server->replays;
    replay_file *file = folder->queued < MOST_QUEUED ? malloc(sizeof *file) : NULL;
    if (!file) {
        server->metrics.recording_failures++;
        note(server, "cannot record %s: %s", room_name,
             folder->queued < MOST_QUEUED ? "out of memory" : "the disk is not keeping up");
        return NULL;
    }
    *file = (replay_file){{close_file, on_closed}, server, folder, .disk.descriptor = -1};
    time_t now = time(NULL);
    size_t size = strftime(file->stem, sizeof file->stem, "%Y%m%dT%H%M%SZ-", gmtime_r(&now, &(struct tm){0}));
    (void)snprintf(file->stem + size, sizeof file->stem - size, "%s", room_name);
    folder->queued += sizeof *file;
    return file;
}

void replay_file_append(replay_file *file, skua_bytes bytes) {
    if (file->folder->queued >= MOST_QUEUED) replay_file_fail(file, "the disk is not keeping up");
    if (file->failed || bytes.size == 0) return;
    piece *piece = malloc(sizeof *piece + bytes.size);
    if (!piece) {
        replay_file_fail(file, "out of memory");
        return;
    }
    *piece = (struct piece){{write_piece, on_written}, file, .size = bytes.size};
    memcpy(piece->bytes, bytes.data, bytes.size);
    file->folder->queued += sizeof *piece + bytes.size;
    worker_post(file->folder->worker, &piece->job);
}

void replay_file_end(replay_file *file, bool keep) {
    file->keep = keep;
    worker_post(file->folder->worker, &file->end);
}

bool open_replay_folder(server *server, skua_error *error) {
    const char *path = server->def.record;
    if (!path) return true;
    (void)mkdir(path, 0777); // the check says what is wrong
    if (!check_folder("--record", path, R_OK | W_OK, error)) return false;
    replay_folder *folder = server->replays = calloc(1, sizeof *folder + strlen(path) + 1);
    if (folder) folder->worker = worker_create(&server->loop);
    if (!folder || !folder->worker) return fail(error, SKUA_OUT_OF_MEMORY, "cannot record: %s", strerror(errno));
    memcpy(folder->path, path, strlen(path) + 1);
    folder->limit = server->def.max_record * MEBIBYTE;
    return true;
}

bool replays_are_pending(const server *server) { return server->replays && worker_backlog(server->replays->worker); }

void close_replay_folder(server *server) {
    if (!server->replays) return;
    bool is_stuck = replays_are_pending(server);
    worker_destroy(server->replays->worker);
    if (!is_stuck) free(server->replays);
}
