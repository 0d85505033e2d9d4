#pragma once

#include "core/import/formats/ply_values.h"

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

namespace oriel::ply {

/// One element's values, by property. One more scalar, always 0, stands for properties that are not there.
struct Row {
    std::vector<double> scalars;
    std::vector<std::vector<double>> lists;

    explicit Row(const Element& element) : scalars(element.properties.size() + 1), lists(scalars.size()) {}

    template <class Values>
    void read(const Element& element, Values& values) {
        size_t index = 0;
        for (const Property& property : element.properties) {
            scalars[index] = values.next(property.countType.value_or(property.type));
            if (property.countType) {
                if (!(scalars[index] >= 0 && scalars[index] <= double(values.bytesLeft())))
                    throw CutOff();
                lists[index].resize(size_t(scalars[index]));
                for (double& entry : lists[index])
                    entry = values.next(property.type);
            }
            ++index;
        }
        values.endElement();
    }

    glm::dvec3 triple(const std::array<size_t, 3>& at) const {
        return {scalars[at[0]], scalars[at[1]], scalars[at[2]]};
    }
};

/// Collects an element's colours. Floats run to 1, unless any is larger.
class Colours {
public:
    explicit Colours(const Element& element)
        : m_at{element.find({"red", "diffuse_red", "r"}), element.find({"green", "diffuse_green", "g"}),
               element.find({"blue", "diffuse_blue", "b"})},
          m_isPresent(std::ranges::max(m_at) < element.properties.size()),
          m_type(m_isPresent ? element.properties[m_at[0]].type : Type::Uint8) {}

    bool isPresent() const { return m_isPresent; }

    void add(const Row& row) {
        if (m_isPresent && m_type == Type::Uint8)
            m_bytes.push_back(packed(row.triple(m_at)));
        else if (m_isPresent)
            m_wide.emplace_back(row.triple(m_at));
    }

    std::vector<glm::u8vec4> take() {
        float largest = 0;
        for (const glm::vec3 colour : m_wide)
            largest = std::max({largest, colour.r, colour.g, colour.b});
        const float full = m_type >= Type::Float && largest < 1.5F ? 1 : (largest > 255 ? 65535 : 255);
        for (const glm::vec3 colour : m_wide)
            m_bytes.push_back(packed(colour * (255 / full)));
        return std::move(m_bytes);
    }

private:
    static glm::u8vec4 packed(glm::vec3 colour) {
        return {glm::u8vec3(glm::min(glm::vec3(255), glm::max(glm::vec3(0), colour)) + 0.5F), 255};
    }

    std::array<size_t, 3> m_at;
    bool m_isPresent;
    Type m_type;
    std::vector<glm::u8vec4> m_bytes;
    std::vector<glm::vec3> m_wide;
};

} // namespace oriel::ply
