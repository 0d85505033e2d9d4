#include "core/import/formats/readers.h"

#include "core/import/validate.h"

/// The first byte chooses the reader.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace oriel;
    if (size < 2)
        return 0;
    try {
        SceneBuilder builder("/nowhere/at/all/model", {});
        std::array{readObj, readPly, readStl}.at(data[0] % 3)(Bytes(std::string(data + 1, data + size)), builder);
        validate(builder.finish());
    } catch (const Error&) {
        return 0; // A refusal is a right answer.
    }
    return 0;
}
