// Turns every way for a call to go wrong into an ending, with the place where it happened.

#include <cxxabi.h>
#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>
#include <unwind.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>

#include "runner.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the toolchain fixes these names
extern "C" {
// Weak, as the runner for ThreadSanitizer has none of them.
[[gnu::weak]] const char* __asan_get_report_description();
[[gnu::weak]] int __asan_get_report_access_type();
[[gnu::weak]] void* __asan_get_report_address();
[[gnu::weak]] std::size_t __asan_get_report_access_size();
[[gnu::weak]] void __ubsan_get_current_report_data(const char** kind, const char** message,
                                                   const char** file, unsigned* line,
                                                   unsigned* column, char** address);
}

namespace assay::runner {
namespace {

thread_local std::uintptr_t stackEnd = 0;  // its lowest address, roughly
std::atomic<const void*> outcomeOwner = nullptr;

_Unwind_Reason_Code noteFrame(_Unwind_Context* context, void* visited) {
    const Outcome& outcome = setup.exchange->outcome;
    int exact = 0;
    const std::uintptr_t next = _Unwind_GetIPInfo(context, &exact);
    addFrame(exact != 0 ? next : next - 1);
    const bool enough = outcome.frameCount == outcome.frames.size();
    return enough || ++*static_cast<int*>(visited) > 100 ? _URC_END_OF_STACK : _URC_NO_REASON;
}

[[noreturn]] void endWorker() {
    Outcome& outcome = setup.exchange->outcome;
    outcome.finished = true;  // First, because a smashed stack can crash what follows.
    program::noteEndOfInput();
    outcome.frameCount = 0;
    int visited = 0;
    _Unwind_Backtrace(noteFrame, &visited);
    ::fflush_unlocked(stdout);
    ::_exit(0);
}

template <class... Parts>
[[noreturn]] void stopWith(Ending ending, const char* pattern, Parts... parts) {
    std::array<char, 512> detail{};
    std::snprintf(detail.data(), detail.size(), pattern, parts...);
    stopCall(ending, detail.data());
}

void onSignal(int signal, siginfo_t* info, void* context) {
    if (signal == whereSignal) {
        if (!threads::passToAwaited(signal)) stopCall(Ending::Blocked);
        return;
    }
    if (setup.allowsProcesses && info->si_code <= 0 && (processes::isChild() || signal != SIGABRT))
        processes::dieBy(signal);
    const bool sentByAnother = info->si_code <= 0 && info->si_pid != ::getpid();
    if (sentByAnother || signal == SIGXCPU) stopWith(Ending::RunnerFault, "signal %d", signal);
    if (signal == SIGABRT) stopCall(Ending::Aborted);
    if (signal == SIGSEGV && info->si_code > 0) missing::stopIfUsed(info->si_addr, context);
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    // Every page of a frame is probed in turn, so an overflow faults just past the limit.
    constexpr std::uintptr_t margin = 1 << 20;
    if (signal == SIGSEGV && address - (stackEnd - margin) < 2 * margin)
        stopCall(Ending::StackOverflow);
    stopWith(Ending::Signal, "%d", signal);
}

std::string nameOf(const std::type_info& type) {
    const char* mangled = type.name() + (type.name()[0] == '*' ? 1 : 0);
    char* readable = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    std::string name = readable != nullptr ? readable : mangled;
    std::free(readable);
    return name;
}

// The type's public bases, direct or not. Each name has its spaces removed, and a space after it.
std::string basesOf(const std::type_info& type) {
    std::string bases;
    const auto add = [&](const std::type_info& base) {
        for (const char letter : nameOf(base)) bases.append(letter != ' ' ? 1 : 0, letter);
        bases += " " + basesOf(base);
    };
    if (const auto* single = dynamic_cast<const abi::__si_class_type_info*>(&type))
        add(*single->__base_type);
    const auto* several = dynamic_cast<const abi::__vmi_class_type_info*>(&type);
    for (unsigned index = 0; several != nullptr && index < several->__base_count; ++index) {
        const auto* base = &several->__base_info[0] + index;
        if (base->__is_public_p()) add(*base->__base_type);
    }
    return bases;
}

std::string messageOfException() {
    try {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (const char* message) {
        return message;
    } catch (const std::string& message) {
        return message;
    } catch (...) {
        return "";
    }
}

void onTerminate() {
    if (abi::__cxa_current_exception_type() == nullptr) stopCall(Ending::Aborted);
    recordException();
    endWorker();
}

}  // namespace

void noteEvent(protocol::Event event) {
    if (setup.exchange != nullptr)
        __atomic_fetch_or(&setup.exchange->outcome.events, event, __ATOMIC_RELAXED);
}

void claimOutcome() {
    const void* const self = &stackEnd;
    for (const void* owner = nullptr;
         !outcomeOwner.compare_exchange_strong(owner, self) && owner != self; owner = nullptr) {
        ::usleep(1000);
    }
}

void releaseOutcome() { outcomeOwner = nullptr; }

void addFrame(std::uintptr_t address) {
    Outcome& outcome = setup.exchange->outcome;
    Dl_info place{};
    // NOLINTNEXTLINE(*-no-int-to-ptr)
    if (::dladdr(reinterpret_cast<void*>(address), &place) != 0 && place.dli_fname != nullptr &&
        std::strcmp(place.dli_fname, setup.library) == 0 &&
        outcome.frameCount < outcome.frames.size()) {
        outcome.frames[outcome.frameCount++] =
            address - reinterpret_cast<std::uintptr_t>(place.dli_fbase);
    }
}

void setDetail(std::string_view detail) {
    auto& stored = setup.exchange->outcome.detail;
    stored[detail.copy(stored.data(), stored.size() - 1)] = '\0';
}

void recordException() {
    claimOutcome();
    meter::stop();
    const std::type_info& type = *abi::__cxa_current_exception_type();
    setDetail(nameOf(type) + "\n" + basesOf(type) + "\n" + messageOfException());
    setup.exchange->outcome.ending = Ending::Exception;
}

void stopCall(Ending ending, std::string_view detail) {
    claimOutcome();
    if (setup.exchange->outcome.finished) ::_exit(0);
    meter::stop();
    setup.exchange->outcome.ending = ending;
    setDetail(detail);
    endWorker();
}

void catchThreadFaults(void* signalStack, std::size_t stackBytes) {
    stackEnd = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - stackBytes;
    const stack_t alternate{signalStack, signalStack != nullptr ? 0 : SS_DISABLE, signalStackBytes};
    ::sigaltstack(&alternate, nullptr);
}

void catchFaults() {
    static std::array<char, signalStackBytes> signalStack;
    rlimit stack{};
    ::getrlimit(RLIMIT_STACK, &stack);
    catchThreadFaults(signalStack.data(), stack.rlim_cur);
    struct sigaction action {};
    action.sa_sigaction = onSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGTERM, SIGINT,
                             SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU, whereSignal}) {
        ::sigaction(signal, &action, nullptr);
    }
    std::set_terminate(onTerminate);
}

