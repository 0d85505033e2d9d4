#include "core/import/formats/collada/document.h"

#include "core/base/error.h"
#include "core/base/glib_pointers.h"
#include "core/base/text.h"
#include "core/import/formats/xml_names.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace oriel::collada {
namespace {

template <class Visit>
void forEachWord(Xml element, Visit visit) {
    for (const Xml piece : element) // Comments divide a text.
        for (const char* at = piece.value(); *at != '\0';) {
            const char* start = at;
            while (static_cast<unsigned char>(*at) > ' ')
                ++at;
            if (at == start)
                ++at;
            else
                visit(std::string_view(start, size_t(at - start)));
        }
}

[[noreturn]] void refuseWord(Xml element, std::string_view word, const char* wanted) {
    throw Error("a <" + std::string(element.name()) + "> has " + inQuotes(word.substr(0, 40)) + " where " + wanted +
                " belongs");
}

/// Programs under a European locale write decimal commas, and older Windows programs such words as "-1.#IND".
double oddNumber(Xml element, std::string_view word) {
    if (word.find(".#") != std::string_view::npos || word.find(",#") != std::string_view::npos)
        return std::numeric_limits<double>::quiet_NaN();
    const std::string_view bare = word.substr(0, word.size() - (word.ends_with(',') ? 1 : 0));
    const auto number = parseNumber(replaced(std::string(bare), ",", "."));
    if (!number)
        refuseWord(element, word, "a number");
    return *number;
}

Xml arrayIn(Xml source) {
    return source.find_child([](Xml child) { return std::string_view(child.name()).ends_with("_array"); });
}

/// A parameter with no name is skipped, unless none has one.
std::vector<size_t> columnsOf(Xml accessor, size_t stride) {
    std::vector<size_t> columns;
    size_t column = 0;
    for (const Xml parameter : accessor.children("param")) {
        const bool isOnly = column == 0 && !parameter.next_sibling("param"); // Such as a float4x4.
        for (const size_t end = isOnly ? stride : std::min(column + 1, stride); column < end; ++column)
            if (parameter.attribute("name"))
                columns.push_back(column);
    }
    if (columns.empty())
        for (column = 0; column < stride; ++column)
            columns.push_back(column);
    return columns;
}

} // namespace

void appendNumbers(Xml element, std::vector<double>& numbers) {
    forEachWord(element, [&](std::string_view word) {
        double number = 0;
        const char* end = word.data() + word.size();
        numbers.push_back(fast_float::from_chars(word.data(), end, number).ptr == end ? number
                                                                                      : oddNumber(element, word));
    });
}

void appendIndices(Xml element, std::vector<uint32_t>& indices) {
    forEachWord(element, [&](std::string_view word) {
        int32_t index = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
        if (error != std::errc() || end != word.data() + word.size())
            refuseWord(element, word, "an index");
        indices.push_back(uint32_t(std::max(index, -1)));
    });
}

std::vector<double> numbersIn(Xml element) {
    std::vector<double> numbers;
    appendNumbers(element, numbers);
    return numbers;
}

double numberIn(Xml element, double usual) {
    const std::vector<double> numbers = numbersIn(element);
    return !numbers.empty() && std::isfinite(numbers[0]) ? numbers[0] : usual;
}

Texts wordsIn(Xml element) {
    Texts words;
    forEachWord(element, [&](std::string_view word) { words.emplace_back(word); });
    return words;
}

Xml extraOf(Xml owner, const char* name) {
    for (const Xml extra : owner.children("extra"))
        for (const Xml technique : extra.children("technique"))
            for (const Xml setting : technique)
                if (is(setting, name) || (is(setting, "param") && (attributeOf(setting, "sid") == name ||
                                                                   attributeOf(setting, "name") == name)))
                    return setting;
    return {};
}

bool isOff(Xml setting) {
    const Xml wrapped = setting.find_child([](Xml child) { return child.type() == pugi::node_element; });
    const std::string word = lowerCase(trimmed((wrapped ? wrapped : setting).child_value()));
    return word == "false" || parseNumber(replaced(word, ",", ".")) == 0.0;
}

double Source::at(size_t row, size_t column, double usual) const {
    if (row >= count)
        throw Error("it uses entry " + std::to_string(int32_t(row)) + " of a <source> that has " +
                    std::to_string(count));
    return column < columns.size() ? (*numbers)[offset + row * stride + columns[column]] : usual;
}

