#include "core/document/document.h"

#include "core/base/file_lock.h"
#include "core/export/job/export_plan.h"
#include "core/view/framing/framing.h"

#include <algorithm>

namespace oriel {

/// The whole workspace before and after: it is small, and so no edit needs code of its own to be undone.
class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& name, Weight weight, Workspace after, int gesture)
        : QUndoCommand(name),
          m_document(document), m_before{document.m_workspace, document.m_revisions}, m_after{std::move(after),
                                                                                              document.m_revisions},
          m_gesture(gesture) {
        std::fill_n(m_after.revisions.begin(), int(weight) + 1, document.newGesture());
    }

    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }
    int id() const override { return m_gesture == 0 ? -1 : m_gesture; }

    bool mergeWith(const QUndoCommand* later) override {
        m_after = static_cast<const Step*>(later)->m_after;
        if (m_after.workspace == m_before.workspace) { // A drag that ends where it began is no edit.
            setObsolete(true);
            restore(m_before);
        }
        return true;
    }

private:
    struct State {
        Workspace workspace;
        Revisions revisions;
    };

    void restore(const State& state) {
        m_document.m_revisions = state.revisions;
        m_document.adopt(state.workspace, Change::File);
    }

    Document& m_document;
    State m_before;
    State m_after;
    int m_gesture;
};

Document::Document() {
    m_history.setUndoLimit(longestHistory);
}

Document::~Document() = default;

void Document::reset(Opened opened, bool isUnsaved, std::shared_ptr<const Stage> stage) {
    m_history.clear();
    if (stage)
        m_stages.push_back(std::move(stage));
    m_library = std::move(opened.library);
    m_file = opened.sceneFile;
    m_digest = opened.digest;
    m_activeViewport = opened.activeViewport;
    m_savedRevisions = {};
    m_revisions.fill(isUnsaved ? newGesture() : 0);
    adopt(std::move(opened.workspace), ~Changes(Change::Models));
}

void Document::provide(const ModelSource& source, LoadedModel model) {
    m_library[source] = std::move(model);
    adopt(m_workspace);
}

void Document::setModel(const QString& name, size_t index, const ModelSource& source, LoadedModel model) {
    m_library[source] = std::move(model);
    edit(name, Weight::Editing, [&](Workspace& workspace) {
        (index < workspace.models.size() ? workspace.models[index] : workspace.models.emplace_back()) = source;
    });
    adopt(m_workspace); // A model that is read again from the same source is no edit.
}

void Document::save(const std::filesystem::path& file, IfChangedOnDisk ifChanged) {
    inputsOf(m_scenes).protectFrom(file, outputFlag);
    const FileLock lock(file, FileLock::IfHeld::Refuse);
    if (std::error_code isNew; ifChanged == IfChangedOnDisk::Refuse && std::filesystem::equivalent(file, m_file, isNew))
        checkUnchanged(file, m_digest);
    m_digest = writeSceneFile(file, {m_workspace, m_activeViewport});
    m_file = file;
    m_savedRevisions = m_revisions;
    emit changed(Change::File);
}

void Document::observe(Changes kinds, const QObject* observer, const std::function<void()>& react) const {
    connect(this, &Document::changed, observer, [kinds, react](Changes changes) {
        if (changes.testAnyFlags(kinds))
            react();
    });
}

bool Document::hasUnsavedEdits() const {
    const auto weight = size_t(m_file.empty() ? Weight::Editing : Weight::Arranging);
    return m_revisions[weight] != m_savedRevisions[weight];
}

void Document::edit(const QString& name, Weight weight, const std::function<void(Workspace&)>& change, int gesture) {
    Workspace after = m_workspace;
    change(after);
    if (after == m_workspace)
        return;
    if (after.models == m_workspace.models) {
        stageFor(after.staging);
        for (const auto& [id, state] : after.viewports)
            if (const auto before = m_workspace.viewports.find(id);
                before != m_workspace.viewports.end() && before->second.view != state.view)
                validate(state.view, *stageFor(after.shotOf(id).shownStaging()));
    }
    m_history.push(new Step(*this, name, weight, std::move(after), gesture));
}

