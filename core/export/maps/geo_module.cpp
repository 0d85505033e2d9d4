#include "core/export/maps/geo_module.h"

#include "core/import/isolation/reader_process.h"

#include <dlfcn.h>

namespace oriel {

const GeoModule& geoModule() {
    static const GeoModule* const functions = [] {
        void* handle = dlopen(readerProgram().replace_filename("oriel-geotiff.so").c_str(), RTLD_LAZY);
        void* entry = handle ? dlsym(handle, "orielGeoModule") : nullptr;
        if (!entry)
            throw Error(std::string("maps need libgeotiff, and Oriel's module for it cannot be loaded (") + dlerror() + ")");
        const GeoModule* loaded = reinterpret_cast<decltype(&orielGeoModule)>(entry)();
        loaded->registerTags();
        return loaded;
    }();
    return *functions;
}

} // namespace oriel
