/* Finding a rig's line: least squares on the knots' offsets, by Gauss and Newton's method. */
#include "base/banded.h"
#include "map/path_join.h"
#include "map/trial.h"

/* The weights of squared metres, against those of a wheel beyond the kerb. */
#define OVERHANG_WEIGHT 0.3
#define COMFORT_WEIGHT 0.01 /* a wheel close to the kerb */
#define CORNER_WEIGHT 0.8   /* the same at a corner, where the kerb bulges between the knots */
#define LANE_WEIGHT 0.004   /* anything out of its lane */
#define OFFSET_WEIGHT 0.001
#define SMOOTH_WEIGHT 0.05 /* the offsets' second differences */
#define LOCK_WEIGHT 800.0  /* squared curvature beyond the lock */
#define DAMPING 0.001      /* this and the next weigh each round's changes, to keep them small and smooth */
#define STEP_SMOOTHING 0.4

#define LOCK_USED 0.93
#define LOCK_AT_END 0.6  /* where it meets the middle again, a bend has only one side to spread to */
#define SHARPEST_ARC 1.2 /* of the lock, over the metre or so of one arc */
#define LOCK_EASING 0.85
#define INSIDE_SHARE 0.55 /* of the way to a bend's centre, beyond which a knot may not go */
#define HARMLESS 0.15     /* m out of its lane that are not worth leaving the middle for */
#define ON_MIDDLE 0.02    /* m */
#define SLIGHT_GAIN 0.05
#define HOPELESS 1.2 /* m of a wheel beyond the kerb */

enum {
    PINNED_KNOTS = 2,
    EASING_KNOTS = 4,
    MOST_ROUNDS = 10,
    TELLING_ROUNDS = 3,
    MOST_HALVINGS = 2,
    FAIRING_ROUNDS = 3,
    MOST_EASINGS = 3
};

typedef struct {
    Trial trial;
    int first_free, free_count;
    Banded system;
    DoubleArray before;
    double cost;
    double lock;      /* the curvature that it aims to keep within */
    bool any_will_do; /* that is sound */
} Plan;

static void ask(Plan *plan, int first_knot, const double *factors, int count, double excess, double weight) {
    plan->cost += weight * square(excess);
    banded_add(&plan->system, first_knot - plan->first_free, factors, count, -excess, weight);
}

/* How a probe's offset follows those of the knots up to the one after its own. The unit turns with the slope of the
 * offsets. A trailer follows an average of them that fades over the length of the drawbars. */
static void probe_factors(const Trial *trial, const Probe *probe, Vec2 across, double factors[BANDED_WIDTH]) {
    const Knot *knot = &trial->knots.items[probe->knot];
    double *own = &factors[BANDED_WIDTH - 2];
    memset(factors, 0, BANDED_WIDTH * sizeof *factors);
    if (probe->part == 0) {
        double span = vec2_distance(knot[1].pose.position, knot[-1].pose.position);
        double lever = probe->ahead * vec2_dot(across, knot->pose.direction) / span;
        own[0] = vec2_dot(across, knot->middle.direction);
        own[1] = lever * vec2_dot(knot->pose.direction, knot[1].middle.direction);
        own[-1] = -lever * vec2_dot(knot->pose.direction, knot[-1].middle.direction);
        return;
    }
    double reach = 0;
    for (int i = 0; i < probe->part; i++)
        reach += trial->query->rig->trailers.items[i].drawbar;
    double share = lesser(probe->ahead / reach, 1);
    double fading = exp(-trial->spacing / reach);
    double weight = (1 - share) * (1 - fading);
    for (int back = 0; back <= BANDED_WIDTH - 2 && back <= probe->knot; back++) {
        own[-back] = ((back == 0 ? share : 0) + weight) * vec2_dot(across, knot[-back].middle.direction);
        weight *= fading;
    }
}

static void ask_of_probe(Plan *plan, const Probe *probe, Vec2 across, double excess, double weight) {
    if (excess == 0)
        return;
    double factors[BANDED_WIDTH];
    probe_factors(&plan->trial, probe, across, factors);
    int unused = probe->part == 0 ? BANDED_WIDTH - 3 : 0;
    ask(plan, probe->knot + 2 - BANDED_WIDTH + unused, factors + unused, BANDED_WIDTH - unused, excess, weight);
}

static void weigh_probe(Plan *plan, const Probe *probe) {
    const Knot *level = &plan->trial.knots.items[probe->level_with];
    Band comfort = {probe->ground.low + KERB_COMFORT, probe->ground.high - KERB_COMFORT};
    ask_of_probe(plan, probe, probe->kerb, beyond_band(probe->ground, probe->offset),
                 probe->is_wheel ? 1 : OVERHANG_WEIGHT);
    ask_of_probe(plan, probe, probe->kerb, probe->is_wheel ? beyond_band(comfort, probe->offset) : 0,
                 level->is_corner ? CORNER_WEIGHT : COMFORT_WEIGHT);
    ask_of_probe(plan, probe, level->middle.direction, beyond_band(level->lane, probe->offset), LANE_WEIGHT);
}

