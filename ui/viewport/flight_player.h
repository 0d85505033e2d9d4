#pragma once

#include "core/document/document.h"
#include "core/view/film/flight_path.h"
#include "core/view/film/stereo_track.h"

#include <QElapsedTimer>
#include <QTimer>

namespace oriel {

/// Previews the chosen flight in one viewport. It never changes the document.
class FlightPlayer : public QObject {
    Q_OBJECT

public:
    /// `aspectOf` gives the shape of one eye's picture in a viewport.
    FlightPlayer(Document& document, std::function<double(int viewport)> aspectOf);

    /// Into the workspace's flights; nothing while there are none.
    std::optional<size_t> chosen() const;
    void choose(size_t flight);
    /// Null while the flight has no keys, or cannot be flown.
    const FlightPath* path() const;
    /// Why it cannot.
    const std::string& problem() const;
    const std::vector<FlightPath::Crossing>& crossings() const { return m_crossings; }

    /// The one that shows the flight in place of its own camera.
    std::optional<int> viewport() const { return m_viewport; }
    double time() const { return m_time; }
    bool isPlaying() const { return m_ticking.isActive(); }
    /// What the viewport shows now, if it is that one.
    std::optional<Shot> shotIn(int viewport) const;
    /// For such a shot.
    std::shared_ptr<const Stage> stageOf(const Shot& shot) const;

    /// These take over the active viewport, unless one shows the flight already.
    void seek(double seconds);
    void setPlaying(bool isPlaying);
    /// Gives the viewport its own camera back.
    void stop();

    bool loops = false;

signals:
    /// The flight, its path or its crossings have changed.
    void reshaped();
    /// Only the time has, or whether it is shown or plays.
    void moved();

private:
    struct Resolved {
        std::optional<FlightPath> path;
        std::optional<StereoTrack> eyes;
        std::string problem;
    };

    void forget();
    const Resolved& resolved() const;
    void tick();

    Document& m_document;
    std::function<double(int)> m_aspectOf;
    size_t m_chosen = 0;
    std::optional<int> m_viewport;
    View
        m_ownView; ///< That viewport's. Whoever aims it anew wants to see that; but another projection may move it too.
    double m_time = 0;
    QTimer m_ticking;
    QElapsedTimer m_sinceTick;
    QTimer m_checking;
    std::vector<FlightPath::Crossing> m_crossings;
    mutable std::optional<Resolved> m_resolved;
    mutable std::shared_ptr<const Stage> m_stage;
};

} // namespace oriel
