#include "tests/support/window_test.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/inspector/inspector.h"
#include "ui/outliner/outliner.h"

#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTreeView>

#include <algorithm>

namespace oriel::test {

class Viewports : public WindowTest {};

TEST_F(Viewports, SplitResizeMaximisePopOutAndClose) {
    press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
    ViewportArea& area = window->viewports();
    drag(area, area.rect().center(), {area.width() / 4, 100});
    settle();
    EXPECT_NEAR(canvas(1).width(), 3 * canvas(0).width(), 30);
    QTest::mouseClick(&canvas(1), Qt::LeftButton, {}, {5, 5});
    press(Qt::Key_Space, Qt::ControlModifier);
    EXPECT_FALSE(canvas(0).isVisible());
    press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_NE(canvas(1).window(), window.get());
    EXPECT_EQ(window->document().activeViewport(), 1);
    EXPECT_FALSE(
        boundsOf(canvas(1).grab().toImage(), canvas(0).grab().toImage().pixel(canvas(0).rect().center())).isEmpty());
    press(Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(workspace().viewports.size(), 1);
}

TEST_F(Viewports, FullScreenAndPoppingOutLeaveTheLayoutAsItWas) {
    const QSize size = canvas().size();
    press(Qt::Key_F11);
    EXPECT_TRUE(canvas().window()->isFullScreen());
    trigger("select");
    EXPECT_EQ(canvas().window(), window.get());
    EXPECT_EQ(canvas().size(), size);
    for (const QString layout : {"single", "quad"}) {
        trigger(layout);
        const Workspace before = workspace();
        trigger("pop-out");
        trigger("pop-out");
        EXPECT_TRUE(workspace() == before);
    }
}

TEST_F(Viewports, ASectionFacesTheCamera) {
    press(Qt::Key_3, Qt::ControlModifier);
    press(Qt::Key_X);
    EXPECT_EQ(frame().stage->sections().at(0).normal, glm::dvec3(-1, 0, 0));
    press(Qt::Key_X, Qt::ShiftModifier);
    EXPECT_TRUE(frame().stage->sections().empty());
}

TEST_F(Viewports, OnlyTheOneThatChangedIsRedrawn) {
    press(Qt::Key_3, Qt::AltModifier);
    ASSERT_EQ(workspace().viewports.size(), 4);
    QSignalSpy shown(&window->hub(), &ViewportHub::pictureShown);
    drag(canvas(0), {100, 100}, {140, 110});
    settle();
    EXPECT_THAT(shown, testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(QVariantList{0})));
}

TEST_F(Viewports, OrbitPanZoomAndPivot) {
    const Placement start = placement();
    drag(canvas(), {200, 200}, {300, 200});
    EXPECT_NEAR(placement().angles().yaw, start.angles().yaw - 35, 0.01);
    EXPECT_EQ(window->document().history().count(), 1);
    for (const char* projection : {"Perspective", "Orthographic"}) {
        choose("projection", projection);
        press(Qt::Key_1);
        const glm::dvec3 onWall(1, 1, 4);
        const QPoint before = seenAt(onWall);
        drag(canvas(), before, before + QPoint(40, 20), Qt::MiddleButton);
        EXPECT_LE((seenAt(onWall) - before - QPoint(40, 20)).manhattanLength(), 1);
        const double width = (seenAt({2, 1, 4}) - seenAt(onWall)).x();
        scroll(seenAt(onWall), 3);
        EXPECT_LE((seenAt(onWall) - before - QPoint(40, 20)).manhattanLength(), 2);
        EXPECT_NEAR((seenAt({2, 1, 4}) - seenAt(onWall)).x(), 1.52 * width, 3);
        QTest::mouseDClick(&canvas(), Qt::LeftButton, {}, seenAt(onWall));
        EXPECT_LT(glm::distance(placement().pointOfInterest, onWall), 0.05);
    }
    QTest::mouseClick(&canvas(), Qt::LeftButton, {}, {canvas().width() - 44, 18}); // The gizmo's Y.
    EXPECT_NEAR(placement().angles().pitch, -90, 1e-6);
}

TEST_F(Viewports, PanoramasLookAroundAndWalk) {
    choose("projection", "Equirectangular");
    const glm::dvec3 standpoint = placement().location;
    EXPECT_NEAR(standpoint.y, 0.1, 0.25);
    drag(canvas(), {300, 250}, {300 + frame().eyeSize.x / 4, 280});
    EXPECT_NEAR(placement().angles().yaw, 90, 1);
    EXPECT_NEAR(placement().angles().pitch, 0, 1e-9);
    QTest::mouseDClick(&canvas(), Qt::LeftButton, {}, seenAt({-2.5, -1.5, -0.5}));
    EXPECT_LT(glm::distance(placement().location, {-2.5, standpoint.y, -0.5}), 0.25);
    const Placement before = placement();
    press(Qt::Key_W);
    EXPECT_GT(glm::dot(placement().location - before.location, before.forward()), 0);
}

TEST_F(Viewports, AStandpointIsDraggedInTheTopView) {
    choose("projection", "Cylindrical");
    const glm::dvec3 standpoint = placement().location;
    press(Qt::Key_2, Qt::AltModifier);
    press(Qt::Key_F6);
    drag(canvas(), seenAt(standpoint), seenAt(standpoint + glm::dvec3(1, 0, 1)));
    settle();
    EXPECT_LT(glm::distance(canvas(0).picture()->frame.camera.placement.location, standpoint + glm::dvec3(1, 0, 1)),
              0.06);
}

TEST_F(Viewports, InspectorEditsAndTheCopiedCommand) {
    QWidget& inspector = window->inspector();
    type(inspector.findChild<QWidget*>("fov"), "75");
    type(inspector.findChild<QWidget*>("position"), "0, 0.5, 3");
    EXPECT_EQ(placement().location, glm::dvec3(0, 0.5, 3));
    EXPECT_NEAR(frame().camera.frustum().value().max.y, std::tan(glm::radians(37.5)), 1e-9);
    enter(inspector.findChild<QWidget*>("near"), "0.1-");
    EXPECT_TRUE(std::ranges::any_of(inspector.findChildren<QLabel*>("problem"), &QLabel::isVisible));
    EXPECT_FALSE(workspace().viewports.at(0).view.hither);

    choose("stereo", "Anaglyph");
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    succeed(QApplication::clipboard()->text().toStdString());
    EXPECT_LT(shareDiffering(load("room-anaglyph.png"), canvas().grab().toImage(), 2), 0.01); // All but the gizmo.
}

TEST_F(Viewports, InterleavingFollowsTheScreen) {
    choose("projection", "Equirectangular");
    choose("stereo", "Rows");
    const QImage even = canvas().grab().toImage();
    window->move(window->pos() + QPoint(0, 1));
    QTest::qWait(100);
    settle();
    const QImage odd = canvas().grab().toImage();
    window->move(window->pos() + QPoint(0, 1));
    QTest::qWait(100);
    settle();
    EXPECT_GT(shareDiffering(even, odd, 8), 0.002);
    EXPECT_EQ(shareDiffering(even, canvas().grab().toImage(), 8), 0);
}

TEST_F(Viewports, SelectHideMeasureAndCut) {
    press(Qt::Key_P);
    ASSERT_EQ(workspace().staging.sections.size(), 1);
    press(Qt::Key_M);
    for (const glm::dvec3 point : {glm::dvec3(-3, -1.5, -4), glm::dvec3(0, -1.5, 0)})
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, seenAt(point));
    EXPECT_NEAR(glm::distance(workspace().marks.at(0).points[0].position, workspace().marks.at(0).points[1].position),
                5, 0.04);
    press(Qt::Key_Escape);
    QTest::mouseClick(&canvas(), Qt::LeftButton, {}, seenAt({0.3, -0.4, 1.7}));
    auto* tree = window->outliner().findChild<QTreeView*>();
    EXPECT_EQ(tree->currentIndex().data(), "box4");
    press(Qt::Key_H);
    EXPECT_EQ(frame().stage->instances().size(), 30);
    type(window->outliner().findChild<QLineEdit*>(), "BOX2");
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualRect(tree->model()->index(0, 0)).center());
    press(Qt::Key_I);
    waitUntil([&] { return window->inspector().findChild<QWidget*>("move") != nullptr; });
    type(window->inspector().findChild<QWidget*>("move"), "1,0,0");
    EXPECT_NEAR(window->document().stage()->bounds().min.x, 2.2, 1e-6);
}

