// Whether a line runs between this texel and the next to the right, and the next above; light in x and y, heavy in z
// and w.
//
// Where a surface only bends between two samples, each lies on the same side of the other's plane: behind it at a
// ridge, before it in a valley. Where it breaks off, one lies before the other's plane and one behind. That holds at any
// slant, so floors seen towards the horizon stay clean and steps of less than a texel show.
#include "pass.glsl"
#include "face_record.glsl"

uniform sampler2DRect source;
uniform vec4 area;   // The first and the last texel of the pass.
uniform vec4 window; // Its bottom-left corner, and the size of a texel; slopes, or lengths if it is PARALLEL.
uniform float shear;
uniform float creaseAngle; // Radians.

out vec4 edges;

const float depthNoise = 4e-7; // Of single floats, as a share of the depth.

bool breaksOff(vec4 own, vec4 other, vec2 aside) {
#ifdef PARALLEL
    vec3 apart = vec3(aside, 0.0) + vec3(shear, 0.0, -1.0) * (other.z - own.z);
    float texel = length(aside);
#else
    vec2 slope = window.xy + (gl_FragCoord.xy - area.xy) * window.zw;
    vec3 apart = vec3(aside, 0.0) * other.z + vec3(slope, -1.0) * (other.z - own.z);
    float texel = length(aside) * min(own.z, other.z);
#endif
    vec3 ownNormal = recordedNormal(own);
    vec3 otherNormal = recordedNormal(other);
    float noise = depthNoise * max(own.z, other.z);
    float bend = distance(ownNormal, otherNormal) - noise / texel;
    if (bend > 2.0 * sin(creaseAngle / 2.0))
        return true;
    // A surface that is not quite flat may have several small faces between the samples.
    float least = texel * (bend < 0.002 ? 0.1 : 0.7) + 3.0 * noise + length(apart) * noise / texel;
    float before = dot(ownNormal, apart);
    float behind = dot(otherNormal, apart);
    return before * behind > 0.0 && min(abs(before), abs(behind)) > least;
}

// Light, and heavy.
vec2 edgeTowards(vec4 own, vec2 way) {
    vec4 other = texelFetch(source, ivec2(min(gl_FragCoord.xy + way, area.zw + 0.5)));
    int ownCode = int(own.w) & ~inkedBit;
    int otherCode = int(other.w) & ~inkedBit;
    if (((ownCode ^ otherCode) & heavyBit) != 0)
        return vec2(0.0, 1.0);
    if (ownCode == cloudCode || otherCode == cloudCode || ownCode + otherCode == 0)
        return vec2(0.0);
    return vec2(ownCode != otherCode || breaksOff(own, other, way * window.zw) ? 1.0 : 0.0, 0.0);
}

void main() {
    vec4 own = texelFetch(source, ivec2(gl_FragCoord.xy));
    edges = vec4(edgeTowards(own, vec2(1.0, 0.0)), edgeTowards(own, vec2(0.0, 1.0))).xzyw;
}
