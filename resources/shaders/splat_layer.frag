// Lays the blended splats over a copy of the picture, in display values, and gives the picture's light again.
#include "pass.glsl"

#ifdef MULTISAMPLED
uniform sampler2DMS splats;
uniform sampler2DMS behind;
#else
uniform sampler2D splats;
uniform sampler2D behind;
#endif
uniform vec2 corner;
uniform int samples;
uniform float brightest;

out vec4 colour; // Premultiplied.

vec3 srgbFromLinear(vec3 light) {
    return mix(1.055 * pow(max(light, 1e-9), vec3(1.0 / 2.4)) - 0.055, light * 12.92, lessThan(light, vec3(0.0031308)));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy - corner);
#ifdef DEPTH
    // The splats' mean depth, where they show more than what is behind them.
    vec4 sum = texelFetch(splats, texel, 0);
    if (sum.a < 0.5)
        discard;
    colour = vec4(sum.r / sum.a);
#else
    colour = vec4(0.0);
    float cover = 0.0;
    for (int index = 0; index < samples; ++index) {
        vec4 over = texelFetch(splats, texel, index);
        vec4 under = texelFetch(behind, texel, index);
        vec4 mixed = over + (1.0 - over.a) * under.a * vec4(srgbFromLinear(under.rgb / max(under.a, 1e-6)), 1.0);
        colour += mixed.a * vec4(min(linearFromSrgb(mixed.rgb / max(mixed.a, 1e-6)), brightest), 1.0);
        cover += over.a;
    }
    if (cover == 0.0)
        discard;
    colour /= float(samples);
#endif
}
