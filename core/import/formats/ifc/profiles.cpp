#include "core/import/formats/ifc/profiles.h"

#include "core/import/formats/ifc/placement.h"

namespace oriel::ifc {
namespace {

struct Corner {
    double x = 0;
    double y = 0;
    double radius = 0;
};
using Corners = std::vector<Corner>;

/// Completes a symmetric outline by running back along its mirror image.
Corners withMirrorImage(Corners half, double xSign, double ySign) {
    for (size_t index = half.size(); index-- > 0;)
        half.push_back({half[index].x * xSign, half[index].y * ySign, half[index].radius});
    return half;
}

/// The standard shapes. Each is centred on its box, and its sizes are attributes 3 and up.
class StandardProfile {
public:
    StandardProfile(const Value& profile, const Modelling& modelling) : m_profile(profile), m_modelling(modelling) {}

    std::vector<Polyline> rings() const {
        if (m_profile.is("IFCRECTANGLEPROFILEDEF", "IFCROUNDEDRECTANGLEPROFILEDEF"))
            return {rectangle(0, optional(5))};
        if (m_profile.is("IFCRECTANGLEHOLLOWPROFILEDEF"))
            return {rectangle(0, optional(7)), rectangle(size(5), optional(6))};
        if (m_profile.is("IFCCIRCLEPROFILEDEF"))
            return {ellipse(size(3), size(3))};
        if (m_profile.is("IFCCIRCLEHOLLOWPROFILEDEF")) {
            const double inner = std::max(size(3) - size(4), 0.0);
            return {ellipse(size(3), size(3)), ellipse(inner, inner)};
        }
        if (m_profile.is("IFCELLIPSEPROFILEDEF"))
            return {ellipse(size(3), size(4))};
        return {outline(corners())};
    }

private:
    double size(size_t attribute) const { return m_profile[attribute].number(); }
    double optional(size_t attribute) const { return m_profile[attribute].numberOr(0); }
    double slope(size_t attribute) const { return std::tan(optional(attribute) * m_modelling.units.radians); }

    Polyline outline(const Corners& corners) const {
        Polyline points;
        std::vector<double> radii;
        for (const Corner& corner : corners) {
            points.emplace_back(corner.x, corner.y, 0);
            radii.push_back(corner.radius);
        }
        return rounded(points, radii, m_modelling);
    }

    Polyline ellipse(double x, double y) const {
        return ellipseOf(x, y, m_modelling.chords(std::max({size(3), x, y}), fullTurn));
    }

    Polyline rectangle(double inset, double radius) const {
        const double x = std::max(size(3) / 2 - inset, 0.0);
        const double y = std::max(size(4) / 2 - inset, 0.0);
        return outline({{-x, -y, radius}, {x, -y, radius}, {x, y, radius}, {-x, y, radius}});
    }

    Corners corners() const {
        if (m_profile.is("IFCISHAPEPROFILEDEF", "IFCASYMMETRICISHAPEPROFILEDEF"))
            return iShape();
        if (m_profile.is("IFCLSHAPEPROFILEDEF"))
            return lShape();
        if (m_profile.is("IFCTSHAPEPROFILEDEF"))
            return tShape();
        if (m_profile.is("IFCUSHAPEPROFILEDEF"))
            return uShape();
        if (m_profile.is("IFCCSHAPEPROFILEDEF"))
            return cShape();
        if (m_profile.is("IFCZSHAPEPROFILEDEF"))
            return zShape();
        if (!m_profile.is("IFCTRAPEZIUMPROFILEDEF"))
            refuse(m_profile);
        // Its top may reach beyond its base at either end.
        const double x = (std::min(size(6), 0.0) + std::max(size(6) + size(4), size(3))) / 2;
        const double y = size(5) / 2;
        return {{-x, -y}, {size(3) - x, -y}, {size(6) - x + size(4), y}, {size(6) - x, y}};
    }

    Corners iShape() const {
        struct Flange {
            double halfWidth, thickness, fillet, edgeRadius, slope;
        };
        const bool isEven = m_profile.is("IFCISHAPEPROFILEDEF");
        // IFC 2x3 has only twelve attributes, and the last is a centre of gravity.
        const bool hasEdges = m_profile[12] || m_profile[13];
        const Flange bottom{size(3) / 2, size(6), optional(7),
                            isEven     ? optional(8)
                            : hasEdges ? optional(11)
                                       : 0,
                            slope(isEven ? 9 : 12)};
        const Flange top =
            isEven ? bottom
                   : Flange{size(8) / 2, m_profile[9].numberOr(size(6)), optional(10), optional(13), slope(14)};
        const double y = size(4) / 2;
        const double web = size(5) / 2;
        const auto rise = [&](const Flange& flange) { return flange.slope * (flange.halfWidth - web) / 2; };
        return withMirrorImage({{bottom.halfWidth, -y},
                                {bottom.halfWidth, bottom.thickness - y - rise(bottom), bottom.edgeRadius},
                                {web, bottom.thickness - y + rise(bottom), bottom.fillet},
                                {web, y - top.thickness - rise(top), top.fillet},
                                {top.halfWidth, y - top.thickness + rise(top), top.edgeRadius},
                                {top.halfWidth, y}},
                               -1, 1);
    }

    Corners lShape() const {
        const double y = size(3) / 2;
        const double x = m_profile[4].numberOr(size(3)) / 2;
        const double leg = size(5);
        return {{-x, -y},
                {x, -y},
                {x, leg - y - slope(8) * x, optional(7)},
                {leg - x + slope(8) * (y - leg), leg - y + slope(8) * (x - leg), optional(6)},
                {leg - x - slope(8) * y, y, optional(7)},
                {-x, y}};
    }

