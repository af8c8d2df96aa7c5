/* All vehicles on a map, and the systems that move them. Scripts decide how drivers drive and who goes first; this
 * module sees to it that, whatever they decide, no two bodies touch. */
#pragma once

#include "traffic/standing.h"
#include "traffic/vehicle.h"

/* A vehicle that is on a track, or has the right to come onto it, or is expected to. */
typedef struct {
    Entity vehicle;
    double base; /* its odometer reading at the track's start */
    Band band;
    BodyId body;
    bool is_guest; /* this is one of its visits, and not a leg */
} Holder;

typedef ARRAY(Holder) HolderArray;

/* Room on a lane that is kept for one who has waited too long. */
typedef struct {
    Entity vehicle;
    double length;
    double since, until;
} Promise;

#define NEVER_PASSABLE 1e30 /* s; of a blockage that is still, but that nobody goes round */

/* Where an obstacle lies on or beside a track. */
typedef struct {
    Entity entity;
    double from, to;
    Band band;
    double bend[2];       /* of the track there */
    double speed;         /* along the track */
    double passable_from; /* the time from which drivers go round it */
} Blockage;

typedef ARRAY(Blockage) BlockageArray;

/* What most tracks never have. */
typedef struct {
    BlockageArray blockages; /* in order of `from` */
    EntityArray passers;     /* from the other direction, who have this lane or want it */
    SweeperArray sweepers;
    Promise promise;
    Promise turn; /* of the first who waits for oncoming traffic to leave a narrowing on it */
} TrackExtras;

typedef struct {
    HolderArray holders; /* front to back */
    HolderArray expected;
    TrackExtras *extras; /* NULL until it has some */
} TrackState;

/* What a lane change would do, in m/s2 of acceleration gained or lost. */
typedef struct {
    double own_gain, new_follower_gain, old_follower_gain;
    double own_acceleration, new_follower_acceleration; /* after it */
    bool towards_kerb;
    bool lane_is_reserved; /* the new lane is kept for fewer kinds than the old */
    bool leaves_reserved;
    int route_gain;       /* lane changes that it spares the route later; negative when it adds some */
    double distance_left; /* m in which a change can still begin */
} ChangeOffer;

/* A place across the road that a narrow vehicle might take, or the one that it has. */
typedef struct {
    double acceleration;          /* that it could have there */
    double room;                  /* m to whatever is ahead there */
    double follower_acceleration; /* of the one that it would move in ahead of */
    double shift;                 /* m sideways that it would have to move */
    double from_kerb;             /* m from its side to the edge of the lanes that it may use */
    double from_middle;           /* m likewise, to their other edge */
    double astray;                /* m to the nearest lane that leads its way */
    double distance_left;         /* m to its gate */
    bool is_between_lanes;
    int turn; /* its next: 1 towards the kerb, -1 away from it */
} FileOffer;

/* A pass that the road has room for. */
typedef struct {
    bool is_obstacle; /* what it would pass is not a vehicle on its way */
    bool has_begun;
    double lead_speed, speed; /* of what it passes, and its own by the end */
    double seconds, distance; /* until it is back in its lane */
    bool is_against_traffic;  /* it needs some of an oncoming lane */
    bool crosses_solid_line;
    double sight;            /* m of road that it can see */
    double radius;           /* of the tightest bend on the way */
    double oncoming_seconds; /* until the first oncoming vehicle would have to stop for it; INFINITY for none */
    double oncoming_speed_limit;
    double waited;
    int in_group; /* how many are just ahead of it in passing the same things */
} PassOffer;

typedef enum { OUTCOME_ARRIVED, OUTCOME_DIVERTED, OUTCOME_REMOVED, OUTCOME_WRECKED } Outcome;

enum { MOST_WISHES = 256, MOST_OFFERS = 32 };

