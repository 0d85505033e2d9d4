#include "ui/inspector/editors/number_editor.h"

#include "core/base/units.h"
#include "ui/common/widgets.h"
#include "ui/inspector/editors/direction_ball.h"
#include "ui/inspector/editors/number_box.h"

#include <QBoxLayout>
#include <QSlider>

#include <algorithm>
#include <map>

namespace oriel {
namespace {

Numbers numbersIn(const Value& value) {
    if (const auto* one = std::get_if<double>(&value))
        return {*one};
    const auto* several = std::get_if<Numbers>(&value);
    return several ? *several : Numbers();
}

/// Five digits, but never fewer than three decimals, which are a survey's millimetres.
QString roundedText(double number, const Numbers& among) {
    const double largest = std::abs(std::ranges::max(among, {}, [](double each) { return std::abs(each); }));
    if (std::abs(number) < 1e-6 * std::min(largest, 1.0))
        return "0";
    return qt(
        formatNumber(number, std::clamp(4 + int(std::clamp(std::log10(std::abs(number) + 1), 0.0, 15.0)), 5, 15)));
}

QString symbolOf(std::string_view unit) {
    static const std::map<std::string_view, const char*> symbols = {
        {"degrees", "°"}, {"pixels", "px"}, {"percent", "%"}, {"factor", "×"},
        {"count", ""},    {"ratio", ""},    {"share", ""},    {"index", ""}};
    return symbols.contains(unit) ? symbols.at(unit) : translated(unit);
}

/// "HALF_WIDTH" is "Half width".
QString componentName(std::string_view name) {
    return choiceLabel(replaced(lowerCase(name), "_", " "));
}

double roundedTo(double number, double step) {
    return parseNumber(formatNumber(std::round(number / step) * step, 14)).value_or(number) + 0.0;
}

} // namespace

NumberEditor::NumberEditor(const Field& field, const Commit& commit)
    : FieldEditor(commit), m_limits(field.limits), m_isWhole(field.kind == FieldKind::Integer),
      m_holdsLengths(field.holdsLengths), m_canBeAutomatic(field.canBeAutomatic),
      m_unit(field.count > 1 ? field.unitOfEach : field.unit) {
    const QString label = translated(field.label);
    if (field.dialZero) {
        add(m_ball = new DirectionBall(*field.dialZero));
        m_ball->setAccessibleName(label);
        connect(m_ball, &DirectionBall::turned, this, [this](glm::dvec2 direction, bool isOngoing) {
            assignNumbers({direction.x, direction.y}, isOngoing);
        });
    }
    if (field.count == 1 && m_limits.max - m_limits.min <= 720) {
        addSlider();
        m_slider->setAccessibleName(label);
    }
    // One under the other, since three survey coordinates would not fit side by side.
    auto* column = new QVBoxLayout;
    column->setSpacing(1);
    static_cast<QBoxLayout*>(layout())->addLayout(column, 1);
    const std::vector<std::string_view> names = split(field.unit, ',');
    for (size_t index = 0; index < field.count; ++index)
        addBox(field.count > 1 ? componentName(names.at(index)) : QString(), label, *column);
    if (m_slider)
        m_boxes[0]->setMinimumWidth(fontMetrics().averageCharWidth() * (m_canBeAutomatic ? 16 : 11));
}

void NumberEditor::addBox(const QString& name, const QString& label, QLayout& column) {
    const size_t index = m_boxes.size();
    NumberBox* box = m_boxes.emplace_back(new NumberBox(name));
    box->setAccessibleName((label + " " + name).trimmed());
    column.addWidget(box);
    connect(box, &NumberBox::typed, this, [=, this](const QString& text) { type(index, text); });
    connect(box, &NumberBox::stepped, this, [=, this](int steps) { step(index, steps); });
    connect(box, &NumberBox::finished, this, [this] {
        if (const Assign change = m_lastChange)
            assign(change, false);
    });
}

double NumberEditor::sliderStep() const {
    return m_isWhole ? 1 : roundStep((m_limits.max - m_limits.min) / 150);
}

void NumberEditor::addSlider() {
    add(m_slider = new QSlider(Qt::Horizontal), 1);
    m_slider->setFocusPolicy(Qt::NoFocus); // The box beside it takes the same keys.
    m_slider->setRange(int(std::ceil(m_limits.min / sliderStep())) + (m_limits.excludesMin ? 1 : 0),
                       int(std::floor(m_limits.max / sliderStep() + 1e-9)) - (m_limits.excludesMax ? 1 : 0));
    const auto take = [this] {
        assignNumbers({roundedTo(m_slider->sliderPosition() * sliderStep(), sliderStep())}, m_slider->isSliderDown());
    };
    connect(m_slider, &QSlider::actionTriggered, this, take);
    connect(m_slider, &QSlider::sliderReleased, this, [this] {
        if (const Assign change = m_lastChange)
            assign(change, false);
    });
}

double NumberEditor::stepFrom(double number) const {
    if (m_isWhole || m_unit == "degrees")
        return 1;
    if (m_slider)
        return std::min(sliderStep(), 0.1) * (m_limits.max <= 1 ? 2 : 1);
    if (m_holdsLengths && m_boxes.size() > 1)
        return roundStep(m_scale.modelSize / 300);
    return number == 0 ? 0.01 : roundStep(std::abs(number) / 30);
}

void NumberEditor::assign(const Assign& change, bool isOngoing) {
    m_lastChange = isOngoing ? change : nullptr;
    m_commit(change, isOngoing);
}

void NumberEditor::assignNumbers(const Numbers& numbers, bool isOngoing) {
    assign([value = m_boxes.size() > 1 ? Value(numbers) : Value(numbers[0])](const Field& field) { field.set(value); },
           isOngoing);
}

void NumberEditor::step(size_t index, int steps) {
    Numbers numbers =
        m_numbers.empty() ? Numbers(m_boxes.size(), std::clamp(0.0, m_limits.min, m_limits.max)) : m_numbers;
    if (std::isinf(numbers[index]))
        return;
    for (int done = 0; done < std::abs(steps); ++done) {
        const double size = stepFrom(numbers[index]);
        const double next =
            std::clamp(roundedTo(numbers[index] + std::copysign(size, steps), size), m_limits.min, m_limits.max);
        numbers[index] = m_limits.allows(next) ? next : numbers[index];
    }
    assignNumbers(numbers, true);
}

void NumberEditor::type(size_t index, const QString& text) {
    // A whole list may be typed or pasted into any box. Else the other numbers keep all their digits.
    std::string meant = text.toStdString();
    if (m_canBeAutomatic && text.trimmed().isEmpty()) {
        meant = "auto";
    } else if (m_boxes.size() > 1 && !text.contains(',')) {
        Texts parts;
        for (size_t other = 0; other < m_boxes.size(); ++other)
            parts.push_back(other == index ? meant
                                           : (m_numbers.empty() ? m_boxes[other]->text().toStdString()
                                                                : formatNumber(m_numbers[other])));
        if (std::ranges::count(parts, "") > 0 && m_numbers.empty()) {
            m_lastChange = nullptr; // The others have yet to be filled in.
            return;
        }
        meant = joined(parts, ",");
    }
    assign([meant = m_holdsLengths ? inModelUnits(meant, m_scale.metresPerUnit)
                                   : meant](const Field& field) { field.setText(meant); },
           true);
}

void NumberEditor::abandon() {
    m_lastChange = nullptr;
    std::ranges::for_each(m_boxes, &NumberBox::abandon);
}

void NumberEditor::display(const Value& value, const Value& inForce, const LengthScale& scale) {
    const bool isAutomatic = value == Value();
    const bool wasUnknown = m_numbers.empty();
    m_numbers = numbersIn(isAutomatic ? inForce : value);
    m_scale = scale;
    const std::optional<Unit> lengthUnit = unitOfSize(scale.metresPerUnit);
    const QString unit = m_holdsLengths ? (lengthUnit ? qt(nameOf(*lengthUnit)) : QString()) : symbolOf(m_unit);
    for (size_t index = 0; index < m_boxes.size(); ++index) {
        NumberBox& box = *m_boxes[index];
        if (m_numbers.empty()) {
            box.display(wasUnknown && m_boxes.size() > 1 ? box.text() : QString(), FieldEditor::tr("Auto"), {});
            continue;
        }
        const double number = m_numbers[index];
        const QString guess = m_boxes.size() > 1 ? roundedText(number, m_numbers)
                                                 : FieldEditor::tr("Auto: %1").arg(qt(formatNumber(number, 3)));
        box.display(isAutomatic ? QString() : roundedText(number, m_numbers), isAutomatic ? guess : QString(), unit);
    }
    if (m_slider && !m_slider->isSliderDown() && !m_numbers.empty())
        m_slider->setValue(int(std::lround(m_numbers[0] / sliderStep())));
    if (m_ball && m_numbers.size() == 2)
        m_ball->display({m_numbers[0], m_numbers[1]});
}

} // namespace oriel
