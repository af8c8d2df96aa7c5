/* The street map. People edit nodes and roads; junctions, lanes, turns and zones are derived from them, locally, by
 * catch-up systems that follow "stale" tags. Nothing derived may be read until the map is settled.
 *
 * A junction is one node, or several that lie too close to be driven between. The roads inside it are "absorbed":
 * they have no lanes, and its turns run straight from the lanes that enter it to the lanes that leave. */
#pragma once

#include "base/error.h"
#include "base/grid.h"
#include "ecs/schedule.h"
#include "map/grading.h"
#include "map/zone_store.h"

#define MAP_EXTENT 1e6 /* m from the origin */

enum { MOST_ROADS_AT_NODE = 16, DEEPEST_LEVEL = 16 };

/* What the map must know of a junction's rule. The rule itself is a script's. */
typedef struct {
    int rule;       /* the script's number for it; 0 for the default */
    int precedence; /* of nodes that make one junction, the highest gives the rule */
    double gathers; /* m; nodes with such a rule and a shorter road between them make one junction */
    double setback; /* m of each road kept free for a layout of the rule's own */
} Control;

typedef struct {
    Vec2 position;
    bool edge; /* the road goes on beyond the map, so it gets no turning loop */
    int64_t source_id;
    Control control;
    double radius;     /* m, of the bend where just two roads meet; 0 for the tightest that suits them */
    EntityArray roads; /* in the order in which they were first made */
    Entity junction;
} Node;

enum { START, END };

typedef struct {
    Entity nodes[2];
    const Vec2 *shape; /* corners between the nodes */
    int shape_count;
    bool curved;            /* the shape is instead the one or two control points of a Bézier curve */
    double radius;          /* m, the least that its bends are rounded to where there is room */
    const Path *exact;      /* a centre line to keep in place of one fitted to the shape; may be NULL */
    const Profile *profile; /* from map_keep_profile */
    int level;
    double speed_limit;
    int rank;
    int64_t source_id;
    const char *name; /* this and the next two may be NULL; they mean something only to scripts and people */
    const char *role;
    const char *signs[2]; /* facing those who arrive at each end */
    bool crossings[2];    /* painted across it at each end */
} RoadDef;

typedef struct {
    Entity nodes[2];
    Vec2Array points;   /* from node to node */
    Vec2Array controls; /* of the curve that those follow, if any */
    double radius;
    Path exact; /* empty unless it is a piece of a road that was split */
    const Profile *profile;
    int level;
    double speed_limit;
    int rank;
    int64_t source_id;
    char *name, *role, *signs[2];
    bool crossings[2];
    double length; /* as drawn or mapped */
    IntArray bans; /* those that it ends */
    /* Derived. */
    Path centre;
    Box bounds;      /* of that */
    double trims[2]; /* m at each end that belong to the junction */
    bool absorbed;
    TrackArray lanes;
    uint32_t deserted; /* of a former road: a digest of the tracks that nobody has yet to drive on; 0 until known */
} Road;

/* Forbids driving these roads in a row. */
typedef struct {
    EntityArray roads;
    Users users; /* none once it is lifted */
} Ban;

/* What a script has added to the time that a road seems to take. */
typedef struct {
    double seconds;
    Users users;
} Toll;

/* The two roads that stand for one that was split. */
typedef struct {
    Entity roads[2];
    double share; /* of its length that the first took */
} Heirs;

/* An edited road admits nobody new until those who were on it have left. */
typedef struct {
    double seconds; /* since it closed */
} Construction;

/* Where a road meets a junction. */
typedef struct {
    Entity road;
    int end;
    double needed; /* m of trim without which some turn is too tight */
    double wanted; /* m that would also clear the other arms and round the kerbs */
} Arm;

/* A turn that is planned but has no path yet. Its lanes are indices in their profiles. */
typedef struct {
    int16_t from_arm, from_lane, to_arm, to_lane;
    Users users;
    bool spare; /* nothing is widened for it */
} Link;

typedef struct {
    Vec2 centre;
    double radius;
    double inner_radius; /* of a hole in it */
    Surface surface;
} Disc;

/* What stands or is painted where a lane enters a junction. */
typedef struct {
    Track *lane;
    LineStyle line;
    Surface box; /* of the lane's box, if it has one */
    int sign;    /* the script's number for a model; 0 for none */
} EntryMark;

typedef struct {
    EntityArray nodes;
    Vec2 centre;
    Control control;
    ARRAY(Arm) arms; /* anticlockwise */
    ARRAY(Link) links;
    TrackArray turns;
    bool own_layout; /* its rule made the turns */
    ARRAY(Disc) discs;
    ARRAY(EntryMark) marks;
    bool screens;         /* its rule wants the last word on each vehicle */
    ARRAY(int8_t) yields; /* by pair of turns, as the rule has answered so far */
} Junction;

/* A building, or a piece of ground such as a park or a lake. */
typedef struct {
    ARRAY(Vec2Array) rings; /* the outline, then holes */
    Surface surface;
    double height; /* m; it casts a shadow when above 0 */
    char *use;     /* may be NULL; it means something only to scripts */
    bool has_door;
    Vec2 door;
    Box bounds; /* map_add_area sets it */
} Area;

/* The distances on a track at which its design vehicle is on rails, or other ground that is not the street's own. */
typedef struct {
    int track; /* its id */
    double from, to;
    int crossing;     /* that it is part of */
    bool keeps_clear; /* nobody may stand on it */
    Aspect aspect;
} Sill;

typedef ARRAY(Sill) SillArray;

