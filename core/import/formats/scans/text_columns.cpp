#include "core/import/formats/scans/text_columns.h"

#include "core/base/units.h"
#include "core/import/formats/scans/cloud.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace oriel::scans {
namespace {

constexpr size_t mostColumns = 1000;
constexpr size_t mostScalarColumns = 32;

/// What a sample shows of one column.
struct ColumnTraits {
    bool isNumeric = false;
    bool isWhole = true;
    bool showsDecimals = false;
    bool rises = true;
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();
    bool isTaken = false;

    bool isFree() const { return isNumeric && !isTaken; }
};

class ColumnSurvey {
public:
    explicit ColumnSurvey(const RowSample& sample) : m_sample(sample) {
        for (const Cells& row : sample)
            traits.resize(std::min(mostColumns, std::max(traits.size(), row.size())));
        for (size_t column = 0; column < traits.size(); ++column)
            survey(column);
    }

    std::vector<ColumnTraits> traits;

    /// The first three free columns in a row, from `first` on, that all pass.
    template <class Passes>
    std::optional<Columns::Triple> findTriple(size_t first, Passes passes) const {
        for (size_t run = 0; first < traits.size(); ++first)
            if (run = traits[first].isFree() && passes(traits[first]) ? run + 1 : 0; run == 3)
                return Columns::Triple{first - 2, first - 1, first};
        return std::nullopt;
    }

    bool holdsUnitVectors(const Columns::Triple& columns) const {
        const auto isUnit = [&](const Cells& row) {
            const glm::dvec3 vector(valueAt(row, columns[0]), valueAt(row, columns[1]), valueAt(row, columns[2]));
            return std::abs(glm::length(vector) - 1) < 0.02;
        };
        return size_t(std::ranges::count_if(m_sample, isUnit)) * 10 > m_sample.size() * 8;
    }

    void take(const std::optional<Columns::Triple>& columns) {
        for (size_t axis = 0; columns && axis < 3; ++axis)
            traits[(*columns)[axis]].isTaken = true;
    }

    double colourScale(const Columns::Triple& columns) const {
        return std::ranges::all_of(columns, [&](size_t column) { return traits[column].most <= 1; }) &&
                       std::ranges::any_of(columns, [&](size_t column) { return traits[column].most > 0; })
                   ? 255
                   : 1;
    }

private:
    static double valueAt(const Cells& row, size_t column) {
        constexpr double none = std::numeric_limits<double>::quiet_NaN();
        return column < row.size() ? cellNumber(row[column]).value_or(none) : none;
    }

    void survey(size_t column) {
        ColumnTraits& found = traits[column];
        size_t numbers = 0;
        size_t words = 0;
        for (const Cells& row : m_sample) {
            const double value = valueAt(row, column);
            words += column < row.size() && !row[column].empty() && !cellNumber(row[column]) ? 1 : 0;
            if (std::isnan(value))
                continue;
            ++numbers;
            found.isWhole = found.isWhole && value == std::floor(value);
            found.showsDecimals = found.showsDecimals || row[column].find_first_of(".,") != std::string_view::npos;
            found.rises = found.rises && value > found.most;
            found.least = std::min(found.least, value);
            found.most = std::max(found.most, value);
        }
        found.isNumeric = numbers > 0 && numbers >= words;
    }

    const RowSample& m_sample;
};

/// A column's name in lower case and without signs, apart from any unit, as in "Easting (m)" or "x_mm".
struct Heading {
    std::string name;
    double metres = 0;

    explicit Heading(std::string_view cell) {
        std::string text = lowerCase(cell);
        std::ranges::replace_if(
            text, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); }, ' ');
        std::vector<std::string_view> words = split(trimmed(text), ' ');
        if (words.size() > 1)
            metres = metresIn(words.back());
        if (words.size() > 1 && (metres > 0 || words.back() == "deg" || words.back() == "degrees"))
            words.pop_back();
        for (const std::string_view word : words)
            name += word;
        for (const std::string_view filler : {"points", "point", "position", "pos", "coordinate", "coord"})
            if (name.size() == filler.size() + 1)
                name = replaced(name, filler, "");
    }

    static double metresIn(std::string_view unit) {
        if (unit == "ftus" || unit == "usft")
            return 1200.0 / 3937;
        if (unit.starts_with("meter") || unit.starts_with("metre"))
            return 1;
        const bool isWord = !unit.empty() && unit[0] >= 'a';
        return unit == "feet" ? metresPer(Unit::Foot) : (isWord ? parseLength("1" + std::string(unit)).value_or(0) : 0);
    }
};

class Headings {
public:
    explicit Headings(const Cells& header) : m_headings(header.begin(), header.end()) {}

    const Heading& operator[](size_t column) const { return m_headings[column]; }

    /// Each text lists the names of one axis, the best first.
    std::optional<Columns::Triple> find(const std::array<std::string_view, 3>& names) const {
        Columns::Triple columns{};
        for (size_t axis = 0; axis < 3; ++axis) {
            auto found = m_headings.end();
            for (const std::string_view name : split(names[axis], ' '))
                if (found == m_headings.end())
                    found = std::ranges::find(m_headings, name, &Heading::name);
            if (found == m_headings.end())
                return std::nullopt;
            columns[axis] = size_t(found - m_headings.begin());
        }
        return columns;
    }

private:
    std::vector<Heading> m_headings;
};

