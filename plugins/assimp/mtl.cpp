#include "plugins/assimp/mtl.h"

#include "plugins/assimp/side_files.h"
#include "plugins/assimp/text.h"

#include <fmt/format.h>

namespace raystage::importer {
namespace {

using glm::dvec3;

/// Removes up to three numbers from the front of `text`.
std::vector<double> takeNumbers(std::string_view& text) {
    std::vector<double> numbers;
    for (std::string_view rest = text; numbers.size() < 3; text = rest) {
        const std::optional<double> number = numberIn(takeWord(rest));
        if (!number || !std::isfinite(*number))
            break;
        numbers.push_back(*number);
    }
    return numbers;
}

struct Map {
    Texture texture;
    double bumpStrength = 1;
};

/// Removes one option from the front of a map's statement. Returns false once only the file name is left.
bool takeOption(std::string_view& text, Map& map) {
    static const std::set<std::string> withNumbers{"-o", "-s", "-t", "-mm", "-bm", "-boost", "-texres"};
    static const std::set<std::string> withWord{"-blendu",  "-blendv", "-cc",        "-clamp",
                                                "-imfchan", "-type",   "-colorspace"};
    static const std::map<std::string, std::string> channels{
        {"r", "red"}, {"g", "green"}, {"b", "blue"}, {"m", "alpha"}};
    std::string_view rest = text;
    const std::string option = lowered(takeWord(rest));
    if (withWord.contains(option)) {
        const std::string word = lowered(takeWord(rest));
        if (option == "-clamp" && word == "on")
            map.texture.wrapU = map.texture.wrapV = "clamp";
        if (option == "-imfchan" && channels.contains(word))
            map.texture.channel = channels.at(word);
    } else if (withNumbers.contains(option)) {
        std::vector<double> numbers = takeNumbers(rest);
        numbers.resize(2, option == "-o" ? 0 : 1);
        if (option == "-o" || option == "-s")
            (option == "-o" ? map.texture.offset : map.texture.scale) = glm::dvec2(numbers[0], numbers[1]);
        if (option == "-bm")
            map.bumpStrength = numbers[0];
    } else {
        return false;
    }
    text = rest;
    return true;
}

class MaterialReader {
public:
    MaterialReader(const std::string& name, MtlLibrary::Definition definition, Job& job)
        : definition_(std::move(definition)), job_(job), material_(name, job.report) {}

    Material read() && {
        // As in Blender, a map takes the place of its value.
        material_.setColor(useMap("base_color", "map_kd") ? dvec3(1) : color("kd").value_or(dvec3(0.8)));
        material_.setEmission(useMap("emission", "map_ke") ? dvec3(1) : color("ke").value_or(dvec3(0)));
        readRoughness();
        readFinish();
        readLayers();
        readOpacity();
        for (const char* key : {"norm", "map_norm", "map_kn"})
            if (const std::optional<Map> map = takeMap(key))
                material_.setNormalMap(map->texture, map->bumpStrength);
        for (const char* key : {"map_bump", "bump"})
            if (const std::optional<Map> map = takeMap(key))
                material_.setBumpMap(map->texture, map->bumpStrength, definition_.isFromBlender);
        reportTheRest();
        return std::move(material_);
    }

private:
    /// Blender writes its roughness and metallic maps under the keys for shininess and reflection.
    void readRoughness() {
        if (useMap("roughness", "map_pr") || (definition_.isFromBlender && useMap("roughness", "map_ns")))
            material_.setShare("roughness", 1);
        else if (const std::optional<Map> gloss = takeMap("map_ns"))
            material_.setGlossMap(gloss->texture);
        else if (const auto roughness = number("pr"))
            material_.setShare("roughness", *roughness);
        else if (const auto exponent = number("ns"))
            material_.setShare("roughness", 1 - std::sqrt(std::max(*exponent, 0.0) / 1000));
    }

    void readFinish() {
        const bool blender = definition_.isFromBlender;
        const int lighting = number("illum").value_or(2);
        const dvec3 specular = color("ks").value_or(dvec3(0.5));
        if (useMap("metallic", "map_pm") || (blender && (useMap("metallic", "map_refl") || useMap("metallic", "refl"))))
            material_.setShare("metallic", 1);
        else if (const auto metallic = number("pm"))
            material_.setShare("metallic", *metallic);
        else if (blender && (lighting == 3 || lighting == 6))
            material_.setShare("metallic", number("ka").value_or(0));
        else if ((lighting == 5 || lighting == 7) && meanOf(specular) > meanOf(color("kd").value_or(dvec3(1))))
            readMirrorOrGlass(lighting == 7, specular);

        // Exporters write an index of 1 or 0 where they have none.
        if (const double ior = number("ni").value_or(1); ior > 1)
            material_.setIor(ior);
        // With the physically based keys, Ks is often left at 0 without meaning it.
        if (useMap("specular", "map_ks"))
            material_.setShare("specular", 1);
        else if (!color("ks") && !number("illum") && !number("ns") && !number("pr") && !number("pm"))
            material_.setShare("specular", 0); // nothing speaks of a highlight
        else if (meanOf(specular) > 0)
            material_.setShare("specular", material_.properties().contains("transmission") ? 0.5 : meanOf(specular));
        else if (!number("pr") && !number("pm"))
            material_.removeSpecular();
    }