/* How the map reaches the scripts. Any may be NULL. */
typedef struct {
    void *context;
    /* May lay out turns with junction_connect; if it does not, the map does. */
    void (*build)(void *context, Entity junction);
    void (*prepare)(void *context, Entity junction);
    bool (*yields)(void *context, Entity junction, const Track *mine, const Track *theirs);
} MapRules;

typedef struct {
    Ecs *ecs;
    Schedule *schedule;
    Component *nodes, *roads, *junctions, *areas;
    Component *stale_shape, *stale_junction, *stale_trims, *stale_lanes, *stale_turns, *stale_zones;
    Component *tolls;         /* on roads */
    Component *stale_picture; /* for whoever draws the map to clear */
    Component *bays;          /* on roads: their parking spots, which a later layer lays out */
    MapRules rules;
    bool left_hand;
    int revision; /* grows with each edit */
    ARRAY(Profile *) profiles;
    ARRAY(Ban) bans;
    ARRAY(Body) bodies;
    ARRAY(Rig) rigs;
    int judged_rigs, judged_revision; /* the tracks are judged for so many, as of then */
    TrackArray tracks;                /* by id; NULL where free */
    IntArray free_track_ids;
    int lane_ids_end;    /* no lane has an id so high; until the map is edited, turns have all those beyond */
    IntArray derived_at; /* by track id: no earlier than the revision at which it was last made, renewed or retired */
    Grid track_grid;
    ZoneStore zones;
    SillArray sills;
    ARRAY(float) recent_waits; /* by track id: s that vehicles have lately stood there, which routes avoid */
    Gradings gradings;         /* of the steps of routes */
    /* Editing. A node, road or area keeps its entity while it is removed, so an undo revives all that refers to it. */
    EntityArray things; /* every node and road ever made, by its serial number less one */
    Component *serials, *heirs, *constructions;
    struct History *history;
    bool in_use;   /* traffic may be on it, so tracks are retired and not freed */
    bool instant;  /* edited roads open at once */
    int fresh_for; /* steps for which the last edit is too recent for routes to have landmarks */
    /* Retired tracks, as retirement.h explains. */
    TrackArray withdrawn, retired;
    Component *former_roads, *stale_retirement;
    Entity nowhere; /* the node at both ends of a former road, and the junction of every retired turn */
    Node no_node;
    Junction no_junction;
} Map;

Map *map_create(Schedule *schedule);
/* Before the ECS is freed. */
void map_free(Map *map);
/* Derives all that is stale. */
void map_settle(Map *map);

bool map_check_position(Vec2 point, Error *error);
/* These two return no entity on failure. */
Entity map_add_node(Map *map, const Node *node, Error *error);
Entity map_add_road(Map *map, const RoadDef *def, Error *error);
void map_remove_road(Map *map, Entity entity);
/* The tightest that a centre line may bend if all the profile's lanes are to be driven. */
double profile_least_radius(const Profile *profile);
/* Its texts and shape are lent. */
RoadDef road_def(const Road *road);
void map_set_control(Map *map, Entity node, Control control);
/* Copies the roads, of which there are two or more. */
void map_add_ban(Map *map, const Entity *roads, int count, Users users);
/* Takes the area's rings and its use. */
Entity map_add_area(Map *map, const Area *area);
/* Measures the profile and takes it. */
const Profile *map_keep_profile(Map *map, Profile *profile);
BodyId map_body(Map *map, Body body);
/* Copies the rig, unless the map knows its like. */
RigId map_keep_rig(Map *map, const Rig *rig);
/* Makes a track known to those who look for tracks by place, or for lanes by id. */
void map_index_track(Map *map, const Track *track);
/* In the order of their ids, all that have been made, renewed or retired since, and perhaps others. The caller frees
 * the array. It reads no other track, and so is quick on a large map. */
TrackArray map_tracks_derived_since(const Map *map, int revision);
/* Just those of them whose own revision is later. */
TrackArray map_tracks_edited_since(const Map *map, int revision);
/* Round the roads. */
Box map_bounds(const Map *map);
/* Of a node or a road, from 1 up. It depends on the edits so far, and never on traffic. */
int map_serial(const Map *map, Entity entity);
/* Turns a share of the way along a road that has since been split into the same place on one of its heirs. */
void map_follow_heirs(const Map *map, Entity *road, double *share);
/* Likewise for a distance before the end of its lanes that run one way. NULL if it has been removed. */
const Road *map_heir_before_end(const Map *map, Entity road, bool forward, double *distance);

static inline const Rig *map_rig(const Map *map, RigId rig) {
    return &map->rigs.items[rig - 1];
}

static inline Node *map_node(const Map *map, Entity entity) {
    Node *node = ecs_get(map->nodes, entity);
    return node || !entity_equal(entity, map->nowhere) ? node : (Node *)&map->no_node;
}

static inline Road *map_road(const Map *map, Entity entity) {
    Road *road = ecs_get(map->roads, entity);
    return road ? road : ecs_get(map->former_roads, entity);
}

static inline Junction *map_junction(const Map *map, Entity entity) {
    Junction *junction = ecs_get(map->junctions, entity);
    return junction || !entity_equal(entity, map->nowhere) ? junction : (Junction *)&map->no_junction;
}

static inline Entity road_junction(const Map *map, const Road *road, int end) {
    return map_node(map, road->nodes[end])->junction;
}

static inline Zone map_zone(const Map *map, KeptZone kept) {
    Zone zone = zone_store_get(&map->zones, kept);
    zone.other = map->tracks.items[kept.other];
    return zone;
}
