#pragma once

#include "core/import/formats/collada/document.h"
#include "core/import/formats/collada/package.h"

namespace oriel::collada {

/// A <material> with its effect.
struct Effect {
    Effect(Document& document, Xml element);

    Xml material;
    Xml technique; ///< Of the common profile.
    Xml shader;    ///< <constant>, <lambert>, <phong> or <blinn>.

    /// The <setparam> or <newparam> with this sid.
    Xml parameter(std::string_view sid) const;
    /// Of a property of the shader, such as "diffuse".
    std::vector<double> numbers(const char* property) const;
    /// The <texture> of such a property, or of an extra one such as "bump".
    Xml map(const char* property) const;
};

/// The pictures of a document, wherever they lie: in it, in its package or on the disk.
class Textures {
public:
    /// `package` may be null.
    Textures(Document& document, const Package* package, SceneBuilder& builder);

    /// `map` is a <texture>.
    Xml imageOf(const Effect& effect, Xml map) const;
    /// All but the image and the set of coordinates.
    TextureUse sampling(const Effect& effect, Xml map);
    /// An index for a TextureUse.
    int add(const Effect& effect, Xml map);
    /// Without pixels when it is missing or unreadable, of which `add` warns.
    Image decoded(Xml image);

private:
    std::optional<Bytes> packedBytes(Xml image) const;

    Document& m_document;
    const Package* m_package;
    SceneBuilder& m_builder;
    std::map<Xml, int> m_added;
};

} // namespace oriel::collada
