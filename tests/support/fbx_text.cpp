#include "tests/support/fbx_text.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace oriel::test {

std::string FbxText::property(const std::string& name, const std::string& values) {
    return "P: \"" + name + R"(", "", "", "A",)" + values + "\n";
}

std::string FbxText::array(const std::string& name, const std::string& numbers) {
    return name + ": *" + std::to_string(1 + std::ranges::count(numbers, ',')) + " {\na: " + numbers + "\n}\n";
}

std::string FbxText::element(const std::string& name, const std::string& mapping, const std::string& contents) {
    const std::string reference = contents.find("Index:") == std::string::npos ? "Direct" : "IndexToDirect";
    return "LayerElement" + name + ": 0 {\nMappingInformationType: \"" + mapping + "\"\nReferenceInformationType: \"" +
           reference + "\"\n" + contents + "}\n";
}

int FbxText::add(const std::string& type, const std::string& name, const std::string& kind,
                 const std::string& properties, const std::string& contents) {
    m_objects += type + ": " + std::to_string(++m_lastNumber) + ", \"" + type + "::" + name + "\", \"" + kind +
                 "\" {\nProperties70: {\n" + properties + "}\n" + contents + "}\n";
    return m_lastNumber;
}

int FbxText::connect(int source, int target, const std::string& property) {
    const std::string ends = std::to_string(source) + "," + std::to_string(target);
    m_connections += property.empty() ? "C: \"OO\"," + ends + "\n" : "C: \"OP\"," + ends + ", \"" + property + "\"\n";
    return source;
}

int FbxText::addModel(const std::string& name, const std::string& properties, int parent) {
    return connect(add("Model", name, "Mesh", properties), parent);
}

int FbxText::addSquare(int model, const std::string& contents) {
    return connect(add("Geometry", "Square", "Mesh", "",
                       array("Vertices", "-1,-1,0,1,-1,0,1,1,0,-1,1,0") + array("PolygonVertexIndex", "0,1,2,-4") +
                           element("UV", "ByPolygonVertex", array("UV", "0,0,1,0,1,1,0,1")) + contents),
                   model);
}

int FbxText::addPaintedSquare(const std::string& properties) {
    const int model = addModel("Wall");
    addSquare(model);
    return connect(add("Material", "Paint", "", properties), model);
}

int FbxText::addTexture(const std::string& file, int material, const std::string& slot, const std::string& properties) {
    return connect(add("Texture", file, "", properties, "RelativeFilename: \"" + file + "\"\n"), material, slot);
}

int FbxText::addStack(const std::string& name, const std::string& properties) {
    const int stack = add("AnimationStack", name, "", properties);
    return connect(add("AnimationLayer", "Base", ""), stack);
}

void FbxText::animate(int layer, int object, const std::string& property, const std::string& part,
                      const std::vector<std::pair<double, double>>& keys, const std::string& attributes) {
    Texts times;
    Texts values;
    for (const auto& [time, value] : keys) {
        times.push_back(std::to_string(std::llround(time * 46'186'158'000)));
        values.push_back(formatNumber(value));
    }
    const int node = connect(connect(add("AnimationCurveNode", "", ""), layer), object, property);
    connect(add("AnimationCurve", "", "", "",
                array("KeyTime", joined(times, ",")) + array("KeyValueFloat", joined(values, ",")) +
                    (attributes.empty() ? array("KeyAttrFlags", "4") : attributes) +
                    array("KeyAttrRefCount", std::to_string(keys.size()))),
            node, "d|" + part);
}

std::string FbxText::text() const {
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\nCreator: \"" + creator +
           "\"\n}\nDefinitions: {\n" + definitions + "}\nObjects: {\n" + m_objects + "}\nConnections: {\n" +
           m_connections + "}\n";
}

std::shared_ptr<const Scene> FbxSandbox::imported(const std::string& bytes) {
    write("a.fbx", bytes);
    return importModel("a.fbx");
}

Box FbxSandbox::boundsAt(const std::shared_ptr<const Scene>& scene, std::optional<double> time) {
    Staging staging;
    staging.time = time;
    return Stage({scene}, staging).exactBounds();
}

void FbxSandbox::writePicture(const std::string& file, const std::vector<QRgb>& pixels) {
    QImage picture(int(pixels.size()), 1, QImage::Format_ARGB32);
    for (int x = 0; x < picture.width(); ++x)
        picture.setPixel(x, 0, pixels[size_t(x)]);
    ASSERT_TRUE(picture.save(QString::fromStdString(file)));
}

testing::AssertionResult isNear(glm::dvec3 actual, glm::dvec3 expected, double tolerance) {
    if (glm::distance(actual, expected) <= tolerance)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << formatNumbers({&actual.x, 3}) << " is not "
                                       << formatNumbers({&expected.x, 3});
}

} // namespace oriel::test
