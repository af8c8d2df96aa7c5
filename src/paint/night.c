#include "paint/night.h"

#include "base/hash.h"
#include "base/polygon.h"
#include "draw/fill.h"
#include "paint/looks.h"

#define DEEPEST_SHADE 0.74  /* the opacity of the dark */
#define LIGHTING_UP 0.3     /* the darkness by which lamps are fully on */
#define SURVEY_MARGIN 0.25  /* of the view's diagonal */
#define LIGHT_REACH 30.0    /* m from its source that any light shows */
#define SPARSE_PIXEL 1.2    /* m; from further away a building has one window */
#define LOWEST_STOREY 3.0   /* m; what is lower is a shed */
#define WINDOW_SPACING 3.6  /* m */
#define WINDOW_WIDTH 1.3    /* m */
#define WINDOW_DEPTH 0.35   /* m */
#define WINDOW_THROW 3.0    /* m */
#define OPEN_AIR 0.6        /* m before a window that must be free of buildings */
#define LAMP_SPACING 24.0   /* m, on alternate sides */
#define LAMP_POOL 10.0      /* m of radius */
#define BEAM_PER_WIDTH 11.0 /* the length of a vehicle's beam */
#define LONGEST_BEAM 22.0   /* m */
#define BEAM_SPREAD 0.2     /* m to each side for each metre ahead */
#define BULB_RADIUS 0.45    /* m */
#define NARROWEST_PAIR 1.2  /* m; a narrower vehicle has one lamp at each end */
#define WIDEST_BUILDING 1e3 /* m; a larger one would fill the grid */
#define GRID_CELL 32.0      /* m */

enum { GLOW_CORNERS = 12 };

static const Colour DUSK = {120, 56, 70, 0};
static const Colour MIDNIGHT = {4, 12, 50, 0};
static const Colour WINDOW_PANE = {255, 214, 130, 255};
static const Colour WINDOW_SPILL = {255, 196, 104, 96};
static const Colour STREET_LAMP = {255, 216, 160, 72};
static const Colour BEAM = {255, 246, 214, 150};
static const Colour HEAD_LAMP = {255, 252, 236, 255};
static const Colour TAIL_LAMP = {255, 40, 30, 235};

static Ink faded(Colour colour, double strength) {
    colour.alpha = (uint8_t)(colour.alpha * strength);
    return (Ink){colour, MATERIAL_FLAT};
}

static Ink lit(const NightPaint *paint, Colour colour) {
    return faded(colour, lesser(paint->night.darkness / LIGHTING_UP, 1) * (1 + paint->night.darkness) / 2);
}

static int add_point(NightPaint *paint, Vec2 point, Ink ink) {
    return mesh_vertex(&paint->mesh, point, (Vec2){0, 0}, ink);
}

static void add_glow(NightPaint *paint, Vec2 centre, double radius, Colour colour) {
    int middle = add_point(paint, centre, lit(paint, colour));
    for (int i = 0; i < GLOW_CORNERS; i++)
        add_point(paint, vec2_advance(centre, vec2_from_angle(2 * M_PI * i / GLOW_CORNERS), radius), faded(colour, 0));
    for (int i = 0; i < GLOW_CORNERS; i++)
        mesh_triangle(&paint->mesh, middle, middle + 1 + i, middle + 1 + (i + 1) % GLOW_CORNERS);
}

/* Light that leaves an opening, and fades both ahead and to the sides. */
static void add_throw(NightPaint *paint, Pose from, double width, double length, double spread, Colour colour) {
    Vec2 left = vec2_left(from.direction);
    Vec2 end = vec2_advance(from.position, from.direction, length);
    Vec2 shoulder = vec2_advance(from.position, from.direction, length * 3 / 4);
    int near_left = add_point(paint, vec2_advance(from.position, left, width / 2), lit(paint, colour));
    int near_right = add_point(paint, vec2_advance(from.position, left, -width / 2), lit(paint, colour));
    int far[2];
    for (int side = LEFT; side <= RIGHT; side++) {
        double sign = side == LEFT ? 1 : -1;
        far[side] = add_point(paint, vec2_advance(end, left, sign * width / 2), faded(colour, 0));
        int wing = add_point(paint, vec2_advance(shoulder, left, sign * (width / 2 + spread)), faded(colour, 0));
        mesh_triangle(&paint->mesh, side == LEFT ? near_left : near_right, wing, far[side]);
    }
    mesh_quad(&paint->mesh, near_left, far[LEFT], far[RIGHT], near_right);
}

