#include "core/export/export.h"
#include "core/export/job/chosen_views.h"
#include "core/export/sheet/sheet.h"
#include "core/export/writers/video.h"
#include "tests/support/blocks.h"
#include "tests/support/sandbox.h"

#include <sys/stat.h>

#include <algorithm>
#include <random>

namespace oriel::test {

class ExportUnit : public Sandbox {
protected:
    /// Needs no OpenGL: a pixel's red and green are its place in the eye's picture, and its blue tells the eye.
    class PatternRenderer final : public TileRenderer {
    public:
        Tile draw(const Frame&, EyePlace eye, glm::ivec2, const PixelRect& area, const Quality& quality) override {
            Tile tile(area.size, quality.output);
            for (int y = 0; y < area.size.y; ++y)
                for (int x = 0; x < area.size.x; ++x)
                    reinterpret_cast<glm::u8vec4*>(tile.row(y))[x] = {area.origin.x + x, area.origin.y + y,
                                                                      100 + 100 * eye, 255};
            return tile;
        }
        void dropOrphans() override {}
        Texts takeWarnings() override { return {}; }
    };

    static ExportJob jobFor(const std::string& output, const Assignments& options, const Assignments& overrides = {}) {
        ExportJob job{.scenes = {sceneOf({{"find", {0, 0, 0}, {0.06, 0.08, 0.02}}})},
                      .overrides = Overrides(overrides),
                      .output = output};
        job.options.assign(options);
        return job;
    }

    static Texts namesIn(const ExportJob& job) {
        const auto paths = planExport(job).paths();
        return {paths.begin(), paths.end()};
    }

