#include "gui/plugins/manager.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "plugins/host/catalog.h"
#include "plugins/host/conversation.h"

#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QDir>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QUrl>
#include <QVBoxLayout>

namespace raystage {
namespace {

constexpr int statusColumn = 3;

} // namespace

PluginManager::PluginManager(QWidget* parent) : QDialog(parent), list_(new QTreeWidget), details_(new QPlainTextEdit) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Plugins"));
    list_->setObjectName("pluginList");
    list_->setHeaderLabels({tr("Name"), tr("Kind"), tr("Version"), tr("Status")});
    list_->setRootIsDecorated(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    details_->setObjectName("pluginDetails");
    details_->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* folder = buttons->addButton(tr("Open Plugin Folder"), QDialogButtonBox::ActionRole);
    folder->setToolTip(
        plainToolTip(tr("To install a plugin, put its folder in %1").arg(toQt(userPluginFolder().string()))));
    QPushButton* again = buttons->addButton(tr("Look Again"), QDialogButtonBox::ActionRole);
    again->setObjectName("rescanPlugins");
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(list_, 2);
    layout->addWidget(details_, 1);
    layout->addWidget(buttons);
    resize(640, 540);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(folder, &QPushButton::clicked, this, &PluginManager::openUserFolder);
    connect(again, &QPushButton::clicked, this, [this] {
        scan();
        emit rescanned();
    });
    connect(list_, &QTreeWidget::currentItemChanged, this, &PluginManager::showDetails);
    scan();
}

QString PluginManager::kindText(PluginKind kind) {
    return QStringList{tr("Importer"),      tr("Exporter"),     tr("Mesh generator"),
                       tr("Scene command"), tr("Image filter"), {}}
        .at(int(kind));
}

void PluginManager::scan() {
    checker_.cancel();
    list_->clear();
    plugins_ = PluginCatalog().all();
    for (int row = 0; row < std::ssize(plugins_); ++row) {
        const Plugin& plugin = plugins_[row];
        list_->addTopLevelItem(
            new QTreeWidgetItem({toQt(plugin.name), kindText(plugin.kind), toQt(plugin.version), tr("Checking…")}));
        checker_.add(
            {}, [plugin](const std::stop_token& stop) { return problemOf(plugin, stop); },
            [this, row](const std::string& problem) { showStatus(row, problem); });
    }
    list_->setCurrentItem(list_->topLevelItem(0));
}

void PluginManager::showStatus(int row, const std::string& problem) {
    plugins_[row].problem = problem;
    QTreeWidgetItem& item = *list_->topLevelItem(row);
    item.setText(statusColumn, problem.empty() ? tr("Ready") : tr("Cannot be used"));
    if (!problem.empty()) {
        item.setIcon(statusColumn, iconNamed("warning"));
        item.setToolTip(statusColumn, plainToolTip(toQt(problem)));
    }
    if (&item == list_->currentItem())
        showDetails();
}

void PluginManager::showDetails() {
    const int row = list_->indexOfTopLevelItem(list_->currentItem());
    if (row < 0)
        return details_->clear();
    const Plugin& plugin = plugins_[row];
    QStringList extensions, options;
    std::ranges::transform(plugin.extensions, std::back_inserter(extensions), toQt);
    std::ranges::transform(plugin.options, std::back_inserter(options), toQt, &Option::key);
    QStringList lines;
    for (const auto& [pattern, text] : {std::pair(tr("It cannot be used: %1"), toQt(plugin.problem)),
                                        {"%1", toQt(plugin.help)},
                                        {tr("ID: %1"), toQt(plugin.id)},
                                        {tr("Files: %1"), extensions.join(' ')},
                                        {tr("Options: %1"), options.join(", ")},
                                        {tr("Manifest: %1"), toQt(plugin.manifest.string())}})
        if (!text.isEmpty())
            lines << pattern.arg(text);
    details_->setPlainText(lines.join('\n'));
}

void PluginManager::openUserFolder() {
    const QDir folder(userPluginFolder());
    if (!folder.mkpath(".") || !QDesktopServices::openUrl(QUrl::fromLocalFile(folder.path())))
        details_->setPlainText(tr("%1 cannot be opened").arg(folder.path()));
}

} // namespace raystage
