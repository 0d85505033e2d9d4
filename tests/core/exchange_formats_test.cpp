#include "core/import/import.h"
#include "core/scene/stage/stage.h"
#include "tests/support/sandbox.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

namespace oriel::test {

class ExchangeFormats : public Sandbox {};

TEST_F(ExchangeFormats, DracoWithMoreVerticesThanSixteenBitsCount) {
    constexpr uint32_t triangles = 24'000;
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(triangles);
    builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (uint32_t index = 0; index < triangles; ++index) {
        const glm::mat3 corners({0, 0, index}, {1, 0, index}, {0, 1, index});
        builder.SetAttributeValuesForFace(0, draco::FaceIndex(index), &corners[0], &corners[1], &corners[2]);
    }
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    write("a.bin", {packed.data(), packed.size()});
    Json document = parseJson(squareGltf());
    document["buffers"][0] = {{"uri", "a.bin"}, {"byteLength", packed.size()}};
    document["bufferViews"][0] = {{"buffer", 0}, {"byteLength", packed.size()}};
    document["meshes"][0]["primitives"][0] = parseJson(R"({"attributes": {"POSITION": 0}, "extensions":
        {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}})");
    write("a.gltf", jsonText(document));
    const Json facts = info("a.gltf");
    EXPECT_EQ(facts["triangles"], triangles);
    EXPECT_EQ(facts["bounds"]["max"], Json({1, 1, triangles - 1}));

    succeed("mkdir other; mv a.bin other");
    EXPECT_THAT(shell("oriel info a.gltf").error, HasSubstr("a.bin"));
}

TEST_F(ExchangeFormats, WebPTextures) {
    succeed("ffmpeg -f lavfi -i color=0x2060c0:8x8,format=bgra -frames 1 -lossless 1 a.webp");
    write("a.gltf", squareGltf(parseJson(R"({"extensionsRequired": ["EXT_texture_webp"], "images": [{"uri": "a.webp"}],
        "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})")));
    EXPECT_LT(difference(render("a.gltf --size 32x32 --view front --shading unlit").pixel(16, 16), qRgb(32, 96, 192)),
              3);
}

TEST_F(ExchangeFormats, BumpMapsCountWhenTheyHoldNormals) {
    write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    write("a.mtl", "newmtl m\nmap_Bump -bm 1.0 a.png\n");
    for (const auto& [colour, isKept] : {std::pair(qRgb(128, 128, 255), true), {qRgb(90, 90, 90), false}}) {
        QImage map(2, 2, QImage::Format_RGB32);
        map.fill(colour);
        map.save("a.png");
        const auto scene = importModel("a.obj");
        EXPECT_EQ(scene->materials.at(scene->meshes.at(0)->material).texture(TextureSlot::Normal).image >= 0, isKept);
        EXPECT_EQ(scene->warnings.empty(), isKept);
    }
}

TEST_F(ExchangeFormats, ColladaKeepsItsAxesUnitsAndLens) {
    write("a.dae", R"(<COLLADA version="1.4.1"><asset><unit meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
        <library_cameras><camera id="lens"><optics><technique_common><perspective><yfov>30</yfov>
        <aspect_ratio>2</aspect_ratio></perspective></technique_common></optics></camera></library_cameras>
        <library_geometries><geometry id="shape"><mesh><source id="points">
        <float_array id="numbers" count="9">0 0 0 1 0 0 0 2 3</float_array><technique_common>
        <accessor source="#numbers" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
        <param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
        </mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="all">
        <node id="part" name="part"><instance_geometry url="#shape"/></node>
        <node id="eye" name="eye"><translate>4 5 6</translate><instance_camera url="#lens"/></node>
        </visual_scene></library_visual_scenes><scene><instance_visual_scene url="#all"/></scene></COLLADA>)");
    const Stage stage({importModel("a.dae")});
    EXPECT_EQ(stage.upAxis(), UpAxis::Z);
    EXPECT_EQ(stage.metresPerUnit(), 0.0254);
    EXPECT_EQ(stage.bounds().max, glm::dvec3(1, 2, 3));
    EXPECT_NEAR(stage.cameras().at(0).stored.verticalAngle, 30, 1e-6);
    EXPECT_EQ(stage.cameras().at(0).worldFromCamera[3], glm::dvec4(4, 5, 6, 1));
}

