#version 330 core
// Poses and colours one vertex of one instance of a model.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 pivot;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 lit_colour;
layout(location = 4) in vec2 role_and_channel;

layout(location = 5) in vec4 pose; // x and y from the middle of the view, heading, curvature.
layout(location = 6) in vec2 scale_and_bend;
layout(location = 7) in vec4 paint;
layout(location = 8) in float lamps;

uniform vec2 to_frame;
uniform vec2 shadow_centre;
uniform float shadow_length;

out vec4 ink;
out vec2 from_shadow_centre;
flat out vec2 shadow_half_size; // Zero except in a shadow.

// As in src/draw/model.h.
const int PAINT = 1;
const int LAMP = 2;
const int WHEEL = 3;
const int PLEAT = 4;
const int SHADOW = 5;

const vec2 SHADOW_DIRECTION = vec2(0.6, -0.8);
const vec4 SHADOW_COLOUR = vec4(0.04, 0.05, 0.1, 0.38);

vec2 rotate(vec2 point, vec2 direction) {
    return mat2(direction.x, direction.y, -direction.y, direction.x) * point;
}

// Ackermann steering: each wheel rolls at right angles to the line from the centre of the turn, (0, 1 / curvature).
vec2 steer(vec2 point, float curvature) {
    return pivot + rotate(point - pivot, normalize(vec2(1.0 - curvature * pivot.y, curvature * pivot.x)));
}

void main() {
    int role = int(role_and_channel.x);
    vec2 local = position;
    vec2 fall = vec2(0.0);
    ink = colour;
    from_shadow_centre = position;
    shadow_half_size = vec2(0.0);
    if (role == PAINT) {
        ink.rgb *= paint.rgb;
    } else if (role == LAMP && (int(lamps) >> int(role_and_channel.y) & 1) == 1) {
        ink = lit_colour;
    } else if (role == WHEEL) {
        local = steer(position, pose.w);
    } else if (role == PLEAT) {
        vec2 hitch = vec2(pivot.x, 0.0);
        float angle = pivot.y * scale_and_bend.y;
        local = hitch + rotate(position - hitch, vec2(cos(angle), sin(angle)));
    } else if (role == SHADOW) {
        local += shadow_centre;
        fall = SHADOW_DIRECTION * shadow_length;
        ink = SHADOW_COLOUR;
        shadow_half_size = pivot;
    }
    ink.a *= paint.a;
    vec2 from_centre = pose.xy + (rotate(local, vec2(cos(pose.z), sin(pose.z))) + fall) * scale_and_bend.x;
    gl_Position = vec4(from_centre * to_frame, 0.0, 1.0);
}
