#include "core/export/job/pictures.h"

#include "core/export/job/film_checks.h"
#include "core/export/job/sequence.h"
#include "core/export/job/sizing.h"
#include "core/export/maps/map_job.h"
#include "core/params/key_within.h"
#include "core/view/comfort.h"
#include "core/view/framing/framing.h"
#include "core/view/show/warp_mesh.h"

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

/// The same picture, with every shot in it changed alike.
Picture changedPicture(Picture picture, const std::function<void(View&)>& change) {
    Picture::Part& part = picture.parts[0];
    change(part.shot.view);
    if (part.subframes)
        part.subframes = [before = part.subframes, change] {
            std::vector<Shot> shots = before();
            std::ranges::for_each(shots, change, &Shot::view);
            return shots;
        };
    return picture;
}

/// Replaces each picture by those that `split` makes of it.
void splitEach(std::vector<Picture>& pictures, std::vector<Picture> (*split)(const Picture&)) {
    std::vector<Picture> all;
    for (const Picture& picture : pictures)
        std::ranges::move(split(picture), std::back_inserter(all));
    pictures = std::move(all);
}

std::vector<Picture> eyesOf(const Picture& pair) {
    const Stereo& stereo = pair.parts[0].shot.view.stereo;
    if (stereo.isLightField())
        throw FieldError(keyOf(&Stereo::mode), "a light field has more than two eyes, and they stay in one picture");
    std::vector<Picture> eyes;
    for (const StereoMode mode : {StereoMode::Left, StereoMode::Right}) {
        Picture& eye = eyes.emplace_back(changedPicture(pair, [mode](View& view) { view.stereo.mode = mode; }));
        eye.size /= packingFactor(stereo.mode);
        eye.labels["eye"] = nameOf(mode);
    }
    return eyes;
}

std::vector<Picture> facesOf(const Picture& whole) {
    const View& own = whole.parts[0].shot.view;
    std::vector<Picture> faces;
    for (const Panel& panel : own.projection->traits().panels) {
        if (panel.name.empty() || whole.warp)
            throw FieldError(keyOf(&ExportOptions::separateFaces),
                             "applies only to the cubemap projection and to a rig, without --warp");
        const Crop area = panel.area;
        Picture& face = faces.emplace_back(changedPicture(whole, [area](View& view) {
            view.crop = {area.origin, area.width, area.height};
        }));
        const double width = std::round(whole.parts[0].eyeSize.x * area.width / 2);
        const double aspect = own.projection->traits().naturalAspect.value() * area.width / area.height;
        face.parts[0].eyeSize = glm::max(glm::ivec2(glm::round(glm::dvec2(width, width / aspect))), 1);
        face.size = face.parts[0].eyeSize * packingFactor(own.stereo.mode);
        face.labels["face"] = panel.name;
    }
    return faces;
}

/// Of one eye's picture on the projector.
glm::ivec2 projectorSize(const WarpMesh& mesh, const View& view, const ExportOptions& options) {
    if (isInterleaved(view.stereo.mode) || view.stereo.isLightField() || options.scale || !options.depthFile.empty())
        throw FieldError(keyOf(&View::warpFile),
                         "cannot bend interleaved stereo, a light field, a true scale or depths");
    const PictureSize asked = options.size.value_or(PictureSize{1920});
    const glm::ivec2 size(asked.width,
                          asked.height.value_or(std::max(2 * int(std::lround(asked.width / mesh.aspect / 2)), 2)));
    if (PixelRect{{}, size}.area() > 70'000'000)
        throw FieldError(keyOf(&ExportOptions::size), "a warped picture has at most 70 megapixels");
    return size;
}

/// A few from all over a traced film, whichever of its frames are wanted now; so its parts fit together.
std::shared_ptr<const std::vector<Frame>> framesToMeter(const Motion& motion, glm::ivec2 eyeSize,
                                                        const StageSource& stages) {
    if (!motion.shotAt(0).view.isTraced)
        return nullptr;
    const size_t count = std::min<size_t>(motion.frameCount, 6);
    std::vector<Frame> frames;
    for (size_t index = 0; index < count; ++index) {
        const size_t frame = (2 * index + 1) * motion.frameCount / (2 * count);
        const Shot shot = motion.shotAt(double(frame));
        frames.push_back(makeFrame(stages.get(shot), shot.view, shot.look, eyeSize));
    }
    return std::make_shared<const std::vector<Frame>>(std::move(frames));
}

/// Evenly spread over the time for which the shutter is open, which has the frame at its middle.
std::vector<Shot> subframesOf(const Motion& motion, double frame, const FilmOptions& film) {
    std::vector<Shot> shots;
    shots.reserve(size_t(film.subframes));
    for (int index = 0; index < film.subframes; ++index)
        shots.push_back(motion.shotAt(frame + film.shutterAngle / 360 * ((index + 0.5) / film.subframes - 0.5)));
    return shots;
}

