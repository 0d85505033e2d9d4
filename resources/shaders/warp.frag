uniform sampler2DRect patchPicture;
uniform float rimSharpness;
uniform float emptyAlpha;

in vec4 source; // A homogeneous texel position, and the pixels inside the picture's rim.
out vec4 colour;

vec4 seenAt(vec2 texel) {
    vec4 nearest = texture(patchPicture, texel);
#ifdef DEPTH
    // Depths are mixed only within one surface.
    ivec2 first = ivec2(floor(texel - 0.5));
    vec4 four = vec4(texelFetch(patchPicture, first).r, texelFetch(patchPicture, first + ivec2(1, 0)).r,
                     texelFetch(patchPicture, first + ivec2(0, 1)).r, texelFetch(patchPicture, first + 1).r);
    vec2 share = fract(texel - 0.5);
    vec2 rows = mix(four.xz, four.yw, share.x);
    if (all(lessThan(abs(four - nearest.r), vec4(0.04 * nearest.r))))
        return vec4(mix(rows.x, rows.y, share.y));
#endif
    return nearest;
}

void main() {
    colour = mix(vec4(0.0, 0.0, 0.0, emptyAlpha), seenAt(source.xy / source.z), clamp(source.w * rimSharpness + 0.5, 0.0, 1.0));
}
