// The worker: the only process in which student code runs.

#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "runner.hpp"

namespace assay::runner {
namespace {

// Stands for the worker's process id in the filter; see sandbox/jail/syscall_filter.cpp.
constexpr std::uint32_t ownProcessPlaceholder = 0x7ffffff1;

void lockDown() {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(setup.input, STDIN_FILENO);
    ::dup2(setup.output, STDOUT_FILENO);
    ::dup2(setup.errors, STDERR_FILENO);
    for (const int original : {setup.input, setup.output, setup.errors}) ::close(original);

    auto* instructions = reinterpret_cast<sock_filter*>(setup.workerFilter.data());
    const sock_fprog program{
        static_cast<unsigned short>(setup.workerFilter.size() / sizeof(sock_filter)), instructions};
    for (sock_filter* next = instructions; next != instructions + program.len; ++next) {
        if (next->k == ownProcessPlaceholder) next->k = ::getpid();
    }
    if (program.len > 0 && ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
        stopCall(Ending::RunnerFault, "the worker's system call filter was refused");
    }
}

/// The submission's global variables as they were after loading. Putting them back is as good as
/// a new process, and far cheaper, as long as the submission holds nothing on the heap.
class Globals {
public:
    explicit Globals(std::uintptr_t libraryBase) : base_(libraryBase) {
        ::dl_iterate_phdr(
            [](dl_phdr_info* library, std::size_t, void* self) {
                static_cast<Globals*>(self)->locate(*library);
                return 0;
            },
            this);
        if (!restorable_ || words_ > largestWords) return;
        void* memory = ::mmap(nullptr, words_ * sizeof(std::uint64_t), PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory != MAP_FAILED) saved_ = static_cast<std::uint64_t*>(memory);
    }

    void save() const {
        if (saved_ != nullptr) copy(live_, saved_);
    }
    bool restore() const {
        if (saved_ != nullptr) copy(saved_, live_);
        return saved_ != nullptr;
    }

private:
    static constexpr std::size_t largestWords = std::size_t{1} << 19;

    // Not memcpy: the sanitizer would object to the guards between the variables.
    void copy(const std::uint64_t* from, volatile std::uint64_t* to) const {
        for (std::size_t word = 0; word < words_; ++word) to[word] = from[word];
    }

    void locate(const dl_phdr_info& library) {
        if (library.dlpi_addr != base_) return;
        std::uintptr_t start = 0, end = 0, readOnlyEnd = 0;
        for (int index = 0; index < library.dlpi_phnum; ++index) {
            const auto& segment = library.dlpi_phdr[index];
            if (segment.p_type == PT_TLS) restorable_ = false;
            if (segment.p_type == PT_GNU_RELRO) readOnlyEnd = segment.p_vaddr + segment.p_memsz;
            if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
                start = segment.p_vaddr;
                end = start + segment.p_memsz;
            }
        }
        start = std::max(start, readOnlyEnd) / sizeof(std::uint64_t) * sizeof(std::uint64_t);
        live_ = reinterpret_cast<std::uint64_t*>(base_ + start);  // NOLINT(*-no-int-to-ptr)
        words_ = end > start ? (end - start + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t) : 0;
    }

    std::uintptr_t base_;
    bool restorable_ = true;
    std::uint64_t* live_ = nullptr;
    std::uint64_t* saved_ = nullptr;
    std::size_t words_ = 0;
};

[[noreturn]] void explainLoadFailure(const std::string& error) {
    const std::string marker = "undefined symbol: ";
    const std::size_t at = error.find(marker);
    if (at == std::string::npos) stopCall(Ending::RunnerFault, error);
    const std::string symbol = error.substr(at + marker.size());
    const char* readable = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr);
    stopCall(Ending::Missing, readable != nullptr ? readable : symbol);
}

