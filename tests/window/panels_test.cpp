#include "core/scene/marks/measuring.h"
#include "tests/support/window_test.h"
#include "ui/dialogs/command_search.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/inspector/inspector.h"
#include "ui/outliner/outliner.h"
#include "ui/panels/exports_panel.h"
#include "ui/panels/marks_panel.h"
#include "ui/panels/views_panel.h"

#include <QCheckBox>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>

namespace oriel::test {
class Panels : public WindowTest {
protected:
    QListWidget& views() { return *window->findChild<QListWidget*>("savedViews"); }
    QTreeWidget& marks() { return *window->findChild<QTreeWidget*>("markList"); }

    void click(QWidget& panel, const QString& button) {
        auto* found = panel.findChild<QAbstractButton*>(button);
        QTest::mouseClick(found, Qt::LeftButton, {}, {8, found->height() / 2});
        settle();
    }

    void clickView(int row, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(views().viewport(), Qt::LeftButton, modifiers,
                          views().visualItemRect(views().item(row)).center());
        settle();
    }

    /// Into the editor that a list has opened.
    void typeName(QWidget& list, const QString& name) {
        auto* editor = list.findChildren<QLineEdit*>().back();
        type(editor, name);
        QTest::keyClick(editor, Qt::Key_Return);
        settle();
        settle();
    }

    void saveView(const QString& name) {
        press(Qt::Key_D, Qt::ControlModifier);
        typeName(views(), name);
    }

    /// A little beside the point, as hands do.
    void clickNear(glm::dvec3 point, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(&canvas(), Qt::LeftButton, modifiers, seenAt(point) + QPoint(2, -2));
    }

    /// From 0, 0, 0 to 4, 3, 2.
    void openBlock() {
        write("block.obj", "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 4 3 0\nv 0 0 2\nv 4 0 2\nv 0 3 2\nv 4 3 2\n"
                           "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n");
        open("block.obj");
        press(Qt::Key_9);
    }

