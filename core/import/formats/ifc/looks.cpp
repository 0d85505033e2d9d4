#include "core/import/formats/ifc/looks.h"

#include "core/base/colour.h"
#include "core/base/text.h"
#include "core/import/formats/ifc/classes.h"

#include <glm/packing.hpp>

namespace oriel::ifc {
namespace {

Value shadingOf(const Value& style) {
    for (const Value& aspect : style[2].items())
        if (aspect.is("IFCSURFACESTYLERENDERING", "IFCSURFACESTYLESHADING"))
            return aspect;
    return {};
}

Paint paintAmong(std::span<const Value> styles, Modelling& modelling) {
    for (const Value& entry : styles)
        for (const Value& style : (entry.is("IFCPRESENTATIONSTYLEASSIGNMENT") ? entry[0] : entry).items()) {
            if (!style.is("IFCSURFACESTYLE"))
                continue;
            for (const Value& aspect : style[2].items())
                if (aspect.is("IFCSURFACESTYLEWITHTEXTURES") && modelling.shortfall.kind == Shortfall::None)
                    modelling.shortfall = {Shortfall::Untextured, "they are not read from IFC"};
            if (shadingOf(style))
                return {.kind = Paint::Style, .key = style.id()};
        }
    return {};
}

void gatherMaterials(const Value& definition, int depth, std::vector<MaterialUse>& uses) {
    // The attribute that leads on towards the materials themselves.
    static const std::map<std::string_view, size_t> ways = {{"IFCMATERIALLIST", 0},
                                                            {"IFCMATERIALLAYERSETUSAGE", 0},
                                                            {"IFCMATERIALLAYERSET", 0},
                                                            {"IFCMATERIALPROFILESET", 2},
                                                            {"IFCMATERIALPROFILESETUSAGE", 0},
                                                            {"IFCMATERIALPROFILESETUSAGETAPERING", 0},
                                                            {"IFCMATERIALPROFILE", 2},
                                                            {"IFCMATERIALPROFILEWITHOFFSETS", 2},
                                                            {"IFCMATERIALCONSTITUENT", 2},
                                                            {"IFCMATERIALCONSTITUENTSET", 2}};
    if (definition.is("IFCMATERIAL"))
        uses.push_back({definition});
    else if (definition.is("IFCMATERIALLAYER", "IFCMATERIALLAYERWITHOFFSETS"))
        uses.push_back({definition[0], definition[1]});
    else if (const auto way = ways.find(definition.type()); way != ways.end() && depth < 3)
        for (const Value& part : definition[way->second].items())
            gatherMaterials(part, depth + 1, uses);
}

bool namesGlass(const std::string& name) {
    const std::string lower = lowerCase(name);
    return std::ranges::any_of(split(lower, ' '),
                               [&](std::string_view word) {
                                   return word == "glass" || word == "glas" || word == "glazing" || word == "verre" ||
                                          word == "vidrio" || word == "vetro";
                               }) &&
           lower.find("wool") == std::string::npos && lower.find("fib") == std::string::npos &&
           lower.find("foam") == std::string::npos;
}

float shareOf(const Value& number) {
    return number.isNumber() || number[0].isNumber() ? float(std::clamp(number.number(), 0.0, 1.0)) : 0;
}

} // namespace

Paint paintOfItem(const Value& item, Modelling& modelling) {
    return paintAmong(modelling.relations.stylesOfItem.of(item), modelling);
}

std::vector<Paint> paintsOfFaces(const Value& faceSet, const Modelling& modelling) {
    const Value map = modelling.relations.colourMapOfFaceSet.first(faceSet);
    std::vector<Paint> palette;
    for (const Value& colour : map[2][0].items()) {
        const glm::vec4 shares(shareOf(colour[0]), shareOf(colour[1]), shareOf(colour[2]),
                               map[1] ? shareOf(map[1]) : 1);
        palette.push_back({.kind = Paint::Colour, .key = glm::packUnorm4x8(shares)});
    }
    std::vector<Paint> paints;
    for (const double position : map[3].numbers())
        paints.push_back(position >= 1 && position <= double(palette.size()) ? palette[size_t(position) - 1] : Paint());
    return paints;
}

std::vector<MaterialUse> materialsOf(const Value& product, const Relations& relations) {
    std::vector<MaterialUse> uses;
    for (const Value& owner : {product, relations.typeOfObject.first(product)})
        if (uses.empty())
            gatherMaterials(relations.materialOfObject.first(owner), 0, uses);
    return uses;
}

Paint paintOfProduct(const Value& product, Modelling& modelling) {
    const std::vector<MaterialUse> uses = materialsOf(product, modelling.relations);
    for (const MaterialUse& use : uses)
        for (const Value& representation : modelling.relations.representationsOfMaterial.of(use.material))
            for (const Value& styled : representation[3].items())
                if (const Paint paint = paintAmong(styled[1].items(), modelling))
                    return paint;
    const bool isGlass = product.is("IFCWINDOW", "IFCWINDOWSTANDARDCASE") ||
                         (uses.size() == 1 && namesGlass(uses[0].material[0].text()));
    const Paint::Custom custom = isSpace(product)        ? Paint::Air
                                 : isGlass               ? Paint::Glazing
                                 : product.is("IFCSITE") ? Paint::Ground
                                                         : Paint::Grey;
    return uses.empty() ? Paint{Paint::Plain, custom} : Paint{Paint::Unstyled, custom, uses[0].material.id()};
}

Material materialOf(Paint paint, const StepFile& file) {
    static const std::array<std::pair<const char*, glm::vec4>, 4> customs = {{{"Plain", {0.8, 0.8, 0.8, 1}},
                                                                              {"Plain glazing", {0.7, 0.8, 0.85, 0.35}},
                                                                              {"Space", {0.55, 0.7, 0.9, 0.3}},
                                                                              {"Ground", {0.62, 0.66, 0.55, 1}}}};
    Material material{.roughness = 0.8F, .name = customs[paint.custom].first};
    glm::vec4 colour = customs[paint.custom].second;
    if (paint.kind == Paint::Colour) {
        colour = glm::unpackUnorm4x8(uint32_t(paint.key));
        material.name.clear();
    } else if (paint.kind != Paint::Plain) {
        material.name = file.entity(paint.key)[0].text();
    }
    if (paint.kind == Paint::Style) {
        const Value shading = shadingOf(file.entity(paint.key));
        const Value rgb = shading[0];
        // Even the clearest pane should be seen to be there.
        colour = {shareOf(rgb[1]), shareOf(rgb[2]), shareOf(rgb[3]), std::max(1 - shareOf(shading[1]), 0.1F)};
    }
    material.baseColour = {linearFromSrgb(glm::vec3(colour)), colour.a};
    if (colour.a < 0.995F) {
        material.alphaMode = AlphaMode::Blend;
        material.roughness = paint.custom == Paint::Air ? 1 : 0.1F;
    }
    return material;
}

} // namespace oriel::ifc
