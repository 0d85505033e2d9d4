#include "core/export/job/export_plan.h"

#include "core/export/job/sizing.h"
#include "core/params/bind.h"
#include "core/view/framing/framing.h"

#include <cmath>

namespace oriel {
namespace {

constexpr double mostPixels = 1e11;

std::vector<Subject> subjectsNamed(const std::string& word, const ExportJob& job, const Stage& stage) {
    std::vector<Subject> subjects;
    const auto add = [&](const std::string& name, const char* flag, const std::string& value) {
        subjects.push_back({name, job.shot});
        applyAssignments(subjects.back().shot, {{flag, value}}, stage, job.savedViews);
    };
    const Texts standard = namesOf(StandardView{});
    const bool isSaved = std::ranges::count(job.savedViews, word, &NamedView::name) > 0;
    if (!isSaved && (word == "viewports" || word == "layout"))
        return job.viewports;
    if (!isSaved && word == "active")
        return {{job.shot.view.aim.standard ? nameOf(*job.shot.view.aim.standard) : "", job.shot}};
    if (!isSaved && (word == "standard" || std::ranges::count(standard, word) > 0)) {
        for (const char* key : {"view", "position", "angles", "camera"})
            if (hasAny(job.overrides, {key}))
                throw FieldError("views", "standard views cannot be used together with --" + std::string(key));
        for (const std::string& name : standard)
            if (word == name || (word == "standard" && name != "iso"))
                add(name, "view", name);
    } else if (!isSaved && word == "saved") {
        for (const NamedView& saved : job.savedViews)
            add(saved.name, "camera", saved.name);
    } else if (!isSaved && word == "cameras") {
        for (const PlacedCamera& camera : stage.cameras()) {
            const std::string index = std::to_string(subjects.size());
            add(camera.stored.name.empty() ? "camera " + index : camera.stored.name, "camera", index);
        }
    } else {
        add(word, "camera", word);
    }
    return subjects;
}

Picture pictureOf(Shot shot, glm::ivec2 eyeSize) {
    const glm::ivec2 size = eyeSize * packingFactor(shot.view.stereo.mode);
    return {{{std::move(shot), eyeSize}}, size};
}

Picture layoutPicture(const std::vector<Subject>& subjects, const ExportOptions& options) {
    const PictureSize asked = options.size.value_or(PictureSize{1920, 1080});
    Picture picture{{}, {asked.width, asked.height.value_or(std::max(1, asked.width * 9 / 16))}};
    const auto pixelAt = [&](double x, double y) {
        return glm::ivec2(glm::round(glm::dvec2(x, y) * glm::dvec2(picture.size)));
    };
    for (const auto& [name, shot, place] : subjects) {
        const glm::ivec2 corner = pixelAt(place.x, place.y);
        const glm::ivec2 end = pixelAt(place.x + place.z, place.y + place.w);
        const glm::ivec2 gap = glm::ivec2(glm::lessThan(end, picture.size)) * std::max(1, picture.size.x / 960);
        const PixelRect area = packedArea(shot.view, {corner, glm::max(end - corner - gap, 1)});
        picture.parts.push_back({shot, area.size / packingFactor(shot.view.stereo.mode), area.origin});
    }
    return picture;
}

/// Replaces each picture by those that `split` makes of it.
void splitEach(std::vector<Picture>& pictures,
               const std::function<void(const Picture::Part&, std::vector<Picture>&)>& split) {
    std::vector<Picture> all;
    for (const Picture& picture : pictures) {
        std::vector<Picture> pieces;
        split(picture.parts[0], pieces);
        for (Picture& piece : pieces) {
            piece.labels.insert(picture.labels.begin(), picture.labels.end());
            all.push_back(std::move(piece));
        }
    }
    pictures = std::move(all);
}

void splitEyes(const Picture::Part& part, std::vector<Picture>& pieces) {
    for (const StereoMode mode : {StereoMode::Left, StereoMode::Right}) {
        Shot shot = part.shot;
        shot.view.stereo.mode = mode;
        pieces.emplace_back(pictureOf(shot, part.eyeSize)).labels["eye"] = nameOf(mode);
    }
}

void splitFaces(const Picture::Part& part, std::vector<Picture>& pieces) {
    for (const auto& [area, name] : part.shot.view.projection->traits().panels) {
        if (name.empty())
            throw FieldError("separate-faces", "applies only to the cubemap projection");
        Shot shot = part.shot;
        shot.view.crop = {area.origin, area.width, area.height};
        const int side = std::max(1, int(std::lround(part.eyeSize.x * area.width / 2)));
        pieces.emplace_back(pictureOf(shot, glm::ivec2(side))).labels["face"] = name;
    }
}

void addPictures(std::vector<Picture>& pictures, const std::vector<Subject>& stops, const ExportOptions& options,
                 const FileFormat& format, StageSource& stages) {
    std::vector<Subject> sized = stops;
    Shot& first = sized[0].shot;
    if (format.kind == FileKind::Jps)
        first.view.stereo.mode = StereoMode::CrossEye;
    glm::ivec2 eyeSize = decideSize(first.view, *stages.get(first), options);
    if (format.name == "MP4" && !options.scale && !(options.size && options.size->height))
        eyeSize.y += eyeSize.y % 2;
    if (options.sequence == Sequence::None) {
        pictures.push_back(pictureOf(first, eyeSize));
        return;
    }
    const std::vector<Shot> shots = framesOf(sized, options, double(eyeSize.x) / eyeSize.y, stages);
    const FrameRange range = options.frames.value_or(FrameRange{1, int(shots.size())});
    if (size_t(range.last) > shots.size())
        throw FieldError("frames", "the sequence has only " + std::to_string(shots.size()) + " frames");
    for (int frame = range.first; frame <= range.last; ++frame) {
        const std::string number = std::to_string(frame);
        const size_t digits = std::max<size_t>(4, std::to_string(shots.size()).size());
        pictures.emplace_back(pictureOf(shots[size_t(frame - 1)], eyeSize)).labels["frame"] =
            std::string(digits - number.size(), '0') + number;
    }
}

void check(const Picture& picture, const ExportOptions& options, const FileFormat& format) {
    const std::string size = std::to_string(picture.size.x) + " × " + std::to_string(picture.size.y) + " pixels";
    const char* flag = options.scale ? "scale" : "size";
    if (std::max(picture.size.x, picture.size.y) > format.longestSide)
        throw FieldError(flag, size + " is more than " + std::string(format.name) + "'s limit of " +
                                   std::to_string(format.longestSide) + " a side");
    if (double(picture.size.x) * picture.size.y > mostPixels)
        throw FieldError(flag, size + " is more than the limit of 100 gigapixels");
    if (format.name == "MP4" && (picture.size.x % 2 != 0 || picture.size.y % 2 != 0))
        throw FieldError(flag, "MP4 needs an even width and height, not " + size);
    for (const Picture::Part& part : picture.parts) {
        if (part.shot.view.stereo.mode == StereoMode::QuadBuffer)
            throw FieldError("stereo", "quad-buffer is for the window; choose another mode for a file");
        if (part.shot.look.background.isTransparent() && !format.keepsAlpha)
            throw FieldError("background",
                             std::string(format.name) + " cannot be transparent; use PNG, TIFF, WebP or EXR");
        if (options.showsMeasurements && format.output != Output::Display)
            throw FieldError("measurements", "cannot be drawn in an EXR file");
        if (options.scaleBar && (!part.shot.view.projection->traits().isParallel || picture.parts.size() > 1 ||
                                 format.output != Output::Display))
            throw FieldError("scale-bar", "applies only to a single orthographic view, and not to EXR");
    }
}

} // namespace

std::shared_ptr<const Stage> StageSource::get(const Shot& shot) {
    const Staging staging = shot.shownStaging();
    if (!m_stage || staging != m_staging)
        m_stage = std::make_shared<const Stage>(m_scenes, staging);
    m_staging = staging;
    return m_stage;
}

std::vector<Subject> subjectsOf(const ExportJob& job, StageSource& stages) {
    const std::string list =
        job.options.views.empty() && job.options.sequence == Sequence::FlyThrough ? "saved" : job.options.views;
    const auto stage = stages.get(job.shot);
    std::vector<Subject> subjects;
    if (list.empty())
        subjects.push_back({"view", job.shot});
    for (const std::string_view word : list.empty() ? std::vector<std::string_view>() : split(list, ',')) {
        std::vector<Subject> named;
        try {
            named = subjectsNamed(std::string(word), job, *stage);
        } catch (const FieldError& error) {
            throw FieldError("views", error.cause());
        }
        if (named.empty())
            throw FieldError("views", word == "saved"
                                          ? "no view has been saved yet; in the window, View > Save View does that"
                                          : "the model has no cameras");
        subjects.insert(subjects.end(), named.begin(), named.end());
    }
    Assignments overrides = job.overrides;
    if (job.options.scale && !hasAny(overrides, {"projection", "preset"}))
        overrides.push_back({"projection", "orthographic"});
    if (job.options.scale && hasAny(overrides, {"extent"}))
        throw FieldError("scale", "cannot be used together with --extent; choose the part with --box or --size");
    for (Subject& subject : subjects) {
        View& view = subject.shot.view;
        applyAssignments(subject.shot, overrides, *stage, job.savedViews);
        if (job.options.scale && !view.projection->traits().isParallel)
            throw FieldError("scale", "applies only to the orthographic projection");
        validate(view, *stage);
    }
    return subjects;
}

ExportJob fittedToPaper(ExportJob job, StageSource& stages) {
    const std::optional<Paper> paper = job.options.paper;
    if (!paper)
        return job;
    if (job.options.size)
        throw FieldError("paper", "cannot be used together with --size");
    if (job.shot.look.hasPlainBackdrop() && !hasAny(job.overrides, {"background", "environment"}))
        job.overrides.push_back({"background", "white"});
    const std::optional<PlanScale> asked = std::exchange(job.options.scale, PlanScale());
    double largest = infinity;
    for (const Subject& subject : subjectsOf(job, stages))
        largest = std::min(largest, largestRatioOn(*paper, subject.shot.view, *stages.get(subject.shot)));
    job.options.scale = scaleWithin(largest, asked);
    return job;
}

std::vector<Picture> picturesOf(const ExportJob& job, const FileFormat& format, StageSource& stages) {
    const ExportOptions& options = job.options;
    const bool isSequence = options.sequence != Sequence::None;
    if (!isSequence && (options.frames || options.frameCount || format.kind == FileKind::Video))
        throw FieldError("sequence", "is needed for frames and video; choose turntable, fly-through or animation");
    if (options.views == "layout" && (isSequence || options.scale || options.separateEyes || options.separateFaces ||
                                      format.kind != FileKind::Still))
        throw FieldError("views", "a layout is one still picture, with no scale and no separate files");
    const std::vector<Subject> subjects = subjectsOf(job, stages);

    std::vector<Picture> pictures;
    if (options.views == "layout") {
        pictures = {layoutPicture(subjects, options)};
    } else if (options.sequence == Sequence::FlyThrough) {
        addPictures(pictures, subjects, options, format, stages);
    } else {
        for (const Subject& subject : subjects) {
            const size_t first = pictures.size();
            addPictures(pictures, {subject}, options, format, stages);
            const auto namesakes = std::ranges::count(subjects, subject.name, &Subject::name);
            for (size_t index = first;
                 index < pictures.size() && (subjects.size() > 1 || job.output.find("{view}") != std::string::npos);
                 ++index)
                pictures[index].labels["view"] =
                    subject.name + (namesakes > 1 ? "-" + std::to_string(&subject - subjects.data() + 1) : "");
        }
    }
    if (options.separateFaces)
        splitEach(pictures, splitFaces);
    if (options.separateEyes || format.kind == FileKind::Mpo)
        splitEach(pictures, splitEyes);
    for (const Picture& picture : pictures)
        check(picture, options, format);
    return pictures;
}

} // namespace oriel
