#include "draw/camera.h"

static const double FEWEST_PIXELS_PER_METRE = 0.005;
static const double MOST_PIXELS_PER_METRE = 200;
static const double ORBIT_PER_PIXEL = 0.004; /* rad */
static const double TOLERANCE_IN_PIXELS = 0.25;

Vec2 camera_to_screen(const Camera *camera, Vec2 world) {
    Vec2 offset = vec2_scale(vec2_subtract(world, camera->centre), camera->pixels_per_metre);
    return (Vec2){camera->viewport.x / 2 + offset.x, camera->viewport.y / 2 - offset.y};
}

Vec2 camera_to_world(const Camera *camera, Vec2 screen) {
    Vec2 offset = {screen.x - camera->viewport.x / 2, camera->viewport.y / 2 - screen.y};
    return vec2_advance(camera->centre, offset, 1 / camera->pixels_per_metre);
}

Box camera_visible(const Camera *camera) {
    Vec2 reach = vec2_scale(camera->viewport, 0.5 / camera->pixels_per_metre);
    return (Box){vec2_subtract(camera->centre, reach), vec2_add(camera->centre, reach)};
}

double camera_tolerance(const Camera *camera, double quality) {
    return TOLERANCE_IN_PIXELS / (camera->pixels_per_metre * camera->density * quality);
}

void camera_pan(Camera *camera, Vec2 drag) {
    if (camera->tilt > 0) {
        camera->bearing = angle_wrap(camera->bearing - ORBIT_PER_PIXEL * drag.x);
        camera->tilt = clamp(camera->tilt - ORBIT_PER_PIXEL * drag.y, ORBIT_PER_PIXEL, CAMERA_MOST_TILT);
        return;
    }
    camera->centre = vec2_advance(camera->centre, (Vec2){-drag.x, drag.y}, 1 / camera->pixels_per_metre);
}

static void set_zoom(Camera *camera, double pixels_per_metre) {
    camera->pixels_per_metre = clamp(pixels_per_metre, FEWEST_PIXELS_PER_METRE, MOST_PIXELS_PER_METRE);
}

void camera_zoom(Camera *camera, Vec2 screen, double factor) {
    Vec2 held = camera_to_world(camera, screen);
    set_zoom(camera, camera->pixels_per_metre * factor);
    if (camera->tilt == 0)
        camera->centre = vec2_add(camera->centre, vec2_subtract(held, camera_to_world(camera, screen)));
}

void camera_fit(Camera *camera, Box box, double margin) {
    if (box_is_empty(box))
        return;
    Vec2 size = vec2_subtract(box.high, box.low);
    Vec2 room = {greater(camera->viewport.x - 2 * margin, 1), greater(camera->viewport.y - 2 * margin, 1)};
    camera->centre = box_centre(box);
    set_zoom(camera, lesser(room.x / size.x, room.y / size.y));
}
