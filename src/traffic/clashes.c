#include "traffic/clashes.h"

#include "traffic/courses.h"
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

static void add_tracks_of_followers(const Traffic *traffic, const HolderArray *holders, const Vehicle *rig,
                                    IntArray *tracks) {
    array_each(holder, holders) {
        const Vehicle *follower = vehicle_of(traffic, holder->vehicle);
        if (!is_queued_behind(follower, rig))
            continue;
        for (int i = 0; i < follower->held; i++)
            array_push(tracks, follower->legs.items[i].track->id);
        array_each(visit, &follower->visits)
            array_push(tracks, visit->track->id);
    }
}

/* The ids of all that are held by those who queue behind the rigs. One who has yet to claim a rig's lane is expected on
 * a turn into it. */
static IntArray tracks_of_queues(const Traffic *traffic, const Gathering *gathering) {
    IntArray tracks = {0};
    array_each(rig, &gathering->rigs) {
        const Track *track = vehicle_track(*rig);
        add_tracks_of_followers(traffic, &track_state(traffic, track)->holders, *rig, &tracks);
        add_tracks_of_followers(traffic, &track_state(traffic, track)->expected, *rig, &tracks);
        for (int i = 0; i < track->previous.count && !track->is_turn; i++)
            add_tracks_of_followers(traffic, &track_state(traffic, track->previous.items[i])->expected, *rig, &tracks);
    }
    grid_distinct(&tracks);
    return tracks;
}

static void gather_queues(const RivalSearch *search, const Gathering *gathering) {
    const Traffic *traffic = search->traffic;
    IntArray tracks = tracks_of_queues(traffic, gathering);
    array_each(id, &tracks)
        array_each(sweeper, &extras_of(&traffic->tracks.items[*id])->sweepers)
            if (entity_equal(sweeper->vehicle, gathering->rig->entity))
                rivals_holding(search, sweeper_course(traffic, *sweeper).course, traffic->map->tracks.items[*id]);
    array_free(&tracks);
}

ClashArray clashes_find(Traffic *traffic, Vehicle *rig) {
    Gathering gathering = {.rig = rig};
    RivalSearch search = {traffic,
                          rig,
                          -INFINITY,
                          INFINITY,
                          .counts_planned = true,
                          .visit = note_clash,
                          .context = &gathering,
                          .matters = queues_behind_a_rig};
    array_each(course, &rig->courses)
        rivals_among_rigs(&search, course);
    array_each(clash, &gathering.clashes)
        if (gathering.rigs.count == 0 || array_last(&gathering.rigs) != clash->other)
            array_push(&gathering.rigs, clash->other);
    gather_queues(&search, &gathering);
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
