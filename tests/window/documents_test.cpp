#include "tests/support/box_room.h"
#include "tests/support/window_test.h"
#include "ui/common/settings.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/inspector/inspector.h"
#include "ui/outliner/outliner.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QSlider>

#include <algorithm>
#include <fstream>

#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QTreeView>

namespace oriel::test {

class Documents : public WindowTest {
protected:
    void startHugeExport() {
        trigger("export");
        type(window->exporter().findChild<QWidget*>("size"), "60000");
        type(window->exporter().findChild<QWidget*>("file"), "huge.png");
        QTest::keyClick(&window->exporter(), Qt::Key_Return);
        ASSERT_TRUE(window->exporter().isExporting());
    }
};

TEST_F(Documents, ABadFileLeavesTheOpenOne) {
    write("<b>bad.stl", "solid");
    answer("OK");
    open("<b>bad.stl");
    waitUntil([&] { return !asked.isEmpty(); });
    EXPECT_THAT(asked.toStdString(), HasSubstr("<b>bad.stl"));
    EXPECT_EQ(frame().stage->instances().size(), 36);
}

TEST_F(Documents, SaveAskAndLocate) {
    drag(canvas(), {100, 100}, {200, 100});
    press(Qt::Key_3, Qt::AltModifier);
    EXPECT_FALSE(window->isWindowModified());
    press(Qt::Key_X);
    answer("Cancel");
    EXPECT_FALSE(window->close());
    answer("work.oriel");
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_FALSE(window->isWindowModified());
    const Workspace saved = workspace();

    std::filesystem::rename("room.obj", "moved.obj");
    restart();
    answer("work.oriel");
    trigger("open");
    EXPECT_TRUE(workspace().viewports == saved.viewports && workspace().layout == saved.layout &&
                workspace().staging == saved.staging);
    answer("moved.obj");
    window->files().locateModel();
    settle();
    EXPECT_EQ(window->document().stage()->instances().size(), 36);
    EXPECT_THAT(Settings::stored().recentFiles.at(1), testing::EndsWith("work.oriel"));
}

TEST_F(Documents, ChangesOnDiskKeepTheCamera) {
    drag(canvas(), {100, 100}, {200, 100});
    const Placement before = placement();
    std::filesystem::remove("room.obj");
    QTest::qWait(600);
    writeRoom(2);
    waitUntil([&] { return window->document().stage()->bounds().max.x > 5; });
    EXPECT_TRUE(placement() == before);
    write("room.mtl", "");
    waitUntil([&] { return !window->document().scenes().at(0)->warnings.empty(); });
}

TEST_F(Documents, AChangeDuringOpeningIsNotMissed) {
    window->files().open({{"room.obj"}}, [&](Opened&) { writeRoom(2); });
    settle();
    waitUntil([&] { return window->document().stage()->bounds().max.x > 5; });
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Documents, EditsComeBackAfterACrash) {
    press(Qt::Key_X);
    waitUntil([] { return shell("cp $XDG_DATA_HOME/*/*/recovery/*.oriel left.oriel").status == 0; });
    restart();
    succeed("cp left.oriel $XDG_DATA_HOME/*/*/recovery/");
    answer("Open");
    window->files().offerRecovery();
    settle();
    EXPECT_EQ(workspace().staging.sections.size(), 1);
    EXPECT_EQ(window->document().stage()->instances().size(), 36);
    EXPECT_TRUE(window->isWindowModified());
}

TEST_F(Documents, ClosingWhileBusyLosesNothing) {
    startHugeExport();
    window->files().open({ModelSource()});
    window.reset();
    EXPECT_NE(shell("ls -a | grep png").status, 0);
}

TEST_F(Documents, ClipsPlay) {
    Json document = parseJson(squareGltf());
    const Json sampler = {{"input", addFloats(document, {0, 9}, "SCALAR")},
                          {"output", addFloats(document, {0, 0, 0, 9, 0, 0}, "VEC3")}};
    document["animations"][0] = {
        {"samplers", Json::array({sampler})},
        {"channels", parseJson(R"([{"sampler": 0, "target": {"node": 0, "path": "translation"}}])")}};
    write("a.gltf", jsonText(document));
    drop("a.gltf");
    window->findChild<QAction*>("play")->trigger();
    waitUntil([&] { return frame().stage->bounds().min.x > 0.1 && frame().stage->instances().size() == 1; });
    EXPECT_FALSE(window->isWindowModified());
    drag(canvas(), {100, 100}, {200, 100});
    QTest::qWait(100);
    EXPECT_EQ(window->document().history().count(), 2); // Starting, and the drag.
}

TEST_F(Documents, TheWindowsThreadSkinsNoMeshes) {
    write("a.gltf", morphingGltf());
    open("a.gltf");
    window->findChild<QAction*>("play")->trigger();
    waitUntil([&] { return frame().stage->bounds().min.x > 0.1; });
    window->findChild<QAction*>("play")->trigger();
    settle();
    trigger("save-view"); // Its panel narrows the viewport, which is then drawn again.
                          // With the renderer out of the way, nothing else may ask the new moment where its meshes lie.
    window->document().disconnect(&canvas());
    window->hub().flightPlayer.disconnect(&canvas());
    window->document().showTime(5);
    drag(canvas(), {100, 100}, {200, 100});
    window->findChild<QAction*>("save-view")->trigger();
    QTest::qWait(300); // The inspector follows a moment later.
    EXPECT_EQ(workspace().savedViews.size(), 2);
    EXPECT_FALSE(window->document().stage()->hasGeometry());
}

TEST_F(Documents, HelpNamesTheRendererAndAnotherCanBeChosen) {
    trigger("about");
    EXPECT_TRUE(window->findChild<QMessageBox*>()->text().contains(QRegularExpression("Renderer: \\w")));
    auto* devices = window->findChild<QMenu*>("graphics");
    emit devices->aboutToShow();
    devices->actions().back()->trigger();
    EXPECT_EQ(Settings::stored().device.value().text(), "software");
}

TEST_F(Documents, ControlsHaveNames) {
    for (const QWidget* widget : window->findChildren<QWidget*>())
        if (widget->isVisible() && (qobject_cast<const QLineEdit*>(widget) || qobject_cast<const QComboBox*>(widget) ||
                                    qobject_cast<const QSlider*>(widget))) {
            EXPECT_FALSE(widget->accessibleName().isEmpty()) << widget->metaObject()->className();
        }
    trigger("theme-1");
    EXPECT_GT(window->palette().window().color().lightness(), 200);
}

/// ORIEL_SOAK_ROUNDS makes it a long run, for watching memory.
TEST_F(Documents, RoundsOfWorkLeaveNothingBehind) {
    for (int round = 0; round < std::max(2, qEnvironmentVariableIntValue("ORIEL_SOAK_ROUNDS")); ++round) {
        open("room.obj");
        const std::weak_ptr<const Mesh> mesh = window->document().scenes().at(0)->meshes.at(0);
        trigger("split-right");
        trigger("pop-out");
        startHugeExport();
        window->exporter().reject();
        waitUntil([&] { return !window->exporter().isExporting(); });
        window->exporter().reject();
        trigger("close");
        waitUntil([&] { return mesh.expired(); });
        size_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        RecordProperty("megabytes" + std::to_string(round), int(pages / 256));
    }
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    EXPECT_EQ(window->findChildren<ViewportPane*>().size(), 1);
}

TEST_F(Documents, FiftyThousandNodesCanBeSearched) {
    Json document = parseJson(squareGltf());
    for (int node = 1; node < 50'000; ++node) {
        document["nodes"].push_back({{"name", "<b>part</b> " + std::to_string(node)}});
        document["scenes"][0]["nodes"].push_back(node);
    }
    write("a.gltf", jsonText(document));
    open("a.gltf");
    type(window->outliner().findChild<QLineEdit*>(), "> 49999");
    const QAbstractItemModel* found = window->outliner().findChild<QTreeView*>()->model();
    ASSERT_EQ(found->rowCount(), 1);
    EXPECT_EQ(found->index(0, 0).data(), "<b>part</b> 49999");
}

} // namespace oriel::test
