#include "ui/inspector/field_form.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "ui/common/widgets.h"
#include "ui/inspector/field_helpers.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

QString shownText(const Field& field) {
    const Value value = field.get();
    const auto* one = std::get_if<double>(&value);
    const auto* several = std::get_if<Numbers>(&value);
    if (!one && !several)
        return value == Value() ? QString() : qt(field.texts().front());
    const Numbers numbers = one ? Numbers{*one} : *several;
    const double largest = std::abs(std::ranges::max(numbers, {}, [](double number) { return std::abs(number); }));
    QStringList parts;
    for (const double number : numbers)
        parts.append(std::abs(number) < std::min(1e-4 * largest, 1e-4)
                         ? "0"
                         : qt(formatNumber(number, largest >= 1000 && std::abs(number) >= 1
                                                       ? 4 + int(std::min(std::log10(std::abs(number)), 12.0))
                                                       : 4)));
    return parts.join(", ");
}

/// Numbers are shown rounded; those of a list that were left alone keep all their digits.
std::string meantText(const Field& field, const QString& typed) {
    if (typed.trimmed().isEmpty() && field.canBeAutomatic)
        return "auto";
    QStringList parts = typed.split(',');
    const QStringList shown = shownText(field).split(',');
    if (const Value value = field.get(); std::holds_alternative<Numbers>(value) && parts.size() == shown.size())
        for (qsizetype index = 0; index < parts.size(); ++index)
            if (parts[index].trimmed() == shown[index].trimmed())
                parts[index] = qt(formatNumber(std::get<Numbers>(value)[size_t(index)]));
    return parts.join(',').toStdString();
}

QLineEdit* lineOf(QWidget* editor) {
    auto* box = qobject_cast<QComboBox*>(editor);
    return box ? box->lineEdit() : qobject_cast<QLineEdit*>(editor);
}

/// Not if it has no effect; unless its value is then an error, which the user must be able to take away.
bool deservesRow(const Field& field, const Fields& all) {
    const bool isOverridden = std::ranges::any_of(all, [&](const Field& other) {
        return other.overrides && other.overrides == field.member && isGiven(other.get());
    });
    return !isOverridden && (field.applies() || (field.condition.isStrict && isGiven(field.get())));
}

} // namespace

FieldForm::FieldForm(Read read, Write write, Texts leftOut)
    : m_read(std::move(read)), m_write(std::move(write)), m_leftOut(std::move(leftOut)), m_rows(new QFormLayout),
      m_problem(plainLabel({}, true)) {
    m_rows->setVerticalSpacing(4);
    m_problem->setStyleSheet("color: #e5604d");
    m_problem->setObjectName("problem");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(m_rows);
    column->addWidget(m_problem);
    m_problem->hide();
}

void FieldForm::commit(QWidget* editor, const QString& text, bool isTyping) {
    const std::string key = editor->objectName().toStdString();
    const bool continues = std::exchange(m_typingIn, isTyping ? editor : nullptr) == editor;
    try {
        m_write(
            [&](const Fields& fields) {
                if (const Field* field = findField(fields, key)) {
                    if (!continues)
                        m_beforeTyping = field->get();
                    const std::string meant = meantText(*field, text);
                    field->setText(field->holdsLengths && m_metresPerUnit ? inModelUnits(meant, m_metresPerUnit())
                                                                          : meant);
                }
            },
            editor->accessibleName(), continues);
        editor->setProperty(isRefusedProperty, false);
        m_problem->hide();
    } catch (const Error& error) {
        editor->setProperty(isRefusedProperty, true);
        const auto* fieldError = dynamic_cast<const FieldError*>(&error);
        m_problem->setText(editor->accessibleName() + ": " + qt(fieldError ? fieldError->cause() : error.what()));
        m_problem->setVisible(!isTyping);
        if (continues && !isTyping)
            takeBack(editor);
    }
    refresh();
}

void FieldForm::takeBack(const QWidget* editor) {
    try {
        m_write(
            [&](const Fields& fields) {
                if (const Field* field = findField(fields, editor->objectName().toStdString()))
                    field->set(m_beforeTyping);
            },
            editor->accessibleName(), true);
    } catch (const Error& error) {
        m_problem->setText(inWindowTerms(error.what())); // The earlier value was no better.
    }
}

