#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

// Meshes, images and films are arrays of many megabytes, and filling one costs more in page faults than in copying.
// Most systems give huge pages only to memory that asks for them, so each program's large allocations do.

void* operator new(std::size_t size) {
    constexpr std::size_t page = 4 << 10, large = 4 << 20;
    auto* memory = static_cast<char*>(std::malloc(size));
    if (!memory)
        throw std::bad_alloc();
    if (size >= large)
        madvise(memory - reinterpret_cast<std::uintptr_t>(memory) % page, size, MADV_HUGEPAGE);
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
