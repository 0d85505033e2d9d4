#pragma once

#include "core/document/changes.h"
#include "core/scene/stage/selection.h"
#include "core/workspace/opening.h"

#include <QObject>
#include <QUndoStack>

namespace oriel {

/// How much a change matters when the document is about to be closed.
enum class Weight {
    Looking,   ///< Moving a camera, or the time: never worth a question.
    Arranging, ///< Viewports and their lenses: worth one once there is a scene file.
    Editing,
};

/// Owns all state that can be saved. Widgets observe it, and change it only through `edit`.
class Document : public QObject {
    Q_OBJECT

public:
    /// Steps of undo.
    static constexpr int longestHistory = 2000;

    Document();
    ~Document() override;

    /// Starts afresh, with no history. `isUnsaved` is for recovered work.
    /// `stage` may be of the same models and staging, made beforehand on another thread.
    void reset(Opened opened, bool isUnsaved = false, std::shared_ptr<const Stage> stage = {});
    /// A fresh reading of one of the workspace's models; any other is dropped.
    void provide(const ModelSource& source, LoadedModel model);
    /// One step of undo, which puts a model in the place of another, or after the last.
    void setModel(const QString& name, size_t index, const ModelSource& source, LoadedModel model);

    enum class IfChangedOnDisk { Refuse, Overwrite };
    /// Throws ChangedOnDisk, or another Error; the document then still counts as unsaved.
    void save(const std::filesystem::path& file, IfChangedOnDisk ifChanged = IfChangedOnDisk::Refuse);

    /// Calls `react` after each change of these kinds, for as long as `observer` lives.
    void observe(Changes kinds, const QObject* observer, const std::function<void()>& react) const;

    /// One step of undo; edits with the same `gesture`, unless 0, merge into one. If `change` throws, or leaves a
    /// viewport that worked with an impossible camera, nothing changes and the Error is passed on.
    void edit(const QString& name, Weight weight, const std::function<void(Workspace&)>& change, int gesture = 0);
    /// A number that no earlier gesture had.
    int newGesture() { return ++m_lastGesture; }
    QUndoStack& history() { return m_history; }
    bool hasUnsavedEdits() const;
    /// It differs whenever an edit has been made or undone.
    int revision() const { return m_revisions.front(); }

    const Workspace& workspace() const { return m_workspace; }
    const ModelLibrary& library() const { return m_library; }
    const Scenes& scenes() const { return m_scenes; }
    const std::filesystem::path& file() const { return m_file; }
    /// Of the file as it was last read or saved.
    const std::string& digest() const { return m_digest; }
    /// With all models.
    std::shared_ptr<const Stage> stage() const { return stageFor(m_workspace.staging); }
    std::shared_ptr<const Stage> stageOf(int viewport) const {
        return stageFor(m_workspace.shotOf(viewport).shownStaging());
    }

    // These are not edits.
    int activeViewport() const { return m_activeViewport; }
    void activate(int viewport);
    const Selection& selection() const { return m_selection; }
    /// Of the surface that was clicked, or else the first that the selection has.
    std::optional<MaterialId> selectedMaterial() const { return m_selectedMaterial; }
    /// If the selection is all of one.
    std::optional<uint32_t> selectedModel() const;
    /// The visible part of the selection, as one of this document's stages has it; null if there is none.
    std::shared_ptr<const Stage> selectionIn(const std::shared_ptr<const Stage>& stage) const;
    void select(Selection parts, std::optional<MaterialId> material = {});
    /// For playing a clip, whose ticks would bury the history.
    void showTime(double seconds);

signals:
    void changed(oriel::Changes changes);
    /// The history holds no models, so one that undo or redo brings back must be read again and provided.
    void modelWanted(const oriel::ModelSource& source);

private:
    class Step;

    void adopt(Workspace workspace, Changes changes = {});
    /// Drops the models that the workspace does not name, and returns those that it lacks.
    std::vector<ModelSource> fitLibrary();
    std::shared_ptr<const Stage> stageFor(const Staging& staging) const;

    Workspace m_workspace;
    ModelLibrary m_library;
    Scenes m_scenes;
    std::filesystem::path m_file;
    std::string m_digest;
    int m_activeViewport = 0;
    Selection m_selection;
    std::optional<MaterialId> m_selectedMaterial;
    /// By the whole stage.
    mutable std::map<std::shared_ptr<const Stage>, std::shared_ptr<const Stage>> m_selectedStages;
    mutable std::vector<std::shared_ptr<const Stage>> m_stages;

    QUndoStack m_history;
    int m_lastGesture = 0;
    /// For each weight, which step last made a change of at least that weight: now, and when last saved.
    using Revisions = std::array<int, 3>;
    Revisions m_revisions{};
    Revisions m_savedRevisions{};
};

} // namespace oriel
