#include "app/commands.h"

namespace oriel {

int runSave(const CommandLine& line) {
    Opened opened = openSources(line.sources);
    reportOn(opened);
    applyFlags(opened, line);
    writeSceneFile(line.options.output, opened);
    return 0;
}

} // namespace oriel
