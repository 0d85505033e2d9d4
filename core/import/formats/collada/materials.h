#pragma once

#include "core/import/formats/collada/parts.h"
#include "core/import/formats/collada/textures.h"

namespace oriel::collada {

/// How a part of one instance looks.
struct Binding {
    uint32_t material = 0;
    std::array<size_t, 2> uvSets{0, 1}; ///< Which of the part's sets its mesh holds.
};

class Materials {
public:
    Materials(Document& document, const Package* package, SceneBuilder& builder)
        : m_document(document), m_builder(builder), m_textures(document, package, builder) {}

    /// `instance` is an <instance_geometry> or an <instance_controller>.
    Binding bind(Xml instance, const Part& part);

private:
    /// All that a Material takes from the part that wears it.
    struct Wearer {
        bool isOneSided = false;
        bool givesColour = false;      ///< By its vertices, as the effect has none.
        std::map<Xml, int> uvSetOfMap; ///< Only those that are not 0.

        bool operator<(const Wearer& other) const {
            return std::tie(isOneSided, givesColour, uvSetOfMap) <
                   std::tie(other.isOneSided, other.givesColour, other.uvSetOfMap);
        }
    };

    uint32_t add(const Effect& effect, const Wearer& wearer);
    TextureUse use(const Effect& effect, Xml map, const Wearer& wearer);
    void addOpacity(const Effect& effect, const Wearer& wearer, uint32_t index);
    bool hasSoftAlpha(Xml image);

    Document& m_document;
    SceneBuilder& m_builder;
    Textures m_textures;
    std::map<std::pair<Xml, Wearer>, uint32_t> m_added;
    std::map<Xml, bool> m_hasSoftAlpha;
};

} // namespace oriel::collada