static void add_window(NightPaint *paint, Pose pose) {
    Vec2 along = vec2_scale(vec2_left(pose.direction), greater(WINDOW_WIDTH, paint->pixel) / 2);
    Vec2 out = vec2_scale(pose.direction, greater(WINDOW_DEPTH, paint->pixel));
    Vec2 one = vec2_add(pose.position, along);
    Vec2 other = vec2_subtract(pose.position, along);
    if (!paint->is_sparse)
        add_throw(paint, pose, WINDOW_WIDTH, WINDOW_THROW, WINDOW_WIDTH, WINDOW_SPILL);
    fill_convex(&paint->mesh, (Vec2[]){one, other, vec2_add(other, out), vec2_add(one, out)}, 4,
                lit(paint, WINDOW_PANE));
}

/* The buildings of a map, by their place among its areas. */
typedef struct {
    const Area *areas;
    Grid grid;
    IntArray near;
} Walls;

static bool is_indoors(Walls *walls, Vec2 point) {
    array_clear(&walls->near);
    grid_collect(&walls->grid, box_around(point, 0), &walls->near);
    array_each(index, &walls->near) {
        const Vec2Array *outline = &walls->areas[*index].rings.items[0];
        if (ring_contains(outline->items, outline->count, point))
            return true;
    }
    return false;
}

static void find_windows(NightPaint *paint, Walls *walls, const Vec2Array *outline) {
    double outwards = ring_area(outline->items, outline->count) > 0 ? -1 : 1;
    for (int i = 0; i < outline->count; i++) {
        Vec2 from = outline->items[i];
        Vec2 to = outline->items[(i + 1) % outline->count];
        int count = (int)(vec2_distance(from, to) / WINDOW_SPACING);
        for (int window = 0; window < count; window++) {
            Pose pose = {vec2_lerp(from, to, (2.0 * window + 1) / (2 * count)),
                         vec2_scale(vec2_left(vec2_unit(vec2_subtract(to, from))), outwards)};
            if (is_indoors(walls, vec2_advance(pose.position, pose.direction, OPEN_AIR)))
                continue;
            uint64_t luck = hash_number(hash_number(0, pose.position.x), pose.position.y);
            array_push(&paint->windows, (WindowLight){pose, (double)(luck % UINT16_MAX) / UINT16_MAX});
            if (paint->is_sparse)
                return;
        }
    }
}

static bool has_windows(const NightPaint *paint, const Area *area) {
    return area->height >= LOWEST_STOREY && box_overlaps(area->bounds, paint->surveyed);
}

static void survey_buildings(NightPaint *paint, const Map *map) {
    Walls walls = {(const Area *)(void *)map->areas->values, .grid = {.cell_size = GRID_CELL}};
    for (int i = 0; i < ecs_count(map->areas) && !paint->is_sparse; i++)
        if (has_windows(paint, &walls.areas[i]) &&
            vec2_distance(walls.areas[i].bounds.low, walls.areas[i].bounds.high) < WIDEST_BUILDING)
            grid_insert(&walls.grid, i, walls.areas[i].bounds);
    ecs_each(Area, area, map->areas)
        if (has_windows(paint, area))
            find_windows(paint, &walls, &area->rings.items[0]);
    grid_free(&walls.grid);
    array_free(&walls.near);
}

/* A street is a road that has a kerb. */
static void survey_streets(NightPaint *paint, const Map *map) {
    ecs_each(Road, road, map->roads) {
        if (road->level < 0 || road->profile->kerb.colour.alpha == 0 || !box_overlaps(road->bounds, paint->surveyed))
            continue;
        int count = (int)lround(road->centre.length / LAMP_SPACING);
        for (int i = 0; i < count; i++) {
            double offset = (i % 2 ? 1 : -1) * road->profile->half_width;
            Pose pose = path_pose(&road->centre, road->centre.length * (2 * i + 1) / (2 * count), offset);
            array_push(&paint->street_lamps, pose.position);
        }
    }
}

