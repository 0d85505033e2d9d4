#include "ui/inspector/daylight_group.h"

#include "core/view/daylight/daylight_look.h"
#include "core/view/daylight/sun_position.h"
#include "ui/common/widgets.h"

#include <QCheckBox>
#include <QDate>
#include <QFormLayout>
#include <QLabel>
#include <QSlider>
#include <QWheelEvent>

#include <cmath>

namespace oriel {
namespace {

constexpr int secondsPerHourStep = 300;

/// It lets the wheel scroll the panel, as the other editors do.
class DaylightSlider : public QSlider {
public:
    DaylightSlider() : QSlider(Qt::Horizontal) {}

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Gives the look a date, and a place to start from if the models have none.
CivilTime& placedDate(Look& look, const Stage& stage) {
    constexpr GeoPlace greenwich{51.48, 0};
    const std::optional<GeoPlace> place = decidedPlace(look, stage);
    if (!place)
        look.daylight.place = greenwich;
    return look.daylight.date.emplace(decidedDate(look, place.value_or(greenwich)));
}

Fields daylightRows(Look& look, const Stage& stage) {
    Fields fields = look.daylightFields();
    for (Field& field : fields) {
        if (field.member == &look.daylight.place || field.member == &look.daylight.date)
            field.condition.holds = [&look] { return look.daylight.placesSun(); };
        if (field.member == &look.daylight.place) {
            // A clock that was only guessed from the longitude goes along to the new place.
            field.store = [store = field.store, &look, &stage](const Value& value) {
                const std::optional<GeoPlace> before = decidedPlace(look, stage);
                store(value);
                const std::optional<GeoPlace> after = decidedPlace(look, stage);
                if (auto& date = look.daylight.date; date && before && after && date->offset == nauticalOffset(*before))
                    date->offset = nauticalOffset(*after);
            };
        }
    }
    return fields;
}

} // namespace

DaylightGroup::DaylightGroup(ViewportHub& hub, InspectorPage& page)
    : m_hub(hub), m_rows(new QFormLayout(this)), m_isOn(new QCheckBox(tr("Place the sun by date and time"))),
      m_position(plainLabel({}, true)) {
    m_rows->setContentsMargins(0, 0, 0, 0);
    m_rows->setVerticalSpacing(4);
    m_isOn->setObjectName("places-sun");
    m_position->setObjectName("sun-position");
    connect(m_isOn, &QCheckBox::clicked, this, [this](bool isOn) {
        if (isOn)
            return turnOn();
        m_hub.edit(tr("Daylight"), Weight::Editing, [](Workspace& workspace) {
            workspace.look.daylight.place.reset();
            workspace.look.daylight.date.reset();
        });
    });
    m_rows->addRow(m_isOn);
    m_hour = addSlider(tr("Hour"), "hour", [](CivilTime& date, int step) { date.second = step * secondsPerHourStep; });
    m_hour.slider->setRange(0, CivilTime::secondsPerDay / secondsPerHourStep - 1);
    m_hour.slider->setPageStep(3600 / secondsPerHourStep);
    m_day = addSlider(tr("Day"), "day", [](CivilTime& date, int day) { date.dayOfYear = day; });
    m_day.slider->setPageStep(30);
    m_rows->addRow(m_position);

    const auto lend = [this](Workspace& workspace, const FieldForm::Use& use) {
        const auto stage = m_hub.document.stage();
        use(daylightRows(workspace.look, *stage));
    };
    FieldForm::Source source = page.sourceOf(lend);
    source.usual = [](const FieldForm::Use& use) {
        Look fresh;
        use(fresh.daylightFields());
    };
    source.inForce = [this](const FieldForm::Use& use) {
        Look decided = m_hub.document.workspace().look;
        decideDaylight(decided, *m_hub.document.stage(), false);
        use(decided.daylightFields());
    };
    m_rows->addRow(page.form(source));
    hub.document.observe(Change::Look | Change::Models, this, [this] { refresh(); });
    refresh();
}

void DaylightGroup::turnOn() {
    if (!m_hub.document.workspace().look.daylight.placesSun())
        m_hub.edit(tr("Daylight"), Weight::Editing,
                   [this](Workspace& workspace) { placedDate(workspace.look, *m_hub.document.stage()); });
}

DaylightGroup::SliderRow DaylightGroup::addSlider(const QString& label, const char* name,
                                                  const std::function<void(CivilTime&, int)>& set) {
    const SliderRow row{new DaylightSlider, plainLabel()};
    row.slider->setObjectName(name);
    row.slider->setAccessibleName(label);
    row.value->setMinimumWidth(fontMetrics().averageCharWidth() * 8);
    connect(row.slider, &QSlider::sliderPressed, this, [this] { m_gesture = m_hub.document.newGesture(); });
    connect(row.slider, &QSlider::sliderReleased, this, [this] { m_gesture = 0; });
    connect(row.slider, &QSlider::actionTriggered, this, [=, this] {
        const auto change = [&](Workspace& workspace) {
            set(placedDate(workspace.look, *m_hub.document.stage()), row.slider->sliderPosition());
        };
        m_hub.document.edit(label, Weight::Editing, change, m_gesture);
    });
    QLabel* title = plainLabel(label);
    title->setMinimumWidth(fontMetrics().averageCharWidth() * 16);
    auto* line = new QHBoxLayout;
    line->addWidget(row.slider, 1);
    line->addWidget(row.value);
    m_rows->addRow(title, line);
    return row;
}

QString DaylightGroup::positionText() const {
    const Look& look = m_hub.document.workspace().look;
    const std::optional<GeoPlace> place = decidedPlace(look, *m_hub.document.stage());
    if (!place)
        return tr("The date needs a place, since the model does not say where it stands.");
    const CivilTime date = decidedDate(look, *place);
    const SunPosition sun = sunPosition(*place, date);
    const QString where = (sun.height < 0 ? tr("Sun %1° below the horizon, at a bearing of %2°.")
                                          : tr("Sun %1° high, at a bearing of %2°."))
                              .arg(std::abs(sun.height), 0, 'f', 1)
                              .arg(sun.bearing, 0, 'f', 1);
    const auto hours = sunriseAndSunset(*place, date);
    if (!hours || hours->second - hours->first >= CivilTime::secondsPerDay - 1)
        return where + "\n" + (hours ? tr("It does not set.") : tr("It does not rise."));
    const auto clock = [&](int second) { return qt(date.at(second + 30).clockText()); };
    return where + "\n" +
           tr("Up from %1 to %2, %3.").arg(clock(hours->first), clock(hours->second), qt(date.zoneText()));
}

void DaylightGroup::refresh() {
    const Look& look = m_hub.document.workspace().look;
    const bool isOn = look.daylight.placesSun();
    const CivilTime date = decidedDate(look, decidedPlace(look, *m_hub.document.stage()).value_or(GeoPlace()));
    m_isOn->setChecked(isOn);
    m_day.slider->setRange(1, date.daysInYear());
    for (const auto& [row, position] : {std::pair(m_hour, date.second / secondsPerHourStep), {m_day, date.dayOfYear}}) {
        if (!row.slider->isSliderDown())
            row.slider->setValue(position);
        row.value->setEnabled(isOn);
    }
    m_hour.value->setText(qt(date.clockText()));
    m_day.value->setText(locale().toString(QDate(date.year, 1, 1).addDays(date.dayOfYear - 1), tr("d MMM")));
    m_position->setText(isOn ? positionText() : QString());
    m_rows->setRowVisible(m_position, isOn);
}

} // namespace oriel
