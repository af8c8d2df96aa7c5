#include "walk/caution.h"

#include "traffic/motion.h"
#include "walk/crossings.h"
#include "walk/perils.h"

#define LEAST_TOUCHING 0.2   /* m likewise, from one who is already nearer than that */
#define CLAIM_WIDTH 0.6      /* m to either side of a claim's line */
#define SHADOW_BRAKING 4.5   /* m/s2 */
#define SPURT 0.6            /* m/s that a vehicle can gain in a step */
#define LEAST_SIGHT 5.0      /* m */
#define WANTED_TIME 2.0      /* s of its way, beyond its shadow, that a driver would like kept clear */
#define STAND_OFF 1.0        /* m short of a walker at which it likes to stop */
#define LONGEST_CLAIM 25.0   /* m from a walker beyond which its claim goes unseen */
#define CLAIM_LAPSE 6.0      /* s without headway after which a claim holds nobody */
#define CLAIM_PATIENCE 90.0  /* s of standing after which a driver minds only the walkers themselves */
#define SAWTOOTH 0.12        /* m that a body may swing out between two imprints */
#define LEAST_SPACING 0.3    /* m between imprints */
#define DRAGGING_SPACING 0.6 /* m between those of a rig that is turning or has trailers */

/* One driver's look ahead. */
typedef struct {
    Walking *walking;
    Vehicle *vehicle;
    double shadow, wanted, sight; /* the odometer readings at which those end */
    uint64_t levels;              /* a bit for each that it is on until then */
    int part_count;
    Box bounds; /* of its imprints, once it has any */
} Lookout;

static Lookout look_out(Walking *walking, Vehicle *vehicle) {
    double speed = vehicle->speed + SPURT;
    double furthest = vehicle->ending || vehicle->refusal.reason != WAIT_NONE || vehicle->traveller.rig
                          ? vehicle->reach
                          : leg_end(&array_last(&vehicle->legs));
    furthest = vehicle->excursion.is_on ? vehicle->odometer : furthest; /* a manoeuvre has claimed its own ground */
    double shadow = vehicle->odometer + 2 * speed * STEP_SECONDS + stopping_distance(speed, SHADOW_BRAKING);
    double sight = shadow + LEAST_SIGHT + stopping_distance(vehicle->speed, 2 * vehicle->manner.braking);
    Lookout lookout = {walking, vehicle, .sight = greater(lesser(sight, furthest), vehicle->odometer)};
    bool would_go = vehicle->speed > STANDING_SPEED || vehicle->acceleration > STANDING_SPEED;
    lookout.shadow = lesser(shadow, lookout.sight);
    lookout.sight = would_go ? lookout.sight : lesser(lookout.sight, shadow + STAND_OFF);
    lookout.wanted = would_go ? shadow + LEAST_SIGHT + WANTED_TIME * vehicle->speed : -INFINITY;
    array_each(leg, &vehicle->legs)
        if (leg->base <= lookout.sight + vehicle->traveller.body.front)
            lookout.levels |= level_bit(leg->track->levels[START]) | level_bit(leg->track->levels[END]);
    return lookout;
}

/* How far its next imprint may be from one at that reading, and how far its nose swings out meanwhile. */
static double imprint_spacing(const Vehicle *vehicle, double odometer, double *swing) {
    Body body = vehicle->traveller.body;
    double spacing = body.front + body.back;
    double curvature = 0;
    array_each(leg, &vehicle->legs)
        if (leg->base < odometer + spacing && leg_end(leg) > odometer &&
            greater(leg->track->bend[0], leg->track->bend[1]) > 0)
            curvature = greater(curvature, path_greatest_curvature(&leg->track->path, odometer - leg->base,
                                                                   odometer + spacing - leg->base));
    bool is_shifting = shift_is_under_way(&vehicle->shift) || vehicle_is_passing(vehicle);
    bool is_swinging = vehicle->traveller.rig && (vehicle->legs.count > 1 || vehicle->trailers.count > 0);
    if (is_shifting || is_swinging)
        spacing = DRAGGING_SPACING;
    spacing = greater(lesser(spacing, SAWTOOTH / (curvature * body.front)), LEAST_SPACING);
    *swing = lesser(spacing * curvature * body.front, SAWTOOTH);
    return spacing;
}

static void lay_imprints(Lookout *lookout) {
    const Vehicle *vehicle = lookout->vehicle;
    Walking *walking = lookout->walking;
    const Rig *rig = vehicle->traveller.rig ? map_rig(walking->traffic->map, vehicle->traveller.rig) : NULL;
    Pose poses[MOST_BODIES];
    for (int i = 0; i < vehicle->trailers.count; i++)
        poses[i + 1] = vehicle->trailers.items[i];
    lookout->part_count = 1 + vehicle->trailers.count;
    lookout->bounds = box_empty();
    array_clear(&walking->imprints);
    double odometer = vehicle->odometer;
    double before = odometer;
    double swing = 0;
    for (;;) {
        poses[0] = (odometer > before ? vehicle_placement_at(vehicle, odometer) : vehicle_placement(vehicle)).pose;
        if (lookout->part_count > 1 && odometer > before)
            rig_drag(rig, poses[0], poses + 1);
        for (int part = 0; part < lookout->part_count; part++) {
            Imprint imprint = {body_slab(rig ? rig_part(rig, part) : vehicle->traveller.body, poses[part]), odometer,
                               before};
            imprint.slab.half_width += swing;
            lookout->bounds = box_union(lookout->bounds, slab_bounds(&imprint.slab));
            array_push(&walking->imprints, imprint);
        }
        if (odometer >= lookout->sight)
            return;
        before = odometer;
        odometer = lesser(odometer + imprint_spacing(vehicle, odometer, &swing),
                          odometer < lookout->shadow ? lookout->shadow : lookout->sight);
    }
}