    static std::string randomName(std::mt19937& random) {
        const Texts pieces = {"a", "b", ":", "_", "-2", "-1", ".", "ü", std::string(60, 'x')};
        std::string name;
        for (size_t count = 1 + random() % 3; count > 0; --count)
            name += pieces[random() % pieces.size()];
        return name;
    }
};

TEST_F(ExportUnit, APlanNamesEveryFileBeforeAnyIsWritten) {
    using testing::ElementsAre;
    EXPECT_THAT(
        namesIn(jobFor("{model}.png", {{"views", "top,front"}, {"separate-eyes", "on"}, {"camera-json", "c.json"}})),
        ElementsAre("blocks-top-left.png", "blocks-top-right.png", "blocks-front-left.png", "blocks-front-right.png",
                    "c.json"));
    EXPECT_THAT(namesIn(jobFor("a.mp4", {{"sequence", "turntable"}, {"frames", "9-10"}, {"depth", "d/{frame}.exr"}})),
                ElementsAre("a.mp4", "d/0009.exr", "d/0010.exr"));
    EXPECT_THROW(planExport(jobFor("a.tif", {{"depth", "./a.tif"}})), FieldError);
    EXPECT_TRUE(std::filesystem::is_empty("."));
}

TEST_F(ExportUnit, ThePreviewAndTheFileAreOnePicture) {
    PatternRenderer renderer;
    for (const std::string mode : {"off", "cross-eye", "half-top-bottom", "checkerboard", "anaglyph"}) {
        ExportPlan plan = planExport(jobFor("a.png", {{"size", "50x30"}}, {{"stereo", mode}}));
        const Pixels preview = renderPixels(plan, renderer);
        plan.tileSize = {14, 8};
        runExport(plan, renderer);
        EXPECT_EQ(preview.size, plan.size());
        EXPECT_EQ(shareDiffering(load("a.png"),
                                 QImage(preview.rgba.data(), preview.size.x, preview.size.y, QImage::Format_RGBA8888),
                                 0),
                  0)
            << mode;
    }
    runExport(planExport(jobFor("a.png", {{"size", "50x30"}}, {{"stereo", "cross-eye"}})), renderer);
    EXPECT_EQ(load("a.png").pixel(7, 9), qRgb(7, 9, 200));
    EXPECT_EQ(load("a.png").pixel(57, 9), qRgb(7, 9, 0));
}

TEST_F(ExportUnit, ASheetKeepsSavedPerspectivesAndIsNotMisledByTheirNames) {
    ExportJob job = jobFor("s.pdf", {{"views", "top,front"}, {"scale", "1:1"}});
    job.savedViews = {{"front", {}}};
    const ExportPlan two = planExport(job);
    Texts captions;
    for (const SheetBlock& block : two.sheet->pages.at(0).blocks)
        captions.push_back(block.drawing.texts.at(0).text);
    EXPECT_THAT(captions, testing::ElementsAre("Top", "Front (not to scale)"));
    job.options = {};
    const ExportPlan six = planExport(job);
    EXPECT_EQ(six.files.at(0).pictures.size(), 6);
    for (const Picture& picture : six.files[0].pictures)
        EXPECT_TRUE(picture.parts[0].shot.view.projection->traits().isParallel);
}

TEST_F(ExportUnit, TheSuggestedNameTellsWhatWillBeWritten) {
    ExportJob job = jobFor({}, {});
    applyAssignments(job.shot, {{"preset", "vr360"}}, Stage(job.scenes));
    EXPECT_EQ(suggestedName(job), "blocks-360-tb.jpg");
    job.savedViews = {{"a", {.projection = AnyProjection::named("fisheye")}}, {"b", job.shot.view}};
    job.options.sequence = Sequence::FlyThrough;
    EXPECT_EQ(suggestedName(job), "blocks.png");
    job.overrides = Overrides(Assignments{{"preset", "vr180"}});
    EXPECT_EQ(suggestedName(job), "blocks-180-lr.jpg");
}

TEST_F(ExportUnit, NoTwoViewsOrSourcesShareAName) {
    std::mt19937 random(4);
    for (int trial = 0; trial < 300; ++trial) {
        Texts views(8);
        std::vector<BatchSource> sources;
        for (std::string& view : views) {
            view = randomName(random);
            const std::string model = randomName(random) + ".ply";
            sources.push_back({model, std::filesystem::path("/x" + randomName(random)) / "scan" /
                                          (random() % 2 == 0 ? model : view + ".oriel")});
        }
        std::set<std::string> names;
        for (const std::string& view : namesApart(views))
            names.insert(safeFileName(view));
        EXPECT_EQ(names.size(), views.size());

        const std::string pattern =
            Texts{"out/{model}.png", "out/{folder}.png", "out/{folder}-{model}.png"}[size_t(trial) % 3];
        std::set<std::filesystem::path> files;
        for (const SourceLabel& label : labelsApart(sources, {pattern})) {
            const std::filesystem::path file = *files.insert(filledName(pattern, label)).first;
            EXPECT_EQ(file.parent_path(), "out");
            EXPECT_LE(file.filename().string().size(), 255);
        }
        EXPECT_EQ(files.size(), sources.size());
    }
}

TEST_F(ExportUnit, AGifIsWrittenAsItsFramesArrive) {
    OutputFile file("a.gif");
    const PictureSpec spec{{128, 128}};
    const auto writer = videoWriter(file, spec, {.rate = {25}});
    std::mt19937 random(5);
    std::vector<uint8_t> noise(spec.rowBytes() * 128);
    // The socket holds only a few frames, so FFmpeg has taken most of these by the end.
    for (int frame = 0; frame < 60; ++frame) {
        std::ranges::generate(noise, std::ref(random));
        writer->write(noise);
    }
    struct stat draft {};
    fstat(file.descriptor(), &draft);
    EXPECT_GT(draft.st_size, 0);
}

TEST_F(ExportUnit, AFailureThatWasSwallowedStillKeepsTheEarlierFile) {
    write("a.bin", "earlier");
    OutputFile file("a.bin");
    {
        const FileSizeLimit full(4);
        EXPECT_THROW(file.append("too long"), FileError);
    }
    EXPECT_THROW(file.commit(), FileError);
    EXPECT_EQ(read("a.bin"), "earlier");
}

} // namespace oriel::test
