#include "traffic/narrowings.h"

#define SHORTEST_NARROWING 12.0 /* m; a shorter zone is taken in order, as any other */
#define TURN_TIME 0.75          /* s for which a turn is kept unless it is asked for again */

static bool is_narrowing(const Track *lane, const Zone *zone) {
    const Track *other = zone->other;
    return zone->to - zone->from > SHORTEST_NARROWING && entity_equal(other->owner, lane->owner) &&
           other->forward != lane->forward && zone_bars_standing(zone);
}

/* The last to have come that is not yet through the part of a lane from `from` to `to`, or NULL. */
static const Vehicle *last_within(const Traffic *traffic, const Track *lane, double from, double to,
                                  const Vehicle *asker) {
    const HolderArray *holders = &track_state(traffic, lane)->holders;
    for (int slot = holders->count - 1; slot >= 0; slot--) {
        const Holder *holder = &holders->items[slot];
        const Vehicle *other = vehicle_of(traffic, holder->vehicle);
        /* A rig with a short nose has its gate further on than a car's. */
        bool stands_clear = other->traveller.rig && other->odometer >= other->clear && other->held == 1 &&
                            other->reach - other->odometer < STOP_PLAY;
        if (other != asker && !traveller_is_narrow(&other->traveller) && !stands_clear &&
            other->odometer - holder->base <= to && other->reach - holder->base > from)
            return other;
    }
    return NULL;
}

static Wait ask_at(Traffic *traffic, Vehicle *vehicle, const Track *lane, const Zone *zone) {
    double now = traffic_time(traffic);
    const Vehicle *oncoming = last_within(traffic, zone->other, zone->other_from, zone->other_to, vehicle);
    const Vehicle *ahead = last_within(traffic, lane, zone->from, zone->to, vehicle);
    Promise *own = &extras_to_change(track_state(traffic, lane))->turn;
    const Promise *theirs = &track_extras(traffic, zone->other)->turn;
    bool has_turn = own->until > now && entity_equal(own->vehicle, vehicle->entity);
    vehicle->in_group = ahead ? ahead->in_group + 1 : 0;
    bool joins = ahead && vehicle->in_group < vehicle->manner.group_size;
    bool is_their_turn = theirs->until > now && !joins && (!has_turn || theirs->since < own->since);
    if (!oncoming && !is_their_turn) {
        own->until = has_turn ? 0 : own->until;
        return (Wait){0};
    }
    if (has_turn || own->until <= now)
        *own = (Promise){vehicle->entity, 0, has_turn ? own->since : now, now + TURN_TIME};
    return (Wait){WAIT_ONCOMING, oncoming ? oncoming->entity : theirs->vehicle};
}

Wait narrowings_ask(Traffic *traffic, const Stretch *stretch) {
    Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i += 2) {
        const Leg *leg = &vehicle->legs.items[i];
        array_each(kept, leg_zones(traffic, leg)) {
            Zone zone = map_zone(traffic->map, *kept);
            if (!stretch_enters(stretch, leg->base, &zone) || !is_narrowing(leg->track, &zone))
                continue;
            Wait wait = ask_at(traffic, vehicle, leg->track, &zone);
            if (wait.reason != WAIT_NONE)
                return wait;
        }
    }
    return (Wait){0};
}
