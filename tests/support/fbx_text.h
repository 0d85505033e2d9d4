#pragma once

#include "core/import/import.h"
#include "core/scene/stage/stage.h"
#include "tests/support/sandbox.h"

#include <string>

namespace oriel::test {

/// Writes text FBX of version 7.
class FbxText {
public:
    std::string creator = "a test";
    std::string definitions;

    /// Such as `P: "Visibility", "", "", "A", 0`.
    static std::string property(const std::string& name, const std::string& values);
    static std::string array(const std::string& name, const std::string& numbers);
    static std::string element(const std::string& name, const std::string& mapping, const std::string& contents);

    /// Returns the object's number.
    int add(const std::string& type, const std::string& name, const std::string& kind,
            const std::string& properties = "", const std::string& contents = "");
    /// Connects `source` to `target`, or to one of its properties, and returns `source`.
    int connect(int source, int target, const std::string& property = "");

    int addModel(const std::string& name, const std::string& properties = "", int parent = 0);
    /// Gives a model the square from (−1, −1, 0) to (1, 1, 0), with UVs. Returns the geometry.
    int addSquare(int model, const std::string& contents = "");
    /// Gives a new model a square in a new material. Returns the material.
    int addPaintedSquare(const std::string& properties);
    int addTexture(const std::string& file, int material, const std::string& slot, const std::string& properties = "");
    /// Returns the layer of a new stack.
    int addStack(const std::string& name, const std::string& properties = "");
    /// Pairs of seconds and value. `attributes` may replace straight lines.
    void animate(int layer, int object, const std::string& property, const std::string& part,
                 const std::vector<std::pair<double, double>>& keys, const std::string& attributes = "");

    std::string text() const;

private:
    int m_lastNumber = 100;
    std::string m_objects;
    std::string m_connections;
};

class FbxSandbox : public Sandbox {
protected:
    static std::shared_ptr<const Scene> imported(const std::string& bytes);
    static Box boundsAt(const std::shared_ptr<const Scene>& scene, std::optional<double> time = {});
    /// The material of the first mesh.
    static const Material& materialOf(const Scene& scene) { return scene.materials.at(scene.meshes.at(0)->material); }
    /// A picture that is one row of these pixels.
    static void writePicture(const std::string& file, const std::vector<QRgb>& pixels);

    FbxText fbx;
};

testing::AssertionResult isNear(glm::dvec3 actual, glm::dvec3 expected, double tolerance = 1e-5);

} // namespace oriel::test
