#include "core/base/file_lock.h"
#include "core/document/export_choices.h"
#include "core/export/job/export_plan.h"
#include "core/view/view_edits.h"
#include "tests/support/box_room.h"
#include "tests/support/sandbox.h"

#include <random>

namespace oriel::test {

class DocumentUnit : public Sandbox {
protected:
    DocumentUnit() {
        writeRoom();
        document.reset(openSources({{std::filesystem::absolute("room.obj")}}));
        QObject::connect(&document, &Document::changed, [this](Changes changes) { heard |= changes; });
    }

    Changes after(const std::function<void(Workspace&)>& change) {
        heard = {};
        document.edit({}, Weight::Editing, change);
        return heard & ~Changes(Change::File);
    }

    void editAtRandom(Workspace& workspace, std::mt19937& random) const {
        const std::vector<int> placed = workspace.layout.viewports();
        const int viewport = placed[random() % placed.size()];
        const View& view = workspace.viewports.at(viewport).view;
        const Stage& stage = *document.stage();
        const std::vector<std::function<void()>> edits = {
            [&] { workspace.split(viewport, random() % 2 == 0); },
            [&] { workspace.close(viewport); },
            [&] { workspace.toggleLink(viewport); },
            [&] { workspace.arrange(LayoutPreset(random() % 3), viewport, stage); },
            [&] {
                workspace.setView(viewport,
                                  withPreset(view, viewPresets()[random() % viewPresets().size()], stage, 1.5));
            },
            [&] { workspace.setView(viewport, seenFrom(view, StandardView(random() % 7))); },
            [&] {
                workspace.saveView(NamedView::of("view " + std::to_string(random() % 4), workspace.shotOf(viewport),
                                                 {Keep(random() % 5), Keep(random() % 5)}));
            },
            [&] { workspace.cutForPlan(stage); },
            [&] {
                workspace.staging.hidden.push_back(referenceTo(document.scenes(), {0, 2 + uint32_t(random() % 4)}));
            },
            [&] {
                workspace.marks.push_back({MarkKind::Distance,
                                           {{glm::dvec3(double(random()) / 7), 0}, {glm::dvec3(0.1), 0}},
                                           "a note",
                                           random() % 2 == 0});
            },
            [&] { workspace.look.exposure = double(random() % 100) / 33; }};
        edits[random() % edits.size()]();
    }

