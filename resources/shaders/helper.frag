// The ground's shadow, the grid, or else a plain colour.
#include "ranged.glsl"
#include "shadows.glsl"

uniform vec3 colour;
uniform vec4 disc; // The centre and the radius at which ground and grid have faded out.
uniform vec3 groundNormal;
uniform vec4 gridFromNear[2]; // Rows, giving cells.

out vec4 result; // Premultiplied.

float lines(vec2 cells) {
    vec2 perTexel = max(fwidth(cells), 1e-9);
    vec2 ink = max(1.0 - abs(fract(cells + 0.5) - 0.5) / perTexel, 0.0) * (1.0 - smoothstep(0.08, 0.35, perTexel));
    return max(ink.x, ink.y);
}

void main() {
    float presence = 1.0 - smoothstep(0.5, 1.0, distance(position, disc.xyz) / disc.w);
#if defined(GROUND)
    float light = 1.0;
#ifdef FIELD
    light -= 0.4 * crowding(position, groundNormal, 1.5) + 0.3 * crowding(position, groundNormal, 4.0);
    light *= 1.0 - 0.5 * smoothstep(0.0, 1.0, crowding(position + groundNormal * (-9.0 / fieldFromNear.w), groundNormal, 14.0));
#endif
#ifdef SUN
    light *= mix(0.45, 1.0, sunlight(position, groundNormal));
#endif
    result = vec4(0.0, 0.0, 0.0, (1.0 - light) * presence);
#elif defined(GRID)
    vec2 cells = vec2(dot(gridFromNear[0], vec4(position, 1.0)), dot(gridFromNear[1], vec4(position, 1.0)));
    result = vec4(vec3(0.42), 1.0) * max(0.25 * lines(cells), 0.55 * lines(cells / 10.0)) * presence;
#elif defined(DEPTH)
    result = vec4(depthInModelUnits());
#else
    result = vec4(colour, 1.0);
#endif
    keepWithinRange();
}
