#pragma once

#include "render/image/picture.h"
#include "render/image/view_transform.h"

#include <QCoreApplication>
#include <QHash>
#include <QPoint>

namespace raystage {

/// One way to look at a picture: its colours, its alpha, or one of its passes.
class PassView {
    Q_DECLARE_TR_FUNCTIONS(PassView)
public:
    /// The names of the objects or materials in a mask, by their IDs.
    using MaskNames = QHash<std::uint32_t, QString>;

    /// The colours.
    PassView() = default;
    static std::vector<PassView> allOf(const Picture& picture);

    bool isColor() const { return name_.empty(); }
    /// Fit for a file's name.
    const std::string& name() const { return name_; }
    QString label() const;

    /// An opaque picture of it. Not for the colours, which need no copy.
    Picture pictureOf(const Picture& picture) const;
    /// Light is shown with the scene's look, and other things as they are.
    Look lookFor(const Look& ofLight) const;

    /// Takes long in a large scene.
    MaskNames maskNamesIn(const Picture& picture) const;
    /// The numbers that the render holds at a pixel.
    QString describe(const Picture& picture, QPoint pixel, const MaskNames& names) const;

    bool operator==(const PassView&) const = default;

private:
    explicit PassView(std::string name) : name_(std::move(name)) {}
    bool isMask() const { return name_.starts_with("Crypto"); }
    const Pass& passIn(const Picture& picture) const;

    std::string name_;
};

} // namespace raystage
