#include "render/sky_picture.h"

#include "draw/stroke.h"
#include "paint/painter.h"
#include "paint/scenery.h"
#include "render/solids.h"

#define LEAST_SPAN_ABOVE 9.0 /* logical pixels across a bird of the usual size; from further away it is enlarged */
#define LEAST_SPAN_AHEAD 7.0 /* likewise, at the middle of a view in perspective */
#define USUAL_WINGSPAN 0.4   /* m */
#define MOST_ENLARGEMENT 6.5
#define SHADOW_PER_HEIGHT 0.2
#define NEARNESS_PER_HEIGHT 0.006 /* by which a bird looks larger from above */
#define VIEW_MARGIN 30.0          /* m */
#define CLEAR_DISTANCE 380.0      /* m beyond twice the camera's distance, at which the haze closes in */
#define HORIZON 12.0              /* times that */

enum { DOME_SIDES = 24 };

static const Colour HAZE = {0xe4, 0xed, 0xef, UINT8_MAX};
static const Colour ZENITH = {0x86, 0xb6, 0xe4, UINT8_MAX};
static const Colour MEADOW = {0xa9, 0xc5, 0x84, UINT8_MAX};
static const Colour BIRD_SHADOW = {0x0a, 0x0d, 0x1a, 0x3c};

struct SkyPicture {
    Renderer *renderer;
    Sky *sky;
    Solid birds, lines, passing;
    Mesh flat;
    Octree octree;
    /* Made for the first view in perspective. */
    SolidBuffer *scenery, *shadows, *stream;
    int surveys; /* of the habitat, when the first two were filled */
};

SkyPicture *sky_picture_create(Renderer *renderer, Sky *sky) {
    SkyPicture *picture = NEW(SkyPicture);
    picture->renderer = renderer;
    picture->sky = sky;
    return picture;
}

void sky_picture_destroy(SkyPicture *picture) {
    array_free(&picture->birds.vertices);
    array_free(&picture->lines.vertices);
    array_free(&picture->passing.vertices);
    mesh_free(&picture->flat);
    octree_free(&picture->octree);
    solid_buffer_destroy(picture->scenery);
    solid_buffer_destroy(picture->shadows);
    solid_buffer_destroy(picture->stream);
    free(picture);
}

/* A large bird is enlarged less than a small one, but stays the larger. */
static double shown_wingspan(const Camera *camera, double wingspan) {
    double least = (camera->tilt > 0 ? LEAST_SPAN_AHEAD : LEAST_SPAN_ABOVE) / camera->pixels_per_metre;
    return greater(wingspan, lesser(least, MOST_ENLARGEMENT * USUAL_WINGSPAN) * sqrt(wingspan / USUAL_WINGSPAN));
}

static void paint_flocks(SkyPicture *picture, const Camera *camera, double share, FlockGuides guides) {
    double time = traffic_time(picture->sky->physics->traffic) + (share - 1) * STEP_SECONDS;
    Box view = box_grow(camera_visible(camera), VIEW_MARGIN);
    solid_clear(&picture->birds, camera->centre);
    solid_clear(&picture->lines, camera->centre);
    array_each(flock, &picture->sky->flocks) {
        double wingspan = shown_wingspan(camera, flock->species.wingspan);
        for (int i = 0; i < flock->birds.count; i++) {
            Vec3 place = bird_place(&flock->birds.items[i], share);
            if (camera->tilt > 0)
                paint_bird(&picture->birds, flock, i, place, time, wingspan);
            else if (box_contains(view, vec3_flat(place)))
                paint_bird(&picture->birds, flock, i, place, time,
                           wingspan * lesser(1 + NEARNESS_PER_HEIGHT * place.z, 2));
        }
        paint_flock_guides(&picture->lines, flock, guides, share, &picture->octree);
    }
}

static void flatten(Mesh *mesh, const Solid *solid, bool as_shadow) {
    int first = mesh->vertices.count;
    for (int i = 0; i < solid->vertices.count; i++) {
        Vec3 point = solid_point(solid, i);
        Vec2 fall = shadow_fall(as_shadow ? SHADOW_PER_HEIGHT * point.z : 0);
        Ink ink = {as_shadow ? BIRD_SHADOW : solid->vertices.items[i].colour, MATERIAL_FLAT};
        mesh_vertex(mesh, vec2_add(vec3_flat(point), fall), (Vec2){0, 0}, ink);
    }
    for (int i = first; i < mesh->vertices.count; i += 3)
        mesh_triangle(mesh, i, i + 1, i + 2);
}

