#include "render/image/codecs/encoding.h"
#include "render/image/codecs/image_file.h"

const raystage::Codecs* raystage_image_codecs() {
    using namespace raystage;
    // Its own thread pools would ignore --threads.
    OIIO::attribute("threads", 1);
    OIIO::attribute("exr_threads", -1);
    OIIO::attribute("oiio:print_uncaught_errors", 0);
    static constexpr Codecs all{[](const ImageSource& source) { return ImageFile(source).bytesInMemory(); },
                                [](const ImageSource& source, Reading reading, const Codecs::Shrink& shrink) {
                                    return ImageFile(source).decode(reading, shrink);
                                },
                                encodePicture};
    return &all;
}
