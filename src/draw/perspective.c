#include "draw/perspective.h"

#define FIELD_OF_VIEW (45 * DEGREE) /* from top to bottom */
#define LOWEST_EYE 1.7              /* m */
#define NEAREST_SHARE 0.02          /* of the distance; nothing nearer is seen */

Eye eye_of(const Camera *camera) {
    double focal_length = camera->viewport.y / 2 / tan(FIELD_OF_VIEW / 2);
    double distance = focal_length / camera->pixels_per_metre;
    Vec2 ahead = vec2_left(vec2_from_angle(camera->bearing));
    double rise = greater(cos(camera->tilt), (LOWEST_EYE - camera->height) / distance);
    rise = lesser(rise, 1);
    Vec3 forward = vec3_above(vec2_scale(ahead, sqrt(1 - square(rise))), -rise);
    Vec3 right = {ahead.y, -ahead.x, 0};
    return (Eye){.position = vec3_advance(vec3_above(camera->centre, camera->height), forward, -distance),
                 .right = right,
                 .up = vec3_cross(right, forward),
                 .forward = forward,
                 .focal_length = focal_length,
                 .distance = distance,
                 .viewport = camera->viewport};
}

Vec3 eye_to_space(const Eye *eye, Vec2 screen, double depth) {
    Vec3 ray = vec3_advance(eye->forward, eye->right, (screen.x - eye->viewport.x / 2) / eye->focal_length);
    ray = vec3_advance(ray, eye->up, (eye->viewport.y / 2 - screen.y) / eye->focal_length);
    return vec3_advance(eye->position, ray, depth);
}

/* The far plane is at infinity. */
void eye_matrix(const Eye *eye, Vec3 origin, float matrix[16]) {
    const Vec3 rows[] = {vec3_scale(eye->right, 2 * eye->focal_length / eye->viewport.x),
                         vec3_scale(eye->up, 2 * eye->focal_length / eye->viewport.y), eye->forward, eye->forward};
    const double shifts[] = {0, 0, -2 * NEAREST_SHARE * eye->distance, 0};
    for (int row = 0; row < COUNT_OF(rows); row++) {
        matrix[row] = (float)rows[row].x;
        matrix[4 + row] = (float)rows[row].y;
        matrix[8 + row] = (float)rows[row].z;
        matrix[12 + row] = (float)(vec3_dot(rows[row], vec3_subtract(origin, eye->position)) + shifts[row]);
    }
}
