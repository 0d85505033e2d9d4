// Niantic's SPZ: one array for each attribute, all in one gzip stream up to version 3, and each in its own zstd stream
// from version 4.
#include "core/import/formats/readers.h"
#include "core/import/formats/splats/capture.h"
#include "core/import/limits.h"

#include <zlib.h>
#include <zstd.h>

#include <cstring>
#include <numbers>

namespace oriel::splats {
namespace {

struct SpzHeader {
    std::array<char, 4> signature;
    uint32_t version;
    uint32_t count;
    uint8_t degree;
    uint8_t fractionBits;
    uint8_t flags;
    uint8_t streams; ///< From version 4.

    static constexpr uint8_t hasExtensions = 2;

    /// Of positions, opacities, colours, scales, rotations and harmonics.
    std::array<size_t, 6> arrayBytes() const {
        const size_t splats = count;
        return {9 * splats,
                splats,
                3 * splats,
                3 * splats,
                (version == 2 ? 3 : 4) * splats,
                3 * coefficientsOf(degree) * splats};
    }

    void check() const {
        if (std::string_view(signature.data(), 4) != "NGSP")
            throw Error("it does not start with 'NGSP', so it is not an SPZ file");
        if (version < 2 || version > 4)
            throw Error("it is in version " + std::to_string(version) + " of SPZ, and Oriel reads versions 2 to 4");
        limits::check(count, mostSplats, "splats");
        limits::check(degree, highestDegree, "degrees of harmonics");
        limits::check(fractionBits, 32, "bits in the fractions of its positions");
    }
};
static_assert(sizeof(SpzHeader) == 16);

/// Left unfilled, so that a false header costs no memory until data comes.
using SpzArray = std::unique_ptr<uint8_t[]>; // NOLINT(modernize-avoid-c-arrays)

SpzArray unfilledArray(size_t bytes) {
    return SpzArray(new uint8_t[bytes]);
}

struct SpzContent {
    SpzHeader header{};
    std::array<SpzArray, 6> arrays;
};

template <class T>
T valueAt(const Bytes& bytes, size_t offset) {
    if (offset > bytes.view.size() || bytes.view.size() - offset < sizeof(T))
        throw Error("the file is cut off within its header");
    T value{};
    std::memcpy(&value, &bytes.view[offset], sizeof(T));
    return value;
}

class GzipStream {
public:
    explicit GzipStream(std::string_view packed) : m_rest(packed) {
        if (inflateInit2(&m_stream, 16 + MAX_WBITS) != Z_OK)
            throw std::bad_alloc();
    }
    GzipStream(const GzipStream&) = delete;
    GzipStream& operator=(const GzipStream&) = delete;
    ~GzipStream() { inflateEnd(&m_stream); }

    void read(void* target, size_t bytes) {
        if (readSome(target, bytes) < bytes)
            throw Error("the file is cut off");
    }

    /// Passes over what is left, as only the checksum at the end shows most kinds of damage.
    void finish() {
        std::array<char, 4096> unused{};
        while (readSome(unused.data(), unused.size()) == unused.size()) {
        }
    }

private:
    /// Fewer than `most` only at the end.
    size_t readSome(void* target, size_t most) {
        constexpr size_t step = size_t(1) << 30; // zlib counts in 32 bits.
        m_stream.next_out = static_cast<Bytef*>(target);
        size_t bytes = most;
        for (int status = Z_OK; status == Z_OK && bytes > 0;) {
            const auto offered = uInt(std::min(m_rest.size(), step));
            const auto wanted = uInt(std::min(bytes, step));
            m_stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(m_rest.data()));
            m_stream.avail_in = offered;
            m_stream.avail_out = wanted;
            status = inflate(&m_stream, Z_NO_FLUSH);
            m_rest.remove_prefix(offered - m_stream.avail_in);
            bytes -= wanted - m_stream.avail_out;
            if (status == Z_DATA_ERROR)
                throw Error("its compressed data is damaged");
        }
        return most - bytes;
    }

