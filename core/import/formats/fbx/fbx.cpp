#include "core/base/text.h"
#include "core/import/formats/fbx/clips.h"
#include "core/import/formats/fbx/optics.h"
#include "core/import/formats/readers.h"

namespace oriel {
namespace fbx {
namespace {

void readAxesAndUnits(const Object& settings, SceneBuilder& builder) {
    Scene& scene = builder.scene;
    const double axis = settings.number("UpAxis", 1);
    const bool isDownward = settings.number("UpAxisSign", 1) < 0;
    scene.upAxis = axis == 2 ? UpAxis::Z : UpAxis::Y;
    if (axis == 0 || isDownward)
        builder.warn(std::string("its up axis is ") + (isDownward ? "-" : "") +
                     (axis == 0 ? "x" : (axis == 2 ? "z" : "y")) +
                     ", and Oriel's views know only y and z, so it does not stand upright");
    // Some programs write the number of centimetres as a float.
    const double metres = parseNumber(formatNumber(settings.number("UnitScaleFactor", 1) / 100, 6)).value_or(0);
    scene.statesUnits = metres > 0 && metres < 1e18;
    scene.metresPerUnit = scene.statesUnits ? metres : 0.01;
}

void addAttributes(const Placed& placed, const Hierarchy& hierarchy, Meshes& meshes, Reading& reading) {
    for (const Object* attribute : placed.model->attributes()) {
        const std::string_view kind = attribute->kind;
        if (kind == "Mesh" || kind == "Line")
            meshes.add(placed, *attribute);
        else if (kind == "Camera")
            addCamera(placed, *attribute, hierarchy, reading);
        else if (kind == "Light")
            addLight(placed, *attribute, hierarchy, reading);
        else if (kind == "NurbsCurve")
            reading.leftOut.insert("NURBS curves");
        else if (kind.find("Nurb") != std::string_view::npos || kind == "Patch")
            reading.leftOut.insert("NURBS surfaces and patches (export them as polygons)");
        else if (kind == "Subdiv")
            reading.leftOut.insert("subdivision surfaces (export them as polygons)");
    }
}

void readScene(Reading& reading) {
    Scene& scene = reading.builder.scene;
    readAxesAndUnits(reading.document.globalSettings(), reading.builder);
    reading.share = 0.2;
    const std::vector<Take> takes = readTakes(reading);
    const Hierarchy hierarchy(reading, takes);
    Meshes meshes(reading, hierarchy);
    for (const Placed& placed : hierarchy.all()) {
        addAttributes(placed, hierarchy, meshes, reading);
        reading.share += 0.7 / double(hierarchy.all().size());
    }
    meshes.finish();
    for (const Take& take : takes) {
        scene.animations.push_back(sampleTake(take, hierarchy, meshes.morphing(), reading));
        if (take.name.empty())
            scene.animations.back().name = "Animation " + std::to_string(scene.animations.size() - 1);
    }
    for (const Object& object : reading.document.objects())
        if (object.type == "Constraint" && !object.kind.starts_with("Character") && object.number("Active", 1) != 0)
            reading.leftOut.insert("constraints that were not baked into keys");
}

} // namespace
} // namespace fbx

// NOLINTNEXTLINE(performance-unnecessary-value-param): all readers have this signature.
void readFbx(Bytes bytes, SceneBuilder& builder) {
    const fbx::Document document(bytes);
    fbx::Reading reading{document, builder};
    fbx::readScene(reading);
    if (!reading.leftOut.empty())
        builder.warn("left out: " + joined(Texts(reading.leftOut.begin(), reading.leftOut.end()), "; "));
}

} // namespace oriel
