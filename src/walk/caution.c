#include "walk/caution.h"

#include "traffic/motion.h"
#include "walk/crossings.h"
#include "ways/convoys.h"

#define TOUCHING 0.3         /* m from a walker's middle that a driver keeps its body */
#define LEAST_TOUCHING 0.2   /* m likewise, from one who is already nearer than that */
#define CLAIM_WIDTH 0.6      /* m to either side of a claim's line */
#define PERIL_RANGE 1.3      /* m within which a walker is told of it */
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
#define FORESIGHT 1.0        /* s of its motion that an obstacle is allowed for */
#define FILING_PLAY 1.0      /* m that an obstacle may move before it is filed again */
#define OBSTACLE_CELL 16.0   /* m */
#define MOVING 0.05          /* m/s */

/* One driver's look ahead. */
typedef struct {
    Walking *walking;
    Vehicle *vehicle;
    double shadow, wanted, sight; /* the odometer readings at which those end */
    uint64_t levels;              /* a bit for each that it is on until then */
    int part_count;
    Box bounds; /* of its imprints, once it has any */
} Lookout;

static uint64_t level_bit(int level) {
    return (uint64_t)1 << (level + DEEPEST_LEVEL);
}

/* One who is about to change level is on both. */
static uint64_t walker_levels(const Walker *walker) {
    uint64_t levels = level_bit(walker->level);
    for (int leg = walker->leg; leg < walker->way.count && leg <= walker->leg + 1; leg++)
        levels |= level_bit(walker->way.items[leg].level);
    return levels;
}

static void add_peril(Walking *walking, int walker, const Slab *slab, PerilKind kind) {
    Notice *notice = &walking->notices.items[walker];
    array_push(&walking->perils, (Peril){*slab, kind, notice->perils});
    notice->perils = walking->perils.count - 1;
}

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
            add_peril(walking, index, &imprint->slab, body);
        else if (imprint->before < lookout->wanted)
            add_peril(walking, index, &imprint->slab, PERIL_WANTED);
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

Slab caution_ground(const Obstacle *part) {
    Slab slab = part->slab;
    if (part->is_lasting && !part->is_claim && !part->is_barrier) {
        slab.half_length = greater(slab.half_length - (BERTH - TOUCHING), 0);
        slab.half_width = greater(slab.half_width - (BERTH - TOUCHING), 0);
    }
    Vec2 half_way = vec2_scale(part->velocity, FORESIGHT / 2);
    slab.centre = vec2_add(slab.centre, half_way);
    slab.half_length += fabs(vec2_dot(slab.direction, half_way));
    slab.half_width += fabs(vec2_cross(slab.direction, half_way));
    return slab;
}

/* Most obstacles are parked, so one is filed again only when it has left the box that it was filed with. */
static void file_obstacles(Walking *walking) {
    walking->obstacles.cell_size = OBSTACLE_CELL;
    int slot = 0;
    ecs_each(Obstruction, obstruction, walking->traffic->obstructions) {
        Box box = box_empty();
        array_each(part, &obstruction->parts) {
            double reach = part->slab.half_length + part->slab.half_width +
                           2 * FORESIGHT * (fabs(part->velocity.x) + fabs(part->velocity.y));
            box = box_union(box, box_around(part->slab.centre, reach + PERIL_RANGE));
        }
        if (slot == walking->obstacle_boxes.count)
            array_push(&walking->obstacle_boxes, box_empty());
        Box *filed = &walking->obstacle_boxes.items[slot++];
        if (box_is_empty(box) || (box_contains(*filed, box.low) && box_contains(*filed, box.high)))
            continue;
        if (!box_is_empty(*filed))
            grid_remove(&walking->obstacles, slot - 1, *filed);
        *filed = box_grow(box, FILING_PLAY);
        grid_insert(&walking->obstacles, slot - 1, *filed);
    }
}

void caution_obstacles(Walking *walking) {
    const Component *obstructions = walking->traffic->obstructions;
    if (ecs_count(obstructions) == 0 || walking->walkers.count == 0)
        return;
    file_obstacles(walking);
    for (int index = 0; index < walking->walkers.count; index++) {
        const Walker *walker = &walking->walkers.items[index];
        grid_find(&walking->obstacles, box_around(walker->position, 0), &walking->found);
        array_each(slot, &walking->found) {
            if (*slot >= ecs_count(obstructions))
                break;
            const Obstruction *obstruction = ecs_at(obstructions, *slot);
            array_each(part, &obstruction->parts) {
                Slab ground = caution_ground(part);
                if (level_bit(part->level) & walker_levels(walker) &&
                    slab_clearance(&ground, walker->position) < PERIL_RANGE)
                    add_peril(walking, index, &ground,
                              vec2_length(part->velocity) > MOVING || part->is_barrier ? PERIL_SHADOW : PERIL_STILL);
            }
        }
    }
}

static void cast_shadow(Walking *walking, const Patch *patch) {
    cells_find(&walking->far, box_grow(slab_bounds(&patch->slab), PERIL_RANGE), &walking->found);
    array_each(index, &walking->found) {
        const Walker *walker = &walking->walkers.items[*index];
        if ((level_bit(patch->levels[0]) | level_bit(patch->levels[1])) & walker_levels(walker) &&
            slab_clearance(&patch->slab, walker->position) < PERIL_RANGE)
            add_peril(walking, *index, &patch->slab, PERIL_SHADOW);
    }
}

void caution_convoys(Walking *walking) {
    array_each(convoy, &walking->ways->convoys) {
        PatchRun shadow = convoy_shadow(walking->ways, convoy);
        for (int i = shadow.first; i <= shadow.last && convoy->stage != CONVOY_WAITING; i++)
            cast_shadow(walking, &shadow.passage->patches.items[i]);
    }
}

bool caution_is_trodden(void *context, const Slab *slab, int level, bool clears) {
    Walking *walking = context;
    if (walking->walkers.count == 0)
        return false;
    walking_file(walking);
    cells_find(&walking->far, box_grow(slab_bounds(slab), 2 * PERIL_RANGE), &walking->found);
    bool is_trodden = false;
    array_each(index, &walking->found) {
        Walker *walker = &walking->walkers.items[*index];
        if (!walker->is_out || !(walker_levels(walker) & level_bit(level)) ||
            slab_clearance(slab, walker->position) > TOUCHING)
            continue;
        is_trodden = true;
        if (clears)
            walker->shooed = slab_sideways(slab, walker->position);
    }
    return is_trodden;
}
