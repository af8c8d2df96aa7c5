#include "render/chunks.h"

#include "base/clock.h"
#include "render/chunk_store.h"
#include "render/renderer_state.h"

/* The tolerances of the bands of detail, in metres. */
static const double BANDS[] = {1.0 / 256, 1.0 / 64, 1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4, 0.5, 1, 2, 4};
/* How much further the view must zoom out before detail is dropped, so that hovering at a border repaints nothing. */
static const double BAND_SLACK = 1.25;

typedef struct {
    ChunkKey key;
    Box promised_bounds;
    uint64_t revision;
    bool edited;
    double tolerance; /* At which it was last painted. */
    StoredChunk stored;
} Chunk;

struct ChunkCache {
    Renderer *renderer;
    ChunkPainter *painter;
    void *context;
    ARRAY(Chunk) chunks; /* In the order of their keys, so that overlaps look the same whatever was set first. */
    ChunkStore store;
};

static int16_t chunk_along(double metres) {
    return (int16_t)clamp(floor(metres / CHUNK_METRES), INT16_MIN, INT16_MAX);
}

ChunkKey chunk_at(Vec2 point) {
    return (ChunkKey){chunk_along(point.x), chunk_along(point.y)};
}

ChunkCache *chunk_cache_create(Renderer *renderer, ChunkPainter *painter, void *context) {
    ChunkCache *cache = NEW(ChunkCache);
    *cache = (ChunkCache){renderer, painter, context, .store = chunk_store_create()};
    return cache;
}

void chunk_cache_clear(ChunkCache *cache) {
    array_each(chunk, &cache->chunks)
        chunk_store_remove(&cache->store, &chunk->stored);
    array_free(&cache->chunks);
}

void chunk_cache_destroy(ChunkCache *cache) {
    if (!cache)
        return;
    chunk_cache_clear(cache);
    chunk_store_free(&cache->store);
    free(cache);
}

static bool comes_before(ChunkKey one, ChunkKey other) {
    return one.row != other.row ? one.row < other.row : one.column < other.column;
}

static Chunk *find_or_add(ChunkCache *cache, ChunkKey key) {
    int low = 0;
    int high = cache->chunks.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (comes_before(cache->chunks.items[middle].key, key))
            low = middle + 1;
        else
            high = middle;
    }
    if (low == cache->chunks.count || comes_before(key, cache->chunks.items[low].key))
        array_insert(&cache->chunks, low, (Chunk){.key = key, .edited = true, .stored.bounds = box_empty()});
    return &cache->chunks.items[low];
}

void chunk_cache_set(ChunkCache *cache, ChunkKey key, Box bounds, uint64_t revision) {
    Chunk *chunk = find_or_add(cache, key);
    chunk->edited |= revision != chunk->revision;
    chunk->revision = revision;
    chunk->promised_bounds = bounds;
}

static double band_for(double tolerance) {
    int band = COUNT_OF(BANDS) - 1;
    while (band > 0 && BANDS[band] > tolerance)
        band--;
    return BANDS[band];
}

/* The promised bounds count even after painting, since a coarse painting may have left things out. */
static bool needs_painting(const Chunk *chunk, Box view, double tolerance) {
    bool suits_zoom = chunk->tolerance <= band_for(tolerance) && chunk->tolerance >= band_for(tolerance / BAND_SLACK);
    return (chunk->edited || !suits_zoom) &&
           (box_overlaps(chunk->promised_bounds, view) || box_overlaps(chunk->stored.bounds, view));
}

/* A wrong picture is worse than a coarse one, and the middle of the view matters most. */
static bool is_more_urgent(const Chunk *one, const Chunk *other, Vec2 centre) {
    if (one->edited != other->edited)
        return one->edited;
    Vec2 centred_origin = vec2_subtract(centre, (Vec2){CHUNK_METRES / 2.0, CHUNK_METRES / 2.0});
    return vec2_distance(chunk_origin(one->key), centred_origin) <
           vec2_distance(chunk_origin(other->key), centred_origin);
}

static Chunk *most_urgent(ChunkCache *cache, Box view, double tolerance) {
    Chunk *urgent = NULL;
    array_each(chunk, &cache->chunks)
        if (needs_painting(chunk, view, tolerance) && (!urgent || is_more_urgent(chunk, urgent, box_centre(view))))
            urgent = chunk;
    return urgent;
}

static void paint(ChunkCache *cache, Chunk *chunk, double tolerance) {
    Layers layers = {.origin = chunk_origin(chunk->key), .tolerance = tolerance};
    cache->painter(cache->context, chunk->key, &layers);
    chunk_store_remove(&cache->store, &chunk->stored);
    chunk->stored = chunk_store_add(&cache->store, chunk->key, &layers);
    chunk->tolerance = tolerance;
    chunk->edited = false;
    layers_free(&layers);
    cache->renderer->statistics.chunks_painted++;
}

bool chunk_cache_update(ChunkCache *cache, double quality, double budget_seconds) {
    Renderer *renderer = cache->renderer;
    Box view = camera_visible(&renderer->camera);
    double tolerance = camera_tolerance(&renderer->camera, quality);
    double deadline = clock_seconds() + budget_seconds;
    Chunk *stale = most_urgent(cache, view, tolerance);
    while (stale) {
        paint(cache, stale, band_for(tolerance));
        stale = most_urgent(cache, view, tolerance);
        if (clock_seconds() >= deadline)
            break;
    }
    if (isinf(budget_seconds))
        chunk_store_make_room(&cache->store);
    array_each(chunk, &cache->chunks)
        renderer->statistics.chunks_visible += box_overlaps(chunk->stored.bounds, view);
    return !stale;
}

void chunk_cache_draw(ChunkCache *cache, int lowest, int highest) {
    Box view = camera_visible(&cache->renderer->camera);
    array_each(chunk, &cache->chunks)
        if (box_overlaps(chunk->stored.bounds, view))
            chunk_store_queue(&cache->store, &chunk->stored, lowest, highest);
    chunk_store_draw(&cache->store, cache->renderer);
}
