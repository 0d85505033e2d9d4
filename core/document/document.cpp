#include "core/document/document.h"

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
        return true;
    }

private:
    struct State {
        Workspace workspace;
        Revisions revisions;
    };

    void restore(const State& state) {
        m_document.m_revisions = state.revisions;
        m_document.adopt(state.workspace);
    }

    Document& m_document;
    State m_before;
    State m_after;
    int m_gesture;
};

Document::Document() = default;
Document::~Document() = default;

void Document::reset(Opened opened, bool isUnsaved) {
    m_history.clear();
    m_library = std::move(opened.library);
    m_file = opened.sceneFile;
    m_activeViewport = opened.activeViewport;
    m_savedRevisions = {};
    m_revisions.fill(isUnsaved ? newGesture() : 0);
    adopt(std::move(opened.workspace));
}

void Document::provide(const ModelSource& source, LoadedModel model) {
    m_library[source] = std::move(model);
    adopt(m_workspace);
}

void Document::save(const std::filesystem::path& file) {
    writeSceneFile(file, {m_workspace, m_activeViewport});
    m_file = file;
    m_savedRevisions = m_revisions;
    emit changed();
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

void Document::adopt(Workspace workspace) {
    m_workspace = std::move(workspace);
    if (!m_workspace.viewports.contains(m_activeViewport))
        m_activeViewport = m_workspace.layout.viewports().front();
    if (Scenes scenes = scenesOf(m_workspace, m_library); scenes != m_scenes) {
        m_scenes = std::move(scenes);
        m_stages.clear();
        m_selection.reset();
        emit modelsChanged();
    }
    std::erase_if(m_stages, [this](const auto& entry) {
        const auto isShown = [&](const auto& viewport) {
            return m_workspace.shotOf(viewport.first).shownStaging() == entry.first;
        };
        return entry.first != m_workspace.staging && std::ranges::none_of(m_workspace.viewports, isShown);
    });
    emit changed();
}

std::shared_ptr<const Stage> Document::stageFor(const Staging& staging) const {
    for (const auto& [key, stage] : m_stages)
        if (key == staging)
            return stage;
    return m_stages.emplace_back(staging, std::make_shared<const Stage>(m_scenes, staging)).second;
}

void Document::activate(int viewport) {
    if (m_workspace.viewports.contains(viewport) && std::exchange(m_activeViewport, viewport) != viewport)
        emit changed();
}

void Document::showTime(double seconds) {
    Workspace later = m_workspace;
    later.staging.time = seconds;
    adopt(std::move(later));
}

void Document::select(std::optional<NodeId> node) {
    if (std::exchange(m_selection, node) != node)
        emit changed();
}

} // namespace oriel
