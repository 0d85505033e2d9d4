#include "tests/support/box_room.h"
#include "tests/support/window_test.h"
#include "ui/common/settings.h"

#include <QDockWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QStatusBar>

namespace oriel::test {

/// Whatever goes wrong in the window, the user's work stays.
class Losses : public WindowTest {
protected:
    static QFileInfoList recoveryCopies() { return QDir(qt(recoveryFolder().string())).entryInfoList({"*.oriel"}); }
    static bool hasRecoveryCopy() { return !recoveryCopies().isEmpty(); }
    QString status() const { return window->statusBar()->currentMessage(); }

    void saveAndEdit() {
        answer("work.oriel");
        trigger("save");
        trigger("section");
        waitUntil(hasRecoveryCopy);
    }
};

TEST_F(Losses, AFullDiskKeepsTheSceneTheRecoveryCopyAndTheSettings) {
    saveAndEdit();
    const std::string scene = read("work.oriel");
    const std::string settings = read(Settings::file());
    const FileSizeLimit full(150);
    answer("OK");
    window->files().save();
    waitUntil([&] { return asked.contains("was not saved"); });
    window->findChild<QAction*>("theme-1")->trigger();
    window->findChild<QAction*>("section")->trigger();
    waitUntil([&] { return status().contains("would not survive a crash"); });
    EXPECT_TRUE(window->isWindowModified());
    EXPECT_EQ(read("work.oriel"), scene);
    EXPECT_EQ(read(Settings::file()), settings);
    EXPECT_EQ(readSceneFile(recoveryCopies().value(0).filePath().toStdString()).workspace.staging.sections.size(), 1);
}

TEST_F(Losses, OnlyASaveOrTheUsersWordRemovesTheRecoveryCopy) {
    saveAndEdit();
    trigger("save");
    EXPECT_FALSE(hasRecoveryCopy());

    window->findChild<QAction*>("section")->trigger();
    restart(); // As an exception would end the window: without closing it.
    answer("Open");
    window->files().offerRecovery();
    settle();
    EXPECT_EQ(workspace().staging.sections.size(), 2);
    EXPECT_TRUE(hasRecoveryCopy());

    answer("Discard");
    EXPECT_TRUE(window->close());
    window.reset();
    EXPECT_FALSE(hasRecoveryCopy());
}

TEST_F(Losses, AnExceptionBecomesOneMessageAndTheEditsStay) {
    trigger("section");
    for (int count = 0; count < 3; ++count)
        QTimer::singleShot(0, window.get(), [] { throw std::bad_alloc(); });
    waitUntil([&] { return window->findChild<QMessageBox*>() != nullptr; });
    settle();
    ASSERT_EQ(window->findChildren<QMessageBox*>().size(), 1);
    EXPECT_THAT(window->findChild<QMessageBox*>()->text().toStdString(), HasSubstr("not enough memory"));
    EXPECT_EQ(workspace().staging.sections.size(), 1);
    waitUntil(hasRecoveryCopy);
}

TEST_F(Losses, SavingAsksAboutWhatAnotherProgramWrote) {
    saveAndEdit();
    succeed("oriel save work.oriel -o work.oriel --save-view theirs");
    const std::string theirs = read("work.oriel");
    answer("Cancel");
    EXPECT_FALSE(window->files().save());
    EXPECT_THAT(asked.toStdString(), HasSubstr("Another program has changed work.oriel"));
    EXPECT_EQ(read("work.oriel"), theirs);

    answer("Save As…", "mine.oriel");
    EXPECT_TRUE(window->files().save());
    EXPECT_EQ(read("work.oriel"), theirs);

    write("mine.oriel", theirs);
    answer("Overwrite");
    EXPECT_TRUE(window->files().save());
    EXPECT_EQ(readSceneFile("mine.oriel").workspace.staging.sections.size(), 1);
}

TEST_F(Losses, SaveAsAsksAboutTheNameWithItsEnding) {
    write("site.v2.oriel", "earlier");
    answer("site.v2", "No");
    EXPECT_FALSE(window->files().saveAs());
    EXPECT_EQ(asked, "Replace site.v2.oriel?");
    EXPECT_EQ(read("site.v2.oriel"), "earlier");
    answer("site.v2", "Yes");
    EXPECT_TRUE(window->files().saveAs());
    EXPECT_EQ(window->document().file().filename(), "site.v2.oriel");
}

TEST_F(Losses, AModelThatIsStillBeingWrittenRaisesNoBox) {
    write("room.obj", "v 0 0 0\n f 1 2");
    waitUntil([&] { return status().contains("The earlier model is still shown"); });
    EXPECT_EQ(window->findChild<QMessageBox*>(), nullptr);
    EXPECT_EQ(window->document().stage()->instances().size(), 36);
    writeRoom(2);
    waitUntil([&] { return window->document().stage()->bounds().max.x > 5; });
}

TEST_F(Losses, AnEditFollowsItsPartOrIsNamedAsLost) {
    write("m.gltf", squaresGltf({{"Säule", 0}, {"Säule", 2}}));
    open("m.gltf");
    window->document().select({NodeId{0, 2}});
    trigger("hide");
    write("m.gltf", squaresGltf({{"Säule", 4}, {"Säule", 0}, {"Säule", 2}}));
    waitUntil([&] { return window->document().scenes().at(0)->nodes.size() == 4; });
    EXPECT_FALSE(window->document().stage()->isVisible({0, 3}));
    write("m.gltf", squaresGltf({{"Säule", 4}, {"Säule", 0}}));
    waitUntil([&] { return status().contains("'Säule' at 2.5, 0.5, 0 is no longer in the model"); });
    EXPECT_EQ(window->document().stage()->instances().size(), 2);
    EXPECT_THAT(window->findChild<QPushButton*>("facts")->text().toStdString(), HasSubstr("a warning"));
}

TEST_F(Losses, ARemovedModelLeavesMemoryAndComesBackWithUndo) {
    write("m.gltf", squareGltf());
    window->files().add({{"m.gltf"}});
    settle();
    const std::weak_ptr<const Scene> added = window->document().scenes().at(1);
    window->document().select({NodeId{1, 0}});
    trigger("remove-model");
    waitUntil([&] { return added.expired(); });
    trigger("undo");
    EXPECT_EQ(window->document().stage()->instances().size(), 37);
}

TEST_F(Losses, TheFirstReleasesSettingsOpenWhole) {
    std::filesystem::remove(Settings::file());
    write(Settings::file().parent_path() / "Oriel.conf", read(ORIEL_RELEASED_DATA "/0.1.0/Oriel.conf"));
    Settings::change([](Settings&) {});
    std::filesystem::remove(Settings::file().parent_path() / "Oriel.conf");
    const Settings settings = Settings::stored();
    EXPECT_EQ(settings.theme, Theme::Light);
    EXPECT_THAT(settings.recentFiles, testing::ElementsAre("/models/house.obj", "/models/scan.obj"));
    EXPECT_EQ(settings.exportFolder, "/models");
    restart();
    open("room.obj");
    EXPECT_FALSE(window->findChild<QDockWidget*>("outliner")->isVisible());
    EXPECT_TRUE(window->findChild<QDockWidget*>("inspector")->isVisible());
    EXPECT_EQ(settings.geometry,
              QSettings(ORIEL_RELEASED_DATA "/0.1.0/Oriel.conf", QSettings::IniFormat).value("geometry").toByteArray());
}

} // namespace oriel::test
