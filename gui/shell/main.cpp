#include "gui/common/theme.h"
#include "gui/shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

#include <cstdio>

int main(int argc, char** argv) {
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

    raystage::applyTheme();
    raystage::Document document;
    raystage::MainWindow window(document);
    window.show();
    window.openOrImport(files);
    return QApplication::exec();
}
