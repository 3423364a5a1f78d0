// Linked only into the runner for a submission that replaces operator new or delete. In a program
// of its own, every library would use the replacement, and each form that it leaves out would lead
// to one that it has. A library that is loaded late replaces nothing, so these do that for it.

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "runner.hpp"

namespace assay::runner::replacedNew {
namespace {

bool isAdopted = false;

/// The blocks from before the submission was loaded, which its operator delete has never seen.
class EarlyBlocks {
public:
    void add(void* memory) {
        if (count_ == blocks_.size()) std::abort();
        void** const place = std::lower_bound(blocks_.data(), end(), memory);
        std::copy_backward(place, end(), end() + 1);
        *place = memory;
        ++count_;
    }
    bool take(void* memory) {
        void** const place = std::lower_bound(blocks_.data(), end(), memory);
        if (place == end() || *place != memory) return false;
        // Threads may be searching by now, so nothing moves.
        if (isAdopted)
            return !__atomic_exchange_n(&isTaken_[place - blocks_.data()], true, __ATOMIC_RELAXED);
        std::copy(place + 1, end(), place);
        --count_;
        return true;
    }

private:
    static constexpr std::size_t most = 1 << 16;
    void** end() { return blocks_.data() + count_; }

    std::array<void*, most> blocks_{};
    std::array<bool, most> isTaken_{};
    std::size_t count_ = 0;
};

constinit EarlyBlocks earlyBlocks;

void* allocate(std::size_t size, std::align_val_t alignment = {}) {
    for (;;) {
        void* memory = nullptr;
        if (alignment == std::align_val_t{}) {
            memory = std::malloc(size);
        } else if (::posix_memalign(&memory,
                                    std::max(static_cast<std::size_t>(alignment), sizeof memory),
                                    size) != 0) {
            memory = nullptr;
        }
        if (memory != nullptr && !isAdopted) earlyBlocks.add(memory);
        if (memory != nullptr) return memory;
        if (std::get_new_handler() == nullptr) throw std::bad_alloc();
        std::get_new_handler()();
    }
}

template <class Allocate>
void* orNull(Allocate allocate) noexcept {
    try {
        return allocate();
    } catch (...) {
        return nullptr;
    }
}

using Size = std::size_t;
using Align = std::align_val_t;
using Quiet = const std::nothrow_t&;

// Each form's symbol, its name, its parameters, and what it does unless it is replaced.
// clang-format off
#define ASSAY_FOR_NEW(DO) \
    DO(_Znwm, new, (Size size), (size), , allocate(size)) \
    DO(_Znam, new[], (Size size), (size), , ::operator new(size)) \
    DO(_ZnwmSt11align_val_t, new, (Size size, Align to), (size, to), , allocate(size, to)) \
    DO(_ZnamSt11align_val_t, new[], (Size size, Align to), (size, to), , ::operator new(size, to)) \
    DO(_ZnwmRKSt9nothrow_t, new, (Size size, Quiet tag), (size, tag), noexcept, \
       orNull([&] { return ::operator new(size); })) \
    DO(_ZnamRKSt9nothrow_t, new[], (Size size, Quiet tag), (size, tag), noexcept, \
       orNull([&] { return ::operator new[](size); })) \
    DO(_ZnwmSt11align_val_tRKSt9nothrow_t, new, (Size size, Align to, Quiet tag), (size, to, tag), noexcept, \
       orNull([&] { return ::operator new(size, to); })) \
    DO(_ZnamSt11align_val_tRKSt9nothrow_t, new[], (Size size, Align to, Quiet tag), (size, to, tag), noexcept, \
       orNull([&] { return ::operator new[](size, to); }))
#define ASSAY_FOR_DELETE(DO) \
    DO(_ZdlPv, delete, (void* block), (block), std::free(block)) \
    DO(_ZdaPv, delete[], (void* block), (block), ::operator delete(block)) \
    DO(_ZdlPvm, delete, (void* block, Size size), (block, size), ::operator delete(block)) \
    DO(_ZdaPvm, delete[], (void* block, Size size), (block, size), ::operator delete[](block)) \
    DO(_ZdlPvRKSt9nothrow_t, delete, (void* block, Quiet tag), (block, tag), ::operator delete(block)) \
    DO(_ZdaPvRKSt9nothrow_t, delete[], (void* block, Quiet tag), (block, tag), ::operator delete[](block)) \
    DO(_ZdlPvSt11align_val_t, delete, (void* block, Align to), (block, to), std::free(block)) \
    DO(_ZdaPvSt11align_val_t, delete[], (void* block, Align to), (block, to), ::operator delete(block, to)) \
    DO(_ZdlPvmSt11align_val_t, delete, (void* block, Size size, Align to), (block, size, to), \
       ::operator delete(block, to)) \
    DO(_ZdaPvmSt11align_val_t, delete[], (void* block, Size size, Align to), (block, size, to), \
       ::operator delete[](block, to)) \
    DO(_ZdlPvSt11align_val_tRKSt9nothrow_t, delete, (void* block, Align to, Quiet tag), (block, to, tag), \
       ::operator delete(block, to)) \
    DO(_ZdaPvSt11align_val_tRKSt9nothrow_t, delete[], (void* block, Align to, Quiet tag), (block, to, tag), \
       ::operator delete[](block, to))
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming): lists and symbols
#define ASSAY_DECLARE(symbol, ...) void* own##symbol = nullptr;
ASSAY_FOR_NEW(ASSAY_DECLARE)
ASSAY_FOR_DELETE(ASSAY_DECLARE)

// The search goes on into the libraries that the submission needs.
void* ownDefinition(void* library, const char* symbol) {
    void* const function = ::dlsym(library, symbol);
    Dl_info place{};
    const bool isOwn =
        ::dladdr(function, &place) != 0 && std::string_view(place.dli_fname) == setup.library;
    return isOwn ? function : nullptr;
}

}  // namespace

void adopt() {
    void* const library = ::dlopen(setup.library, RTLD_NOW | RTLD_NOLOAD);
#define ASSAY_FIND(symbol, ...) own##symbol = ownDefinition(library, #symbol);
    ASSAY_FOR_NEW(ASSAY_FIND)
    ASSAY_FOR_DELETE(ASSAY_FIND)
    isAdopted = true;
    // The libraries keep blocks of an allocator whose variables a reset would wipe.
    setup.mayReuseWorker = false;
}

}  // namespace assay::runner::replacedNew

using namespace assay::runner::replacedNew;

#define ASSAY_DEFINE_NEW(symbol, name, parameters, arguments, promise, ...) \
    void* operator name parameters promise {                                \
        if (own##symbol == nullptr) return __VA_ARGS__;                     \
        return reinterpret_cast<void*(*)parameters>(own##symbol) arguments; \
    }
#define ASSAY_DEFINE_DELETE(symbol, name, parameters, arguments, ...) \
    void operator name parameters noexcept {                          \
        if (earlyBlocks.take(block)) return std::free(block);         \
        if (own##symbol == nullptr) return __VA_ARGS__;               \
        reinterpret_cast<void(*) parameters>(own##symbol) arguments;  \
    }
ASSAY_FOR_NEW(ASSAY_DEFINE_NEW)
ASSAY_FOR_DELETE(ASSAY_DEFINE_DELETE)
// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)