void* loadSubmission(Outcome& outcome) {
    outcome.habits |= protocol::WhileLoading;
    meter::start();
    void* library = ::dlopen(setup.library, RTLD_NOW);
    meter::stop();
    if (library == nullptr) explainLoadFailure(::dlerror());
    outcome.habits &= ~protocol::WhileLoading;
    outcome.loadSteps = meter::steps();
    return library;
}

void callBound(void* library, const Request& request) {
    std::array<char, 256> symbol{};
    std::snprintf(symbol.data(), symbol.size(), "assay_bound_%.*s",
                  static_cast<int>(request.function.size()), request.function.data());
    using Entry = void (*)(const char*, std::size_t);
    const auto entry = reinterpret_cast<Entry>(::dlsym(library, symbol.data()));
    if (entry == nullptr) stopCall(Ending::RunnerFault, "this problem's binding lacks the function");
    if (request.isolation == protocol::Isolation::Alone) {
        // Left uncaught, an exception keeps the stack that shows where it was thrown.
        entry(request.arguments.data(), request.arguments.size());
        return;
    }
    try {
        entry(request.arguments.data(), request.arguments.size());
    } catch (...) {
        recordException();
    }
}

// Flushes and resets the standard streams. False if they are beyond resetting.
bool settleStreams(Outcome& outcome) {
    static const std::streambuf* const original = std::cout.rdbuf();
    const bool usual = std::cout.rdbuf() == original;
    if (!usual) std::cout.flush();
    std::fflush(stdout);
    ::__fpurge(stdout);
    std::clearerr(stdout);
    std::cout.clear();
    std::cerr.clear();
    const bool closed = ::fcntl(STDOUT_FILENO, F_GETFD) < 0;
    if (closed) outcome.habits |= protocol::ClosedOutput;
    return usual && !closed && std::cout.flags() == (std::ios::dec | std::ios::skipws) &&
           std::cout.precision() == 6 && std::cout.fill() == ' ' && std::cout.width() == 0;
}

Request nextRequest() {
    const Request request =
        parseRequest({setup.exchange->request.data(), setup.exchange->requestSize});
    meter::setLimits(request);
    resetClock(request.sleepLimitMilliseconds);
    return request;
}

}  // namespace

void runWorker() {
    Outcome& outcome = setup.exchange->outcome;
    static std::array<char, BUFSIZ> outputBuffer, inputBuffer;
    std::setvbuf(stdout, outputBuffer.data(), _IOFBF, outputBuffer.size());
    std::setvbuf(stdin, inputBuffer.data(), _IOFBF, inputBuffer.size());
    catchFaults();
    lockDown();
    settleStreams(outcome);

    Request request = nextRequest();
    void* library = loadSubmission(outcome);
    link_map* map = nullptr;
    ::dlinfo(library, RTLD_DI_LINKMAP, &map);
    meter::watchFunctions(map->l_addr);
    const Globals globals(map->l_addr);
    bool reusable = setup.mayReuseWorker && !meter::globalsHoldHeap();
    if (reusable) globals.save();

    for (;; request = nextRequest()) {
        const std::int64_t heapBefore = meter::liveHeap();
        if (!request.function.empty()) callBound(library, request);
        outcome.keptHeap = meter::liveHeap() - heapBefore;
        reusable = settleStreams(outcome) && reusable && outcome.keptHeap == 0;
        if (reusable && request.isolation == protocol::Isolation::Alone) {
            outcome.reusable = globals.restore();
            std::srand(1);
        }
        outcome.finished = true;
        ::kill(::getpid(), SIGSTOP);
    }
}

}  // namespace assay::runner

extern "C" {

void assayBeginCall() { assay::runner::meter::start(); }

void assayEndCall() { assay::runner::meter::stop(); }

void assaySendValue(const char* bytes, std::size_t size) {
    using namespace assay::runner;
    if (size > setup.exchange->value.size()) stopCall(Ending::HugeValue);
    std::memcpy(setup.exchange->value.data(), bytes, size);
    setup.exchange->outcome.valueSize = size;
}
}
