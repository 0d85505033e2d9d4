#include "tests/support/collada_text.h"

#include "core/base/text.h"

namespace oriel::test::dae {

std::string source(const std::string& id, const std::string& words, int stride, const std::string& array) {
    return "<source id='" + id + "'><" + array + " id='" + id + "-array'>" + words + "</" + array +
           "><technique_common><accessor source='#" + id + "-array' stride='" + std::to_string(stride) +
           "'/></technique_common></source>";
}

std::string geometry(const std::string& id, const std::string& positions, const std::string& lists,
                     const std::string& sources) {
    return "<library_geometries><geometry id='" + id + "'><mesh>" + source("points", positions) + sources +
           "<vertices id='corners'><input semantic='POSITION' source='#points'/></vertices>" +
           replaced(lists, "CORNERS", "<input semantic='VERTEX' source='#corners' offset='0'/>") +
           "</mesh></geometry></library_geometries>";
}

std::string square(const std::string& id, double z) {
    return geometry(id, replaced("-1 -1 Z 1 -1 Z 1 1 Z -1 1 Z", "Z", formatNumber(z)),
                    "<triangles material='m'>CORNERS<input semantic='TEXCOORD' source='#uv' offset='0' set='0'/>"
                    "<p>0 1 2 0 2 3</p></triangles>",
                    source("uv", "0 0 1 0 1 1 0 1", 2));
}

std::string material(const std::string& id, const std::string& shader, const std::string& parameters) {
    return "<library_effects><effect id='" + id + "-fx'><profile_COMMON>" + parameters + "<technique sid='common'>" +
           shader + "</technique></profile_COMMON></effect></library_effects><library_materials><material id='" + id +
           "'><instance_effect url='#" + id + "-fx'/></material></library_materials>";
}

std::string plain(const std::string& id, const std::string& colour, const std::string& more) {
    return material(id, "<lambert><diffuse><color>" + colour + " 1</color></diffuse>" + more + "</lambert>");
}

std::string instance(const std::string& geometry, const std::string& material, const std::string& inputs) {
    const std::string binding = "<bind_material><technique_common><instance_material symbol='m' target='#" + material +
                                "'>" + inputs + "</instance_material></technique_common></bind_material>";
    return "<instance_geometry url='#" + geometry + "'>" + (material.empty() ? "" : binding) + "</instance_geometry>";
}

std::string animation(const std::string& id, const std::string& target, const std::string& times,
                      const std::string& values, int stride, const std::string& kind, const std::string& inTangents,
                      const std::string& outTangents) {
    std::string inputs;
    for (const std::string semantic : {"INPUT", "OUTPUT", "INTERPOLATION", "IN_TANGENT", "OUT_TANGENT"})
        inputs += "<input semantic='" + semantic + "' source='#" + semantic + "'/>";
    return "<library_animations><animation id='" + id + "'>" + source("INPUT", times, 1) +
           source("OUTPUT", values, stride) + source("INTERPOLATION", kind, 1, "Name_array") +
           source("IN_TANGENT", inTangents, 2) + source("OUT_TANGENT", outTangents, 2) + "<sampler id='keys'>" +
           inputs + "</sampler><channel source='#keys' target='" + target + "'/></animation></library_animations>";
}

std::string document(const std::string& libraries, const std::string& nodes, const std::string& asset) {
    return "<COLLADA version='1.4.1'><asset>" + asset + "</asset>" + libraries +
           "<library_visual_scenes><visual_scene id='all'>" + nodes +
           "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#all'/></scene></COLLADA>";
}

std::string madeBy(const std::string& tool) {
    return "<contributor><authoring_tool>" + tool + "</authoring_tool></contributor>";
}

} // namespace oriel::test::dae
