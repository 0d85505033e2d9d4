// PlayCanvas's SOG: a meta.json and pictures in which each splat has one pixel, loose or in a zip archive.
#include "core/import/formats/readers.h"
#include "core/import/formats/splats/capture.h"
#include "core/import/formats/zip/archive.h"
#include "core/import/limits.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <numbers>

namespace oriel::splats {
namespace {

using Meta = nlohmann::json;
using FetchFile = std::function<Bytes(const std::string& name)>;

/// What the bytes of a picture's channels stand for: entries of a codebook in version 2, and before that even steps
/// between limits.
class ByteMeanings {
public:
    ByteMeanings(const Meta& attribute, size_t channels) {
        for (size_t channel = 0; channel < channels; ++channel)
            m_tables.at(channel) =
                attribute.contains("codebook") ? codebook(attribute["codebook"]) : evenSteps(attribute, channel);
    }

    glm::vec3 rgb(glm::u8vec4 pixel) const {
        return {m_tables[0][pixel.r], m_tables[1][pixel.g], m_tables[2][pixel.b]};
    }
    float alpha(glm::u8vec4 pixel) const { return m_tables[3][pixel.a]; }

private:
    using Table = std::array<float, 256>;

    static Table codebook(const Meta& entries) {
        Table table{};
        for (size_t byte = 0; byte < table.size(); ++byte) {
            const size_t index = std::min(byte, entries.size() - 1);
            // JSON has no minus infinity, so a writer puts null first for a size of zero.
            table[byte] = entries.at(entries.at(index).is_null() ? index + 1 : index).get<float>();
        }
        return table;
    }

    static Table evenSteps(const Meta& attribute, size_t channel) {
        const auto limit = [&](const char* name) {
            const Meta& value = attribute.at(name);
            return (value.is_array() ? value.at(channel) : value).get<float>();
        };
        Table table{};
        for (size_t byte = 0; byte < table.size(); ++byte)
            table[byte] = glm::mix(limit("mins"), limit("maxs"), float(byte) / 255);
        return table;
    }

    std::array<Table, 4> m_tables{};
};

class SogReader {
public:
    SogReader(const Meta& meta, FetchFile fetch, SceneBuilder& builder)
        : m_meta(meta), m_fetch(std::move(fetch)), m_builder(builder) {}

    void read() {
        if (m_meta.contains("lodLevels") && m_meta.contains("tree"))
            throw Error(
                "it lists the levels of detail of a streamed capture; open the meta.json of one of its folders");
        const Meta version = m_meta.value("version", Meta(1));
        if (version != 1 && version != 2)
            throw Error("it is in version " + version.dump() + " of SOG, and Oriel reads versions 1 and 2");
        const Meta& count = m_meta.contains("count") ? m_meta["count"] : m_meta.at("means").at("shape").at(0);
        if (!count.is_number_unsigned())
            throw Error("its number of splats is not a count");
        m_count = count.get<size_t>();
        limits::check(m_count, mostSplats, "splats");

        const Image palette = m_meta.contains("shN") ? picture("shN", 0, 0) : Image();
        const int degree = degreeOf(palette);
        const Pictures pictures{picture("means", 0, m_count), picture("means", 1, m_count),
                                picture("scales", 0, m_count), picture("quats", 0, m_count),
                                picture("sh0", 0, m_count)};
        Capture capture(m_builder, m_count, degree);
        readShapes(pictures, version == 1, capture);
        if (degree > 0)
            readHarmonics(palette, coefficientsOf(degree), capture);
        capture.finish(Upward::MinusY);
    }

private:
    struct Pictures {
        Image lowBytes;
        Image highBytes;
        Image scales;
        Image rotations;
        Image colours;
    };
    static constexpr size_t entriesPerRow = 64; // Of the palette of harmonics.

    Image picture(const char* attribute, size_t index, size_t fewestPixels) const {
        const auto name = m_meta.at(attribute).at("files").at(index).get<std::string>();
        const Bytes encoded = m_fetch(name);
        m_builder.progress(0);
        Image image;
        try {
            image = decodeImage(encoded.view);
        } catch (const Error& error) {
            throw Error("its picture " + inQuotes(name) + " cannot be read: " + error.what());
        }
        if (image.pixels.size() < fewestPixels)
            throw Error("its picture " + inQuotes(name) + " has fewer pixels than there are splats");
        return image;
    }

    /// The palette's width tells it in both versions.
    static int degreeOf(const Image& palette) {
        for (int degree = 0; degree <= highestDegree; ++degree)
            if (size_t(palette.size.x) == entriesPerRow * coefficientsOf(degree))
                return degree;
        throw Error("its palette of harmonics is " + std::to_string(palette.size.x) +
                    " pixels wide, which fits no degree");
    }