TEST_F(Viewports, TwoModelsUnderOneCamera) {
    write("ball.obj", sphereObj(1, 8));
    drop("ball.obj", Qt::ControlModifier);
    press(Qt::Key_5, Qt::AltModifier);
    drag(canvas(0), {100, 100}, {160, 130});
    const Placement left = placement();
    EXPECT_TRUE(canvas(1).picture()->frame.camera.placement == left);
    EXPECT_EQ(canvas(1).picture()->frame.stage->instances().size(), 1);
    press(Qt::Key_P);
    EXPECT_TRUE(canvas(1).picture()->frame.camera.projection == canvas(0).picture()->frame.camera.projection);
}

TEST_F(Viewports, EachExportsFromTheMenuAndComesBack) {
    press(Qt::Key_4, Qt::AltModifier);
    for (const auto& [id, state] : Workspace(workspace()).viewports) {
        window->document().activate(id);
        trigger("export");
        QSignalSpy done(&window->exporter(), &ExportDialog::exported);
        const std::string file = std::filesystem::absolute(std::to_string(id) + ".png");
        type(window->exporter().findChild<QWidget*>("size"), "150x90");
        type(window->exporter().findChild<QWidget*>("file"), QString::fromStdString(file));
        QTest::keyClick(&window->exporter(), Qt::Key_Return);
        waitUntil([&] { return !done.isEmpty(); });
        EXPECT_EQ(load(file).size(), QSize(150, 90));
        EXPECT_LT(shareDiffering(load(file), render("room.obj --view-from " + file), 2), 0.001) << id;
    }
    drop("4.png");
    EXPECT_EQ(frame().camera.projection->name(), workspace().viewports.at(4).view.projection->name());
}

TEST_F(Viewports, OverlaysAreSmoothedOnlyAtRest) {
    const bool isOpenGl = window->hub().renderService.keepsTextures();
    window->viewports().setFixedSize(320, 200); // Small enough for every moving picture to be an exact one.
    waitUntil([&] { return canvas().hasSmoothOverlays(); });
    bool wasSmooth = false;
    QObject::connect(&window->hub(), &ViewportHub::pictureShown, &canvas(),
                     [&] { wasSmooth = wasSmooth || canvas().hasSmoothOverlays(); });
    for (int step = 0; step < 5; ++step) {
        drag(canvas(), {100, 100}, {110, 100});
        settle();
    }
    EXPECT_EQ(wasSmooth, !isOpenGl);
    window->hub().disconnect(&canvas());
    waitUntil([&] { return canvas().hasSmoothOverlays(); });
}

} // namespace oriel::test
