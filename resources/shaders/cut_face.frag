#include "ranged.glsl"
#include "face_record.glsl"

uniform vec3 planeNormal;
uniform int code;
uniform vec4 hatchFromNear; // Gives the number of a hatch line.
uniform float inkedShare;   // Of the space from one hatch line to the next.

out vec4 record;

void main() {
    keepWithinRange();
    bool isInked = fract(dot(hatchFromNear, vec4(position, 1.0))) < inkedShare;
    record = faceRecord(position, planeNormal, code + (isInked ? inkedBit : 0));
}