    void readLayers() {
        for (const auto& [key, input] : {std::pair<std::string, std::string>("ps", "sheen"),
                                         {"pc", "coat"},
                                         {"pcr", "coat_roughness"},
                                         {"aniso", "anisotropy"}}) {
            if (useMap(input, "map_" + key))
                material_.setShare(input, 1);
            else if (const auto share = number(key))
                material_.setShare(input, *share);
        }
        if (const auto turns = number("anisor"))
            material_.set("anisotropy_rotation", 360 * std::fmod(*turns, 1));
        // Other exporters write "Tf 1 1 1" for what is opaque.
        if (const auto filter = color("tf"); filter && definition_.isFromBlender)
            material_.setShare("transmission", meanOf(*filter));
    }

    void readMirrorOrGlass(bool isGlass, dvec3 specular) {
        material_.setShare(isGlass ? "transmission" : "metallic", 1);
        material_.setColor(isGlass ? dvec3(1) : specular);
    }

    void readOpacity() {
        double alpha = number("d").value_or(1 - number("tr").value_or(0));
        if (const std::optional<Map> map = takeMap("map_d")) {
            material_.setOpacityMap(map->texture);
            alpha = 1;
        } else if (alpha <= 0) {
            material_.note(R"(materials that "Tr 1" or "d 0" would make invisible are taken to be opaque)");
            alpha = 1;
        }
        if (alpha < 1)
            material_.setShare("alpha", alpha);
    }

    void reportTheRest() {
        static const std::map<std::string, std::string> inputs{
            {"map_ka", "ambient"},    {"map_ns", "shininess"},      {"map_refl", "reflection"}, {"refl", "reflection"},
            {"disp", "displacement"}, {"map_disp", "displacement"}, {"decal", "decal"}};
        const std::map<std::string, std::string> left = definition_.statements;
        for (const auto& [key, text] : left)
            if ((key.starts_with("map_") || inputs.contains(key)) && takeMap(key))
                material_.dropMap(inputs.contains(key) ? inputs.at(key) : key);
    }

    std::optional<dvec3> color(const std::string& key) const {
        const auto statement = definition_.statements.find(key);
        if (statement == definition_.statements.end())
            return std::nullopt;
        std::string_view text = statement->second;
        const std::vector<double> numbers = takeNumbers(text);
        if (numbers.empty() || numbers.size() == 2) {
            material_.note(fmt::format("\"{} {}\" could not be read and was left out", key, statement->second));
            return std::nullopt;
        }
        return numbers.size() == 1 ? dvec3(numbers[0]) : dvec3(numbers[0], numbers[1], numbers[2]);
    }

    std::optional<double> number(const std::string& key) const {
        const std::optional<dvec3> numbers = color(key);
        return numbers ? std::optional(numbers->x) : std::nullopt;
    }

    std::optional<Map> takeMap(const std::string& key) {
        const auto statement = definition_.statements.extract(key);
        if (statement.empty())
            return std::nullopt;
        Map map;
        std::string_view text = statement.mapped();
        while (takeOption(text, map)) {
        }
        // Some exporters put the options last.
        std::string_view tail = trimmed(text.substr(std::min(text.size(), text.find(" -", text.rfind('.')))));
        const std::string name(trimmed(text.substr(0, text.size() - tail.size())));
        while (takeOption(tail, map)) {
        }
        if (name.empty())
            return std::nullopt;
        map.texture.image = job_.images.link(name, {definition_.folder, job_.folder()});
        return map;
    }

    bool useMap(const std::string& input, const std::string& key) {
        const std::optional<Map> map = takeMap(key);
        if (map)
            material_.setMap(input, map->texture);
        return map.has_value();
    }

    MtlLibrary::Definition definition_; ///< maps leave it as they are used
    Job& job_;
    Material material_;
};

} // namespace

void MtlLibrary::load(std::string_view names) {
    // The line is one name with spaces in it, or else a list.
    if (loadFile(std::string(names)))
        return;
    for (std::string_view rest = names; !rest.empty();) {
        const std::size_t length =
            std::min(rest.size() - std::min<std::size_t>(rest.size(), 4), lowered(rest).find(".mtl ")) + 4;
        const std::string name(rest.substr(0, length));
        rest = trimmed(rest.substr(name.size()));
        if (loadFile(name))
            continue;
        // Files are often renamed together, which leaves the old name inside.
        const std::string twin = job_.file.stem().string() + ".mtl";
        job_.report.noteSideFile(expectedPlaceOf(name, job_.folder()));
        if (loadFile(twin))
            job_.report.noteSubstitute(name, job_.folder() / twin);
        else
            job_.report.note(fmt::format("the material library \"{}\" is missing", name));
    }
}

bool MtlLibrary::loadFile(const std::string& name) {
    const auto file = findSideFile(name, job_.folder(), job_.report);
    if (!file)
        return false;
    job_.report.noteSideFile(*file);
    const std::string bytes = readBytes(*file);
    std::string_view text = withoutByteOrderMark(bytes);
    const Definition blank{file->parent_path(),
                           trimmed(text).starts_with("# Blender") || text.starts_with("# Raystage")};
    for (Definition* current = nullptr; !text.empty();) {
        std::string_view line = takeLine(text);
        const std::string key = lowered(takeWord(line));
        if (key == "newmtl")
            current = &(definitions_[std::string(line)] = blank);
        else if (current && !key.starts_with('#'))
            current->statements[key] = line;
    }
    return true;
}

Material MtlLibrary::material(const std::string& name) const {
    const auto found = definitions_.find(name);
    if (found != definitions_.end())
        return MaterialReader(name, found->second, job_).read();
    if (!name.empty())
        job_.report.note("materials that no library defines are plain grey", name);
    return {name, job_.report};
}

} // namespace raystage::importer
