#include "traffic/fetching.h"

/* The data of fewer vehicles stays in the cache. */
enum { FEWEST_FETCHED = 2000 };
/* Each link is fetched so many places down the list before the next. */
enum { LINKS = 7, SPACING = 2, MOST_LEGS = 5, MOST_HOLDERS = 6, MOST_ZONES = 24, MOST_SEGMENTS = 8 };

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE void fetch_track(const Track *track) {
    fetch_lines(track, 0, offsetof(Track, bounds));
}

ALWAYS_INLINE void fetch_queue(const Traffic *traffic, const Track *track) {
    const HolderArray *holders = &track_state(traffic, track)->holders;
    fetch_lines(holders->items, 0, (size_t)at_most(holders->count, MOST_HOLDERS) * sizeof(Holder));
}

ALWAYS_INLINE void fetch_shape(const Track *track) {
    fetch_lines(track->path.segments.items, 0,
                (size_t)at_most(track->path.segments.count, MOST_SEGMENTS) * sizeof(Segment));
    __builtin_prefetch((const char *)(track->path.segments.items + track->path.segments.count) - 1);
}

ALWAYS_INLINE const Clearance *design_clearance(const Track *track) {
    return track->design < track->clearances.count ? track->clearances.items[track->design] : NULL;
}

ALWAYS_INLINE void fetch_holders(const Traffic *traffic, const Track *track) {
    const HolderArray *holders = &track_state(traffic, track)->holders;
    for (int slot = 0; slot < at_most(holders->count, MOST_HOLDERS); slot++) {
        const Vehicle *holder = vehicle_of(traffic, holders->items[slot].vehicle);
        __builtin_prefetch(holder);
        __builtin_prefetch(&holder->berth);
    }
}

ALWAYS_INLINE void fetch_route_step(const Vehicle *vehicle, const Leg *leg) {
    if (leg->step >= 0 && leg->step < vehicle->route.steps.count)
        __builtin_prefetch(&vehicle->route.steps.items[leg->step]);
}

ALWAYS_INLINE void fetch_legs(const Vehicle *vehicle, int count) {
    fetch_lines(vehicle->legs.items, 0, (size_t)count * sizeof(Leg) + 1);
}

/* Links 2 to 4, along its legs. */
ALWAYS_INLINE void fetch_way(const Traffic *traffic, const Vehicle *vehicle, int link, bool with_shapes) {
    for (int i = 0; i < at_most(vehicle->legs.count, MOST_LEGS); i++) {
        const Track *track = vehicle->legs.items[i].track;
        if (link == 2)
            fetch_lines(track, 0, with_shapes ? offsetof(Track, radius) : (size_t)2 * CACHE_LINE);
        if (link == 3)
            __builtin_prefetch(track_state(traffic, track));
        if (link == 3 && with_shapes)
            fetch_shape(track);
        if (link == 4)
            fetch_queue(traffic, track);
    }
}

ALWAYS_INLINE void fetch_visit(const Traffic *traffic, const Vehicle *vehicle, int link) {
    if (link == 1) {
        __builtin_prefetch(vehicle->visits.items);
        return;
    }
    const Track *track = vehicle->visits.items->track;
    if (link == 2) {
        __builtin_prefetch(track);
        __builtin_prefetch(&track->aside);
        __builtin_prefetch(vehicle_track(vehicle)->bend);
    } else if (link == 3) {
        __builtin_prefetch(track_state(traffic, track));
        fetch_shape(vehicle_track(vehicle));
    } else if (link == 4) {
        fetch_queue(traffic, track);
    } else if (link == 5) {
        fetch_holders(traffic, track);
        fetch_holders(traffic, vehicle_track(vehicle));
    }
}

