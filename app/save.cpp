#include "app/commands.h"

#include "core/base/file_lock.h"
#include "core/export/job/export_plan.h"

namespace oriel {

int runSave(const CommandLine& line) {
    const std::filesystem::path output = line.options.output;
    // Taken before the reading, so that commands that each add to one scene take turns.
    const FileLock lock(output, FileLock::IfHeld::Wait);
    Opened opened = openSources(line.sources);
    applyViewFrom(opened, line);
    reportOn(opened);
    applyFlags(opened, line);

    InputFiles inputs = inputsOf(scenesOf(opened.workspace, opened.library));
    inputs.add(line.options.viewFrom);
    inputs.protectFrom(output, outputFlag);
    if (std::error_code isNew; std::filesystem::equivalent(output, opened.sceneFile, isNew))
        checkUnchanged(output, opened.digest); // Other programs know nothing of the lock.
    writeSceneFile(output, opened);
    return 0;
}

} // namespace oriel
