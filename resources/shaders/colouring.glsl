// The colour for a class, or for a share of the way along a ramp. The sizes are those of palettes.h.
uniform vec4 palette[32]; // sRGB.

vec3 colourFor(float value) {
#ifdef BY_CLASS
    int code = int(clamp(value, 0.0, 255.0));
    vec3 encoded = palette[code < 23 ? code : 23 + (code - 23) % 9].rgb;
#else
    float place = 8.0 * clamp(value, 0.0, 1.0);
    int below = clamp(int(place), 0, 7);
    vec3 encoded = mix(palette[below].rgb, palette[below + 1].rgb, place - float(below));
#endif
    return linearFromSrgb(isnan(value) ? vec3(0.5) : encoded);
}
