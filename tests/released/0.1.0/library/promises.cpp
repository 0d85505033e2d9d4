// A program written against release 0.1.0. Later releases must compile it unchanged.
// Usage: promises FOLDER, into which it writes a model and pictures.
#include <oriel.h>

#include <cmath>
#include <fstream>
#include <iostream>
#include <source_location>

using namespace oriel;

namespace {

int failures = 0;

void check(bool holds, std::source_location place = std::source_location::current()) {
    if (!holds) {
        std::cerr << place.file_name() << ':' << place.line() << ": no longer holds\n";
        ++failures;
    }
}

template <class T>
bool isNear(T one, T other) {
    return glm::distance(one, other) < 1e-6;
}

template <class Thrown, class Action>
bool throws(Action action) {
    try {
        action();
    } catch (const Thrown&) {
        return true;
    }
    return false;
}

template <class List>
bool hasKey(const List& fields, std::string_view key) {
    for (const auto& field : fields)
        if (field.key == key)
            return true;
    return false;
}

void usePlacement() {
    const Placement placement{{1, 2, 3}, {1, 2, -1}, {0, 1, 0}};
    placement.validate();
    check(placement.location.z == 3 && placement.pointOfInterest.z == -1 && placement.up.y == 1);
    check(placement.distance() == 4 && isNear(placement.forward(), {0, 0, -1}));
    check(placement.axes() == glm::dmat3(1) && isNear(placement.toCamera({2, 2, 0}), {1, 0, -3}));
    check(isNear(placement.worldFromCamera()[3], {1, 2, 3, 1}));
    check(isNear(placement.cameraFromWorld()[3], {-1, -2, -3, 1}));
    check(Placement::fromAxes({1, 2, 3}, glm::dmat3(1), 4) == placement);
    check(Placement::fromAxes({0, 0, 0}, glm::dmat3(1)).distance() == 1);
    check(isNear(Placement::fromAngles({0, 0, 0}, {0, 90, 0}).forward(), {-1, 0, 0}));

    const Placement turned = Placement::fromAngles({0, 0, 0}, {.pitch = 10, .yaw = 20, .roll = 30}, UpAxis::Z, 2);
    const auto angles = turned.angles(UpAxis::Z);
    check(isNear(glm::dvec3(angles.pitch, angles.yaw, angles.roll), {10, 20, 30}));
    check(isNear(turned.levelled(UpAxis::Z).forward().z, 0.0) && isNear(placement.angles().yaw, 0.0));
    check(throws<FieldError>([] { Placement{.location = {0, 0, 0}, .pointOfInterest = {0, 0, 0}}.validate(); }));
}

void useRangeViewportAndEye() {
    const Range range{0.5, 20};
    range.validate();
    check(range.hither == 0.5 && range.yon == 20 && std::isinf(Range().yon));
    check(throws<FieldError>([] { Range{.hither = 2, .yon = 1}.validate(); }));

    const Viewport quarter{{0, 1}, 1, 1};
    check(quarter == Viewport{.origin = {0, 1}, .width = 1, .height = 1} && quarter != Viewport());
    check(isNear(quarter.toUncropped({0, 0}), {0.5, 0.5}) && isNear(quarter.toCropped({1, 1}), {1, 1}));

    const Eye eye{-0.1, 4, 0.25};
    check(eye.offset == -0.1 && eye.convergence == 4 && eye.lensShift == 0.25 && std::isinf(Eye().convergence));
}

void useCamera() {
    Perspective lens;
    lens.fov = 90;
    const Camera camera{Placement{{0, 0, 5}, {0, 0, 0}, {0, 1, 0}}, Range{1, 9}, Viewport{}, lens, 2};
    camera.validate();
    check(camera.isFlat() && camera.aspect == 2 && camera.range.yon == 9 && camera.placement.distance() == 5);

    const auto ray = camera.ray({1, 1});
    check(isNear(ray.origin, {0, 0, 0}) && isNear(ray.direction, {2, 1, -1}) && isNear(ray.at(2), {4, 2, -2}));
    check(!ray.isEmpty() && ray.inset >= 0 && isNear(camera.worldRay({0, 0}).origin, {0, 0, 5}));
    check(isNear(camera.project({2, 1, -2}).value(), {0.5, 0.5}) && !camera.project({0, 0, 1}));
    check(isNear(camera.projectWorld({2, 1, 3}).value(), {0.5, 0.5}) && isNear(camera.depthOf({2, 1, 3}), 2.0));
    check(isNear(camera.eyeFromWorld()[3], {0, 0, -5, 1}) && isNear(camera.clipFromEye().value()[0][0], 0.5));
    const auto frustum = camera.frustum().value();
    check(isNear(frustum.min, {-2, -1}) && isNear(frustum.max, {2, 1}) && !frustum.parallel && frustum.shear == 0);

    const Eye right{.offset = 0.5, .convergence = 5};
    check(isNear(camera.ray({0, 0}, right).at(5), {0, 0, -5}));
    check(isNear(camera.worldRay({0, 0}, right).origin, {0.5, 0, 5}));
    check(isNear(camera.project({0, 0, -5}, right).value(), {0, 0}));
    check(isNear(camera.projectWorld({0, 0, 0}, right).value(), {0, 0}));
    check(isNear(camera.eyeFromWorld(right)[3].x, -0.5) && isNear(camera.frustum(right).value().max.x, 1.9));
    check(isNear(camera.clipFromEye(right).value()[2][0], -0.05));
    check(camera.viewportOf(Eye{}) == camera.viewport);
    check(isNear(camera.viewportOf({.lensShift = 0.25}).origin, {-1.25, 1}));

    Camera cropped{.placement = {}, .range = {}, .viewport = {{0, 1}, 1, 1}, .projection = lens, .aspect = 1};
    check(isNear(cropped.ray({0, 0}).direction, {0.5, 0.5, -1}));
    cropped.viewport = Viewport();
    cropped.projection = Equirectangular();
    check(!cropped.isFlat() && !cropped.frustum() && !cropped.clipFromEye());
}

struct Traits {
    std::string_view name;
    std::string_view flag;
    bool isFlat = false;
    bool isParallel = false;
    bool surrounds = false;
    double naturalAspect = 0; // 0 for none.
    size_t panels = 1;
};

/// For a kind of projection, and for what the pointer in a camera or view leads to.
template <class Lens>
void useMembersOf(Lens& lens, const Traits& traits) {
    lens.validate();
    check(lens.name() == traits.name && !lens.label().empty() && lens.clone()->name() == traits.name);
    check(hasKey(lens.fields(), traits.flag) && lens.frustum(1).has_value() == traits.isFlat);
    check(lens.isParallel() == traits.isParallel && lens.surrounds() == traits.surrounds);
    check(isNear(lens.naturalAspect().value_or(0), traits.naturalAspect) && lens.panels().size() == traits.panels);
    check(lens.sphereSpan().has_value() == (traits.name == "equirectangular") && !lens.screenDistance());
    check(isNear(lens.project(lens.ray({0.2, 0.3}, 1.5).at(2), 1.5).value(), {0.2, 0.3}));
}

template <class Kind>
void useProjection(Kind lens, const Traits& traits) {
    check(Kind::key == traits.name && Kind::title == lens.label());
    useMembersOf(lens, traits);
    View view;
    view.projection = lens;
    useMembersOf(*view.projection.operator->(), traits);
    check((*view.projection).name() == traits.name && view.projection == Camera{{}, {}, {}, lens}.projection);
}

void useProjections() {
    Perspective perspective;
    perspective.fov = 50;
    perspective.focalLength = 18;
    perspective.keepVerticals = true;
    useProjection(perspective, {.name = "perspective", .flag = "fov", .isFlat = true});
    check(isNear(perspective.ray({1, 0}, 1.5).direction, {1, 0, -1}) && !perspective.magnify(2));
    Setting setting{.placement = Placement::fromAngles({0, 0, 0}, {45, 0, 0}), .subject = {}};
    perspective.settle(setting);
    check(isNear(setting.placement.forward(), {0, 0, -1}) && isNear(perspective.ray({0, 0}, 1).direction.y, 1.0));

    Orthographic orthographic;
    orthographic.fit(setting);
    check(orthographic.extent.has_value());
    orthographic.box = glm::dvec4(-4, 2, 4, -2);
    useProjection(orthographic,
                  {.name = "orthographic", .flag = "box", .isFlat = true, .isParallel = true, .naturalAspect = 2});
    check(orthographic.magnify(2) && isNear(orthographic.ray({1, 1}, 2).origin, {2, 1, 0}));

    ViewPlane viewPlane;
    viewPlane.plane = {2, 3, 1, 1, 0};
    viewPlane.shift = {0, 0.5};
    viewPlane.keepVerticals = false;
    useProjection(viewPlane, {.name = "view-plane", .flag = "shift", .isFlat = true, .naturalAspect = 3});
    check(isNear(viewPlane.ray({0, 0}, 3).direction, {0.5, 0.5, -1}));
    viewPlane.screen = {-1, -1, -3, 1, -1, -3, -1, 1, -3};
    viewPlane.settle(setting);
    check(isNear(viewPlane.screenDistance().value(), 3.0));

    Cylindrical cylindrical;
    cylindrical.verticalAngle = 60;
    check(!cylindrical.surrounds());
    cylindrical.span = glm::dvec2(180, 90);
    useProjection(cylindrical,
                  {.name = "cylindrical", .flag = "span", .surrounds = true, .naturalAspect = std::acos(0.0)});
    check(isNear(cylindrical.ray({1, 1}, 1).direction, {1, 1, 0}));

    Equirectangular sphere;
    sphere.span = {180, 60};
    useProjection(sphere, {.name = "equirectangular", .flag = "span", .surrounds = true, .naturalAspect = 3});
    check(sphere.sphereSpan() == glm::dvec2(180, 60) && isNear(sphere.ray({1, 0}, 3).direction, {1, 0, 0}));

    Fisheye fisheye;
    fisheye.fov = 200;
    fisheye.mapping = FisheyeMapping::Equisolid;
    fisheye.crop = FisheyeCrop::FullFrame;
    fisheye.focalLength = 8;
    fisheye.sensor = {24, 16};
    fisheye.lens = LensDirection::Up;
    fisheye.tilt = 30;
    useProjection(fisheye, {.name = "fisheye", .flag = "tilt", .surrounds = true, .naturalAspect = 1.5});
    check(isNear(fisheye.ray({0, 0}, 1.5).direction.z, -0.5) && Fisheye().ray({1, 1}, 1).isEmpty());

    CubeMap cube;
    cube.layout = CubeLayout::ThreeByTwo;
    useProjection(cube,
                  {.name = "cubemap", .flag = "cube-layout", .surrounds = true, .naturalAspect = 1.5, .panels = 6});
    check(cube.panels()[0].name == "right" && cube.panels()[0].area == Viewport{{-1, 1}, 2.0 / 3, 1});
}

void useView() {
    const View view{.aim = {.position = glm::dvec3(1, 2, 3),
                            .target = glm::dvec3(0),
                            .up = glm::dvec3(0, 1, 0),
                            .angles = std::nullopt,
                            .standard = StandardView::Iso,
                            .camera = ""},
                    .level = true,
                    .projection = Fisheye(),
                    .aspect = 2,
                    .hither = 0.1,
                    .yon = 50,
                    .crop = {-1, 1, 1, 2},
                    .isCut = false,
                    .stereo = {.mode = StereoMode::Anaglyph,
                               .separation = 0.1,
                               .convergence = 3,
                               .behindGlass = true,
                               .swapEyes = true,
                               .glasses = Glasses::AmberBlue,
                               .method = AnaglyphMethod::Grey,
                               .lensOffset = 0.1,
                               .screenWidth = 2},
                    .shading = Shading::Raking,
                    .rakingLight = {90, 20}};
    check(view.viewport() == Viewport{{-1, 1}, 1, 2} && view.naturalAspect() == 1 && view.stereo.isOn());
    View copy = view;
    check(copy == view && copy != View() && hasKey(copy.fields(), "stereo") && hasKey(copy.lensFields(), "tilt"));
    check(hasKey(copy.placementFields(), "level") && hasKey(copy.rangeFields(), "near"));
    check(hasKey(copy.shadingFields(), "shading"));
}

void useLook() {
    Look look{.background = {.kind = Background::Kind::Colour, .colour = {{255, 255, 255}}},
              .environment = "sky.hdr",
              .environmentTurn = 90,
              .lightFollowsCamera = true,
              .exposure = 1,
              .toneMapping = ToneMapping::Off,
              .sun = true,
              .sunAngles = {10, 20},
              .sunSoftness = 5,
              .modelLights = false,
              .ground = true,
              .occlusion = false,
              .pointSize = 3,
              .lineWidth = 2,
              .cutColour = {{255, 0, 0}},
              .mirrorSize = 64,
              .mirrorInterval = 2,
              .glassIndex = 1.3};
    check(look.hasEnvironmentFile() && !look.hasPlainBackdrop() && Look().hasPlainBackdrop() && look != Look());
    check(look.background.text() == "white" && look.cutColour.text() == "#ff0000");
    check(Look::builtInEnvironments().size() >= 3 && hasKey(look.fields(), "exposure"));
    check(hasKey(look.lightFields(), "sun") && hasKey(look.drawingFields(), "glass-index"));
}

void useStagingAndShot() {
    Staging staging{.upAxis = UpAxis::Z,
                    .unit = Unit::Millimetre,
                    .hidden = {"@1/Roof", "@2/Door"},
                    .isolated = {"House"},
                    .mirrors = {"Ball"},
                    .glass = {"Pane"},
                    .plain = {"Vase"},
                    .transforms = {{.node = "Chair", .move = {1, 0, 0}, .turn = {0, 90, 0}, .scale = 2}},
                    .sections = {{.normal = {0, 1, 0}, .offset = 1.5}},
                    .animation = "Walk",
                    .time = 0.5};
    staging.forgetModel(0);
    check(staging.hidden == std::vector<std::string>{"@1/Door"} && hasKey(staging.fields(), "hide"));

    Shot shot{View(), Look(), staging};
    check(shot == Shot{.view = {}, .look = {}, .staging = staging} && hasKey(shot.fields(), "exposure"));
    check(shot.shownStaging() == staging);
    shot.view.isCut = false;
    check(shot.shownStaging().sections.empty());
}

std::shared_ptr<const Mesh> triangleMesh() {
    Mesh mesh{.primitive = Primitive::Triangles,
              .material = 0,
              .origin = {0, 0, 0},
              .positions = std::vector<glm::vec3>{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}},
              .normals = {},
              .tangents = {},
              .uvs = {},
              .colours = {},
              .joints = {},
              .weights = {},
              .morphTargets = {},
              .indices = std::vector<uint32_t>{0, 1, 2},
              .runs = {}};
    mesh.buildRuns();
    check(mesh.corners() == 3 && mesh.primitiveCount() == 1 && mesh.positions[mesh.vertex(0, 2)].y == 1);
    check(mesh.bounds().min == glm::vec3(-1, -1, 0) && mesh.bounds().max == glm::vec3(1, 1, 0) && !mesh.runs.empty());
    check(Mesh::runSpan(1) == Mesh::runLength * Mesh::runFanOut);
    return std::make_shared<const Mesh>(mesh);
}

