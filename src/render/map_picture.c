#include "render/map_picture.h"

#include "base/table.h"

typedef struct {
    ChunkKey key;
    EntityArray members;
    Box bounds;
    uint64_t revision;
    bool changed;
} Plot;

struct MapPicture {
    Map *map;
    const Palette *palette;
    ChunkCache *cache;
    ARRAY(Plot) plots;
    Table plot_index; /* by packed key */
    int map_revision;
};

static uint64_t packed(ChunkKey key) {
    return (uint64_t)(uint16_t)key.column << 16 | (uint16_t)key.row;
}

static void paint_chunk(void *context, ChunkKey key, Layers *layers) {
    const MapPicture *picture = context;
    Painter painter = {picture->map, picture->palette, layers};
    array_each(member, &picture->plots.items[table_get(&picture->plot_index, packed(key))].members)
        paint_entity(&painter, *member);
}

static Plot *plot_at(MapPicture *picture, Vec2 point) {
    ChunkKey key = chunk_at(point);
    if (table_get(&picture->plot_index, packed(key)) == TABLE_MISSING) {
        table_set(&picture->plot_index, packed(key), picture->plots.count);
        array_push(&picture->plots, (Plot){.key = key, .bounds = box_empty()});
    }
    return &picture->plots.items[table_get(&picture->plot_index, packed(key))];
}

static void tag_all(const Map *map, const Component *component) {
    array_each(entity, &component->members.entities)
        ecs_add(map->ecs, *entity, map->stale_picture, NULL);
}

MapPicture *map_picture_create(Renderer *renderer, Map *map, const Palette *palette) {
    MapPicture *picture = NEW(MapPicture);
    *picture = (MapPicture){map, palette, .cache = chunk_cache_create(renderer, paint_chunk, picture)};
    tag_all(map, map->areas);
    tag_all(map, map->roads);
    tag_all(map, map->junctions);
    return picture;
}

void map_picture_destroy(MapPicture *picture) {
    chunk_cache_destroy(picture->cache);
    array_each(plot, &picture->plots)
        array_free(&plot->members);
    array_free(&picture->plots);
    table_free(&picture->plot_index);
    free(picture);
}

/* A stale member leaves too, since it may now belong to another chunk. */
static void drop_outdated(const Map *map, Plot *plot) {
    int kept = 0;
    array_each(member, &plot->members)
        if (ecs_alive(map->ecs, *member) && !ecs_has(map->stale_picture, *member))
            plot->members.items[kept++] = *member;
    plot->changed |= kept < plot->members.count;
    plot->members.count = kept;
}

static void add_member(MapPicture *picture, Entity entity) {
    Box bounds = paint_bounds(picture->map, entity);
    if (box_is_empty(bounds))
        return;
    Plot *plot = plot_at(picture, box_centre(bounds));
    array_push(&plot->members, entity);
    plot->bounds = box_union(plot->bounds, bounds);
    plot->changed = true;
}

static void publish(const MapPicture *picture, Plot *plot) {
    chunk_cache_set(picture->cache, plot->key, plot->bounds, ++plot->revision);
    plot->changed = false;
}

bool map_picture_is_current(const MapPicture *picture) {
    return picture->map->revision == picture->map_revision;
}

void map_picture_follow(MapPicture *picture) {
    Map *map = picture->map;
    const EntityArray *stale = &map->stale_picture->members.entities;
    if (stale->count == 0 && map_picture_is_current(picture))
        return;
    picture->map_revision = map->revision;
    array_each(plot, &picture->plots)
        drop_outdated(map, plot);
    array_each(entity, stale)
        add_member(picture, *entity);
    while (stale->count > 0)
        ecs_remove(map->ecs, array_last(stale), map->stale_picture);
    array_each(plot, &picture->plots)
        if (plot->changed)
            publish(picture, plot);
}

void map_picture_spoil(MapPicture *picture) {
    array_each(plot, &picture->plots)
        publish(picture, plot);
}

ChunkCache *map_picture_chunks(const MapPicture *picture) {
    return picture->cache;
}
