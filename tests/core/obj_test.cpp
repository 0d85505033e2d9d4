#include "tests/support/model_files.h"

#include <cmath>

namespace oriel::test {

using testing::ElementsAre;
using testing::IsEmpty;

class ObjFiles : public ModelFiles {
protected:
    /// A unit square at x = 0, 1, ... for each of the materials.
    static Scene squares(const std::string& library, const Texts& materials,
                         const std::string& start = "mtllib a.mtl\n") {
        write("a.mtl", library);
        std::string text = start + "vt 0.5 0.5\n";
        for (size_t x = 0; x < materials.size(); ++x) {
            for (const auto& [right, y] : {std::pair(0U, " 0"), {1U, " 0"}, {1U, " 1"}, {0U, " 1"}})
                text += "v " + std::to_string(x + right) + y + " 0\n";
            text += "usemtl " + materials[x] + "\nf -4/1 -3/1 -2/1 -1/1\n";
        }
        return from("a.obj", text);
    }

    /// Two slopes that meet along x = 0, with statements before each.
    static Scene roof(double height, const std::string& left, const std::string& right) {
        const std::string z = std::to_string(height);
        return from("a.obj", "v -1 -1 0\nv 0 -1 " + z + "\nv 0 1 " + z + "\nv -1 1 0\nv 1 -1 0\nv 1 1 0\n" + left +
                                 "\nf 1 2 3 4\n" + right + "\nf 2 5 6\nf 2 6 3\n");
    }

