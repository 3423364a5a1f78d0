// Lets a submission load although it leaves symbols undefined, so that only their users fail.
//
// The toolchain builds a library in which each such symbol, function or data, is an object of 4096
// bytes between assay_missing_begin and assay_missing_end. Any use of that region faults.

#include <dlfcn.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "runner.hpp"

namespace assay::runner::missing {
namespace {

constexpr std::size_t standInBytes = 4096;

char* region = nullptr;
std::size_t regionBytes = 0;

std::size_t offsetOf(std::uintptr_t address) {
    return address - reinterpret_cast<std::uintptr_t>(region);
}

// A stand-in has no unwinding tables, so go back to the instruction that called it.
void undoCall([[maybe_unused]] void* signalContext) {
#ifdef __x86_64__
    auto& registers = static_cast<ucontext_t*>(signalContext)->uc_mcontext.gregs;
    if (offsetOf(registers[REG_RIP]) >= regionBytes) return;
    registers[REG_RIP] =
        *reinterpret_cast<greg_t*>(registers[REG_RSP]) - 1;  // NOLINT(*-no-int-to-ptr)
    registers[REG_RSP] += sizeof(greg_t);
#endif
}

}  // namespace

void loadStandIns() {
    void* library = ::dlopen(setup.standIns, RTLD_NOW | RTLD_GLOBAL);
    if (library == nullptr) stopCall(Ending::RunnerFault, ::dlerror());
    region = static_cast<char*>(::dlsym(library, "assay_missing_begin"));
    const char* end = static_cast<char*>(::dlsym(library, "assay_missing_end"));
    if (region == nullptr || end == nullptr || ::mprotect(region, end - region, PROT_NONE) != 0)
        stopCall(Ending::RunnerFault, "the stand-ins for undefined symbols cannot be protected");
    regionBytes = end - region;
}

void stopIfUsed(const void* address, void* signalContext) {
    const std::size_t offset = offsetOf(reinterpret_cast<std::uintptr_t>(address));
    if (offset >= regionBytes) return;
    // Looks up the stand-in's last byte, as its first may share an address with
    // assay_missing_begin.
    Dl_info place{};
    ::dladdr(region + (offset | (standInBytes - 1)), &place);
    if (place.dli_sname == nullptr) return;
    // Where the call is not undone, the unwinder faults here too; the ending stands, with no line.
    undoCall(signalContext);
    entryPoints::stopIfPrivate(place.dli_sname);
    stopCall(Ending::Missing, place.dli_sname);
}

}  // namespace assay::runner::missing
