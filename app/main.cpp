#include "app/commands.h"
#include "core/base/text.h"

#include <csignal>
#include <iostream>

#include <unistd.h>

namespace oriel {

void printError(const std::string& message) {
    std::cerr << (isatty(STDERR_FILENO) != 0 ? "\033[K" : "") << "oriel: " << withoutControls(message) << '\n';
}

void printWarning(const std::string& message) {
    printError("warning: " + message);
}

void reportOn(const Opened& opened) {
    std::ranges::for_each(opened.checkedWarnings(), printWarning);
}

namespace {

int print(const std::string& text) {
    std::cout << text;
    return 0;
}

int run(const CommandLine& line, char* programName) {
    switch (line.options.command) {
    case Command::Render:
        return runRender(line);
    case Command::Save:
        return runSave(line);
    case Command::Info:
        return runInfo(line);
    case Command::Help:
        return print(helpText(line.options.helpTopic));
    case Command::Reference:
        return print(referenceText());
    case Command::Completions:
        return print(completionText());
    case Command::Translatables:
        return print(translatableText());
    case Command::Version:
        return print(versionText());
    default:
        return runWindow(line, programName);
    }
}

} // namespace
} // namespace oriel

int main(int count, char** arguments) {
    using namespace oriel;
    std::signal(SIGXFSZ, SIG_IGN); // A file size limit then fails a write, as a full disk does.
    try {
        const int status = run(parseCommandLine(Texts(arguments + 1, arguments + count)), arguments[0]);
        if (!std::cout.flush())
            throw Error("standard output could not be written");
        return status;
    } catch (const UsageError& error) {
        printError(error.what());
        return 2;
    } catch (const Cancelled&) {
        printError("stopped; unfinished files were not kept");
        return 130;
    } catch (const std::exception& error) {
        printError(messageOf(error));
        return 1;
    }
}
