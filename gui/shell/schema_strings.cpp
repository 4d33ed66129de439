#include "scenegraph/io/files.h"
#include "scenegraph/presets/preset.h"
#include "scenegraph/schema/kinds.h"

#include <fstream>
#include <iomanip>
#include <set>

using namespace raystage;

/// Writes the schema's labels and help, and the presets' names, as a source file in which lupdate can find them.
/// Its arguments are that file, the materials and the environments.
int main(int argc, char** argv) try {
    if (argc != 4)
        return 2;
    std::set<std::string> texts;
    for (const auto& [presets, kind] : {std::pair(argv[2], Kind::Material), {argv[3], Kind::World}})
        for (const Preset& preset : presetsIn(readFile(presets), kind))
            texts.insert({preset.name, preset.category});
    for (const std::string_view pattern : patternNames)
        texts.insert(labelOf(pattern));
    for (const KindInfo& info : allKinds()) {
        texts.insert(labelOf(info.key));
        std::string imagePrefix = "_";
        for (const Property* property : info.properties) {
            if (property->isInternal)
                continue;
            texts.insert({labelOf(property->key), std::string(property->help), labelOf(describeValues(*property))});
            for (const std::string_view choice : property->choices)
                texts.insert(labelOf(choice));
            if (property->key.starts_with(imagePrefix))
                texts.insert(labelOf(property->key.substr(imagePrefix.size())));
            if (property->type == Type::Image)
                imagePrefix = property->key + "_";
        }
    }
    std::ofstream file(argv[1]);
    for (const std::string& text : texts)
        file << "QT_TRANSLATE_NOOP(\"Schema\", " << std::quoted(text) << ");\n";
    return file.flush() ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
