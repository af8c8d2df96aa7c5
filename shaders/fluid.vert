#version 330 core
// The four corners of a fluid.

uniform vec2 origin; // Its south-west corner, from the middle of the view.
uniform vec2 size;   // In cells.
uniform float cell;
uniform vec2 to_frame;

out vec2 place; // In cells.

void main() {
    place = size * vec2(gl_VertexID % 2, gl_VertexID / 2);
    gl_Position = vec4((origin + cell * place) * to_frame, 0.0, 1.0);
}
