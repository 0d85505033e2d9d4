uniform sampler2D baseMap;
uniform sampler2D metalMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissionMap;
uniform sampler2D glossMap;
uniform sampler2D transmissionMap;
uniform sampler2D thicknessMap;
uniform sampler2D specularColourMap;
uniform sampler2D specularMap;
uniform sampler2D coatMap;
uniform sampler2D coatRoughnessMap;
uniform sampler2D coatNormalMap;
uniform sampler2D sheenColourMap;
uniform sampler2D sheenRoughnessMap;
// For each TextureSlot: a 2 x 2 matrix; then an offset, and which set of coordinates it uses.
uniform vec4 mappings[2 * 15];

#ifndef VISIBILITY
in vec4 uvs;
centroid in vec4 tangent;
#endif

vec2 uvFor(int slot) {
    vec4 offset = mappings[2 * slot + 1];
#ifdef SECOND_UVS
    return mat2(mappings[2 * slot]) * (offset.z > 0.5 ? uvs.zw : uvs.xy) + offset.xy;
#else
    return mat2(mappings[2 * slot]) * uvs.xy + offset.xy;
#endif
}

vec4 baseTexel() {
    vec2 uv = uvFor(0);
#ifdef VISIBILITY
    mat2 change = mat2(mappings[0]) * uvChange;
#else
    mat2 change = mat2(dFdx(uv), dFdy(uv));
#endif
#ifdef ANISOTROPY
    // Up to four taps along the pixel's footprint, for drivers whose own filter is too slow.
    vec2 size = vec2(textureSize(baseMap, 0));
    vec2 across = change[0];
    vec2 down = change[1];
    vec2 lengths = vec2(length(across * size), length(down * size));
    float longest = max(max(lengths.x, lengths.y), 1e-6);
    float taps = clamp(floor(longest / max(min(lengths.x, lengths.y), 1.0) + 0.25), 1.0, 4.0);
    vec2 stride = (lengths.x > lengths.y ? across : down) / taps;
    float level = log2(longest / taps);
    vec4 sum = vec4(0.0);
    for (float tap = 0.5; tap < taps; ++tap)
        sum += textureLod(baseMap, uv + stride * (tap - taps / 2.0), level);
    return sum / taps;
#elif defined(VISIBILITY)
    return textureGrad(baseMap, uv, change[0], change[1]);
#else
    return texture(baseMap, uv);
#endif
}

// `front` is the unit normal of the front side.
vec3 mappedNormal(sampler2D map, vec2 uv, vec3 front, float strength) {
    vec3 bump = texture(map, uv).xyz * 2.0 - 1.0;
#ifdef TANGENTS
    vec3 across = tangent.xyz;
    float side = tangent.w;
#else
    // From how position and coordinates change over the pixel. An image's v runs downward, and its green upward.
    mat2 change = mat2(dFdx(uv), dFdy(uv));
    float orientation = sign(determinant(change));
    vec3 across = (dFdx(position) * change[1].y - dFdy(position) * change[0].y) * orientation;
    vec3 upward = (dFdx(position) * change[1].x - dFdy(position) * change[0].x) * orientation;
    float side = dot(cross(front, across), upward) < 0.0 ? -1.0 : 1.0;
#endif
    across -= front * dot(front, across);
    across *= inversesqrt(max(dot(across, across), 1e-36));
    return normalize(front * bump.z + (across * bump.x + cross(front, across) * side * bump.y) * strength);
}
