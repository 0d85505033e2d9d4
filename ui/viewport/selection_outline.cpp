#include "ui/viewport/selection_outline.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

std::vector<QPoint> rimOf(const Tile& depths) {
    const glm::ivec2 size = depths.size();
    const auto rowAt = [&](int y) { return reinterpret_cast<const float*>(depths.row(std::clamp(y, 0, size.y - 1))); };
    std::vector<QPoint> rim;
    for (int y = 0; y < size.y; ++y) {
        const float* above = rowAt(y - 1);
        const float* row = rowAt(y);
        const float* below = rowAt(y + 1);
        for (int x = 0; x < size.x; ++x)
            if (row[x] > 0 && (x == 0 || y == 0 || x == size.x - 1 || y == size.y - 1 || row[x - 1] <= 0 ||
                               row[x + 1] <= 0 || above[x] <= 0 || below[x] <= 0))
                rim.emplace_back(x, y);
    }
    return rim;
}

} // namespace

SelectionOutline SelectionOutline::around(const Tile& depths, const PixelRect& area, double pixelRatio) {
    const std::vector<QPoint> rim = rimOf(depths);
    if (rim.empty())
        return {};
    const glm::dvec2 stretch = glm::dvec2(area.size) / glm::dvec2(depths.size());
    const double core = 1.1 * pixelRatio / stretch.x; // Half of the orange's width, in texels.
    const int reach = int(std::ceil(2 * core));
    QRect box;
    for (const QPoint texel : rim)
        box |= QRect(texel - QPoint(reach, reach), QSize(2 * reach + 1, 2 * reach + 1));
    box &= QRect(0, 0, depths.size().x, depths.size().y);

    // Red rises towards the rim, so the greater of two stamps is the nearer one's.
    std::vector<std::pair<QPoint, QRgb>> stamp;
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x) {
            const double orange = std::clamp(core + 0.5 - std::hypot(x, y), 0.0, 1.0);
            const double dark = 0.7 * std::clamp(2 * core + 0.5 - std::hypot(x, y), 0.0, 1.0);
            stamp.emplace_back(QPoint(x, y), qRgba(int(255 * orange), int(150 * orange), int(30 * orange),
                                                   int(255 * (orange + (1 - orange) * dark))));
        }
    QImage image(box.size(), QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(0);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    for (const QPoint texel : rim)
        for (const auto& [offset, ink] : stamp)
            if (const QPoint at = texel + offset - box.topLeft(); box.contains(texel + offset))
                pixels[at.y() * box.width() + at.x()] = std::max(pixels[at.y() * box.width() + at.x()], ink);
    return {image, QRectF(area.origin.x + box.x() * stretch.x, area.origin.y + box.y() * stretch.y,
                          box.width() * stretch.x, box.height() * stretch.y)};
}

} // namespace oriel
