#include "gui/output/queue_form.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/common/translations.h"
#include "gui/output/claimed_keys.h"
#include "gui/output/setting_box.h"
#include "gui/properties/fields.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/objects.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QWidgetAction>

#include <algorithm>

namespace raystage {
namespace {

using namespace keys;

enum TurntableItem { Still, AllObjects, SomeObjects, CameraOrbit, Surroundings };

TurntableItem itemOf(const Scene& scene) {
    const std::vector<Id>& chosen = scene.render().get(queue::turntableObjects);
    const bool hasChosen = std::ranges::any_of(chosen, [&](Id id) { return scene.find(id); });
    return std::array{Still, hasChosen ? SomeObjects : AllObjects, CameraOrbit,
                      Surroundings}[std::size_t(scene.render().get(queue::turntable))];
}

} // namespace

QueueForm::QueueForm(Document& document, QueueFlow& flow) : document_(document), summary_(makePlainLabel("queuePlan")) {
    auto* browse = new QToolButton;
    browse->setObjectName("chooseQueueFolder");
    browse->setIcon(iconNamed("output_folder"));
    browse->setToolTip(tr("Choose the folder"));
    connect(browse, &QToolButton::clicked, &flow, [&flow] { flow.chooseAndSetFolder([] {}); });

    auto* form = new QFormLayout(this);
    form->setContentsMargins(6, 2, 6, 2);
    form->setSpacing(3);
    form->addRow(tr("Render"),
                 inOneRow({makeChecklist(queue::skippedCameras, tr("Cameras: %1 of %2"), tr("The active camera")),
                           makeChecklist(queue::skippedVariants, tr("Variants: %1 of %2"), tr("The present look"))}));
    form->addRow(tr("Turntable"), makeTurntableRow());
    const auto setFolder = [&flow](const std::string& text) { flow.setFolder(pathOfText(text)); };
    form->addRow(tr("Folder"), inOneRow({makeTextField(queue::folder, setFolder), browse}));
    form->addRow(tr("Names"), makeTextField(queue::pattern));
    form->addRow(summary_);
    connect(&document, &Document::sceneChanged, this, &QueueForm::refresh);
    connect(&document, &Document::saved, this, &QueueForm::refresh);
}

void QueueForm::change(const Edits& edits) {
    document_.applyInTurn(tr("Change the Queue"), edits);
}

QWidget* QueueForm::makeChecklist(const Key<std::vector<Id>>& skipped, const QString& some, const QString& none) {
    auto* button = new QPushButton;
    button->setObjectName(toQt(skipped.key));
    auto* list = new QListWidget;
    list->setObjectName("queueChecklist");
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setSpacing(3);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* menu = new QMenu(button);
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(list);
    menu->addAction(holder);
    button->setMenu(menu);

    connect(menu, &QMenu::aboutToShow, list, [=, this, &skipped] {
        constexpr int mostRows = 14;
        list->clear();
        for (const Entity* entity : document_.scene().all(skipped.target)) {
            auto* item = new QListWidgetItem(displayName(*entity), list);
            // A click anywhere on the row ticks it, so the box must not do so too.
            const bool isHidden = entity->kind == Kind::Camera && !isShown(document_.scene(), entity->id);
            item->setFlags(isHidden ? Qt::NoItemFlags : Qt::ItemIsEnabled);
            item->setData(Qt::UserRole, uint(entity->id));
            item->setCheckState(isHidden || std::ranges::count(settings().get(skipped), entity->id) ? Qt::Unchecked
                                                                                                    : Qt::Checked);
        }
        list->setFixedSize(std::max(button->width(), 200),
                           std::min(list->count(), mostRows) * (list->sizeHintForRow(0) + 2 * list->spacing()) + 6);
        menu->removeAction(holder); // so that the menu measures it anew
        menu->addAction(holder);
        list->setFocus();
    });
    const auto toggle = [this, &skipped](QListWidgetItem* item) {
        if (!item->flags().testFlag(Qt::ItemIsEnabled))
            return;
        const auto id = static_cast<Id>(item->data(Qt::UserRole).toUInt());
        item->setCheckState(std::ranges::count(settings().get(skipped), id) > 0 ? Qt::Checked : Qt::Unchecked);
        document_.inTurn([this, id, &skipped] {
            std::vector<Id> leftOut = settings().get(skipped);
            if (std::erase(leftOut, id) == 0)
                leftOut.push_back(id);
            change({leftOut.empty() ? Set{Id::Render, &skipped} : setTo(Id::Render, skipped, leftOut)});
        });
    };
    connect(list, &QListWidget::itemClicked, this, toggle);
    claimKeys(*list, {{Qt::Key_Space, [list, toggle] {
                           if (list->currentItem())
                               toggle(list->currentItem());
                       }}});
    connect(this, &QueueForm::refreshed, button, [=, this, &skipped] {
        const std::size_t chosen = notSkipped(document_.scene(), skipped).size(),
                          all = document_.scene().all(skipped.target).size();
        button->setText(chosen == 0 ? none : some.arg(chosen).arg(all));
        button->setEnabled(all > 0);
    });
    return button;
}

QLineEdit* QueueForm::makeTextField(const Key<std::string>& key, const std::function<void(const std::string&)>& set) {
    auto* line = new QLineEdit;
    line->setObjectName(toQt(key.key));
    line->setToolTip(schemaText(key.help));
    connect(line, &QLineEdit::editingFinished, this, [this, line, &key, set] {
        if (!line->isModified())
            return;
        line->setModified(false);
        const std::string text = line->text().toStdString();
        set ? set(text) : change({text.empty() ? Set{Id::Render, &key} : setTo(Id::Render, key, text)});
        refresh();
    });
    connect(this, &QueueForm::refreshed, line, [this, line, &key] {
        if (const QString text = toQt(settings().get(key)); !line->isModified() && line->text() != text)
            line->setText(text);
    });
    return line;
}

QWidget* QueueForm::makeTurntableRow() {
    QComboBox* subject = makeComboBox("turntable");
    subject->addItems({tr("Off"), tr("Turn all objects"), tr("Turn the selection"), tr("Orbit the camera"),
                       tr("Turn the environment")});
    subject->setToolTip(schemaText(queue::turntable.help));
    subject->setMinimumContentsLength(12);
    connect(subject, &QComboBox::activated, this, &QueueForm::chooseTurntable);

    QWidget* count = makeSettingBox(document_, queue::turntableFrames, "turntable_frames");
    count->setToolTip(tr("The number of frames in one turn"));
    count->setFixedWidth(54);

    QLineEdit* frames = makeTextField(queue::frames);
    frames->setPlaceholderText(tr("all frames"));
    frames->setFixedWidth(72);
    auto* clockwise = new QCheckBox(tr("CW"));
    clockwise->setObjectName("turntable_clockwise");
    clockwise->setToolTip(tr("Clockwise, as seen from above"));
    connect(clockwise, &QCheckBox::clicked, this,
            [this](bool isOn) { change({setTo(Id::Render, queue::turntableClockwise, isOn)}); });

    connect(this, &QueueForm::refreshed, subject, [=, this] {
        subject->setCurrentIndex(itemOf(document_.scene()));
        clockwise->setChecked(settings().get(queue::turntableClockwise));
        for (QWidget* detail : QWidgetList{count, frames, clockwise})
            detail->setEnabled(subject->currentIndex() != Still);
    });
    return inOneRow({subject, count, frames, clockwise});
}

void QueueForm::chooseTurntable(int item) {
    if (document_.jobs().mustWait())
        return document_.inTurn([this, item] { chooseTurntable(item); });
    using enum Turntable;
    const Turntable subject = std::array{Off, Objects, Objects, Camera, Environment}[item];
    if (item == SomeObjects && document_.selection().empty())
        emit document_.failed(tr("Select the objects that should turn, and then choose this again."));
    else
        change({setTo(Id::Render, queue::turntable, subject),
                item == SomeObjects ? setTo(Id::Render, queue::turntableObjects, document_.selection())
                                    : Set{Id::Render, &queue::turntableObjects}});
    refresh();
}

void QueueForm::refresh() {
    if (!isVisible())
        return;
    emit refreshed();
    planner_.replaceWaiting(
        [scene = document_.scene(), title = document_.title()](const auto&) -> std::pair<QString, bool> {
            try {
                const std::vector<RenderJob> jobs = savedJobs(scene, title);
                const QString first = toQt(jobs.front().file.string());
                return {jobs.size() == 1 ? tr("One picture: %1").arg(first)
                                         : tr("%1 pictures, from %2").arg(jobs.size()).arg(first),
                        true};
            } catch (const Error& error) {
                return {error.what(), false};
            }
        },
        [this](const std::pair<QString, bool>& plan) {
            QPalette colors;
            colors.setColor(QPalette::WindowText, plan.second ? colors.color(QPalette::PlaceholderText) : accentColor);
            summary_->setPalette(colors);
            summary_->setText(plan.first);
            summary_->setToolTip(plainToolTip(plan.first));
        });
}

} // namespace raystage
