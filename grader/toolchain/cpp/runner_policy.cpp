#include "toolchain/cpp/runner_policy.hpp"

#include "toolchain/installation.hpp"
#include "util/files.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::cpp {
namespace {

// Defined in runner/cpp as __wrap_<name>.
constexpr const char* wrappedFunctions =
    "memcpy memmove memset __asan_memcpy __asan_memmove __asan_memset exit _exit _Exit quick_exit "
    "sleep usleep nanosleep clock clock_gettime gettimeofday time "
    "_ZNSt6chrono3_V212system_clock3nowEv _ZNSt6chrono3_V212steady_clock3nowEv "
    "_ZNSt13random_device9_M_getvalEv __tsan_atomic_thread_fence";

// The symbols of the operators new and delete that a program may replace: not the placement forms.
Strings allocationFunctions() {
    Strings symbols;
    for (const std::string aligned : {"", "St11align_val_t"}) {
        for (const char* plain : {"_Znwm", "_Znam", "_ZdlPv", "_ZdaPv"})
            append(symbols, {plain + aligned, plain + aligned + "RKSt9nothrow_t"});
        append(symbols, {"_ZdlPvm" + aligned, "_ZdaPvm" + aligned});
    }
    return symbols;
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

}  // namespace

RunnerKind runnerKindFor(Sanitizer sanitizer, const Strings& exported) {
    if (sanitizer == Sanitizer::Thread) return RunnerKind::Races;
    const bool replaces =
        std::ranges::find_first_of(exported, allocationFunctions()) != exported.end();
    return replaces ? RunnerKind::ReplacedNew : RunnerKind::Usual;
}

std::string exportsScript() {
    // `[_]` makes each name a pattern, as a plain name would be an error where nothing defines it.
    std::string script = "{ global: assay_bound_*;";
    for (const std::string& symbol : allocationFunctions())
        script += format(" [_]{};", symbol.substr(1));
    return script + " local: *; };\n";
}

std::vector<Strings> runnerSources(RunnerKind kind) {
    std::vector<Strings> parts = {
        {"server",          "worker",       "globals",      "zeroed_pages",   "meter",
         "faults",          "clock",        "missing",      "opening",        "threads",
         "leaks",           "program",      "messages",     "batch",          "refusals",
         "temporary_files", "library_work", "entry_points", "program_typing", "program_heap",
         "overruns",        "processes",    "spare_room"}};
    parts.push_back({kind == RunnerKind::Usual ? "huge_tables" : "replaced_new"});
    if (kind == RunnerKind::Races) parts.push_back({"turns", "waits", "races"});
    return parts;
}

std::string hidingFlag() {
    return "-Wl,--version-script=" + installation::library(privateSymbols).string();
}

Strings linkFlags(Sanitizer sanitizer) {
    std::string wrapped = wrappedFunctions;
    if (sanitizer == Sanitizer::None)
        wrapped += " malloc calloc realloc _Znam __asan_alloca_poison";
    return {"-shared", "-fno-use-linker-plugin",
            "-Wl,--build-id=none,--gc-sections,-z,relro,-z,now",
            "-Wl,--wrap=" + replaceAll(wrapped, " ", ",--wrap=")};
}

Strings entryFlags() { return {"-std=c++20", "-fPIC", "-O2", "-fno-plt", "-ffunction-sections"}; }

Policy runnerPolicy(const Limits& limits, Workers workers) {
    Policy policy;
    policy.role = Role::ForkServer;
    policy.directory = "scratch";
    policy.command = {"../support/runner", "../student.so", "../support/functions",
                      "../support/missing.so", workers == Workers::Reused ? "reuse" : "fork"};
    policy.environment = {sanitizerOptions(limits), "UBSAN_OPTIONS=symbolize=0"};
    if (limits.allowsThreads()) {
        policy.threads = Threads::Allowed;
        policy.environment.emplace_back(
            "TSAN_OPTIONS=symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_"
            "sigaltstack=0:"
            "report_thread_leaks=0:detect_deadlocks=0:atexit_sleep_ms=0:history_size=7");
        // A stack kept for the next thread holds on to heap memory, which would read as a leak.
        policy.environment.emplace_back("GLIBC_TUNABLES=glibc.pthread.stack_cache_size=0");
    }
    if (limits.allowsProcesses()) {
        policy.processes = limits.processes;
        policy.command.back() = "tree";
    }
    policy.stackBytes = limits.stackMb * mebibyte;
    policy.fileBytes = limits.outputKb * kibibyte;
    return policy;
}

}  // namespace assay::cpp
