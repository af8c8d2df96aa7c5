#version 330 core
// Colours a fluid: its dyes as light, or one field by a scale of shades. It is built with SHOW defined as which.

const int GLOW = 0, DYE = 1, SPEED = 2, PRESSURE = 3, CURL = 4;
const int MOST_SHADES = 12;
const vec3 DARKNESS = vec3(0.055, 0.065, 0.095);

uniform sampler2D u, v, solid, first, second, third;
uniform vec2 size;
uniform float cell;
uniform float lag; // Seconds from the fluid's own time to the one that is shown.
uniform float scale;
uniform int count;
uniform bool blends;
uniform vec4 colours[MOST_SHADES];
uniform float limits[MOST_SHADES];
uniform vec4 wall;

in vec2 place;
out vec4 colour;

// `face` is how far its values lie to the west and south of the cells' middles.
float at(sampler2D plane, vec2 point, vec2 face) {
    return textureLod(plane, clamp(point + face, vec2(0.5), size - 0.5 + 2.0 * face) / (size + 1.0), 0.0).r;
}

float at(sampler2D plane, vec2 point) {
    return at(plane, point, vec2(0.0));
}

vec2 velocity_at(vec2 point) {
    return vec2(at(u, point, vec2(0.5, 0.0)), at(v, point, vec2(0.0, 0.5)));
}

float solidity_at(vec2 point) {
    return 255.0 * at(solid, point);
}

float curl_at(vec2 point) {
    const vec2 east = vec2(0.5, 0.0), north = vec2(0.0, 0.5);
    return (at(v, point + east, north) - at(v, point - east, north) - at(u, point + north, east) +
            at(u, point - north, east)) / cell;
}

vec4 shade_of(float value) {
    float blur = max(fwidth(value), 1e-20);
    vec4 shade = colours[0];
    for (int i = 1; i < count; i++) {
        float past = value - limits[i - 1];
        shade = mix(shade, colours[i], clamp(blends ? past / (limits[i] - limits[i - 1]) : 0.5 + past / blur, 0.0, 1.0));
    }
    return shade;
}

void main() {
    // The picture is carried along the flow, so it moves smoothly between steps.
    vec2 point = place - velocity_at(place) * (lag / cell);
    float solidity = solidity_at(place);
    // Solid cells hold zeros, which are no part of the fluid beside them.
    float gain = scale / max(1.0 - solidity_at(point), 0.1);
    if (SHOW == GLOW) {
        vec3 dyes = max(gain * vec3(at(first, point), at(second, point), at(third, point)), 0.0);
        float most = max(max(dyes.r, dyes.g), max(dyes.b, 1e-6));
        vec3 light = mix(dyes / most * (1.0 - exp(-most)), 1.0 - exp(-dyes), 0.5);
        colour = vec4(mix(DARKNESS, vec3(1.0), pow(light, vec3(0.8))), 1.0);
    } else if (SHOW == SPEED) {
        colour = shade_of(scale * length(velocity_at(point)));
    } else if (SHOW == CURL) {
        colour = shade_of(scale * curl_at(point));
    } else {
        colour = shade_of(gain * at(first, point));
    }
    float cover = wall.a * clamp(0.5 + (solidity - 0.5) / max(fwidth(solidity), 1e-3), 0.0, 1.0);
    colour.a *= 1.0 - (1.0 - wall.a) * smoothstep(0.3, 0.9, solidity);
    colour = mix(colour, vec4(wall.rgb, 1.0), cover);
}
