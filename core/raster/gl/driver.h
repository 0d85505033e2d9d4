#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

#include <epoxy/gl.h>

namespace oriel::gl {

/// What was being made when it was thrown may be broken.
class DriverError : public Error {
public:
    using Error::Error;
};

/// Throws DriverError if OpenGL has recorded a failure, such as running out of memory or losing the context.
void checkErrors();

/// What the driver of the current context can do. It warns when a picture asks for more.
class Driver {
public:
    /// Throws DriverError if no context is current.
    Driver();

    const std::string name;
    const bool isSoftware; ///< The processor does the drawing.
    const int mostSamples;
    const int longestTextureSide;
    const int subpixelBits;
    /// Texels; 0 where a buffer texture cannot have three channels.
    const size_t longestBufferTexture;

    /// Widths are texels, and held within the driver's limits.
    void setLineWidth(float width);
    float usablePointSize(float width);

    void warn(const std::string& warning);
    /// Since the last call.
    Texts takeWarnings() { return std::exchange(m_warnings, {}); }

private:
    float limited(float width, float widest, const char* what);

    float m_widestLine;
    float m_widestPoint;
    Texts m_warnings;
};

} // namespace oriel::gl