ALWAYS_INLINE void fetch_for_leader(const Traffic *traffic, const Vehicle *vehicle, int link) {
    if (link == 0) {
        __builtin_prefetch(&vehicle->legs);
        fetch_lines(vehicle, offsetof(Vehicle, traveller), offsetof(Vehicle, excursion));
    } else if (link == 1) {
        fetch_legs(vehicle, at_most(vehicle->legs.count, MOST_LEGS));
    } else if (link <= 4) {
        fetch_way(traffic, vehicle, link, vehicle->odometer >= vehicle->bends_known_until);
    }
    if (link == 2 && vehicle->legs.count > 0)
        fetch_route_step(vehicle, &array_last(&vehicle->legs));
    if (link > 0 && vehicle->visits.count > 0)
        fetch_visit(traffic, vehicle, link);
    const Vehicle *leader = link == 0 ? traffic_vehicle(traffic, vehicle->ahead) : NULL;
    if (leader)
        fetch_lines(leader, offsetof(Vehicle, berth), offsetof(Vehicle, pass) + 1);
}

ALWAYS_INLINE void fetch_lane_beside(const Traffic *traffic, const Track *lane, int link) {
    if (link == 3) {
        fetch_track(lane);
    } else if (link == 4) {
        __builtin_prefetch(track_state(traffic, lane));
        __builtin_prefetch(lane->clearances.items);
        fetch_shape(lane);
    } else if (link == 5) {
        fetch_queue(traffic, lane);
        __builtin_prefetch(design_clearance(lane));
    } else if (design_clearance(lane)) {
        __builtin_prefetch(design_clearance(lane)->places.items);
        fetch_holders(traffic, lane);
    }
}

ALWAYS_INLINE void fetch_for_lanes(const Traffic *traffic, const Vehicle *vehicle, int link) {
    if (link == 0) {
        fetch_lines(vehicle, 0, offsetof(Vehicle, excursion));
        return;
    }
    if (link == 1) {
        fetch_legs(vehicle, 1);
        return;
    }
    const Track *lane = vehicle_track(vehicle);
    if (link == 2) {
        fetch_track(lane);
        fetch_route_step(vehicle, vehicle->legs.items);
        return;
    }
    if (link == 3) {
        __builtin_prefetch(track_state(traffic, lane));
        fetch_shape(lane);
    } else if (link == 4) {
        fetch_queue(traffic, lane);
    } else if (link == 5) {
        fetch_holders(traffic, lane);
    }
    for (int side = LEFT; side <= RIGHT; side++)
        if (lane->beside[side])
            fetch_lane_beside(traffic, lane->beside[side], link);
}

/* Of the lane where its reach ends, and of the turn and lane that it would ask for. */
ALWAYS_INLINE void fetch_stretch(const Traffic *traffic, const Vehicle *vehicle, int link) {
    for (int i = vehicle->held - 1; i < at_most(vehicle->legs.count, vehicle->held + 2); i++) {
        const Track *track = vehicle->legs.items[i].track;
        if (link == 2) {
            fetch_track(track);
        } else if (link == 3) {
            __builtin_prefetch(track_state(traffic, track));
            __builtin_prefetch(track->clearances.items);
            __builtin_prefetch(track->next.items);
        } else if (link == 4) {
            fetch_queue(traffic, track);
            __builtin_prefetch(design_clearance(track));
        } else if (link == 5 && design_clearance(track)) {
            const Clearance *clearance = design_clearance(track);
            __builtin_prefetch(clearance->places.items);
            fetch_lines(clearance->zones.items, 0,
                        (size_t)at_most(clearance->zones.count, MOST_ZONES) * sizeof(KeptZone));
        } else if (design_clearance(track)) {
            const KeptZones *zones = &design_clearance(track)->zones;
            for (int zone = 0; zone < at_most(zones->count, MOST_ZONES); zone++)
                __builtin_prefetch(&traffic->tracks.items[zones->items[zone].other]);
        }
    }
}

/* The turns that it may lay out next. */
ALWAYS_INLINE void fetch_onward(const Traffic *traffic, const Vehicle *vehicle, int link) {
    const Track *lane = array_last(&vehicle->legs).track;
    if (link == 2)
        fetch_lines(lane, 0, offsetof(Track, first_body));
    else if (link == 3)
        __builtin_prefetch(lane->next.items);
    for (int i = 0; link > 3 && i < at_most(lane->next.count, MOST_LEGS); i++) {
        if (link == 4)
            fetch_lines(lane->next.items[i], 0, offsetof(Track, first_body));
        else if (link == 5)
            __builtin_prefetch(turn_exit(lane->next.items[i]));
        else
            __builtin_prefetch(track_state(traffic, lane->next.items[i]));
    }
}

