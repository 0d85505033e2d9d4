#include "core/export/sheet/blocks.h"

#include "core/export/page/cairo_painter.h"
#include "core/export/sheet/lettering.h"

#include <algorithm>

namespace oriel {
namespace {

// Millimetres.
constexpr double alignedGap = 7;
constexpr double joiningDash = 3;
constexpr double captionSize = 3.2;

/// A view on its way into a block.
struct BlockPiece {
    SheetBlock block;
    glm::dvec2 anchor;
};

/// Beneath all that the block holds. It may be a little wider than that.
void addCaption(SheetBlock& block, const std::string& text, double middle) {
    const DrawnText caption = fittedText({DrawingLayer::Text, text, {middle, block.box.max.y + 4.8}, captionSize},
                                         std::max(block.box.size().x, 45.0));
    block.drawing.texts.push_back(caption);
    block.box.add(boundsOnPaper({.texts = {caption}}));
}

void addDrawing(SheetBlock& block, const Drawing& drawing, glm::dvec2 corner) {
    block.drawing.add(movedOnPaper(drawing, corner));
    block.box.add(boundsOnPaper(drawing).moved(corner));
}

class BlockMaker {
public:
    BlockMaker(const SheetSource& source, const BlockStyle& style)
        : m_source(source), m_style(style), m_hasScale(std::ranges::any_of(source.views, &SurveyedView::isToScale)) {}

    std::vector<SheetBlock> make() const {
        std::vector<SheetBlock> blocks;
        for (size_t subject = 0; subject < m_source.subjects.size(); ++subject)
            addBlocksOf(subject, blocks);
        for (SheetBlock& block : blocks)
            block.move(-block.box.min);
        return blocks;
    }

private:
    BlockPiece pieceOf(const SurveyedView& surveyed, bool isGrouped) const {
        const SheetView view = surveyed.sized(m_style.scale, m_style.looseSize, m_style.dotsPerInch);
        SheetBlock block{{view.picture.min + surveyed.overhang.min, view.picture.max + surveyed.overhang.max}, {view}};
        block.key = view.key;
        if (surveyed.legend) {
            const Drawing legend = legendDrawing(*surveyed.legend);
            addDrawing(block, legend, {block.box.max.x + 3, view.picture.max.y - boundsOnPaper(legend).max.y});
        }
        // A view at another scale than the page's bar must say so, whatever else is left out.
        const bool hasOwnScale = view.scale && view.scale->ratio() != m_style.scale.ratio();
        Texts words;
        if (m_style.hasCaptions && !isGrouped && !view.name.empty() && view.name != "view")
            words.push_back(capitalised(view.name));
        if (hasOwnScale || (view.scale && m_style.captionsStateScale && !words.empty()))
            words.push_back(view.scale->text());
        if (!view.scale && m_hasScale)
            words.emplace_back("(not to scale)");
        const double middle = view.picture.centre().x;
        if (!words.empty())
            addCaption(block, joined(words, view.scale ? "   " : " "), middle);
        if (hasOwnScale) {
            const Drawing bar = scaleBarDrawing(*view.scale, surveyed.metresPerUnit, 30);
            addDrawing(block, bar, {middle - boundsOnPaper(bar).centre().x, block.box.max.y + 1});
        }
        return {block, surveyed.anchorIn(view)};
    }

    /// The sides that follow the front in one direction, with y downward.
    std::vector<StandardView> sidesTowards(glm::ivec2 way) const {
        using enum StandardView;
        const bool isFirstAngle = m_style.arrangement == SheetArrangement::FirstAngle;
        const glm::ivec2 seenFrom = isFirstAngle ? -way : way;
        std::vector<StandardView> sides = {seenFrom.x != 0 ? (seenFrom.x > 0 ? Right : Left)
                                                           : (seenFrom.y > 0 ? Bottom : Top)};
        if (way == (m_style.arrangement == SheetArrangement::Cross ? glm::ivec2(0, 1) : glm::ivec2(1, 0)))
            sides.push_back(Back);
        return sides;
    }

    /// Puts the piece beyond all that the group holds, with its anchor on an axis through the origin.
    static void attach(SheetBlock& group, BlockPiece piece, glm::ivec2 way) {
        const int axis = way.x != 0 ? 0 : 1;
        glm::dvec2 shift = -piece.anchor;
        if (!group.views.empty()) {
            const double edge = way[axis] > 0 ? group.box.max[axis] : group.box.min[axis];
            const PaperBox& box = piece.block.box;
            shift[axis] = edge + way[axis] * alignedGap - (way[axis] > 0 ? box.min[axis] : box.max[axis]);
            glm::dvec2 middle(0);
            middle[axis] = edge + way[axis] * alignedGap / 2;
            const glm::dvec2 half = glm::dvec2(way) * joiningDash / 2.0;
            group.drawing.lines.push_back(ruledLine({middle - half, middle + half}, 0.25));
        }
        piece.block.move(shift);
        group.box.add(piece.block.box);
        group.drawing.add(piece.block.drawing);
        group.views.push_back(piece.block.views.front());
    }

    /// Takes the views that have a place around the front out of the list.
    SheetBlock alignedGroup(std::vector<const SurveyedView*>& views) const {
        SheetBlock group;
        const auto take = [&](StandardView side, glm::ivec2 way) {
            const auto found = std::ranges::find_if(views, [&](const SurveyedView* each) {
                return each->side == side && each->view.scale.value_or(m_style.scale) == m_style.scale;
            });
            if (found == views.end())
                return;
            attach(group, pieceOf(**found, true), way);
            views.erase(found);
        };
        take(StandardView::Front, {1, 0});
        if (group.views.empty())
            throw FieldError(keyOf(&SheetOptions::arrangement),
                             nameOf(m_style.arrangement) +
                                 " aligns the views with an orthographic front view at the sheet's scale, and there "
                                 "is none");
        for (const glm::ivec2 way : {glm::ivec2(1, 0), {-1, 0}, {0, -1}, {0, 1}})
            for (const StandardView side : sidesTowards(way))
                take(side, way);
        group.key = group.views.front().key;
        return group;
    }

    void addBlocksOf(size_t subject, std::vector<SheetBlock>& blocks) const {
        std::vector<const SurveyedView*> views;
        for (const SurveyedView& each : m_source.views)
            if (each.view.subject == subject)
                views.push_back(&each);
        SheetBlock group = m_style.arrangement == SheetArrangement::Packed ? SheetBlock() : alignedGroup(views);
        if (m_source.finds.empty()) {
            if (!group.views.empty())
                blocks.push_back(group);
            for (const SurveyedView* each : views)
                blocks.push_back(pieceOf(*each, false).block);
            return;
        }
        for (const SurveyedView* each : views)
            attach(group, pieceOf(*each, true), {1, 0});
        group.key = std::to_string(subject + 1);
        // A name that is a number too must not read as part of the first.
        const std::string& name = m_source.finds[subject].name;
        const std::string named = parseNumber(name) ? " (" + name + ")" : "   " + name;
        addCaption(group, group.key + (m_style.hasCaptions && name != group.key ? named : ""), group.box.centre().x);
        blocks.push_back(group);
    }

    const SheetSource& m_source;
    const BlockStyle& m_style;
    bool m_hasScale;
};

} // namespace

std::vector<SheetBlock> blocksOf(const SheetSource& source, const BlockStyle& style) {
    return BlockMaker(source, style).make();
}

} // namespace oriel
