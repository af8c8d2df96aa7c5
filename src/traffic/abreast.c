#include "traffic/abreast.h"

#include "traffic/holders.h"
#include "traffic/motion.h"
#include "traffic/outlook.h"

#define MOVING_OVER 4.0    /* m/s2 sideways */
#define AT_THE_EDGE 0.3    /* m */
#define NO_MOVE 0.02       /* m */
#define LETTING_GO 6.0     /* s */
#define GOING_BY 1.0       /* m/s */
#define PARTING_SLACK 0.03 /* m */
#define RADIUS_SPARE 1.15

enum { PARTING_SAMPLES = 4 };

/* The offsets that it may have on a track. */
static Band corridor_on(const Map *map, const Vehicle *vehicle, const Track *track) {
    double half = vehicle->traveller.body.width / 2;
    if (!track->is_turn) {
        Band band = roaming_band(map, track);
        return (Band){lesser(band.low + half, band.high - half), band.high - half};
    }
    double least = RADIUS_SPARE * vehicle->traveller.least_radius;
    return (Band){-greater(1 / fabs(track->bend[RIGHT]) - least, 0), greater(1 / fabs(track->bend[LEFT]) - least, 0)};
}

/* One that keeps to the kerb goes on doing so on a wider lane, if the way there is long enough to move over. */
static double wanted_offset(const Map *map, const Stretch *stretch, double room) {
    const Vehicle *vehicle = stretch->vehicle;
    const Track *entry = vehicle->legs.items[vehicle->held - 1].track;
    const Track *exit = vehicle->legs.items[stretch->last_leg].track;
    double kerb = map->left_hand ? 1 : -1;
    double offset = vehicle->shift.to;
    double widening = (exit->width - entry->width) / 2;
    bool at_kerb = kerb * offset + vehicle->traveller.body.width / 2 > entry->width / 2 - AT_THE_EDGE;
    bool has_room = room > greater(shift_shortest(&vehicle->traveller, widening),
                                   vehicle->desired_speed * shift_seconds(widening, MOVING_OVER));
    return at_kerb && widening > 0 && has_room && !shift_is_under_way(&vehicle->shift) ? offset + kerb * widening
                                                                                       : offset;
}

/* The move begins where the lane ends, for up to there others may be standing beside it. */
static Shift shift_on_the_way(const Map *map, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    const Leg *first = &vehicle->legs.items[vehicle->held];
    double room = first->track->path.length;
    double offset = wanted_offset(map, stretch, room);
    for (const Leg *leg = vehicle->legs.items + stretch->last_leg; leg >= first; leg--) {
        Band corridor = corridor_on(map, vehicle, leg->track);
        offset = clamp(offset, corridor.low, corridor.high);
    }
    double width = offset - vehicle->shift.to;
    if (fabs(width) < NO_MOVE ||
        (shift_is_under_way(&vehicle->shift) && vehicle->shift.end > vehicle->reach - SHORTEST_PLACE / 4))
        return vehicle->shift;
    double length =
        greater(shift_shortest(&vehicle->traveller, width), vehicle->desired_speed * shift_seconds(width, MOVING_OVER));
    length =
        greater(lesser(length, stretch->to - first->base - SHORTEST_PLACE), shift_shortest(&vehicle->traveller, width));
    return shift_make(&vehicle->traveller, vehicle->shift.to, offset, first->base, length);
}

static void lay_out_leg(Traffic *traffic, const Stretch *stretch, Leg *leg) {
    const Vehicle *vehicle = stretch->vehicle;
    if (!traveller_is_narrow(&vehicle->traveller)) {
        leg->band = vehicle_claimed_band(traffic->map, vehicle, leg);
        leg->body = vehicle_body_on(traffic, vehicle, leg->track);
        return;
    }
    Band offsets = shift_offsets(&stretch->shift, leg->base, leg_end(leg));
    leg->band = body_band(vehicle->traveller.body, offsets, leg->track->bend);
    Band straight = body_band(vehicle->traveller.body, offsets, (const double[2]){0, 0});
    leg->body = leg->track->is_turn ? roaming_turn_body(traffic->map, leg->track, vehicle->body, straight)
                                    : vehicle_body_on(traffic, vehicle, leg->track);
}

void abreast_lay_out(Traffic *traffic, Stretch *stretch) {
    Vehicle *vehicle = stretch->vehicle;
    bool may_shift = traveller_is_narrow(&vehicle->traveller) && stretch->last_leg >= vehicle->held;
    stretch->shift = may_shift ? shift_on_the_way(traffic->map, stretch) : vehicle->shift;
    for (int i = vehicle->held; i <= stretch->last_leg; i++) {
        Leg *leg = &vehicle->legs.items[i];
        Band former = leg->band;
        lay_out_leg(traffic, stretch, leg);
        if (leg->band.low != former.low || leg->band.high != former.high)
            outlook_forget(vehicle);
    }
}

