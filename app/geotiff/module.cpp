#include "core/export/maps/geo_module.h"

extern "C" const oriel::GeoModule* orielGeoModule() {
    return nullptr;
}
