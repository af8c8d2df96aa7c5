#version 330 core
// Places the pages of ground cover that are in view. Lengths are metres from the middle of the view.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texture_place;

uniform vec2 to_frame;

out vec2 from_centre;
out vec2 texel;

void main() {
    from_centre = position;
    texel = texture_place;
    gl_Position = vec4(position * to_frame, 0.0, 1.0);
}
