#pragma once

#include "core/base/error.h"
#include "core/base/file_bytes.h"
#include "core/import/isolation/members.h"
#include "core/scene/model/array.h"

#include <algorithm>
#include <functional>

/// Scenes and other plain values as flat bytes, for passing between two programs of one build. An Array's elements lie
/// in the bytes ready for use; all else is copied.
namespace oriel {
namespace transfer {

constexpr size_t arrayAlignment = 8;

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;
template <class T>
concept Growable = requires(T& value) {
    value.resize(0);
};
template <class T>
concept Composite = std::is_aggregate_v<T> && !Plain<T>;

class Writer {
public:
    using Put = std::function<void(size_t offset, std::string_view bytes)>;

    /// With no `put` it only measures. With one, it frees the arrays as it goes, so that they are never held twice.
    explicit Writer(Put put = {}) : m_put(std::move(put)) {}

    size_t length() const { return m_length; }

    void pass(const Plain auto& value) { append(&value, sizeof value); }

    template <Composite T>
    void pass(T& value) {
        if constexpr (std::ranges::range<T>)
            std::ranges::for_each(value, [this](auto& entry) { this->pass(entry); });
        else
            std::apply([this](auto&... member) { (this->pass(member), ...); }, membersOf(value));
    }

    template <Growable List>
    void pass(List& list) {
        pass(list.size());
        if constexpr (Plain<typename List::value_type>)
            append(list.data(), std::span(list).size_bytes());
        else
            std::ranges::for_each(list, [this](auto& entry) { this->pass(entry); });
    }

    template <class T>
    void pass(std::shared_ptr<const T>& pointer) {
        T copy = *pointer;
        if (m_put)
            pointer.reset();
        pass(copy);
    }

    template <class T>
    void pass(Array<T>& array) {
        pass(array.size());
        m_length += -m_length % arrayAlignment;
        append(array.data(), array.size() * sizeof(T));
        if (m_put)
            array = {};
    }

private:
    void append(const void* start, size_t length) {
        if (m_put)
            m_put(m_length, {static_cast<const char*>(start), length});
        m_length += length;
    }

    Put m_put;
    size_t m_length = 0;
};

class Reader {
public:
    explicit Reader(const Bytes& bytes) : m_bytes(bytes) {}

    void pass(Plain auto& value) { copyTo(&value, sizeof value); }

    template <Composite T>
    void pass(T& value) {
        if constexpr (std::ranges::range<T>)
            std::ranges::for_each(value, [this](auto& entry) { this->pass(entry); });
        else
            std::apply([this](auto&... member) { (this->pass(member), ...); }, membersOf(value));
    }

    template <Growable List>
    void pass(List& list) {
        list.resize(count());
        if constexpr (Plain<typename List::value_type>)
            copyTo(list.data(), std::span(list).size_bytes());
        else
            std::ranges::for_each(list, [this](auto& entry) { this->pass(entry); });
    }

    template <class T>
    void pass(std::shared_ptr<const T>& pointer) {
        const auto value = std::make_shared<T>();
        pass(*value);
        pointer = value;
    }

    template <class T>
    void pass(Array<T>& array) {
        const size_t size = count();
        take(-m_offset % arrayAlignment);
        array = {{reinterpret_cast<const T*>(take(size * sizeof(T))), size}, m_bytes.owner};
    }

private:
    void require(size_t length) const {
        if (length > m_bytes.view.size() - m_offset)
            throw Error("its reader handed back a damaged result");
    }

    const char* take(size_t length) {
        require(length);
        return m_bytes.view.data() + std::exchange(m_offset, m_offset + length);
    }

    void copyTo(void* place, size_t length) { std::copy_n(take(length), length, static_cast<char*>(place)); }

    size_t count() {
        size_t size = 0;
        pass(size);
        require(size); // Each entry takes at least a byte.
        return size;
    }

    const Bytes& m_bytes;
    size_t m_offset = 0;
};

} // namespace transfer

/// Its arrays point into `bytes`. Throws Error.
template <class T>
T unflattened(const Bytes& bytes) {
    T value;
    transfer::Reader(bytes).pass(value);
    return value;
}

} // namespace oriel
