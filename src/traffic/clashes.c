#include "traffic/clashes.h"

#include "traffic/ledger.h"
#include "traffic/rivals.h"

#define MARGIN 0.1 /* m */

typedef struct {
    const Vehicle *rig;
    ClashArray clashes;
    ARRAY(const Vehicle *) rigs; /* that it meets */
} Gathering;

static void note_clash(void *context, const Rival *rival) {
    Gathering *gathering = context;
    const Zone *zone = &rival->zone;
    Clash clash = {rival->other,
                   {rival->base + zone->from - MARGIN, rival->base + zone->to + MARGIN},
                   {rival->other_base + zone->other_from - MARGIN, rival->other_base + zone->other_to + MARGIN}};
    if (clash.own.to > gathering->rig->odometer)
        array_push(&gathering->clashes, clash);
}

static bool queues_behind_a_rig(void *context, const Vehicle *other) {
    array_each(rig, &((Gathering *)context)->rigs)
        if (is_queued_behind(other, *rig))
            return true;
    return false;
}

static void gather(Traffic *traffic, Vehicle *rig, Gathering *gathering) {
    RivalSearch search = {traffic,
                          rig,
                          -INFINITY,
                          INFINITY,
                          .counts_begun = gathering->rigs.count > 0,
                          .counts_planned = true,
                          .visit = note_clash,
                          .context = gathering,
                          .matters = queues_behind_a_rig};
    array_each(course, &rig->courses)
        rivals_on_course(&search, course);
}

ClashArray clashes_find(Traffic *traffic, Vehicle *rig) {
    Gathering gathering = {.rig = rig};
    gather(traffic, rig, &gathering);
    array_each(clash, &gathering.clashes)
        if (gathering.rigs.count == 0 || array_last(&gathering.rigs) != clash->other)
            array_push(&gathering.rigs, clash->other);
    array_clear(&gathering.clashes);
    if (gathering.rigs.count > 0)
        gather(traffic, rig, &gathering);
    array_free(&gathering.rigs);
    return gathering.clashes;
}

static double passing_place(const ClashArray *clashes, const Vehicle *other, double gate, bool is_own) {
    for (int i = 0; i < clashes->count; i++) {
        const Clash *clash = &clashes->items[i];
        Place place = is_own ? clash->own : clash->theirs;
        if (clash->other == other && place_holds(place, gate)) {
            gate = place.from;
            i = -1;
        }
    }
    return gate;
}

double clashes_own_passing_place(const ClashArray *clashes, const Vehicle *other, double gate) {
    return passing_place(clashes, other, gate, true);
}

double clashes_their_passing_place(const ClashArray *clashes, const Vehicle *other, double gate) {
    return passing_place(clashes, other, gate, false);
}

bool is_queued_behind(const Vehicle *follower, const Vehicle *leader) {
    array_each(leg, &follower->legs)
        if (leg->track == vehicle_track(leader) && follower->odometer - leg->base < vehicle_distance(leader))
            return true;
    return false;
}

double standing_point(const Traffic *traffic, const Vehicle *vehicle) {
    const Leg *leg = &vehicle->legs.items[vehicle->held - 1];
    int slot = holders_find(&track_state(traffic, leg->track)->holders, vehicle->entity, leg->base);
    double room = leg->base + tail_room(ledger_tail_ahead(traffic, leg->track, slot, leg->band), vehicle);
    return clamp(room, vehicle->odometer, greater(vehicle->reach, vehicle->odometer));
}
