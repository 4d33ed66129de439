#include "render/cli/plugins/picture_file.h"

#include "render/image/texels.h"
#include "scenegraph/schema/srgb.h"

namespace raystage {
namespace {

template <class Number>
glm::vec4 pixelOf(const Number* stored) {
    const glm::vec4 value(stored[0], stored[1], stored[2], stored[3]);
    if constexpr (std::is_floating_point_v<Number>)
        return value; // such files hold associated alpha
    glm::vec4 straight = value / float(std::numeric_limits<Number>::max());
    for (int channel = 0; channel < 3 && sizeof(Number) == 1; ++channel)
        straight[channel] = decodeSrgb(straight[channel]);
    return {glm::vec3(straight) * straight.a, straight.a};
}

} // namespace

PictureFile readPictureFile(const std::filesystem::path& file) {
    const std::shared_ptr<const Texels> texels = loadTexels(ImageSource::linked(file), {.isSrgb = true});
    PictureFile result{{texels->width, texels->height}};
    std::visit(
        [&]<class Number>(const std::vector<Number>& values) {
            result.picture.pixels.reserve(values.size() / 4);
            for (std::size_t at = 0; at < values.size(); at += 4)
                result.picture.pixels.push_back(pixelOf(&values[at]));
            result.format = {std::is_floating_point_v<Number> ? lookOf(Entity(Kind::Render), Mode::Path) : Look(),
                             sizeof(Number) == 2 ? BitDepth::Sixteen : BitDepth::Eight};
        },
        texels->values);
    return result;
}

} // namespace raystage
