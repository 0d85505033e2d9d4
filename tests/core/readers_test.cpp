#include "core/import/formats/readers.h"
#include "core/scene/query/search.h"
#include "tests/support/model_files.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <meshoptimizer.h>

namespace oriel::test {
namespace {

const std::string triangleObj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n";
const std::vector<float> unitTriangle = {0, 0, 0, 1, 0, 0, 0, 1, 0};

double areaOf(const Scene& scene) {
    double area = 0;
    const Stage stage({std::make_shared<Scene>(scene)});
    searchStage(
        stage, 1, [](const Box&) { return 0.0; },
        [&](const Instance& instance, const Corners& corners) {
            area += glm::length(frontNormal(instance, corners)) / 2;
        });
    return area;
}

std::string plyHeader(const std::string& format, const std::string& more = "") {
    return "ply\nformat " + format +
           " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
           "element face 1\nproperty list uchar int vertex_indices\n" +
           more + "end_header\n";
}

} // namespace

class Readers : public ModelFiles {
protected:
    static void writeRed(const std::string& file) {
        QImage red(2, 2, QImage::Format_RGB32);
        red.fill(Qt::red);
        write(file, "");
        red.save(QString::fromStdString(file), "PNG");
    }
};

TEST_F(Readers, TextReadsAsPeopleSaveIt) {
    for (const char* text : {"\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3",
                             "  V 0 0 0 # a\n\tv +1.0 0 0\n v 0 1e0 0\n F -3 -2 \\\n -1\n",
                             "v 0,0 0 0\rv 1,000000 0 0\rv 0 1 0\rf 1 2 3\r"})
        EXPECT_DOUBLE_EQ(areaOf(from("a.OBJ", text)), 0.5) << text;
    EXPECT_DOUBLE_EQ(areaOf(from("ä ö.stl", "SOLID x\nFACET NORMAL 0 0 0\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 1 0 "
                                            "0\nVERTEX 0 1 0\nENDLOOP\nENDFACET\nENDSOLID")),
                     0.5);
    EXPECT_THAT(refusal("a.obj", "v 1,500 0 0\n"), HasSubstr("decimals or thousands"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nf 1 2 3\n"), HasSubstr("a.obj: line 2"));
}

TEST_F(Readers, AStrayCharacterInAPlyHeaderIsNamed) {
    EXPECT_THAT(
        refusal("a.ply", plyHeader("ascii", "\u00A0property uchar flags\n") + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 0\n"),
        HasSubstr("line 9"));
}

TEST_F(Readers, StlCornersAreSharedThroughoutALargeFile) {
    constexpr uint32_t side = 200; // More triangles than are welded at a time.
    std::string stl = std::string(80, ' ') + bytesOf<uint32_t>({2 * side * side});
    for (uint32_t cell = 0; cell < side * side; ++cell) {
        const glm::vec2 at(glm::uvec2(cell % side, cell / side));
        for (const float far : {0.0F, 1.0F})
            stl += bytesOf<float>({0, 0, 0, at.x + far, at.y + far, 0, at.x + 1 - far, at.y + far, 0, at.x + far,
                                   at.y + 1 - far, 0}) +
                   std::string(2, '\0');
    }
    const Scene scene = from("a.stl", stl);
    EXPECT_EQ(scene.meshes.at(0)->positions.size(), (side + 1) * (side + 1));
    EXPECT_DOUBLE_EQ(areaOf(scene), side * side);
}

TEST_F(Readers, SurveyCoordinatesKeepTheirDetail) {
    const std::string points = "500000.01 5400000.01 100\n500000.11 5400000.01 100\n500000.01 5400000.11 100\n";
    for (const Scene& scene :
         {from("a.ply", plyHeader("ascii") + points + "3 0 1 2\n"),
          from("a.obj",
               "v 500000.01 5400000.01 100\nv 500000.11 5400000.01 100\nv 500000.01 5400000.11 100\nf 1 2 3\n")}) {
        EXPECT_NEAR(areaOf(scene), 0.005, 1e-7);
        EXPECT_NEAR(Stage({std::make_shared<Scene>(scene)}).exactBounds().min.y, 5400000.01, 1e-6);
    }
}

TEST_F(Readers, LinesMaySkipVerticesAndHaveTextureCoordinates) {
    const Scene scene = from("a.obj", "v 0 0 0\nv 9 9 9\nv 1 2 3\nvt 0 1\nl 1/1 3/1\n");
    EXPECT_EQ(scene.count(Primitive::Lines), 1);
    EXPECT_EQ(Stage({std::make_shared<Scene>(scene)}).exactBounds().max, glm::dvec3(1, 2, 3));
}

TEST_F(Readers, ConcavePolygonsKeepTheirNotch) {
    for (const char* ending : {"\n", " 1\n"})
        EXPECT_DOUBLE_EQ(
            areaOf(
                from("a.obj",
                     std::string(
                         "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf 1 2 3 4 5 6 7 8") +
                         ending)),
            7);
}

TEST_F(Readers, BinaryOddities) {
    std::string stl =
        "solid" + std::string(75, ' ') + bytesOf<uint32_t>({1, 0, 0, 0}) + bytesOf(unitTriangle) + std::string(2, '\0');
    EXPECT_DOUBLE_EQ(areaOf(from("a.stl", stl + "xx")), 0.5);
    stl[80] = 2;
    EXPECT_THAT(from("a.stl", stl).warnings, testing::ElementsAre(HasSubstr("cut off")));
    std::string body = bytesOf(unitTriangle) + "\3" + bytesOf<int>({0, 1, 2});
    body[0] = '\n';
    EXPECT_NEAR(areaOf(from("a.ply", plyHeader("binary_little_endian") + body)), 0.5, 1e-9);
    EXPECT_THAT(refusal("a.ply", plyHeader("binary_little_endian") + body.substr(0, 20)), HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.ply", "ply\nformat ascii 1.0\nelement vertex 9999999999\nend_header\n"), HasSubstr("limit"));
}

TEST_F(Readers, ColoursAndCornerCoordinates) {
    for (const char* red : {" 1 0 0\n", " 255 0 0\n"})
        EXPECT_EQ(from("a.obj", std::string("v 0 0 0") + red).meshes.at(0)->colours[0], glm::u8vec4(255, 0, 0, 255));
    const Scene scene = from("a.ply", plyHeader("ascii", "property list uchar float texcoord\n") +
                                          "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 0.5 0 0 0.25\n");
    EXPECT_EQ(scene.meshes.at(0)->uvs[0][2], glm::vec2(0, 0.75));
}

TEST_F(Readers, PlyMaterialsAreNamedAsLeftOut) {
    const std::string material = "element material 1\nproperty uchar diffuse_red\nproperty uchar diffuse_green\n"
                                 "property uchar diffuse_blue\n";
    EXPECT_THAT(from("a.ply", plyHeader("ascii", material) + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n255 0 0\n").warnings,
                testing::ElementsAre(HasSubstr("'material' elements")));
}

TEST_F(Readers, TexturesAreFoundWhereverTheyWent) {
    writeRed("model/tex/red paint.png");
    writeRed("textures/beside.png");
    for (const char* name : {"tex\\red paint.png", "\"TEX/Red Paint.PNG\"", "-s 1 1 1 C:\\Users\\x\\red paint.png",
                             "tex/red%20paint.png", "beside.png"}) {
        write("model/my scan.mtl", std::string("newmtl m\nmap_Kd ") + name);
        write("model/other.mtl", "");
        const Scene scene = from("model/a.obj", "mtllib other.mtl \"my scan.mtl\"\n" + triangleObj);
        ASSERT_EQ(scene.images.size(), 1) << name;
        EXPECT_EQ(scene.images[0]->pixels[0], glm::u8vec4(255, 0, 0, 255));
    }
    writeRed("far/away/lost.png");
    write("model/my scan.mtl", "newmtl m\nTr 1\nmap_Kd lost.png");
    EXPECT_THAT(importModel("model/a.obj")->missingTextures, testing::ElementsAre("lost.png"));
    const auto found = importModel("model/a.obj", {{"far"}});
    EXPECT_EQ(found->images.size(), 1);
    EXPECT_EQ(found->materials.at(0).alphaMode, AlphaMode::Opaque);
    EXPECT_THAT(found->warnings, testing::ElementsAre(HasSubstr("Tr 1")));
}

TEST_F(Readers, GltfRefusalsNameTheCause) {
    EXPECT_THAT(refusal("a.gltf", squareGltf({{"extensionsRequired", {"KHR_techniques_webgl"}}})),
                HasSubstr("KHR_techniques_webgl"));
    EXPECT_THAT(refusal("a.gltf", squareGltf(parseJson(R"({"nodes": [{"mesh": 0, "children": [0]}]})"))),
                HasSubstr("within itself"));
    EXPECT_THAT(refusal("a.gltf", squareGltf(parseJson(R"({"nodes": [{"name": "empty"}]})"))),
                HasSubstr("no triangles"));
}

TEST_F(Readers, GltfMeshoptQuantisationAndInstances) {
    const std::vector<uint16_t> positions = {0, 0, 0, 0, 65535, 0, 0, 0, 0, 65535, 0, 0, 65535, 65535, 0, 0};
    std::vector<uint8_t> packed(meshopt_encodeVertexBufferBound(4, 8));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), positions.data(), 4, 8));
    write("a b.bin", bytesOf(packed));
    Json document =
        parseJson(squareGltf({{"extensionsRequired", {"EXT_meshopt_compression", "KHR_mesh_quantization"}}}));
    document["buffers"][0] = {{"uri", "a%20b.bin"}, {"byteLength", packed.size()}};
    document["bufferViews"][0] = {{"buffer", 0}, {"byteLength", 32}, {"byteStride", 8}};
    document["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = {
        {"buffer", 0}, {"byteLength", packed.size()}, {"byteStride", 8}, {"count", 4}, {"mode", "ATTRIBUTES"}};
    document["accessors"][0].update({{"componentType", 5123}, {"normalized", true}});
    const size_t scales = addFloats(document, {1, 1, 1, 2, 2, 2}, "VEC3");
    document["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = scales;
    EXPECT_DOUBLE_EQ(areaOf(from("a.gltf", "\xEF\xBB\xBF" + jsonText(document))), 5);
}

TEST_F(Readers, ThreeMfWithPartsColoursAndUnits) {
    const std::string archive = zipped(
        {{"_rels/.rels", R"(<Relationships><Relationship Target="/3D/a.model" Type="x/3dmodel"/></Relationships>)"},
         {"Metadata/thumbnail.png", "x"},
         {"3D/a.model",
          R"(<model unit="inch"><build><item objectid="2" p:path="/3D/b.model" transform="2 0 0 0 1 0 0 0 1 0 0 0"/></build></model>)"},
         {"3D/b.model",
          R"(<model><resources><m:colorgroup id="1"><m:color color="#FF0000FF"/></m:colorgroup><object id="2" pid="1" pindex="0"><mesh>
                        <vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/></vertices>
                        <triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object></resources></model>)"}});
    write("a.3mf", archive);
    const auto scene = importModel("a.3mf");
    EXPECT_DOUBLE_EQ(areaOf(*scene), 1);
    EXPECT_EQ(scene->metresPerUnit, 0.0254);
    EXPECT_EQ(scene->meshes.at(0)->colours[0], glm::u8vec4(255, 0, 0, 255));
}

TEST_F(Readers, AgreeWithAssimpOnCleanFiles) {
    write("a.obj", sphereObj(2, 12));
    write("a.gltf", squareGltf());
    write("a.ply", plyHeader("ascii") + "0 0 0\n1 0 3\n0 1 0\n3 0 1 2\n");
    write("a.stl",
          std::string(80, 'x') + bytesOf<uint32_t>({1, 0, 0, 0}) + bytesOf(unitTriangle) + std::string(2, '\0'));
    for (const char* file : {"a.obj", "a.gltf", "a.ply", "a.stl"}) {
        Assimp::Importer importer;
        const aiMesh& mesh = *importer.ReadFile(file, aiProcess_Triangulate)->mMeshes[0];
        double area = 0;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
            area += ((mesh.mVertices[face.mIndices[1]] - mesh.mVertices[face.mIndices[0]]) ^
                     (mesh.mVertices[face.mIndices[2]] - mesh.mVertices[face.mIndices[0]]))
                        .Length() /
                    2;
        EXPECT_NEAR(areaOf(*importModel(file)), area, 1e-4 * area) << file;
    }
}

TEST_F(Readers, NormalsAreSmoothOnCurvesAndCrispAtCreases) {
    const auto ball = from("a.obj", sphereObj(1, 16)).meshes.at(0);
    for (const uint32_t vertex : ball->indices)
        ASSERT_GT(glm::dot(ball->normals[vertex], ball->positions[vertex]), 0.999);
    const auto fold = from("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\n").meshes.at(0);
    for (size_t corner = 0; corner < 6; ++corner)
        EXPECT_EQ(fold->normals[fold->indices[corner]], corner < 3 ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0));
}

} // namespace oriel::test
