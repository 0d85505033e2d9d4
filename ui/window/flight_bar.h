#pragma once

#include "ui/viewport/flight_player.h"

#include <QWidget>

namespace oriel {

/// Plays and scrubs the chosen flight, on a strip that shows its keys, its holds and where it meets a surface. It shows
/// only while there is a flight.
class FlightBar : public QWidget {
    Q_OBJECT

public:
    FlightBar(const Document& document, FlightPlayer& player);
};

} // namespace oriel
