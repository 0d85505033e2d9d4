#include "core/workspace/scene_file.h"

#include "core/base/error.h"
#include "core/base/file_bytes.h"
#include "core/base/glib_pointers.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/workspace/scene_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace oriel {
namespace {

namespace fs = std::filesystem;

constexpr size_t mostSceneMegabytes = 64;

std::string digestOf(std::string_view bytes) {
    return GlibText(g_compute_checksum_for_data(G_CHECKSUM_SHA256, reinterpret_cast<const guchar*>(bytes.data()),
                                                bytes.size()))
        .get();
}

fs::path folderOf(const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file)).parent_path();
}

} // namespace

bool isSceneFile(const fs::path& file) {
    return lowerCase(file.extension().string()) == ".oriel";
}

SceneFile readSceneFile(const fs::path& file) {
    try {
        const Bytes bytes(readFile(file, mostSceneMegabytes));
        SceneFile scene = sceneFromJson(withBytesDecoded(parseJson(plainText(bytes).view)), folderOf(file));
        scene.digest = digestOf(bytes.view);
        return scene;
    } catch (const FieldError& error) {
        throw FileError(file, inQuotes(error.key()) + " " + error.cause());
    } catch (const Json::exception& error) {
        throw FileError(file, "it is not a valid scene: " + causeOf(error));
    } catch (const std::exception& error) {
        throw FileError(file, messageOf(error));
    }
}

std::string writeSceneFile(const fs::path& file, SceneFile scene) {
    OutputFile output(file);
    const std::string text = jsonText(withBytesEncoded(sceneJson(std::move(scene), folderOf(file)))) + "\n";
    if (text.size() > mostSceneMegabytes << 20)
        throw FileError(file, "it would be larger than the limit of " + std::to_string(mostSceneMegabytes) + " MB");
    output.append(text);
    output.commit();
    removeAbandonedDrafts(file);
    return digestOf(text);
}

void checkUnchanged(const fs::path& file, const std::string& digest) {
    try {
        if (std::error_code absent; !fs::exists(file, absent) || digestOf(readFile(file, mostSceneMegabytes)) == digest)
            return;
    } catch (const Error&) {
        throw ChangedOnDisk(file); // It could be read before.
    }
    throw ChangedOnDisk(file);
}

} // namespace oriel
