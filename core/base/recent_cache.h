#pragma once

#include <algorithm>
#include <list>
#include <memory>

namespace oriel {

/// The values that were asked for most recently. A key must hold all that its value depends on.
template <class Key, class Derived>
class RecentCache {
public:
    explicit RecentCache(size_t capacity) : m_capacity(capacity) {}

    /// The newest whose key passes the test, or null. It counts as used.
    Derived* findIf(auto test) {
        const auto found = std::ranges::find_if(m_entries, test, &Entry::first);
        if (found == m_entries.end())
            return nullptr;
        m_entries.splice(m_entries.begin(), m_entries, found);
        return &found->second;
    }

    Derived* find(const Key& key) {
        return findIf([&](const Key& known) { return known == key; });
    }

    /// Makes room before it calls `make`, so that the capacity is never exceeded.
    Derived& get(const Key& key, auto make) {
        if (Derived* known = find(key))
            return *known;
        keepAtMost(m_capacity - 1);
        return m_entries.emplace_front(key, make()).second;
    }

    void keepAtMost(size_t count) {
        while (m_entries.size() > count)
            m_entries.pop_back();
    }

    void dropIf(auto test) {
        m_entries.remove_if([&](const Entry& entry) { return test(entry.first); });
    }

private:
    using Entry = std::pair<Key, Derived>;

    size_t m_capacity;
    std::list<Entry> m_entries; ///< Newest first.
};

/// A shared, immutable object as part of a cache's key, which does not keep it alive.
template <class T>
class Identity {
public:
    Identity() = default;
    Identity(const std::shared_ptr<const T>& object) : m_object(object) {}

    bool isGone() const { return m_object.expired(); }
    bool operator==(const Identity& other) const {
        return !m_object.owner_before(other.m_object) && !other.m_object.owner_before(m_object);
    }

private:
    std::weak_ptr<const T> m_object;
};

} // namespace oriel
