#include "core/view/map_layers.h"

#include "core/params/bind.h"

namespace oriel {

Texts namesOf(SpotHeights) {
    return {"off", "marks", "all"};
}

Texts namesOf(MapSurface) {
    return {"top", "ground"};
}

Fields MapLayers::fields() {
    return {
        field(contours, {"contours", "Contours", "", "Draws lines of equal height on an orthographic top view."}),
        field(contourInterval, {"contour-interval", "Interval", "length",
                                "The height between contours; automatic suits the relief.", Limits::above(0)})
            .ofLengths()
            .onlyIf({[this] { return contours; }, "--contours", true}),
        field(spotHeights, {"spot-heights", "Spot heights", "",
                            "Writes heights on an orthographic top view: at pins and height marks, or also at tops, "
                            "hollows and even steps."}),
        field(surface, {"cloud-surface", "Surface", "",
                        "The points of a cloud that heights are taken from. Automatic is the ground for contours "
                        "and spot heights, where points are classed so, and the top for --heights."})
            .seldomChanged(),
        field(coordinateGrid, {"coordinate-grid", "Coordinate grid", "",
                               "Draws a grid of eastings and northings on an orthographic top view."}),
        field(coordinateSpacing, {"coordinate-interval", "Grid spacing", "length",
                                  "Between the lines of the coordinate grid.", Limits::above(0)})
            .ofLengths()
            .onlyIf({[this] { return coordinateGrid; }, "--coordinate-grid", true}),
        field(sectionLine, {"section-line", "Section line", "X1,Y1,X2,Y2",
                            "Cuts along a line on the plan and looks square at the cut, with the first end on the "
                            "left, a datum line and the ends' coordinates. Where y is up, Y is −z."})
            .ofLengths(),
        field(datum, {"section-datum", "Datum", "length", "The height of a section's datum line."})
            .ofLengths()
            .onlyIf({[this] { return sectionLine.has_value(); }, "--section-line", true})};
}

} // namespace oriel
