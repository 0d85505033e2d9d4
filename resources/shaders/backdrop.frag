#include "pass.glsl"

uniform vec4 window; // Slopes at the bottom-left and top-right corners.
uniform mat3 environmentFromView;
uniform vec4 gradient[3]; // Nadir, horizon and zenith.
uniform float hasHorizon;
uniform sampler2D backdrop;
uniform float backdropLevel;

in vec2 share;
out vec4 colour;

void main() {
    vec3 direction = normalize(environmentFromView * vec3(mix(window.xy, window.zw, share), -1.0));
#ifdef MAP
    vec2 angles = vec2(atan(direction.x, -direction.z) / 2.0, -atan(direction.y, length(direction.xz)));
    vec3 light = textureLod(backdrop, angles / pi + 0.5, backdropLevel).rgb;
#else
    float height = abs(direction.y);
    float blend = mix(height, sqrt(height), hasHorizon);
    vec3 light = mix(gradient[1], direction.y > 0.0 ? gradient[2] : gradient[0], blend).rgb;
#endif
#ifdef UNLIT
    colour = vec4(light, 1.0);
#else
    colour = vec4(toneMapped(light), 1.0);
#endif
}