std::vector<ModelSource> Document::fitLibrary() {
    const std::vector<ModelSource>& models = m_workspace.models;
    std::erase_if(m_library, [&](const auto& entry) { return std::ranges::count(models, entry.first) == 0; });
    std::vector<ModelSource> lacking;
    for (const ModelSource& source : models)
        if (!m_library.contains(source))
            m_library[lacking.emplace_back(source)] =
                LoadedModel::standIn(source, inQuotes(source.file.string()) + " has not been read again yet");
    return lacking;
}

void Document::adopt(Workspace workspace, Changes changes) {
    changes |= changesBetween(m_workspace, workspace);
    m_workspace = std::move(workspace);
    if (!m_workspace.viewports.contains(m_activeViewport)) {
        m_activeViewport = m_workspace.layout.viewports().front();
        changes |= Change::ActiveViewport;
    }
    const std::vector<ModelSource> lacking = fitLibrary();
    if (Scenes scenes = scenesOf(m_workspace, m_library); scenes != m_scenes) {
        m_scenes = std::move(scenes);
        std::erase_if(m_stages, [this](const auto& stage) { return stage->scenes() != m_scenes; });
        m_selection.clear();
        m_selectedMaterial.reset();
        changes |= Change::Models | Change::Selection;
    }
    std::erase_if(m_stages, [this](const auto& stage) {
        const auto showsIt = [&](const auto& viewport) {
            return m_workspace.shotOf(viewport.first).shownStaging() == stage->staging();
        };
        return stage->staging() != m_workspace.staging && std::ranges::none_of(m_workspace.viewports, showsIt);
    });
    std::erase_if(m_selectedStages,
                  [this](const auto& entry) { return std::ranges::count(m_stages, entry.first) == 0; });
    if (changes)
        emit changed(changes);
    for (const ModelSource& source : lacking)
        emit modelWanted(source);
}

std::shared_ptr<const Stage> Document::stageFor(const Staging& staging) const {
    const auto known = std::ranges::find(m_stages, staging, &Stage::staging);
    return known != m_stages.end() ? *known : m_stages.emplace_back(std::make_shared<const Stage>(m_scenes, staging));
}

void Document::activate(int viewport) {
    if (m_workspace.viewports.contains(viewport) && std::exchange(m_activeViewport, viewport) != viewport)
        emit changed(Change::ActiveViewport);
}

void Document::showTime(double seconds) {
    Workspace later = m_workspace;
    later.staging.time = seconds;
    adopt(std::move(later));
}

std::optional<uint32_t> Document::selectedModel() const {
    if (m_selection.empty() || m_selection.begin()->model != m_selection.rbegin()->model)
        return std::nullopt;
    return m_selection.begin()->model;
}

std::shared_ptr<const Stage> Document::selectionIn(const std::shared_ptr<const Stage>& stage) const {
    if (m_selection.empty())
        return nullptr;
    const auto [known, isNew] = m_selectedStages.try_emplace(stage);
    if (const auto staging = isNew ? showingOnly(*stage, m_selection) : std::nullopt)
        known->second = std::make_shared<const Stage>(m_scenes, *staging);
    return known->second;
}

void Document::select(Selection parts, std::optional<MaterialId> material) {
    if (parts == m_selection && (!material || material == m_selectedMaterial))
        return;
    m_selection = std::move(parts);
    m_selectedStages.clear();
    if (const auto selected = material ? nullptr : selectionIn(stage()))
        material = {selected->instances().front().node.model, selected->instances().front().materialIndex};
    m_selectedMaterial = material;
    emit changed(Change::Selection);
}

} // namespace oriel
