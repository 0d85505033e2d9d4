#include "tests/support/sandbox.h"

#include <QProcess>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <numbers>
#include <sstream>
#include <sys/resource.h>
#include <utility>

namespace oriel::test {

Sandbox::Sandbox() {
    std::filesystem::current_path(m_folder.path().toStdString());
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    std::filesystem::current_path(m_before, ignored);
}

void Sandbox::write(const std::filesystem::path& file, std::string_view bytes) {
    std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

std::string Sandbox::read(const std::filesystem::path& file) {
    return (std::ostringstream() << std::ifstream(file, std::ios::binary).rdbuf()).str();
}

Outcome Sandbox::shell(const std::string& line) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("WAYLAND_DISPLAY");
    environment.insert("PATH", QString::fromStdString(std::filesystem::path(ORIEL_PROGRAM).parent_path()) + ":" +
                                   environment.value("PATH"));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start("bash", {"-c", QString::fromStdString(line)});
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

std::string Sandbox::succeed(const std::string& line) {
    const Outcome outcome = shell(line);
    EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.error;
    return outcome.out;
}

QImage Sandbox::render(const std::string& arguments) {
    std::filesystem::remove("rendered.png");
    succeed("oriel render -o rendered.png " + arguments);
    return load("rendered.png");
}

FileSizeLimit::FileSizeLimit(size_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    m_before = std::exchange(limit.rlim_cur, bytes);
    setrlimit(RLIMIT_FSIZE, &limit);
}

FileSizeLimit::~FileSizeLimit() {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = m_before;
    setrlimit(RLIMIT_FSIZE, &limit);
}

QImage load(const std::string& file) {
    QImage picture(QString::fromStdString(file));
    if (picture.isNull())
        throw std::runtime_error(file + " is not a picture");
    return picture.convertToFormat(QImage::Format_ARGB32);
}

int difference(QRgb one, QRgb other) {
    return std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                     std::abs(qBlue(one) - qBlue(other)), std::abs(qAlpha(one) - qAlpha(other))});
}

double shareDiffering(const QImage& one, const QImage& other, int tolerance) {
    if (one.size() != other.size())
        return 1;
    int count = 0;
    for (int y = 0; y < one.height(); ++y)
        for (int x = 0; x < one.width(); ++x)
            count += difference(one.pixel(x, y), other.pixel(x, y)) > tolerance ? 1 : 0;
    return double(count) / one.width() / one.height();
}

QRect boundsOf(const QImage& picture, QRgb colour) {
    QRect bounds;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (difference(picture.pixel(x, y), colour) < 12)
                bounds |= QRect(x, y, 1, 1);
    return bounds;
}

size_t addFloats(Json& document, const std::vector<float>& values, const std::string& type) {
    const std::string bytes = bytesOf(values);
    const size_t width = type == "SCALAR" ? 1 : size_t(type.back() - '0');
    document["buffers"].push_back(
        {{"byteLength", bytes.size()},
         {"uri", "data:application/octet-stream;base64," + QByteArray::fromStdString(bytes).toBase64().toStdString()}});
    document["bufferViews"].push_back({{"buffer", document["buffers"].size() - 1}, {"byteLength", bytes.size()}});
    document["accessors"].push_back({{"bufferView", document["bufferViews"].size() - 1},
                                     {"componentType", 5126},
                                     {"count", values.size() / width},
                                     {"type", type}});
    return document["accessors"].size() - 1;
}

std::string squareGltf(const Json& patch) {
    Json document =
        parseJson(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "name": "square"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}}]})");
    addFloats(document, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, "VEC3");
    addFloats(document, {0, 1, 1, 1, 0, 0, 1, 0}, "VEC2");
    document.merge_patch(patch);
    return jsonText(document);
}

std::string squaresGltf(const std::vector<std::pair<std::string, double>>& nodes) {
    Json patch = {{"nodes", Json::array()}};
    for (const auto& [name, x] : nodes) {
        patch["scenes"][0]["nodes"].push_back(patch["nodes"].size());
        patch["nodes"].push_back({{"mesh", 0}, {"name", name}, {"translation", {x, 0, 0}}});
    }
    return squareGltf(patch);
}

std::string morphingGltf() {
    Json document = parseJson(squareGltf());
    document["meshes"][0]["primitives"][0]["targets"][0]["POSITION"] =
        addFloats(document, {9, 0, 0, 9, 0, 0, 9, 0, 0, 9, 0, 0}, "VEC3");
    const Json sampler = {{"input", addFloats(document, {0, 9}, "SCALAR")},
                          {"output", addFloats(document, {0, 1}, "SCALAR")}};
    document["animations"][0] = {
        {"samplers", Json::array({sampler})},
        {"channels", parseJson(R"([{"sampler": 0, "target": {"node": 0, "path": "weights"}}])")}};
    return jsonText(document);
}

std::string sphereObj(double radius, int rings) {
    std::ostringstream text;
    const int sides = 2 * rings;
    for (int ring = 0; ring <= rings; ++ring)
        for (int side = 0; side < sides; ++side) {
            const double down = std::numbers::pi * ring / rings;
            const double around = std::numbers::pi * side / rings;
            const double across = ring % rings == 0 ? 0 : radius * std::sin(down);
            text << "v " << across * std::sin(around) + 0.0 << ' ' << radius * std::cos(down) << ' '
                 << across * std::cos(around) + 0.0 << '\n';
        }
    for (int corner = 0; corner < rings * sides; ++corner) {
        const int next = corner - corner % sides + (corner + 1) % sides;
        text << "f " << corner + 1 << ' ' << corner + sides + 1 << ' ' << next + sides + 1 << ' ' << next + 1 << '\n';
    }
    return text.str();
}

} // namespace oriel::test
