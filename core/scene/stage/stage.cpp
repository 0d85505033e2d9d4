#include "core/scene/stage/stage.h"

#include "core/base/error.h"
#include "core/scene/query/queries.h"
#include "core/scene/query/splat_outline.h"

#include <glm/gtc/matrix_transform.hpp>

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

namespace oriel {
namespace {

using NodeTransforms = std::map<uint32_t, const NodeTransform*>;

const Animation* chosenClip(const Scene& scene, const std::optional<std::string>& name) {
    for (size_t index = 0; index < scene.animations.size(); ++index)
        if (!name || scene.animations[index].name == *name || std::to_string(index) == *name)
            return &scene.animations[index];
    return nullptr;
}

/// For each node, its own transform after those of the nodes above it; empty if there are none.
std::vector<glm::dmat4> movesOf(const Scene& scene, const PosedScene& posed, const NodeTransforms& transforms) {
    if (transforms.empty())
        return {};
    const std::vector<Box> bounds = posed.branchBounds();
    std::vector<glm::dmat4> moves(scene.nodes.size(), glm::dmat4(1));
    for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
        if (const int parent = scene.nodes[index].parent; parent >= 0)
            moves[index] = moves[size_t(parent)];
        if (const auto own = transforms.find(index); own != transforms.end())
            moves[index] *= own->second->matrix(bounds[index].centre());
    }
    return moves;
}

std::optional<size_t> chosenVariant(const Scene& scene, const std::optional<std::string>& name) {
    const auto found = std::ranges::find(scene.variants, name);
    return found == scene.variants.end() ? std::nullopt : std::optional(size_t(found - scene.variants.begin()));
}

/// For each node, whether its file hides it at that moment. With no clip, the model is at rest.
std::vector<bool> hiddenByFile(const Scene& scene, const Animation* clip, double time) {
    std::vector<bool> flags;
    std::ranges::transform(scene.nodes, std::back_inserter(flags), &Node::startsHidden);
    for (const Channel& channel : clip ? std::span(clip->channels) : std::span<const Channel>())
        if (channel.property == Animated::Visibility)
            flags[channel.node] = channel.valueAt(time)[0] == 0;
    return flags;
}

/// For each node of a model, whether it is one of `marked` or lies below one.
std::vector<bool> markedBranches(const Scene& scene, uint32_t model, const std::vector<NodeId>& marked) {
    std::vector<bool> flags(scene.nodes.size());
    for (const NodeId id : marked)
        if (id.model == model)
            flags[id.node] = true;
    for (size_t index = 1; index < flags.size(); ++index)
        flags[index] = flags[index] || flags[size_t(scene.nodes[index].parent)];
    return flags;
}

bool showsSplats(const Stage& stage) {
    return std::ranges::any_of(stage.instances(), [](const Instance& each) { return !each.mesh->splats.empty(); });
}

} // namespace

Stage::Stage(const Stage& other, std::vector<Instance> instances) : Stage(other.m_scenes, other.m_staging) {
    m_geometry.reflectors = other.reflectors();
    for (Instance& instance : instances) {
        instance.stagedMaterial = &material({instance.node.model, instance.materialIndex});
        m_geometry.bounds.add(instance.bounds);
    }
    m_geometry.instances = std::move(instances);
    m_hasGeometry = true;
}

