// One of BARE, INK, UNLIT, NORMALS, RAKING, RADIANCE, MIRROR, GLASS and LIT chooses how a colour is found.
#include "ranged.glsl"
#ifdef MAPS
#include "textures.glsl"
#endif
#ifdef LIT
#include "lighting.glsl"
#endif
#include "material.glsl"
#ifdef FRAGMENT_VALUES
#include "colouring.glsl"
#endif
#if defined(RAKING) || defined(RADIANCE)
#include "relief.glsl"
#endif
#ifdef FACES
#include "face_record.glsl"
flat in int rank;
#endif

uniform vec4 baseColour;
uniform float keepsColour;
uniform samplerCube probe;
uniform float glassIndex;

#ifndef VISIBILITY
centroid in vec3 normal;
#ifdef COLOURS
centroid in vec4 vertexColour;
#endif
#endif
#ifdef POINTS
flat in vec4 spot;
#endif
#ifdef VERTEX_VALUES
flat in vec3 valueColour;
#endif
#ifdef FRAGMENT_VALUES
centroid in float rampShare;
#endif

layout(location = 0, index = 0) out vec4 colour; // Premultiplied.
#ifdef TRANSMISSION
layout(location = 0, index = 1) out vec4 passed; // The share of what lies behind.
#endif

vec4 albedo() {
    vec4 result = baseColour;
#ifdef COLOURS
    result *= vertexColour;
#endif
#ifdef BASE_MAP
    vec4 texel = baseTexel();
    result *= vec4(mix(vec3(1.0), texel.rgb, keepsColour), texel.a);
#endif
#if defined(VERTEX_VALUES)
    result.rgb = valueColour;
#elif defined(FRAGMENT_VALUES)
    result.rgb = colourFor(rampShare);
#endif
    return result;
}

vec3 glass(vec3 facing, vec3 towardsEye) {
    // The ray leaves as it would leave a ball: bent as much again.
    vec3 inside = refract(-towardsEye, facing, 1.0 / glassIndex);
    float grazing = 1.0 - clamp(dot(facing, towardsEye), 0.0, 1.0);
    float headOn = (glassIndex - 1.0) / (glassIndex + 1.0);
    float mirrored = mix(headOn * headOn, 1.0, pow(grazing, 5.0) * min(headOn * 10.0, 1.0));
    return mix(texture(probe, reflect(towardsEye, inside)).rgb, texture(probe, reflect(-towardsEye, facing)).rgb, mirrored);
}

void main() {
#ifdef VISIBILITY
    findSurface();
#endif
    vec4 base = albedo();
    vec3 towardsEye = parallelRay.w > 0.0 ? -parallelRay.xyz : -normalize(position);
    float size = dot(normal, normal);
    vec3 front = size > 1e-30 ? normal * inversesqrt(size) : towardsEye;
#ifdef POINTS
    float side = dot(front, towardsEye) < 0.0 ? -1.0 : 1.0;
#else
    float side = frontSign;
#endif
#ifdef NORMAL_MAP
    vec3 bumped = side * mappedNormal(normalMap, uvFor(2), front, strengths.x);
#else
    vec3 bumped = side * front;
#endif

    vec3 through = vec3(0.0);
#if defined(LIT)
    vec3 shade = lit(base.rgb, front, side, bumped, towardsEye, through);
#elif defined(NORMALS)
    vec3 shade = linearFromSrgb(bumped * 0.5 + 0.5);
#elif defined(RAKING)
    vec3 shade = toneMapped(linearFromSrgb(vec3(rakingGrey(bumped, towardsEye))));
#elif defined(RADIANCE)
    vec3 shade = linearFromSrgb(vec3(scaledRadiance(rampShare, dot(bumped, rakingLight))));
#elif defined(MIRROR)
    vec3 shade = texture(probe, reflect(-towardsEye, bumped)).rgb;
#elif defined(GLASS)
    vec3 shade = glass(bumped, towardsEye);
#elif defined(TRANSMISSION)
    float clearness = transmission() * (1.0 - metalAndRoughness().x);
    through = base.rgb * unabsorbed() * clearness;
    vec3 shade = base.rgb * (1.0 - clearness);
#else
    vec3 shade = base.rgb;
#endif

#if defined(FACES) && defined(POINTS)
    vec4 record = faceRecord(position, towardsEye, cloudCode);
#elif defined(FACES)
    vec4 record = faceRecord(position, cross(normalize(dFdx(position)), normalize(dFdy(position))), (rank + 1) * codesPerKind);
#endif

    keepWithinRange();
#ifdef MASK
    if (base.a < strengths.w)
        discard;
#endif
#ifdef POINTS
    vec2 offset = (gl_PointCoord - 0.5) * spot.w / texelsPerSlope;
    vec3 aside = cross(vec3(offset, 0.0), vec3(spot.xy, 1.0));
    vec2 here = pixelAngle > 0.0 ? spot.xy + offset : vec2(0.0);
    if (spot.w > 2.5 && dot(aside, aside) > spot.z * spot.z * (1.0 + dot(spot.xy, spot.xy)) * (1.0 + dot(here, here)))
        discard;
#ifdef FACING
    // All of the point is equally far from the eye, so that passes agree on which point hides which.
    vec4 clip = clipFromNear * vec4(length(position) * normalize(vec3(here, -1.0)) * viewFromNear, 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
#endif
#endif

#ifdef BLEND
    float coverage = clamp(base.a, 0.0, 1.0);
#else
    float coverage = 1.0;
#endif
#if defined(DEPTH)
    colour = vec4(depthInModelUnits());
#elif defined(FACES)
    colour = record;
#elif defined(HOLDOUT)
    colour = vec4(0.0);
#else
    colour = vec4(shade, 1.0 - dot(through, vec3(1.0 / 3.0))) * coverage;
#endif
#ifdef TRANSMISSION
    passed = vec4(mix(vec3(1.0), through, coverage), 1.0);
#endif
}
