#include "core/import/formats/ifc/relations.h"

namespace oriel::ifc {

void Links::add(const Value& from, const Value& to) {
    const std::vector<Value> targets = to.items();
    for (const Value& source : from.items())
        for (const Value& target : targets)
            if (source.id() != 0 && target.id() != 0)
                m_targets[source.id()].push_back(target);
}

std::span<const Value> Links::of(const Value& entity) const {
    const auto found = m_targets.find(entity.id());
    return found == m_targets.end() ? std::span<const Value>() : found->second;
}

Value Links::first(const Value& entity) const {
    const std::span<const Value> targets = of(entity);
    return targets.empty() ? Value() : targets[0];
}

Relations::Relations(const StepFile& file) {
    const auto link = [&](Links& links, const char* type, size_t from, size_t to) {
        for (const Value& relation : file.all(type))
            links.add(relation[from], relation[to]);
    };
    link(wholeOfPart, "IFCRELAGGREGATES", 5, 4);
    link(containerOfElement, "IFCRELCONTAINEDINSPATIALSTRUCTURE", 4, 5);
    for (const char* type :
         {"IFCRELVOIDSELEMENT", "IFCRELFILLSELEMENT", "IFCRELPROJECTSELEMENT", "IFCRELADHERESTOELEMENT", "IFCRELNESTS"})
        link(hostOfFeature, type, 5, 4);
    link(openingsOfHost, "IFCRELVOIDSELEMENT", 4, 5);
    link(typeOfObject, "IFCRELDEFINESBYTYPE", 4, 5);
    link(setsOfObject, "IFCRELDEFINESBYPROPERTIES", 4, 5);
    link(materialOfObject, "IFCRELASSOCIATESMATERIAL", 4, 5);
    link(stylesOfItem, "IFCSTYLEDITEM", 0, 1);
    link(representationsOfMaterial, "IFCMATERIALDEFINITIONREPRESENTATION", 3, 2);
    for (const Value& map : file.all("IFCINDEXEDCOLOURMAP"))
        colourMapOfFaceSet.add(map[0], map);
    for (const Value& grid : file.all("IFCGRID"))
        for (const size_t axes : {7, 8, 9})
            gridOfAxis.add(grid[axes], grid);
}

} // namespace oriel::ifc
