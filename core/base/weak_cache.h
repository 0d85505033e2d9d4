#pragma once

#include <map>
#include <memory>

namespace oriel {

/// What has been derived from shared, immutable objects, for as long as they live.
template <class Source, class Derived>
class WeakCache {
public:
    Derived* find(const std::shared_ptr<const Source>& source) {
        const auto found = m_entries.find(source);
        return found == m_entries.end() ? nullptr : &found->second;
    }

    template <class Make>
    Derived& get(const std::shared_ptr<const Source>& source, Make make) {
        Derived* known = find(source);
        return known ? *known : m_entries.emplace(source, make()).first->second;
    }

    void dropOrphans() {
        std::erase_if(m_entries, [](const auto& entry) { return entry.first.expired(); });
    }

private:
    std::map<std::weak_ptr<const Source>, Derived, std::owner_less<>> m_entries;
};

} // namespace oriel
