#include "gui/viewport/inspector/brdf_panel.h"

#include "gui/common/plain_text.h"
#include "gui/document/commands.h"
#include "gui/viewport/inspector/polar_plot.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSlider>

#include <set>

namespace raystage {
namespace {

/// Of the shapes at or under the nodes, up to a list's worth. None stands for an empty slot.
std::vector<std::pair<Id, QString>> materialsOf(const Scene& scene, const std::vector<Id>& nodes) {
    constexpr std::size_t mostListed = 200;
    std::set<Id> found;
    for (const Entity* node : withDescendants(scene, nodes)) {
        if (node->info().family != Family::Shape || found.size() >= mostListed)
            continue;
        if (node->get(keys::shape::materials).empty())
            found.insert(Id::None);
        for (const Id id : node->get(keys::shape::materials))
            found.insert(scene.find(id) ? id : Id::None);
    }
    std::vector<std::pair<Id, QString>> named;
    named.reserve(found.size());
    for (const Id id : found)
        named.emplace_back(id, id == Id::None ? BrdfPanel::tr("Plain grey") : displayName(scene.at(id)));
    return named;
}

} // namespace

BrdfPanel::BrdfPanel(Viewports& viewports)
    : viewports_(viewports), document_(viewports.current().document()), material_(new QComboBox),
      incidence_(new QSlider(Qt::Horizontal)), angle_(new QLabel), caption_(new QLabel), plot_(new PolarPlot) {
    material_->setObjectName("brdfMaterial");
    material_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    incidence_->setObjectName("brdfIncidence");
    incidence_->setRange(0, 89);
    incidence_->setValue(45);
    incidence_->setToolTip(tr("The angle between the light and the normal"));
    angle_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Light at %1°").arg(88)));
    caption_->setWordWrap(true);
    caption_->setForegroundRole(QPalette::PlaceholderText);
    auto* logarithmic = new QCheckBox(tr("Logarithmic"));
    logarithmic->setObjectName("brdfLogarithmic");

    auto *choices = new QHBoxLayout, *slider = new QHBoxLayout;
    choices->addWidget(material_, 1);
    choices->addWidget(logarithmic);
    slider->addWidget(angle_);
    slider->addWidget(incidence_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addLayout(choices);
    layout->addLayout(slider);
    layout->addWidget(plot_);
    layout->addWidget(caption_);
    layout->addStretch(1);

    connect(logarithmic, &QCheckBox::toggled, plot_, &PolarPlot::setLogarithmic);
    logarithmic->setChecked(true);
    connect(incidence_, &QSlider::valueChanged, this, &BrdfPanel::plot);
    connect(material_, &QComboBox::activated, this, &BrdfPanel::plot);
    connect(&document_, &Document::selectionChanged, this, &BrdfPanel::listMaterials);
    connect(&document_, &Document::sceneChanged, this, &BrdfPanel::listMaterials);
    connect(&viewports, &Viewports::changed, this, [this] {
        const Mode mode = viewports_.current().mode() == Mode::Whitted ? Mode::Whitted : Mode::Path;
        if (std::exchange(mode_, mode) != mode)
            listMaterials();
    });
}

void BrdfPanel::showEvent(QShowEvent*) {
    listMaterials();
}

void BrdfPanel::listMaterials() {
    if (isVisible())
        lister_.replaceWaiting([scene = document_.scene(),
                                nodes = document_.selection()](const auto&) { return materialsOf(scene, nodes); },
                               std::bind_front(&BrdfPanel::showMaterials, this));
}

void BrdfPanel::showMaterials(const std::vector<std::pair<Id, QString>>& materials) {
    if (materials != listed_) {
        listed_ = materials;
        const QVariant chosen = material_->currentData();
        material_->clear();
        for (const auto& [id, name] : materials)
            material_->addItem(name, qToUnderlying(id));
        material_->setCurrentIndex(std::max(0, material_->findData(chosen)));
    }
    plot();
}

void BrdfPanel::plot() {
    constexpr int directions = 361;
    angle_->setText(tr("Light at %1°").arg(incidence_->value()));
    material_->setEnabled(!listed_.empty());
    if (listed_.empty()) {
        caption_->setText(tr("Select an object to see how its material reflects light."));
        return plot_->setSlice({}, 0);
    }
    const Entity* found = document_.scene().find(Id(material_->currentData().toUInt()));
    const Entity material = found && found->kind == Kind::Material ? *found : Entity(Kind::Material);
    plot_->setSlice(reflectanceSlice(material, mode_, incidence_->value(), directions), incidence_->value());
    caption_->setText(mode_ == Mode::Whitted
                          ? tr("Whitted mode's matte and highlight terms, for light from the left. Maps are left out.")
                          : tr("The BRDF times the cosine, for light from the left. Maps are left out."));
}

} // namespace raystage