std::vector<double> Source::row(size_t index) const {
    std::vector<double> values(columns.size());
    for (size_t column = 0; column < values.size(); ++column)
        values[column] = at(index, column);
    return values;
}

void Document::parse(std::string_view text) {
    const auto parsed = m_xml.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_declaration);
    if (!parsed) {
        std::string end(text.substr(text.size() - std::min(text.size(), size_t(200))));
        std::erase(end, '\0'); // Of UTF-16.
        throw Error(
            std::string("it is not valid XML: ") + parsed.description() +
            (end.find("</COLLADA") == std::string::npos ? "; it lacks its end, so it seems to be cut off" : ""));
    }
    // pugixml knows only Unicode and Latin-1.
    const std::string declared = lowerCase(attributeOf(m_xml.first_child(), "encoding"));
    if (parsed.encoding == pugi::encoding_utf8 && !declared.empty() && !declared.starts_with("utf"))
        if (const GlibText converted{
                g_convert(text.data(), gssize(text.size()), "UTF-8", declared.c_str(), nullptr, nullptr, nullptr)})
            m_xml.load_string(converted.get());
}

Document::Document(std::string_view text) {
    parse(text);
    dropRootPrefix(m_xml);
    if (!is(root(), "COLLADA"))
        throw Error("it is XML, but not Collada");
    root().find_node([this](Xml element) {
        if (const std::string_view id = attributeOf(element, "id"); !id.empty())
            m_byId[id].push_back(element);
        return false;
    });
    for (const Xml contributor : root().child("asset").children("contributor"))
        m_tools += std::string(contributor.child_value("authoring_tool")) + "\n";
}

Xml Document::find(std::string_view url, std::string_view kind, Xml near) const {
    url = trimmed(url);
    url.remove_prefix(url.starts_with('#') ? 1 : 0);
    auto found = m_byId.find(url);
    if (found == m_byId.end())
        found = m_byId.find(percentDecoded(url));
    if (found == m_byId.end())
        return {};
    const auto isWanted = [&](Xml element) {
        return (kind.empty() || is(element, kind)) && attributeOf(element, "id") == found->first;
    };
    if (const Xml child = found->second.size() > 1 ? near.find_child(isWanted) : Xml())
        return child;
    Xml best;
    for (auto each = found->second.begin(); each != found->second.end() && !best.first_child(); ++each)
        best = isWanted(*each) ? *each : best; // An empty namesake gives way.
    return best;
}

Xml Document::instanced(Xml instance, std::string_view kind) {
    const std::string_view url = attributeOf(instance, "url");
    const Xml element = find(url, kind);
    if (const size_t mark = url.find('#'); !element)
        leaveOut(mark == 0 || mark == std::string_view::npos
                     ? "<" + std::string(instance.name()) + "> elements that refer to nothing"
                     : "what it takes from " + inQuotes(url.substr(0, mark)));
    return element;
}

Xml Document::inputOf(Xml owner, const char* semantic) const {
    return find(attributeOf(owner.find_child_by_attribute("input", "semantic", semantic), "source"), "source",
                owner.parent());
}

Source Document::numbersOf(Xml source) {
    const Xml accessor = source.child("technique_common").child("accessor");
    const Xml array = arrayIn(source) ? arrayIn(source) : find(attributeOf(accessor, "source"), "");
    auto& numbers = m_arrays[array];
    if (!numbers)
        numbers = std::make_shared<const std::vector<double>>(numbersIn(array));
    Source result{.numbers = numbers,
                  .offset = accessor.attribute("offset").as_uint(),
                  .stride = std::max(accessor.attribute("stride").as_uint(), 1U)};
    if (result.offset >= numbers->size())
        return result;
    const size_t available = numbers->size() - result.offset;
    result.columns = columnsOf(accessor, std::min(result.stride, available));
    const size_t rows = (available - result.columns.back() - 1) / result.stride + 1;
    result.count = std::min(rows, size_t(accessor.attribute("count").as_ullong(rows)));
    return result;
}

Texts Document::namesOf(Xml source) {
    return wordsIn(arrayIn(source));
}

} // namespace oriel::collada
