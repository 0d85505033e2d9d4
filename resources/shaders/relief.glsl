// The shadings that bring out shallow relief. Greys are display values.
uniform vec3 rakingLight; // Towards it; for radiance scaling too.

#ifdef RAKING_SHADOWS
uniform sampler2DShadow shadow;
uniform mat4 shadowFromNear;
uniform vec3 texelWidth; // Of the map, in near space.
uniform vec3 texelHeight;

// The share of the light that something else keeps from a face that is turned to it.
float castShadow(vec3 towardsEye) {
    vec3 face = normalize(cross(positionAcross * 1e3, positionDown * 1e3));
    face *= sign(dot(face, towardsEye));
    float clearance = 1.2 * (abs(dot(face, texelWidth)) + abs(dot(face, texelHeight))) + 2e-6;
    float lit = textureLod(shadow, (shadowFromNear * vec4(position + face * clearance, 1.0)).xyz, 0.0);
    return (1.0 - lit) * smoothstep(0.0, 0.03, dot(face, rakingLight));
}
#endif

// Steep around the mid-grey of a surface that faces the camera, however low the light; gentle towards the rims of a
// round object, which would otherwise be lost in black and white.
float rakingGrey(vec3 facing, vec3 towardsEye) {
    float level = dot(rakingLight, depthAxis == vec3(0.0) ? towardsEye : -depthAxis);
    float cosine = dot(facing, rakingLight);
#ifdef RAKING_SHADOWS
    // A shadow is as dark as a slope that is turned away, and fades out where the light only grazes.
    cosine = mix(cosine, min(cosine, -2.5 * clamp(cosine, 0.0, max(level, 0.1))), castShadow(towardsEye));
#endif
    float slant = cosine - level;
    return max(0.55 + 0.24 * slant / (abs(slant) + max(level, 0.1)) + 0.2 * slant, 0.0);
}

// As in relief_map.cpp.
float scaledRadiance(float share, float cosine) {
    const float pivot = 0.12;
    float light = 0.25 + 0.5 * max(cosine, 0.0);
    float hollowness = tanh(clamp(1.3 * (1.0 - 2.0 * share), -9.0, 9.0));
    float gain = exp(hollowness * (hollowness > 0.0 ? 1.6 : 0.35));
    return light * (pivot * gain + light * (1.0 - pivot - pivot * gain)) / (pivot + light * (gain - pivot - pivot * gain));
}
