// Starts a fragment shader for geometry.
#include "pass.glsl"

in vec3 position;

void keepWithinRange() {
#ifdef SPHERICAL_RANGE
    float reach = distance(position, cameraPosition);
    if (reach < cameraRange.x || reach > cameraRange.y)
        discard;
#endif
}

float depthInModelUnits() {
    return unit * (depthAxis == vec3(0.0) ? length(position) : dot(position, depthAxis));
}
