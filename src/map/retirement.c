#include "map/retirement.h"

#include "map/derive.h"
#include "map/zones.h"

#define SAME_PLACE 1e-6 /* m */

enum { DIGEST_FACTOR = 31 };

static void drop_from(TrackArray *tracks, const Track *track) {
    for (int i = tracks->count - 1; i >= 0; i--)
        if (tracks->items[i] == track)
            array_remove(tracks, i);
}

void map_withdraw_track(Map *map, Track *track) {
    if (!map->in_use) {
        map_remove_track(map, track);
        return;
    }
    if (track->is_turn) {
        drop_from(&turn_entry(track)->next, track);
        drop_from(&turn_exit(track)->previous, track);
    }
    if (map->withdrawn.count == 0)
        map_tag(map, ecs_spawn(map->ecs), map->stale_retirement);
    array_push(&map->withdrawn, track);
}

void retirement_demand(Map *map, Entity road) {
    array_each(track, &map->withdrawn)
        if (entity_equal((*track)->owner, road))
            (*track)->origin = road;
}

static bool same_path(const Path *one, const Path *other) {
    bool same = one->segments.count == other->segments.count && fabs(one->length - other->length) < SAME_PLACE;
    for (int i = 0; same && i < one->segments.count; i++) {
        const Segment *a = &one->segments.items[i];
        const Segment *b = &other->segments.items[i];
        same = vec2_distance(a->start.position, b->start.position) < SAME_PLACE &&
               vec2_distance(a->start.direction, b->start.direction) * a->length < SAME_PLACE &&
               fabs(a->curvature - b->curvature) * a->length < SAME_PLACE;
    }
    return same;
}

static bool matches(const Track *track, const Track *entry, const Track *exit, const Track *model) {
    if (track->is_turn != model->is_turn || !entity_is_none(track->origin))
        return false;
    bool same_links =
        track->is_turn ? turn_entry(track) == entry && turn_exit(track) == exit : lanes_run_together(track, model);
    return same_links && track->users == model->users && track->design == model->design &&
           track->width == model->width && track->levels[START] == model->levels[START] &&
           track->levels[END] == model->levels[END] && same_path(&track->path, &model->path);
}

static void forget_places(Track *track) {
    track->change_room = -1;
    array_each(clearance, &track->clearances)
        if (*clearance)
            (*clearance)->places_known = false;
}

static void forget_zones(const Map *map, Track *track) {
    zones_forget(map, track);
    forget_places(track);
    array_each(clearance, &track->clearances) {
        if (!*clearance)
            continue;
        array_clear(&(*clearance)->zones);
        (*clearance)->zones_known = false;
    }
}

static void restore(Track *track, const Track *model) {
    track->owner = model->owner;
    track->speed_limit = model->speed_limit;
    track->longest_front = model->longest_front;
    track->lane = model->lane;
    track->keep_clear = false;
    track->box = 0;
    array_clear(&track->ground);
    track->beside[LEFT] = NULL;
    track->beside[RIGHT] = NULL;
    track->index = model->index;
    track->from_arm = model->from_arm;
    track->to_arm = model->to_arm;
    array_clear(&track->next);
    array_clear(&track->previous);
    forget_places(track);
}

Track *map_renew_track(Map *map, const Track *entry, const Track *exit, const Track *model) {
    Track *track = NULL;
    for (int i = 0; i < map->withdrawn.count && !track; i++) {
        if (!matches(map->withdrawn.items[i], entry, exit, model))
            continue;
        track = map->withdrawn.items[i];
        array_remove(&map->withdrawn, i);
        restore(track, model);
        free(model->path.segments.items);
    }
    if (!track)
        track = map_add_track(map, model);
    track->revision = map->in_use ? map->revision : 0;
    map->derived_at.items[track->id] = map->revision;
    return track;
}

void turn_note_forks(const Map *map, Track *turn) {
    bool is_sole = turn_entry(turn)->next.count == 1;
    if (is_sole != turn->is_sole)
        forget_zones(map, turn);
    turn->is_sole = is_sole;
}

