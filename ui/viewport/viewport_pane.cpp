#include "ui/viewport/viewport_pane.h"

#include "core/document/document_exports.h"
#include "core/params/bind.h"
#include "core/view/view_edits.h"
#include "ui/common/widgets.h"
#include "ui/viewport/view_commands.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QGuiApplication>
#include <QMenu>
#include <QScreen>
#include <QStandardItemModel>
#include <QToolButton>

namespace oriel {
namespace {

QToolButton* menuButton(const QString& iconName, const QString& name, const std::function<void(QMenu&)>& fill) {
    QToolButton* button = toolButton(iconName, name);
    auto* menu = new QMenu(button);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(*menu);
    });
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setStyleSheet("QToolButton::menu-indicator { image: none; }");
    return button;
}

QStringList labelsOf(const Texts& values) {
    QStringList labels;
    std::ranges::transform(values, std::back_inserter(labels), choiceLabel);
    return labels;
}

} // namespace

ViewportPane::ViewportPane(ViewportHub& hub, int viewport)
    : m_hub(hub), m_viewport(viewport), m_header(new QWidget), m_canvas(new ViewportCanvas(hub, viewport)) {
    auto* row = new QHBoxLayout(m_header);
    row->setContentsMargins(3, 2, 3, 2);
    row->setSpacing(3);
    m_header->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    const std::vector<AnyProjection>& kinds = AnyProjection::all();
    QStringList kindLabels;
    for (const AnyProjection& projection : kinds)
        kindLabels.append(translated(projection->label()));
    for (const Preset& preset : viewPresets())
        kindLabels.append(translated(preset.label));
    QStringList modes = labelsOf(namesOf(StereoMode{}));
    modes[0] = tr("Mono");
    m_projection = addChooser(tr("Projection"), AnyProjection().kindField().key, kindLabels,
                              [&kinds](ViewCommands view, size_t index) {
                                  index < kinds.size() ? view.setProjection(kinds[index])
                                                       : view.applyPreset(viewPresets().at(index - kinds.size() - 1));
                              });
    m_projection->insertSeparator(int(kinds.size()));
    m_stereo = addChooser(tr("Stereo"), keyOf(&Stereo::mode), modes, [](ViewCommands view, size_t index) {
        view.assign(tr("Stereo"), Overrides().set(&Stereo::mode, StereoMode(index)));
    });
    // As wide as the usual entries need; the long names of stereo modes would crowd the header.
    m_stereo->setMaximumWidth(fontMetrics().averageCharWidth() * 18);
    m_shading = addChooser(tr("Shading"), keyOf(&View::shading), labelsOf(namesOf(Shading{})),
                           [](ViewCommands view, size_t index) {
                               view.assign(tr("Shading"), Overrides().set(&View::shading, Shading(index)));
                           });
    if (const QString obstacle = ViewportCanvas::quadBufferObstacle(); !obstacle.isEmpty()) {
        QStandardItem* item = static_cast<QStandardItemModel*>(m_stereo->model())->item(int(StereoMode::QuadBuffer));
        item->setEnabled(false);
        item->setToolTip(obstacle);
    }
    m_traced = toolButton("traced", tr("Traced light: it bounces, and walls stop it"), [this] {
        m_hub.document.activate(m_viewport);
        ViewCommands(m_hub, m_viewport).toggleTracing();
    });
    m_traced->setObjectName(qt(keyOf(&View::isTraced)));
    m_traced->setCheckable(true);
    row->addWidget(m_traced);
    row->addWidget(menuButton("camera", tr("Standard views, cameras and saved views"),
                              [this](QMenu& menu) { fillViewMenu(menu); }));
    row->addStretch(1);
    m_link = toolButton("link", tr("Share one placement with other linked viewports"), [this] {
        m_hub.edit(tr("Link viewport"), Weight::Arranging,
                   [&](Workspace& workspace) { workspace.toggleLink(m_viewport); });
    });
    m_link->setCheckable(true);
    row->addWidget(m_link);
    row->addWidget(menuButton("split-right", tr("Split, move or close this viewport"),
                              [this](QMenu& menu) { fillPaneMenu(menu); }));

    auto* column = new QVBoxLayout(this);
    column->setSpacing(0);
    column->addWidget(m_header);
    column->addWidget(m_canvas, 1);
    setBare(false);
    setAutoFillBackground(true);
    m_header->setAutoFillBackground(true);
    m_header->setBackgroundRole(QPalette::Window);
    setFocusProxy(m_canvas);
    hub.document.observe(Change::Viewports | Change::ActiveViewport, this, [this] { refresh(); });
    refresh();
}

void ViewportPane::setBare(bool isBare) {
    const int border = isBare ? 0 : 2;
    m_header->setVisible(!isBare);
    layout()->setContentsMargins(border, border, border, border);
}