/* Questions to drivers, as for `accelerate` below, and their answers. Only the count needs setting up. */
typedef struct {
    int count;
    const Vehicle *vehicles[MOST_WISHES];
    double gaps[MOST_WISHES], lead_speeds[MOST_WISHES];
    double accelerations[MOST_WISHES];
} Wishes;

/* Likewise. A change is made when its score is above 0. */
typedef struct {
    int count;
    const Vehicle *vehicles[MOST_OFFERS];
    ChangeOffer offers[MOST_OFFERS];
    double scores[MOST_OFFERS];
} ChangeOffers;

/* How traffic reaches the scripts. All must be set. */
typedef struct {
    void *context;
    /* Fills in the manner and the script's number of a vehicle that is about to start. */
    void (*hire)(void *context, Vehicle *vehicle);
    void (*dismiss)(void *context, const Vehicle *vehicle);
    void (*finish)(void *context, const Vehicle *vehicle, Outcome outcome);
    /* NaN when the script has no answer. `gap` is bumper to bumper, and OPEN_ROAD with nobody ahead. */
    double (*accelerate)(void *context, const Vehicle *vehicle, double gap, double lead_speed);
    void (*accelerate_all)(void *context, Wishes *wishes);
    /* 0 unless `accelerate` and `judge_changes` are compiled for all. Otherwise a number that changes when a script
     * runs. */
    uint64_t (*ready_for_threads)(void *context);
    void (*judge_changes)(void *context, ChangeOffers *offers);
    /* It takes the file that is rated highest. */
    double (*rate_file)(void *context, const Vehicle *vehicle, const FileOffer *offer);
    bool (*judge_pass)(void *context, const Vehicle *vehicle, const PassOffer *offer);
    bool (*admit)(void *context, const Vehicle *vehicle, const Track *turn);
    /* Returns the seconds until the junction wants its next update. */
    double (*update)(void *context, Entity junction);
} TrafficRules;

/* How traffic learns of people on foot, whom a later layer keeps. It may be unset. */
typedef struct {
    void *context;
    bool (*is_on)(void *context, const Slab *slab, int level, bool clears);
} Crowd;

#define OPEN_ROAD 1e4 /* m */

typedef struct {
    long spawned, arrived, diverted, removed, collisions;
    long vehicle_updates;
    double distance, longest_wait;
} TrafficTotals;

typedef struct Traffic {
    Ecs *ecs;
    Map *map;
    Component *vehicles;
    Component *released; /* vehicles, off their tracks for a while */
    Component *obstructions;
    Component *alarms; /* on junctions: the time of the next update */
    Component *vigils; /* likewise: the traffic that would bring it forward */
    TrafficRules rules;
    Crowd crowd;
    ARRAY(Kind) kinds;
    ARRAY(TrackState) tracks; /* by track id */
    Router router;
    struct Agenda *agenda;
    struct Crew *crew;
    struct Encounters *encounters;
    struct Demand *demand;
    struct Contacts *contacts;
    struct Survey *survey;
    struct Works *works;
    int map_revision; /* for which obstacles are noted */
    uint64_t seed;
    long steps;
    TrafficTotals totals;
} Traffic;

Traffic *traffic_create(Schedule *schedule, Map *map, uint64_t seed);
/* Before the map is freed. */
void traffic_free(Traffic *traffic);
/* Makes room for the settled map's tracks. */
void traffic_meet_map(Traffic *traffic);

/* Adds the kind, or replaces the one of its name for vehicles yet to start. Returns its index. */
int traffic_define_kind(Traffic *traffic, const Kind *kind);
/* These two keep the totals, and those of the kind. A `count` of -1 takes back a start. */
void traffic_count_start(Traffic *traffic, int kind, int count);
void traffic_count_end(Traffic *traffic, int kind, Outcome outcome);
/* `early` are those to whom the turn is open whatever its aspect. */
void traffic_set_aspect(const Traffic *traffic, Track *turn, Aspect aspect, Users early);
/* Ends the trip of a vehicle, on its tracks or released. */
void traffic_finish(Traffic *traffic, Vehicle *vehicle, Outcome outcome);

