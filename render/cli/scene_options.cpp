#include "render/cli/scene_options.h"

#include "render/cli/commands.h"
#include "render/cli/terminal.h"
#include "render/image/view_transform.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/names.h"
#include "scenegraph/model/objects.h"
#include "scenegraph/queue/jobs.h"
#include "scenegraph/staging/stage.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

namespace raystage {
namespace {

using namespace keys;

std::vector<std::string_view> environmentPresets() {
    std::vector<std::string_view> presets = world::environment.choices;
    std::erase(presets, "image");
    presets.insert(presets.end(), world::studio.choices.begin(), world::studio.choices.end());
    return presets;
}

/// So that `--set Camera.…` reaches the camera that staging adds.
Edits freeTheCameraName(const Scene& scene) {
    Edits edits;
    for (const Entity* camera : scene.all(Kind::Camera))
        if (camera->name() == "Camera" && camera != stagedCamera(scene))
            edits.emplace_back(setTo(camera->id, name, unusedName(scene, "Original camera")));
    return edits;
}

Scene withoutStagedCamera(const Scene& scene) {
    const Entity* camera = stagedCamera(scene);
    return camera ? applyEdits(scene, {Remove{camera->id}}).scene : scene;
}

bool hasNoEffect(const Assignment& assignment, const Scene& scene) {
    return assignment.findsTargetIn(scene) && std::ranges::none_of(assignment.editsFor(scene), [&](const Edit& edit) {
               const Set& set = std::get<Set>(edit);
               return !set.property->appliesTo || set.property->appliesTo(scene.at(set.id));
           });
}

void checkView(const std::string& name) {
    if (const std::vector<std::string> views = ocioViews(); std::ranges::count(views, name) == 0)
        throw UsageError(R"(--view: there is no view "{}"; the views are {}, and OpenColorIO's "{}")", name,
                         fmt::join(render::viewTransform.choices, ", "), fmt::join(views, R"(", ")"));
}

} // namespace

void SceneOptions::addSetting(CLI::App& command, const std::string& flag, const Property& property,
                              const std::string& type) {
    const auto note = [=, this, &property](const std::string& text) {
        settings_.push_back({flag, Id::Render, &property, text});
    };
    command.add_option_function<std::string>(flag, note, std::string(property.help))
        ->type_name(type.empty() ? fmt::to_string(fmt::join(property.choices, "|")) : type);
}

void SceneOptions::addSwitch(CLI::App& command, const Setting& setting, const std::string& help) {
    command.add_flag_callback(setting.flag, [this, setting] { settings_.push_back(setting); }, help);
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
    addSetting(command, "--noise-threshold", render::noiseThreshold, "X");
    addSetting(command, "--clamp", render::clamp, "X");
    addSetting(command, "--filter", render::filter, "");
    addFinishingTo(command);
    addSwitch(command, {"--passes", Id::Render, &render::passes, "true"}, std::string(render::passes.help));
    addSetting(command, "--camera", render::camera, "NAME");
    command
        .add_option_function<std::string>("--environment", std::bind_front(&SceneOptions::addEnvironment, this),
                                          fmt::format("An equirectangular image that lights the scene, or one of {}.",
                                                      fmt::join(environmentPresets(), ", ")))
        ->type_name("FILE|PRESET");
    addSwitch(command, {"--transparent", Id::World, &world::backdrop, "transparent"},
              "Leave the backdrop out. Shadows on the ground stay, in the alpha channel.");
    command.add_flag("--stage", stages_, "Ground, frame and light the input even if it has a camera.")
        ->excludes("--camera");
    command.add_option("--set", assignments_, "Set any property, such as world.strength=2. May be repeated.")
        ->type_name("NAME.PROPERTY=VALUE")
        ->allow_extra_args(false)
        ->take_all();
}

void SceneOptions::addFinishingTo(CLI::App& command) {
    addSwitch(command, {"--no-denoise", Id::Render, &render::denoise, "false"}, "Leave the noise in.");
    addSetting(command, "--exposure", render::exposure, "STOPS");
    command
        .add_option_function<std::string>(
            "--view", std::bind_front(&SceneOptions::addView, this),
            "The view transform: pbr_neutral, standard, raw, ocio, or the name of an OpenColorIO view.")
        ->type_name("NAME");
    addSetting(command, "--bit-depth", render::bitDepth, "");
}

void SceneOptions::addSize(const std::string& size) {
    const std::size_t cross = size.find_first_of("xX");
    if (cross == std::string::npos)
        throw UsageError("--size {}: expected WIDTHxHEIGHT, such as 1920x1080", size);
    settings_.push_back({"--size", Id::Render, &render::width, size.substr(0, cross)});
    settings_.push_back({"--size", Id::Render, &render::height, size.substr(cross + 1)});
}

void SceneOptions::addEnvironment(const std::string& choice) {
    const auto set = [&](const Property& property, const std::string& text) {
        settings_.push_back({"--environment", Id::World, &property, text});
    };
    if (choice.find_first_of("./") != std::string::npos) {
        set(world::environment, "image");
        set(world::image, choice);
    } else if (std::ranges::count(world::studio.choices, choice) != 0) {
        set(world::environment, "studio");
        set(world::studio, choice);
    } else if (std::ranges::count(environmentPresets(), choice) != 0) {
        set(world::environment, choice);
    } else {
        throw UsageError("--environment {}: expected an image file, or one of {}", choice,
                         fmt::join(environmentPresets(), ", "));
    }
}

void SceneOptions::addView(const std::string& view) {
    const bool isBuiltIn = std::ranges::count(render::viewTransform.choices, view) != 0;
    settings_.push_back({"--view", Id::Render, &render::viewTransform, isBuiltIn ? view : "ocio"});
    if (!isBuiltIn)
        settings_.push_back({"--view", Id::Render, &render::ocioView, view});
}

bool SceneOptions::gives(const Property& property) const {
    return std::ranges::count(settings_, &property, &Setting::property) != 0;
}

void SceneOptions::check() const {
    for (const std::string& text : assignments_)
        forOption("--set " + text, [&] { return Assignment(text); });
    for (const Setting& setting : settings_) {
        if (setting.property != &render::camera)
            forOption(setting.flag, [&] { return parseValue(Scene(), *setting.property, setting.text); });
        if (setting.property == &world::image)
            checkReadable(setting.text);
        if (setting.property == &render::ocioView)
            checkView(setting.text);
    }
}

Edits SceneOptions::settingEdits(const Scene& scene) const {
    Edits edits;
    for (const auto& [flag, id, property, text] : settings_) {
        const Value value = forOption(flag, [&] { return parseValue(scene, *property, text); });
        edits.emplace_back(Set{id, property, value});
        if (property == &render::samples) // whichever mode the scene is in
            edits.emplace_back(Set{id, &render::raysPerPixel, value});
        // A time with no count of samples is meant to be used up.
        if (property == &render::timeLimit && value != Value(0.0))
            edits.insert(edits.begin(), setTo(Id::Render, render::samples, int(render::samples.maximum)));
    }
    return edits;
}

Edits SceneOptions::stagingEdits(const Scene& scene, bool forVariants) const {
    if (!forVariants)
        return stage(scene);
    std::vector<Scene> looks = variantLooks(scene);
    for (Scene& look : looks)
        look = reappliedTo(look);
    return stageAround(scene, looks);
}

Scene SceneOptions::appliedTo(Scene scene, bool forRender, bool forVariants) const {
    const auto apply = [&](const Edits& edits) { scene = applyEdits(scene, edits).scene; };
    const auto assign = [&](const std::string& text) {
        forOption("--set " + text, [&] { apply(Assignment(text).editsFor(scene)); });
    };
    if (stages_) {
        apply(clearStage(scene));
        apply(freeTheCameraName(scene));
    }
    apply(settingEdits(scene));

    // Staging frames the model as the assignments leave it, and then its own camera can be assigned to.
    std::vector<std::string> later;
    for (const std::string& text : assignments_)
        Assignment(text).findsTargetIn(stages_ ? withoutStagedCamera(scene) : scene) ? assign(text)
                                                                                     : later.push_back(text);
    if (stages_ || (forRender && !activeCamera(scene)))
        apply(stagingEdits(scene, forVariants));
    std::ranges::for_each(later, assign);
    const Scene lit = forRender ? applyEdits(scene, completeForRender(scene)).scene : scene;
    for (const std::string& text : assignments_)
        if (hasNoEffect(Assignment(text), lit))
            printWarning(fmt::format("--set {} has no effect with the other settings as they are", text));
    return scene;
}

Scene overruled(const std::vector<std::string>& assignments, Scene scene) {
    for (const std::string& text : assignments)
        if (const Assignment assignment(text);
            (assignment.key == node::visible.key || assignment.key == shape::materials.key) &&
            assignment.findsTargetIn(scene))
            scene = applyEdits(scene, assignment.editsFor(scene)).scene;
    return scene;
}

} // namespace raystage
