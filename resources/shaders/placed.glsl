// Ends a vertex shader.
#include "pass.glsl"

uniform vec4 sections[6];
out vec3 position;
invariant gl_Position; // Two programs draw the depths and the colours of one surface.

void place(vec3 near) {
    position = near;
    gl_Position = clipFromNear * vec4(near, 1.0);
#ifdef SECTIONS
    vec4 point = vec4(near, 1.0);
    gl_ClipDistance[0] = dot(sections[0], point);
    gl_ClipDistance[1] = dot(sections[1], point);
    gl_ClipDistance[2] = dot(sections[2], point);
    gl_ClipDistance[3] = dot(sections[3], point);
    gl_ClipDistance[4] = dot(sections[4], point);
    gl_ClipDistance[5] = dot(sections[5], point);
#endif
}
