// A step of the build. It writes the definition of `albedoTable`, so that no render has to integrate it.

#include "render/kernel/bsdf.h"

#include <fmt/os.h>
#include <fmt/ranges.h>

#include <array>
#include <bit>

using namespace raystage::kernel;

namespace {

AlbedoTable integrateTable() {
    constexpr int size = AlbedoTable::size, points = 1024;
    constexpr float step = 1.0f / (size - 1);
    AlbedoTable table{};
    for (int cell = 0; cell < size * size * size; ++cell) {
        const int sheet = cell / (size * size), roughness = cell / size % size, angle = cell % size;
        const float ior = AlbedoTable::iorAt(sheet * step), cosine = max(AlbedoTable::cosineAt(angle * step), 1e-4f);
        for (const int side : {0, 1}) {
            const Albedos<float> albedos =
                integrateAlbedos(Ggx<float>::of(roughness * step), {safeSqrt(1 - square(cosine)), 0, cosine}, ior,
                                 relativeIor(ior, side == 0), points);
            table.white[roughness][angle] = albedos.white;
            table.dielectric[sheet][roughness][angle] = sheet == 0 ? 0 : albedos.dielectric;
            table.glass[side][sheet][roughness][angle] = albedos.glass;
        }
    }
    return table;
}

} // namespace

int main(int argc, char** argv) try {
    const auto values = std::bit_cast<std::array<float, sizeof(AlbedoTable) / sizeof(float)>>(integrateTable());
    fmt::output_file(argc == 2 ? argv[1] : "")
        .print("#include \"render/compile/albedos.h\"\nconst raystage::kernel::AlbedoTable "
               "raystage::albedoTable{{{:#}f}};\n",
               fmt::join(values, "f,\n"));
    return 0;
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
