#pragma once

#include "ui/inspector/editors/field_editor.h"

#include <QWidget>

#include <functional>

class QFormLayout;
class QLabel;
class QToolButton;

namespace oriel {

/// A row for each of some fields, with an editor that suits its kind. It keeps no values of its own.
class FieldForm : public QWidget {
    Q_OBJECT

public:
    using Use = std::function<void(const Fields&)>;
    /// Lends fields, for reading.
    using Read = std::function<void(const Use&)>;
    /// Lends them for an edit of this name; `continues` is true while one typing or drag goes on. May throw Error.
    using Write = std::function<void(const Use&, const QString& name, bool continues)>;

    struct Source {
        Read read;
        Write write;
        Read usual = {};   ///< The same fields with their defaults, to which rows can be reset.
        Read inForce = {}; ///< The same fields with what their automatic values have come to.
        std::function<LengthScale()> scale = {};
    };

    explicit FieldForm(Source source, Texts leftOut = {});
    void refresh();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Row {
        std::string key;
        QWidget* cell;
        FieldEditor* editor;
        QToolButton* reset;
    };

    void rebuild(const Fields& fields);
    void addRow(const Field& field);
    /// While `isOngoing`, a value that does not work yet is passed over in silence.
    bool commit(const std::string& key, const QString& name, const FieldEditor::Assign& assign, bool isOngoing);
    void write(const std::string& key, const QString& name, const FieldEditor::Assign& assign, bool continues);

    Source m_source;
    Texts m_leftOut;
    QFormLayout* m_layout;
    QLabel* m_problem;
    QToolButton* m_more = nullptr;
    bool m_showsAll = false;
    std::vector<Row> m_rows;
    Texts m_shape;         ///< What tells the fields that have rows from others.
    std::string m_editing; ///< The key of the field that is being typed or dragged.
    Value m_beforeEditing;
    std::optional<Value> m_editedTo; ///< Its value after its editor's last change.
};

} // namespace oriel
