#pragma once

#include "core/import/formats/ifc/relations.h"
#include "core/import/formats/ifc/units.h"

#include <algorithm>
#include <cmath>

namespace oriel::ifc {

constexpr double fullTurn = 2 * M_PI;

/// How a shape differs from what the file describes.
struct Shortfall {
    enum Kind { None, Untextured, Level, Uncut, Missing } kind = None;
    std::string cause = {};
};

/// What is needed while one shape is made, on one thread. Lengths are in the file's unit.
class Modelling {
public:
    Modelling(const Units& projectUnits, const Relations& fileRelations)
        : units(projectUnits), relations(fileRelations) {}

    const Units& units;
    const Relations& relations;
    Shortfall shortfall;

    /// Points that are nearer are the same. No round figure, so that no designed gap lies just on the threshold.
    double tolerance() const { return 4.7e-5 / units.metres; }
    /// How far a chord may stray from its curve.
    double sag() const { return 1e-3 / units.metres; }
    /// Into how many chords an arc is divided.
    size_t chords(double radius, double angle) const {
        const double needed = M_PI / std::acos(1 - std::min(sag() / std::abs(radius), 1.0));
        const double inCircle = 4 * std::ceil(std::clamp(needed, 16.0, 2048.0) / 4);
        const double share = std::abs(angle) < 8 * fullTurn ? std::abs(angle) / fullTurn : 8;
        return size_t(std::max(std::ceil(inCircle * share - 1e-6), 1.0));
    }

    /// Lives while a definition that can contain others is read, and throws Error if they loop or multiply.
    class Nested {
    public:
        explicit Nested(Modelling& modelling) : m_depth(modelling.m_depth) {
            if (m_depth >= 64 || ++modelling.m_definitions > 1'000'000)
                throw Error("its shape refers to itself, or has over a million parts");
            ++m_depth;
        }
        Nested(const Nested&) = delete;
        ~Nested() { --m_depth; }

    private:
        int& m_depth;
    };

private:
    int m_depth = 0;
    size_t m_definitions = 0;
};

/// Throws Error for an entity that is absent, or of a kind that has no place here or is not read.
[[noreturn]] inline void refuse(const Value& entity) {
    throw Error(entity.type().empty() ? "a part of its shape is missing"
                                      : std::string(entity.type().substr(0, 60)) + " is not supported there");
}

/// Throws Error.
inline void checkShapeSize(size_t points) {
    if (points > 20'000'000)
        throw Error("one curve or sweep would have over 20 million points");
}

} // namespace oriel::ifc
