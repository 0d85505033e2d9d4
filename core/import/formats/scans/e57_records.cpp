#include "core/import/formats/scans/e57_records.h"

#include "core/base/text.h"
#include "core/import/formats/scans/little_endian.h"
#include "core/import/limits.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace oriel::scans {
namespace {

constexpr size_t fieldPadding = 9; // Lets any value be read as a word and one more byte.

E57Field describedField(pugi::xml_node element) {
    using Integers = std::numeric_limits<int64_t>;
    const std::string_view name = element.name();
    const std::string_view type = element.attribute("type").value();
    const pugi::xml_attribute minimum = element.attribute("minimum");
    const pugi::xml_attribute maximum = element.attribute("maximum");
    E57Field field;
    field.name = name.substr(name.find(':') + 1);
    field.isFloat = type == "Float";
    field.isNumber = field.isFloat || type == "Integer" || type == "ScaledInteger";
    if (field.isFloat) {
        field.bits = std::string_view(element.attribute("precision").value()) == "single" ? 32 : 64;
    } else {
        field.rawMinimum = minimum.as_llong(Integers::min());
        field.bits = uint32_t(std::bit_width(uint64_t(maximum.as_llong(Integers::max())) - uint64_t(field.rawMinimum)));
        field.scale = element.attribute("scale").as_double(1);
        field.shift = element.attribute("offset").as_double(0);
    }
    if (minimum && maximum)
        field.range = {minimum.as_double() * field.scale + field.shift,
                       maximum.as_double() * field.scale + field.shift};
    return field;
}

} // namespace

double e57Number(pugi::xml_node element) {
    return element.text().as_double() * element.attribute("scale").as_double(1) +
           element.attribute("offset").as_double();
}

double E57Field::operator[](size_t record) const {
    const char* start = &packed[record * bits / 8];
    if (isFloat)
        return bits == 32 ? load<float>(start) : load<double>(start);
    const size_t skipped = record * bits % 8;
    uint64_t raw = load<uint64_t>(start) >> skipped;
    if (skipped + bits > 64)
        raw |= uint64_t(uint8_t(start[8])) << (64 - skipped);
    if (bits < 64)
        raw &= (uint64_t(1) << bits) - 1;
    return double(int64_t(raw + uint64_t(rawMinimum))) * scale + shift;
}

E57Records::E57Records(pugi::xml_node points)
    : m_size(points.attribute("recordCount").as_ullong()), m_offset(points.attribute("fileOffset").as_ullong()) {
    limits::check(m_size, limits::primitives, "points in one scan");
    addFields(points.child("prototype"), 0);
}

void E57Records::addFields(pugi::xml_node structure, size_t depth) {
    limits::check(depth, limits::nesting, "or more levels of nesting");
    for (const pugi::xml_node element : structure.children()) {
        const std::string_view type = element.attribute("type").value();
        if (type == "Structure" || type == "Vector")
            addFields(element, depth + 1);
        else if (element.type() == pugi::node_element)
            m_fields.push_back(describedField(element));
    }
}

const E57Field* E57Records::want(std::string_view name) {
    const auto found = std::ranges::find(m_fields, name, &E57Field::name);
    if (found == m_fields.end() || !found->isNumber)
        return nullptr;
    found->isWanted = true;
    return &*found;
}

void E57Records::takePacket(std::string_view packet) {
    const size_t runs = load<uint16_t>(partOf(packet, 4, 2, "the head of a packet").data());
    if (runs != m_fields.size() && runs != 0)
        throw Error("it is damaged: a packet has " + std::to_string(runs) + " fields, and its scan has " +
                    std::to_string(m_fields.size()));
    const std::string_view lengths = partOf(packet, 6, 2 * runs, "the head of a packet");
    for (size_t field = 0, start = 6 + lengths.size(); field < runs; ++field) {
        const std::string_view run = partOf(packet, start, load<uint16_t>(&lengths[2 * field]), "a packet's values");
        if (m_fields[field].isWanted)
            m_fields[field].packed += run;
        start += run.size();
    }
}

void E57Records::loadWanted(const E57Pages& pages, const std::function<void(double)>& done) {
    constexpr char dataPacket = 1;
    const uint64_t start = pages.logical(m_offset);
    const std::string section = pages.part(start, 32);
    if (section[0] != 1)
        throw Error("it is damaged: a scan's points are not where it says");
    const auto length = load<uint64_t>(&section[8]);
    const auto bytesOf = [&](const E57Field& field) { return field.isWanted ? (m_size * field.bits + 7) / 8 : 0; };
    const auto isShort = [&](const E57Field& field) { return field.packed.size() < bytesOf(field); };
    size_t needed = 0;
    for (const E57Field& field : m_fields)
        needed += bytesOf(field);
    const std::string shortage = "it is damaged: a scan holds fewer than its " + std::to_string(m_size) + " points";
    if (std::max(needed, m_size / 8) > pages.size())
        throw Error(shortage);
    for (E57Field& field : m_fields)
        field.packed.reserve(bytesOf(field) + 2 * fieldPadding);

    std::string packet;
    for (uint64_t at = pages.logical(load<uint64_t>(&section[16])); std::ranges::any_of(m_fields, isShort);) {
        if (at - start >= length)
            throw Error(shortage);
        packet.clear();
        pages.copy(at, load<uint16_t>(&pages.part(at, 4)[2]) + 1, packet);
        if (packet[0] == dataPacket) // Others are an index, or padding.
            takePacket(packet);
        at += packet.size();
        done(std::min(1.0, double(at - start) / double(length)));
    }
    for (E57Field& field : m_fields)
        field.packed.append(fieldPadding, '\0');
}

} // namespace oriel::scans
