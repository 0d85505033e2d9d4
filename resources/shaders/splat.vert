// A quad that covers one Gaussian. In the "unit space" where that is round with a standard deviation of 1, the quad
// passes through its centre and faces the eye. So a fragment's place on it tells how near its ray comes to the centre.
#include "pass.glsl"

uniform samplerBuffer splats; // Four texels each, as PlacedSplat has them.
uniform vec3 viewpoint;
uniform float faintest; // The least opacity that is drawn.
uniform vec2 blur; // A standard deviation: for each unit of depth, and fixed.

out vec3 position;
out vec2 offset; // From the centre, in unit space.
flat out vec4 tint;
flat out vec2 closeness; // 1 over the eye's squared distance in unit space, and the density that counts as none.

vec3 turned(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

void main() {
    int first = gl_VertexID & ~3;
    vec4 place = texelFetch(splats, first);
    vec3 scales = texelFetch(splats, first + 1).xyz;
    vec4 rotation = texelFetch(splats, first + 2);
    tint = texelFetch(splats, first + 3);

    vec3 centre = viewpoint + place.xyz;
    float spread = blur.x * place.w + blur.y;
    scales = sqrt(scales * scales + spread * spread);
    bool isParallel = parallelRay.w > 0.0;
    vec3 sight = turned(vec4(-rotation.xyz, rotation.w), isParallel ? parallelRay.xyz : centre) / scales;
    float away = dot(sight, sight);

    // No ray passes the centre farther off than the eye is. Taking away a little more than the eye's own density keeps
    // the quad finite, and fades a splat out as the eye enters it. From outside it changes nothing.
    float farthest = isParallel ? 100.0 : 0.9 * away;
    closeness = vec2(isParallel ? 0.0 : 1.0 / away, exp(-0.5 * farthest));
    float miss = min(2.0 * log(tint.a / faintest), farthest); // Squared, of the last ray that shows anything.
    offset = (vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0) * sqrt(max(miss / (1.0 - miss * closeness.x), 0.0));

    // Crossed with the longest axis, the quad's sides follow the splat's, and the quad is not needlessly skewed.
    sight *= inversesqrt(away);
    vec3 longest = scales.y >= scales.z ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    if (scales.x >= max(scales.y, scales.z))
        longest = vec3(1.0, 0.0, 0.0);
    vec3 across = normalize(cross(sight, abs(dot(sight, longest)) < 0.99 ? longest : longest.yzx));
    position = centre + turned(rotation, scales * (across * offset.x + cross(sight, across) * offset.y));
    gl_Position = clipFromNear * vec4(position, 1.0);
    gl_Position.z = 0.0; // The fragments see to depth and range.
}
