#include "map/junction.h"

#include "map/arm.h"
#include "map/bans.h"
#include "map/crossing.h"
#include "map/derive.h"
#include "map/path_join.h"
#include "map/retirement.h"
#include "map/zones.h"

#define WIDE_DETOUR 1.35       /* a turn that swings out is kept up to this many times its chord, plus its radius */
#define LOOP_FRONT 1.35        /* how much longer in front than its design vehicle a body may be on a turning loop */
#define CROSSING_TOLERANCE 0.3 /* m */
#define RADIUS_SLACK 0.995

enum { TURN_WORK = 5 };

typedef enum { ANSWER_UNKNOWN, ANSWER_YIELDS, ANSWER_GOES } Answer;

/* How far a turn may stray from the direct way to get its radius. */
typedef enum { EFFORT_DIRECT, EFFORT_SWING, EFFORT_LOOP } Effort;

static Pose end_of(const Track *lane) {
    return path_pose(&lane->path, lane->path.length, 0);
}

static Pose start_of(const Track *lane) {
    return lane->path.segments.items[0].start;
}

/* Only those who may use both lanes take the turn, so the smaller of their design vehicles is the turn's. */
static const Track *narrower(const Map *map, const Track *entry, const Track *exit) {
    return map->bodies.items[entry->design].front <= map->bodies.items[exit->design].front ? entry : exit;
}

static double least_radius(const Map *map, const Track *entry, const Track *exit) {
    return body_design_radius(map->bodies.items[narrower(map, entry, exit)->design]);
}

int junction_arm_of(const Junction *junction, const Track *lane, bool arriving) {
    for (int i = 0; i < junction->arms.count; i++) {
        const Arm *arm = &junction->arms.items[i];
        if (entity_equal(arm->road, lane->owner) && arm_runs_forward(arm, arriving) == lane->forward)
            return i;
    }
    return -1;
}

static void add_link(TrackArray *links, Track **room, Track *track) {
    if (links->items) {
        array_make_room(links, 1);
        array_push(links, track);
        return;
    }
    *room = track;
    array_borrow(links, room);
}

static void link_tracks(Track *first, Track *second) {
    add_link(&first->next, &first->first_next, second);
    add_link(&second->previous, &second->first_previous, first);
}

static Track *add_turn(Map *map, Entity entity, Track *entry, Track *exit, Path path, Users users) {
    Junction *junction = map_junction(map, entity);
    Track *turn = map_renew_track(map, entry, exit,
                                  &(Track){.owner = entity,
                                           .path = path,
                                           .users = users,
                                           .design = narrower(map, entry, exit)->design,
                                           .width = lesser(entry->width, exit->width),
                                           .speed_limit = greater(entry->speed_limit, exit->speed_limit),
                                           .longest_front = INFINITY,
                                           .levels = {entry->levels[END], exit->levels[START]},
                                           .is_turn = true,
                                           .index = junction->turns.count,
                                           .from_arm = junction_arm_of(junction, entry, true),
                                           .to_arm = junction_arm_of(junction, exit, false),
                                           .angle = path_total_turn(&path, 0, path.length)});
    link_tracks(entry, turn);
    link_tracks(turn, exit);
    array_push(&junction->turns, turn);
    return turn;
}

static bool join(Path *path, Pose from, Pose to, double radius, Effort effort) {
    if (path_join_radius(from, to) >= RADIUS_SLACK * radius)
        return path_join(path, from, to);
    if (effort == EFFORT_DIRECT)
        return false;
    double before = path->length;
    path_join_wide(path, from, to, radius);
    double longest = WIDE_DETOUR * vec2_distance(from.position, to.position) + radius;
    return path->length > before && (effort == EFFORT_LOOP || path->length - before < longest);
}

