#include "core/export/sheet/lettering.h"

#include "core/base/units.h"
#include "core/export/page/cairo_painter.h"
#include "core/export/page/scale_bar.h"

#include <algorithm>

namespace oriel {
namespace {

/// Keeps what it is told to paint.
class DrawingRecorder final : public Painter {
public:
    Drawing drawing;

    void fillBox(glm::dvec2 corner, glm::dvec2 size, Ink ink, double /*cornerRadius*/) override {
        drawing.areas.push_back({DrawingLayer::Text, {PaperBox::at(corner, size).corners()}, {ink}});
    }
    void drawSegments(std::span<const Segment> segments, const Stroke& stroke) override {
        for (const Segment& segment : segments)
            drawing.lines.push_back(ruledLine({segment.from, segment.to}, stroke.width));
    }
    void drawDot(glm::dvec2 centre, double radius, Ink /*fill*/, const Stroke& /*rim*/) override {
        drawing.lines.push_back(ruledLine({centre, centre}, 2 * radius));
    }
    void drawText(const std::string& text, glm::dvec2 start, const Lettering& lettering) override {
        drawing.texts.push_back({DrawingLayer::Text, text, start, lettering.height, 0, 0, {lettering.ink}});
    }
    double textWidth(const std::string& text, double height) override { return letteringWidth(text, height); }
};

Drawing atOrigin(const Drawing& drawing) {
    return movedOnPaper(drawing, -boundsOnPaper(drawing).min);
}

} // namespace

std::string capitalised(const std::string& text) {
    if (text.empty() || !isUtf8(text))
        return text;
    const char* rest = g_utf8_next_char(text.c_str());
    return GlibText(g_utf8_strup(text.c_str(), rest - text.c_str())).get() + std::string(rest);
}

DrawnText fittedText(DrawnText text, double widest) {
    constexpr double smallest = 1.8;
    text.text = printable(text.text);
    const double width = letteringWidth(text.text, text.height);
    if (width <= widest)
        return text;
    text.height = std::max(text.height * widest / width * 0.999, std::min(smallest, text.height));
    const std::string whole = text.text;
    for (long kept = std::min(g_utf8_strlen(whole.c_str(), -1), long(4 * widest / text.height));
         kept > 0 && letteringWidth(text.text, text.height) > widest; --kept)
        text.text = GlibText(g_utf8_substring(whole.c_str(), 0, kept - 1)).get() + std::string("…");
    return text;
}

Texts wrappedLines(const std::string& text, double height, double widest) {
    Texts lines;
    for (const std::string_view word : text.empty() ? std::vector<std::string_view>() : split(text, ' ')) {
        if (lines.empty() || letteringWidth(lines.back() + " " + std::string(word), height) > widest)
            lines.emplace_back(word);
        else
            lines.back() += " " + std::string(word);
    }
    return lines;
}

DrawnLine ruledLine(std::vector<glm::dvec2> points, double weight, bool isClosed) {
    return {DrawingLayer::Text, std::move(points), isClosed, weight};
}

Drawing scaleBarDrawing(PlanScale scale, double metresPerUnit, double longest) {
    DrawingRecorder recorder;
    ScaleBar{1 / (1000 * scale.ratio() * metresPerUnit), metresPerUnit, longest, 3}.drawNumbered(recorder, {0, 0});
    return atOrigin(recorder.drawing);
}

Drawing legendDrawing(const Legend& legend) {
    constexpr double height = 2.2;
    constexpr double side = 3;
    constexpr double rampLength = 28;
    constexpr int bands = 56;
    DrawingRecorder recorder;
    const auto write = [&](const std::string& label, double middle) {
        recorder.drawText(label, {side + 1.6, middle + 0.35 * height}, {height});
    };
    recorder.drawText(legend.title, {0, -2.5}, {height});
    for (size_t row = 0; row < legend.swatches.size(); ++row) {
        recorder.fillBox({0, 4.0 * double(row)}, glm::dvec2(side), {legend.swatches[row].colour.srgb, 255}, 0);
        write(legend.swatches[row].label, 4.0 * double(row) + side / 2);
    }
    // Each band reaches under the next, so that no gaps show between them.
    for (int band = 0; band < bands && !legend.ticks.empty(); ++band)
        recorder.fillBox({0, rampLength * band / bands}, {side, rampLength * std::min(2, bands - band) / bands},
                         {colourAlong(legend.ramp, 1 - (band + 0.5) / bands).srgb, 255}, 0);
    for (const Legend::Tick& tick : legend.ticks) {
        const double middle = (1 - tick.share) * rampLength;
        recorder.drawing.lines.push_back(ruledLine({{side, middle}, {side + 1, middle}}, 0.13));
        write(tick.label, middle);
    }
    if (!legend.ticks.empty())
        recorder.drawing.lines.push_back(ruledLine(PaperBox{{0, 0}, {side, rampLength}}.corners(), 0.13, true));
    return atOrigin(recorder.drawing);
}

} // namespace oriel
