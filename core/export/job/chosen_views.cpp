#include "core/export/job/chosen_views.h"

#include "core/camera/projections/equirectangular.h"
#include "core/camera/projections/orthographic.h"
#include "core/export/job/film_checks.h"
#include "core/export/job/plate_views.h"
#include "core/export/job/players_hints.h"
#include "core/export/maps/map_job.h"
#include "core/export/writers/file_format.h"
#include "core/params/key_within.h"

#include <algorithm>

namespace oriel {
namespace {

class ViewChooser {
public:
    ViewChooser(const ExportJob& job, const Stage& stage)
        : m_job(job), m_stage(stage), m_format(formatOf(job.output)), m_isSheet(makesSheet(job)) {}

    std::vector<NamedShot> choose() {
        const ExportOptions& options = m_job.options;
        if (m_isSheet && (options.views.empty() || options.views.is(ViewGroup::Standard)))
            addUsualSheet();
        else if (const auto flight = flightOf(m_job))
            addFlight(*flight);
        else if (m_format.kind == FileKind::Tour && (options.views.empty() || options.views.is(ViewGroup::Saved)))
            addStandpoints();
        else if (options.views.empty() && options.sequence != Sequence::FlyThrough)
            m_views = {{"view", m_job.shot}};
        else
            addList(options.views.empty() ? ViewList::of(ViewGroup::Saved) : options.views);

        // A sheet may show perspectives beside its true-scale views; a plate may not.
        const bool isToScale = options.scale || (options.paper && !m_isSheet);
        const bool allToScale = isToScale && !(m_isSheet && std::ranges::any_of(m_views, hasScale));
        const Overrides& overrides = m_job.overrides;
        if (isToScale && overrides.sets(&Orthographic::extent))
            throw FieldError(keyOf(&ExportOptions::scale),
                             "cannot be used together with --extent; choose the part with --box or --size");
        for (NamedShot& view : m_views) {
            Overrides own = overrides;
            if (allToScale && !own.setsProjection() && !isRolloutOnceFlagged(view.shot))
                own.set(Orthographic());
            if (m_format.kind == FileKind::Tour && !own.setsProjection() && !view.shot.view.aim.position &&
                !view.shot.view.aim.target)
                own.set(Equirectangular()); // It then finds a place to stand.
            own.applyTo(view.shot, m_stage, m_job.savedViews);
            if (isOnWhitePaper(view))
                view.shot.look.background = Background::white();
        }
        if (isToScale && std::ranges::none_of(m_views, hasScale))
            throw FieldError(keyOf(&ExportOptions::scale),
                             "applies only to the orthographic projection and to a rollout");
        if (m_isSheet)
            std::ranges::for_each(m_views, std::bind_front(&ViewChooser::suitSheet, this));
        if (options.showsLabels == true)
            std::ranges::for_each(m_views, std::bind_front(&ViewChooser::nameAfterModels, this));
        return m_views;
    }

private:
    static bool hasScale(const NamedShot& view) { return view.shot.view.projection->traits().hasScale(); }

    [[noreturn]] static void refuse(const std::string& cause) {
        throw ModelMismatch(keyOf(&ExportOptions::views), cause);
    }

    void add(const std::string& name, const Overrides& choice) {
        m_views.push_back({name, m_job.shot});
        choice.applyTo(m_views.back().shot, m_stage, m_job.savedViews);
    }

    void addCamera(const std::string& name, const std::string& camera) {
        try {
            add(name, Overrides().set(&Aim::camera, camera));
        } catch (const FieldError& error) {
            refuse(error.cause());
        }
    }

    void addFlight(const Flight& flight) {
        const std::string flag = keyWithin(&ExportOptions::film, &FilmOptions::flight);
        if (m_job.overrides.aims())
            throw FieldError(flag, "cannot be used together with --view, --position, --angles or --camera");
        if (flight.keys.empty())
            throw ModelMismatch(flag, "the flight " + inQuotes(flight.name) + " has no keys");
        try {
            for (const Shot& stop : stopsOf(flight, m_job.shot, m_job.savedViews))
                m_views.push_back({flight.keys[m_views.size()].view, stop});
        } catch (const Error& error) {
            throw ModelMismatch(flag, error.what());
        }
    }

