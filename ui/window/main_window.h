#pragma once

#include "ui/show/show_control.h"
#include "ui/viewport/viewport_hub.h"
#include "ui/window/document_files.h"

#include <QMainWindow>

class QLabel;
class QPushButton;
class QStackedWidget;

namespace oriel {

class ExportDialog;
class ExportsPanel;
class FlightsPanel;
class Inspector;
class ShowPanel;
class MarksPanel;
class Outliner;
class Timeline;
class ViewportArea;
class ViewsPanel;

/// Holds one document and the parts that show it. Menus are in menus.cpp.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return m_document; }
    DocumentFiles& files() { return m_files; }
    ViewportHub& hub() { return m_hub; }
    ViewportArea& viewports() { return *m_area; }
    Inspector& inspector() { return *m_inspector; }
    Outliner& outliner() { return *m_outliner; }
    Timeline& timeline() { return *m_timeline; }
    ViewsPanel& viewsPanel() { return *m_views; }
    MarksPanel& marksPanel() { return *m_marks; }
    ExportsPanel& exportsPanel() { return *m_exports; }
    FlightsPanel& flightsPanel() { return *m_flights; }
    ShowPanel& showPanel() { return *m_showPanel; }
    ShowControl& showControl() { return m_showControl; }
    ExportDialog& exporter();

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool isForward) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addPanel(const QString& name, const QString& title, QWidget* content, Qt::DockWidgetArea side);
    void addJobPanels();
    /// Shows each of those when it gets its first entry.
    void revealJobPanels();
    void addGlimpsePage();
    void buildStatusBar();
    void showModels();
    void showFacts();
    QString countOfPrimitives() const;
    void showTitle();

    Document m_document;
    ViewportHub m_hub{m_document};
    DocumentFiles m_files{m_document, this};
    ShowControl m_showControl{m_hub};
    QStackedWidget* m_pages;
    ViewportArea* m_area;
    Inspector* m_inspector;
    Outliner* m_outliner;
    Timeline* m_timeline;
    ViewsPanel* m_views;
    MarksPanel* m_marks;
    ExportsPanel* m_exports;
    FlightsPanel* m_flights;
    ShowPanel* m_showPanel;
    std::set<const QWidget*> m_filledPanels;
    ExportDialog* m_exporter = nullptr;
    QPushButton* m_facts = nullptr;
    QPushButton* m_locate = nullptr;
    QString m_count;
    Texts m_lostEdits;       ///< As last told.
    QByteArray m_panelState; ///< While the welcome page hides the panels.
};

} // namespace oriel
