#include "gui/properties/property_form.h"

#include "gui/common/plain_text.h"
#include "gui/common/theme.h"
#include "gui/properties/field_guard.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

namespace raystage {
namespace {

std::vector<const Property*> sharedProperties(const Scene& scene, const std::vector<Id>& targets) {
    if (targets.empty())
        return {};
    std::vector<const Property*> shared = scene.at(targets.front()).info().properties;
    for (const Id id : targets)
        std::erase_if(shared, [&info = scene.at(id).info()](const Property* each) { return !info.has(*each); });
    // Material slots have a tab of their own.
    std::erase_if(shared, [](const Property* each) { return each->type == Type::References; });
    return shared;
}

QString toolTipOf(const Property& property) {
    QString tip = toQt(property.help);
    const bool isNumeric = property.type == Type::Integer || property.type == Type::Number ||
                           property.type == Type::Pair || property.type == Type::Vector;
    if (isNumeric)
        tip += "\n" + toQt(labelOf(describeValues(property))) + ".";
    return plainToolTip(tip);
}

} // namespace

PropertyForm::PropertyForm(Document& document, std::function<double()> lengthStep)
    : document_(document), lengthStep_(std::move(lengthStep)) {
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
}

void PropertyForm::clear() {
    targets_.clear();
    rows_.clear();
    grid_ = nullptr;
    delete takeWidget();
}

void PropertyForm::showTargets(const std::vector<Id>& targets, const QString& textIfNone) {
    if (targets != targets_ || targets.empty()) {
        clear();
        targets_ = targets;
        rebuild(textIfNone);
    }
    bool grew = false;
    for (int line = 0; line < std::ssize(rows_); ++line) {
        Row& row = rows_[line];
        const bool isShown = applies(row.binding->property());
        if (isShown && !row.label) {
            makeWidgets(row, line);
            grew = true;
        }
        if (!row.label)
            continue;
        if (isShown)
            row.field.refresh();
        row.label->setVisible(isShown);
        row.field.widget->setVisible(isShown);
        const Type type = row.binding->property().type;
        row.reset->setVisible(isShown && type != Type::Text && type != Type::Mesh && row.binding->isGiven());
    }
    if (grew)
        orderTabs();
    if (!widget())
        setWidget(grid_->parentWidget());
}

void PropertyForm::rebuild(const QString& textIfNone) {
    grid_ = new QGridLayout(new QWidget);
    grid_->setContentsMargins(8, 8, 2, 8);
    grid_->setSpacing(4);
    grid_->setColumnStretch(1, 1);
    grid_->setColumnMinimumWidth(2, 20);
    std::string imagePrefix = "_";
    for (const Property* property : sharedProperties(document_.scene(), targets_)) {
        const bool isDetail = property->key.starts_with(imagePrefix);
        rows_.push_back({std::make_shared<Binding>(document_, *property, targets_),
                         toQt(labelOf(property->key.substr(isDetail ? imagePrefix.size() : 0))), isDetail});
        if (property->type == Type::Image)
            imagePrefix = property->key + "_";
    }
    if (targets_.empty()) {
        QLabel* hint = makePlainLabel("hint");
        hint->setText(textIfNone);
        hint->setWordWrap(true);
        hint->setAlignment(Qt::AlignCenter);
        hint->setForegroundRole(QPalette::PlaceholderText);
        grid_->addWidget(hint, 0, 0, 1, 3);
    }
    grid_->setRowStretch(static_cast<int>(rows_.size()), 1);
}

void PropertyForm::makeWidgets(Row& row, int line) {
    const Property& property = row.binding->property();
    auto* label = new QLabel(row.caption);
    label->setIndent(row.isDetail ? 14 : 0);
    row.label = label;
    row.field = makeField(row.binding, lengthStep_);
    label->setToolTip(toolTipOf(property));
    row.field.widget->setToolTip(toolTipOf(property));
    guardField(row.field.widget);

    auto* reset = new QToolButton;
    reset->setObjectName(toQt(property.key) + ".reset");
    reset->setIcon(iconNamed("reset"));
    reset->setToolTip(tr("Reset to default"));
    reset->setAutoRaise(true);
    reset->setFixedSize(20, 20);
    reset->setFocusPolicy(Qt::NoFocus);
    connect(reset, &QToolButton::clicked, reset, [binding = row.binding] { binding->reset(); });
    row.reset = reset;

    grid_->addWidget(row.label, line, 0);
    grid_->addWidget(row.field.widget, line, 1);
    grid_->addWidget(row.reset, line, 2);
}

/// Rows that were made late would otherwise come last.
void PropertyForm::orderTabs() {
    QWidget* previous = nullptr;
    for (const Row& row : rows_) {
        if (!row.label)
            continue;
        QWidgetList inputs = row.field.widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        for (QWidget* input : inputs << row.field.widget) {
            if (!(input->focusPolicy() & Qt::TabFocus) || input->isWindow())
                continue;
            if (previous)
                setTabOrder(previous, input);
            previous = input;
        }
    }
}

bool PropertyForm::applies(const Property& property) const {
    return !property.appliesTo ||
           std::ranges::any_of(targets_, [&](Id id) { return property.appliesTo(document_.staging().scene().at(id)); });
}

} // namespace raystage
