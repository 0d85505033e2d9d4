#include "core/trace/surfaces/ray_scene.h"

#include "core/base/error.h"
#include "core/base/owned.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <map>

namespace oriel::trace {
namespace {

/// Up to here, each use of a mesh gets triangles of its own, which rays find sooner than instances.
constexpr size_t mostCopiedTriangles = 3'000'000;

using EmbreeScene = Owned<RTCSceneTy, rtcReleaseScene>;
using EmbreeGeometry = Owned<RTCGeometryTy, rtcReleaseGeometry>;

#if RTC_VERSION_MAJOR >= 4
using EmbreeContext = RTCRayQueryContext;
constexpr RTCSceneFlags takesFilter = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

void intersect(RTCScene scene, RTCRayHit& query, EmbreeContext& context, RTCFilterFunctionN filter) {
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    rtcInitRayQueryContext(&context);
    arguments.context = &context;
    arguments.filter = filter;
    arguments.flags = filter ? RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER : RTC_RAY_QUERY_FLAG_NONE;
    rtcIntersect1(scene, &query, &arguments);
}

void occlude(RTCScene scene, RTCRay& query) {
    rtcOccluded1(scene, &query);
}
#else
using EmbreeContext = RTCIntersectContext;
constexpr RTCSceneFlags takesFilter = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

void intersect(RTCScene scene, RTCRayHit& query, EmbreeContext& context, RTCFilterFunctionN filter) {
    rtcInitIntersectContext(&context);
    context.filter = filter;
    rtcIntersect1(scene, &context, &query);
}

void occlude(RTCScene scene, RTCRay& query) {
    EmbreeContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene, &context, &query);
}
#endif

RTCRayHit queryFor(const RaySpan& ray) {
    RTCRayHit query;
    query.ray = {ray.origin.x,
                 ray.origin.y,
                 ray.origin.z,
                 ray.nearest,
                 ray.direction.x,
                 ray.direction.y,
                 ray.direction.z,
                 0,
                 ray.farthest,
                 ~0U,
                 0,
                 0};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    return query;
}

/// Embree leaves it to the caller to keep out empty spans, and numbers that are none.
bool isCastable(const RaySpan& ray) {
    const glm::vec3 sizes = glm::abs(ray.origin) + glm::abs(ray.direction);
    return ray.nearest < ray.farthest && sizes.x + sizes.y + sizes.z < 1e15F;
}

Crossing crossingOf(const RTCHit& hit, float distance, const std::vector<uint32_t>& parts) {
    return {parts[hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? hit.geomID : hit.instID[0]],
            hit.primID,
            distance,
            {hit.u, hit.v}};
}

} // namespace

struct RayScene::Handles {
    Owned<RTCDeviceTy, rtcReleaseDevice> device{rtcNewDevice(nullptr)};
    EmbreeScene scene;

    void check() const {
        const RTCError error = rtcGetDeviceError(device.get());
        if (error == RTC_ERROR_OUT_OF_MEMORY)
            throw std::bad_alloc();
        if (error != RTC_ERROR_NONE)
            throw Error("Embree, which traces the rays, failed with code " + std::to_string(error));
    }

    EmbreeScene newScene() const {
        check();
        EmbreeScene made(rtcNewScene(device.get()));
        rtcSetSceneFlags(made.get(),
                         RTCSceneFlags(RTC_SCENE_FLAG_ROBUST | takesFilter)); // No ray slips between triangles.
        return made;
    }

    EmbreeGeometry trianglesOf(const Mesh& mesh, const glm::mat4x3& fromMesh) const {
        EmbreeGeometry geometry(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE));
        auto* vertices = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
            geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), mesh.positions.size()));
        check();
        std::ranges::transform(mesh.positions, vertices,
                               [&](glm::vec3 position) { return fromMesh * glm::vec4(position, 1); });
        rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.indices.data(), 0,
                                   3 * sizeof(uint32_t), mesh.primitiveCount());
        rtcCommitGeometry(geometry.get());
        return geometry;
    }

    EmbreeGeometry instanceOf(const Member& member, EmbreeScene& shared) const {
        if (!shared) {
            shared = newScene();
            rtcAttachGeometry(shared.get(), trianglesOf(*member.mesh, glm::mat4x3(1)).get());
            rtcCommitScene(shared.get());
        }
        EmbreeGeometry geometry(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_INSTANCE));
        rtcSetGeometryInstancedScene(geometry.get(), shared.get());
        rtcSetGeometryTransform(geometry.get(), 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &member.fromMesh[0].x);
        rtcCommitGeometry(geometry.get());
        return geometry;
    }
};

