// The target for network messages, and its seeds: honest sessions, recordings of them, and a few forgeries.
#include "fuzz/network.h"

#include "net/wire.h"

enum { MOST_SCRIPT = 1 << 14, JOINING_FRAMES = 3, PLAYING_FRAMES = 6 };

static uint8_t script_bytes[MOST_SCRIPT];
static draft script = {script_bytes, 0, MOST_SCRIPT};

static void append(const void *bytes, size_t size) {
    assert_true(splice(&script, script.size, 0, (skua_bytes){bytes, size}));
}

static void begin(uint8_t first_link, uint8_t second_link) {
    script.size = 0;
    append((uint8_t[SCRIPT_HEAD]){first_link, second_link}, SCRIPT_HEAD);
}

static void add_act(int kind, const void *bytes, size_t size) {
    uint8_t head[LEAST_RECORD_HEAD] = {(uint8_t)kind};
    store_u32(head + RECORD_SIZE_AT, (uint32_t)size);
    append(head, sizeof head);
    append(bytes, size);
}

#define ADD_ACT(kind, ...) add_act(kind, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

// The input changes at each, so that there are wrong guesses and events.
static void add_frame(int number, uint8_t weather) { ADD_ACT(ACT_FRAMES, (uint8_t)(100 * number), weather); }

static void add_frames(int count, uint8_t weather) {
    for (int i = 0; i < count; i++) add_frame(i, weather);
}

static void begin_joined(uint8_t first_link, uint8_t second_link) {
    begin(first_link, second_link);
    add_frames(JOINING_FRAMES, 0);
}

static void end(int frames) {
    add_frames(frames, 0);
    add_seed(script.bytes, script.size);
}

static struct {
    bool of_authority, by_datagrams;
    uint8_t bytes[MOST_SCRIPT];
    size_t size; // of a message that is not yet whole
    int frames;
} recording;

static void record_messages(int side, skua_bytes packet) {
    memcpy(recording.bytes + recording.size, packet.data, packet.size);
    recording.size += packet.size;
    while (recording.size >= MESSAGE_HEAD) {
        uint8_t *head = recording.bytes;
        size_t size = MESSAGE_HEAD + ((head[0] | (size_t)head[1] << 8) >> KIND_BITS);
        if (size > recording.size) break;
        head[1] = head[0] % (1 << KIND_BITS);
        add_act(ACT_MESSAGE | side, head + 1, size - 1);
        memmove(head, head + size, recording.size -= size);
    }
}

static void record_side(bool from_authority, skua_bytes packet, uint32_t token) {
    int side = from_authority ? FROM_AUTHORITY : 0;
    if (!packet.size) {
        add_frame(recording.frames++, 0);
    } else if (from_authority == recording.of_authority && recording.by_datagrams) {
        add_act(ACT_PACKET | side, packet.data, packet.size);
        toggle_token((file){script.bytes + script.size - packet.size, packet.size}, token);
    } else if (from_authority == recording.of_authority) {
        record_messages(side, packet);
    }
}

// One side of an honest session, spelt out for the fuzzer to change: as packets if it was by datagrams, or else as
// messages, which either transport can carry.
static void add_recording(bool of_authority, uint8_t recorded_link, uint8_t link) {
    begin(recorded_link, 0);
    add_frames(JOINING_FRAMES + PLAYING_FRAMES, 0);
    file honest = file_of(script.bytes, script.size);
    begin(link, 0);
    add_act(ACT_MUTE | (of_authority ? FROM_AUTHORITY : 0), NULL, 0);
    memset(&recording, 0, sizeof recording);
    recording.of_authority = of_authority;
    recording.by_datagrams = recorded_link & BY_DATAGRAMS;
    play_script((skua_bytes){honest.bytes, honest.size}, record_side);
    free(honest.bytes);
    end(0);
}

// The authority's own welcome and clock, and then another world and its ticks.
static void add_forgery(uint8_t link) {
    const float hz = 4;
    uint8_t welcome[] = {MESSAGE_WELCOME, 0, 0, 0, 0, 1, !(link & SPECTATOR)};
    memcpy(welcome + 1, &hz, sizeof hz);
    begin(link, 0);
    add_act(ACT_MUTE | FROM_AUTHORITY, NULL, 0);
    add_frames(1, 0);
    add_act(ACT_MESSAGE | FROM_AUTHORITY, welcome, sizeof welcome);
    ADD_ACT(ACT_MESSAGE | FROM_AUTHORITY, MESSAGE_PONG, 0, 0, 0);
    skua_world *world = new_live_world();
    file bytes = saved(world);
    add_act(ACT_WORLD, bytes.bytes, bytes.size);
    free(bytes.bytes), skua_world_destroy(world);
    for (int i = 0; i < PLAYING_FRAMES; i++) {
        add_frames(1, 0);
        ADD_ACT(ACT_TICK, SKUA_SEAT_PLAYING, (uint8_t)(70 * i));
    }
    end(1);
}

static void add_mishaps(uint8_t link) {
    static const uint8_t acts[] = {ACT_LEAVE, ACT_LEAVE | FROM_AUTHORITY, ACT_RETURN, ACT_DRIFT};
    for (int i = 0; i < LENGTH(acts); i++) {
        begin_joined(link | WITH_KEY, 0);
        ADD_ACT(acts[i], 'n', 'o');
        if (acts[i] == ACT_RETURN && !(link & BY_DATAGRAMS)) add_act(ACT_RETURN | FROM_AUTHORITY, NULL, 0);
        end(acts[i] % (ACT_BITS + 1) == ACT_LEAVE ? 1 : PLAYING_FRAMES);
    }
    begin_joined(link, IN_USE | (link ^ BY_DATAGRAMS));
    add_frames(2, LOSE_UP | LOSE_DOWN), add_frames(2, BACKED_UP), add_frames(2, DOUBLE);
    end(2);
    begin_joined(link, 0);
    ADD_ACT(ACT_FLOOD, 2, MESSAGE_PING, 0, 0);
    ADD_ACT(ACT_FLOOD | FROM_AUTHORITY, MOST_FLOOD, MESSAGE_TICK);
    ADD_ACT(ACT_MESSAGE, MESSAGE_RESYNC, 1);
    end(2);
}

static void make_seeds(void) {
    for (int transport = 0; transport <= BY_DATAGRAMS; transport++) {
        for (int of_authority = 0; of_authority < 2; of_authority++) {
            add_recording(of_authority, WITH_KEY, transport);
            add_recording(of_authority, transport | INPUT_ONLY, transport | INPUT_ONLY);
        }
        add_forgery(transport), add_forgery(transport | SPECTATOR);
        add_mishaps(transport);
        begin_joined(transport | WITH_KEY, IN_USE | WITH_KEY);
        end(0);
        begin_joined(transport | SPECTATOR, IN_USE);
        end(PLAYING_FRAMES);
    }
    add_recording(true, BY_DATAGRAMS, BY_DATAGRAMS);
}

static void run(const uint8_t *bytes, size_t size) { play_script((skua_bytes){bytes, size}, NULL); }

static bool mutate(draft *draft, dice *dice) { return mutate_records(&script_framing, draft, dice); }

static bool graft(draft *draft, skua_bytes donor, dice *dice) {
    return graft_record(&script_framing, draft, donor, dice);
}

const target network_target = {"network", run, make_seeds, mutate, graft};
