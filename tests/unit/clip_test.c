#include "unit.h"

#include "draw/clip.h"
#include "draw/shapes.h"

static const Ink INK = {{0, 0, 0, 255}, MATERIAL_FLAT};

static double area_from(const Mesh *mesh, int first_index) {
    double area = 0;
    for (int i = first_index; i < mesh->indices.count; i += 3) {
        const uint32_t *corners = mesh->indices.items + i;
        Vec2 first = mesh_point(mesh, (int)corners[0]);
        area += fabs(vec2_cross(vec2_subtract(mesh_point(mesh, (int)corners[1]), first),
                                vec2_subtract(mesh_point(mesh, (int)corners[2]), first))) /
                2;
    }
    return area;
}

TEST(clipping_keeps_the_part_within_and_leaves_earlier_shapes_alone) {
    Mesh mesh = {.origin = {3, 4}, .tolerance = 0.001};
    fill_box(&mesh, (Box){{-50, -50}, {-40, -40}}, 0, INK);
    int first = mesh.indices.count;
    fill_circle(&mesh, (Vec2){0, 0}, 10, INK);
    mesh_clip(&mesh, first, (Box){{0, 0}, {100, 100}});
    assert_near(area_from(&mesh, first), M_PI * 100 / 4, 0.05);
    assert_near(area_from(&mesh, 0) - area_from(&mesh, first), 100, 1e-3);

    /* A fill's texture places are its positions, so they show whether the cuts have kept them. */
    mesh_clip(&mesh, first, (Box){{1, 2}, {4, 6}});
    assert_near(area_from(&mesh, first), 12, 1e-3);
    for (int i = first; i < mesh.indices.count; i++) {
        Vertex vertex = mesh.vertices.items[mesh.indices.items[i]];
        assert_near(vertex.u, vertex.x, 1e-4);
        assert_near(vertex.v, vertex.y, 1e-4);
    }
    mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clipping_keeps_the_part_within_and_leaves_earlier_shapes_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