QComboBox* ViewportPane::addChooser(const QString& name, std::string_view key, const QStringList& labels,
                                    const std::function<void(ViewCommands, size_t)>& choose) {
    auto* box = new QComboBox;
    box->addItems(labels);
    box->setObjectName(qt(key));
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setMaxVisibleItems(24);
    // In a narrow header, the room goes to the words on show.
    const auto fitText = [box] { box->setMinimumWidth(box->fontMetrics().horizontalAdvance(box->currentText()) + 30); };
    connect(box, &QComboBox::currentTextChanged, box, fitText);
    fitText();
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 30);
    static_cast<QBoxLayout*>(m_header->layout())->addWidget(box);
    connect(box, &QComboBox::activated, this, [=, this](int index) {
        m_hub.document.activate(m_viewport);
        choose({m_hub, m_viewport}, size_t(index));
        refresh();
    });
    return box;
}

void ViewportPane::fillViewMenu(QMenu& menu) {
    m_hub.document.activate(m_viewport);
    const auto commands = [this] { return ViewCommands(m_hub, m_viewport); };
    for (size_t side = 0; side < namesOf(StandardView{}).size(); ++side)
        menu.addAction(choiceLabel(nameOf(StandardView(side))), this, [=] { commands().lookFrom(StandardView(side)); });

    menu.addSeparator();
    Texts names;
    for (const PlacedCamera& camera : m_hub.document.stage()->cameras())
        names.push_back(camera.stored.name.empty() ? "#" + std::to_string(names.size()) : camera.stored.name);
    for (size_t index = 0; index < names.size(); ++index)
        menu.addAction(icon("camera"), withoutMnemonics(qt(names[index])), this, [=] {
            commands().assign(tr("Look through camera"), Overrides().set(&Aim::camera, std::to_string(index)));
        });
    for (const NamedView& saved : m_hub.document.workspace().savedViews)
        menu.addAction(icon("camera"), withoutMnemonics(qt(saved.name)), this, [=] { commands().recall(saved); });
}

void ViewportPane::fillPaneMenu(QMenu& menu) {
    m_hub.document.activate(m_viewport);
    const Workspace& workspace = m_hub.document.workspace();
    for (QAction* action : m_hub.viewportActions)
        menu.addAction(action);
    for (QScreen* screen : QGuiApplication::screens())
        menu.addAction(QGuiApplication::screens().size() > 1
                           ? tr("Full Screen on %1").arg(withoutMnemonics(screen->name()))
                           : tr("Full Screen"),
                       this, [this, screen] { emit fullScreenRequested(m_viewport, screen); });
    menu.addSeparator();
    int number = 0;
    for (const auto& [other, state] : workspace.viewports)
        if (++number; other != m_viewport)
            menu.addAction(
                tr("Swap with %1 (%2)").arg(number).arg(withoutMnemonics(choiceLabel(viewportName(state.view)))), this,
                [this, id = other] {
                    m_hub.edit(tr("Swap viewports"), Weight::Arranging,
                               [&](Workspace& edited) { edited.swap(m_viewport, id); });
                });
    menu.addSeparator();
    for (uint32_t model = 0; model < workspace.models.size() && workspace.models.size() > 1; ++model) {
        QAction* action = menu.addAction(
            tr("Show %1").arg(withoutMnemonics(qt(m_hub.document.scenes()[model]->name))), this, [this, model] {
                m_hub.edit(tr("Show model"), Weight::Arranging, [&](Workspace& edited) {
                    if (std::set<uint32_t>& hidden = edited.viewports.at(m_viewport).hiddenModels;
                        hidden.erase(model) == 0)
                        hidden.insert(model);
                });
            });
        action->setCheckable(true);
        action->setChecked(!workspace.viewports.at(m_viewport).hiddenModels.contains(model));
    }
}

void ViewportPane::refresh() {
    const Workspace& workspace = m_hub.document.workspace();
    const auto state = workspace.viewports.find(m_viewport);
    if (state == workspace.viewports.end())
        return;
    const View& view = state->second.view;
    const Preset* preset = presetOf(view, *m_hub.document.stage());
    m_projection->setCurrentText(translated(preset ? preset->label : view.projection->label()));
    m_stereo->setCurrentIndex(int(view.stereo.mode));
    m_shading->setCurrentIndex(int(view.shading));
    m_traced->setChecked(view.isTraced && canBeTraced(view.shading));
    m_link->setChecked(state->second.isLinked);
    m_link->setVisible(workspace.viewports.size() > 1);
    const QPalette::ColorRole border = m_hub.document.activeViewport() == m_viewport && workspace.viewports.size() > 1
                                           ? QPalette::Highlight
                                           : QPalette::Window;
    if (backgroundRole() != border) {
        setBackgroundRole(border);
        setForegroundRole(QPalette::WindowText);
        update();
    }
}

} // namespace oriel
