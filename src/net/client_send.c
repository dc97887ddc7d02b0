// Composing a client's messages, the most urgent first.
#include "net/client.h"

#define PING_INTERVAL 0.1 // s

// Messages go at a quarter of the least rate that an authority takes for a flood, which leaves room for input, and for
// datagrams that are sent again.
#define MAIL_RATE 4096.0 // bytes a second
#define MAIL_BURST 1.0   // s of that rate that may go at once

static void write_hello(skua_client *client) {
    byte_writer *out = sk_channel_begin(&client->channel, MESSAGE_HELLO);
    sk_write_rules(out, &client->session);
    sk_write_number(out, client->role);
    sk_write_text(out, client->name);
    sk_write_text(out, client->key);
}

static void write_asking(skua_client *client) {
    __auto_type visit = &client->visit;
    const uint32_t first = !client->levels[0].saved.bytes.count;
    byte_writer *out = sk_channel_begin(&client->channel, MESSAGE_ASK);
    sk_write_u32(out, client->session_name);
    sk_write_number(out, client->verified_tick);
    sk_write_number(out, client->info.confirmed_tick);
    sk_write_number(out, client->level_count + 1 - first);
    for (uint32_t i = first; i <= client->level_count; i++) sk_write_u64(out, client->levels[i].hash);
    sk_write_number(out, visit->desync_span);
    for (uint32_t i = 0; i < visit->hash_count; i++) sk_write_u32(out, visit->hashes[i]);
    visit->owes_asking = false;
}

static void write_input(skua_client *client) {
    const input_change *given = &client->visit.inputs[++client->visit.sent_tick % INPUT_RING];
    byte_writer *out = sk_channel_begin(&client->channel, MESSAGE_INPUT);
    sk_write_number(out, client->visit.sent_tick);
    sk_write_bytes(out, given->input, client->session.plan.input_size);
    if (given->lag) sk_write_number(out, given->lag);
}

static void write_ping(skua_client *client) {
    __auto_type visit = &client->visit;
    byte_writer *out = sk_channel_begin(&client->channel, MESSAGE_PING);
    sk_write_number(out, milliseconds(client->session.now));
    sk_write_number(out, milliseconds(client->channel.round_trip));
    if (visit->owes_verified) sk_write_number(out, client->verified_tick);
    visit->owes_verified = false;
    visit->next_ping = client->session.now + PING_INTERVAL;
}

static void write_mail(skua_client *client) {
    const uint32_t before = client->channel.out.bytes.count;
    double *clock = &client->visit.mail_clock;
    sk_write_letter(&client->channel, &client->outbox);
    if (*clock < client->session.now) *clock = client->session.now;
    *clock += (client->channel.out.bytes.count - before) / MAIL_RATE;
}

void sk_client_compose(void *context) {
    skua_client *client = context;
    __auto_type visit = &client->visit;
    if (!visit->said_hello)
        write_hello(client), visit->said_hello = true;
    else if (visit->owes_asking)
        write_asking(client);
    else if (visit->sent_tick < visit->input_tick)
        write_input(client);
    else if (client->session.now >= visit->next_ping)
        write_ping(client);
    else if (visit->welcomed && client->outbox.count && visit->mail_clock < client->session.now + MAIL_BURST)
        write_mail(client);
}
