#include "ui/window/timeline.h"

#include "core/view/framing/framing.h"
#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr int timelineSteps = 1000;

} // namespace

Timeline::Timeline(ViewportHub& hub)
    : m_hub(hub), m_play(toolButton("play", tr("Play or pause"), [this] { togglePlaying(); })),
      m_loop(toolButton("loop", tr("Loop"))), m_clips(new QComboBox), m_slider(new QSlider(Qt::Horizontal)),
      m_clock(plainLabel()) {
    m_loop->setCheckable(true);
    m_loop->setChecked(true);
    m_clips->setAccessibleName(tr("Clip"));
    m_clips->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_clips->setFocusPolicy(Qt::TabFocus);
    m_slider->setFocusPolicy(Qt::TabFocus);
    m_slider->setAccessibleName(tr("Time"));
    m_slider->setRange(0, timelineSteps);
    m_clock->setFixedWidth(fontMetrics().horizontalAdvance("000.00 s"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 2, 4, 2);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_play, m_loop, m_clips, m_slider, m_clock})
        row->addWidget(widget);

    m_playing.setInterval(20);
    connect(&m_playing, &QTimer::timeout, this, &Timeline::advance);
    connect(m_slider, &QSlider::sliderPressed, this, [this] { setPlaying(false); });
    connect(m_slider, &QSlider::valueChanged, this, [this](int value) {
        seek(m_hub.document.stage()->duration() * value / timelineSteps, m_hub.document.workspace().staging.animation);
    });
    connect(m_clips, &QComboBox::textActivated, this, [this](const QString& name) { seek(0, name.toStdString()); });
    hub.document.observe(Change::Models, this, [this] {
        setPlaying(false);
        m_clips->clear();
        for (const auto& scene : m_hub.document.scenes())
            for (const Animation& animation : scene->animations)
                m_clips->addItem(qt(animation.name));
        setVisible(m_clips->count() > 0);
    });
    hub.document.observe(Change::Models | Change::Staging | Change::Time, this, [this] { refresh(); });
    hide();
}

void Timeline::togglePlaying() {
    setPlaying(!m_playing.isActive() && m_clips->count() > 0);
}

void Timeline::setPlaying(bool isPlaying) {
    m_gesture = m_hub.document.newGesture();
    if (const Staging& staging = m_hub.document.workspace().staging; isPlaying)
        seek(staging.time.value_or(0), staging.animation);
    m_sinceFrame.start();
    isPlaying ? m_playing.start() : m_playing.stop();
    m_play->setIcon(icon(isPlaying ? "pause" : "play"));
}

void Timeline::advance() {
    const Staging& staging = m_hub.document.workspace().staging;
    const double duration = m_hub.document.stage()->duration();
    const double now = staging.time.value_or(0);
    const double time = (now < duration ? now : 0) + double(m_sinceFrame.restart()) / 1000;
    const bool ends = duration <= 0 || (time >= duration && !m_loop->isChecked());
    m_hub.document.showTime(ends ? duration : std::fmod(time, duration));
    if (ends)
        setPlaying(false);
}

void Timeline::seek(double time, const std::optional<std::string>& clip) {
    m_hub.edit(
        tr("Change time"), Weight::Looking,
        [&](Workspace& workspace) {
            // A camera that follows the scene would bob along with the pose.
            for (auto& [id, state] : workspace.viewports)
                if (state.view.aim.camera.empty() && !state.view.aim.position)
                    state.view = pinned(state.view, *m_hub.placedStageOf(id), m_hub.aspectOf(id));
            workspace.staging.time = time;
            workspace.staging.animation = clip;
        },
        m_gesture);
}

void Timeline::refresh() {
    if (m_clips->count() == 0)
        return;
    const Staging& staging = m_hub.document.workspace().staging;
    const double duration = m_hub.document.stage()->duration();
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(
        duration > 0 ? int(std::lround(timelineSteps * std::min(staging.time.value_or(0) / duration, 1.0))) : 0);
    m_clock->setText(tr("%1 s").arg(staging.time.value_or(0), 0, 'f', 2));
    const QString clip = qt(staging.animation.value_or("0"));
    m_clips->setCurrentIndex(m_clips->findText(clip) >= 0 ? m_clips->findText(clip) : clip.toInt());
}

} // namespace oriel
