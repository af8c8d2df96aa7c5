#version 330 core
// Blends the four layers of the splat map. Grass is whatever the map has drawn beneath, so its weight lets that through.

in vec2 from_centre;
in vec2 texel;

uniform sampler2D splats; // Grass, scrub, earth and water.
uniform vec3 colours[3];  // Of all but grass.
uniform vec2 pattern_centre;
uniform float pixel_size;

out vec4 fragment;

// The pattern repeats as those of mesh.frag do.
const float PERIOD = 4096.0;
const float TUFT_SIZE = 2.0;
const float RAGGEDNESS = 0.6;
const mat2 SLANT = mat2(2.0, 1.0, -1.0, 2.0);

float random_at(ivec2 cell) {
    uvec2 place = uvec2(cell & (int(PERIOD / TUFT_SIZE) - 1));
    uint bits = place.x * 0x9E3779B1u + place.y * 0x85EBCA77u;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return float(int(bits)) / 2147483648.0;
}

// Smooth noise between -1 and 1, which fades out before it is small enough to shimmer.
float tufts(vec2 place) {
    vec2 cells = SLANT * (place / TUFT_SIZE);
    ivec2 cell = ivec2(floor(cells));
    vec2 blend = smoothstep(0.0, 1.0, fract(cells));
    float low = mix(random_at(cell), random_at(cell + ivec2(1, 0)), blend.x);
    float high = mix(random_at(cell + ivec2(0, 1)), random_at(cell + ivec2(1, 1)), blend.x);
    return mix(low, high, blend.y) * smoothstep(3.0, 10.0, TUFT_SIZE / pixel_size);
}

void main() {
    vec4 weights = texture(splats, texel / vec2(textureSize(splats, 0)));
    float tuft = tufts(pattern_centre + from_centre);
    // Water has a shore, where the others thin out in tufts.
    float shore = max(fwidth(weights.a), 0.02);
    float water = max(smoothstep(0.5 - shore, 0.5 + shore, weights.a), 0.7 * weights.a * weights.a);
    vec3 land = weights.rgb * (1.0 + RAGGEDNESS * tuft * vec3(0.0, 0.6, -1.0));
    land *= (1.0 - water) / max(land.r + land.g + land.b, 1e-4);
    float opacity = land.g + land.b + water;
    vec3 colour = (land.g * colours[0] + land.b * colours[1]) * (1.0 + 0.015 * tuft) + water * colours[2];
    fragment = vec4(colour / max(opacity, 1e-4), opacity);
}
