#include "scenegraph/queue/turntable.h"

#include "scenegraph/model/objects.h"
#include "scenegraph/model/operations.h"
#include "scenegraph/model/transform.h"
#include "scenegraph/schema/error.h"

#include <QRegularExpression>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <set>

namespace raystage {
namespace {

using namespace keys;

/// With none, everything turns.
std::vector<Id> chosenObjects(const Scene& scene) {
    std::vector<Id> chosen = scene.render().get(queue::turntableObjects);
    std::erase_if(chosen, [&](Id id) { return !scene.find(id); });
    return chosen;
}

/// About the vertical through the middle of the objects.
glm::dmat4 turnAbout(const Scene& scene, const std::vector<Id>& chosen, double degrees) {
    std::vector<PlacedNode> shapes;
    for (const Id top : chosen.empty() ? std::vector{Id::None} : chosen)
        std::ranges::copy(visibleNodes(scene, Family::Shape, top), std::back_inserter(shapes));
    const Bounds bounds = boundsOf(shapes);
    const glm::dvec3 centre = bounds.empty() ? glm::dvec3(0) : bounds.centre();
    return translate(rotate(translate(glm::dmat4(1), centre), glm::radians(degrees), {0, 0, 1}), -centre);
}

/// Cameras stay, wherever they hang. So do lights, unless they are part of what was chosen.
Edits turnObjects(const Scene& scene, const std::vector<Id>& chosen, const glm::dmat4& turn) {
    const std::set<Id> tops(chosen.begin(), chosen.end());
    std::set<Id> inside, turning;
    Scene turned = scene;
    Edits edits;
    for (const Entity* node : scene.descendantsOf(Id::None)) {
        const Family family = node->info().family;
        if (chosen.empty() ? family != Family::Light : tops.contains(node->id) || inside.contains(node->parent))
            inside.insert(node->id);
        const bool turns = inside.contains(node->id) && family != Family::Camera;
        if (turns)
            turning.insert(node->id);
        if (turns == turning.contains(node->parent) || determinant(worldMatrix(scene, node->parent)) == 0)
            continue;
        Edits placing = placeAt(turned, node->id, (turns ? turn : glm::dmat4(1)) * worldMatrix(scene, node->id));
        turned = applyEdits(turned, placing).scene;
        append(edits, std::move(placing));
    }
    return edits;
}

} // namespace

std::vector<int> parseFrames(const std::string& list, int count) {
    static const QRegularExpression range(R"(^\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?$)");
    const QString text = QString::fromStdString(list).trimmed();
    std::vector<bool> isNamed(count + 1, text.isEmpty());
    for (const QString& item : text.isEmpty() ? QStringList() : text.split(',')) {
        const QRegularExpressionMatch match = range.match(item);
        const int first = match.captured(1).toInt(), last = match.hasCaptured(2) ? match.captured(2).toInt() : first;
        if (!match.hasMatch() || last < first)
            throw Error("the frames must be a list such as 1-12 or 3,5-10");
        if (first < 1)
            throw Error("there is no frame 0; frames count from 1");
        if (last > count)
            throw Error("there is no frame {}; the turntable has frames 1 to {}", last, count);
        std::fill(isNamed.begin() + first, isNamed.begin() + last + 1, true);
    }
    std::vector<int> frames;
    for (int frame = 1; frame <= count; ++frame)
        if (isNamed[frame])
            frames.push_back(frame);
    return frames;
}

Edits turnToFrame(const Scene& scene, int frame) {
    const Entity& settings = scene.render();
    const Turntable subject = settings.get(queue::turntable);
    if (subject == Turntable::Off || frame <= 1)
        return {};
    const double degrees =
        (settings.get(queue::turntableClockwise) ? -360.0 : 360.0) * (frame - 1) / settings.get(queue::turntableFrames);
    if (subject == Turntable::Environment)
        return {setTo(Id::World, world::rotation, scene.world().get(world::rotation) + degrees)};
    const std::vector<Id> chosen = chosenObjects(scene);
    const glm::dmat4 turn = turnAbout(scene, chosen, degrees);
    if (subject == Turntable::Objects)
        return turnObjects(scene, chosen, turn);
    const Entity* camera = activeCamera(scene);
    return camera ? placeAt(scene, camera->id, turn * worldMatrix(scene, camera->id)) : Edits();
}

} // namespace raystage
