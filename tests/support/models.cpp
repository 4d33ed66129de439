#include "tests/support/models.h"

#include <fmt/ranges.h>

#include <vector>

namespace raystage {

FbxText& FbxText::model(int id, const std::string& name, const std::string& type, int parent,
                        const std::string& properties) {
    objects += fmt::format("Model: {}, \"Model::{}\", \"{}\" {{\nVersion: 232\nProperties70: {{\n{}\n}}\n}}\n", id,
                           name, type, properties);
    return connect(id, parent);
}

FbxText& FbxText::box(int id, int owner, double x, double y, double z) {
    std::vector<double> corners;
    for (int corner = 0; corner < 8; ++corner)
        corners.insert(corners.end(),
                       {corner & 1 ? x / 2 : -x / 2, corner & 2 ? y / 2 : -y / 2, corner & 4 ? z / 2 : -z / 2});
    objects += fmt::format(R"(Geometry: {}, "Geometry::", "Mesh" {{
Vertices: *24 {{
a: {}
}}
PolygonVertexIndex: *24 {{
a: 0,2,3,-2,4,5,7,-7,0,1,5,-5,2,6,7,-4,0,4,6,-3,1,3,7,-6
}}
LayerElementUV: 0 {{
MappingInformationType: "ByPolygonVertex"
ReferenceInformationType: "IndexToDirect"
UV: *8 {{
a: 0,0,1,0,1,1,0,1
}}
UVIndex: *24 {{
a: 0,1,2,3,0,1,2,3,0,1,2,3,0,1,2,3,0,1,2,3,0,1,2,3
}}
}}
LayerElementMaterial: 0 {{
MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 {{
a: 0
}}
}}
Layer: 0 {{
LayerElement: {{
Type: "LayerElementUV"
TypedIndex: 0
}}
LayerElement: {{
Type: "LayerElementMaterial"
TypedIndex: 0
}}
}}
}}
)",
                           id, fmt::join(corners, ","));
    return connect(id, owner);
}

FbxText& FbxText::material(int id, const std::string& name, int owner, const std::string& properties) {
    objects += fmt::format("Material: {}, \"Material::{}\", \"\" {{\nVersion: 102\nShadingModel: \"phong\"\n"
                           "Properties70: {{\n{}\n}}\n}}\n",
                           id, name, properties);
    return connect(id, owner);
}

FbxText& FbxText::connect(int from, int to, const std::string& property) {
    connections += property.empty() ? fmt::format("C: \"OO\",{},{}\n", from, to)
                                    : fmt::format("C: \"OP\",{},{}, \"{}\"\n", from, to, property);
    return *this;
}

std::string FbxText::text() const {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXHeaderVersion: 1003
FBXVersion: 7400
}}
GlobalSettings: {{
Version: 1000
Properties70: {{
{}
}}
}}
Objects: {{
{}}}
Connections: {{
{}}}
)",
                       settings, objects, connections);
}

std::filesystem::path writeFbxModel(const Scratch& scratch) {
    FbxText fbx;
    fbx.model(10, "Crate", "Mesh", 0).box(11, 10, 100, 100, 100);
    fbx.material(12, "Paint", 10, R"(P: "DiffuseColor", "Color", "", "A",0.6,0.3,0.1)");
    return scratch.write("crate.fbx", fbx.text());
}

} // namespace raystage
