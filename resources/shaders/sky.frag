// The physical sky and its ground, as PhysicalSky has them, with the model's shadow. It fills the backdrop, or with
// ON_GROUND a piece of the ground that hides what is buried.
#include "pass.glsl"
#include "shadows.glsl"

uniform sampler2D backdrop; // As ClearSky::radiance.
uniform float backdropAngle;
uniform mat3 environmentFromNear;
// Both take (share, 1): to a point of the ray in near space, and to a direction in level space.
uniform mat3 rayPoints;
uniform mat3 skyDirections;
uniform vec4 groundPlane; // In near space.
uniform vec3 levelTowardsSun;
uniform vec4 sunDisc; // Its radiance, and its radius in radians.
uniform vec3 groundUnderSky;
uniform vec3 groundUnderSun;

#ifdef ON_GROUND
in vec3 position;
#else
in vec2 share;
#endif
out vec4 colour;

float shareBeyondEdge(float angle) {
    return clamp(0.5 + angle / backdropAngle, 0.0, 1.0);
}

vec3 airTowards(vec3 direction) {
    vec2 sun = levelTowardsSun.xz;
    float fromSun = atan(abs(direction.x * sun.y - direction.z * sun.x), dot(direction.xz, sun) + 1e-20);
    float height = atan(max(direction.y, 0.0), length(direction.xz));
    return textureLod(backdrop, vec2(fromSun / pi, sqrt(max(height, 0.0) * 2.0 / pi)), 0.0).rgb;
}

vec3 groundAt(vec3 point) {
    float open = 1.0;
    float sun = 1.0;
#ifdef OCCLUSION
    open = openness(point, groundPlane.xyz);
#endif
#ifdef SUN
    sun = sunlight(point, groundPlane.xyz);
#endif
    return groundUnderSky * open + groundUnderSun * sun;
}

void main() {
    bool isParallel = parallelRay.w > 0.0;
#ifdef ON_GROUND
    vec3 direction = isParallel ? vec3(0.0, -1.0, 0.0) : normalize(environmentFromNear * position);
    vec3 ground = groundAt(position);
#else
    vec3 direction = normalize(skyDirections * vec3(share, 1.0));
    vec3 origin = isParallel ? rayPoints * vec3(share, 1.0) : vec3(0.0);
    vec3 ray = isParallel ? parallelRay.xyz : normalize(rayPoints * vec3(share, 1.0));
    float fall = -dot(groundPlane.xyz, ray);
    float above = dot(groundPlane, vec4(origin, 1.0));
    vec3 ground = groundAt(origin + ray * (above / max(fall, 1e-6)));
    if (fall < 1e-4 || !(isParallel || above > 0.0))
        ground = groundUnderSky + groundUnderSun;
#endif
    vec3 air = airTowards(direction);
    float haze = 0.6 * exp(min(direction.y, 0.0) / 0.012);
    // In a parallel view, the sun would have no place of its own.
    float disc = isParallel ? 0.0 : shareBeyondEdge(sunDisc.w - distance(direction, levelTowardsSun));
    vec3 light = mix(mix(ground, air, haze), air + sunDisc.rgb * disc, shareBeyondEdge(direction.y));
#ifdef UNLIT
    colour = vec4(light, 1.0);
#else
    colour = vec4(toneMapped(light), 1.0);
#endif
}
