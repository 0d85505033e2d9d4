#include "core/oriel.h"
#include "core/raster/headless_rasteriser.h"
#include "core/raster/passes/mirror_maps.h"
#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

#include <epoxy/egl.h>

#include <QCoreApplication>
#include <thread>

namespace oriel::test {

/// What other drivers do, played by replacing OpenGL's entry points.
class Drivers : public Sandbox {
protected:
    Drivers() { writeRoom(); }
    ~Drivers() override {
        glGetError = realGetError;
        glGetFloatv = realGetFloatv;
        glLineWidth = realLineWidth;
    }

    static Frame frameOf(const Assignments& flags, const std::string& model = "room.obj") {
        const Scenes scenes = {importModel(model)};
        Shot shot;
        applyAssignments(shot, flags, Stage(scenes));
        return makeFrame(std::make_shared<Stage>(scenes, shot.staging), shot.view, shot.look, {32, 32});
    }

    static std::string drawn(TileRenderer& renderer, const Frame& frame) {
        try {
            Tile tile = renderer.draw(frame, middleEye, frame.eyeSize, {{0, 0}, frame.eyeSize}, {});
            return {tile.data(), tile.data() + tile.rowBytes() * size_t(tile.size().y)};
        } catch (const Error& error) {
            return error.what();
        }
    }

    static inline auto realGetError = glGetError;
    static inline auto realGetFloatv = glGetFloatv;
    static inline auto realLineWidth = glLineWidth;
};

TEST_F(Drivers, RunningOutOfMemoryAndALostContextBecomeMessages) {
    HeadlessRasteriser renderer;
    const Frame frame = frameOf({{"sun", "on"}});
    const std::string usual = drawn(renderer, frame);
    glGetError = []() -> GLenum { return GL_OUT_OF_MEMORY; };
    EXPECT_THAT(drawn(renderer, frame), HasSubstr("ran out of memory"));
    glGetError = []() -> GLenum { return GL_CONTEXT_LOST; };
    EXPECT_THAT(drawn(renderer, frame), HasSubstr("was reset; save your work"));
    glGetError = realGetError;
    EXPECT_TRUE(drawn(renderer, frame) == usual);
}

TEST_F(Drivers, WideLinesKeepToTheDriversLimitAndSaySo) {
    static float widest = 0;
    glGetFloatv = [](GLenum, GLfloat* range) { std::ranges::copy(std::array{1.0F, 7.0F}, range); };
    glLineWidth = [](GLfloat width) { widest = std::max(widest, width); };
    HeadlessRasteriser renderer;
    drawn(renderer, frameOf({{"line-width", "30"}}));
    EXPECT_THAT(renderer.takeWarnings(), testing::IsEmpty());
    drawn(renderer, frameOf({{"line-width", "30"}, {"shading", "wireframe"}, {"section", "y=0"}}));
    EXPECT_EQ(widest, 7);
    EXPECT_THAT(renderer.takeWarnings(), testing::ElementsAre(HasSubstr("lines are drawn only 7 pixels wide")));
}

TEST_F(Drivers, MirrorsShareABudgetOfMemory) {
    for (const size_t count : {1U, 2U, 15U, 40U, 1000U, 100'000U}) {
        const auto side = size_t(MirrorMaps::sideFor(512, count, Output::Display));
        EXPECT_LE(count * 6 * side * side * 4 * 4 / 3, MirrorMaps::budgetBytes) << count;
        EXPECT_EQ(side == 512, count <= 15) << count;
    }
    EXPECT_EQ(MirrorMaps::sideFor(4096, 1, Output::Linear), 4096);

    write("row.gltf", squaresGltf(std::vector<std::pair<std::string, double>>(5, {"m", 0})));
    HeadlessRasteriser renderer;
    drawn(renderer, frameOf({{"mirror", "m"}, {"mirror-size", "1024"}, {"shading", "unlit"}, {"background", "black"}},
                            "row.gltf"));
    EXPECT_THAT(renderer.takeWarnings(), testing::ElementsAre(HasSubstr("5 mirrors have maps of 915 pixels")));
}

TEST_F(Drivers, TwoRenderersKeepTheirContexts) {
    const Scenes room = {importModel("room.obj")};
    const Assignments small = {{"size", "48"}};
    auto one = std::make_unique<HeadlessRenderer>();
    one->write(room, {}, "first.png", small);
    auto other = std::make_unique<HeadlessRenderer>("software");
    Shot clay;
    clay.view.shading = Shading::Clay;
    other->write(room, clay, "other.png", small);
    one->write(room, {}, "second.png", small);
    other.reset();
    std::jthread([&] { one->write(room, {}, "third.png", small); }).join();
    EXPECT_EQ(read("first.png"), read("second.png"));
    EXPECT_EQ(read("first.png"), read("third.png"));

    const HeadlessContext callers;
    const HeadlessContext::Use use(callers);
    EGLContext before = eglGetCurrentContext();
    one->write(room, {}, "fourth.png", small);
    one.reset();
    EXPECT_EQ(eglGetCurrentContext(), before);
}

TEST_F(Drivers, LetteringMakesNoApplicationInTheCallersProgram) {
    const QCoreApplication* before = QCoreApplication::instance();
    HeadlessRenderer renderer;
    Shot plain;
    plain.look.background = Background::white();
    renderer.write({importModel("room.obj")}, plain, "a.png",
                   {{"scale", "1:100"}, {"dpi", "100"}, {"scale-bar", "on"}});
    renderer.write({importModel("room.obj")}, plain, "a.pdf", {{"dpi", "20"}});
    EXPECT_EQ(QCoreApplication::instance(), before);
    EXPECT_THAT(succeed("pdftotext a.pdf -"), HasSubstr("Front"));
}

} // namespace oriel::test
