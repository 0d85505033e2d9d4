#include "ui/panels/flights_panel.h"

#include "ui/common/widgets.h"
#include "ui/inspector/field_form.h"
#include "ui/panels/panel_parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>

namespace oriel {

FlightsPanel::FlightsPanel(ViewportHub& hub)
    : m_hub(hub), m_player(hub.flightPlayer), m_flights(new QComboBox), m_keys(new QListWidget),
      m_warnings(plainLabel({}, true)) {
    m_keys->setObjectName("flightKeys");
    m_keys->setAccessibleName(tr("Keys"));
    m_keys->setSpacing(2);
    m_keys->setToolTip(tr("Double-click a key to go there; drag it to change the order"));
    m_keys->setDragDropMode(QAbstractItemView::InternalMove);
    m_warnings->setObjectName("flightWarnings");
    m_warnings->setStyleSheet("color: #e5604d");
    m_keyForm = makeForm([this](Flight& flight) {
        const auto row = size_t(m_keys->currentRow());
        return row < flight.keys.size() ? flight.keys[row].fields() : Fields();
    });
    m_flightForm = makeForm([](Flight& flight) { return flight.fields(); });

    auto* top = new QVBoxLayout;
    top->addLayout(makeFlightRow());
    top->addLayout(makeKeyButtons());
    auto* bottom = new QWidget;
    auto* column = new QVBoxLayout(bottom);
    column->setContentsMargins(0, 0, 0, 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_keyForm, m_flightForm, m_warnings})
        column->addWidget(widget);
    layOutPanel(*this, top, *m_keys,
                tr("A flight passes through saved views, its keys. Go to a place and add a key there."), bottom);

    connect(m_keys, &QListWidget::itemSelectionChanged, this, &FlightsPanel::refresh);
    connect(m_keys, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* item) {
        if (const FlightPath* path = m_player.path())
            m_player.seek(path->arrival(size_t(m_keys->row(item))));
    });
    // Later, because a drag of several moves them one by one.
    connect(m_keys->model(), &QAbstractItemModel::rowsMoved, this, &FlightsPanel::followListOrder,
            Qt::QueuedConnection);
    connect(&m_player, &FlightPlayer::reshaped, this, &FlightsPanel::refresh);
    refresh();
}

QLayout* FlightsPanel::makeFlightRow() {
    m_flights->setObjectName("flights");
    m_flights->setAccessibleName(tr("Flight"));
    m_flights->setPlaceholderText(tr("No flight yet"));
    m_flights->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_flights, &QComboBox::activated, this, [this](int index) { m_player.choose(size_t(index)); });
    const auto rename = [this] {
        const QString name =
            QInputDialog::getText(this, tr("Rename Flight"), tr("Name"), QLineEdit::Normal, m_flights->currentText());
        if (const auto flight = m_player.chosen(); flight && !name.isNull())
            m_hub.edit(tr("Rename flight"), Weight::Editing,
                       [&](Workspace& workspace) { workspace.renameFlight(*flight, name.trimmed().toStdString()); });
    };
    const auto remove = [this] {
        m_hub.edit(tr("Delete flight"), Weight::Editing,
                   [&](Workspace& workspace) { eraseRows(workspace.flights, {m_player.chosen().value()}); });
    };
    const auto exportFlight = [this] {
        emit exportWanted(m_hub.document.workspace().flights.at(m_player.chosen().value()).name);
    };
    m_forAFlight = {toolButton("edit", tr("Rename the flight"), rename),
                    toolButton("export", tr("Export the flight…"), exportFlight),
                    toolButton("minus", tr("Delete the flight"), remove)};

    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(m_flights, 1);
    row->addWidget(toolButton("plus", tr("New flight through all saved views"), [this] { addFlight(); }));
    for (QWidget* button : m_forAFlight)
        row->addWidget(button);
    return row;
}

QLayout* FlightsPanel::makeKeyButtons() {
    QToolButton* add =
        toolButton("save-view", tr("Add a key where the camera is (Ctrl+Shift+K)"), [this] { addKeyHere(); });
    add->setText(tr("Add Key"));
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* views = new QMenu(add);
    connect(views, &QMenu::aboutToShow, this, [=, this] { listViews(*views); });
    add->setMenu(views);
    add->setPopupMode(QToolButton::MenuButtonPopup);
    const auto remove = [this] {
        const std::vector<size_t> rows = selectedRowsOf(*m_keys);
        m_keys->clearSelection();
        editFlight(tr("Remove key"), [&](Flight& flight) { eraseRows(flight.keys, rows); });
    };
    return buttonRow(add, *m_keys, {toolButton("minus", tr("Remove the key (Del)"), remove)});
}

