// Preloaded, it kills a program at the worst moment: when all of a file has been written, and none of it is safe yet.
#include <csignal>

extern "C" int fsync(int /*file*/) {
    return std::raise(SIGKILL);
}
