#include "ui/inspector/field_form.h"

#include "core/base/error.h"
#include "core/export/job/export_options.h"
#include "core/view/shot.h"
#include "ui/common/widgets.h"

#include <QApplication>
#include <QFormLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>
#include <map>

namespace oriel {
namespace {

using ValuesByKey = std::map<std::string, Value, std::less<>>;

ValuesByKey valuesOf(const FieldForm::Read& read) {
    ValuesByKey values;
    if (read)
        read([&](const Fields& fields) {
            for (const Field& field : fields)
                values.emplace(field.key, field.get());
        });
    return values;
}

/// Those of a material, a transform or a section's plane are only parts of one.
bool isFlag(std::string_view key) {
    static Shot shot;
    static ExportOptions options;
    static std::vector<AnyProjection> lenses = AnyProjection::all();
    static const Fields flags = shot.fields() + options.fields();
    const Field* flag = findField(flags, key);
    return flag ? flag->kind != FieldKind::Texts : std::ranges::any_of(lenses, [&](AnyProjection& lens) {
        return findField(lens->fields(), key) != nullptr;
    });
}

bool isOverridden(const Field& field, const Fields& all) {
    return std::ranges::any_of(all, [&](const Field& other) {
        return other.overrides && other.overrides == field.member && isGiven(other.get());
    });
}

} // namespace

FieldForm::FieldForm(Source source, Texts leftOut)
    : m_source(std::move(source)), m_leftOut(std::move(leftOut)), m_layout(new QFormLayout),
      m_problem(plainLabel({}, true)) {
    m_layout->setVerticalSpacing(4);
    m_layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_problem->setStyleSheet("color: #e5604d");
    m_problem->setObjectName("problem");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(m_layout);
    column->addWidget(m_problem);
    m_problem->hide();
}

void FieldForm::write(const std::string& key, const QString& name, const FieldEditor::Assign& assign, bool continues) {
    m_source.write(
        [&](const Fields& fields) {
            if (const Field* field = findField(fields, key)) {
                if (!continues)
                    m_beforeEditing = field->get();
                assign(*field);
            }
        },
        name, continues);
}

bool FieldForm::commit(const std::string& key, const QString& name, const FieldEditor::Assign& assign, bool isOngoing) {
    const bool continues = std::exchange(m_editing, isOngoing ? key : std::string()) == key;
    m_editedTo.reset(); // The write may lead to a refresh, which must not take it for someone else's.
    QString problem;
    try {
        write(key, name, assign, continues);
    } catch (const Error& error) {
        const auto* fieldError = dynamic_cast<const FieldError*>(&error);
        problem = name + ": " + inWindowTerms(fieldError ? fieldError->cause() : error.what());
    }
    try {
        // The start of a wrong entry counted while it was typed.
        if (!problem.isEmpty() && continues && !isOngoing)
            write(
                key, name, [this](const Field& field) { field.set(m_beforeEditing); }, true);
    } catch (const Error& error) {
        problem = inWindowTerms(error.what()); // The earlier value was no better.
    }
    m_editedTo.reset();
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty() && !isOngoing);
    refresh();
    return problem.isEmpty();
}

void FieldForm::addRow(const Field& field) {
    const std::string key(field.key);
    const QString name = translated(field.label);
    const auto reset = [=, this] {
        std::ranges::find(m_rows, key, &Row::key)->editor->abandon();
        m_editing.clear();
        commit(
            key, name, [usual = valuesOf(m_source.usual)[key]](const Field& own) { own.set(usual); }, false);
    };
    const Row& row = m_rows.emplace_back(
        Row{key, new QWidget, FieldEditor::make(field, std::bind_front(&FieldForm::commit, this, key, name)),
            toolButton("reset", tr("Reset %1").arg(name), reset)});
    QSizePolicy policy = row.reset->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    row.reset->setSizePolicy(policy);
    row.reset->setIconSize({12, 12});
    auto* line = new QHBoxLayout(row.cell);
    line->setContentsMargins(0, 0, 0, 0);
    line->setSpacing(1);
    line->addWidget(row.editor, 1);
    line->addWidget(row.reset, 0, Qt::AlignTop);

    QLabel* label = plainLabel(name);
    label->setMinimumWidth(fontMetrics().averageCharWidth() * 16);
    label->setFixedHeight(fontMetrics().height() + 8); // Level with the first of several boxes.
    for (QWidget* widget : std::initializer_list<QWidget*>{label, row.editor})
        widget->setToolTip(
            "<p>" + translated(field.help).toHtmlEscaped() + "</p>" +
            (isFlag(field.key) ? "<code>--" + qt(field.key) + " " + qt(field.unit) + "</code>" : QString()));
    m_layout->addRow(label, row.cell);
}

