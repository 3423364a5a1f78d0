#include "util/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "util/error.hpp"
#include "util/lists.hpp"

namespace assay {

std::optional<fs::path> findProgram(const std::string& name) {
    const char* path = std::getenv("PATH");
    const Strings folders =
        contains(name, "/") ? Strings{""} : split(path != nullptr ? path : "/usr/bin:/bin", ":");
    for (const std::string& folder : folders) {
        const fs::path candidate = fs::path(folder) / name;
        if (::access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) {
            return fs::absolute(candidate);
        }
    }
    return std::nullopt;
}

Process::Process(const Strings& command) : errors_(::memfd_create("stderr", MFD_CLOEXEC)) {
    std::array<int, 2> ends{};
    if (!errors_ || ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throwSystemError("make a channel to " + command.at(0));
    }
    socket_ = Descriptor(ends[0]);
    const Descriptor childEnd(ends[1]);
    ::fcntl(errors_.get(), F_SETFL, O_APPEND);

    std::vector<char*> arguments;
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    std::array<char*, 1> environment = {nullptr};

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, childEnd.get(), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, childEnd.get(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
    const int error =
        ::posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(), environment.data());
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        errno = error;
        throwSystemError("start " + command[0]);
    }
}

Process::~Process() { stop(); }

int Process::stop() {
    if (!status_) ::kill(id_, SIGTERM);
    return wait();
}

void Process::sendSome(std::string_view& bytes) {
    const ssize_t sent =
        ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
        bytes.remove_prefix(sent);
    } else if (errno != EAGAIN && errno != EINTR) {
        bytes = {};  // The child is gone, which the next read shows.
    }
}

void Process::closeInput() { ::shutdown(socket_.get(), SHUT_WR); }

Process::Transfer Process::transfer(std::string_view& unsent, std::string& received) {
    if (!unsent.empty()) sendSome(unsent);
    pollfd waiting{socket_.get(), static_cast<short>(POLLIN | (unsent.empty() ? 0 : POLLOUT)), 0};
    if (::poll(&waiting, 1, ProcessWatch::intervalMilliseconds) <= 0) return Transfer::Quiet;
    if (waiting.revents == POLLOUT) return Transfer::Progress;
    std::array<char, 64 * kibibyte> buffer;
    const ssize_t count = ::read(socket_.get(), buffer.data(), buffer.size());
    if (count <= 0) return Transfer::Closed;
    received.append(buffer.data(), count);
    return Transfer::Progress;
}

std::string Process::errors() const {
    std::string text(64 * kibibyte, '\0');
    text.resize(std::max<ssize_t>(0, ::pread(errors_.get(), text.data(), text.size(), 0)));
    return text;
}

int Process::wait() {
    if (!status_) {
        int status = 0;
        while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return *status_;
}

bool wasKilledFromOutside(int status) {
    return has(std::array{SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGXCPU}, status - 128);
}

Finished run(const Strings& command, std::string_view input,
             const std::optional<WatchLimits>& limits) {
    constexpr std::size_t outputLimit = 64 * mebibyte;
    Process process(command);
    ProcessWatch watch(process.id());
    Finished finished;
    for (auto state = Process::Transfer::Quiet; state != Process::Transfer::Closed;) {
        if (input.empty()) process.closeInput();
        const std::size_t before = input.size();
        if (before != 0) process.sendSome(input);
        if (before != input.size()) continue;
        state = process.transfer(input, finished.output);
        if (limits) finished.overrun = watch.check(*limits);
        if (finished.output.size() > outputLimit) finished.overrun = Overrun::Disk;
        if (finished.overrun != Overrun::None) break;
    }
    finished.status = finished.overrun == Overrun::None ? process.wait() : process.stop();
    finished.errors = process.errors();
    return finished;
}

}  // namespace assay
