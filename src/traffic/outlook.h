/* A vehicle's outlook is what it has learnt from its legs and their queues, kept until something changes there. It
 * spares most steps any read beyond the vehicle and its leader. It never changes what happens: a kept outlook is always
 * the one that a fresh look would give, which the sanitized build asserts at every use. So whoever changes a vehicle's
 * legs, claims, band, shift or pass, a track's queue or a turn's aspect must tell this module. */
#pragma once

#include "traffic/traffic.h"

#ifndef VERIFIES_CACHES
#define VERIFIES_CACHES false
#endif

void outlook_take(const Traffic *traffic, Vehicle *vehicle);
void outlook_find_leader(const Traffic *traffic, Vehicle *vehicle);
void outlook_verify(const Traffic *traffic, const Vehicle *vehicle);

static inline void outlook_forget(Vehicle *vehicle) {
    vehicle->outlook.is_known = false;
}

/* It has left a track or a band, or begun to, so its followers must look again too. */
static inline void outlook_note_move(Vehicle *vehicle) {
    vehicle->moves++;
    outlook_forget(vehicle);
}

/* Somebody has come onto the track, ahead of the holders from `slot` on and of all who are yet to claim it. */
void outlooks_note_newcomer(const Traffic *traffic, const Track *track, int slot);
/* Its aspect has changed, or something has come to lie on it. */
void outlooks_note_track(const Traffic *traffic, const Track *track);
void outlooks_forget_all(const Traffic *traffic);

static inline void outlook_verify_if_asked(const Traffic *traffic, const Vehicle *vehicle) {
    if (VERIFIES_CACHES && vehicle->outlook.is_known)
        outlook_verify(traffic, vehicle);
}

/* All but its leader. */
static inline const Outlook *outlook_of(const Traffic *traffic, Vehicle *vehicle) {
    if (!vehicle->outlook.is_known)
        outlook_take(traffic, vehicle);
    outlook_verify_if_asked(traffic, vehicle);
    return &vehicle->outlook;
}

/* Whether its `lead` still holds. A tangle never does. */
static inline bool outlook_keeps_lead(const Traffic *traffic, const Outlook *outlook) {
    const Vehicle *leader = traffic_vehicle(traffic, outlook->leader);
    return outlook->lead == LEAD_NONE || (leader && leader->moves == outlook->leader_moves);
}

/* Nothing beyond the leader can be in the band's way that is not in the leader's way too. */
static inline bool hides_the_rest(const Vehicle *leader, const Holder *ahead, Band band) {
    return band_covers(ahead->band, band, 1e-6) && !ahead->is_guest && !vehicle_is_unsettled(leader);
}
