#pragma once

#include "tests/support/sandbox.h"

#include <QRectF>

namespace oriel::test {

/// Pages as other programs draw them, measured in millimetres.
class PaperChecks : public Sandbox {
protected:
    /// By Poppler or librsvg, or as it is for a picture at this resolution.
    static QImage printed(const std::string& file, double pixelsPerMillimetre, int page = 1);
    /// Of what is near a colour.
    static QRectF inkBounds(const QImage& page, double pixelsPerMillimetre, QRgb colour = 0xff000000);
    /// Of each patch of a colour that touches no other, from the top left.
    static std::vector<QRectF> patchesOf(const QImage& page, double pixelsPerMillimetre, QRgb colour);
    static QSizeF pageSize(const std::string& pdf);
    static int pageCount(const std::string& pdf);
    static int bitmapCount(const std::string& pdf);
    static std::string wordsOn(const std::string& pdf, int page = 1);
    /// A red box from the origin, in an OBJ file.
    static void writeRedBox(const std::string& file, glm::dvec3 size);
};

} // namespace oriel::test
