#include "core/import/formats/readers.h"
#include "core/import/formats/scans/cloud.h"
#include "core/import/formats/scans/las_header.h"
#include "core/import/formats/scans/laz.h"
#include "core/import/formats/scans/little_endian.h"

#include <algorithm>

namespace oriel::scans {
namespace {

constexpr size_t recordsPerBatch = 1 << 16;
constexpr size_t mostExtraFields = 32;

Texts fieldsOf(const LasHeader& header) {
    Texts names = {std::string(ScalarField::intensity), std::string(ScalarField::classification)};
    for (const ExtraField& field : header.extras) {
        std::string name = field.name;
        while (std::ranges::count(names, name) > 0)
            name.insert(0, "extra ");
        names.push_back(name);
    }
    return names;
}

glm::dvec3 positionIn(const char* record, const LasHeader& header) {
    return glm::dvec3(load<glm::ivec3>(record)) * header.scale + header.offset;
}

void addRecord(const char* record, const LasHeader& header, Batch& batch) {
    const auto flags = uint8_t(record[15]);
    const bool isWithheld = (flags & (header.isExtended() ? 0x04 : 0x80)) != 0;
    if (isWithheld)
        return;
    batch.positions.push_back(positionIn(record, header));
    batch.scalars[0].push_back(load<uint16_t>(record + 12));
    batch.scalars[1].push_back(float(header.isExtended() ? uint8_t(record[16]) : flags & 0x1F));
    for (size_t extra = 0; extra < header.extras.size(); ++extra)
        batch.scalars[2 + extra].push_back(header.extras[extra].valueIn(record));
    if (const size_t colour = header.colourOffset(); colour != 0)
        batch.colours.push_back(load<glm::u16vec3>(record + colour));
}

std::vector<PointChunk> plainChunks(std::string_view file, const LasHeader& header) {
    const std::string_view body = file.substr(header.pointOffset);
    if (const size_t present = body.size() / header.recordLength; present < header.count)
        throw Error("the file is cut off after " + std::to_string(present) + " of " + std::to_string(header.count) +
                    " points");
    std::vector<PointChunk> chunks;
    for (size_t first = 0; first < header.count; first += recordsPerBatch)
        chunks.push_back({body.substr(first * header.recordLength), std::min(recordsPerBatch, header.count - first)});
    return chunks;
}

/// Nothing is scanned that is hundreds of times as tall as it is wide, and so finely across.
bool looksGeographic(const LasHeader& header) {
    const glm::dvec3 size = header.bounds.max - header.bounds.min;
    const double width = std::max(size.x, size.y);
    return header.system.metresAcross == 0 && header.scale.x < 2e-6 && header.scale.z > 100 * header.scale.x &&
           width > 0 && size.z > 100 * width;
}

void readLasPoints(std::string_view file, SceneBuilder& builder) {
    LasHeader header = readLasHeader(file);
    if (header.count == 0)
        throw Error("its header says that it has no points");
    if (header.extras.size() > mostExtraFields) {
        builder.warn("only the first " + std::to_string(mostExtraFields) + " of its " +
                     std::to_string(header.extras.size()) + " extra fields were kept");
        header.extras.resize(mostExtraFields);
    }
    const auto laz = header.compression ? std::optional(laz::Layout(header)) : std::nullopt;
    const std::vector<PointChunk> chunks = laz ? laz->chunksIn(file) : plainChunks(file, header);
    if (header.lacksLastRecords)
        builder.warn("the file ends before the records that follow its points, which may state its units");

    header.system.isGeographic = header.system.isGeographic || looksGeographic(header);
    // A compressed chunk starts with a plain record too.
    const EvenUnits units(header.system, positionIn(chunks[0].bytes.data(), header), builder);
    const double step = std::min(std::abs(header.scale.x), std::abs(header.scale.y));
    Cloud cloud(fieldsOf(header), std::min(header.count, file.size()), step);
    const auto readChunk = [&](size_t index) {
        const PointChunk& chunk = chunks[index];
        Batch batch;
        batch.scalars.resize(2 + header.extras.size());
        batch.positions.reserve(std::min(chunk.count, recordsPerBatch));
        if (laz)
            laz->decode(chunk, [&](const char* record) { addRecord(record, header, batch); });
        else
            for (size_t point = 0; point < chunk.count; ++point)
                addRecord(&chunk.bytes[point * header.recordLength], header, batch);
        units.apply(batch.positions);
        return batch;
    };
    cloud.read(chunks.size(), readChunk, [&](double share) {
        builder.progress(share);
        cloud.offerGlimpse(builder);
    });
    if (const size_t withheld = header.count - cloud.size(); withheld > 0)
        builder.warn(std::to_string(withheld) + " of its points are marked as withheld, and were left out");
    cloud.addTo(builder, 0);
}

} // namespace
} // namespace oriel::scans

void oriel::readLas(Bytes bytes, SceneBuilder& builder) {
    const Bytes file = std::move(bytes);
    scans::readLasPoints(file.view, builder);
}
