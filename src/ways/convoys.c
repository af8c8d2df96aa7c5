#include "ways/convoys.h"

#include "traffic/demand.h"
#include "ways/crossings.h"
#include "ways/passage.h"
#include "ways/patches.h"

#define USUAL_DWELL 30.0 /* s */
#define ASKING_TIME 2.0  /* s before it would have to brake */
#define ASKING_DISTANCE 4.0
#define STANDING_GAP 4.0 /* m of its ground that it leaves ahead of its nose */
#define SHADOW_TIME 4.0  /* s ahead of it that walkers keep off its way */
#define THERE 0.05       /* m short of a halt */
#define LOCKED 600.0     /* s of standing, away from a halt, after which it is removed */

enum { RETRY_STEPS = 5 };

uint64_t convoys_dispatch(Ways *ways, const Passage *passage) {
    Convoy convoy = {.id = ++ways->traffic->demand->last_id,
                     .passage = passage->number,
                     .nose = passage->halts.items[0],
                     .end = INFINITY,
                     .dwell = USUAL_DWELL};
    array_push(&ways->convoys, convoy);
    return convoy.id;
}

void convoys_finish(Ways *ways, Convoy *convoy, Outcome outcome) {
    if (convoy->stage == CONVOY_RUNNING)
        traffic_count_end(ways->traffic, ways_passage(ways, convoy->passage)->kind, outcome);
    array_remove(&ways->convoys, (int)(convoy - ways->convoys.items));
}

void convoys_meet_map(Ways *ways) {
    array_each(convoy, &ways->convoys)
        convoy->end = passage_break(ways->traffic->map, ways_passage(ways, convoy->passage), convoy->nose);
}

int convoys_running(const Ways *ways) {
    int count = 0;
    array_each(convoy, &ways->convoys)
        count += convoy->stage == CONVOY_RUNNING;
    return count;
}

int convoy_parts(const Ways *ways, const Convoy *convoy, double share, Part parts[MOST_BODIES]) {
    if (convoy->stage != CONVOY_RUNNING)
        return 0;
    double nose = convoy->nose - (1 - share) * convoy->last_move;
    int count = passage_parts(ways->traffic->map, ways_passage(ways, convoy->passage), nose, parts);
    for (int i = 0; i < count; i++)
        parts[i].speed = convoy->speed;
    return count;
}

bool convoy_is_at_halt(const Passage *passage, const Convoy *convoy) {
    return convoy->stage == CONVOY_RUNNING && convoy->speed == 0 &&
           convoy->nose > passage->halts.items[convoy->halt] - THERE;
}

static PatchRun ground_held(const Ways *ways, const Convoy *convoy) {
    const Passage *passage = ways_passage(ways, convoy->passage);
    return (PatchRun){passage, patch_at(passage, convoy->nose - convoy_length(ways->traffic->map, passage)),
                      patch_at(passage, convoy->reach + STANDING_GAP)};
}

PatchRun convoy_shadow(const Ways *ways, const Convoy *convoy) {
    PatchRun run = ground_held(ways, convoy);
    run.last = patch_at(run.passage, convoy->nose + SHADOW_TIME * convoy->speed + STANDING_GAP);
    return run;
}

/* Where it must stop for anybody on foot between two distances; INFINITY if there is nobody. */
static double walkers_line(const Ways *ways, const Passage *passage, double from, double to) {
    for (int i = patch_at(passage, from); i <= patch_at(passage, to); i++)
        if (traffic_is_trodden(ways->traffic, &passage->patches.items[i].slab, passage->patches.items[i].levels[0]))
            return (i - 1) * PATCH_LENGTH;
    return INFINITY;
}

/* The first distance from there on at which it could stand in nobody's way, or else the end. */
static double next_berth(const Map *map, const Passage *passage, double from) {
    double length = convoy_length(map, passage);
    double berth = from;
    for (int i = patch_at(passage, from - length); i <= patch_at(passage, berth + STANDING_GAP); i++)
        if (passage->patches.items[i].bars_standing)
            berth = (i + 1) * PATCH_LENGTH + length + THERE;
    return lesser(berth, array_last(&passage->halts));
}

/* All at once, up to the next berth. */
static bool claim(const Ways *ways, const Passage *passage, Convoy *convoy) {
    bool is_new = convoy->stage == CONVOY_WAITING;
    double berth = next_berth(ways->traffic->map, passage, is_new ? convoy->nose : convoy->reach + PATCH_LENGTH);
    PatchRun wanted = {passage, is_new ? 0 : ground_held(ways, convoy).last + 1,
                       patch_at(passage, berth + STANDING_GAP)};
    array_each(other, &ways->convoys)
        if (other != convoy && other->stage != CONVOY_WAITING && patches_touch(wanted, ground_held(ways, other)))
            return false;
    convoy->reach = berth;
    convoy->stage = is_new ? CONVOY_READY : convoy->stage;
    return true;
}

/* It asks for nothing beyond a halt until it is about to leave that. */
static bool wants_ground(const Passage *passage, const Convoy *convoy) {
    if (convoy->stage == CONVOY_WAITING)
        return true;
    double notice = stopping_distance(convoy->speed, passage->handling.braking) + ASKING_TIME * convoy->speed;
    bool is_leaving = convoy_is_at_halt(passage, convoy) && convoy->dwell < ASKING_TIME;
    double wanted = lesser(convoy->nose + notice + ASKING_DISTANCE, convoy->end);
    return convoy->reach <
           lesser(wanted, is_leaving ? array_last(&passage->halts) : passage->halts.items[convoy->halt]);
}

