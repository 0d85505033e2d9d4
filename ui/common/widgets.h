#pragma once

#include <QIcon>
#include <QString>

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

class QLabel;
class QToolButton;
class QWidget;

/// Small things that all parts of the window use. Text from files and models is never taken for markup.
namespace oriel {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

/// A label or help text that `core` describes, translated.
QString translated(std::string_view text);
/// A value such as "side-by-side", as a menu shows it.
QString choiceLabel(std::string_view value);
/// A message from `core`, with the flags that it names replaced by their labels.
QString inWindowTerms(std::string_view message);
/// For the text of a menu entry.
QString withoutMnemonics(QString text);

/// One of resources/icons, in the palette's colours.
QIcon icon(const QString& name);
QLabel* plainLabel(const QString& text = {}, bool wraps = false);
QLabel* headingLabel(const QString& text);
QToolButton* toolButton(const QString& iconName, const QString& name, const std::function<void()>& action = {});
/// For focusNextPrevChild: Tab follows a window's layouts, rather than the order in which its widgets were made.
bool focusAlongLayouts(QWidget& window, bool isForward);

/// Returns at once. If the parent is already showing a problem, this one takes its place.
void showProblem(QWidget* parent, const QString& headline, const QString& detail);

/// Asks a question whose default answer is no.
bool confirm(QWidget* parent, const QString& question);

/// True at once when there are none.
bool confirmReplacing(QWidget* parent, const std::vector<std::filesystem::path>& existingFiles);

/// Fusion, with our own icons in message boxes.
void applyStyle();
enum class Theme { System, Light, Dark };
void applyTheme(Theme theme);

} // namespace oriel
