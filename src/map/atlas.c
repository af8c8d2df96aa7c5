#include "map/atlas.h"

#define EDIT_REACH 12.0 /* m from a changed track within which another's places or turns may have changed */

enum { LARGEST_POCKET = 60 };

static bool same_traveller(const Traveller *a, const Traveller *b) {
    return a->users == b->users && a->rig == b->rig && a->least_radius == b->least_radius &&
           a->top_speed == b->top_speed && a->body.front == b->body.front && a->body.back == b->body.back;
}

/* By track id. The caller frees it. */
static bool *find_stale(const Map *map, int revision) {
    IntArray near = {0};
    TrackArray edited = map_tracks_edited_since(map, revision);
    array_each(track, &edited)
        grid_collect(&map->track_grid, box_grow((*track)->bounds, EDIT_REACH), &near);
    array_free(&edited);
    bool *is_stale = NEW_MANY(bool, map->tracks.count);
    array_each(id, &near) {
        const Track *track = is_stale[*id] ? NULL : map->tracks.items[*id];
        is_stale[*id] = true;
        if (track && !track->is_turn)
            array_each(lane, &map_road(map, track->owner)->lanes)
                is_stale[(*lane)->id] = true;
    }
    array_free(&near);
    return is_stale;
}

/* `is_stale` is NULL when all are. */
static void note_places(RouteAtlas *atlas, const Map *map, const bool *is_stale) {
    array_resize(&atlas->places, map->lane_ids_end);
    for (int id = 0; id < map->lane_ids_end; id++) {
        const Track *track = map->tracks.items[id];
        if (track && (!is_stale || is_stale[id]) && !track->is_turn)
            atlas->places.items[id] = landmarks_of_place(track->path.segments.items[0].start.position);
    }
}

static void refresh(RouteAtlas *atlas, Map *map) {
    if (atlas->revision != map->revision) {
        bool *is_stale = atlas->sees_edits ? find_stale(map, atlas->revision) : NULL;
        LaneGraph graph = is_stale ? lane_graph_mended(map, &atlas->traveller, &atlas->graph, is_stale)
                                   : lane_graph_make(map, &atlas->traveller);
        lane_graph_free(&atlas->graph);
        landmarks_free(&atlas->survey);
        atlas->graph = graph;
        atlas->revision = map->revision;
        if (atlas->places.count > 0)
            note_places(atlas, map, is_stale);
        free(is_stale);
    }
    atlas->sees_edits = map->in_use;
}

/* Their count if it has none. */
static int find_atlas(const Router *router, const Traveller *traveller) {
    int index = 0;
    while (index < router->atlases.count && !same_traveller(&router->atlases.items[index].traveller, traveller))
        index++;
    return index;
}

void router_forget(Router *router, const Traveller *traveller) {
    int index = find_atlas(router, traveller);
    if (index == router->atlases.count)
        return;
    atlas_free(&router->atlases.items[index]);
    array_remove(&router->atlases, index);
}

const RouteAtlas *atlas_for(Router *router, Map *map, const Traveller *traveller) {
    int index = find_atlas(router, traveller);
    if (index == router->atlases.count)
        array_push(&router->atlases, (RouteAtlas){.traveller = *traveller, .revision = -1});
    RouteAtlas *atlas = &router->atlases.items[index];
    refresh(atlas, map);
    while (map->fresh_for == 0 && atlas->survey.done < LANDMARKS)
        landmarks_advance(&atlas->survey, &atlas->graph);
    if (map->fresh_for > 0 && atlas->places.count == 0)
        note_places(atlas, map, NULL);
    atlas->landmarks = map->fresh_for > 0 ? atlas->places.items : atlas->survey.all;
    return atlas;
}

void atlas_free(RouteAtlas *atlas) {
    lane_graph_free(&atlas->graph);
    landmarks_free(&atlas->survey);
    array_free(&atlas->places);
}

/* It waits for quiet steps for as long as it could still finish in time, even if no more came. */
void router_catch_up(Router *router, Map *map, bool is_quiet) {
    enum { STEPS_PER_ATLAS = LANDMARKS + 2 };
    array_each(atlas, &router->atlases)
        atlas->sees_edits = atlas->sees_edits || atlas->revision == map->revision;
    if (map->fresh_for == 0 || (--map->fresh_for > STEPS_PER_ATLAS * router->atlases.count && !is_quiet))
        return;
    array_each(atlas, &router->atlases) {
        if (atlas->revision != map->revision)
            refresh(atlas, map);
        else if (atlas->survey.done < LANDMARKS)
            landmarks_advance(&atlas->survey, &atlas->graph);
        else
            continue;
        return;
    }
}

static void add_way(TrackArray *ways, Track *lane) {
    array_each(known, ways)
        if (lanes_run_together(*known, lane))
            return;
    array_push(ways, lane);
}

static void add_ways_into(const Map *map, const Track *way, const Traveller *traveller, TrackArray *ways) {
    array_each(lane, &map_road(map, way->owner)->lanes)
        array_each(turn, &(*lane)->previous)
            if ((*lane)->forward == way->forward && track_admits(*turn, traveller))
                add_way(ways, turn_entry(*turn));
}

bool goals_are_cut_off(const Map *map, const RouteQuery *query) {
    TrackArray ways = {0};
    for (int i = 0; i < query->goal_count; i++)
        add_way(&ways, query->goals[i].lane);
    bool is_cut_off = true;
    for (int i = 0; i < ways.count && is_cut_off; i++) {
        is_cut_off = ways.count < LARGEST_POCKET;
        for (int start = 0; start < query->start_count; start++)
            if (query->starts[start].lane->retired || lanes_run_together(query->starts[start].lane, ways.items[i]))
                is_cut_off = false;
        add_ways_into(map, ways.items[i], query->traveller, &ways);
    }
    array_free(&ways);
    return is_cut_off;
}
