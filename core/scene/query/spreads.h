#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace oriel {

struct Spread {
    double variance;
    glm::dvec3 axis;
};

/// Largest first. Jacobi's method: each turn clears one entry off the diagonal, and the sum of their squares falls
/// quadratically, so a dozen sweeps reach double precision.
inline std::array<Spread, 3> eigenvectorsOf(glm::dmat3 symmetric) {
    glm::dmat3 axes(1);
    for (int step = 0; step < 36; ++step) {
        const int p = step % 3;
        const int q = (step + 1) % 3;
        if (symmetric[p][q] == 0)
            continue;
        const double angle = std::atan(2 * symmetric[p][q] / (symmetric[p][p] - symmetric[q][q])) / 2;
        glm::dmat3 turn(1);
        turn[p][p] = turn[q][q] = std::cos(angle);
        turn[p][q] = std::sin(angle);
        turn[q][p] = -std::sin(angle);
        symmetric = glm::transpose(turn) * symmetric * turn;
        axes *= turn;
    }
    std::array<Spread, 3> spreads = {
        {{symmetric[0][0], axes[0]}, {symmetric[1][1], axes[1]}, {symmetric[2][2], axes[2]}}};
    std::ranges::sort(spreads, std::greater(), &Spread::variance);
    return spreads;
}

} // namespace oriel
