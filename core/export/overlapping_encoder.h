#pragma once

#include "core/export/picture_sink.h"

#include <future>

namespace oriel {

struct FileInProgress {
    explicit FileInProgress(const std::filesystem::path& name) : output(name) {}

    OutputFile output;
    std::unique_ptr<PictureSink> sink;
};

/// Compresses and stores each picture while the next is rendered, and never falls further behind than that. A failure
/// is thrown by a later call. When it is destroyed it waits, so a file that was committed is kept.
class OverlappingEncoder {
public:
    /// Renders the file's next picture.
    void add(const std::shared_ptr<FileInProgress>& file, const OutputImage& image, TileRenderer& renderer,
             bool othersFollow, const Progress& progress);
    void commit(const std::shared_ptr<FileInProgress>& file);
    void wait();

private:
    std::future<void> m_work;
};

} // namespace oriel
