#include "tests/support/window_test.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/inspector/inspector.h"
#include "ui/outliner/outliner.h"
#include "ui/viewport/view_commands.h"

#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTabWidget>
#include <QToolButton>
#include <QTreeView>

namespace oriel::test {

/// One storey with a wall, a beam and a space.
class Buildings : public WindowTest {
protected:
    Buildings() {
        write("house.ifc", read(std::filesystem::path(ORIEL_RELEASED_DATA).parent_path() / "fuzz/seeds/building.ifc"));
        open("house.ifc");
    }

    QAbstractItemModel& rows() { return *window->outliner().findChild<QTreeView*>()->model(); }
};

TEST_F(Buildings, TheOutlinerGroupsByClassAndSearchesProperties) {
    window->outliner().findChild<QToolButton*>("classes")->click();
    ASSERT_EQ(rows().rowCount(), 3);
    EXPECT_EQ(rows().index(1, 0).data(), "IfcSpace (1)");
    EXPECT_EQ(rows().index(1, 0).data(Qt::CheckStateRole), Qt::Unchecked);
    rows().setData(rows().index(1, 0), Qt::Checked, Qt::CheckStateRole);
    EXPECT_EQ(workspace().staging.revealed, Texts{"@1=g13"});

    type(window->outliner().findChild<QLineEdit*>(), "width=0.2");
    ASSERT_EQ(rows().rowCount(), 1);
    EXPECT_EQ(rows().index(0, 0).data(), "N10");
}

TEST_F(Buildings, AnAnnotatedDrawingIsMadeByMenuAndUndone) {
    trigger("storey-plans");
    EXPECT_TRUE(frame().annotations.empty());
    trigger("annotate");
    EXPECT_EQ(frame().shading, Shading::Lines);
    EXPECT_EQ(frame().annotations, Annotations::all());
    window->inspector().setCurrentIndex(2);
    const auto* editor = window->inspector().findChild<QWidget*>("annotations");
    ASSERT_TRUE(editor);
    auto* ticks = editor->findChild<QMenu*>();
    EXPECT_EQ(qobject_cast<QPushButton*>(ticks->parent())->text(), "Auto: All");
    ticks->actions().back()->trigger();
    settle();
    EXPECT_EQ(frame().annotations.text(), "dimensions,levels,room-names,door-swings,stair-arrows,section-marks");
    trigger("undo");
    EXPECT_EQ(frame().annotations, Annotations::all());
    trigger("undo");
    EXPECT_EQ(frame().shading, Shading::Lit);
    trigger("outlines");
    EXPECT_TRUE(frame().showsOutlines());
}

TEST_F(Buildings, ADrawingSetMakesItsOwnViewsAndKeepsItsTitleBlock) {
    trigger("export-set");
    EXPECT_GT(workspace().savedViews.size(), 6);
    EXPECT_EQ(workspace().savedViews.back().name, "Section B");
    ExportDialog& dialog = window->exporter();
    dialog.findChild<QTabWidget*>()->setCurrentIndex(2);
    type(dialog.findChild<QWidget*>("sheet-project"), "Mill Lane");
    dialog.showFor(Product::Panorama);
    EXPECT_EQ(dialog.job().options.sheet.project, "");
    trigger("export-set");
    EXPECT_EQ(dialog.job().options.sheet.project, "Mill Lane");
}

TEST_F(Buildings, ASectionThatIsDrawnOnAPlanHasTheWholeHeight) {
    trigger("storey-plans");
    ViewCommands(window->hub(), 0).drawSection({0, 1, 1}, {3, 1, 1});
    settle();
    EXPECT_EQ(workspace().savedViews.back().name, "Section A");
    ASSERT_EQ(frame().stage->sections().size(), 1);
    EXPECT_NEAR(glm::dot(frame().stage->sections()[0].normal, placement().forward()), -1, 1e-9);
    EXPECT_EQ(frame().stage->sections()[0].normal.z, 0);
}

TEST_F(Buildings, PlansAndRoomsAreTheSameByMenuAndByScript) {
    trigger("storey-plans");
    EXPECT_EQ(frame().stage->sections().at(0).text(), "z=1.2");
    auto* rooms = window->findChild<QMenu*>("rooms");
    emit static_cast<QMenu*>(rooms->parent())->aboutToShow();
    rooms->actions().at(0)->menu()->actions().at(0)->trigger();
    const Placement standing = placement();

    trigger("save-view");
    EXPECT_EQ(workspace().savedViews.back().name, "N13");

    const Json facts = info("house.ifc --properties");
    EXPECT_NEAR(standing.location.x, facts["rooms"][0]["standpoint"][0], 1e-9);
    EXPECT_EQ(facts["parts"][2]["properties"][0]["name"], "Common.Width");
    succeed("oriel save house.ifc --storey-plans --room N13 -o house.oriel");
    window->document().history().setIndex(0);
    open("house.oriel");
    EXPECT_EQ(workspace().savedViews.at(0).name, "Plan Ground");
    EXPECT_EQ(placement().location, standing.location);
}

} // namespace oriel::test
