#include "driver.hpp"

#include <cstdio>
#include <map>
#include <mutex>
#include <set>

// Weak, as a program that is built for a debugger has no runner.
extern "C" {
[[gnu::weak]] void assayBeginCall();
[[gnu::weak]] void assayEndCall();
[[gnu::weak]] void assaySendValue(const char* bytes, std::size_t size);
[[gnu::weak]] int assay_bound_main(int count, const char** arguments);
}

namespace assay::suite {
namespace {

constexpr std::size_t longestDetails = 4000;

Order order;
Record record;
std::size_t deathsMet = 0;
std::mutex recordLock;

template <class T>
void send(const T& value) {
    const std::string bytes = encoded(value);
    if (assaySendValue != nullptr) assaySendValue(bytes.data(), bytes.size());
}

// Sent at each change, so that a test that ends the process leaves word of how far it came.
void advance(Progress progress) {
    const std::lock_guard<std::mutex> lock(recordLock);
    record.progress = progress;
    send(record);
}

}  // namespace

void noteStart() { advance(Progress::Started); }

void noteFailure(const char* file, int line, const std::string& details) {
    const std::lock_guard<std::mutex> lock(recordLock);
    if (assaySendValue == nullptr) std::printf("%s:%d: %s\n", file, line, details.c_str());
    if (record.failures++ > 0) return;
    record.file = file;
    record.line = line;
    record.details = details.substr(0, longestDetails);
    send(record);
}

void noteSkip() { advance(Progress::Skipped); }

void noteEnd() {
    if (record.progress != Progress::Skipped) advance(Progress::Finished);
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

void assay_bound_list(const char* /*bytes*/, std::size_t /*size*/) { send(listTests()); }

void assay_bound_run(const char* bytes, std::size_t size) {
    order = decoded<Order>({bytes, size});
    send(record);
    leaks::start(order.stopAtAllocation);
    assayBeginCall();
    runTest(order.test);
    assayEndCall();
    if (record.failures == 0) leaks::find(record);
    send(record);
}

void assayRunTest(const char* name) { runTest(name); }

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
