#include "traffic/weaving.h"

#include "traffic/lane_change.h"
#include "traffic/motion.h"
#include "traffic/moves.h"

#define FILE_GAP 0.25         /* m between two abreast */
#define EDGE_MARGIN 0.1       /* m */
#define SAME_FILE 0.08        /* m */
#define WIDEST_MOVE 2.3       /* m, unless it stands or must get to another lane */
#define ROOM_TO_RETURN 120.0  /* m needed to leave a lane that leads on for one that does not */
#define ROLLING_ON 3.0        /* s for which a leader is expected to keep its speed */
#define GATE_SPARE 0.5        /* m */
#define TURNING_ANGLE 0.7     /* rad */
#define BEND_LIMIT (1 / 20.0) /* 1/m; nobody weaves on a tighter bend */

enum { MOST_CHOICES = 3 * MOST_FILES_IN_LANE + 2, MOST_TRIES = 3 };

typedef struct {
    Track *lane;
    double offset; /* on the vehicle's own lane */
    double rating;
    double room; /* m that it can count on going in that file */
} Choice;

typedef struct {
    Choice items[MOST_CHOICES];
    int count;
} Choices;

int weaving_files(const Map *map, const Vehicle *vehicle, const Track *lane, double offsets[MOST_FILES_IN_LANE]) {
    double width = vehicle->traveller.body.width;
    Band whole = roaming_band(map, lane);
    Band usual = {greater(whole.low, EDGE_MARGIN - lane->width / 2), lesser(whole.high, lane->width / 2 - EDGE_MARGIN)};
    double play = usual.high - usual.low - width;
    int count = play < SAME_FILE ? 1 : (int)clamp(1 + play / (width + FILE_GAP), 2, MOST_FILES_IN_LANE - 2);
    for (int i = 0; i < count; i++)
        offsets[i] = usual.low + width / 2 + play * (count > 1 ? (double)i / (count - 1) : 0.5);
    if (whole.low < usual.low - SAME_FILE)
        offsets[count++] = whole.low + width / 2;
    if (whole.high > usual.high + SAME_FILE)
        offsets[count++] = whole.high - width / 2;
    return count;
}

static Track *open_beside(const Vehicle *vehicle, const Track *lane, int side) {
    return lane->beside[side] && track_admits(lane->beside[side], &vehicle->traveller) ? lane->beside[side] : NULL;
}

/* From the lane's middle to the edge of all that it may use on that side. */
static double edge_distance(const Vehicle *vehicle, const Track *lane, int side) {
    const Track *last = lane;
    while (open_beside(vehicle, last, side))
        last = last->beside[side];
    return fabs(last->aside - lane->aside) + last->width / 2;
}

static double distance_astray(const Traffic *traffic, const Vehicle *vehicle, const Track *lane, double offset) {
    if (lane_changes_after(traffic->map, vehicle, lane) != NO_WAY_ON)
        return 0;
    double least = INFINITY;
    for (int side = LEFT; side <= RIGHT; side++)
        for (const Track *other = open_beside(vehicle, lane, side); other; other = open_beside(vehicle, other, side))
            if (lane_changes_after(traffic->map, vehicle, other) != NO_WAY_ON)
                least = lesser(least, fabs(other->aside - lane->aside - offset) - (other->width - NARROW_WIDTH) / 2);
    return isfinite(least) ? least : 0;
}

static bool is_between_lanes(const Vehicle *vehicle, const Track *lane, double offset) {
    return lane->beside[offset > 0 ? LEFT : RIGHT] &&
           fabs(offset) + vehicle->traveller.body.width / 2 > lane->width / 2;
}

static int next_turn(const Traffic *traffic, const Vehicle *vehicle) {
    double angle = vehicle->legs.count > 1 ? vehicle->legs.items[1].track->angle : 0;
    return fabs(angle) < TURNING_ANGLE ? 0 : (angle > 0) == traffic->map->left_hand ? 1 : -1;
}

