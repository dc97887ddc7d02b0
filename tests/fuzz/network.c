// The target for network messages, and its seeds: honest sessions, recordings of them, and a few forgeries.
#include "fuzz/network.h"

#include "net/wire.h"

enum { MOST_SCRIPT = 1 << 14, JOINING_FRAMES = 3, PLAYING_FRAMES = 6, STORY_FRAMES = 24 };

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

// What happens before a frame of a session that has every kind of message.
static void add_story(int frame) {
    switch (frame) {
    case 3:
        ADD_ACT(ACT_COMMAND, 0, 2, 'g', 'o'), ADD_ACT(ACT_VIEW, 9, 99);
        ADD_ACT(ACT_MAIL, 0, 0, 'h', 'i'), ADD_ACT(ACT_MAIL | FROM_AUTHORITY, 0, 1, 'h', 'o');
        break;
    case 4: ADD_ACT(ACT_MAIL, 0, 1, 'm', 'e'), ADD_ACT(ACT_MAIL | FROM_AUTHORITY, 2, 0); break;
    case 7: ADD_ACT(ACT_DRIFT, 0); break;
    case 16: ADD_ACT(ACT_CHANGE, 0, 1), ADD_ACT(ACT_COMMAND, 2, 4); break;
    default: break;
    }
}

static struct {
    bool tells_story, of_authority, by_datagrams;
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
        if (recording.tells_story) add_story(recording.frames);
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
    const bool tells_story = !(link & INPUT_ONLY);
    begin(recorded_link, 0);
    for (int i = 0; i < (tells_story ? STORY_FRAMES : JOINING_FRAMES + PLAYING_FRAMES); i++) {
        if (tells_story) add_story(i);
        add_frame(i, 0);
    }
    if (of_authority) end(0);
    file honest = file_of(script.bytes, script.size);
    begin(link, 0);
    add_act(ACT_MUTE | (of_authority ? FROM_AUTHORITY : 0), NULL, 0);
    memset(&recording, 0, sizeof recording);
    recording.tells_story = tells_story;
    recording.of_authority = of_authority;
    recording.by_datagrams = recorded_link & BY_DATAGRAMS;
    play_script((skua_bytes){honest.bytes, honest.size}, record_side);
    free(honest.bytes);
    end(0);
}

// The authority's own welcome and clock, and then another world and its ticks.
static void add_forgery(uint8_t link) {
    const float hz = 4;
    uint8_t welcome[] = {MESSAGE_WELCOME, 0, 0, 0, 0, 1, !(link & SPECTATOR), 1, 0, 0, 0};
    memcpy(welcome + 1, &hz, sizeof hz);
    begin(link, 0);
    add_act(ACT_MUTE | FROM_AUTHORITY, NULL, 0);
    add_frames(1, 0);
    add_act(ACT_MESSAGE | FROM_AUTHORITY, welcome, sizeof welcome);
    ADD_ACT(ACT_MESSAGE | FROM_AUTHORITY, MESSAGE_PONG, 0, 0, 0);
    skua_world *world = new_live_world();
    CHANGE_WORLD(world, hz, hz);
    file bytes = saved(world);
    add_act(ACT_WORLD | (link & BY_DATAGRAMS ? FROM_AUTHORITY : 0), bytes.bytes, bytes.size);
    free(bytes.bytes), skua_world_destroy(world);
    for (int i = 0; i < PLAYING_FRAMES; i++) {
        add_frames(1, 0);
        // The seat, its input and its lag; and then a command of kind 2 from the host.
        if (i % 2)
            ADD_ACT(ACT_TICK, SKUA_SEAT_PLAYING, (uint8_t)(70 * i), 0, 20, 0);
        else
            ADD_ACT(ACT_TICK, SKUA_SEAT_PLAYING, 0, 0, 0, 0, TICK_WITH_COMMANDS, 2, 0, 0, 0, 0, 0, (uint8_t)SKUA_HOST,
                    0);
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
    for (int i = 0; i < 4; i++) {
        begin_joined(link | WITH_KEY, IN_USE);
        add_frames(PLAYING_FRAMES, 0);
        add_act(ACT_HANDOVER | (i % 2 ? FROM_AUTHORITY : 0), (uint8_t[]){40, 0, 1}, i < 2 ? 0 : 3);
        end(PLAYING_FRAMES);
    }
    begin_joined(link, IN_USE | (link ^ BY_DATAGRAMS));
    add_frames(2, LOSE_UP | LOSE_DOWN), add_frames(2, BACKED_UP), add_frames(2, DOUBLE);
    end(2);
    begin_joined(link, 0);
    ADD_ACT(ACT_FLOOD, 2, MESSAGE_PING, 0, 0);
    ADD_ACT(ACT_FLOOD | FROM_AUTHORITY, MOST_FLOOD, MESSAGE_TICK);
    ADD_ACT(ACT_MESSAGE, MESSAGE_ASK, 0, 0, 0, 0, 0, 0, 0, 0);
    end(2);
    begin(link | WITH_KEY, IN_USE | WITH_KEY);
    script.bytes[RATE_AT] |= HOST_ADMITS;
    add_frames(2, 0), ADD_ACT(ACT_ADMIT, 3, 0), add_frames(2, 0), ADD_ACT(ACT_ADMIT | SECOND_LINK, 1, 0);
    end(JOINING_FRAMES);
}

static void make_seeds(void) {
    for (int transport = 0; transport <= BY_DATAGRAMS; transport++) {
        for (int of_authority = 0; of_authority < 2; of_authority++) {
            add_recording(of_authority, WITH_KEY | (transport ? KNOWS_LEVEL : 0),
                          transport | (transport ? KNOWS_LEVEL : 0));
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