    /// The saved views that have an eye, or else the active one.
    void addStandpoints() {
        if (!m_job.options.views.empty() || (!m_job.savedViews.empty() && !m_job.overrides.aims()))
            addGroup(ViewGroup::Saved);
        std::erase_if(m_views, hasScale);
        if (m_views.empty() && !m_job.options.views.empty())
            refuse("the saved views are all plans or elevations, and a tour needs places to stand");
        if (m_views.empty())
            m_views = {{"", m_job.shot}};
    }

    void addSide(StandardView side) {
        if (m_job.overrides.aims())
            throw FieldError(keyOf(&ExportOptions::views),
                             "standard views cannot be used together with --view, --position, --angles or --camera");
        Overrides choice;
        choice.set(&Aim::standard, side);
        if (m_job.options.scale || m_job.options.paper || isDrawing())
            choice.set(Orthographic());
        add(nameOf(side), choice);
    }

    void addGroup(ViewGroup group) {
        if (group == ViewGroup::Standard) {
            for (int side = 0; side < int(StandardView::Iso); ++side)
                addSide(StandardView(side));
        } else if (group == ViewGroup::Saved) {
            if (m_job.savedViews.empty())
                refuse("no view has been saved yet; in the window, View > Save View does that");
            for (const NamedView& saved : m_job.savedViews)
                addCamera(saved.name, saved.name);
        } else if (group == ViewGroup::Cameras) {
            if (m_stage.cameras().empty())
                refuse("the model has no cameras");
            for (size_t index = 0; index < m_stage.cameras().size(); ++index) {
                const std::string& name = m_stage.cameras()[index].stored.name;
                addCamera(name.empty() ? "camera " + std::to_string(index) : name, std::to_string(index));
            }
        } else if (group == ViewGroup::Active) {
            const std::optional<StandardView> side = m_job.shot.view.aim.standard;
            m_views.push_back({side ? nameOf(*side) : "", m_job.shot});
        } else if (m_job.viewports.empty()) {
            refuse("there are no viewports");
        } else {
            // One in a window of its own has no place in the layout.
            std::ranges::copy_if(m_job.viewports, std::back_inserter(m_views), [&](const NamedShot& viewport) {
                return group == ViewGroup::Viewports || viewport.place.z > 0;
            });
        }
    }

    void addList(const ViewList& list) {
        for (const std::string& word : list.mended(m_job.savedViews).entries) {
            const bool isSaved = std::ranges::count(m_job.savedViews, word, &NamedView::name) > 0;
            if (const auto group = valueNamed<ViewGroup>(word); group && !isSaved)
                addGroup(*group);
            else if (const auto side = valueNamed<StandardView>(word); side && !isSaved)
                addSide(*side);
            else
                addCamera(word, word);
        }
    }

    /// The active view's own options, with those of the job on top.
    View flaggedView() const {
        View view = m_job.shot.view;
        m_job.overrides.assignTo(view.shadingFields() + view.lineFields() + view.vessel.fields() + view.map.fields());
        return view;
    }

    /// Whether it is a measured drawing, and not only a PDF page of pictures.
    bool isDrawing() const {
        const SheetOptions& sheet = m_job.options.sheet;
        return m_isSheet &&
               (m_format.name != "PDF" || sheet.arrangement || sheet.showsFinds || flaggedView().isDrawnInLines());
    }

    /// Whether the job has one view in mind, of which it would be senseless to show six sides.
    bool meansOneView() const {
        const SheetOptions& sheet = m_job.options.sheet;
        const View view = flaggedView();
        const bool isRollout = isRolloutOnceFlagged(m_job.shot) ||
                               std::ranges::count(m_job.overrides.flags(), Assignment{"projection", "rollout"}) > 0;
        return m_job.overrides.aims() || view.vessel.isDrawn || view.map.drawsAnything() || isRollout ||
               (m_format.name != "PDF" && !sheet.arrangement && !sheet.showsFinds);
    }

    /// Six sides, in threes with the top under the front; three of each find; or the one view that the job means.
    void addUsualSheet() {
        using enum StandardView;
        const ExportOptions& options = m_job.options;
        if (options.views.empty() && meansOneView()) {
            m_views = {{"view", m_job.shot}};
            // A drawing keeps the lens that a picture would have, unless it is of a side.
            if (isDrawing() && !options.sheet.showsFinds && !m_job.overrides.sets(&Aim::standard))
                return;
        } else if (options.views.empty() && options.sheet.showsFinds && !options.sheet.arrangement) {
            for (const StandardView side : {Front, Right, Top})
                addSide(side);
        } else {
            for (const StandardView side : {Front, Left, Right, Top, Bottom, Back})
                addSide(side);
        }
        for (NamedShot& view : m_views) {
            // Only a view that keeps its direction keeps its crop.
            if (!hasScale(view) || m_views.size() > 1 || m_job.overrides.aims())
                view.shot.view.projection = Orthographic();
            view.shot.view.stereo = {};
        }
    }

