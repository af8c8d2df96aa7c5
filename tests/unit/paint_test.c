#include "unit.h"

#include "api/scripts.h"
#include "base/grid.h"
#include "draw/contour.h"
#include "map/junction.h"
#include "paint/markings.h"
#include "paint/signs.h"
#include "paint/sprites.h"

#include <glob.h>

#define CLOSE_TOLERANCE 0.01 /* m */
#define SAMPLE_STEP 0.5      /* m */

typedef struct {
    Vec2 corners[3];
    Colour colour;
    int layer;
} Triangle;

/* A whole map, painted, with its triangles in the order in which they are drawn. */
typedef struct {
    Scripts *scripts;
    World *world;
    Looks looks;
    ARRAY(Triangle) triangles;
    Grid grid;
} Painting;

static void add_triangles(Painting *painting, const MeshLayer *layer) {
    const Mesh *mesh = layer->mesh;
    for (int first = 0; first < mesh->indices.count; first += 3) {
        const uint32_t *indices = &mesh->indices.items[first];
        Triangle triangle = {.colour = mesh->vertices.items[indices[0]].colour, .layer = layer->number};
        Box bounds = box_empty();
        for (int i = 0; i < 3; i++) {
            triangle.corners[i] = mesh_point(mesh, (int)indices[i]);
            assert_true(vec2_is_finite(triangle.corners[i]));
            bounds = box_include(bounds, triangle.corners[i]);
        }
        grid_insert(&painting->grid, painting->triangles.count, bounds);
        array_push(&painting->triangles, triangle);
    }
}

static Painting paint_world(const char *name, const char *setting) {
    Error error;
    Scripts *scripts =
        scripts_create(&(ScriptsDef){.root = ".", .settings = &setting, .setting_count = setting != NULL}, &error);
    if (!scripts || !scripts_open(scripts, name, &error))
        fail_msg("%s", error.message);
    Painting painting = {scripts, scripts_world(scripts), .grid = {.cell_size = 8}};
    world_start(painting.world);
    painting.looks = scripts_make_looks(scripts);
    Layers layers = {.tolerance = CLOSE_TOLERANCE};
    Painter painter = {painting.world->map, &painting.looks.palette, &layers};
    array_each(entity, &painter.map->stale_picture->members.entities)
        paint_entity(&painter, *entity);
    array_each(layer, &layers.used)
        add_triangles(&painting, layer);
    layers_free(&layers);
    return painting;
}

static void painting_free(Painting *painting) {
    array_free(&painting->triangles);
    grid_free(&painting->grid);
    looks_free(&painting->looks);
    scripts_free(painting->scripts);
}

static bool covers(const Triangle *triangle, Vec2 point) {
    const Vec2 *corners = triangle->corners;
    double area = contour_side(corners[0], corners[1], corners[2]);
    return area != 0 &&
           contour_triangle_contains(corners[0], corners[area > 0 ? 1 : 2], corners[area > 0 ? 2 : 1], point);
}

/* The last triangle drawn over a point, up to a level; NULL for bare ground. */
static const Triangle *shown_at(const Painting *painting, Vec2 point, int level) {
    IntArray near = {0};
    grid_collect(&painting->grid, box_around(point, 0), &near);
    const Triangle *shown = NULL;
    array_each(index, &near) {
        const Triangle *triangle = &painting->triangles.items[*index];
        if (triangle->layer < (level + 1) * LAYERS_IN_LEVEL && (!shown || triangle > shown) && covers(triangle, point))
            shown = triangle;
    }
    array_free(&near);
    return shown;
}

/* Asphalt, a lane's own surface or paint: anything from the carriageway's layer up. */
static bool is_on_carriageway(const Painting *painting, const Track *track, Vec2 point) {
    const Road *road = map_road(painting->world->map, (track->is_turn ? turn_entry(track) : track)->owner);
    const Triangle *shown = shown_at(painting, point, (int)greater(track->levels[START], track->levels[END]));
    return shown && shown->layer % LAYERS_IN_LEVEL > layer_under(road->profile->surface);
}

static bool is_marked(const Painting *painting, Vec2 point) {
    const Triangle *shown = shown_at(painting, point, 0);
    return shown && shown->layer == LAYER_MARKINGS;
}

