// Counts a rig's events as the authority has them, and as its first guest is told of them.
#ifndef SKUA_TESTS_NET_HEARING_H
#define SKUA_TESTS_NET_HEARING_H

#include "net/rig.h"

typedef struct hearing {
    int verdicts[SKUA_NOTICE_CANCELLED + 1], skipped;
    uint64_t confirmed_ticks; // their sum
} hearing;

// The rig's `watched` is a hearing.
static inline void listen_to_first(rig *rig) {
    static skua_notice notices[4096];
    hearing *heard = rig->watched;
    int count = rig->guests[0].stalled ? 0 : skua_client_get_notices(rig->guests[0].client, notices, LENGTH(notices));
    for (int i = 0; i < count; i++) {
        heard->verdicts[notices[i].verdict]++;
        if (notices[i].verdict != SKUA_NOTICE_CONFIRMED) continue;
        heard->skipped += notices[i].skipped, heard->confirmed_ticks += notices[i].tick;
    }
}

#endif
