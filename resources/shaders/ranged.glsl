// Starts a fragment shader for geometry.
#include "pass.glsl"

#ifdef VISIBILITY
#include "visibility.glsl"
#else
in vec3 position;
#define positionAcross dFdx(position)
#define positionDown dFdy(position)
#define frontSign (gl_FrontFacing ? 1.0 : -1.0)
#endif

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
