#include "tests/support/images.h"

#include <OpenImageIO/imageio.h>

namespace raystage {

StoredImage readImage(const std::filesystem::path& file) {
    OIIO::ImageSpec hints;
    hints["oiio:UnassociatedAlpha"] = 1;
    const auto input = OIIO::ImageInput::open(file.string(), &hints);
    if (!input)
        throw std::runtime_error(OIIO::geterror());
    const OIIO::ImageSpec& spec = input->spec();
    StoredImage image{
        {spec.width, spec.height, std::vector(spec.image_pixels(), glm::vec4(1))}, spec.nchannels, spec.format.c_str()};
    if (!input->read_image(0, 0, 0, std::min(spec.nchannels, 4), OIIO::TypeFloat, image.pixels.data(),
                           sizeof(glm::vec4)))
        throw std::runtime_error(input->geterror());
    return image;
}

std::filesystem::path writeImage(const std::filesystem::path& file, const Picture& values, int channels,
                                 const std::string& type) {
    OIIO::ImageSpec spec(values.width, values.height, channels, OIIO::TypeDesc(type));
    spec["oiio:UnassociatedAlpha"] = 1;
    if (channels == 2)
        spec.alpha_channel = 1;
    const auto output = OIIO::ImageOutput::create(file.string());
    if (!output->open(file.string(), spec) ||
        !output->write_image(OIIO::TypeFloat, values.pixels.data(), sizeof(glm::vec4)) || !output->close())
        throw std::runtime_error(output->geterror());
    return file;
}

} // namespace raystage
