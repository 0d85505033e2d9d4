#pragma once

#include "core/params/field_json.h"

#include <QImage>
#include <QTemporaryDir>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace oriel::test {

using testing::HasSubstr;

struct Outcome {
    int status = -1;
    std::string out;
    std::string error;
};

/// A test that works in a fresh folder of its own.
class Sandbox : public testing::Test {
protected:
    Sandbox();
    ~Sandbox() override;

    static void write(const std::filesystem::path& file, std::string_view bytes);
    static std::string read(const std::filesystem::path& file);
    /// A shell line, in which `oriel` is the program under test. It gets no display.
    static Outcome shell(const std::string& line);
    /// Its output; the test fails if the line does.
    static std::string succeed(const std::string& line);
    static QImage render(const std::string& arguments);
    static Json info(const std::string& arguments) { return parseJson(succeed("oriel info --json " + arguments)); }

private:
    QTemporaryDir m_folder;
    std::filesystem::path m_before = std::filesystem::current_path();
};

/// While it lives, this process cannot make a file longer than this, as on a disk that is full.
class FileSizeLimit {
public:
    explicit FileSizeLimit(size_t bytes);
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit();

private:
    size_t m_before;
};

QImage load(const std::string& file);
/// The largest difference of any channel.
int difference(QRgb one, QRgb other);
/// The share of pixels that differ by more than `tolerance`.
double shareDiffering(const QImage& one, const QImage& other, int tolerance);
/// Of the pixels that are close to a colour.
QRect boundsOf(const QImage& picture, QRgb colour);

/// A glTF document with one unit square in the xy plane as mesh 0, after merging `patch` into it.
std::string squareGltf(const Json& patch = Json::object());
/// Appends a buffer, a view and an accessor of floats, and returns the accessor's index.
size_t addFloats(Json& document, const std::vector<float>& values, const std::string& type);
/// A glTF document with the unit square at each x, under these names.
std::string squaresGltf(const std::vector<std::pair<std::string, double>>& nodes);
/// The unit square, which a clip of 9 s morphs from x = 0 to x = 9.
std::string morphingGltf();
std::string sphereObj(double radius, int rings);

template <class T>
std::string bytesOf(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

} // namespace oriel::test
