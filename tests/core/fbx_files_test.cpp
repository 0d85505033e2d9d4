#include "core/base/error.h"
#include "tests/support/fbx_text.h"

#include <QByteArray>

#include <algorithm>
#include <functional>

namespace oriel::test {
namespace {

/// Writes binary FBX, record by record.
struct BinaryFbx {
    int version = 7400;
    bool deflates = false;
    bool isBigEndian = false;
    std::string bytes = {};

    template <class T>
    std::string raw(T value) const {
        std::string result = bytesOf(std::vector{value});
        if (isBigEndian)
            std::ranges::reverse(result);
        return result;
    }
    std::string offset(size_t value) const { return version >= 7500 ? raw(uint64_t(value)) : raw(uint32_t(value)); }
    std::string text(const std::string& value) const { return "S" + raw(uint32_t(value.size())) + value; }
    std::string id(int64_t value) const { return "L" + raw(value); }

    template <class T>
    std::string array(char type, const std::vector<T>& values) const {
        std::string data;
        for (const T value : values)
            data += raw(value);
        if (deflates) // Qt puts the length before zlib's stream.
            data = qCompress(QByteArray::fromStdString(data)).mid(4).toStdString();
        return type + raw(uint32_t(values.size())) + raw(uint32_t(deflates)) + raw(uint32_t(data.size())) + data;
    }

    void endList() { bytes += offset(0) + offset(0) + offset(0) + '\0'; }

    void record(const std::string& name, const Texts& values, const std::function<void()>& children = {}) {
        const size_t start = bytes.size();
        const std::string all = joined(values, "");
        bytes += offset(0) + offset(values.size()) + offset(all.size()) + char(name.size()) + name + all;
        if (children) {
            children();
            endList();
        }
        bytes.replace(start, offset(0).size(), offset(bytes.size()));
    }

