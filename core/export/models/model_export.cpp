#include "core/export/models/model_export.h"

#include "core/export/job/export_plan.h"
#include "core/export/job/sizing.h"
#include "core/export/models/model_writers.h"

namespace oriel {
namespace fs = std::filesystem;

Texts writableModelEndings() {
    return {".ply", ".obj", ".glb", ".stl"};
}

bool isWritableModel(const fs::path& file) {
    return std::ranges::count(writableModelEndings(), lowerCase(file.extension().string())) > 0;
}

ModelExport::ModelExport(std::shared_ptr<const Stage> stage, fs::path file, InputFiles otherInputs)
    : m_stage(std::move(stage)), m_file(std::move(file)), m_ending(lowerCase(m_file.extension().string())) {
    if (!isWritableModel(m_file))
        throw FieldError(outputFlag,
                         inQuotes(m_file.string()) + " must end in " + joined(writableModelEndings(), " or "));
    const auto isHeld = [this](const Instance& instance) {
        return m_ending != ".stl" || instance.mesh->primitive == Primitive::Triangles;
    };
    if (std::ranges::none_of(m_stage->instances(), isHeld))
        throw ModelMismatch(outputFlag, "nothing is shown that " + inQuotes(m_file.string()) + " could hold");
    if (m_ending == ".obj" || m_ending == ".ply")
        m_sideFiles = ColourMaps(*m_stage, m_file).files();
    if (m_ending == ".obj")
        m_sideFiles.push_back(materialLibraryOf(m_file));
    otherInputs.add(inputsOf(m_stage->scenes()));
    otherInputs.protectFrom(m_file, outputFlag);
    for (const fs::path& side : m_sideFiles)
        otherInputs.protectFrom(side, outputFlag);
}

Texts ModelExport::warnings() const {
    const auto any = [this](const auto& test) { return std::ranges::any_of(m_stage->instances(), test); };
    const auto has = [&](Primitive primitive) {
        return any([&](const Instance& instance) { return instance.mesh->primitive == primitive; });
    };
    Texts warnings;
    if (!m_stage->sections().empty())
        warnings.emplace_back("sections are not applied, so the model is written whole");
    if (m_ending == ".stl" && any([](const Instance& instance) {
            return !instance.mesh->colours.empty() || instance.material().texture(TextureSlot::BaseColour).image >= 0;
        }))
        warnings.emplace_back("STL holds no colours or textures; PLY, OBJ and GLB do");
    if (m_ending == ".stl" && has(Primitive::Points))
        warnings.emplace_back("STL holds no points, so they are left out");
    if (m_ending != ".stl" && any([](const Instance& instance) { return !instance.mesh->splats.empty(); }))
        warnings.emplace_back("splats are written as coloured points, without their shapes, opacity and sheen");
    if ((m_ending == ".stl" || m_ending == ".ply") && has(Primitive::Lines))
        warnings.emplace_back("lines are left out; OBJ and GLB hold them");
    if (const auto assumed = unitsWarning(*m_stage); assumed && m_ending == ".glb")
        warnings.push_back(*assumed);
    if (m_stage->duration() > 0)
        warnings.emplace_back("the model is written in its present pose, without its clips");
    return warnings;
}

void ModelExport::write(const Progress& progress) const {
    ModelStream stream(m_file, *m_stage, progress);
    if (m_ending == ".glb") {
        writeGlb(stream, *m_stage);
    } else if (m_ending == ".stl") {
        writeStl(stream, *m_stage);
    } else {
        const ColourMaps maps(*m_stage, m_file);
        maps.write(stream);
        (m_ending == ".obj" ? writeObj : writePly)(stream, *m_stage, maps);
    }
    stream.commit();
}

} // namespace oriel
