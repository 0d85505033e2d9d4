#include "ui/dialogs/export_settings.h"

#include "ui/common/widgets.h"
#include "ui/dialogs/view_ticks.h"
#include "ui/viewport/map_commands.h"
#include "ui/viewport/view_commands.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QStandardItemModel>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace oriel {

ExportSettings::ExportSettings(ViewportHub& hub, ExportChoices& choices)
    : m_hub(hub), m_choices(choices), m_productRow(new QWidget), m_products(new QButtonGroup(this)),
      m_presets(new QComboBox), m_views(new ViewTicks(hub.document)) {
    makeProductRow();
    listPresets();

    auto* tabs = new QTabWidget;
    const auto addPage = [&](QWidget* page, const QString& title) {
        auto* scroller = new QScrollArea;
        scroller->setWidgetResizable(true);
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setFocusPolicy(Qt::NoFocus);
        scroller->setWidget(page);
        page->setAutoFillBackground(false);
        scroller->viewport()->setAutoFillBackground(false);
        tabs->addTab(scroller, title);
    };
    addPage(makePicturePage(), tr("Picture"));
    addPage(makeViewsPage(), tr("Views and Motion"));
    addPage(makeForm(&ExportChoices::sheetFields), tr("Sheet"));
    addPage(makeForm(&ExportChoices::fileFields), tr("Files"));
    addPage(makeForm(&ExportChoices::mapFields), tr("Map"));
    connect(m_products, &QButtonGroup::idClicked, tabs, [tabs, mapPage = tabs->count() - 1](int index) {
        if (Product(index) == Product::Map || tabs->currentIndex() == mapPage)
            tabs->setCurrentIndex(Product(index) == Product::Map ? mapPage : 0);
    });
    tabs->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    setMinimumWidth(std::max(fontMetrics().averageCharWidth() * 54, tabs->tabBar()->sizeHint().width() + 4));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(m_presets);
    column->addWidget(tabs);

    hub.document.observe(
        Change::Models | Change::Viewports | Change::ActiveViewport | Change::SavedViews | Change::Marks, this, [this] {
            if (m_choices.followDocument(m_isSteering))
                emit swapped();
            if (isVisible())
                refresh();
        });
    refresh();
}

void ExportSettings::makeProductRow() {
    auto* row = new QHBoxLayout(m_productRow);
    row->setContentsMargins(0, 0, 0, 0);
    const QStringList icons = {"picture", "panorama", "cupola", "print", "film", "map"};
    const QStringList names = {tr("Picture"), tr("Panorama"), tr("Dome"), tr("Print to Scale"), tr("Film"), tr("Map")};
    for (int index = 0; index < names.size(); ++index) {
        QToolButton* button = toolButton(icons[index], names[index]);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setIconSize({24, 24});
        button->setCheckable(true);
        button->setAutoRaise(false);
        button->setStyleSheet("QToolButton:checked { background: rgba(53, 116, 196, 70); border: 2px solid "
                              "palette(highlight); border-radius: 3px; }");
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        m_products->addButton(button, index);
        row->addWidget(button);
    }
    connect(m_products, &QButtonGroup::idClicked, this, [this](int index) { startMaking(Product(index)); });
}

void ExportSettings::listPresets() {
    m_presets->setObjectName("preset");
    m_presets->setAccessibleName(tr("Preset"));
    const auto* rows = qobject_cast<QStandardItemModel*>(m_presets->model());
    const std::vector<ExportPreset>& presets = exportPresets();
    for (size_t index = 0; index < presets.size(); ++index) {
        if (index == 0 || presets[index].product != presets[index - 1].product) {
            const QAbstractButton* product = m_products->button(int(presets[index].product));
            m_presets->addItem(product->icon(), product->text());
            QStandardItem* heading = rows->item(m_presets->count() - 1);
            QFont bold = font();
            bold.setBold(true);
            heading->setFont(bold);
            heading->setEnabled(false);
        }
        m_presets->addItem(tr(presets[index].label), int(index));
    }
    m_presets->setMaxVisibleItems(m_presets->count());
    connect(m_presets, &QComboBox::activated, this,
            [this](int row) { applyPreset(m_presets->itemData(row).toUInt()); });
}

