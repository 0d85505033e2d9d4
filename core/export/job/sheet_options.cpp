#include "core/export/job/sheet_options.h"

#include "core/params/bind.h"

#include <cmath>

namespace oriel {
namespace {

/// A name may hold an equals sign, and a value never does.
struct NameAndValue {
    std::string name;
    std::string_view value;

    explicit NameAndValue(std::string_view text) {
        if (const size_t equals = text.rfind('='); equals != std::string_view::npos) {
            name = text.substr(0, equals);
            value = text.substr(equals + 1);
        }
    }

    /// Empty if any is out of bounds.
    Numbers numbers() const {
        const Numbers all = parseNumbers(value).value_or(Numbers());
        return std::ranges::all_of(all, [](double number) { return Limits().allows(number); }) ? all : Numbers();
    }
};

} // namespace

Texts namesOf(SheetArrangement) {
    return {"packed", "first-angle", "third-angle", "cross"};
}

std::optional<ViewScale> ViewScale::parse(std::string_view text) {
    const NameAndValue entry(text);
    const auto scale = PlanScale::parse(entry.value);
    return scale ? std::optional(ViewScale{entry.name, *scale}) : std::nullopt;
}

std::string ViewScale::text() const {
    return view + "=" + scale.text();
}

std::optional<ViewPlace> ViewPlace::parse(std::string_view text) {
    const NameAndValue entry(text);
    Numbers numbers = entry.numbers();
    if (numbers.size() == 2)
        numbers.push_back(1);
    if (numbers.size() != 3 || !Limits{1, 1000}.allows(numbers[2]) || numbers[2] != std::floor(numbers[2]))
        return std::nullopt;
    return ViewPlace{entry.name, {numbers[0], numbers[1]}, int(numbers[2])};
}

std::string ViewPlace::text() const {
    return view + "=" + formatNumbers(Numbers{corner.x, corner.y, double(page)});
}

std::optional<ViewCrop> ViewCrop::parse(std::string_view text) {
    const NameAndValue entry(text);
    const Numbers edges = entry.numbers();
    if (edges.size() != 4 || edges[0] >= edges[2] || edges[3] >= edges[1])
        return std::nullopt;
    return ViewCrop{entry.name, {edges[0], edges[3]}, {edges[2], edges[1]}};
}

std::string ViewCrop::text() const {
    return view + "=" + formatNumbers(Numbers{min.x, max.y, max.x, min.y});
}

Fields SheetOptions::fields() {
    return {
        field(arrangement, {"sheet", "Arrangement", "",
                            "Puts the views together on pages: packed by their sizes, aligned in first or third angle, "
                            "or as the cross of a tablet. PDF and SVG are packed by default."}),
        field(showsFinds, {"finds", "Each model is a find", "",
                           "Draws each model by itself, numbered and at one scale, with a table of sizes. A folder in "
                           "place of the models implies it."}),
        field(tableFile, {"size-table", "Table of sizes", "FILE",
                          "The .csv file for the finds' sizes. Automatic is the output's name with -sizes.csv; empty "
                          "writes none."})
            .ofOutputFile({".csv"})
            .onlyIf({[this] { return showsFinds; }, "--finds, or a folder of finds", true}),
        suggesting(field(cropTo, {"crop-to", "Crop to", "NODE",
                                  "Crops each true-scale view that has no box to a part, or with the word building to "
                                  "all but the terrain."}),
                   {"building"}),
        field(hasTitleBlock, {"title-block", "Title block", "",
                              "A border and a title block on each page. Automatic is on for a building model, and with "
                              "a project, sheet number, author or date."}),
        field(project, {"sheet-project", "Project", "TEXT", "For the title block; without it, the model's name."}),
        field(title,
              {"sheet-title", "Title", "TEXT", "Of the sheet; without it, the name of its views or of the model."}),
        field(number, {"sheet-number", "Sheet number", "TEXT",
                       "Of the first page, such as A-101; further pages count on from it."}),
        field(author, {"sheet-author", "Author", "TEXT", "Who drew it, for the title block."}),
        field(date, {"sheet-date", "Date", "TEXT", "For the title block, as it is typed."}),
        field(credit,
              {"sheet-credit", "Credit", "TEXT", "A line at the foot of each page, such as the model's licence."}),
        field(margin, {"sheet-margin",
                       "Margin",
                       "mm",
                       "Blank paper around a sheet. Automatic is 10 on a usual paper, and else 5.",
                       {0, 500}})
            .seldomChanged(),
        field(scales, {"view-scale", "View's scale", "NAME=RATIO", "Gives one view of a sheet a scale of its own."}),
        field(places, {"view-place", "View's place", "NAME=X,Y,PAGE",
                       "Moves a view or a find of a sheet: its top-left corner, in millimetres from the page's."}),
        field(crops, {"view-crop", "View's crop", "NAME=LEFT,TOP,RIGHT,BOTTOM",
                      "Crops one true-scale view. The edges are the model's coordinates along the view's right and "
                      "up, as in a DXF file."})};
}

} // namespace oriel
