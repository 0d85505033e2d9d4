#include "core/view/overrides.h"

#include "core/base/error.h"
#include "core/camera/projections/orthographic.h"
#include "core/camera/projections/rig.h"
#include "core/params/key_within.h"
#include "core/view/framing/framing.h"
#include "core/view/maps/section_view.h"

#include <algorithm>

namespace oriel {
namespace {

/// What the first projection that takes the flag, in this form, makes of it.
Value lensValue(const Assignment& flag) {
    std::optional<FieldError> refusal;
    for (AnyProjection projection : AnyProjection::all())
        if (const Fields lens = projection->fields(); findField(lens, flag.key))
            try {
                return findField(lens, flag.key)->parse(flag.value);
            } catch (const FieldError& error) {
                refusal = error;
            }
    throw refusal.value_or(FieldError(flag.key, "is not an option"));
}

bool holdsLengths(std::string_view key) {
    Shot shot;
    std::vector<AnyProjection> lenses = AnyProjection::all();
    Fields fields = shot.fields();
    for (AnyProjection& lens : lenses)
        fields = std::move(fields) + lens->fields();
    const Field* field = findField(fields, key);
    return field && field->holdsLengths;
}

[[noreturn]] void refuseLensKey(const std::string& key, const AnyProjection& chosen) {
    Texts takers;
    for (AnyProjection projection : AnyProjection::all())
        if (findField(projection->fields(), key))
            takers.emplace_back(projection->name());
    throw FieldError(key, "does not apply to the " + std::string(chosen->name()) +
                              " projection; it needs --projection " + joined(takers, " or "));
}

void chooseCamera(Shot& shot, const std::string& name, const Stage& stage, std::span<const NamedView> saved) {
    const auto named = std::ranges::find(saved, name, &NamedView::name);
    // Saved views are numbered after the model's own cameras.
    const double index = parseNumber(name).value_or(-1) - double(stage.cameras().size());
    if (name.empty())
        shot.view = {};
    else if (named != saved.end())
        named->applyTo(shot);
    else if (index >= 0 && index < double(saved.size()))
        saved[size_t(index)].applyTo(shot);
    else
        lookThrough(shot.view, stage, name);
}

/// `turns` says whether flags also give the direction.
void changeProjection(View& view, const AnyProjection& projection, bool turns) {
    view.projection = projection;
    view.aspect.reset();
    view.level = view.projection->traits().surrounds && !turns && (view.aim.target || !view.aim.camera.empty());
}

/// A vessel's drawing has its own projection and direction.
void faceVessel(View& view, const Overrides& flags) {
    Aim given;
    flags.assignTo(given.fields());
    const bool isParallel = view.projection->traits().isParallel;
    if ((flags.setsProjection() && !isParallel) ||
        given.standard.value_or(StandardView::Front) != StandardView::Front || given.angles)
        throw FieldError(keyOf(&VesselOptions::isDrawn),
                         "is an orthographic view of the section, so it takes no other projection, view or angles; "
                         "--vessel-section turns it");
    if (!isParallel) {
        view.projection = Orthographic();
        view.aim = {};
    } else if (!view.vessel.isDrawn && !view.aim.standard) {
        view.aim = {};
    }
}

} // namespace

Field presetField(const Preset*& chosen) {
    Field field{{"preset", "Preset", "", "Sets projection, lens and stereo at once."}, FieldKind::Choice};
    for (const Preset& preset : viewPresets())
        field.choices.emplace_back(preset.name);
    field.get = [&chosen] { return std::string(chosen ? chosen->name : ""); };
    field.store = [&chosen](const Value& name) {
        chosen = &*std::ranges::find(viewPresets(), std::get<std::string>(name), &Preset::name);
    };
    return field;
}

Overrides::Overrides(const Assignments& flags) {
    std::set<std::string> withUnits;
    for (const auto& [key, value] : flags) {
        const std::string inMetres = inModelUnits(value, 1);
        const bool namesUnit = inMetres != value && holdsLengths(key);
        read({key, namesUnit ? inMetres : value});
        if (namesUnit)
            withUnits.insert(key);
    }
    std::ranges::copy_if(flags, std::back_inserter(m_typedLengths),
                         [&](const Assignment& flag) { return withUnits.contains(flag.key); });
}

void Overrides::forgetTypedLengths(std::string_view key) {
    std::erase_if(m_typedLengths, [&](const Assignment& flag) { return flag.key == key; });
}

Overrides Overrides::inUnitsOf(const Stage& stage) const {
    Staging staging = stage.staging();
    assignTo(staging.conventionFields());
    const double metresPerUnit = Stage(stage.scenes(), {.unit = staging.unit}).metresPerUnit();
    Overrides plain = *this;
    plain.m_typedLengths.clear();
    for (const Assignment& flag : m_typedLengths)
        plain.m_values.erase(flag.key);
    for (const auto& [key, value] : m_typedLengths)
        plain.read({key, inModelUnits(value, metresPerUnit)});
    return plain;
}

Overrides& Overrides::add(const Overrides& other) {
    for (const auto& [key, value] : other.m_values) {
        forgetTypedLengths(key);
        m_values[key] = value;
    }
    m_typedLengths.insert(m_typedLengths.end(), other.m_typedLengths.begin(), other.m_typedLengths.end());
    if (other.setsProjection()) {
        m_preset = other.m_preset;
        m_projection = other.m_projection;
    }
    return *this;
}

void Overrides::read(const Assignment& flag) {
    Shot scratch;
    const Fields fields = scratch.fields();
    const Field* field = findField(fields, flag.key);
    if (const Field preset = presetField(m_preset); flag.key == preset.key) {
        preset.setText(flag.value);
    } else if (flag.key == scratch.view.projection.kindField().key) {
        m_projection = AnyProjection::named(flag.value);
    } else if (!field || findField(scratch.view.projection->fields(), flag.key)) {
        m_values[flag.key] = lensValue(flag);
    } else {
        assignTo({*field}); // A list grows by each flag.
        field->setText(flag.value);
        m_values[flag.key] = field->get();
    }
}

Overrides& Overrides::set(const Preset& preset) {
    m_preset = &preset;
    return *this;
}

Overrides& Overrides::set(const AnyProjection& projection) {
    m_projection = projection;
    return *this;
}

bool Overrides::gives(const Field& field) const {
    const auto found = m_values.find(field.key);
    return found != m_values.end() && isGiven(found->second);
}

void Overrides::assignTo(const Fields& fields) const {
    for (const Field& field : fields)
        if (const auto found = m_values.find(field.key); found != m_values.end())
            field.set(found->second);
}

void Overrides::applyCamera(Shot& shot, const Stage& stage, std::span<const NamedView> saved) const {
    View& view = shot.view;
    Aim given;
    assignTo(given.fields());
    chooseCamera(shot, std::get<std::string>(m_values.at(keyOf(&Aim::camera))), stage, saved);
    if (view.aim.camera.empty() || !sets(&Aim::position, &Aim::target, &Aim::up, &Aim::angles))
        return;
    // The other flags move or turn the model's camera from where it is.
    const Placement stored = placementOf(pinned(view, stage, 1));
    view.aim = Aim::at(stored);
    view.aim.target = stored.pointOfInterest + (given.position.value_or(stored.location) - stored.location);
}

void Overrides::check(const Fields& fields, const AnyProjection& projection) const {
    for (const auto& [key, value] : m_values)
        if (!findField(fields, key))
            refuseLensKey(key, projection);
    refuseConflicts(fields, [this](const Field& field) { return gives(field); });
    const auto givesAim = [&](auto member) { return gives(*findField(fields, keyOf(member))); };
    if (givesAim(&Aim::standard) && givesAim(&Aim::position) && givesAim(&Aim::target))
        throw FieldError(keyOf(&Aim::standard), "cannot be used together with both --position and --target");
}

/// A node has one finish, and a flag's counts over a stored one.
void Overrides::dropStoredFinishes(Staging& staging) const {
    Staging given;
    assignTo(given.fields());
    const std::array finishes = {&Staging::mirrors, &Staging::glass, &Staging::plain};
    for (const auto stored : finishes)
        for (const auto other : finishes)
            for (const std::string& node : given.*other)
                if (!sets(stored))
                    std::erase(staging.*stored, node);
}

/// A quilt, a lenticular sheet and a rig need no second flag that turns them on.
void Overrides::implyKinds(View& view, bool turns) const {
    if (m_values.contains(keyWithin(&Stereo::lightField, &LightField::quilt)))
        view.stereo.mode = StereoMode::Quilt;
    else if (m_values.contains(keyWithin(&Stereo::lightField, &LightField::lensesPerInch)))
        view.stereo.mode = StereoMode::Lenticular;
    if (sets(&Rig::layout) && !setsProjection() && view.projection->name() != Rig::key)
        changeProjection(view, Rig(), turns);
}

void Overrides::applyTo(Shot& shot, const Stage& stage, std::span<const NamedView> saved) const {
    if (!m_typedLengths.empty())
        return inUnitsOf(stage).applyTo(shot, stage, saved);
    View& view = shot.view;
    if (sets(&Aim::camera))
        applyCamera(shot, stage, saved);
    const bool turns = sets(&Aim::angles, &Aim::target, &Aim::standard);
    view.level = view.level && !turns;
    view.isCut = view.isCut || sets(&Staging::sections);
    if (m_preset)
        Overrides(m_preset->assignments).applyTo(shot, stage);
    if (m_projection && (*m_projection)->name() != view.projection->name())
        changeProjection(view, AnyProjection::named((*m_projection)->name()), turns);

    if (const auto vessel = m_values.find(keyOf(&VesselOptions::isDrawn));
        vessel != m_values.end() && vessel->second == Value(true))
        faceVessel(view, *this);

    implyKinds(view, turns);
    Fields fields = shot.fields();
    check(fields, view.projection);
    // A stored value gives way to a flag that it would override.
    for (const Field& stored : fields)
        if (stored.overrides && gives(*std::ranges::find(fields, stored.overrides, &Field::member)))
            stored.set({});
    std::erase_if(fields, [&](const Field& field) { return field.member == &view.aim.camera; });
    assignTo(fields);
    dropStoredFinishes(shot.staging);
    // The line frames what the other flags leave, and those that aim or cut still count over it.
    if (sets(&MapLayers::sectionLine) && view.map.sectionLine) {
        if (setsProjection() && !view.projection->traits().isParallel)
            throw FieldError(keyOf(&MapLayers::sectionLine), "applies only to the orthographic projection");
        lookAcrossSectionLine(shot, stage.scenes());
        assignTo(view.lensFields() + view.placementFields() + view.rangeFields() + shot.staging.fields());
    }
}

Texts Overrides::idleIn(Shot shot) const {
    return idleFields(shot.fields(), [this](const Field& field) { return gives(field); });
}

Assignments Overrides::flags() const {
    Assignments flags;
    const Preset* preset = m_preset;
    AnyProjection projection = m_projection.value_or(AnyProjection());
    for (const auto& [field, isSet] :
         {std::pair(presetField(preset), m_preset != nullptr), {projection.kindField(), m_projection.has_value()}})
        if (isSet)
            flags.push_back({std::string(field.key), field.texts().front()});
    for (const auto& [key, value] : m_values)
        if (std::ranges::count(m_typedLengths, key, &Assignment::key) == 0)
            for (const std::string& text : textsOf(value))
                flags.push_back({key, text});
    flags.insert(flags.end(), m_typedLengths.begin(), m_typedLengths.end());
    return flags;
}

} // namespace oriel
