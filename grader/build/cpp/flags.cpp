#include "build/cpp/flags.hpp"

#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::cpp {
namespace {

// Defined in runner/cpp as __wrap_<name>.
constexpr const char* wrappedFunctions =
    "memcpy memmove memset __asan_memcpy __asan_memmove __asan_memset exit _exit _Exit quick_exit "
    "sleep usleep nanosleep clock clock_gettime gettimeofday time "
    "_ZNSt6chrono3_V212system_clock3nowEv _ZNSt6chrono3_V212steady_clock3nowEv "
    "_ZNSt13random_device9_M_getvalEv";

Strings commonFlags() {
    // Ubuntu's compilers fortify by default, which would route copies around the count.
    return split(
        "-std=c++20 -w -fPIC -fno-plt -fno-semantic-interposition -ffunction-sections "
        "-fdata-sections "
        "-fstack-clash-protection -U_FORTIFY_SOURCE -D_GLIBCXX_ASSERTIONS -fsanitize=address "
        "-fsanitize-coverage=trace-pc",
        " ");
}

}  // namespace

Strings studentFlags(const Compiler& compiler) {
    Strings flags = commonFlags();
    append(
        flags,
        split("-O0 -gdwarf-4 -g1 -fsanitize=undefined -fno-sanitize=vptr -fno-sanitize-recover=all "
              "-finstrument-functions",
              " "));
    // Uninitialised variables then hold the same wrong value everywhere.
    if (compiler.isClang() || compiler.majorVersion() >= 12)
        flags.emplace_back("-ftrivial-auto-var-init=pattern");
    if (compiler.isClang()) {
        append(flags, {"-ferror-limit=5", "-fno-caret-diagnostics", "-fno-sanitize=function"});
        return flags;
    }
    append(flags, {"-fmax-errors=5", "-fno-diagnostics-show-caret",
                   "-finstrument-functions-exclude-file-list=/include/c++/"});
#ifdef __x86_64__
    flags.emplace_back("-mstringop-strategy=libcall");  // Copies of large structs are counted too.
#endif
    return flags;
}

Strings supportFlags() {
    Strings flags = commonFlags();
    flags.emplace_back("-O1");
    return flags;
}

Strings inliningFlags([[maybe_unused]] const Compiler& compiler,
                      [[maybe_unused]] const fs::path& macros) {
#ifdef __x86_64__
    // The dash is g++'s own output, which comes through a pipe.
    if (!compiler.isClang()) return {"-Xassembler", macros, "-Xassembler", "-"};
#endif
    return {};
}

Strings linkFlags() {
    return {"-shared", "-fno-use-linker-plugin",
            "-Wl,--build-id=none,--gc-sections,--allow-multiple-definition,-z,relro,-z,now",
            "-Wl,--wrap=" + replaceAll(wrappedFunctions, " ", ",--wrap=")};
}

std::string sanitizerOptions(const Limits& limits) {
    // The runner handles signals and counts leaks itself; LeakSanitizer would need ptrace.
    return format(
        "ASAN_OPTIONS=detect_leaks=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack="
        "0:"
        "symbolize=0:malloc_context_size=0:detect_odr_violation=0:detect_stack_use_after_return=0:"
        "quarantine_size_mb=16:max_malloc_fill_size=262144:max_allocation_size_mb={}",
        2 * limits.memoryMb);
}

}  // namespace assay::cpp