static void assert_wheels_stay_on_carriageway(const char *name, const char *setting) {
    Painting painting = paint_world(name, setting);
    const Map *map = painting.world->map;
    assert_true(map->tracks.count > 0);
    array_each(each, &map->tracks) {
        const Track *track = *each;
        if (!track || track->levels[START] < 0 || track->levels[END] < 0)
            continue;
        int steps = 1 + (int)(track->path.length / SAMPLE_STEP);
        for (int step = 0; step < steps; step++)
            for (int side = -1; side <= 1; side++) {
                double offset = side * map->bodies.items[track->design].width / 2;
                Vec2 point = path_pose(&track->path, track->path.length * (step + 0.5) / steps, offset).position;
                if (!is_on_carriageway(&painting, track, point))
                    fail_msg("%s has no carriageway at %.1f, %.1f", name, point.x, point.y);
            }
    }
    painting_free(&painting);
}

TEST(every_lane_and_turn_of_the_bundled_worlds_is_paved) {
    assert_wheels_stay_on_carriageway("town", NULL);
    assert_wheels_stay_on_carriageway("onramp", "driving_side=left");
    assert_wheels_stay_on_carriageway("crossroads", "rule=roundabout");
}

TEST(every_lane_and_turn_of_real_junctions_is_paved) {
    glob_t files = {0};
    if (glob("../shared/data/junctions/*.osm", 0, NULL, &files) != 0) {
        puts("skipped: there is no ../shared/data");
        skip();
    }
    for (size_t i = 0; i < files.gl_pathc; i++)
        assert_wheels_stay_on_carriageway(files.gl_pathv[i], NULL);
    globfree(&files);
}

/* Two streets 6.4 m wide with a corner radius of 6 m: the kerb's centre is 9.2 m from both centre lines. */
TEST(the_kerb_between_two_arms_is_an_arc_of_the_corner_radius) {
    Painting painting = paint_world("crossroads", NULL);
    const Track *any = painting.world->map->tracks.items[0];
    for (int corner = 0; corner < 4; corner++) {
        Vec2 diagonal = vec2_from_angle(M_PI_4 + corner * M_PI_2);
        double kerb = 9.2 * M_SQRT2 - 6;
        assert_true(is_on_carriageway(&painting, any, vec2_scale(diagonal, kerb - 0.3)));
        assert_false(is_on_carriageway(&painting, any, vec2_scale(diagonal, kerb + 0.3)));
        assert_non_null(shown_at(&painting, vec2_scale(diagonal, kerb + 1.7), 0));
        assert_null(shown_at(&painting, vec2_scale(diagonal, kerb + 2.3), 0));
    }
    painting_free(&painting);
}

static int marks_along(const Painting *painting, Vec2 from, Vec2 to) {
    int marks = 0;
    for (int step = 0; step <= 40; step++)
        marks += is_marked(painting, vec2_lerp(from, to, step / 40.0));
    return marks;
}

TEST(lines_cross_a_junction_only_along_a_priority_road) {
    Painting signals = paint_world("crossroads", "rule=signals");
    assert_true(marks_along(&signals, (Vec2){30, 0}, (Vec2){42, 0}) > 0);
    assert_int_equal(marks_along(&signals, (Vec2){-6, 0}, (Vec2){6, 0}), 0);
    painting_free(&signals);
    Painting priority = paint_world("crossroads", "rule=priority");
    assert_true(marks_along(&priority, (Vec2){-6, 0}, (Vec2){6, 0}) > 0);
    assert_int_equal(marks_along(&priority, (Vec2){0, 1}, (Vec2){0, 6}), 0);
    painting_free(&priority);
}

static const Vehicle *run_until_one_waits_at_red(World *world) {
    for (int step = 0; step < 3000; step++) {
        world_step(world);
        ecs_each(Vehicle, vehicle, world->traffic->vehicles)
            if (vehicle->wait.reason == WAIT_CLOSED && vehicle->standing > 5)
                return vehicle;
    }
    fail_msg("nobody waits at the signals");
    return NULL;
}

static Sprite first_sprite(const World *world, const Footprints *footprints, Entity entity, double share) {
    Sprite sprites[MOST_BODIES];
    assert_true(sprites_of(world, footprints, entity, share, sprites) > 0);
    return sprites[0];
}

static double departed_opacity(const World *world, const Footprints *footprints, double share) {
    Sprite sprites[MOST_BODIES];
    assert_int_equal(sprites_of_departed(world, &footprints->departed.items[0], share, sprites), 1);
    return sprites[0].opacity;
}

