#include "core/base/text.h"
#include "core/import/formats/assimp_parts.h"

namespace oriel::assimp {
namespace {

std::optional<std::string> textOf(const aiMetadataEntry& entry) {
    const auto single = [](float number) { return formatNumber(number, 7); };
    switch (entry.mType) {
    case AI_BOOL:
        return *static_cast<const bool*>(entry.mData) ? "true" : "false";
    case AI_INT32:
        return std::to_string(*static_cast<const int32_t*>(entry.mData));
    case AI_UINT64:
        return std::to_string(*static_cast<const uint64_t*>(entry.mData));
    case AI_FLOAT:
        return single(*static_cast<const float*>(entry.mData));
    case AI_DOUBLE:
        return formatNumber(*static_cast<const double*>(entry.mData));
    case AI_AISTRING:
        return static_cast<const aiString*>(entry.mData)->C_Str();
    case AI_AIVECTOR3D: {
        const glm::vec3 vector = vectorOf(*static_cast<const aiVector3D*>(entry.mData));
        return single(vector.x) + ", " + single(vector.y) + ", " + single(vector.z);
    }
    default:
        return std::nullopt;
    }
}

} // namespace

std::vector<Property> propertiesOf(const aiMetadata* metadata) {
    std::vector<Property> properties;
    for (unsigned index = 0; metadata && index < metadata->mNumProperties; ++index) {
        const std::string name = metadata->mKeys[index].C_Str();
        const aiMetadataEntry& entry = metadata->mValues[index];
        if (!entry.mData)
            continue;
        if (entry.mType == AI_AIMETADATA)
            for (const Property& inner : propertiesOf(static_cast<const aiMetadata*>(entry.mData)))
                properties.push_back({name + "." + inner.name, inner.value});
        else if (const auto text = textOf(entry))
            properties.push_back({name, *text});
    }
    return properties;
}

} // namespace oriel::assimp
