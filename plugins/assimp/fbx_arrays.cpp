#include "plugins/assimp/fbx_arrays.h"

#include "plugins/api/limits.h"
#include "plugins/assimp/text.h"
#include "scenegraph/schema/error.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <libdeflate.h>

#include <cstring>
#include <memory>

namespace raystage::importer {
namespace {

[[noreturn]] void refuseDamaged(const FbxRecord& record) {
    throw Error("the file is damaged in an array of {}", record.name);
}

void unpack(const FbxRecord& record, void* bytes, std::size_t size) {
    const FbxValue array = record.value();
    if (array.isCompressed) {
        const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!decompressor)
            throw std::bad_alloc();
        if (libdeflate_zlib_decompress(decompressor.get(), array.text.data(), array.text.size(), bytes, size,
                                       nullptr) != LIBDEFLATE_SUCCESS)
            refuseDamaged(record);
    } else if (array.text.size() == size) {
        std::memcpy(bytes, array.text.data(), size);
    } else {
        refuseDamaged(record);
    }
}

template <class Stored, class Put>
void readBinary(const FbxRecord& record, Put put) {
    std::vector<Stored> numbers(record.value().integer);
    unpack(record, numbers.data(), numbers.size() * sizeof(Stored));
    std::ranges::for_each(numbers, put);
}

template <class Put>
void readText(const FbxRecord& record, Put put) {
    std::string_view text = record.value().text;
    text.remove_prefix(text.find(':') + 1);
    for (text = trimmed(text); !text.empty();) {
        const std::size_t length = std::min(text.find(','), text.size());
        put(numberIn(trimmed(text.substr(0, length))).value_or(std::numeric_limits<double>::quiet_NaN()));
        text = trimmed(text.substr(std::min(length + 1, text.size())));
    }
}

} // namespace

template <class Item>
std::vector<Item> arrayIn(const FbxRecord& record) {
    constexpr std::size_t width = std::is_arithmetic_v<Item> ? 1 : sizeof(Item) / sizeof(float);
    constexpr std::size_t bestCompression = 1032; // of deflate
    const FbxValue array = record.value();
    if (array.arrayType == 0 || array.integer == 0)
        return {};
    plugin::vertexLimit.check(array.integer / width);
    if (std::size_t(array.integer) > array.text.size() * (array.isCompressed ? bestCompression : 1))
        refuseDamaged(record);

    // The length that a text array declares is not always right.
    const bool isText = array.arrayType == FbxValue::textArray;
    std::vector<Item> items((isText ? std::ranges::count(array.text, ',') + 1 : array.integer) / width);
    if (std::is_integral_v<Item> && array.arrayType == 'i') {
        unpack(record, items.data(), items.size() * sizeof(Item));
        return items;
    }
    std::size_t count = 0;
    const auto put = [&](double number) {
        if (count >= items.size() * width)
            return;
        if constexpr (std::is_integral_v<Item>)
            items[count] = std::abs(number) < 0x1p32 ? Item(std::int64_t(number)) : std::numeric_limits<Item>::max();
        else if constexpr (std::is_arithmetic_v<Item>)
            items[count] = number;
        else
            items[count / width][int(count % width)] = number;
        ++count;
    };
    switch (array.arrayType) {
    case FbxValue::textArray:
        readText(record, put);
        break;
    case 'd':
        readBinary<double>(record, put);
        break;
    case 'f':
        readBinary<float>(record, put);
        break;
    case 'i':
        readBinary<std::int32_t>(record, put);
        break;
    case 'l':
        readBinary<std::int64_t>(record, put);
        break;
    default:
        readBinary<std::uint8_t>(record, put);
    }
    items.resize(count / width);
    return items;
}

template std::vector<int> arrayIn(const FbxRecord&);
template std::vector<std::uint32_t> arrayIn(const FbxRecord&);
template std::vector<double> arrayIn(const FbxRecord&);
template std::vector<glm::vec2> arrayIn(const FbxRecord&);
template std::vector<glm::vec3> arrayIn(const FbxRecord&);
template std::vector<glm::vec4> arrayIn(const FbxRecord&);

} // namespace raystage::importer