static void ask(const Ways *ways, Convoy *convoy) {
    const Passage *passage = ways_passage(ways, convoy->passage);
    bool is_refused = convoy->refused > 0 && ways->traffic->steps % RETRY_STEPS != 0;
    while (!is_refused && wants_ground(passage, convoy))
        is_refused = !claim(ways, passage, convoy);
    convoy->refused = is_refused ? convoy->refused + STEP_SECONDS : 0;
}

/* Whoever has waited longest asks first, and so the two ends of a single track take turns. */
static void ask_in_turn(Ways *ways) {
    Convoy *convoys = ways->convoys.items;
    for (int i = 1; i < ways->convoys.count; i++)
        for (int slot = i; slot > 0 && convoys[slot].refused > convoys[slot - 1].refused; slot--) {
            Convoy later = convoys[slot - 1];
            convoys[slot - 1] = convoys[slot];
            convoys[slot] = later;
        }
    array_each(convoy, &ways->convoys)
        ask(ways, convoy);
}

/* The greatest speed after this step from which it can still stop within `distance`. */
static double speed_to_stop(double speed, double braking, double distance) {
    double half_step = braking * STEP_SECONDS / 2;
    return sqrt(square(half_step) + 2 * braking * greater(distance - speed * STEP_SECONDS / 2, 0)) - half_step;
}

static void roll(const Ways *ways, const Passage *passage, Convoy *convoy) {
    const Handling *handling = &passage->handling;
    double line = lesser(lesser(convoy->reach, convoy->end), passage->halts.items[convoy->halt]);
    line = lesser(line, crossings_line(ways, convoy));
    line = lesser(
        line, walkers_line(ways, passage, convoy->nose, convoy->nose + convoy->speed * SHADOW_TIME / 2 + PATCH_LENGTH));
    double speed = lesser(convoy->speed + handling->acceleration * STEP_SECONDS,
                          passage->patches.items[patch_at(passage, convoy->nose + PATCH_LENGTH)].speed);
    speed = lesser(speed, speed_to_stop(convoy->speed, handling->braking, line - convoy->nose));
    speed = line - convoy->nose < THERE / 2 ? 0 : speed;
    speed = greater(speed, greater(convoy->speed - EMERGENCY_BRAKING * handling->braking * STEP_SECONDS, 0));
    convoy->last_move = (convoy->speed + speed) / 2 * STEP_SECONDS;
    convoy->nose += convoy->last_move;
    convoy->speed = speed;
}

static void keep_time(Traffic *traffic, Convoy *convoy) {
    convoy->standing = convoy->last_move < STANDING_SPEED * STEP_SECONDS ? convoy->standing + STEP_SECONDS : 0;
    traffic->totals.longest_wait = greater(traffic->totals.longest_wait, convoy->standing);
    traffic->totals.distance += convoy->last_move;
    traffic->totals.vehicle_updates++;
}

static void run(Ways *ways, const Passage *passage, Convoy *convoy) {
    roll(ways, passage, convoy);
    keep_time(ways->traffic, convoy);
    bool is_at_halt = convoy_is_at_halt(passage, convoy);
    convoy->dwell -= is_at_halt ? STEP_SECONDS : 0;
    if (convoy->dwell <= 0 && convoy->halt == passage->halts.count - 1) {
        convoys_finish(ways, convoy, OUTCOME_ARRIVED);
    } else if (convoy->dwell <= 0) {
        convoy->halt++;
        convoy->dwell = USUAL_DWELL;
    } else if (!is_at_halt && convoy->speed == 0 && convoy->nose > convoy->end - THERE) {
        convoys_finish(ways, convoy, OUTCOME_DIVERTED);
    } else if (!is_at_halt && convoy->standing > LOCKED) {
        convoys_finish(ways, convoy, OUTCOME_REMOVED);
    }
}

static bool can_appear(const Ways *ways, const Passage *passage, const Convoy *convoy) {
    return crossings_line(ways, convoy) > convoy->nose - CROSSING_SETBACK &&
           isinf(walkers_line(ways, passage, 0, convoy->nose));
}

static void appear(Ways *ways, const Passage *passage, Convoy *convoy) {
    convoy->stage = CONVOY_RUNNING;
    convoy->started = traffic_time(ways->traffic);
    traffic_count_start(ways->traffic, passage->kind, 1);
}

void convoys_step(void *context) {
    Ways *ways = context;
    ask_in_turn(ways);
    for (int i = ways->convoys.count - 1; i >= 0; i--) {
        Convoy *convoy = &ways->convoys.items[i];
        const Passage *passage = ways_passage(ways, convoy->passage);
        if (convoy->stage == CONVOY_RUNNING)
            run(ways, passage, convoy);
        else if (isfinite(convoy->end))
            convoys_finish(ways, convoy, OUTCOME_DIVERTED);
        else if (convoy->stage == CONVOY_READY && can_appear(ways, passage, convoy))
            appear(ways, passage, convoy);
    }
}