std::shared_ptr<const Scene> ownScene() {
    Material material{.baseColour = {1, 0, 0, 1},
                      .emission = {0, 0, 0},
                      .metalness = 0,
                      .roughness = 1,
                      .normalScale = 1,
                      .occlusionStrength = 1,
                      .clearcoat = 0,
                      .clearcoatRoughness = 0,
                      .transmission = 0,
                      .alphaMode = AlphaMode::Opaque,
                      .alphaCutoff = 0.5F,
                      .doubleSided = true,
                      .unlit = true,
                      .textures = {}};
    material.texture(TextureSlot::Normal).uvSet = 1;
    check(std::as_const(material).texture(TextureSlot::Normal).uvSet == 1 && !material.isSeeThrough());
    const Node node{.name = "Triangle",
                    .parent = 0,
                    .parentFromNode = glm::dmat4(1),
                    .meshes = {0},
                    .finish = Finish::Own,
                    .rest = {},
                    .skin = -1,
                    .morphWeights = {}};
    const Scene scene{.name = "own",
                      .nodes = {Node{"root"}, node, Node{"Twin", 0, glm::dmat4(1), {0}}},
                      .meshes = {triangleMesh()},
                      .materials = {material},
                      .images = {},
                      .cameras = {},
                      .lights = {},
                      .skins = {},
                      .animations = {},
                      .upAxis = UpAxis::Y,
                      .metresPerUnit = 1,
                      .statesUnits = true,
                      .isOpenAir = false,
                      .warnings = {},
                      .missingTextures = {},
                      .sideFiles = {}};
    check(scene.count(Primitive::Triangles) == 2 && scene.count(Primitive::Lines) == 0);
    return std::make_shared<const Scene>(scene);
}

