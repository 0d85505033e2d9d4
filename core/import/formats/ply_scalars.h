#pragma once

#include "core/import/formats/ply_rows.h"
#include "core/import/formats/scans/cloud.h"

#include <algorithm>

namespace oriel::ply {

/// Collects the properties of vertices that have no other meaning, such as a scanner's intensity.
class ScalarProperties {
public:
    explicit ScalarProperties(const Element& element) {
        constexpr size_t mostFields = 32;
        const auto otherMeanings = split("x y z w nx ny nz normal_x normal_y normal_z u v s t texture_u texture_v "
                                         "texture_s texture_t red green blue alpha r g b a diffuse_red diffuse_green "
                                         "diffuse_blue diffuse_alpha rgb rgba flags",
                                         ' ');
        for (size_t index = 0; index < element.properties.size() && m_at.size() < mostFields; ++index) {
            const Property& property = element.properties[index];
            const std::string name = scans::fieldName(property.name);
            if (property.countType || std::ranges::count(otherMeanings, property.name) > 0 ||
                std::ranges::count(m_fields, name, &MeshData::Scalars::name) > 0)
                continue;
            m_at.push_back(index);
            m_fields.push_back({name, {}});
        }
    }

    void add(const Row& row) {
        for (size_t field = 0; field < m_at.size(); ++field)
            m_fields[field].values.push_back(float(row.scalars[m_at[field]]));
    }

    std::vector<MeshData::Scalars> take() { return std::move(m_fields); }

private:
    std::vector<size_t> m_at;
    std::vector<MeshData::Scalars> m_fields;
};

} // namespace oriel::ply
