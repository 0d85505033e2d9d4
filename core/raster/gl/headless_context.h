#pragma once

namespace oriel {

/// An OpenGL 3.3 context that needs no display, current on the thread that made it for as long as it lives.
class HeadlessContext {
public:
    /// Prefers a graphics card, and falls back on Mesa's software renderer. Throws Error.
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    bool open(unsigned platform, void* device);

    void* m_display = nullptr;
    void* m_context = nullptr;
};

} // namespace oriel
