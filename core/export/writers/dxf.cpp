#include "core/export/writers/dxf.h"

#include <string>

namespace oriel {

void writeDxf(const Drawing& drawing, double, double, OutputFile& file) {
    file.append("0\nSECTION\n2\nENTITIES\n");
    for (const DrawnLine& line : drawing.lines) {
        file.append("0\nPOLYLINE\n8\n0\n66\n1\n70\n" + std::to_string(int(line.isClosed)) + "\n");
        for (const glm::dvec2& point : line.points)
            file.append("0\nVERTEX\n8\n0\n10\n" + std::to_string(point.x) + "\n20\n" + std::to_string(point.y) + "\n");
        file.append("0\nSEQEND\n");
    }
    file.append("0\nENDSEC\n0\nEOF\n");
}

} // namespace oriel
