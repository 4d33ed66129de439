#include "gui/files/model_dialog.h"

#include "gui/common/panel.h"
#include "gui/common/plain_text.h"
#include "gui/document/models.h"
#include "gui/files/asset_commands.h"
#include "gui/files/file_types.h"
#include "gui/files/import_options.h"
#include "scenegraph/model/asset_uses.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace raystage {
namespace {

QString reportOn(const Document& document, const ModelRecord& record) {
    std::set<Id> parts;
    for (const ImportedPart& part : record.parts)
        if (part.kind == Kind::Material)
            parts.insert(part.id);
    std::set<std::string> found, missing, embedded;
    for (const ImageUse& use : imageUsesIn(document.scene())) {
        const std::string& name = use.image().name();
        if (parts.contains(use.entity->id))
            (use.image().bytes() ? embedded : (document.assets().missing().contains(name) ? missing : found))
                .insert(name);
    }

    QStringList lines{QObject::tr("File: %1").arg(toQt(record.file.string()))};
    for (const std::string& sentence : record.report)
        lines << toQt(sentence);
    lines << QObject::tr("Textures: %1 found, %2 embedded, %3 missing")
                 .arg(found.size())
                 .arg(embedded.size())
                 .arg(missing.size());
    for (const std::string& name : missing)
        lines << QObject::tr("Missing: %1").arg(toQt(name));
    for (const std::string& name : found)
        lines << QObject::tr("Found: %1").arg(toQt(name));
    return lines.join('\n');
}

class ModelDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ModelDialog)
public:
    ModelDialog(QWidget* window, Document& document, Id group) : QDialog(window), document_(document), group_(group) {
        setObjectName("modelDialog");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Imported Model"));
        report_->setObjectName("importReport");
        report_->setReadOnly(true);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(report_);
        layout->addWidget(form_);
        layout->addWidget(buttons_);
        resize(600, 400);

        addButton("reimport", tr("Re-import"), [this] { reimportFrom(link_->file); });
        addButton("chooseSource", tr("Use Another File…"), [this] {
            FileRequest request{tr("Re-import From"), {modelFiles(), allFiles()}, link_->file};
            chooseFileToRead(this, request, [this](const std::filesystem::path& file) { reimportFrom(linkTo(file)); });
        });
        relink_ = addButton("relink", tr("Relink…"), [this] { chooseAndRelink(this, document_); });
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::close);
        connect(&document, &Document::replaced, this, &QDialog::close);
        connect(&document, &Document::sceneChanged, this, &ModelDialog::refresh);
        connect(&document.assets(), &AssetWatcher::changed, this, &ModelDialog::refresh);
        refresh();
    }

private:
    QPushButton* addButton(const QString& name, const QString& text, const std::function<void()>& run) {
        QPushButton* button = makeButton(name, text, run);
        buttons_->addButton(button, QDialogButtonBox::ActionRole);
        return button;
    }

    void reimportFrom(const std::filesystem::path& file) {
        reimport(document_, group_, requestFor(file, form_->options()));
    }

    void refresh() {
        const Entity* group = document_.scene().find(group_);
        if (!group || group->get(keys::group::source).empty()) {
            close();
            return;
        }
        if (const ModelLink& link = group->get(keys::group::source); std::exchange(link_, link) != link)
            form_->showOptions(*link);
        if (const QString text = reportOn(document_, *link_); text != report_->toPlainText())
            report_->setPlainText(text);
        relink_->setEnabled(!document_.assets().missing().empty());
    }

    Document& document_;
    Id group_;
    ModelLink link_;
    QPlainTextEdit* report_ = new QPlainTextEdit;
    ImportOptionsForm* form_ = new ImportOptionsForm;
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* relink_;
};

} // namespace

void showModelDialog(QWidget* window, Document& document) {
    withChosenModels(document, [window, &document](const std::vector<Id>& groups) {
        if (groups.empty())
            return showFailure(window, QObject::tr("Import a model, or select a part of one, first."));
        for (QDialog* earlier : window->findChildren<QDialog*>("modelDialog"))
            earlier->close();
        // Not modal, so that the result can be looked at, and the job cancelled.
        (new ModelDialog(window, document, groups.back()))->show();
    });
}

} // namespace raystage
