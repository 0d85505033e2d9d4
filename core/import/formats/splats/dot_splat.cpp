// The .splat files of antimatter15's viewer: records, with no header.
#include "core/import/formats/readers.h"
#include "core/import/formats/splats/capture.h"

#include <cstring>

void oriel::readSplat(Bytes bytes, SceneBuilder& builder) {
    using namespace splats;
    struct Record {
        glm::vec3 position;
        glm::vec3 scales;
        glm::u8vec4 colour;
        glm::u8vec4 wxyz;
    };
    static_assert(sizeof(Record) == 32);
    if (bytes.view.starts_with("ply\nformat "))
        return readPly(std::move(bytes), builder);
    if (bytes.view.size() % sizeof(Record) != 0)
        throw Error("its length is not a multiple of 32 bytes, so it is cut off or is not a .splat file");
    const size_t count = bytes.view.size() / sizeof(Record);
    Capture capture(builder, count, 0);
    for (size_t index = 0; index < count; ++index) {
        Record record{};
        std::memcpy(&record, &bytes.view[index * sizeof(Record)], sizeof(Record));
        const glm::vec4 colour = glm::vec4(record.colour) / 255.0F;
        capture.set(index,
                    {record.position, record.scales, xyzwFromWxyz(glm::vec4(record.wxyz) - 128.0F), colour, colour.a});
    }
    capture.finish(Upward::MinusY);
}