    /// Degrees between the normals on either side of the ridge.
    static double step(const Scene& scene) {
        const glm::vec3 left = at(scene, -1e-5, 0.1).normal;
        const glm::vec3 right = at(scene, 1e-5, 0.1).normal;
        return glm::degrees(std::atan2(glm::length(glm::cross(left, right)), glm::dot(left, right)));
    }
};

TEST_F(ObjFiles, OneSmoothingGroupHasNoCrease) {
    for (const char* between : {"", "s 1", "g other", "o other\nusemtl None"}) {
        const Scene scene = roof(1, "s 1", between);
        EXPECT_NEAR(step(scene), 0, 0.1) << between;
        EXPECT_NEAR(at(scene, 1e-5, 0.1).normal.z, 1, 1e-4) << between;
    }
    EXPECT_NEAR(step(roof(1, "S On", "")), 0, 0.1);
    EXPECT_NEAR(step(roof(1, "s 1", "#" + std::string(2 << 20, '-'))), 0, 0.1); // On into the next chunk.
}

TEST_F(ObjFiles, FacesOfDifferentGroupsOrOfNoneMeetAtACrease) {
    const double angle = 2 * glm::degrees(std::atan(0.25));
    for (const auto& [left, right] : {std::pair("s 1", "s 2"), {"s off", ""}, {"s 0", "s 0"}, {"s 4", "s off # flat"}})
        EXPECT_NEAR(step(roof(0.25, left, right)), angle, 0.1) << left << right;
    EXPECT_NEAR(step(roof(0.25, "", "")), 0, 0.1);
}

TEST_F(ObjFiles, ScansAreNotCutIntoFacets) {
    std::string vertices;
    for (int count = 0; count < 500'000; ++count)
        vertices += "v 0 0 0\n";
    EXPECT_NEAR(step(roof(0.25, vertices + "s off", "")), 0, 0.1);
}

TEST_F(ObjFiles, WrittenNormalsGoBeforeGroupsUnlessTheyAreNoNumbers) {
    const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\ns 1\nf 1//1 2//1 3//1 4//1\n";
    EXPECT_EQ(at(from("a.obj", "vn 1 0 0\n" + square), 0.5, 0.2).normal, glm::vec3(1, 0, 0));
    for (const char* normal : {"1.#QNAN0 -1.#IND00 -1.#IND00", "-1.#IND 1.#INF 1.#SNAN", "1,#QNAN0 -1.#J 1.#R",
                               "-nan(ind) nan -1.#IND00e+000"})
        EXPECT_EQ(at(from("a.obj", std::string("vn ") + normal + "\n" + square), 0.5, 0.2).normal, glm::vec3(0, 0, 1));
    EXPECT_THAT(from("a.obj", square + "v 0 0 1.#INF00\nf 1 2 5\n").warnings, ElementsAre(HasSubstr("not finite")));
    EXPECT_EQ(from("a.obj", "v 0 0 0#origin\nv 0 0 1.#in front\n").meshes.at(0)->positions[1].z, 1);
}

TEST_F(ObjFiles, FacesBackToBackKeepTheirNormals) {
    const auto mesh = from("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\ns 1\nf 1 2 3\nf 3 2 1\n").meshes.at(0);
    for (size_t corner = 0; corner < 6; ++corner)
        EXPECT_EQ(mesh->normals[mesh->indices[corner]], glm::vec3(0, 0, corner < 3 ? 1 : -1));
}

TEST_F(ObjFiles, MapsReplaceTheNumbersBesideThemOrAreNamed) {
    write("green.png", png({{qRgb(0, 255, 0)}}));
    write("half.png", png({{qRgb(255, 255, 255), qRgb(255, 255, 255), qRgb(0, 0, 0), qRgb(0, 0, 0)}}));
    EXPECT_EQ(at(squares("# Blender 4.2\nnewmtl a\nKd 0.8 0.1 0.1\nmap_Kd green.png\n", {"a"}), 0.5, 0.5).colour,
              pureGreen);
    EXPECT_EQ(at(squares("newmtl a\nd 0\nmap_d -o -0.3 0 half.png\n", {"a"}), 0.5, 0.5).opacity, 1);
    EXPECT_EQ(at(squares("newmtl a\nmap_d -o 0.3 0 half.png\nnewmtl b\n", {"a", "b"}), 0.5, 0.5).opacity, 0);
    EXPECT_THAT(squares("newmtl a\nKd xyz 0.3 0.3 0.3\nmap_Pr half.png\n", {"a"}).warnings,
                ElementsAre(HasSubstr("map_pr"), HasSubstr("XYZ")));
}

TEST_F(ObjFiles, OnlyBlendersColoursAreLinear) {
    const std::string library = "newmtl m\nKd 0.051269 0.215861 0.527115\n";
    const auto colour = [&](const std::string& inObj, const std::string& inMtl) {
        return at(squares(inMtl + "\n" + library, {"m"}, inObj + "\nmtllib a.mtl\n"), 0.5, 0.2).colour;
    };
    EXPECT_EQ(colour("# Blender 4.2.0", ""), glm::ivec3(64, 128, 192));
    EXPECT_EQ(colour("#\n# Blender v2.79 (sub 0) OBJ File: ''", ""), glm::ivec3(64, 128, 192));
    EXPECT_EQ(colour("", "# Blender MTL File: 'None'"), glm::ivec3(64, 128, 192));
    for (const char* other : {"", "# Rhino\n# Blender 4.2", "# Blender and toaster", "# Object blender.obj"})
        EXPECT_EQ(colour(other, other), glm::ivec3(13, 55, 134)) << other;
}

TEST_F(ObjFiles, RemarksAreNoPartOfNames) {
    write("blue #b.png", png({{qRgb(0, 0, 255)}}));
    const Scene scene = squares("newmtl paint # ours\nKd 0 1 0#green\nnewmtl Material #25\nKd 1 0 0\n"
                                "newmtl Material #26 #second\nmap_Kd blue #b.png # sky\n"
                                "newmtl ink #ff0000\nKd 1 0 0\nnewmtl ink #ff00ff\nKd 1 0 1\n",
                                {"paint", "paint # wall", "paint#wall", "Material #25 # first", "Material #26",
                                 "ink #ff0000", "ink #ff00ff", "Material #27"},
                                "mtllib a.mtl #colours\no Room # 3 by 4\n");
    const std::vector<glm::ivec3> colours = {pureGreen, pureGreen, pureGreen,     pureRed,
                                             pureBlue,  pureRed,   {255, 0, 255}, plainGrey};
    for (size_t x = 0; x < colours.size(); ++x)
        EXPECT_EQ(at(scene, double(x) + 0.5, 0.2).colour, colours[x]) << x;
    EXPECT_EQ(at(scene, 0.5, 0.2).material, "paint");
    EXPECT_EQ(scene.nodes.at(1).name, "Room");
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("'Material #27' is in no material library")));
}