/// A light field is made for one display or one sheet of lenses, which is the viewport's to know.
QWidget* ExportSettings::makePicturePage() {
    const auto mediumOf = [](View& view) {
        Fields fields = view.stereoFields();
        std::erase_if(fields, [&](const Field& field) {
            const LightField& own = view.stereo.lightField;
            return !field.applies() || (field.member != &own.quilt && field.member != &own.lensesPerInch);
        });
        return fields;
    };
    const auto read = [=, this](const FieldForm::Use& use) {
        View view = m_hub.viewOf(m_hub.document.activeViewport());
        use(mediumOf(view));
    };
    const auto write = [=, this](const FieldForm::Use& use, const QString& name, bool continues) {
        const int viewport = m_hub.document.activeViewport();
        View view = m_hub.viewOf(viewport);
        use(mediumOf(view));
        m_gesture = continues ? m_gesture : m_hub.document.newGesture();
        m_hub.document.edit(
            name, Weight::Arranging, [&](Workspace& workspace) { workspace.setView(viewport, view); }, m_gesture);
    };
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(9, 9, 3, 9);
    column->setSpacing(0);
    for (FieldForm* form :
         {m_forms.emplace_back(new FieldForm({read, write})), makeForm(&ExportChoices::pictureFields)}) {
        form->layout()->setContentsMargins(0, 0, 0, form == m_forms.back() ? 0 : 3);
        column->addWidget(form);
    }
    column->addStretch();
    return page;
}

QWidget* ExportSettings::makeViewsPage() {
    connect(
        m_views, &ViewTicks::chosen, this,
        [this](const ViewList& views) {
            changeChoices([&] {
                m_choices.chooseViews(views);
                return nullptr;
            });
        },
        Qt::QueuedConnection);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    m_views->setMinimumHeight(5 * fontMetrics().lineSpacing());
    column->addWidget(m_views, 1);
    column->addWidget(makeForm(&ExportChoices::motionFields));
    m_forms.back()->layout()->setContentsMargins(0, 0, 0, 0);
    return page;
}

FieldForm* ExportSettings::makeForm(Fields (ExportChoices::*fields)()) {
    const auto read = [=, this](const FieldForm::Use& use) { use((m_choices.*fields)()); };
    const auto write = [=, this](const FieldForm::Use& use, const QString&, bool) {
        changeChoices([&] {
            m_choices.edit([&] { read(use); });
            return nullptr;
        });
    };
    const auto usual = [this](const FieldForm::Use& use) { use(ExportChoices(m_hub.document).fields()); };
    auto* form = new FieldForm({read, write, usual, [this](const FieldForm::Use& use) { use(m_inForce.fields()); }});
    form->layout()->setContentsMargins(9, 9, 3, 9);
    return m_forms.emplace_back(form);
}

void ExportSettings::showInForce(const ExportOptions& options) {
    m_inForce = options;
    refreshForms();
}

void ExportSettings::refreshForms() {
    std::ranges::for_each(m_forms, &FieldForm::refresh);
}

void ExportSettings::choose(Product product) {
    m_products->button(int(product))->click();
}

void ExportSettings::startMaking(Product product) {
    if (product == m_choices.product())
        return;
    changeChoices([&]() -> const Preset* {
        static const Preset flat{"perspective", "Perspective", {{"projection", "perspective"}}};
        const size_t preset = m_choices.chooseProduct(product);
        // A film of a panorama that becomes a still one keeps its own lens.
        if (m_choices.product() == product)
            return nullptr;
        return product == Product::Picture ? &flat : exportPresets().at(preset).view;
    });
}

void ExportSettings::applyPreset(size_t index) {
    changeChoices([&] {
        m_choices.choosePreset(index);
        return exportPresets().at(index).view;
    });
}

bool ExportSettings::mayChangeViewport() {
    return !m_hub.beforeAudience.contains(m_hub.document.activeViewport()) ||
           confirm(this, tr("This changes the viewport that the running show is showing. Change it?"));
}

void ExportSettings::changeChoices(const std::function<const Preset*()>& change) {
    const auto isMap = [this] { return m_choices.product() == Product::Map && m_choices.options().views.empty(); };
    const bool wasMap = isMap();
    const auto restore = m_choices.restorer();
    const Preset* preset = change();
    const bool changesViewport =
        (preset && !m_choices.viewportShows(*preset)) || m_choices.needsParallelViewport() || (isMap() && !wasMap);
    if (changesViewport && !mayChangeViewport()) {
        restore();
    } else {
        const QScopedValueRollback steering(m_isSteering, true);
        ViewCommands viewport(m_hub, m_hub.document.activeViewport());
        if (preset)
            viewport.applyPreset(*preset);
        if (m_choices.needsParallelViewport())
            viewport.showAsPlate();
        if (isMap())
            MapCommands(m_hub, m_hub.document.activeViewport()).showPlan();
    }
    refresh();
}

void ExportSettings::refresh() {
    const std::optional<size_t> preset = m_choices.preset();
    const int row = preset ? m_presets->findData(int(*preset)) : -1;
    m_presets->setPlaceholderText(preset ? tr("%1, changed").arg(m_presets->itemText(row)) : tr("Choose a preset"));
    m_presets->setCurrentIndex(m_choices.hasLeftPreset() ? -1 : row);
    m_presets->update();
    m_products->button(int(m_choices.product()))->setChecked(true);
    m_views->display(m_choices.options().views);
    m_views->setVisible(m_choices.options().film.flight.empty()); // A flight has its own.
    refreshForms();
    emit changed();
}

} // namespace oriel
