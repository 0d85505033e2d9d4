#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace oriel {

/// Reads words and numbers from a part of a text, line by line. A backslash at a line's end joins it to the next.
class TextScanner {
public:
    explicit TextScanner(std::string_view text) : TextScanner(text, text) {}
    /// `whole` is for line numbers.
    TextScanner(std::string_view part, std::string_view whole)
        : m_at(part.data()), m_end(part.data() + part.size()), m_whole(whole) {}

    bool atEnd() const { return m_at == m_end; }
    const char* position() const { return m_at; }

    /// A comment ends a line too.
    bool atLineEnd() {
        skipBlanks();
        return atEnd() || *m_at == '\n' || *m_at == '#';
    }

    void nextLine() {
        const void* found = atEnd() || *m_at == '\n' ? m_at : std::memchr(m_at, '\n', size_t(m_end - m_at));
        m_at = found && !atEnd() ? static_cast<const char*>(found) + 1 : m_end;
    }

    /// Goes on to the next word, on whichever line. False at the end of the text.
    bool findWord() {
        while (atLineEnd() && !atEnd())
            nextLine();
        return !atEnd();
    }

    /// Empty at a line's end.
    std::string_view word() {
        skipBlanks();
        const char* start = m_at;
        while (!atEnd() && !isBlank(*m_at) && *m_at != '\n')
            ++m_at;
        return {start, size_t(m_at - start)};
    }

    std::string_view restOfLine() {
        const char* start = m_at;
        m_at = std::find(m_at, m_end, '\n');
        return trimmed({start, size_t(m_at - start)});
    }

    bool skip(char character) {
        const bool found = !atEnd() && *m_at == character;
        m_at += found ? 1 : 0;
        return found;
    }

    bool atDigits() const { return !atEnd() && (isDigit(*m_at) || *m_at == '-' || *m_at == '+'); }

    /// Throws Error, as do `integer` and `fail`.
    double number() {
        skipBlanks();
        const char* start = m_at;
        skip('+');
        double value = 0;
        const auto [end, error] = fast_float::from_chars(m_at, m_end, value);
        if (error == std::errc::invalid_argument || (end != m_end && !isBlank(*end) && *end != '\n'))
            return oddNumber(start);
        m_at = end;
        return value;
    }

    /// Stops at the first character that is no digit.
    int64_t integer() {
        const char* start = m_at;
        const bool negative = skip('-');
        skip('+');
        const char* digits = m_at;
        uint64_t value = 0;
        for (; !atEnd() && isDigit(*m_at); ++m_at)
            value = value * 10 + uint64_t(*m_at - '0');
        if (m_at == digits || m_at - digits > 18) {
            m_at = start;
            fail("expected a whole number, not " + inQuotes(word().substr(0, 40)));
        }
        return negative ? -int64_t(value) : int64_t(value);
    }

    [[noreturn]] void fail(const std::string& cause) const {
        const bool isLast = std::all_of(m_at, m_whole.data() + m_whole.size(), isBlank);
        throw Error("line " + std::to_string(1 + std::count(m_whole.data(), m_at, '\n')) + ": " + cause +
                    (isLast ? "; the file seems to be cut off" : ""));
    }

private:
    static bool isDigit(char character) { return character >= '0' && character <= '9'; }
    static bool isBlank(char character) { return static_cast<unsigned char>(character) <= ' ' && character != '\n'; }

    void skipBlanks() {
        for (; !atEnd(); ++m_at) {
            const std::string_view rest(m_at, size_t(m_end - m_at));
            if (*m_at == '\\' && (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")))
                m_at += rest[1] == '\r' ? 2 : 1;
            else if (!isBlank(*m_at))
                return;
        }
    }

    /// Microsoft's C library once printed such numbers as 1.#INF00, -1.#IND00 and 1.#QNAN0, or rounded to 1.#J.
    static std::optional<double> windowsNonFinite(std::string_view text) {
        const bool isNegative = text.starts_with('-');
        text.remove_prefix(isNegative || text.starts_with('+') ? 1 : 0);
        if (!text.starts_with("1.#") && !text.starts_with("1,#"))
            return std::nullopt;
        const std::string kind = lowerCase(text.substr(3, 3));
        if (kind == "inf")
            return (isNegative ? -1 : 1) * std::numeric_limits<double>::infinity();
        for (const char* known : {"ind", "qna", "qnb", "sna", "snb", "io", "qo", "so", "j", "r"})
            if (kind == known)
                return std::numeric_limits<double>::quiet_NaN();
        return std::nullopt;
    }

    /// Programs under a European locale write decimal commas. Three digits after one could also be thousands.
    double oddNumber(const char* start) {
        m_at = start;
        std::string_view text = word();
        if (const auto value = windowsNonFinite(text))
            return *value;
        if (const size_t remark = text.find('#'); remark != std::string_view::npos) {
            text = text.substr(0, remark);
            m_at = start + remark;
            double value = 0;
            if (!text.empty() && fast_float::from_chars(start + (*start == '+' ? 1 : 0), m_at, value).ptr == m_at)
                return value;
        }
        const size_t comma = text.find(',');
        const auto value =
            comma == std::string_view::npos ? std::nullopt : parseNumber(replaced(std::string(text), ",", "."));
        if (!value)
            fail(text.empty() ? "a number is missing" : "expected a number, not " + inQuotes(text.substr(0, 40)));
        const std::string_view whole = text.substr(text.starts_with('-') ? 1 : 0);
        if (text.size() - comma == 4 && whole.size() <= 7 && !whole.starts_with('0'))
            fail("the comma in " + inQuotes(text) + " could mark decimals or thousands; use a decimal point");
        return *value;
    }

    const char* m_at;
    const char* m_end;
    std::string_view m_whole;
};

} // namespace oriel
