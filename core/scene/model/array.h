#pragma once

#include <memory>
#include <span>
#include <vector>

namespace oriel {

/// An immutable array that is cheap to copy. Its elements live in a vector, or in memory that some owner keeps mapped.
template <class T>
class Array {
public:
    Array() = default;
    Array(std::vector<T>&& elements) {
        const auto owned = std::make_shared<const std::vector<T>>(std::move(elements));
        m_elements = *owned;
        m_owner = owned;
    }
    Array(std::span<const T> elements, std::shared_ptr<const void> owner)
        : m_elements(elements), m_owner(std::move(owner)) {}

    const T& operator[](size_t index) const { return m_elements[index]; }
    const T* data() const { return m_elements.data(); }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    size_t size() const { return m_elements.size(); }
    bool empty() const { return m_elements.empty(); }
    std::vector<T> toVector() const { return {begin(), end()}; }

private:
    std::span<const T> m_elements;
    std::shared_ptr<const void> m_owner;
};

} // namespace oriel
