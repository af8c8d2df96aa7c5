#version 330 core
// Places a solid's vertices in perspective. Lengths are metres from the solid's origin.

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;

uniform mat4 to_clip;

out vec3 place;
out vec4 ink;

void main() {
    place = position;
    ink = colour;
    gl_Position = to_clip * vec4(position, 1.0);
}
