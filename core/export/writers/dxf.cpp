// DXF of AutoCAD 2007, the first whose text is UTF-8. Beside the entities it has the tables, blocks and dictionaries
// that CAD programs insist on.
#include "core/export/writers/dxf.h"

#include "core/base/text.h"
#include "core/scene/model/box.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <type_traits>
#include <utility>

namespace oriel {
namespace {

struct DxfLayer {
    std::string_view name;
    double weight;
    LinePattern pattern = LinePattern::Solid;
};

/// By DrawingLayer.
constexpr std::array<DxfLayer, 7> dxfLayers = {{{"GRID", 0.13},
                                                {"CONTOURS", 0.18},
                                                {"HIDDEN", 0.18, LinePattern::Dashed},
                                                {"VISIBLE", 0.18},
                                                {"CUT", 0.5},
                                                {"DIMENSIONS", 0.13},
                                                {"TEXT", 0.18}}};
/// By LinePattern.
constexpr std::array<std::string_view, 3> dxfLineTypes = {"Continuous", "DASHED", "CENTER"};

/// The nearest of the only ones that DXF allows, in hundredths of a millimetre.
int dxfLineWeight(double millimetres) {
    constexpr std::array weights = {0,  5,  9,  13, 15, 18,  20,  25,  30,  35,  40,  50,
                                    53, 60, 70, 80, 90, 100, 106, 120, 140, 158, 200, 211};
    return std::ranges::min(weights, {}, [&](int weight) { return std::abs(weight - 100 * millimetres); });
}

/// The value of $INSUNITS; 0 is none.
int dxfUnitCode(double metresPerUnit) {
    if (std::abs(metresPerUnit - 1200.0 / 3937) < 1e-9)
        return 21; // The US survey foot.
    constexpr std::array<std::pair<double, int>, 10> codes = {{{0.0254, 1},
                                                               {0.3048, 2},
                                                               {1609.344, 3},
                                                               {1e-3, 4},
                                                               {1e-2, 5},
                                                               {1, 6},
                                                               {1e3, 7},
                                                               {0.9144, 10},
                                                               {1e-6, 13},
                                                               {0.1, 14}}};
    const auto* found =
        std::ranges::find_if(codes, [&](const auto& code) { return std::abs(code.first / metresPerUnit - 1) < 1e-6; });
    return found == codes.end() ? 0 : found->second;
}

/// With nothing that a CAD program would take for a control code, a field, or an escaped character.
std::string dxfPlainText(const std::string& text) {
    std::string plain = replaced(replaced(withoutControls(text), "\\", "\\U+005C"), "^", "^ ");
    // Only AutoCAD knows the escape for a per cent sign, so the codes that start with one are parted instead.
    for (size_t at = 0; (at = plain.find('%', at)) != std::string::npos;)
        if (++at < plain.size() && (plain[at] == '%' || plain[at] == '<'))
            plain.insert(at, " ");
    return plain;
}

class DxfWriter {
public:
    DxfWriter(double unitsPerMillimetre, OutputFile& file)
        : m_millimetre(unitsPerMillimetre), m_file(file),
          m_decimals(std::clamp(int(std::ceil(-std::log10(unitsPerMillimetre))) + 4, 0, 15)) {}

    void write(const Drawing& drawing, double metresPerUnit) {
        Box bounds;
        for (const DrawnLine& line : drawing.lines)
            for (const glm::dvec2& point : line.points)
                bounds.add({point, 0});
        for (const DrawnText& text : drawing.texts)
            bounds.add({text.position, 0});
        if (bounds.empty())
            bounds.add({0, 0, 0});
        writeHeader(bounds, metresPerUnit, drawing.areas.size() + drawing.lines.size() + drawing.texts.size());
        writeTables(bounds);
        writeBlocks();
        add(0, "SECTION", 2, "ENTITIES");
        for (const DrawnArea& area : drawing.areas)
            writeArea(area);
        for (const DrawnLine& line : drawing.lines)
            writeLine(line);
        for (const DrawnText& text : drawing.texts)
            writeText(text);
        add(0, "ENDSEC");
        writeObjects();
        add(0, "EOF");
        m_file.append(m_text);
    }

private:
    // Handles of what is referred to before it is written.
    static constexpr std::string_view modelSpace = "1", paperSpace = "2", rootDictionary = "3", groups = "4",
                                      plotStyles = "5", normalPlotStyle = "6";

