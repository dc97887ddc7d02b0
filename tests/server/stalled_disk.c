// Preloaded into a server, it holds up reads and writes of regular files for as long as the file $STALL_FLAG exists.
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void wait_for_disk(int descriptor) {
    const char *flag = getenv("STALL_FLAG");
    struct stat status;
    if (!flag || fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return;
    while (access(flag, F_OK) == 0) usleep(10000);
}

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved

ssize_t write(int descriptor, const void *bytes, size_t size) {
    wait_for_disk(descriptor);
    return ((__typeof__(write) *)dlsym(RTLD_NEXT, "write"))(descriptor, bytes, size);
}

ssize_t pread(int descriptor, void *out, size_t size, off_t offset) {
    wait_for_disk(descriptor);
    return ((__typeof__(pread) *)dlsym(RTLD_NEXT, "pread"))(descriptor, out, size, offset);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility pop
