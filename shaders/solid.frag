#version 330 core
// A solid's colour, which fades into the haze with distance. The ground is also mottled.

in vec3 place;
in vec4 ink;

uniform vec3 eye;
uniform vec3 haze;
uniform float visibility; // The distance at which little is left to see; 0 for no haze.
uniform float mottling;
uniform vec2 origin;

out vec4 fragment;

float patches(vec2 point) {
    return sin(point.x + 1.7 * sin(0.8 * point.y)) * sin(1.1 * point.y + 1.3 * sin(0.6 * point.x));
}

void main() {
    fragment = ink;
    if (mottling > 0.0) {
        vec2 point = origin + place.xy;
        fragment.rgb *= 1.0 + mottling * (vec3(1.4, 0.8, 0.6) * patches(point / 23.0) + 0.4 * patches(point.yx / 6.0));
    }
    if (visibility > 0.0) {
        float depth = distance(place, eye) / visibility;
        fragment.rgb = mix(haze, fragment.rgb, exp(-3.0 * depth * depth));
    }
}
