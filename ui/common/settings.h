#pragma once

#include "core/raster/gl/device.h"
#include "ui/common/widgets.h"

#include <QByteArray>

namespace oriel {

/// What the window remembers between runs. QSettings is not used to write it, because under Qt 6.4 that can leave
/// half a file on a full disk.
struct Settings {
    Theme theme = Theme::Dark;
    QByteArray geometry;
    QByteArray panels;
    Texts recentFiles; ///< Newest first.
    std::string exportFolder;
    std::optional<Device> device;

    static std::filesystem::path file();
    /// Until there is that file, those that release 0.1 kept in Oriel.conf beside it.
    static Settings stored();
    /// If they cannot be written, the stored ones stay as they were.
    static void change(const std::function<void(Settings&)>& how);
};

} // namespace oriel
