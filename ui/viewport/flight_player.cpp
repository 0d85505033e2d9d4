#include "ui/viewport/flight_player.h"

namespace oriel {
namespace {

constexpr double previewRate = 30; // Frames a second by which the eyes are planned.

} // namespace

FlightPlayer::FlightPlayer(Document& document, std::function<double(int)> aspectOf)
    : m_document(document), m_aspectOf(std::move(aspectOf)) {
    m_ticking.setInterval(16);
    connect(&m_ticking, &QTimer::timeout, this, &FlightPlayer::tick);
    // Rays through a large model take a moment, so they wait until a key that is being dragged has come to rest.
    m_checking.setSingleShot(true);
    m_checking.setInterval(300);
    connect(&m_checking, &QTimer::timeout, this, [this] {
        m_crossings = path() ? path()->crossings(m_document.scenes()) : std::vector<FlightPath::Crossing>();
        emit reshaped();
    });
    document.observe(Change::Models | Change::Flights | Change::SavedViews | Change::Staging, this, [this] {
        m_crossings.clear();
        m_stage.reset();
        m_checking.start();
        forget();
        emit reshaped();
    });
    document.observe(Change::Viewports | Change::Look, this, [this] {
        const auto& viewports = m_document.workspace().viewports;
        if (!m_viewport)
            return;
        if (!viewports.contains(*m_viewport))
            return stop();
        const View before = std::exchange(m_ownView, viewports.at(*m_viewport).view);
        before.aim != m_ownView.aim&& before.projection->name() == m_ownView.projection->name() ? stop() : forget();
    });
}

void FlightPlayer::forget() {
    m_resolved.reset();
    if (m_viewport && (!m_document.workspace().viewports.contains(*m_viewport) || !path()))
        stop();
    else if (m_viewport)
        m_time = std::min(m_time, path()->duration());
}

std::optional<size_t> FlightPlayer::chosen() const {
    const size_t count = m_document.workspace().flights.size();
    return count == 0 ? std::nullopt : std::optional(std::min(m_chosen, count - 1));
}

void FlightPlayer::choose(size_t flight) {
    m_chosen = flight;
    m_time = 0;
    m_crossings.clear();
    m_checking.start();
    forget();
    emit reshaped();
    emit moved();
}

const FlightPlayer::Resolved& FlightPlayer::resolved() const {
    if (m_resolved)
        return *m_resolved;
    Resolved& result = m_resolved.emplace();
    const Workspace& workspace = m_document.workspace();
    if (!chosen() || workspace.flights[*chosen()].keys.empty())
        return result;
    // Until a viewport shows it, only its way and its times are needed, which any camera gives.
    const Shot base = m_viewport ? workspace.shotOf(*m_viewport) : Shot{{}, workspace.look, workspace.staging};
    const double aspect = m_viewport ? m_aspectOf(*m_viewport) : 16.0 / 9;
    try {
        const Flight& flight = workspace.flights[*chosen()];
        const FlightPath& way =
            result.path.emplace(flight, stopsOf(flight, base, workspace.savedViews), *m_document.stage(), aspect);
        if (base.view.stereo.isOn()) {
            const auto frames = size_t(way.duration() * previewRate) + 1;
            result.eyes.emplace(StereoTrack::Film{frames, previewRate,
                                                  [&](double frame) { return way.at(frame / previewRate); },
                                                  std::bind_front(&FlightPlayer::stageOf, this), aspect},
                                std::min<size_t>(frames / 8 + 2, 120));
        }
    } catch (const Error& error) {
        result = {.problem = error.what()};
    }
    return result;
}

const FlightPath* FlightPlayer::path() const {
    return resolved().path ? &*resolved().path : nullptr;
}

const std::string& FlightPlayer::problem() const {
    return resolved().problem;
}

std::optional<Shot> FlightPlayer::shotIn(int viewport) const {
    if (m_viewport != viewport || !path())
        return std::nullopt;
    Shot shot = path()->at(m_time);
    if (resolved().eyes)
        resolved().eyes->applyTo(shot, m_time * previewRate);
    return shot;
}

std::shared_ptr<const Stage> FlightPlayer::stageOf(const Shot& shot) const {
    const Staging staging = shot.shownStaging();
    if (staging == m_document.workspace().staging)
        return m_document.stage();
    if (!m_stage || m_stage->staging() != staging)
        m_stage = std::make_shared<const Stage>(m_document.scenes(), staging);
    return m_stage;
}

void FlightPlayer::seek(double seconds) {
    if (!m_viewport) {
        m_viewport = m_document.activeViewport();
        m_ownView = m_document.workspace().viewports.at(*m_viewport).view;
        m_resolved.reset();
        emit reshaped();
    }
    if (!path())
        m_viewport.reset();
    else
        m_time = std::clamp(seconds, 0.0, path()->duration());
    emit moved();
}

void FlightPlayer::setPlaying(bool isPlaying) {
    if (isPlaying)
        seek(path() && m_time < path()->duration() ? m_time : 0);
    m_sinceTick.start();
    isPlaying&& m_viewport ? m_ticking.start() : m_ticking.stop();
    emit moved();
}

void FlightPlayer::stop() {
    m_ticking.stop();
    if (!std::exchange(m_viewport, std::nullopt))
        return;
    m_resolved.reset();
    m_stage.reset();
    emit moved();
}

void FlightPlayer::tick() {
    const double duration = path() ? path()->duration() : 0;
    const double time = m_time + double(m_sinceTick.restart()) / 1000;
    if (time >= duration && !(loops && duration > 0))
        m_ticking.stop();
    seek(isPlaying() ? std::fmod(time, duration) : duration);
}

} // namespace oriel
