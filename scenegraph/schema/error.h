#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace raystage {

/// A failure whose message is meant for the user.
class Error : public std::runtime_error {
public:
    template <class... Arguments>
    explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

/// Thrown out of a long step that was asked to stop.
class Cancelled : public std::exception {};

/// Things that the user should know about a job that succeeded.
using Warnings = std::vector<std::string>;

/// Runs a step, and puts `subject` in front of the message of any failure.
template <class Step>
auto concerning(const std::string& subject, Step&& step) {
    try {
        return step();
    } catch (const Cancelled&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw Error("{}: there is not enough memory", subject);
    } catch (const std::exception& failure) {
        throw Error("{}: {}", subject, failure.what());
    }
}

} // namespace raystage
