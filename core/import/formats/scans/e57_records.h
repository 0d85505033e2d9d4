#pragma once

#include "core/import/formats/scans/e57_pages.h"

#include <pugixml.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace oriel::scans {

/// One member of all of a scan's records.
struct E57Field {
    std::string name; ///< Without the prefix of an extension.
    bool isNumber = true;
    bool isFloat = false;
    bool isWanted = false;
    uint32_t bits = 0;
    int64_t rawMinimum = 0;
    double scale = 1;
    double shift = 0;
    std::optional<std::pair<double, double>> range;
    std::string packed; ///< Once it is wanted and loaded.

    double operator[](size_t record) const;
};

/// A "compressed vector": records whose fields are packed apart, in runs that go on from packet to packet.
class E57Records {
public:
    /// Throws Error, as does `loadWanted`.
    explicit E57Records(pugi::xml_node points);

    size_t size() const { return m_size; }
    const std::vector<E57Field>& fields() const { return m_fields; }
    /// Marks a field to be loaded. Null if there is no such number.
    const E57Field* want(std::string_view name);
    void loadWanted(const E57Pages& pages, const std::function<void(double)>& done);

private:
    void addFields(pugi::xml_node structure, size_t depth);
    void takePacket(std::string_view packet);

    size_t m_size;
    uint64_t m_offset;
    std::vector<E57Field> m_fields;
};

/// The value of an element of any numeric type. An empty one is 0.
double e57Number(pugi::xml_node element);

} // namespace oriel::scans
