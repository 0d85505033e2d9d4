#include "placed.glsl"

layout(location = 0) in vec3 nearPosition;

void main() {
    place(nearPosition);
}
