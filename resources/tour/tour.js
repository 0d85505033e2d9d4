/* exported openTour */
/* global Sphere, Steering, showInHeadset */

/**
 * @typedef {{room: number, direction: Direction}} Link
 * @typedef {object} Room
 * @property {string} name
 * @property {number} yaw Degrees by which the panorama's middle lies left of the plan's top.
 * @property {number} pitch
 * @property {number[]} pictures For the left or only eye, and perhaps the right.
 * @property {Link[]} links
 * @property {{text: string, direction: Direction}[]} pins
 * @property {{plan: number, x: number, y: number}} [place] In shares of the plan, from its top-left corner.
 * @typedef {{title: string, rooms: Room[], plans: {picture: number, name: string}[]}} TourData
 */

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Pictures wait in the page as text, so that only those in use are decoded.
 * @param {number} index
 */
function pictureAddress(index) {
  return "data:image/jpeg;base64," + element("picture-" + index).textContent;
}

/**
 * @param {number} index
 * @returns {Promise<HTMLImageElement>}
 */
function decodePicture(index) {
  return new Promise((resolve, reject) => {
    const picture = new Image();
    picture.onload = () => resolve(picture);
    picture.onerror = reject;
    picture.src = pictureAddress(index);
  });
}

class Tour {
  /**
   * @param {TourData} data
   * @param {WebGL2RenderingContext} gl
   */
  constructor(data, gl) {
    this.data = data;
    this.gl = gl;
    this.sphere = new Sphere(gl);
    this.steering = new Steering(element("sphere"), () => this.drawSoon());
    this.index = 0;
    /** The room that was asked for last, which may still be decoded. */
    this.wanted = 0;
    this.isDrawPending = false;
    this.isInHeadset = false;
    /** @type {[HTMLElement, Direction][]} */
    this.spots = [];

    element("rooms").hidden = data.rooms.length < 2;
    element("rooms").append(...data.rooms.map((room, index) =>
      Object.assign(this.buttonTo(index), {textContent: this.nameOf(index)})));
    this.addTools();
    addEventListener("resize", () => this.drawSoon());
    addEventListener("keydown", event => {
      const step = Number(event.key === "PageDown") - Number(event.key === "PageUp");
      if (step !== 0)
        this.enterNext(step);
    });
    // Phones take the graphics memory away from a page in the background.
    element("sphere").addEventListener("webglcontextlost", event => event.preventDefault());
    element("sphere").addEventListener("webglcontextrestored", () => {
      this.sphere = new Sphere(gl);
      this.enter(this.index, true);
    });
  }

  /** @param {number} index */
  nameOf(index) {
    return this.data.rooms[index].name || this.data.title;
  }

  /**
   * @param {number} index
   * @param {boolean} keepsBearing
   */
  buttonTo(index, keepsBearing = false) {
    const button = Object.assign(document.createElement("button"), {title: this.nameOf(index)});
    button.setAttribute("aria-current", String(index === this.index));
    button.addEventListener("click", () => this.enter(index, keepsBearing));
    return button;
  }

  addTools() {
    /** @param {string} id @param {boolean} isOffered @param {(isPressed: boolean) => unknown} act */
    const offer = (id, isOffered, act) => {
      element(id).hidden = !isOffered;
      element(id).onclick = () => act(element(id).getAttribute("aria-pressed") === "true");
    };
    /** @param {boolean} isShown */
    const showPlan = isShown => {
      element("plan").hidden = !isShown;
      element("plan-button").setAttribute("aria-pressed", String(isShown));
    };
    showPlan(this.data.plans.length > 0);
    offer("plan-button", this.data.plans.length > 0, isPressed => showPlan(!isPressed));
    offer("full-screen", document.fullscreenEnabled, () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());

    const browser = /** @type {any} */ (window); // For what only some browsers have.
    offer("gyroscope", navigator.maxTouchPoints > 0 && "DeviceOrientationEvent" in window, async isPressed => {
      const sensor = browser.DeviceOrientationEvent;
      const isOn = !isPressed && (!sensor.requestPermission || await sensor.requestPermission() === "granted");
      element("gyroscope").setAttribute("aria-pressed", String(isOn));
      this.steering.useGyroscope(isOn);
    });
    if (browser.navigator.xr) {
      browser.navigator.xr.isSessionSupported("immersive-vr")
        .then((/** @type {boolean} */ isSupported) => offer("headset", isSupported, () => this.useHeadset()), () => {});
    }
  }

  async useHeadset() {
    this.isInHeadset = true;
    try {
      await Promise.all([this.enter(this.index, true), showInHeadset({
        sphere: this.sphere,
        yaw: () => this.steering.yaw,
        links: () => this.data.rooms[this.index].links,
        choose: link => link ? this.enter(link.room, true) : this.enterNext(1),
      })]);
    } catch (error) {
      element("message").textContent = "The headset could not be started.";
    }
    this.isInHeadset = false;
    this.drawSoon();
  }

