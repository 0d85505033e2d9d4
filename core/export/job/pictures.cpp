#include "core/export/job/pictures.h"

#include "core/export/job/sequence.h"
#include "core/export/job/sizing.h"
#include "core/export/maps/map_job.h"
#include "core/params/key_within.h"
#include "core/view/framing/framing.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr double mostPixels = 1e11;

Picture layoutPicture(const std::vector<NamedShot>& viewports, const ExportOptions& options) {
    const PictureSize asked = options.size.value_or(PictureSize{1920, 1080});
    Picture picture{{}, {asked.width, asked.height.value_or(std::max(1, asked.width * 9 / 16))}};
    const auto pixelAt = [&](double x, double y) {
        return glm::ivec2(glm::round(glm::dvec2(x, y) * glm::dvec2(picture.size)));
    };
    for (const auto& [name, shot, place] : viewports) {
        const glm::ivec2 corner = pixelAt(place.x, place.y);
        const glm::ivec2 end = pixelAt(place.x + place.z, place.y + place.w);
        const glm::ivec2 gap = glm::ivec2(glm::lessThan(end, picture.size)) * std::max(1, picture.size.x / 960);
        const PixelRect area = packedArea(shot.view, {corner, glm::max(end - corner - gap, 1)});
        picture.parts.push_back({shot, area.size / packingFactor(shot.view.stereo.mode), area.origin,
                                 options.showsLabels == true ? name : ""});
    }
    return picture;
}

/// Replaces each picture by those that `split` makes of it.
void splitEach(std::vector<Picture>& pictures, std::vector<Picture> (*split)(const Picture::Part&)) {
    std::vector<Picture> all;
    for (const Picture& picture : pictures)
        for (Picture& piece : split(picture.parts[0])) {
            piece.parts[0].caption = picture.parts[0].caption;
            piece.parts[0].meteredFrames = picture.parts[0].meteredFrames;
            piece.labels.insert(picture.labels.begin(), picture.labels.end());
            all.push_back(std::move(piece));
        }
    pictures = std::move(all);
}

std::vector<Picture> eyesOf(const Picture::Part& part) {
    std::vector<Picture> eyes;
    for (const StereoMode mode : {StereoMode::Left, StereoMode::Right}) {
        Shot shot = part.shot;
        shot.view.stereo.mode = mode;
        eyes.emplace_back(Picture::of(shot, part.eyeSize)).labels["eye"] = nameOf(mode);
    }
    return eyes;
}

std::vector<Picture> facesOf(const Picture::Part& part) {
    std::vector<Picture> faces;
    for (const auto& [area, name] : part.shot.view.projection->traits().panels) {
        if (name.empty())
            throw FieldError(keyOf(&ExportOptions::separateFaces), "applies only to the cubemap projection");
        Shot shot = part.shot;
        shot.view.crop = {area.origin, area.width, area.height};
        const int side = std::max(1, int(std::lround(part.eyeSize.x * area.width / 2)));
        faces.emplace_back(Picture::of(shot, glm::ivec2(side))).labels["face"] = name;
    }
    return faces;
}

/// A few from all over a traced film, whichever of its frames are wanted now; so its parts fit together.
std::shared_ptr<const std::vector<Frame>> framesToMeter(const std::vector<Shot>& shots, glm::ivec2 eyeSize,
                                                        const StageSource& stages) {
    if (!shots[0].view.isTraced)
        return nullptr;
    const size_t count = std::min<size_t>(shots.size(), 6);
    std::vector<Frame> frames;
    for (size_t index = 0; index < count; ++index) {
        const Shot& shot = shots[(2 * index + 1) * shots.size() / (2 * count)];
        frames.push_back(makeFrame(stages.get(shot), shot.view, shot.look, eyeSize));
    }
    return std::make_shared<const std::vector<Frame>>(std::move(frames));
}

/// The picture of the first stop, or the frames of a sequence along all.
std::vector<Picture> picturesAlong(std::vector<NamedShot> stops, const ExportOptions& options, const FileFormat& format,
                                   const StageSource& stages) {
    Shot& first = stops[0].shot;
    if (options.map.isAsked())
        return {mapPicture(first, *stages.get(first), options)};
    if (format.kind == FileKind::Jps)
        first.view.stereo.mode = StereoMode::CrossEye;
    glm::ivec2 eyeSize = decideSize(first.view, *stages.get(first), options);
    if (format.needsEvenSides && !options.scale && !(options.size && options.size->height))
        eyeSize.y += eyeSize.y % 2;
    if (options.sequence == Sequence::None)
        return {Picture::of(first, eyeSize)};

    const std::vector<Shot> shots = framesOf(stops, options, double(eyeSize.x) / eyeSize.y, stages);
    const FrameRange range = options.frames.value_or(FrameRange{1, int(shots.size())});
    if (size_t(range.last) > shots.size())
        throw ModelMismatch(keyOf(&ExportOptions::frames),
                            "the sequence has only " + std::to_string(shots.size()) + " frames");
    const size_t digits = std::max<size_t>(4, std::to_string(shots.size()).size());
    const auto metered = framesToMeter(shots, eyeSize, stages);
    std::vector<Picture> frames;
    for (int frame = range.first; frame <= range.last; ++frame) {
        const std::string number = std::to_string(frame);
        frames.emplace_back(Picture::of(shots[size_t(frame - 1)], eyeSize)).labels["frame"] =
            std::string(digits - number.size(), '0') + number;
        frames.back().parts[0].meteredFrames = metered;
    }
    return frames;
}

} // namespace