void FieldForm::rebuild(const Fields& fields) {
    m_editing.clear();
    m_rows.clear();
    m_more = nullptr;
    m_problem->hide();
    // An editor may be the one whose change has led here.
    while (m_layout->rowCount() > 0) {
        const QFormLayout::TakeRowResult row = m_layout->takeRow(0);
        for (const QLayoutItem* item : {row.labelItem, row.fieldItem}) {
            if (QWidget* widget = item ? item->widget() : nullptr) {
                for (QWidget* part : widget->findChildren<QWidget*>())
                    part->blockSignals(true);
                widget->setParent(nullptr);
                widget->deleteLater();
            }
            delete item;
        }
    }
    for (const Field& field : fields) {
        if (field.isSeldomChanged && !m_more) {
            m_more = new QToolButton;
            m_more->setObjectName("more");
            m_more->setAutoRaise(true);
            m_more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            m_more->setIconSize({10, 10});
            connect(m_more, &QToolButton::clicked, this, [this] {
                m_showsAll = !m_showsAll;
                refresh();
            });
            m_layout->addRow(m_more);
        }
        addRow(field);
    }
}

void FieldForm::refresh() {
    if (!isVisible())
        return;
    const ValuesByKey usual = valuesOf(m_source.usual);
    ValuesByKey inForce = valuesOf(m_source.inForce);
    const LengthScale scale = m_source.scale ? m_source.scale() : LengthScale();
    m_source.read([&, this](Fields fields) {
        std::erase_if(fields, [this](const Field& field) {
            return field.kind == FieldKind::Texts || std::ranges::count(m_leftOut, field.key) > 0;
        });
        std::stable_partition(fields.begin(), fields.end(), [](const Field& field) { return !field.isSeldomChanged; });
        Texts shape;
        for (const Field& field : fields)
            shape.push_back(std::string(field.help) + joined(field.choices, "\n"));
        if (std::exchange(m_shape, shape) != shape)
            rebuild(fields);

        QStringList folded;
        for (size_t index = 0; index < fields.size(); ++index) {
            const Field& field = fields[index];
            const Row& row = m_rows[index];
            if (row.key == m_editing && std::exchange(m_editedTo, field.get()).value_or(field.get()) != field.get()) {
                row.editor->abandon(); // Undo, or a preset, has had the last word.
                m_editing.clear();
            }
            const bool isChanged = usual.contains(row.key) && usual.at(row.key) != field.get();
            // A value that has no effect is hidden; unless it is then an error, which the user must be able to mend.
            const bool counts =
                !isOverridden(field, fields) && (field.applies() || (field.condition.isStrict && isChanged));
            const bool folds = counts && field.isSeldomChanged && !isChanged;
            if (folds)
                folded.append(row.editor->accessibleName());
            m_layout->setRowVisible(row.cell, row.key == m_editing || (counts && (m_showsAll || !folds)));
            row.reset->setVisible(isChanged);
            row.editor->display(field.get(), inForce[row.key], scale);
        }
        if (m_more) {
            m_layout->setRowVisible(m_more, !folded.isEmpty());
            m_more->setArrowType(m_showsAll ? Qt::DownArrow : Qt::RightArrow);
            m_more->setText(m_showsAll ? tr("Less") : tr("More"));
            m_more->setToolTip(folded.join(", "));
            m_more->setAccessibleName(tr("More: %1").arg(folded.join(", ")));
        }
    });
}

void FieldForm::showEvent(QShowEvent* /*event*/) {
    refresh();
}

} // namespace oriel
