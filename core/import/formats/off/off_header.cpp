#include "core/import/formats/off/off_header.h"

#include "core/import/formats/off/off_values.h"
#include "core/import/limits.h"

#include <cmath>

namespace oriel::off {
namespace {

size_t checkedCount(double count, const std::string& what) {
    if (!(count >= 0 && count < 1e18) || count != std::floor(count))
        throw Error("its header has " + formatNumber(count) + " for the number of " + what);
    limits::check(size_t(count), limits::primitives, what + " according to its header");
    return size_t(count);
}

template <class Next>
void readCounts(Header& header, bool statesDimensions, Next next) {
    constexpr size_t mostDimensions = 1000;
    if (statesDimensions)
        header.dimensions = checkedCount(next(), "dimensions");
    limits::check(header.dimensions, mostDimensions, "dimensions");
    header.vertices = checkedCount(next(), "vertices");
    header.faces = checkedCount(next(), "faces");
}

/// The keyword may be missing, or run into the first count, as throughout the ModelNet collection. Returns whether
/// the number of dimensions follows.
bool readKeyword(TextScanner& scanner, Header& header) {
    const std::string_view word = TextScanner(scanner).word();
    const size_t stem = lowerCase(word).find("off");
    if (stem == std::string::npos && parseNumber(word))
        return false;
    const std::string_view prefix = word.substr(0, stem);
    if (stem == std::string::npos || prefix.find_first_not_of("STCN4nstc") != std::string_view::npos)
        throw Error("it starts with " + inQuotes(word.substr(0, 40)) + ", so it is not an OFF file");
    const auto has = [&](const char* letters) { return prefix.find_first_of(letters) != std::string_view::npos; };
    // In a keyword all in lower case, n stands for N.
    const bool statesDimensions = has("n") && word[stem] == 'O';
    header.hasUvs = has("Ss");
    header.hasColours = has("Cc");
    header.hasNormals = has(statesDimensions ? "N" : "Nn");
    header.isHomogeneous = has("4");
    for (const char letter : word.substr(0, stem + 3))
        scanner.skip(letter);
    return statesDimensions;
}

} // namespace

Header readHeader(std::string_view bytes) try {
    TextScanner scanner(bytes);
    Header header;
    if (!scanner.findWord())
        throw CutOff();
    const bool statesDimensions = readKeyword(scanner, header);
    header.isBinary = lowerCase(TextScanner(scanner).word()) == "binary";
    if (header.isBinary) {
        scanner.nextLine();
        BinaryValues values(bytes.substr(size_t(scanner.position() - bytes.data())));
        readCounts(header, statesDimensions, [&] { return values.integer(); });
        values.integer(); // Edges, which nothing uses.
        header.length = bytes.size() - values.bytesLeft();
        return header;
    }
    bool isAloneOnLine = false;
    readCounts(header, statesDimensions, [&] {
        isAloneOnLine = scanner.atLineEnd();
        return scanner.findWord() ? scanner.number() : throw CutOff();
    });
    // Some programs leave out the number of edges.
    if (isAloneOnLine ? scanner.findWord() : !scanner.atLineEnd())
        scanner.number();
    // Stella's 4OFF has four true dimensions, and counts cells as well.
    if (TextScanner ahead = scanner;
        header.isHomogeneous && !ahead.atLineEnd() && !ahead.word().empty() && ahead.atLineEnd()) {
        header.isHomogeneous = false;
        ++header.dimensions;
        scanner = ahead;
    }
    header.length = size_t(scanner.position() - bytes.data());
    return header;
} catch (const CutOff&) {
    throw Error("it is cut off within its header");
}

} // namespace oriel::off
