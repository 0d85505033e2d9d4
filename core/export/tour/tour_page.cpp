#include "core/export/tour/tour_page.h"

namespace oriel {

std::string tourPageStart(const Json& tour) {
    const auto file = [](std::string_view name) { return std::string(tourFiles().at(name)); };
    // With no angle bracket in it, no name can end the element that holds it.
    const std::string data = replaced(jsonText(tour, -1), "<", "\\u003c");
    return file("page.html") + "<style>\n" + file("page.css") +
           "</style>\n<script type=\"application/json\" id=\"tour\">" + data + "</script>\n<script>\n" +
           file("sphere.js") + file("steering.js") + file("headset.js") + file("tour.js") + "</script>\n";
}

std::string tourPagePicture(size_t index, std::string_view jpeg) {
    return R"(<script type="text/plain" id="picture-)" + std::to_string(index) + "\">" + base64Of(jpeg) + "</script>\n";
}

std::string tourPageEnd() {
    return "<script>openTour();</script>\n";
}

} // namespace oriel
