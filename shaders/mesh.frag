#version 330 core
// Varies an ink's brightness by its material. Patterns are fixed to the world, so pieces that overlap join unseen, and
// each fades out before it is small enough to shimmer.

in vec2 from_centre;
in vec2 texel;
in vec4 ink;
flat in int ink_material;

uniform vec2 pattern_centre;
uniform float pixel_size;
uniform sampler2D glyph_atlas;
uniform sampler2D picture_atlas;

out vec4 fragment;

// As in src/draw/mesh.h.
const int FLAT = 0;
const int ASPHALT = 1;
const int PAVING = 2;
const int GRASS = 3;
const int WATER = 4;
const int RAILWAY = 5;
const int GLYPH = 6;
const int PICTURE = 7;

// Every pattern repeats after this many metres, so the size of a cell must be a power of two.
const float PERIOD = 4096.0;
const float SLAB_SIZE = 0.5;
const float JOINT_WIDTH = 0.02;
const float GAUGE = 1.5;
const float RAIL_WIDTH = 0.12;
const float SLEEPER_LENGTH = 2.4;
const float SLEEPER_WIDTH = 0.26;
const float SLEEPER_SPACING = 0.65;

// Shears a square grid so that its rows do not show. Whole numbers keep the period.
const mat2 SLANT = mat2(2.0, 1.0, -1.0, 2.0);

float random_at(ivec2 cell, int wrap) {
    uvec2 place = uvec2(cell & wrap);
    uint bits = place.x * 0x9E3779B1u + place.y * 0x85EBCA77u;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
    return float(int(bits)) / 2147483648.0;
}

float visibility(float feature_size) {
    return smoothstep(2.0, 6.0, feature_size / pixel_size);
}

// Smooth noise between -1 and 1, with features a little under half of `cell_size`.
float noise(vec2 place, float cell_size) {
    vec2 cells = SLANT * (place / cell_size);
    ivec2 cell = ivec2(floor(cells));
    vec2 blend = smoothstep(0.0, 1.0, fract(cells));
    int wrap = int(PERIOD / cell_size) - 1;
    float low = mix(random_at(cell, wrap), random_at(cell + ivec2(1, 0), wrap), blend.x);
    float high = mix(random_at(cell + ivec2(0, 1), wrap), random_at(cell + ivec2(1, 1), wrap), blend.x);
    return mix(low, high, blend.y) * visibility(cell_size / 2.0);
}

// Slabs of slightly different shades in staggered rows, with darker joints.
float slabs(vec2 place) {
    vec2 cells = place / SLAB_SIZE;
    cells.x += 0.5 * mod(floor(cells.y), 2.0);
    vec2 to_edge = (0.5 - abs(fract(cells) - 0.5)) * SLAB_SIZE;
    float blurred_width = JOINT_WIDTH + pixel_size;
    float joint = (1.0 - smoothstep(0.0, blurred_width, min(to_edge.x, to_edge.y))) * JOINT_WIDTH / blurred_width;
    float shade = random_at(ivec2(floor(cells)), int(PERIOD / SLAB_SIZE) - 1);
    return (0.012 * shade - 0.1 * joint) * visibility(SLAB_SIZE / 2.0);
}

// How much of a pixel is covered by a stripe whose middle is `away` from it.
float stripe(float away, float width) {
    return clamp((0.5 * (width + pixel_size) - abs(away)) / pixel_size, 0.0, min(width / pixel_size, 1.0));
}

// `place` is along the track and across it.
float rails(vec2 place) {
    float from_sleeper = (fract(place.x / SLEEPER_SPACING) - 0.5) * SLEEPER_SPACING;
    float sleeper = mix(SLEEPER_WIDTH / SLEEPER_SPACING, stripe(from_sleeper, SLEEPER_WIDTH), visibility(SLEEPER_SPACING));
    float rail = stripe(abs(place.y) - GAUGE / 2.0, RAIL_WIDTH);
    return mix(-0.17 * sleeper * stripe(place.y, SLEEPER_LENGTH), -0.55, rail);
}

// Two scales of noise. Sharing this code matters to software drivers, which run every branch.
float mottling(vec2 place) {
    vec2 sizes = vec2(256.0, 32.0);
    vec2 strengths = vec2(0.014, 0.008);
    if (ink_material == ASPHALT) {
        sizes = vec2(16.0, 0.25);
        strengths = vec2(0.025, 0.04);
    } else if (ink_material == PAVING) {
        sizes = vec2(16.0, 0.125);
        strengths = vec2(0.008, 0.008);
    } else if (ink_material == WATER) {
        place.y *= 3.0;
        sizes = vec2(128.0, 8.0);
        strengths = vec2(0.014, 0.014);
    }
    return strengths.x * noise(place, sizes.x) + strengths.y * noise(place, sizes.y);
}

void main() {
    fragment = ink;
    if (ink_material == GLYPH) {
        fragment.a *= textureLod(glyph_atlas, texel / vec2(textureSize(glyph_atlas, 0)), 0.0).r;
    } else if (ink_material == PICTURE) {
        fragment.rgb = textureLod(picture_atlas, texel / vec2(textureSize(picture_atlas, 0)), 0.0).rgb;
    } else if (ink_material == RAILWAY) {
        fragment.rgb *= 1.0 + rails(texel);
    } else if (ink_material != FLAT) {
        vec2 place = pattern_centre + from_centre;
        fragment.rgb *= 1.0 + mottling(place) + (ink_material == PAVING ? slabs(place) : 0.0);
    }
}
