// A block of a visibility buffer, as one square point.
layout(location = 0) in vec2 middle; // Texels.
layout(location = 1) in int first;

uniform vec2 viewportSize;

flat out int firstCode;

void main() {
    firstCode = first;
    gl_Position = vec4(middle / viewportSize * 2.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 8.0;
#ifdef SECTIONS
    gl_ClipDistance[0] = gl_ClipDistance[1] = gl_ClipDistance[2] = 1.0;
    gl_ClipDistance[3] = gl_ClipDistance[4] = gl_ClipDistance[5] = 1.0;
#endif
}
