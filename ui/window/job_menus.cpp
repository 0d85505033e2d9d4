// The menus for one kind of work each: maps, orienting, finds and presenting.
#include "core/view/finds/find_framing.h"
#include "ui/common/widgets.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/inspector/inspector.h"
#include "ui/panels/flights_panel.h"
#include "ui/panels/panel_parts.h"
#include "ui/panels/show_panel.h"
#include "ui/viewport/find_commands.h"
#include "ui/viewport/map_commands.h"
#include "ui/viewport/orient_commands.h"
#include "ui/window/menu_builder.h"
#include "ui/window/menus.h"

#include <QCoreApplication>

namespace oriel {
namespace {

class JobMenus : public MenuBuilder {
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    explicit JobMenus(MainWindow& window) : MenuBuilder(window) {
        addMapMenu();
        addOrientMenu();
        addFindsMenu();
        addShowMenu();
        refresh();
    }

private:
    void addMapMenu() {
        startMenu(tr("&Map"));
        const auto map = [this] { return MapCommands(m_hub, active()); };
        add("contours", tr("&Contours"), {}, [=] { map().toggleContours(); }).isChecked = [=] {
            return map().shownLayers().contours;
        };
        add("spot-heights", tr("Spot &Heights"), {}, [=] { map().toggleSpotHeights(); }).isChecked = [=] {
            return map().shownLayers().spotHeights != SpotHeights::Off;
        };
        add("coordinate-grid", tr("Coordinate &Grid"), {}, [=] { map().toggleCoordinateGrid(); }).isChecked = [=] {
            return map().shownLayers().coordinateGrid;
        };
        // Which layers are seen depends on the picture on show.
        connect(m_menu, &QMenu::aboutToShow, this, [this] { refresh(); });
        m_menu->addSeparator();
        addTool(Tool::SectionView, "section-view", tr("&Section Along a Line"));
        connect(&m_hub, &ViewportHub::pointsPicked, this, [=](Tool tool, const std::vector<glm::dvec3>& points) {
            if (tool == Tool::SectionView)
                map().showSectionAlong(points[0], points[1]);
        });
        m_menu->addAction(m_window.findChild<QAction*>(qt(nameOf(MarkKind::Volume))));
        m_menu->addSeparator();
        add("export-map", tr("&Export a GeoTIFF…"), {}, [this] { m_window.exporter().showFor(Product::Map); });
    }

    void addOrientMenu() {
        auto* orient = new OrientCommands(m_hub, m_window);
        startMenu(tr("&Orient"));
        addTool(Tool::Level, "level", tr("&Level on Three Points"));
        add("principal-axes", tr("Stand on &Principal Axes"), {}, [=] { orient->standOnPrincipalAxes(); });
        add("upside-down", tr("Turn &Upside Down"), {}, [=] { orient->turnUpsideDown(); });
        add("make-front", tr("This View Is the &Front"), {}, [=] { orient->makeViewTheFront(false); });
        add("make-level-front", tr("This &Side Is the Front (Stay Level)"), {},
            [=] { orient->makeViewTheFront(true); });
        m_menu->addSeparator();
        addTool(Tool::Scale, "known-distance", tr("Scale by a &Known Distance"));
        addTool(Tool::Origin, "origin", tr("Set the &Origin"));
    }

