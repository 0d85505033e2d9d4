#pragma once

#include "core/document/document.h"

#include <QCoreApplication>

class QAction;
class QWidget;

namespace oriel {

/// Dialogs that only tell something. They do not block, and delete themselves.
class InfoDialogs {
    Q_DECLARE_TR_FUNCTIONS(InfoDialogs)

public:
    static void showFacts(const Document& document, QWidget* parent);
    static void showShortcuts(const QList<QAction*>& actions, QWidget* parent);
    static void showAbout(const QString& renderer, QWidget* parent);
};

} // namespace oriel
