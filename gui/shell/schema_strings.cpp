#include "scenegraph/schema/kinds.h"

#include <fstream>
#include <iomanip>
#include <set>

using namespace raystage;

/// Writes the schema's labels and help as a source file, in which lupdate can find them.
int main(int argc, char** argv) {
    if (argc != 2)
        return 2;
    std::set<std::string> texts;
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
}