    void readShapes(const Pictures& pictures, bool holdsLogits, Capture& capture) const {
        const auto corner = [&](const char* name) {
            const auto values = m_meta.at("means").at(name).get<std::array<double, 3>>();
            return glm::dvec3(values[0], values[1], values[2]);
        };
        const glm::dvec3 low = corner("mins");
        const glm::dvec3 high = corner("maxs");
        const ByteMeanings scales(m_meta.at("scales"), 3);
        const ByteMeanings colours(m_meta.at("sh0"), holdsLogits ? 4 : 3);
        for (size_t index = 0; index < m_count; ++index) {
            const glm::dvec3 steps =
                glm::dvec3(pictures.lowBytes.pixels[index]) + 256.0 * glm::dvec3(pictures.highBytes.pixels[index]);
            const glm::dvec3 logarithm = glm::mix(low, high, steps / 65535.0);
            const glm::u8vec4 turn = pictures.rotations.pixels[index];
            if (turn.a < 252)
                throw Error("its rotations are not packed as SOG packs them");
            const glm::vec3 smaller = (glm::vec3(turn) / 255.0F - 0.5F) * std::numbers::sqrt2_v<float>;
            const glm::u8vec4 colour = pictures.colours.pixels[index];
            capture.set(index,
                        {glm::sign(logarithm) * (glm::exp(glm::abs(logarithm)) - 1.0),
                         glm::exp(scales.rgb(pictures.scales.pixels[index])),
                         xyzwFromWxyz(withLargestPart(turn.a - 252U, smaller)), colourFromConstant(colours.rgb(colour)),
                         holdsLogits ? sigmoid(colours.alpha(colour)) : float(colour.a) / 255});
        }
    }

    void readHarmonics(const Image& palette, size_t coefficients, Capture& capture) const {
        const Image labels = picture("shN", 1, m_count);
        const ByteMeanings meanings(m_meta.at("shN"), 3);
        for (size_t index = 0; index < m_count; ++index) {
            const size_t first = (labels.pixels[index].r + size_t(256) * labels.pixels[index].g) * coefficients;
            if (first + coefficients > palette.pixels.size())
                throw Error("a splat uses harmonics that are not in its palette");
            for (size_t each = 0; each < coefficients; ++each)
                capture.setHarmonic(index, each, meanings.rgb(palette.pixels[first + each]));
        }
    }

    const Meta& m_meta;
    FetchFile m_fetch;
    SceneBuilder& m_builder;
    size_t m_count = 0;
};

void readByMeta(std::string_view text, FetchFile fetch, SceneBuilder& builder) {
    try {
        SogReader(Meta::parse(text), std::move(fetch), builder).read();
    } catch (const Meta::exception& error) {
        const std::string_view message = error.what();
        throw Error("its meta.json is cut off or does not describe splats: " +
                    std::string(message.substr(message.find(' ') + 1)));
    }
}

void readZippedSog(Bytes bytes, SceneBuilder& builder) {
    const zip::Archive archive(std::move(bytes));
    const Texts paths = archive.paths();
    const auto found = std::ranges::find_if(
        paths, [](const std::string& path) { return ("/" + lowerCase(path)).ends_with("/meta.json"); });
    if (found == paths.end())
        throw Error("it holds no meta.json, so it is not a SOG file");
    const std::string folder = found->substr(0, found->rfind('/') + 1);
    readByMeta(
        archive.read(*found), [&](const std::string& name) { return Bytes(archive.read(folder + name)); }, builder);
}

} // namespace
} // namespace oriel::splats

bool oriel::holdsSogMeta(const Bytes& bytes) {
    const std::string_view start = bytes.view.substr(0, 1 << 16);
    const auto names = [&](std::string_view key) { return start.find(key) != std::string_view::npos; };
    return trimmed(start).starts_with('{') && (names("\"means\"") || names("\"lodLevels\""));
}

void oriel::readSog(Bytes bytes, SceneBuilder& builder) {
    if (!holdsSogMeta(bytes))
        return splats::readZippedSog(std::move(bytes), builder);
    const auto beside = [&](const std::string& name) {
        const auto file = builder.sideFiles.find(name, builder.sideFiles.modelFolder(), SideFiles::Reach::Named);
        if (!file)
            throw Error("its picture " + inQuotes(name) + " is missing");
        return mapFile(*file);
    };
    splats::readByMeta(bytes.view, beside, builder);
}
