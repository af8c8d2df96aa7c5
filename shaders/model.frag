#version 330 core
// A model's parts are flat colours. Its shadow is a rounded box with an edge as soft as the shadow is long.

in vec4 ink;
in vec2 from_shadow_centre;
flat in vec2 shadow_half_size;

uniform float shadow_length;

out vec4 fragment;

void main() {
    fragment = ink;
    if (shadow_half_size.x > 0.0) {
        float corner_radius = 0.5 * min(shadow_half_size.x, shadow_half_size.y);
        vec2 beyond = abs(from_shadow_centre) - shadow_half_size + corner_radius;
        float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner_radius;
        fragment.a *= 1.0 - smoothstep(-shadow_length, shadow_length, outside);
    }
}
