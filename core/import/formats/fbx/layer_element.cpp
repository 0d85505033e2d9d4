#include "core/import/formats/fbx/layer_element.h"

#include <map>

namespace oriel::fbx {

LayerElement::LayerElement(const Record& record, std::string_view values, std::string_view indices, size_t width)
    : m_width(width) {
    static const std::map<std::string_view, Mapping> mappings = {
        {"ByPolygonVertex", Mapping::ByCorner}, {"ByPolygon", Mapping::ByPolygon},    {"ByVertice", Mapping::ByPoint},
        {"ByVertex", Mapping::ByPoint},         {"ByControlPoint", Mapping::ByPoint}, {"AllSame", Mapping::AllSame}};
    const auto mapping = mappings.find(record["MappingInformationType"].text());
    if (mapping == mappings.end())
        return;
    m_mapping = mapping->second;
    m_values = record[values].numbers();
    if (!indices.empty() && record["ReferenceInformationType"].text() != "Direct")
        m_indices = record[indices].integers();
}

const double* LayerElement::at(Corner corner) const {
    if (empty())
        return nullptr;
    size_t entry = std::array{corner.index, corner.polygon, corner.point, 0U}[size_t(m_mapping)];
    if (!m_indices.empty()) {
        if (entry < m_indices.size() && m_indices[entry] < 0)
            return nullptr;
        entry = entry < m_indices.size() ? size_t(m_indices[entry]) : m_values.size();
    }
    if ((entry + 1) * m_width <= m_values.size())
        return &m_values[entry * m_width];
    m_fellShort = true;
    return nullptr;
}

std::vector<const Record*> layerElements(const Record& mesh, std::string_view name) {
    std::vector<const Record*> elements;
    for (const Record& child : mesh.children)
        if (child.name == name)
            elements.push_back(&child);
    std::ranges::stable_sort(elements, {}, [](const Record* each) { return std::max(0.0, each->number()); });
    return elements;
}

} // namespace oriel::fbx
