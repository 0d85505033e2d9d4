// The members of Workspace that deal with its saved views and exports.
#include "core/view/building_views.h"
#include "core/view/upright_views.h"
#include "core/workspace/workspace.h"

namespace oriel {

void Workspace::showMarks(const Marks& shown) {
    Marks missing = shown;
    for (Mark& mark : marks) {
        mark.isShown = true;
        const auto same = std::ranges::find(missing, mark);
        mark.isShown = same != missing.end();
        if (mark.isShown)
            missing.erase(same);
    }
    marks.insert(marks.end(), missing.begin(), missing.end());
}

void Workspace::saveView(NamedView view) {
    const auto same = std::ranges::find(savedViews, view.name, &NamedView::name);
    (same == savedViews.end() ? savedViews.emplace_back() : *same) = std::move(view);
}

size_t Workspace::addStoreyPlans(const Stage& stage) {
    return addViews(storeyPlans(stage));
}

size_t Workspace::addElevations(const Stage& stage) {
    return addViews(elevationsAndSections(stage, look));
}

size_t Workspace::addViews(std::span<const NamedView> views) {
    const size_t before = savedViews.size();
    for (const NamedView& view : views)
        if (std::ranges::count(savedViews, view.name, &NamedView::name) == 0)
            savedViews.push_back(view);
    return savedViews.size() - before;
}

void Workspace::recall(const NamedView& saved, int viewport) {
    Shot shot{{}, look, staging};
    saved.applyTo(shot);
    // A cut that the view brings is its own, and must not take the roofs off other viewports.
    if (staging.sections.empty() && !shot.staging.sections.empty())
        for (auto& [id, state] : viewports)
            state.view.isCut = false;
    if (saved.keeps.contains(Keep::Parts)) {
        // Where viewports show different models, those that the view hides must stay in the others.
        const bool areModelsApart =
            std::ranges::any_of(viewports, [](const auto& entry) { return !entry.second.hiddenModels.empty(); });
        std::set<uint32_t>& hiddenHere = viewports.at(viewport).hiddenModels;
        hiddenHere.clear();
        for (uint32_t model = 0; areModelsApart && model < models.size(); ++model)
            if (std::erase(shot.staging.hidden, "@" + std::to_string(model + 1)) > 0)
                hiddenHere.insert(model);
    }
    setShot(viewport, shot);
    if (saved.keeps.contains(Keep::Marks))
        showMarks(saved.marks);
}

void Workspace::renameView(size_t index, const std::string& name) {
    const std::string before = savedViews.at(index).name;
    if (name == before)
        return;
    if (name.empty() || std::ranges::count(savedViews, name, &NamedView::name) > 0)
        throw Error("a view needs a name of its own");
    for (SavedExport& saved : savedExports) {
        saved.options.views = saved.options.views.mended(savedViews);
        std::ranges::replace(saved.options.views.entries, before, name);
        const auto rename = [&](auto& entry) { entry.view = entry.view == before ? name : entry.view; };
        std::ranges::for_each(saved.options.sheet.scales, rename);
        std::ranges::for_each(saved.options.sheet.places, rename);
        std::ranges::for_each(saved.options.sheet.crops, rename);
        saved.overrides.revise<Aim>([&](Aim& aim) { aim.camera = aim.camera == before ? name : aim.camera; });
    }
    for (Flight& flight : flights)
        for (FlightKey& key : flight.keys)
            key.view = key.view == before ? name : key.view;
    savedViews[index].name = name;
}

void Workspace::deleteView(size_t index) {
    for (Flight& flight : flights)
        std::erase_if(flight.keys, [&](const FlightKey& key) { return key.view == savedViews.at(index).name; });
    savedViews.erase(savedViews.begin() + std::ptrdiff_t(index));
}

void Workspace::saveFlight(const Flight& flight) {
    if (flight.keys.size() > Flight::mostKeys)
        throw Error("a flight has at most " + std::to_string(Flight::mostKeys) + " keys");
    stopsOf(flight, {}, savedViews);
    const auto same = std::ranges::find(flights, flight.name, &Flight::name);
    (same == flights.end() ? flights.emplace_back() : *same) = flight;
}

void Workspace::renameFlight(size_t index, const std::string& name) {
    const std::string before = flights.at(index).name;
    if (name.empty() || (name != before && std::ranges::count(flights, name, &Flight::name) > 0))
        throw Error("a flight needs a name of its own");
    for (SavedExport& saved : savedExports)
        if (saved.options.film.flight == before)
            saved.options.film.flight = name;
    flights[index].name = name;
}

std::string Workspace::freeViewName(const std::string& stem, int first) const {
    for (int number = first;; ++number)
        if (std::string name = stem + " " + std::to_string(number);
            std::ranges::count(savedViews, name, &NamedView::name) == 0)
            return name;
}

void Workspace::saveExport(const SavedExport& saved) {
    saved.checkNames();
    const auto same = std::ranges::find(savedExports, saved.name(), &SavedExport::name);
    (same == savedExports.end() ? savedExports.emplace_back() : *same) = saved;
}

void Workspace::forEachNamedView(const std::function<void(NamedView&)>& use) {
    std::ranges::for_each(savedViews, use);
    std::ranges::for_each(savedExports, use, &SavedExport::viewport);
}

void Workspace::forEachStaging(const std::function<void(Staging&)>& use) {
    use(staging);
    forEachNamedView([&](NamedView& saved) { use(saved.staging); });
    for (SavedExport& saved : savedExports)
        saved.overrides.revise(use);
}

void Workspace::forEachLook(const std::function<void(Look&)>& use) {
    use(look);
    forEachNamedView([&](NamedView& saved) { use(saved.look); });
    for (SavedExport& saved : savedExports)
        saved.overrides.revise(use);
}

void Workspace::forEachSideFile(const std::function<void(std::string&)>& use) {
    const auto visit = [&](std::string& file) {
        if (!file.empty())
            use(file);
    };
    for (auto& [id, state] : viewports)
        visit(state.view.warpFile);
    forEachNamedView([&](NamedView& saved) { visit(saved.view.warpFile); });
    for (SavedExport& saved : savedExports) {
        visit(saved.options.film.soundFile);
        View flagged;
        saved.overrides.assignTo(flagged.rangeFields());
        if (!flagged.warpFile.empty()) {
            use(flagged.warpFile);
            saved.overrides.set(&View::warpFile, flagged.warpFile);
        }
    }
}

void Workspace::forEachMarkList(const std::function<void(Marks&)>& use) {
    use(marks);
    forEachNamedView([&](NamedView& saved) { use(saved.marks); });
}

} // namespace oriel
