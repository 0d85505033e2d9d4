#include "tests/support/blocks.h"
#include "tests/support/box_room.h"
#include "tests/support/window_test.h"
#include "ui/dialogs/export_dialog.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTabWidget>
#include <QToolButton>

namespace oriel::test {

class ExportDialogs : public WindowTest {
protected:
    template <class Widget = QWidget>
    Widget* part(const QString& name) {
        return window->exporter().findChild<Widget*>(name);
    }

    void pick(const QString& list, const QString& entry) {
        auto* box = part<QComboBox>(list);
        box->setCurrentText(entry);
        emit box->activated(box->currentIndex());
    }

    void expectStatus(const QString& text) {
        waitUntil([&] { return part<QLabel>("status")->text().contains(text); });
    }

    /// Waits for a notice with this text, and presses its button.
    void mend(const QString& text) {
        QLabel* notice = nullptr;
        waitUntil([&] {
            for (QLabel* label : part("notices")->findChildren<QLabel*>())
                notice = label->text().contains(text) ? label : notice;
            return notice != nullptr;
        });
        QTest::mouseClick(notice->parent()->findChild<QPushButton*>(), Qt::LeftButton);
        waitUntil([&] { return !part("notices")->isVisible(); });
    }

    void exportTo(const QString& file) {
        QSignalSpy done(&window->exporter(), &ExportDialog::exported);
        type(part("file"), file);
        QTest::keyClick(&window->exporter(), Qt::Key_Return);
        waitUntil([&] { return !done.isEmpty(); });
        EXPECT_TRUE(done.front().front().toBool()) << part<QLabel>("status")->text().toStdString();
    }
};

TEST_F(ExportDialogs, APlateKeepsItsScaleAndPaper) {
    trigger("export");
    type(part("scale"), "1:100");
    EXPECT_TRUE(workspace().viewports.at(0).view.projection->traits().isParallel);
    pick("preset", "A4 plate");
    type(part("dpi"), "50");
    expectStatus("297 × 210 mm at 1:100");
    EXPECT_EQ(part<QComboBox>("format")->currentText(), "PDF");
    pick("format", "PNG");
    window->exporter().copyCommand();
    succeed(QApplication::clipboard()->text().toStdString());
    exportTo("plate.png");
    EXPECT_EQ(load("plate.png").size(), QSize(585, 413));
    EXPECT_EQ(load("plate.png").pixel(0, 0), qRgb(255, 255, 255));
    EXPECT_EQ(shareDiffering(load("plate.png"), load("room.png"), 0), 0);

    trigger("export");
    pick("format", "PDF");
    exportTo("plate");
    EXPECT_THAT(succeed("pdftotext plate.pdf -"), testing::AllOf(HasSubstr("1:100"), testing::Not(HasSubstr("Back"))));
}

TEST_F(ExportDialogs, APlansScaleAndCutStayWithThePlan) {
    press(Qt::Key_P);
    trigger("export");
    type(part("scale"), "1:50");
    trigger("vr360");
    EXPECT_TRUE(frame().stage->sections().empty());
    type(part("size"), "64");
    expectStatus("64 × 64 pixels");
    trigger("floor-plan");
    EXPECT_EQ(frame().stage->sections().size(), 1);
    expectStatus("at 1:50");
}

TEST_F(ExportDialogs, TheDomePresetKeepsTiltAndSequence) {
    trigger("dome");
    window->hub().editView(0, {}, Weight::Arranging,
                           [](View& view, const Stage&, double) { findField(view.fields(), "tilt")->setText("20"); });
    const View tilted = workspace().viewports.at(0).view;
    scroll({300, 300}, 2);
    trigger("export");
    pick("preset", "Turntable video");
    pick("preset", "Dome master");
    EXPECT_TRUE(workspace().viewports.at(0).view.projection == tilted.projection);
    expectStatus("120 frames, which play for 4.0 s. 120 files");

    write("ball.obj", sphereObj(1, 8));
    open("ball.obj");
    expectStatus("1920 × 1080 pixels.");
    EXPECT_FALSE(part<QLabel>("status")->text().contains("frames"));
}

TEST_F(ExportDialogs, APresetsCameraReachesTheSavedViewsAndTheirName) {
    trigger("dome");
    trigger("save-view");
    scroll({300, 300}, 2);
    trigger("save-view");
    trigger("vr360");
    trigger("export");
    pick("preset", "Fly-through of saved views");
    EXPECT_THAT(part<QLineEdit>("file")->text().toStdString(), testing::EndsWith("/room-360-tb.mp4"));

    pick("preset", "360° stereo");
    pick("preset", "Fly-through of saved views");
    EXPECT_THAT(part<QLineEdit>("file")->text().toStdString(), testing::EndsWith("/room-360-tb.mp4"));
    type(part("size"), "64");
    auto* tabs = window->exporter().findChild<QTabWidget*>();
    tabs->setCurrentIndex(1);
    type(part("frame-count"), "2");
    tabs->setCurrentIndex(3);
    type(part("camera-json"), "c.json");
    exportTo("room-360-tb.mp4");
    const Json frame = parseJson(read("c.json"))["pictures"][1];
    EXPECT_EQ(frame["projection"], "equirectangular");
    EXPECT_EQ(frame["stereo"], "top-bottom");
}

TEST_F(ExportDialogs, ItStartsFromWhatIsBeingMade) {
    trigger("dome");
    trigger("export");
    EXPECT_TRUE(part<QToolButton>("cupola")->isChecked());
    EXPECT_FALSE(part("paper")->isVisible());
    QTest::mouseClick(part("print"), Qt::LeftButton);
    expectStatus("297 × 210 mm at 1:");
    EXPECT_TRUE(part("paper")->isVisible());
    EXPECT_EQ(part<QComboBox>("preset")->currentText(), "A4 plate");
    QTest::mouseClick(part("panorama"), Qt::LeftButton);
    type(part("size"), "64");
    expectStatus("64 × 32 pixels");
    EXPECT_EQ(part<QComboBox>("preset")->placeholderText(), "8K 360°, changed");
}

TEST_F(ExportDialogs, ViewsAreTicked) {
    trigger("save-view");
    trigger("export");
    type(part("size"), "32x32");
    window->exporter().findChild<QTabWidget*>()->setCurrentIndex(1);
    auto* views = part<QListWidget>("views");
    for (const QString& name : {QString::fromStdString(workspace().savedViews.at(0).name), QString("Top")}) {
        QListWidgetItem* item = views->findItems(name, Qt::MatchExactly).at(0);
        views->scrollToItem(item);
        QTest::mouseClick(views->viewport(), Qt::LeftButton, {}, views->visualItemRect(item).topLeft() + QPoint(9, 8));
        settle();
    }
    exportTo("out/{view}.png");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator("out"), {}), 2);
    EXPECT_EQ(load("out/top.png").size(), QSize(32, 32));
}

