/* Measurement: detectors, and flow, delay, queue and travel time by road, turn and flow, in intervals.
 * Delay is booked every second as it arises, so those who are stuck, or still waiting to enter, count in full. */
#pragma once

#include "base/table.h"
#include "traffic/traffic.h"

typedef enum { TALLY_ROAD, TALLY_TURN, TALLY_FLOW } TallyKind;

/* One direction of a road. */
typedef struct {
    Entity road;
    bool forward;
} Carriageway;

/* What a tally is about: `from` alone for a road, both for a turn, `flow` for trips. */
typedef struct {
    TallyKind kind;
    Carriageway from, to;
    int flow;
} Subject;

typedef struct {
    Subject subject;
    int interval;
    int count;          /* that left it */
    int carried_over;   /* that were on it, or waiting to enter, when the interval began */
    int present;        /* that were still on it, or waiting to enter, at the interval's last sample */
    int present_at;     /* the number of that sample */
    double travel_time; /* s, summed over those that left */
    double delay;       /* s, summed over everybody */
    IntArray queues;    /* by length in metres: how many samples had it; those with no queue are left out */
    double queue_now;
} Tally;

typedef struct {
    double time, speed;
    int kind;
} Detection;

typedef struct {
    Carriageway where;
    double before_end; /* m from where the lanes end */
    Entity wakes;      /* a node whose junction is updated at each passage, or no entity */
    char *name;
    ARRAY(Detection) passages; /* of front bumpers */
} Detector;

typedef struct Survey {
    bool running;
    double start, interval; /* s */
    int samples;
    ARRAY(Tally) tallies;
    Table tally_index;
    IntArray queued; /* tallies with a queue in this sample */
    ARRAY(Detector) detectors;
} Survey;

/* Forgets all tallies, and begins new ones at `start`. */
void survey_begin(Survey *survey, double start, double interval);
/* After they have been read from a save. */
void survey_index_tallies(Survey *survey);
void survey_free(Survey *survey);

/* The system, and what motion tells it: that a vehicle is about to leave its first leg, or the road. */
void survey_sample(void *context);
void survey_pass(Traffic *traffic, Vehicle *vehicle);
void survey_finish(Traffic *traffic, Vehicle *vehicle, Outcome outcome);

/* A tally as people read it. */
typedef struct {
    double start, end; /* s */
    int vehicles;      /* that left */
    int unfinished;
    double per_hour;
    double total_delay;
    double mean_delay;       /* over those that came or those that left, whichever are more */
    double mean_travel_time; /* over those that left; NaN for none */
    double queue_95;         /* m */
} Reading;

Reading survey_read(const Traffic *traffic, const Tally *tally);

/* Over all flows, for a survey of one interval. Unfinished trips count, so a design that blocks cannot win. */
typedef struct {
    double delay, per_hour;
} TripMeans;

TripMeans survey_trip_means(const Traffic *traffic);
