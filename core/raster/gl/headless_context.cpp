#include "core/raster/gl/headless_context.h"

#include "core/raster/gl/driver.h"

#include <epoxy/egl.h>

#include <array>

namespace oriel {

HeadlessContext::HeadlessContext(std::optional<Device> device) {
    // Mesa's surfaceless platform does not see NVIDIA's driver, which offers only devices.
    const EglDevices devices = EglDevices::present();
    for (void* handle : device ? std::vector{devices.handleOf(*device)} : devices.cards)
        if (open(EGL_PLATFORM_DEVICE_EXT, handle))
            return;
    if (!device && epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_base") &&
        open(EGL_PLATFORM_SURFACELESS_MESA, nullptr))
        return;
    throw Error("OpenGL 3.3 is not available through EGL; install a graphics driver, or Mesa's software renderer "
                "(libegl-mesa0 and libgl1-mesa-dri)");
}

HeadlessContext::~HeadlessContext() {
    eglDestroyContext(m_display, m_context);
}

bool HeadlessContext::open(unsigned platform, void* device) {
    m_display = eglGetPlatformDisplayEXT(platform, device, nullptr);
    const std::array<EGLint, 5> wanted = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                          EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglInitialize(m_display, nullptr, nullptr) || !eglChooseConfig(m_display, wanted.data(), &config, 1, &count) ||
        count == 0)
        return false;
    const EGLenum callersApi = eglQueryAPI();
    eglBindAPI(EGL_OPENGL_API);
    // Unless asked to, a driver does not tell when it was reset, and goes on drawing nothing. Not all can be asked.
    for (const EGLint strategy : {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_NONE}) {
        const std::array<EGLint, 9> attributes = {EGL_CONTEXT_MAJOR_VERSION,
                                                  3,
                                                  EGL_CONTEXT_MINOR_VERSION,
                                                  3,
                                                  EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                  EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                  strategy,
                                                  EGL_LOSE_CONTEXT_ON_RESET,
                                                  EGL_NONE};
        if (!m_context)
            m_context = eglCreateContext(m_display, config, EGL_NO_CONTEXT, attributes.data());
    }
    eglBindAPI(callersApi);
    return m_context != nullptr;
}

HeadlessContext::Use::Use(const HeadlessContext& context)
    : m_api(eglQueryAPI()), m_display(eglGetCurrentContext() ? eglGetCurrentDisplay() : context.m_display),
      m_drawSurface(eglGetCurrentSurface(EGL_DRAW)), m_readSurface(eglGetCurrentSurface(EGL_READ)),
      m_context(eglGetCurrentContext()) {
    eglBindAPI(EGL_OPENGL_API);
    if (!eglMakeCurrent(context.m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, context.m_context)) {
        eglBindAPI(m_api);
        throw Error("the OpenGL context cannot be used: another thread is using it, or this one is using GLX");
    }
}

HeadlessContext::Use::~Use() {
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(m_api);
    if (m_context)
        eglMakeCurrent(m_display, m_drawSurface, m_readSurface, m_context);
}

std::string HeadlessContext::rendererName() const {
    const Use use(*this);
    return gl::Driver().name;
}

std::vector<std::pair<Device, std::string>> workingDevices() {
    std::vector<std::pair<Device, std::string>> working;
    const auto cards = int(EglDevices::present().cards.size());
    for (int number = 1; number <= cards + 1; ++number)
        try {
            const Device device{number <= cards ? number : 0};
            working.emplace_back(device, HeadlessContext(device).rendererName());
        } catch (const Error&) {
            continue; // A card with no driver, for instance.
        }
    return working;
}

} // namespace oriel
