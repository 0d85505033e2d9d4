#pragma once

#include "core/base/progress.h"
#include "core/base/text.h"

#include <glm/glm.hpp>

/// What passes between the reading program and the module oriel-cad.so, which alone links OpenCASCADE.
/// Lengths are in millimetres.
namespace oriel::cad {

enum class Format { Step, Iges };

using Paint = std::optional<glm::vec4>; ///< Linear, with opacity; none where the file gives none.

/// The faces or the curves of one body that have one colour.
struct Patch {
    Paint paint; ///< With none, that of the placement counts.
    glm::dvec3 origin{0};
    std::vector<glm::vec3> positions = {};
    std::vector<glm::vec3> normals = {};
    std::vector<uint32_t> indices = {};
};

/// A solid, or all of a part's loose surfaces, or all of its loose curves.
struct Body {
    std::string name;
    bool isCurves = false;
    bool isHidden = false;
    size_t faces = 0;
    std::vector<Patch> patches = {};
};

/// One use of a part or an assembly.
struct Placement {
    std::string name;
    int parent = -1; ///< An earlier placement; negative at the top.
    glm::dmat4 parentFromPart{1};
    Paint paint = {};
    bool isHidden = false;
    int part = -1;                 ///< Negative for an assembly.
    std::string instanceName = {}; ///< Which tells this use from others, where the file has one.
};

struct Model {
    std::vector<std::vector<Body>> parts;
    std::vector<Placement> placements;
    double millimetresPerUnit = 0; ///< Of the file's own unit; 0 if it states none.
    size_t lostFaces = 0;          ///< That could not be made into triangles.
    size_t faultyEntities = 0;     ///< That could not be parsed, or made into shapes.
    bool wasInterrupted = false;   ///< OpenCASCADE failed after it had made shapes, but before it was done.
    Texts otherFiles;              ///< That an assembly refers to, as it names them.
    Texts unreadFiles;             ///< Those of them that could not be read.
};

} // namespace oriel::cad

/// The module's one entry. Throws Error with the cause alone.
extern "C" [[gnu::visibility("default")]] void orielReadCad(const char* file, oriel::cad::Format format,
                                                            const oriel::Progress& progress, oriel::cad::Model& model);
