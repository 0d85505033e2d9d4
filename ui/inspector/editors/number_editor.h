#pragma once

#include "ui/inspector/editors/field_editor.h"

class QSlider;

namespace oriel {

class DirectionBall;
class NumberBox;

/// A box for each of a field's numbers; with a slider where the limits are close, or a ball for a light's direction.
class NumberEditor final : public FieldEditor {
public:
    NumberEditor(const Field& field, const Commit& commit);
    void display(const Value& value, const Value& inForce, const LengthScale& scale) override;
    void abandon() override;

private:
    void addBox(const QString& name, const QString& label, QLayout& column);
    void addSlider();
    double sliderStep() const;
    /// How far one step takes a number.
    double stepFrom(double number) const;
    void type(size_t index, const QString& text);
    void step(size_t index, int steps);
    void assign(const Assign& change, bool isOngoing);
    void assignNumbers(const Numbers& numbers, bool isOngoing);

    Limits m_limits;
    bool m_isWhole;
    bool m_holdsLengths;
    bool m_canBeAutomatic;
    std::string_view m_unit;
    std::vector<NumberBox*> m_boxes;
    QSlider* m_slider = nullptr;
    DirectionBall* m_ball = nullptr;

    Numbers m_numbers; ///< The value, or that in force; empty if neither is known.
    LengthScale m_scale;
    Assign m_lastChange; ///< Of an edit that is going on.
};

} // namespace oriel
