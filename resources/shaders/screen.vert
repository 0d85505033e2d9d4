// One triangle over the whole viewport, at the far plane.
out vec2 share; // 0 to 1, from the bottom left.

void main() {
    share = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(share * 2.0 - 1.0, 1.0, 1.0);
}
