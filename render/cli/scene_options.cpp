#include "render/cli/scene_options.h"

#include "render/cli/commands.h"
#include "scenegraph/io/files.h"
#include "scenegraph/staging/stage.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

namespace raystage {

using namespace keys;

void SceneOptions::addSetting(CLI::App& command, const std::string& flag, const Property& property,
                              const std::string& type) {
    const auto note = [=, this, &property](const std::string& text) {
        settings_.push_back({flag, Id::Render, &property, text});
    };
    command.add_option_function<std::string>(flag, note, std::string(property.help))
        ->type_name(type.empty() ? fmt::to_string(fmt::join(property.choices, "|")) : type);
}

void SceneOptions::addTo(CLI::App& command) {
    addSetting(command, "--mode", render::mode, "");
    command
        .add_option_function<std::string>("--size", std::bind_front(&SceneOptions::addSize, this),
                                          "Of the picture, in pixels.")
        ->type_name("WxH");
    addSetting(command, "--samples", render::samples, "N");
    addSetting(command, "--depth", render::depth, "N");
    addSetting(command, "--seed", render::seed, "N");
    addSetting(command, "--time", render::timeLimit, "SECONDS");
    addSetting(command, "--clamp", render::clamp, "X");
    addSetting(command, "--filter", render::filter, "");
    addSetting(command, "--bit-depth", render::bitDepth, "");
    addSetting(command, "--camera", render::camera, "NAME");
    command
        .add_option_function<std::string>("--environment", std::bind_front(&SceneOptions::addEnvironment, this),
                                          "An equirectangular image, or a preset, that lights the scene.")
        ->type_name("FILE|studio|uniform|none");
    command.add_flag_callback(
        "--transparent", [this] { settings_.push_back({"--transparent", Id::World, &world::backdrop, "transparent"}); },
        "Leave the backdrop out. Shadows on the ground stay, in the alpha channel.");
    command.add_flag("--stage", stages_, "Ground, frame and light the input even if it has a camera.")
        ->excludes("--camera");
    command.add_option("--set", assignments_, "Set any property, such as world.strength=2. May be repeated.")
        ->type_name("NAME.PROPERTY=VALUE")
        ->allow_extra_args(false)
        ->take_all();
}

void SceneOptions::addSize(const std::string& size) {
    const std::size_t cross = size.find_first_of("xX");
    if (cross == std::string::npos)
        throw UsageError("--size {}: expected WIDTHxHEIGHT, such as 1920x1080", size);
    settings_.push_back({"--size", Id::Render, &render::width, size.substr(0, cross)});
    settings_.push_back({"--size", Id::Render, &render::height, size.substr(cross + 1)});
}

void SceneOptions::addEnvironment(const std::string& choice) {
    const bool isFile = choice.find_first_of("./") != std::string::npos;
    if (choice == "image" || (!isFile && std::ranges::count(world::environment.choices, choice) == 0))
        throw UsageError("--environment {}: expected an image file, studio, uniform or none", choice);
    settings_.push_back({"--environment", Id::World, &world::environment, isFile ? "image" : choice});
    if (isFile)
        settings_.push_back({"--environment", Id::World, &world::image, choice});
}

void SceneOptions::check() const {
    for (const std::string& text : assignments_)
        forOption("--set " + text, [&] { return Assignment(text); });
    for (const Setting& setting : settings_) {
        if (setting.property == &render::mode && setting.text == "whitted")
            throw UsageError("--mode whitted: this version has no Whitted tracer; use path or solid");
        if (setting.property != &render::camera)
            forOption(setting.flag, [&] { return parseValue(Scene(), *setting.property, setting.text); });
        if (setting.property == &world::image)
            checkReadable(setting.text);
    }
}

Edits SceneOptions::settingEdits(const Scene& scene) const {
    Edits edits;
    for (const auto& [flag, id, property, text] : settings_) {
        const Value value = forOption(flag, [&] { return parseValue(scene, *property, text); });
        edits.emplace_back(Set{id, property, value});
        // A time with no count of samples is meant to be used up.
        if (property == &render::timeLimit && value != Value(0.0))
            edits.insert(edits.begin(), setTo(Id::Render, render::samples, int(render::samples.maximum)));
    }
    return edits;
}

Scene SceneOptions::appliedTo(Scene scene, bool forRender) const {
    const auto apply = [&](const Edits& edits) { scene = applyEdits(scene, edits).scene; };
    const auto assign = [&](const std::string& text) {
        forOption("--set " + text, [&] { apply(Assignment(text).editsFor(scene)); });
    };
    if (stages_)
        apply(clearStage());
    apply(settingEdits(scene));

    // Staging frames the model as the assignments leave it, and then its own camera can be assigned to.
    std::vector<std::string> later;
    for (const std::string& text : assignments_)
        Assignment(text).findsTargetIn(scene) ? assign(text) : later.push_back(text);
    if (stages_ || forRender)
        apply(stages_ ? stage(scene) : completeForRender(scene));
    std::ranges::for_each(later, assign);
    return scene;
}

} // namespace raystage
