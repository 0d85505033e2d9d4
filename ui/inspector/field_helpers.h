#pragma once

#include <QLabel>

#include <functional>

class QLineEdit;

/// Ways to fill a field's text box by hand.
namespace oriel {
/// Set on a box while its text is not a value that its field takes.
constexpr const char* isRefusedProperty = "isRefused";

/// Steps the number under the cursor by a unit of its second digit, as if it had been typed.
void stepNumber(QLineEdit& line, int direction);

/// A label that steps its box's number while it is dragged sideways.
class ScrubLabel : public QLabel {
public:
    ScrubLabel(const QString& text, QLineEdit& line);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QLineEdit& m_line;
    double m_lastStepAt = 0;
};

/// Puts a swatch into the box, which opens a colour dialog. `take` gets the choice as `#rrggbb`.
void addColourPicker(QLineEdit& line, const std::function<void(const QString&)>& take);

} // namespace oriel
