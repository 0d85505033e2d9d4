#include "tests/support/terrains.h"
#include "tests/support/window_test.h"
#include "ui/dialogs/export_dialog.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <QTreeWidget>

namespace oriel::test {

class MapTools : public WindowTest {
protected:
    /// A pyramid of 36 m³ on level ground at 100.
    MapTools() {
        const auto pyramid = [](double x, double y) {
            return 100 + std::max(0.0, 3 - std::max(std::abs(x - 5), std::abs(y - 5)));
        };
        write("site.obj", Terrain{pyramid, {10, 10}, 0.25, {412'300, 287'650}}.obj());
        open("site.obj");
    }

    void clickOnGround(double x, double y) {
        const QPoint place = seenAt({412'300 + x, 287'650 + y, 100});
        QTest::mouseMove(&canvas(), place);
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, place);
    }

    const View& view() { return workspace().viewports.at(0).view; }
};

TEST_F(MapTools, ALayerTurnsToAPlanAndIsUndoneInOneStep) {
    const View before = view();
    trigger("contours");
    EXPECT_TRUE(frame().map.contours);
    EXPECT_NEAR(placement().forward().z, -1, 1e-9);
    trigger("coordinate-grid");
    trigger("contours");
    EXPECT_TRUE(view().map == MapLayers{.coordinateGrid = true});
    for (int step = 0; step < 3; ++step)
        trigger("undo");
    EXPECT_TRUE(view() == before);
}

TEST_F(MapTools, AVolumeIsClickedAndGivenALevel) {
    trigger("coordinate-grid");
    trigger("volume");
    for (const glm::dvec2 corner : {glm::dvec2(1, 1), {9, 1}, {9, 9}, {1, 9}, {1, 1}})
        clickOnGround(corner.x, corner.y);
    ASSERT_EQ(workspace().marks.size(), 1);
    ASSERT_EQ(workspace().marks[0].points.size(), 4);
    const auto waitForNet = [this](double net) {
        waitUntil([&] {
            const QString text = window->findChild<QTreeWidget*>("markList")->topLevelItem(0)->text(0);

            return text.endsWith("m³") && std::abs(text.section(' ', 0, 0).toDouble() - net) < 0.2;
        });
    };
    waitForNet(36);
    EXPECT_TRUE(window->findChild<QLabel*>("volumeFigures")->isVisible());
    auto* base = window->findChild<QComboBox*>("volumeBase");
    base->setCurrentIndex(1);
    emit base->activated(1);
    enter(base->parent()->findChild<QWidget*>("level"), "101");
    waitForNet(36 - 64);
    trigger("undo");
    waitForNet(36);
}

TEST_F(MapTools, TwoClicksSaveASectionWithItsOwnCut) {
    trigger("contours");
    trigger("section-view");
    clickOnGround(0, 0);
    clickOnGround(10, 10);
    settle();
    ASSERT_EQ(workspace().savedViews.size(), 1);
    EXPECT_LT(glm::distance(view().map.sectionLine.value(), {412'300, 287'650, 412'310, 287'660}), 1e-4);
    EXPECT_LT(glm::distance(placement().forward(), glm::normalize(glm::dvec3(-1, 1, 0))), 1e-4);
    EXPECT_EQ(frame().stage->sections().size(), 1);
    trigger("contours");
    EXPECT_TRUE(frame().stage->sections().empty());
}

TEST_F(MapTools, TheExportDialogMakesAMapThatItsCommandRepeats) {
    trigger("export");
    ExportDialog& dialog = window->exporter();
    for (QToolButton* button : dialog.findChildren<QToolButton*>())
        if (button->text() == "Map")
            button->click();
    auto* presets = dialog.findChild<QComboBox*>("preset");
    presets->setCurrentText("Map with heights");
    emit presets->activated(presets->currentIndex());
    type(dialog.findChild<QWidget*>("pixel-size"), "25cm");
    type(dialog.findChild<QWidget*>("crs"), "EPSG:27700");
    QSignalSpy done(&dialog, &ExportDialog::exported);
    type(dialog.findChild<QWidget*>("file"), "out/plan.tif");
    dialog.copyCommand();
    QTest::keyClick(&dialog, Qt::Key_Return);
    waitUntil([&] { return !done.isEmpty(); });
    ASSERT_TRUE(done.front().front().toBool()) << dialog.findChild<QLabel*>("status")->text().toStdString();
    const std::string check = "gdalinfo -checksum out/plan.tif && gdalinfo -checksum out/site-heights.tif";
    const std::string made = succeed(check);
    EXPECT_THAT(made, testing::AllOf(HasSubstr("Size is 40, 40"), HasSubstr("Origin = (412300.0"),
                                     HasSubstr("British National Grid")));
    succeed("rm -r out && " + QApplication::clipboard()->text().toStdString());
    EXPECT_EQ(succeed(check), made);
}

} // namespace oriel::test
