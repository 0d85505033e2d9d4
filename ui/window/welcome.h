#pragma once

#include "ui/window/document_files.h"

#include <QWidget>

namespace oriel {

/// What an empty window shows.
class Welcome : public QWidget {
    Q_OBJECT

public:
    explicit Welcome(DocumentFiles& files);

protected:
    void showEvent(QShowEvent* event) override;

private:
    DocumentFiles& m_files;
    QWidget* m_recent;
};

} // namespace oriel
