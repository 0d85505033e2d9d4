#include "core/view/clouds/colouring.h"

#include "core/scene/query/clouds.h"
#include "core/scene/query/mesh_facts.h"
#include "core/view/finds/relief_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oriel {
namespace {

Texts scalarNames(const Scenes& scenes) {
    Texts names;
    for (const auto& scene : scenes)
        for (const auto& mesh : scene->meshes)
            for (const ScalarField& field : mesh->scalars)
                if (mesh->splats.empty() && std::ranges::count(names, field.name) == 0)
                    names.push_back(field.name);
    return names;
}

double quantileOf(std::vector<double>& values, double share) {
    const auto place = values.begin() + std::lround(share * double(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

} // namespace

std::optional<Colouring> Colouring::named(std::string_view name, const Scenes& scenes) {
    const std::string word = lowerCase(name);
    if (word == ownColours)
        return std::nullopt;
    const Texts fields = scalarNames(scenes);
    auto found = std::ranges::find(fields, name);
    if (found == fields.end())
        found = std::ranges::find(fields, word, lowerCase);
    if (found == fields.end() && word != height)
        return std::nullopt;
    Colouring colouring;
    colouring.m_isByHeight = found == fields.end();
    colouring.m_name = colouring.m_isByHeight ? word : *found;
    colouring.m_takesAllMeshes = colouring.m_isByHeight && !hasClouds(scenes);
    return colouring;
}

std::optional<Colouring> Colouring::of(const Frame& frame) {
    if (frame.relief) {
        Colouring colouring;
        colouring.m_name = frame.relief->field();
        return colouring;
    }
    if (!frame.look.colourBy || frame.shading == Shading::Normals || frame.shading == Shading::Raking ||
        frame.shading == Shading::Wireframe)
        return std::nullopt;
    return named(*frame.look.colourBy, frame.stage->scenes());
}

bool Colouring::appliesTo(const Mesh& mesh) const {
    return mesh.splats.empty() && (m_isByHeight ? m_takesAllMeshes || isCloud(mesh) : fieldIn(mesh).has_value());
}

std::optional<size_t> Colouring::fieldIn(const Mesh& mesh) const {
    const auto found = std::ranges::find(mesh.scalars, m_name, &ScalarField::name);
    return found == mesh.scalars.end() ? std::nullopt : std::optional(size_t(found - mesh.scalars.begin()));
}

glm::dvec2 Colouring::extremesIn(const Stage& stage) const {
    glm::dvec2 ends(infinity, -infinity);
    for (const Instance& instance : stage.instances())
        if (const auto field = fieldIn(*instance.mesh)) {
            const ScalarSummary summary = summaryOf(instance.mesh, *field);
            ends = {std::min<double>(ends.x, summary.least), std::max<double>(ends.y, summary.most)};
        }
    return ends.x <= ends.y ? ends : glm::dvec2(0);
}

std::bitset<256> Colouring::classesIn(const Stage& stage) const {
    std::bitset<256> codes;
    for (const Instance& instance : stage.instances())
        if (const auto field = fieldIn(*instance.mesh))
            codes |= summaryOf(instance.mesh, *field).codes;
    return codes;
}

/// Few enough to be taken for every frame.
std::vector<double> Colouring::sampleOf(const Stage& stage) const {
    constexpr size_t wanted = 4096;
    size_t total = 0;
    for (const Instance& instance : stage.instances())
        total += appliesTo(*instance.mesh) ? instance.mesh->positions.size() : 0;
    const size_t run = total / wanted + 1;
    const glm::dvec3 up = upVector(stage.upAxis());
    std::vector<double> values;
    for (const Instance& instance : stage.instances()) {
        const Mesh& mesh = *instance.mesh;
        const auto field = fieldIn(mesh);
        const size_t count = appliesTo(mesh) ? mesh.positions.size() : 0;
        for (size_t first = 0; first < count; first += run) {
            // One from each run, at a place that never falls in step with the rows of a scan.
            const double share = glm::fract(double(values.size()) * std::numbers::phi);
            const size_t vertex = first + size_t(share * double(std::min(run, count - first)));
            values.push_back(
                field ? mesh.scalars[*field].values[vertex]
                      : glm::dot(up, transformed(instance.worldFromMesh, glm::dvec3(mesh.positions[vertex]))));
        }
    }
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    return values;
}

glm::dvec2 Colouring::robustRangeIn(const Stage& stage) const {
    std::vector<double> values = sampleOf(stage);
    glm::dvec2 range = values.empty() ? glm::dvec2(0) : glm::dvec2(quantileOf(values, 0.01), quantileOf(values, 0.99));
    // Where nearly all values are alike, the few others are what there is to see.
    if (range.x == range.y && !values.empty())
        range = m_isByHeight ? glm::dvec2(quantileOf(values, 0), quantileOf(values, 1)) : extremesIn(stage);
    if (range.x == range.y)
        return range + glm::dvec2(-1, 1);
    const double step = roundStep((range.y - range.x) / 20);
    const auto tidy = [&](double steps) { return parseNumber(formatNumber(steps * step + 0.0, 14)).value_or(0); };
    return {tidy(std::floor(range.x / step + 1e-4)), tidy(std::ceil(range.y / step - 1e-4))};
}

Texts colourChoices(const Scenes& scenes) {
    Texts choices = {std::string(Colouring::ownColours), std::string(Colouring::height)};
    for (const std::string& name : scalarNames(scenes))
        if (std::ranges::count(choices, name) == 0)
            choices.push_back(name);
    return choices;
}

std::optional<std::string> missingField(const Look& look, const Scenes& scenes) {
    if (!look.colourBy || lowerCase(*look.colourBy) == Colouring::ownColours ||
        Colouring::named(*look.colourBy, scenes))
        return std::nullopt;
    return "the model has no field " + inQuotes(*look.colourBy) + " to colour by; choose from " +
           withoutControls(joined(colourChoices(scenes), ", "));
}

} // namespace oriel
