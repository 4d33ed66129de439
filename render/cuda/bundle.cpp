#include "render/cuda/bundle.h"

#include <algorithm>

namespace raystage::cuda {

Addresses::Places::const_iterator Addresses::find(const void* host) const {
    const auto* byte = static_cast<const std::byte*>(host);
    auto place = places_.upper_bound(byte);
    if (place == places_.begin())
        return places_.end();
    --place;
    return byte < place->first + place->second.bytes ? place : places_.end();
}

const void* Addresses::of(const void* host) const {
    const auto found = find(host);
    if (found == places_.end())
        throw DeviceFailure("an array of the scene was not uploaded");
    const auto& [start, place] = *found;
    return place.buffer->as() + place.offset + (static_cast<const std::byte*>(host) - start);
}

void Bundle::clear() {
    for (const Array& array : arrays_)
        addresses_.places_.erase(array.host.data());
    arrays_.clear();
}

bool Bundle::addBytes(const void* start, std::size_t bytes, Translate translate) {
    constexpr std::size_t alignment = 16;
    if (!start || bytes == 0 || addresses_.find(start) != addresses_.places_.end())
        return false;
    const std::size_t end = arrays_.empty() ? 0 : arrays_.back().offset + arrays_.back().host.size();
    const Array& array = arrays_.emplace_back(std::span(static_cast<const std::byte*>(start), bytes),
                                              (end + alignment - 1) / alignment * alignment, translate);
    addresses_.places_[array.host.data()] = {bytes, &buffer_, array.offset};
    return true;
}

void Bundle::upload() {
    // Each transfer has its price, and so has copying a large array once more.
    constexpr std::size_t mostTogether = 1 << 20;
    buffer_.resize(arrays_.empty() ? 0 : arrays_.back().offset + arrays_.back().host.size());
    for (auto first = arrays_.begin(); first != arrays_.end();) {
        const auto end = std::find_if(first + 1, arrays_.end(), [&](const Array& array) {
            return array.offset + array.host.size() - first->offset > mostTogether;
        });
        uploadTogether({first, end});
        first = end;
    }
}

void Bundle::refresh(std::span<const std::byte> records) {
    const auto& [start, place] = *addresses_.find(records.data());
    const Array& whole = *std::ranges::lower_bound(arrays_, place.offset, {}, &Array::offset);
    const Array some{records, whole.offset + (records.data() - start), whole.translate};
    uploadTogether({&some, 1});
}

void Bundle::uploadTogether(std::span<const Array> arrays) {
    const std::size_t start = arrays.front().offset;
    if (arrays.size() == 1 && !arrays.front().translate) {
        buffer_.upload(start, arrays.front().host);
        return;
    }
    std::vector<std::byte> bytes(arrays.back().offset + arrays.back().host.size() - start);
    std::vector<std::size_t> pointers;
    for (const Array& array : arrays) {
        const std::span<std::byte> copy = std::span(bytes).subspan(array.offset - start, array.host.size());
        std::ranges::copy(array.host, copy.begin());
        if (array.translate)
            array.translate(addresses_, copy, bytes.data(), pointers);
    }
    buffer_.upload(start, bytes, pointers);
}

} // namespace raystage::cuda
