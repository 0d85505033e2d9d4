#include "core/import/formats/ifc/step_file.h"

#include "core/base/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace oriel::ifc {
namespace {

/// The last place of the string or comment that starts at `at`; `at` itself if none does. A doubled quote reads as
/// the end of one string and the start of the next, which comes to the same.
size_t endOfAside(std::string_view text, size_t at) {
    if (text[at] == '\'')
        return std::min(text.find('\'', at + 1), text.size());
    if (text.substr(at, 2) == "/*")
        return std::min(text.find("*/", at + 2), text.size()) + 1;
    return at;
}

std::string_view afterBlanks(std::string_view text) {
    size_t at = 0;
    while (at < text.size() && (uint8_t(text[at]) <= ' ' || (text[at] == '/' && endOfAside(text, at) != at)))
        at = endOfAside(text, at) + 1;
    return text.substr(std::min(at, text.size()));
}

/// Calls `visit` with the text of each entry of a bracketed list, until it returns false.
template <class Visit>
void forEachEntry(std::string_view list, Visit visit) {
    if (!list.starts_with('('))
        return;
    const char* const letters = list.data();
    for (size_t at = 1, start = 1, depth = 0, end = list.size(); at < end; ++at) {
        const char letter = letters[at];
        if (letter > '/')
            continue;
        if (letter == '\'' || letter == '/') {
            at = endOfAside(list, at);
        } else if (letter == '(') {
            ++depth;
        } else if (letter == ')' && depth > 0) {
            --depth;
        } else if (depth == 0 && (letter == ',' || letter == ')')) {
            const std::string_view entry = afterBlanks({letters + start, at - start});
            if (entry.empty() && start == 1 && letter == ')')
                return;
            if (!visit(entry) || letter == ')')
                return;
            start = at + 1;
        }
    }
}

bool readNumber(std::string_view text, double& number) {
    const char* const first = text.data() + (text.starts_with('+') ? 1 : 0);
    return fast_float::from_chars(first, text.data() + text.size(), number).ec == std::errc() && std::isfinite(number);
}

double numberIn(std::string_view text) {
    double number = 0;
    if (!readNumber(text, number))
        throw Error("a number is missing");
    return number;
}

std::string_view keywordOf(std::string_view text) {
    const auto isLetter = [](char letter) { return letter >= '0' && letter != '='; };
    return text.substr(0, size_t(std::ranges::find_if_not(text, isLetter) - text.begin()));
}

std::string inCapitals(std::string_view text) {
    std::string capitals(text);
    for (char& letter : capitals)
        letter = letter >= 'a' && letter <= 'z' ? char(letter - 'a' + 'A') : letter;
    return capitals;
}

} // namespace

bool Value::isNumber() const {
    double number = 0;
    return m_type.empty() && readNumber(m_text, number);
}

Value Value::operator[](size_t position) const {
    Value found;
    forEachEntry(m_text, [&](std::string_view entry) {
        if (position == 0)
            found = m_file->parsed(entry);
        return position-- > 0;
    });
    return found;
}

std::vector<Value> Value::items() const {
    if (isTypedValue() && (*this)[0].isList())
        return (*this)[0].items();
    if (!isList())
        return *this ? std::vector{*this} : std::vector<Value>();
    std::vector<Value> entries;
    forEachEntry(m_text, [&](std::string_view entry) {
        entries.push_back(m_file->parsed(entry));
        return true;
    });
    return entries;
}

size_t Value::readNumbers(std::span<double> numbers) const {
    size_t count = 0;
    forEachEntry(m_text, [&](std::string_view entry) {
        numbers[count++] = numberIn(entry);
        return count < numbers.size();
    });
    return count;
}

std::vector<double> Value::numbers() const {
    std::vector<double> numbers;
    for (const Value& item : items())
        numbers.push_back(item.number());
    return numbers;
}

double Value::number() const {
    return numberIn(isTypedValue() ? (*this)[0].m_text : m_text);
}

std::string Value::text() const {
    const std::string_view written = isTypedValue() ? (*this)[0].m_text : m_text;
    if (written.starts_with('.'))
        return inCapitals(keywordOf(written.substr(1)));
    if (!written.starts_with('\''))
        return {};
    size_t end = endOfAside(written, 0);
    while (end + 1 < written.size() && written[end + 1] == '\'')
        end = endOfAside(written, end + 1);
    return decodedString(written.substr(1, end - 1));
}

