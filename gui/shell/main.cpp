#include "gui/common/installation.h"
#include "gui/common/theme.h"
#include "gui/common/translations.h"
#include "gui/shell/bundled_runtime.h"
#include "gui/shell/main_window.h"
#include "plugins/host/pixels.h"
#include "render/image/texels.h"

#include <QApplication>
#include <QCommandLineParser>

#include <csignal>
#include <cstdio>

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN); // a limit on file size then gives a message like any other full disk
    raystage::useBundledRuntime();
    QApplication application(argc, argv);
    QApplication::setApplicationName("Raystage");
    QApplication::setDesktopFileName("org.raystage.Raystage");

    QCommandLineParser parser;
    parser.setApplicationDescription("The Raystage editor.");
    parser.addHelpOption();
    parser.addPositionalArgument("FILE", "A scene to open, and models to import.", "[FILE...]");
    if (!parser.parse(QApplication::arguments())) {
        std::fprintf(stderr, "raystage: %s\n", qPrintable(parser.errorText()));
        return 2;
    }
    parser.process(application);
    raystage::Paths files;
    for (const QString& file : parser.positionalArguments())
        files.emplace_back(file.toStdString());

    raystage::useImageDecoder(raystage::loadTexels);
    raystage::installTranslations(application, raystage::installationFolder() / "share/raystage/translations");
    raystage::applyTheme();
    raystage::Document document;
    raystage::MainWindow window(document);
    window.show();
    if (files.empty())
        window.showStartPage();
    window.openOrImport(files);
    return QApplication::exec();
}
