#include "tests/support/window_test.h"
#include "ui/inspector/inspector.h"

#include <QLabel>
#include <QSlider>

namespace oriel::test {

class DaylightRows : public WindowTest {
protected:
    template <class Widget = QWidget>
    Widget* row(const QString& name) {
        return window->inspector().findChild<Widget*>(name);
    }
};

TEST_F(DaylightRows, SlidersMoveTheSunAndADragIsOneStep) {
    trigger("daylight");
    waitUntil([&] { return row("place") && row("place")->isVisible(); });
    EXPECT_FALSE(row("sun-angles")->isVisible());
    enter(row("place"), "35.68,139.69");
    EXPECT_EQ(workspace().look.daylight.date->text(), "2026-03-20T12:00+09:00");
    enter(row("date"), "2026-06-21T12:00+09:00");
    EXPECT_THAT(row<QLabel>("sun-position")->text().toStdString(), HasSubstr("Sun 77.2° high"));

    QUndoStack& history = window->document().history();
    const int steps = history.index();
    auto* hour = row<QSlider>("hour");
    drag(*hour, hour->rect().center(), {hour->width() * 2 / 3, hour->height() / 2});
    EXPECT_NEAR(workspace().look.daylight.date->second, 16 * 3600, 3600);
    EXPECT_EQ(history.index(), steps + 1);
    settle();
    EXPECT_TRUE(frame().look.hasPhysicalSky());
    EXPECT_NEAR(frame().look.sunAngles.x, -92, 10); // In the west.
    history.undo();
    EXPECT_EQ(hour->value(), 12 * 12);

    QTest::keyClick(row<QSlider>("day"), Qt::Key_End);
    EXPECT_EQ(workspace().look.daylight.date->text(), "2026-12-31T12:00+09:00");
    QTest::mouseClick(row("places-sun"), Qt::LeftButton, {}, {6, row("places-sun")->height() / 2});
    EXPECT_FALSE(workspace().look.daylight.placesSun());
}

} // namespace oriel::test
