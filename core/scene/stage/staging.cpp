#include "core/scene/stage/staging.h"

#include "core/params/bind.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace oriel {
namespace {

bool allFinite(const Numbers& numbers) {
    return std::ranges::all_of(numbers, [](double number) { return Limits().allows(number); });
}

/// NodeTransform's degrees about x, y and z.
glm::dvec3 turnOf(const glm::dmat3& rotation) {
    const double level = std::hypot(rotation[2].x, rotation[2].z);
    const double pitch = std::atan2(-rotation[2].y, level);
    // With z upright, turning about z and about y are the same.
    const glm::dvec3 turn = level < 1e-9 ? glm::dvec3(pitch, std::atan2(-rotation[0].z, rotation[0].x), 0)
                                         : glm::dvec3(pitch, std::atan2(rotation[2].x, rotation[2].z),
                                                      std::atan2(rotation[0].y, rotation[1].y));
    return glm::round(glm::degrees(turn) * 1e10) / 1e10 + 0.0;
}

/// A reference for which `change` gives nothing is dropped.
void changeReferences(Staging& staging, const std::function<std::optional<std::string>(const std::string&)>& change) {
    for (Texts* list :
         {&staging.hidden, &staging.isolated, &staging.mirrors, &staging.glass, &staging.plain, &staging.revealed}) {
        for (std::string& reference : *list)
            reference = change(reference).value_or("");
        std::erase(*list, "");
    }
    for (NodeTransform& transform : staging.transforms)
        transform.node = change(transform.node).value_or("");
    std::erase_if(staging.transforms, [](const NodeTransform& transform) { return transform.node.empty(); });
    for (MaterialEdit& edit : staging.materials)
        edit.material = change(edit.material).value_or("");
    std::erase_if(staging.materials, [](const MaterialEdit& edit) { return edit.material.empty(); });
}

} // namespace

std::optional<Section> Section::parse(std::string_view text) {
    if (const auto n = parseNumbers(text); n && n->size() == 4 && allFinite(*n)) {
        const glm::dvec3 normal((*n)[0], (*n)[1], (*n)[2]);
        const double length = glm::length(normal);
        // A normal that is already of unit length reads back digit for digit.
        const double divisor = std::abs(length - 1) < 1e-12 ? 1 : length;
        return length > 0 ? std::optional(Section{normal / divisor, (*n)[3] / divisor}) : std::nullopt;
    }
    const auto sides = split(text, '=');
    const auto position = sides.size() == 2 ? parseNumber(sides[1]) : std::nullopt;
    const std::string axis = lowerCase(sides[0]);
    const double sign = axis.starts_with('-') ? -1 : 1;
    if (!position || !allFinite({*position}) || axis.size() != (sign < 0 ? 2 : 1) || axis.back() < 'x' ||
        axis.back() > 'z')
        return std::nullopt;
    Section section{glm::dvec3(0), sign * *position};
    section.normal[axis.back() - 'x'] = sign;
    return section;
}

Section Section::rounded(glm::dvec3 normal, double offset, double modelSize) {
    const double step = roundStep(modelSize / 2000);
    return {normal, parseNumber(formatNumber(std::round(offset / step) * step, 12)).value_or(offset)};
}

Section Section::through(glm::dvec3 from, glm::dvec3 to, glm::dvec3 sight) {
    const glm::dvec3 right = glm::cross(sight, to - from);
    if (!(glm::length(right) > 1e-3 * glm::distance(from, to)))
        throw Error("the two points lie one above the other, so they give no section");
    glm::dvec3 normal = glm::normalize(right);
    if (const glm::dvec3 axis = glm::round(normal) + 0.0;
        glm::length(axis) == 1 && glm::dot(axis, normal) > std::cos(glm::radians(2.0)))
        normal = axis;
    return {normal, glm::dot(normal, (from + to) / 2.0)};
}

std::string Section::text() const {
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(normal[axis]) == 1)
            return std::string(normal[axis] < 0 ? "-" : "") + char('x' + axis) + "=" +
                   formatNumber(offset * normal[axis]);
    return formatNumbers(Numbers{normal.x, normal.y, normal.z, offset});
}

std::optional<NodeTransform> NodeTransform::parse(std::string_view text) {
    const size_t colon = text.find(':');
    auto n = parseNumbers(text.substr(0, colon)).value_or(Numbers());
    if (colon == std::string_view::npos || (n.size() != 3 && n.size() != 6 && n.size() != 7 && n.size() != 10) ||
        !allFinite(n))
        return std::nullopt;
    const double scale = n.size() >= 7 ? n[6] : 1;
    const auto pivot = n.size() == 10 ? std::optional(glm::dvec3(n[7], n[8], n[9])) : std::nullopt;
    n.resize(6);
    if (!(scale > 0))
        return std::nullopt;
    return NodeTransform{std::string(text.substr(colon + 1)), {n[0], n[1], n[2]}, {n[3], n[4], n[5]}, scale, pivot};
}

