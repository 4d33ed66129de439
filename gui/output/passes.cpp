#include "gui/output/passes.h"

#include "gui/common/plain_text.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <bit>
#include <cmath>

namespace raystage {
namespace {

/// A mask's first pass holds the two that cover most of each pixel: an ID and its share for each.
constexpr std::string_view firstOfMask = "00";

glm::vec3 colorOfId(float id) {
    const std::uint32_t bits = std::bit_cast<std::uint32_t>(id) * 2654435761u;
    return 0.15f + glm::vec3(bits >> 24, bits >> 16 & 255, bits >> 8 & 255) / 300.0f;
}

/// The nearest surface is white and the farthest dark grey. Where there is none, it is black.
std::function<glm::vec3(const float*)> depthShader(const Pass& pass) {
    float nearest = INFINITY, farthest = -INFINITY;
    for (const float depth : pass.values)
        if (std::isfinite(depth)) {
            nearest = std::min(nearest, depth);
            farthest = std::max(farthest, depth);
        }
    return [nearest, range = std::max(farthest - nearest, 1e-20f)](const float* depth) {
        return glm::vec3(std::isfinite(*depth) ? 1 - 0.85f * (*depth - nearest) / range : 0);
    };
}

QString listChannels(std::string_view letters, const float* values) {
    QStringList parts;
    for (const char letter : letters)
        parts << QString("%1 %2").arg(letter).arg(*values++, 0, 'f', 4);
    return parts.join("  ");
}

} // namespace

std::vector<PassView> PassView::allOf(const Picture& picture) {
    std::vector<PassView> views{{}, PassView("alpha")};
    for (const Pass& pass : picture.passes)
        if (const PassView view(pass.name); !view.isMask() || pass.name.ends_with(firstOfMask))
            views.push_back(view);
    return views;
}

QString PassView::label() const {
    const std::map<std::string, QString> labels{{"", tr("Color")},
                                                {"alpha", tr("Alpha")},
                                                {"albedo", tr("Albedo")},
                                                {"normal", tr("Normal")},
                                                {"depth", tr("Depth")},
                                                {"emission", tr("Emission")},
                                                {"direct", tr("Direct light")},
                                                {"indirect", tr("Indirect light")},
                                                {"CryptoObject00", tr("Objects")},
                                                {"CryptoMaterial00", tr("Materials")}};
    return labels.contains(name_) ? labels.at(name_) : toQt(name_);
}

const Pass& PassView::passIn(const Picture& picture) const {
    return *std::ranges::find(picture.passes, name_, &Pass::name);
}

Picture PassView::pictureOf(const Picture& picture) const {
    Picture shown{picture.width, picture.height, std::vector<glm::vec4>(picture.pixels.size())};
    if (name_ == "alpha") {
        std::ranges::transform(picture.pixels, shown.pixels.begin(),
                               [](glm::vec4 pixel) { return glm::vec4(glm::vec3(pixel.a), 1); });
        return shown;
    }
    const Pass& pass = passIn(picture);
    std::function<glm::vec3(const float*)> shade = [](const float* v) { return glm::vec3(v[0], v[1], v[2]); };
    if (isMask())
        shade = [](const float* v) { return colorOfId(v[0]) * v[1] + colorOfId(v[2]) * v[3]; };
    else if (name_ == "normal")
        shade = [](const float* v) { return (glm::vec3(v[0], v[1], v[2]) + 1.0f) / 2.0f; };
    else if (pass.channels.size() == 1)
        shade = depthShader(pass);
    for (std::size_t at = 0; at < shown.pixels.size(); ++at)
        shown.pixels[at] = {shade(&pass.values[at * pass.channels.size()]), 1};
    return shown;
}

Look PassView::lookFor(const Look& ofLight) const {
    if (isColor() || name_ == "emission" || name_ == "direct" || name_ == "indirect")
        return ofLight;
    return {.transform = name_ == "albedo" ? ViewTransform::Standard : ViewTransform::Raw};
}

PassView::MaskNames PassView::maskNamesIn(const Picture& picture) const {
    MaskNames names;
    for (const auto& [key, note] : picture.passNotes) {
        if (!key.ends_with("/name") || note + std::string(firstOfMask) != name_)
            continue;
        const std::string& manifest = picture.passNotes.at(key.substr(0, key.rfind('/')) + "/manifest");
        const QJsonObject ids = QJsonDocument::fromJson(QByteArray::fromStdString(manifest)).object();
        for (auto entry = ids.begin(); entry != ids.end(); ++entry)
            names[entry.value().toString().toUInt(nullptr, 16)] = entry.key();
    }
    return names;
}

QString PassView::describe(const Picture& picture, QPoint pixel, const MaskNames& names) const {
    const std::size_t at = std::size_t(pixel.y()) * picture.width + pixel.x();
    if (const glm::vec4 color = picture.overBackdrop(at); isColor())
        return listChannels("RGBA", &color.x);
    if (name_ == "alpha")
        return listChannels("A", &picture.pixels[at].a);
    const Pass& pass = passIn(picture);
    const float* values = &pass.values[at * pass.channels.size()];
    if (!isMask())
        return listChannels(pass.channels, values);
    return values[1] > 0 ? tr("%1, %2%").arg(names.value(std::bit_cast<std::uint32_t>(values[0])),
                                             QString::number(qRound(100 * values[1])))
                         : tr("nothing");
}

} // namespace raystage
