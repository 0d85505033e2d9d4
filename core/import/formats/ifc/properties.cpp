#include "core/import/formats/ifc/properties.h"

#include "core/base/text.h"
#include "core/import/formats/ifc/classes.h"
#include "core/import/formats/ifc/looks.h"

#include <set>

namespace oriel::ifc {
namespace {

class PropertyList {
public:
    explicit PropertyList(const Units& units) : m_units(units) {}

    std::vector<Property> entries;

    /// The first value under a name stays.
    void add(const std::string& name, const std::string& value) {
        if (!trimmed(value).empty() && m_names.insert(name).second)
            entries.push_back({withoutControls(name), withoutControls(value)});
    }

    void addSet(const Value& set) {
        const std::string name = set[2].text();
        if (set.is("IFCPROPERTYSET", "IFCELEMENTQUANTITY"))
            addMembers(name.empty() ? "Properties" : name, set[set.is("IFCPROPERTYSET") ? 4 : 5], 0);
    }

    std::string measure(const Value& number, std::string_view type, const Value& unit = {}) const {
        const std::string symbol = unit ? symbolOfUnit(unit) : m_units.symbolOfMeasure(type);
        const double value = number.number();
        const bool isWhole = value == std::round(value) && std::abs(value) < 1e15;
        const std::string digits =
            isWhole ? std::to_string(int64_t(value)) : formatNumber(value, std::abs(value) < 1e4 ? 6 : 12);
        return symbol.empty() ? digits : digits + (symbol == "°" ? "" : " ") + symbol;
    }

private:
    void addMembers(const std::string& prefix, const Value& members, int depth) {
        for (const Value& member : members.items()) {
            const std::string name = prefix + "." + member[0].text();
            if (!member.is("IFCCOMPLEXPROPERTY", "IFCPHYSICALCOMPLEXQUANTITY"))
                add(name, valueOf(member));
            else if (depth < 8 && m_groups.insert(member.id()).second)
                addMembers(name, member[member.is("IFCCOMPLEXPROPERTY") ? 3 : 2], depth + 1);
        }
    }

    std::string textOf(const Value& values, const Value& unit) const {
        Texts texts;
        for (const Value& value : values.items()) {
            if (value.isNumber() || value[0].isNumber())
                texts.push_back(measure(value, value.type(), unit));
            else if (value.is("IFCBOOLEAN", "IFCLOGICAL"))
                texts.emplace_back(value.text() == "T" ? "true" : (value.isFalse() ? "false" : "unknown"));
            else
                texts.push_back(value.text());
        }
        return joined(texts, ", ");
    }

    std::string valueOf(const Value& member) const {
        if (member.is("IFCPROPERTYSINGLEVALUE", "IFCPROPERTYLISTVALUE"))
            return textOf(member[2], member[3]);
        if (member.is("IFCPROPERTYENUMERATEDVALUE"))
            return textOf(member[2], member[3][2]);
        if (member.is("IFCPROPERTYREFERENCEVALUE"))
            return member[3][0].text();
        if (member.is("IFCPROPERTYTABLEVALUE"))
            return textOf(member[2], member[5]) + " → " + textOf(member[3], member[6]);
        if (member.is("IFCPROPERTYBOUNDEDVALUE")) {
            const std::string high = textOf(member[2], member[4]);
            const std::string low = textOf(member[3], member[4]);
            if (low.empty())
                return high.empty() ? textOf(member[5], member[4]) : "up to " + high;
            return high.empty() ? "from " + low : low + " to " + high;
        }
        constexpr std::string_view quantity = "IFCQUANTITY";
        if (!member.type().starts_with(quantity) || !member[3].isNumber())
            return {};
        const std::string kind(member.is("IFCQUANTITYWEIGHT") ? "MASS" : member.type().substr(quantity.size()));
        return measure(member[3], kind + "MEASURE", member[2]);
    }

    const Units& m_units;
    std::set<std::string> m_names;
    std::set<uint64_t> m_groups;
};

} // namespace

std::vector<Property> propertiesOf(const Value& object, const Relations& relations, const Units& units) {
    PropertyList list(units);
    const Value type = relations.typeOfObject.first(object);
    list.add("Type.Name", (type ? type[2] : object[4]).text());
    list.add("Element.Description", object[3].text());
    if (isSpace(object) || object.is("IFCSITE", "IFCBUILDING", "IFCBUILDINGSTOREY"))
        list.add("Element.LongName", object[7].text());
    else if (object[7].isText())
        list.add("Element.Tag", object[7].text());
    Texts names;
    Texts layers;
    for (const MaterialUse& use : materialsOf(object, relations)) {
        const std::string name = use.material[0].text();
        if (!name.empty() && std::ranges::count(names, name) == 0)
            names.push_back(name);
        if (use.thickness.isNumber())
            layers.push_back(name + " " + list.measure(use.thickness, "IFCLENGTHMEASURE"));
    }
    list.add("Material.Name", joined(names, "; "));
    list.add("Material.Layers", joined(layers, "; "));
    for (const Value& set : relations.setsOfObject.of(object))
        list.addSet(set);
    for (const Value& set : type[5].items())
        list.addSet(set);
    return std::move(list.entries);
}

} // namespace oriel::ifc
