#include "core/raster/gl/device.h"

#include "core/params/bind.h"

#include <epoxy/egl.h>

#include <cmath>
#include <cstdlib>

namespace oriel {

std::optional<Device> Device::parse(std::string_view text) {
    if (lowerCase(trimmed(text)) == "software")
        return Device();
    const double number = parseNumber(text).value_or(0);
    return number >= 1 && number < 1000 && number == std::floor(number) ? std::optional(Device{int(number)})
                                                                        : std::nullopt;
}

Field deviceField(std::optional<Device>& device) {
    return suggesting(
        field(device,
              {"device", "Graphics device", "DEVICE",
               "What draws: software, or a graphics card by its number in oriel --version. Automatic prefers a card."}),
        {"software"});
}

EglDevices EglDevices::present() {
    std::array<EGLDeviceEXT, 32> handles{};
    EGLint count = 0;
    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_enumeration"))
        eglQueryDevicesEXT(EGLint(handles.size()), handles.data(), &count);
    EglDevices devices;
    for (EGLDeviceEXT handle : std::span(handles.data(), size_t(count)))
        if (epoxy_extension_in_string(eglQueryDeviceStringEXT(handle, EGL_EXTENSIONS), "EGL_MESA_device_software"))
            devices.software = handle;
        else
            devices.cards.push_back(handle);
    return devices;
}

void* EglDevices::handleOf(Device device) const {
    if (size_t(device.card) > cards.size())
        throw FieldError("device",
                         "there is no graphics card " + device.text() + "; oriel --version lists what there is");
    if (device.card == 0 && !software)
        throw Error("Mesa's software renderer is not installed (libegl-mesa0 and libgl1-mesa-dri)");
    return device.card == 0 ? software : cards[size_t(device.card - 1)];
}

void preferForWindows(Device device) {
    if (device.card == 0) {
        setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", 1);
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
        return;
    }
    void* handle = EglDevices::present().handleOf(device);
    if (epoxy_extension_in_string(eglQueryDeviceStringEXT(handle, EGL_EXTENSIONS), "EGL_NV_device_cuda")) {
        setenv("__GLX_VENDOR_LIBRARY_NAME", "nvidia", 1);
        setenv("__NV_PRIME_RENDER_OFFLOAD", "1", 1);
    } else if (const char* node = eglQueryDeviceStringEXT(handle, EGL_DRM_DEVICE_FILE_EXT)) {
        // Mesa knows a card by its place on the bus: 0000:01:00.0 is pci-0000_01_00_0.
        std::error_code unknown;
        const std::string address =
            std::filesystem::canonical("/sys/class/drm" / std::filesystem::path(node).filename() / "device", unknown)
                .filename();
        setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", 1);
        setenv("DRI_PRIME", ("pci-" + replaced(replaced(address, ":", "_"), ".", "_")).c_str(), 1);
    }
}

} // namespace oriel
