#include "tests/support/lit_scenes.h"
#include "tests/support/window_test.h"

#include <QToolButton>

namespace oriel::test {

class TracedViewports : public WindowTest {
protected:
    TracedViewports() {
        MattModel()
            .paint("floor", glm::dvec3(0.5))
            .panel({-2, 0, -2}, {2, 0, 2})
            .box({-1, 0, -1}, {0, 1, 0})
            .write("block.obj");
        open("block.obj");
        trigger("quad");
        settle();
    }
};

TEST_F(TracedViewports, ADraftComesFirstAndIsRefinedIntoWhatAnExportShows) {
    std::vector<double> shares;
    const QObject listener;
    QObject::connect(&window->hub(), &ViewportHub::pictureShown, &listener, [&] {
        if (canvas().picture()->tracedShare)
            shares.push_back(*canvas().picture()->tracedShare);
    });
    trigger("traced");
    EXPECT_FALSE(shares.empty());
    EXPECT_TRUE(std::ranges::is_sorted(shares));

    window->document().save("scene.oriel");
    const QImage shown = canvas().picture()->panes[0].image;
    const std::string size = std::to_string(shown.width()) + "x" + std::to_string(shown.height());
    EXPECT_LT(shareDiffering(shown, render("scene.oriel --size " + size + (frame().grid ? " --grid" : "")), 2), 0.002);

    trigger("undo");
    settle();
    EXPECT_FALSE(frame().isTraced);
}

TEST_F(TracedViewports, TracingGivesWayToAnotherViewportAndThenGoesOn) {
    window->document().edit("Fine", Weight::Arranging,
                            [](Workspace& edited) { edited.look.traceQuality = TraceQuality::Fine; });
    const int traced = window->document().activeViewport();
    canvas().parentWidget()->findChild<QToolButton*>("trace")->click();
    waitUntil([&] { return canvas(traced).picture()->tracedShare.has_value(); });
    window->document().activate(traced == workspace().viewports.begin()->first ? workspace().viewports.rbegin()->first
                                                                               : workspace().viewports.begin()->first);
    choose("shading", "Normals");
    EXPECT_EQ(frame().shading, Shading::Normals);
    EXPECT_TRUE(canvas(traced).isSettled() && canvas(traced).picture()->frame.isTraced);
}

} // namespace oriel::test