RayScene::RayScene(std::span<const Member> members) {
    if (members.empty())
        return;
    m_handles = std::make_unique<Handles>();
    m_handles->scene = m_handles->newScene();
    std::map<const Mesh*, size_t> uses;
    size_t copied = 0;
    for (const Member& member : members)
        if (++uses[member.mesh] > 1)
            copied += member.mesh->primitiveCount();
    std::map<const Mesh*, EmbreeScene> shared;
    for (const Member& member : members) {
        // A ray cannot be taken into the space of a part that is scaled flat.
        const bool isInstance =
            copied > mostCopiedTriangles && uses[member.mesh] > 1 && glm::determinant(glm::mat3(member.fromMesh)) != 0;
        const EmbreeGeometry geometry = isInstance ? m_handles->instanceOf(member, shared[member.mesh])
                                                   : m_handles->trianglesOf(*member.mesh, member.fromMesh);
        rtcAttachGeometryByID(m_handles->scene.get(), geometry.get(), unsigned(m_parts.size()));
        m_parts.push_back(member.part);
    }
    rtcCommitScene(m_handles->scene.get());
    m_handles->check();
}

RayScene::~RayScene() = default;

std::optional<Crossing> RayScene::first(const RaySpan& ray) const {
    if (!m_handles || !isCastable(ray))
        return std::nullopt;
    RTCRayHit query = queryFor(ray);
    EmbreeContext context;
    intersect(m_handles->scene.get(), query, context, nullptr);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return std::nullopt;
    return crossingOf(query.hit, query.ray.tfar, m_parts);
}

bool RayScene::blocks(const RaySpan& ray) const {
    if (!m_handles || !isCastable(ray))
        return false;
    RTCRayHit query = queryFor(ray);
    occlude(m_handles->scene.get(), query.ray);
    return query.ray.tfar < 0;
}

void RayScene::forEachCrossing(const RaySpan& ray, const std::function<void(const Crossing&)>& visit) const {
    if (!m_handles || !isCastable(ray))
        return;
    struct Listening : EmbreeContext {
        const std::function<void(const Crossing&)>* visit;
        const std::vector<uint32_t>* parts;
    } context{{}, &visit, &m_parts};
    RTCRayHit query = queryFor(ray);
    intersect(m_handles->scene.get(), query, context, [](const RTCFilterFunctionNArguments* found) {
        const auto& listening = static_cast<const Listening&>(*found->context);
        (*listening.visit)(crossingOf(rtcGetHitFromHitN(found->hit, found->N, 0), RTCRayN_tfar(found->ray, found->N, 0),
                                      *listening.parts));
        found->valid[0] = 0; // The ray goes on.
    });
}

void RayScene::forEachNear(glm::vec3 centre, float radius,
                           const std::function<float(uint32_t, uint32_t)>& visit) const {
    if (!m_handles)
        return;
    std::pair listening(&visit, &m_parts);
    RTCPointQuery query{centre.x, centre.y, centre.z, 0, radius};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    const auto hear = [](RTCPointQueryFunctionArguments* found) {
        const auto& [visitor, parts] = *static_cast<decltype(listening)*>(found->userPtr);
        const unsigned number = found->context->instStackSize > 0 ? found->context->instID[0] : found->geomID;
        const float wanted = (*visitor)((*parts)[number], found->primID);
        const bool shrinks = wanted < found->query->radius;
        found->query->radius = std::min(wanted, found->query->radius);
        return shrinks;
    };
    rtcPointQuery(m_handles->scene.get(), &query, &context, hear, &listening);
}

} // namespace oriel::trace
