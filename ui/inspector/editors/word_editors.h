#pragma once

#include "ui/inspector/editors/field_editor.h"

class QAction;
class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;

/// The editors of fields that hold no numbers.
namespace oriel {

class SwitchEditor final : public FieldEditor {
public:
    SwitchEditor(const Field& field, const Commit& commit);
    void display(const Value& value, const Value& inForce, const LengthScale& scale) override;

private:
    QCheckBox* m_check;
};

/// Also of a switch that may be automatic.
class ChoiceEditor final : public FieldEditor {
public:
    ChoiceEditor(const Field& field, const Commit& commit);
    void display(const Value& value, const Value& inForce, const LengthScale& scale) override;

private:
    QComboBox* m_box;
    std::vector<Value> m_values; ///< Of the box's entries.
};

/// A menu of ticks, for a field that picks several of its choices.
class ChoiceSetEditor final : public FieldEditor {
public:
    ChoiceSetEditor(const Field& field, const Commit& commit);
    void display(const Value& value, const Value& inForce, const LengthScale& scale) override;

private:
    void commitTicks();

    QPushButton* m_button;
    QAction* m_automatic = nullptr;
    std::vector<std::pair<std::string, QAction*>> m_ticks; ///< With their choices.
};

/// With a list of suggestions, a colour picker and a file picker, as far as the field has a use for them.
class TextEditor final : public FieldEditor {
public:
    TextEditor(const Field& field, const Commit& commit);
    void display(const Value& value, const Value& inForce, const LengthScale& scale) override;

    void abandon() override { m_isTyping = false; }

private:
    void commitText(const QString& text, bool isOngoing);
    void pickColour();
    void pickFile(const Texts& endings, bool isOutput);

    QLineEdit* m_line = nullptr;
    QAction* m_swatch = nullptr;
    bool m_canBeAutomatic;
    bool m_isTyping = false;
    QColor m_colour; ///< Invalid for a text that is none.
};

} // namespace oriel