ALWAYS_INLINE void fetch_for_claim(const Traffic *traffic, const Vehicle *vehicle, int link) {
    if (link == 0)
        fetch_lines(vehicle, 0, offsetof(Vehicle, excursion));
    else if (link == 1)
        fetch_legs(vehicle, at_most(vehicle->legs.count, MOST_LEGS));
    else if (vehicle->legs.count == vehicle->held && vehicle->refusal.reason == WAIT_NONE)
        fetch_onward(traffic, vehicle, link);
    else
        fetch_stretch(traffic, vehicle, link);
    if (link == 2)
        fetch_route_step(vehicle, &array_last(&vehicle->legs));
}

/* Those who may have to look again when it comes onto that track. */
ALWAYS_INLINE void fetch_followers(const Traffic *traffic, const Track *track, int link) {
    if (link == 3)
        __builtin_prefetch(track->previous.items);
    for (int i = 0; link > 3 && !track->is_turn && i < at_most(track->previous.count, MOST_HOLDERS); i++) {
        const Track *turn = track->previous.items[i];
        if (link == 4)
            __builtin_prefetch(turn);
        else if (link == 5)
            __builtin_prefetch(track_state(traffic, turn));
        else
            __builtin_prefetch(track_state(traffic, turn)->expected.items);
    }
    if (link == 4)
        __builtin_prefetch(track_state(traffic, track)->expected.items);
    if (link == 5)
        fetch_holders(traffic, track);
}

ALWAYS_INLINE void fetch_for_passage(const Traffic *traffic, const Vehicle *vehicle, int link) {
    if (link > 2 && vehicle->held > 1)
        fetch_followers(traffic, vehicle->legs.items[1].track, link);
    if (link == 0)
        fetch_lines(vehicle, 0, sizeof(Vehicle));
    else if (link == 1)
        fetch_legs(vehicle, at_most(vehicle->legs.count, MOST_LEGS));
    else if (link <= 4)
        fetch_way(traffic, vehicle, link, false);
    if (link == 2)
        fetch_route_step(vehicle, &array_last(&vehicle->legs));
}

ALWAYS_INLINE void fetch_for_shift(const Traffic *traffic, const Vehicle *vehicle, int link) {
    if (link == 0) {
        __builtin_prefetch(&vehicle->legs);
        fetch_lines(vehicle, offsetof(Vehicle, traveller), offsetof(Vehicle, pass) + 1);
        __builtin_prefetch(&vehicle->overtaking);
        return;
    }
    if (link == 1) {
        fetch_legs(vehicle, 1);
        __builtin_prefetch(vehicle->visits.items);
        return;
    }
    const Track *tracks[] = {vehicle_track(vehicle), vehicle->visits.count > 0 ? vehicle->visits.items->track : NULL};
    for (int i = 0; i < COUNT_OF(tracks) && tracks[i]; i++) {
        if (link == 2) {
            __builtin_prefetch(tracks[i]);
            __builtin_prefetch(tracks[i]->bend);
        } else if (link == 3) {
            __builtin_prefetch(track_state(traffic, tracks[i]));
            fetch_shape(tracks[i]);
        } else if (link == 4) {
            fetch_queue(traffic, tracks[i]);
        }
    }
}

ALWAYS_INLINE void fetch_for_pose(const Vehicle *vehicle, int link) {
    if (link == 0) {
        __builtin_prefetch(vehicle);
        __builtin_prefetch(&vehicle->legs);
        __builtin_prefetch(&vehicle->trip.id);
        fetch_lines(vehicle, offsetof(Vehicle, traveller.body), offsetof(Vehicle, pass));
        __builtin_prefetch(&vehicle->excursion);
    } else if (link == 2) {
        __builtin_prefetch(vehicle->legs.items);
    } else if (link == 4) {
        __builtin_prefetch(&vehicle_track(vehicle)->path);
        __builtin_prefetch(&vehicle_track(vehicle)->levels);
    } else if (link == 6) {
        fetch_shape(vehicle_track(vehicle));
    }
}