Track *junction_connect(Map *map, Entity entity, Track *entry, Track *exit, const Pose *via, int via_count) {
    Junction *junction = map_junction(map, entity);
    junction->own_layout = true;
    Users banned =
        bans_between(map, junction, junction_arm_of(junction, entry, true), junction_arm_of(junction, exit, false));
    Users users = entry->users & exit->users & ~banned;
    if (!users)
        return NULL;
    Path path = {0};
    Pose from = end_of(entry);
    for (int i = 0; i <= via_count; i++) {
        Pose to = i < via_count ? via[i] : start_of(exit);
        if (vec2_distance(from.position, to.position) < LEAST_TRIM / 2 && i < via_count)
            continue;
        join(&path, from, to, least_radius(map, entry, exit), EFFORT_LOOP);
        from = to;
    }
    return add_turn(map, entity, entry, exit, path, users);
}

/* The users of a link who, as things stand, could not go its way at all. */
static Users unserved(const Junction *junction, const Link *link, const Track *entry, Effort effort) {
    Users users = link->users;
    array_each(turn, &junction->turns) {
        bool same_way = (*turn)->from_arm == link->from_arm && (*turn)->to_arm == link->to_arm;
        bool same_lane = turn_entry(*turn) == entry;
        if (effort == EFFORT_SWING ? same_way && (same_lane || link->spare) : same_lane)
            users &= ~(*turn)->users;
    }
    return users;
}

static bool is_built(const Track *entry, const Track *exit) {
    array_each(turn, &entry->next)
        if (turn_exit(*turn) == exit)
            return true;
    return false;
}

/* A waypoint that cannot be reached at the radius, or left at it, is passed over. */
static bool join_by_way_of(Path *path, Pose from, const Pose *via, int count, Pose to, double radius) {
    if (count == 0)
        return join(path, from, to, radius, EFFORT_DIRECT);
    Path before = *path;
    if (join(path, from, via[0], radius, EFFORT_DIRECT) && join_by_way_of(path, via[0], via + 1, count - 1, to, radius))
        return true;
    path->segments.count = before.segments.count;
    path->length = before.length;
    return join_by_way_of(path, from, via + 1, count - 1, to, radius);
}

static bool lay_path(const Map *map, const Junction *junction, const Link *link, Path *path, Effort effort) {
    const Track *entry = arm_track(map, &junction->arms.items[link->from_arm], link->from_lane, true);
    const Track *exit = arm_track(map, &junction->arms.items[link->to_arm], link->to_lane, false);
    double radius = least_radius(map, entry, exit);
    bool is_direct = join(path, end_of(entry), start_of(exit), radius, effort);
    Pose via[MOST_CROSSING_ROADS];
    int count = effort == EFFORT_DIRECT ? crossing_waypoints(map, junction, link, via) : 0;
    if (count == 0 || (is_direct && !crossing_strays(path, via, count)))
        return is_direct;
    path_clear(path);
    return join_by_way_of(path, end_of(entry), via, count, start_of(exit), radius);
}

static void build_link(Map *map, Entity entity, const Link *link, Effort effort) {
    const Junction *junction = map_junction(map, entity);
    Track *entry = arm_track(map, &junction->arms.items[link->from_arm], link->from_lane, true);
    Track *exit = arm_track(map, &junction->arms.items[link->to_arm], link->to_lane, false);
    if (is_built(entry, exit) || (effort != EFFORT_DIRECT && !unserved(junction, link, entry, effort)))
        return;
    Path path = {0};
    if (!lay_path(map, junction, link, &path, effort)) {
        path_free(&path);
        return;
    }
    Track *turn = add_turn(map, entity, entry, exit, path, link->users);
    if (turn_is_loop(turn))
        turn->longest_front = LOOP_FRONT * map->bodies.items[turn->design].front;
}

void junction_clear_turns(Map *map, Entity entity) {
    Junction *junction = map_junction(map, entity);
    array_each(turn, &junction->turns)
        map_withdraw_track(map, *turn);
    array_clear(&junction->turns);
    array_clear(&junction->discs);
    array_clear(&junction->marks);
    junction->own_layout = false;
    map_tag(map, entity, map->stale_turns);
}