    std::string_view m_rest;
    z_stream m_stream{};
};

SpzContent fromGzip(const Bytes& bytes, const SceneBuilder& builder) {
    SpzContent content;
    GzipStream stream(bytes.view);
    stream.read(&content.header, sizeof(SpzHeader));
    content.header.check();
    const auto sizes = content.header.arrayBytes();
    for (size_t index = 0; index < sizes.size(); ++index) {
        builder.progress(0);
        content.arrays[index] = unfilledArray(sizes[index]);
        stream.read(content.arrays[index].get(), sizes[index]);
    }
    stream.finish();
    return content;
}

SpzContent fromZstd(const Bytes& bytes, const SceneBuilder& builder) {
    struct StreamSizes {
        uint64_t packed;
        uint64_t plain;
    };
    SpzContent content{valueAt<SpzHeader>(bytes, 0), {}};
    content.header.check();
    const size_t table = valueAt<uint32_t>(bytes, sizeof(SpzHeader));
    size_t start = table + content.header.streams * sizeof(StreamSizes);
    const auto sizes = content.header.arrayBytes();
    // Only the harmonics can be empty, and then they have no stream.
    for (size_t index = 0; index < sizes.size() && sizes[index] > 0; ++index) {
        builder.progress(0);
        const auto stream = valueAt<StreamSizes>(bytes, table + index * sizeof(StreamSizes));
        if (index >= content.header.streams || stream.plain != sizes[index])
            throw Error("its table of streams does not match its number of splats");
        if (start > bytes.view.size() || stream.packed > bytes.view.size() - start)
            throw Error("the file is cut off");
        content.arrays[index] = unfilledArray(sizes[index]);
        if (ZSTD_decompress(content.arrays[index].get(), sizes[index], bytes.view.data() + start, stream.packed) !=
            sizes[index])
            throw Error("its compressed data is damaged");
        start += stream.packed;
    }
    return content;
}

glm::vec3 threeBytes(const uint8_t* first) {
    return {first[0], first[1], first[2]};
}

double signed24(const uint8_t* first) {
    return first[0] + 256 * first[1] + 65536 * int(int8_t(first[2]));
}

glm::vec4 smallestThreeRotation(const uint8_t* first) {
    uint32_t word = 0;
    std::memcpy(&word, first, sizeof(word));
    glm::vec3 smaller;
    for (int part = 2; part >= 0; --part, word >>= 10)
        smaller[part] = float(word & 511) / 511 / std::numbers::sqrt2_v<float> * ((word & 512) != 0 ? -1.0F : 1.0F);
    return withLargestPart(word, smaller);
}

} // namespace
} // namespace oriel::splats

// NOLINTNEXTLINE(performance-unnecessary-value-param): all readers have one signature.
void oriel::readSpz(Bytes bytes, SceneBuilder& builder) {
    using namespace splats;
    const SpzContent content = bytes.view.starts_with("\x1F\x8B") ? fromGzip(bytes, builder) : fromZstd(bytes, builder);
    const SpzHeader& header = content.header;
    const auto& [positions, opacities, colours, scales, rotations, harmonics] = content.arrays;
    if ((header.flags & SpzHeader::hasExtensions) != 0)
        builder.warn("its extensions are not read; one of them may say that another way is up");
    const double unit = std::exp2(-double(header.fractionBits));
    const size_t coefficients = coefficientsOf(header.degree);
    Capture capture(builder, header.count, header.degree);
    for (size_t index = 0; index < header.count; ++index) {
        const uint8_t* position = &positions[9 * index];
        capture.set(index, {unit * glm::dvec3(signed24(position), signed24(position + 3), signed24(position + 6)),
                            glm::exp(threeBytes(&scales[3 * index]) / 16.0F - 10.0F),
                            header.version == 2 ? withLargestPart(3, threeBytes(&rotations[3 * index]) / 127.5F - 1.0F)
                                                : smallestThreeRotation(&rotations[4 * index]),
                            colourFromConstant((threeBytes(&colours[3 * index]) / 255.0F - 0.5F) / 0.15F),
                            float(opacities[index]) / 255});
        for (size_t each = 0; each < coefficients; ++each)
            capture.setHarmonic(index, each, threeBytes(&harmonics[3 * (index * coefficients + each)]) / 128.0F - 1.0F);
    }
    capture.finish(Upward::PlusY);
}
