#pragma once

#include "core/scene/marks/measuring.h"

#include <future>

namespace oriel {

/// Between the top of what is shown and a base, within an outline seen from above. In cubic model units.
struct CutAndFill {
    double cut = 0;          ///< Where the surface lies above the base.
    double fill = 0;         ///< Where it lies below.
    double missingShare = 0; ///< Of the outline's area, where the surface or the base has no data.

    double net() const { return cut - fill; }
    /// Such as `12.5%`; never 0% unless nothing is missing.
    std::string missingText() const;
};

/// Such as `cut 1.200 m³, fill 0.200 m³, net +1.000 m³ (3.5% without data)`.
std::string volumeText(const std::optional<CutAndFill>& volume, const MeasureFormat& format);
/// Its net alone, for a list.
std::string netVolumeText(const std::optional<CutAndFill>& volume, const MeasureFormat& format);

/// Sections do not count, and a base model counts even when it is hidden. Results are remembered.
CutAndFill volumeOf(const Mark& mark, const Stage& stage);
/// The same; but on a thread that has a VolumeWorker, nothing until that has worked it out.
std::optional<CutAndFill> volumeIfReady(const Mark& mark, const Stage& stage);

/// While it lives, labels on the thread that made it never wait for a volume.
class VolumeWorker {
public:
    /// `finished` is called on another thread, once it is worth asking again.
    explicit VolumeWorker(std::function<void()> finished);
    VolumeWorker(const VolumeWorker&) = delete;
    VolumeWorker& operator=(const VolumeWorker&) = delete;
    ~VolumeWorker();

    /// Does nothing while it is busy, so that a corner that is dragged leaves no backlog.
    void offer(std::function<void()> work);

private:
    std::function<void()> m_finished;
    std::atomic<bool> m_isBusy = false;
    std::future<void> m_work;
};

} // namespace oriel
