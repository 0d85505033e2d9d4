#include "core/base/text.h"
#include "core/import/formats/readers.h"
#include "core/import/formats/scans/cloud.h"
#include "core/import/formats/scans/coordinate_system.h"
#include "core/import/formats/scans/e57_records.h"
#include "core/import/limits.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace oriel::scans {
namespace {

/// Makes points of one scan's records.
class E57Scan {
public:
    E57Scan(pugi::xml_node scan, E57Records& records) {
        m_position = triple(records, {"cartesianX", "cartesianY", "cartesianZ"});
        m_isSpherical = !m_position[0];
        if (m_isSpherical)
            m_position = triple(records, {"sphericalRange", "sphericalAzimuth", "sphericalElevation"});
        if (!m_position[0])
            throw Error("a scan's points have neither Cartesian nor spherical coordinates");
        m_invalid = records.want(m_isSpherical ? "sphericalInvalidState" : "cartesianInvalidState");
        m_normal = triple(records, {"normalX", "normalY", "normalZ"});
        m_colour = triple(records, {"colorRed", "colorGreen", "colorBlue"});
        m_invalidColour = records.want("isColorInvalid");
        m_invalidIntensity = records.want("isIntensityInvalid");
        for (int channel = 0; m_colour[0] && channel < 3; ++channel)
            findColourRange(scan.child("colorLimits"), channel);
        for (const E57Field& field : records.fields())
            if (!field.isWanted && !isBookkeeping(field.name) && m_scalars.size() < mostScalars &&
                std::ranges::count(m_names, fieldName(field.name)) == 0 && records.want(field.name) == &field) {
                m_scalars.push_back(&field);
                m_names.push_back(fieldName(field.name));
            }
    }

    const Texts& fieldNames() const { return m_names; }

    Batch points(size_t first, size_t end) const {
        Batch batch;
        batch.scalars.resize(m_scalars.size());
        for (size_t record = first; record < end; ++record) {
            if (isSet(m_invalid, record))
                continue;
            const glm::dvec3 position = valueOf(m_position, record);
            batch.positions.push_back(m_isSpherical ? cartesian(position.x, position.y, position.z) : position);
            if (m_normal[0])
                batch.normals.emplace_back(valueOf(m_normal, record));
            if (m_colour[0])
                batch.colours.push_back(isSet(m_invalidColour, record) ? glm::u16vec3(0) : colourOf(record));
            for (size_t field = 0; field < m_scalars.size(); ++field) {
                const bool isMissing = isSet(m_invalidIntensity, record) && m_names[field] == ScalarField::intensity;
                batch.scalars[field].push_back(isMissing ? std::numeric_limits<float>::quiet_NaN()
                                                         : float((*m_scalars[field])[record]));
            }
        }
        return batch;
    }

private:
    using Triple = std::array<const E57Field*, 3>; ///< All null, or none.
    static constexpr size_t mostScalars = 32;

    static Triple triple(E57Records& records, const std::array<const char*, 3>& names) {
        const Triple fields = {records.want(names[0]), records.want(names[1]), records.want(names[2])};
        return fields[0] && fields[1] && fields[2] ? fields : Triple{};
    }

    static glm::dvec3 valueOf(const Triple& fields, size_t record) {
        return {(*fields[0])[record], (*fields[1])[record], (*fields[2])[record]};
    }

    static bool isSet(const E57Field* flag, size_t record) { return flag && (*flag)[record] != 0; }

    static bool isBookkeeping(std::string_view name) {
        return name.starts_with("spherical") || name.starts_with("cartesian") || name.ends_with("Index") ||
               name.ends_with("Invalid") || name == "returnCount" || name == "timeStamp";
    }

    static glm::dvec3 cartesian(double range, double azimuth, double elevation) {
        const double across = range * std::cos(elevation);
        return {across * std::cos(azimuth), across * std::sin(azimuth), range * std::sin(elevation)};
    }

    void findColourRange(pugi::xml_node stated, int channel) {
        const E57Field& field = *m_colour[size_t(channel)];
        std::pair range(e57Number(stated.child((field.name + "Minimum").c_str())),
                        e57Number(stated.child((field.name + "Maximum").c_str())));
        if (!(range.second > range.first) && field.range)
            range = *field.range;
        if (!(range.second > range.first && range.second - range.first < 1e10))
            range = {0, field.isFloat ? 1 : 255};
        m_black[channel] = range.first;
        m_colourScale[channel] = 65535 / (range.second - range.first);
    }