double weaving_rate(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening, double offset,
                    double shift) {
    const Track *lane = opening->lane;
    double half = vehicle->traveller.body.width / 2;
    double to_left = edge_distance(vehicle, lane, LEFT) - offset - half;
    double to_right = edge_distance(vehicle, lane, RIGHT) + offset - half;
    FileOffer offer = {.acceleration = opening_wish(traffic, vehicle, opening),
                       .distance_left = opening->gate - opening->distance,
                       .shift = shift,
                       .from_kerb = traffic->map->left_hand ? to_left : to_right,
                       .from_middle = traffic->map->left_hand ? to_right : to_left,
                       .astray = distance_astray(traffic, vehicle, lane, offset),
                       .is_between_lanes = is_between_lanes(vehicle, lane, offset),
                       .turn = next_turn(traffic, vehicle)};
    offer.room = lesser(opening->leader_gap, offer.distance_left + vehicle->manner.standing_gap);
    if (opening->follower && shift > 0 && !bands_clash(opening->band, band_moved(opening->band, shift)))
        offer.follower_acceleration = motion_wish(traffic, opening->follower, opening->follower_gap, vehicle->speed);
    return traffic->rules.rate_file(traffic->rules.context, vehicle, &offer);
}

static bool leads_to_a_stop(const Opening *opening) {
    return opening->leader && isfinite(opening->leader->stop_line);
}

/* Between two lanes, the nearer leader of the two counts. -INFINITY where it could not ride. */
static double rate(const Traffic *traffic, const Vehicle *vehicle, Choice *choice) {
    Track *lane = choice->lane;
    double own_offset = choice->offset;
    const Track *own = vehicle_track(vehicle);
    double offset = own_offset + own->aside - lane->aside;
    Band band = body_band(vehicle->traveller.body, (Band){offset, offset}, lane->bend);
    Spot spot = {lane, distance_on_other(vehicle_distance(vehicle), own, lane)};
    Opening opening;
    if (!opening_in(traffic, vehicle, spot, band, &opening))
        return -INFINITY;
    if (is_between_lanes(vehicle, lane, offset)) {
        Track *other = lane->beside[offset > 0 ? LEFT : RIGHT];
        Opening beside;
        if (!opening_in(traffic, vehicle, (Spot){other, distance_on_other(spot.distance, lane, other)},
                        band_on_other(band, lane, other), &beside))
            return -INFINITY;
        if (leads_to_a_stop(&opening) || leads_to_a_stop(&beside))
            return -INFINITY;
        opening.lead_speed = beside.leader_gap < opening.leader_gap ? beside.lead_speed : opening.lead_speed;
        opening.leader_gap = lesser(opening.leader_gap, beside.leader_gap);
    }
    choice->room = opening.leader_gap - vehicle->manner.standing_gap + ROLLING_ON * opening.lead_speed;
    return weaving_rate(traffic, vehicle, &opening, offset, fabs(own_offset - vehicle->shift.to));
}

static void add_choice(const Traffic *traffic, const Vehicle *vehicle, Choices *choices, Choice choice, double widest) {
    double shift = fabs(choice.offset - vehicle->shift.to);
    bool goes_astray = lane_changes_after(traffic->map, vehicle, choice.lane) == NO_WAY_ON &&
                       lane_changes_after(traffic->map, vehicle, vehicle_track(vehicle)) != NO_WAY_ON;
    if (shift < SAME_FILE || shift > widest || (goes_astray && vehicle->reach - vehicle->odometer < ROOM_TO_RETURN))
        return;
    choice.rating = rate(traffic, vehicle, &choice);
    int index = choices->count++;
    for (; index > 0 && choices->items[index - 1].rating < choice.rating; index--)
        choices->items[index] = choices->items[index - 1];
    choices->items[index] = choice;
}

static double way_back_in(const Vehicle *vehicle) {
    return shift_shortest(&vehicle->traveller, NARROW_WIDTH) + 3 * GATE_SPARE;
}

/* The line between two lanes is a file only where both leave it as much room as they do on the straight. Before
 * a junction it takes a box too, or there would be no getting back into a lane from between those who wait. */
static bool has_line_file(const Map *map, const Track *lane, int side) {
    Band band = roaming_band(map, lane);
    bool has_way_out = lane->box > 0 || lane->next.count == 0;
    return has_way_out && (side == LEFT ? band.high : -band.low) > lane->width / 2 - 3 * EDGE_MARGIN;
}

