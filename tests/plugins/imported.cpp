#include "tests/plugins/imported.h"

#include "scenegraph/model/transform.h"

namespace raystage {

const Entity& Imported::operator[](const std::string& name) const {
    std::vector<const Entity*> entities = scene.all();
    std::erase_if(entities, [&](const Entity* entity) { return entity->name() != name; });
    if (entities.size() != 1)
        throw Error("{} entities are called {}", entities.size(), name);
    return *entities.front();
}

const MeshData& Imported::meshOf(const std::string& node) const {
    return *(*this)[node].get(keys::shape::mesh);
}

const Entity& Imported::materialOf(const std::string& node, std::size_t slot) const {
    return scene.at((*this)[node].get(keys::shape::materials).at(slot));
}

Bounds Imported::bounds(const std::string& node) const {
    std::vector<PlacedNode> shapes = visibleNodes(scene, Family::Shape);
    std::erase_if(shapes, [&](const PlacedNode& shape) { return !node.empty() && shape.node->name() != node; });
    return boundsOf(shapes);
}

double Imported::area() const {
    return areaOf(visibleNodes(scene, Family::Shape));
}

std::uint64_t Imported::triangles() const {
    return triangleCountOf(visibleNodes(scene, Family::Shape));
}

glm::dvec3 Imported::aimOf(const std::string& node) const {
    return -rigidPart(worldMatrix(scene, (*this)[node].id))[2];
}

bool Imported::warnsOf(std::string_view words) const {
    return std::ranges::any_of(warnings, [&](const std::string& line) { return line.find(words) != line.npos; });
}

QString refusalOf(const std::string& name, std::string_view bytes) {
    const Scratch scratch;
    const QString message = errorOf([&] { importModel(scratch.write(name, bytes)); });
    const QString start = (scratch / name).c_str() + QString(": ");
    return message.startsWith(start) ? message.mid(start.size()) : "<no refusal that names the file>";
}

} // namespace raystage
