#pragma once

#include "core/params/field.h"

#include <QWidget>

class QFormLayout;
class QLabel;

namespace oriel {

/// A row for each of some fields, with an editor that suits its kind. It keeps no values of its own.
class FieldForm : public QWidget {
    Q_OBJECT

public:
    using Use = std::function<void(const Fields&)>;
    /// Lends the present fields, for reading.
    using Read = std::function<void(const Use&)>;
    /// Lends them for an edit of this name; `continues` is true while one typing goes on. May throw Error.
    using Write = std::function<void(const Use&, const QString& name, bool continues)>;

    FieldForm(Read read, Write write, Texts leftOut = {});

    void refresh();
    /// Lets lengths be typed with a unit of their own.
    void setModelUnit(std::function<double()> metresPerUnit) { m_metresPerUnit = std::move(metresPerUnit); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeEditor(const Field& field);
    /// While `isTyping`, text that does not work yet is passed over in silence.
    void commit(QWidget* editor, const QString& text, bool isTyping);

    /// Undoes the start of a wrong entry, which counted while it was typed.
    void takeBack(const QWidget* editor);

    Read m_read;
    Write m_write;
    Texts m_leftOut;
    std::function<double()> m_metresPerUnit;
    QFormLayout* m_rows;
    QLabel* m_problem;
    std::vector<std::string_view> m_shape; ///< The help texts of the fields that have rows, which tell them apart.
    std::vector<QWidget*> m_editors;
    QWidget* m_typingIn = nullptr;
    Value m_beforeTyping;
};

} // namespace oriel
