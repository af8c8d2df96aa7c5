/* A track is a path that traffic follows: one direction of a lane, or a turn from a lane's end to a lane's start.
 * Tracks are derived from roads and junctions, which own them. A distance on a track is always that of a rear axle. */
#pragma once

#include "ecs/ecs.h"
#include "map/band.h"
#include "map/rig.h"

typedef struct Track Track;
typedef ARRAY(Track *) TrackArray;

/* An index into the map's bodies. */
typedef int BodyId;

/* The distances on two tracks at which two bodies would touch. If the other goes first, this one is safe anywhere short
 * of `from`, or `lead` short of the other's distance, until the other passes `other_to`. So at a crossing it waits, and
 * at a merge it follows. */
typedef struct {
    Track *other;
    BodyId other_body;
    float from, to, lead;
    float other_from, other_to, other_lead;
    int8_t chain; /* 1 when the touch is just this one running into the other ahead on its way, -1 for the reverse */
} Zone;

typedef ARRAY(Zone) ZoneArray;

/* A zone as a track keeps it, which map_zone spells out. */
typedef struct {
    int other; /* a track's id */
    unsigned overlap : 31, side : 1;
} KeptZone;

typedef ARRAY(KeptZone) KeptZones;

/* A stretch of lane where a body can stand in nobody's way. Its end is a gate: beyond lies what must be claimed. */
typedef struct {
    double from, to;
} Place;

typedef ARRAY(Place) PlaceArray;

/* What one body meets on one track. */
typedef struct {
    bool zones_known, places_known;
    BodyId roaming; /* plus 1: the body that stands for this narrow one anywhere across the lane; 0 until known */
    KeptZones zones;
    PlaceArray places; /* in order */
} Clearance;

/* What one rig meets on one track. */
typedef struct {
    bool is_judged, is_too_tight;
    int revision; /* of the map, plus 1, for which its places are known */
    PlaceArray places;
} RigFit;

/* Whether a turn may be claimed: yes, only by those who could not stop, or no. */
typedef enum { ASPECT_OPEN, ASPECT_CLOSING, ASPECT_CLOSED } Aspect;

/* What traffic reads most comes first, up to `bounds`. A city has hundreds of thousands, so no field is larger than it
 * need be, and those named `first_` lend their room to lists that mostly hold one item. */
struct Track {
    int id; /* its index in the map's tracks */
    Users users;
    Path path;
    Entity owner;
    BodyId design;
    Aspect aspect; /* this and the next two of a turn */
    Users early;   /* to whom it is open whatever its aspect */
    bool switched; /* its rule opens and closes it */
    bool is_turn;
    bool retired;                  /* after an edit, as retirement.h explains */
    bool forward;                  /* this and the next three of a lane: it runs along its road */
    int position;                  /* among the lanes that run its way, counted from their left */
    bool keep_clear;               /* nobody may stand on it */
    bool is_wanted;                /* once retired: somebody has yet to drive on it */
    bool is_kept;                  /* likewise */
    bool is_sole;                  /* a turn that is its lane's only one */
    Track *beside[2];              /* the next of those to its left and to its right, when it can be changed into */
    ARRAY(Clearance *) clearances; /* by body; NULL until needed */
    TrackArray next, previous;
    Track *first_next, *first_previous;
    Clearance *first_body, first_clearance;
    double width;
    double speed_limit;
    double radius;        /* the tightest */
    double bend[2];       /* the greatest curvature to the left and to the right */
    double longest_front; /* of a body that stays on the road here */
    double aside;         /* of a lane: from the road's centre line, to its own left */
    int8_t levels[2];     /* at its start and its end */
    int16_t lane;         /* index in the profile */
    int revision;         /* of the map when an edit last made, renewed or retired it */
    Box bounds;
    ARRAY(RigFit) fits; /* by rig, less 1 */
    BandArray ground;   /* the carriageway beside it, at even steps; empty until needed */

    /* Once retired. */
    TrackArray former_next; /* retired turns that begin here, but are not offered */
    Entity origin;          /* the road that a lane belonged to */

    /* Lanes only. */
    float change_room; /* the longest stretch fit for changing lane; negative until known */
    float box;         /* m before its line where only narrow vehicles may wait */

    /* Turns only. */
    int index; /* in its junction */
    int16_t from_arm, to_arm;
    double angle; /* to the left */
    float gap;    /* s that one who yields here needs ahead of the next with priority */
    float sight;  /* m before the line from which one who may have to yield can judge that; 0 for any */
};

enum { LEFT, RIGHT };

/* What decides where a vehicle can go. */
typedef struct {
    Users users;
    Body body; /* with its trailers in line */
    RigId rig;
    bool has_trailers;
    double least_radius;
    double top_speed;
} Traveller;

/* For a rig, rigs_judge must have seen the track. */
static inline bool track_admits(const Track *track, const Traveller *traveller) {
    bool is_too_tight =
        traveller->rig && traveller->rig <= track->fits.count && track->fits.items[traveller->rig - 1].is_too_tight;
    return (track->users & traveller->users) && track->radius >= traveller->least_radius &&
           traveller->body.front <= track->longest_front && !is_too_tight;
}

static inline Aspect track_aspect(const Track *track, Users users) {
    return track->early & users ? ASPECT_OPEN : track->aspect;
}

/* What a body takes of a track when its axle keeps within `offsets`. On a bend its nose swings out, and anything long
 * behind the axle is a trailer, which cuts in. */
static inline Band body_band(Body body, Band offsets, const double bend[2]) {
    double out = square(body.front) / 2;
    double in = body.back > body.front / 2 ? square(body.back) / 4 : 0;
    return (Band){offsets.low - body.width / 2 - greater(out * bend[LEFT], in * bend[RIGHT]),
                  offsets.high + body.width / 2 + greater(out * bend[RIGHT], in * bend[LEFT])};
}

static inline Track *turn_entry(const Track *turn) {
    return turn->previous.items[0];
}

static inline Track *turn_exit(const Track *turn) {
    return turn->next.items[0];
}

static inline int track_level(const Track *track, double distance) {
    return track->levels[distance > track->path.length / 2];
}

/* Whether two lanes run the same way along the same road. */
static inline bool lanes_run_together(const Track *a, const Track *b) {
    return entity_equal(a->owner, b->owner) && a->forward == b->forward;
}

/* For two lanes of one road: a band, or a distance, of the one as the other has it. */
static inline Band band_on_other(Band band, const Track *lane, const Track *other) {
    band = band_moved(band, lane->aside);
    return band_moved(lane->forward == other->forward ? band : band_reversed(band), -other->aside);
}

static inline double distance_on_other(double distance, const Track *lane, const Track *other) {
    return lane->forward == other->forward ? path_abreast(&lane->path, distance, &other->path)
                                           : path_opposite(&lane->path, distance, &other->path);
}
