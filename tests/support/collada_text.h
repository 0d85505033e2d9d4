#pragma once

#include <string>

/// Pieces of Collada documents.
namespace oriel::test::dae {

/// `array` is the element that holds the words.
std::string source(const std::string& id, const std::string& words, int stride = 3,
                   const std::string& array = "float_array");
/// `lists` may say CORNERS for the <input> of these positions.
std::string geometry(const std::string& id, const std::string& positions, const std::string& lists,
                     const std::string& sources = "");
/// From -1 to 1 in x and y, facing +z, in the material symbol "m", with texture coordinates.
std::string square(const std::string& id, double z = 0);
/// With its effect.
std::string material(const std::string& id, const std::string& shader, const std::string& parameters = "");
std::string plain(const std::string& id, const std::string& colour, const std::string& more = "");
/// Binds the symbol "m".
std::string instance(const std::string& geometry, const std::string& material = "", const std::string& inputs = "");
/// An <animation> of one channel.
std::string animation(const std::string& id, const std::string& target, const std::string& times,
                      const std::string& values, int stride = 1, const std::string& kind = "LINEAR",
                      const std::string& inTangents = "", const std::string& outTangents = "");
std::string document(const std::string& libraries, const std::string& nodes,
                     const std::string& asset = "<up_axis>Y_UP</up_axis>");
std::string madeBy(const std::string& tool);

} // namespace oriel::test::dae