static void draw_from_above(SkyPicture *picture, const Camera *camera) {
    const Solid *lines = &picture->lines;
    mesh_clear(&picture->flat);
    picture->flat.origin = camera->centre;
    flatten(&picture->flat, &picture->birds, true);
    for (int i = 0; i < lines->vertices.count; i += 2)
        stroke_line(&picture->flat, vec3_flat(solid_point(lines, i)), vec3_flat(solid_point(lines, i + 1)),
                    (Stroke){.ink = {lines->vertices.items[i + 1].colour}, .width = 1 / camera->pixels_per_metre});
    flatten(&picture->flat, &picture->birds, false);
    renderer_draw_world(picture->renderer, &picture->flat);
}

static void follow_habitat(SkyPicture *picture, Vec2 origin) {
    if (!picture->stream) {
        picture->scenery = solid_buffer_create(picture->renderer);
        picture->shadows = solid_buffer_create(picture->renderer);
        picture->stream = solid_buffer_create(picture->renderer);
    }
    const Habitat *habitat = sky_habitat(picture->sky);
    if (picture->surveys == habitat->surveys)
        return;
    picture->surveys = habitat->surveys;
    Solid scenery = {.origin = origin};
    Solid shadows = {.origin = origin};
    paint_scenery(&scenery, &shadows, habitat);
    solid_buffer_fill(picture->scenery, &scenery);
    solid_buffer_fill(picture->shadows, &shadows);
    array_free(&scenery.vertices);
    array_free(&shadows.vertices);
}

static Vec3 on_horizon(const Eye *eye, int side, double distance) {
    return vec3_above(vec2_advance(vec3_flat(eye->position), vec2_from_angle(2 * M_PI * side / DOME_SIDES), distance),
                      0);
}

/* A cone whose apex is over or under the eye, and whose rim is the horizon. */
static void make_cone(Solid *solid, const Eye *eye, double radius, double height, Colour apex, Colour rim) {
    solid_clear(solid, vec3_flat(eye->position));
    for (int side = 0; side < DOME_SIDES; side++) {
        solid_vertex(solid, vec3_above(vec3_flat(eye->position), height), apex);
        solid_vertex(solid, on_horizon(eye, side, radius), rim);
        solid_vertex(solid, on_horizon(eye, side + 1, radius), rim);
    }
}

static void make_bird_shadows(Solid *shadows, const Solid *birds) {
    solid_clear(shadows, birds->origin);
    for (int i = 0; i < birds->vertices.count; i++)
        solid_vertex(shadows, solid_shadow_of(solid_point(birds, i)), BIRD_SHADOW);
}

static void draw_once(const SkyPicture *picture, const Solid *solid, const Eye *eye, SolidStyle style) {
    solid_buffer_fill(picture->stream, solid);
    solid_buffer_draw(picture->stream, eye, style);
}

static void draw_in_perspective(SkyPicture *picture, const Camera *camera) {
    Eye eye = eye_of(camera);
    double visibility = 2 * eye.distance + CLEAR_DISTANCE;
    SolidStyle hazy = {.haze = HAZE, .visibility = visibility};
    SolidStyle closed = {.is_closed = true, .haze = HAZE, .visibility = visibility};
    SolidStyle flat = {.is_backdrop = true, .haze = HAZE, .visibility = visibility};
    SolidStyle meadow = {.is_backdrop = true, .haze = HAZE, .visibility = visibility, .mottling = 0.045};
    follow_habitat(picture, camera->centre);
    solids_begin(picture->renderer);
    make_cone(&picture->passing, &eye, HORIZON * visibility, 0.3 * HORIZON * visibility, ZENITH, HAZE);
    draw_once(picture, &picture->passing, &eye, (SolidStyle){.is_backdrop = true});
    make_cone(&picture->passing, &eye, HORIZON * visibility, 0, MEADOW, MEADOW);
    draw_once(picture, &picture->passing, &eye, meadow);
    solid_buffer_draw(picture->shadows, &eye, flat);
    make_bird_shadows(&picture->passing, &picture->birds);
    draw_once(picture, &picture->passing, &eye, flat);
    solid_buffer_draw(picture->scenery, &eye, closed);
    draw_once(picture, &picture->birds, &eye, hazy);
    draw_once(picture, &picture->lines, &eye, (SolidStyle){.is_lines = true});
    solids_end();
}

void sky_picture_draw(SkyPicture *picture, const Camera *camera, double share, FlockGuides guides) {
    paint_flocks(picture, camera, share, guides);
    if (camera->tilt > 0)
        draw_in_perspective(picture, camera);
    else if (picture->sky->flocks.count > 0)
        draw_from_above(picture, camera);
}
