#include "render/chunk_store.h"

#include "render/renderer_state.h"

/* Each vertex names its chunk, so that chunks with different origins can share a draw call. */
typedef struct {
    Vertex vertex;
    ChunkKey key;
} ChunkVertex;

Vec2 chunk_origin(ChunkKey key) {
    return (Vec2){(double)key.column * CHUNK_METRES, (double)key.row * CHUNK_METRES};
}

ChunkStore chunk_store_create(void) {
    ChunkStore store = {.vertices.item_size = sizeof(ChunkVertex), .indices.item_size = sizeof(uint32_t)};
    glGenVertexArrays(1, &store.vertex_array);
    return store;
}

void chunk_store_free(ChunkStore *store) {
    glDeleteVertexArrays(1, &store->vertex_array);
    pool_free(&store->vertices);
    pool_free(&store->indices);
    array_free(&store->queue);
    array_free(&store->counts);
    array_free(&store->offsets);
    array_free(&store->bases);
}

static void attach_buffers(const ChunkStore *store) {
    glBindVertexArray(store->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, store->vertices.buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, store->indices.buffer);
    render_vertex_attributes(sizeof(ChunkVertex));
    render_attribute(MESH_CHUNK, 2, GL_SHORT, sizeof(ChunkVertex), offsetof(ChunkVertex, key));
}

StoredChunk chunk_store_add(ChunkStore *store, ChunkKey key, const Layers *layers) {
    StoredChunk chunk = {.bounds = box_empty()};
    ARRAY(ChunkVertex) vertices = {0};
    IndexArray indices = {0};
    for (int i = 0; i < layers->used.count; i++) {
        const Mesh *mesh = layers->used.items[i].mesh;
        if (mesh->indices.count == 0)
            continue;
        chunk.bounds = box_union(chunk.bounds, mesh_bounds(mesh));
        array_push(&chunk.layers, (StoredLayer){layers->used.items[i].number, indices.count, mesh->indices.count});
        for (int index = 0; index < mesh->indices.count; index++)
            array_push(&indices, (uint32_t)vertices.count + mesh->indices.items[index]);
        for (int vertex = 0; vertex < mesh->vertices.count; vertex++)
            array_push(&vertices, (ChunkVertex){mesh->vertices.items[vertex], key});
    }
    if (chunk.layers.count > 0) {
        chunk.vertex_block = pool_add(&store->vertices, vertices.items, vertices.count);
        chunk.index_block = pool_add(&store->indices, indices.items, indices.count);
        attach_buffers(store);
    }
    array_free(&vertices);
    array_free(&indices);
    return chunk;
}

void chunk_store_make_room(ChunkStore *store) {
    pool_make_room(&store->vertices);
    pool_make_room(&store->indices);
    if (store->vertices.capacity > 0)
        attach_buffers(store);
}

void chunk_store_remove(ChunkStore *store, StoredChunk *chunk) {
    if (chunk->layers.count > 0) {
        pool_remove(&store->vertices, chunk->vertex_block);
        pool_remove(&store->indices, chunk->index_block);
    }
    array_free(&chunk->layers);
}

void chunk_store_queue(ChunkStore *store, const StoredChunk *chunk, int lowest, int highest) {
    int order = store->queue.count;
    for (int i = 0; i < chunk->layers.count; i++) {
        StoredLayer stored = chunk->layers.items[i];
        if (stored.layer < lowest || stored.layer > highest)
            continue;
        QueuedLayer queued = {
            .layer = stored.layer,
            .order = order,
            .first_vertex = store->vertices.blocks.items[chunk->vertex_block].first,
            .first_index = store->indices.blocks.items[chunk->index_block].first + stored.first_index,
            .index_count = stored.index_count,
        };
        array_push(&store->queue, queued);
    }
}

static int compare_lowest_first(const void *first, const void *second) {
    const QueuedLayer *one = first;
    const QueuedLayer *other = second;
    if (one->layer != other->layer)
        return one->layer < other->layer ? -1 : 1;
    return one->order - other->order;
}

/* Chunks are placed from the one under the camera, so the shader meets no large numbers. */
static void place_chunks(const Renderer *renderer) {
    GLuint program = renderer->shaders.programs[PROGRAM_MESH];
    ChunkKey key = chunk_at(renderer->camera.centre);
    renderer_use_world_meshes(renderer, chunk_origin(key));
    shader_set_vec2(program, "origin_chunk", (Vec2){key.column, key.row});
    shader_set_number(program, "chunk_size", CHUNK_METRES);
}

void chunk_store_draw(ChunkStore *store, Renderer *renderer) {
    if (store->queue.count == 0)
        return;
    array_sort(&store->queue, compare_lowest_first);
    array_clear(&store->counts);
    array_clear(&store->offsets);
    array_clear(&store->bases);
    long index_count = 0;
    array_each(queued, &store->queue) {
        array_push(&store->counts, queued->index_count);
        array_push(&store->offsets, render_offset((size_t)queued->first_index * sizeof(uint32_t)));
        array_push(&store->bases, queued->first_vertex);
        index_count += queued->index_count;
    }
    place_chunks(renderer);
    glBindVertexArray(store->vertex_array);
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, store->counts.items, GL_UNSIGNED_INT, store->offsets.items,
                                  store->queue.count, store->bases.items);
    renderer_count_draw(renderer, index_count);
    array_clear(&store->queue);
}
