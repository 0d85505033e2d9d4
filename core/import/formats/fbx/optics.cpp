#include "core/import/formats/fbx/optics.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace oriel::fbx {
namespace {

/// For what looks down its own −z. A model that has a target faces that as it is at rest, however it is turned.
glm::dmat4 aimOf(const Placed& placed, glm::dvec3 forward, glm::dvec3 up, const Hierarchy& hierarchy,
                 const Scene& scene) {
    if (const Placed* target = hierarchy.find(placed.model->sourceAt("LookAtProperty"))) {
        const glm::dmat4 nodeFromWorld = glm::inverse(placed.worldFromNode);
        const glm::dvec3 toTarget = nodeFromWorld * target->worldFromNode[3];
        const Placed* above = hierarchy.find(placed.model->sourceAt("UpVectorProperty"));
        const glm::dvec3 upward =
            nodeFromWorld * (above ? above->worldFromNode[3] : glm::dvec4(upVector(scene.upAxis), 0));
        const bool facesIt = glm::dot(glm::normalize(toTarget), forward) > 1 - 1e-8; // Then it keeps its roll.
        if (!facesIt && glm::length(glm::cross(glm::normalize(toTarget), glm::normalize(upward))) > 1e-6) {
            forward = toTarget;
            up = upward;
        }
    }
    return glm::inverse(glm::lookAt(glm::dvec3(0), forward, up));
}

/// Width over height; 0 if it is not stated.
double pictureAspect(const Object& camera) {
    constexpr double fixedWidth = 3;
    constexpr double fixedHeight = 4;
    const double width = camera.number("AspectWidth", camera.number("AspectW", 0));
    const double height = camera.number("AspectHeight", camera.number("AspectH", 0));
    if (!(width > 0 && height > 0))
        return 0;
    // With one side fixed, the other number is a ratio.
    const double mode = camera.number("AspectRatioMode", 0);
    return mode == fixedWidth ? 1 / height : (mode == fixedHeight ? width : width / height);
}

enum class GateFit { None, Vertical, Horizontal, Fill, Overscan };
enum class ApertureMode { BothAngles, HorizontalAngle, VerticalAngle, FocalLength };

template <class Choice>
bool isSetTo(const Object& camera, std::string_view setting, Choice choice, Choice usual = {}) {
    return camera.number(setting, double(usual)) == double(choice);
}

/// Whether the picture is as wide as the film. Otherwise it is as high.
bool fitsWidth(const Object& camera, double aspect, double filmAspect) {
    const auto is = [&](GateFit fit) { return isSetTo(camera, "GateFit", fit); };
    return is(GateFit::Horizontal) || (is(GateFit::Fill) && aspect > filmAspect) ||
           (is(GateFit::Overscan) && aspect < filmAspect);
}

void setPerspective(StoredCamera& camera, const Object& source, glm::dvec2 film) {
    constexpr double millimetresAnInch = 25.4;
    const auto is = [&](ApertureMode mode) {
        return isSetTo(source, "ApertureMode", mode, ApertureMode::VerticalAngle);
    };
    const auto halfTangent = [&](std::string_view angle) {
        return std::tan(glm::radians(source.number(angle, 40)) / 2);
    };
    double halfHeight = halfTangent("FieldOfView");
    if (is(ApertureMode::BothAngles)) {
        halfHeight = halfTangent("FieldOfViewY");
        camera.aspect = halfTangent("FieldOfViewX") / halfHeight;
    } else if (is(ApertureMode::HorizontalAngle)) {
        halfHeight /= camera.aspect;
    } else if (is(ApertureMode::FocalLength)) {
        if (isSetTo(source, "GateFit", GateFit::None))
            camera.aspect = film.x / film.y;
        const double inches = fitsWidth(source, camera.aspect, film.x / film.y) ? film.x / camera.aspect : film.y;
        halfHeight = inches * millimetresAnInch / 2 / source.number("FocalLength", 35);
    }
    camera.verticalAngle = 2 * glm::degrees(std::atan(halfHeight));
}

/// Autodesk's programs count `OrthoZoom` in thirties of units. For Blender it spans the longer side.
void setOrthographic(StoredCamera& camera, const Object& source, glm::dvec2 film, const Placed& placed,
                     const Document& document) {
    const double extent = source.number("OrthoZoom", source["CameraOrthoZoom"].number(0, 1)) *
                          (document.isFromAutodesksLibrary() ? 30 : 1) * glm::length(placed.worldFromNode[1]);
    const bool isWidth =
        document.blenderVersion() ? camera.aspect > 1 : fitsWidth(source, camera.aspect, film.x / film.y);
    camera.halfHeight = (isWidth ? extent / camera.aspect : extent) / 2;
}

} // namespace

void addCamera(const Placed& placed, const Object& attribute, const Hierarchy& hierarchy, Reading& reading) {
    Scene& scene = reading.builder.scene;
    StoredCamera camera{placed.model->name, placed.node, aimOf(placed, {1, 0, 0}, {0, 1, 0}, hierarchy, scene)};
    const glm::dvec2 film(attribute.number("FilmWidth", 0.816) * attribute.number("FilmSqueezeRatio", 1),
                          attribute.number("FilmHeight", 0.612)); // Inches.
    camera.aspect = pictureAspect(attribute) > 0 ? pictureAspect(attribute) : film.x / film.y;
    if (attribute.number("CameraProjectionType", 0) == 1)
        setOrthographic(camera, attribute, film, placed, reading.document);
    else
        setPerspective(camera, attribute, film);
    const bool hasLens = (camera.verticalAngle > 0 && camera.verticalAngle < 180) || camera.halfHeight > 0;
    if (hasLens && camera.aspect > 0 && std::isfinite(camera.aspect + camera.halfHeight))
        scene.cameras.push_back(camera);
    else
        reading.leftOut.insert("cameras with no field of view");
}

void addLight(const Placed& placed, const Object& attribute, const Hierarchy& hierarchy, Reading& reading) {
    constexpr std::array kinds = {LightKind::Point, LightKind::Directional, LightKind::Spot};
    const double type = attribute.number("LightType", 0);
    const glm::vec3 intensity = attribute.vector("Color", 1) * attribute.number("Intensity", 100) / 100.0;
    if (attribute.number("CastLightOnObject", attribute.number("CastLight", 1)) == 0 ||
        !(glm::length(intensity) < 1e18F))
        return;
    if (!(type >= 0 && type < double(kinds.size()))) {
        reading.leftOut.insert("area and volume lights");
        return;
    }
    // The file has whole angles, under other names in version 6.
    const double outer = attribute.number("OuterAngle", attribute.number("Cone angle", 45));
    const double inner = attribute.number("InnerAngle", attribute.number("HotSpot", 0));
    Scene& scene = reading.builder.scene;
    scene.lights.push_back({kinds[size_t(type)], placed.contents,
                            aimOf(placed, {0, -1, 0}, {0, 0, -1}, hierarchy, scene), intensity, 0,
                            float(glm::radians(std::min(inner, outer)) / 2), float(glm::radians(outer) / 2)});
}

} // namespace oriel::fbx