TEST_F(ExchangeFormats, AssimpsModelsWithNoMaterialAreTheUsualGrey) {
    write("a.x", "xof 0303txt 0032\nMesh {\n3;\n0;0;0;,\n1;0;0;,\n0;1;0;;\n1;\n3;0,1,2;;\n}\n");
    write("a.raw", "0 0 0 1 0 0 0 1 0\n");
    for (const char* file : {"a.x", "a.raw"}) {
        const auto scene = importModel(file);
        EXPECT_EQ(scene->materials.at(scene->meshes.at(0)->material).baseColour, Material().baseColour) << file;
    }
}

TEST_F(ExchangeFormats, IfcPropertySetsBecomeProperties) {
    write("a.ifc", R"(ISO-10303-21;
HEADER;
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1=IFCCARTESIANPOINT((0.,0.,0.));
#2=IFCAXIS2PLACEMENT3D(#1,$,$);
#3=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$);
#4=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);
#5=IFCUNITASSIGNMENT((#4));
#6=IFCPROJECT('a',#30,'Project',$,$,$,$,(#3),#5);
#7=IFCCARTESIANPOINT((0.,0.));
#8=IFCAXIS2PLACEMENT2D(#7,$);
#9=IFCRECTANGLEPROFILEDEF(.AREA.,$,#8,2.,1.);
#10=IFCDIRECTION((0.,0.,1.));
#11=IFCEXTRUDEDAREASOLID(#9,#2,#10,3.);
#12=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#11));
#13=IFCPRODUCTDEFINITIONSHAPE($,$,(#12));
#14=IFCSITE('b',#30,'Site',$,$,$,#13,$,.ELEMENT.,$,$,$,$,$);
#15=IFCRELAGGREGATES('c',#30,$,$,#6,(#14));
#16=IFCPROPERTYSINGLEVALUE('Fire',$,IFCLABEL('30'),$);
#17=IFCPROPERTYSET('d',#30,'Common',$,(#16));
#18=IFCRELDEFINESBYPROPERTIES('e',#30,$,$,(#14),#17);
#30=IFCOWNERHISTORY($,$,$,.NOCHANGE.,$,$,$,0);
ENDSEC;
END-ISO-10303-21;
)");
    const auto scene = importModel("a.ifc");
    EXPECT_EQ(scene->upAxis, UpAxis::Z);
    Texts all;
    for (const Node& node : scene->nodes)
        for (const Property& property : node.properties)
            all.push_back(property.name + "=" + property.value);
    EXPECT_THAT(all, testing::ElementsAre("Project.Name=Project", "Project.Schema=IFC2X3", "Common.Fire=30"));
}

TEST_F(ExchangeFormats, FbxKeepsItsAxesAndUnits) {
    write("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
    P: "UpAxis", "int", "Integer", "", 2
    P: "FrontAxis", "int", "Integer", "", 1
    P: "FrontAxisSign", "int", "Integer", "", -1
    P: "UnitScaleFactor", "double", "Number", "", 2.54
} }
Objects: {
    Geometry: 1, "Geometry::shape", "Mesh" {
        Vertices: *9 { a: 0,0,0,1,0,0,0,2,3
        }
        PolygonVertexIndex: *3 { a: 0,1,-3
        }
    }
    Model: 2, "Model::part", "Mesh" { Version: 232
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
}
)");
    const Stage stage({importModel("a.fbx")});
    EXPECT_EQ(stage.upAxis(), UpAxis::Z);
    EXPECT_EQ(stage.metresPerUnit(), 0.0254);
    EXPECT_EQ(stage.bounds().max, glm::dvec3(1, 2, 3));
}

} // namespace oriel::test
