// A studio's own server, on the shared library. Its game passes for the dogfight, so that a recorded hello is welcome,
// and its functions print what they are given. With the argument "thread" it hosts beside a program of its own.
#include <dogfight/match.h>
#include <pthread.h>
#include <signal.h>
#include <skua/server.h>
#include <stdio.h>
#include <string.h>

static int data_size; // bytes in each world
static const char *motto = "none";

static skua_result tick(void *context, skua_world *world, const void *input, size_t size) {
    (void)context, (void)input, (void)size;
    return skua_world_step(world, 1.0F / skua_world_get(world).hz);
}

static skua_result build(skua_room *room) {
    printf("build %s: %s, %g Hz, %d updates\n", room->name, *(const char **)room->context,
           skua_world_get(room->world).hz, *(int *)room->state);
    if (strcmp(room->name, "broken") == 0) return skua_world_refuse(room->world, SKUA_BAD_FILE, "no such level");
    return skua_world_resize_data(room->world, (size_t)data_size);
}

static skua_result update(skua_room *room) {
    ++*(int *)room->state;
    if (strcmp(room->name, "doomed") != 0 || skua_authority_get_info(room->authority).players == 0) return SKUA_OK;
    return skua_world_refuse(room->world, SKUA_BAD_ARGUMENT, "the host gave up");
}

static const char *admit(skua_room *room, skua_peer peer, const skua_peer_info *guest) {
    if (strcmp(guest->key, "banned") == 0) return "This match is private.";
    if (strncmp(guest->key, "ticket", strlen("ticket")) == 0) skua_authority_admit_as(room->authority, peer, "account");
    return NULL;
}

static void close_room(skua_room *room) { printf("close %s: %d updates\n", room->name, *(int *)room->state); }

static void print_line(void *context, const char *line) { printf("%s: %s\n", (const char *)context, line); }

static void *run(void *server) {
    skua_server_run(server);
    return NULL;
}

static void print_refusal(const skua_server_def *def) {
    skua_error error;
    if (!skua_server_create(def, &error)) printf("refused: %s\n", error.message);
}

// Serves until SIGUSR1.
static int host_on_thread(const skua_hosted_game *game) {
    skua_server_def def = skua_server_defaults();
    def.games = game;
    def.port = 0;
    def.drain = 0;
    def.log = print_line;
    def.log_context = "logged";
    skua_server *server = skua_server_create(&def, NULL);
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &awaited, NULL);
    pthread_t thread;
    if (!server || pthread_create(&thread, NULL, run, server) != 0) return 1;
    printf("%s\n", skua_server_get_url(server));
    sigwait(&awaited, &(int){0});
    skua_server_stop(server);
    pthread_join(thread, NULL);
    skua_server_destroy(server);

    print_refusal(NULL);
    print_refusal(&(skua_server_def){.games = &(skua_hosted_game){game->game, 1}});
    print_refusal(&(skua_server_def){.games = &(skua_hosted_game){game->game, 0, .build = build}});
    print_refusal(&(skua_server_def){.games = (skua_hosted_game[]){*game, *game}, .game_count = 2});
    print_refusal(&(skua_server_def){.games = game, .max_rooms = -1});
    return 0;
}

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    const skua_game rules = {.name = "dogfight", .rules_version = RULES_VERSION, .tick = tick};
    const skua_hosted_game game = {&rules,
                                   DOGFIGHT_INPUT_SIZE,
                                   2,
                                   build,
                                   update,
                                   admit,
                                   close_room,
                                   .state_size = sizeof(int),
                                   .context = &motto,
                                   .world = {.hz = 30}};
    if (argc > 1 && strcmp(argv[1], "thread") == 0) return host_on_thread(&game);
    const skua_server_def def = {
        .games = &game,
        .options = {{"--data", "bytes in each world", &data_size, 0, SKUA_MAX_GAME_DATA},
                    {"--motto", "is printed for each room", .text = &motto}},
    };
    return skua_serve(&def, argc, argv);
}
