#include "util/process_watch.hpp"

#include <unistd.h>

#include "util/text.hpp"

namespace assay {
namespace {

constexpr long taskLimit = 128;
constexpr std::size_t scratchEntryLimit = 1000;
constexpr std::size_t scratchByteLimit = 256 * mebibyte;

// Positions in /proc/PID/stat, counted from the field after the command name.
enum Field { State = 0, User = 11, System, ChildUser, ChildSystem, Threads = 17, Resident = 21 };

Strings statusFields(const fs::path& task) {
    const std::string line = readIfPresent(task / "stat").value_or("");
    const std::size_t nameEnd = line.rfind(") ");
    Strings fields = split(nameEnd == std::string::npos ? "" : line.substr(nameEnd + 2), " ");
    fields.resize(Resident + 1);
    return fields;
}

bool anyThreadWantsCore(const fs::path& process) {
    for (const fs::path& thread : entriesOf(process / "task")) {
        const std::string state = statusFields(thread)[State];
        if (state == "R" || state == "D") return true;
    }
    return false;
}

bool isOverfull(const WatchLimits& limits) {
    std::size_t entries = 0;
    std::size_t bytes = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(limits.scratch, error);
         !error && entry != end(entry); entry.increment(error)) {
        std::error_code sizeError;
        const std::uintmax_t size = entry->file_size(sizeError);
        bytes += sizeError ? 0 : size;
        if (++entries > scratchEntryLimit + limits.extraEntries ||
            bytes > scratchByteLimit + limits.extraBytes)
            return true;
    }
    return false;
}

}  // namespace

void ProcessWatch::restart() {
    first_.reset();
    idleSeconds_ = 0;
}

ProcessWatch::Sample ProcessWatch::sample() const {
    const auto ticksPerSecond = static_cast<double>(::sysconf(_SC_CLK_TCK));
    Sample total;
    for (const fs::path& process : entriesOf("/proc")) {
        const auto id = parseInteger(process.filename().string());
        if (!id || ::getsid(static_cast<pid_t>(*id)) != session_) continue;
        const Strings fields = statusFields(process);
        const auto number = [&](Field field) { return parseInteger(fields[field]).value_or(0); };
        total.user += static_cast<double>(number(User) + number(ChildUser)) / ticksPerSecond;
        total.system += static_cast<double>(number(System) + number(ChildSystem)) / ticksPerSecond;
        total.memoryBytes += number(Resident) * ::sysconf(_SC_PAGESIZE);
        total.tasks += number(Threads);
        total.wantsCore = total.wantsCore || anyThreadWantsCore(process);
    }
    return total;
}

Overrun ProcessWatch::check(const WatchLimits& limits) {
    const auto now = std::chrono::steady_clock::now();
    if (now - sampledAt_ < std::chrono::milliseconds(intervalMilliseconds)) return Overrun::None;
    sampledAt_ = now;
    last_ = sample();
    if (!first_) first_ = last_;
    // The nominal interval, not the clock: a suspended laptop is nobody's timeout.
    if (!last_.wantsCore) idleSeconds_ += intervalMilliseconds / 1000.0;

    if (last_.memoryBytes > limits.memoryBytes) return Overrun::Memory;
    if (last_.tasks > taskLimit + limits.extraTasks) return Overrun::Tasks;
    if (!limits.scratch.empty() && isOverfull(limits)) return Overrun::Disk;
    if (cpuSeconds() > limits.cpuSeconds) return Overrun::Cpu;
    return idleSeconds_ > limits.idleSeconds ? Overrun::Idle : Overrun::None;
}

}  // namespace assay
