#pragma once

#include "core/params/field.h"

namespace oriel {

/// What draws the pictures, where the user has chosen.
struct Device {
    static constexpr std::string_view syntax = "software, or the number of a graphics card as oriel --version lists it";

    int card = 0; ///< Counting from 1; 0 is Mesa's software renderer.

    static std::optional<Device> parse(std::string_view text);
    std::string text() const { return card == 0 ? "software" : std::to_string(card); }
    bool operator==(const Device&) const = default;
};

Field deviceField(std::optional<Device>& device);

/// EGL's handles.
struct EglDevices {
    std::vector<void*> cards;
    void* software = nullptr;

    /// Empty where EGL is missing.
    static EglDevices present();
    /// Throws Error if there is none such.
    void* handleOf(Device device) const;
};

/// Makes the window system's OpenGL use the device, through the variables that Mesa and NVIDIA read when they start.
/// Throws Error if there is none such.
void preferForWindows(Device device);

} // namespace oriel
