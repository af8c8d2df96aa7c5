#include "osm/sea.h"

#include "base/polygon.h"

/* A place on the box's rim is a number from 0 to SIDES, clockwise from its north-west corner. */
enum { SIDES = 4 };
/* Each is compared with each other. */
enum { MOST_LOOSE_SHORES = 2000 };

static const OsmTag SEA_TAGS[] = {{"natural", "water"}, {"water", "sea"}};

static Vec2 corner(Box box, int place) {
    Vec2 corners[SIDES] = {{box.low.x, box.high.y}, box.high, {box.high.x, box.low.y}, box.low};
    return corners[place % SIDES];
}

static int nearest_side(Box box, Vec2 point) {
    double gaps[SIDES] = {box.high.y - point.y, box.high.x - point.x, point.y - box.low.y, point.x - box.low.x};
    int nearest = 0;
    for (int side = 1; side < SIDES; side++)
        if (gaps[side] < gaps[nearest])
            nearest = side;
    return nearest;
}

static double rim_place(Box box, Vec2 point) {
    int side = nearest_side(box, point);
    return side + segment_nearest_share(corner(box, side), corner(box, side + 1), point);
}

static Vec2 onto_rim(Box box, Vec2 point) {
    int side = nearest_side(box, point);
    Vec2 on_side = corner(box, side);
    return side % 2 ? (Vec2){on_side.x, point.y} : (Vec2){point.x, on_side.y};
}

/* Narrows the shares of a segment, `enter` to `leave`, to those between `low` and `high` on one axis. */
static void clip_axis(double start, double end, double low, double high, double *enter, double *leave) {
    if (start == end) {
        if (start < low || start > high)
            *leave = -1;
        return;
    }
    double at_low = (low - start) / (end - start);
    double at_high = (high - start) / (end - start);
    *enter = greater(*enter, lesser(at_low, at_high));
    *leave = lesser(*leave, greater(at_low, at_high));
}

/* Adds the parts of `line` that lie in the box. */
static void clip_line(Lines *parts, const Vec2Array *line, Box box) {
    bool continuing = false;
    for (int i = 1; i < line->count; i++) {
        Vec2 start = line->items[i - 1];
        Vec2 end = line->items[i];
        double enter = 0;
        double leave = 1;
        clip_axis(start.x, end.x, box.low.x, box.high.x, &enter, &leave);
        clip_axis(start.y, end.y, box.low.y, box.high.y, &enter, &leave);
        if (enter < leave) {
            if (!continuing) {
                array_push(parts, (Vec2Array){0});
                array_push(&array_last(parts), vec2_lerp(start, end, enter));
            }
            array_push(&array_last(parts), leave < 1 ? vec2_lerp(start, end, leave) : end);
        }
        continuing = enter < leave && leave == 1;
    }
}

static Lines coast_within(const OsmData *data, const OsmProjection *projection, Box box) {
    Lines whole = {0};
    array_each(way, &data->ways)
        if (osm_tag_is(way->tags, "natural", "coastline"))
            lines_add_way(&whole, data, projection, way);
    Lines parts = {0};
    array_each(line, &whole)
        clip_line(&parts, line, box);
    lines_free(&whole);
    lines_join(&parts, false);
    return parts;
}

/* The shore whose start is nearer to the end of `shore` than the rim is to either. It may be `shore` itself. */
static Vec2Array *across_gap(Lines *shores, const Vec2Array *shore, Box box) {
    Vec2 tail = array_last(shore);
    Vec2Array *nearest = NULL;
    double least = vec2_distance(tail, onto_rim(box, tail));
    array_each(other, shores) {
        if (!line_is_loose(other))
            continue;
        Vec2 head = other->items[0];
        double gap = vec2_distance(tail, head);
        if (gap < least && gap < vec2_distance(head, onto_rim(box, head))) {
            nearest = other;
            least = gap;
        }
    }
    return nearest;
}

static void mend_gaps(Lines *shores, Box box) {
    array_each(shore, shores) {
        Vec2Array *next;
        while (line_is_loose(shore) && (next = across_gap(shores, shore, box))) {
            if (next == shore)
                array_push(shore, shore->items[0]);
            else
                line_absorb(shore, next);
        }
    }
}

/* How far clockwise round the rim the start of `line` is from `place`. */
static double rim_gap(Box box, double place, const Vec2Array *line) {
    return fmod(rim_place(box, line->items[0]) - place + SIDES, SIDES);
}

/* Keeping the water on the right, follows a shore to the rim, the rim to the next shore, and so on back to the start.
 */
static Vec2Array walk_round_water(Lines *shores, Vec2Array *first, Box box) {
    Vec2Array outline = {0};
    for (Vec2Array *shore = first; shore;) {
        line_add_point(&outline, onto_rim(box, shore->items[0]));
        line_absorb(&outline, shore);
        double place = rim_place(box, array_last(&outline));
        line_add_point(&outline, onto_rim(box, array_last(&outline)));
        double least = rim_gap(box, place, &outline);
        shore = NULL;
        array_each(other, shores) {
            if (other->count && rim_gap(box, place, other) < least) {
                shore = other;
                least = rim_gap(box, place, other);
            }
        }
        for (int passed = (int)place + 1; passed < place + least; passed++)
            line_add_point(&outline, corner(box, passed));
    }
    line_add_point(&outline, outline.items[0]);
    return outline;
}

/* Sorts out the closed shores, and returns the signed area of the largest. */
static double take_closed(Lines *shores, Lines *waters, Lines *islands) {
    double largest = 0;
    array_each(shore, shores) {
        if (!line_is_closed(shore))
            continue;
        double area = ring_area(shore->items, shore->count);
        if (fabs(area) > fabs(largest))
            largest = area;
        Lines *kind = area > 0 ? islands : waters;
        array_push(kind, *shore);
        *shore = (Vec2Array){0};
    }
    return largest;
}

static Vec2Array whole_rim(Box box) {
    Vec2Array rim = {0};
    for (int place = 0; place <= SIDES; place++)
        array_push(&rim, corner(box, place));
    return rim;
}

bool osm_add_sea(OsmAreas *areas, const OsmData *data, const OsmProjection *projection, Box box) {
    if (box.low.x >= box.high.x || box.low.y >= box.high.y)
        return true;
    Lines shores = coast_within(data, projection, box);
    if (lines_count_loose(&shores) > MOST_LOOSE_SHORES) {
        lines_free(&shores);
        return false;
    }
    mend_gaps(&shores, box);
    Lines waters = {0};
    Lines islands = {0};
    bool rim_is_all_sea = take_closed(&shores, &waters, &islands) > 0;
    array_each(shore, &shores) {
        if (!shore->count)
            continue;
        array_push(&waters, walk_round_water(&shores, shore, box));
        rim_is_all_sea = false;
    }
    if (rim_is_all_sea)
        array_push(&waters, whole_rim(box));
    lines_free(&shores);
    OsmArea model = {.tags = {SEA_TAGS, COUNT_OF(SEA_TAGS)}, .type = OSM_WAY};
    osm_add_polygons(areas, &model, &waters, &islands);
    return true;
}