    /// A model "Plot" with a triangle in survey coordinates, raised by 2.
    std::string surveyTriangle() {
        bytes = std::string("Kaydara FBX Binary  \0\x1a", 22) + char(isBigEndian) + raw(version);
        record("Objects", {}, [&] {
            record("Geometry", {id(1), text(std::string("\0\1Geometry", 10)), text("Mesh")}, [&] {
                record("Vertices", {array<double>('d', {512345.61, 5412345.62, 310, 512345.71, 5412345.62, 310,
                                                        512345.71, 5412345.68, 310})});
                record("PolygonVertexIndex", {array<int32_t>('i', {0, 1, -3})});
            });
            record("Model", {id(2), text(std::string("Plot\0\1Model", 11)), text("Mesh")}, [&] {
                record("Shading", {"CT"});
                record("Properties70", {}, [&] {
                    record("P", {text("Lcl Translation"), text(""), text(""), text("A"), "D" + raw(0.0),
                                 "F" + raw(0.0F), "I" + raw(2)});
                });
            });
        });
        record("Connections", {}, [&] {
            record("C", {text("OO"), id(2), id(0)});
            record("C", {text("OO"), id(1), id(2)});
        });
        endList();
        return bytes;
    }
};

std::string version6Fbx(const std::string& objects, const std::string& connections, const std::string& takes = "") {
    return "FBXHeaderExtension: {\nFBXVersion: 6100\n}\nObjects: {\n" + objects + "}\nConnections: {\n" + connections +
           "}\nTakes: {\n" + takes + "}\n";
}

} // namespace

class FbxFiles : public FbxSandbox {
protected:
    static std::string refusalOf(const std::string& bytes) {
        try {
            imported(bytes);
        } catch (const Error& error) {
            return error.what();
        }
        return "it was read";
    }
};

TEST_F(FbxFiles, BinaryOfEveryLayoutKeepsSurveyCoordinates) {
    for (BinaryFbx file : {BinaryFbx{7400}, {7400, true}, {7700}, {7700, true}, {7100, true, true}}) {
        const auto scene = imported(file.surveyTriangle());
        EXPECT_EQ(scene->nodes.at(1).name, "Plot");
        EXPECT_TRUE(isNear(boundsAt(scene).min, {512345.61, 5412345.62, 312}));
        EXPECT_TRUE(isNear(boundsAt(scene).size(), {0.1, 0.06, 0}));
    }
}

TEST_F(FbxFiles, CutOffFilesAreSaidToBeSo) {
    fbx.addPaintedSquare("");
    for (const std::string& whole : {BinaryFbx{7400, true}.surveyTriangle(), fbx.text()})
        for (size_t tenths = 1; tenths < 10; ++tenths)
            EXPECT_THAT(refusalOf(whole.substr(0, whole.size() * tenths / 10)), HasSubstr("cut off")) << tenths;
}

TEST_F(FbxFiles, RefusalsNameTheirCause) {
    EXPECT_THAT(refusalOf("not a model"), HasSubstr("not an FBX file"));
    EXPECT_THAT(refusalOf("FBXHeaderExtension: {\nFBXVersion: 5800\n}\n"), HasSubstr("older than FBX 6"));
    std::string deep;
    for (int level = 0; level < 5000; ++level)
        deep += "A: {\n";
    EXPECT_THAT(refusalOf(deep), HasSubstr("the limit is 1000"));

    BinaryFbx binary{7400, true};
    EXPECT_THAT(refusalOf(replaced(binary.surveyTriangle(), std::string(1, 0), " ")), HasSubstr("saved as text"));
    const std::string count = "d" + binary.raw(9U);
    EXPECT_THAT(refusalOf(replaced(binary.surveyTriangle(), count, "d" + binary.raw(4'000'000'000U))),
                HasSubstr("'Vertices' cannot be unpacked"));

    const int model = fbx.add("Model", "Ring", "Mesh");
    fbx.addSquare(model);
    EXPECT_THAT(refusalOf(replaced(fbx.text(), "0,1,2,-4", "0,1,7,-4")), HasSubstr("vertex 7, and there are only 4"));
    fbx.connect(model, fbx.addModel("Link", "", model));
    EXPECT_THAT(refusalOf(fbx.text()), HasSubstr("loop"));
}

TEST_F(FbxFiles, WhatIsLeftOutIsNamedOnce) {
    for (int copy = 0; copy < 2; ++copy)
        fbx.connect(fbx.add("Geometry", "Hull", "NurbsSurface"), fbx.addModel("Hull"));
    EXPECT_THAT(refusalOf(fbx.text()), HasSubstr("NURBS"));
    writePicture("a.png", {qRgb(0, 0, 0)});
    fbx.addTexture("a.png", fbx.addPaintedSquare(""), "SpecularColor");
    EXPECT_THAT(imported(fbx.text())->warnings,
                testing::ElementsAre(testing::AllOf(HasSubstr("NURBS"), HasSubstr("SpecularColor"))));
}

TEST_F(FbxFiles, VersionSixHasTexturesByPolygonAndInstancesByName) {
    writePicture("a.png", {qRgb(0, 0, 255)});
    const auto scene = imported(version6Fbx(R"(
        Model: "Model::Wall", "Mesh" {
            Vertices: 0,0,0,1,0,0
                ,1,1,0,0,1,0
            PolygonVertexIndex: 0,1,-3,0,2,-4
            LayerElementTexture: 0 {
                MappingInformationType: "ByPolygon"
                TextureId: -1,0
            }
            NodeAttributeName: "Geometry::Shape"
        }
        Model: "Model::Copy", "Mesh" {
            Properties60: { Property: "Lcl Translation", "Lcl Translation", "A+",5,0,0
            }
            NodeAttributeName: "Geometry::Shape"
        }
        Model: "Model::Producer Top", "Camera" { }
        Model: "Model::Eye", "Camera" { Properties60: { Property: "FieldOfView", "FieldOfView", "A+",30 } }
        Material: "Material::Paint", "" { Properties60: { Property: "DiffuseColor", "ColorRGB", "",0,1,0 } }
        Texture: "Texture::Blue", "" { FileName: "a.png" }
        GlobalSettings: { Properties60: { Property: "UpAxis", "int", "",2 } })",
                                            R"(
        Connect: "OO", "Model::Wall", "Model::Scene"
        Connect: "OO", "Model::Copy", "Model::Scene"
        Connect: "OO", "Model::Eye", "Model::Scene"
        Connect: "OO", "Material::Paint", "Model::Wall"
        Connect: "OO", "Texture::Blue", "Model::Wall")"));
    EXPECT_EQ(scene->upAxis, UpAxis::Z);
    EXPECT_EQ(scene->count(Primitive::Triangles), 4);
    EXPECT_TRUE(isNear(boundsAt(scene).max, {6, 1, 0}));
    EXPECT_EQ(materialOf(*scene).baseColour, glm::vec4(0, 1, 0, 1));
    EXPECT_EQ(scene->materials.at(scene->meshes.at(1)->material).texture(TextureSlot::BaseColour).image, 0);
    ASSERT_EQ(scene->cameras.size(), 1);
    EXPECT_NEAR(scene->cameras[0].verticalAngle, 30, 1e-9);
}

TEST_F(FbxFiles, VersionSixHasTakesShapesAndSkins) {
    const auto scene = imported(version6Fbx(R"(
        Model: "Model::Wall", "Mesh" {
            Properties60: { Property: "Tall", "Number", "A+N",25 }
            Vertices: 0,0,0,1,0,0,0,1,0
            PolygonVertexIndex: 0,1,-3
            Shape: "Tall" { Indexes: 2
                Vertices: 0,4,0 }
        }
        Model: "Model::Bone", "Limb" { }
        Deformer: "Deformer::Skin", "Skin" { }
        Deformer: "SubDeformer::Tip", "Cluster" { Indexes: 1
            Weights: 1
            Transform: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 })",
                                            R"(
        Connect: "OO", "Model::Wall", "Model::Scene"
        Connect: "OO", "Model::Bone", "Model::Scene"
        Connect: "OO", "Deformer::Skin", "Model::Wall"
        Connect: "OO", "SubDeformer::Tip", "Deformer::Skin"
        Connect: "OO", "Model::Bone", "SubDeformer::Tip")",
                                            R"(
        Take: "Grow" {
            LocalTime: 0,92372316000
            Model: "Model::Wall" { Channel: "Tall" { Key: 0,0,C,s,46186158000,100,C,s } }
            Model: "Model::Bone" { Channel: "Transform" { Channel: "T" { Channel: "X" { Default: 0
                Key: 0,0,U,s,0,0,n,46186158000,8,L,
                    92372316000,10,U,s,0,0,n } } } }
        })"));
    EXPECT_TRUE(isNear(boundsAt(scene).max, {1, 2, 0}));
    EXPECT_EQ(scene->animations.at(0).name, "Grow");
    EXPECT_EQ(scene->animations.at(0).duration, 2);
    EXPECT_TRUE(isNear(boundsAt(scene, 0.25).max, {1 + 8 * (3.0 / 16 - 2.0 / 64), 1, 0}, 0.01));
    EXPECT_TRUE(isNear(boundsAt(scene, 1.5).max, {10, 5, 0}));
}

} // namespace oriel::test
