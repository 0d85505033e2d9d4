#pragma once

#include "core/params/field.h"

#include <QWidget>

#include <functional>

namespace oriel {

/// What lengths in the models' units mean.
struct LengthScale {
    double metresPerUnit = 1;
    double modelSize = 1; ///< In those units.
};

/// Shows one field's value, and asks for changes to it. It keeps no value that the field lacks, but while it is typed.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    /// May throw Error.
    using Assign = std::function<void(const Field&)>;
    /// Returns whether the field took it. Changes that are ongoing, and the one that ends them, are one edit.
    using Commit = std::function<bool(const Assign& assign, bool isOngoing)>;

    /// The one that suits the field's kind.
    static FieldEditor* make(const Field& field, const Commit& commit);

    /// `inForce` is what stands in for an automatic value, where that is known.
    virtual void display(const Value& value, const Value& inForce, const LengthScale& scale) = 0;

    /// Forgets what is being typed, since something else has changed the value.
    virtual void abandon() {}

protected:
    explicit FieldEditor(Commit commit);

    /// Into the editor's one row.
    void add(QWidget* part, int stretch = 0);
    bool commitValue(const Value& value, bool isOngoing = false) const;

    /// Lets the wheel scroll the panel, and not change whatever passes under the pointer.
    bool eventFilter(QObject* watched, QEvent* event) override;

    Commit m_commit;
};

} // namespace oriel