  /** @param {number} step */
  enterNext(step) {
    const count = this.data.rooms.length;
    return this.enter((this.wanted + step + count) % count);
  }

  /**
   * @param {number} index
   * @param {boolean} keepsBearing Someone who walks there goes on looking the same way.
   */
  async enter(index, keepsBearing = false) {
    const room = this.data.rooms[index];
    this.wanted = index;
    element("message").textContent = "Loading…";
    try {
      const pictures = await Promise.all(room.pictures.slice(0, this.isInHeadset ? 2 : 1).map(decodePicture));
      if (this.wanted !== index)
        return;
      this.sphere.show(pictures);
    } catch (error) {
      element("message").textContent = "This room's picture could not be read. The file may be incomplete.";
      return;
    }
    this.steering.yaw += keepsBearing ? this.data.rooms[this.index].yaw - room.yaw : -this.steering.bearing();
    this.steering.pitch = keepsBearing ? this.steering.pitch : room.pitch;
    this.index = index;
    element("title").textContent = this.nameOf(index);
    [...element("rooms").children].forEach((button, own) => button.setAttribute("aria-current", String(own === index)));
    element("rooms").children[index].scrollIntoView({inline: "nearest", block: "nearest"});
    this.listSpots(room);
    this.showPlanOf(room);
    this.draw();
    element("message").textContent = "";
  }

  /** @param {Room} room */
  listSpots(room) {
    /**
     * @param {HTMLElement} spot @param {string} className @param {string} text @param {Direction} direction
     * @returns {[HTMLElement, Direction]}
     */
    const labelled = (spot, className, text, direction) => {
      spot.append(Object.assign(document.createElement("span"), {textContent: text}));
      return [Object.assign(spot, {className}), direction];
    };
    this.spots = [
      ...room.pins.map(pin => labelled(document.createElement("div"), "pin", pin.text, pin.direction)),
      ...room.links.map(link => labelled(this.buttonTo(link.room, true), "link", this.nameOf(link.room), link.direction)),
    ];
    element("spots").replaceChildren(...this.spots.map(([spot]) => spot));
  }

  /** @param {Room} room */
  showPlanOf({place: here}) {
    if (!here)
      return;
    const plan = this.data.plans[here.plan];
    element("plan-picture").setAttribute("src", pictureAddress(plan.picture));
    element("plan-name").textContent = plan.name;
    element("plan-dots").replaceChildren(...this.data.rooms.flatMap(({place}, index) => {
      if (!place || place.plan !== here.plan)
        return [];
      const dot = this.buttonTo(index);
      Object.assign(dot.style, {left: `${100 * place.x}%`, top: `${100 * place.y}%`});
      return [dot];
    }));
  }

  drawSoon() {
    if (!this.isDrawPending)
      requestAnimationFrame(() => this.draw());
    this.isDrawPending = true;
  }

  draw() {
    this.isDrawPending = false;
    const canvas = /** @type {HTMLCanvasElement} */ (element("sphere"));
    const {clientWidth: width, clientHeight: height} = canvas;
    const pixels = {width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio)};
    if (canvas.width !== pixels.width || canvas.height !== pixels.height)
      Object.assign(canvas, pixels);
    const turn = this.steering.turn();
    const focal = this.steering.focalLength();
    this.gl.viewport(0, 0, canvas.width, canvas.height);
    this.sphere.draw(turn, [0, 0, width / 2 / focal, height / 2 / focal]);

    for (const [spot, [x, y, z]] of this.spots) {
      const seen = turn.inverse().transformPoint({x, y, z, w: 0});
      spot.hidden = seen.z > -0.1;
      spot.style.transform = `translate(${width / 2 - focal * seen.x / seen.z}px, ${height / 2 + focal * seen.y / seen.z}px)`;
    }
    const cone = /** @type {HTMLElement | null} */ (document.querySelector("#plan-dots [aria-current=true]"));
    if (cone) {
      cone.style.transform = `rotate(${-this.data.rooms[this.index].yaw - this.steering.bearing()}deg)`;
      cone.style.setProperty("--angle", `${2 * Math.atan(width / 2 / focal)}rad`);
    }
  }
}

function openTour() {
  /** @type {TourData} */
  const data = JSON.parse(element("tour").textContent || "");
  document.title = data.title;
  const gl = /** @type {HTMLCanvasElement} */ (element("sphere"))
    .getContext("webgl2", {alpha: false, antialias: false, depth: false});
  if (gl)
    new Tour(data, gl).enter(0);
  else
    element("message").textContent = "This tour needs WebGL 2, which this browser does not offer.";
}