void useImport(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "square.obj";
    std::ofstream(file) << "o Square\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
    const std::shared_ptr<const Scene> scene = importModel(file);
    check(scene->count(Primitive::Triangles) == 2 && scene->nodes.back().name == "Square");
    check(importModel(file, {.textureFolders = {folder}, .progress = [](double) { return true; }})->warnings.empty());
    check(throws<FileError>([&] { importModel(folder / "absent.obj"); }));
    check(demoScene()->isOpenAir && !demoScene()->cameras.empty());
}

void useRenderer(const std::filesystem::path& folder) {
    const auto contents = [](const std::filesystem::path& file) {
        std::ifstream stream(file, std::ios::binary);
        return std::string(std::istreambuf_iterator<char>(stream), {});
    };
    HeadlessRenderer renderer;
    const auto scene = ownScene();
    const std::string output = (folder / "own.png").string();
    const std::vector<std::filesystem::path> files = renderer.write({scene}, Shot(), output, {{"size", "32x16"}});
    check(files == std::vector<std::filesystem::path>{output});
    check(contents(output).substr(16, 8) == std::string("\0\0\0\x20\0\0\0\x10", 8)); // Width and height.
    check(throws<Cancelled>([&] {
        renderer.write({scene}, {}, output, {{"size", "8"}}, [](double) { return false; });
    }));
    check(throws<FieldError>([&] { renderer.write({scene}, {}, output, {{"size", "0"}}); }));
    check(throws<Error>([&] { renderer.write({scene}, {}, "own.unknown"); }));
}

void useErrors() {
    static_assert(std::is_base_of_v<std::runtime_error, Error> && std::is_base_of_v<Error, FileError> &&
                  std::is_base_of_v<Error, FieldError> && std::is_base_of_v<Error, Cancelled>);
    const FieldError wrong("fov", "is too wide");
    check(wrong.key() == "fov" && wrong.cause() == "is too wide" && wrong.what() == std::string("--fov: is too wide"));
    check(FileError("a.obj", "is empty").what() == std::string("a.obj: is empty"));
    check(Error("failed").what() == std::string("failed") && !std::string(Cancelled().what()).empty());
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        std::cerr << "usage: promises FOLDER\n";
        return 2;
    }
    usePlacement();
    useRangeViewportAndEye();
    useCamera();
    useProjections();
    useView();
    useLook();
    useStagingAndShot();
    useImport(arguments[1]);
    useRenderer(arguments[1]);
    useErrors();
    return failures == 0 ? 0 : 1;
}
