#include "ways/crossings.h"

#include "traffic/obstacles.h"
#include "traffic/sills.h"
#include "ways/convoys.h"
#include "ways/passage.h"
#include "ways/patches.h"

#define TAIL_ROOM 1.0 /* m */

static bool lies_ahead(const Ways *ways, const Crossing *crossing, const Convoy *convoy) {
    if (convoy->passage != crossing->passage || convoy->stage == CONVOY_WAITING)
        return false;
    double tail = convoy->nose - convoy_length(ways->traffic->map, ways_passage(ways, convoy->passage));
    return tail - TAIL_ROOM < crossing_to(crossing);
}

double crossings_line(const Ways *ways, const Convoy *convoy) {
    array_each(crossing, &ways->crossings)
        if (crossing->aspect != ASPECT_CLOSED && lies_ahead(ways, crossing, convoy))
            return crossing_from(crossing) - CROSSING_SETBACK;
    return INFINITY;
}

bool crossing_is_needed(const Ways *ways, const Crossing *crossing, double effort) {
    double braking = effort * ways_passage(ways, crossing->passage)->handling.braking;
    array_each(convoy, &ways->convoys)
        if (convoy->stage == CONVOY_RUNNING && lies_ahead(ways, crossing, convoy) &&
            convoy->nose + stopping_distance(convoy->speed, braking) > crossing_from(crossing) - CROSSING_SETBACK / 2)
            return true;
    return false;
}

/* The point at which it could stop runs ahead of it, and faster while it gathers speed. */
static double seconds_to_braking(const Passage *passage, const Convoy *convoy, double line) {
    const Handling *handling = &passage->handling;
    double distance = greater(line - convoy->nose - stopping_distance(convoy->speed, handling->braking), 0);
    double gain = 1 + handling->acceleration / handling->braking;
    double top = greater(passage->patches.items[patch_at(passage, convoy->nose)].speed, convoy->speed);
    double speed = lesser(sqrt(square(convoy->speed) + 2 * handling->acceleration * distance / gain), top);
    double gathering = gain * (square(speed) - square(convoy->speed)) / (2 * handling->acceleration);
    return (speed - convoy->speed) / handling->acceleration + greater(distance - gathering, 0) / top;
}

/* Along a street it is due at one crossing at a time, lest the queue for a later one stand on an earlier. */
static double convoy_due(const Ways *ways, const Crossing *crossing, const Convoy *convoy) {
    const Passage *passage = ways_passage(ways, convoy->passage);
    double line = crossing_from(crossing) - CROSSING_SETBACK;
    if (crossing->is_shared && crossings_line(ways, convoy) < line)
        return INFINITY;
    if (line + CROSSING_SETBACK <= convoy->nose)
        return 0;
    bool is_at_halt = convoy_is_at_halt(passage, convoy);
    int halt = convoy->halt + (is_at_halt && convoy->halt + 1 < passage->halts.count);
    double stop = lesser(passage->halts.items[halt], convoy->refused > 0 ? convoy->reach : convoy->end);
    if (stop <= line)
        return INFINITY;
    return (is_at_halt && line >= convoy->nose ? convoy->dwell : 0) + seconds_to_braking(passage, convoy, line);
}

double crossing_due(const Ways *ways, const Crossing *crossing) {
    if (crossing_is_needed(ways, crossing, 1))
        return 0;
    double due = INFINITY;
    array_each(convoy, &ways->convoys)
        if (lies_ahead(ways, crossing, convoy))
            due = lesser(due, convoy_due(ways, crossing, convoy));
    return due;
}

static bool is_obstructed(const Ways *ways, const Patch *patch) {
    ecs_each(Obstruction, obstruction, ways->traffic->obstructions)
        array_each(part, &obstruction->parts)
            if (!part->is_barrier && patch_is_on_level(patch, part->level) && slabs_touch(&part->slab, &patch->slab))
                return true;
    return ground_is_swept(ways->traffic, &patch->slab, patch->levels[0]);
}

static bool is_clear(const Ways *ways, const Crossing *crossing) {
    array_each(sill, &ways->traffic->map->sills)
        if (sill->crossing == crossing - ways->crossings.items && sill_is_taken(ways->traffic, sill))
            return false;
    const Passage *passage = ways_passage(ways, crossing->passage);
    for (int i = crossing->first; i <= crossing->last; i++)
        if (is_obstructed(ways, &passage->patches.items[i]))
            return false;
    return true;
}

static void place_obstacle(Ways *ways, Crossing *crossing) {
    const Passage *passage = ways_passage(ways, crossing->passage);
    ARRAY(Obstacle) parts = {0};
    for (int i = crossing->first; i <= crossing->last; i++) {
        const Patch *patch = &passage->patches.items[i];
        array_push(&parts, (Obstacle){.slab = patch->slab, .level = patch->levels[0], .is_barrier = true});
    }
    crossing->obstacle = ecs_spawn(ways->traffic->ecs);
    obstacles_set(ways->traffic, crossing->obstacle, parts.items, parts.count);
    array_free(&parts);
}

void crossing_force(Ways *ways, Crossing *crossing, Aspect aspect) {
    if (crossing->aspect == aspect)
        return;
    if (aspect == ASPECT_CLOSED) {
        place_obstacle(ways, crossing);
    } else if (ecs_has(ways->traffic->obstructions, crossing->obstacle)) {
        obstacles_remove(ways->traffic, crossing->obstacle);
        ecs_destroy(ways->traffic->ecs, crossing->obstacle);
        crossing->obstacle = (Entity){0};
    }
    crossing->aspect = aspect;
    crossing->since = traffic_time(ways->traffic);
}

bool crossing_set(Ways *ways, Crossing *crossing, Aspect aspect) {
    if (crossing->aspect == aspect)
        return true;
    if (!ways_are_surveyed(ways) || (aspect == ASPECT_CLOSED && !is_clear(ways, crossing)) ||
        (crossing->aspect == ASPECT_CLOSED && crossing_is_needed(ways, crossing, 1)))
        return false;
    crossing_force(ways, crossing, aspect);
    array_each(sill, &ways->traffic->map->sills)
        if (sill->crossing == crossing - ways->crossings.items)
            sill->aspect = aspect;
    return true;
}
