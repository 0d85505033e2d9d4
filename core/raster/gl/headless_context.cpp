#include "core/raster/gl/headless_context.h"

#include "core/base/error.h"

#include <epoxy/egl.h>

#include <array>
#include <span>

namespace oriel {

HeadlessContext::HeadlessContext() {
    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_base")) {
        // Mesa's surfaceless platform does not see NVIDIA's driver, which offers only devices.
        std::array<EGLDeviceEXT, 8> devices{};
        EGLint count = 0;
        if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_enumeration"))
            eglQueryDevicesEXT(EGLint(devices.size()), devices.data(), &count);
        for (EGLDeviceEXT device : std::span(devices.data(), size_t(count)))
            if (!epoxy_extension_in_string(eglQueryDeviceStringEXT(device, EGL_EXTENSIONS),
                                           "EGL_MESA_device_software") &&
                open(EGL_PLATFORM_DEVICE_EXT, device))
                return;
        if (open(EGL_PLATFORM_SURFACELESS_MESA, nullptr))
            return;
    }
    throw Error("OpenGL 3.3 is not available through EGL; install a graphics driver, or Mesa's software renderer "
                "(libegl-mesa0 and libgl1-mesa-dri)");
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(m_display, m_context);
}

bool HeadlessContext::open(unsigned platform, void* device) {
    m_display = eglGetPlatformDisplayEXT(platform, device, nullptr);
    const std::array<EGLint, 5> wanted = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                          EGL_NONE};
    const std::array<EGLint, 7> version = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglInitialize(m_display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(m_display, wanted.data(), &config, 1, &count) || count == 0)
        return false;
    m_context = eglCreateContext(m_display, config, EGL_NO_CONTEXT, version.data());
    return m_context && eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context);
}

} // namespace oriel
