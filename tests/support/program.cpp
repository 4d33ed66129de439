#include "tests/support/program.h"

#include <QCoreApplication>
#include <QProcess>

namespace raystage {

Outcome runProgram(const QString& name, const QStringList& arguments, const std::filesystem::path& folder,
                   const std::function<void()>& inChild) {
    QProcess process;
    process.setWorkingDirectory(folder.c_str());
    process.setChildProcessModifier(inChild);
    process.start(QCoreApplication::applicationDirPath() + "/../bin/" + name, arguments);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit && process.error() != QProcess::FailedToStart
                ? process.exitCode()
                : -1,
            process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace raystage
