// Fuzzes the reader of the ending that ORIEL_FUZZ_ENDING names. Without that, it lists each reader's endings on a line.
#include "core/import/formats/readers.h"

#include "core/base/text.h"
#include "core/import/formats/zip/unpack.h"
#include "core/import/validate.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>

namespace oriel::fuzz {
namespace {

namespace fs = std::filesystem;

const Texts pictureEndings = {"dds", "tif"};

std::string chosenEnding;

void listReaders() {
    std::map<ModelReader, Texts> endings;
    for (const auto& [ending, reader] : readersByEnding())
        endings[reader].push_back(ending);
    for (const auto& [reader, itsOwn] : endings)
        std::cout << joined(itsOwn, " ") << '\n';
    std::cout << "zip\n" << joined(pictureEndings, "\n") << std::endl;
}

/// Some readers open the file themselves. It lies alone, so that no search for textures finds anything.
fs::path written(std::string_view bytes) {
    fs::path file = fs::absolute("input") / chosenEnding / ("model." + chosenEnding);
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

/// Or nearly every change to an E57 file would be refused at its page's CRC-32C.
std::string withPageChecksums(std::string bytes) {
    for (size_t page = 0; page + 1024 <= bytes.size(); page += 1024) {
        uint32_t sum = ~0U;
        for (size_t index = page; index < page + 1020; ++index) {
            sum ^= uint8_t(bytes[index]);
            for (int bit = 0; bit < 8; ++bit)
                sum = sum >> 1 ^ (sum & 1) * 0x82F63B78;
        }
        for (size_t byte = 0; byte < 4; ++byte)
            bytes[page + 1020 + byte] = char(~sum >> (24 - 8 * byte));
    }
    return bytes;
}

/// `bytes` are in libFuzzer's own buffer, past whose end the sanitizer allows no read.
void read(std::string_view bytes) {
    if (std::ranges::count(pictureEndings, chosenEnding) > 0) {
        decodeImage(bytes);
        return;
    }
    const fs::path file = written(bytes);
    if (chosenEnding == "zip") {
        const fs::path folder = file.parent_path() / "unpacked";
        fs::remove_all(folder);
        zip::unpack({file}, folder, {});
        return;
    }
    SceneBuilder builder(file, {});
    readersByEnding().at(chosenEnding)(
        chosenEnding == "e57" ? Bytes(withPageChecksums(std::string(bytes))) : Bytes(bytes, nullptr), builder);
    validate(builder.finish());
}

} // namespace
} // namespace oriel::fuzz

extern "C" int LLVMFuzzerInitialize(int*, char***) {
    const char* ending = std::getenv("ORIEL_FUZZ_ENDING");
    if (!ending) {
        oriel::fuzz::listReaders();
        std::exit(0);
    }
    oriel::fuzz::chosenEnding = ending;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        if (size > 0) // An empty file reaches no reader.
            oriel::fuzz::read({reinterpret_cast<const char*>(data), size});
    } catch (const oriel::Error&) {
        return 0; // A refusal is a right answer.
    }
    return 0;
}
