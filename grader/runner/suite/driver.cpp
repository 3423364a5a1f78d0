#include "driver.hpp"

#include <cstdio>
#include <map>
#include <mutex>
#include <set>

// Weak, as a program that is built for a debugger has no runner.
extern "C" {
[[gnu::weak]] const assay::runner::SuiteServices* assayLinkSuite(assay::runner::Entry list,
                                                                 assay::runner::Entry run);
[[gnu::weak]] int assay_bound_main(int count, const char** arguments);
}

namespace assay::suite {

const runner::SuiteServices* services = nullptr;

namespace {

constexpr std::size_t longestDetails = 4000;

Order order;
Record record;
std::size_t deathsMet = 0;
std::mutex recordLock;

template <class T>
void send(const T& value) {
    const std::string bytes = encoded(value);
    if (services != nullptr) services->sendValue(bytes.data(), bytes.size());
}

// Sent at each change, so that a test that ends the process leaves word of how far it came.
void advance(Progress progress) {
    const std::lock_guard<std::mutex> lock(recordLock);
    record.progress = progress;
    send(record);
}

void serveList(const char* /*bytes*/, std::size_t /*size*/) { send(listTests()); }

void serveRun(const char* bytes, std::size_t size) {
    order = decoded<Order>({bytes, size});
    send(record);
    if (assay_bound_main != nullptr && !order.hasOwnMain) services->stopTrespasser();
    leaks::start(order.stopAtAllocation);
    services->beginCall();
    runTest(order.test);
    services->endCall();
    if (record.failures == 0) leaks::find(record);
    send(record);
}

[[gnu::constructor(101)]] void linkToRunner() {
    if (::assayLinkSuite == nullptr) return;
    services = ::assayLinkSuite(serveList, serveRun);
    leaks::watchHeap();
}

}  // namespace

void noteStart() { advance(Progress::Started); }

void noteFailure(const char* file, int line, const std::string& details) {
    const std::lock_guard<std::mutex> lock(recordLock);
    if (services == nullptr) std::printf("%s:%d: %s\n", file, line, details.c_str());
    if (record.failures++ > 0) return;
    record.file = file;
    record.line = line;
    record.details = details.substr(0, longestDetails);
    send(record);
}

void noteSkip() { advance(Progress::Skipped); }

void noteEnd() {
    const std::lock_guard<std::mutex> lock(recordLock);
    if (record.progress != Progress::Skipped) record.progress = Progress::Finished;
    // Only a suite's own main has a reason to end the process before the driver returns.
    if (assay_bound_main != nullptr) send(record);
}

void numberNamesakes(std::vector<Test>& tests) {
    std::set<std::string> seen, taken;
    std::multimap<std::pair<std::string, int>, Test*> byPlace;
    for (Test& test : tests) {
        test.givenName = test.name;
        taken.insert(test.name);
        byPlace.emplace(std::make_pair(test.file, test.line), &test);
    }
    for (const auto& placed : byPlace) {
        Test& test = *placed.second;
        if (seen.insert(test.name).second) continue;
        for (int number = 2; !taken.insert(test.name).second; ++number)
            test.name = test.givenName + " (" + std::to_string(number) + ")";
    }
}

bool runOwnMain(std::vector<const char*> arguments) {
    if (assay_bound_main == nullptr) return false;
    arguments.push_back(nullptr);
    assay_bound_main(static_cast<int>(arguments.size()) - 1, arguments.data());
    return true;
}

extern "C" {

/// For a debugger.
void assayRunTest(const char* name) {
    if (services != nullptr) services->stopTrespasser();
    runTest(name);
}

/// False the first time that a death test is met: its statement is then to end this process.
bool assayKnowsDeath(int* waitStatus, const char** errors) {
    if (deathsMet == order.deaths.size()) {
        advance(Progress::Dying);
        return false;
    }
    *waitStatus = order.deaths[deathsMet].waitStatus;
    *errors = order.deaths[deathsMet++].errors.c_str();
    return true;
}

void assayNoteSurvival() { advance(Progress::Started); }
}

}  // namespace assay::suite
