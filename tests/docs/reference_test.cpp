#include "scenegraph/io/entity_json.h"
#include "scenegraph/io/files.h"
#include "tests/support/scenes.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <set>

using namespace raystage;

namespace {

std::string rowOf(const Property& property, const std::string& key) {
    const JsonNames nothing{.exists = [](Id) { return false; }};
    const Json value = valueToJson(property, property.defaultValue, nothing);
    return fmt::format("| `{}` | {}{} | {} | {} |\n", key, describeValues(property),
                       property.unit.empty() ? "" : fmt::format(", in {}", property.unit),
                       value.empty() || property.type == Type::Text ? "" : "`" + value.dump() + "`", property.help);
}

std::string heading(const std::string& title, const std::string& note) {
    return fmt::format("\n## {}\n\n{}| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n", title,
                       note.empty() ? "" : note + "\n\n");
}

std::string referencePage() {
    std::string page = "# Properties\n\nThe editor, scene files and `--set` all use these keys. This page is written "
                       "from the schema:\n"
                       "`RAYSTAGE_REWRITE_DOCS=1 ./run test -R reference` brings it up to date.\n";
    const TextureSlot& sample = keys::material::alphaMap;
    std::string mapRows;
    std::set<const Property*> listed;
    for (const KindInfo& info : allKinds()) {
        std::string rows, prefix = "?";
        std::vector<std::string> shared;
        for (const Property* property : info.properties) {
            if (info.kind == Kind::Material && property->key.starts_with(prefix)) {
                if (prefix == sample.image.key + "_")
                    mapRows += rowOf(*property, "X_map" + property->key.substr(sample.image.key.size()));
            } else if (listed.insert(property).second) {
                rows += rowOf(*property, property->key);
            } else if (!infoOf(Kind::Group).has(*property)) {
                shared.push_back("`" + property->key + "`");
            }
            if (property->takesPatterns)
                prefix = property->key + "_";
        }
        std::string note = info.kind == Kind::Group ? "Every node has these, and a `name`." : "";
        if (!shared.empty())
            note = fmt::format("As above: {}.", fmt::join(shared, ", "));
        page += rows.empty() ? fmt::format("\n## `{}`\n\n{}\n", info.key, note)
                             : heading(fmt::format("`{}`", info.key), note) + rows;
    }
    return page + heading("Maps", "Each of a material's maps has these. Only those over a number have a channel.") +
           mapRows;
}

} // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void thePageOfPropertiesIsCurrent() {
        if (qEnvironmentVariableIsSet("RAYSTAGE_REWRITE_DOCS"))
            writeAtomically(RAYSTAGE_REFERENCE, referencePage());
        QCOMPARE(QString::fromStdString(readFile(RAYSTAGE_REFERENCE)).split('\n'),
                 QString::fromStdString(referencePage()).split('\n'));
    }
};

QTEST_GUILESS_MAIN(ReferenceTest)
#include "reference_test.moc"
