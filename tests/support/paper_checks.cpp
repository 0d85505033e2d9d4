#include "tests/support/paper_checks.h"

#include "tests/support/blocks.h"

#include <QRegularExpression>

#include <algorithm>

namespace oriel::test {

QImage PaperChecks::printed(const std::string& file, double pixelsPerMillimetre, int page) {
    const std::string dpi = formatNumber(25.4 * pixelsPerMillimetre, 9);
    const std::string number = std::to_string(page);
    if (file.ends_with(".pdf"))
        succeed("pdftoppm -r " + dpi + " -f " + number + " -l " + number + " -singlefile " + file + " printed");
    else if (file.ends_with(".svg"))
        succeed("rsvg-convert -d " + dpi + " -p " + dpi + " " + file + " -o printed.png");
    return load(file.ends_with(".pdf") ? "printed.ppm" : (file.ends_with(".svg") ? "printed.png" : file));
}

QRectF PaperChecks::inkBounds(const QImage& page, double pixelsPerMillimetre, QRgb colour) {
    QRectF all;
    for (const QRectF& patch : patchesOf(page, pixelsPerMillimetre, colour))
        all |= patch;
    return all;
}

std::vector<QRectF> PaperChecks::patchesOf(const QImage& page, double pixelsPerMillimetre, QRgb colour) {
    const QImage pixels = page.convertToFormat(QImage::Format_RGB32);
    std::vector<QRect> patches;
    for (int y = 0; y < pixels.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(pixels.constScanLine(y));
        for (int x = 0, width = pixels.width(); x < width; ++x) {
            const int start = x;
            while (x < width && row[x] != 0xffffffff && (row[x] == colour || difference(row[x], colour) < 128))
                ++x;
            if (x == start)
                continue;
            const QRect run(start, y, x - start, 1);
            const auto touched = std::ranges::find_if(
                patches, [&](const QRect& patch) { return patch.adjusted(-2, -2, 2, 2).intersects(run); });
            touched == patches.end() ? patches.emplace_back(run) : * touched |= run;
        }
    }
    std::vector<QRectF> measured(patches.size());
    std::ranges::transform(patches, measured.begin(), [&](const QRect& patch) {
        return QRectF(QPointF(patch.topLeft()) / pixelsPerMillimetre, QSizeF(patch.size()) / pixelsPerMillimetre);
    });
    return measured;
}

QSizeF PaperChecks::pageSize(const std::string& pdf) {
    const auto found = QRegularExpression("Page size: +([0-9.]+) x ([0-9.]+)")
                           .match(QString::fromStdString(succeed("pdfinfo " + pdf)));
    return QSizeF(found.captured(1).toDouble(), found.captured(2).toDouble()) * 25.4 / 72;
}

int PaperChecks::pageCount(const std::string& pdf) {
    return std::stoi(succeed("pdfinfo " + pdf + " | sed -n 's/^Pages: *//p'"));
}

int PaperChecks::bitmapCount(const std::string& pdf) {
    return std::stoi(succeed("pdfimages -list " + pdf + " | wc -l")) - 2;
}

std::string PaperChecks::wordsOn(const std::string& pdf, int page) {
    const std::string number = std::to_string(page);
    return succeed("pdftotext -layout -f " + number + " -l " + number + " " + pdf + " - | tr -s ' '");
}

void PaperChecks::writeRedBox(const std::string& file, glm::dvec3 size) {
    write(std::filesystem::path(file).parent_path() / "blocks.mtl", "newmtl red\nKd 1 0 0\n");
    write(file, objOf({{"box", glm::dvec3(0), size, 0, "red"}}));
}

} // namespace oriel::test
