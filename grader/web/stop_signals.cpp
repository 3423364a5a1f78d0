#include "web/stop_signals.hpp"

#include <semaphore.h>

#include <csignal>
#include <initializer_list>

namespace assay {
namespace {

sem_t stopRequests;

void handleStops(void (*handler)(int)) {
    for (const int stop : {SIGINT, SIGTERM, SIGHUP}) std::signal(stop, handler);
}

}  // namespace

// Signals are caught, and not blocked or ignored, as child processes would inherit either.
StopSignals::StopSignals() {
    ::sem_init(&stopRequests, 0, 0);
    handleStops([](int) { ::sem_post(&stopRequests); });
    std::signal(SIGPIPE, [](int) {});
}

StopSignals::~StopSignals() { handleStops(SIG_DFL); }

void StopSignals::wait() {
    while (::sem_wait(&stopRequests) != 0) {
    }
    handleStops(SIG_DFL);
}

}  // namespace assay
