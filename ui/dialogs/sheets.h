#pragma once

#include "core/document/document.h"

#include <QCoreApplication>

class QAction;
class QWidget;

namespace oriel {

/// Dialogs that only tell something. They do not block, and delete themselves.
class Sheets {
    Q_DECLARE_TR_FUNCTIONS(Sheets)

public:
    static void showFacts(const Document& document, QWidget* parent);
    static void showShortcuts(const QList<QAction*>& actions, QWidget* parent);
    static void showAbout(QWidget* parent);
};

} // namespace oriel
