#include "draw/clip.h"

enum { MOST_CORNERS = 3 + 4 }; /* each side of the box may add one to a triangle's */

typedef struct {
    Vertex corners[MOST_CORNERS];
    int count;
} Piece;

static Vertex vertex_between(Vertex from, Vertex to, float share) {
    from.x += (to.x - from.x) * share;
    from.y += (to.y - from.y) * share;
    from.u += (to.u - from.u) * share;
    from.v += (to.v - from.v) * share;
    return from;
}

/* Keeps the part that lies at least `limit` along `inward`. */
static Piece cut(const Piece *piece, Vec2 inward, double limit) {
    Piece kept = {0};
    for (int i = 0; i < piece->count; i++) {
        Vertex from = piece->corners[i];
        Vertex to = piece->corners[(i + 1) % piece->count];
        double from_depth = vec2_dot((Vec2){from.x, from.y}, inward) - limit;
        double to_depth = vec2_dot((Vec2){to.x, to.y}, inward) - limit;
        if (from_depth >= 0 && kept.count < MOST_CORNERS)
            kept.corners[kept.count++] = from;
        if (from_depth * to_depth < 0 && kept.count < MOST_CORNERS)
            kept.corners[kept.count++] = vertex_between(from, to, (float)(from_depth / (from_depth - to_depth)));
    }
    return kept;
}

static bool lies_within(const Mesh *mesh, const uint32_t *triangle, Box box) {
    for (int i = 0; i < 3; i++) {
        const Vertex *corner = &mesh->vertices.items[triangle[i]];
        if (!box_contains(box, (Vec2){corner->x, corner->y}))
            return false;
    }
    return true;
}

static void add_part_within(Mesh *mesh, const uint32_t *triangle, Box box) {
    const Vertex *all = mesh->vertices.items;
    Piece piece = {{all[triangle[0]], all[triangle[1]], all[triangle[2]]}, 3};
    piece = cut(&piece, (Vec2){0, 1}, box.low.y);
    piece = cut(&piece, (Vec2){0, -1}, -box.high.y);
    piece = cut(&piece, (Vec2){1, 0}, box.low.x);
    piece = cut(&piece, (Vec2){-1, 0}, -box.high.x);
    int first = mesh->vertices.count;
    for (int i = 0; i < piece.count; i++)
        array_push(&mesh->vertices, piece.corners[i]);
    for (int i = 2; i < piece.count; i++)
        mesh_triangle(mesh, first, first + i - 1, first + i);
}

void mesh_clip(Mesh *mesh, int first_index, Box box) {
    box = (Box){vec2_subtract(box.low, mesh->origin), vec2_subtract(box.high, mesh->origin)};
    while (first_index < mesh->indices.count && lies_within(mesh, mesh->indices.items + first_index, box))
        first_index += 3;
    int count = mesh->indices.count - first_index;
    if (count <= 0)
        return;
    uint32_t *rest = NEW_MANY(uint32_t, count);
    memcpy(rest, mesh->indices.items + first_index, (size_t)count * sizeof *rest);
    mesh->indices.count = first_index;
    for (const uint32_t *triangle = rest; triangle < rest + count; triangle += 3) {
        if (lies_within(mesh, triangle, box))
            mesh_triangle(mesh, (int)triangle[0], (int)triangle[1], (int)triangle[2]);
        else
            add_part_within(mesh, triangle, box);
    }
    free(rest);
}
