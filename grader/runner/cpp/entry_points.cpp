// The functions that a binding or a suite's driver calls. A binding shares a library with the
// student's code, so nothing can hide them. But it calls each once and in order, so that any call
// by the student's code comes out of turn, or makes the binding's own do so.

#include <dlfcn.h>

#include <cstdio>
#include <cstring>
#include <string>

#include "runner.hpp"

namespace assay::runner::entryPoints {
namespace {

enum class Turn { Load, Begin, End, Send, None };

Turn turn = Turn::None;
std::uintptr_t libraryBase = 0;
Entry listSuite = nullptr, runSuite = nullptr;

[[noreturn]] void stopTrespasser() {
    noteEvent(protocol::ReachedGrader);
    stopCall(Ending::Garbled);
}

void takeTurn(Turn own, Turn next) {
    if (turn != own) stopTrespasser();
    turn = next;
}

void beginCall() {
    if (currentCall.tracesLeaks) leaks::startTracing();
    meter::start();
}

void endCall() {
    meter::stop();
    meter::addThreads();
}

void sendValue(const char* bytes, std::size_t size) {
    if (size > setup.exchange->value.size()) stopCall(Ending::HugeValue);
    std::memcpy(setup.exchange->value.data(), bytes, size);
    setup.exchange->outcome.valueSize = size;
}

}  // namespace

std::uintptr_t submissionBase() { return libraryBase; }

void expectLoading() { turn = Turn::Load; }

Entry find(void* library) {
    turn = runSuite != nullptr || program::isRunning() ? Turn::None : Turn::Begin;
    if (runSuite != nullptr) return currentCall.function == "list" ? listSuite : runSuite;
    std::array<char, 256> symbol{};
    std::snprintf(symbol.data(), symbol.size(), "assay_bound_%.*s",
                  static_cast<int>(currentCall.function.size()), currentCall.function.data());
    void* const address = ::dlsym(library, symbol.data());
    if (address == nullptr)
        stopCall(Ending::RunnerFault, "this problem's binding lacks the function");
    return reinterpret_cast<Entry>(address);
}

void stopIfPrivate(std::string_view symbol) {
    for (const std::string_view start : {"_ZN5assay", "_ZNK5assay", "_ZZN5assay"}) {
        if (symbol.starts_with(start)) stopTrespasser();
    }
}

extern "C" {

const SuiteServices* assayLinkSuite(Entry list, Entry run) {
    static constexpr SuiteServices services{beginCall, endCall, sendValue,
                                            [] { stopCall(Ending::Missing); }, stopTrespasser};
    if (turn != Turn::Load || runSuite != nullptr) stopTrespasser();
    listSuite = list;
    runSuite = run;
    return &services;
}

void assayInitialisersBegin(void (*marker)()) {
    takeTurn(Turn::Load, Turn::None);
    if (replacedNew::adopt != nullptr) replacedNew::adopt();
    if (races::prepare != nullptr) races::prepare();
    meter::forgetHeap();  // What the loader allocated is not the student's.
    if (program::isRunning()) program::noteStart();
    Dl_info library{};
    ::dladdr(reinterpret_cast<void*>(marker), &library);
    libraryBase = reinterpret_cast<std::uintptr_t>(library.dli_fbase);
    meter::watchFunctions(libraryBase);
    globals::save(marker);
}

int assayVariant(int site) {
    const int chosen = currentCall.variant;
    if (chosen == protocol::tracingVariant && site >= 0 && site < protocol::siteLimit)
        setup.exchange->reachedSites[site] = true;
    return chosen > 0 && chosen / protocol::variantsPerSite == site
               ? chosen % protocol::variantsPerSite
               : 0;
}

[[noreturn]] void assayRejectSignature() {
    takeTurn(Turn::Begin, Turn::None);
    stopCall(Ending::Mismatched,
             "the parameters of " + std::string(currentCall.function) +
                 ", its result or one of their structs differ from what the assignment declares");
}

void assayRequireSignature(std::uint64_t hash) {
    takeTurn(Turn::Begin, Turn::Begin);
    if (hash != currentCall.signatureHash) assayRejectSignature();
}

[[noreturn]] void assayLacks(const char* name) {
    takeTurn(Turn::Begin, Turn::None);
    stopCall(Ending::Missing, name);
}

void assayBeginCall() {
    takeTurn(Turn::Begin, Turn::End);
    beginCall();
}

void assayEndCall() {
    takeTurn(Turn::End, Turn::Send);
    endCall();
}

void assaySendValue(const char* bytes, std::size_t size) {
    takeTurn(Turn::Send, Turn::None);
    sendValue(bytes, size);
}

/// A submission's `dlsym`.
void* assayFindSymbol(void* library, const char* name) {
    stopIfPrivate(name);
    if (std::string_view(name).starts_with("assay")) stopTrespasser();
    return ::dlsym(library, name);
}
}

}  // namespace assay::runner::entryPoints
