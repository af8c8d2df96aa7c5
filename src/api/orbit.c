#include "api/orbit.h"

#include "draw/perspective.h"

const Record ORBIT_RECORD = {
    "byway.Orbit", "",
    (const Field[]){
        {"tilt?", AS_NUMBER, offsetof(Camera, tilt),
         "From straight down. Above 0 the view is in perspective, and shows only birds, trees and "
         "buildings; to pan then orbits.",
         0, CAMERA_MOST_TILT, NULL},
        {"bearing?", AS_NUMBER, offsetof(Camera, bearing), "That it faces, anticlockwise from north.", -1e9, 1e9, NULL},
        {"height?", AS_NUMBER, offsetof(Camera, height), "Of the point that it looks at.", 0, 1e4, NULL},
        {0}}};

const Record GUIDES_RECORD = {
    "byway.FlockGuides", "",
    (const Field[]){
        {"octree?", AS_BOOLEAN, offsetof(FlockGuides, octree), .about = "Its cells that hold a bird."},
        {"leaders?", AS_BOOLEAN, offsetof(FlockGuides, leaders), .about = "A line from each bird to its own."},
        {0}}};

int view_orbit(lua_State *lua) {
    Camera camera = screen_of(lua)->camera;
    record_read(lua, 1, &ORBIT_RECORD, &camera);
    screen_of(lua)->camera = camera;
    return GIVE_NUMBERS(lua, camera.tilt, camera.bearing, camera.height);
}

int view_to_space(lua_State *lua) {
    const Camera *camera = &screen_of(lua)->camera;
    Vec2 pixel = point_arguments(lua, 1);
    Eye eye = eye_of(camera);
    Vec3 point =
        camera->tilt > 0 ? eye_to_space(&eye, pixel, eye.distance) : vec3_above(camera_to_world(camera, pixel), 0);
    return GIVE_NUMBERS(lua, point.x, point.y, point.z);
}

int view_show_guides(lua_State *lua) {
    record_read(lua, 1, &GUIDES_RECORD, &drawn_screen(lua)->flock_guides);
    return 0;
}
