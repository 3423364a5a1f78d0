// The runner for commands. It holds no student code, and speaks assay/protocol.hpp.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>

#include "assay/protocol.hpp"
#include "assay/wire.hpp"
#include "sandbox/jail/absent_files.hpp"
#include "sandbox/jail/process_tree.hpp"
#include "sandbox/jail/standard_input.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using protocol::Ending;

// The numbers of fields in the parts of a reply. A command has no counts, so it sends zeros there.
constexpr std::size_t fieldsBeforeCounts = 6, countsBeforeAbsentFile = 10, countsAfter = 4;

template <class Transfer, class Byte>
void transferAll(Transfer transfer, int descriptor, Byte* bytes, std::size_t size) {
    while (size > 0) {
        const ssize_t count = transfer(descriptor, bytes, size);
        if (count <= 0) ::_exit(0);  // The checker has finished.
        bytes += count;
        size -= count;
    }
}

std::string receive() {
    std::uint32_t size = 0;
    transferAll(::read, STDIN_FILENO, reinterpret_cast<char*>(&size), sizeof size);
    std::string message(size, '\0');
    transferAll(::read, STDIN_FILENO, message.data(), size);
    return message;
}

void send(const std::string& message) {
    const auto size = static_cast<std::uint32_t>(message.size());
    const std::string bytes =
        std::string(reinterpret_cast<const char*>(&size), sizeof size) + message;
    transferAll(::write, STDOUT_FILENO, bytes.data(), bytes.size());
}

std::int64_t microsecondsOfChildren() {
    rusage usage{};
    ::getrusage(RUSAGE_CHILDREN, &usage);
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 + usage.ru_utime.tv_usec +
           usage.ru_stime.tv_usec;
}

/// A pipe on which a run prints.
class Stream {
public:
    Stream() {
        std::array<int, 2> ends{};
        if (::pipe2(ends.data(), O_CLOEXEC) != 0) throwSystemError("make a pipe");
        reading_ = Descriptor(ends[0]);
        writing_ = Descriptor(ends[1]);
        ::fcntl(ends[0], F_SETFL, O_NONBLOCK);
    }

    int source() const { return reading_.get(); }
    int sink() const { return writing_.get(); }
    /// Adds as much to `text` as the pipe can hold.
    void drain() {
        static std::array<char, 64 * kibibyte> buffer;
        const ssize_t count = ::read(source(), buffer.data(), buffer.size());
        if (count > 0) text.append(buffer.data(), count);
    }

    std::string text;

private:
    Descriptor reading_, writing_;
};

std::string tailOf(const std::string& text, std::size_t size) {
    return text.substr(text.size() - std::min(text.size(), size));
}

class ShellRun {
public:
    ShellRun(const Policy& policy, ProcessTree& tree, std::string_view function,
             std::string_view arguments, bool notesAbsentFiles)
        : tree_(tree), home_(fs::current_path()), absent_(home_) {
        const bool isProgram = function == protocol::programFunction;
        wire::Reader run(arguments);
        outputLimit_ = run.natural();
        const bool isTyped = run.natural() == static_cast<int>(protocol::Feeding::AsTyped);
        // A terminal would show a prompt that a pipe's buffer holds back.
        Strings words = isTyped ? Strings{"/usr/bin/stdbuf", "-o0"} : Strings();
        append(words, {"/bin/bash", "-c"});
        if (isProgram) append(words, {policy.command.at(0) + " \"$@\"", "bash"});
        for (std::size_t left = run.count(); left > 0; --left) words.emplace_back(run.text());
        input_.emplace(run.text());

        Strings environment = policy.environment;
        for (const char* name : {"HOME=", "TMPDIR="})
            environment.push_back(name + (home_ / protocol::temporaryFolder).string());
        command_ = join(words, " ");
        ProcessTree::Handlers handlers;
        if (notesAbsentFiles)
            handlers.onOpening = [this](const StoppedCall& opening) { absent_.note(opening); };
        if (isTyped) {
            environment.emplace_back("PYTHONUNBUFFERED=1");
            handlers.onInput = [this](const StoppedCall& read) {
                drain();
                input_->type(read, output_.text.size());
            };
        }
        tree_.start(words, environment, {input_->source(), output_.sink(), errors_.sink()},
                    handlers);
    }

