#include "core/import/formats/ply_header.h"

#include "core/import/formats/text_scanner.h"
#include "core/import/limits.h"

namespace oriel::ply {
namespace {

Type typeNamed(const std::string& name, const TextScanner& scanner) {
    constexpr std::array<std::string_view, 16> names = {"char",  "uchar",  "short",   "ushort", "int",   "uint",
                                                        "float", "double", "int8",    "uint8",  "int16", "uint16",
                                                        "int32", "uint32", "float32", "float64"};
    const auto* found = std::ranges::find(names, name);
    if (found == names.end())
        scanner.fail(inQuotes(name) + " is not a PLY type");
    return Type((found - names.begin()) % 8);
}

Property readProperty(TextScanner& scanner) {
    Property property;
    std::string type = lowerCase(scanner.word());
    if (type == "list") {
        property.countType = typeNamed(lowerCase(scanner.word()), scanner);
        type = lowerCase(scanner.word());
    }
    property.type = typeNamed(type, scanner);
    property.name = lowerCase(scanner.word());
    return property;
}

Encoding readEncoding(TextScanner& scanner) {
    const std::string name = lowerCase(scanner.word());
    if (name != "ascii" && name != "binary_little_endian" && name != "binary_big_endian")
        scanner.fail(inQuotes(name) + " is not a PLY format");
    return name == "ascii" ? Encoding::Ascii
                           : (name == "binary_big_endian" ? Encoding::BigEndian : Encoding::LittleEndian);
}

} // namespace

size_t Element::find(std::initializer_list<std::string_view> names) const {
    const auto isNamed = [&](const Property& property) { return std::ranges::count(names, property.name) > 0; };
    return size_t(std::ranges::find_if(properties, isNamed) - properties.begin());
}

Header readHeader(std::string_view bytes) {
    TextScanner scanner(bytes);
    if (!scanner.findWord() || lowerCase(scanner.word()) != "ply")
        throw Error("it does not start with 'ply', so it is not a PLY file");
    Header header;
    for (scanner.nextLine(); scanner.findWord(); scanner.nextLine()) {
        const std::string keyword = lowerCase(scanner.word());
        if (keyword == "format") {
            header.encoding = readEncoding(scanner);
        } else if (keyword == "element") {
            const std::string name = lowerCase(scanner.word());
            const double count = scanner.number();
            if (!(count >= 0 && count < 1e18) || count != std::floor(count))
                scanner.fail("the number of " + inQuotes(name) + " elements is not a count");
            limits::check(size_t(count), limits::primitives, inQuotes(name) + " elements according to its header");
            header.elements.push_back({name, size_t(count), {}});
        } else if (keyword == "property" && !header.elements.empty()) {
            header.elements.back().properties.push_back(readProperty(scanner));
        } else if (keyword == "comment" && lowerCase(scanner.word()) == "texturefile") {
            header.textureFiles.emplace_back(scanner.restOfLine());
        } else if (keyword == "end_header") {
            scanner.nextLine();
            header.length = size_t(scanner.position() - bytes.data());
            return header;
        } else if (keyword.find("element") != std::string::npos || keyword.find("property") != std::string::npos) {
            // Other stray lines are remarks, but without this one the data would be misread.
            scanner.fail(inQuotes(keyword) + " has a stray character, or is out of place");
        }
    }
    throw Error("its header has no 'end_header'; the file is cut off or damaged");
}

} // namespace oriel::ply
