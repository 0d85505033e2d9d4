#pragma once

#include "core/view/shot.h"

namespace oriel {

/// Flags that go on top of a shot, as checked and typed values. Their order does not matter.
class Overrides {
public:
    Overrides() = default;
    /// Throws FieldError. The limits of a lens's numbers are checked later, as they depend on the projection.
    explicit Overrides(const Assignments& flags);

    /// For instance `set(&Look::background, white)`.
    template <class Owner, class T>
    Overrides& set(T Owner::*member, const std::type_identity_t<T>& value) {
        Owner owner;
        owner.*member = value;
        forgetTypedLengths(keyOf(member));
        m_values[keyOf(member)] = findField(owner.fields(), keyOf(member))->get();
        return *this;
    }
    Overrides& set(const Preset& preset);
    /// The kind alone.
    Overrides& set(const AnyProjection& projection);

    /// The other's values count over these.
    Overrides& add(const Overrides& other);
    /// Lets `change` work on those of its values that belong to an Owner, such as the paths in a Look.
    template <class Owner>
    void revise(const std::function<void(Owner&)>& change) {
        Owner owner;
        assignTo(owner.fields());
        change(owner);
        for (const Field& field : owner.fields())
            if (const auto found = m_values.find(field.key); found != m_values.end())
                found->second = field.get();
    }

    /// Whether any of these members is set, even to automatic.
    bool sets(auto... members) const { return (m_values.contains(keyOf(members)) || ...); }
    bool setsProjection() const { return m_preset || m_projection; }
    /// Whether it says from where to look.
    bool aims() const { return sets(&Aim::standard, &Aim::position, &Aim::angles, &Aim::camera); }
    bool empty() const { return m_values.empty() && !setsProjection(); }

    /// `saved` are the views that a camera's name may mean, beside the stage's own. Throws FieldError.
    void applyTo(Shot& shot, const Stage& stage, std::span<const NamedView> saved = {}) const;
    /// Sets those of the fields that it has values for, with no rules.
    void assignTo(const Fields& fields) const;
    /// A warning for each value that has no effect on the shot.
    Texts idleIn(Shot shot) const;
    /// The text form.
    Assignments flags() const;
    bool operator==(const Overrides&) const = default;

private:
    void read(const Assignment& flag);
    void forgetTypedLengths(std::string_view key);
    /// With the lengths that name their unit in those of the models.
    Overrides inUnitsOf(const Stage& stage) const;
    bool gives(const Field& field) const;
    void applyCamera(Shot& shot, const Stage& stage, std::span<const NamedView> saved) const;
    void check(const Fields& fields, const AnyProjection& projection) const;
    void dropStoredFinishes(Staging& staging) const;
    void implyKinds(View& view, bool turns) const;

    const Preset* m_preset = nullptr;
    std::optional<AnyProjection> m_projection;
    std::map<std::string, Value, std::less<>> m_values; ///< By key.
    /// The flags, as typed, of each key with a length that names its unit. `m_values` has those in metres.
    Assignments m_typedLengths;
};

/// The choice of a preset, which no shot holds. `chosen` must outlive it.
Field presetField(const Preset*& chosen);

} // namespace oriel
