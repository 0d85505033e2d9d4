#include "core/scene/query/surface_kinds.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

namespace oriel {
namespace {

struct ClassFamily {
    std::string_view prefix;
    BuildingRole role;
    bool joinsItsLike;
};

/// Any other class is a fitting.
constexpr std::array<ClassFamily, 21> classFamilies = {
    {{"IfcWall", BuildingRole::Wall, true},          {"IfcSlab", BuildingRole::Structure, true},
     {"IfcRoof", BuildingRole::Structure, true},     {"IfcFooting", BuildingRole::Structure, true},
     {"IfcCovering", BuildingRole::Structure, true}, {"IfcChimney", BuildingRole::Structure, false},
     {"IfcColumn", BuildingRole::Structure, false},  {"IfcBeam", BuildingRole::Structure, false},
     {"IfcMember", BuildingRole::Structure, false},  {"IfcPile", BuildingRole::Structure, false},
     {"IfcStair", BuildingRole::Structure, false},   {"IfcRamp", BuildingRole::Structure, false},
     {"IfcBuil", BuildingRole::Structure, false},    {"IfcProxy", BuildingRole::Structure, false},
     {"IfcBridge", BuildingRole::Structure, false},  {"IfcSite", BuildingRole::Ground, true},
     {"IfcGeo", BuildingRole::Ground, true},         {"IfcEarthworks", BuildingRole::Ground, true},
     {"IfcCourse", BuildingRole::Ground, true},      {"IfcPavement", BuildingRole::Ground, true},
     {"IfcKerb", BuildingRole::Ground, true}}};

/// The nearest node at or above this one that has a class; the layers of a wall count as the wall. Negative for none.
int elementAround(const Scene& scene, int node) {
    for (; node >= 0; node = scene.nodes[size_t(node)].parent)
        if (const std::string& category = scene.nodes[size_t(node)].category;
            !category.empty() && category != "IfcBuildingElementPart")
            break;
    return node;
}

struct KindKey {
    uint32_t model = 0;
    std::string_view family;
    int element = -1;
    std::array<float, 3> colour{};
    bool isSeeThrough = false;

    auto operator<=>(const KindKey&) const = default;
};

std::pair<KindKey, BuildingRole> classified(const Instance& instance) {
    const Material& material = instance.material();
    KindKey key{.model = instance.node.model, .isSeeThrough = material.isSeeThrough()};
    if (material.texture(TextureSlot::BaseColour).image < 0)
        key.colour = {material.baseColour.r, material.baseColour.g, material.baseColour.b};
    const int element = elementAround(*instance.scene, int(instance.node.node));
    if (element < 0)
        return {key, BuildingRole::None};
    const std::string& category = instance.scene->nodes[size_t(element)].category;
    const auto* family =
        std::ranges::find_if(classFamilies, [&](const ClassFamily& each) { return category.starts_with(each.prefix); });
    const bool isFitting = family == classFamilies.end() || key.isSeeThrough;
    if (!isFitting && family->joinsItsLike)
        key.family = family->prefix;
    else
        key.element = element;
    return {key, isFitting ? BuildingRole::Fitting : family->role};
}

} // namespace

std::vector<SurfaceKind> surfaceKindsOf(const Stage& stage) {
    std::vector<SurfaceKind> kinds;
    std::map<KindKey, uint32_t> numbers;
    std::vector<std::pair<double, uint32_t>> sizes;
    for (const Instance& instance : stage.instances()) {
        const auto [key, role] = classified(instance);
        const auto [entry, isNew] = numbers.try_emplace(key, uint32_t(sizes.size()));
        if (isNew)
            sizes.emplace_back(0, entry->second);
        sizes[entry->second].first = std::max(sizes[entry->second].first, instance.bounds.diagonal());
        kinds.push_back({entry->second, role});
    }
    std::ranges::sort(sizes, std::greater());
    std::vector<uint32_t> ranks(sizes.size());
    for (uint32_t rank = 0; rank < sizes.size(); ++rank)
        ranks[sizes[rank].second] = rank;
    for (SurfaceKind& kind : kinds)
        kind.rank = ranks[kind.rank];
    return kinds;
}

} // namespace oriel