TEST_F(ExportDialogs, AWarningHasAButtonThatMendsIt) {
    write("site.obj", objOf({{"trench", {512345, 5412345, 310}}}));
    open("site.obj");
    trigger("export");
    type(part("size"), "32x32");
    mend("survey coordinates");
    exportTo("site.png");
    EXPECT_THAT(succeed("exiftool -all site.png"), testing::Not(HasSubstr("54123")));

    trigger("export");
    type(part("background"), "transparent");
    type(part("file"), "site.jpg");
    mend("JPEG cannot be transparent");
    exportTo("site.jpg");
    EXPECT_LE(difference(load("site.jpg").pixel(0, 0), qRgb(255, 255, 255)), 3);
}

TEST_F(ExportDialogs, TheSuggestedNameIsFree) {
    write("room.png", "a texture");
    trigger("export");
    EXPECT_THAT(part<QLineEdit>("file")->text().toStdString(), testing::EndsWith("/room-2.png"));
}

TEST_F(ExportDialogs, ProblemsNameLabelsRatherThanFlags) {
    trigger("export");
    pick("preset", "Fly-through of saved views");
    waitUntil([&] { return part("notices")->isVisible(); });
    EXPECT_TRUE(part("notices")->findChildren<QLabel*>().back()->text().startsWith("“Views”: no view has been saved"));
    EXPECT_THAT(part<QLineEdit>("file")->text().toStdString(), testing::EndsWith("room.mp4"));
}

TEST_F(ExportDialogs, AQuiltAsksForItsDisplayAndOnlyAVideoForItsCodec) {
    trigger("export");
    EXPECT_FALSE(part<QWidget>("quilt"));
    pick("preset", "Looking Glass quilt");
    type(part("quilt"), "go");
    expectStatus("4092 × 4092");

    pick("preset", "360° stereo");
    pick("preset", "Frames for a dome show");
    EXPECT_FALSE(workspace().viewports.at(0).view.stereo.isOn());
    part<QTabWidget>({})->setCurrentIndex(1);
    const auto isOffered = [&](const char* key) { return part<QWidget>(key) && part<QWidget>(key)->isVisible(); };
    waitUntil([&] { return isOffered("frame-digits") || isOffered("motion-blur"); });
    EXPECT_FALSE(isOffered("codec"));
    pick("preset", "Turntable video");
    waitUntil([&] { return isOffered("codec"); });
}

} // namespace oriel::test
