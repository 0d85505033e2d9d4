#include "core/export/sheet/sheet_layout.h"

#include "core/export/sheet/blocks.h"
#include "core/export/sheet/page_packer.h"

#include <algorithm>

namespace oriel {
namespace {

/// Millimetres of width for a view that has no scale, until there proves to be room for more.
constexpr double leastLooseWidth = 60;

PlanScale nextSmaller(PlanScale scale) {
    return PlanScale::upTo(scale.ratio() * 0.999);
}

class SheetLayouter {
public:
    SheetLayouter(SheetSource& source, const ExportOptions& options, const FileFormat& format, bool viewsApart,
                  const Progress& progress)
        : m_source(source), m_options(options), m_format(format), m_viewsApart(viewsApart), m_progress(progress) {
        const SheetOptions& sheet = options.sheet;
        // An SVG file is a figure for some other page, unless it is given a paper.
        const bool isFigure = !options.paper && (format.name == "SVG" || format.kind == FileKind::Dxf);
        const bool hasTitleBlock = sheet.hasTitleBlock.value_or(
            !(sheet.project + sheet.number + sheet.author + sheet.date).empty() || (source.isBuilding && !isFigure));
        m_isTrimmed = isFigure && !hasTitleBlock;
        const bool isAlone = (source.views.size() == 1 || viewsApart) && source.finds.empty();
        const bool hasScale = std::ranges::any_of(source.views, &SurveyedView::isToScale);
        const bool isBare = format.kind == FileKind::Dxf || (m_isTrimmed && isAlone && (options.scale || !hasScale) &&
                                                             !options.scaleBar && (sheet.title + sheet.credit).empty());

        using enum PageFoot::Kind;
        m_foot = {hasTitleBlock ? TitleBlock : (isBare ? None : Line), sheet};
        m_foot.metresPerUnit = source.views.front().metresPerUnit;
        if (std::string& name = hasTitleBlock ? m_foot.options.project : m_foot.options.title; name.empty())
            name = source.name;

        const bool hasFront =
            std::ranges::count(source.views, StandardView::Front, &SurveyedView::side) == std::ssize(source.subjects);
        m_style.arrangement = sheet.arrangement.value_or(
            !source.finds.empty() && hasFront ? SheetArrangement::ThirdAngle : SheetArrangement::Packed);
        m_style.dotsPerInch = options.dotsPerInch();
        m_style.hasCaptions = options.showsLabels.value_or(!isBare);
        m_style.captionsStateScale = hasTitleBlock;
    }

    SheetLayout run() {
        const bool hasScale = std::ranges::any_of(m_source.views, &SurveyedView::isToScale);
        m_style.scale = m_options.scale ? *m_options.scale : (hasScale ? chosenScale() : PlanScale());
        if (m_options.scale)
            m_source.measureOverhangs(m_style.scale, m_style.dotsPerInch, m_progress);
        if (hasScale)
            m_foot.barScale = m_style.scale;

        // With no paper given, a figure grows until it has one page, and a PDF file until each view fits.
        std::optional<SheetLayout> layout;
        for (const Paper& paper : papers()) {
            layout = layoutOn(paper);
            if (layout &&
                (m_format.name == "PDF" || m_viewsApart || !m_source.finds.empty() || layout->pageSizes.size() == 1))
                return withLargerLooseViews(*layout, paper);
        }
        return layout ? *layout : throw misfit();
    }

private:
    /// From the smallest.
    std::vector<Paper> papers() const {
        if (m_options.paper)
            return {*m_options.paper};
        std::vector<Paper> all;
        for (const char* name : {"a4", "a3", "a2", "a1", "a0"})
            all.push_back(Paper::parse(name).value());
        all.push_back({glm::dvec2(m_isTrimmed ? 1e7 : Paper::longestSide), ""});
        return all;
    }

