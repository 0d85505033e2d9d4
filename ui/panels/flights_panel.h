#pragma once

#include "ui/viewport/viewport_hub.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QListWidget;
class QMenu;

namespace oriel {

class FieldForm;

/// The scene's flights, and the keys of the chosen one with their timing.
class FlightsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FlightsPanel(ViewportHub& hub);

    /// Through all saved views.
    void addFlight();
    /// Saves what the active viewport shows, and puts it after the selected key.
    void addKeyHere();

signals:
    void exportWanted(const std::string& flight);

private:
    QLayout* makeFlightRow();
    QLayout* makeKeyButtons();
    /// A form of the chosen flight's fields.
    FieldForm* makeForm(const std::function<Fields(Flight&)>& fieldsOf);
    void listViews(QMenu& menu);
    /// The leg that the active viewport is showing a moment of.
    std::optional<size_t> legOnShow() const;
    void insertKey(Flight& flight, const std::string& view) const;
    void editFlight(const QString& name, const std::function<void(Flight&)>& change);
    void followListOrder();
    QString timingOf(size_t key) const;
    void refresh();

    ViewportHub& m_hub;
    FlightPlayer& m_player;
    QComboBox* m_flights;
    QListWidget* m_keys;
    FieldForm* m_keyForm = nullptr;
    FieldForm* m_flightForm = nullptr;
    QLabel* m_warnings;
    QList<QWidget*> m_forAFlight; ///< They work only while there is one.
    int m_gesture = 0;
};

} // namespace oriel