QWidget* FieldForm::makeEditor(const Field& field) {
    if (field.kind == FieldKind::Switch && !field.canBeAutomatic) {
        auto* check = new QCheckBox;
        connect(check, &QCheckBox::clicked, this, [=, this](bool isOn) { commit(check, isOn ? "on" : "off", false); });
        return check;
    }
    QWidget* editor = nullptr;
    if (field.kind == FieldKind::Switch || !field.choices.empty()) {
        auto* box = new QComboBox;
        box->setEditable(field.kind == FieldKind::Text);
        if (box->isEditable())
            box->setCompleter(nullptr);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setFocusPolicy(Qt::StrongFocus);
        box->installEventFilter(this);
        if (field.canBeAutomatic && !box->isEditable())
            box->addItem(tr("Automatic"), "auto");
        for (const std::string& value : field.kind == FieldKind::Switch ? Texts{"on", "off"} : field.choices)
            box->addItem(box->isEditable() ? qt(value) : choiceLabel(value), qt(value));
        connect(box, &QComboBox::activated, this, [=, this] { commit(box, box->currentData().toString(), false); });
        editor = box;
    } else {
        editor = new QLineEdit;
        editor->setProperty("isWhole", field.kind == FieldKind::Integer);
        editor->installEventFilter(this);
    }
    if (QLineEdit* line = lineOf(editor)) {
        if (field.unit == "COLOUR")
            addColourPicker(*line, [=, this](const QString& colour) { commit(editor, colour, false); });
        line->setPlaceholderText(field.canBeAutomatic ? tr("automatic") : QString());
        connect(line, &QLineEdit::textEdited, this, [=, this](const QString& text) { commit(editor, text, true); });
        connect(line, &QLineEdit::editingFinished, this, [=, this] {
            if (m_typingIn == editor)
                commit(editor, line->text(), false);
        });
    }
    return editor;
}

void FieldForm::refresh() {
    if (!isVisible())
        return;
    m_read([this](Fields fields) {
        std::erase_if(fields, [this](const Field& field) {
            return field.kind == FieldKind::Texts || std::ranges::count(m_leftOut, field.key) > 0;
        });
        if (!std::ranges::equal(fields, m_shape, {}, &Field::help)) {
            m_typingIn = nullptr;
            m_shape.clear();
            m_editors.clear();
            m_problem->hide();
            while (m_rows->rowCount() > 0)
                m_rows->removeRow(0);
            for (const Field& field : fields) {
                QWidget* editor = m_editors.emplace_back(makeEditor(field));
                editor->setObjectName(qt(field.key));
                editor->setAccessibleName(translated(field.label));
                editor->setToolTip("<p>" + translated(field.help).toHtmlEscaped() + "</p><code>--" + qt(field.key) +
                                   " " + qt(field.unit) + "</code>");
                auto* number = field.kind == FieldKind::Number || field.kind == FieldKind::Integer
                                   ? qobject_cast<QLineEdit*>(editor)
                                   : nullptr;
                QLabel* label =
                    number ? new ScrubLabel(translated(field.label), *number) : plainLabel(translated(field.label));
                label->setMinimumWidth(fontMetrics().averageCharWidth() * 17);
                m_rows->addRow(label, editor);
                m_shape.push_back(field.help);
            }
        }
        for (size_t index = 0; index < fields.size(); ++index) {
            QWidget* editor = m_editors[index];
            m_rows->setRowVisible(editor, editor == m_typingIn || deservesRow(fields[index], fields));
            if (QLineEdit* line = lineOf(editor)) {
                if (const QString text = shownText(fields[index]); editor != m_typingIn && line->text() != text) {
                    line->setText(text);
                    line->setCursorPosition(0);
                }
            } else if (auto* box = qobject_cast<QComboBox*>(editor)) {
                box->setCurrentIndex(box->findData(qt(fields[index].texts().front())));
            } else {
                static_cast<QCheckBox*>(editor)->setChecked(fields[index].get() == Value(true));
            }
        }
    });
}

void FieldForm::showEvent(QShowEvent*) {
    refresh();
}

bool FieldForm::eventFilter(QObject* watched, QEvent* event) {
    // The wheel scrolls the panel; it must not change whatever passes under the pointer.
    if (event->type() == QEvent::Wheel) {
        event->ignore();
        return true;
    }
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    auto* line = qobject_cast<QLineEdit*>(watched);
    if (!line || (key != Qt::Key_Up && key != Qt::Key_Down))
        return false;
    stepNumber(*line, key == Qt::Key_Up ? 1 : -1);
    return true;
}

} // namespace oriel
