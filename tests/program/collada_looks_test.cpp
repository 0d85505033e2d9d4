#include "core/import/import.h"
#include "tests/support/collada_text.h"
#include "tests/support/sandbox.h"

#include <regex>

namespace oriel::test::dae {

class ColladaLooks : public Sandbox {
protected:
    static constexpr QRgb red = qRgb(255, 0, 0);
    static constexpr QRgb green = qRgb(0, 255, 0);

    static QImage seen(const std::string& arguments = "a.dae --view front") {
        return render(arguments + " --size 40x40 --shading unlit --projection orthographic --background white");
    }

    static void expectHalves(const QImage& picture, QRgb left, QRgb right) {
        EXPECT_LT(difference(picture.pixel(13, 20), left), 12);
        EXPECT_LT(difference(picture.pixel(27, 20), right), 12);
    }

    static std::string picture(const std::string& name, QRgb left, QRgb right) {
        QImage image(32, 2, QImage::Format_ARGB32);
        for (int index = 0; index < 64; ++index)
            image.setPixel(index % 32, index / 32, index % 32 < 16 ? left : right);
        image.save(QString::fromStdString(name + ".png"));
        return "<library_images><image id='" + name + "'><init_from>" + name +
               ".png</init_from></image></library_images>";
    }

    static std::string mapped(const std::string& sampler) {
        return "<lambert><diffuse><texture texture='" + sampler + "' texcoord='UV'/></diffuse></lambert>";
    }
};

TEST_F(ColladaLooks, BlendersColoursAreLinearAndElementsMayHaveAPrefix) {
    const std::string text = document(plain("blue", "0.0513 0.2159 0.5271") + square("g"),
                                      "<node>" + instance("g", "blue") + "</node>", madeBy("Blender 3.4.1"));
    write("a.dae", std::regex_replace(text, std::regex("<(/?)(\\w)"), "<$1c:$2"));
    expectHalves(seen(), qRgb(64, 128, 192), qRgb(64, 128, 192));
}

TEST_F(ColladaLooks, FacesBackToBackShowEachItsOwnSide) {
    const std::string points = "-1 -1 0 1 -1 0 1 1 0 -1 1 0";
    const std::string materials = plain("front", "0 1 0") + plain("back", "1 0 0");
    const std::string front = "<triangles material='front'>CORNERS<p>0 1 2 0 2 3</p></triangles>";
    for (const std::string& geometries :
         {geometry("g", points, front + "<triangles material='back'>CORNERS<p>2 1 0 3 2 0</p></triangles>"),
          geometry("g", points + " " + points,
                   front + "<polylist material='back'>CORNERS<vcount>4</vcount><p>7 6 5 4</p></polylist>"),
          geometry("g", points, front) +
              geometry("h", points, "<triangles material='back'>CORNERS<p>3 1 0 3 2 1</p></triangles>")}) {
        write("a.dae", document(materials + geometries, "<node>" + instance("g") + instance("h") + "</node>"));
        expectHalves(seen(), green, green);
        expectHalves(seen("a.dae --view back"), red, red);
    }
    write("a.dae", document(materials + geometry("g", points, front), "<node>" + instance("g") + "</node>",
                            madeBy("SketchUp 21")));
    expectHalves(seen("a.dae --view back"), green, green);
}

TEST_F(ColladaLooks, ConstantShadersShowWhatTheyEmitOrSketchUpsEdgeColour) {
    for (const auto& [shader, expected] : std::vector<std::pair<std::string, glm::vec4>>{
             {"", {0, 0, 0, 1}},
             {"<transparent opaque='A_ONE'><color>0 0 0 1</color></transparent>", {0, 0, 0, 1}},
             {"<transparent opaque='A_ONE'><color>0 0 1 1</color></transparent>", {0, 0, 1, 1}},
             {"<emission><color>1 0 0 1</color></emission>", {1, 0, 0, 1}}}) {
        write("a.dae", document(material("edge", "<constant>" + shader + "</constant>") +
                                    geometry("g", "0 0 0 1 1 0", "<lines material='m'>CORNERS<p>0 1</p></lines>"),
                                "<node>" + instance("g", "edge") + "</node>", madeBy("SketchUp 21.1.332")));
        const Material edge = importModel("a.dae")->materials.at(0);
        EXPECT_LT(glm::distance(edge.baseColour, expected), 1e-5) << shader;
        EXPECT_TRUE(edge.unlit);
    }
}

TEST_F(ColladaLooks, OpacityInEveryModeAndByEachProgramsHabit) {
    for (const auto& [tool, mode, colour, expected] :
         std::vector<std::tuple<std::string, std::string, std::string, float>>{
             {"", "", "1 1 1 0.5", 0.1F},
             {"", "opaque='A_ZERO'", "1 1 1 0.5", 0.9F},
             {"", "opaque='RGB_ZERO'", "0 1 0 0", 1 - 0.2F * 0.71516F},
             {"", "opaque='RGB_ONE'", "0.5 0.5 0.5 0", 0.1F},
             {"Google SketchUp 6.4.112", "", "1 1 1 1", 0.8F},
             {"Google SketchUp 7.0.10247", "opaque='A_ONE'", "1 1 1 1", 0.8F},
             {"Google SketchUp 7.1.6087", "", "1 1 1 1", 0.2F},
             {"SketchUp 21.1.332", "", "1 1 1 1", 0.2F},
             {"FBX COLLADA exporter", "", "1 1 1 1", 0.8F}}) {
        const std::string clearness = "<transparent " + mode + "><color>" + colour +
                                      "</color></transparent><transparency><float>0.2</float></transparency>";
        write("a.dae", document(plain("pane", "0 1 0", clearness) + square("g"),
                                "<node>" + instance("g", "pane") + "</node>", madeBy(tool)));
        EXPECT_NEAR(importModel("a.dae")->materials.at(0).baseColour.a, expected, 1e-5) << tool << mode;
    }
}

TEST_F(ColladaLooks, OpacityMapsCutAway) {
    for (const auto& [mode, clear, solid] : {std::tuple("A_ONE", qRgba(9, 9, 9, 0), qRgb(9, 9, 9)),
                                             {"A_ONE", qRgb(0, 0, 0), qRgb(255, 255, 255)},
                                             {"A_ZERO", qRgb(9, 9, 9), qRgba(9, 9, 9, 0)},
                                             {"RGB_ZERO", qRgb(255, 255, 255), qRgb(0, 0, 0)}}) {
        const std::string map =
            std::string("<transparent opaque='") + mode + "'><texture texture='cut' texcoord='UV'/></transparent>";
        write("a.dae", document(picture("cut", clear, solid) + plain("veil", "1 0 0", map) + plain("wall", "0 1 0") +
                                    square("g") + square("h", -0.1),
                                "<node>" + instance("g", "veil") + instance("h", "wall") + "</node>"));
        SCOPED_TRACE(mode);
        expectHalves(seen(), green, red);
    }
}

TEST_F(ColladaLooks, TexturesAreFoundThroughSamplersInFilesAndInArchives) {
    const std::string onDisk = picture("map", green, red);
    const std::string digits = QByteArray::fromStdString(read("map.png")).toHex(' ').toStdString();
    const std::string old = "<newparam sid='face'><surface type='2D'><init_from>map</init_from></surface></newparam>"
                            "<newparam sid='s'><sampler2D><source>face</source></sampler2D></newparam>";
    const std::string recent = "<newparam sid='s'><sampler2D><instance_image url='#map'/></sampler2D></newparam>";
    const std::string embedded = "<library_images><image id='map'><init_from><hex format='png'>" + digits +
                                 "</hex></init_from></image></library_images>";
    for (const std::string& libraries :
         {embedded + material("paint", mapped("s"), recent), onDisk + material("paint", mapped("s"), old)}) {
        write("a.dae", document(libraries + square("g"), "<node>" + instance("g", "paint") + "</node>"));
        expectHalves(seen(), green, red);
    }
    write("manifest.xml", "<dae_root>./in/my%20model.dae#all</dae_root>");
    write("decoy.dae", "");
    succeed("mkdir in; mv a.dae 'in/my model.dae'; mv map.png in; cmake -E tar cf a.zae --format=zip decoy.dae "
            "manifest.xml in;"
            "cmake -E tar cf a.kmz --format=zip in; rm -r in");
    expectHalves(seen("a.zae --view front"), green, red);
    expectHalves(seen("a.kmz --view front"), green, red);
}

TEST_F(ColladaLooks, AMaterialUsesTheSetOfCoordinatesThatIsBoundToIt) {
    const std::string shape =
        geometry("g", "-1 -1 0 1 -1 0 1 1 0 -1 1 0",
                 "<polygons material='m'>CORNERS<input semantic='TEXCOORD' source='#uv' offset='0' set='1'/>"
                 "<input semantic='TEXCOORD' source='#uv' offset='0' set='2'/>"
                 "<input semantic='TEXCOORD' source='#uv' offset='1' set='7'/><p>0 1 1 0 2 3 3 2</p></polygons>",
                 source("uv", "0 0 1 0 1 1 0 1", 2));
    write("a.dae",
          document(picture("map", green, red) + material("paint", mapped("map")) + shape,
                   "<node>" + instance("g", "paint", "<bind_vertex_input semantic='UV' input_set='7'/>") + "</node>"));
    expectHalves(seen(), red, green);
}

TEST_F(ColladaLooks, VertexColoursShowUndimmedWithNoMaterial) {
    write("a.dae", document(geometry("g", "-1 -1 0 1 -1 0 1 1 0 -1 1 0",
                                     "<trifans>CORNERS<input semantic='COLOR' source='#tints' offset='1'/>"
                                     "<p>0 1 1 1 2 1 3 1</p></trifans>",
                                     source("tints", "1 0 0 0.2 0.8 0.4")),
                            "<node>" + instance("g") + "</node>"));
    expectHalves(seen(), qRgb(51, 204, 102), qRgb(51, 204, 102));
}

} // namespace oriel::test::dae
