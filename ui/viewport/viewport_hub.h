#pragma once

#include "core/document/document.h"
#include "core/view/snapping.h"
#include "ui/viewport/flight_player.h"
#include "ui/viewport/handle.h"
#include "ui/viewport/render_service.h"

class QAction;

namespace oriel {

/// What a click in a viewport does.
enum class Tool { Select, Mark, ScreenPlane, Level, Scale, Origin, Section, Box, Stand, SectionView, Light };

/// What all viewports of a window share, beside the document: state that is not saved.
class ViewportHub : public QObject {
    Q_OBJECT

public:
    explicit ViewportHub(Document& shownDocument);

    Document& document;
    RenderService renderService;
    FlightPlayer flightPlayer{document, [this](int viewport) { return aspectOf(viewport); }};

    Tool tool = Tool::Select;
    /// While a mark is being made, or the points of one are picked for another tool.
    struct Marking {
        Mark mark;                     ///< The kind, and the points so far.
        std::optional<Snap> next = {}; ///< Where a click would put the next.
        std::optional<int> axis = {};  ///< Of the world, if the next is held to one through the last.
    };
    Marking marking;
    std::optional<size_t> selectedMark;
    bool showsCameras = true;
    bool showsPartHandles = false;
    bool showsSectionHandles = false;
    std::optional<Handle> pointedHandle;
    bool holdsHandle = false; ///< That one is being dragged.
    bool stopsAtWalls = true;
    bool showsFlightPath = false;
    bool marksParallax = false; ///< Tints what breaks the stereo budget.
    bool wobbles = false;       ///< Light fields show one view after another.
    HeadPose head;              ///< From a tracker.
    std::optional<int> maximised;
    std::set<int> beforeAudience; ///< The viewports that a running show shows.
    /// While an export is being set up, the active viewport takes the shape of its picture.
    std::optional<double> exportAspect;

    /// All commands; a viewport in a window of its own needs them for their shortcuts.
    QList<QAction*> shortcutActions;
    /// The menu entries that split, move and close the active viewport.
    QList<QAction*> viewportActions;
    /// Those that a right click offers.
    QList<QAction*> partActions;

    /// What each viewport last showed.
    struct Shown {
        Frame frame;
        std::optional<Parallax> parallax;
        std::shared_ptr<const Stage> selected;
    };
    std::map<int, Shown> shown;

    void setTool(Tool chosen, MarkKind kind = MarkKind::Distance);
    /// Whether clicks add to `marking`.
    bool picksPoints() const {
        return tool != Tool::Select && tool != Tool::ScreenPlane && tool != Tool::Box && tool != Tool::Stand &&
               tool != Tool::Light;
    }
    bool isMarking(MarkKind kind) const { return tool == Tool::Mark && marking.mark.kind == kind; }
    void toggleMarkTool(MarkKind kind) { setTool(isMarking(kind) ? Tool::Select : Tool::Mark, kind); }
    void selectMark(std::optional<size_t> index);
    /// What a viewport shows, with its camera where it now stands.
    Shot pinnedShotOf(int viewport) const;
    /// What a viewport shows at this moment, which a flight and a tracked head have a say in.
    struct LiveShot {
        std::shared_ptr<const Stage> stage;
        View view;
        Look look;
    };
    LiveShot liveShotOf(int viewport) const;
    /// Of one eye's picture.
    double aspectOf(int viewport) const;
    /// The viewport's stage; but while a clip plays, the moment on show. Asking the newest where anything lies would
    /// skin its meshes on the window's thread.
    std::shared_ptr<const Stage> placedStageOf(int viewport) const;
    const View& viewOf(int viewport) const { return document.workspace().viewports.at(viewport).view; }

    /// An edit whose failure becomes a message, and returns false.
    bool edit(const QString& name, Weight weight, const std::function<void(Workspace&)>& change, int gesture = 0);
    using ViewChange = std::function<void(View& view, const Stage& stage, double aspect)>;
    /// Part of an edit.
    void changeView(Workspace& workspace, int viewport, const ViewChange& change) const;
    bool editView(int viewport, const QString& name, Weight weight, const ViewChange& change, int gesture = 0);

    using Move = std::function<void(Placement& placement, View& view, const Camera& camera, const Stage& stage)>;
    /// Pins the view first. A move to where numbers would lose their digits is left out.
    void moveCamera(int viewport, const QString& name, int gesture, const Move& move);

signals:
    /// One of the public members has changed.
    void changed();
    /// Only what `liveShotOf` gives has, and not through the document.
    void liveShotChanged();
    /// Only `marking` has.
    void markingChanged();
    /// Only `pointedHandle` or `holdsHandle` has.
    void handleChanged();
    void markAdded(size_t index);
    /// By a tool that makes no mark, in the world.
    void pointsPicked(oriel::Tool tool, const std::vector<glm::dvec3>& points);
    /// A name that a viewport's command asked for has been typed, so the keys can go back there.
    void typingEnded();
    void pictureShown(int viewport);
    void said(const QString& message);
};

} // namespace oriel