/// `first` has the size and the warp of them all.
std::vector<Picture> framesOf(const Motion& motion, const Picture& first, const ExportPlan& plan) {
    const FilmOptions& film = plan.options.film;
    const auto count = int(motion.frameCount);
    const FrameRange range = plan.options.frames.value_or(FrameRange{1, FrameRange::toTheEnd});
    if (range.first > count || (range.last > count && range.last != FrameRange::toTheEnd))
        throw ModelMismatch(keyOf(&ExportOptions::frames),
                            "the sequence has only " + std::to_string(count) + " frames");
    const size_t digits =
        film.frameDigits ? size_t(*film.frameDigits) : std::max<size_t>(4, std::to_string(count).size());
    const auto metered = framesToMeter(motion, first.parts[0].eyeSize, *plan.stages);
    std::vector<Picture> frames;
    for (int frame = range.first; frame <= std::min(range.last, count); ++frame) {
        const std::string number = std::to_string(frame);
        frames.emplace_back(first).labels["frame"] =
            std::string(digits - std::min(digits, number.size()), '0') + number;
        Picture::Part& part = frames.back().parts[0];
        part.shot = motion.shotAt(frame - 1);
        part.meteredFrames = metered;
        if (film.subframes > 1)
            part.subframes = [=] { return subframesOf(motion, frame - 1, film); };
    }
    return frames;
}

/// The picture of the first stop, or the frames of a sequence along all.
std::vector<Picture> picturesAlong(std::vector<NamedShot> stops, ExportPlan& plan) {
    const ExportOptions& options = plan.options;
    const FileFormat& format = *plan.format;
    const StageSource& stages = *plan.stages;
    Shot& first = stops[0].shot;
    if (options.map.isAsked())
        return {mapPicture(first, *stages.get(first), options)};
    if (format.kind == FileKind::Jps)
        first.view.stereo.mode = StereoMode::CrossEye;
    if (format.kind == FileKind::VrPhoto)
        first.view.stereo = forHeadsetUnlessTold(first.view.stereo);
    glm::ivec2 eyeSize = decideSize(first.view, *stages.get(first), options);
    if (format.needsEvenSides && !options.size && first.view.stereo.mode == StereoMode::Quilt)
        eyeSize.x += eyeSize.x % 2; // A display's own width may be odd.
    if (format.needsEvenSides && !options.scale && !(options.size && options.size->height))
        eyeSize.y += eyeSize.y % 2;
    Picture picture = Picture::of(first, eyeSize);
    if (!first.view.warpFile.empty()) {
        picture.warp = std::make_shared<const WarpMesh>(WarpMesh::read(first.view.warpFile));
        const glm::ivec2 projector = projectorSize(*picture.warp, first.view, options);
        eyeSize = picture.warp->sourceSizeFor(projector,
                                              first.view.naturalAspect().value_or(double(projector.x) / projector.y));
        picture.parts[0].eyeSize = eyeSize;
        picture.size = projector * packingFactor(first.view.stereo.mode);
    }
    if (options.sequence == Sequence::None)
        return {picture};
    return framesOf(motionOf(stops, plan, first.view.eyeAspect(eyeSize)), picture, plan);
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
        const View& view = part.shot.view;
        if (view.stereo.mode == StereoMode::Lenticular && view.stereo.lightField.pixelsPerLens() < 2)
            throw FieldError(keyOf(&ExportOptions::dpi),
                             "must be at least twice --lenticular, for a lens to have two views");
        if (format.kind == FileKind::VrPhoto && (!view.projection->traits().sphereSpan || picture.warp))
            throw FieldError(outputFlag, "a VR photo is an equirectangular panorama; give --preset vr360 or vr180");
        if (part.shot.look.background.isTransparent() && !format.keepsAlpha &&
            codecOf(options, format) != VideoCodec::ProRes)
            throw FieldError(keyOf(&Look::background),
                             formatName + " cannot be transparent; use PNG, TIFF, WebP, EXR or ProRes");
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

std::vector<Picture> picturesOf(const std::vector<NamedShot>& views, ExportPlan& plan) {
    const ExportOptions& options = plan.options;
    const FileFormat& format = *plan.format;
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
        pictures = picturesAlong(views, plan);
    } else {
        Texts names(views.size());
        std::ranges::transform(views, names.begin(), &NamedShot::name);
        names = namesApart(names);
        for (size_t view = 0; view < views.size(); ++view)
            for (Picture& picture : picturesAlong({views[view]}, plan)) {
                picture.labels["view"] = names[view];
                picture.parts[0].caption = options.showsLabels == true ? views[view].name : "";
                pictures.push_back(std::move(picture));
            }
    }
    if (options.separateFaces)
        splitEach(pictures, facesOf);
    if (options.separateEyes || format.holdsBothEyes())
        splitEach(pictures, eyesOf);
    for (const Picture& picture : pictures)
        checkFits(picture, options, format);
    return pictures;
}

} // namespace oriel
