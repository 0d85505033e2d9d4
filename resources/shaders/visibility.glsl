// In place of surface.vert and the rasteriser: finds what they would give, from the triangle that a visibility buffer
// names for this sample.
uniform usamplerBuffer codes;
uniform usamplerBuffer meshIndices;
uniform samplerBuffer meshPositions;
uniform samplerBuffer meshNormals;
uniform samplerBuffer meshUvs;
uniform samplerBuffer meshColours;

uniform vec4 nearFromMesh[3]; // Rows.
uniform mat3 normalFromMesh;
uniform vec4 passArea;        // Its middle in the framebuffer, and half its size, in texels.
uniform vec2 sampleOffset;    // From the middle of the texel: of this sample,
uniform vec4 sampleOffsets[4]; // and of each.
uniform int wantedWinding;    // 1 for clockwise.
uniform float frontSign;      // 1 if these are fronts; else −1.
uniform vec2 polygonOffset;   // The factor of the slope, and the constant, in depth.

flat in int firstCode;

vec3 position;
vec3 positionAcross;
vec3 positionDown;
vec3 normal;
vec4 vertexColour;
vec4 uvs;
mat2 uvChange; // Over a texel to the right, and up.

vec4 linearColourOf(int vertex) {
    vec4 encoded = texelFetch(meshColours, vertex);
    return vec4(linearFromSrgb(encoded.rgb), encoded.a);
}

void findSurface() {
    ivec2 within = ivec2(gl_FragCoord.xy) & 7;
    int code = int(texelFetch(codes, firstCode + 8 * within.y + within.x).r);
    if (code == 0 || (code & 1) != wantedWinding)
        discard;
    ivec3 vertices = ivec3(texelFetch(meshIndices, max((code >> 4) - 1, 0)).xyz);
    mat3x4 rows = mat3x4(nearFromMesh[0], nearFromMesh[1], nearFromMesh[2]);
    mat3 corners = mat3(vec4(texelFetch(meshPositions, vertices.x).xyz, 1.0) * rows,
                        vec4(texelFetch(meshPositions, vertices.y).xyz, 1.0) * rows,
                        vec4(texelFetch(meshPositions, vertices.z).xyz, 1.0) * rows);
    mat4x3 clip = transpose(clipFromNear * mat3x4(vec4(corners[0], 1.0), vec4(corners[1], 1.0), vec4(corners[2], 1.0)));

    // Each of these has a number for each corner. The sample is at zero.
    vec3 inverseWs = 1.0 / clip[3];
    vec2 here = gl_FragCoord.xy + sampleOffset - passArea.xy;
    vec3 xs = clip[0] * inverseWs * passArea.z - here.x;
    vec3 ys = clip[1] * inverseWs * passArea.w - here.y;
    vec3 depths = mix(vec3(gl_DepthRange.near), vec3(gl_DepthRange.far), 0.5 + 0.5 * clip[2] * inverseWs);
    float turn = wantedWinding == 1 ? -1.0 : 1.0;
    vec3 areas = cross(xs, ys) * turn;
    vec3 across = (ys.yzx - ys.zxy) * turn;
    vec3 down = (xs.zxy - xs.yzx) * turn;
    vec3 onScreen = max(areas, 1e-12); // Triangles were widened, so the sample may lie a hair outside.
    float area = onScreen.x + onScreen.y + onScreen.z;

    // A triangle that is seen edge-on is not set back without end.
    vec3 rises = depths - depths.x;
    float slope = max(abs(dot(across, rises)), abs(dot(down, rises))) / area;
    slope = min(slope, 64.0 * max(abs(rises.y), abs(rises.z)));
    gl_FragDepth = depths.x + dot(onScreen, rises) / area + polygonOffset.x * slope + polygonOffset.y;

    int place = (code >> 1) & 7;
    vec2 centroidOffset = vec2(0.0);
    for (int each = 0; each < 4; ++each)
        centroidOffset = place == each ? sampleOffsets[each].xy : centroidOffset;
    onScreen = max(areas + mat2x3(across, down) * (centroidOffset - sampleOffset), 1e-12);
    vec3 gain = inverseWs / dot(onScreen, inverseWs);
    vec3 weights = onScreen * gain;
    normal = normalFromMesh * (mat3(texelFetch(meshNormals, vertices.x).xyz, texelFetch(meshNormals, vertices.y).xyz,
                                    texelFetch(meshNormals, vertices.z).xyz) * weights);
#ifdef COLOURS
    vertexColour = mat3x4(linearColourOf(vertices.x), linearColourOf(vertices.y), linearColourOf(vertices.z)) * weights;
#endif

    // How the weights in space change with those on the screen. Changes sum to zero, so edges stand in for corners.
    mat2x3 change = mat2x3(gain * across - weights * dot(gain, across), gain * down - weights * dot(gain, down));
    mat3 edges = mat3(vec3(0.0), corners[1] - corners[0], corners[2] - corners[0]);
    positionAcross = edges * change[0];
    positionDown = edges * change[1];
    vec3 inMiddle = weights - change * centroidOffset; // What is not `centroid` is taken at the middle of the texel.
    position = corners[0] + edges * inMiddle;
#ifdef MAPS
    mat3x2 cornerUvs = mat3x2(texelFetch(meshUvs, vertices.x).xy, texelFetch(meshUvs, vertices.y).xy, texelFetch(meshUvs, vertices.z).xy);
    mat3x2 uvEdges = mat3x2(vec2(0.0), cornerUvs[1] - cornerUvs[0], cornerUvs[2] - cornerUvs[0]);
    uvChange = uvEdges * change;
    uvs = (cornerUvs[0] + uvEdges * inMiddle).xyxy;
#endif
}