    static std::string hexadecimal(size_t number) {
        std::array<char, 16> digits{};
        std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), number, 16).ptr);
        std::ranges::transform(text, text.begin(), [](char digit) { return char(digit >= 'a' ? digit - 32 : digit); });
        return text;
    }
    std::string nextHandle() { return hexadecimal(m_handle++); }

    /// Pairs of group code and value.
    template <class Value, class... Rest>
    void add(int code, const Value& value, const Rest&... rest) {
        if constexpr (std::is_same_v<Value, glm::dvec2>) {
            const double scale = std::pow(10.0, m_decimals);
            add(code, std::round(value.x * scale) / scale + 0.0, code + 10, std::round(value.y * scale) / scale + 0.0);
        } else {
            m_text += std::string(code < 10 ? 2 : (code < 100 ? 1 : 0), ' ') + std::to_string(code) + "\n";
            if constexpr (std::is_floating_point_v<Value>)
                m_text += formatNumber(value);
            else if constexpr (std::is_integral_v<Value>)
                m_text += std::to_string(value);
            else
                m_text += value;
            m_text += '\n';
        }
        if (m_text.size() > 1 << 20) {
            m_file.append(m_text);
            m_text.clear();
        }
        if constexpr (sizeof...(rest) > 0)
            add(rest...);
    }

    void writeHeader(const Box& bounds, double metresPerUnit, size_t entities) {
        constexpr size_t mostOtherHandles = 100;
        const int unit = dxfUnitCode(metresPerUnit);
        const bool isImperial = (unit >= 1 && unit <= 3) || unit == 10 || unit == 21;
        add(0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1021", 9, "$DWGCODEPAGE", 3, "UTF-8");
        add(9, "$EXTMIN", 10, glm::dvec2(bounds.min), 30, 0.0, 9, "$EXTMAX", 10, glm::dvec2(bounds.max), 30, 0.0);
        add(9, "$INSUNITS", 70, unit, 9, "$MEASUREMENT", 70, isImperial ? 0 : 1, 9, "$LWDISPLAY", 290, 1);
        add(9, "$HANDSEED", 5, hexadecimal(entities + mostOtherHandles), 0, "ENDSEC");
        add(0, "SECTION", 2, "CLASSES", 0, "ENDSEC");
    }

    void beginTable(std::string_view name, size_t entries) {
        m_table = nextHandle();
        add(0, "TABLE", 2, name, 5, m_table, 330, "0", 100, "AcDbSymbolTable", 70, entries);
    }

    void beginRecord(std::string_view type, std::string_view subclass, std::string_view name,
                     std::string_view handle = {}) {
        add(0, type, type == "DIMSTYLE" ? 105 : 5, handle.empty() ? nextHandle() : std::string(handle), 330, m_table);
        add(100, "AcDbSymbolTableRecord", 100, subclass, 2, name, 70, 0);
    }

    void writeLineType(LinePattern pattern, std::initializer_list<double> millimetres) {
        double length = 0;
        for (const double dash : millimetres)
            length += std::abs(dash);
        beginRecord("LTYPE", "AcDbLinetypeTableRecord", dxfLineTypes.at(size_t(pattern)));
        add(3, "", 72, 65, 73, millimetres.size(), 40, length * m_millimetre);
        for (const double dash : millimetres)
            add(49, dash * m_millimetre, 74, 0);
    }

    void writeTables(const Box& bounds) {
        add(0, "SECTION", 2, "TABLES");
        beginTable("VPORT", 1);
        beginRecord("VPORT", "AcDbViewportTableRecord", "*Active");
        add(10, glm::dvec2(0), 11, glm::dvec2(1), 12, glm::dvec2(bounds.centre()), 16, glm::dvec2(0), 36, 1.0);
        add(40, 1.1 * std::max({bounds.size().y, bounds.size().x / 1.5, m_millimetre}), 41, 1.5, 0, "ENDTAB");

        beginTable("LTYPE", 5);
        for (const char* name : {"ByBlock", "ByLayer"}) {
            beginRecord("LTYPE", "AcDbLinetypeTableRecord", name);
            add(3, "", 72, 65, 73, 0, 40, 0.0);
        }
        writeLineType(LinePattern::Solid, {});
        writeLineType(LinePattern::Dashed, {2, -1});
        writeLineType(LinePattern::Chain, {6, -1, 1, -1});
        add(0, "ENDTAB");

        beginTable("LAYER", dxfLayers.size() + 1);
        const auto writeLayer = [&](const DxfLayer& layer) {
            beginRecord("LAYER", "AcDbLayerTableRecord", layer.name);
            add(62, 7, 6, dxfLineTypes.at(size_t(layer.pattern)), 370, dxfLineWeight(layer.weight), 390,
                normalPlotStyle);
        };
        writeLayer({"0", 0.25});
        std::ranges::for_each(dxfLayers, writeLayer);
        add(0, "ENDTAB");

        beginTable("STYLE", 1);
        beginRecord("STYLE", "AcDbTextStyleTableRecord", "Standard");
        add(40, 0.0, 41, 1.0, 50, 0.0, 71, 0, 42, 2.5 * m_millimetre, 3, "arial.ttf", 4, "", 0, "ENDTAB");
        for (const char* name : {"VIEW", "UCS"}) {
            beginTable(name, 0);
            add(0, "ENDTAB");
        }
        beginTable("APPID", 1);
        beginRecord("APPID", "AcDbRegAppTableRecord", "ACAD");
        add(0, "ENDTAB");
        beginTable("DIMSTYLE", 1);
        add(100, "AcDbDimStyleTable");
        beginRecord("DIMSTYLE", "AcDbDimStyleTableRecord", "Standard");
        add(0, "ENDTAB");
        beginTable("BLOCK_RECORD", 2);
        beginRecord("BLOCK_RECORD", "AcDbBlockTableRecord", "*Model_Space", modelSpace);
        beginRecord("BLOCK_RECORD", "AcDbBlockTableRecord", "*Paper_Space", paperSpace);
        add(0, "ENDTAB", 0, "ENDSEC");
    }

    void writeBlocks() {
        add(0, "SECTION", 2, "BLOCKS");
        for (const auto& [name, owner] :
             {std::pair("*Model_Space", modelSpace), std::pair("*Paper_Space", paperSpace)}) {
            add(0, "BLOCK", 5, nextHandle(), 330, owner, 100, "AcDbEntity", 8, "0", 100, "AcDbBlockBegin");
            add(2, name, 70, 0, 10, glm::dvec2(0), 30, 0.0, 3, name, 1, "");
            add(0, "ENDBLK", 5, nextHandle(), 330, owner, 100, "AcDbEntity", 8, "0", 100, "AcDbBlockEnd");
        }
        add(0, "ENDSEC");
    }

    void writeObjects() {
        add(0, "SECTION", 2, "OBJECTS", 0, "DICTIONARY", 5, rootDictionary, 330, "0", 100, "AcDbDictionary", 281, 1);
        add(3, "ACAD_GROUP", 350, groups, 3, "ACAD_PLOTSTYLENAME", 350, plotStyles);
        add(0, "DICTIONARY", 5, groups, 330, rootDictionary, 100, "AcDbDictionary", 281, 1);
        add(0, "ACDBDICTIONARYWDFLT", 5, plotStyles, 330, rootDictionary, 100, "AcDbDictionary", 281, 1);
        add(3, "Normal", 350, normalPlotStyle, 100, "AcDbDictionaryWithDefault", 340, normalPlotStyle);
        add(0, "ACDBPLACEHOLDER", 5, normalPlotStyle, 330, plotStyles, 0, "ENDSEC");
    }

    /// What is nearly black takes its layer's colour, which CAD programs show white on a dark screen.
    void beginEntity(std::string_view type, DrawingLayer layer, Colour colour) {
        add(0, type, 5, nextHandle(), 330, modelSpace, 100, "AcDbEntity", 8, dxfLayers.at(size_t(layer)).name);
        if (std::max({colour.srgb.r, colour.srgb.g, colour.srgb.b}) > 50)
            add(420, colour.srgb.r << 16 | colour.srgb.g << 8 | colour.srgb.b);
    }

    void writeLine(const DrawnLine& line) {
        if (line.points.size() < 2)
            return;
        beginEntity("LWPOLYLINE", line.layer, line.colour);
        if (line.pattern != dxfLayers.at(size_t(line.layer)).pattern)
            add(6, dxfLineTypes.at(size_t(line.pattern)));
        constexpr int dashesRunOn = 128; // Past corners, so that a curve of short pieces shows them.
        add(370, dxfLineWeight(line.weight), 100, "AcDbPolyline", 90, line.points.size());
        add(70, int(line.isClosed) | (line.pattern == LinePattern::Solid ? 0 : dashesRunOn));
        if (line.elevation)
            add(38, *line.elevation);
        for (const glm::dvec2& point : line.points)
            add(10, point);
    }

    /// A hatch is filled by parity, which is the same as by winding for loops that do not overlap.
    void writeArea(const DrawnArea& area) {
        const auto isLoop = [](const std::vector<glm::dvec2>& loop) { return loop.size() > 2; };
        if (std::ranges::none_of(area.loops, isLoop))
            return;
        beginEntity("HATCH", area.layer, area.colour);
        add(370, dxfLineWeight(0.13), 100, "AcDbHatch", 10, glm::dvec2(0), 30, 0.0, 210, 0.0, 220, 0.0, 230, 1.0);
        add(2, area.hatchSpacing ? "_USER" : "SOLID", 70, int(!area.hatchSpacing), 71, 0);
        add(91, std::ranges::count_if(area.loops, isLoop));
        for (const std::vector<glm::dvec2>& loop : area.loops)
            if (isLoop(loop)) {
                add(92, 2, 72, 0, 73, 1, 93, loop.size());
                for (const glm::dvec2& point : loop)
                    add(10, point);
                add(97, 0);
            }
        add(75, 0, 76, int(!area.hatchSpacing));
        if (area.hatchSpacing) {
            const double spacing = *area.hatchSpacing * m_millimetre;
            const glm::dvec2 base = std::ranges::find_if(area.loops, isLoop)->front();
            add(52, 45.0, 41, spacing, 77, 0, 78, 1, 53, 45.0, 43, base.x, 44, base.y);
            add(45, -spacing / std::numbers::sqrt2, 46, spacing / std::numbers::sqrt2, 79, 0);
        }
        add(98, 0);
    }

    void writeText(const DrawnText& text) {
        constexpr double capitalShare = 0.72; // Of the em; DXF gives the height of capitals.
        beginEntity("TEXT", text.layer, text.colour);
        add(100, "AcDbText", 10, text.position, 30, 0.0, 40, capitalShare * text.height * m_millimetre);
        add(1, dxfPlainText(text.text), 50, text.turn, 72, std::lround(2 * std::clamp(text.anchor, 0.0, 1.0)));
        add(11, text.position, 31, 0.0, 100, "AcDbText");
    }

    double m_millimetre;
    OutputFile& m_file;
    int m_decimals; ///< Enough for a tenth of a micrometre of paper.
    std::string m_text;
    size_t m_handle = 16;
    std::string m_table; ///< The handle of the one being written.
};

} // namespace

void writeDxf(const Drawing& drawing, double metresPerUnit, double unitsPerMillimetre, OutputFile& file) {
    DxfWriter(unitsPerMillimetre, file).write(drawing, metresPerUnit);
}

} // namespace oriel