/* Whether anybody on foot is on that ground, or all but. They are asked to step off it, in their next step. */
static inline bool traffic_is_trodden(const Traffic *traffic, const Slab *slab, int level) {
    return traffic->crowd.is_on && traffic->crowd.is_on(traffic->crowd.context, slab, level, true);
}

static inline double traffic_time(const Traffic *traffic) {
    return (double)traffic->steps / (1 / STEP_SECONDS);
}

/* Distance driven over time on the road. */
static inline double traffic_mean_speed(const Traffic *traffic) {
    return traffic->totals.distance / (STEP_SECONDS * greater((double)traffic->totals.vehicle_updates, 1));
}

/* All that are on the road, by slot. */
static inline Vehicle *traffic_vehicles(const Traffic *traffic) {
    return (Vehicle *)(void *)traffic->vehicles->values;
}

/* The one so many slots further on, or else the last. */
static inline const Vehicle *vehicle_further_on(const Traffic *traffic, int slot, int further) {
    int last = ecs_count(traffic->vehicles) - 1;
    return traffic_vehicles(traffic) + (slot + further < last ? slot + further : last);
}

/* NULL when it is no longer on the road. */
static inline Vehicle *traffic_vehicle(const Traffic *traffic, Entity entity) {
    int slot = entity_set_slot(&traffic->vehicles->members, entity);
    return slot < 0 ? NULL : traffic_vehicles(traffic) + slot;
}

/* For an entity known to be on the road, such as a holder. */
static inline Vehicle *vehicle_of(const Traffic *traffic, Entity entity) {
    return traffic_vehicles(traffic) + traffic->vehicles->members.slots.items[entity.index];
}

static inline TrackState *track_state(const Traffic *traffic, const Track *track) {
    return &traffic->tracks.items[track->id];
}

static inline const TrackExtras *extras_of(const TrackState *state) {
    static const TrackExtras NO_EXTRAS = {0};
    return state->extras ? state->extras : &NO_EXTRAS;
}

static inline const TrackExtras *track_extras(const Traffic *traffic, const Track *track) {
    return extras_of(track_state(traffic, track));
}

static inline TrackExtras *extras_to_change(TrackState *state) {
    if (!state->extras)
        state->extras = NEW(TrackExtras);
    return state->extras;
}

/* Whether an obstacle or an oncoming passer may be on it. */
static inline bool track_is_hindered(const TrackState *state) {
    return state->extras && state->extras->blockages.count + state->extras->passers.count > 0;
}

static inline BodyId vehicle_body_on(const Traffic *traffic, const Vehicle *vehicle, Track *lane) {
    return body_on(traffic->map, lane, &vehicle->traveller, vehicle->body);
}

static inline const KeptZones *leg_zones(const Traffic *traffic, const Leg *leg) {
    return &track_clearance(traffic->map, leg->track, leg_zone_body(leg))->zones;
}

/* The place of its own that holds the distance, or else the first after it; NULL if there is neither. */
static inline const Place *vehicle_place_from(const Traffic *traffic, const Vehicle *vehicle, Track *lane,
                                              double distance) {
    return places_from(places_on(traffic->map, lane, &vehicle->traveller, vehicle->body), distance);
}

/* Whether it is stopping short of its reach for another, where that leaves it in nobody's way. */
static inline bool is_courteous(const Traffic *traffic, const Vehicle *vehicle) {
    return vehicle->courtesy.until > traffic_time(traffic) && vehicle->courtesy.line >= vehicle->clear;
}

/* True once in every `period` steps, at different steps for different vehicles. */
static inline bool is_due(const Traffic *traffic, const Vehicle *vehicle, int period) {
    return ((uint64_t)traffic->steps + vehicle->trip.id) % (uint64_t)period == 0;
}