ALWAYS_INLINE void fetch_link(const Traffic *traffic, Fetch fetch, const Vehicle *vehicle, int link) {
    if (link > 0 && vehicle->legs.count == 0)
        return;
    if (fetch == FETCH_LEADER)
        fetch_for_leader(traffic, vehicle, link);
    else if (fetch == FETCH_LANES)
        fetch_for_lanes(traffic, vehicle, link);
    else if (fetch == FETCH_CLAIM)
        fetch_for_claim(traffic, vehicle, link);
    else if (fetch == FETCH_PASSAGE)
        fetch_for_passage(traffic, vehicle, link);
    else if (fetch == FETCH_SHIFT)
        fetch_for_shift(traffic, vehicle, link);
    else if (fetch == FETCH_POSE)
        fetch_for_pose(vehicle, link);
}

static void fetch_at(const Traffic *traffic, Fetch fetch, Vehicle *const *vehicles, int count, int index) {
#pragma GCC unroll 8
    for (int link = 0; link < LINKS; link++) {
        int ahead = index + SPACING * (LINKS - link) - 1;
        if (ahead >= 0 && ahead < count)
            fetch_link(traffic, fetch, vehicles[ahead], link);
    }
    KEEP_FETCHES();
}

void fetch_ahead(const Traffic *traffic, Fetch fetch, Vehicle *const *vehicles, int count, int index) {
    if (fetch == FETCH_NOTHING || ecs_count(traffic->vehicles) < FEWEST_FETCHED)
        return;
    for (int before = index == 0 ? 1 - SPACING * LINKS : index; before <= index; before++)
        fetch_at(traffic, fetch, vehicles, count, before);
}

ALWAYS_INLINE void fetch_comers(const Traffic *traffic, const HolderArray *holders, int link) {
    for (int slot = 0; slot < at_most(holders->count, link == 1 ? 1 : MOST_HOLDERS); slot++) {
        if (link == 1) {
            __builtin_prefetch(holders->items);
            continue;
        }
        const Vehicle *comer = vehicle_of(traffic, holders->items[slot].vehicle);
        __builtin_prefetch(comer);
        __builtin_prefetch(&comer->refusal);
        __builtin_prefetch(&comer->traveller.body);
    }
}

void fetch_turns(const Traffic *traffic, const int *turns, int count, int link) {
    for (int i = 0; i < count && ecs_count(traffic->vehicles) >= FEWEST_FETCHED; i++) {
        const TrackState *state = &traffic->tracks.items[turns[i]];
        if (link == 0) {
            __builtin_prefetch(state);
            __builtin_prefetch(&state->expected.count);
        } else if (state->holders.count + state->expected.count > 0) {
            fetch_comers(traffic, &state->holders, link);
            fetch_comers(traffic, &state->expected, link);
        }
    }
    KEEP_FETCHES();
}

void fetch_for_chores(const Traffic *traffic, Vehicle *const *vehicles, int count, int index) {
    const Vehicle *later = vehicles[at_most(index + 4 * SPACING, count - 1)];
    const Vehicle *sooner = vehicles[at_most(index + 2 * SPACING, count - 1)];
    const Vehicle *next = vehicles[at_most(index + SPACING, count - 1)];
    __builtin_prefetch(later->orders.items);
    if (later->outlook.holds_closed_turn)
        __builtin_prefetch(&later->legs);
    if (sooner->outlook.holds_closed_turn)
        fetch_lines(sooner->legs.items, sizeof(Leg), 3 * sizeof(Leg));
    if (sooner->orders.count > 0)
        __builtin_prefetch(traffic_vehicle(traffic, sooner->orders.items->first));
    if (next->outlook.holds_closed_turn)
        __builtin_prefetch(next->legs.items[1].track);
    KEEP_FETCHES();
}
