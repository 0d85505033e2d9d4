#include "tests/support/ifc_text.h"

#include <algorithm>

namespace oriel::test {

std::string IfcFiles::ifc(std::string entities, const std::string& lengthUnit) {
    entities += "#1=IFCPROJECT('p',$,'Project',$,$,$,$,(#2),[IFCUNITASSIGNMENT((" + lengthUnit +
                ",[IFCSIUNIT(*,.AREAUNIT.,$,.SQUARE_METRE.)],[IFCCONVERSIONBASEDUNIT($,.PLANEANGLEUNIT.,'DEGREE',"
                "[IFCMEASUREWITHUNIT(IFCRATIOMEASURE(0.01745),[IFCSIUNIT(*,.PLANEANGLEUNIT.,$,.RADIAN.)])])]))]);\n"
                "#2=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#3," +
                way("1,1") +
                ");\n"
                "#3=IFCAXIS2PLACEMENT3D(" +
                point("0,0,0") + ",$,$);\n";
    for (size_t number = 1000, end = 0; (end = entities.find(']')) != std::string::npos; ++number) {
        const size_t start = entities.rfind('[', end);
        const std::string reference = "#" + std::to_string(number);
        entities += reference + "=" + entities.substr(start + 1, end - start - 1) + ";\n";
        entities.replace(start, end - start + 1, reference);
    }
    return "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n" + entities +
           "ENDSEC;\nEND-ISO-10303-21;\n";
}

std::string IfcFiles::axes(const std::string& origin, const std::string& z, const std::string& x) {
    return "[IFCAXIS2PLACEMENT3D(" + point(origin) + "," + way(z) + "," + way(x) + ")]";
}

std::string IfcFiles::polyline(const Texts& points) {
    std::string list;
    for (const std::string& coordinates : points)
        list += (list.empty() ? "" : ",") + point(coordinates);
    return "[IFCPOLYLINE((" + list + "))]";
}

std::string IfcFiles::block(const std::string& corner, const std::string& size) {
    return "[IFCBLOCK(" + axes(corner) + "," + size + ")]";
}

std::string IfcFiles::body(const std::string& items, const std::string& purpose) {
    return "[IFCSHAPEREPRESENTATION(#2,'" + purpose + "',$,(" + items + "))]";
}

std::string IfcFiles::product(int number, const std::string& type, const std::string& name,
                              const std::string& representation, const std::string& origin) {
    return "#" + std::to_string(number) + "=" + type + "('id" + std::to_string(number) + "',$,'" + name +
           "',$,$,[IFCLOCALPLACEMENT($," + axes(origin) + ")]," +
           (representation.empty() ? "$" : "[IFCPRODUCTDEFINITIONSHAPE($,$,(" + representation + "))]") + ",$,$);\n";
}

IfcFiles::Measures IfcFiles::measured(const Scene& scene) {
    Measures measures;
    std::vector<glm::dmat4> places;
    std::map<std::array<long, 6>, int> balance;
    for (const Node& node : scene.nodes) {
        const glm::dmat4 place =
            node.parent < 0 ? node.parentFromNode : places[size_t(node.parent)] * node.parentFromNode;
        places.push_back(place);
        for (const uint32_t index : node.meshes) {
            const Mesh& mesh = *scene.meshes[index];
            for (size_t triangle = 0; triangle < mesh.primitiveCount(); ++triangle) {
                std::array<glm::dvec3, 3> corners{};
                for (size_t corner = 0; corner < 3; ++corner) {
                    corners[corner] =
                        transformed(place, mesh.origin + glm::dvec3(mesh.positions[mesh.vertex(triangle, corner)]));
                    measures.box.add(corners[corner]);
                }
                const glm::dvec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
                measures.area += glm::length(area);
                measures.volume += glm::dot(area, corners[0]) / 3 * glm::sign(glm::determinant(place));
                for (size_t corner = 0; corner < 3; ++corner) {
                    const glm::vec<3, long> from = glm::round(corners[corner] * 98765.4321);
                    const glm::vec<3, long> to = glm::round(corners[(corner + 1) % 3] * 98765.4321);
                    ++balance[{from.x, from.y, from.z, to.x, to.y, to.z}];
                    --balance[{to.x, to.y, to.z, from.x, from.y, from.z}];
                }
            }
        }
    }
    measures.looseEdges = size_t(std::ranges::count_if(balance, [](const auto& edge) { return edge.second > 0; }));
    return measures;
}

const Node& IfcFiles::named(const Scene& scene, const std::string& name) {
    return scene.nodes.at(size_t(std::ranges::find(scene.nodes, name, &Node::name) - scene.nodes.begin()));
}

} // namespace oriel::test
