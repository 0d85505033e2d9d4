#include "core/export/sheet/svg_page.h"

#include <pugixml.hpp>

#include <cmath>

namespace oriel {
namespace {

/// To a micrometre.
std::string svgNumber(double millimetres) {
    return formatNumber(std::round(millimetres * 1000) / 1000 + 0.0, 15);
}

std::string svgPoint(glm::dvec2 point) {
    return svgNumber(point.x) + " " + svgNumber(point.y);
}

std::string svgColour(Colour colour) {
    std::string text = "#";
    for (int channel = 0; channel < 3; ++channel)
        text += {"0123456789abcdef"[colour.srgb[channel] / 16], "0123456789abcdef"[colour.srgb[channel] % 16]};
    return text;
}

std::string svgPath(std::span<const glm::dvec2> points, bool isClosed) {
    std::string path;
    for (const glm::dvec2& point : points)
        path += (path.empty() ? "M " : " L ") + svgPoint(point);
    return isClosed && !path.empty() ? path + " Z" : path;
}

using SvgAttributes = std::vector<std::pair<const char*, std::string>>;

pugi::xml_node addElement(pugi::xml_node parent, const char* name, const SvgAttributes& attributes = {}) {
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes)
        element.append_attribute(key) = value.c_str();
    return element;
}

SvgAttributes attributesOf(const PaperBox& box) {
    return {{"x", svgNumber(box.min.x)},
            {"y", svgNumber(box.min.y)},
            {"width", svgNumber(box.size().x)},
            {"height", svgNumber(box.size().y)}};
}

std::string pngAddress(const Pixels& pixels) {
    std::string png;
    const CairoSurface image(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, pixels.size.x, pixels.size.y));
    const uint8_t* from = pixels.rgba.data();
    for (uint32_t& word : wordsOf(image.get())) {
        const auto premultiplied = [&](int channel) { return uint32_t((from[channel] * from[3] + 127) / 255); };
        word = uint32_t(from[3]) << 24 | premultiplied(0) << 16 | premultiplied(1) << 8 | premultiplied(2);
        from += 4;
    }
    cairo_surface_mark_dirty(image.get());
    const auto append = [](void* text, const unsigned char* bytes, unsigned count) noexcept {
        try {
            static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
        } catch (const std::exception&) {
            return CAIRO_STATUS_NO_MEMORY;
        }
        return CAIRO_STATUS_SUCCESS;
    };
    if (cairo_surface_write_to_png_stream(image.get(), append, &png) != CAIRO_STATUS_SUCCESS)
        throw std::bad_alloc();
    return "data:image/png;base64," +
           std::string(GlibText(g_base64_encode(reinterpret_cast<const guchar*>(png.data()), png.size())).get());
}

