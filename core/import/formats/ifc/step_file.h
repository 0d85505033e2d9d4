#pragma once

#include "core/base/file_bytes.h"
#include "core/base/progress.h"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

/// Building models in the Industry Foundation Classes.
namespace oriel::ifc {

class StepFile;

/// An entity, a typed value such as IFCLABEL('x'), a list, or a plain value. References are followed at once, and
/// nothing else is parsed until it is asked for. What is not there is absent; reading that as a number throws Error.
class Value {
public:
    Value() = default;

    explicit operator bool() const { return !m_type.empty() || !m_text.empty(); }
    /// Tells entities apart; 0 for all other values.
    uint64_t id() const { return m_id; }
    /// In capitals; empty for lists and plain values.
    std::string_view type() const { return m_type; }
    template <class... Names>
    bool is(Names... types) const {
        return ((m_type == types) || ...);
    }
    bool isList() const { return m_type.empty() && m_text.starts_with('('); }
    bool isText() const { return m_type.empty() && m_text.starts_with('\''); }
    bool isNumber() const;

    /// An attribute, or an entry of a list, by its position from 0.
    Value operator[](size_t position) const;
    /// The entries of a list. Any other value that is present counts as a list of itself.
    std::vector<Value> items() const;
    /// Fills `numbers` from the start of a list, and gives how many there were room for.
    size_t readNumbers(std::span<double> numbers) const;
    std::vector<double> numbers() const;

    // These look inside a typed value.
    double number() const;
    double numberOr(double otherwise) const { return *this ? number() : otherwise; }
    /// A string as UTF-8, or an enumeration's name; otherwise empty.
    std::string text() const;
    bool isFalse() const { return text() == "F"; }

private:
    friend class StepFile;
    Value(const StepFile* file, std::string_view text, std::string_view type = {}, uint64_t id = 0)
        : m_file(file), m_text(text), m_type(type), m_id(id) {}
    bool isTypedValue() const { return m_id == 0 && !m_type.empty(); }

    const StepFile* m_file = nullptr;
    std::string_view m_text; ///< From the opening bracket, where there is one.
    std::string_view m_type;
    uint64_t m_id = 0;
};

/// An index of a file in the syntax of ISO 10303-21. Any number of threads may read it.
class StepFile {
public:
    /// Throws Error.
    StepFile(Bytes bytes, const Progress& progress);
    StepFile(const StepFile&) = delete;

    const std::string& schema() const { return m_schema; }
    /// Absent if there is none.
    Value entity(uint64_t id) const;
    /// In the file's order. Subtypes are not included.
    std::vector<Value> all(std::string_view type) const;
    std::vector<std::string_view> types() const;

private:
    friend class Value;
    struct Record {
        uint64_t id;
        std::string_view attributes;
        const std::string* type;
    };

    void index(std::string_view statement);
    Value parsed(std::string_view text) const;

    Bytes m_bytes;
    std::string m_schema;
    std::vector<Record> m_records; ///< By id.
    std::map<std::string, std::vector<uint64_t>, std::less<>> m_idsOfType;
};

/// What lies between a string's quotes, as UTF-8.
std::string decodedString(std::string_view written);

} // namespace oriel::ifc
