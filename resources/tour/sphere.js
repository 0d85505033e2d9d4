/* exported Sphere, mostMarkers */
"use strict";

/** @typedef {[number, number, number]} Direction In a panorama's space: x right, y up, and ahead along −z. */

const mostMarkers = 16;

const sphereVertexShader = `#version 300 es
out vec2 clip;
void main() {
  clip = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  gl_Position = vec4(clip, 0.0, 1.0);
}`;

const sphereFragmentShader = `#version 300 es
precision highp float;
uniform sampler2D panorama;
uniform mat3 rayFromClip;
uniform vec3 markers[${mostMarkers}];
uniform int markerCount;
in vec2 clip;
out vec4 colour;
void main() {
  vec3 ray = normalize(rayFromClip * vec3(clip, 1.0));
  vec2 at = 0.5 + vec2(atan(ray.x, -ray.z) / 6.28318531, -atan(ray.y, length(ray.xz)) / 3.14159265);
  // The longitude leaps by a whole turn at the back, which is no reason to blur there.
  vec2 across = dFdx(at), down = dFdy(at);
  colour = textureGrad(panorama, at, across - round(across), down - round(down));
  for (int index = 0; index < markerCount; ++index) {
    float apart = distance(ray, markers[index]);
    colour.rgb = mix(colour.rgb, apart < 0.028 ? vec3(0.18, 0.44, 0.75) : vec3(1.0), 0.9 * smoothstep(0.036, 0.034, apart));
  }
}`;

/** Draws an equirectangular panorama by the exact ray of each pixel. */
class Sphere {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = /** @type {WebGLProgram} */ (gl.createProgram());
    /** @type {[number, string][]} */
    const sources = [[gl.VERTEX_SHADER, sphereVertexShader], [gl.FRAGMENT_SHADER, sphereFragmentShader]];
    for (const [kind, source] of sources) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    /** @type {(WebGLTexture | null)[]} One for each eye. */
    this.textures = [];
  }

  /** @param {HTMLImageElement[]} pictures They take the place of those before. */
  show(pictures) {
    const gl = this.gl;
    this.textures.forEach(texture => gl.deleteTexture(texture));
    this.textures = pictures.map(picture => {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, this.withinLimit(picture));
      gl.generateMipmap(gl.TEXTURE_2D);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      const anisotropy = gl.getExtension("EXT_texture_filter_anisotropic");
      if (anisotropy)
        gl.texParameterf(gl.TEXTURE_2D, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 8);
      return texture;
    });
  }

  /**
   * @param {HTMLImageElement} picture
   * @returns {HTMLImageElement | HTMLCanvasElement} No larger than the device's largest texture.
   */
  withinLimit(picture) {
    const limit = this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE);
    if (Math.max(picture.naturalWidth, picture.naturalHeight) <= limit)
      return picture;
    const smaller = Object.assign(document.createElement("canvas"), {width: limit, height: limit / 2});
    /** @type {CanvasRenderingContext2D} */ (smaller.getContext("2d")).drawImage(picture, 0, 0, limit, limit / 2);
    return smaller;
  }

  /**
   * Fills the viewport.
   * @param {DOMMatrixReadOnly} turn From the viewer's space to the panorama's.
   * @param {number[]} lens The slopes at the viewport's middle, in x and y, and then from there to its edges.
   * @param {number} eye 0 for the left or only one.
   * @param {Direction[]} markers
   */
  draw(turn, lens, eye = 0, markers = []) {
    const gl = this.gl;
    const columns = [[lens[2], 0, 0], [0, lens[3], 0], [lens[0], lens[1], -1]]
      .map(([x, y, z]) => turn.transformPoint({x, y, z, w: 0}));
    gl.useProgram(this.program);
    gl.bindTexture(gl.TEXTURE_2D, this.textures[eye] || this.textures[0] || null);
    gl.uniformMatrix3fv(gl.getUniformLocation(this.program, "rayFromClip"), false, columns.flatMap(c => [c.x, c.y, c.z]));
    gl.uniform1i(gl.getUniformLocation(this.program, "markerCount"), markers.length);
    if (markers.length > 0)
      gl.uniform3fv(gl.getUniformLocation(this.program, "markers"), markers.flat());
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
