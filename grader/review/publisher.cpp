#include "review/publisher.hpp"

#include <sys/resource.h>

#include <iostream>
#include <utility>

#include "util/parallel.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::chrono::seconds lookEvery{2};
// So that a burst of keys, such as three deductions, is published once.
constexpr std::chrono::milliseconds settlingTime{400};

}  // namespace

Publisher::Publisher(ReviewedClass& reviewed, std::mutex& mutex)
    : reviewed_(reviewed), mutex_(mutex), thread_([this] { watch(); }) {}

Publisher::~Publisher() { stop(); }

void Publisher::stop() {
    {
        const std::lock_guard lock(mutex_);
        isStopping_ = true;
    }
    wake();
    if (thread_.joinable()) thread_.join();
}

void Publisher::finish() {
    stop();
    catchUp(availableCores());
}

void Publisher::watch() {
    // Lowers this thread's priority, which on Linux is per thread, so that the marker's browser
    // comes first. If that is refused, only speed is lost.
    constexpr int niceness = 10;
    ::setpriority(PRIO_PROCESS, 0, niceness);
    for (;;) {
        std::string fault;
        try {
            catchUp(1);
        } catch (const std::exception& error) {
            fault = error.what();
        }
        std::unique_lock lock(mutex_);
        if (std::exchange(fault_, fault) != fault && !fault.empty())
            std::cerr << "The gradebooks are not up to date: " << printable(fault) << '\n';
        const auto isWanted = [&] {
            return isStopping_ || (fault.empty() && reviewed_.isUnpublished());
        };
        if (wake_.wait_for(lock, lookEvery, isWanted))
            wake_.wait_for(lock, settlingTime, [&] { return isStopping_; });
        if (isStopping_) return;
    }
}

void Publisher::catchUp(unsigned jobs) {
    std::unique_lock lock(mutex_);
    reviewed_.followRun();
    reviewed_.followMarks();
    if (!reviewed_.isUnpublished()) return;
    const Shard shard = reviewed_.manifest().shard;
    lock.unlock();
    const OutputFolder folder(reviewed_.folder(), shard);  // It waits for any regrade.

    lock.lock();
    reviewed_.followRun();
    if (!reviewed_.isUnpublished()) return;
    Manifest manifest = reviewed_.manifest();
    for (const std::string& key : reviewed_.takeChanged()) unchanged_.erase(key);
    isWriting_ = true;
    lock.unlock();
    std::optional<Manifest> written;
    std::exception_ptr failure;
    try {
        ClassReport report = publish(folder, std::move(manifest), jobs, &unchanged_);
        written = std::move(report.manifest);
        // Only notices of displaced files are printed; the other notices are on the class's page.
        for (const std::string& notice : report.displaced)
            std::cerr << printableLine(notice) << '\n';
    } catch (...) {
        failure = std::current_exception();
    }
    lock.lock();
    isWriting_ = false;
    reviewed_.notePublished(written ? &*written : nullptr);
    if (failure) std::rethrow_exception(failure);
}

}  // namespace assay
