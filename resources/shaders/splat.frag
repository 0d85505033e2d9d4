// A splat is as opaque as it is dense at the densest point of the fragment's ray, and lies at that point.
#include "pass.glsl"

uniform vec4 sections[6];
uniform int sectionCount;
uniform float faintest;
#ifdef MULTISAMPLED
uniform sampler2DMS frontDepths;
#else
uniform sampler2D frontDepths;
#endif

in vec3 position;
in vec2 offset;
flat in vec4 tint;
flat in vec2 closeness;

out vec4 colour; // Premultiplied display values, or depth.

void main() {
    // In unit space the eye, the centre and the fragment make a right triangle, and the densest point is the foot of
    // its altitude: this share of the way from the eye.
    float aside = dot(offset, offset);
    float share = 1.0 / (1.0 + aside * closeness.x);
    float opacity = min(tint.a * (exp(-0.5 * aside * share) - closeness.y), 0.99);
    if (!(opacity >= faintest))
        discard;
    vec3 densest = position * share;

#ifdef SECTIONS
    for (int index = 0; index < sectionCount; ++index)
        if (dot(sections[index], vec4(densest, 1.0)) < 0.0)
            discard;
#endif
#ifdef RANGE
    float reach = depthAxis == vec3(0.0) ? distance(densest, cameraPosition) : dot(densest, depthAxis);
    if (reach < cameraRange.x || reach > cameraRange.y)
        discard;
#endif
#ifdef SURFACES
    vec4 clip = clipFromNear * vec4(densest, 1.0);
    float depth = clamp(0.5 + 0.5 * clip.z / clip.w, 0.0, 1.0);
    gl_FragDepth = depth;
#endif
#ifdef BEHIND_FRONT
    if (depth <= texelFetch(frontDepths, ivec2(gl_FragCoord.xy), 0).r)
        discard;
#endif

#ifdef DEPTH
    colour = vec4(vec3(unit * (depthAxis == vec3(0.0) ? length(densest) : dot(densest, depthAxis))), 1.0) * opacity;
#else
    colour = vec4(tint.rgb, 1.0) * opacity;
#endif
}
