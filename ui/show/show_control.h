#pragma once

#include "ui/show/head_tracker.h"
#include "ui/show/show_window.h"

namespace oriel {

/// Runs the scene's show outputs, which all show one moment, and listens to a head tracker when asked.
class ShowControl : public QObject {
    Q_OBJECT

public:
    static constexpr const char* loopback = "127.0.0.1";

    explicit ShowControl(ViewportHub& hub);

    bool isRunning() const { return m_isRunning; }
    /// A scene without outputs gets one, of the active viewport.
    void setRunning(bool isRunning);
    void addOutput();
    bool showsAlignmentFrame() const { return m_showsAlignmentFrame; }
    void toggleAlignmentFrame();

    bool isTracking() const { return m_tracker.has_value(); }
    bool hasHeardTracker() const { return m_rawPose.has_value(); }
    void setTracking(bool isTracking);
    /// From now on, the head's present pose is its usual place.
    void centreHead();

    // For the command line, whose files are still being read.
    void startOnceOpened();
    void trackOnceOpened(const std::string& address);

signals:
    void changed();

private:
    void onceOpened(const std::function<void()>& act);
    void openWindows();
    /// Waits while pictures are under way, so that no output gets ahead of another.
    void requestPictures();
    void presentIfAllCame();
    void tell(const std::string& problem);
    void moveHead();

    ViewportHub& m_hub;
    bool m_isRunning = false;
    bool m_showsAlignmentFrame = false;
    std::vector<std::unique_ptr<ShowWindow>> m_windows;
    std::vector<ShowOutput> m_openedOutputs;
    bool m_isDrawing = false;
    std::string m_lastProblem;

    std::optional<HeadTracker> m_tracker;
    std::string m_trackerAddress = loopback;
    int m_trackerPort = 0;
    std::optional<HeadPose> m_rawPose;
    HeadPose m_centre;
};

} // namespace oriel