NodeTransform NodeTransform::of(std::string node, const glm::dmat4& similarity, glm::dvec3 centre) {
    const double scale = glm::length(similarity[0]);
    return {std::move(node), transformed(similarity, centre) - centre, turnOf(glm::dmat3(similarity) / scale),
            std::abs(scale - 1) < 1e-12 ? 1 : scale};
}

std::string NodeTransform::text() const {
    return formatNumbers(Numbers{move.x, move.y, move.z, turn.x, turn.y, turn.z, scale}) +
           (pivot ? "," + formatNumbers(Numbers{pivot->x, pivot->y, pivot->z}) : "") + ":" + node;
}

glm::dmat4 NodeTransform::matrix(glm::dvec3 centre) const {
    centre = pivot.value_or(centre);
    glm::dmat4 result = glm::translate(glm::dmat4(1), centre + move);
    for (const int axis : {1, 0, 2})
        result = glm::rotate(result, glm::radians(turn[axis]), glm::dmat3(1)[axis]);
    return glm::translate(glm::scale(result, glm::dvec3(scale)), -centre);
}

Fields NodeTransform::fields() {
    return {field(move, {"move", "Move", "X,Y,Z", "From where the file put it, along the world's axes."}).ofLengths(),
            field(turn, {"turn", "Turn", "X,Y,Z", "Degrees about the world's axes, through its centre.", {-360, 360}})
                .eachIn("degrees"),
            field(scale, {"resize", "Scale", "factor", "About its centre.", {1e-9, 1e9}})};
}

Fields Staging::conventionFields() {
    return {field(upAxis,
                  {"up-axis", "Up axis", "", "Steers standard views and navigation; automatic is the first model's."}),
            field(unit, {"units", "Units", "", "What one unit of the model is; automatic is the first model's."})};
}

Fields Staging::fields() {
    return conventionFields() +
           Fields{
               field(hidden, {"hide", "Hidden", "NODE", "Leaves out a node and all below it."}),
               field(isolated, {"isolate", "Isolated", "NODE", "Shows only this node and all below it."}),
               field(revealed, {"unhide", "Shown", "NODE", "Shows a node that the model's file hides."}),
               field(variant, {"variant", "Variant", "NAME", "One of the model's other sets of materials."}),
               field(materials, {"material", "Materials", "KEY=VALUE,...:NAME",
                                 "Changes a material. The keys are finish (glass or mirror), colour, roughness, "
                                 "metalness, glow and texture (off)."}),
               field(mirrors, {"mirror", "Mirrors", "NODE", "Makes a node reflect the scene around it."}),
               field(glass, {"glass", "Glass", "NODE", "Makes a node refract the scene around it."}),
               field(plain, {"plain", "Plain", "NODE", "Gives a mirror or glass node its own materials back."}),
               field(transforms, {"transform", "Transforms", NodeTransform::syntax,
                                  "Moves, turns and scales a node about its centre, or about the last three numbers."}),
               field(sections,
                     {"section", "Sections", "AXIS=OFFSET",
                      "Cuts away all beyond a plane and fills the cut: y=1.2 removes what is above, -y=1.2 what is "
                      "below. NX,NY,NZ,OFFSET gives any plane. At most six."})
                   .ofLengths(),
               field(slice, {"slice", "Slice", "length",
                             "Keeps only a layer of this thickness from a cloud, around its sections. Automatic "
                             "keeps all behind them, or in a profile about a hundredth of the cloud's size.",
                             Limits::above(0)})
                   .ofLengths()
                   .onlyIf({[this] { return !sections.empty(); }, "--section"}),
               field(axes, {"vessel-axis", "Vessel axis", "X,Y,Z,DX,DY,DZ",
                            "A vessel's axis, for its drawing and its rollout: fit, or a point and the direction of "
                            "its mouth in the model's own coordinates. @2 after it names the second model."}),
               field(animation, {"animation", "Animation", "NAME",
                                 "The clip to play, by name or by index from 0; automatic is the first."}),
               field(time,
                     {"time", "Time", "s", "The moment of the clip to show; automatic is the model at rest.", {0}})};
}

void Staging::forgetModel(uint32_t model) {
    changeReferences(*this, [&](const std::string& reference) { return referenceAfterRemoving(reference, model); });
    std::erase_if(axes, [&](const VesselAxis& axis) { return !axis.isToBeFitted && axis.model == model; });
    for (VesselAxis& axis : axes)
        axis.model -= axis.model > model ? 1 : 0;
}

void Staging::makeLasting(const Scenes& scenes) {
    PartFinder parts(scenes);
    changeReferences(*this, [&](const std::string& reference) { return parts.lasting(reference); });
}

} // namespace oriel
