#pragma once

#include "core/import/formats/ifc/step_file.h"

#include <unordered_map>

namespace oriel::ifc {

/// Leads from an entity to those that the file relates to it, in the file's order.
class Links {
public:
    /// Either may be a list.
    void add(const Value& from, const Value& to);
    std::span<const Value> of(const Value& entity) const;
    /// Absent if there is none.
    Value first(const Value& entity) const;

private:
    std::unordered_map<uint64_t, std::vector<Value>> m_targets;
};

/// The references that a file writes only backwards.
struct Relations {
    explicit Relations(const StepFile& file);

    Links wholeOfPart;
    Links containerOfElement;
    Links hostOfFeature; ///< Of an opening, a projection or a marking; and the opening of a door or window.
    Links openingsOfHost;
    Links typeOfObject;
    Links setsOfObject; ///< Of properties and quantities.
    Links materialOfObject;
    Links stylesOfItem;
    Links representationsOfMaterial;
    Links colourMapOfFaceSet;
    Links gridOfAxis;
};

} // namespace oriel::ifc
