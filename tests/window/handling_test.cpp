#include "tests/support/blocks.h"
#include "tests/support/window_test.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/inspector/inspector.h"
#include "ui/outliner/outliner.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QTreeView>

namespace oriel::test {

/// On a floor of 12 by 8 m stand two chairs, an orange box, and a wall at its far end.
class Handling : public WindowTest {
protected:
    Handling() {
        write("blocks.mtl",
              "newmtl Oak\nKd 0.6 0.4 0.2\nnewmtl Orange\nKd 1 0.59 0.12\nnewmtl Stone\nKd 0.7 0.7 0.7\n");
        write("hall.obj", objOf({{"Floor", {-6, -0.2, -4}, {12, 0.2, 8}, 0, "Orange"},
                                 {"Chair.001", {-4, 0, 0}, {1, 1, 1}, 0, "Oak"},
                                 {"Chair.002", {-1, 0, 0}, {1, 1, 1}, 0, "Stone"},
                                 {"Box", {2, 0, 0}, {2, 0.5, 1}, 0, "Orange"},
                                 {"Wall", {-6, 0, -4}, {12, 3, 0.2}, 0, "Stone"}}));
        open("hall.obj");
    }

    void look(const QString& side) {
        trigger("orthographic");
        trigger(side);
    }

    void clickOn(glm::dvec3 point, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(&canvas(), Qt::LeftButton, modifiers, seenAt(point));
        settle();
    }

    std::string selected() {
        Texts names;
        for (const NodeId id : window->document().selection())
            names.push_back(displayName(window->document().scenes(), id));
        return joined(names, " ");
    }

