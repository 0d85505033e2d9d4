#include "core/base/text.h"
#include "core/import/import.h"
#include "tests/support/collada_text.h"
#include "tests/support/sandbox.h"

namespace oriel::test {

class AssumedUp : public Sandbox {
protected:
    static void expectUp(const std::string& file, UpAxis axis) {
        const auto scene = importModel(file);
        EXPECT_EQ(scene->upAxis, axis) << read(file);
        if (axis == UpAxis::Z)
            EXPECT_THAT(scene->warnings,
                        testing::ElementsAre(testing::AllOf(HasSubstr("assumed"), HasSubstr("--up-axis"))));
        else
            EXPECT_THAT(scene->warnings, testing::IsEmpty());
    }
};

TEST_F(AssumedUp, IsZWhereXAndYAreSurveyCoordinates) {
    for (const auto& [point, axis] : {std::pair("512345 5412345 310", UpAxis::Z),
                                      {"-35000 -120000 -4", UpAxis::Z},
                                      {"512345 310 -5412345", UpAxis::Y},    // Already turned.
                                      {"4100000 600000 4800000", UpAxis::Y}, // From the Earth's centre.
                                      {"12000 15000 20", UpAxis::Y},         // In a building, in millimetres.
                                      {"1 2 3", UpAxis::Y}}) {
        write("a.obj", replaced("v P\np 1\n", "P", point));
        expectUp("a.obj", axis);
        write("a.ply",
              "ply\nformat ascii 1.0\nelement vertex 1\nproperty double x\nproperty double y\nproperty double z\n"
              "end_header\n" +
                  std::string(point) + "\n");
        expectUp("a.ply", axis);
    }
    write("a.obj", "v -900000 -900000 0\nv 900000 -900000 0\nv 0 900000 0\nf 1 2 3\n");
    expectUp("a.obj", UpAxis::Y);
}

TEST_F(AssumedUp, AStatedAxisAndTheUsersOwnHold) {
    const std::string node = "<node><translate>512345 5412345 310</translate>" + dae::instance("g") + "</node>";
    write("a.dae", dae::document(dae::square("g"), node));
    expectUp("a.dae", UpAxis::Y);
    write("a.gltf", squareGltf(parseJson(R"({"nodes": [{"mesh": 0, "translation": [512345, 5412345, 310]}]})")));
    expectUp("a.gltf", UpAxis::Y);
    write("a.dae", dae::document(dae::square("g"), node, ""));
    expectUp("a.dae", UpAxis::Z);
    EXPECT_EQ(info("a.dae --up-axis y")["upAxis"], "y");
}

} // namespace oriel::test