    Corners tShape() const {
        const double y = size(3) / 2;
        const double x = size(4) / 2;
        const double web = size(5) / 2;
        const double underside = y - size(6);
        return withMirrorImage({{web - slope(10) * y, -y, optional(9)},
                                {web + slope(10) * underside, underside - slope(11) * (x / 2 - web), optional(7)},
                                {x, underside + slope(11) * x / 2, optional(8)},
                                {x, y}},
                               -1, 1);
    }

    Corners uShape() const {
        const double y = size(3) / 2;
        const double x = size(4) / 2;
        return withMirrorImage({{-x, -y},
                                {x, -y},
                                {x, size(6) - y - slope(9) * x, optional(8)},
                                {size(5) - x, size(6) - y + slope(9) * (x - size(5)), optional(7)}},
                               1, -1);
    }

    Corners cShape() const {
        const double y = size(3) / 2;
        const double x = size(4) / 2;
        const double wall = size(5);
        const double inner = optional(7);
        const double outer = inner > 0 ? inner + wall : 0;
        return withMirrorImage({{-x, -y, outer},
                                {x, -y, outer},
                                {x, size(6) - y},
                                {x - wall, size(6) - y},
                                {x - wall, wall - y, inner},
                                {wall - x, wall - y, inner}},
                               1, -1);
    }

    Corners zShape() const {
        const double y = size(3) / 2;
        const double web = size(5) / 2;
        const double x = size(4) - web;
        Corners corners = {{-web, -y}, {x, -y}, {x, size(6) - y, optional(8)}, {web, size(6) - y, optional(7)}};
        for (size_t index = 0; index < 4; ++index)
            corners.push_back({-corners[index].x, -corners[index].y, corners[index].radius});
        return corners;
    }

    Value m_profile;
    const Modelling& m_modelling;
};

double doubledArea(const Polyline& ring) {
    double area = 0;
    for (size_t index = 2; index < ring.size(); ++index)
        area += glm::cross(ring[index - 1] - ring[0], ring[index] - ring[0]).z;
    return area;
}

Region movedRegion(Region region, const glm::dmat4& change, const Modelling& modelling) {
    for (Polyline& ring : region.rings)
        for (glm::dvec3& point : ring)
            point = transformed(change, point);
    return region.isOpen ? region : regionFrom(region.rings, modelling);
}

} // namespace

Polyline ellipseOf(double halfWidth, double halfHeight, size_t corners) {
    Polyline ring;
    for (size_t step = 0; step < corners; ++step) {
        const double angle = fullTurn * double(step) / double(corners);
        ring.emplace_back(halfWidth * std::cos(angle), halfHeight * std::sin(angle), 0);
    }
    return ring;
}

Region regionFrom(std::vector<Polyline> rings, const Modelling& modelling) {
    Region region;
    for (Polyline& written : rings) {
        Polyline ring = withoutRepeats(std::move(written), modelling.tolerance() / 4, true);
        const double area = doubledArea(ring);
        if (!(std::abs(area) > 0) && region.rings.empty())
            throw Error("a profile has no area");
        if (!(std::abs(area) > 0))
            continue;
        if ((area > 0) != region.rings.empty())
            std::reverse(ring.begin() + 1, ring.end());
        region.rings.push_back(std::move(ring));
    }
    return region;
}

std::vector<Region> regionsOf(const Value& profile, Modelling& modelling) {
    const Modelling::Nested nested(modelling);
    if (profile.is("IFCARBITRARYCLOSEDPROFILEDEF", "IFCARBITRARYPROFILEDEFWITHVOIDS")) {
        std::vector<Polyline> rings = {curveOf(profile[2], modelling).points};
        for (const Value& hole : profile[3].items())
            rings.push_back(curveOf(hole, modelling).points);
        return {regionFrom(std::move(rings), modelling)};
    }
    if (profile.is("IFCARBITRARYOPENPROFILEDEF", "IFCCENTERLINEPROFILEDEF")) {
        const Polyline line = withoutRepeats(curveOf(profile[2], modelling).points, modelling.tolerance(), false);
        if (!profile[3])
            return {{{line}, true}};
        Polyline ring = offsetLine(line, -profile[3].number() / 2);
        const Polyline left = offsetLine(line, profile[3].number() / 2);
        ring.insert(ring.end(), left.rbegin(), left.rend());
        return {regionFrom({ring}, modelling)};
    }
    std::vector<Region> regions;
    if (profile.is("IFCCOMPOSITEPROFILEDEF")) {
        for (const Value& part : profile[2].items())
            std::ranges::move(regionsOf(part, modelling), std::back_inserter(regions));
    } else if (profile.is("IFCDERIVEDPROFILEDEF", "IFCMIRROREDPROFILEDEF")) {
        glm::dmat4 change = transformationOf(profile.is("IFCDERIVEDPROFILEDEF") ? profile[3] : Value());
        if (profile.is("IFCMIRROREDPROFILEDEF"))
            change[0] = -change[0];
        for (Region& region : regionsOf(profile[2], modelling))
            regions.push_back(movedRegion(std::move(region), change, modelling));
    } else {
        Region region{StandardProfile(profile, modelling).rings()};
        regions.push_back(movedRegion(std::move(region), frameOf(profile[2]), modelling));
    }
    return regions;
}

} // namespace oriel::ifc
