#include "ui/common/settings.h"

#include "core/base/error.h"
#include "core/base/file_bytes.h"
#include "core/base/output_file.h"
#include "core/params/field_json.h"

#include <QFile>
#include <QSettings>
#include <QStandardPaths>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace oriel {
namespace {

constexpr int settingsVersion = 1;

Theme themeNumbered(int number) {
    return Theme(std::clamp(number, int(Theme::System), int(Theme::Dark)));
}

Settings ofFirstRelease() {
    const QSettings old(qt((Settings::file().parent_path() / "Oriel.conf").string()), QSettings::IniFormat);
    Settings settings{themeNumbered(old.value("theme", int(Theme::Dark)).toInt()), old.value("geometry").toByteArray(),
                      old.value("panels").toByteArray()};
    for (const QString& file : old.value("recentFiles").toStringList())
        settings.recentFiles.push_back(file.toStdString());
    settings.exportFolder = old.value("exportFolder").toString().toStdString();
    return settings;
}

/// Null when there is none, or it is damaged.
Json storedJson() {
    try {
        Json json = withBytesDecoded(parseJson(readFile(Settings::file(), 1)));
        return json.is_object() ? json : Json();
    } catch (const std::exception&) {
        return {};
    }
}

} // namespace

std::filesystem::path Settings::file() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation).toStdString() +
           "/Oriel/settings.json";
}

Settings Settings::stored() {
    const Json json = storedJson();
    if (json.is_null())
        return ofFirstRelease();
    const auto bytesOf = [&](const char* key) {
        return QByteArray::fromBase64(QByteArray::fromStdString(json.value(key, "")));
    };
    try {
        return {themeNumbered(json.value("theme", int(Theme::Dark))),
                bytesOf("geometry"),
                bytesOf("panels"),
                json.value("recentFiles", Texts()),
                json.value("exportFolder", ""),
                Device::parse(json.value("device", ""))};
    } catch (const Json::exception&) {
        return {};
    }
}

void Settings::change(const std::function<void(Settings&)>& how) {
    Settings settings = stored();
    how(settings);
    Json json = storedJson(); // Keys of a later release stay.
    json.update({{"version", settingsVersion},
                 {"theme", int(settings.theme)},
                 {"geometry", settings.geometry.toBase64().toStdString()},
                 {"panels", settings.panels.toBase64().toStdString()},
                 {"recentFiles", settings.recentFiles},
                 {"exportFolder", settings.exportFolder},
                 {"device", settings.device ? settings.device->text() : "auto"}});
    try {
        writeFile(file(), jsonText(withBytesEncoded(json)) + "\n");
    } catch (const FileError& error) {
        qWarning("%s", error.what());
    }
}

} // namespace oriel
