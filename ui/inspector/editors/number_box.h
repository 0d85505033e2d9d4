#pragma once

#include <QAbstractSpinBox>

class QLabel;

namespace oriel {

/// A spin box that takes any text, so that a length may name its unit. Dragging it sideways steps it too.
class NumberBox : public QAbstractSpinBox {
    Q_OBJECT

public:
    /// `name` stands at its left: that of one number of several, or empty.
    explicit NumberBox(const QString& name);

    /// The text stays as it is while it is being typed.
    void display(const QString& text, const QString& placeholder, const QString& unit);
    void stepBy(int steps) override;
    void abandon() { m_isTyping = m_hasChanged = false; }

signals:
    void typed(const QString& text);
    void stepped(int steps);
    /// After some of those.
    void finished();

protected:
    StepEnabled stepEnabled() const override { return StepUpEnabled | StepDownEnabled; }
    bool eventFilter(QObject* watched, QEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void finish();

    QLabel* m_name;
    QLabel* m_unit;
    bool m_isTyping = false;
    bool m_hasChanged = false; ///< Since it last finished.
    double m_lastStepAt = 0;   ///< Where a drag began or last stepped.
};

} // namespace oriel
