#include "ui/common/widgets.h"

#include "core/base/units.h"
#include "core/export/job/export_options.h"
#include "core/view/shot.h"

#include <QApplication>
#include <QIconEngine>
#include <QLabel>
#include <QLayout>
#include <QMessageBox>
#include <QPainter>
#include <QProxyStyle>
#include <QRegularExpression>
#include <QScrollArea>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace oriel {
namespace {

class TintedIcon final : public QIconEngine {
public:
    explicit TintedIcon(QString file) : m_file(std::move(file)) {}

    QIconEngine* clone() const override { return new TintedIcon(m_file); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
        if (size.isEmpty())
            return {};
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        QSvgRenderer(m_file).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(result.rect(),
                         QApplication::palette().color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                                       QPalette::WindowText));
        return result;
    }

private:
    QString m_file;
};

class Style final : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        if (which == SP_MessageBoxWarning || which == SP_MessageBoxCritical)
            return icon("warning");
        if (which == SP_MessageBoxQuestion || which == SP_MessageBoxInformation)
            return icon("info");
        return QProxyStyle::standardIcon(which, option, widget);
    }

    /// Fusion's outline is darker than the window, so in a dark one an empty box is hardly seen.
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox || option->palette.window().color().lightness() > 128)
            return;
        painter->save();
        painter->setPen(option->state.testFlag(State_HasFocus) ? option->palette.highlight().color()
                                                               : QColor(0x6c7078));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5));
        painter->restore();
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

void gatherTabStops(QWidget& widget, QWidgetList& stops);

void gatherLaidOut(const QLayout& layout, QWidgetList& widgets) {
    for (int index = 0; index < layout.count(); ++index)
        if (QLayoutItem* item = layout.itemAt(index); item->widget())
            widgets.append(item->widget());
        else if (item->layout())
            gatherLaidOut(*item->layout(), widgets);
}

void gatherTabStops(QWidget& widget, QWidgetList& stops) {
    const auto* tabs = qobject_cast<QTabWidget*>(&widget);
    const bool isContainer = tabs || qobject_cast<QScrollArea*>(&widget);
    if ((widget.focusPolicy() & Qt::TabFocus) != 0 && !widget.focusProxy() && !isContainer)
        return stops.append(&widget);
    QWidgetList children;
    // Qt makes the tabs of panels itself, and gives them no name.
    for (QTabBar* bar : widget.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        if (bar->accessibleName().isEmpty())
            bar->setAccessibleName(QObject::tr("Tabs"));
    if (tabs)
        children.append(tabs->tabBar());
    if (widget.layout())
        gatherLaidOut(*widget.layout(), children);
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (!children.contains(child))
            children.append(child);
    for (QWidget* child : children)
        if (!child->isWindow() && child->isVisible() && child->isEnabled() &&
            child->geometry().intersects(widget.rect()))
            gatherTabStops(*child, stops);
}

} // namespace

bool focusAlongLayouts(QWidget& window, bool isForward) {
    QWidgetList stops;
    gatherTabStops(window, stops);
    if (stops.isEmpty())
        return false;
    const qsizetype present = stops.indexOf(window.focusWidget());
    const qsizetype next = isForward ? present + 1 : (present < 1 ? stops.size() : present) - 1;
    stops[next % stops.size()]->setFocus(isForward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

QString translated(std::string_view text) {
    return QCoreApplication::translate("Options", std::string(text).c_str());
}

QString choiceLabel(std::string_view value) {
    const QString words = translated(value).replace('-', ' ');
    if (const auto unit = valueNamed<Unit>(value))
        return *unit == Unit::Micrometre ? "µm" : words;
    return value == "ft-in" ? words : words.left(1).toUpper() + words.mid(1);
}

QString inWindowTerms(std::string_view message) {
    Shot shot;
    ExportOptions options;
    QString text = qt(message);
    for (const Field& field : shot.fields() + options.fields())
        if (const QString flag = "--" + qt(field.key); text.contains(flag))
            text.replace(QRegularExpression("(?<=^| )" + flag + "(?![-\\w.])"), "“" + translated(field.label) + "”");
    return text.replace(QRegularExpression("^--output: "), "");
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

QIcon icon(const QString& name) {
    return QIcon(new TintedIcon(":/icons/" + name + ".svg"));
}

QLabel* plainLabel(const QString& text, bool wraps) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(wraps);
    label->setText(text);
    return label;
}

QLabel* headingLabel(const QString& text) {
    QLabel* label = plainLabel(text, true);
    QFont font = label->font();
    font.setBold(true);
    label->setFont(font);
    return label;
}

QToolButton* toolButton(const QString& iconName, const QString& name, const std::function<void()>& action) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setObjectName(iconName);
    button->setText(name);
    button->setToolTip(name);
    button->setAccessibleName(name);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    if (action)
        QObject::connect(button, &QToolButton::clicked, button, action, Qt::QueuedConnection);
    return button;
}

void showProblem(QWidget* parent, const QString& headline, const QString& detail) {
    for (auto* shown :
         parent ? parent->findChildren<QMessageBox*>("problem", Qt::FindDirectChildrenOnly) : QList<QMessageBox*>())
        if (shown->isVisible())
            return shown->setText(headline + "\n\n" + detail);
    auto* box = new QMessageBox(QMessageBox::Warning, "Oriel", {}, QMessageBox::Ok, parent);
    box->setObjectName("problem");
    box->setTextFormat(Qt::PlainText);
    box->setText(headline + "\n\n" + detail);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool confirmReplacing(QWidget* parent, const std::vector<std::filesystem::path>& existingFiles) {
    const auto count = int(existingFiles.size());
    return count == 0 || confirm(parent, (count > 1 ? QObject::tr("Replace %n files, starting with %1?", nullptr, count)
                                                    : QObject::tr("Replace %1?"))
                                             .arg(qt(existingFiles.front().filename().string())));
}

bool confirm(QWidget* parent, const QString& question) {
    QMessageBox box(QMessageBox::Question, "Oriel", question, QMessageBox::Yes | QMessageBox::No, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::No);
    return box.exec() == QMessageBox::Yes;
}

void applyStyle() {
    QApplication::setStyle(new Style);
}

void applyTheme(Theme theme) {
    static const QPalette system = QApplication::palette();
    if (theme == Theme::System)
        return QApplication::setPalette(system);
    const bool isDark = theme == Theme::Dark;
    QPalette palette(QColor(isDark ? 0x3a3d44 : 0xf2f2f4), QColor(isDark ? 0x2b2d32 : 0xececef));
    palette.setColor(QPalette::Base, QColor(isDark ? 0x1f2125 : 0xffffff));
    palette.setColor(QPalette::AlternateBase, QColor(isDark ? 0x26282d : 0xf5f5f7));
    palette.setColor(QPalette::Highlight, QColor(0x3574c4));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, QColor(0x8a8d94));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, QColor(isDark ? 0xe2e4e8 : 0x1d1f23));
        palette.setColor(QPalette::Disabled, role, QColor(0x84878e));
    }
    QApplication::setPalette(palette);
}

} // namespace oriel
