#include "tests/support/window_test.h"
#include "ui/inspector/inspector.h"

#include <QComboBox>

namespace oriel::test {

class PointsGroup : public WindowTest {
protected:
    QWidget* part(const QString& name) { return window->inspector().findChild<QWidget*>(name); }
};

TEST_F(PointsGroup, ItComesWithACloudAndChoosesItsColours) {
    window->inspector().setCurrentIndex(2);
    EXPECT_FALSE(part("points")->isVisible());

    std::string ply = "ply\nformat ascii 1.0\nelement vertex 1600\nproperty float x\nproperty float y\n"
                      "property float z\nend_header\n";
    for (int point = 0; point < 1600; ++point)
        ply += std::to_string(point % 40) + " " + std::to_string(point / 40) + " " + std::to_string(point / 40) + "\n";
    write("ramp.ply", ply);
    open("ramp.ply");
    waitUntil([&] { return part("colour-by") && part("colour-by")->isVisible(); });
    EXPECT_FALSE(part("colour-range")->isVisible());
    waitUntil([&] { return part("eye-dome")->findChild<QComboBox*>()->currentText() == "Auto: On"; });

    constexpr QRgb topOfRamp = 0xfffde725;
    const auto corner = [&] {
        const QImage all = window->grab(QRect(canvas().mapTo(window.get(), QPoint()), canvas().size())).toImage();
        return all.copy(all.width() - 90, all.height() - 200, 90, 200);
    };
    EXPECT_TRUE(boundsOf(corner(), topOfRamp).isEmpty());
    auto* chooser = part("colour-by")->findChild<QComboBox*>();
    QTest::keyClicks(chooser, "h");
    settle();
    EXPECT_EQ(workspace().look.colourBy, "height");
    EXPECT_EQ(frame().look.colourRange, glm::dvec2(0, 39));
    waitUntil([&] { return part("colour-range")->isVisible(); });
    EXPECT_FALSE(boundsOf(corner(), topOfRamp).isEmpty());
}

} // namespace oriel::test
