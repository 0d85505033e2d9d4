#pragma once

#include "core/import/formats/fbx/reading.h"

#include <map>

namespace oriel::fbx {

/// Gives the builder the pictures of a file's textures, embedded or beside it.
class Textures {
public:
    explicit Textures(Reading& reading);

    /// The texture with a picture that stands for one that may be layered or a shader's node. Null if there is none.
    const Object* withPicture(const Object* texture);

    // The rest take what `withPicture` gave.

    /// Its wrapping and transform, with no image.
    static TextureUse placement(const Object& texture);
    /// For a TextureUse; negative if the picture is missing.
    int image(const Object& texture);

    /// FBX has a texture for each, and Oriel one for both. Either may be null.
    struct MetalRoughness {
        const Object* metalness = nullptr;
        const Object* roughness = nullptr;
        bool isGlossiness = false;

        auto operator<=>(const MetalRoughness&) const = default;
    };
    /// These two wait for `finish`. A map that can be read replaces the material's number.
    void mergeInto(uint32_t material, MetalRoughness maps) { m_merges[maps].push_back(material); }
    void blendIfTranslucent(uint32_t material, const Object& texture) { m_blends[&texture].push_back(material); }
    /// Decodes the pictures that those need.
    void finish();

private:
    const Record* contentOf(const Object& texture) const;
    std::string nameOf(const Object& texture) const;
    std::string findableNameOf(const Object& texture);
    Bytes embedded(const Record& content) const;
    Bytes encoded(const Object* texture);
    void finishMerges();
    void finishBlends();

    Reading& m_reading;
    std::map<std::string, const Record*> m_contentOfName; ///< A picture that several videos use is embedded once.
    std::map<const Record*, int> m_imageOfContent;
    std::map<MetalRoughness, std::vector<uint32_t>> m_merges;
    std::map<const Object*, std::vector<uint32_t>> m_blends;
};

} // namespace oriel::fbx
