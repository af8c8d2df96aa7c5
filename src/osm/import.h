/* From OpenStreetMap data to a map. Scripts say what each way, node and area is; this cuts the ways into roads, finds
 * the junction that each signal or sign belongs to, and turns restrictions into bans. */
#pragma once

#include "map/map.h"
#include "osm/data.h"
#include "osm/size_limits.h"

typedef struct {
    RoadDef road;     /* without nodes, shape or signs; its texts must outlast the import */
    bool major;       /* where it stops dead, the map has ended and not the road */
    const char *rule; /* for the junctions along it; may be NULL */
} WayMeaning;

typedef struct {
    const char *rule; /* for its junction; may be NULL */
    const char *sign; /* for the arm on which it stands; may be NULL */
    Flow facing;      /* the traffic along its way that it is for */
    double spread;    /* m of road over which the rule passes to the next junction too */
    bool crossing;    /* is painted on the arm, if it lies near a junction */
} NodeMeaning;

typedef struct {
    void *context;
    /* Each returns false to pass the thing over. */
    bool (*way)(void *context, OsmTags tags, WayMeaning *meaning);
    bool (*node)(void *context, OsmTags tags, bool at_junction, NodeMeaning *meaning);
    bool (*area)(void *context, OsmTags tags, Area *area);
    /* Who is bound by a restriction, and its kind, such as "no_left_turn". */
    Users (*restriction)(void *context, OsmTags tags, const char **kind);
    Control (*control)(void *context, const char *rule);
    void (*skipped)(void *context, const char *what, const char *why);
} ImportRules;

typedef struct {
    ImportRules rules;
    OsmProjection projection;
    double radius; /* m about the projection's centre to keep; INFINITY for all */
} ImportDef;

/* As the file has them, within the radius. */
typedef struct {
    double drivable_metres;
    int signals, roundabouts, buildings;
    Box extent;
    Box heart; /* round most of the junctions, leaving out the long ways that run off from an extract */
} ImportCounts;

/* It adds nodes to the data along its longest stretches. Past a limit, it fails and leaves the map alone. */
bool osm_import(Map *map, OsmData *data, const ImportDef *def, ImportCounts *counts, Error *error);
