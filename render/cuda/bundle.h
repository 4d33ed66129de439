#pragma once

#include "render/cuda/buffer.h"
#include "render/cuda/scene_arrays.h"

#include <map>
#include <vector>

namespace raystage::cuda {

/// Where the host's arrays lie on the device.
class Addresses {
public:
    /// Makes the record's pointers point to the copies, and tells `notePlace` where each of them lies.
    template <class Record>
    void translate(Record& record, auto&& notePlace) const {
        visitArrays(record, [&]<class T>(const T*& pointer, std::size_t length) {
            pointer = pointer && length > 0 ? static_cast<const T*>(of(pointer)) : nullptr;
            notePlace(reinterpret_cast<const std::byte*>(&pointer));
        });
    }

private:
    friend class Bundle;
    struct Place {
        std::size_t bytes;
        const Buffer* buffer;
        std::size_t offset;
    };
    using Places = std::map<const std::byte*, Place>;

    /// The array that holds this byte, or the end.
    Places::const_iterator find(const void* host) const;
    const void* of(const void* host) const;

    Places places_;
};

/// Copies of some arrays, in one allocation. It must be cleared before others can take the arrays' host addresses.
class Bundle {
public:
    Bundle(Memory& memory, Addresses& addresses) : buffer_(memory), addresses_(addresses) {}
    Bundle(const Bundle&) = delete;
    Bundle& operator=(const Bundle&) = delete;
    ~Bundle() { clear(); }

    /// If it is filled again with arrays of the same sizes, their copies get the same addresses.
    void clear();

    /// Adds the array and all that it points to, but for what some bundle has already.
    template <class T>
    void add(const T* array, std::size_t length) {
        if constexpr (HoldsPointers<T>) {
            if (length != keptApart && addBytes(array, length * sizeof(T), translateAll<T>))
                for (const T& record : std::span(array, length))
                    addArraysOf(record);
        } else if (length != keptApart) {
            addBytes(array, length * sizeof(T), nullptr);
        }
    }
    void add(const void* bytes, std::size_t count) { addBytes(bytes, count, nullptr); }

    void addArraysOf(auto record) {
        visitArrays(record, [&](const auto* array, std::size_t length) { add(array, length); });
    }

    /// Copies all that was added.
    void upload();
    /// Copies some whole records of one array again.
    void refresh(std::span<const std::byte> records);

private:
    /// Translates records that were copied to `bytes`, and notes the offsets of their pointers from `origin`.
    using Translate = void (*)(const Addresses&, std::span<std::byte> bytes, const std::byte* origin,
                               std::vector<std::size_t>& pointers);
    struct Array {
        std::span<const std::byte> host;
        std::size_t offset;
        Translate translate;
    };

    template <class T>
    static void translateAll(const Addresses& addresses, std::span<std::byte> bytes, const std::byte* origin,
                             std::vector<std::size_t>& pointers) {
        for (T& record : std::span(reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)))
            addresses.translate(record, [&](const std::byte* place) { pointers.push_back(place - origin); });
    }

    bool addBytes(const void* start, std::size_t bytes, Translate translate);
    /// They follow one another in the buffer.
    void uploadTogether(std::span<const Array> arrays);

    Buffer buffer_;
    Addresses& addresses_;
    std::vector<Array> arrays_;
};

} // namespace raystage::cuda
