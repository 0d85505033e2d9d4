// What keeps light from a surface. Both work in world space, so that all passes agree.
#ifdef SUN
uniform sampler2DShadow shadow;
uniform mat4 shadowFromNear;
uniform vec3 towardsSun;
uniform vec2 penumbra; // Its radii in the map.
uniform vec4 lifts[2]; // How far a point is lifted off its surface: by two parts of its normal, and in any case.
uniform int shadowTaps;
uniform float shadowSmoothing; // 1 spreads the taps over the pixel too, since a sharp shadow would show steps; else 0.

float sunlight(vec3 point, vec3 facing) {
    float lift = abs(dot(facing, lifts[0].xyz)) + abs(dot(facing, lifts[1].xyz)) + lifts[0].w;
    vec3 at = (shadowFromNear * vec4(point + facing * lift, 1.0)).xyz;
    #ifdef VISIBILITY
    mat2x3 pixel = mat3(shadowFromNear) * mat2x3(positionAcross, positionDown) * (0.55 * shadowSmoothing);
#else
    mat2x3 pixel = mat2x3(dFdx(at), dFdy(at)) * (0.55 * shadowSmoothing);
#endif
    if (any(greaterThan(abs(at.xy - 0.5), vec2(0.5))))
        return 1.0;
    vec2 spoke = vec2(1.0, 0.0);
    float sum = 0.0;
    for (int tap = 0; tap < shadowTaps; ++tap) {
        vec2 offset = spoke * sqrt(float(tap) / float(shadowTaps));
        vec3 there = at + vec3(penumbra * offset, 0.0) + pixel * offset;
        sum += textureLod(shadow, vec3(there.xy, min(there.z, 0.9999)), 0.0);
        spoke = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * spoke; // The golden angle.
    }
    return sum / float(shadowTaps);
}
#endif

#ifdef FIELD
uniform sampler3D field;
uniform vec4 fieldFromNear; // An offset and a scale, into cells.
uniform vec3 fieldCell;

// How much nearer something is than `cells`, from that far above the surface.
float crowding(vec3 point, vec3 facing, float cells) {
    vec3 at = point * fieldFromNear.w + fieldFromNear.xyz + facing * cells;
    vec3 within = clamp(at, vec3(0.5), 1.0 / fieldCell - 0.5);
    float clearance = textureLod(field, within * fieldCell, 0.0).r + distance(at, within);
    return clamp(1.0 - (clearance + 0.2) / cells, 0.0, 1.0);
}

float openness(vec3 point, vec3 facing) {
    return 1.0 - 0.3 * crowding(point, facing, 1.5) - 0.26 * crowding(point, facing, 3.6) - 0.24 * crowding(point, facing, 8.0);
}
#endif
