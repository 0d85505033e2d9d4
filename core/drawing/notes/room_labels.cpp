#include "core/drawing/notes/building_notes.h"
#include "core/scene/query/queries.h"
#include "core/view/building_views.h"

#include <numbers>

namespace oriel {
namespace {

/// A cut this little above a storey's level is still that of its rooms; floors have steps and screeds.
constexpr double unevenFloor = 0.5; // Metres.

std::vector<PlacedRoom> roomsCutAt(const Stage& stage, double height) {
    const glm::dvec3 up = upVector(stage.upAxis());
    std::vector<PlacedRoom> rooms = roomsOf(stage);
    if (rooms.empty())
        return rooms;
    const std::map<double, std::string> storeys = storeysByHeight(stage);
    std::erase_if(rooms, [&](const PlacedRoom& room) {
        const double floor = glm::dot(up, room.standpoint);
        const auto above = storeys.upper_bound(floor + unevenFloor / stage.metresPerUnit());
        return height < floor || height > room.bounds.reach(up) || (above != storeys.end() && above->first <= height);
    });
    return rooms;
}

/// In square metres or square feet, whatever the unit of lengths.
std::string floorAreaText(const PlacedRoom& room, const MarkStyle& style, const Stage& stage) {
    const std::optional<Unit> own = unitOfSize(stage.metresPerUnit());
    const bool isImperial = style.unit ? *style.unit >= MarkUnit::Inch : own == Unit::Inch || own == Unit::Foot;
    const double side = std::sqrt(room.squareMetres) / stage.metresPerUnit();
    return MeasureFormat({isImperial ? MarkUnit::Foot : MarkUnit::Metre, isImperial ? 1 : 2}, stage)
        .valueOf({MarkKind::Area, {{{0, 0, 0}}, {{side, 0, 0}}, {{side, side, 0}}, {{0, side, 0}}}});
}

/// In two lines, at the space nearest to its middle.
Texts brokenName(const std::string& name) {
    const size_t before = name.rfind(' ', name.size() / 2);
    const size_t after = name.find(' ', name.size() / 2);
    const bool takesAfter = before == std::string::npos || after - name.size() / 2 < name.size() / 2 - before;
    const size_t space = takesAfter ? after : before;
    return space == std::string::npos ? Texts{name} : Texts{name.substr(0, space), name.substr(space + 1)};
}

struct RoomLabel {
    Texts lines; ///< The last is the area.
    double height;
    double turn = 0;

    std::vector<DrawnText> around(glm::dvec2 centre) const {
        const glm::dvec2 up = turn == 0 ? glm::dvec2(0, 1) : glm::dvec2(-1, 0);
        std::vector<DrawnText> texts;
        for (size_t line = 0; line < lines.size(); ++line)
            texts.push_back({DrawingLayer::Text, lines[line],
                             centre + up * height * (0.6 * double(lines.size() - 1) - 1.2 * double(line) - 0.3),
                             line + 1 == lines.size() ? 0.85 * height : height, 0.5, turn});
        return texts;
    }
    Box boundsAround(glm::dvec2 centre) const {
        Box bounds;
        for (const DrawnText& text : around(centre))
            bounds.add(NoteSheet::boundsOf(text));
        return bounds;
    }
};

class RoomLabeller {
public:
    RoomLabeller(const BuildingSight& building, NoteSheet& sheet) : m_walls(building.walls), m_sheet(sheet) {}

    using IsTaken = std::function<bool(glm::dvec2 onPaper)>;

