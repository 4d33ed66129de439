#include "render/image/codecs/encoding.h"
#include "render/image/codecs/image_file.h"

#include <tbb/global_control.h>

const raystage::Codecs* raystage_image_codecs() {
    using namespace raystage;
    // Left to themselves, its thread pools would ignore --threads. Only OpenEXR gains by one.
    const int threads = int(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    OIIO::attribute("threads", 1);
    OIIO::attribute("exr_threads", threads > 1 ? threads : -1);
    OIIO::attribute("oiio:print_uncaught_errors", 0);
    static constexpr Codecs all{[](const ImageSource& source) { return ImageFile(source).bytesInMemory(); },
                                [](const ImageSource& source, Reading reading, const Codecs::Shrink& shrink) {
                                    return ImageFile(source).decode(reading, shrink);
                                },
                                startEncoding};
    return &all;
}
