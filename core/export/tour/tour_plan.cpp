#include "core/export/tour/tour_plan.h"

#include "core/camera/projections/equirectangular.h"
#include "core/export/job/pictures.h"
#include "core/scene/query/queries.h"
#include "core/view/building_views.h"
#include "core/view/cropping.h"
#include "core/view/framing/framing.h"
#include "core/view/view_edits.h"

#include <nlohmann/json.hpp>

namespace oriel {
namespace {

constexpr size_t mostTourRooms = 200;
constexpr double levelMetres = 1.5; // Standpoints whose heights differ by less share a plan.
constexpr double planPixels = 900;

struct TourRoom {
    std::string name;
    Shot shot;           ///< Of the panorama.
    Placement placement; ///< Level.
    double pitch = 0;    ///< At which the view that it was made from looked.
    std::shared_ptr<const Stage> stage;
};

void checkTourOptions(const ExportJob& job) {
    ExportOptions own = job.options;
    ExportOptions usual;
    const std::vector<const void*> allowed = {&own.size,  &own.samples,           &own.quality,
                                              &own.views, &own.showsMeasurements, &own.showsLabels,
                                              &own.grid,  &own.embedsView};
    const Fields defaults = usual.fields();
    for (const Field& field : own.fields())
        if (std::ranges::count(allowed, field.member) == 0 && field.get() != findField(defaults, field.key)->get())
            throw FieldError(std::string(field.key), "does not apply to a web tour");
    if (own.views.is(ViewGroup::Layout))
        throw FieldError(keyOf(&ExportOptions::views), "a layout is one still picture, and no tour");
}

/// A room keeps only a view's place, its shading and the distance between its eyes.
void checkTourOverrides(const Overrides& overrides, View view) {
    Texts dropped = {keyOf(&View::level), keyOf(&View::aspect), keyOf(&View::crop)};
    for (const Field& field : view.stereo.fields())
        if (field.member != &view.stereo.mode && field.member != &view.stereo.separation &&
            (field.member != &view.stereo.display || view.stereo.display != StereoDisplay::Headset))
            dropped.emplace_back(field.key);
    if (!(view.projection == AnyProjection(Equirectangular())))
        for (const Field& field : view.projection->fields())
            dropped.emplace_back(field.key);
    for (const Assignment& flag : overrides.flags())
        if (std::ranges::count(dropped, flag.key) > 0)
            throw FieldError(flag.key, "does not apply to a web tour");
}

TourRoom tourRoomOf(const NamedShot& view, const ExportJob& job, const StageSource& stages) {
    TourRoom room{view.name, view.shot, {}, 0, stages.get(view.shot)};
    View& own = room.shot.view;
    const Equirectangular sphere;
    if (job.overrides.setsProjection() && !(own.projection == AnyProjection(sphere)))
        throw FieldError(std::string(AnyProjection().kindField().key),
                         "a web tour is made of whole equirectangular panoramas");
    checkTourOverrides(job.overrides, own);
    if (own.projection->traits().hasScale())
        throw ModelMismatch(keyOf(&ExportOptions::views),
                            inQuotes(view.name) + " is a plan or an elevation, and a tour needs a place to stand");
    const Placement placement = cameraFor(own, *room.stage, 16.0 / 9).placement;
    room.placement = placement.levelled(room.stage->upAxis());
    room.pitch = placement.angles(room.stage->upAxis()).pitch;

    const Stereo stereo = own.stereo;
    own = {.aim = Aim::at(room.placement),
           .projection = sphere,
           .hither = own.hither,
           .yon = own.yon,
           .isCut = own.isCut,
           .shading = own.shading,
           .rakingLight = own.rakingLight,
           .lineStyle = own.lineStyle,
           .relief = own.relief,
           .isTraced = own.isTraced};
    // Eyes that were set for a screen would be wrong in a headset.
    if (stereo.isOn())
        own.stereo = {.mode = StereoMode::Left, .display = StereoDisplay::Headset};
    if (stereo.isOn() && (view.shot.view.projection->traits().sphereSpan || job.overrides.sets(&Stereo::separation)))
        own.stereo.separation = stereo.separation;
    if (room.shot.look.background.isTransparent())
        throw FieldError(keyOf(&Look::background), "a web tour cannot be transparent");
    return room;
}

/// Whether no surface that the room's panorama shows lies before the point, but for one that the point is on.
bool isInSight(const TourRoom& room, glm::dvec3 point) {
    const glm::dvec3 way = point - room.placement.location;
    return glm::length(way) > 1e-6 * room.stage->size() &&
           !castRay(*room.stage, {.origin = room.placement.location,
                                  .direction = glm::normalize(way),
                                  .farthest = 0.995 * glm::length(way)});
}

/// Of unit length, in the panorama's own space.
Json directionJson(const TourRoom& room, glm::dvec3 point) {
    const glm::dvec3 direction = glm::round(glm::normalize(room.placement.toCamera(point)) * 1e6) / 1e6;
    return {direction.x, direction.y, direction.z};
}

Json tourRoomJson(const TourRoom& room, const std::vector<TourRoom>& all) {
    Json json = {{"name", room.name},      {"yaw", room.placement.angles(room.stage->upAxis()).yaw},
                 {"pitch", room.pitch},    {"pictures", Json::array()},
                 {"links", Json::array()}, {"pins", Json::array()}};
    for (size_t other = 0; other < all.size(); ++other)
        if (const glm::dvec3 place = all[other].placement.location; isInSight(room, place))
            json["links"].push_back({{"room", other}, {"direction", directionJson(room, place)}});
    for (const Mark& mark : room.shot.marks)
        if (const glm::dvec3 point = mark.worldPoints(*room.stage).front();
            mark.kind == MarkKind::Pin && mark.isShown && isInSight(room, point))
            json["pins"].push_back({{"text", mark.note}, {"direction", directionJson(room, point)}});
    return json;
}

/// From above. Under a roof, it is cut a little below the eyes.
Picture planOfLevel(const std::vector<const TourRoom*>& rooms, double height, const StageSource& stages) {
    const Stage& stage = *rooms[0]->stage;
    const glm::dvec3 up = upVector(stage.upAxis());
    Shot shot{
        asFloorPlan({}), {.background = Background::white(), .environment = "studio"}, rooms[0]->shot.shownStaging()};
    const auto isIndoors = [&](const TourRoom* room) {
        return castRay(*room->stage, {.origin = room->placement.location, .direction = up, .asDrawn = false})
            .has_value();
    };
    if (std::ranges::any_of(rooms, isIndoors)) {
        const auto floor = castRay(stage, {.origin = rooms[0]->placement.location, .direction = -up, .asDrawn = false});
        shot.staging.sections = {
            {up, height - (floor ? std::min(floor->distance / 4, 0.4 / stage.metresPerUnit()) : 0)}};
    }
    std::vector<glm::dvec3> points = buildingOutline(stage);
    if (points.empty())
        points = stage.outline();
    for (const TourRoom* room : rooms)
        points.push_back(room->placement.location);
    shot.view = croppedAround(shot.view, *stages.get(shot), points);
    const glm::dvec2 sides = halfSides(std::clamp(shot.view.naturalAspect().value_or(1), 0.01, 100.0));
    return Picture::of(shot, glm::round(sides / std::max(sides.x, sides.y) * planPixels));
}

void addLevelPlans(Json& tour, std::vector<Picture>& pictures, const std::vector<TourRoom>& rooms,
                   const StageSource& stages) {
    const Stage& stage = *rooms[0].stage;
    const auto heightOf = [&](const TourRoom& room) {
        return glm::dot(room.placement.location, upVector(stage.upAxis()));
    };
    std::multimap<double, const TourRoom*> byHeight;
    for (const TourRoom& room : rooms)
        byHeight.emplace(heightOf(room), &room);
    const std::map<double, std::string> storeys = storeysByHeight(stage);
    while (!byHeight.empty()) {
        const double height = byHeight.begin()->first;
        std::vector<const TourRoom*> level;
        while (!byHeight.empty() && byHeight.begin()->first < height + levelMetres / stage.metresPerUnit())
            level.push_back(byHeight.extract(byHeight.begin()).mapped());
        const Picture& plan = pictures.emplace_back(planOfLevel(level, height, stages));
        const Shot& shot = plan.parts[0].shot;
        const Camera camera = cameraFor(shot.view, *stages.get(shot), double(plan.size.x) / plan.size.y);
        const Frustum edges = camera.frustum().value();
        for (const TourRoom* room : level) {
            const glm::dvec2 share =
                (glm::dvec2(camera.placement.toCamera(room->placement.location)) - edges.min) / (edges.max - edges.min);
            tour["rooms"][size_t(room - rooms.data())]["place"] = {
                {"plan", tour["plans"].size()}, {"x", share.x}, {"y", 1 - share.y}};
        }
        const auto above = storeys.upper_bound(height);
        tour["plans"].push_back(
            {{"picture", pictures.size() - 1}, {"name", above == storeys.begin() ? "" : std::prev(above)->second}});
    }
}

} // namespace

void planTour(ExportPlan& plan, const std::vector<NamedShot>& views, const ExportJob& job) {
    checkTourOptions(job);
    if (views.size() > mostTourRooms)
        throw ModelMismatch(keyOf(&ExportOptions::views),
                            "a web tour has at most " + std::to_string(mostTourRooms) + " panoramas");
    std::vector<TourRoom> rooms;
    rooms.reserve(views.size());
    for (const NamedShot& view : views)
        rooms.push_back(tourRoomOf(view, job, *plan.stages));

    const PictureSize asked = plan.options.size.value_or(PictureSize{4096});
    const glm::ivec2 size(asked.width, asked.height.value_or(std::max(asked.width / 2, 1)));
    const std::string title = job.source.value_or(SourceLabel::of(job.scenes)).model;
    Json tour = {{"title", title}, {"rooms", Json::array()}, {"plans", Json::array()}};
    std::vector<Picture>& pictures = plan.files.emplace_back().pictures;
    for (const TourRoom& room : rooms) {
        Json& json = tour["rooms"].emplace_back(tourRoomJson(room, rooms));
        Shot shot = room.shot;
        for (int eye = 0; eye < (room.shot.view.stereo.isOn() ? 2 : 1); ++eye) {
            shot.view.stereo.mode = eye == 0 ? shot.view.stereo.mode : StereoMode::Right;
            json["pictures"].push_back(pictures.size());
            checkFits(pictures.emplace_back(Picture::of(shot, size)), plan.options, *plan.format);
        }
    }
    if (!rooms[0].stage->instances().empty())
        addLevelPlans(tour, pictures, rooms, *plan.stages);
    plan.tour = std::make_shared<const Json>(std::move(tour));
}

} // namespace oriel
