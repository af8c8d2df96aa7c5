/* The parts of byway.sketch that colour every street in view. They paint the screen's underlay, which lies beneath the
 * vehicles and is kept from frame to frame until the figures, the map or the view have moved on. */
#include "api/watch.h"

#include "base/hash.h"
#include "draw/stroke.h"

#define LEAST_WIDTH 2.2 /* logical pixels */
#define LANE_SHARE 0.62 /* of its width that is painted */
#define SPARE_VIEW 0.25 /* of its size, painted all round it so that a pan need not start afresh */
#define ZOOM_STEP 1.3

enum { MOST_COLOURS = 16 };

typedef enum { MEASURE_SPEED, MEASURE_DELAY, MEASURE_FLOW, MEASURE_ZONES } Measure;

typedef struct {
    Measure measure;
    int count;
    Colour colours[MOST_COLOURS];
    double limits[MOST_COLOURS];
} Scale;

/* Whether it must be painted afresh, in which case it is emptied. */
static bool renew_underlay(lua_State *lua, const Scale *scale) {
    Screen *screen = drawn_screen(lua);
    Underlay *underlay = &screen->underlay;
    const Camera *camera = &screen->camera;
    uint64_t key = hash_integer(hash_integer(scale->measure, (uint64_t)settled_map(lua)->revision),
                                (uint64_t)lround(log(camera->pixels_per_metre) / log(ZOOM_STEP)));
    key = hash_integer(key, scale->measure == MEASURE_ZONES ? 0 : (uint64_t)observer_revision(observer_of(lua)));
    for (int i = 0; i < scale->count; i++) {
        uint32_t colour;
        memcpy(&colour, &scale->colours[i], sizeof colour);
        key = hash_integer(hash_number(key, scale->limits[i]), colour);
    }
    Box view = camera_visible(camera);
    underlay->wanted = true;
    if (screen->unseen || (key == underlay->key && box_contains(underlay->covered, view.low) &&
                           box_contains(underlay->covered, view.high)))
        return false;
    underlay->key = key;
    underlay->covered = box_grow(view, SPARE_VIEW * (view.high.x - view.low.x));
    for (int level = 0; level < COUNT_OF(underlay->levels); level++) {
        mesh_clear(&underlay->levels[level]);
        underlay->levels[level].origin = camera->centre;
        underlay->levels[level].tolerance = camera_tolerance(camera, 0.5);
    }
    return true;
}

/* From afar the lanes are drawn wider than they are, and further from the middle of a two-way road. */
static void paint(Screen *screen, const Map *map, const Track *track, double from, double to, Colour colour) {
    double least = LEAST_WIDTH / screen->camera.pixels_per_metre;
    double width = greater(track->width * LANE_SHARE, least);
    double offset = greater(least - track->width, 0) / (map->left_hand ? 2 : -2);
    Mesh *mesh = &screen->underlay.levels[upper_level(track)];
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
        int own = cell < count ? grade(scale, observer_speed(screen->observer, lane, cell) / lane->speed_limit) : -1;
        if (own != shade && shade >= 0)
            paint(screen, map, lane, first * length, cell * length, scale->colours[shade]);
        first = own != shade ? cell : first;
        shade = own;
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

/* Turns are left out wherever they would cross each other. */
static bool is_tinted(const Map *map, const Track *track) {
    return !track->is_turn || (map_junction(map, track->owner)->arms.count == 2 && track->from_arm != track->to_arm);
}

int sketch_tint(lua_State *lua) {
    Scale scale = scale_read(lua);
    if (!renew_underlay(lua, &scale))
        return 0;
    Screen *screen = screen_of(lua);
    const Map *map = map_of(lua);
    array_each(each, &map->tracks) {
        const Track *track = *each;
        if (!track_is_shown(track) || !box_overlaps(track->bounds, screen->underlay.covered) || !is_tinted(map, track))
            continue;
        if (scale.measure == MEASURE_SPEED) {
            paint_speeds(screen, map, track, &scale);
            continue;
        }
        StreetFigures figures = observer_street(screen->observer, track->is_turn ? turn_entry(track) : track);
        bool is_flow = scale.measure == MEASURE_FLOW && !isnan(figures.delay);
        int shade = grade(&scale, is_flow ? figures.per_hour : figures.delay);
        if (shade >= 0)
            paint(screen, map, track, 0, track->path.length, scale.colours[shade]);
    }
    return 0;
}

/* Places and zones are in terms of the rear axle, and are drawn as the ground that the whole body covers. */
static void paint_clearance(Screen *screen, const Map *map, const Track *track, bool zones, Colour colour) {
    const Clearance *known = track->design < track->clearances.count ? track->clearances.items[track->design] : NULL;
    if (!known)
        return;
    Body body = map->bodies.items[track->design];
    double length = track->path.length;
    for (int i = 0; !zones && i < known->places.count; i++)
        paint(screen, map, track, greater(known->places.items[i].from - body.back, 0),
              lesser(known->places.items[i].to + body.front, length), colour);
    for (const Zone *zone = known->zones.items; zones && zone && zone < known->zones.items + known->zones.count; zone++)
        if (zone->chain == 0 && zone->other_body == zone->other->design)
            paint(screen, map, track, greater(zone->from + body.front, 0), lesser(zone->to - body.back, length),
                  colour);
}

int sketch_zones(lua_State *lua) {
    Scale scale = {MEASURE_ZONES, 2,
                   .colours = {colour_read(lua, "'place'", luaL_checkstring(lua, 1)),
                               colour_read(lua, "'zone'", luaL_checkstring(lua, 2))}};
    if (!renew_underlay(lua, &scale))
        return 0;
    Screen *screen = screen_of(lua);
    for (int kind = 0; kind < scale.count; kind++)
        array_each(track, &map_of(lua)->tracks)
            if (track_is_shown(*track) && box_overlaps((*track)->bounds, screen->underlay.covered))
                paint_clearance(screen, map_of(lua), *track, kind == 1, scale.colours[kind]);
    return 0;
}
