#include "ui/inspector/editors/field_editor.h"

#include "ui/common/widgets.h"
#include "ui/inspector/editors/number_editor.h"
#include "ui/inspector/editors/word_editors.h"

#include <QBoxLayout>
#include <QEvent>

namespace oriel {

FieldEditor* FieldEditor::make(const Field& field, const Commit& commit) {
    FieldEditor* editor = nullptr;
    if (field.kind == FieldKind::Switch && !field.canBeAutomatic)
        editor = new SwitchEditor(field, commit);
    else if (field.kind == FieldKind::Switch || field.kind == FieldKind::Choice)
        editor = new ChoiceEditor(field, commit);
    else if (field.picksSeveral)
        editor = new ChoiceSetEditor(field, commit);
    else if (field.kind == FieldKind::Text)
        editor = new TextEditor(field, commit);
    else
        editor = new NumberEditor(field, commit);
    editor->setObjectName(qt(field.key));
    editor->setAccessibleName(translated(field.label));
    return editor;
}

FieldEditor::FieldEditor(Commit commit) : m_commit(std::move(commit)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(5);
}

void FieldEditor::add(QWidget* part, int stretch) {
    static_cast<QBoxLayout*>(layout())->addWidget(part, stretch);
    part->installEventFilter(this);
}

bool FieldEditor::commitValue(const Value& value, bool isOngoing) const {
    return m_commit([value](const Field& field) { field.set(value); }, isOngoing);
}

bool FieldEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Wheel)
        return false;
    event->ignore();
    return true;
}

} // namespace oriel
