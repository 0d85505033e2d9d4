// What every shader of a pass shares. "Near space" has the world's axes, the eye at zero and the stage's size as unit.
uniform mat4 clipFromNear;
uniform mat3 viewFromNear;
uniform vec4 parallelRay;    // The rays' direction and 1 in a parallel view; else zero.
uniform vec2 texelsPerSlope; // 1 unless the pass will be warped.
uniform float pixelAngle;    // 0 unless the pass will be warped.
uniform vec3 cameraPosition;
uniform vec2 cameraRange;
uniform vec3 depthAxis; // Zero for curved projections.
uniform float unit;
uniform float exposure;
uniform float rollOffStart;
uniform float veil;

const float pi = 3.14159265;

vec3 linearFromSrgb(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

// Takes off the veil that every surface's sheen lays over its colour. Bright colours are compressed, and fade to white.
vec3 toneMapped(vec3 light) {
    light *= exposure;
    float darkest = max(min(min(light.r, light.g), light.b), 0.0);
    light -= veil * darkest / (darkest + 1.1 * veil + 1e-9);
    float peak = max(max(light.r, light.g), max(light.b, 1e-9));
    float excess = max(peak - rollOffStart, 0.0);
    float kept = peak - excess * excess / (excess + 0.24);
    float lost = 0.2 * (peak - kept);
    return mix(light * (kept / peak), vec3(kept), lost / (1.0 + lost));
}
