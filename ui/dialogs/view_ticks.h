#pragma once

#include "core/document/document.h"
#include "core/export/job/export_options.h"

#include <QListWidget>

namespace oriel {

/// A tick for each view that an export could show. With none ticked, it shows the active viewport.
class ViewTicks : public QListWidget {
    Q_OBJECT

public:
    explicit ViewTicks(const Document& document);
    void display(const ViewList& views);

signals:
    void chosen(const oriel::ViewList& views);

private:
    /// Pairs of a word of ViewList and its label.
    using Entries = std::vector<std::pair<std::string, QString>>;

    Entries offered() const;
    void takeTick(const QListWidgetItem* item);

    const Document& m_document;
    Entries m_entries;
};

} // namespace oriel
