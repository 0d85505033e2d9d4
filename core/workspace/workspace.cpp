#include "core/workspace/workspace.h"

#include "core/import/zip_paths.h"
#include "core/view/framing/framing.h"
#include "core/view/framing/sections.h"

#include <algorithm>

namespace oriel {

Texts namesOf(LayoutPreset) {
    return {"single", "two", "quad", "tour"};
}

std::vector<std::filesystem::path> Workspace::modelFolders() const {
    std::vector<std::filesystem::path> folders(models.size());
    std::ranges::transform(models, folders.begin(),
                           [](const ModelSource& model) { return fileHolding(model.file).parent_path(); });
    return folders;
}

Shot Workspace::shotOf(int viewport) const {
    const ViewportState& state = viewports.at(viewport);
    Shot shot{state.view, look, staging, {}, markStyle};
    std::ranges::copy_if(marks, std::back_inserter(shot.marks), &Mark::isShown);
    for (const uint32_t model : state.hiddenModels)
        shot.staging.hidden.push_back("@" + std::to_string(model + 1));
    return shot;
}

void Workspace::setShot(int viewport, const Shot& shot) {
    setView(viewport, shot.view);
    look = shot.look;
    staging = shot.staging;
}

void Workspace::setView(int viewport, const View& view) {
    ViewportState& own = viewports.at(viewport);
    const AnyProjection lensBefore = own.view.projection;
    own.view = view;
    for (auto& [id, other] : viewports)
        if (own.isLinked && other.isLinked) {
            other.view.aim = view.aim;
            if (own.isComparing() && other.isComparing())
                other.view.isCut = view.isCut;
            // Zooming an orthographic camera changes its lens, so equal lenses stay equal. Models that are being
            // compared also change projection together.
            if (other.view.projection == lensBefore &&
                (lensBefore->name() == view.projection->name() || other.hiddenModels != own.hiddenModels))
                other.view.projection = view.projection;
        }
}

void Workspace::toggleLink(int viewport) {
    ViewportState& own = viewports.at(viewport);
    for (const auto& [id, other] : viewports)
        if (other.isLinked && !own.isLinked)
            own.view.aim = other.view.aim;
    own.isLinked = !own.isLinked;
}

void Workspace::removeModel(uint32_t model) {
    models.erase(models.begin() + model);
    forEachStaging([&](Staging& each) { each.forgetModel(model); });
    forEachMarkList([&](Marks& each) { forgetModel(each, model); });
    for (auto& [id, state] : viewports) {
        std::set<uint32_t> hidden;
        for (const uint32_t other : state.hiddenModels)
            if (other != model)
                hidden.insert(other > model ? other - 1 : other);
        state.hiddenModels = hidden;
    }
}

void Workspace::cutForPlan(const Stage& stage) {
    if (!staging.sections.empty())
        return;
    staging.sections = {planSection(stage)};
    for (auto& [id, state] : viewports)
        state.view.isCut = false;
}

void Workspace::addSection(int viewport, const Stage& stage) {
    addSection(viewport, nextSection(stage, cameraFor(viewports.at(viewport).view, stage, 1).placement.forward()));
}

void Workspace::addSection(int viewport, const Section& section) {
    staging.sections.push_back(section);
    View view = viewports.at(viewport).view;
    view.isCut = true;
    setView(viewport, view);
}

int Workspace::add(const ViewportState& state) {
    const int id = viewports.rbegin()->first + 1;
    viewports[id] = state;
    return id;
}

void Workspace::keepOnly(int viewport) {
    for (const int id : layout.viewports())
        if (id != viewport)
            viewports.erase(id);
    layout = {viewport};
}

int Workspace::split(int viewport, bool sideBySide) {
    Layout* place = layout.find(viewport);
    if (!place || viewports.size() >= mostViewports)
        return viewport;
    const int added = add(viewports.at(viewport));
    *place = Layout::of({viewport}, {added}, sideBySide);
    return added;
}

void Workspace::close(int viewport) {
    layout.remove(viewport);
    if (!layout.find(viewport))
        viewports.erase(viewport);
}

void Workspace::swap(int one, int other) {
    for (const auto& [place, id] : {std::pair(layout.find(one), other), {layout.find(other), one}})
        if (place)
            place->viewport = id;
}

void Workspace::popOut(int viewport) {
    if (layout.halves.empty())
        split(viewport, true);
    layout.remove(viewport);
}

void Workspace::putBack(int viewport) {
    if (!isPoppedOut(viewport))
        return;
    // The only viewport leaves a copy behind when it pops out; an unchanged copy is no longer needed.
    if (layout.halves.empty() && viewports.at(layout.viewport) == viewports.at(viewport))
        keepOnly(viewport);
    else
        layout = Layout::of(layout, {viewport}, true, 1 - 1.0 / double(layout.viewports().size() + 1));
}

bool Workspace::isPoppedOut(int viewport) const {
    return std::ranges::count(layout.viewports(), viewport) == 0;
}

void Workspace::arrange(LayoutPreset preset, int viewport, const Stage& stage) {
    keepOnly(viewport);
    if (ViewportState& kept = viewports.at(viewport); kept.isComparing())
        kept = {kept.view, false, kept.showsGrid}; // This ends a comparison of models.
    const ViewportState own = viewports.at(viewport);
    const auto with = [&](std::string_view projection, std::optional<StandardView> standard = {},
                          StereoMode stereo = StereoMode::Off) {
        ViewportState state{
            {.isCut = own.view.isCut, .shading = own.view.shading}, false, own.showsGrid, own.hiddenModels};
        if (standard) {
            state.view.projection = AnyProjection::named(projection);
            state.view.aim = Aim::from(*standard);
        } else {
            state.view = reprojected(own.view, AnyProjection::named(projection), stage, 1.5);
        }
        state.view.stereo.mode = stereo;
        return Layout{add(state)};
    };
    const auto row = [](std::initializer_list<Layout> cells) {
        Layout result = *cells.begin();
        for (size_t count = 1; count < cells.size(); ++count)
            result = Layout::of(result, cells.begin()[count], true, double(count) / double(count + 1));
        return result;
    };
    if (preset == LayoutPreset::Two) {
        layout = row({{viewport}, with("orthographic", StandardView::Top)});
    } else if (preset == LayoutPreset::Quad) {
        const Layout upper = row({with("orthographic", StandardView::Top), {viewport}});
        layout = Layout::of(
            upper, row({with("orthographic", StandardView::Front), with("orthographic", StandardView::Right)}), false);
    } else if (preset == LayoutPreset::Tour) {
        const Layout flat = row({{viewport}, with("orthographic", StandardView::Iso), with("view-plane")});
        const Layout round =
            row({with("equirectangular"), with("fisheye"), with("perspective", {}, StereoMode::Anaglyph)});
        layout = Layout::of(Layout::of(flat, round, false), row({with("cylindrical"), with("cubemap")}), false, 0.7);
    }
}

void Workspace::compareModels(int viewport, const Stage& stage, double aspect) {
    View& own = viewports.at(viewport).view;
    // A section that was made for one model may miss the others, or take them away whole.
    for (uint32_t model = 0; model < models.size(); ++model)
        for (const Section& section : staging.sections)
            if (const Box box = stage.boundsOf({model, 0});
                box.empty() || box.isBehind(section.keptSide()) || box.isBehind(-section.keptSide()))
                own.isCut = false;
    own = own.projection->traits().surrounds ? pinned(own, stage, 1)
                                             : framing(own, stage, aspect / double(models.size()), stage.outline());
    keepOnly(viewport);
    const auto count = uint32_t(std::min(models.size(), mostViewports + 1 - std::min(viewports.size(), mostViewports)));
    for (uint32_t shown = 0; shown < count; ++shown) {
        const int id = shown == 0 ? viewport : add(viewports.at(viewport));
        ViewportState& state = viewports.at(id);
        state.isLinked = true;
        state.hiddenModels.clear();
        for (uint32_t model = 0; model < models.size(); ++model)
            if (model != shown)
                state.hiddenModels.insert(model);
        if (shown > 0)
            layout = Layout::of(layout, {id}, true, double(shown) / (shown + 1));
    }
}

} // namespace oriel
