#include "core/export/sheet/sheet.h"
#include "tests/support/blocks.h"
#include "tests/support/window_test.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/finds_dialog.h"
#include "ui/dialogs/sheet_preview.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace oriel::test {

/// A house of 10 × 6 × 8 m on wide ground.
class SheetTools : public WindowTest {
protected:
    SheetTools() {
        write("site.obj", objOf({{"house", {0, 0, 0}, {10, 6, 8}}, {"ground", {-20, -1, -20}, {50, 1, 50}}}));
        open("site.obj");
    }

    SheetPreview& preview() { return *window->exporter().findChild<SheetPreview*>(); }

    /// Does something, and waits for the preview that follows.
    void previewAfter(const std::function<void()>& act) {
        const qint64 before = preview().pixmap().cacheKey();
        act();
        waitUntil([&] { return !preview().pixmap().isNull() && preview().pixmap().cacheKey() != before; });
    }

    ExportPlan planOf(const SavedExport& saved) {
        ExportJob job = exportJobFor(window->document());
        job.options = saved.options;
        job.output = saved.name();
        return planExport(job);
    }

    void showSheet() {
        SavedExport saved{{"set.pdf"}};
        saved.options.assign({{"views", "top,front"}, {"paper", "a4"}, {"scale", "1:500"}, {"dpi", "30"}});
        previewAfter([&] { window->exporter().showFor(saved); });
        top = planOf(saved).sheet->views().at(0)->picture;
    }

    const SavedExport& saveInScene() {
        QTest::mouseClick(window->exporter().findChild<QPushButton*>("saveInScene"), Qt::LeftButton);
        return workspace().savedExports.at(0);
    }

    void dragOnPaper(glm::dvec2 from, glm::dvec2 way) {
        previewAfter(
            [&] { drag(preview(), preview().placeOf(from).toPoint(), preview().placeOf(from + way).toPoint()); });
    }

    PaperBox top;
};

TEST_F(SheetTools, ADraggedViewKeepsItsPlaceInTheSavedExportAndInTheCommand) {
    showSheet();
    dragOnPaper(top.centre(), {-15, -20});
    window->exporter().copyCommand();
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("--view-place=top="));
    succeed(QApplication::clipboard()->text().toStdString());
    const PaperBox moved = planOf(saveInScene()).sheet->views().at(0)->picture;
    EXPECT_NEAR(moved.min.x, top.min.x - 15, 1.5);
    EXPECT_NEAR(moved.min.y, top.min.y - 20, 1.5);
    trigger("undo");
    EXPECT_TRUE(workspace().savedExports.empty());
}

TEST_F(SheetTools, DraggingAnEdgeCropsAView) {
    showSheet();
    dragOnPaper({top.min.x, top.centre().y}, {40, 0});
    const ViewCrop crop = saveInScene().options.sheet.crops.at(0);
    EXPECT_EQ(crop.view, "top");
    EXPECT_NEAR(crop.min.x, 0, 1); // 40 mm is 20 m.
    EXPECT_NEAR(crop.max.x, 30, 1);
    EXPECT_NEAR(crop.min.y, -30, 1);
}

TEST_F(SheetTools, ARightClickGivesAViewItsOwnScaleOrPage) {
    showSheet();
    const auto pick = [&](const QString& entry) {
        const QPoint place = preview().placeOf(top.centre()).toPoint();
        QContextMenuEvent click(QContextMenuEvent::Mouse, place, preview().mapToGlobal(place));
        QApplication::sendEvent(&preview(), &click);
        QMenu* menu = preview().findChildren<QMenu*>(Qt::FindDirectChildrenOnly).back();
        for (QAction* action : menu->findChildren<QAction*>())
            if (action->text() == entry)
                previewAfter([&] { action->trigger(); });
        menu->close();
    };
    pick("A New Page");
    EXPECT_TRUE(preview().findChild<QWidget*>("nextPage")->isVisible());
    previewAfter([&] { QTest::mouseClick(preview().findChild<QWidget*>("nextPage"), Qt::LeftButton); });
    pick("1:1000");
    const SheetOptions& options = saveInScene().options.sheet;
    EXPECT_EQ(options.places.at(0).page, 2);
    EXPECT_EQ(options.scales.at(0).text(), "top=1:1000");
}

TEST_F(SheetTools, ACropToTheSelectionIsSavedWithTheViewAndUndone) {
    trigger("top");
    trigger("orthographic");
    window->document().select({NodeId{0, 1}});
    trigger("crop-selection");
    const Frustum window = frame().camera.frustum().value();
    EXPECT_NEAR(window.max.x - window.min.x, 10.85, 0.1);
    trigger("uncrop");
    EXPECT_GT(frame().camera.frustum().value().max.y, 24);
    trigger("undo");
    EXPECT_TRUE(workspace().viewports.at(0).view.projection->traits().naturalAspect);
}

TEST_F(SheetTools, AViewportShowsItsViewsDrawing) {
    trigger("front");
    trigger("orthographic");
    const QImage bare = canvas().grab().toImage();
    window->document().edit("Dimensions", Weight::Editing, [](Workspace& edited) {
        edited.viewports.at(0).view.annotation.chosen = Annotations::parse("dimensions");
    });
    settle();
    waitUntil([&] { return canvas().drawing().isSettled(); });
    EXPECT_GT(shareDiffering(bare, canvas().grab().toImage(), 40), 0.001);
}

TEST_F(SheetTools, AFolderOfFindsIsExportedWithNoModelOpen) {
    succeed("mkdir finds");
    write("finds/a.obj", objOf({{"a", {0, 0, 0}, {10, 20, 30}}}));
    write("finds/b.obj", objOf({{"b", {0, 0, 0}, {40, 20, 30}}}));
    trigger("export-finds");
    auto* dialog = window->findChild<FindsDialog*>();
    QSignalSpy done(dialog, &FindsDialog::exported);
    type(dialog->findChild<QWidget*>("folder"), "finds");
    answer("Yes");
    enter(dialog->findChild<QWidget*>("dpi"), "20");
    waitUntil([&] { return !done.isEmpty(); });
    EXPECT_THAT(asked.toStdString(), HasSubstr("states no unit, and would be"));
    EXPECT_TRUE(done.front().front().toBool());
    EXPECT_THAT(read("finds-sizes.csv"), HasSubstr("2,\"b\",40000,20000,30000,1,assumed"));
    EXPECT_THAT(succeed("pdftotext finds.pdf -"), HasSubstr("Sizes of the finds"));
}

} // namespace oriel::test
