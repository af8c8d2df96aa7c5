/* Edits of main roads under traffic, each followed by 45 frames. A step's driving varies by more than an edit costs, so
 * those frames are timed both without it and whole, and the second beside frames that follow no edit. */
#include "app/bench.h"

#include "base/random.h"
#include "map/history.h"
#include "map/reshape.h"

#define PAINTING_BUDGET 0.004 /* s, as in a window */
#define SHORTEST_EDITED 60.0  /* m */
#define SIDE_ROAD 40.0        /* m */
#define NUDGE 4.0             /* m */

enum { ROUNDS = 40, STEPS_AFTER = 15, QUIET_ROUNDS = 10, FRAMES_PER_STEP = 3, ROADS_TRIED = 30 };

/* The systems that mend routes, and survey the map afresh for searches and for new trips. */
static const char *const AFTERMATH[] = {"road works", "demand"};

typedef enum { EDIT_BRANCH, EDIT_MOVE, EDIT_REMOVE, EDIT_UNDO, EDIT_KINDS } EditKind;

/* The busiest of a few long ones. */
static Entity choose_road(const World *world, Random *random) {
    const EntityArray *roads = &world->map->roads->members.entities;
    Entity busiest = {0};
    int most = -1;
    for (int i = 0; i < ROADS_TRIED && roads->count > 0; i++) {
        Entity entity = roads->items[(int)(random_share(random) * roads->count)];
        const Road *road = map_road(world->map, entity);
        int vehicles = 0;
        array_each(lane, &road->lanes)
            vehicles += track_state(world->traffic, *lane)->holders.count;
        if (road->lanes.count > 0 && road->length > SHORTEST_EDITED && vehicles > most) {
            busiest = entity;
            most = vehicles;
        }
    }
    return busiest;
}

static void add_branch(Map *map, Entity road) {
    Pose middle = path_pose(&map_road(map, road)->centre, map_road(map, road)->centre.length / 2, SIDE_ROAD);
    RoadDef side = {.profile = map_road(map, road)->profile, .speed_limit = map_road(map, road)->speed_limit};
    side.nodes[START] = map_split_road(map, road, 0.5, NULL);
    side.nodes[END] = map_add_node(map, &(Node){.position = middle.position}, NULL);
    if (!entity_is_none(side.nodes[START]) && !entity_is_none(side.nodes[END]))
        map_add_road(map, &side, NULL);
}

static void make_edit(Map *map, EditKind kind, Entity road) {
    if (kind == EDIT_UNDO || entity_is_none(road)) {
        map_undo(map);
        return;
    }
    Entity end = map_road(map, road)->nodes[END];
    Node moved = *map_node(map, end);
    moved.position.x += NUDGE;
    edit_begin(map);
    if (kind == EDIT_BRANCH)
        add_branch(map, road);
    else if (kind == EDIT_MOVE)
        map_reshape_node(map, end, &moved, NULL);
    else
        map_remove_road(map, road);
    edit_commit(map, "Benchmark");
}

/* Stands in for a system, and adds up its time. */
typedef struct {
    System system;
    double *seconds;
} Stopwatch;

typedef struct {
    Bench *bench;
    World *world;
    Error *error;
    bool sound;
    Stopwatch stopwatches[COUNT_OF(AFTERMATH)];
    double aftermath; /* s in those systems, in this frame */
} Frames;

/* In seconds. */
typedef struct {
    double whole;
    double less_driving; /* of a step, only the aftermath counts */
} FrameTime;

static void run_timed(void *context) {
    const Stopwatch *stopwatch = context;
    double began = bench_clock();
    stopwatch->system.run(stopwatch->system.context);
    *stopwatch->seconds += bench_clock() - began;
}

/* Calling it again puts the systems back. */
static void swap_stopwatches(Frames *frames) {
    array_each(system, &frames->world->schedule.systems)
        for (int i = 0; i < COUNT_OF(AFTERMATH); i++) {
            if (strcmp(system->name, AFTERMATH[i]) != 0)
                continue;
            if (system->run == run_timed) {
                *system = frames->stopwatches[i].system;
                continue;
            }
            frames->stopwatches[i] = (Stopwatch){*system, &frames->aftermath};
            system->run = run_timed;
            system->context = &frames->stopwatches[i];
        }
}

static FrameTime finish_frame(Frames *frames, bool steps, double began) {
    Display *display = &frames->bench->display;
    double stepping = 0;
    frames->aftermath = 0;
    if (steps) {
        world_start(frames->world);
        stepping = -bench_clock();
        display_step(display, true);
        stepping += bench_clock();
    }
    screen_update(&display->screen, frames->bench->scripts, STEP_SECONDS / FRAMES_PER_STEP);
    frames->sound = frames->sound && display_draw(display, PAINTING_BUDGET, frames->error);
    double whole = bench_clock() - began;
    return (FrameTime){whole, whole - stepping + frames->aftermath};
}

/* The worst of each measure. */
static FrameTime run_frames(Frames *frames) {
    FrameTime worst = {0};
    for (int frame = 0; frame < STEPS_AFTER * FRAMES_PER_STEP; frame++) {
        FrameTime time = finish_frame(frames, frame % FRAMES_PER_STEP == 0, bench_clock());
        worst = (FrameTime){greater(worst.whole, time.whole), greater(worst.less_driving, time.less_driving)};
    }
    return worst;
}

bool bench_edits(Bench *bench, Error *error) {
    Frames frames = {bench, scripts_world(bench->scripts), error, .sound = true};
    Random random = random_stream(bench->options->seed, "edits");
    Timings own = {0};
    Timings later = {0};
    Timings whole = {0};
    Timings quiet = {0};
    swap_stopwatches(&frames);
    for (int round = 0; round < QUIET_ROUNDS && frames.sound; round++)
        array_push(&quiet, run_frames(&frames).whole);
    for (int round = 0; round < ROUNDS && frames.sound; round++) {
        Entity road = choose_road(frames.world, &random);
        double began = bench_clock();
        make_edit(frames.world->map, round % EDIT_KINDS, road);
        map_settle(frames.world->map);
        array_push(&own, finish_frame(&frames, false, began).whole);
        FrameTime worst = run_frames(&frames);
        array_push(&later, worst.less_driving);
        array_push(&whole, worst.whole);
    }
    swap_stopwatches(&frames);
    bench_print(bench, "edits", "Edits under traffic", ROUNDS, "");
    bench_print_timings(bench, "edit", "The frame of an edit", &own);
    bench_print_timings(bench, "after_edit", "Its worst later frame, less driving", &later);
    bench_print_timings(bench, "whole_after_edit", "Its worst later frame, whole", &whole);
    bench_print_timings(bench, "whole_unedited", "The same with no edit", &quiet);
    return frames.sound;
}