    /// --camera may name a saved one.
    bool isRolloutOnceFlagged(const Shot& shot) const {
        Aim aim;
        m_job.overrides.assignTo(aim.fields());
        const auto saved = std::ranges::find(m_job.savedViews, aim.camera, &NamedView::name);
        return (saved == m_job.savedViews.end() ? shot.view : saved->view).projection->traits().sharesNoEye;
    }

    bool isOnWhitePaper(const NamedShot& view) const {
        const Look& look = view.shot.look;
        if (m_isSheet) // An open-air scene keeps its sky in a perspective.
            return look.background.kind == Background::Kind::Environment && (hasScale(view) || !m_stage.isOpenAir());
        return m_job.options.paper && look.hasPlainBackdrop() &&
               !m_job.overrides.sets(&Look::background, &Look::environment);
    }

    void suitSheet(NamedShot& view) const {
        View& shown = view.shot.view;
        if (shown.aim.standard && m_job.options.views.empty())
            view.name = nameOf(*shown.aim.standard);
        if (shown.vessel.isDrawn && view.name == nameOf(StandardView::Front)) // A pot has no front.
            view.name = "view";
        // A storey's plan is a line drawing on paper, unless it has been given a shading of its own.
        if (shown.annotation.isFull && shown.shading == Shading::Lit && !shown.isDrawnInLines() && !shown.isTraced &&
            m_format.kind == FileKind::Sheet && !m_job.overrides.sets(&View::shading))
            shown.shading = Shading::Lines;
        if (m_format.kind != FileKind::Dxf || shown.isDrawnInLines() || shown.map.drawsOverPlan() ||
            shown.vessel.isDrawn)
            return;
        if (m_job.overrides.sets(&View::shading))
            throw FieldError(keyOf(&View::shading), "a DXF file holds only vectors; choose lines or profile");
        shown.shading = Shading::Lines;
    }

    /// Where it shows only some of them, or has no name of its own.
    void nameAfterModels(NamedShot& view) const {
        Texts shown;
        for (size_t model = 0; model < m_job.scenes.size(); ++model)
            if (std::ranges::count(view.shot.staging.hidden, "@" + std::to_string(model + 1)) == 0)
                shown.push_back(m_job.scenes[model]->name);
        const bool isSaved = std::ranges::count(m_job.savedViews, view.name, &NamedView::name) > 0;
        if (!isSaved && (shown.size() < m_job.scenes.size() || view.name.empty() || view.name == "view"))
            view.name = joined(shown, ", ");
    }

    const ExportJob& m_job;
    const Stage& m_stage;
    const FileFormat& m_format;
    const bool m_isSheet;
    std::vector<NamedShot> m_views;
};

} // namespace

std::vector<NamedShot> chosenViews(const ExportJob& job, const StageSource& stages) {
    const ExportJob whole = withMapDefaults(job);
    std::vector<NamedShot> views = ViewChooser(whole, *stages.get(job.shot)).choose();
    suitPlates(views, whole, stages);
    return views;
}

std::string suggestedName(const ExportJob& job) {
    const std::string model = job.source.value_or(SourceLabel::of(job.scenes)).model;
    try {
        const std::vector<NamedShot> views = chosenViews(job, StageSource(job.scenes));
        const std::string hints = playersHints(views, job.options, job.output);
        const View& first = views.at(0).shot.view;
        const bool isSphere =
            !hints.empty() && first.projection->traits().sphereSpan && first.stereo.mode != StereoMode::Anaglyph;
        // A view's name would otherwise come after the hints, where players do not look for them.
        const bool namesViews =
            !hints.empty() && views.size() > 1 && job.options.sequence != Sequence::FlyThrough && !makesSheet(job);
        return model + (namesViews ? "-{view}" : "") + hints + (isSphere ? ".jpg" : ".png");
    } catch (const FieldError&) {
        return model + ".png"; // The plan will say what is wrong.
    }
}

} // namespace oriel
