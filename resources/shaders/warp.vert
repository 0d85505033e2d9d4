layout(location = 0) in vec2 pixel; // In the eye's picture, from the top left.
layout(location = 1) in vec4 texelAndInset;

uniform vec4 area; // The corner and size of the part being drawn.

out vec4 source;

void main() {
    source = texelAndInset;
    gl_Position = vec4(((pixel - area.xy) / area.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