StepFile::StepFile(Bytes bytes, const Progress& progress) : m_bytes(std::move(bytes)) {
    const std::string_view text = m_bytes.view;
    if (inCapitals(afterBlanks(text).substr(0, 12)) != "ISO-10303-21")
        throw Error(afterBlanks(text).starts_with('<') || afterBlanks(text).starts_with('{')
                        ? "it is in XML or JSON, and Oriel reads IFC only in its usual form; export it as plain .ifc"
                        : "it does not start as an IFC file does, with ISO-10303-21");
    const char* const letters = text.data();
    bool isWhole = false;
    for (size_t at = 0, start = 0, end = text.size(); at < end && !isWhole; ++at) {
        if (letters[at] == '\'' || letters[at] == '/')
            at = endOfAside(text, at);
        else if (letters[at] == ';') {
            const std::string_view statement = afterBlanks(text.substr(start, at - start));
            if (statement.starts_with('#'))
                index(statement);
            else if (const std::string keyword = inCapitals(keywordOf(statement)); keyword == "FILE_SCHEMA")
                m_schema = parsed(statement)[0][0].text();
            else
                isWhole =
                    !m_records.empty() && keyword == "ENDSEC" && !afterBlanks(text.substr(at + 1)).starts_with("DATA");
            if (start >> 20 != (at + 1) >> 20)
                report(progress, double(at) / double(end));
            start = at + 1;
        }
    }
    if (!isWhole)
        throw Error(m_records.empty() ? "it holds no entities" : "it is cut off before the end of its data");
    if (!std::ranges::is_sorted(m_records, {}, &Record::id))
        std::ranges::stable_sort(m_records, {}, &Record::id);
}

void StepFile::index(std::string_view statement) {
    uint64_t id = 0;
    const auto digits = std::from_chars(statement.data() + 1, statement.data() + statement.size(), id);
    std::string_view rest = afterBlanks(statement.substr(size_t(digits.ptr - statement.data())));
    if (digits.ec != std::errc() || id >> 62 != 0 || !rest.starts_with('='))
        throw Error("it is damaged at " + inQuotes(statement.substr(0, 30)));
    rest = afterBlanks(rest.substr(1));
    const std::string_view keyword = keywordOf(rest);
    auto type = m_idsOfType.find(keyword);
    if (type == m_idsOfType.end())
        type = m_idsOfType.try_emplace(inCapitals(keyword)).first;
    // Stored from 1, so that 0 can mean no entity even in a file that has a #0.
    type->second.push_back(id + 1);
    m_records.push_back({id + 1, afterBlanks(rest.substr(keyword.size())), &type->first});
}

Value StepFile::parsed(std::string_view text) const {
    if (text.empty() || text[0] == '$' || text[0] == '*')
        return {};
    if (text[0] == '#') {
        uint64_t id = 0;
        const auto digits = std::from_chars(text.data() + 1, text.data() + text.size(), id);
        return digits.ec == std::errc() ? entity(id + 1) : Value();
    }
    if (text[0] < 'A')
        return {this, text};
    const std::string_view keyword = keywordOf(text);
    return {this, afterBlanks(text.substr(keyword.size())), keyword};
}

Value StepFile::entity(uint64_t id) const {
    const Record* record = m_records.data();
    for (size_t count = m_records.size(); count > 1; count -= count / 2)
        record += record[count / 2].id <= id ? count / 2 : 0;
    return !m_records.empty() && record->id == id ? Value(this, record->attributes, *record->type, id) : Value();
}

std::vector<Value> StepFile::all(std::string_view type) const {
    std::vector<Value> entities;
    if (const auto found = m_idsOfType.find(type); found != m_idsOfType.end())
        for (const uint64_t id : found->second)
            entities.push_back(entity(id));
    return entities;
}

std::vector<std::string_view> StepFile::types() const {
    std::vector<std::string_view> names;
    names.reserve(m_idsOfType.size());
    for (const auto& entry : m_idsOfType)
        names.emplace_back(entry.first);
    return names;
}

} // namespace oriel::ifc
