#pragma once

#include "app/applying.h"

/// Each returns the exit status or ends the process with it, or throws Error.
namespace oriel {

int runRender(const CommandLine& line);
int runSave(const CommandLine& line);
int runInfo(const CommandLine& line);
int runWindow(const CommandLine& line, char* programName);

/// With what would draw, and the other devices that could.
std::string versionText();
/// With no topic, an overview. Throws UsageError for one that is neither a topic nor a flag.
std::string helpText(const std::string& topic);
/// The option reference, in Markdown.
std::string referenceText();
/// For shell completion: each flag, and its values if they are few, on a line.
std::string completionText();
/// The options' labels, help and choices, as source for Qt's lupdate, which cannot find them in `core`.
std::string translatableText();

void printError(const std::string& message);
void printWarning(const std::string& message);
inline void printNote(const std::string& message) {
    printError("note: " + message);
}
/// Prints the models' warnings, and those of edits whose parts are gone.
/// Throws Error for a scene file's model that could not be read.
void reportOn(const Opened& opened);

} // namespace oriel
