#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace assay {

/// The number of cores that this process may use.
unsigned availableCores();

/// Runs task(0) to task(count - 1), started in order, on up to `jobs` threads. After a task
/// throws, no more are started and the exception is rethrown here.
void forEachInParallel(std::size_t count, unsigned jobs,
                       const std::function<void(std::size_t)>& task);

/// Values made at most once per key, however many threads ask. A failure is remembered too.
template <class Value>
class OnceMap {
public:
    const Value& get(const std::string& key, const std::function<Value()>& make) {
        Entry& entry = entryFor(key);
        const std::lock_guard lock(entry.mutex);
        if (entry.failure) std::rethrow_exception(entry.failure);
        try {
            if (!entry.value) entry.value.emplace(make());
        } catch (...) {
            entry.failure = std::current_exception();
            throw;
        }
        return *entry.value;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Value> value;
        std::exception_ptr failure;
    };

    Entry& entryFor(const std::string& key) {
        const std::lock_guard lock(mutex_);
        return entries_[key];
    }

    std::mutex mutex_;
    std::unordered_map<std::string, Entry> entries_;
};

}  // namespace assay
