#include "lean_macros.hpp"

#include <cxxabi.h>

#include <deque>
#include <mutex>
#include <thread>

namespace assay_suite {
namespace {

class Factory : public testing::internal::TestFactoryBase {
public:
    explicit Factory(testing::Test* (*make)()) : make_(make) {}
    testing::Test* CreateTest() override { return make_(); }

private:
    testing::Test* (*make_)();
};

struct Pending {
    testing::TestPartResult::Type type{};
    const char* file = nullptr;
    int line = 0;
    std::string words;
};

// What follows a << may itself assert, and a compiler may work out either side of the = first.
struct Stacks {
    std::deque<std::string> words;
    std::deque<Pending> reports;
    std::deque<testing::Message> messages;
};

// Not thread_local, where the leak finder does not look.
Stacks& stacks() {
    static std::mutex lock;
    static auto& all = *new std::map<std::thread::id, Stacks>;
    const std::lock_guard<std::mutex> guard(lock);
    return all[std::this_thread::get_id()];
}

std::string nameOfCaught() {
    const std::type_info* type = abi::__cxa_current_exception_type();
    int status = 0;
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(type->name(), nullptr, nullptr, &status), std::free);
    return name ? name.get() : type->name();
}

}  // namespace

testing::TestInfo* registerTest(const TestDefinition& test, testing::internal::TypeId fixture,
                                Hook setUpSuite, Hook tearDownSuite,
                                testing::Test* (*make)()) noexcept {
    auto* factory = std::make_unique<Factory>(make).release();  // GoogleTest takes it over.
    return testing::internal::MakeAndRegisterTestInfo(test.suite, test.name, nullptr, nullptr,
                                                      {test.file, test.line}, fixture, setUpSuite,
                                                      tearDownSuite, factory);
}

bool holds(const testing::AssertionResult& result) noexcept {
    if (!result) stacks().words.emplace_back(result.failure_message());
    return static_cast<bool>(result);
}

bool holds(Outcome outcome) noexcept { return outcome == Outcome::Holds; }

Outcome outcomeOf(const testing::AssertionResult& result) noexcept {
    return holds(result) ? Outcome::Holds : Outcome::Fails;
}

const Report& reportAt(testing::TestPartResult::Type type, const char* file, int line,
                       const char* words) noexcept {
    static const Report report;
    Stacks& own = stacks();
    own.reports.push_back({type, file, line, words == lastWords ? own.words.back() : words});
    if (words == lastWords) own.words.pop_back();
    return report;
}

testing::Message& newMessage() noexcept { return stacks().messages.emplace_back(); }

// NOLINTNEXTLINE(misc-unconventional-assign-operator)
void Report::operator=(const testing::Message& message) const {
    Stacks& own = stacks();
    const Pending pending = own.reports.back();
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the original is popped below
    const testing::Message whole(message);
    own.reports.pop_back();
    own.messages.pop_back();
    testing::internal::AssertHelper(pending.type, pending.file, pending.line,
                                    pending.words.c_str()) = whole;
}

void noteNothingThrown(const char* wanted) noexcept {
    stacks().words.push_back(std::string("it should throw ") + wanted + ", but it throws nothing");
}

void noteThrown(const char* wanted) noexcept {
    std::string words =
        std::string("it should throw ") + wanted + ", but it throws " + nameOfCaught();
    try {
        throw;
    } catch (const std::exception& error) {
        words += std::string(": ") + error.what();
    } catch (...) {
        // Not a std::exception, so there is no message to add.
    }
    stacks().words.push_back(words);
}

}  // namespace assay_suite

#undef ASSAY_EXTERN_
#define ASSAY_EXTERN_
ASSAY_PREBUILT_();