    QString lastValue() { return marks().topLevelItem(marks().topLevelItemCount() - 1)->text(0); }
    Texts viewNames() {
        Texts names;
        std::ranges::transform(workspace().savedViews, std::back_inserter(names), &NamedView::name);
        return names;
    }
};

TEST_F(Panels, ViewsKeepTheirOwnCutAndLook) {
    const Placement outside = placement();
    saveView("Outside");
    const NamedView saved = workspace().savedViews.at(0);
    press(Qt::Key_P);
    window->document().edit("Look", Weight::Editing, [](Workspace& edited) { edited.look.exposure = 2; });
    saveView("Bob's plan");
    EXPECT_TRUE(workspace().savedViews.at(0) == saved);

    clickView(0);
    EXPECT_LT(glm::distance(placement().location, outside.location), 1e-9);
    EXPECT_TRUE(frame().stage->sections().empty());
    EXPECT_EQ(frame().look.exposure, 0);
    click(window->viewsPanel(), "keep-look");
    clickView(1);
    EXPECT_EQ(frame().stage->sections().size(), 1);
    clickView(0);
    EXPECT_EQ(frame().look.exposure, 2);

    press(Qt::Key_1);
    click(window->viewsPanel(), "update");
    clickView(1);
    clickView(0);
    EXPECT_NEAR(placement().forward().z, -1, 1e-9);
    // A thumbnail has more than its placeholder's one colour.
    waitUntil([&] {
        const QImage thumbnail = views().item(1)->icon().pixmap(96, 64).toImage();
        return thumbnail.pixel(48, 32) != thumbnail.pixel(1, 1);
    });
}

TEST_F(Panels, ViewsAreDuplicatedOrderedDeletedAndExported) {
    for (const char* name : {"A", "B", "C"})
        saveView(name);
    clickView(0);
    click(window->viewsPanel(), "duplicate");
    views().model()->moveRow({}, 3, {}, 0); // What a drop does; a real drag needs the display's own events.
    settle();
    EXPECT_THAT(viewNames(), testing::ElementsAre("C", "A", "A 2", "B"));
    trigger("undo");
    clickView(1);
    click(window->viewsPanel(), "minus");
    clickView(1);
    click(window->viewsPanel(), "edit");
    typeName(views(), "A");
    EXPECT_THAT(viewNames(), testing::ElementsAre("A", "B", "C"));

    clickView(0);
    clickView(2, Qt::ControlModifier);
    click(window->viewsPanel(), "export");
    type(window->exporter().findChild<QWidget*>("size"), "64x48");
    type(window->exporter().findChild<QWidget*>("file"), "{view}.png");
    click(window->exporter(), "saveInScene");
    clickView(2);
    click(window->viewsPanel(), "edit");
    typeName(views(), "North, late");
    answer("s.oriel");
    trigger("save");
    open("s.oriel");

    std::filesystem::create_directory("out");
    answer("out");
    trigger("export-all");
    waitUntil([&] { return !window->exportsPanel().isExporting(); });
    EXPECT_EQ(window->findChild<QLabel*>("summary")->text(), "Wrote 2 files into out.");
    EXPECT_EQ(load("out/A.png").size(), QSize(64, 48));
}

TEST_F(Panels, TheQueueReportsFailuresAndCanBeCancelled) {
    succeed("oriel save room.obj -o s.oriel --save-export blocked/a.png --size 32 && oriel save s.oriel -o s.oriel "
            "--save-export b.png --size 32 && oriel save s.oriel -o s.oriel --save-export huge.png --size 30000");
    write("out/blocked", "");
    open("s.oriel");
    answer("out");
    click(window->exportsPanel(), "exportAll");
    const auto* list = window->findChild<QListWidget*>("savedExports");
    waitUntil([&] { return list->item(1)->text().endsWith("Written"); });
    EXPECT_TRUE(list->item(0)->text().contains("Failed"));
    press(Qt::Key_7); // The window goes on working.
    EXPECT_TRUE(window->exportsPanel().isExporting());
    click(window->exportsPanel(), "exportAll");
    waitUntil([&] { return !window->exportsPanel().isExporting(); });
    EXPECT_EQ(window->findChild<QLabel*>("summary")->text(), "Cancelled; finished files stay. 1 export failed.");
    EXPECT_TRUE(std::filesystem::exists("out/b.png"));
    EXPECT_FALSE(std::filesystem::exists("out/huge.png"));
}

TEST_F(Panels, AnExportThatWouldLackAModelAsksFirst) {
    write("ball.obj", sphereObj(1, 8));
    succeed("oriel save room.obj ball.obj -o s.oriel --save-export a.png --size 32 && rm ball.obj");
    open("s.oriel");
    answer("No");
    trigger("export-all");
    EXPECT_THAT(asked.toStdString(), HasSubstr("ball.obj"));
    EXPECT_FALSE(window->exportsPanel().isExporting());
}

TEST_F(Panels, EachToolMeasuresTheBlock) {
    openBlock();
    const auto measure = [this](const QString& tool, const std::vector<glm::dvec3>& points) {
        trigger(tool);
        for (const glm::dvec3& point : points)
            clickNear(point);
        press(Qt::Key_Return);
        return lastValue().toStdString();
    };
    EXPECT_EQ(measure("distance", {{0, 0, 2}, {4, 3, 2}}), "5.000 m");
    EXPECT_EQ(measure("path", {{0, 0, 2}, {4, 0, 2}, {4, 3, 2}, {4, 3, 0}}), "9.000 m");
    EXPECT_EQ(measure("angle", {{4, 0, 2}, {0, 0, 2}, {4, 3, 2}}), "36.9°");
    EXPECT_EQ(measure("radius", {{0, 0, 2}, {4, 0, 2}, {4, 3, 2}}), "R 2.500 m");
    EXPECT_EQ(measure("area", {{0, 3, 0}, {0, 3, 2}, {4, 3, 2}, {4, 3, 0}}), "8.000 m²");
    EXPECT_EQ(measure("height", {{0, 0, 2}, {2, 3, 1}}), "+3.000 m");

    trigger("distance");
    clickNear({0, 0, 2});
    clickNear({4, 3, 2}, Qt::ShiftModifier);
    EXPECT_EQ(lastValue(), "4.000 m");
    clickNear({0, 0, 2});
    press(Qt::Key_Up);
    clickNear({4, 3, 0});
    EXPECT_EQ(lastValue(), "2.000 m");
    QTest::mouseMove(&canvas(), seenAt({4, 3, 2}) + QPoint(1, 1));
    waitUntil([&] { return window->findChild<QLabel*>("coordinates")->text() == "4.000, 3.000, 2.000"; });
}

TEST_F(Panels, MarksAreEditedSinglyAndExported) {
    openBlock();
    press(Qt::Key_N);
    clickNear({0, 3, 0});
    typeName(marks(), "<b>Find 7");
    press(Qt::Key_M);
    clickNear({0, 0, 2});
    clickNear({4, 0, 2});
    press(Qt::Key_Escape);

    const int steps = window->document().history().index();
    clickNear({4, 0, 2});
    drag(canvas(), seenAt({4, 0, 2}), seenAt({4, 3, 2}) + QPoint(2, 2));
    EXPECT_EQ(lastValue(), "5.000 m");
    EXPECT_EQ(window->document().history().index(), steps + 1);
    answer("marks.csv");
    trigger("export-marks");
    EXPECT_THAT(read("marks.csv"),
                testing::EndsWith("1,pin,\"<b>Find 7\",,,0,3,0,yes\r\n2,distance,\"\",5,m,0,0,2,yes\r\n"));
    press(Qt::Key_Delete);
    ASSERT_EQ(workspace().marks.size(), 1);
    EXPECT_EQ(workspace().marks[0].kind, MarkKind::Pin);
}

TEST_F(Panels, ATiltedBlockIsStoodUpScaledAndWrittenByClicking) {
    openBlock();
    window->document().edit("Tilt", Weight::Editing, [](Workspace& edited) {
        edited.staging.transforms = {{"@1", {1, 2, 3}, {10, 0, -8}}};
    });
    const auto pick = [this](const QString& tool, const std::vector<glm::dvec3>& corners) {
        trigger(tool);
        const glm::dmat4 placed = window->document().stage()->worldFromModel(0);
        for (const glm::dvec3& corner : corners)
            clickNear(placed * glm::dvec4(corner, 1));
        settle();
    };
    pick("level", {{0, 3, 2}, {4, 3, 2}, {4, 3, 0}});
    pick("known-distance", {{0, 3, 2}, {4, 3, 2}});
    auto* question = window->findChild<QInputDialog*>();
    type(question, "140 mm");
    question->accept();
    pick("origin", {{4, 0, 2}});
    answer("placed.ply");
    trigger("export-model");
    waitUntil([] { return std::filesystem::exists("placed.ply"); });
    const Json bounds = info("placed.ply")["bounds"];
    EXPECT_NEAR(bounds["min"][1].get<double>(), 0, 1e-8);
    EXPECT_NEAR(bounds["max"][1].get<double>(), 0.105, 1e-8);

    trigger("principal-axes");
    EXPECT_LT(glm::distance(window->document().stage()->exactBounds().size(), {0.105, 0.14, 0.07}), 1e-8);
    press(Qt::Key_7);
    trigger("make-front");
    EXPECT_LT(glm::distance(window->document().stage()->exactBounds().size(), {0.105, 0.07, 0.14}), 1e-6);
}

TEST_F(Panels, CommandsAreFoundByNameAndByARightClick) {
    openBlock();
    type(window->inspector().findChild<QWidget*>("near"), "64 mm");
    EXPECT_EQ(workspace().viewports.at(0).view.hither, 0.064);
    QTest::mouseClick(&canvas(), Qt::RightButton, {}, seenAt({2, 1, 2}));
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(window->findChild<QAction*>("hide")).center());
    EXPECT_EQ(workspace().staging.hidden.size(), 1);

