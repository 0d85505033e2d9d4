#include "core/base/text.h"
#include "core/import/formats/fbx/records.h"
#include "core/import/limits.h"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <optional>
#include <string>

namespace oriel::fbx {
namespace {

/// Windows programs write `1.#INF`, `-1.#IND` and `nan(ind)` for what is no finite number.
std::optional<double> realIn(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    const char* last = word.data() + word.size();
    double number = 0;
    const auto [end, error] = fast_float::from_chars(word.data(), last, number);
    if (error == std::errc::invalid_argument)
        return std::nullopt;
    if (end == last)
        return number;
    return *end == '#' || *end == '(' ? std::optional(double(NAN)) : std::nullopt;
}

class TextParser {
public:
    explicit TextParser(std::string_view text) : m_text(text) {}

    bool startsWithRecord() { return findToken() && !word().empty() && peek() == ':'; }

    std::vector<Record> records(size_t depth) {
        limits::check(depth, limits::nesting, "or more levels of records");
        std::vector<Record> list;
        while (findToken() && peek() != '}') {
            Record record{word(), {}, {}};
            if (record.name.empty() || !skip(':'))
                fail("expected a name and a colon");
            readContents(record, depth);
            list.push_back(std::move(record));
        }
        if (skip('}') != (depth > 0))
            fail("its braces do not match");
        return list;
    }

    /// Of the `a: 1,2,3` between an array's braces.
    std::vector<double> numbers() {
        std::vector<double> list;
        while (findToken()) {
            const std::string_view text = word();
            if (skip(':'))
                continue;
            const std::optional<double> number = realIn(text);
            if (!number)
                throw Error("expected a number in a list, not " + inQuotes(text.substr(0, 40)));
            list.push_back(*number);
        }
        return list;
    }

private:
    static bool isSeparator(char character) { return static_cast<unsigned char>(character) <= ' ' || character == ','; }
    static bool isPunctuation(char character) {
        return character == ':' || character == ';' || character == '"' || character == '{' || character == '}';
    }

    [[noreturn]] void fail(const std::string& cause) const {
        if (atEnd())
            throw Error("the file seems to be cut off");
        throw Error("line " + std::to_string(1 + std::ranges::count(m_text.substr(0, m_at), '\n')) + ": " + cause);
    }

    bool atEnd() const { return m_at >= m_text.size(); }
    char peek() const { return atEnd() ? '\0' : m_text[m_at]; }

    bool skip(char character) {
        const bool found = peek() == character;
        m_at += found ? 1 : 0;
        return found;
    }

    /// Passes blanks, commas and comments. False at the end of the text.
    bool findToken() {
        while (!atEnd() && (isSeparator(m_text[m_at]) || m_text[m_at] == ';'))
            m_at = m_text[m_at] == ';' ? std::min(m_text.find('\n', m_at), m_text.size()) : m_at + 1;
        return !atEnd();
    }

    std::string_view word() {
        const size_t start = m_at;
        while (!atEnd() && !isSeparator(m_text[m_at]) && !isPunctuation(m_text[m_at]))
            ++m_at;
        return m_text.substr(start, m_at - start);
    }

    /// Leaves `closing` behind too.
    std::string_view until(char closing) {
        const size_t start = m_at;
        m_at = std::min(m_text.find(closing, m_at), m_text.size());
        if (!skip(closing))
            fail("");
        return m_text.substr(start, m_at - start - 1);
    }

    /// Values may run over many lines: they end at a brace, or at the next record's name.
    void readContents(Record& record, size_t depth) {
        bool isArray = false;
        while (findToken() && peek() != '}') {
            if (skip('{')) {
                if (isArray)
                    record.values = {PackedArray{until('}')}};
                else
                    record.children = records(depth + 1);
                return;
            }
            if (skip('"')) {
                record.values.emplace_back(until('"'));
                continue;
            }
            const std::string_view text = word();
            if (peek() == ':') {
                m_at -= text.size();
                return;
            }
            isArray = text.starts_with('*');
            record.values.push_back(valueOf(text));
        }
    }

    static Value valueOf(std::string_view text) {
        const char* last = text.data() + text.size();
        int64_t whole = 0;
        if (const auto [end, error] = std::from_chars(text.data(), last, whole); error == std::errc() && end == last)
            return whole;
        if (const std::optional<double> real = realIn(text))
            return *real;
        return text.size() == 1 ? Value(Letter{text[0]}) : Value(text);
    }

    std::string_view m_text;
    size_t m_at = 0;
};

} // namespace

std::vector<double> numbersInText(std::string_view text) {
    return TextParser(text).numbers();
}

RecordFile readTextRecords(const Bytes& bytes) {
    if (!TextParser(bytes.view).startsWithRecord())
        throw Error("it is not an FBX file");
    RecordFile file{bytes, {{}, {}, TextParser(bytes.view).records(0)}};
    const std::vector<int32_t> version = file.root["FBXHeaderExtension"]["FBXVersion"].integers();
    file.version = version.empty() ? 0 : version[0];
    return file;
}

} // namespace oriel::fbx
