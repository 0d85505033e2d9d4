#include "core/export/sheet/pdf_layers.h"

#include <algorithm>
#include <map>

// A layer is an optional content group (ISO 32000-1, 8.11). A form names its group in its dictionary, and the catalogue
// lists them all. So the objects are copied with those entries added, and the table of their offsets is made anew.
namespace oriel {
namespace {

constexpr size_t offsetEntryBytes = 20;

size_t wholeNumberAt(std::string_view pdf, size_t start) {
    return std::stoull(std::string(pdf.substr(start, offsetEntryBytes)));
}

std::string referenceToObject(size_t number) {
    return std::to_string(number) + " 0 R";
}

struct PdfObjects {
    std::vector<std::string_view> byNumber; ///< There is no object 0.
    std::string_view trailer;

    explicit PdfObjects(std::string_view pdf) {
        const size_t ending = pdf.rfind("startxref");
        const size_t table = wholeNumberAt(pdf, ending + 9);
        const size_t count = wholeNumberAt(pdf, table + std::string_view("xref\n0").size());
        const size_t entries = pdf.find('\n', table + 5) + 1;
        std::map<size_t, size_t> numbersByOffset = {{table, 0}};
        for (size_t number = 1; number < count; ++number)
            numbersByOffset[wholeNumberAt(pdf, entries + number * offsetEntryBytes)] = number;
        byNumber.resize(count);
        for (auto object = numbersByOffset.begin(); object->first != table; ++object)
            if (object->first > 0)
                byNumber[object->second] = pdf.substr(object->first, std::next(object)->first - object->first);
        const size_t tableEnd = entries + count * offsetEntryBytes;
        trailer = pdf.substr(tableEnd, ending - tableEnd);
    }

    /// Whether an object's dictionary starts with entries that include this one.
    bool says(size_t number, std::string_view entry) const {
        const std::string_view object = byNumber[number];
        return object.substr(0, object.find_first_of("([>")).find(entry) != std::string_view::npos;
    }
};

} // namespace

void writeWithLayers(std::string_view pdf, const Texts& layers, OutputFile& file) {
    PdfObjects objects(pdf);
    const size_t count = objects.byNumber.size();
    Texts groups;
    std::string list;
    for (const std::string& layer : layers)
        if (std::ranges::count(groups, layer) == 0) {
            list += referenceToObject(count + groups.size()) + " ";
            groups.push_back(layer);
        }

    std::map<size_t, std::string> additions;
    size_t forms = 0;
    for (size_t number = 1; number < count; ++number)
        if (objects.says(number, "/Type /Catalog"))
            additions[number] =
                " /OCProperties << /OCGs [ " + list + "] /D << /BaseState /ON /Order [ " + list + "] >> >>";
        else if (objects.says(number, "/Subtype /Form") && forms++ < layers.size())
            additions[number] =
                " /OC " +
                referenceToObject(count + size_t(std::ranges::find(groups, layers[forms - 1]) - groups.begin()));
    // A coloured glyph may be a form too, and there is then no telling which are the layers.
    if (forms != layers.size() || layers.empty())
        return file.append(pdf);

    size_t written = 0;
    std::string table = "xref\n0 " + std::to_string(count + groups.size()) + "\n0000000000 65535 f \n";
    const auto append = [&](std::string_view bytes) {
        file.append(bytes);
        written += bytes.size();
    };
    const auto startObject = [&](bool isUsed) {
        const std::string offset = std::to_string(isUsed ? written : 0);
        table += std::string(10 - offset.size(), '0') + offset + (isUsed ? " 00000 n \n" : " 00000 f \n");
    };
    append("%PDF-1.5\n%\xb5\xed\xae\xfb\n");
    for (size_t number = 1; number < count; ++number) {
        const std::string_view object = objects.byNumber[number];
        const size_t inside = additions.contains(number) ? object.find("<<") + 2 : 0;
        startObject(!object.empty());
        append(object.substr(0, inside));
        append(additions[number]);
        append(object.substr(inside));
    }
    for (size_t group = 0; group < groups.size(); ++group) {
        startObject(true);
        append(std::to_string(count + group) + " 0 obj\n<< /Type /OCG /Name (" + groups[group] + ") >>\nendobj\n");
    }
    file.append(table +
                replaced(std::string(objects.trailer), "/Size " + std::to_string(count),
                         "/Size " + std::to_string(count + groups.size())) +
                "startxref\n" + std::to_string(written) + "\n%%EOF\n");
}

} // namespace oriel