    press(Qt::Key_K, Qt::ControlModifier);
    auto* words = window->findChild<CommandSearch*>()->findChild<QLineEdit*>();
    type(words, "all sho");
    QTest::keyClick(words, Qt::Key_Return);
    waitUntil([&] { return workspace().staging.hidden.empty(); });
}

TEST_F(Panels, ASectionIsDrawnWithTwoClicksBesideTheModel) {
    openBlock();
    press(Qt::Key_7);
    scroll(canvas().rect().center(), -5);
    press(Qt::Key_K);
    clickNear({1, 1.5, 3});
    clickNear({1.05, 1.5, -1});
    const Section drawn = workspace().staging.sections.at(0);
    EXPECT_EQ(drawn.normal, glm::dvec3(1, 0, 0));
    EXPECT_NEAR(drawn.offset, 1, 0.1);
}

TEST_F(Panels, AnAssumedUnitIsShownUntilItIsCorrected) {
    openBlock();
    auto* button = window->findChild<QPushButton*>("assumedUnit");
    EXPECT_TRUE(button->isVisible());
    EXPECT_EQ(button->text(), "Diagonal 5.39 m, if the unit is 1 m");
    button->menu()->actions().at(1)->trigger();
    EXPECT_EQ(window->document().stage()->metresPerUnit(), 0.001);
    EXPECT_FALSE(button->isVisible());
}

TEST_F(Panels, AViewOfOneComparedModelLeavesTheOtherOnShow) {
    write("ball.obj", sphereObj(1, 8));
    drop("ball.obj", Qt::ControlModifier);
    trigger("compare");
    saveView("Left");
    const auto viewports = workspace().viewports;
    clickView(0);
    EXPECT_TRUE(workspace().staging.hidden.empty());
    for (const auto& [id, state] : viewports)
        EXPECT_EQ(workspace().viewports.at(id).hiddenModels, state.hiddenModels);
}

TEST_F(Panels, EnterInTheSearchSelects) {
    auto* search = window->outliner().findChild<QLineEdit*>();
    type(search, "box4");
    QTest::keyClick(search, Qt::Key_Return);
    EXPECT_EQ(displayName(window->document().scenes(), *window->document().selection().begin()), "box4");
}

TEST_F(Panels, ReplacingAModelListsWhatNoLongerMatches) {
    write("a.gltf", squaresGltf({{"Roof", 0}, {"Shed", 2}, {"Wall", 4}}));
    write("b.gltf", squaresGltf({{"Wall", 4}, {"Roof", 0}}));
    succeed("oriel save a.gltf -o s.oriel --hide '@1#1' --hide '@1#2'");
    open("s.oriel");
    answer("b.gltf");
    trigger("replace-model");
    EXPECT_THAT(window->findChild<QMessageBox*>("problem")->text().toStdString(), HasSubstr("'Shed' is no longer"));
    EXPECT_EQ(frame().stage->bounds().min.x, 4);
    trigger("undo");
    EXPECT_EQ(workspace().models[0].file.filename(), "a.gltf");
}

} // namespace oriel::test
