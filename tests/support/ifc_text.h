#pragma once

#include "tests/support/model_files.h"

namespace oriel::test {

/// A test that writes IFC files. In their text an entity may be written in place, within square brackets.
class IfcFiles : public ModelFiles {
protected:
    /// #1 is the project, #2 its context and #3 a placement that changes nothing. Angles are in degrees.
    static std::string ifc(std::string entities,
                           const std::string& lengthUnit = "[IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)]");
    static std::string point(const std::string& coordinates) { return "[IFCCARTESIANPOINT((" + coordinates + "))]"; }
    static std::string way(const std::string& ratios) { return "[IFCDIRECTION((" + ratios + "))]"; }
    static std::string axes(const std::string& origin, const std::string& z = "0,0,1", const std::string& x = "1,0,0");
    static std::string polyline(const Texts& points);
    static std::string block(const std::string& corner, const std::string& size);
    static std::string body(const std::string& items, const std::string& purpose = "Body");
    /// Its GlobalId is "id" and its number.
    static std::string product(int number, const std::string& type, const std::string& name,
                               const std::string& representation = "", const std::string& origin = "0,0,0");

    struct Measures {
        double volume = 0;
        double area = 0;
        size_t looseEdges = 0; ///< That no other triangle runs back along.
        Box box;
    };
    static Measures measured(const Scene& scene);
    static const Node& named(const Scene& scene, const std::string& name);
};

} // namespace oriel::test
