#include "app/commands.h"
namespace oriel { int runWindow(const CommandLine&, char*) { return 1; } }
