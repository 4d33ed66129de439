#include "plugins/bridge/link_fingerprints.h"

#include "scenegraph/model/imported_parts.h"

#include <fmt/format.h>

namespace raystage::bridge {
namespace {

/// Of hexadecimal digits. One change in 2^48 goes unseen.
constexpr std::size_t fingerprintLength = 12;

std::string digestOf(const Entity& entity, const Property& property) {
    // Two images may differ only in their folders.
    if (const auto* image = std::get_if<ImageSource>(&entity.value(property)))
        return digestOfBytes(image->name());
    return fmt::format("{:x}", fingerprintOf(entity, property));
}

} // namespace

std::string nameOf(const Entity& entity, const Property& property) {
    return entity.info().family == Family::Settings ? fmt::format("{}.{}", entity.info().key, property.key)
                                                    : property.key;
}

std::string nameOfSlot(std::size_t slot) {
    return fmt::format("slot{}", slot);
}

std::string keyInClient(const Entity& entity) {
    return entity.get(keys::origin);
}

void addFingerprints(Fingerprints& all, const Scene& scene, const Entity& entity,
                     const std::function<std::string(const Entity&)>& keyOf) {
    const auto add = [&](const std::string& name, const std::string& digest) {
        all[name] = digest.substr(0, fingerprintLength);
    };
    const auto addReference = [&](const std::string& name, Id id) {
        if (const Entity* target = scene.find(id))
            if (const std::string key = keyOf(*target); !key.empty())
                add(name, digestOfBytes(key));
    };
    addReference(parentName, entity.parent);
    // Staging leaves a setting alone once it is given, so there the default is a choice too.
    const bool defaultsCount = entity.info().family == Family::Settings;
    for (const auto& [property, value] : entity.givenValues()) {
        if (const auto* materials = std::get_if<std::vector<Id>>(&value))
            for (std::size_t slot = 0; slot < materials->size(); ++slot)
                addReference(nameOfSlot(slot), (*materials)[slot]);
        else if (const auto* id = std::get_if<Id>(&value))
            addReference(nameOf(entity, *property), *id);
        else if (property != &keys::origin && (defaultsCount || value != property->defaultValue))
            add(nameOf(entity, *property), digestOf(entity, *property));
    }
}

bool differ(const Fingerprints& old, const Fingerprints& now, const std::string& name) {
    const auto before = old.find(name), after = now.find(name);
    const bool had = before != old.end(), has = after != now.end();
    return had && has ? before->second != after->second : had != has;
}

} // namespace raystage::bridge