TEST(a_car_at_red_stands_just_short_of_the_line_beside_a_red_signal) {
    Painting painting = paint_world("crossroads", "rule=signals");
    const Vehicle *car = run_until_one_waits_at_red(painting.world);
    Pose axle = vehicle_placement(car).pose;
    Vec2 nose = vec2_advance(axle.position, axle.direction, car->traveller.body.front);
    assert_int_equal(marks_along(&painting, axle.position, nose), 0);
    assert_true(marks_along(&painting, nose, vec2_advance(nose, axle.direction, 1.5)) > 0);
    const Junction *junction = map_junction(painting.world->map, vehicle_track(car)->next.items[0]->owner);
    unsigned lamps = 0;
    array_each(mark, &junction->marks)
        lamps |= mark->lane == vehicle_track(car) ? sign_lamps(junction, mark) : 0;
    assert_true(lamps & 1 << LAMP_CLOSED);
    assert_true(first_sprite(painting.world, &(Footprints){0}, car->entity, 1).lamps & 1 << LAMP_BRAKE);
    painting_free(&painting);
}

TEST(sprites_glide_from_one_step_to_exactly_the_next) {
    Painting painting = paint_world("ring", NULL);
    const Traffic *traffic = painting.world->traffic;
    for (int step = 0; step < 50; step++)
        world_step(painting.world);
    const Vehicle *vehicle = (const Vehicle *)(const void *)traffic->vehicles->values;
    assert_true(vehicle->speed > 1);
    Entity entity = vehicle->entity;
    Vec2 before = vehicle_placement(vehicle).pose.position;
    Footprints footprints = {0};
    footprints_take(&footprints, painting.world);
    world_step(painting.world);
    vehicle = vehicle_of(traffic, entity);
    Vec2 after = vehicle_placement(vehicle).pose.position;
    Vec2 early = first_sprite(painting.world, &footprints, entity, 0.25).placement.pose.position;
    assert_near(vec2_distance(before, early), vec2_distance(before, after) / 4, 1e-6);
    assert_true(vec2_equal(first_sprite(painting.world, &footprints, entity, 1).placement.pose.position, after));
    footprints_free(&footprints);
    painting_free(&painting);
}

TEST(a_vehicle_that_leaves_fades_away_within_a_second) {
    Painting painting = paint_world("ring", NULL);
    Traffic *traffic = painting.world->traffic;
    Footprints footprints = {0};
    footprints_take(&footprints, painting.world);
    traffic_finish(traffic, (Vehicle *)(void *)traffic->vehicles->values, OUTCOME_ARRIVED);
    world_step(painting.world);
    footprints_find_departed(&footprints, painting.world);
    assert_int_equal(footprints.departed.count, 1);
    assert_near(departed_opacity(painting.world, &footprints, 0), 1, 1e-9);
    assert_true(departed_opacity(painting.world, &footprints, 1) < 1);
    traffic->steps += steps_in(1);
    footprints_find_departed(&footprints, painting.world);
    assert_int_equal(footprints.departed.count, 0);
    footprints_free(&footprints);
    painting_free(&painting);
}

/* Chunks are culled by these bounds, so whatever lay outside them could vanish at the edge of the window. */
TEST(nothing_is_painted_beyond_its_bounds_at_any_zoom) {
    Painting painting = paint_world("town", NULL);
    Map *map = painting.world->map;
    const double tolerances[] = {CLOSE_TOLERANCE, 0.25, 2};
    for (int i = 0; i < COUNT_OF(tolerances); i++)
        array_each(entity, &map->stale_picture->members.entities) {
            Layers layers = {.tolerance = tolerances[i]};
            paint_entity(&(Painter){map, &painting.looks.palette, &layers}, *entity);
            Box promised = paint_bounds(map, *entity);
            array_each(layer, &layers.used) {
                Box all = box_union(promised, mesh_bounds(layer->mesh));
                assert_true(vec2_equal(all.low, promised.low) && vec2_equal(all.high, promised.high));
            }
            layers_free(&layers);
        }
    painting_free(&painting);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lane_and_turn_of_the_bundled_worlds_is_paved),
        cmocka_unit_test(every_lane_and_turn_of_real_junctions_is_paved),
        cmocka_unit_test(the_kerb_between_two_arms_is_an_arc_of_the_corner_radius),
        cmocka_unit_test(lines_cross_a_junction_only_along_a_priority_road),
        cmocka_unit_test(a_car_at_red_stands_just_short_of_the_line_beside_a_red_signal),
        cmocka_unit_test(sprites_glide_from_one_step_to_exactly_the_next),
        cmocka_unit_test(a_vehicle_that_leaves_fades_away_within_a_second),
        cmocka_unit_test(nothing_is_painted_beyond_its_bounds_at_any_zoom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
