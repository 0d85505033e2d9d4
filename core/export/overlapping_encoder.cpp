#include "core/export/overlapping_encoder.h"

namespace oriel {

void OverlappingEncoder::add(const std::shared_ptr<FileInProgress>& file, const OutputImage& image,
                             TileRenderer& renderer, bool othersFollow, const Progress& progress) {
    // A larger picture is not held whole, and overlaps with itself band by band.
    constexpr size_t mostHeldBytes = 32 << 20;
    const PictureSpec spec = image.writtenSpec();
    if (!othersFollow || spec.rowBytes() * size_t(spec.size.y) > mostHeldBytes) {
        wait();
        renderImage(image, renderer, file->sink->start(image), progress);
        file->sink->endPicture();
        return;
    }
    MemoryWriter held;
    renderImage(image, renderer, held, progress);
    wait();
    m_work = std::async(std::launch::async,
                        [file, &writer = file->sink->start(image), rows = std::move(held.bytes)]() mutable {
                            writer.write(rows);
                            file->sink->endPicture();
                        });
}

void OverlappingEncoder::commit(const std::shared_ptr<FileInProgress>& file) {
    m_work = std::async(std::launch::async, [file, before = std::move(m_work)]() mutable {
        if (before.valid())
            before.get();
        file->sink->endFile();
        file->output.commit();
    });
}

void OverlappingEncoder::wait() {
    if (m_work.valid())
        m_work.get();
}

} // namespace oriel
