#include "report/progress.hpp"

#include <unistd.h>

#include <iostream>

#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {

Progress::Progress(std::string verb, std::size_t total)
    : verb_(std::move(verb)), total_(total), onTerminal_(::isatty(STDERR_FILENO) != 0) {
    if (onTerminal_) std::cerr << format("{} 0 of {}", verb_, total_);
}

Progress::~Progress() {
    if (onTerminal_) std::cerr << "\r\x1b[K";
}

void Progress::advance(const std::string& what) {
    const std::lock_guard lock(mutex_);
    ++done_;
    if (onTerminal_) {
        std::cerr << format("\r\x1b[K{} {} of {}: {}", verb_, done_, total_,
                            shorten(printableLine(what), 45));
    } else if (const auto now = std::chrono::steady_clock::now();
               done_ == total_ || now - loggedAt_ > std::chrono::seconds(5)) {
        loggedAt_ = now;
        std::cerr << format("{} {} of {}\n", verb_, done_, total_);
    }
}

}  // namespace assay
