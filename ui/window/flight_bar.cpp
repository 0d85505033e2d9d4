#include "ui/window/flight_bar.h"

#include "ui/common/widgets.h"

#include <QAbstractSlider>
#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

namespace oriel {
namespace {

/// Its value is the time in milliseconds.
class FlightStrip final : public QAbstractSlider {
public:
    FlightStrip(const Document& document, const FlightPlayer& player) : m_document(document), m_player(player) {
        setOrientation(Qt::Horizontal);
        setFocusPolicy(Qt::TabFocus);
        setSingleStep(100);
        setPageStep(1000);
        setMinimumHeight(fontMetrics().height() + 20);
    }

protected:
    void mousePressEvent(QMouseEvent* event) override {
        setSliderDown(true);
        mouseMoveEvent(event);
    }
    void mouseMoveEvent(QMouseEvent* event) override {
        setValue(int(std::lround(maximum() * (event->position().x() - margin) / (width() - 2 * margin))));
    }
    void mouseReleaseEvent(QMouseEvent*) override { setSliderDown(false); }

    void paintEvent(QPaintEvent*) override {
        const FlightPath* path = m_player.path();
        if (!path)
            return;
        const std::vector<FlightKey>& keys = m_document.workspace().flights.at(m_player.chosen().value()).keys;
        const auto xOf = [&](double seconds) {
            return margin + (width() - 2 * margin) * seconds / std::max(path->duration(), 1e-9);
        };
        const double y = height() - 10;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(QRectF(margin, y - 1.5, width() - 2 * margin, 3), QColor(128, 128, 128, 130));
        for (size_t key = 0; key < path->keyCount(); ++key) {
            const double left = xOf(path->arrival(key));
            painter.setPen(Qt::NoPen);
            painter.setBrush(QColor(0xff9a3c));
            painter.drawRoundedRect(QRectF(left - 5, y - 5, xOf(path->departure(key)) - left + 10, 10), 5, 5);
            // The last name ends at its key, and shares the room before it.
            const bool isLast = key > 0 && key + 1 == path->keyCount();
            const double room = isLast                        ? (width() - xOf(path->arrival(key - 1))) / 2
                                : key + 2 >= path->keyCount() ? (width() - left) / 2
                                                              : xOf(path->arrival(key + 1)) - left;
            painter.setPen(palette().windowText().color());
            painter.drawText(QRectF(isLast ? width() - room : left - 5, 0, room, y - 7),
                             Qt::AlignBottom | (isLast ? Qt::AlignRight : Qt::AlignLeft),
                             fontMetrics().elidedText(qt(keys[key].view), Qt::ElideRight, int(room) - 6));
        }
        for (const FlightPath::Crossing& crossing : m_player.crossings())
            painter.fillRect(QRectF(xOf(crossing.seconds) - 1.5, y - 6, 3, 12), QColor(0xf03030));
        painter.setPen(hasFocus() ? palette().windowText().color() : Qt::transparent);
        painter.setBrush(palette().highlight());
        painter.drawRoundedRect(QRectF(xOf(m_player.time()) - 2.5, y - 9, 5, 18), 2, 2);
    }

private:
    static constexpr double margin = 8;

    const Document& m_document;
    const FlightPlayer& m_player;
};

} // namespace

FlightBar::FlightBar(const Document& document, FlightPlayer& player) {
    QToolButton* play =
        toolButton("play", tr("Play or pause the flight"), [&player] { player.setPlaying(!player.isPlaying()); });
    QToolButton* stop = toolButton("stop", tr("Back to the viewport's own camera"), [&player] { player.stop(); });
    QToolButton* loop = toolButton("loop", tr("Loop the flight"), [&player] { player.loops = !player.loops; });
    loop->setCheckable(true);
    auto* strip = new FlightStrip(document, player);
    strip->setObjectName("flightTime");
    strip->setAccessibleName(tr("Time of the flight"));
    QLabel* clock = plainLabel();
    clock->setFixedWidth(fontMetrics().horizontalAdvance("000.0 / 000.0 s"));
    clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 2, 8, 2);
    for (QWidget* widget : std::initializer_list<QWidget*>{play, stop, loop, strip, clock})
        row->addWidget(widget, widget == strip ? 1 : 0);

    connect(strip, &QAbstractSlider::sliderPressed, this, [&player] {
        player.setPlaying(false);
        player.seek(player.time());
    });
    connect(strip, &QAbstractSlider::valueChanged, this,
            [&player](int milliseconds) { player.seek(milliseconds / 1000.0); });
    const auto refresh = [=, this, &player, wasPlaying = std::make_shared<bool>(false)] {
        const double duration = player.path() ? player.path()->duration() : 0;
        setVisible(duration > 0);
        const QSignalBlocker quiet(strip);
        strip->setRange(0, int(std::min(std::ceil(1000 * duration), 2e9)));
        strip->setValue(int(std::min(std::round(1000 * player.time()), 2e9)));
        strip->update();
        clock->setText(tr("%1 / %2 s").arg(player.time(), 0, 'f', 1).arg(duration, 0, 'f', 1));
        stop->setEnabled(player.viewport().has_value());
        if (std::exchange(*wasPlaying, player.isPlaying()) != player.isPlaying())
            play->setIcon(icon(player.isPlaying() ? "pause" : "play"));
    };
    connect(&player, &FlightPlayer::reshaped, this, refresh);
    connect(&player, &FlightPlayer::moved, this, refresh);
    hide();
}

} // namespace oriel
