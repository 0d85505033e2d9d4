#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;
class QToolButton;

namespace oriel {

/// Chooses, plays and scrubs a clip. It shows only for models that have one.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(ViewportHub& hub);

    void togglePlaying();

private:
    void setPlaying(bool isPlaying);
    void advance();
    void seek(double time, const std::optional<std::string>& clip);
    void refresh();

    ViewportHub& m_hub;
    QToolButton* m_play;
    QToolButton* m_loop;
    QComboBox* m_clips;
    QSlider* m_slider;
    QLabel* m_clock;
    QTimer m_playing;
    QElapsedTimer m_sinceFrame;
    int m_gesture = 0;
};

} // namespace oriel
