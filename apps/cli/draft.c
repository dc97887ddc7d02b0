#include "draft.h"

#include "files.h"
#include "program.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DRAFTS = 1000, MOST_LINKS = 40 }; // in one folder at once; in a row, as Linux allows

static void set_folder_of(text *folder, const char *path) {
    folder->size = 0;
    text_add_bytes(folder, path, (size_t)(file_name_of(path) - path));
}

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static bool reach_disk(FILE *file) { return _commit(_fileno(file)) == 0; }

static bool move_over(const char *from, const char *to) {
    errno = EACCES; // the usual cause; this call does not set it
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

// Windows numbers no files, so they are told apart by their full paths.
void follow_links(const char *path, text *target) {
    char full[MAX_PATH];
    DWORD size = GetFullPathNameA(path, sizeof full, full, NULL);
    HANDLE file = INVALID_HANDLE_VALUE;
    if (size && size < sizeof full && !is_windows_device(full))
        file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (file != INVALID_HANDLE_VALUE) {
        size = GetFinalPathNameByHandleA(file, full, sizeof full, 0);
        CloseHandle(file);
    }
    text_add(target, size && size < sizeof full ? full : path);
}
#else
#define O_BINARY 0
#define O_TEMPORARY 0 // Windows cannot remove an open file, and this has it do so on closing

static bool reach_disk(FILE *file) { return fsync(fileno(file)) == 0; }
static bool move_over(const char *from, const char *to) { return rename(from, to) == 0; }

void follow_links(const char *path, text *target) {
    text_add(target, path);
    char link[PATH_MAX];
    for (int i = 0; i < MOST_LINKS; i++) {
        ssize_t size = readlink(target->bytes, link, sizeof link - 1);
        if (size <= 0) return;
        link[size] = 0;
        target->size = link[0] == '/' ? 0 : (size_t)(file_name_of(target->bytes) - target->bytes);
        text_add(target, link);
    }
}
#endif

#if defined(_WIN32) || defined(__wasi__)
static void take_permissions(int descriptor, const struct stat *old) { (void)descriptor, (void)old; }
#else
// Only root may give a file away, and some file systems have no modes. The draft then stays private to its maker.
static void take_permissions(int descriptor, const struct stat *old) {
    bool has_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 || fchown(descriptor, -1, old->st_gid) == 0;
    (void)fchmod(descriptor, old->st_mode & (S_IRWXU | (has_group ? S_IRWXG : 0) | S_IRWXO));
}
#endif

#ifdef __wasi__
static void hold_signals(void) {}
static void release_signals(void) {}
#else
#include <signal.h>

// A handler, since a mask would not cover the world's threads.
static const int held_signals[] = {SIGINT, SIGTERM,
#ifdef SIGHUP
                                   SIGHUP, SIGQUIT
#endif
};
static void (*usual_handlers[COUNT_OF(held_signals)])(int);
static volatile sig_atomic_t waiting_signal;

static void note_signal(int number) { waiting_signal = number; }

static void hold_signals(void) {
    for (size_t i = 0; i < COUNT_OF(held_signals); i++) usual_handlers[i] = signal(held_signals[i], note_signal);
}

static void release_signals(void) {
    for (size_t i = 0; i < COUNT_OF(held_signals); i++) (void)signal(held_signals[i], usual_handlers[i]);
    if (waiting_signal) (void)raise(waiting_signal);
    waiting_signal = 0;
}
#endif

// Closes the file if it is still the draft's.
static void end_draft(draft *draft, bool removing) {
    int cause = errno;
    if (draft->file) (void)fclose(draft->file);
    if (removing) (void)remove(draft->path.bytes);
    text_free(&draft->path);
    release_signals();
    errno = cause;
}

// The file is made afresh, so two writers never share one. Its name is short, as the target's may be the longest
// allowed.
static bool create(draft *draft, const char *target, int flags) {
    *draft = (struct draft){.target = target};
    struct stat old;
    bool replaces = stat(target, &old) == 0;
    int descriptor = -1;
    hold_signals();
    for (int i = 0; i < MOST_DRAFTS && descriptor < 0 && (i == 0 || errno == EEXIST); i++) {
        set_folder_of(&draft->path, target);
        text_format(&draft->path, "skua-%d.part", i);
        descriptor = open(draft->path.bytes, O_RDWR | O_CREAT | O_EXCL | O_BINARY | flags, replaces ? 0600 : 0666);
    }
    if (descriptor >= 0 && replaces) take_permissions(descriptor, &old);
    if (descriptor >= 0) draft->file = fdopen(descriptor, "w+b");
    if (!draft->file) end_draft(draft, descriptor >= 0);
    return draft->file != NULL;
}

bool draft_begin(draft *draft, const char *target) { return create(draft, target, 0); }

bool draft_commit(draft *draft) {
    bool done = fflush(draft->file) == 0 && reach_disk(draft->file);
    done = fclose(draft->file) == 0 && done && move_over(draft->path.bytes, draft->target);
    draft->file = NULL;
    end_draft(draft, !done);
    return done;
}

void draft_discard(draft *draft) { end_draft(draft, true); }

FILE *open_spool(const char *target) {
    draft draft;
    if (!create(&draft, target, O_TEMPORARY)) return NULL;
    FILE *spool = draft.file;
    draft.file = NULL;
    end_draft(&draft, true);
    return spool;
}