/* One that is beside its way goes first only if it is about to ask, and would get there sooner. */
static bool will_be_sooner(const Vehicle *other, const Vehicle *vehicle) {
    const Leg *next = other->held < other->legs.count ? &other->legs.items[other->held] : NULL;
    bool is_released = other->refusal.reason == WAIT_CLOSED && next &&
                       track_aspect(next->track, other->traveller.users) == ASPECT_OPEN && !other->stalled;
    bool is_coming =
        other->refusal.reason == WAIT_NONE && other->wait.reason == WAIT_NONE && !vehicle_is_unsettled(other);
    return is_released ||
           (is_coming && vehicle_time_to(other, other->reach) < vehicle_time_to(vehicle, vehicle->reach));
}

static bool faces_closed_turn(const Vehicle *vehicle) {
    return vehicle->held < vehicle->legs.count &&
           track_aspect(vehicle->legs.items[vehicle->held].track, vehicle->traveller.users) != ASPECT_OPEN;
}

/* Whether it lets a rider who is ahead, but not in its way, go first. It does not do so for ever. */
static bool lets_go_first(const Vehicle *vehicle, const Vehicle *rider, double side_gap) {
    if (vehicle->manner.weaves || vehicle->refused_time > LETTING_GO || faces_closed_turn(vehicle))
        return false;
    bool is_too_close =
        side_gap < passing_gap(vehicle, rider) && !rider->stalled && rider->speed < vehicle->speed + GOING_BY;
    return is_too_close || will_be_sooner(rider, vehicle);
}

/* Whether its claims end on the asker's lane, and no further along than the asker's gate would be for it. */
static bool waits_at_same_gate(const Vehicle *vehicle, const Leg *leg, const Vehicle *leader, const Holder *ahead) {
    double gate = vehicle->reach - leg->base + PAST_GATE;
    double reach = leader->reach - ahead->base;
    if (leader->ending || ahead->body == leg->body)
        return !leader->ending && reach < gate;
    return reach <= leg->track->path.length && reach < gate + leg->track->box + 2 * vehicle->traveller.body.front &&
           leader->clear - ahead->base < gate;
}

Wait abreast_queue_ahead(const Traffic *traffic, const Vehicle *vehicle) {
    const Leg *leg = &vehicle->legs.items[vehicle->held - 1];
    const HolderArray *holders = &track_state(traffic, leg->track)->holders;
    Wait wait = {0};
    for (int slot = holders_find(holders, vehicle->entity, leg->base) - 1; slot >= 0; slot--) {
        const Holder *ahead = &holders->items[slot];
        const Vehicle *leader = vehicle_of(traffic, ahead->vehicle);
        bool is_at_entrance = vehicle->held > 1 && holder_distance(traffic, ahead) - vehicle_tail(leader) <
                                                       vehicle->traveller.body.front + 2 * LEAST_GAP;
        double side_gap =
            band_gap(ahead->band, is_at_entrance ? vehicle_entering_band(vehicle, vehicle->held - 1) : leg->band);
        bool is_unclaimed = waits_at_same_gate(vehicle, leg, leader, ahead);
        if (is_unclaimed && side_gap < LEAST_SIDE_GAP)
            return (Wait){WAIT_LEADER, leader->entity};
        if (is_unclaimed && wait.reason == WAIT_NONE && lets_go_first(vehicle, leader, side_gap))
            wait = (Wait){WAIT_COURTESY, leader->entity};
        if (!ahead->is_guest && band_covers(ahead->band, leg->band, LEAST_SIDE_GAP / 2) && !leader->ending)
            break;
    }
    return wait;
}

/* The index, in the other's legs, of the one after this holder's; beyond those that it holds when there is none. */
static int leg_after(const Vehicle *other, const Holder *holder) {
    int index = 0;
    while (!holder->is_guest && index < other->held && other->legs.items[index].base <= holder->base)
        index++;
    return index;
}

/* One of two, and its odometer reading where they can no longer be abreast. */
typedef struct {
    Vehicle *vehicle;
    double base;
} Party;

static void fall_in_behind(Party second, Party first, double earliest) {
    double spacing = second.vehicle->traveller.body.front + vehicle_tail(first.vehicle) + LEAST_GAP;
    double from = greater(earliest, second.base - second.vehicle->traveller.body.front - LEAST_GAP);
    array_push(&second.vehicle->orders, (Order){.first = first.vehicle->entity,
                                                .from = from,
                                                .to = second.base + spacing,
                                                .lead = spacing + first.base - second.base,
                                                .first_from = first.base - first.vehicle->traveller.body.front,
                                                .first_to = first.base + spacing});
}

/* False if they can stay abreast. Zones keep apart two that take different turns, unless one of them is a rig. */
static bool find_squeeze(const Stretch *stretch, const Holder *holder, Party *own, Party *theirs) {
    const Vehicle *vehicle = own->vehicle;
    const Vehicle *other = theirs->vehicle;
    const Leg *leg = &vehicle->legs.items[vehicle->held];
    own->base = leg->base;
    theirs->base = holder->base + leg[-1].track->path.length;
    if (holder->is_guest)
        return other->odometer > theirs->base;
    const Leg *beside = other->legs.items + leg_after(other, holder);
    for (; leg <= vehicle->legs.items + stretch->last_leg && beside < other->legs.items + other->held;
         leg++, beside++) {
        own->base = leg->base;
        theirs->base = beside->base;
        if (leg->track != beside->track)
            return vehicle->traveller.rig || other->traveller.rig;
        if (bands_clash(leg->band, beside->band))
            return true;
    }
    return false;
}