class SvgBuilder : public pugi::xml_writer {
public:
    SvgBuilder(const Sheet& sheet, const PageContent& page, OutputFile& file) : m_page(page), m_file(file) {
        addElement(m_document, "svg",
                   {{"xmlns", "http://www.w3.org/2000/svg"},
                    {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
                    {"xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape"},
                    {"version", "1.1"},
                    {"width", svgNumber(page.size.x) + "mm"},
                    {"height", svgNumber(page.size.y) + "mm"},
                    {"viewBox", "0 0 " + svgPoint(page.size)}});
        addElement(root(), "title").text() = printable(sheet.title).c_str();
        addElement(root(), "desc").text() =
            ("Drawn by Oriel " ORIEL_VERSION + (sheet.scale ? " at " + sheet.scale->text() : "")).c_str();
        if (!sheet.isSeeThrough)
            addElement(root(), "rect", {{"id", "paper"}, {"width", "100%"}, {"height", "100%"}, {"fill", "#ffffff"}});
    }

    void save() {
        if (!m_page.bitmaps.empty()) {
            const pugi::xml_node group = addLayer("Pictures");
            for (const PageContent::Bitmap& bitmap : m_page.bitmaps) {
                SvgAttributes attributes = attributesOf(bitmap.box);
                attributes.insert(attributes.end(),
                                  {{"preserveAspectRatio", "none"}, {"xlink:href", pngAddress(bitmap.pixels)}});
                addElement(group, "image", attributes);
            }
        }
        for (const DrawingLayer layer : drawingLayers())
            if (m_page.uses(layer)) {
                const pugi::xml_node group = addLayer(layerTitle(layer));
                for (const PageContent::Vectors& vectors : m_page.vectors)
                    addVectors(group, vectors, layer);
            }
        m_document.save(*this, " ");
    }

private:
    void write(const void* bytes, size_t count) override { m_file.append({static_cast<const char*>(bytes), count}); }
    pugi::xml_node root() const { return m_document.document_element(); }

    pugi::xml_node addLayer(const std::string& title) {
        return addElement(root(), "g",
                          {{"id", lowerCase(title)},
                           {"inkscape:groupmode", "layer"},
                           {"inkscape:label", title},
                           {"stroke-linecap", "round"},
                           {"stroke-miterlimit", "2"}});
    }

    /// Returns its address.
    std::string hatchPattern(const DrawnArea& area) {
        const std::string spacing = svgNumber(std::max(area.hatchSpacing.value(), 2 * hatchWeight));
        const std::string id = "hatch-" + spacing + "-" + svgColour(area.colour).substr(1);
        pugi::xml_node definitions = root().child("defs");
        if (!definitions)
            definitions = root().insert_child_after("defs", root().child("desc"));
        if (!definitions.find_child_by_attribute("id", id.c_str())) {
            const pugi::xml_node pattern = addElement(definitions, "pattern",
                                                      {{"id", id},
                                                       {"patternUnits", "userSpaceOnUse"},
                                                       {"patternTransform", "rotate(-45)"},
                                                       {"width", spacing},
                                                       {"height", spacing}});
            addElement(pattern, "rect", {{"width", spacing}, {"height", spacing}, {"fill", "#ffffff"}});
            addElement(pattern, "rect",
                       {{"width", spacing}, {"height", svgNumber(hatchWeight)}, {"fill", svgColour(area.colour)}});
        }
        return "url(#" + id + ")";
    }

    void addVectors(pugi::xml_node group, const PageContent::Vectors& vectors, DrawingLayer layer) {
        for (const DrawnArea& area : vectors.drawing.areas)
            if (area.layer == layer && !area.loops.empty()) {
                Texts loops;
                for (const std::vector<glm::dvec2>& loop : area.loops)
                    loops.push_back(svgPath(loop, true));
                addElement(group, "path",
                           {{"d", joined(loops, " ")},
                            {"fill", area.hatchSpacing ? hatchPattern(area) : svgColour(area.colour)},
                            {"stroke", "none"}});
            }
        for (const DrawnLine& line : vectors.drawing.lines)
            if (line.layer == layer && !line.points.empty())
                addLine(group, line);
        for (const DrawnText& text : vectors.drawing.texts)
            if (text.layer == layer)
                addText(group, text, vectors.halo != DrawingHalo::None);
    }

    static void addLine(pugi::xml_node group, const DrawnLine& line) {
        SvgAttributes attributes = {{"d", svgPath(line.points, line.isClosed)},
                                    {"fill", "none"},
                                    {"stroke", svgColour(line.colour)},
                                    {"stroke-width", svgNumber(line.weight)}};
        Texts dashes;
        for (const double length : dashesOf(line))
            dashes.push_back(svgNumber(length));
        if (!dashes.empty())
            attributes.emplace_back("stroke-dasharray", joined(dashes, " "));
        addElement(group, "path", attributes);
    }

    static void addText(pugi::xml_node group, const DrawnText& text, bool hasHalo) {
        // An anchor keeps the text in its place in another font, and when it is edited.
        const auto anchor = size_t(std::clamp(std::lround(2 * text.anchor), 0L, 2L));
        const double shift = (double(anchor) / 2 - text.anchor) * letteringWidth(text.text, text.height);
        SvgAttributes attributes = {{"x", svgNumber(text.position.x + shift)},
                                    {"y", svgNumber(text.position.y)},
                                    {"font-family", "DejaVu Sans, Arial, sans-serif"},
                                    {"font-size", svgNumber(text.height)},
                                    {"text-anchor", std::array{"start", "middle", "end"}.at(anchor)},
                                    {"fill", svgColour(text.colour)},
                                    {"xml:space", "preserve"}};
        if (text.turn != 0)
            attributes.emplace_back("transform", "rotate(" + svgNumber(-text.turn) + " " + svgPoint(text.position) + ")");
        if (hasHalo && text.colour.srgb.g < 200)
            attributes.insert(attributes.end(), {{"stroke", "#ffffff"},
                                                 {"stroke-width", svgNumber(text.height / 6)},
                                                 {"stroke-linejoin", "round"},
                                                 {"paint-order", "stroke"}});
        addElement(group, "text", attributes).text() = printable(text.text).c_str();
    }

    const PageContent& m_page;
    OutputFile& m_file;
    pugi::xml_document m_document;
};

} // namespace

void writeSvg(const Sheet& sheet, const PageContent& page, OutputFile& file) {
    SvgBuilder(sheet, page, file).save();
}

} // namespace oriel
