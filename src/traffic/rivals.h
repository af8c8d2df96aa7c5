/* A rival is another vehicle that holds the other side of a zone. The zone may be a track's or a course's. */
#pragma once

#include "traffic/traffic.h"

typedef struct {
    Vehicle *other;
    Zone zone;
    double base, other_base; /* the odometer readings from which the zone's distances count */
    const Track *track;      /* the asker's, or NULL for a course; the zone's `other` likewise */
    const Course *other_course;
} Rival;

typedef struct {
    Traffic *traffic;
    const Vehicle *vehicle;
    double from, to;     /* of the asker's way */
    bool counts_begun;   /* zones that begin before `from` count too */
    bool counts_planned; /* and so do other rigs' courses that are only planned, against a course */
    void (*visit)(void *context, const Rival *rival);
    void *context;
    bool (*matters)(void *context, const Vehicle *other); /* of those on tracks near a course; NULL if all do */
} RivalSearch;

void rivals_on_track(const RivalSearch *search, Track *track, BodyId body, double base);
void rivals_on_course(const RivalSearch *search, Course *course);
/* Its two parts: everyday bodies on one of the tracks near the course, and other rigs. */
void rivals_holding(const RivalSearch *search, Course *course, Track *track);
void rivals_among_rigs(const RivalSearch *search, Course *course);
