// The share of its light that a point keeps. Lengths are in the stage's size. The window holds slopes, or lengths if it
// is PARALLEL; and where the camera is CURVED, depths are distances from the eye and reaches are angles.
uniform sampler2DRect depths;
uniform vec4 area;    // The first and the last texel of the pass.
uniform vec4 window;  // Its bottom-left corner, and the size of a texel.
uniform vec2 range;
uniform vec3 reaches; // The least and the most within the window, and the one in the world that is wanted.
uniform vec3 up;      // The camera's, along the pass's axes.

out vec4 kept;

const float strength = 1.7;
const float depthStep = 1.0 / 16777216.0;

vec3 rayAt(vec2 texel) {
    return vec3(window.xy + (texel - area.xy + 0.5) * window.zw, -1.0);
}

float depthOf(float stored, vec3 ray) {
#if defined(PARALLEL)
    return mix(range.x, range.y, stored);
#elif defined(CURVED)
    return length(ray) * range.x / (1.0 - stored + stored * range.x / range.y);
#else
    return range.x / (1.0 - stored + stored * range.x / range.y);
#endif
}

void main() {
    vec2 own = floor(gl_FragCoord.xy);
    float stored = texelFetch(depths, ivec2(own)).r;
    vec3 ray = rayAt(own);
    float depth = depthOf(stored, ray);
#ifdef PARALLEL
    float scale = 1.0;
#else
    float scale = depth;
#endif
    // Within a wide point all is flat, so the neighbours must lie beyond it.
    float reach = clamp(reaches.z / scale, reaches.x, reaches.y);
#ifdef CURVED
    vec3 ahead = normalize(ray);
    vec3 across = normalize(cross(ahead, up + vec3(1e-6, 2e-6, 3e-6)));
    vec3 upward = cross(across, ahead);
#endif

    float rise = 0.0;
    for (int index = 0; index < 8; ++index) {
        float angle = (float(index) + 0.5) * 0.78539816;
        vec2 aside = reach * vec2(cos(angle), sin(angle));
#ifdef CURVED
        vec3 towards = ahead + aside.x * across + aside.y * upward;
        aside = towards.xy / -towards.z - ray.xy;
#endif
        vec2 texel = clamp(own + floor(aside / window.zw + 0.5), area.xy, area.zw);
        vec3 other = rayAt(texel);
#ifdef CURVED
        float apart = distance(ahead, normalize(other));
#else
        float apart = length((texel - own) * window.zw);
#endif
        // One step of the depth buffer is no rise, and nor is the background.
        float neighbour = texelFetch(depths, ivec2(texel)).r;
        float nearer = neighbour < 1.0 ? depth - depthOf(min(neighbour + depthStep, 1.0), other) : 0.0;
        rise += log(1.0 + clamp(nearer / (max(apart, 0.1 * reach) * scale), 0.0, 50.0));
    }
    kept = vec4(stored < 1.0 ? exp(-strength * rise / 8.0) : 1.0);
}