    /// Clear of stairs, doors and furniture if it can be. Within the room if any form of the label fits there, and else
    /// at the nearest free place with a leader.
    void add(const std::string& name, const std::string& area, glm::dvec2 standpoint, const Box& room,
             const IsTaken& isTaken) {
        Texts broken = brokenName(name);
        broken.push_back(area);
        const double full = NoteSheet::textHeight;
        const double small = 0.72 * full;
        const auto coversThings = [&](const Box& text) {
            const Box bounds{text.min - glm::dvec3(0.5, 0.5, 0), text.max + glm::dvec3(0.5, 0.5, 0)};
            for (int probe = 0; probe < 15; ++probe)
                if (isTaken(glm::mix(glm::dvec2(bounds.min), glm::dvec2(bounds.max),
                                     glm::dvec2(glm::ivec2(probe % 5, probe / 5)) / glm::dvec2(4, 2))))
                    return true;
            return m_sheet.meetsSymbol(bounds);
        };
        for (const bool avoidsThings : {true, false})
            for (const RoomLabel& label :
                 {RoomLabel{{name, area}, full}, RoomLabel{broken, full}, RoomLabel{broken, small},
                  RoomLabel{{name, area}, small}, RoomLabel{{name, area}, small, 90}})
                if (const auto centre = placeNear(label, standpoint, room.diagonal() / 2, [&](const Box& bounds) {
                        return glm::clamp(bounds.min, room.min, room.max) == bounds.min &&
                               glm::clamp(bounds.max, room.min, room.max) == bounds.max && isClearOfWalls(bounds) &&
                               !crossesWall(standpoint, bounds.centre()) && !(avoidsThings && coversThings(bounds));
                    }))
                    return write(label, *centre);

        const RoomLabel label{broken, small};
        std::optional<glm::dvec2> centre;
        for (double reach = 15; !centre && reach <= 60; reach *= 2)
            centre = placeNear(label, standpoint, reach, [&](const Box& bounds) { return isClearOfWalls(bounds); });
        for (double reach = 30; !centre; reach *= 2)
            centre = placeNear(label, standpoint, reach, [](const Box&) { return true; });
        const Box bounds = label.boundsAround(*centre);
        if (const glm::dvec2 nearest = glm::clamp({standpoint, 0}, bounds.min, bounds.max); nearest != standpoint) {
            m_sheet.addLine({standpoint, nearest});
            m_sheet.addLoop(arcAround(standpoint, 0.3, 0, 360), true);
        }
        write(label, *centre);
    }

private:
    std::optional<glm::dvec2> placeNear(const RoomLabel& label, glm::dvec2 wanted, double reach, auto suits) const {
        constexpr int rings = 16;
        const Box around = label.boundsAround({0, 0});
        for (int ring = 0; ring <= rings; ++ring)
            for (int step = 0; step < std::max(1, 8 * std::min(ring, 2)); ++step) {
                const double angle = step * std::numbers::pi / (4 * std::clamp(ring, 1, 2));
                const glm::dvec3 centre(wanted + reach * ring / rings * glm::dvec2(std::cos(angle), std::sin(angle)),
                                        0);
                if (const Box bounds{around.min + centre, around.max + centre}; suits(bounds) && m_sheet.isFree(bounds))
                    return glm::dvec2(centre);
            }
        return std::nullopt;
    }

    bool crossesWall(glm::dvec2 from, glm::dvec2 to) const {
        StretchSet covered;
        m_walls.addCovered({from, to}, 0, covered);
        return !covered.stretches.empty();
    }

    bool isClearOfWalls(const Box& bounds) const {
        constexpr std::array<std::pair<int, int>, 5> sidesAndDiagonal = {{{0, 1}, {1, 3}, {3, 2}, {2, 0}, {0, 3}}};
        return std::ranges::none_of(sidesAndDiagonal, [&](std::pair<int, int> side) {
            return crossesWall(bounds.corner(side.first), bounds.corner(side.second));
        });
    }

    void write(const RoomLabel& label, glm::dvec2 centre) {
        for (DrawnText& text : label.around(centre))
            m_sheet.addText(std::move(text));
    }

    RegionCover m_walls;
    NoteSheet& m_sheet;
};

} // namespace

void addRoomLabels(const BuildingSight& building, const MarkStyle& style, NoteSheet& sheet) {
    if (!building.cutHeight)
        return;
    const Stage& stage = *building.frame.stage;
    std::vector<PlacedRoom> rooms = roomsCutAt(stage, *building.cutHeight);
    // Large rooms have their places first, and so no other room's label strays into the middle of one.
    std::ranges::stable_sort(rooms, std::greater(), &PlacedRoom::squareMetres);
    RoomLabeller labeller(building, sheet);
    for (const PlacedRoom& room : rooms) {
        const glm::dvec2 standpoint = sheet.place(room.standpoint).value();
        Box bounds;
        for (int corner = 0; corner < 8; ++corner)
            bounds.add({sheet.place(room.bounds.corner(corner)).value(), 0});
        const auto isTaken = [&](glm::dvec2 onPaper) {
            const glm::dvec3 up = upVector(stage.upAxis());
            const double height = *building.cutHeight - glm::dot(up, room.standpoint);
            const glm::dvec3 aside = building.frame.camera.placement.axes() *
                                     glm::dvec3((onPaper - standpoint) * sheet.unitsPerMillimetre(), 0);
            return castRay(stage, {.origin = room.standpoint + aside + up * height,
                                   .direction = -up,
                                   .farthest = height - 0.1 / stage.metresPerUnit(),
                                   .asDrawn = false})
                .has_value();
        };
        if (sheet.holds(standpoint) && !building.isCutAwaySideways(room.standpoint))
            labeller.add(room.name, floorAreaText(room, style, stage), standpoint, bounds, isTaken);
    }
}

} // namespace oriel
