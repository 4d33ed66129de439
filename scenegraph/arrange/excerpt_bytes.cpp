#include "scenegraph/arrange/excerpt_bytes.h"

#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"
#include "scenegraph/io/mesh_file.h"
#include "scenegraph/io/scene_file.h"

#include <QDataStream>
#include <QMap>
#include <nlohmann/json.hpp>

namespace raystage {
namespace {

/// By the names that the entities' JSON gives them. Any other name is a path.
using Assets = QMap<QByteArray, QByteArray>;

/// Only variants have it. It says whether this is the one that was shown.
constexpr auto shownKey = "is_shown";

Kind kindOf(const Json& object) {
    if (object.contains("type"))
        return nodeKindFromJson(object);
    return object.contains(shownKey) ? Kind::Variant : Kind::Material;
}

class ExcerptReader {
public:
    explicit ExcerptReader(Assets assets) : assets_(std::move(assets)) {}

    Scene read(const Json& entities) {
        const JsonLinks links{std::bind_front(&ExcerptReader::mesh, this), std::bind_front(&ExcerptReader::image, this),
                              [](const Json& id, auto) { return Id{id.get<std::uint32_t>()}; }, pathOfText};
        Edits edits;
        Warnings unknownKeys;
        for (const Json& object : entities) {
            Entity entity(kindOf(object), links.entity(object.at("id"), std::nullopt));
            if (object.value(shownKey, false))
                edits.emplace_back(setTo(Id::Render, keys::variant::current, entity.id));
            readEntity(entity, object, links, unknownKeys);
            edits.emplace_back(Add{std::move(entity)});
        }
        return applyEdits(Scene(), edits).scene;
    }

private:
    Mesh mesh(const std::string& name) {
        const auto [entry, isNew] = meshes_.try_emplace(name);
        if (isNew) {
            const QByteArray bytes = assets_.take(QByteArray::fromStdString(name));
            entry->second = bytes.isEmpty() ? Mesh::missing(pathOfText(name)) : decodeMesh(QByteArrayView(bytes));
        }
        return entry->second;
    }

    ImageSource image(const std::string& name, bool isEmbedded) {
        if (!isEmbedded)
            return ImageSource::linked(pathOfText(name));
        const auto [entry, isNew] = images_.try_emplace(name);
        if (isNew) {
            const QByteArray bytes = assets_.take(QByteArray::fromStdString(name));
            entry->second = bytes.isEmpty() ? ImageSource::missingEmbedded(pathOfText(name))
                                            : ImageSource::embedded(bytes.toStdString(), extensionOf(name).erase(0, 1));
        }
        return entry->second;
    }

    Assets assets_;
    std::map<std::string, Mesh> meshes_;
    std::map<std::string, ImageSource> images_;
};

} // namespace

std::string encodeExcerpt(const Scene& excerpt) {
    Assets assets;
    const auto carry = [&](const std::string& name, const auto& encode) {
        if (QByteArray& bytes = assets[QByteArray::fromStdString(name)]; bytes.isEmpty())
            bytes = QByteArray::fromStdString(encode());
        return name;
    };
    const JsonNames names{[&](const Mesh& mesh) {
                              return mesh.missingFile().empty()
                                         ? carry(mesh.digest(), [&] { return encodeMesh(*mesh); })
                                         : textOfPath(mesh.missingFile());
                          },
                          [&](const ImageSource& image) {
                              return image.bytes() ? carry(image.name(), [&] { return *image.bytes(); })
                                                   : textOfPath(image.name());
                          },
                          [&](Id id) { return excerpt.find(id) != nullptr; }, textOfPath};
    Json entities = Json::array();
    for (const auto& list : {excerpt.all(Kind::Material), excerpt.descendantsOf(Id::None)})
        for (const Entity* entity : list)
            entities.push_back(entityToJson(*entity, names));
    for (const Entity* variant : excerpt.all(Kind::Variant))
        entities.emplace_back(entityToJson(*variant, names))[shownKey] =
            variant->id == excerpt.render().get(keys::variant::current);
    QByteArray bytes;
    QDataStream(&bytes, QIODeviceBase::WriteOnly)
        << sceneFormatVersion << QByteArray::fromStdString(entities.dump()) << assets;
    return bytes.toStdString();
}

Scene decodeExcerpt(std::string_view bytes) {
    QDataStream stream(QByteArray::fromRawData(bytes.data(), bytes.size()));
    int version = 0;
    QByteArray text;
    Assets assets;
    stream >> version >> text >> assets;
    if (stream.status() != QDataStream::Ok || version > sceneFormatVersion)
        throw Error("it is damaged, or from a newer version of Raystage");
    return ExcerptReader(std::move(assets)).read(parseJson(QByteArrayView(text)));
}

} // namespace raystage