    Document document;
    Changes heard;
};

TEST_F(DocumentUnit, ChangesSayWhatChanged) {
    EXPECT_EQ(after([](Workspace& workspace) { workspace.look.exposure = 1; }), Change::Look);
    EXPECT_EQ(after([](Workspace& workspace) { workspace.staging.time = 1; }), Change::Time);
    EXPECT_EQ(after([](Workspace& workspace) { workspace.staging.hidden = {"box1"}; }), Change::Staging);
    EXPECT_EQ(after([](Workspace& workspace) { workspace.saveView({"A", {}}); }), Change::SavedViews);
    EXPECT_EQ(after([](Workspace& workspace) { workspace.split(0, true); }), Change::Viewports | Change::Layout);
    EXPECT_EQ(after([](Workspace&) {}), Changes());
    document.activate(1);
    document.select({NodeId{0, 1}});
    EXPECT_EQ(heard, Change::ActiveViewport | Change::Selection);
}

TEST_F(DocumentUnit, EveryStateSurvivesSavingAndEveryEditCanBeUndone) {
    std::mt19937 random(6);
    std::vector<Workspace> states = {document.workspace()};
    for (int step = 0; step < 150; ++step) {
        document.edit({}, Weight::Editing, [&](Workspace& workspace) { editAtRandom(workspace, random); });
        if (document.workspace() != states.back())
            states.push_back(document.workspace());
        document.save("s.oriel");
        ASSERT_TRUE(readSceneFile("s.oriel").workspace == document.workspace()) << step;
    }
    for (; states.size() > 1; states.pop_back()) {
        ASSERT_TRUE(document.workspace() == states.back());
        document.history().undo();
    }
    EXPECT_TRUE(document.workspace() == states[0]);
}

TEST_F(DocumentUnit, TheHistoryIsBoundedAndHoldsNoModels) {
    const std::weak_ptr<const Scene> room = document.scenes().at(0);
    const ModelSource source = document.workspace().models.at(0);
    after([](Workspace& workspace) { workspace.removeModel(0); });
    EXPECT_TRUE(room.expired());

    QObject::connect(&document, &Document::modelWanted,
                     [&](const ModelSource& wanted) { document.provide(wanted, loadModel(wanted)); });
    document.history().undo();
    EXPECT_EQ(document.stage()->instances().size(), 36);

    for (int step = 0; step < Document::longestHistory + 9; ++step)
        after([&](Workspace& workspace) { workspace.look.environmentTurn = 1 + step % 2; });
    EXPECT_EQ(document.history().count(), Document::longestHistory);
}

TEST_F(DocumentUnit, ASaveThatFailsOrWouldDiscardOthersWorkLeavesTheEditsUnsaved) {
    document.save("s.oriel");
    after([](Workspace& workspace) { workspace.look.exposure = 1; });
    {
        const FileSizeLimit full(100);
        EXPECT_THROW(document.save("s.oriel"), FileError);
    }
    {
        const FileLock others("s.oriel", FileLock::IfHeld::Wait);
        EXPECT_THROW(document.save("s.oriel"), FileError);
    }
    succeed("oriel save s.oriel -o s.oriel --save-view theirs");
    EXPECT_THROW(document.save("s.oriel"), ChangedOnDisk);
    EXPECT_EQ(readSceneFile("s.oriel").workspace.savedViews.size(), 1);
    EXPECT_TRUE(document.hasUnsavedEdits());
    document.save("s.oriel", Document::IfChangedOnDisk::Overwrite);
    EXPECT_FALSE(document.hasUnsavedEdits());
}

TEST_F(DocumentUnit, EachProjectionKeepsItsOwnExportChoices) {
    ExportChoices choices(document);
    const auto show = [&](const char* projection) {
        after([&](Workspace& workspace) {
            workspace.viewports.at(0).view.projection = AnyProjection::named(projection);
        });
        choices.followDocument(false);
    };
    show("orthographic");
    choices.edit([&] { findField(choices.pictureFields(), "scale")->setText("1:50"); });
    EXPECT_TRUE(planExport(choices.job("a.png")).files[0].pictures[0].parts[0].shot.look.background ==
                Background::white());
    show("equirectangular");
    EXPECT_FALSE(choices.options().scale);
    EXPECT_EQ(choices.suggestedFile("out"), "out/room-360.jpg");
    show("orthographic");
    EXPECT_EQ(choices.options().scale.value().text(), "1:50");
}

TEST_F(DocumentUnit, TheCopiedCommandWritesWhatThePlanHolds) {
    after([](Workspace& workspace) {
        workspace.viewports.at(0).view.shading = Shading::Unlit;
        workspace.saveView({"it's", {.aim = Aim::from(StandardView::Top)}});
        workspace.staging.hidden = {"box0"};
    });
    document.save("s.oriel");
    for (const Assignments& options : std::vector<Assignments>{{{"size", "40"}},
                                                               {{"size", "40"}, {"views", "top,left"}},
                                                               {{"scale", "1:100"}, {"dpi", "9"}},
                                                               {{"paper", "a4"}, {"dpi", "9"}, {"views", "front,top"}},
                                                               {{"size", "40"}, {"views", "saved,iso"}}}) {
        ExportJob job = exportJobFor(document);
        job.options.assign(options);
        job.output = "caf\xe9/{model}.png";
        succeed("rm -rf caf*; " + renderCommand(document, job));
        for (const auto& [name, pictures, sheets] : planExport(job).files) {
            std::filesystem::rename(name, "made.png");
            EXPECT_EQ(load("made.png").size(), QSize(pictures[0].size.x, pictures[0].size.y));
            const QRgb paper = qRgb(255, 255, 255);
            EXPECT_EQ(load("made.png").pixel(0, 0) == paper,
                      pictures[0].parts[0].shot.look.background == Background::white());
        }
    }
}

} // namespace oriel::test