FieldForm* FlightsPanel::makeForm(const std::function<Fields(Flight&)>& fieldsOf) {
    const auto chosenFlight = [this] {
        return m_player.chosen() ? m_hub.document.workspace().flights[*m_player.chosen()] : Flight();
    };
    FieldForm::Source source;
    source.read = [=](const FieldForm::Use& use) {
        Flight flight = chosenFlight();
        use(fieldsOf(flight));
    };
    source.write = [=, this](const FieldForm::Use& use, const QString& name, bool continues) {
        m_gesture = continues ? m_gesture : m_hub.document.newGesture();
        if (const auto flight = m_player.chosen())
            m_hub.document.edit(
                name, Weight::Editing, [&](Workspace& workspace) { use(fieldsOf(workspace.flights[*flight])); },
                m_gesture);
    };
    source.usual = [=](const FieldForm::Use& use) {
        Flight fresh{{}, std::vector<FlightKey>(chosenFlight().keys.size())};
        use(fieldsOf(fresh));
    };
    source.inForce = [=, this](const FieldForm::Use& use) {
        Flight timed = chosenFlight();
        const FlightPath* path = m_player.path();
        for (size_t key = 0; path && key + 1 < path->keyCount(); ++key)
            timed.keys[key].seconds = std::round(100 * (path->arrival(key + 1) - path->departure(key))) / 100;
        timed.speed = path ? std::optional(path->speed()) : std::nullopt;
        use(fieldsOf(timed));
    };
    source.scale = [this] {
        return LengthScale{m_hub.document.stage()->metresPerUnit(),
                           m_player.path() ? 10 * m_player.path()->speed() : 1};
    };
    return new FieldForm(source);
}

void FlightsPanel::listViews(QMenu& menu) {
    menu.clear();
    for (const NamedView& saved : m_hub.document.workspace().savedViews)
        menu.addAction(withoutMnemonics(qt(saved.name)), this, [this, name = saved.name] {
            editFlight(tr("Add key"), [&](Flight& flight) { insertKey(flight, name); });
        });
    if (menu.isEmpty())
        menu.addAction(tr("No saved views"))->setEnabled(false);
}

void FlightsPanel::insertKey(Flight& flight, const std::string& view) const {
    if (flight.keys.size() == Flight::mostKeys)
        throw Error(tr("a flight has at most %1 keys").arg(Flight::mostKeys).toStdString());
    const std::vector<size_t> rows = selectedRowsOf(*m_keys);
    flight.keys.insert(rows.empty() ? flight.keys.end() : flight.keys.begin() + std::ptrdiff_t(rows.back() + 1),
                       {view});
}

namespace {

Flight& appendFlight(Workspace& workspace, std::span<const NamedView> views) {
    for (int number = 1;; ++number)
        if (const std::string name = FlightsPanel::tr("Flight %1").arg(number).toStdString();
            std::ranges::count(workspace.flights, name, &Flight::name) == 0)
            return workspace.flights.emplace_back(Flight::through(name, views));
}

} // namespace

void FlightsPanel::editFlight(const QString& name, const std::function<void(Flight&)>& change) {
    m_hub.edit(name, Weight::Editing, [&](Workspace& workspace) {
        change(m_player.chosen() ? workspace.flights[*m_player.chosen()] : appendFlight(workspace, {}));
    });
}

void FlightsPanel::addFlight() {
    m_hub.edit(tr("New flight"), Weight::Editing, [](Workspace& workspace) {
        std::vector<NamedView> places = workspace.savedViews;
        std::erase_if(places, [](const NamedView& saved) { return saved.view.projection->traits().hasScale(); });
        appendFlight(workspace, places);
    });
    m_player.choose(m_hub.document.workspace().flights.size() - 1);
    reveal(*this);
}

