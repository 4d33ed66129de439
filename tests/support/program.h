#pragma once

#include <QStringList>

#include <filesystem>
#include <functional>

namespace raystage {

struct Outcome {
    int code; ///< -1 for a crash
    QString output, messages;
};

/// Runs one of our programs in `folder`, to its end. `inChild` is called there just before it starts.
Outcome runProgram(const QString& name, const QStringList& arguments, const std::filesystem::path& folder = {},
                   const std::function<void()>& inChild = {});

} // namespace raystage
