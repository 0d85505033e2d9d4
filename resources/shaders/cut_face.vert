#include "placed.glsl"

layout(location = 0) in vec3 fromCentre;

uniform vec3 centre;

void main() {
    place(centre + fromCentre);
}
