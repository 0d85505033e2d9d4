#include "ui/common/gl_worker.h"

#include <QStandardPaths>
#include <QTemporaryDir>
#include <gtest/gtest.h>

int main(int count, char** arguments) {
    // Keeps the user's settings and recovery files out of it.
    const QTemporaryDir home;
    // But not the driver's cache of shaders, which spares every suite many seconds.
    qputenv("MESA_SHADER_CACHE_DIR", QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toUtf8());
    for (const char* variable : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    oriel::configureOpenGl(false);
    testing::InitGoogleTest(&count, arguments);
    return RUN_ALL_TESTS();
}
