#include "gui/properties/property_form.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/common/translations.h"
#include "gui/properties/field_guard.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>
#include <utility>

namespace raystage {
namespace {

QString toolTipOf(const Property& property) {
    QString tip = schemaText(property.help);
    const bool isNumeric = property.type == Type::Integer || property.type == Type::Number ||
                           property.type == Type::Pair || property.type == Type::Vector;
    if (isNumeric)
        tip += "\n" + schemaLabel(describeValues(property)) + ".";
    return plainToolTip(tip);
}

/// Breaks up the long forms.
QString headingAbove(const Property& property) {
    using namespace keys;
    static const std::map<const Property*, const char*> headings{
        {&material::normalMap.image, QT_TRANSLATE_NOOP("QObject", "Relief")},
        {&material::transmission, QT_TRANSLATE_NOOP("QObject", "Glass")},
        {&material::anisotropy, QT_TRANSLATE_NOOP("QObject", "Finish")},
        {&material::emission, QT_TRANSLATE_NOOP("QObject", "Glow and cut-outs")},
        {&world::environment, QT_TRANSLATE_NOOP("QObject", "Light")},
        {&world::backdrop, QT_TRANSLATE_NOOP("QObject", "Backdrop and ground")},
        {&render::samples, QT_TRANSLATE_NOOP("QObject", "Quality")},
        {&render::showAmbient, QT_TRANSLATE_NOOP("QObject", "Terms")},
        {&render::exposure, QT_TRANSLATE_NOOP("QObject", "Tone")},
        {&render::bitDepth, QT_TRANSLATE_NOOP("QObject", "Files")},
        {&render::filter, QT_TRANSLATE_NOOP("QObject", "Sampling")}};
    return headings.contains(&property) ? QObject::tr(headings.at(&property)) : QString();
}

QWidget* makeHeading(const QString& title) {
    auto* label = new QLabel(title);
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setContentsMargins(0, 4, 0, 0);
    return label;
}

/// Leaves room for a heading above each row. Empty rows take no space.
int gridRowOf(int line) {
    return 2 * line + 1;
}

} // namespace

PropertyForm::PropertyForm(Document& document, std::function<double()> lengthStep)
    : document_(document), lengthStep_(std::move(lengthStep)) {
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
}

void PropertyForm::clear() {
    surveyor_.cancel();
    targets_.reset();
    rows_.clear();
    headings_.clear();
    grid_ = nullptr;
    delete takeWidget();
}

void PropertyForm::showTargets(const std::vector<Id>& targets, const QString& textIfNone) {
    if (!targets_ || targets != targets_->all || targets.empty()) {
        clear();
        targets_ = std::make_shared<Targets>(targets);
    }
    const Scene& scene = document_.scene();
    if (targets.size() <= Document::mostAtOnce)
        return showSurvey(surveyTargets(scene, targets), textIfNone);
    surveyor_.replaceWaiting([scene, held = targets_](const auto&) { return surveyTargets(scene, held->all); },
                             [this](TargetSurvey survey) { showSurvey(std::move(survey), {}); });
}

void PropertyForm::showSurvey(TargetSurvey survey, const QString& textIfNone) {
    targets_->survey = std::move(survey);
    if (!grid_)
        rebuild(textIfNone);
    refresh();
}

void PropertyForm::refresh() {
    bool showsAny = false;
    for (int line = int(rows_.size()) - 1; line >= 0; --line) {
        showsAny = refreshRow(rows_[line], line) || showsAny;
        if (headings_.contains(line))
            headings_[line]->setVisible(std::exchange(showsAny, false));
    }
    if (std::exchange(hasGrown_, false))
        orderTabs();
    if (!widget())
        setWidget(grid_->parentWidget());
}

bool PropertyForm::refreshRow(Row& row, int line) {
    const bool isFolded = row.isMap && !row.binding->isGiven();
    const bool hasEffect = row.binding->applies(),
               isShown = hasEffect && !isFolded && (row.image < 0 || rows_[row.image].isOpen);
    if (hasEffect && isFolded && !row.addMap) {
        grid_->addWidget(row.addMap = makeAddMapButton(row.binding), gridRowOf(line - 1), 2);
        hasGrown_ = true;
    }
    if (row.addMap)
        row.addMap->setVisible(hasEffect && isFolded);
    if (isShown && !row.label) {
        makeWidgets(row, line);
        hasGrown_ = true;
    }
    if (!row.label)
        return false;
    if (isShown)
        row.field.refresh();
    if (auto* opener = qobject_cast<QToolButton*>(row.label))
        opener->setArrowType(!row.binding->isGiven() ? Qt::NoArrow : (row.isOpen ? Qt::DownArrow : Qt::RightArrow));
    row.label->setVisible(isShown);
    row.field.widget->setVisible(isShown);
    const Type type = row.binding->property().type;
    row.reset->setVisible(isShown && type != Type::Text && type != Type::Mesh && row.binding->isGiven());
    return isShown;
}

void PropertyForm::rebuild(const QString& textIfNone) {
    grid_ = new QGridLayout(new QWidget);
    grid_->setContentsMargins(8, 8, 2, 8);
    grid_->setSpacing(4);
    grid_->setColumnStretch(1, 1);
    grid_->setColumnMinimumWidth(3, 20);
    std::string imagePrefix = "_";
    int image = -1;
    for (const Property* property : targets_->survey.properties) {
        const bool isDetail = property->key.starts_with(imagePrefix);
        const bool isMap = !rows_.empty() && property->key == rows_.back().binding->property().key + "_map";
        if (const QString title = headingAbove(*property); !title.isEmpty())
            grid_->addWidget(headings_[int(rows_.size())] = makeHeading(title), gridRowOf(int(rows_.size())) - 1, 0, 1,
                             4);
        rows_.push_back(
            {std::make_shared<Binding>(document_, *property, targets_),
             isMap ? QObject::tr("Map") : schemaLabel(property->key.substr(isDetail ? imagePrefix.size() : 0)),
             isDetail || isMap, isMap, isDetail ? image : -1});
        if (property->type == Type::Image) {
            imagePrefix = property->key + "_";
            image = int(rows_.size()) - 1;
            // An imported material has several maps, whose rows would bury its inputs.
            rows_.back().isOpen = !rows_.back().binding->isGiven();
        }
    }
    if (targets_->all.empty()) {
        QLabel* hint = makePlainLabel("hint");
        hint->setText(textIfNone);
        hint->setWordWrap(true);
        hint->setAlignment(Qt::AlignCenter);
        hint->setForegroundRole(QPalette::PlaceholderText);
        grid_->addWidget(hint, 0, 0, 1, 4);
    }
    grid_->setRowStretch(2 * int(rows_.size()), 1);
}

QWidget* PropertyForm::makeLabel(int line) {
    const Row& row = rows_[line];
    if (!row.binding->property().takesPatterns) {
        auto* label = new QLabel(row.caption);
        label->setIndent(row.isDetail ? 14 : 0);
        return label;
    }
    auto* opener = new QToolButton;
    opener->setObjectName(toQt(row.binding->property().key) + ".open");
    opener->setText(row.caption);
    opener->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    opener->setIconSize({8, 8});
    opener->setAutoRaise(true);
    connect(opener, &QToolButton::clicked, this, [this, line] {
        rows_[line].isOpen = !rows_[line].isOpen;
        refresh();
    });
    return opener;
}

void PropertyForm::makeWidgets(Row& row, int line) {
    const Property& property = row.binding->property();
    row.label = makeLabel(line);
    row.field = makeField(row.binding, lengthStep_);
    row.label->setToolTip(toolTipOf(property));
    row.field.widget->setToolTip(toolTipOf(property));
    guardField(row.field.widget);

    auto* reset = new QToolButton;
    reset->setObjectName(toQt(property.key) + ".reset");
    reset->setIcon(iconNamed("reset"));
    reset->setToolTip(QObject::tr("Reset to default"));
    reset->setAutoRaise(true);
    reset->setFixedSize(20, 20);
    reset->setFocusPolicy(Qt::NoFocus);
    connect(reset, &QToolButton::clicked, reset, [binding = row.binding] { binding->reset(); });
    row.reset = reset;

    grid_->addWidget(row.label, gridRowOf(line), 0);
    grid_->addWidget(row.field.widget, gridRowOf(line), 1);
    grid_->addWidget(row.reset, gridRowOf(line), 3);
}

/// Rows that were made late would otherwise come last.
void PropertyForm::orderTabs() {
    QWidget* previous = nullptr;
    for (const Row& row : rows_) {
        QWidgetList inputs;
        if (row.addMap)
            inputs << row.addMap;
        if (row.label)
            inputs << row.label << row.field.widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)
                   << row.field.widget;
        for (QWidget* input : inputs) {
            if (!(input->focusPolicy() & Qt::TabFocus) || input->isWindow())
                continue;
            if (previous)
                setTabOrder(previous, input);
            previous = input;
        }
    }
}

} // namespace raystage
