#include "map/derive.h"
#include "map/zones.h"

void map_index_track(Map *map, const Track *track) {
    grid_insert(&map->track_grid, track->id, track->bounds);
    if (!track->is_turn && track->id >= map->lane_ids_end)
        map->lane_ids_end = track->id + 1;
}

Track *map_add_track(Map *map, const Track *model) {
    if (map->free_track_ids.count == 0) {
        array_push(&map->free_track_ids, map->tracks.count);
        array_push(&map->tracks, NULL);
        array_push(&map->derived_at, 0);
        array_push(&map->recent_waits, 0);
    }
    Track *track = NEW(Track);
    *track = *model;
    array_fit(&track->path.segments);
    track->id = map->free_track_ids.items[--map->free_track_ids.count];
    track->radius = path_tightest_radius(&track->path);
    path_bends(&track->path, 0, track->path.length, track->bend);
    track->bounds = path_bounds(&track->path, 0, track->path.length);
    track->change_room = -1;
    map->tracks.items[track->id] = track;
    map->derived_at.items[track->id] = map->revision;
    map_index_track(map, track);
    return track;
}

TrackArray map_tracks_derived_since(const Map *map, int revision) {
    TrackArray tracks = {0};
    for (int id = 0; id < map->tracks.count; id++)
        if (map->derived_at.items[id] > revision && map->tracks.items[id])
            array_push(&tracks, map->tracks.items[id]);
    return tracks;
}

TrackArray map_tracks_edited_since(const Map *map, int revision) {
    TrackArray tracks = map_tracks_derived_since(map, revision);
    int kept = 0;
    array_each(track, &tracks)
        if ((*track)->revision > revision)
            tracks.items[kept++] = *track;
    tracks.count = kept;
    return tracks;
}

static void drop_from(TrackArray *tracks, const Track *track) {
    for (int i = tracks->count - 1; i >= 0; i--)
        if (tracks->items[i] == track)
            array_remove(tracks, i);
}

void map_remove_track(Map *map, Track *track) {
    zones_forget(map, track);
    array_each(next, &track->next)
        drop_from(&(*next)->previous, track);
    array_each(previous, &track->previous)
        drop_from(&(*previous)->next, track);
    grid_remove(&map->track_grid, track->id, track->bounds);
    map->tracks.items[track->id] = NULL;
    array_push(&map->free_track_ids, track->id);
    track_free(track);
}

void track_free(Track *track) {
    array_each(clearance, &track->clearances) {
        if (!*clearance)
            continue;
        array_free(&(*clearance)->zones);
        array_free(&(*clearance)->places);
        if (*clearance != &track->first_clearance)
            free(*clearance);
    }
    array_each(fit, &track->fits)
        array_free(&fit->places);
    array_free(&track->fits);
    array_free(&track->ground);
    array_free(&track->clearances);
    array_free(&track->next);
    array_free(&track->former_next);
    array_free(&track->previous);
    path_free(&track->path);
    free(track);
}