static void weigh_knot(Plan *plan, int index) {
    const Knot *knot = &plan->trial.knots.items[index];
    double lock = (index == plan->first_free + plan->free_count ? LOCK_AT_END : 1) * plan->lock;
    double excess = beyond_band((Band){-lock, lock}, knot->curvature);
    double bending = 4 / square(vec2_distance(knot[1].pose.position, knot[-1].pose.position));
    ask(plan, index, (const double[]){1}, 1, knot->offset, OFFSET_WEIGHT);
    ask(plan, index, (const double[]){1}, 1, 0, DAMPING);
    ask(plan, index - 1, (const double[]){1, -2, 1}, 3, 0, STEP_SMOOTHING);
    ask(plan, index - 1, (const double[]){1, -2, 1}, 3, knot[-1].offset - 2 * knot->offset + knot[1].offset,
        SMOOTH_WEIGHT);
    if (excess != 0)
        ask(plan, index - 1, (const double[]){bending, square(knot->curvature) - 2 * bending, bending}, 3, excess,
            LOCK_WEIGHT);
}

static void weigh(Plan *plan) {
    trial_run(&plan->trial);
    plan->cost = 0;
    banded_begin(&plan->system, plan->free_count);
    array_each(probe, &plan->trial.probes)
        weigh_probe(plan, probe);
    for (int i = plan->first_free - 1; i <= plan->first_free + plan->free_count; i++)
        weigh_knot(plan, i);
}

static void set_offset(Knot *knot, double spacing, double offset) {
    double bend = vec2_cross(knot[-1].middle.direction, knot[1].middle.direction) / (2 * spacing);
    knot->offset = offset * bend > INSIDE_SHARE ? INSIDE_SHARE / bend : offset;
}

/* True while it is worth going on. */
static bool improve(Plan *plan) {
    Knot *knots = plan->trial.knots.items + plan->first_free;
    int count = plan->free_count;
    double cost = plan->cost;
    array_resize(&plan->before, 2 * count);
    double *steps = memcpy(plan->before.items + count, banded_solve(&plan->system), (size_t)count * sizeof(double));
    for (int i = 0; i < count; i++)
        plan->before.items[i] = knots[i].offset;
    for (int halvings = 0; halvings <= MOST_HALVINGS + 1; halvings++) {
        double share = halvings > MOST_HALVINGS ? 0 : ldexp(1, -halvings);
        for (int i = 0; i < count; i++)
            set_offset(&knots[i], plan->trial.spacing, plan->before.items[i] + share * steps[i]);
        weigh(plan);
        if (plan->cost < cost)
            return halvings > 0 || plan->cost < (1 - SLIGHT_GAIN) * cost;
    }
    return false;
}

/* A first guess: the rear axle trails a point so far ahead of it that keeps to the middle. */
static void guess(Plan *plan, double ahead) {
    Trial *trial = &plan->trial;
    double fading = ahead > 0 ? exp(-trial->spacing / ahead) : 0;
    double offset = 0;
    for (int i = 0; i < plan->free_count; i++) {
        Knot *knot = &trial->knots.items[plan->first_free + i];
        const Knot *lead =
            &trial->knots.items[(int)lesser(plan->first_free + i + ahead / trial->spacing, trial->knots.count - 2)];
        double curvature = vec2_cross(lead[-1].middle.direction, lead[1].middle.direction) / (2 * trial->spacing);
        offset = fading * offset + (1 - fading) * curvature * square(ahead) / 2;
        set_offset(knot, trial->spacing, offset * lesser(1, (plan->free_count - i) / (double)EASING_KNOTS));
    }
}

static void descend(Plan *plan, double ahead) {
    guess(plan, ahead);
    weigh(plan);
    const LineFaults *faults = &plan->trial.faults;
    for (int round = 0; round < MOST_ROUNDS && !(plan->any_will_do && line_is_sound(*faults)); round++)
        if (!improve(plan) || (plan->any_will_do && round >= TELLING_ROUNDS && faults->wheels > HOPELESS))
            return;
}

/* Round a sharp corner there may be more than one way that nothing nearby betters. */
static void search(Plan *plan) {
    const Rig *rig = plan->trial.query->rig;
    const double guesses[] = {rig->wheelbase, 0, rig->unit.front};
    double least = INFINITY;
    int best = 0;
    for (int i = 0; i < COUNT_OF(guesses); i++) {
        descend(plan, guesses[i]);
        if (line_is_sound(plan->trial.faults))
            return;
        best = plan->cost < least ? i : best;
        least = lesser(least, plan->cost);
    }
    if (best != COUNT_OF(guesses) - 1 && !plan->any_will_do)
        descend(plan, guesses[best]);
}

