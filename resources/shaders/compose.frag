uniform sampler2D first;
uniform sampler2D second;
uniform mat3 fromFirst;
uniform mat3 fromSecond;
uniform vec4 alternation; // Whether eyes alternate across and down; and the parity of the first pixel.

in vec2 share;
out vec4 colour;

vec3 srgbFromLinear(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

void main() {
    vec4 mixed = textureLod(first, share, 0.0);
#if defined(ANAGLYPH)
    vec4 other = textureLod(second, share, 0.0);
    mixed = vec4(max(fromFirst * mixed.rgb + fromSecond * other.rgb, 0.0), max(mixed.a, other.a));
#elif defined(INTERLEAVED)
    if (mod(dot(floor(gl_FragCoord.xy) + alternation.zw, alternation.xy), 2.0) > 0.5)
        mixed = textureLod(second, share, 0.0);
#endif

#if defined(SCREEN)
    float chequer = mod(dot(floor(gl_FragCoord.xy / 12.0), vec2(1.0)), 2.0);
    colour = vec4(srgbFromLinear(mixed.rgb + (1.0 - mixed.a) * mix(0.5, 0.65, chequer)), 1.0);
#elif defined(STRAIGHT)
    colour = vec4(srgbFromLinear(mixed.rgb / max(mixed.a, 1e-6)), mixed.a);
#else
    colour = mixed;
#endif
}
