// What OutlinePainter needs to know of the face in a texel: its normal in the pass's axes, turned to the eye and
// projected stereographically; its depth; and a code, which is 0 where there is nothing.
const int cloudCode = 1;
const int cutBit = 1;
const int heavyBit = 2;
const int inkedBit = 4;
const int codesPerKind = 8; // The first kind has the second eight.

vec4 faceRecord(vec3 near, vec3 normal, int code) {
    vec3 seen = viewFromNear * near;
    vec3 facing = viewFromNear * normalize(normal);
    facing *= dot(normal, parallelRay.w > 0.0 ? parallelRay.xyz : near) > 0.0 ? -1.0 : 1.0;
    return vec4(facing.xy / max(1.0 + facing.z, 1e-3), -seen.z, float(code));
}

vec3 recordedNormal(vec4 record) {
    float square = dot(record.xy, record.xy);
    return vec3(2.0 * record.xy, 1.0 - square) / (1.0 + square);
}
