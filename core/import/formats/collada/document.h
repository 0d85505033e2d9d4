#pragma once

#include "core/import/scene_builder.h"

#include <pugixml.hpp>

#include <span>
#include <unordered_map>

/// Collada 1.4 and 1.5. The reader starts in collada.cpp.
namespace oriel::collada {

using Xml = pugi::xml_node;

inline bool is(Xml element, std::string_view kind) {
    return element.name() == kind;
}

inline std::string_view attributeOf(Xml element, const char* name) {
    return element.attribute(name).value();
}

/// These two append what an element's text lists. They throw Error.
void appendNumbers(Xml element, std::vector<double>& numbers);
void appendIndices(Xml element, std::vector<uint32_t>& indices);
std::vector<double> numbersIn(Xml element);
/// The first in its text.
double numberIn(Xml element, double usual);
Texts wordsIn(Xml element);
/// A program's own setting, from any profile in the <extra> elements of `owner`.
Xml extraOf(Xml owner, const char* name);
/// Of a switch, which programs write as a word or as a number.
bool isOff(Xml setting);

/// A <source> of numbers, as its accessor divides them into rows.
struct Source {
    std::shared_ptr<const std::vector<double>> numbers;
    size_t count = 0;
    size_t offset = 0;
    size_t stride = 1;
    std::vector<size_t> columns; ///< Within a row, without those that the accessor skips.

    /// Throws Error for a row that is not there.
    double at(size_t row, size_t column, double usual = 0) const;
    glm::dvec3 vector(size_t row) const { return {at(row, 0), at(row, 1), at(row, 2)}; }
    std::vector<double> row(size_t index) const;
};

class Document {
public:
    explicit Document(std::string_view text);

    Xml root() const { return m_xml.document_element(); }
    /// The programs that wrote it.
    const std::string& tools() const { return m_tools; }
    bool isFrom(std::string_view tool) const { return m_tools.find(tool) != std::string::npos; }

    /// By id or URL; an empty `kind` takes any. Some programs repeat ids: a child of `near` then comes first.
    Xml find(std::string_view url, std::string_view kind, Xml near = {}) const;
    /// What an <instance_…> refers to. One that is not in the document is named as left out.
    Xml instanced(Xml instance, std::string_view kind);
    /// The <source> of the <input> of `owner` that has this semantic.
    Xml inputOf(Xml owner, const char* semantic) const;
    /// Empty for a null element.
    Source numbersOf(Xml source);
    static Texts namesOf(Xml source);

    /// For something that would change the picture.
    void leaveOut(std::string what) { m_leftOut.insert(std::move(what)); }
    Texts leftOut() const { return {m_leftOut.begin(), m_leftOut.end()}; }

private:
    void parse(std::string_view text);

    pugi::xml_document m_xml;
    std::string m_tools;
    std::unordered_map<std::string_view, std::vector<Xml>> m_byId;
    std::map<Xml, std::shared_ptr<const std::vector<double>>> m_arrays;
    std::set<std::string> m_leftOut;
};

} // namespace oriel::collada