extern "C" {

// The sanitizers call these before they print, which is slow and which nobody would read.
void __asan_on_error() {
    const char* kind = __asan_get_report_description();
    const auto array =
        overruns::describe(kind, static_cast<const char*>(__asan_get_report_address()),
                           __asan_get_report_access_size());
    stopWith(Ending::MemoryError, "%s\n%s\n%s", kind,
             __asan_get_report_access_type() != 0 ? "write" : "read", array.data());
}

void __ubsan_on_report() {
    const char *kind = nullptr, *message = nullptr, *file = nullptr;
    unsigned line = 0, column = 0;
    char* address = nullptr;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    stopWith(Ending::UndefinedBehaviour, "%s\n%s", kind, message);
}

[[noreturn]] void __wrap__exit(int status) {
    if (processes::isChild()) ::_exit(status);
    if (!program::isRunning()) stopWith(Ending::Exited, "%d", status);
    program::noteExit();
    ::_exit(status);
}

[[noreturn]] void __wrap_exit(int status) {
    if (program::isRunning() || processes::isChild()) std::exit(status);
    __wrap__exit(status);
}

[[noreturn, gnu::alias("__wrap__exit")]] void __wrap__Exit(int);
[[noreturn, gnu::alias("__wrap__exit")]] void __wrap_quick_exit(int);
}

}  // namespace assay::runner
// NOLINTEND(bugprone-reserved-identifier)