    void addFindsMenu() {
        const auto finds = [this] { return FindCommands(m_hub, active()); };
        const auto withFigures = [=, this](void (FindCommands::*command)()) {
            return [=, this] {
                (finds().*command)();
                m_window.inspector().showSections();
            };
        };
        const Test hasAxis = [this] { return !m_document.workspace().staging.axes.empty(); };
        startMenu(tr("Fi&nds"));
        add("fit-axis", tr("&Fit the Vessel's Axis"), {}, withFigures(&FindCommands::fitAxis));
        add("stand-on-axis", tr("&Stand the Vessel on Its Axis"), {}, withFigures(&FindCommands::standOnAxis));
        add("reverse-axis", tr("The &Mouth Is at the Other End"), {}, withFigures(&FindCommands::reverseAxis))
            .isEnabled = hasAxis;
        add("forget-axis", tr("For&get the Axis"), {}, [this] {
            m_hub.edit(tr("Forget the axis"), Weight::Editing, [](Workspace& edited) { edited.staging.axes.clear(); });
        }).isEnabled = hasAxis;
        m_menu->addSeparator();
        add("vessel-drawing", tr("&Vessel Drawing"), {}, withFigures(&FindCommands::toggleDrawing)).isChecked = [this] {
            return isVesselDrawing(m_hub.viewOf(active()));
        };
        add("unroll", tr("R&ollout"), {}, [=] { finds().toggleRollout(); }).isChecked = [this] {
            return isRollout(m_hub.viewOf(active()));
        };
        m_menu->addSeparator();
        add("drag-light", tr("Drag a Raking &Light"), tr("L"), [=] { finds().toggleLightTool(); }).isChecked = [this] {
            return m_hub.tool == Tool::Light;
        };
        const auto addShading = [&](Shading shading, const QString& text) {
            const Test isOn = [=, this] { return m_hub.viewOf(active()).shading == shading; };
            add("show-" + qt(nameOf(shading)), text, {}, [=] {
                finds().shade(isOn() ? Shading::Lit : shading);
            }).isChecked = isOn;
        };
        addShading(Shading::Curvature, tr("&Curvature"));
        addShading(Shading::RadianceScaling, tr("&Radiance Scaling"));
        addShading(Shading::Relief, tr("&Height Above a Fitted Surface"));
        m_menu->addSeparator();
        m_menu->addAction(m_window.findChild<QAction*>("export-finds"));
    }

    void addShowMenu() {
        ShowControl& show = m_window.showControl();
        FlightPlayer& flight = m_hub.flightPlayer;
        startMenu(tr("P&resent"));
        add("new-flight", tr("&New Flight Through the Saved Views"), {},
            [this] { m_window.flightsPanel().addFlight(); });
        add("add-key", tr("Add a &Key to the Flight"), tr("Ctrl+Shift+K"),
            [this] { m_window.flightsPanel().addKeyHere(); });
        add("play-flight", tr("&Play or Pause the Flight"), tr("Shift+Space"), [&] {
            flight.setPlaying(!flight.isPlaying());
        }).isEnabled = [this] { return !m_document.workspace().flights.empty(); };
        add("export-film", tr("&Export a Film…"), {}, [&, this] {
            if (const auto chosen = flight.chosen())
                m_window.exporter().showForFlight(m_document.workspace().flights.at(*chosen).name);
            else
                m_window.exporter().showFor(Product::Film);
        });
        m_menu->addSeparator();
        addToggle("parallax-marks", tr("&Mark What Breaks the Stereo Budget"), {}, m_hub.marksParallax);
        addToggle("wobble", tr("&Wobble Light Fields"), {}, m_hub.wobbles);
        addArrangement("dome-guides", tr("&Dome Guides"), {}, [this](Workspace& workspace) {
            workspace.viewports.at(active()).showsDomeGuides ^= true;
        }).isChecked = [this] { return m_document.workspace().viewports.at(active()).showsDomeGuides; };
        m_menu->addSeparator();
        add("show-setup", tr("Show &Outputs…"), {}, [this] { reveal(m_window.showPanel()); });
        add("run-show", tr("&Run the Show"), tr("Shift+F11"), [&] { show.setRunning(!show.isRunning()); }).isChecked =
            [&] { return show.isRunning(); };
        add("alignment-frame", tr("&Alignment Frame in the Show"), {}, [&] { show.toggleAlignmentFrame(); }).isChecked =
            [&] { return show.showsAlignmentFrame(); };
        add("track-head", tr("&Track the Head"), {}, [&] { show.setTracking(!show.isTracking()); }).isChecked = [&] {
            return show.isTracking();
        };
    }
};

} // namespace

void buildJobMenus(MainWindow& window) {
    new JobMenus(window); // The window owns it.
}

} // namespace oriel