TEST_F(ObjFiles, LegacyNamesMatchByTheirBytes) {
    // GBK characters whose second bytes are those of 'A', 'a', a backslash and 'B'; the last has no material.
    write("\xC2\xCC.png", png({{qRgb(0, 0, 255)}}));
    const Scene scene =
        squares("newmtl \xB0\x41\nKd 1 0 0\nnewmtl \xB0\x61\nKd 0 1 0\nnewmtl \x95\\\nmap_Kd \xC2\xCC.png\n"
                "newmtl \xB0\x62\nKd 1 0 0\n",
                {"\xB0\x41", "\xB0\x61", "\x95\\", "\xB0\x42"});
    EXPECT_EQ(at(scene, 0.5, 0.2).colour, pureRed);
    EXPECT_EQ(at(scene, 1.5, 0.2).colour, pureGreen);
    EXPECT_EQ(at(scene, 2.5, 0.2).colour, pureBlue);
    EXPECT_EQ(at(scene, 3.5, 0.2).colour, plainGrey);
    std::filesystem::remove("\xC2\xCC.png"); // Qt cannot name it when it clears the folder.
}

TEST_F(ObjFiles, EachTileHasItsOwnTexture) {
    // One square over four tiles, so that its triangles must be cut.
    const std::string square = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"
                               "vt 0 0\nvt 2 0\nvt 2 2\nvt 0 2\nf 1/1 2/2 3/3 4/4\n";
    for (const Texts& names :
         {Texts{"<UDIM>", "1001", "1002", "1011", "1012"}, Texts{"<UVTILE>", "u1_v1", "u2_v1", "u1_v2", "u2_v2"},
          Texts{"z<u>-<v>", "z0-0", "z1-0", "z0-1", "z1-1"}}) {
        write("a.mtl", "newmtl m\nmap_Kd t." + names[0] + ".png\n");
        for (int tile = 0; tile < 4; ++tile)
            write("t." + names[size_t(tile) + 1] + ".png", png({{qRgb(50 * tile, 255, 0)}, {qRgb(50 * tile, 0, 0)}}));
        const Scene scene = from("a.obj", square);
        EXPECT_THAT(scene.warnings, IsEmpty());
        for (int tile = 0; tile < 4; ++tile) {
            const glm::dvec2 corner(glm::ivec2(tile % 2, tile / 2));
            EXPECT_EQ(at(scene, corner.x + 0.1, corner.y + 0.8).colour, glm::ivec3(50 * tile, 255, 0)) << names[0];
            EXPECT_EQ(at(scene, corner.x + 0.9, corner.y + 0.2).colour, glm::ivec3(50 * tile, 0, 0)) << names[0];
        }
    }
    std::filesystem::remove("t.z1-1.png");
    EXPECT_THAT(from("a.obj", square).missingTextures, ElementsAre("t.z1-1.png"));
}

TEST_F(ObjFiles, FacesThatFillATileStayWhole) {
    write("a.mtl", "newmtl m\nmap_Kd t.<UDIM>.png\n");
    write("t.1002.png", png({{qRgb(0, 255, 0)}}));
    const std::string start = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\n";
    const Scene scene = from("a.obj", start + "vt 0.9999 0\nvt 2 0\nvt 1 1.0001\nf 1/1 2/2 3/3\n");
    EXPECT_EQ(scene.count(Primitive::Triangles), 1);
    EXPECT_EQ(at(scene, 0.2, 0.2).colour, pureGreen);
    EXPECT_THAT(from("a.obj", start + "vt -3.5 0.5\nf 1/1 2/1 3/1\n").warnings,
                ElementsAre(HasSubstr("outside the tiles")));
}

} // namespace oriel::test
