#include "ui/inspector/editors/word_editors.h"

#include "core/base/colour.h"
#include "ui/common/widgets.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace oriel {
namespace {

QComboBox* comboBoxFor(const Field& field) {
    auto* box = new QComboBox;
    box->setAccessibleName(translated(field.label));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setFocusPolicy(Qt::StrongFocus);
    return box;
}

QIcon swatchOf(const QColor& colour) {
    QPixmap square(32, 32);
    square.fill(Qt::transparent);
    QPainter painter(&square);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::gray, 2));
    painter.setBrush(colour);
    painter.drawRoundedRect(2, 2, 28, 28, 5, 5);
    painter.end();
    return square;
}

} // namespace

SwitchEditor::SwitchEditor(const Field& field, const Commit& commit) : FieldEditor(commit), m_check(new QCheckBox) {
    m_check->setAccessibleName(translated(field.label));
    add(m_check);
    connect(m_check, &QCheckBox::clicked, this, [this](bool isOn) { commitValue(isOn); });
}

void SwitchEditor::display(const Value& value, const Value& /*inForce*/, const LengthScale& /*scale*/) {
    m_check->setChecked(value == Value(true));
}

ChoiceEditor::ChoiceEditor(const Field& field, const Commit& commit) : FieldEditor(commit), m_box(comboBoxFor(field)) {
    if (field.canBeAutomatic)
        m_values.emplace_back();
    if (field.kind == FieldKind::Switch)
        m_values.insert(m_values.end(), {true, false});
    m_values.insert(m_values.end(), field.choices.begin(), field.choices.end());
    for (const Value& value : m_values)
        m_box->addItem(choiceLabel(textsOf(value).front()));
    add(m_box);
    connect(m_box, &QComboBox::activated, this, [this](int index) { commitValue(m_values.at(size_t(index))); });
}

void ChoiceEditor::display(const Value& value, const Value& inForce, const LengthScale& /*scale*/) {
    const auto found = std::ranges::find(m_values, value);
    m_box->setCurrentIndex(found == m_values.end() ? -1 : int(found - m_values.begin()));
    if (m_values.empty() || m_values.front() != Value())
        return;
    m_box->setItemText(0, value == Value() && inForce != Value()
                              ? FieldEditor::tr("Auto: %1").arg(choiceLabel(textsOf(inForce).front()))
                              : FieldEditor::tr("Auto"));
}

ChoiceSetEditor::ChoiceSetEditor(const Field& field, const Commit& commit)
    : FieldEditor(commit), m_button(new QPushButton) {
    auto* menu = new QMenu(m_button);
    if (field.canBeAutomatic) {
        m_automatic = menu->addAction(FieldEditor::tr("Auto"), this, [this] { commitValue({}); });
        m_automatic->setCheckable(true);
        menu->addSeparator();
    }
    for (const std::string& choice : field.choices) {
        m_ticks.emplace_back(choice, menu->addAction(choiceLabel(choice), this, &ChoiceSetEditor::commitTicks));
        m_ticks.back().second->setCheckable(true);
    }
    m_button->setMenu(menu);
    m_button->setAccessibleName(translated(field.label));
    add(m_button);
}

void ChoiceSetEditor::commitTicks() {
    Texts ticked;
    for (const auto& [choice, tick] : m_ticks)
        if (tick->isChecked())
            ticked.push_back(choice);
    commitValue(joined(ticked, ","));
}

void ChoiceSetEditor::display(const Value& value, const Value& inForce, const LengthScale& /*scale*/) {
    const bool isAutomatic = value == Value();
    const std::string list = textsOf(isAutomatic ? inForce : value).front();
    const std::vector<std::string_view> chosen = split(list, ',');
    QStringList labels;
    for (const auto& [choice, tick] : m_ticks) {
        tick->setChecked(std::ranges::count(chosen, choice) > 0);
        if (tick->isChecked())
            labels << tick->text();
    }
    QString summary = FieldEditor::tr("%1 of %2").arg(labels.size()).arg(m_ticks.size());
    if (labels.size() <= 1)
        summary = labels.value(0, FieldEditor::tr("None"));
    else if (size_t(labels.size()) == m_ticks.size())
        summary = FieldEditor::tr("All");
    if (m_automatic)
        m_automatic->setChecked(isAutomatic);
    m_button->setText(!isAutomatic
                          ? summary
                          : (inForce == Value() ? FieldEditor::tr("Auto") : FieldEditor::tr("Auto: %1").arg(summary)));
}