static bool is_worth_leaving_middle(const Trial *trial) {
    array_each(probe, &trial->probes)
        if (fabs(beyond_band(trial->knots.items[probe->level_with].lane, probe->offset)) > HARMLESS ||
            beyond_band(probe->ground, probe->offset) != 0)
            return true;
    return trial->faults.curvature > 1;
}

/* Turns the knot to the heading that bends the least on the way to its neighbours, as a spline would have it. */
static void fair_heading(Knot *knot) {
    Vec2 before = vec2_subtract(knot->pose.position, knot[-1].pose.position);
    Vec2 after = vec2_subtract(knot[1].pose.position, knot->pose.position);
    double from_before = 2 * vec2_turn(before, after) - vec2_turn(knot[-1].pose.direction, before);
    double from_after = vec2_turn(after, knot[1].pose.direction);
    double share = vec2_length(after) / (vec2_length(before) + vec2_length(after));
    double short_of_chord = (share * from_before + (1 - share) * from_after) / 2;
    knot->pose.direction = vec2_rotate(vec2_unit(after), (Vec2){cos(short_of_chord), -sin(short_of_chord)});
}

static void fair_headings(Trial *trial) {
    Knot *knots = trial->knots.items;
    for (int round = 0; round < FAIRING_ROUNDS; round++)
        for (Knot *knot = knots + trial->first + 1; knot < knots + trial->last; knot++)
            if (knot[-1].offset != 0 || knot->offset != 0 || knot[1].offset != 0)
                fair_heading(knot);
}

static Line line_through(Trial *trial) {
    fair_headings(trial);
    const LineQuery *query = trial->query;
    Line line = {.from = query->from, .to = query->to};
    int last_off = trial->last_astray;
    array_push(&line.knots, 0);
    for (int i = trial->first; i < trial->last; i++) {
        const Knot *knot = &trial->knots.items[i];
        if (!path_join(&line.path, knot->pose, knot[1].pose))
            path_append(&line.path, knot->pose, trial->spacing, 0);
        array_push(&line.knots, line.path.length);
        if (fabs(knot->offset) > ON_MIDDLE && i > last_off)
            last_off = i;
    }
    line.settled = query->from + (last_off - trial->first) * trial->spacing;
    return line;
}

static Plan plan_make(const Map *map, const LineQuery *query, bool any_will_do) {
    Plan plan = {.trial = trial_begin(map, query, query->free_until + rig_outline(query->rig).back),
                 .lock = LOCK_USED / query->rig->least_radius,
                 .any_will_do = any_will_do};
    Trial *trial = &plan.trial;
    int last_free = trial->first + (int)((lesser(query->free_until, query->to) - query->from) / trial->spacing);
    plan.first_free = trial->first + PINNED_KNOTS;
    plan.free_count = (int)lesser(last_free, trial->last_tried - PINNED_KNOTS) + 1 - plan.first_free;
    if (rig_is_long(query->rig))
        trial_run(trial);
    if (plan.free_count > 0 && (any_will_do ? !line_is_sound(trial->faults) : is_worth_leaving_middle(trial)))
        search(&plan);
    return plan;
}

static void plan_free(Plan *plan) {
    trial_free(&plan->trial);
    banded_free(&plan->system);
    array_free(&plan->before);
}

static bool is_beyond_lock(const Line *line, const Rig *rig) {
    return path_greatest_curvature(&line->path, 0, line->path.length) * rig->least_radius > SHARPEST_ARC;
}

static void ease_lock(Plan *plan) {
    plan->lock *= LOCK_EASING;
    weigh(plan);
    for (int round = 0; round < MOST_ROUNDS; round++)
        if (!improve(plan))
            return;
}

/* The arcs between knots can be tighter than the knots tell, and then it aims lower. */
Line line_plan(const Map *map, const LineQuery *query) {
    Plan plan = plan_make(map, query, false);
    Line line = line_through(&plan.trial);
    for (int i = 0;
         i < MOST_EASINGS && plan.free_count > 0 && rig_is_long(query->rig) && is_beyond_lock(&line, query->rig); i++) {
        ease_lock(&plan);
        line_free(&line);
        line = line_through(&plan.trial);
    }
    plan_free(&plan);
    return line;
}

bool line_exists(const Map *map, const LineQuery *query) {
    Plan plan = plan_make(map, query, true);
    plan_free(&plan);
    return line_is_sound(plan.trial.faults);
}
