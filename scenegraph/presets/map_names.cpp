#include "scenegraph/presets/map_names.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <map>

namespace raystage {
namespace {

const std::map<QString, MapRole>& rolesByWord() {
    using enum MapRole;
    static const auto roles = [] {
        std::map<QString, MapRole> all;
        for (const auto& [role, words] : std::initializer_list<std::pair<MapRole, const char*>>{
                 {Color, "basecolor basecolour albedo diffuse diffusecolor diff dif color colour col alb bc d"},
                 {ColorAndOpacity, "albedotransparency basecoloropacity"},
                 {Roughness, "roughness rough rgh r"},
                 {Gloss, "glossiness gloss smoothness"},
                 {Metal, "metallic metalness metallness metalic metal mtl m"},
                 {OcclusionRoughnessMetal,
                  "orm arm aorm occlusionroughnessmetallic metallicroughness roughnessmetallic"},
                 {RoughnessMetalOcclusion, "rma rmao"},
                 {MetalRoughnessOcclusion, "mra mrao"},
                 {MetalAndSmoothness, "metallicsmoothness maskmap"},
                 {Normal, "normal normals norm nor nrm nml n"},
                 {Height, "height displacement displace disp bump h"},
                 {Opacity, "opacity alpha mask cutout"},
                 {Emission, "emission emissive emissioncolor emissivecolor emit glow e"},
                 {Transmission, "transmission transmissive"},
                 {Occlusion, "ao ambientocclusion mixedao occlusion occ cavity curvature"},
                 {Specular, "specular specularlevel spec reflection refl"},
                 {Preview, "preview thumbnail thumb render sphere cube flat"}})
            for (const QString& word : QString(words).split(' '))
                all[word] = role;
        for (const QString normal : {"normal", "normals", "normalmap", "norm", "nor", "nrm", "n"})
            for (const auto& [format, role] : {std::pair("gl", OpenGlNormal),
                                               {"ogl", OpenGlNormal},
                                               {"opengl", OpenGlNormal},
                                               {"dx", DirectXNormal},
                                               {"directx", DirectXNormal}})
                all[normal + format] = all[format + normal] = role;
        return all;
    }();
    return roles;
}

struct Words {
    QStringList words; ///< in lower case
    int resolution = 0;
};

Words wordsOf(const std::string& stem) {
    static const QRegularExpression word(R"(\d+[kK](?!\p{Ll})|\d+x\d+|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\d+)"),
        size(R"(^(?:(\d{1,2})k|(512|1024|2048|4096|8192|16384)(?:x\d+)?)$)"),
        ending(R"((?: (?:var \d+|lod \d+|(?:8|16|32)(?: bits?)?|srgb|raw))+$)");
    static const QStringList formats{"jpg", "jpeg", "png", "exr", "tif", "tiff", "tga"};
    Words found;
    for (const QRegularExpressionMatch& match : word.globalMatch(QString::fromStdString(stem))) {
        const QString text = match.captured().toLower();
        if (const QRegularExpressionMatch pixels = size.match(text); pixels.hasMatch())
            found.resolution = 1024 * pixels.captured(1).toInt() + pixels.captured(2).toInt();
        else if (!formats.contains(text))
            found.words << text;
    }
    found.words = found.words.join(' ').remove(ending).split(' ', Qt::SkipEmptyParts);
    return found;
}

void addReadings(const Words& name, std::vector<MapName>& readings) {
    constexpr qsizetype longestRole = 4;
    for (qsizetype first = std::max<qsizetype>(0, name.words.size() - longestRole); first < name.words.size(); ++first)
        if (const auto role = rolesByWord().find(name.words.mid(first).join(QString())); role != rolesByWord().end())
            readings.push_back({name.words.first(first).join(' ').toStdString(), role->second, name.resolution});
}

} // namespace

std::vector<MapName> readingsOf(const std::string& stem) {
    const Words name = wordsOf(stem);
    std::vector<MapName> readings;
    addReadings(name, readings);
    // After the role there may be "map", or the name of a workflow.
    if (!name.words.empty() && QStringList{"map", "metalness", "specular"}.contains(name.words.back()))
        addReadings({wordsOf(name.words.first(name.words.size() - 1).join(' ').toStdString()).words, name.resolution},
                    readings);
    return readings;
}

std::string setNameOf(const std::string& stem) {
    return wordsOf(stem).words.join(' ').toStdString();
}

} // namespace raystage
