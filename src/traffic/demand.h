/* Who wants to travel: single orders, flows between two places, and a population kept on random trips.
 * Each flow has its own random stream, so one seed gives the same arrivals on any map. */
#pragma once

#include "map/network.h"
#include "traffic/departure.h"

enum { MOST_KINDS_IN_MIX = 32, MOST_VIAS = 24, MOST_VEHICLES = 1000000 };

typedef struct {
    int kinds[MOST_KINDS_IN_MIX];
    double weights[MOST_KINDS_IN_MIX];
    int count;
} Mix;

typedef struct {
    Endpoint from, to;
    Endpoint via[MOST_VIAS]; /* on roads, passed in this order */
    int via_count;
    Mix mix;
    double per_hour; /* 0 for a single vehicle at `start` */
    double start, stop;
    int laps;     /* times round a route that ends on the road where it began; 0 for an ordinary trip */
    bool even;    /* and not Poisson */
    double speed; /* the most at which they start */
    char *name;   /* copied; may be NULL */
} FlowDef;

/* A flow, or a single order, with those who wait to enter. */
typedef struct {
    FlowDef def;
    int flow; /* its number, or FROM_ORDER */
    Random random;
    double next_time;
    ARRAY(Trip) waiting;
    Vehicle first;    /* the first of those, once prepared */
    int prepared_for; /* the map's revision then; 0 while nobody is prepared */
} Source;

typedef struct {
    int count;
    Mix mix;
    double edge_share; /* of trips that begin, and of those that end, at the map's edges */
} Population;

typedef struct {
    Network network;
    int revision; /* of the map when surveyed */
} KindNetwork;

typedef struct Demand {
    ARRAY(Source) flows, orders;
    Population population;
    int populated; /* how many of the population are on the road */
    int next_kind, failures;
    Random random;
    uint64_t last_id;
    bool serving;                /* so its lists must not change */
    ARRAY(KindNetwork) networks; /* by kind */
} Demand;

Demand *demand_create(uint64_t seed);
/* Trips that are not yet due are drawn by another seed. */
void demand_reseed(Traffic *traffic, uint64_t seed);
void demand_free(Demand *demand);

/* These fail when some kind has no way to go. An order gives the vehicle's id, and a flow its number. */
bool demand_order(Traffic *traffic, const FlowDef *def, uint64_t *id, Error *error);
bool demand_add_flow(Traffic *traffic, const FlowDef *def, int *flow, Error *error);
/* Takes only the rate, the mix and the stop from `def`. */
bool demand_change_flow(Traffic *traffic, int flow, const FlowDef *def, Error *error);
bool demand_set_population(Traffic *traffic, const Population *population, Error *error);
/* The route that a trip would take, which is left empty if there is none. The map must be settled. */
bool demand_find_way(Traffic *traffic, const FlowDef *def, const Traveller *traveller, uint64_t taste, Route *route);
/* Ends every flow, order and population. */
void demand_clear(Traffic *traffic);
/* Takes back the order for one vehicle. False unless it still waits to start. */
bool demand_withdraw(Traffic *traffic, uint64_t id);
/* How many are due but have found no gap to start in. */
int demand_waiting(const Demand *demand, double now);
/* Of a flow's number, FROM_ORDER or FROM_POPULATION; NULL for a flow with none. */
const char *demand_flow_name(const Demand *demand, int flow);
const Network *demand_network(Traffic *traffic, int kind);

/* The system. */
void demand_serve(void *context);
void demand_note_finish(Demand *demand, const Vehicle *vehicle);
void demand_forget_kind(Demand *demand, int kind);

/* From population.c. */
void population_fill(Traffic *traffic);
int mix_draw(const Mix *mix, Random *random);
