#version 330 core
// Places a mesh's vertices. Lengths are metres in the world and logical pixels on the screen.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texture_place;
layout(location = 2) in vec4 colour;
layout(location = 3) in float material;
layout(location = 4) in vec2 chunk;

uniform vec2 origin; // From the middle of the view.
uniform vec2 origin_chunk;
uniform float chunk_size;
uniform vec2 to_frame;

out vec2 from_centre;
out vec2 texel;
out vec4 ink;
flat out int ink_material;

void main() {
    from_centre = position + ((chunk - origin_chunk) * chunk_size + origin);
    texel = texture_place;
    ink = colour;
    ink_material = int(material);
    gl_Position = vec4(from_centre * to_frame, 0.0, 1.0);
}