/* Its nose swings as it comes on to the lane, so it cannot get by one that is just inside. */
static bool is_held_at_entrance(const Vehicle *vehicle, const Vehicle *other, const Holder *holder) {
    const Leg *lane = &vehicle->legs.items[vehicle->held - 1];
    double tail = vehicle->odometer - lane->base - vehicle_tail(vehicle);
    return vehicle->held == 1 && !holder->is_guest && other->odometer < holder->base &&
           tail < other->traveller.body.front + 2 * LEAST_GAP &&
           bands_clash(lane->band, vehicle_entering_band(other, leg_after(other, holder) - 1));
}

/* One that is moving sideways takes less of the lane by its end than it does now. */
static Band band_at_end(const Vehicle *vehicle, const Track *lane, double base, Band band) {
    if (!shift_is_under_way(&vehicle->shift))
        return band;
    Band last = vehicle_band(vehicle, lane, base + lane->path.length, base + lane->path.length);
    return (Band){greater(band.low, last.low), lesser(band.high, last.high)};
}

static bool stay_in_line(const Vehicle *vehicle, const Leg *lane, const Vehicle *other, const Holder *holder) {
    if (holder->is_guest || other == vehicle)
        return bands_clash(holder->band, lane->band);
    return bands_clash(band_at_end(other, lane->track, holder->base, holder->band),
                       band_at_end(vehicle, lane->track, lane->base, lane->band));
}

void abreast_fall_in(Traffic *traffic, const Stretch *stretch, bool is_granted) {
    Vehicle *vehicle = stretch->vehicle;
    const Leg *lane = &vehicle->legs.items[vehicle->held - 1];
    if (stretch->last_leg < vehicle->held)
        return;
    array_each(holder, &track_state(traffic, lane->track)->holders) {
        Party own = {.vehicle = vehicle};
        Party theirs = {.vehicle = vehicle_of(traffic, holder->vehicle)};
        if (stay_in_line(vehicle, lane, theirs.vehicle, holder) || !find_squeeze(stretch, holder, &own, &theirs))
            continue;
        bool goes_first =
            is_held_at_entrance(vehicle, theirs.vehicle, holder) &&
            vehicle_can_stop(theirs.vehicle, theirs.base - theirs.vehicle->traveller.body.front, SAFE_BRAKING);
        if (goes_first && is_granted)
            fall_in_behind(theirs, own, theirs.base - theirs.vehicle->traveller.body.front);
        else if (!goes_first && !is_granted)
            fall_in_behind(own, theirs, stretch->from);
    }
}

/* The leg of the turn that it takes from that lane, within its first `count` legs; NULL when it takes none. */
static const Leg *turn_from(const Vehicle *vehicle, int count, const Track *lane) {
    for (const Leg *leg = vehicle->legs.items; leg < vehicle->legs.items + count; leg++)
        if (leg->track->is_turn && turn_entry(leg->track) == lane)
            return leg;
    return NULL;
}

/* Whether the first turn stays to that side of the second for so far. */
static bool keeps_to_side(const Track *first, const Track *second, double side, double distance) {
    for (int step = 1; step <= PARTING_SAMPLES; step++) {
        Pose own = path_pose(&first->path, distance * step / PARTING_SAMPLES, 0);
        Pose other = path_pose(&second->path, distance * step / PARTING_SAMPLES, 0);
        if (side * vec2_cross(other.direction, vec2_subtract(own.position, other.position)) < -PARTING_SLACK ||
            side * vec2_cross(other.direction, own.direction) < -PARTING_SLACK)
            return false;
    }
    return true;
}

bool abreast_part_ways(const Stretch *stretch, const Vehicle *other, Place zone, Place other_zone) {
    const Vehicle *vehicle = stretch->vehicle;
    const Track *lane = vehicle->legs.items[vehicle->held - 1].track;
    if (!vehicle->manner.weaves || !other->manner.weaves || shift_is_under_way(&stretch->shift) ||
        shift_is_under_way(&other->shift))
        return false;
    const Leg *own = stretch->last_leg > vehicle->held ? &vehicle->legs.items[vehicle->held] : NULL;
    const Leg *theirs = own ? turn_from(other, other->held, lane) : NULL;
    if (!theirs || theirs->track == own->track || zone.from > own->base + CELL_LENGTH ||
        other_zone.from > theirs->base + CELL_LENGTH)
        return false;
    double apart = vehicle->shift.to - other->shift.to;
    double distance = greater(zone.to - own->base, other_zone.to - theirs->base);
    return fabs(apart) > (vehicle->traveller.body.width + other->traveller.body.width) / 2 + LEAST_SIDE_GAP &&
           distance < lesser(own->track->path.length, theirs->track->path.length) &&
           keeps_to_side(own->track, theirs->track, apart > 0 ? 1 : -1,
                         greater(distance, vehicle->traveller.body.front));
}
