#pragma once

#include "core/document/document.h"

#include <QCoreApplication>

class QAction;
class QWidget;

namespace oriel {

/// Asks before an export that would lack a model; true at once when all have been read.
bool confirmMissingModels(const Document& document, QWidget* parent);

/// Dialogs that only tell something. They do not block, and delete themselves.
class InfoDialogs {
    Q_DECLARE_TR_FUNCTIONS(InfoDialogs)

public:
    static void showFacts(const Document& document, QWidget* parent);
    static void showShortcuts(const QList<QAction*>& actions, QWidget* parent);
    static void showAbout(const QString& renderer, QWidget* parent);
};

} // namespace oriel
