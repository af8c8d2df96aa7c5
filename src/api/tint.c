/* The parts of byway.sketch that colour every street in view. They paint the screen's underlay, which lies beneath the
 * vehicles and is kept from frame to frame until the figures, the map or the view have moved on. */
#include "api/watch.h"

#include "base/hash.h"
#include "draw/stroke.h"

#define LEAST_WIDTH 2.2 /* logical pixels */
#define LANE_SHARE 0.62 /* of its width that is painted; half that in translucent ink, to keep strokes apart */
#define SPARE_VIEW 0.25 /* of its size, painted all round it so that a pan need not start afresh */
#define ZOOM_STEP 1.3

enum { MOST_COLOURS = 16, TRACKS_PER_FRAME = 300 };

typedef enum { MEASURE_SPEED, MEASURE_DELAY, MEASURE_FLOW, MEASURE_ZONES } Measure;

typedef struct {
    Measure measure;
    int count;
    Colour colours[MOST_COLOURS];
    double limits[MOST_COLOURS];
} Scale;

/* From afar the lanes are drawn wider than they are, and further from the middle of a two-way road. */
static void paint(Screen *screen, const Map *map, const Track *track, double from, double to, Colour colour) {
    double least = LEAST_WIDTH / screen->camera.pixels_per_metre;
    double width = greater(track->width * (colour.alpha < UINT8_MAX ? LANE_SHARE / 2 : LANE_SHARE), least);
    double offset = greater(least - track->width, 0) / (map->left_hand ? 2 : -2);
    Mesh *mesh = &screen->underlay.draft[upper_level(track)];
    if (!(from < to))
        return;
    array_clear(&screen->points);
    path_flatten(&track->path, from, to, offset, mesh->tolerance, &screen->points);
    stroke_polyline(mesh, screen->points.items, screen->points.count,
                    (Stroke){.ink = {colour, MATERIAL_FLAT}, .width = width});
}

/* Negative where there is no figure. */
static int grade(const Scale *scale, double value) {
    int index = 0;
    while (index + 1 < scale->count && value >= scale->limits[index])
        index++;
    return isnan(value) ? -1 : index;
}

static void paint_speeds(Screen *screen, const Map *map, const Track *lane, const Scale *scale) {
    int count = observed_cells(lane);
    double length = lane->path.length / count;
    int first = 0;
    int shade = -1;
    for (int cell = 0; cell <= count; cell++) {
        int own = cell < count ? grade(scale, observer_speed(screen->observer, lane, cell)) : -1;
        if (own != shade && shade >= 0)
            paint(screen, map, lane, first * length, cell * length, scale->colours[shade]);
        first = own != shade ? cell : first;
        shade = own;
    }
}

/* Turns are left out wherever they would cross each other. */
static bool is_tinted(const Map *map, const Track *track) {
    return !track->is_turn || (map_junction(map, track->owner)->arms.count == 2 && track->from_arm != track->to_arm);
}

static void paint_street(Screen *screen, const Map *map, const Track *track, const Scale *scale) {
    StreetFigures figures = observer_street(screen->observer, track->is_turn ? turn_entry(track) : track);
    bool is_flow = scale->measure == MEASURE_FLOW && !isnan(figures.delay);
    int shade = grade(scale, is_flow ? figures.per_hour : figures.delay);
    if (shade >= 0)
        paint(screen, map, track, 0, track->path.length, scale->colours[shade]);
}

/* Places and zones are in terms of the rear axle, and are drawn as the ground that the whole body covers. */
static void paint_clearance(Screen *screen, const Map *map, const Track *track, const Scale *scale) {
    const Clearance *known = track->design < track->clearances.count ? track->clearances.items[track->design] : NULL;
    if (!known)
        return;
    Body body = map->bodies.items[track->design];
    double length = track->path.length;
    array_each(place, &known->places)
        paint(screen, map, track, greater(place->from - body.back, 0), lesser(place->to + body.front, length),
              scale->colours[0]);
    array_each(kept, &known->zones) {
        Zone zone = map_zone(map, *kept);
        if (zone.chain == 0 && zone.other_body == zone.other->design)
            paint(screen, map, track, greater(zone.from + body.front, 0), lesser(zone.to - body.back, length),
                  scale->colours[1]);
    }
}