void checkFits(const Picture& picture, const ExportOptions& options, const FileFormat& format) {
    const auto refuseSize = [&](const std::string& cause) {
        const std::string message =
            std::to_string(picture.size.x) + " × " + std::to_string(picture.size.y) + " pixels " + cause;
        if (options.map.pixelSize && !options.size)
            throw ModelMismatch(keyOf(&MapOptions::pixelSize), message);
        options.scale ? throw ModelMismatch(keyOf(&ExportOptions::scale), message)
                      : throw FieldError(keyOf(&ExportOptions::size), message);
    };
    const std::string formatName(format.name);
    if (std::max(picture.size.x, picture.size.y) > format.longestSide)
        refuseSize("is more than " + formatName + "'s limit of " + std::to_string(format.longestSide) + " a side");
    if (double(picture.size.x) * picture.size.y > mostPixels)
        refuseSize("is more than the limit of 100 gigapixels");
    if (format.needsEvenSides && (picture.size.x % 2 != 0 || picture.size.y % 2 != 0))
        refuseSize("will not do, as " + formatName + " needs an even width and height");
    for (const Picture::Part& part : picture.parts) {
        if (part.shot.view.stereo.mode == StereoMode::QuadBuffer)
            throw FieldError(keyOf(&Stereo::mode), "quad-buffer is for the window; choose another mode for a file");
        if (part.shot.look.background.isTransparent() && !format.keepsAlpha)
            throw FieldError(keyOf(&Look::background),
                             formatName + " cannot be transparent; use PNG, TIFF, WebP or EXR");
        if (options.showsMeasurements && format.output != Output::Display)
            throw FieldError(keyOf(&ExportOptions::showsMeasurements), "cannot be drawn in an EXR file");
        if (options.day.showsTime == true && (format.output != Output::Display || !part.shot.look.daylight.placesSun()))
            throw FieldError(keyWithin(&ExportOptions::day, &DayOptions::showsTime),
                             "needs --date or --place, and cannot be drawn in an EXR file");
        if (options.showsLabels == true &&
            (format.output != Output::Display || options.sequence == Sequence::FlyThrough))
            throw FieldError(keyOf(&ExportOptions::showsLabels), "cannot be drawn in an EXR file or a fly-through");
        if (options.scaleBar && (!part.shot.view.projection->traits().hasScale() || picture.parts.size() > 1 ||
                                 format.output != Output::Display))
            throw FieldError(keyOf(&ExportOptions::scaleBar),
                             "applies only to a single orthographic view or rollout, and not to EXR");
    }
}

std::vector<Picture> picturesOf(const std::vector<NamedShot>& views, const ExportOptions& options,
                                const FileFormat& format, const StageSource& stages) {
    const bool isSequence = options.sequence != Sequence::None;
    if (!isSequence && format.kind == FileKind::Video)
        throw FieldError(keyOf(&ExportOptions::sequence),
                         "is needed for video; choose turntable, fly-through, animation or day");

    std::vector<Picture> pictures;
    if (options.views.is(ViewGroup::Layout)) {
        if (isSequence || options.scale || options.separateEyes || options.separateFaces ||
            format.kind != FileKind::Still)
            throw FieldError(keyOf(&ExportOptions::views),
                             "a layout is one still picture, with no scale and no separate files");
        pictures = {layoutPicture(views, options)};
    } else if (options.sequence == Sequence::FlyThrough) {
        pictures = picturesAlong(views, options, format, stages);
    } else {
        Texts names(views.size());
        std::ranges::transform(views, names.begin(), &NamedShot::name);
        names = namesApart(names);
        for (size_t view = 0; view < views.size(); ++view)
            for (Picture& picture : picturesAlong({views[view]}, options, format, stages)) {
                picture.labels["view"] = names[view];
                picture.parts[0].caption = options.showsLabels == true ? views[view].name : "";
                pictures.push_back(std::move(picture));
            }
    }
    if (options.separateFaces)
        splitEach(pictures, facesOf);
    if (options.separateEyes || format.kind == FileKind::Mpo)
        splitEach(pictures, eyesOf);
    for (const Picture& picture : pictures)
        checkFits(picture, options, format);
    return pictures;
}

} // namespace oriel
