"""Opens web tours from disk in Chromium, and compares what they show with exact rays: tour.py BUILD"""
import io
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

ORIEL = Path(sys.argv.pop(1)) / "oriel"
NASTY = "</script><img src=x onerror=alert(1)> & \"é\""
# A hall, with a block that hides one end from a corner.
BOXES = numpy.array([[[-5, 0, -4], [5, 3, 4]], [[1, 0, -4], [2, 3, -1]]], float)
PLACES = {"Hall": (0, 1.5, 2), NASTY: (-2, 1.5, -2), "Nook": (3.5, 1.5, -3.5)}

# What a browser with a headset offers, as far as the tour uses it. Both eyes look ahead, through lenses of 90°.
HEADSET = """
const session = Object.assign(new EventTarget(), {updateRenderState() {}, requestReferenceSpace: async () => ({}),
    requestAnimationFrame(callback) { window.drawInHeadset = () => callback(0, frame); }});
const transform = {matrix: new DOMMatrix().toFloat32Array()};
const projectionMatrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0];
const frame = {getViewerPose: () => ({views: ["left", "right"].map(eye => ({eye, transform, projectionMatrix}))})};
Object.defineProperty(navigator, "xr", {value: {isSessionSupported: async () => true, requestSession: async () => session}});
WebGL2RenderingContext.prototype.makeXRCompatible = async () => {};
window.XRWebGLLayer = class { framebuffer = null; getViewport(view) { return {x: view.eye === "left" ? 0 : 400, y: 0, width: 400, height: 400}; } };
"""


def colour_of(face):
    return numpy.stack([40 + 100 * (face % 3), 40 + 170 * (face // 3 % 2), 40 + 170 * (face // 6)], -1)


def write_hall(folder):
    lines, materials = ["mtllib hall.mtl"], []
    for face in range(12):
        box, axis, end = face // 6, face % 6 // 2, face % 2
        materials.append(f"newmtl m{face}\nKd " + " ".join(map(str, colour_of(numpy.array(face)) / 255)))
        for corner in (0, 1, 3, 2):
            point = BOXES[box][end].copy()
            for other, side in (((axis + 1) % 3, corner & 1), ((axis + 2) % 3, corner >> 1)):
                point[other] = BOXES[box][side][other]
            lines.append("v " + " ".join(map(str, point)))
        lines += [f"usemtl m{face}", "f -4 -3 -2 -1" if (end == 1) != (box == 0) else "f -1 -2 -3 -4"]
    (folder / "hall.obj").write_text("\n".join(lines) + "\n")
    (folder / "hall.mtl").write_text("\n".join(materials) + "\n")


def turn(yaw, pitch):
    (cy, cp), (sy, sp) = numpy.cos(numpy.radians([yaw, pitch])), numpy.sin(numpy.radians([yaw, pitch]))
    return numpy.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]]) @ numpy.array([[1, 0, 0], [0, cp, -sp], [0, sp, cp]])


