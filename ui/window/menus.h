#pragma once

namespace oriel {

class MainWindow;

/// Gives the window its menus and its toolbar.
void buildMenus(MainWindow& window);
/// Those in the middle of the bar; `buildMenus` calls it.
void buildJobMenus(MainWindow& window);

} // namespace oriel
