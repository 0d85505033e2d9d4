#include "core/import/formats/fbx/hierarchy.h"

#include "core/base/text.h"
#include "core/import/limits.h"

#include <glm/gtc/matrix_transform.hpp>

namespace oriel::fbx {
namespace {

const Object* parentOf(const Object& model) {
    for (const auto& [target, property] : model.targets)
        if (target->type == "Model" && property.empty())
            return target;
    return nullptr;
}

/// Version 6 lists the viewports of the program that wrote it among its models.
bool isViewport(const Object& model) {
    return model.kind == "CameraSwitcher" || (model.kind == "Camera" && model.name.starts_with("Producer "));
}

bool isInHiddenLayer(const Object& model) {
    return std::ranges::any_of(model.targets, [](const Link& link) {
        return link.object->kind == "DisplayLayer" && link.object->number("Show", 1) == 0;
    });
}

/// The finest that the group does not hide; nothing if the model is no group of levels of detail.
std::optional<size_t> shownLevel(const Object& model, size_t levels) {
    const std::vector<const Object*> groups = model.sourcesOf("NodeAttribute", "LodGroup");
    if (groups.empty() && model.kind != "LodGroup")
        return std::nullopt;
    constexpr double alwaysHidden = 2;
    size_t level = 0;
    while (!groups.empty() && level < levels &&
           groups[0]->number("DisplayLevels|Level" + std::to_string(level), 0) == alwaysHidden)
        ++level;
    return level;
}

std::string wordedValue(const Setting& setting, const Document& document) {
    const std::string type = lowerCase(setting.type);
    if (type == "bool")
        return setting.number() != 0 ? "true" : "false";
    if (type == "enum" && setting.values.size() > 1) {
        const std::vector<std::string_view> names = split(textOf(setting.values[1]), '~');
        if (setting.number() >= 0 && setting.number() < double(names.size()))
            return document.decoded(names[size_t(setting.number())]);
    }
    // A single number may be followed by its limits.
    const bool isVector = type.find("vector") != std::string::npos || type.find("color") != std::string::npos;
    Texts parts;
    for (const Value& value : setting.values.first(isVector ? setting.values.size() : 1)) {
        if (const auto* whole = std::get_if<int64_t>(&value))
            parts.push_back(std::to_string(*whole));
        else if (const auto* real = std::get_if<double>(&value))
            parts.push_back(formatNumber(*real));
        else
            parts.push_back(document.decoded(textOf(value)));
    }
    return joined(parts, ", ");
}

std::vector<Property> userProperties(const Object& model, const Document& document) {
    std::vector<Property> properties;
    for (const Setting& setting : model.ownSettings()) {
        const auto has = [&](char flag) { return setting.flags.find(flag) != std::string_view::npos; };
        if (!has('U') || has('H') || setting.values.empty() || setting.name == "currentUVSet")
            continue;
        const std::string value = wordedValue(setting, document);
        if (setting.name != "UDP3DSMAX") {
            properties.push_back({document.decoded(setting.name), value});
            continue;
        }
        // 3ds Max keeps them all in one text, a line for each.
        for (const std::string_view line : split(value, '\n'))
            if (const size_t sign = std::min(line.find('='), line.size()); !line.empty())
                properties.push_back({std::string(trimmed(line.substr(0, sign))),
                                      std::string(trimmed(line.substr(std::min(sign + 1, line.size()))))});
    }
    return properties;
}

} // namespace

std::pair<Pose, Pose> Placed::posesAt(Moment moment) const {
    const Transform::Parts parts = transform.at(moment);
    Pose pose = parts.pose;
    if (carrier) {
        pose.translation -= carriedOffset * parts.undoneScale;
        return {{.translation = carriedOffset, .scale = 1.0 / parts.undoneScale}, pose};
    }
    pose.translation /= parts.undoneScale;
    pose.scale /= parts.undoneScale;
    return {{}, pose};
}

Hierarchy::Hierarchy(Reading& reading, const std::vector<Take>& takes) : m_reading(reading), m_takes(takes) {
    for (const Object& object : reading.document.objects())
        if (object.type == "Model" && !parentOf(object) && !isViewport(object))
            addBranch(object, nullptr, {}, 0);
    for (const Object& object : reading.document.objects())
        if (object.type == "Model" && object.kind == "Mesh" && !find(&object))
            throw Error("it is damaged: its nodes form a loop");
}

const Placed* Hierarchy::find(const Object* model) const {
    const auto found = m_placeOfModel.find(model);
    return found == m_placeOfModel.end() ? nullptr : found->second;
}

Placed& Hierarchy::place(const Object& model, const Placed* parent) {
    m_placed.push_back({&model, Transform(model, parent ? &parent->transform : nullptr)});
    Placed& placed = m_placed.back();
    m_placeOfModel[&model] = &placed;
    const Transform::Parts parts = placed.transform.at({});
    const glm::dmat4 parentFromNode = glm::scale(glm::dmat4(1), 1.0 / parts.undoneScale) * parts.pose.matrix();
    placed.worldFromNode = parent ? parent->worldFromNode * parentFromNode : parentFromNode;

    constexpr double farForFloats = 50'000;
    const bool isFar = glm::length(glm::dvec3(parentFromNode[3])) > farForFloats;
    const bool isUneven = glm::distance(parts.undoneScale / parts.undoneScale.x, glm::dvec3(1)) > 1e-4;
    const bool needsCarrier = std::ranges::any_of(m_takes, [&](const Take& take) {
        std::vector<double> times;
        if (isFar || isUneven)
            placed.transform.addSampleTimes(take, times);
        return !times.empty() || placed.transform.undoesScaleOf(take);
    });

    SceneBuilder& builder = m_reading.builder;
    const uint32_t above = parent ? parent->node : 0;
    if (needsCarrier) {
        placed.carrier = builder.addNode(model.name + " (base)", above);
        placed.carriedOffset = isFar ? glm::dvec3(parentFromNode[3]) : glm::dvec3(0);
    }
    const auto [carrierPose, pose] = placed.posesAt({});
    if (placed.carrier) {
        builder.scene.nodes[*placed.carrier].rest = carrierPose;
        builder.scene.nodes[*placed.carrier].parentFromNode = carrierPose.matrix();
    }
    placed.node = placed.contents =
        builder.addNode(model.name, placed.carrier.value_or(above), placed.carrier ? pose.matrix() : parentFromNode);
    builder.scene.nodes[placed.node].rest = pose;
    builder.scene.nodes[placed.node].properties = userProperties(model, m_reading.document);
    return placed;
}

/// Returns whether any model in the branch is shown.
bool Hierarchy::addBranch(const Object& model, const Placed* parent, Visibility visibility, size_t depth) {
    limits::check(depth, limits::nesting, "or more levels of nodes");
    m_reading.showLife();
    Placed& placed = place(model, parent);
    // Maya saves each level's visibility as its last camera left it, so the group's choice overrules it.
    const bool isOff = !visibility.isChosenLevel && model.number("Visibility", 1) == 0;
    const bool hidesBelow = isOff || isInHiddenLayer(model) ||
                            (visibility.isParentHidden && model.number("Visibility Inheritance", 1) != 0);
    const bool isHidden = hidesBelow || model.number("Show", 1) == 0;

    const std::vector<const Object*> children = model.sourcesOf("Model");
    const std::optional<size_t> level = shownLevel(model, children.size());
    bool showsBelow = false;
    std::vector<uint32_t> hiddenByThis;
    for (size_t index = 0; index < children.size(); ++index) {
        const Object& child = *children[index];
        if (parentOf(child) != &model || find(&child))
            continue;
        const std::optional<bool> isChosen = level ? std::optional(index == *level) : std::nullopt;
        showsBelow = addBranch(child, &placed, {hidesBelow, isChosen}, depth + 1) || showsBelow;
        if (isChosen.value_or(child.number("Visibility", 1) != 0) && child.number("Show", 1) != 0)
            hiddenByThis.push_back(find(&child)->node);
    }

    SceneBuilder& builder = m_reading.builder;
    if (visibility.isChosenLevel == false || (isHidden && !showsBelow)) {
        builder.scene.nodes[placed.node].startsHidden = true;
        // So that showing the branch shows its children too.
        for (const uint32_t child : hidesBelow ? hiddenByThis : std::vector<uint32_t>())
            builder.scene.nodes[child].startsHidden = false;
        return false;
    }
    if (isHidden) {
        placed.contents = builder.addNode(model.name + " (itself)", placed.node);
        builder.scene.nodes[placed.contents].startsHidden = true;
    }
    return true;
}

} // namespace oriel::fbx
