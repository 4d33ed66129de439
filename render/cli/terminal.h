#pragma once

#include "scenegraph/io/entity_json.h"

namespace raystage {

/// What standard error shows. With Events, every line of it is a JSON object.
enum class Reporting { Bar, Events, MessagesOnly };

void setReporting(Reporting reporting);

/// Text from a file with its control characters escaped, so that it cannot steer the terminal.
std::string printable(std::string_view text);

// One line on standard error.
void printMessage(std::string_view message);
void printWarning(std::string_view message);
void printWarnings(const std::filesystem::path& file, const Warnings& warnings);
void printError(std::string_view message);
/// Only with Reporting::Events.
void printEvent(const Json& event);
/// The message takes the event's place with other reporting.
void printEventOr(const Json& event, std::string_view message);

/// A line on standard error that lasts until anything else is printed. Only with Reporting::Bar, on a terminal.
void showStatus(std::string_view status);
/// The same, but where standard error is no terminal it is printed as a message.
void showOrLogStatus(std::string_view status);
void wipeStatus();

/// Writes to standard output, and throws if that fails.
void printResult(std::string_view text);

} // namespace raystage
