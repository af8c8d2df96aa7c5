/* Edits of main roads under traffic, each followed by a second of frames. What an edit adds to a frame is that frame's
 * time less the usual time of such a frame, with a step or without. */
#include "app/bench.h"

#include "base/random.h"
#include "map/history.h"
#include "map/reshape.h"

#define PAINTING_BUDGET 0.004 /* s, as in a window */
#define SHORTEST_EDITED 60.0  /* m */
#define SIDE_ROAD 40.0        /* m */
#define NUDGE 4.0             /* m */

enum { ROUNDS = 40, STEPS_AFTER = 15, QUIET_STEPS = 21, FRAMES_PER_STEP = 3, ROADS_TRIED = 30 };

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

typedef struct {
    Bench *bench;
    Error *error;
    bool sound;
} Frames;

/* The seconds from `began` to the end of a frame. */
static double finish_frame(Frames *frames, bool steps, double began) {
    Display *display = &frames->bench->display;
    if (steps)
        display_step(display, true);
    screen_update(&display->screen, frames->bench->scripts, STEP_SECONDS / FRAMES_PER_STEP);
    frames->sound = frames->sound && display_draw(display, PAINTING_BUDGET, frames->error);
    return bench_clock() - began;
}

static int compare_seconds(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

static double usual_frame(Frames *frames, bool steps) {
    double seconds[QUIET_STEPS];
    for (int i = 0; i < QUIET_STEPS; i++)
        seconds[i] = finish_frame(frames, steps, bench_clock());
    qsort(seconds, QUIET_STEPS, sizeof *seconds, compare_seconds);
    return seconds[QUIET_STEPS / 2];
}

bool bench_edits(Bench *bench, Error *error) {
    World *world = scripts_world(bench->scripts);
    Frames frames = {bench, error, true};
    Random random = random_stream(bench->options->seed, "edits");
    double usual[2] = {usual_frame(&frames, false), usual_frame(&frames, true)};
    Timings own = {0};
    Timings later = {0};
    for (int round = 0; round < ROUNDS && frames.sound; round++) {
        Entity road = choose_road(world, &random);
        double began = bench_clock();
        make_edit(world->map, round % EDIT_KINDS, road);
        map_settle(world->map);
        array_push(&own, finish_frame(&frames, false, began) - usual[false]);
        double worst = 0;
        for (int frame = 0; frame < STEPS_AFTER * FRAMES_PER_STEP; frame++) {
            bool steps = frame % FRAMES_PER_STEP == 0;
            worst = greater(worst, finish_frame(&frames, steps, bench_clock()) - usual[steps]);
        }
        array_push(&later, worst);
    }
    bench_print(bench, "edits", "Edits under traffic", ROUNDS, "");
    bench_print_timings(bench, "edit", "An edit adds to its own frame", &own);
    bench_print_timings(bench, "after_edit", "An edit adds to its worst later frame", &later);
    return frames.sound;
}
