#include "core/view/finds/find_framing.h"
#include "tests/support/finds.h"
#include "tests/support/window_test.h"
#include "ui/inspector/inspector.h"

#include <glm/gtc/matrix_transform.hpp>

#include <QLabel>

namespace oriel::test {

class FindTools : public WindowTest {
protected:
    void openPot(const glm::dmat4& pose = glm::dmat4(1)) {
        write("pot.stl", stlOfFacets(movedFacets(ThrownPot{.rows = 4}.facets(), pose)));
        open("pot.stl");
    }
    const View& view() { return workspace().viewports.at(0).view; }
};

TEST_F(FindTools, AVesselIsStoodUpMeasuredAndDrawnInSingleSteps) {
    openPot(glm::rotate(glm::dmat4(1), 2.0, {1, 2, 0.5}));
    const Workspace before = workspace();
    trigger("stand-on-axis");
    EXPECT_NEAR(window->document().stage()->exactBounds().size().z, 100, 0.05);
    const auto* figures = window->inspector().findChild<QLabel*>("vessel-figures-text");
    waitUntil([&] { return figures->isVisible() && figures->text().contains("12 cm across"); });
    trigger("undo");
    EXPECT_EQ(workspace(), before);

    trigger("vessel-drawing");
    ASSERT_TRUE(frame().vessel);
    const Placement facing = frame().camera.placement;
    drag(canvas(), {200, 200}, {260, 230});
    settle();
    EXPECT_LT(glm::distance(frame().camera.placement.forward(), facing.forward()), 1e-9);
    EXPECT_GT(glm::distance(frame().camera.placement.location, facing.location), 1);

    const Workspace drawn = workspace();
    window->document().save("pot.oriel");
    restart();
    open("pot.oriel");
    EXPECT_EQ(workspace().staging.axes, drawn.staging.axes);
    EXPECT_TRUE(frame().vessel);
}

TEST_F(FindTools, ARolloutIsPannedZoomedAndMeasured) {
    openPot();
    trigger("unroll");
    ASSERT_TRUE(isRollout(view()));
    const glm::dvec3 front(0, -60, 50);
    const glm::dvec3 aside(30, -30 * std::sqrt(3.0), 70);
    const QPoint start = seenAt(front);
    const QPoint way = seenAt(aside) - start;
    drag(canvas(), start, start + QPoint(-40, 20));
    settle();
    EXPECT_LE((seenAt(front) - start - QPoint(-40, 20)).manhattanLength(), 2);
    scroll(seenAt(front), 5);
    settle();
    EXPECT_LE((seenAt(front) - start - QPoint(-40, 20)).manhattanLength(), 3);
    EXPECT_LE((seenAt(aside) - seenAt(front) - way * std::pow(1.15, 5)).manhattanLength(), 5);

    trigger("distance");
    for (const glm::dvec3& point : {front, aside})
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, seenAt(point));
    ASSERT_EQ(workspace().marks.size(), 1);
    EXPECT_LT(glm::distance(workspace().marks[0].points[1].position, aside), 1);

    trigger("frame");
    EXPECT_LE((seenAt(front) - canvas().rect().center()).manhattanLength(), 3);
    trigger("unroll");
    EXPECT_TRUE(frame().camera.isFlat());
}

TEST_F(FindTools, TheRakingLightFollowsADrag) {
    openPot();
    trigger("drag-light");
    const Placement camera = placement();
    const QPoint middle = canvas().rect().center();
    drag(canvas(), middle, middle + QPoint(120, -120));
    settle();
    EXPECT_EQ(frame().shading, Shading::Raking);
    EXPECT_NEAR(frame().rakingLight.x, 45, 1);
    EXPECT_LT(frame().rakingLight.y, 30);
    EXPECT_EQ(placement(), camera);
    trigger("undo");
    EXPECT_EQ(view().rakingLight, View().rakingLight);

    trigger("show-relief");
    window->inspector().setCurrentIndex(2);
    waitUntil([&] {
        const QWidget* base = window->inspector().findChild<QWidget*>("relief-base");
        return base && base->isVisible();
    });
}

} // namespace oriel::test