def exact_picture(origin, axes, width, height):
    """With 90° across the longer side."""
    x, y = numpy.meshgrid(numpy.arange(width) + 0.5 - width / 2, height / 2 - numpy.arange(height) - 0.5)
    rays = numpy.stack([x, y, numpy.full_like(x, -max(width, height) / 2)], -1) @ axes.T
    nearest, faces = numpy.full(x.shape, numpy.inf), numpy.zeros(x.shape, int)
    for face in range(12):
        box, axis = BOXES[face // 6], face % 6 // 2
        distance = (box[face % 2][axis] - origin[axis]) / rays[..., axis]
        point = origin + rays * distance[..., None]
        hits = (distance > 0) & (distance < nearest) & ((point > box[0] - 1e-9) & (point < box[1] + 1e-9)).all(-1)
        nearest[hits], faces[hits] = distance[hits], face
    return colour_of(faces)


def share_differing(picture, exact):
    return (numpy.abs(numpy.asarray(picture.convert("RGB"), int) - exact).max(-1) > 85).mean()


class Tours(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_hall(cls.folder)
        cls.oriel("save", "hall.obj", "--shading", "unlit", "--mark", f"pin:-1,2,-4={NASTY}", "--mark", "pin:4,1,-4=Hidden", "-o", "s.oriel")
        for name, place in PLACES.items():
            cls.oriel("save", "s.oriel", "--position", ",".join(map(str, place)), "--angles", "-10,20,0", "--save-view", name, "-o", "s.oriel")
        cls.oriel("render", "s.oriel", "-o", "tour.html")
        options = webdriver.ChromeOptions()
        for flag in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
                     "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    @classmethod
    def oriel(cls, *words):
        subprocess.run([ORIEL, *words], cwd=cls.folder, check=True)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def find(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def wait_for(self, title):
        WebDriverWait(self.browser, 60, 0.05).until(lambda _: self.find("#title")[0].text == title and not self.find("#message")[0].text)

    def open(self, width=800, height=500, is_phone=False, file="tour.html", title="Hall"):
        self.size = (width, height)
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone})
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})
        self.browser.get((self.folder / file).as_uri())
        self.wait_for(title)

    def assert_shows(self, place, yaw, pitch):
        covers = "document.querySelectorAll('body > :not(canvas)').forEach(part => part.style.visibility = arguments[0]);"
        self.browser.execute_async_script(covers + "requestAnimationFrame(() => requestAnimationFrame(arguments[1]));", "hidden")
        picture = Image.open(io.BytesIO(self.browser.get_screenshot_as_png()))
        self.browser.execute_script(covers, "")
        # One pixel's shift of every edge would be about 0.5%.
        self.assertLess(share_differing(picture, exact_picture(numpy.array(PLACES[place]), turn(yaw, pitch), *self.size)), 0.002)

    def middle_of(self, element):
        box = self.browser.execute_script("return arguments[0].getBoundingClientRect().toJSON()", element)
        return numpy.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def test_keys_turn_the_view_all_round(self):
        self.open()
        self.assert_shows("Hall", 20, -10)
        ActionChains(self.browser).send_keys(Keys.LEFT * 36 + Keys.UP * 4).perform()
        self.assert_shows("Hall", 200, 10)

    def test_hotspots_and_pins_are_only_those_in_sight_and_lie_on_their_rays(self):
        self.open()
        (link,), (pin,) = self.find(".link"), self.find(".pin")
        for spot, point in ((link, PLACES[NASTY]), (pin, (-1, 2, -4))):
            seen = (numpy.array(point) - PLACES["Hall"]) @ turn(20, -10)
            numpy.testing.assert_allclose(self.middle_of(spot), [400 - 400 * seen[0] / seen[2], 250 + 400 * seen[1] / seen[2]], atol=0.6)
            self.assertEqual(spot.text, NASTY)
        ActionChains(self.browser).send_keys(Keys.RIGHT).perform()
        link.click()
        self.wait_for(NASTY)
        self.assert_shows(NASTY, 15, -10)
        self.assertEqual(len(self.find("img")), 1)

    def test_the_plan_shows_where_one_stands_and_faces(self):
        self.open()
        dots = [self.middle_of(dot) for dot in self.find("#plan-dots button")]
        places = numpy.array(list(PLACES.values()))[:, [0, 2]]
        scale = (dots[2] - dots[0])[0] / (places[2] - places[0])[0]
        numpy.testing.assert_allclose(dots - self.middle_of(self.find("#plan img")[0]), places * scale, atol=1)
        self.assertIn("rotate(-20deg)", self.find("#plan-dots [aria-current=true]")[0].get_attribute("style"))
        self.find("#plan-dots button")[2].click()
        self.wait_for("Nook")
        self.assert_shows("Nook", 20, -10)

    def test_a_phone_is_steered_by_touch_and_by_its_gyroscope(self):
        self.open(390, 844, is_phone=True)
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 390)
        for kind, points in (("touchStart", [{"x": 195, "y": 422}]), ("touchMove", [{"x": 345, "y": 422}]), ("touchEnd", [])):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        yaw = 20 + numpy.degrees(numpy.arctan(150 / 422))
        self.assert_shows("Hall", yaw, -10)
        self.browser.execute_script("document.getElementById('gyroscope').click()")
        for alpha, beta in ((100, 90), (130, 110)):
            self.browser.execute_script(f"dispatchEvent(new DeviceOrientationEvent('deviceorientation', {{alpha: {alpha}, beta: {beta}, gamma: 0}}))")
        self.assert_shows("Hall", yaw + 30, 20)

    def test_one_stereo_panorama_gives_each_eye_of_a_headset_its_own_picture(self):
        self.oriel("render", "hall.obj", "--shading", "unlit", "--position", "0,1.5,2", "--angles", "0,0,0", "--preset", "vr360",
                   "--eye-separation", "0.3", "--size", "2048", "-o", "one.html")
        script = self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": "{" + HEADSET + "}"})
        self.addCleanup(self.browser.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument", script)
        self.open(800, 400, file="one.html", title="hall")
        self.assertFalse(self.find("#rooms")[0].is_displayed())
        self.find("#headset")[0].click()
        WebDriverWait(self.browser, 60, 0.05).until(lambda browser: browser.execute_script("return !!window.drawInHeadset"))
        self.wait_for("hall")
        row = numpy.array(self.browser.execute_script("""
            drawInHeadset();
            const gl = document.getElementById("sphere").getContext("webgl2"), row = new Uint8Array(3200);
            gl.readPixels(0, 200, 800, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
            return [...row];""")).reshape(2, 400, 4)
        # The block's far-left edge, on a ray that touches the circle of the eyes.
        for eye, side in enumerate((-1, 1)):
            longitude = numpy.arctan2(1, 6) - side * numpy.arcsin(0.15 / numpy.hypot(1, 6))
            self.assertAlmostEqual(numpy.argmax(row[eye, :, 2] > 125), 200 + 200 * numpy.tan(longitude), delta=1)


unittest.main()