    std::string finish() {
        while (!tree_.status() && ending_ == Ending::Returned) attend(-1);
        if (ending_ == Ending::Blocked) interrupt();
        if (ending_ != Ending::Returned) tree_.signalAll(SIGKILL);
        drain();
        tree_.end();
        drain();
        return reply();
    }

private:
    void drain() {
        output_.drain();
        errors_.drain();
        if (output_.text.size() >= outputLimit_ && ending_ == Ending::Returned)
            ending_ = Ending::HugeValue;
        output_.text.resize(std::min(output_.text.size(), outputLimit_));
        // The end says why a program stopped.
        if (errors_.text.size() > 2 * protocol::programErrorsLimit)
            errors_.text = tailOf(errors_.text, protocol::programErrorsLimit);
    }

    void attend(int milliseconds) {
        std::array<pollfd, 3> sources{{{ending_ == Ending::Returned ? STDIN_FILENO : -1, POLLIN, 0},
                                       {output_.source(), POLLIN, 0},
                                       {errors_.source(), POLLIN, 0}}};
        tree_.attend(sources, milliseconds);
        if (sources[1].revents != 0 || sources[2].revents != 0) drain();
        if (sources[0].revents == 0) return;
        receive();  // Only the checker can tell a timeout, and it then sends an empty message.
        ending_ = Ending::Blocked;
    }

    // On SIGINT, Python says where it was, and a test runner reports the tests that it has
    // finished.
    void interrupt() {
        using namespace std::chrono;
        tree_.signalAll(SIGINT);
        const auto deadline = steady_clock::now() + 3s;
        while (!tree_.isEmpty() && steady_clock::now() < deadline) attend(10);
    }

    std::string reply() {
        const unsigned events = tree_.takeEvents();
        const int status = tree_.status().value_or(0);
        if (ending_ == Ending::Returned && (events & protocol::KilledFromOutside) != 0)
            ending_ = Ending::RunnerFault;
        // Where the folder is differs from one run to the next.
        const std::string errors = tailOf(replaceAll(errors_.text, (home_ / "").string(), ""),
                                          protocol::programErrorsLimit);
        wire::Writer value;
        value.text(output_.text);
        value.text(errors);
        value.integer(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));

        Strings detail = {std::to_string(microsecondsOfChildren() - microsecondsBefore_),
                          WIFSIGNALED(status) ? std::to_string(WTERMSIG(status)) : "", home_};
        for (const std::string& program : tree_.takePrograms()) detail.push_back(program);
        wire::Writer reply;
        reply.integer(static_cast<int>(ending_));
        reply.text(join(detail, "\n"));
        reply.text(value.bytes);
        reply.text(output_.text.substr(0, protocol::printedLimit));
        reply.text(tailOf(errors, protocol::printedLimit));
        reply.natural(events & protocol::everyRefusal);
        reply.bytes.append(countsBeforeAbsentFile, '\0');
        reply.text(absent_.firstNamed(command_));
        reply.bytes.append(countsAfter, '\0');
        reply.natural(input_->waits().size());
        for (const auto& [printed, read] : input_->waits()) {
            reply.natural(printed);
            reply.natural(read);
        }
        return reply.bytes;
    }

    ProcessTree& tree_;
    fs::path home_;
    std::string command_;
    AbsentFiles absent_;
    std::optional<StandardInput> input_;
    Stream output_, errors_;
    std::size_t outputLimit_ = 0;
    std::int64_t microsecondsBefore_ = microsecondsOfChildren();
    Ending ending_ = Ending::Returned;
};

}  // namespace

void serveShell(const Policy& policy, Writes writes) {
    ProcessTree tree(policy, writes);
    for (send(""); true;) {
        const std::string request = receive();
        if (request.empty()) ::_exit(0);  // The checker gave up on a run that has just ended.
        wire::Reader reader(request);
        const bool notesAbsentFiles = reader.integer() != 0;
        const std::string_view function = reader.text();
        // With no function there is nothing to load, and a reply of zeros says that all went well.
        send(function.empty()
                 ? std::string(fieldsBeforeCounts + countsBeforeAbsentFile + 1 + countsAfter, '\0')
                 : ShellRun(policy, tree, function, reader.text(), notesAbsentFiles).finish());
    }
}

}  // namespace assay