Stage::Stage(Scenes scenes, const Staging& staging) : m_scenes(std::move(scenes)), m_staging(staging) {
    if (staging.sections.size() > Section::most)
        throw FieldError(keyOf(&Staging::sections),
                         "at most " + std::to_string(Section::most) + " planes can cut at once");
    if (!m_scenes.empty()) {
        m_upAxis = staging.upAxis.value_or(m_scenes.front()->upAxis);
        m_metresPerUnit = staging.unit ? metresPer(*staging.unit) : m_scenes.front()->metresPerUnit;
    }

    PartFinder parts(m_scenes);
    const auto resolve = [&](auto member, const Texts& references) {
        std::vector<NodeId> all;
        for (const std::string& reference : references) {
            const std::vector<NodeId> found = parts.find(reference);
            if (found.empty())
                m_unmatched.emplace_back(keyOf(member), reference);
            all.insert(all.end(), found.begin(), found.end());
        }
        return all;
    };

    std::vector<NodeTransforms> transforms(m_scenes.size());
    for (const NodeTransform& transform : staging.transforms)
        for (const NodeId id : resolve(&Staging::transforms, {transform.node}))
            transforms[id.model][id.node] = &transform;

    std::vector<std::vector<std::optional<Finish>>> finishes(m_scenes.size());
    for (size_t model = 0; model < m_scenes.size(); ++model)
        for (const Node& node : m_scenes[model]->nodes)
            finishes[model].push_back(node.finish == Finish::Own ? std::nullopt : std::optional(node.finish));
    const auto give = [&](Finish finish, const std::vector<NodeId>& nodes) {
        for (const NodeId id : nodes)
            finishes[id.model][id.node] = finish;
    };
    give(Finish::Mirror, resolve(&Staging::mirrors, staging.mirrors));
    give(Finish::Glass, resolve(&Staging::glass, staging.glass));
    give(Finish::Own, resolve(&Staging::plain, staging.plain));

    std::vector<NodeId> hidden = resolve(&Staging::hidden, staging.hidden);
    const std::vector<NodeId> isolated = resolve(&Staging::isolated, staging.isolated);
    const std::vector<NodeId> revealed = resolve(&Staging::revealed, staging.revealed);
    std::set<NodeId> wanted(revealed.begin(), revealed.end());
    wanted.insert(isolated.begin(), isolated.end());

    bool hasClip = false;
    for (uint32_t model = 0; model < m_scenes.size(); ++model) {
        const Scene& scene = *m_scenes[model];
        const Animation* clip = chosenClip(scene, staging.animation);
        const Animation* playing = staging.time || staging.animation ? clip : nullptr;
        const std::vector<bool> fileHides = hiddenByFile(scene, playing, staging.time.value_or(0));
        for (uint32_t node = 0; node < scene.nodes.size(); ++node)
            if (fileHides[node] && !wanted.contains({model, node}))
                hidden.push_back({model, node});
        std::vector<bool> visible = markedBranches(scene, model, hidden);
        const std::vector<bool> chosen = markedBranches(scene, model, isolated);
        for (size_t index = 0; index < visible.size(); ++index)
            visible[index] = !visible[index] && (isolated.empty() || chosen[index]);

        hasClip = hasClip || clip;
        m_duration = std::max(m_duration, clip ? clip->duration : 0);
        PosedScene posed(scene, playing, staging.time.value_or(0));
        std::vector<glm::dmat4> moves = movesOf(scene, posed, transforms[model]);
        m_models.push_back({std::move(posed), std::move(moves), std::move(finishes[model]), std::move(visible),
                            chosenVariant(scene, staging.variant)});
        const StagedModel& staged = m_models.back();
        for (const StoredCamera& camera : scene.cameras)
            m_cameras.push_back({camera, staged.worldFromNode(camera.node) * camera.nodeFromCamera});
        for (const Light& light : scene.lights)
            if (staged.visible[light.node])
                m_lights.push_back({light, staged.worldFromNode(light.node) * light.nodeFromLight});
    }
    if (staging.animation && !hasClip)
        m_unmatched.emplace_back(keyOf(&Staging::animation), *staging.animation);
    if (staging.variant &&
        std::ranges::none_of(m_models, [](const StagedModel& each) { return each.variant.has_value(); }))
        m_unmatched.emplace_back(keyOf(&Staging::variant), *staging.variant);
    for (const VesselAxis& axis : staging.axes)
        if (!axis.isToBeFitted && axis.model >= m_scenes.size())
            m_unmatched.emplace_back(keyOf(&Staging::axes), "@" + std::to_string(axis.model + 1));
    editMaterials();
}

void Stage::editMaterials() {
    for (const MaterialEdit& edit : m_staging.materials) {
        const std::vector<MaterialId> found = findMaterials(m_scenes, edit.material);
        if (found.empty())
            m_unmatched.emplace_back(keyOf(&Staging::materials), edit.material);
        for (const auto& [model, index] : found) {
            const Scene& scene = *m_scenes[model];
            Material& material =
                m_models[model].editedMaterials.try_emplace(index, scene.materials[index]).first->second;
            material = edit.appliedTo(material, scene);
            if (edit.finish == Finish::Mirror)
                m_models[model].mirrorMaterials.insert(index);
        }
    }
}

glm::dmat4 Stage::StagedModel::worldFromNode(uint32_t node) const {
    return movedFromPosed.empty() ? posed.worldFromNode()[node] : movedFromPosed[node] * posed.worldFromNode()[node];
}

Texts Stage::lostEdits() const {
    Texts warnings;
    for (const auto& [flag, reference] : m_unmatched)
        warnings.push_back(partName(reference) + " is no longer in the model, " +
                           (flag == keyOf(&Staging::materials) || flag == keyOf(&Staging::variant)
                                ? ""
                                : "or cannot be told from a namesake, ") +
                           "so --" + flag + " is not applied to it");
    return warnings;
}

const Stage::Geometry& Stage::geometry() const {
    if (m_hasGeometry)
        return m_geometry;
    const std::scoped_lock lock(m_placing);
    if (!m_hasGeometry) {
        Geometry geometry;
        for (uint32_t model = 0; model < m_models.size(); ++model)
            place(model, geometry);
        m_geometry = std::move(geometry);
        m_hasGeometry = true;
    }
    return m_geometry;
}

