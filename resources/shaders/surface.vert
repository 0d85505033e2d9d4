#include "placed.glsl"
#ifdef VERTEX_VALUES
#include "colouring.glsl"
#endif

layout(location = 0) in vec3 meshPosition;
layout(location = 1) in vec3 meshNormal;
layout(location = 2) in vec4 meshTangent;
layout(location = 3) in vec2 firstUv;
layout(location = 4) in vec2 secondUv;
layout(location = 5) in vec4 meshColour;
layout(location = 6) in float meshScalar;
layout(location = 7) in float widthStep;

#ifdef INSTANCED
uniform vec4 nearFromMesh[3 * 64]; // Rows.
#define FIRST_ROW 3 * gl_InstanceID
#else
uniform vec4 nearFromMesh[3];
#define FIRST_ROW 0
#endif
#ifdef FACES
uniform vec4 ranks[64]; // Of the instances' kinds of surface, in x.
flat out int rank;
#endif
uniform float pointSize; // Pixels.
uniform vec2 fieldRange; // The value at the ramp's start, and the share of the ramp for each unit.
uniform vec4 shareFromNear;
uniform vec2 widthSteps; // The width of step 0 in the mesh's space, and the doublings in a step.
uniform vec3 closing;    // Pixels for a unit of width at a unit of depth; the most pixels; and the most texels.
uniform float halfSlice;
uniform int sectionCount;

// A pixel's centre may lie far outside a small triangle that covers one of its samples, and values carried on to
// there would speckle. Texture coordinates need the centre, for their derivatives.
centroid out vec3 normal;
centroid out vec4 tangent;
centroid out vec4 vertexColour;
out vec4 uvs;
flat out vec4 spot; // A point's slope from the pass's axis, its radius, and its square's side in texels.
#ifdef VERTEX_VALUES
flat out vec3 valueColour;
#endif
#ifdef FRAGMENT_VALUES
centroid out float rampShare;
#endif

float valueHere() {
#if defined(BY_HEIGHT)
    return dot(shareFromNear, vec4(position, 1.0));
#elif defined(BY_CLASS)
    return meshScalar;
#else
    return (meshScalar - fieldRange.x) * fieldRange.y;
#endif
}

// Pixels across this point, as seen from the pass's eye.
float pointWidth(mat3 nearFromMeshAxes, vec3 seen) {
#ifdef CLOSED
    mat3 axes = transpose(nearFromMeshAxes);
    float width = widthSteps.x * exp2(widthStep * widthSteps.y) * max(max(length(axes[0]), length(axes[1])), length(axes[2]));
    float depth = parallelRay.w > 0.0 ? 1.0 : (pixelAngle > 0.0 ? length(seen) : -seen.z);
    return max(min(width * closing.x / depth, closing.y), pointSize);
#else
    return pointSize;
#endif
}

void main() {
    mat3x4 rows = mat3x4(nearFromMesh[FIRST_ROW], nearFromMesh[FIRST_ROW + 1], nearFromMesh[FIRST_ROW + 2]);
    place(vec4(meshPosition, 1.0) * rows);

    // Cofactors carry normals through any scale. The matrix is scaled first, so that they stay within range.
    mat3 turn = mat3(rows);
    turn *= 1.0 / dot(abs(turn[0]) + abs(turn[1]) + abs(turn[2]), vec3(1.0));
    mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
    float handedness = dot(turn[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    normal = meshNormal * cofactors * handedness;
    tangent = vec4(meshTangent.xyz * turn, meshTangent.w * handedness);
#ifdef FACES
    rank = int(ranks[gl_InstanceID].x);
#endif
    uvs = vec4(firstUv, secondUv);
    vertexColour = vec4(linearFromSrgb(meshColour.rgb), meshColour.a);
#ifdef VERTEX_VALUES
    valueColour = colourFor(valueHere());
#endif
#ifdef FRAGMENT_VALUES
    rampShare = valueHere();
#endif

#ifdef SLICE
    float within = 1e30; // What the sections keep.
    for (int index = 0; index < 6; ++index)
        within = index < sectionCount ? min(within, dot(sections[index], vec4(position, 1.0))) : within;
    float inside = halfSlice - abs(within);
    gl_ClipDistance[0] = gl_ClipDistance[1] = gl_ClipDistance[2] = inside;
    gl_ClipDistance[3] = gl_ClipDistance[4] = gl_ClipDistance[5] = inside;
#endif

#ifdef POINTS
    // In a pass that will be warped, a point covers a fixed angle, so it is stretched away from the axis.
    vec3 seen = viewFromNear * position;
    vec2 slope = pixelAngle > 0.0 ? seen.xy / -seen.z : vec2(0.0);
    float width = pointWidth(mat3(rows), seen) * (pixelAngle > 0.0 ? pixelAngle : 1.0);
    float stretch = (1.0 + dot(slope, slope)) * (1.0 + width * length(slope));
    gl_PointSize = max(width * stretch * max(texelsPerSlope.x, texelsPerSlope.y), 1.0);
#ifdef CLOSED
    gl_PointSize = min(gl_PointSize, closing.z);
#endif
    spot = vec4(slope, width / 2.0, gl_PointSize);
#endif
}
