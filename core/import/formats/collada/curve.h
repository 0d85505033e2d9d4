#pragma once

#include "core/import/formats/collada/document.h"

namespace oriel::collada {

/// The keys of a <sampler>.
class Curve {
public:
    Curve(Document& document, Xml sampler);

    bool empty() const { return m_times.empty(); }
    bool changes() const;
    /// Replaces numbers from `first` on with its value at a time, as far as there are any.
    void apply(float time, std::span<double> numbers, size_t first) const;
    /// Adds times between which straight lines follow it closely. `angle` is the column that holds degrees, if any.
    void addSampleTimes(std::vector<float>& times, std::optional<size_t> angle) const;

private:
    enum class Kind { Step, Linear, Bezier, Hermite };

    Kind kindAfter(size_t key) const { return key < m_kinds.size() ? m_kinds[key] : Kind::Linear; }
    double value(size_t key, size_t column) const { return m_values.at(key, column); }
    double curvedValue(size_t key, size_t column, double time) const;

    std::vector<float> m_times;
    std::vector<Kind> m_kinds;
    Source m_values;
    Source m_inTangents;
    Source m_outTangents;
};

} // namespace oriel::collada
