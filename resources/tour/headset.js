/* exported showInHeadset */
/* global mostMarkers */

/**
 * @typedef {object} HeadsetScene
 * @property {Sphere} sphere
 * @property {() => number} yaw Degrees by which straight ahead lies left of the panorama's middle.
 * @property {() => Link[]} links
 * @property {(link: Link | undefined) => void} choose Gets the link that was pointed at, if any.
 */

/**
 * Shows the panorama through WebXR, with a picture for each eye where it has two.
 * @param {HeadsetScene} scene
 * @returns {Promise<void>} Is kept when the viewer leaves.
 */
async function showInHeadset(scene) {
  const browser = /** @type {any} */ (window); // TypeScript does not know WebXR.
  const gl = scene.sphere.gl;
  const session = await browser.navigator.xr.requestSession("immersive-vr");
  await /** @type {any} */ (gl).makeXRCompatible();
  const layer = new browser.XRWebGLLayer(session, gl);
  session.updateRenderState({baseLayer: layer});
  const space = await session.requestReferenceSpace("local");

  /** @param {{transform: {matrix: Float32Array}}} pose */
  const turnOf = pose =>
    new DOMMatrix().rotateAxisAngle(0, 1, 0, scene.yaw()).multiply(new DOMMatrix([...pose.transform.matrix]));

  session.addEventListener("select", (/** @type {any} */ event) => {
    const pose = event.frame.getPose(event.inputSource.targetRaySpace, space);
    if (!pose)
      return;
    const ray = turnOf(pose).transformPoint({x: 0, y: 0, z: -1, w: 0});
    /** @param {Link} link */
    const cosine = link => link.direction[0] * ray.x + link.direction[1] * ray.y + link.direction[2] * ray.z;
    scene.choose(scene.links().filter(link => cosine(link) > 0.96).sort((one, other) => cosine(other) - cosine(one))[0]);
  });

  /** @param {number} time @param {any} frame */
  function drawFrame(time, frame) {
    session.requestAnimationFrame(drawFrame);
    const viewer = frame.getViewerPose(space);
    gl.bindFramebuffer(gl.FRAMEBUFFER, layer.framebuffer);
    for (const view of viewer ? viewer.views : []) {
      const {x, y, width, height} = layer.getViewport(view);
      const matrix = view.projectionMatrix;
      gl.viewport(x, y, width, height);
      scene.sphere.draw(turnOf(view), [matrix[8] / matrix[0], matrix[9] / matrix[5], 1 / matrix[0], 1 / matrix[5]],
        view.eye === "right" ? 1 : 0, scene.links().slice(0, mostMarkers).map(link => link.direction));
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }
  session.requestAnimationFrame(drawFrame);
  await new Promise(resolve => session.addEventListener("end", resolve));
}
