#include "core/import/formats/collada/fittings.h"

#include "core/base/text.h"

#include <algorithm>

namespace oriel::collada {

std::optional<StoredCamera> cameraOf(Xml camera) {
    const Xml optics = camera.child("optics").child("technique_common");
    const bool isParallel = !optics.child("orthographic").empty();
    const Xml lens = optics.child(isParallel ? "orthographic" : "perspective");
    const auto number = [&](const char* name) { return numberIn(lens.child(name), 0); };
    const glm::dvec2 half = isParallel ? glm::dvec2(number("xmag"), number("ymag"))
                                       : glm::tan(glm::radians(glm::dvec2(number("xfov"), number("yfov"))) / 2.0);
    const double aspect = half.x > 0 && half.y > 0 ? half.x / half.y : std::max(number("aspect_ratio"), 0.0);
    const double halfHeight = half.y > 0 ? half.y : half.x / (aspect > 0 ? aspect : 1);
    if (!(halfHeight > 0))
        return std::nullopt;
    return StoredCamera{.verticalAngle = isParallel ? 0 : 2 * glm::degrees(std::atan(halfHeight)),
                        .halfHeight = isParallel ? halfHeight : 0,
                        .aspect = aspect};
}

std::optional<Light> lightOf(Xml light) {
    const std::map<std::string_view, LightKind> kinds = {
        {"directional", LightKind::Directional}, {"point", LightKind::Point}, {"spot", LightKind::Spot}};
    const Xml lamp = light.child("technique_common").find_child([&](Xml each) { return kinds.contains(each.name()); });
    if (!lamp)
        return std::nullopt;
    // Programs keep their own settings at various depths.
    const auto setting = [&](const char* name, double usual) {
        return numberIn(light.find_node([&](Xml each) { return is(each, name); }), usual);
    };
    std::vector<double> colour = numbersIn(lamp.child("color"));
    colour.resize(3, 1);
    const double strength = setting("intensity", setting("multiplier", 1));
    const double cone = setting("falloff_angle", 180); // Degrees, from side to side.
    const double rim = setting("outer_cone", setting("falloff", cone + 2 * setting("penumbra_angle", 0)));
    // The exponent is that of a cosine; full strength is taken to end where that falls to 0.9.
    const double exponent = setting("falloff_exponent", 0);
    const double core = exponent > 0 ? 2 * glm::degrees(std::acos(std::pow(0.9, 1 / exponent))) : cone;
    const double outer = std::clamp(std::max(cone, rim), 0.1, 180.0);
    const double inner = std::clamp(std::min({cone, rim, setting("hotspot_beam", core)}), 0.0, 0.95 * outer);
    return Light{.kind = kinds.at(lamp.name()),
                 .intensity = strength * glm::dvec3(colour[0], colour[1], colour[2]),
                 .innerAngle = float(glm::radians(inner / 2)),
                 .outerAngle = float(glm::radians(outer / 2))};
}

std::vector<Property> propertiesOf(Xml node) {
    std::vector<Property> properties;
    const auto add = [&](std::string_view name, std::string_view value) {
        if (!trimmed(name).empty())
            properties.push_back({std::string(trimmed(name)), std::string(trimmed(value))});
    };
    for (const std::string_view line : split(extraOf(node, "user_properties").child_value(), '\n')) {
        const size_t sign = std::min(line.find('='), line.size());
        add(line.substr(0, sign), line.substr(std::min(sign + 1, line.size())));
    }
    for (const Xml attribute : extraOf(node, "dynamic_attributes"))
        add(attribute.name(), attribute.child_value());
    for (const Xml extra : node.children("extra"))
        for (const Xml technique : extra.children("technique"))
            for (const Xml parameter : technique.children("param"))
                add(attributeOf(parameter, parameter.attribute("name") ? "name" : "sid"), parameter.child_value());
    return properties;
}

} // namespace oriel::collada
