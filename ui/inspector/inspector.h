#pragma once

#include "ui/inspector/inspector_page.h"

#include <QTabWidget>
#include <QTimer>

class QLabel;

namespace oriel {

class DaylightGroup;

/// Every number of the active viewport's camera, of the look, of the scene and of the selection.
class Inspector : public QTabWidget {
    Q_OBJECT

public:
    explicit Inspector(ViewportHub& hub);

    void showSections();
    void showPart();
    /// Also places the sun, unless it is placed already.
    void showDaylight();

private:
    InspectorPage& addPage(const QString& title);
    void addCameraPage();
    void addStereoPage();
    void addLookPage();
    void addScenePage();
    /// Turns to the part's page when something is selected, and back when nothing is.
    void followSelection();
    void refresh();
    QString comfortText() const;

    ViewportHub& m_hub;
    QLabel* m_comfort = nullptr;
    InspectorPage* m_lookPage = nullptr;
    DaylightGroup* m_daylight = nullptr;
    InspectorPage* m_scenePage = nullptr;
    InspectorPage* m_partPage = nullptr;
    QWidget* m_pageBeforeSelecting = nullptr;
    QTimer m_refreshing; ///< Spares a moving camera the cost of new numbers in every frame.
};

} // namespace oriel
