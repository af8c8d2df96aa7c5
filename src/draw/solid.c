#include "draw/solid.h"

#define AMBIENT_LIGHT 0.72
#define SKY_LIGHT 0.14
#define SUNLIGHT 0.42

/* Towards it: in the north-west, as on the map. */
static const Vec3 SUN = {-0.36, 0.48, 0.8};

static uint8_t channel_lit(uint8_t channel, double brightness) {
    return (uint8_t)clamp(channel * brightness, 0, UINT8_MAX);
}

Colour colour_lit(Colour colour, double brightness) {
    return (Colour){channel_lit(colour.red, brightness), channel_lit(colour.green, brightness),
                    channel_lit(colour.blue, brightness), colour.alpha};
}

Vec3 solid_shadow_of(Vec3 point) {
    return vec3_advance(point, SUN, -point.z / SUN.z);
}

void solid_triangle(Solid *solid, Vec3 first, Vec3 second, Vec3 third, Colour colour) {
    solid_vertex(solid, first, colour);
    solid_vertex(solid, second, colour);
    solid_vertex(solid, third, colour);
}

void solid_face(Solid *solid, Vec3 first, Vec3 second, Vec3 third, Colour colour) {
    Vec3 normal = vec3_unit(vec3_cross(vec3_subtract(second, first), vec3_subtract(third, first)));
    double brightness = AMBIENT_LIGHT + SKY_LIGHT * normal.z + SUNLIGHT * greater(vec3_dot(normal, SUN), 0);
    solid_triangle(solid, first, second, third, colour_lit(colour, brightness));
}

static Vec3 corner_of(Box3 box, int corner) {
    return (Vec3){corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                  corner & 4 ? box.high.z : box.low.z};
}

void solid_box_edges(Solid *solid, Box3 box, Colour colour) {
    enum { CORNERS = 8 };
    for (int corner = 0; corner < CORNERS; corner++)
        for (int axis = 1; axis < CORNERS; axis *= 2) {
            if (corner & axis)
                continue;
            solid_vertex(solid, corner_of(box, corner), colour);
            solid_vertex(solid, corner_of(box, corner | axis), colour);
        }
}
