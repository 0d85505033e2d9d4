#include "ui/dialogs/view_ticks.h"

#include "ui/common/widgets.h"
#include "ui/panels/panel_parts.h"

namespace oriel {

ViewTicks::ViewTicks(const Document& document) : m_document(document) {
    setObjectName("views");
    setAccessibleName(tr("Views"));
    setSelectionMode(QAbstractItemView::NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(this, &QListWidget::itemChanged, this, &ViewTicks::takeTick);
}

ViewTicks::Entries ViewTicks::offered() const {
    const Workspace& workspace = m_document.workspace();
    Entries entries;
    const auto offer = [&](const std::string& word, const QString& label) {
        if (std::ranges::count(entries, word, &Entries::value_type::first) == 0)
            entries.emplace_back(word, label);
    };
    // A saved view takes the place of whatever else has its name.
    for (const NamedView& saved : workspace.savedViews)
        offer(saved.name, qt(withoutControls(saved.name)));
    if (!workspace.savedViews.empty())
        offer(nameOf(ViewGroup::Saved), tr("All saved views, later ones too"));
    offer(nameOf(ViewGroup::Active), tr("This viewport"));
    std::rotate(entries.begin(), entries.end() - 1, entries.end());
    if (workspace.viewports.size() > 1) {
        offer(nameOf(ViewGroup::Viewports), tr("Each viewport"));
        offer(nameOf(ViewGroup::Layout), tr("All viewports in one picture"));
    }
    offer(nameOf(ViewGroup::Standard), tr("All six sides"));
    for (const std::string& side : namesOf(StandardView{}))
        offer(side, choiceLabel(side));
    if (!m_document.stage()->cameras().empty())
        offer(nameOf(ViewGroup::Cameras), tr("All of the model's cameras"));
    for (const PlacedCamera& camera : m_document.stage()->cameras())
        if (!camera.stored.name.empty())
            offer(camera.stored.name, tr("Camera %1").arg(qt(withoutControls(camera.stored.name))));
    return entries;
}

void ViewTicks::display(const ViewList& views) {
    const Texts words =
        views.empty() ? Texts{nameOf(ViewGroup::Active)} : views.mended(m_document.workspace().savedViews).entries;
    m_entries = offered();
    for (const std::string& word : words)
        if (std::ranges::count(m_entries, word, &Entries::value_type::first) == 0)
            m_entries.emplace_back(word, qt(withoutControls(word)));
    const QSignalBlocker quiet(this);
    setRowCount(*this, m_entries.size());
    for (size_t row = 0; row < m_entries.size(); ++row) {
        item(int(row))->setText(m_entries[row].second);
        item(int(row))->setCheckState(std::ranges::count(words, m_entries[row].first) > 0 ? Qt::Checked
                                                                                          : Qt::Unchecked);
    }
}

void ViewTicks::takeTick(const QListWidgetItem* changed) {
    const std::string own = m_entries.at(size_t(row(changed))).first;
    Texts others;
    for (size_t index = 0; index < m_entries.size(); ++index)
        if (item(int(index))->checkState() == Qt::Checked)
            others.push_back(m_entries[index].first);
    ViewList views{others};
    std::erase(others, own);
    // The first tick takes the place of the viewport's, which nobody set; and a layout is a picture of its own.
    const bool standsAlone = own == nameOf(ViewGroup::Layout) || ViewList{others}.is(ViewGroup::Layout) ||
                             ViewList{others}.is(ViewGroup::Active);
    if (changed->checkState() == Qt::Checked && standsAlone)
        views.entries = {own};
    emit chosen(views.is(ViewGroup::Active) ? ViewList() : views);
}

} // namespace oriel