void Stage::place(uint32_t model, Geometry& geometry) const {
    const StagedModel& staged = m_models[model];
    const Scene& scene = *m_scenes[model];
    std::vector<int> reflectorOf(scene.nodes.size(), -1);
    for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (const std::optional<Finish> finish = staged.finishes[index]; finish && finish != Finish::Own) {
            reflectorOf[index] = int(geometry.reflectors.size());
            geometry.reflectors.push_back({{model, index}, *finish, {}});
        } else if (!finish && node.parent >= 0) {
            reflectorOf[index] = reflectorOf[size_t(node.parent)];
        }
        if (!staged.visible[index])
            continue;
        for (const uint32_t meshIndex : node.meshes) {
            const std::shared_ptr<const Mesh> mesh = staged.posed.meshAt(index, meshIndex);
            const glm::dmat4 worldFromMesh = glm::translate(staged.worldFromNode(index), mesh->origin);
            const Box bounds = transformed(worldFromMesh, mesh->bounds());
            const uint32_t material = staged.variant && *staged.variant < mesh->variantMaterials.size()
                                          ? mesh->variantMaterials[*staged.variant]
                                          : mesh->material;

            int reflector = reflectorOf[index];
            if (reflector < 0 && staged.mirrorMaterials.contains(material)) {
                reflector = int(geometry.reflectors.size());
                geometry.reflectors.push_back({{model, index}, Finish::Mirror, {}});
            }
            geometry.instances.push_back({mesh,
                                          &scene,
                                          {model, index},
                                          worldFromMesh,
                                          bounds,
                                          reflector,
                                          material,
                                          &this->material({model, material})});
            geometry.bounds.add(bounds);
            if (reflector >= 0)
                geometry.reflectors[size_t(reflector)].bounds.add(bounds);
        }
    }
}

glm::dmat4 Stage::worldFromModel(uint32_t model) const {
    return movedFromPosed({model, 0});
}

glm::dmat4 Stage::movedFromPosed(NodeId id) const {
    const std::vector<glm::dmat4>& moves = m_models[id.model].movedFromPosed;
    return moves.empty() ? glm::dmat4(1) : moves[id.node];
}

const Material& Stage::material(MaterialId id) const {
    const auto& edited = m_models[id.model].editedMaterials;
    return edited.contains(id.material) ? edited.at(id.material) : m_scenes[id.model]->materials[id.material];
}

double Stage::wholeSizeOf(uint32_t model) const {
    std::call_once(m_sizesOnce, [this] {
        for (uint32_t each = 0; each < m_models.size(); ++each)
            m_wholeSizes.push_back(m_models[each].posed.branchBounds()[0].diagonal() *
                                   glm::length(worldFromModel(each)[0]));
    });
    return m_wholeSizes[model];
}

bool Stage::isWithin(NodeId id, NodeId ancestor) const {
    if (id.model != ancestor.model)
        return false;
    int node = int(id.node);
    while (node > int(ancestor.node))
        node = m_scenes[id.model]->nodes[size_t(node)].parent;
    return node == int(ancestor.node);
}

Box Stage::boundsOf(NodeId id) const {
    Box box;
    for (const Instance& instance : instances())
        if (isWithin(instance.node, id))
            box.add(instance.bounds);
    return box;
}

glm::mat3 Instance::normalFromMesh() const {
    // Cofactors carry normals through any scale. The matrix is scaled first, so that they stay within range.
    glm::dmat3 axes(worldFromMesh);
    axes /= std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1]));
    return cofactors * (isMirrored() ? -1.0 : 1.0);
}

const std::vector<glm::dvec3>& Stage::outline() const {
    std::call_once(m_outlineOnce, [this] {
        for (int x = -2; x <= 2; ++x)
            for (int y = -2; y <= 2; ++y)
                for (int z = -2; z <= 2; ++z)
                    if (!instances().empty() && std::gcd(x, std::gcd(y, z)) == 1)
                        m_outline.emplace_back(x, y, z);
        if (showsSplats(*this))
            m_outline = outlineWithoutStrays(*this, m_outline);
        else
            tbb::parallel_for(size_t(0), m_outline.size(),
                              [this](size_t index) { m_outline[index] = outermostVertex(*this, m_outline[index]); });
    });
    return m_outline;
}

Box Stage::exactBounds() const {
    Box box;
    for (const glm::dvec3& point : outline())
        box.add(point);
    if (showsSplats(*this)) // The outline passes over their strays.
        for (int axis = 0; axis < 3; ++axis)
            for (const double sign : {-1.0, 1.0})
                box.add(outermostVertex(*this, sign * glm::dmat3(1)[axis]));
    return box;
}

} // namespace oriel
