#include "map/roaming.h"

#include "map/zones.h"

#define EDGE_MARGIN 0.1    /* m left to the next lane */
#define KERB_OVERHANG 0.15 /* m of handlebar */
#define LONG_SWING 36.0    /* m2; times the curvature, how far the nose of a long vehicle swings out */
#define EDGE_STEP 0.05     /* m */
#define FRONT_STEP 0.8     /* m */
#define BACK_STEP 0.4      /* m */

static bool has_neighbour(const Map *map, const Track *lane, int side) {
    array_each(other, &map_road(map, lane->owner)->lanes) {
        Band theirs = band_on_other(band_around(0, (*other)->width), *other, lane);
        double middle = (theirs.low + theirs.high) / 2;
        if (*other != lane && (side == LEFT ? middle >= 0 : middle <= 0) &&
            band_gap(theirs, band_around(0, lane->width)) < 2 * KERB_OVERHANG)
            return true;
    }
    return false;
}

static double roaming_edge(const Map *map, const Track *lane, int side) {
    if (!has_neighbour(map, lane, side))
        return lane->width / 2 + KERB_OVERHANG;
    double half_design = map->bodies.items[lane->design].width / 2;
    if (!lane->retired && map_road(map, lane->owner)->profile->lanes.items[lane->lane].width > lane->width)
        return greater(NARROW_WIDTH - lane->width / 2 - KERB_OVERHANG, half_design - NARROW_WIDTH);
    double swing = half_design > NARROW_WIDTH / 2 ? LONG_SWING / lane->radius : 0;
    return greater(EDGE_STEP * round((lane->width / 2 - EDGE_MARGIN - swing) / EDGE_STEP), half_design);
}

Band roaming_band(const Map *map, const Track *lane) {
    return (Band){-roaming_edge(map, lane, RIGHT), roaming_edge(map, lane, LEFT)};
}

static double round_up(double value, double step) {
    return step * ceil(value / step - 1e-9);
}

static Body spread(Body narrow, Band band) {
    return (Body){round_up(narrow.front, FRONT_STEP), round_up(narrow.back, BACK_STEP), band.high - band.low,
                  (band.low + band.high) / 2};
}

BodyId roaming_lane_body(Map *map, Track *lane, BodyId narrow) {
    Clearance *own = zones_clearance_of(lane, narrow);
    if (own->roaming == 0)
        own->roaming = 1 + map_body(map, spread(map->bodies.items[narrow], roaming_band(map, lane)));
    return own->roaming - 1;
}

static double turn_edge(double edge, double half_design, double widest) {
    if (edge <= 0)
        return 0;
    return edge <= half_design + 1e-9 ? half_design : greater(round_up(edge, EDGE_STEP), widest);
}

BodyId roaming_turn_body(Map *map, const Track *turn, BodyId narrow, Band band) {
    double half_design = map->bodies.items[turn->design].width / 2;
    Band entry = roaming_band(map, turn_entry(turn));
    Band exit = roaming_band(map, turn_exit(turn));
    Band taken = {-turn_edge(-band.low, half_design, -greater(entry.low, exit.low)),
                  turn_edge(band.high, half_design, lesser(entry.high, exit.high))};
    Body body = spread(map->bodies.items[narrow], taken);
    return body_contains(map->bodies.items[turn->design], body) ? turn->design : map_body(map, body);
}
