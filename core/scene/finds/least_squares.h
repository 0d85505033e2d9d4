#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace oriel {

/// A weighted linear fit of a few unknowns, by its normal equations.
template <size_t Count>
class LeastSquares {
public:
    using Row = std::array<double, Count>;

    void add(const Row& row, double value, double weight) {
        for (size_t one = 0; one < Count; ++one) {
            for (size_t other = one; other < Count; ++other)
                m_products[one][other] += weight * row[one] * row[other];
            m_values[one] += weight * row[one] * value;
        }
    }

    /// Unknowns that the rows leave open come out near 0. They should all be of a like size.
    Row solve() const {
        auto products = m_products;
        Row values = m_values;
        double trace = 0;
        for (size_t row = 0; row < Count; ++row)
            trace += products[row][row];
        // The matrix is symmetric and positive, so elimination needs no pivoting, and only its upper half.
        for (size_t pivot = 0; pivot < Count; ++pivot) {
            products[pivot][pivot] += 1e-10 * trace + 1e-200;
            for (size_t row = pivot + 1; row < Count; ++row) {
                const double factor = products[pivot][row] / products[pivot][pivot];
                for (size_t column = row; column < Count; ++column)
                    products[row][column] -= factor * products[pivot][column];
                values[row] -= factor * values[pivot];
            }
        }
        for (size_t row = Count; row-- > 0;) {
            for (size_t column = row + 1; column < Count; ++column)
                values[row] -= products[row][column] * values[column];
            values[row] /= products[row][row];
        }
        return values;
    }

private:
    std::array<Row, Count> m_products{};
    Row m_values{};
};

/// The value below which this share lies; 0 if there are none.
inline double quantile(std::vector<double> values, double share) {
    if (values.empty())
        return 0;
    const auto place = values.begin() + std::lround(share * double(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

inline double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
}

/// The standard deviation that errors would have without their outliers, from their median size.
inline double robustDeviation(std::vector<double> errors) {
    for (double& error : errors)
        error = std::abs(error);
    return 1.4826 * median(std::move(errors));
}

/// Tukey's biweight: near 1 for usual errors, and 0 for outliers.
inline double inlierWeight(double error, double deviation) {
    const double share = error / (4.685 * deviation);
    return std::abs(share) < 1 ? (1 - share * share) * (1 - share * share) : 0;
}

} // namespace oriel
