#version 330 core
// The fluid's kernels, which src/fluid/device.h lists and src/fluid/kernels.h explains. The program is built once for
// each, with KERNEL defined as its name. Each function gives the value of one cell.

const int RIM = 2;
const float WHOLLY_OPEN = 64.0, FACE_HELD = 1.0, TINY = 1e-30;
const ivec2 EAST = ivec2(1, 0), NORTH = ivec2(0, 1);

uniform sampler2D in0, in1, in2, in3;
uniform usampler2D mask0, mask1;
uniform vec4 numbers;
uniform ivec2 along; // to the next face along the axis; zero for cells
uniform ivec2 size;
uniform bvec2 wraps;
uniform vec4 ghost_scale, ghost_offset; // west, east, south, north

out float result;

float at(sampler2D plane, ivec2 cell) {
    return texelFetch(plane, cell + RIM, 0).r;
}

float byte_at(usampler2D plane, ivec2 cell) {
    return float(texelFetch(plane, cell + RIM, 0).r);
}

// Advection

float mean_of_four(sampler2D plane, ivec2 cell, ivec2 first, ivec2 second) {
    return 0.25 * (at(plane, cell) + at(plane, cell + first) + at(plane, cell + second) +
                   at(plane, cell + first + second));
}

vec2 follow_flow(ivec2 cell, float reach) {
    vec2 velocity = vec2(mean_of_four(in1, cell, (1 - along.x) * EAST, -along.y * NORTH),
                         mean_of_four(in2, cell, (1 - along.y) * NORTH, -along.x * EAST));
    vec2 place = vec2(cell) + reach * velocity;
    place += vec2(wraps) * vec2(size) * (vec2(lessThan(place, vec2(0.0))) - vec2(greaterThan(place, vec2(size))));
    return clamp(place, vec2(-1.0), vec2(size));
}

vec4 corners(sampler2D plane, vec2 place) {
    ivec2 cell = ivec2(floor(place));
    return vec4(at(plane, cell), at(plane, cell + EAST), at(plane, cell + NORTH), at(plane, cell + EAST + NORTH));
}

// The texture unit's own blending has only 8 bits to a cell.
float between(sampler2D plane, vec2 place) {
    vec4 values = corners(plane, place);
    vec2 rows = mix(values.xz, values.yw, fract(place.x));
    return mix(rows.x, rows.y, fract(place.y));
}

float advect(ivec2 cell) {
    return between(in0, follow_flow(cell, -numbers[0]));
}

float sharpen(ivec2 cell) {
    vec4 source = corners(in0, follow_flow(cell, -numbers[0]));
    float returned = between(in3, follow_flow(cell, numbers[0]));
    vec2 low = min(source.xy, source.zw), high = max(source.xy, source.zw);
    return clamp(at(in3, cell) + 0.5 * (at(in0, cell) - returned), min(low.x, low.y), max(high.x, high.y));
}

// Forces

float curl(ivec2 cell) {
    float v_gain = at(in1, cell + EAST) + at(in1, cell + NORTH + EAST) - at(in1, cell - EAST) -
                   at(in1, cell + NORTH - EAST);
    float u_gain = at(in0, cell + NORTH) + at(in0, cell + NORTH + EAST) - at(in0, cell - NORTH) -
                   at(in0, cell - NORTH + EAST);
    return 0.25 * (v_gain - u_gain);
}

float confine(ivec2 cell) {
    ivec2 behind = cell - along, across = along.yx;
    vec2 slope = vec2(abs(at(in1, cell)) - abs(at(in1, behind)),
                      0.25 * (abs(at(in1, cell + across)) + abs(at(in1, behind + across)) -
                              abs(at(in1, cell - across)) - abs(at(in1, behind - across))));
    float spin = 0.5 * (at(in1, cell) + at(in1, behind));
    return at(in0, cell) + numbers[0] * spin * (slope.y / sqrt(dot(slope, slope) + TINY));
}

float lift(ivec2 cell) {
    return at(in0, cell) + 0.5 * numbers[0] * (at(in1, cell) + at(in1, cell - along));
}

float push(ivec2 cell) {
    float rise = at(in1, cell) - at(in1, cell - along);
    float velocity = numbers[0] * at(in0, cell) + (1.0 - numbers[0]) * numbers[1] - numbers[2] * rise;
    float face = byte_at(mask0, cell);
    return face > FACE_HELD ? clamp(velocity, -numbers[3], numbers[3]) : face > 0.0 ? numbers[1] : 0.0;
}

// Diffusion

vec4 gains_around(ivec2 cell) {
    return vec4(at(in0, cell - EAST), at(in0, cell + EAST), at(in0, cell - NORTH), at(in0, cell + NORTH)) -
           at(in0, cell);
}

