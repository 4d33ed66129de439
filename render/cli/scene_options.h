#pragma once

#include "scenegraph/io/assignment.h"

namespace CLI {
class App;
}

namespace raystage {

/// Repeats those of the `--set` assignments that a variant may have undone.
Scene overruled(const std::vector<std::string>& assignments, Scene scene);

/// The options that change a scene's settings, which `render` and `convert` share.
class SceneOptions {
public:
    void addTo(CLI::App& command);
    /// Only those that need no new samples.
    void addFinishingTo(CLI::App& command);

    /// Throws for whatever is wrong regardless of the input, so that a typing mistake costs no import.
    void check() const;

    bool gives(const Property& property) const;
    bool choosesCamera() const { return stages_ || gives(keys::render::camera); }

    /// With `forRender`, also stages a scene that has no camera. With `forVariants`, staging serves all of them alike.
    Scene appliedTo(Scene scene, bool forRender, bool forVariants = false) const;
    Scene reappliedTo(Scene scene) const { return overruled(assignments_, std::move(scene)); }
    const std::vector<std::string>& assignments() const { return assignments_; }

private:
    struct Setting {
        std::string flag;
        Id id;
        const Property* property;
        std::string text;
    };

    void addSetting(CLI::App& command, const std::string& flag, const Property& property, const std::string& type);
    void addSwitch(CLI::App& command, const Setting& setting, const std::string& help);
    void addView(const std::string& view);
    void addSize(const std::string& size);
    void addEnvironment(const std::string& choice);
    Edits settingEdits(const Scene& scene) const;
    Edits stagingEdits(const Scene& scene, bool forVariants) const;

    std::vector<Setting> settings_;
    std::vector<std::string> assignments_;
    bool stages_ = false;
};

} // namespace raystage
