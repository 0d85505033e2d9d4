#pragma once

#include "core/export/job/paper.h"
#include "core/params/field.h"

namespace oriel {

enum class SheetArrangement { Packed, FirstAngle, ThirdAngle, Cross };

Texts namesOf(SheetArrangement);

struct ViewScale {
    static constexpr std::string_view syntax = "NAME=RATIO, such as front=1:20";

    std::string view;
    PlanScale scale = {};

    static std::optional<ViewScale> parse(std::string_view text);
    std::string text() const;
    bool operator==(const ViewScale&) const = default;
};

struct ViewPlace {
    static constexpr std::string_view syntax = "NAME=X,Y or NAME=X,Y,PAGE, in millimetres, with pages from 1 to 1000";

    std::string view;
    glm::dvec2 corner{0}; ///< The view's top-left one, in millimetres from the page's.
    int page = 1;

    static std::optional<ViewPlace> parse(std::string_view text);
    std::string text() const;
    bool operator==(const ViewPlace&) const = default;
};

struct ViewCrop {
    static constexpr std::string_view syntax =
        "NAME=LEFT,TOP,RIGHT,BOTTOM, with LEFT less than RIGHT and BOTTOM less than TOP";

    std::string view;
    glm::dvec2 min{0}; ///< On the view's DrawingPlane, as is the next.
    glm::dvec2 max{0};

    static std::optional<ViewCrop> parse(std::string_view text);
    std::string text() const;
    bool operator==(const ViewCrop&) const = default;
};

/// How views become pages.
struct SheetOptions {
    std::optional<SheetArrangement> arrangement = {};
    bool showsFinds = false;
    std::optional<std::string> tableFile = {};
    std::string cropTo = {};
    std::optional<double> margin = {}; ///< Millimetres.
    std::vector<ViewScale> scales = {};
    std::vector<ViewPlace> places = {};
    std::vector<ViewCrop> crops = {};

    std::optional<bool> hasTitleBlock = {};
    std::string project = {};
    std::string title = {};
    std::string number = {};
    std::string author = {};
    std::string date = {};
    std::string credit = {};

    Fields fields();
    bool operator==(const SheetOptions&) const = default;
};

} // namespace oriel
