/* exported Steering */

/** Where the viewer looks, as mouse, fingers, keys and the gyroscope have it. Angles are degrees. */
class Steering {
  /**
   * @param {HTMLElement} surface
   * @param {() => void} onChange
   */
  constructor(surface, onChange) {
    this.surface = surface;
    this.onChange = onChange;
    /** To the left of the panorama's middle. */
    this.yaw = 0;
    this.pitch = 0;
    /** Across the longer side. */
    this.fieldOfView = 90;
    /** @type {DOMMatrix | null} How the phone is held, while that counts. */
    this.attitude = null;
    /** @type {Map<number, PointerEvent>} */
    this.pointers = new Map();
    this.followPhone = this.followPhone.bind(this);

    surface.addEventListener("pointerdown", event => {
      surface.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, event);
    });
    surface.addEventListener("pointermove", event => this.drag(event));
    surface.addEventListener("lostpointercapture", event => this.pointers.delete(event.pointerId));
    surface.addEventListener("wheel", event => {
      event.preventDefault();
      this.move(0, 0, Math.exp(Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 100) / 1000));
    }, {passive: false});
    addEventListener("keydown", event => this.press(event));
  }

  /** @returns {DOMMatrix} From the viewer's space to the panorama's. */
  turn() {
    const heading = new DOMMatrix().rotateAxisAngle(0, 1, 0, this.yaw);
    return this.attitude ? heading.multiply(this.attitude) : heading.rotateAxisAngle(1, 0, 0, this.pitch);
  }

  /** @returns {number} As `yaw`, but with the phone's own turn. */
  bearing() {
    const turn = this.turn();
    return Math.atan2(turn.m31, turn.m33) * 180 / Math.PI;
  }

  /** @returns {number} In the page's pixels. */
  focalLength() {
    return Math.max(this.surface.clientWidth, this.surface.clientHeight) / 2 / Math.tan(this.fieldOfView * Math.PI / 360);
  }

  /**
   * @param {number} left
   * @param {number} up
   * @param {number} widening A factor.
   */
  move(left, up, widening = 1) {
    this.yaw += left;
    this.pitch = Math.min(Math.max(this.pitch + up, -90), 90);
    this.fieldOfView = Math.min(Math.max(this.fieldOfView * widening, 20), 120);
    this.onChange();
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before)
      return;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find(pointer => pointer !== event);
    if (other) {
      /** @param {PointerEvent} finger */
      const spread = finger => Math.max(Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY), 1);
      return this.move(0, 0, spread(before) / spread(event));
    }
    // What was grabbed stays under the pointer.
    /** @param {number} position @param {number} side */
    const angle = (position, side) => Math.atan((position - side / 2) / this.focalLength()) * 180 / Math.PI;
    const {clientWidth: width, clientHeight: height} = this.surface;
    this.move(angle(event.clientX, width) - angle(before.clientX, width),
      angle(event.clientY, height) - angle(before.clientY, height));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, [number, number, number]>} */
    const moves = {"ArrowLeft": [5, 0, 1], "ArrowRight": [-5, 0, 1], "ArrowUp": [0, 5, 1], "ArrowDown": [0, -5, 1],
      "+": [0, 0, 0.9], "=": [0, 0, 0.9], "-": [0, 0, 1 / 0.9]};
    if (!moves[event.key] || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    this.move(...moves[event.key]);
  }

  /** @param {boolean} isOn */
  useGyroscope(isOn) {
    if (isOn)
      return addEventListener("deviceorientation", this.followPhone);
    removeEventListener("deviceorientation", this.followPhone);
    this.yaw = this.bearing();
    this.attitude = null;
    this.onChange();
  }

  /** @param {DeviceOrientationEvent} event */
  followPhone(event) {
    if (event.alpha === null || event.beta === null || event.gamma === null)
      return;
    const bearing = this.bearing();
    const isFirst = !this.attitude;
    // The event turns about z, x and y in a world whose z is up. The picture may lie turned on the screen.
    this.attitude = new DOMMatrix().rotateAxisAngle(1, 0, 0, -90).rotateAxisAngle(0, 0, 1, event.alpha)
      .rotateAxisAngle(1, 0, 0, event.beta).rotateAxisAngle(0, 1, 0, event.gamma)
      .rotateAxisAngle(0, 0, 1, screen.orientation ? -screen.orientation.angle : 0);
    this.move(isFirst ? bearing - this.bearing() : 0, 0);
  }
}
