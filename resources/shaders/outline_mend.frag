// Where two faces of a flat surface abut, a sample now and then falls through the crack, or on the edge of a face
// behind. Such a texel takes the plane that its neighbours on both sides share.
#include "pass.glsl"
#include "face_record.glsl"

uniform sampler2DRect source;
uniform vec4 area;
uniform vec4 window;

out vec4 mended;

void mendAlong(vec2 way) {
    vec4 before = texelFetch(source, ivec2(max(gl_FragCoord.xy - way, area.xy)));
    vec4 after = texelFetch(source, ivec2(min(gl_FragCoord.xy + way, area.zw + 0.5)));
    vec4 between = (before + after) / 2.0;
#ifdef PARALLEL
    float texel = window.z;
#else
    between.z = before.z * after.z / max(between.z, 1e-30);
    float texel = window.z * between.z;
#endif
    bool isFlat = before.w == after.w && before.w >= float(codesPerKind) && distance(before.xy, after.xy) < 0.002;
    bool standsOut = mended.w > 0.0 && mended.z < between.z - 0.3 * texel;
    // Beside a step, the texel lies in the plane of one neighbour.
    bool belongs = mended.w == before.w && distance(mended.xy, before.xy) < 0.002 && mended.z <= max(before.z, after.z) + 0.1 * texel;
    if (isFlat && !standsOut && !belongs && ((int(mended.w) | int(before.w)) & cutBit) == 0)
        mended = between;
}

void main() {
    mended = texelFetch(source, ivec2(gl_FragCoord.xy));
    mendAlong(vec2(1.0, 0.0));
    mendAlong(vec2(0.0, 1.0));
}
