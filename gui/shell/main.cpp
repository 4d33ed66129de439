#include "gui/common/theme.h"
#include "gui/shell/main_window.h"
#include "plugins/host/pixels.h"
#include "render/image/texels.h"

#include <QApplication>
#include <QCommandLineParser>

#include <csignal>
#include <cstdio>

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN); // a limit on file size then gives a message like any other full disk
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Raystage");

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
    raystage::applyTheme();
    raystage::Document document;
    raystage::MainWindow window(document);
    window.show();
    window.openOrImport(files);
    return QApplication::exec();
}
