#include "core/view/shot.h"

namespace oriel {

const std::vector<Preset>& viewPresets() {
    static const std::vector<Preset> presets = {
        {"dome",
         "Dome master",
         {{"projection", "fisheye"},
          {"fov", "180"},
          {"mapping", "equidistant"},
          {"crop", "circular"},
          {"lens", "up"},
          {"level", "on"}}},
        {"little-planet",
         "Little planet",
         {{"projection", "fisheye"},
          {"fov", "310"},
          {"mapping", "stereographic"},
          {"crop", "full-frame"},
          {"lens", "down"},
          {"aspect", "1"},
          {"level", "on"}}},
        {"360", "360°", {{"projection", "equirectangular"}, {"span", "360,180"}, {"level", "on"}}},
        {"vr360",
         "360° stereo",
         {{"projection", "equirectangular"}, {"span", "360,180"}, {"stereo", "top-bottom"}, {"level", "on"}}},
        {"vr180",
         "180° stereo",
         {{"projection", "equirectangular"}, {"span", "180,180"}, {"stereo", "side-by-side"}, {"level", "on"}}}};
    return presets;
}

} // namespace oriel
