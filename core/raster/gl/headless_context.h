#pragma once

#include "core/raster/gl/device.h"

namespace oriel {

/// An OpenGL 3.3 context that needs no display.
class HeadlessContext {
public:
    /// With no device it prefers a graphics card, and falls back on Mesa's software renderer. Throws Error.
    explicit HeadlessContext(std::optional<Device> device = {});
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    /// Makes the context current on this thread while it lives, and then puts back the one that was.
    class Use {
    public:
        /// Throws Error.
        explicit Use(const HeadlessContext& context);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();

    private:
        // EGL's state from before.
        unsigned m_api;
        void* m_display;
        void* m_drawSurface;
        void* m_readSurface;
        void* m_context;
    };

    std::string rendererName() const;

private:
    bool open(unsigned platform, void* device);

    void* m_display = nullptr;
    void* m_context = nullptr;
};

/// Those that give a context, with their renderers' names; software comes last.
std::vector<std::pair<Device, std::string>> workingDevices();

} // namespace oriel