static void list_choices(const Traffic *traffic, const Vehicle *vehicle, Choices *choices) {
    Track *own = vehicle_track(vehicle);
    Track *lanes[] = {open_beside(vehicle, own, LEFT), open_beside(vehicle, own, RIGHT), own};
    bool is_stuck = vehicle->standing > 0 || lane_changes_after(traffic->map, vehicle, own) == NO_WAY_ON;
    double widest = WIDEST_MOVE + (is_stuck ? own->width : 0);
    for (int i = 0; i < COUNT_OF(lanes); i++) {
        double offsets[MOST_FILES_IN_LANE];
        int count = lanes[i] ? weaving_files(traffic->map, vehicle, lanes[i], offsets) : 0;
        for (int file = 0; file < count; file++)
            add_choice(traffic, vehicle, choices,
                       (Choice){lanes[i], .offset = offsets[file] + lanes[i]->aside - own->aside}, widest);
        if (lanes[i] && lanes[i] != own && has_line_file(traffic->map, own, i))
            add_choice(traffic, vehicle, choices, (Choice){own, .offset = (i == LEFT ? 1 : -1) * own->width / 2},
                       widest);
    }
}

static bool try_choice(Traffic *traffic, Vehicle *vehicle, Choice choice) {
    const Track *own = vehicle_track(vehicle);
    double width = choice.offset - vehicle->shift.to;
    double last = vehicle->reach - GATE_SPARE;
    if (choice.lane == own && is_between_lanes(vehicle, own, choice.offset))
        last -= way_back_in(vehicle) + stopping_distance(vehicle->speed, vehicle->manner.braking);
    if (choice.lane == own && !is_between_lanes(vehicle, own, vehicle->shift.to))
        last = lesser(last, vehicle->change_deadline);
    /* One that stands halfway across blocks two files. */
    if (isinf(vehicle->change_deadline))
        last = lesser(last, vehicle->odometer + choice.room);
    double shortest =
        greater(shift_shortest(&vehicle->traveller, width), vehicle->speed * shift_seconds(width, 2 * EASY_MOVE));
    double length =
        lesser(greater(shortest, vehicle->speed * shift_seconds(width, EASY_MOVE)), last - vehicle->odometer);
    double distance = vehicle_distance(vehicle);
    double bend_limit = is_between_lanes(vehicle, own, vehicle->shift.to) ? INFINITY : BEND_LIMIT;
    if (length < shortest || path_greatest_curvature(&own->path, distance, distance + length) > bend_limit)
        return false;
    Shift shift = shift_make(&vehicle->traveller, vehicle->shift.to, choice.offset, vehicle->odometer, length);
    if (!move_is_free(traffic, vehicle, &shift))
        return false;
    move_begin(traffic, vehicle, shift, choice.lane);
    return true;
}

bool weaving_choose(Traffic *traffic, Vehicle *vehicle) {
    if (vehicle->reach - vehicle->odometer < shift_shortest(&vehicle->traveller, 0) + GATE_SPARE)
        return false;
    Choices choices;
    choices.count = 0;
    list_choices(traffic, vehicle, &choices);
    double deadline = weaving_deadline(vehicle);
    bool must_move = deadline - vehicle->odometer < way_back_in(vehicle);
    Choice present = {vehicle_track(vehicle), vehicle->shift.to, -INFINITY, INFINITY};
    if (!must_move && choices.count > 0)
        present.rating = rate(traffic, vehicle, &present);
    int tries = must_move || isfinite(vehicle->change_deadline) ? MOST_CHOICES : MOST_TRIES;
    for (int i = 0; i < choices.count && i < tries && choices.items[i].rating > present.rating; i++) {
        choices.items[i].room = lesser(choices.items[i].room, present.room + vehicle->traveller.body.front);
        if (try_choice(traffic, vehicle, choices.items[i]))
            return true;
    }
    return false;
}

double weaving_deadline(const Vehicle *vehicle) {
    bool is_astride = vehicle->manner.weaves && vehicle->held == 1 && !vehicle->ending &&
                      !vehicle_is_passing(vehicle) &&
                      is_between_lanes(vehicle, vehicle_track(vehicle), vehicle->shift.to);
    return is_astride ? vehicle->reach - way_back_in(vehicle) : INFINITY;
}
