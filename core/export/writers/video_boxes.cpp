#include "core/export/writers/video_boxes.h"

#include "core/base/error.h"
#include "core/camera/projections/cube_map.h"
#include "core/export/writers/byte_order.h"

#include <unistd.h>

namespace oriel {
namespace {

constexpr size_t boxHeaderBytes = 8;

std::string mp4Box(const std::string& type, const std::string& content) {
    return bigEndian(boxHeaderBytes + content.size()) + type + content;
}

/// With a version and flags of 0.
std::string fullBox(const std::string& type, const std::string& content) {
    return mp4Box(type, bigEndian(0) + content);
}

enum class EyePacking { Mono, LeftAbove, LeftOnTheLeft, Custom, RightOnTheLeft };

EyePacking packingOf(const Frame& frame) {
    const std::vector<Pane> panes = frame.panes();
    if (panes.size() != 2 || frame.stereo.isLightField())
        return EyePacking::Mono;
    const bool isLeftFirst = panes[0].eyes[0] == leftEye;
    if (panes[1].area.origin.y > 0)
        return isLeftFirst ? EyePacking::LeftAbove : EyePacking::Custom;
    return isLeftFirst ? EyePacking::LeftOnTheLeft : EyePacking::RightOnTheLeft;
}

/// The shares of the whole sphere's picture that are missing at the top, bottom, left and right.
glm::dvec4 missingShares(const Crop& crop, glm::dvec2 span) {
    const glm::dvec2 reach = span / glm::dvec2(360, 180);
    const glm::dvec2 low = crop.toUncropped({-1, -1}) * reach;
    const glm::dvec2 high = crop.toUncropped({1, 1}) * reach;
    return glm::clamp(glm::dvec4(1 - high.y, 1 + low.y, 1 + low.x, 1 - high.x) / 2.0, 0.0, 1.0);
}

std::string firstVersionBox(EyePacking packing) {
    const auto tag = [](const std::string& name, const std::string& value) {
        return "<GSpherical:" + name + ">" + value + "</GSpherical:" + name + ">";
    };
    return mp4Box(
        "uuid",
        "\xFF\xCC\x82\x63\xF8\x55\x4A\x93\x88\x14\x58\x7A\x02\x52\x1F\xDD"
        R"(<?xml version="1.0"?><rdf:SphericalVideo xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:GSpherical="http://ns.google.com/videos/1.0/spherical/">)" +
            tag("Spherical", "true") + tag("Stitched", "true") + tag("StitchingSoftware", "Oriel") +
            tag("ProjectionType", "equirectangular") +
            (packing == EyePacking::Mono
                 ? ""
                 : tag("StereoMode", packing == EyePacking::LeftAbove ? "top-bottom" : "left-right")) +
            "</rdf:SphericalVideo>");
}

/// The boxes that lie one after another in some bytes, each with its header.
std::vector<std::string_view> boxesIn(std::string_view bytes) {
    std::vector<std::string_view> boxes;
    while (bytes.size() >= boxHeaderBytes) {
        const size_t length = std::clamp(fromBigEndian(bytes.substr(0, 4)), boxHeaderBytes, bytes.size());
        boxes.push_back(bytes.substr(0, length));
        bytes.remove_prefix(length);
    }
    return boxes;
}

/// The box again, with ours put into the first track, which is the video's.
std::string withVideoBoxes(std::string_view box, const VideoBoxes& ours, bool isSampleEntry = false) {
    const std::string type(box.substr(4, 4));
    const std::map<std::string, std::string> childOnTheWay = {
        {"moov", "trak"}, {"trak", "mdia"}, {"mdia", "minf"}, {"minf", "stbl"}, {"stbl", "stsd"}};
    const size_t ownFields = isSampleEntry ? 78 : (type == "stsd" ? 8 : 0);
    std::string content(box.substr(boxHeaderBytes, ownFields));
    bool isDone = false;
    for (const std::string_view child : boxesIn(box.substr(boxHeaderBytes + ownFields))) {
        if (isSampleEntry) {
            // They come after the codec's own settings, and before the optional boxes.
            if (!child.substr(4, 4).ends_with('C') && !std::exchange(isDone, true))
                content += ours.inSampleEntry;
            content += child;
        } else if ((type == "stsd" || child.substr(4, 4) == childOnTheWay.at(type)) && !std::exchange(isDone, true)) {
            content += withVideoBoxes(child, ours, type == "stsd");
        } else {
            content += child;
        }
    }
    return mp4Box(type, content + (isSampleEntry && !isDone ? ours.inSampleEntry : "") +
                            (type == "trak" ? ours.inTrack : ""));
}

} // namespace

VideoBoxes VideoBoxes::of(const Frame& frame, bool isWarped) {
    VideoBoxes boxes;
    const EyePacking packing = packingOf(frame);
    if (packing > EyePacking::LeftOnTheLeft)
        boxes.warning = "the film is tagged as having its right eye first, which few players read";

    std::string mapping;
    const Camera& camera = frame.camera;
    const auto* cube = dynamic_cast<const CubeMap*>(&*camera.projection);
    if (const auto span = camera.projection->traits().sphereSpan; span && !isWarped) {
        const glm::dvec4 missing = missingShares(camera.viewport, *span);
        for (int side = 0; side < 4; ++side)
            mapping += bigEndian(size_t(std::min(std::round(std::ldexp(missing[side], 32)), 4294967295.0)));
        mapping = fullBox("equi", mapping);
        if (missing == glm::dvec4(0) && !boxes.warning)
            boxes.inTrack = firstVersionBox(packing);
    } else if (cube && cube->layout == CubeLayout::ThreeByTwo && camera.viewport == Crop() && !isWarped) {
        mapping = fullBox("cbmp", bigEndian(0) + bigEndian(0));
    }
    if (packing != EyePacking::Mono)
        boxes.inSampleEntry = fullBox("st3d", bigEndian(size_t(packing), 1));
    if (!mapping.empty())
        boxes.inSampleEntry += mp4Box("sv3d", fullBox("svhd", std::string("Oriel") + '\0') +
                                                  mp4Box("proj", fullBox("prhd", std::string(12, '\0')) + mapping));
    return boxes;
}

void addVideoBoxes(OutputFile& file, const VideoBoxes& boxes) {
    if (boxes.inSampleEntry.empty())
        return;
    const auto readAt = [&](size_t offset, size_t count) {
        std::string bytes(count, '\0');
        if (pread(file.descriptor(), bytes.data(), count, off_t(offset)) != ssize_t(count))
            file.fail();
        return bytes;
    };
    const auto lengthAt = [&](size_t offset) { return fromBigEndian(readAt(offset, 4)); };
    const size_t start = lengthAt(0); // After the box that names the kind of file.
    const size_t spare = start + lengthAt(start);
    if (readAt(start + 4, 4) != "moov" || readAt(spare + 4, 4) != "free" ||
        lengthAt(spare) < boxes.inSampleEntry.size() + boxes.inTrack.size() + boxHeaderBytes)
        throw FileError(file.name(), "ffmpeg left no room for the tags of a panorama or a stereo pair");
    const std::string index = withVideoBoxes(readAt(start, spare - start), boxes);
    const std::string bytes = index + bigEndian(spare + lengthAt(spare) - start - index.size()) + "free";
    if (pwrite(file.descriptor(), bytes.data(), bytes.size(), off_t(start)) != ssize_t(bytes.size()))
        file.fail();
}

} // namespace oriel