/* Tells whether the draft is finished. */
static bool paint_draft(Screen *screen, const Map *map, const Scale *scale, int most_tracks) {
    Underlay *underlay = &screen->underlay;
    for (int painted = 0; underlay->next_track < map->tracks.count && painted < most_tracks; underlay->next_track++) {
        const Track *track = map->tracks.items[underlay->next_track];
        if (!track_is_shown(track) || !box_overlaps(track->bounds, underlay->covered))
            continue;
        painted++;
        if (scale->measure == MEASURE_ZONES)
            paint_clearance(screen, map, track, scale);
        else if (is_tinted(map, track))
            (scale->measure == MEASURE_SPEED ? paint_speeds : paint_street)(screen, map, track, scale);
    }
    return underlay->next_track >= map->tracks.count;
}

static uint64_t subject_of(const Scale *scale) {
    uint64_t subject = hash_integer(1, scale->measure);
    for (int i = 0; i < scale->count; i++) {
        uint32_t colour;
        memcpy(&colour, &scale->colours[i], sizeof colour);
        subject = hash_integer(hash_number(subject, scale->limits[i]), colour);
    }
    return subject;
}

static void begin_draft(Screen *screen) {
    Underlay *underlay = &screen->underlay;
    Box view = camera_visible(&screen->camera);
    underlay->covered = box_grow(view, SPARE_VIEW * (view.high.x - view.low.x));
    underlay->next_track = 0;
    for (int level = 0; level < COUNT_OF(underlay->draft); level++) {
        mesh_clear(&underlay->draft[level]);
        underlay->draft[level].origin = screen->camera.centre;
        underlay->draft[level].tolerance = camera_tolerance(&screen->camera, 0.5);
    }
}

/* Another subject is painted all at once, and so is a picture. */
static void refresh_underlay(lua_State *lua, const Scale *scale) {
    Screen *screen = drawn_screen(lua);
    Underlay *underlay = &screen->underlay;
    const Map *map = settled_map(lua);
    uint64_t state =
        hash_integer((uint64_t)map->revision, (uint64_t)lround(log(screen->camera.pixels_per_metre) / log(ZOOM_STEP)));
    state = hash_integer(state, scale->measure == MEASURE_ZONES ? 0 : (uint64_t)observer_revision(observer_of(lua)));
    Box view = camera_visible(&screen->camera);
    bool is_urgent = underlay->subject != subject_of(scale) || !screen->interactive;
    bool is_stale = state != underlay->state || !box_contains(underlay->covered, view.low) ||
                    !box_contains(underlay->covered, view.high);
    underlay->wanted = true;
    if (screen->unseen || !(is_urgent || is_stale || underlay->next_track > 0))
        return;
    if (is_urgent || underlay->next_track == 0) {
        begin_draft(screen);
        underlay->subject = subject_of(scale);
        underlay->state = state;
    }
    if (!paint_draft(screen, map, scale, is_urgent ? INT_MAX : TRACKS_PER_FRAME))
        return;
    underlay->next_track = 0;
    for (int level = 0; level < COUNT_OF(underlay->draft); level++) {
        Mesh shown = underlay->levels[level];
        underlay->levels[level] = underlay->draft[level];
        underlay->draft[level] = shown;
    }
}

static Scale scale_read(lua_State *lua) {
    static const char *const measures[] = {"speed", "delay", "flow", NULL};
    Scale scale = {.measure = choice_read(lua, "the measure", luaL_checkstring(lua, 1), measures)};
    luaL_checktype(lua, 2, LUA_TTABLE);
    for (; scale.count < MOST_COLOURS && lua_rawgeti(lua, 2, scale.count + 1) == LUA_TTABLE; scale.count++) {
        lua_getfield(lua, -1, "below");
        scale.limits[scale.count] = lua_isnumber(lua, -1) ? lua_tonumber(lua, -1) : INFINITY;
        if (lua_getfield(lua, -2, "colour") != LUA_TSTRING)
            raise_error(lua, "each step needs a 'colour'");
        scale.colours[scale.count] = colour_read(lua, "'colour'", lua_tostring(lua, -1));
        lua_pop(lua, 3);
    }
    luaL_argcheck(lua, scale.count > 0, 2, "there must be at least one, such as { colour = \"#ff0000\", below = 5 }");
    return scale;
}

int sketch_tint(lua_State *lua) {
    Scale scale = scale_read(lua);
    refresh_underlay(lua, &scale);
    return 0;
}

int sketch_zones(lua_State *lua) {
    Colour place = colour_read(lua, "'place'", luaL_checkstring(lua, 1));
    Colour zone = colour_read(lua, "'zone'", luaL_checkstring(lua, 2));
    refresh_underlay(lua, &(Scale){MEASURE_ZONES, 2, .colours = {place, zone}});
    return 0;
}