    glm::u16vec3 colourOf(size_t record) const {
        const glm::dvec3 colour = (valueOf(m_colour, record) - m_black) * m_colourScale + 0.5;
        return glm::min(glm::dvec3(65535), glm::max(glm::dvec3(0), colour));
    }

    Triple m_position{};
    Triple m_normal{};
    Triple m_colour{};
    bool m_isSpherical = false;
    const E57Field* m_invalid = nullptr;
    const E57Field* m_invalidColour = nullptr;
    const E57Field* m_invalidIntensity = nullptr;
    glm::dvec3 m_black{0};
    glm::dvec3 m_colourScale{1};
    std::vector<const E57Field*> m_scalars;
    Texts m_names;
};

glm::dmat4 poseOfScan(pugi::xml_node pose) {
    const auto number = [&](const char* part, const char* name) { return e57Number(pose.child(part).child(name)); };
    const glm::dquat turn(number("rotation", "w"), number("rotation", "x"), number("rotation", "y"),
                          number("rotation", "z"));
    const glm::dvec3 place(number("translation", "x"), number("translation", "y"), number("translation", "z"));
    return glm::translate(glm::dmat4(1), place) * glm::mat4_cast(glm::normalize(turn)); // All zeros become no turn.
}

void readE57Scan(const E57Pages& pages, pugi::xml_node element, uint32_t node, SceneBuilder& builder,
                 const std::function<void(double)>& done) {
    constexpr size_t batchLength = 1 << 16;
    E57Records records(element.child("points"));
    if (records.size() == 0)
        return;
    const E57Scan scan(element, records);
    records.loadWanted(pages, [&](double share) { done(0.3 * share); });
    Cloud cloud(scan.fieldNames(), records.size());
    const auto points = [&](size_t batch) {
        return scan.points(batch * batchLength, std::min(records.size(), (batch + 1) * batchLength));
    };
    cloud.read((records.size() - 1) / batchLength + 1, points, [&](double share) {
        done(0.3 + 0.7 * share);
        cloud.offerGlimpse(builder);
    });
    cloud.addTo(builder, node);
}

void readE57Scans(const E57Pages& pages, SceneBuilder& builder) {
    const std::string xml = pages.xml();
    pugi::xml_document document;
    if (const auto parsed = document.load_buffer(xml.data(), xml.size()); !parsed)
        throw Error("it is damaged: its list of scans is not valid XML (" + lowerCase(parsed.description()) + ")");
    const pugi::xml_node root = document.document_element();
    const auto sizeOf = [](pugi::xml_node scan) {
        return std::min<size_t>(scan.child("points").attribute("recordCount").as_ullong(), size_t(1) << 40);
    };
    size_t total = 0;
    for (const pugi::xml_node scan : root.child("data3D").children("vectorChild"))
        total += sizeOf(scan);
    limits::check(total, limits::primitives, "points according to its list of scans");
    if (total == 0)
        throw Error(root.child("images2D").first_child() ? "it holds photographs, but no points"
                                                         : "it holds no points");

    size_t before = 0;
    size_t number = 0;
    for (const pugi::xml_node scan : root.child("data3D").children("vectorChild")) {
        const std::string name = withoutControls(trimmed(scan.child("name").text().get()));
        ++number;
        const uint32_t node =
            builder.addNode(name.empty() ? "Scan " + std::to_string(number) : name, 0, poseOfScan(scan.child("pose")));
        for (const auto& [key, label] : {std::pair("description", "Description"),
                                         {"sensorVendor", "Scanner's maker"},
                                         {"sensorModel", "Scanner"},
                                         {"sensorSerialNumber", "Serial number"}})
            if (const std::string_view value = trimmed(scan.child(key).text().get()); !value.empty())
                builder.scene.nodes[node].properties.push_back({label, withoutControls(value)});
        const auto size = double(sizeOf(scan));
        readE57Scan(pages, scan, node, builder,
                    [&](double share) { builder.progress((double(before) + share * size) / double(total)); });
        before += sizeOf(scan);
    }

    // Well-known text by the standard, but often just a code.
    const std::string_view system = trimmed(root.child("coordinateMetadata").text().get());
    const CoordinateSystem stated = systemOfWkt(system);
    builder.scene.georeference.coordinateSystem =
        withoutControls(stated.name.empty() ? system.substr(0, 200) : stated.name);
    builder.scene.georeference.map.definition = system.substr(0, 1 << 16);
    builder.scene.statesUnits = true;
}

} // namespace
} // namespace oriel::scans

void oriel::readE57(Bytes bytes, SceneBuilder& builder) {
    const Bytes file = std::move(bytes);
    scans::readE57Scans(scans::E57Pages(file.view), builder);
}