/* The reading at which the imprint's front came to a point so far ahead of its middle. */
static double reading_at(const Imprint *imprint, double ahead) {
    return clamp(imprint->odometer - (imprint->slab.half_length - ahead), imprint->before, imprint->odometer);
}

/* Tells the walker of what is near it. Returns the reading at which it would be touched; INFINITY for none. */
static double mind_body(const Lookout *lookout, int index) {
    Walking *walking = lookout->walking;
    const Vehicle *vehicle = lookout->vehicle;
    const Walker *walker = &walking->walkers.items[index];
    PerilKind body = vehicle->speed > STANDING_SPEED ? PERIL_SHADOW : PERIL_STILL;
    double touch = INFINITY;
    double margin = TOUCHING;
    array_each(imprint, &walking->imprints) {
        double clearance = slab_clearance(&imprint->slab, walker->position);
        if (clearance > PERIL_RANGE)
            continue;
        if (imprint->odometer <= lookout->shadow)
            perils_add(walking, index, &imprint->slab, body);
        else if (imprint->before < lookout->wanted)
            perils_add(walking, index, &imprint->slab, PERIL_WANTED);
        if (imprint->odometer == vehicle->odometer)
            margin = clamp(clearance - MOVING * STEP_SECONDS, LEAST_TOUCHING, margin);
        else if (clearance < margin)
            touch = lesser(touch, reading_at(imprint, slab_local(&imprint->slab, walker->position).x - margin));
    }
    return walker->is_out ? touch : INFINITY;
}

/* The reading at which it would come on to a stretch of a claim. */
static double touch_stretch(const Lookout *lookout, Vec2 from, Vec2 to) {
    Slab stretch = slab_between(from, to, CLAIM_WIDTH);
    if (!box_overlaps(lookout->bounds, slab_bounds(&stretch)))
        return INFINITY;
    array_each(imprint, &lookout->walking->imprints) {
        if (!slabs_touch(&imprint->slab, &stretch))
            continue;
        Vec2 ends[] = {slab_local(&imprint->slab, from), slab_local(&imprint->slab, to)};
        double ahead = lesser(ends[START].x, ends[END].x);
        if (fabs(ends[START].y - ends[END].y) > imprint->slab.half_width) {
            double slope = (ends[END].x - ends[START].x) / (ends[END].y - ends[START].y);
            ahead = greater(ahead, ends[START].x - slope * ends[START].y - fabs(slope) * imprint->slab.half_width);
        }
        return reading_at(imprint, ahead - CLAIM_WIDTH);
    }
    return INFINITY;
}

/* One that cannot stop short of a claim drives on through it, and nobody new steps out until it has. */
static double mind_claim(const Lookout *lookout, int index) {
    const Walker *walker = &lookout->walking->walkers.items[index];
    const Vehicle *vehicle = lookout->vehicle;
    Claim claim = walker_claim(walker);
    if (!walker->is_out || walker->stuck > CLAIM_LAPSE || !(level_bit(claim.level) & lookout->levels))
        return INFINITY;
    if (vehicle->standing > CLAIM_PATIENCE && walker->gait == GAIT_CROSSING)
        return INFINITY;
    double touch = INFINITY;
    for (int i = 1; i < claim.count; i++)
        touch = lesser(touch, touch_stretch(lookout, claim.points[i - 1], claim.points[i]));
    double braking = walker->gait == GAIT_ASKING ? AMBER_BRAKING : SHADOW_BRAKING;
    if (touch > vehicle->odometer && vehicle_can_stop(vehicle, touch, braking))
        return touch;
    lookout->walking->notices.items[index].is_refused |= vehicle->speed > STANDING_SPEED;
    return INFINITY;
}

static void caution_driver(Walking *walking, Vehicle *vehicle) {
    Lookout lookout = look_out(walking, vehicle);
    Body body = vehicle->traveller.body;
    double ahead = lookout.sight - vehicle->odometer + body.front;
    Box around =
        box_around(vehicle_placement(vehicle).pose.position, greater(ahead, body.back) + body.width + PERIL_RANGE);
    cells_find(&walking->far, around, &walking->found);
    cells_find(&walking->claimants, box_grow(around, LONGEST_CLAIM), &walking->near);
    if (walking->found.count + walking->near.count == 0)
        return;
    lay_imprints(&lookout);
    Box near = box_grow(lookout.bounds, 2 * PERIL_RANGE);
    double firm = INFINITY;
    array_each(index, &walking->found) {
        const Walker *walker = &walking->walkers.items[*index];
        if (box_contains(near, walker->position) && walker_levels(walker) & lookout.levels)
            firm = lesser(firm, mind_body(&lookout, *index));
    }
    double line = firm;
    near = box_grow(lookout.bounds, LONGEST_CLAIM);
    array_each(index, &walking->near)
        if (box_contains(near, walking->walkers.items[*index].position))
            line = lesser(line, mind_claim(&lookout, *index));
    if (isfinite(line))
        motion_hold_short(walking->traffic, vehicle, line - STAND_OFF, firm, (Wait){.reason = WAIT_WALKER});
}

void caution_drivers(Walking *walking) {
    array_clear(&walking->perils);
    array_resize(&walking->notices, walking->walkers.count);
    array_each(notice, &walking->notices)
        *notice = (Notice){.perils = -1};
    ecs_each(Vehicle, vehicle, walking->traffic->vehicles)
        caution_driver(walking, vehicle);
}
