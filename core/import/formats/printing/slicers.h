#pragma once

#include "core/import/formats/printing/shell.h"
#include "core/import/formats/printing/xml.h"
#include "core/import/formats/zip/archive.h"

/// What PrusaSlicer, Bambu Studio, Cura and their offspring add to a file. No specification covers it.
namespace oriel::printing {

enum class Role {
    Solid,
    Modifier, ///< Changes settings or supports within it, and is not printed.
    Negative, ///< Is cut out of the solid parts.
};

/// By the name of a type of volume.
Role roleNamed(std::string_view type);
/// Hides a node that is not solid, and says so.
void applyRole(Role role, uint32_t node, SceneBuilder& builder);

/// What a slicer knows of an object, or of one of its volumes.
struct Volume {
    std::string name = {};
    Role role = Role::Solid;
    unsigned filament = 0;  ///< From 1; 0 for that of what it belongs to.
    unsigned component = 0; ///< The object that holds its mesh; or 0, and these of its own object's triangles:
    size_t firstTriangle = 0;
    size_t lastTriangle = SIZE_MAX;
};

struct SlicedObject {
    Volume whole;
    std::vector<Volume> volumes;
};

/// The colours that are loaded in the printer.
class Filaments {
public:
    /// From lines such as "; filament_colour = #FF8000;#000000".
    void readPrusaSettings(std::string_view text);
    /// Throws Error.
    void readBambuSettings(std::string_view json);

    bool empty() const { return m_materials.empty(); }
    /// As in the slicers, the first stands in for 0 and for numbers past the last. There must be one.
    uint32_t material(unsigned number, SceneBuilder& builder);

private:
    void add(std::string_view colour);

    std::vector<LazyMaterial> m_materials;
};

struct SlicerProject {
    std::map<unsigned, SlicedObject> objects; ///< By their ids in the root model.
    Filaments filaments;
};

/// From a 3MF file; empty unless a slicer wrote it. Settings that cannot be read become a warning.
SlicerProject readSlicerProject(const zip::Archive& archive, SceneBuilder& builder);
/// Cura keeps an object's role in its <metadatagroup>.
Role curaRole(Xml object);

} // namespace oriel::printing