long derive_turns(void *context, Entity entity) {
    Map *map = context;
    junction_clear_turns(map, entity);
    ecs_remove(map->ecs, entity, map->stale_turns);
    if (map->rules.build)
        map->rules.build(map->rules.context, entity);
    Junction *junction = map_junction(map, entity);
    for (Effort effort = EFFORT_DIRECT; effort <= EFFORT_LOOP && !junction->own_layout; effort++)
        array_each(link, &junction->links)
            build_link(map, entity, link, effort);
    array_each(turn, &junction->turns)
        turn_note_forks(map, *turn);
    array_fit(&junction->links);
    array_fit(&junction->turns);
    junction_restart(map, entity);
    map_tag(map, entity, map->stale_zones);
    return 1 + (long)TURN_WORK * junction->turns.count;
}

void junction_restart(Map *map, Entity entity) {
    Junction *junction = map_junction(map, entity);
    array_clear(&junction->marks);
    array_clear(&junction->yields);
    array_each(turn, &junction->turns) {
        (*turn)->aspect = ASPECT_OPEN;
        (*turn)->early = 0;
        (*turn)->switched = false;
    }
    if (map->rules.prepare)
        map->rules.prepare(map->rules.context, entity);
    map_tag(map, entity, map->stale_picture);
}

bool junction_yields(Map *map, const Track *mine, const Track *theirs) {
    if (mine->retired || theirs->retired)
        return false;
    Junction *junction = map_junction(map, mine->owner);
    int count = junction->turns.count;
    if (junction->yields.count == 0) {
        array_resize(&junction->yields, count * count);
        memset(junction->yields.items, ANSWER_UNKNOWN, (size_t)junction->yields.count);
    }
    int pair = mine->index * count + theirs->index;
    if (junction->yields.items[pair] == ANSWER_UNKNOWN) {
        bool yields = map->rules.yields && map->rules.yields(map->rules.context, mine->owner, mine, theirs);
        junction->yields.items[pair] = yields ? ANSWER_YIELDS : ANSWER_GOES;
    }
    return junction->yields.items[pair] == ANSWER_YIELDS;
}

static void ask_yields_of(Map *map, Track *turn) {
    const KeptZones *zones = &track_clearance(map, turn, turn->design)->zones;
    for (int i = 0; i < zones->count; i++) {
        const Track *other = map->tracks.items[zones->items[i].other];
        if (other != turn && other->is_turn && entity_equal(other->owner, turn->owner))
            junction_yields(map, turn, other);
    }
}

void junctions_ask_yields(Map *map) {
    ecs_each(Junction, junction, map->junctions)
        array_each(turn, &junction->turns)
            ask_yields_of(map, *turn);
}

static bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    Vec2 first = vec2_subtract(b, a);
    Vec2 second = vec2_subtract(d, c);
    return (vec2_cross(first, vec2_subtract(c, a)) > 0) != (vec2_cross(first, vec2_subtract(d, a)) > 0) &&
           (vec2_cross(second, vec2_subtract(a, c)) > 0) != (vec2_cross(second, vec2_subtract(b, c)) > 0);
}

bool turns_meet(const Track *a, const Track *b) {
    if (turn_entry(a) == turn_entry(b) || !box_overlaps(box_grow(a->bounds, LEAST_TRIM), b->bounds))
        return false;
    if (turn_exit(a) == turn_exit(b))
        return true;
    Vec2Array first = {0};
    Vec2Array second = {0};
    path_flatten(&a->path, 0, a->path.length, 0, CROSSING_TOLERANCE, &first);
    path_flatten(&b->path, 0, b->path.length, 0, CROSSING_TOLERANCE, &second);
    bool cross = false;
    for (int i = 1; i < first.count && !cross; i++)
        for (int j = 1; j < second.count && !cross; j++)
            cross = segments_cross(first.items[i - 1], first.items[i], second.items[j - 1], second.items[j]);
    array_free(&first);
    array_free(&second);
    return cross;
}
