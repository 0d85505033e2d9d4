#pragma once

#include "ui/inspector/field_form.h"
#include "ui/viewport/viewport_hub.h"

#include <QScrollArea>

class QVBoxLayout;

namespace oriel {

/// One tab of the inspector: groups of widgets under headings, and forms that edit the document.
class InspectorPage : public QScrollArea {
    Q_OBJECT

public:
    explicit InspectorPage(ViewportHub& hub);

    /// Returns the whole group.
    QWidget* addGroup(const QString& title, std::initializer_list<QWidget*> widgets);
    virtual void refresh();

    /// Each of these lives as long as the page, which refreshes it.
    FieldForm* form(FieldForm::Source source, Texts leftOut = {});
    /// Of the active viewport's view.
    FieldForm* viewForm(const std::function<Fields(View&)>& fieldsOf, Texts leftOut = {});
    FieldForm* workspaceForm(const std::function<Fields(Workspace&)>& fieldsOf, Texts leftOut = {});

    /// Lends some fields of a workspace, and may do what follows from their change.
    using Lend = std::function<void(Workspace&, const FieldForm::Use&)>;
    /// With no defaults and no values in force.
    FieldForm::Source sourceOf(const Lend& lend, Weight weight = Weight::Editing);

protected:
    /// Null before the active viewport's first picture.
    const ViewportHub::Shown* shown() const;

    ViewportHub& m_hub;

private:
    QVBoxLayout* m_column;
    std::vector<FieldForm*> m_forms;
    int m_gesture = 0;
};

} // namespace oriel
