#include "plugins/host/conversation.h"

#include "plugins/host/options.h"
#include "plugins/host/pixels.h"
#include "plugins/host/plugin_process.h"
#include "plugins/host/scene_description.h"
#include "scenegraph/io/files.h"
#include "scenegraph/model/primitives.h"

#include <QString>

namespace raystage {
namespace {

/// Messages quote names from the model, which may be in any encoding.
std::string asUtf8(const std::string& text) {
    return QString::fromStdString(text).toStdString();
}

struct NumbersOf {
    std::vector<double> operator()(bool isOn) const { return {double(isOn)}; }
    std::vector<double> operator()(int number) const { return {double(number)}; }
    std::vector<double> operator()(double number) const { return {number}; }
    std::vector<double> operator()(const glm::dvec2& pair) const { return {pair.x, pair.y}; }
    std::vector<double> operator()(const glm::dvec3& vector) const { return {vector.x, vector.y, vector.z}; }
    std::vector<double> operator()(const auto& /*other*/) const { return {}; }
};

class Conversation {
public:
    Conversation(const PluginInput& input, SceneAssembler& assembler, const std::stop_token& stop)
        : input_(input), assembler_(assembler), stop_(stop), scene_(assembler.scene()),
          process_(input.plugin, input.file, stop) {}

    void hold() {
        for (Message kind = process_.nextMessage(); kind != Message::Done; kind = process_.nextMessage()) {
            if (kind == Message::Picture)
                receivePicture();
            else if (kind < Message::Picture)
                receive(kind, process_.nextPart());
            else
                answer(kind, process_.nextPart());
        }
        if (input_.pixels && input_.pixels->size() != filtered_.size())
            process_.refuseNonsense();
        if (input_.pixels)
            *input_.pixels = std::move(filtered_);
    }

private:
    void receive(Message kind, const std::string& first) {
        switch (kind) {
        case Message::Mesh: {
            MeshData mesh;
            forEachArray(mesh, [&]<class Array>(Array& array) { array = process_.nextPart<Array>(); });
            return assembler_.addMesh(first, std::move(mesh));
        }
        case Message::EmbeddedImage: {
            std::string bytes = process_.nextPart();
            return assembler_.addImage(first, ImageSource::embedded(std::move(bytes), process_.nextPart()));
        }
        case Message::LinkedImage:
            return assembler_.addImage(first, ImageSource::linked(process_.nextPart()));
        case Message::Edits:
            return assembler_.applyJsonEdits(first);
        case Message::Warning:
            return assembler_.warn(asUtf8(first));
        case Message::Space:
            return assembler_.describeSpace(process_.nextPart<std::vector<double>>(), !first.empty());
        case Message::SideFile:
            return assembler_.noteSideFile(first);
        case Message::Substitute:
            return assembler_.noteSubstitute(asUtf8(first), process_.nextPart());
        default:
            throw Error("{}", asUtf8(first));
        }
    }

    void receivePicture() {
        filtered_ = process_.nextPart<std::vector<glm::vec4>>();
        if (!std::ranges::all_of(filtered_, [](glm::vec4 p) { return std::isfinite(p.r + p.g + p.b + p.a); }))
            throw Error("the filter gave a pixel that is not a finite number");
    }

    void answer(Message question, const std::string& subject) {
        switch (question) {
        case Message::AskOption:
            return answerOption(indexOfOption(input_.plugin, asUtf8(subject)));
        case Message::AskOptions:
            return process_.answer(recipeOf(input_.plugin, input_.options).options);
        case Message::AskScene:
            return answerScene();
        case Message::AskMesh:
            return answerMesh(Id(std::stoul(subject)));
        case Message::AskImageFile:
            return answerImageFile(imageNamed(subject));
        case Message::AskTexels:
            return answerTexels(imageNamed(subject));
        default:
            if (!input_.pixels)
                process_.refuseNonsense();
            process_.answer(std::array{input_.width, input_.height});
            process_.answer(*input_.pixels);
        }
    }

    void answerOption(std::size_t index) {
        const Option& option = input_.plugin.options[index];
        const Value& value = input_.options[index];
        process_.answer(std::visit(NumbersOf(), value));
        if (option.type == Type::Choice)
            process_.answer(option.choices[std::get<int>(value)]);
        else
            process_.answer(option.type == Type::Text ? std::get<std::string>(value) : std::string());
    }

    void answerScene() {
        SceneDescription description = describeScene(scene_, input_.selection, stop_);
        for (const auto& [name, mesh] : description.meshes)
            assembler_.nameMesh(name, mesh);
        for (const auto& [name, image] : description.images)
            assembler_.addImage(name, image);
        images_ = std::move(description.images);
        process_.answer(description.json);
    }

    void answerMesh(Id id) {
        const Entity* shape = scene_.find(id);
        const bool isFound =
            shape && shape->info().family == Family::Shape && shape->get(keys::shape::mesh).missingFile().empty();
        const Mesh mesh = isFound ? meshOf(*shape) : Mesh();
        process_.answer(std::string_view(isFound ? "found" : ""));
        forEachArray(*mesh, [&](const auto& array) { process_.answer(array); });
    }

    const ImageSource& imageNamed(const std::string& name) const {
        if (!images_.contains(name))
            throw Error("the plugin asked for the image \"{}\", which the scene does not name", asUtf8(name));
        return images_.at(name);
    }

    void answerImageFile(const ImageSource& image) {
        if (image.bytes())
            process_.answer(*image.bytes());
        else
            process_.answer(image.isMissing() ? std::string() : readFile(image.name()));
    }

    void answerTexels(const ImageSource& image) {
        Pixels pixels;
        std::string problem;
        try {
            pixels = decodeImage(image);
        } catch (const Error& failure) {
            problem = failure.what();
        }
        process_.answer(
            std::array{std::uint64_t(pixels.width), std::uint64_t(pixels.height), std::uint64_t(pixels.isLinear)});
        process_.answer(pixels.values);
        process_.answer(problem);
    }

    const PluginInput& input_;
    SceneAssembler& assembler_;
    std::stop_token stop_;
    Scene scene_; ///< as it was at the start
    std::map<std::string, ImageSource> images_;
    std::vector<glm::vec4> filtered_;
    PluginProcess process_;
};

} // namespace

void converse(const PluginInput& input, SceneAssembler& assembler, const std::stop_token& stop) {
    Conversation(input, assembler, stop).hold();
}

std::string problemOf(const Plugin& plugin, const std::stop_token& stop, std::chrono::milliseconds patience) {
    if (!plugin.problem.empty())
        return plugin.problem;
    try {
        return concerning(plugin.library.string() + " did not load", [&] {
            PluginProcess process(plugin, std::nullopt, stop);
            process.giveUpAfter(patience);
            return process.nextMessage() == Message::Done ? std::string() : asUtf8(process.nextPart());
        });
    } catch (const Error& failure) {
        return failure.what();
    }
}

} // namespace raystage
