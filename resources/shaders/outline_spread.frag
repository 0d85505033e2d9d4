// Widens edges into lines, by a distance transform in two steps. ALONG_ROWS finds how far each of the four sorts of
// edge is within the row; the second step finds the nearest in any row. It gives the cover of light lines, of the
// cut's ink, and of the cut's paper.
#include "pass.glsl"
#include "face_record.glsl"

uniform sampler2DRect source;
uniform sampler2DRect records;
uniform vec4 area;
uniform vec4 window;
uniform int reach;       // Texels.
uniform vec2 jitter;     // From a texel's centre to where the records were sampled.
uniform vec2 halfWidths; // Pixels, of light and of heavy lines.
uniform float softness;  // Pixels over which a line's rim fades.
uniform float halfLength; // Of the piece of line that an edge stands for.
uniform float weight;

out vec4 result;

const vec4 runsUp = vec4(1.0, 0.0, 1.0, 0.0);

vec4 sourceAt(vec2 offset) {
    return texelFetch(source, ivec2(clamp(gl_FragCoord.xy + offset, area.xy, area.zw + 0.5)));
}

vec2 pixelsPerTexel() {
    if (pixelAngle == 0.0)
        return vec2(1.0);
    vec2 slope = window.xy + (gl_FragCoord.xy - area.xy) * window.zw;
    return window.zw * sqrt(1.0 + slope.yx * slope.yx) / (1.0 + dot(slope, slope)) / pixelAngle;
}

void main() {
    float farthest = float(reach) + 1.0;
#ifdef ALONG_ROWS
    result = vec4(1.0);
    for (int offset = -reach; offset <= reach; ++offset) {
        vec4 apart = max(abs(float(offset) + jitter.x + 0.5 * runsUp) - halfLength * runsUp.yxwz, 0.0);
        result = min(result, max(apart / farthest, 1.0 - sourceAt(vec2(offset, 0.0))));
    }
#else
    vec2 scale = pixelsPerTexel();
    vec4 nearest = vec4(1e9);
    for (int offset = -reach; offset <= reach; ++offset) {
        vec4 inRow = sourceAt(vec2(0.0, offset));
        vec4 x = (inRow + 1e3 * step(0.999, inRow)) * farthest * scale.x;
        vec4 y = max(abs(float(offset) + jitter.y + 0.5 * runsUp.yxwz) - halfLength * runsUp, 0.0) * scale.y;
        nearest = min(nearest, x * x + y * y);
    }
    vec2 cover = clamp((halfWidths - sqrt(min(nearest.xz, nearest.yw))) / softness + 0.5, 0.0, 1.0);
    int code = int(texelFetch(records, ivec2(gl_FragCoord.xy)).w);
    bool isCut = code >= codesPerKind && (code & cutBit) != 0;
    result = weight * vec4(cover.x, (code & inkedBit) != 0 ? 1.0 : cover.y, isCut ? 1.0 : 0.0, 0.0);
#endif
}