    std::optional<PackedPages> packed(const std::vector<SheetBlock>& blocks, glm::dvec2 room, bool spreads) const {
        std::vector<glm::dvec2> sizes(blocks.size());
        std::ranges::transform(blocks, sizes.begin(), [](const SheetBlock& block) { return block.box.size(); });
        if (!m_viewsApart)
            return packOnPages(sizes, room, spreads);
        PackedPages all;
        for (const glm::dvec2& size : sizes) {
            const auto one = packOnPages({&size, 1}, room, spreads);
            if (!one)
                return std::nullopt;
            all.places.push_back({all.pageCount++, one->places[0].corner});
            all.fill = std::max(all.fill, one->fill);
        }
        return all;
    }

    /// Cuts each page down to its blocks and its foot.
    void trim(SheetLayout& layout) const {
        const double leastWidth = std::array{0.0, 110.0, 180.0}.at(size_t(m_foot.kind));
        for (size_t page = 0; page < layout.pageSizes.size(); ++page) {
            PaperBox used;
            for (const SheetBlock& block : layout.blocks)
                if (size_t(block.page) == page + 1)
                    used.add(block.box);
            const PaperBox trial{glm::dvec2(0), {std::max(used.size().x + 8, leastWidth), 1000}};
            const PaperBox room = m_foot.roomWithin(trial);
            const glm::dvec2 inner(std::max(used.size().x + trial.size().x - room.size().x, leastWidth),
                                   used.size().y + trial.size().y - room.size().y);
            layout.pageSizes[page] = inner + 2 * layout.margin;
            for (SheetBlock& block : layout.blocks)
                if (size_t(block.page) == page + 1)
                    block.move(glm::dvec2((inner.x - used.size().x) / 2, room.min.y) + layout.margin - used.min);
        }
    }

    /// `looseShare` is that of the room's sides, for views that have no scale.
    std::optional<SheetLayout> layoutOn(glm::dvec2 page, const Paper& paper, double looseShare) const {
        const bool isTrimmed = m_isTrimmed || (!m_options.paper && !paper.mayTurn());
        SheetLayout layout{{}, {}, m_options.sheet.margin.value_or(paper.mayTurn() && !isTrimmed ? 10 : 5), m_foot};
        const PaperBox room = m_foot.roomWithin(PaperBox{glm::dvec2(0), page}.grown(-layout.margin));
        if (std::min(room.size().x, room.size().y) < 5)
            return std::nullopt;
        BlockStyle style = m_style;
        const glm::dvec2 whole = glm::max(room.size() - glm::dvec2(0, 6), 1.0); // Less a caption.
        style.looseSize = looseShare > 0 ? whole * looseShare : glm::min(whole, glm::dvec2(1, 0.67) * leastLooseWidth);
        layout.blocks = blocksOf(m_source, style);
        const auto pages = packed(layout.blocks, room.size(), !isTrimmed);
        if (!pages)
            return std::nullopt;
        for (size_t index = 0; index < layout.blocks.size(); ++index) {
            layout.blocks[index].move(room.min + pages->places[index].corner);
            layout.blocks[index].page = int(pages->places[index].page) + 1;
        }
        layout.pageSizes.assign(pages->pageCount, page);
        layout.fill = pages->fill;
        if (isTrimmed)
            trim(layout);
        return layout;
    }

    /// Turned the way that needs the fewest pages. Where both do, plates stand and drawings lie, unless that crowds
    /// them.
    std::optional<SheetLayout> layoutOn(const Paper& paper, double looseShare = 0) const {
        const glm::dvec2 lying = paper.millimetres;
        const glm::dvec2 standing(lying.y, lying.x);
        if (!paper.mayTurn())
            return layoutOn(lying, paper, looseShare);
        const bool isPlate = !m_source.finds.empty();
        auto usual = layoutOn(isPlate ? standing : lying, paper, looseShare);
        auto turned = layoutOn(isPlate ? lying : standing, paper, looseShare);
        if (!usual || !turned)
            return usual ? usual : turned;
        if (usual->pageSizes.size() != turned->pageSizes.size())
            return usual->pageSizes.size() < turned->pageSizes.size() ? usual : turned;
        return !isPlate && m_foot.kind != PageFoot::Kind::TitleBlock && turned->fill < 0.85 * usual->fill ? turned
                                                                                                          : usual;
    }

