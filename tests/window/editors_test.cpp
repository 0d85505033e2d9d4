#include "tests/support/window_test.h"
#include "ui/inspector/editors/direction_ball.h"
#include "ui/inspector/editors/number_box.h"
#include "ui/inspector/inspector.h"
#include "ui/outliner/outliner.h"

#include <QColorDialog>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>

namespace oriel::test {

class Editors : public WindowTest {
protected:
    QWidget* editor(const QString& key) { return window->inspector().findChild<QWidget*>(key); }
    QLineEdit& lineOf(const QString& key, int index = 0) { return *editor(key)->findChildren<QLineEdit*>().at(index); }
    const View& view() { return workspace().viewports.at(0).view; }
    Value lens(const std::string& key) { return findField(View(view()).projection->fields(), key)->get(); }
    int steps() { return window->document().history().index(); }

    void click(QAbstractButton* button) {
        ASSERT_TRUE(button->isVisible());
        QTest::mouseClick(button, Qt::LeftButton);
        settle();
    }
};

TEST_F(Editors, ANumberIsDraggedSlidAndReset) {
    enter(editor("fov"), "170");
    canvas().setFocus();
    const int before = steps();
    drag(lineOf("fov"), {5, 5}, {105, 5});
    EXPECT_EQ(lens("fov"), Value(179.0));
    EXPECT_EQ(steps(), before + 1);

    auto* slider = editor("fov")->findChild<QSlider*>();
    drag(*slider, slider->rect().center() + QPoint(slider->width() / 2 - 8, 0), slider->rect().center());
    EXPECT_NEAR(std::get<double>(lens("fov")), 90, 6);
    EXPECT_EQ(steps(), before + 2);

    auto* reset = editor("fov")->parentWidget()->findChild<QToolButton*>("reset");
    click(reset);
    EXPECT_EQ(lens("fov"), Value(40.0));
    EXPECT_FALSE(reset->isVisible());
    type(editor("focal-length"), "35");
    EXPECT_FALSE(editor("fov")->isVisible());
}

TEST_F(Editors, AnAutomaticValueShowsWhatIsInForce) {
    EXPECT_FALSE(editor("near")->isVisible());
    click(editor("near")->parentWidget()->parentWidget()->findChild<QToolButton*>("more"));
    EXPECT_TRUE(editor("near")->isVisible());
    waitUntil([&] {
        return lineOf("near").placeholderText() ==
               QString::fromStdString("Auto: " + formatNumber(frame().camera.range.hither, 3));
    });
    enter(editor("near"), "65 in");
    EXPECT_NEAR(view().hither.value(), 1.651, 1e-12);
    EXPECT_EQ(lineOf("near").text(), "1.651");
    lineOf("near").selectAll();
    QTest::keyClick(&lineOf("near"), Qt::Key_Delete);
    EXPECT_FALSE(view().hither);

    window->inspector().setCurrentIndex(2);
    EXPECT_EQ(editor("sun")->findChild<QComboBox*>()->currentText(), "Auto: Off");
}

TEST_F(Editors, EachCoordinateHasABoxThatASurveyFits) {
    enter(editor("position"), "500000.5, 5400000.12345, 3.21987");
    QLineEdit& north = lineOf("position", 1);
    EXPECT_EQ(north.text(), "5400000.123");
    EXPECT_LT(north.fontMetrics().horizontalAdvance("-" + north.text()) + north.textMargins().left() +
                  north.textMargins().right() + 4,
              north.width());
    type(&lineOf("position", 2), "250 mm");
    EXPECT_EQ(placement().location, glm::dvec3(500000.5, 5400000.12345, 0.25));
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Editors, ColoursFilesAndDirectionsArePicked) {
    window->inspector().setCurrentIndex(2);
    lineOf("cut-colour").actions().at(0)->trigger();
    auto* dialog = editor("cut-colour")->findChild<QColorDialog*>();
    dialog->setCurrentColor(QColor(200, 10, 30));
    dialog->accept();
    EXPECT_EQ(workspace().look.cutColour.text(), "#c80a1e");

    EXPECT_FALSE(editor("sun-angles")->isVisible());
    enter(editor("environment"), "daylight");
    waitUntil([&] { return editor("sun-angles")->isVisible(); });
    auto* ball = editor("sun-angles")->findChild<DirectionBall*>();
    const int before = steps();
    drag(*ball, ball->rect().center(), QPoint(ball->width() / 2 + (ball->width() / 2 - 5) / 2, ball->height() / 2));
    EXPECT_LT(glm::distance(workspace().look.sunAngles, {90, 45}), 4);
    EXPECT_EQ(steps(), before + 1);

    write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x81\x80\x80\x80\x81");
    answer("sky.hdr");
    lineOf("environment").actions().at(0)->trigger();
    waitUntil([&] { return workspace().look.hasEnvironmentFile(); });
    EXPECT_EQ(workspace().look.environment, std::filesystem::absolute("sky.hdr").string());
}

TEST_F(Editors, UndoHasTheLastWordAndAWrongEntryIsNoStep) {
    const int before = steps();
    type(editor("fov"), "50");
    trigger("undo");
    waitUntil([&] { return lineOf("fov").text() == "40"; });
    QTest::keyClick(editor("fov")->findChild<NumberBox*>(), Qt::Key_Return);
    EXPECT_EQ(lens("fov"), Value(40.0));
    enter(editor("fov"), "5x");
    EXPECT_EQ(steps(), before);
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Editors, ASectionIsPlacedAndTiltedByNumbers) {
    press(Qt::Key_X);
    waitUntil([&] { return editor("section") != nullptr; });
    enter(editor("section"), "250 mm");
    EXPECT_EQ(workspace().staging.sections.at(0).text(), "y=0.25");
    enter(editor("section-facing"), "90,0");
    EXPECT_EQ(workspace().staging.sections.at(0).text(), "x=-0.5");
}

TEST_F(Editors, AMoveIsTypedInTheWorldsLengthsAlsoInAScaledModel) {
    succeed("oriel save room.obj --transform 0,0,0,0,90,0,0.01:@1 -o small.oriel");
    open("small.oriel");
    window->document().select({{0, 2}});
    const Box before = window->document().stage()->boundsOf({0, 2});
    waitUntil([&] { return editor("move") != nullptr; });
    enter(&lineOf("move"), "64 mm");
    EXPECT_LT(glm::distance(window->document().stage()->boundsOf({0, 2}).min, before.min + glm::dvec3(0.064, 0, 0)),
              1e-9);
}

TEST_F(Editors, APresetKeepsItsName) {
    auto* projection = canvas().parent()->findChild<QComboBox*>("projection");
    choose("projection", "Dome master");
    scroll({300, 300}, 1);
    EXPECT_EQ(projection->currentText(), "Dome master");
    waitUntil([&] { return editor("tilt") != nullptr; });
    enter(editor("fov"), "200");
    EXPECT_EQ(projection->currentText(), "Fisheye");
}

TEST_F(Editors, TabVisitsEveryControlInOrderAndEachHasAName) {
    press(Qt::Key_Escape);
    canvas().setFocus();
    QStringList names;
    for (int stop = 0; stop < 200 && (stop == 0 || !canvas().hasFocus()); ++stop) {
        QTest::keyClick(window->focusWidget(), Qt::Key_Tab);
        const QWidget* focused = window->focusWidget();
        const auto* button = qobject_cast<const QAbstractButton*>(focused);
        names.append(focused->accessibleName().isEmpty() && button ? button->text() : focused->accessibleName());
        EXPECT_FALSE(names.back().isEmpty()) << focused->metaObject()->className();
    }
    EXPECT_TRUE(canvas().hasFocus());
    EXPECT_THAT(names.join("|").toStdString(),
                testing::ContainsRegex(
                    "Search.*Nodes.*Field of view.*Position X.Position Y.Position Z.Angles Pitch.*Cut by sections"));
    EXPECT_TRUE(names.contains("Projection"));
}

TEST_F(Editors, ANewPositionDoesNotTurnTheCamera) {
    const Placement before = placement();
    enter(editor("position"), "-2");
    settle();
    EXPECT_EQ(placement().location.x, -2);
    EXPECT_LT(glm::distance(placement().forward(), before.forward()), 1e-9);
    EXPECT_NEAR(placement().angles().roll, 0, 1e-9);
}

} // namespace oriel::test