    Box selectedBounds() { return window->document().selectionIn(window->document().stage())->exactBounds(); }
    /// Model units for one unit of the screen.
    double perPoint() { return 10.0 / (seenAt({5, 0, 0}) - seenAt({-5, 0, 0})).manhattanLength(); }
};

TEST_F(Handling, SeveralPartsAreSelectedByKeysABoxAndLikeness) {
    look("top");
    clickOn({-3.5, 1, 0.5});
    clickOn({3, 0.5, 0.5}, Qt::ShiftModifier);
    clickOn({-0.5, 1, 0.5}, Qt::ControlModifier);
    EXPECT_EQ(selected(), "Chair.001 Chair.002 Box");
    clickOn({3, 0.5, 0.5}, Qt::ControlModifier);
    EXPECT_EQ(selected(), "Chair.001 Chair.002");
    EXPECT_EQ(window->outliner().findChild<QTreeView*>()->selectionModel()->selectedIndexes().size(), 2);

    press(Qt::Key_B);
    drag(canvas(), seenAt({-2, 0, -1}), seenAt({3, 0, 2}));
    EXPECT_EQ(selected(), "Chair.002");
    trigger("same-kind");
    EXPECT_EQ(selected(), "Chair.001 Chair.002");
    press(Qt::Key_Escape);
    drag(canvas(), seenAt({3, 0, 2}), seenAt({-2, 0, -1}), Qt::LeftButton, Qt::ControlModifier);
    EXPECT_EQ(selected(), "Floor Chair.002 Box");

    clickOn({-0.5, 1, 0.5});
    trigger("same-material");
    EXPECT_EQ(selected(), "Chair.002 Wall");
    press(Qt::Key_H);
    EXPECT_EQ(frame().stage->instances().size(), 3);
    trigger("undo");
    EXPECT_EQ(frame().stage->instances().size(), 5);
}

TEST_F(Handling, TheOutlineShowsOnItsOwnColourAndLeavesTheSurfaceAlone) {
    look("top");
    choose("shading", "Unlit");
    const QImage before = canvas().grab().toImage();
    clickOn({3, 0.5, 0.5});
    const QImage after = canvas().grab().toImage();
    const auto changeNear = [&](glm::dvec3 point) {
        int most = 0;
        for (int x = -4; x <= 4; ++x)
            most = std::max(most, difference(before.pixel(seenAt(point) + QPoint(x, 0)),
                                             after.pixel(seenAt(point) + QPoint(x, 0))));
        return most;
    };
    EXPECT_GT(changeNear({2, 0.5, 0.5}), 60);
    EXPECT_GT(changeNear({4, 0.5, 0.5}), 60);
    EXPECT_EQ(changeNear({3, 0.5, 0.5}), 0);
    EXPECT_EQ(changeNear({0, 1, 0.5}), 0);
}

TEST_F(Handling, APartShowsItsSizeAndItsMaterialIsEdited) {
    look("top");
    clickOn({3, 0.5, 0.5});
    QWidget& inspector = window->inspector();
    waitUntil([&] {
        return inspector.findChild<QLabel*>("partFacts")->text().startsWith("2.000 m wide, 1.000 m deep, 0.500 m high");
    });
    EXPECT_EQ(inspector.findChild<QComboBox*>("materials")->currentText(), "Orange");
    const int steps = window->document().history().index();
    enter(inspector.findChild<QWidget*>("colour"), "#102030");
    enter(inspector.findChild<QWidget*>("roughness"), "0.25");
    EXPECT_EQ(window->document().history().index(), steps + 2);
    EXPECT_EQ(workspace().staging.materials.at(0).text(), "colour=#102030,roughness=0.25:@1/Orange");
    choose("shading", "Unlit");
    EXPECT_EQ(canvas().grab().toImage().pixel(seenAt({0, 0, 3})), qRgb(0x10, 0x20, 0x30));
    window->document().save("hall.oriel");
    EXPECT_EQ(render("hall.oriel --size 40x30").pixel(20, 22), qRgb(0x10, 0x20, 0x30));
}

TEST_F(Handling, HandlesMoveTurnAndScale) {
    look("top");
    clickOn({3, 0.5, 0.5});
    press(Qt::Key_T);
    const int steps = window->document().history().index();
    const QPoint onArrow = seenAt({3, 0.25, 0.5}) + QPoint(80, 0);
    drag(canvas(), onArrow, onArrow - QPoint(qRound(2 / perPoint()), 30));
    EXPECT_LT(glm::distance(selectedBounds().min, {0, 0, 0}), 0.03);

    // From the ring's lower right to its upper right is a quarter turn; the wall's side is at the top.
    QPoint centre = seenAt(selectedBounds().centre());
    drag(canvas(), centre + QPoint(-41, 41), centre + QPoint(41, 41), Qt::LeftButton, Qt::ShiftModifier);
    EXPECT_LT(glm::distance(selectedBounds().size(), {1, 0.5, 2}), 1e-9);
    EXPECT_NEAR(workspace().staging.transforms.at(0).turn.y, 90, 1e-9);

    centre = seenAt(selectedBounds().centre());
    drag(canvas(), centre + QPoint(64, -64), centre + QPoint(96, -96), Qt::LeftButton, Qt::ShiftModifier);
    EXPECT_LT(glm::distance(selectedBounds().size(), {1.5, 0.75, 3}), 1e-9);
    EXPECT_EQ(window->document().history().index(), steps + 3);
}

TEST_F(Handling, HandlesSlideAndTiltASection) {
    press(Qt::Key_X);
    ASSERT_EQ(workspace().staging.sections.at(0).normal, glm::dvec3(0, 1, 0));
    const double height = workspace().staging.sections[0].offset;
    look("front");
    const QPoint onArrow = seenAt({0, height, 0}) - QPoint(0, 75);
    drag(canvas(), onArrow, onArrow + QPoint(10, qRound(0.5 / perPoint())));
    EXPECT_NEAR(workspace().staging.sections[0].offset, height - 0.5, 0.03);

    const glm::dvec3 pivot(0, workspace().staging.sections[0].offset, 0);
    drag(canvas(), seenAt(pivot) + QPoint(45, 0), seenAt(pivot) + QPoint(52, -30), Qt::LeftButton, Qt::ShiftModifier);
    const Section tilted = workspace().staging.sections[0];
    EXPECT_LT(glm::distance(tilted.normal, {-0.5, std::sqrt(0.75), 0}), 1e-9);
    EXPECT_NEAR(glm::dot(tilted.normal, pivot), tilted.offset, 1e-6);
}

TEST_F(Handling, AClickOnThePlanStandsYouThereAndWallsStopYou) {
    trigger("two");
    press(Qt::Key_F6);
    press(Qt::Key_P);
    press(Qt::Key_V);
    clickOn({5, 0, -2});
    EXPECT_TRUE(frame().camera.projection->traits().isParallel);
    press(Qt::Key_Escape);
    press(Qt::Key_F6);
    EXPECT_LT(glm::distance(placement().location, {5, 1.6, -2}), 0.06);
    EXPECT_TRUE(frame().stage->sections().empty());

    enter(window->inspector().findChild<QWidget*>("angles"), "0,0,0");
    QSignalSpy said(&window->hub(), &ViewportHub::said);
    QTest::keyPress(&canvas(), Qt::Key_W, Qt::ShiftModifier);
    const int steps = window->document().history().index();
    for (int turn = 0; turn < 4; ++turn) {
        QTest::keyClick(&canvas(), turn % 2 == 0 ? Qt::Key_Up : Qt::Key_Down);
        QTest::qWait(20);
    }
    waitUntil([&] { return !said.isEmpty(); });
    EXPECT_EQ(window->document().history().index(), steps);
    QTest::keyRelease(&canvas(), Qt::Key_W);
    EXPECT_NEAR(placement().location.z, -3.5, 0.06);
    EXPECT_NEAR(placement().location.y, 1.6, 1e-6);
}

TEST_F(Handling, ComparedModelsShareACutAndAreLabelled) {
    write("later.obj", objOf({{"Tower", {-1, -0.2, -1}, {2, 3, 2}}}));
    drop("later.obj", Qt::ControlModifier);
    trigger("compare");
    trigger("floor-plan");
    for (const int viewport : {0, 1})
        EXPECT_EQ(canvas(viewport).picture()->frame.stage->sections().size(), 1);
    trigger("cut");
    EXPECT_TRUE(canvas(1).picture()->frame.stage->sections().empty());

    window->document().save("both.oriel");
    trigger("export");
    window->exporter().copyCommand();
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("--labels=on"));
    succeed("oriel render both.oriel --views viewports --labels -o sheet.pdf --dpi 30");
    EXPECT_THAT(succeed("pdftotext sheet.pdf -"), testing::AllOf(HasSubstr("all.obj"), HasSubstr("ater.obj")));
    const QImage plain = render("both.oriel --views layout --size 400x200");
    const QImage labelled = render("both.oriel --views layout --size 400x200 --labels");
    for (const int left : {0, 200}) {
        EXPECT_GT(shareDiffering(plain.copy(left, 0, 80, 30), labelled.copy(left, 0, 80, 30), 60), 0.02);
        EXPECT_EQ(shareDiffering(plain.copy(left, 30, 200, 170), labelled.copy(left, 30, 200, 170), 0), 0);
    }
}

} // namespace oriel::test
