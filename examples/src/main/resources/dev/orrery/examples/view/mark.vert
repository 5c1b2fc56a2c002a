// Left, top, right and bottom, from the picture's top left.
layout(location = 0) in vec4 frame;

uniform vec2 size;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 || gl_VertexID == 2 ? frame.z : frame.x, gl_VertexID >= 2 ? frame.w : frame.y);
    gl_Position = vec4((floor(corner) + 0.5) / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
