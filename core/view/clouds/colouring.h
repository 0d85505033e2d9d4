#pragma once

#include "core/view/frame.h"

#include <bitset>

namespace oriel {

/// Colour by height or by a scalar field, in place of the models' own.
class Colouring {
public:
    /// The values of Look::colourBy that need no field.
    static constexpr std::string_view ownColours = "rgb";
    static constexpr std::string_view height = "height";

    /// Nothing for the models' own colours, and for a name that none of them has. Case does not matter.
    static std::optional<Colouring> named(std::string_view name, const Scenes& scenes);
    /// Nothing too where the frame's shading has colours of its own.
    static std::optional<Colouring> of(const Frame& frame);

    /// As the model spells it.
    const std::string& name() const { return m_name; }
    bool isByHeight() const { return m_isByHeight; }
    bool isByClass() const { return m_name == ScalarField::classification; }
    /// Height is for clouds, and for all meshes only where there is no cloud; a field is for those that have it.
    bool appliesTo(const Mesh& mesh) const;
    /// An index into the mesh's scalars.
    std::optional<size_t> fieldIn(const Mesh& mesh) const;

    /// The least and the greatest value of a field in what is shown; 0 and 0 if there is none.
    glm::dvec2 extremesIn(const Stage& stage) const;
    /// Round numbers that hold all but the lowest and highest hundredth of the values.
    glm::dvec2 robustRangeIn(const Stage& stage) const;
    std::bitset<256> classesIn(const Stage& stage) const;

private:
    std::vector<double> sampleOf(const Stage& stage) const;

    std::string m_name;
    bool m_isByHeight = false;
    bool m_takesAllMeshes = false;
};

/// What these models can be coloured by.
Texts colourChoices(const Scenes& scenes);
/// What to tell the user if the look asks for anything else.
std::optional<std::string> missingField(const Look& look, const Scenes& scenes);

} // namespace oriel
