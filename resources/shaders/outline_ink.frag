#include "pass.glsl"

uniform sampler2DRect source;
uniform vec3 cutColour;

out vec4 result; // Premultiplied.

void main() {
    vec3 cover = texelFetch(source, ivec2(gl_FragCoord.xy)).rgb;
    // Ink that covers half of a pixel gives mid-grey, as in a drawing program. In linear light, thin lines look pale.
    vec3 kept = linearFromSrgb(1.0 - cover);
    result = vec4(cover.z);
    result = mix(vec4(0.0, 0.0, 0.0, 1.0), result, kept.x);
    result = mix(vec4(cutColour, 1.0), result, kept.y);
}