TextEditor::TextEditor(const Field& field, const Commit& commit)
    : FieldEditor(commit), m_canBeAutomatic(field.canBeAutomatic) {
    if (field.choices.empty()) {
        add(m_line = new QLineEdit);
    } else {
        QComboBox* box = comboBoxFor(field);
        box->setEditable(true);
        box->setCompleter(nullptr);
        box->setInsertPolicy(QComboBox::NoInsert);
        for (const std::string& suggestion : field.choices)
            box->addItem(qt(suggestion));
        connect(box, &QComboBox::textActivated, this, [this](const QString& text) { commitText(text, false); });
        m_line = box->lineEdit();
        add(box);
    }
    m_line->setAccessibleName(translated(field.label));
    connect(m_line, &QLineEdit::textEdited, this, [this](const QString& text) { commitText(text, true); });
    connect(m_line, &QLineEdit::editingFinished, this, [this] {
        if (m_isTyping)
            commitText(m_line->text(), false);
    });
    if (field.unit == "COLOUR") {
        m_swatch = m_line->addAction(icon("edit"), QLineEdit::LeadingPosition);
        m_swatch->setText(FieldEditor::tr("Choose a colour"));
        connect(m_swatch, &QAction::triggered, this, &TextEditor::pickColour);
    }
    if (!field.fileEndings.empty()) {
        QAction* browse = m_line->addAction(icon("open"), QLineEdit::LeadingPosition);
        browse->setText(FieldEditor::tr("Choose a file"));
        connect(browse, &QAction::triggered, this,
                [this, endings = field.fileEndings, isOutput = field.namesOutput] { pickFile(endings, isOutput); });
    }
}

void TextEditor::commitText(const QString& text, bool isOngoing) {
    m_isTyping = isOngoing;
    const std::string meant = m_canBeAutomatic && text.trimmed().isEmpty() ? "auto" : text.toStdString();
    m_commit([meant](const Field& field) { field.setText(meant); }, isOngoing);
}

void TextEditor::pickColour() {
    auto* dialog = new QColorDialog(m_colour, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this,
            [this](const QColor& colour) { commitText(colour.name(), false); });
    dialog->open();
}

void TextEditor::pickFile(const Texts& endings, bool isOutput) {
    auto* dialog = new QFileDialog(this, accessibleName(), {}, "*" + qt(joined(endings, " *")));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(isOutput ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->setFileMode(isOutput ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
    dialog->setOption(QFileDialog::DontConfirmOverwrite); // The export asks.
    dialog->setDefaultSuffix(qt(endings.front()));
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) { commitText(file, false); });
    dialog->open();
}

void TextEditor::display(const Value& value, const Value& inForce, const LengthScale& /*scale*/) {
    const std::string shown =
        value == Value() && inForce == Value() ? "" : textsOf(value == Value() ? inForce : value).front();
    if (m_canBeAutomatic)
        m_line->setPlaceholderText(value == Value() && !shown.empty() ? FieldEditor::tr("Auto: %1").arg(qt(shown))
                                                                      : FieldEditor::tr("Auto"));
    if (const QString text = value == Value() ? QString() : qt(shown); !m_isTyping && m_line->text() != text)
        m_line->setText(text); // With the cursor at the end, which is what tells a long path from others.
    const std::optional<Colour> parsed = Colour::parse(shown);
    if (const QColor colour = parsed ? QColor(parsed->srgb.r, parsed->srgb.g, parsed->srgb.b) : QColor();
        m_swatch && std::exchange(m_colour, colour) != colour)
        m_swatch->setIcon(parsed ? swatchOf(colour) : icon("edit"));
}

} // namespace oriel
