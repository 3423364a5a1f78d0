#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "course/publish.hpp"
#include "review/reviewed_class.hpp"

namespace assay {

/// Keeps the folder's gradebooks and pages in step with the marks, from a thread of its own, so
/// that no keystroke waits for them. `mutex` guards the class.
class Publisher {
public:
    Publisher(ReviewedClass& reviewed, std::mutex& mutex);
    Publisher(const Publisher&) = delete;
    Publisher& operator=(const Publisher&) = delete;
    ~Publisher();

    /// Something has changed; no need to wait for the next look at the folder.
    void wake() { wake_.notify_one(); }

    /// Ends the thread, and publishes what is left. Throws if that fails.
    void finish();

    // With the mutex held:
    bool isBehind() const { return isWriting_ || reviewed_.isUnpublished(); }
    /// Why the last try failed; empty if it did not.
    const std::string& fault() const { return fault_; }

private:
    void watch();
    void stop();
    void catchUp(unsigned jobs);

    ReviewedClass& reviewed_;
    std::mutex& mutex_;
    std::condition_variable wake_;
    PublishedStudents unchanged_;
    std::string fault_;
    bool isWriting_ = false;
    bool isStopping_ = false;
    std::thread thread_;
};

}  // namespace assay
