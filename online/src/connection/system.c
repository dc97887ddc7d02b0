#include "system.h"

#include <math.h>
#include <pthread.h>
#include <time.h>

#ifdef _WIN32
#define SOCKET_CODE(name) WSA##name
#define poll WSAPoll

static int last_error(void) { return WSAGetLastError(); }

static bool start_sockets(void) { return WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}) == 0; }

static bool prepare_socket(socket_handle socket) {
    SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0);
    return ioctlsocket(socket, FIONBIO, &(u_long){1}) == 0;
}

static void sleep_for(int milliseconds) { Sleep((DWORD)milliseconds); }

static const char *other_error_words(int error) { return gai_strerrorA(error); } // it knows all of Winsock's

static bool start_thread(pthread_t *thread, void *(*run)(void *), void *job) {
    return pthread_create(thread, NULL, run, job) == 0;
}

void sk_socket_close(socket_handle socket) { closesocket(socket); }
#else
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define SOCKET_CODE(name) name

static int last_error(void) { return errno; }

static bool start_sockets(void) { return true; }

static bool prepare_socket(socket_handle socket) {
#ifdef SO_NOSIGPIPE // macOS's way to what MSG_NOSIGNAL does
    setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    return fcntl(socket, F_SETFD, FD_CLOEXEC) == 0 && fcntl(socket, F_SETFL, O_NONBLOCK) == 0;
}

static void sleep_for(int milliseconds) { poll(NULL, 0, milliseconds); }

static const char *other_error_words(int error) { return strerror(error); }

// The thread blocks every signal, so that the game's handlers run on the game's threads.
static bool start_thread(pthread_t *thread, void *(*run)(void *), void *job) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(thread, NULL, run, job) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void sk_socket_close(socket_handle socket) { close(socket); }
#endif

#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

double sk_system_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void *run_job(void *job) {
    ((thread_job *)job)->run(job);
    return NULL;
}

bool sk_system_start_thread(thread_job *job) {
    pthread_t thread;
    const bool started = start_thread(&thread, run_job, job);
    if (started) pthread_detach(thread);
    return started;
}

const char *sk_system_look_up(const char *host, const char *port, bool datagrams, struct addrinfo **found) {
    if (!start_sockets()) return sk_socket_error_words(last_error());
    const struct addrinfo hints = {.ai_socktype = datagrams ? SOCK_DGRAM : SOCK_STREAM};
    const int error = getaddrinfo(host, port, &hints, found);
    return error ? gai_strerror(error) : NULL;
}

const char *sk_socket_error_words(int error) {
    switch (error) {
    case 0: return "the server closed the connection";
    case SOCKET_CODE(ECONNREFUSED): return "no server listens there";
    case SOCKET_CODE(ECONNRESET): return "the connection was reset";
    default: return other_error_words(error);
    }
}

static bool must_wait(int error) {
    return error == SOCKET_CODE(EWOULDBLOCK) || error == SOCKET_CODE(EINPROGRESS) || error == SOCKET_CODE(EINTR) ||
           error == SOCKET_CODE(ENOBUFS);
}

socket_handle sk_socket_connect(const struct addrinfo *address, int *error) {
    const socket_handle made = socket(address->ai_family, address->ai_socktype, address->ai_protocol);
    if (made != INVALID_SOCKET && prepare_socket(made)) {
        if (address->ai_socktype == SOCK_STREAM)
            setsockopt(made, IPPROTO_TCP, TCP_NODELAY, (const char *)&(int){1}, sizeof(int));
        if (connect(made, address->ai_addr, (socklen_t)address->ai_addrlen) == 0 || must_wait(last_error()))
            return made;
    }
    *error = last_error();
    if (made != INVALID_SOCKET) sk_socket_close(made);
    return INVALID_SOCKET;
}

int sk_socket_error(socket_handle socket) {
    int error = 0;
    return getsockopt(socket, SOL_SOCKET, SO_ERROR, (char *)&error, &(socklen_t){sizeof error}) ? last_error() : error;
}

// A datagram that is empty, or too large for Windows to cut short, is as good as none.
int sk_socket_read(socket_handle socket, bool datagrams, void *bytes, int size, int *error) {
    const int count = (int)recv(socket, bytes, size, 0);
    if (count > 0 || (count == 0 && datagrams)) return count;
    *error = count ? last_error() : 0;
    return must_wait(*error) || *error == SOCKET_CODE(EMSGSIZE) ? 0 : -1;
}

int sk_socket_write(socket_handle socket, const void *bytes, int size, int *error) {
    const int count = (int)send(socket, bytes, size, MSG_NOSIGNAL);
    if (count >= 0) return count;
    *error = last_error();
    return must_wait(*error) ? 0 : -1;
}

bool sk_socket_wait(socket_handle socket, bool writing, double seconds) {
    const int milliseconds = (int)ceil(fmax(seconds, 0) * 1e3);
    struct pollfd wanted = {.fd = socket, .events = writing ? POLLOUT : POLLIN};
    if (socket != INVALID_SOCKET) return poll(&wanted, 1, milliseconds) > 0;
    sleep_for(milliseconds);
    return false;
}