void addScalar(Columns& columns, size_t column, const std::string& name) {
    const bool isUsable = !name.empty() && std::ranges::count(columns.scalarNames, name) == 0;
    if (columns.scalars.size() == mostScalarColumns)
        return;
    columns.scalars.push_back(column);
    columns.scalarNames.push_back(isUsable ? name : "column " + std::to_string(column + 1));
}

/// Four columns in a row that could all be colour are intensity and colour, unless the last looks like opacity or is
/// written in another way than the first, as CloudCompare writes its scalar fields.
std::optional<Columns::Triple> guessedColour(const ColumnSurvey& survey, bool intensityLeads) {
    for (const double full : {255.0, 1.0, 65535.0}) {
        const auto fits = [&](const ColumnTraits& column) {
            return column.least >= 0 && column.most <= full && (column.isWhole || full == 1);
        };
        const auto first = survey.findTriple(0, fits);
        if (!first)
            continue;
        const auto second = survey.findTriple((*first)[1], fits);
        if (!second || (*second)[0] != (*first)[1])
            return first;
        const ColumnTraits& last = survey.traits[(*second)[2]];
        const bool isOpacity = last.least == last.most && last.most == full && survey.traits[(*first)[0]].least < full;
        const bool isApart = last.showsDecimals && !survey.traits[(*first)[2]].showsDecimals;
        return !intensityLeads && (isOpacity || isApart) ? first : second;
    }
    return std::nullopt;
}

/// How many columns of whole numbers stand before the coordinates: a surveyor's point number, or the row and the
/// column that Faro's exports have. Whole x and y with a height and normals are told by their fourth fraction.
size_t leadingCounters(const std::vector<ColumnTraits>& traits, size_t first) {
    std::string kinds; // A letter for each column: whole, fractional or other.
    for (size_t column = first; column < traits.size(); ++column)
        kinds += !traits[column].isNumeric ? 'o' : (traits[column].showsDecimals ? 'f' : 'w');
    if (kinds.starts_with("wfff") || (kinds.starts_with("wfwf") && traits[first].rises))
        return 1;
    return kinds.starts_with("wwfff") && !kinds.starts_with("wwffff") ? 2 : 0;
}

} // namespace

std::optional<Columns> namedColumns(const Cells& header, const RowSample& sample) {
    constexpr std::string_view heights = "z elevation elev height altitude alt h el hoehe level rl 2";
    const Headings headings(header);
    Columns columns;
    auto position = headings.find({"x easting east e rechtswert 0", "y northing north n hochwert 1", heights});
    if (!position) {
        position = headings.find({"longitude lon long lng", "latitude lat", heights});
        columns.system.isGeographic = true;
    }
    if (!position)
        return std::nullopt;
    ColumnSurvey survey(sample);
    survey.traits.resize(header.size());
    columns.position = *position;
    columns.system.metresAcross = headings[(*position)[0]].metres;
    columns.system.metresUp = headings[(*position)[2]].metres;
    columns.normal = headings.find({"nx normalx normals0", "ny normaly normals1", "nz normalz normals2"});
    columns.colour =
        headings.find({"red r rf colorr colorred", "green g gf colorg colorgreen", "blue b bf colorb colorblue"});
    if (columns.colour)
        columns.colourScale = survey.colourScale(*columns.colour);
    for (const auto& triple : {position, columns.normal, columns.colour})
        survey.take(triple);
    for (size_t column = 0; column < header.size(); ++column) {
        const ColumnTraits& traits = survey.traits[column];
        const bool isPointNumber = column < (*position)[0] && traits.isWhole && traits.rises;
        if (traits.isFree() && !isPointNumber)
            addScalar(columns, column, fieldName(headings[column].name == "i" ? "intensity" : header[column]));
    }
    return columns;
}

std::optional<Columns> guessedColumns(const RowSample& sample, bool intensityLeads) {
    ColumnSurvey survey(sample);
    const auto any = [](const ColumnTraits&) { return true; };
    const auto first = survey.findTriple(0, any);
    if (!first)
        return std::nullopt;
    Columns columns;
    columns.position = *first;
    if (const size_t counters = intensityLeads ? 0 : leadingCounters(survey.traits, (*first)[0]); counters > 0) {
        for (size_t& column : columns.position)
            column += counters;
        columns.doubt = counters == 1
                            ? "its columns have no known names, and were taken as a point's number, x, y and z; if the "
                              "northing comes first, add a first line that names them, such as 'point,y,x,z'"
                            : "its columns have no known names, and were taken as a scan's row and column, x, y and z; "
                              "if that is wrong, add a first line that names them";
    }
    for (size_t column = 0; column <= columns.position[2]; ++column)
        survey.traits[column].isTaken = true;

    const auto isShort = [](const ColumnTraits& column) { return column.least > -1.01 && column.most < 1.01; };
    for (auto triple = survey.findTriple(0, isShort); triple && !columns.normal;
         triple = survey.findTriple((*triple)[1], isShort))
        if (survey.holdsUnitVectors(*triple))
            columns.normal = triple;
    survey.take(columns.normal);
    columns.colour = guessedColour(survey, intensityLeads);
    survey.take(columns.colour);
    if (columns.colour)
        columns.colourScale = survey.colourScale(*columns.colour);
    for (size_t column = 0; column < survey.traits.size(); ++column)
        if (survey.traits[column].isFree())
            addScalar(columns, column, std::string(ScalarField::intensity));
    return columns;
}

} // namespace oriel::scans