/* All that a former road has of use is its lanes. */
static Entity add_former_road(Map *map, const Track *lane) {
    Road road = {.nodes = {map->nowhere, map->nowhere},
                 .profile = map->profiles.items[0],
                 .level = lane->levels[START],
                 .speed_limit = lane->speed_limit,
                 .length = lane->path.length,
                 .centre = path_parallel(&lane->path, 0, lane->path.length, 0),
                 .bounds = lane->bounds};
    array_push(&road.points, path_pose(&lane->path, lane->forward ? 0 : lane->path.length, 0).position);
    array_push(&road.points, path_pose(&lane->path, lane->forward ? lane->path.length : 0, 0).position);
    Entity entity = ecs_spawn(map->ecs);
    ecs_add(map->ecs, entity, map->former_roads, &road);
    map_tag(map, entity, map->stale_picture);
    return entity;
}

/* With the other withdrawn lanes of its road. */
static void rehouse(Map *map, const Track *lane) {
    Entity owner = lane->owner;
    Entity entity = add_former_road(map, lane);
    array_each(each, &map->withdrawn) {
        Track *track = *each;
        if (track->is_turn || !entity_equal(track->owner, owner))
            continue;
        track->origin = owner;
        track->owner = entity;
        array_push(&map_road(map, entity)->lanes, track);
        for (int side = LEFT; side <= RIGHT; side++)
            if (track->beside[side] && !track->beside[side]->retired)
                track->beside[side] = NULL;
    }
}

static void retire_turn(const Map *map, Track *turn) {
    turn->owner = map->nowhere;
    turn->aspect = ASPECT_OPEN;
    turn->switched = false;
    turn->sight = 0;
    turn->early = 0;
    Track *entry = turn_entry(turn);
    array_push(entry->retired ? &entry->next : &entry->former_next, turn);
}

/* Their zones are dropped, for the ways between them and the rest have changed. Those that matter are found again. */
long derive_retirement(void *context, Entity entity) {
    Map *map = context;
    ecs_destroy(map->ecs, entity);
    array_each(track, &map->withdrawn) {
        (*track)->retired = true;
        (*track)->revision = map->revision;
        map->derived_at.items[(*track)->id] = map->revision;
        forget_zones(map, *track);
        array_push(&map->retired, *track);
    }
    array_each(track, &map->withdrawn) {
        if ((*track)->is_turn)
            retire_turn(map, *track);
        else if (!ecs_has(map->former_roads, (*track)->owner))
            rehouse(map, *track);
    }
    long work = 1 + map->withdrawn.count;
    array_clear(&map->withdrawn);
    return work;
}

void retired_keep(const Map *map, Track *track) {
    if (!track || !track->retired || track->is_kept)
        return;
    track->is_kept = true;
    array_each(next, &track->next)
        retired_keep(map, *next);
    array_each(other, track->is_turn ? &track->previous : &map_road(map, track->owner)->lanes)
        retired_keep(map, *other);
}

void retired_sweep(Map *map) {
    array_each(track, &map->retired)
        if ((*track)->is_turn && !(*track)->is_kept)
            drop_from(&turn_entry(*track)->former_next, *track);
    int kept = 0;
    array_each(each, &map->retired) {
        Track *track = *each;
        if (track->is_kept) {
            track->is_kept = false;
            map->retired.items[kept++] = track;
            continue;
        }
        if (!track->is_turn) {
            ecs_remove(map->ecs, track->owner, map->former_roads);
            map_tag(map, track->owner, map->stale_picture);
        }
        array_clear(&track->next);
        array_clear(&track->previous);
        map->recent_waits.items[track->id] = 0;
        map_remove_track(map, track);
    }
    map->retired.count = kept;
}

static uint32_t with_track(uint32_t digest, const Track *track) {
    return digest * DIGEST_FACTOR + !track->is_wanted;
}

static uint32_t deserted_tracks(const Road *former) {
    uint32_t digest = 0;
    array_each(lane, &former->lanes) {
        digest = with_track(digest, *lane);
        array_each(turn, &(*lane)->next)
            digest = with_track(digest, *turn);
    }
    return digest;
}

void retired_note_deserted(Map *map) {
    array_each(entity, &map->former_roads->members.entities) {
        Road *road = map_road(map, *entity);
        uint32_t deserted = deserted_tracks(road);
        if (deserted != road->deserted)
            map_tag(map, *entity, map->stale_picture);
        road->deserted = deserted;
    }
}
