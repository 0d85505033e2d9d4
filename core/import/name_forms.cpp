#include "core/import/name_forms.h"

#include "core/base/glib_pointers.h"

#include <algorithm>
#include <cstdint>
#include <type_traits>

namespace oriel {

std::string foldedName(const std::string& name) {
    if (g_str_is_ascii(name.c_str()) || !isUtf8(name))
        return lowerCase(name);
    return GlibText(g_utf8_normalize(GlibText(g_utf8_casefold(name.c_str(), -1)).get(), -1, G_NORMALIZE_NFC)).get();
}

Texts codePageReadings(const std::string& bytes) {
    if (g_str_is_ascii(bytes.c_str()))
        return {};
    // Opening one loads a library, so they stay open.
    thread_local const auto converters = [] {
        std::vector<Owned<std::remove_pointer_t<GIConv>, g_iconv_close>> opened;
        for (const int page : {874, 932, 936, 949, 950, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258})
            if (GIConv converter = g_iconv_open("UTF-8", ("CP" + std::to_string(page)).c_str());
                intptr_t(converter) != -1)
                opened.emplace_back(converter);
        return opened;
    }();
    Texts readings;
    for (const auto& converter : converters) {
        g_iconv(converter.get(), nullptr, nullptr, nullptr, nullptr); // Forgets what an earlier failure left.
        const GlibText text(g_convert_with_iconv(bytes.c_str(), -1, converter.get(), nullptr, nullptr, nullptr));
        if (text && std::ranges::count(readings, text.get()) == 0)
            readings.emplace_back(text.get());
    }
    return readings;
}

} // namespace oriel