    SheetLayout withLargerLooseViews(const SheetLayout& layout, const Paper& paper) const {
        if (std::ranges::all_of(m_source.views, &SurveyedView::isToScale) || (!m_options.paper && !paper.mayTurn()))
            return layout;
        // Beside views that are to scale, they stay illustrations.
        for (int percent = m_foot.barScale ? 50 : 100; percent > 10; percent -= 2)
            if (const auto larger = layoutOn(paper, percent / 100.0);
                larger && larger->pageSizes.size() <= layout.pageSizes.size())
                return *larger;
        return layout;
    }

    /// The longest side of the views that take the common scale, in millimetres at 1:1.
    double longestSide() const {
        double longest = 1e-6;
        for (const SurveyedView& each : m_source.views)
            if (each.isToScale() && !each.view.scale)
                longest = std::max({longest, each.millimetres().x, each.millimetres().y});
        return longest;
    }

    /// One page is best, but not at the price of tiny views or finds.
    bool suits(const std::optional<SheetLayout>& layout) const {
        const size_t pages = layout ? layout->pageSizes.size() : 0;
        if (pages <= 1 || m_viewsApart)
            return pages > 0;
        if (!m_source.finds.empty() && m_style.scale.ratio() <= 1 && 2 * pages <= m_source.finds.size())
            return true;
        if (m_source.isBuilding && m_format.name == "PDF" && m_style.scale.ratio() <= 0.01)
            return true; // Smaller plans have no room for their lettering.
        return longestSide() * m_style.scale.ratio() <= 35;
    }

    /// The first usual scale, from the present one down, that `isGood` takes.
    bool descend(const std::function<bool()>& isGood) {
        for (; longestSide() * m_style.scale.ratio() > 0.5; m_style.scale = nextSmaller(m_style.scale))
            if (isGood())
                return true;
        return false;
    }

    PlanScale chosenScale() {
        const auto hasOwn = [](const SurveyedView& each) { return !each.isToScale() || each.view.scale; };
        if (std::ranges::all_of(m_source.views, hasOwn)) {
            const PlanScale first = *std::ranges::find_if(m_source.views, &SurveyedView::isToScale)->view.scale;
            m_source.measureOverhangs(first, m_style.dotsPerInch, m_progress);
            return first;
        }
        const Paper first = papers().front();
        m_style.scale = PlanScale::upTo(std::max(first.millimetres.x, first.millimetres.y) / longestSide());
        // Dimensions take time to draw, so they are measured only at scales at which the bare views would do.
        const auto isGood = [&] {
            for (SurveyedView& each : m_source.views)
                each.overhang = SurveyedView().overhang;
            if (!suits(layoutOn(first)))
                return false;
            m_source.measureOverhangs(m_style.scale, m_style.dotsPerInch, m_progress);
            return suits(layoutOn(first));
        };
        if (!descend(isGood))
            throw misfit();
        return m_style.scale;
    }

    /// Says which scale would fit.
    ModelMismatch misfit() {
        const Paper paper = m_options.paper.value_or(Paper::parse("a0").value());
        m_style.scale = nextSmaller(m_style.scale);
        if (m_options.scale && descend([&] { return layoutOn(paper).has_value(); }))
            return {keyOf(&ExportOptions::scale), m_options.scale->text() + " does not fit " +
                                                      (m_options.paper ? "this paper; " : "any paper; on A0, ") +
                                                      m_style.scale.text() + " does"};
        if (!m_options.sheet.scales.empty())
            return {keyOf(&SheetOptions::scales), "at that scale the view does not fit the paper"};
        return {keyOf(&ExportOptions::paper), "leaves no room for these views and their lettering"};
    }

    SheetSource& m_source;
    const ExportOptions& m_options;
    const FileFormat& m_format;
    bool m_viewsApart;
    const Progress& m_progress;
    bool m_isTrimmed = false;
    PageFoot m_foot;
    BlockStyle m_style;
};

} // namespace

SheetLayout layOutSheet(SheetSource& source, const ExportOptions& options, const FileFormat& format, bool viewsApart,
                        const Progress& progress) {
    return SheetLayouter(source, options, format, viewsApart, progress).run();
}

} // namespace oriel
