#pragma once

#include "core/export/job/export_plan.h"
#include "core/export/output_image.h"

namespace oriel {

/// Puts one file together from its pictures, which come in the plan's order. Throws Error.
class PictureSink {
public:
    using Warn = std::function<void(const std::optional<std::string>&)>;

    /// The arguments must outlive it.
    static std::unique_ptr<PictureSink> make(const ExportPlan& plan, const ExportPlan::File& planned, OutputFile& file,
                                             Warn warn);
    virtual ~PictureSink() = default;

    /// For all rows of the next picture.
    virtual RowWriter& start(const OutputImage& image) = 0;
    virtual void endPicture() = 0;
    virtual void endFile() {}
};

} // namespace oriel
