#include "tests/support/sandbox.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace oriel::test {
class ModelExports : public Sandbox {
protected:
    /// A square with a texture of four colours, and beside it a triangle that is plain blue.
    ModelExports() {
        QImage texture(16, 16, QImage::Format_RGB32);
        for (int y = 0; y < 16; ++y)
            for (int x = 0; x < 16; ++x)
                texture.setPixel(x, y, qRgb(x < 8 ? 220 : 30, y < 8 ? 200 : 40, 90));
        texture.save("find.png");
        write("find.mtl", "newmtl painted\nmap_Kd find.png\nnewmtl blue\nKd 0.2 0.4 0.8\n");
        write("find.obj",
              "mtllib find.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nv 2 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
              "o Square\nusemtl painted\nf 1/1 2/2 3/3 4/4\no Tip\nusemtl blue\nf 2 5 6\n");
    }

    static glm::dvec3 cornerOf(const std::string& arguments, const char* corner) {
        const Json point = info(arguments)["bounds"][corner];
        return {point[0].get<double>(), point[1].get<double>(), point[2].get<double>()};
    }
};

TEST_F(ModelExports, ColoursAndTexturesComeThroughAsPlaced) {
    const std::string placing = " --transform 1,2,3,0,0,30,2:@1";
    const std::string seeing = " --up-axis y --view front --shading unlit --size 200x150";
    const QImage wanted = render("find.obj" + placing + seeing);
    for (const std::string file : {"'out/a b.ply'", "'out/a b.obj'", "out/a.glb"}) {
        succeed("oriel save find.obj -o " + file + placing);
        EXPECT_LT(shareDiffering(wanted, render(file + seeing), 3), 0.002) << file;
    }
    EXPECT_THAT(shell("oriel save find.obj -o a.stl").error, HasSubstr("STL holds no colours"));
}

TEST_F(ModelExports, AnotherReaderFindsTheShownTriangles) {
    for (const std::string file : {"a.ply", "a.obj", "a.glb", "a.stl"}) {
        succeed("oriel save find.obj --hide Tip --transform 10,0,0:@1 -o " + file);
        Assimp::Importer reader;
        const aiScene* scene = reader.ReadFile(file, aiProcess_PreTransformVertices | aiProcess_GenBoundingBoxes |
                                                         aiProcess_ValidateDataStructure);
        ASSERT_TRUE(scene) << file << reader.GetErrorString();
        EXPECT_EQ(scene->mMeshes[0]->mNumFaces, 2) << file;
        EXPECT_EQ(scene->mMeshes[0]->mAABB.mMax, aiVector3D(11, 1, 0)) << file;
    }
}

TEST_F(ModelExports, SurveyCoordinatesKeepTheirMillimetres) {
    succeed("oriel save find.obj --transform 512345.6781,5401234.5672,12.3453:@1 -o site.oriel");
    const glm::dvec3 wanted(512347.6781, 5401235.5672, 12.3453);
    EXPECT_LT(glm::distance(cornerOf("site.oriel", "max"), wanted), 1e-6);
    for (const std::string file : {"a.ply", "a.obj", "a.glb", "a.stl"}) {
        succeed("oriel save site.oriel -o " + file);
        EXPECT_LT(glm::distance(cornerOf(file, "max"), wanted), 1e-4) << file;
    }
}

TEST_F(ModelExports, GlbIsInMetresWithYUp) {
    succeed("oriel save find.obj --units mm --up-axis z -o a.glb");
    EXPECT_LT(glm::distance(cornerOf("a.glb", "max"), {0.002, 0, 0}), 1e-9);
    EXPECT_LT(glm::distance(cornerOf("a.glb", "min"), {0, 0, -0.001}), 1e-9);
}

TEST_F(ModelExports, APointCloudIsStoodUpWithItsColours) {
    write("cloud.ply", "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
                       "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
                       "-3 0 -4 255 0 51\n3 0 4 255 0 51\n0 1 0 255 0 51\n0 -1 0 255 0 51\n");
    succeed("oriel save cloud.ply --up-axis y --orient auto -o a.obj");
    EXPECT_LT(glm::distance(cornerOf("a.obj", "max"), {1, 5, 0}), 1e-6);
    EXPECT_THAT(read("a.obj"), HasSubstr(" 1 0 0.2\n"));
    EXPECT_EQ(shell("oriel save cloud.ply -o a.stl").status, 2);
}

TEST_F(ModelExports, TheSourceAndItsSideFilesAreNeverReplaced) {
    const std::string library = read("find.mtl");
    EXPECT_NE(shell("oriel save find.obj -o find.obj").status, 0);
    EXPECT_NE(shell("oriel save find.obj -o find.OBJ").status, 0); // Its library would be find.mtl.
    EXPECT_EQ(read("find.mtl"), library);
}

TEST_F(ModelExports, AFailureReplacesNoneOfTheFiles) {
    write("a.mtl", "earlier");
    write("a.obj", "earlier");
    std::filesystem::create_directory("a-texture-1.png");
    EXPECT_EQ(shell("oriel save find.obj -o a.obj").status, 1);
    EXPECT_EQ(read("a.mtl") + read("a.obj"), "earlierearlier");
}

TEST_F(ModelExports, PicturesSayWhenTheyGiveAwayASite) {
    succeed("oriel save find.obj --transform 512345,0,5401234:@1 -o site.ply");
    const std::string warning = "survey coordinates";
    EXPECT_THAT(shell("oriel render site.ply --size 32 -o a.jpg").error, HasSubstr(warning));
    EXPECT_THAT(shell("oriel render site.ply --transform=-512345,0,-5401234:@1 --size 32 -o a.jpg").error,
                HasSubstr(warning));
    EXPECT_THAT(succeed("exiftool a.jpg"), HasSubstr("5401234"));
    EXPECT_EQ(shell("oriel render site.ply --embed-view off --size 32 -o a.jpg").error, "");
    EXPECT_THAT(succeed("exiftool a.jpg"), testing::Not(HasSubstr("540123")));
    EXPECT_EQ(shell("oriel render find.obj --size 32 -o a.jpg").error, "");
}

} // namespace oriel::test
