#pragma once

namespace oriel {

class MainWindow;

/// Gives the window its menus and its toolbar.
void buildMenus(MainWindow& window);

} // namespace oriel