/* Adding or removing an area leaves the map's revision as it was. */
static uint64_t state_of(const Map *map) {
    const EntityArray *areas = &map->areas->members.entities;
    uint64_t state = hash_integer((uint64_t)map->revision, (uint64_t)areas->count);
    return areas->count > 0 ? hash_integer(state, array_last(areas).index) : state;
}

static void survey(NightPaint *paint, const Map *map, Box view) {
    bool is_sparse = paint->pixel > SPARSE_PIXEL;
    if (paint->map_state == state_of(map) && paint->is_sparse == is_sparse && box_contains(paint->surveyed, view.low) &&
        box_contains(paint->surveyed, view.high))
        return;
    paint->map_state = state_of(map);
    paint->is_sparse = is_sparse;
    paint->surveyed = box_grow(view, SURVEY_MARGIN * vec2_distance(view.low, view.high));
    array_clear(&paint->windows);
    array_clear(&paint->street_lamps);
    survey_buildings(paint, map);
    survey_streets(paint, map);
}

static uint8_t blend(uint8_t from, uint8_t to, double share) {
    return (uint8_t)(from + (to - from) * share);
}

static void add_dark(NightPaint *paint, Box view) {
    double darkness = paint->night.darkness;
    Colour shade = {blend(DUSK.red, MIDNIGHT.red, darkness), blend(DUSK.green, MIDNIGHT.green, darkness),
                    blend(DUSK.blue, MIDNIGHT.blue, darkness), UINT8_MAX};
    const Vec2 corners[] = {view.low, {view.high.x, view.low.y}, view.high, {view.low.x, view.high.y}};
    fill_convex(&paint->mesh, corners, COUNT_OF(corners), faded(shade, DEEPEST_SHADE * darkness));
}

void night_begin(NightPaint *paint, const Map *map, const Camera *camera, Night night) {
    paint->night = night;
    paint->pixel = 1 / camera->pixels_per_metre;
    mesh_clear(&paint->mesh);
    paint->mesh.origin = camera->centre;
    if (night.darkness == 0)
        return;
    Box view = box_grow(camera_visible(camera), LIGHT_REACH + paint->pixel);
    survey(paint, map, view);
    add_dark(paint, view);
    array_each(lamp, &paint->street_lamps)
        if (box_contains(view, *lamp))
            add_glow(paint, *lamp, LAMP_POOL, STREET_LAMP);
    array_each(window, &paint->windows)
        if (window->waking < night.windows && box_contains(view, window->pose.position))
            add_window(paint, window->pose);
}

static void add_bulbs(NightPaint *paint, Pose end, double width, double scale, Colour colour) {
    double radius = scale * greater(BULB_RADIUS, 2 * paint->pixel);
    double aside = width < NARROWEST_PAIR ? 0 : width / 3;
    add_glow(paint, vec2_advance(end.position, vec2_left(end.direction), aside), radius, colour);
    if (aside > 0)
        add_glow(paint, vec2_advance(end.position, vec2_left(end.direction), -aside), radius, colour);
}

void night_add_vehicle(NightPaint *paint, const Sprite *sprites, int count, Body first, Body last) {
    if (paint->night.darkness == 0 || !sprites->is_running || sprites->placement.level < 0)
        return;
    Pose nose = sprites->placement.pose;
    nose.position = vec2_advance(nose.position, nose.direction, first.front);
    Pose tail = sprites[count - 1].placement.pose;
    tail.position = vec2_advance(tail.position, tail.direction, -last.back);
    double length = lesser(BEAM_PER_WIDTH * first.width, LONGEST_BEAM);
    add_throw(paint, nose, first.width * 3 / 4, length, BEAM_SPREAD * length, faded(BEAM, sprites->opacity).colour);
    add_bulbs(paint, nose, first.width, 1, faded(HEAD_LAMP, sprites->opacity).colour);
    add_bulbs(paint, tail, last.width, sprites->lamps & 1U << LAMP_BRAKE ? 2 : 1,
              faded(TAIL_LAMP, sprites->opacity).colour);
}

void night_free(NightPaint *paint) {
    mesh_free(&paint->mesh);
    array_free(&paint->windows);
    array_free(&paint->street_lamps);
}