float next_stage(ivec2 cell, vec4 weights) {
    return numbers[0] * at(in0, cell) + numbers[1] * at(in1, cell) + numbers[2] * dot(weights, gains_around(cell));
}

float shear(ivec2 cell) {
    return byte_at(mask0, cell) > FACE_HELD ? next_stage(cell, vec4(1.0)) : at(in0, cell);
}

float spread(ivec2 cell) {
    vec4 open = vec4(byte_at(mask0, cell - EAST), byte_at(mask0, cell + EAST), byte_at(mask0, cell - NORTH),
                     byte_at(mask0, cell + NORTH));
    return byte_at(mask0, cell) * next_stage(cell, open);
}

// Pressure

vec4 weights_at(ivec2 cell) {
    return vec4(byte_at(mask0, cell), byte_at(mask0, cell + EAST), byte_at(mask1, cell), byte_at(mask1, cell + NORTH));
}

float compliance(ivec2 cell) {
    return WHOLLY_OPEN * numbers[0] / max(dot(weights_at(cell), vec4(1.0)), 1.0);
}

float inflow(ivec2 cell) {
    return (at(in0, cell) - at(in0, cell + EAST)) + (at(in1, cell) - at(in1, cell + NORTH));
}

float outflow(ivec2 cell) {
    return -dot(weights_at(cell), gains_around(cell)) / WHOLLY_OPEN;
}

float residual(ivec2 cell) {
    return at(in1, cell) - outflow(cell);
}

float guess(ivec2 cell) {
    return compliance(cell) * at(in0, cell);
}

float relax(ivec2 cell) {
    return at(in0, cell) + compliance(cell) * residual(cell);
}

float coarsen(ivec2 cell) {
    return 4.0 * mean_of_four(in0, 2 * cell, EAST, NORTH);
}

float refine(ivec2 cell) {
    return at(in0, cell) + at(in1, cell / 2);
}

float blend(ivec2 cell) {
    return numbers[0] * at(in0, cell) + numbers[1] * at(in1, cell);
}

float mask(ivec2 cell) {
    return byte_at(mask0, cell) > 0.0 ? numbers[0] * at(in0, cell) + numbers[1] : 0.0;
}

// Transport that loses nothing

float courant(sampler2D velocity, ivec2 cell) {
    return clamp(numbers[0] * at(velocity, cell), -0.5, 0.5);
}

float flux(ivec2 cell) {
    float moved = courant(in1, cell);
    ivec2 onward = moved > 0.0 ? along : -along;
    ivec2 source = moved > 0.0 ? cell - along : cell;
    float upwind = at(in0, source);
    float rise = at(in0, source + onward) - upwind;
    float earlier_rise = upwind - at(in0, source - onward);
    float share = abs(earlier_rise) / (abs(rise) + abs(earlier_rise) + TINY);
    return moved * (upwind + (1.0 - abs(moved)) * (rise * earlier_rise > 0.0 ? rise * share : 0.0));
}

float drift(ivec2 cell) {
    float squeeze = courant(in2, cell) - courant(in2, cell + EAST);
    return at(in0, cell) * (1.0 - squeeze) + (at(in1, cell) - at(in1, cell + EAST));
}

float gather(ivec2 cell) {
    return at(in0, cell) + ((at(in1, cell) - at(in1, cell + EAST)) + (at(in2, cell) - at(in2, cell + NORTH)));
}

#ifdef REDUCTION

float add_value(float so_far, ivec2 cell) {
    return so_far + at(in0, cell);
}

float add_product(float so_far, ivec2 cell) {
    return so_far + at(in0, cell) * at(in1, cell);
}

float keep_largest(float so_far, ivec2 cell) {
    return max(so_far, abs(at(in0, cell)));
}

// Each fragment takes one row.
void main() {
    result = 0.0;
    for (ivec2 cell = ivec2(0, gl_FragCoord.x); cell.x < size.x; cell.x++)
        result = REDUCTION(result, cell);
}

#else

// A ghost works out the value that it depends on for itself.
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy) - RIM;
    ivec2 source = clamp(cell, ivec2(0), size - 1);
    source += ivec2(wraps) * ((cell + RIM * size) % size - source);
    result = KERNEL(source);
    if (!wraps.x && cell.x != source.x)
        result = cell.x < 0 ? ghost_scale[0] * result + ghost_offset[0] : ghost_scale[1] * result + ghost_offset[1];
    if (!wraps.y && cell.y != source.y)
        result = cell.y < 0 ? ghost_scale[2] * result + ghost_offset[2] : ghost_scale[3] * result + ghost_offset[3];
}

#endif
