#include "traffic/interlock.h"

#include "traffic/courses.h"
#include "traffic/rivals.h"

#define LONG_RANGE 350.0 /* m */
#define SHORT_RANGE 30.0 /* m */
#define MARGIN 0.1       /* m */

/* Where the asker's plan and another rig's would touch, by the odometer of each. */
typedef struct {
    const Vehicle *other;
    Place own, theirs;
} Clash;

typedef ARRAY(Clash) ClashArray;

double interlock_range(const Map *map, const Vehicle *vehicle) {
    return rig_is_long(map_rig(map, vehicle->traveller.rig)) ? LONG_RANGE : SHORT_RANGE;
}

static void note_clash(void *context, const Rival *rival) {
    const Zone *zone = &rival->zone;
    Clash clash = {rival->other,
                   {rival->base + zone->from - MARGIN, rival->base + zone->to + MARGIN},
                   {rival->other_base + zone->other_from - MARGIN, rival->other_base + zone->other_to + MARGIN}};
    if (rival->other_course)
        array_push((ClashArray *)context, clash);
}

static bool holds(Place place, double reading) {
    return place.from < reading && reading <= place.to;
}

static bool must_pass_its_gate(const ClashArray *clashes, const Vehicle *other, double beyond) {
    array_each(clash, clashes)
        if (clash->other == other && !other->ending && holds(clash->theirs, other->reach) &&
            clash->own.to > beyond + 2 * MARGIN)
            return true;
    return false;
}

/* One in which the asker, standing at that reading, and the other at its gate would each block the other. */
static const Clash *lock_at(const ClashArray *clashes, double reading) {
    array_each(clash, clashes)
        if (holds(clash->own, reading) && clash->theirs.to > clash->other->reach + 2 * MARGIN &&
            must_pass_its_gate(clashes, clash->other, reading))
            return clash;
    return NULL;
}

/* The last reading up to `gate` at which it would stand out of the other's way. */
static double last_passing_place(const ClashArray *clashes, const Vehicle *other, double gate) {
    for (int i = 0; i < clashes->count; i++) {
        const Clash *clash = &clashes->items[i];
        if (clash->other == other && holds(clash->own, gate)) {
            gate = clash->own.from;
            i = -1;
        }
    }
    return gate;
}

/* The gate up to which another rig's way is kept for it: its own, or its next if it has waited long for others. */
static double kept_until(const Vehicle *vehicle, const Vehicle *other, double now) {
    bool has_turn = (other->refusal.reason == WAIT_SWEEP || other->refusal.reason == WAIT_COURTESY) &&
                    other->relents_until <= now &&
                    other->refused_time > greater(other->manner.patience / 2, vehicle->refused_time);
    array_each(course, &other->courses)
        if (has_turn && course->line.to > other->reach + MARGIN)
            return course->line.to;
    return other->reach;
}

/* Where another rig may stand in its way further along the stretch's place, or has the next turn there, it goes as far
 * as it can meanwhile. */
static Wait stop_short(Stretch *stretch, const ClashArray *clashes, double now) {
    array_each(clash, clashes) {
        const Vehicle *other = clash->other;
        double kept = kept_until(stretch->vehicle, other, now);
        bool lingers = clash->theirs.from + MARGIN < kept && clash->theirs.to - MARGIN > other->clear;
        if (!lingers || clash->own.from + MARGIN >= stretch->to || clash->own.to <= stretch->from)
            continue;
        double gate = last_passing_place(clashes, other, clash->own.from);
        if (gate >= greater(stretch->place, stretch->from) + SHORTEST_PLACE) {
            stretch->to = gate;
            stretch->ending = false;
        } else if (kept > other->reach && last_passing_place(clashes, other, stretch->from) == stretch->from) {
            return (Wait){WAIT_COURTESY, other->entity};
        }
    }
    return (Wait){0};
}

static Wait limit(Stretch *stretch, const ClashArray *clashes, double now) {
    Wait wait = stop_short(stretch, clashes, now);
    if (wait.reason != WAIT_NONE)
        return wait;
    const Clash *first = stretch->ending ? NULL : lock_at(clashes, stretch->to);
    if (!first)
        return (Wait){0};
    double gate = stretch->to;
    for (const Clash *lock = first; lock; lock = lock_at(clashes, gate))
        gate = lock->own.from;
    if (gate >= greater(stretch->place, stretch->from) + SHORTEST_PLACE) {
        stretch->to = gate;
        return (Wait){0};
    }
    /* Waiting helps only where the other can get by. */
    return lock_at(clashes, stretch->from) ? (Wait){0} : (Wait){WAIT_SWEEP, first->other->entity};
}

Wait interlock_limit(Traffic *traffic, Stretch *stretch) {
    Vehicle *vehicle = stretch->vehicle;
    int index = (int)(stretch->course - vehicle->courses.items);
    if (!stretch->ending)
        courses_plan(traffic, vehicle, stretch->to + interlock_range(traffic->map, vehicle));
    stretch->course = &vehicle->courses.items[index];
    ClashArray clashes = {0};
    RivalSearch search = {
        traffic, vehicle, -INFINITY, INFINITY, .counts_planned = true, .visit = note_clash, .context = &clashes};
    for (int i = index > 0 ? index - 1 : 0; i < vehicle->courses.count; i++)
        rivals_on_course(&search, &vehicle->courses.items[i]);
    Wait wait = limit(stretch, &clashes, traffic_time(traffic));
    array_free(&clashes);
    return wait;
}
