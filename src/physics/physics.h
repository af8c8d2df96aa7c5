/* All that moves off the tracks: the player's vehicle, those that a script steers, wrecks and props. Traffic sees each
 * as an obstacle. Chipmunk2D is called only in a step in which one of them moves or is run into. */
#pragma once

#include "physics/ground.h"
#include "physics/guide.h"

#define USUAL_GRIP 0.9

/* What a kind of vehicle is like off its tracks. */
typedef struct {
    double masses[MOST_BODIES]; /* 0 to go by the part's size */
    double grip;
    char *pilot; /* that takes each as it starts; NULL for none */
    bool walks;  /* so it wears the ground wherever it goes */
} Build;

typedef struct {
    Entity entity;
    Chassis chassis;
    char *pilot;       /* the script that works its controls in each step; NULL for none */
    double since;      /* s; when that last changed */
    double controlled; /* s; then, or when its controls were last set */
    double impact;     /* m/s at which it closed in its worst crash since then */
    double damage;     /* the same, since it left its tracks */
    double standing;   /* s without a break */
    Guide guide;
} FreeVehicle;

/* On a free vehicle that is parked. */
typedef struct {
    Vec2 axle;        /* where that was put */
    double from_lane; /* m */
    bool is_shaken;   /* Chipmunk moved it in the last step */
    bool is_tended;   /* another layer sees to it when its road changes */
} Berth;

typedef struct {
    char *name;
    double length, width, mass, friction;
    double toppling; /* these two as an Actor has them */
    bool flattens;
    bool round;
} PropKind;

typedef struct {
    Entity entity;
    int kind;
    Pose home; /* where it was placed */
    int home_level;
    bool knocked, fallen;
} Prop;

/* A crash, in which a vehicle struck another, a wall or a heavy prop; or else a prop's first knock from its place. */
typedef struct {
    Entity striker, struck; /* the second is no entity for a wall */
    bool is_crash;
    Vec2 point;
    double speed; /* at which they closed */
} Blow;

/* Two that have touched lately, so that one long scrape is one crash. */
typedef struct {
    uint64_t ids[2];
    double time;
} Scrape;

/* How physics reaches the scripts. Any may be NULL. */
typedef struct {
    void *context;
    /* May set its controls, and may take, hand back or finish any vehicle. */
    void (*pilot)(void *context, Entity vehicle);
    /* Gives a pilot to one that has just been knocked off its tracks. */
    void (*startle)(void *context, Entity vehicle);
    void (*tell)(void *context, const Blow *blow);
} PhysicsRules;

typedef struct {
    long steps, bodies; /* that Chipmunk has taken, and those that it held, summed over them */
    long crashes, knocks;
} PhysicsTotals;

/* What filing.h keeps of the first `count` rigids, by slot. */
typedef struct {
    int count;
    Grid grid;       /* of all but flat props, with the room that they may need in a step */
    Box extent;      /* round all in the grid */
    IntArray strays; /* those that move or are flat */
} Filing;

typedef struct {
    Traffic *traffic;
    Component *rigids, *vehicles, *props; /* each free vehicle and each prop has a Rigid too */
    Component *berths;
    Component *sleepers; /* a tag on those in a berth whom another layer looks after, until they are disturbed */
    PhysicsRules rules;
    ARRAY(Build) builds; /* by kind of vehicle; may be shorter */
    ARRAY(PropKind) prop_kinds;
    ARRAY(Scrape) scrapes;
    PhysicsTotals totals;
    /* The rest is worked out from that, or lasts less than a step. */
    bool piloting;
    Filing filing;
    Ground ground;
    Bout bout;
    ARRAY(Blow) blows;
    IntArray found;
    EntityArray listed;
} Physics;

Physics *physics_create(Schedule *schedule, Traffic *traffic);
void physics_free(Physics *physics);

/* Of a vehicle, free or not, or a prop. Returns how many; 0 for any other entity. */
int physics_parts(const Physics *physics, Entity entity, Part parts[MOST_BODIES]);

/* With its masses left at 0 for a kind that has been given none. Its pilot is lent, or copied. */
Build physics_build(const Physics *physics, int kind);
void physics_set_build(Physics *physics, int kind, const Build *build);

/* Tells traffic and the grid where a rigid now is. */
void physics_note_move(Physics *physics, const Rigid *rigid);
/* Takes away its rigid, and the obstacles that stood for it. */
void physics_forget(Physics *physics, Entity entity);

/* NULL when it is on tracks or gone. */
static inline Rigid *physics_rigid(const Physics *physics, Entity entity) {
    return ecs_get(physics->rigids, entity);
}

static inline FreeVehicle *physics_vehicle(const Physics *physics, Entity entity) {
    return ecs_get(physics->vehicles, entity);
}

static inline Prop *physics_prop(const Physics *physics, Entity entity) {
    return ecs_get(physics->props, entity);
}

/* On tracks or free; NULL when it is not on the road. */
static inline Vehicle *physics_any_vehicle(const Physics *physics, Entity entity) {
    Vehicle *vehicle = traffic_vehicle(physics->traffic, entity);
    return vehicle ? vehicle : ecs_get(physics->traffic->released, entity);
}

/* It is parked, and nothing has disturbed it in the last step. */
static inline bool physics_is_parked(const Physics *physics, Entity entity) {
    const Berth *berth = ecs_get(physics->berths, entity);
    return berth && !berth->is_shaken;
}

/* Every rigid is a sleeper, so a step has nothing to do, however many there are. */
static inline bool physics_is_asleep(const Physics *physics) {
    return ecs_count(physics->rigids) == ecs_count(physics->sleepers);
}

/* On their tracks or free, but not parked. */
static inline int physics_count_travellers(const Physics *physics) {
    return ecs_count(physics->traffic->vehicles) + ecs_count(physics->vehicles) - ecs_count(physics->berths);
}

/* It has fallen so flat that nothing minds it. */
static inline bool physics_is_flat(const Physics *physics, Entity entity) {
    const Prop *prop = physics_prop(physics, entity);
    return prop && prop->fallen && physics->prop_kinds.items[prop->kind].flattens;
}
