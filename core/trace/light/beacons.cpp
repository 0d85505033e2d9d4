#include "core/trace/light/beacons.h"

#include "core/trace/sampling.h"

#include <queue>

namespace oriel::trace {
namespace {

struct Ember {
    uint32_t part;
    uint32_t triangle;
    glm::vec3 centre;
    float area;
    float power;
};

struct EmberGroup {
    std::span<Ember> embers;
    LocalBox bounds = {};
    float power = 0;

    explicit EmberGroup(std::span<Ember> some) : embers(some) {
        for (const Ember& ember : embers) {
            bounds.add(ember.centre);
            power += ember.power;
        }
    }
    /// How much is gained by splitting it.
    bool operator<(const EmberGroup& other) const {
        return power * bounds.diagonal() < other.power * other.bounds.diagonal();
    }
};

std::vector<Ember> embersOf(const World& world) {
    std::vector<Ember> embers;
    const std::vector<Part>& parts = world.geometry().parts();
    for (uint32_t part = 0; part < parts.size(); ++part) {
        const Material& material = world.materials().of(part);
        const size_t count =
            material.emission == glm::vec3(0) || material.unlit ? 0 : parts[part].mesh->primitiveCount();
        for (uint32_t triangle = 0; triangle < count; ++triangle) {
            const Triangle corners = parts[part].cornersOf(triangle);
            const float area = glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
            Spot spot = world.geometry().spotOf({part, triangle, 0, glm::vec2(1.0F / 3)}, {0, 0, 1});
            spot.isFront = true;
            if (const float power = area * luminanceOf(world.materials().mattAt(spot, 2 * std::sqrt(area)).glow);
                power > 0)
                embers.push_back({part, triangle, spot.position, area, power});
        }
    }
    return embers;
}

} // namespace

Beacons::Beacons(const World& world, const SkyLight& sky, const Lamps& lamps)
    : m_world(world), m_windows(findWindows(world)) {
    for (const Window& window : m_windows) {
        const float outside = luminanceOf(sky.onOpenPaper(window.outward));
        m_beacons.push_back({Beacon::Kind::Window, window.at(glm::vec2(0.5F)),
                             glm::length(window.across + window.along) / 2, -window.outward, outside * window.area,
                             &window});
        for (const DistantLight& sun : lamps.distant)
            addSunPatch(window, sun);
    }
    addGlows();
}

void Beacons::addSunPatch(const Window& window, const DistantLight& sun) {
    const float facing = glm::dot(window.outward, sun.towards);
    const uint32_t count = facing <= 0.01F ? 0 : (m_windows.size() > 64 ? 256 : 1024);
    const float share = window.area * facing / float(std::max(count, 1U));
    Beacon patch{.kind = Beacon::Kind::SunPatch, .window = &window, .sun = &sun};
    LocalBox bounds;
    for (uint32_t index = 0; index < count; ++index) {
        const glm::vec3 entry = window.outside().at(sequencePoint(index)) + window.outward * 1e-5F;
        const glm::vec3 arriving = m_world.transmittance({entry, sun.towards}, sun.isStoppedByCutAway);
        const Arrival landed = peakOf(arriving) > 0 ? m_world.follow({entry, -sun.towards}, 0.02F) : Arrival();
        if (!landed.spot)
            continue;
        const glm::vec3 position = landed.spot->lifted(-sun.towards);
        // Asked again from there, as other rays will ask.
        const glm::vec3 light =
            sun.strength * m_world.transmittance({position, sun.towards}, sun.isStoppedByCutAway) * landed.matt.albedo;
        patch.landings.push_back({position, landed.spot->facing, light * glm::dot(landed.spot->facing, sun.towards)});
        patch.area += share;
        patch.power += share * luminanceOf(light);
        bounds.add(position);
    }
    patch.centre = bounds.centre();
    patch.radius = bounds.diagonal() / 2;
    if (patch.power > 0)
        m_beacons.push_back(std::move(patch));
}

// Glowing triangles are split into groups that lie close together, so that each room aims at its own lamps.
void Beacons::addGlows() {
    constexpr size_t mostGroups = 256;
    std::vector<Ember> embers = embersOf(m_world);
    std::priority_queue<EmberGroup> groups;
    if (!embers.empty())
        groups.emplace(embers);
    const float closeEnough =
        float(std::min(1 / m_world.geometry().stage().metresPerUnit() / m_world.geometry().unit(), 0.1)); // A metre.
    std::vector<EmberGroup> done;
    for (; !groups.empty();) {
        const EmberGroup group = groups.top();
        groups.pop();
        const glm::vec3 size = group.bounds.size();
        if (peakOf(size) < closeEnough || groups.size() + done.size() + 1 >= mostGroups) {
            done.push_back(group);
            continue;
        }
        const int axis = size.x == peakOf(size) ? 0 : (size.y == peakOf(size) ? 1 : 2);
        const auto split = std::stable_partition(group.embers.begin(), group.embers.end(), [&](const Ember& ember) {
            return ember.centre[axis] < group.bounds.centre()[axis];
        });
        groups.emplace(std::span(group.embers.begin(), split));
        groups.emplace(std::span(split, group.embers.end()));
    }
    for (const EmberGroup& group : done) {
        Beacon glow{.kind = Beacon::Kind::Glow, .centre = group.bounds.centre(), .power = group.power};
        double area = 0;
        for (const Ember& ember : group.embers) {
            area += ember.area;
            glow.triangles.push_back({ember.part, ember.triangle, float(area)});
            const size_t count = m_world.geometry().parts()[ember.part].mesh->primitiveCount();
            m_glowOfTriangle.try_emplace(ember.part, count, -1).first->second[ember.triangle] = int(m_beacons.size());
        }
        glow.area = float(area);
        glow.radius = (group.bounds.diagonal() + std::sqrt(glow.area)) / 2;
        m_beacons.push_back(std::move(glow));
    }
}

const Beacon* Beacons::glowAt(const Crossing& crossing) const {
    const auto found = m_glowOfTriangle.find(crossing.part);
    const int index = found == m_glowOfTriangle.end() ? -1 : found->second[crossing.triangle];
    return index < 0 ? nullptr : &m_beacons[size_t(index)];
}

Spot Beacons::spotOn(const Beacon& glow, glm::vec2 square, glm::vec3 viewer) const {
    const float wanted = square.x * glow.area;
    const auto chosen =
        std::min(std::ranges::upper_bound(glow.triangles, wanted, {}, &Beacon::GlowingTriangle::areaSoFar),
                 glow.triangles.end() - 1);
    const float before = chosen == glow.triangles.begin() ? 0 : chosen[-1].areaSoFar;
    const float reach =
        std::sqrt(std::clamp((wanted - before) / std::max(chosen->areaSoFar - before, 1e-30F), 0.0F, 1.0F));
    const Crossing crossing{chosen->part, chosen->triangle, 0, reach * glm::vec2(1 - square.y, square.y)};
    const glm::vec3 corner = m_world.geometry().parts()[chosen->part].cornersOf(chosen->triangle)[0];
    return m_world.geometry().spotOf(crossing, unitOr(corner - viewer, {0, 0, 1}));
}

float Beacons::visibleShareOf(const Beacon& beacon, glm::vec3 point, uint32_t mostRays) const {
    constexpr uint32_t fewestRays = 3;
    uint32_t open = 0;
    uint32_t index = 0;
    for (; index < fewestRays || (open == 0 && index < mostRays); ++index) {
        glm::vec3 target;
        if (beacon.kind == Beacon::Kind::Window)
            target = beacon.window->at(sequencePoint(index));
        else if (beacon.kind == Beacon::Kind::SunPatch)
            target = beacon.landings[index % beacon.landings.size()].position;
        else
            target = spotOn(beacon, sequencePoint(index), point).position;
        open += m_world.isOpenBetween(point, glm::mix(point, target, 0.999F)) ? 1 : 0;
    }
    return float(open) / float(index);
}

Aims Beacons::aimsFrom(glm::vec3 point, glm::vec3 normal, float rays) const {
    constexpr size_t mostOfAll = 20;
    const size_t mostTried = std::clamp(size_t(rays / 4), Aims::most, mostOfAll);
    constexpr float unseenShare = 0.01F; // A few rays may miss a part of it that shows.
    std::array<Aims::Aim, mostOfAll> likely{};
    size_t count = 0;
    for (const Beacon& beacon : m_beacons) {
        const glm::vec3 way = beacon.centre - point;
        const float reach = std::sqrt(glm::dot(way, way) + squared(beacon.radius)) + 1e-9F;
        const float shines = beacon.axis == glm::vec3(0) ? 0.5F : -glm::dot(way, beacon.axis) / reach;
        const float faces = normal == glm::vec3(0) ? 0.5F : (glm::dot(way, normal) + beacon.radius) / reach;
        const float weight = beacon.power * std::min(faces, 1.0F) * shines / squared(reach);
        if (shines <= 0 || faces <= 0 || !(weight > 0) || (count == mostTried && weight <= likely[count - 1].rays))
            continue;
        size_t place = std::min(count, mostTried - 1);
        for (; place > 0 && likely[place - 1].rays < weight; --place)
            likely[place] = likely[place - 1];
        likely[place] = {&beacon, weight};
        count = std::min(count + 1, mostTried);
    }

    float seen = 0;
    for (Aims::Aim& aim : std::span(likely).first(count)) {
        // Even a sliver matters of one that is far stronger than those that show.
        const float visible =
            visibleShareOf(*aim.beacon, point, aim.rays > 3 * seen && rays > 40 && &aim < &likely[3] ? 24 : 4);
        seen += aim.rays * visible;

        aim.rays *= visible > 0 ? 0.5F + visible / 2 : unseenShare;
    }
    std::ranges::stable_sort(std::span(likely).first(count), std::greater(), &Aims::Aim::rays);

    Aims aims{.count = std::min(count, Aims::most)};
    std::copy_n(likely.begin(), aims.count, aims.entries.begin());
    // Stratified rays' error falls faster than that of random ones, so weak beacons get more than their share.
    float total = 0;
    for (Aims::Aim& aim : std::span(aims.entries).first(aims.count)) {
        aim.rays = std::pow(aim.rays, 0.75F);
        total += aim.rays;
    }
    for (Aims::Aim& aim : std::span(aims.entries).first(aims.count))
        aim.rays *= (seen > 0 ? rays : rays / 3) / total;
    // Each costs a test for every other ray, which is not worth it for one that hardly gets any.
    while (aims.count > 0 && aims.entries[aims.count - 1].rays < 0.012F * rays)
        --aims.count;
    return aims;
}

} // namespace oriel::trace