std::optional<size_t> FlightsPanel::legOnShow() const {
    const FlightPath* path = m_player.viewport() == m_hub.document.activeViewport() ? m_player.path() : nullptr;
    for (size_t leg = 0; path && leg + 1 < path->keyCount(); ++leg)
        if (m_player.time() > path->departure(leg) && m_player.time() < path->arrival(leg + 1))
            return leg;
    return std::nullopt;
}

void FlightsPanel::addKeyHere() {
    // A key at a moment of the flight divides that leg, and its time.
    const std::optional<size_t> leg = legOnShow();
    const double flown = leg ? m_player.time() - m_player.path()->departure(*leg) : 0;
    const double toFly = leg ? m_player.path()->arrival(*leg + 1) - m_player.time() : 0;
    if (leg)
        m_keys->setCurrentRow(int(*leg), QItemSelectionModel::ClearAndSelect);
    const std::vector<size_t> rows = selectedRowsOf(*m_keys);
    const bool isAdded = m_hub.edit(tr("Add key"), Weight::Editing, [&](Workspace& workspace) {
        const std::string name = workspace.freeViewName(tr("Key").toStdString(), 1);
        workspace.saveView(
            NamedView::of(name, m_hub.pinnedShotOf(m_hub.document.activeViewport()), KeepList::all().entries));
        Flight& flight = m_player.chosen() ? workspace.flights[*m_player.chosen()] : appendFlight(workspace, {});
        insertKey(flight, name);
        if (leg) {
            flight.keys[*leg].seconds = flown;
            flight.keys[*leg + 1].seconds = toFly;
        }
    });
    if (isAdded)
        m_keys->setCurrentRow(rows.empty() ? m_keys->count() - 1 : int(rows.back()) + 1,
                              QItemSelectionModel::ClearAndSelect);
    reveal(*this);
}

void FlightsPanel::followListOrder() {
    editFlight(tr("Reorder keys"), [this](Flight& flight) {
        const std::vector<FlightKey> before = flight.keys;
        for (int row = 0; row < m_keys->count(); ++row)
            flight.keys.at(size_t(row)) = before.at(m_keys->item(row)->data(Qt::UserRole).toUInt());
    });
}

QString FlightsPanel::timingOf(size_t key) const {
    const FlightPath* path = m_player.path();
    if (!path)
        return {};
    const auto seconds = [](double time) { return QString::number(time, 'f', 1); };
    return path->departure(key) > path->arrival(key)
               ? tr("%1 to %2 s").arg(seconds(path->arrival(key)), seconds(path->departure(key)))
               : tr("at %1 s").arg(seconds(path->arrival(key)));
}

void FlightsPanel::refresh() {
    const std::vector<Flight>& flights = m_hub.document.workspace().flights;
    const std::optional<size_t> chosen = m_player.chosen();
    m_flights->clear();
    for (const Flight& flight : flights)
        m_flights->addItem(qt(flight.name));
    m_flights->setCurrentIndex(chosen ? int(*chosen) : -1);
    for (QWidget* button : m_forAFlight)
        button->setEnabled(chosen.has_value());

    const QSignalBlocker quiet(m_keys);
    setRowCount(*m_keys, chosen ? flights[*chosen].keys.size() : 0);
    for (int row = 0; row < m_keys->count(); ++row) {
        // Each item keeps its place among the keys, which outlasts a drag.
        m_keys->item(row)->setData(Qt::UserRole, row);
        m_keys->item(row)->setText(
            QString("%1   %2, %3")
                .arg(QString::number(row + 1), qt(flights[*chosen].keys[size_t(row)].view), timingOf(size_t(row))));
    }
    m_keyForm->setVisible(m_keys->selectedItems().size() == 1);
    m_flightForm->setVisible(m_keys->count() > 1);
    m_keyForm->refresh();
    m_flightForm->refresh();

    Texts warnings = {m_player.problem()};
    if (const FlightPath* path = m_player.path())
        for (const FlightPath::Crossing& crossing :
             std::span(m_player.crossings()).first(std::min<size_t>(m_player.crossings().size(), 3)))
            warnings.push_back(path->describe(crossing));
    QStringList sentences;
    for (const std::string& warning : warnings)
        if (const QString text = inWindowTerms(warning); !text.isEmpty())
            sentences.append(text.left(1).toUpper() + text.mid(1) + ".");
    m_warnings->setText(sentences.join('\n'));
    m_warnings->setVisible(!sentences.isEmpty());
}

} // namespace oriel
