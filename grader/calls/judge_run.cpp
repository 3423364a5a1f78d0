#include "calls/judge_run.hpp"

#include <cxxabi.h>

#include <array>
#include <csignal>
#include <memory>

#include "util/files.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// Empty unless the runner found the array.
std::string describeOverrun(const Reply& reply, const std::string& verb, const std::string& kind) {
    static const Pattern facts(R"((\d+) (-?\d+) (\d+) ([01]) (\w*))");
    const Match match = facts.fullMatch(nthLine(reply.detail, 2));
    if (!match) return "";
    const int size = match.number(1), offset = match.number(2),
              access = std::max(match.number(3), 1);
    const std::string array = !match[5].empty()         ? format("the local array `{}`", match[5])
                              : contains(kind, "heap")  ? "an array on the heap"
                              : contains(kind, "stack") ? "a local array"
                                                        : "a global or static array";
    // The library reads a string whole, from its start to past the array's end.
    if (verb == "read" && offset == size && match[4] == "0" && access > 1 &&
        (access > 8 || size % access != 0 || access > size)) {
        return format(
            "read past the end of {}, which has {}: the string in it has no terminator ('\\0')",
            array, countOf(size, "byte"));
    }
    const bool isElement = has(std::array{1, 2, 4, 8}, access) && access <= size &&
                           size % access == 0 && offset % access == 0;
    if (!isElement && verb == "wrote" && offset == size && access > size)
        return format("wrote {} to {}, which has room for {} (a string needs one for its '\\0')",
                      countOf(access, "byte"), array, size);
    if (!isElement) return format("{} outside {}, at byte {} of {}", verb, array, offset, size);
    return format("{} outside {}: index {}, and it has {}", verb, array, offset / access,
                  countOf(size / access, "element"));
}

Failure explainMemoryError(const Reply& reply) {
    const std::string kind = nthLine(reply.detail, 0);
    const std::string verb = nthLine(reply.detail, 1) == "write" ? "wrote" : "read";
    const auto say = [](const std::string& text) {
        return Failure{FailureKind::MemoryError, text};
    };
    if (contains(kind, "too-big") || contains(kind, "out-of-memory") || kind == "calloc-overflow") {
        return {FailureKind::OutOfMemory,
                "asked for an enormous block of memory; is a size negative, or never set?"};
    }
    if (const std::string overrun = describeOverrun(reply, verb, kind); !overrun.empty())
        return say(overrun);
    if (kind == "heap-buffer-overflow") return say(verb + " outside an array on the heap");
    if (kind == "global-buffer-overflow") return say(verb + " outside a global or static array");
    if (contains(kind, "stack-buffer")) return say(verb + " outside a local array");
    if (kind == "heap-use-after-free") return say(verb + " memory that had already been freed");
    if (contains(kind, "stack-use-after"))
        return say(verb + " a local variable that no longer exists");
    if (kind == "double-free") return say("freed the same memory twice");
    if (kind == "bad-free") return say("freed memory that did not come from new or malloc");
    if (contains(kind, "mismatch")) {
        return say("freed memory the wrong way: pair new with delete, and new[] with delete[]");
    }
    if (contains(kind, "overlap")) return say("copied between ranges that overlap");
    return say(format("{} memory that is not its own ({})", verb, kind));
}

// Addresses differ between machines, and tell a student nothing.
std::string withoutAddresses(std::string text) {
    for (std::size_t at = 0; (at = text.find("0x", at)) != std::string::npos;) {
        text.replace(at, text.find_first_not_of("0123456789abcdef", at + 2) - at, "…");
    }
    return text;
}

Failure explainUndefined(const Reply& reply) {
    const std::string kind = nthLine(reply.detail, 0);
    if (kind == protocol::dataRace) {
        return {FailureKind::DataRace,
                "has a data race: one thread changes memory that another uses, with no lock or "
                "other order between them"};
    }
    std::string text = withoutAddresses(nthLine(reply.detail, 1));
    text = lowerCase(text.substr(0, 1)) + text.substr(std::min<std::size_t>(1, text.size()));
    if (kind == "missing-return") text = "reached the end of a function without returning a value";
    if (contains(kind, "null")) text = "used a null pointer, or an element of an empty container";
    if (contains(kind, "divide-by-zero")) text = "divided by zero";
    const bool aboutMemory = contains(kind, "null") || kind == "out-of-bounds-index";
    return {aboutMemory ? FailureKind::MemoryError : FailureKind::UndefinedBehaviour, text};
}

Failure explainAbort(const Reply& reply) {
    const std::string said = reply.output + reply.errors;
    if (const std::string own = between(said, "Assertion `", "' failed"); !own.empty()) {
        return {FailureKind::Abort, format("assert({}) failed", own)};
    }
    const std::string library = between(said, "Assertion '", "' failed");
    if (library.empty()) return {FailureKind::Abort, "called abort(), which ends the program"};
    if (contains(library, "size()")) {
        return {FailureKind::MemoryError, "used an index outside a vector, array or string"};
    }
    if (contains(library, "empty()")) {
        return {FailureKind::MemoryError, "took an element from an empty container"};
    }
    return {FailureKind::Abort, format("broke a rule of the standard library ({})", library)};
}

Failure explainSignal(const Reply& reply) {
    const std::int64_t signal = parseInteger(reply.detail).value_or(0);
    if (signal == SIGSEGV || signal == SIGBUS) {
        return {FailureKind::Crash,
                "crashed by using memory that is not its own (segmentation fault)"};
    }
    if (signal == SIGFPE)
        return {FailureKind::Crash, "crashed in arithmetic, such as a division by zero"};
    return {FailureKind::Crash, format("crashed with signal {}", signal)};
}

Failure explainException(const Reply& reply) {
    const std::string type = nthLine(reply.detail, 0);
    const std::string what = nthLine(reply.detail, 2);
    const std::string thrown = !contains(nthLine(reply.detail, 1), "std::exception")
                                   ? format("a value of type {}, not a standard exception", type)
                                   : type;
    return {FailureKind::Exception, "threw " + thrown + (what.empty() ? "" : ": " + what)};
}

Failure explainRunaway(const Reply& reply) {
    constexpr std::uint64_t suspiciousDepth = 5000;
    const bool printing = (reply.events & protocol::FloodedOutput) != 0;
    const char* cause = printing ? "it prints without end"
                        : reply.deepestRecursion() > suspiciousDepth
                            ? "the recursion never reaches a base case"
                            : "an endless loop, or a far too slow method";
    return {FailureKind::StepLimit,
            format("did not finish in {} steps: {}", roughly(reply.cost.steps()), cause)};
}

std::string readableName(const std::string& symbol) {
    if (!symbol.starts_with("_Z")) return symbol;  // "f" would be read as the type float.
    const std::unique_ptr<char, decltype(&std::free)> name(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    return name ? name.get() : symbol;
}

Failure explainCause(const Reply& reply, const Limits& limits) {
    if ((reply.events & protocol::ReachedGrader) != 0)
        return {FailureKind::Tampering,
                "used one of the grader's own functions, which is not allowed"};
    switch (reply.ending) {
        case Ending::Exception:
            return explainException(reply);
        case Ending::Exited:
            return {
                FailureKind::Exit,
                format("ended the program with exit status {} instead of returning", reply.detail)};
        case Ending::Aborted:
            return explainAbort(reply);
        case Ending::Signal:
            return explainSignal(reply);
        case Ending::MemoryError:
            return explainMemoryError(reply);
        case Ending::UndefinedBehaviour:
            return explainUndefined(reply);
        case Ending::StackOverflow:
            return {FailureKind::StackOverflow,
                    "ran out of stack: the recursion never ends, or a local array is huge"};
        case Ending::OverBudget:
            return explainRunaway(reply);
        case Ending::OutOfMemory:
            return {FailureKind::OutOfMemory,
                    format("used more than {} MB of memory", limits.memoryMb)};
        case Ending::Slept:
            return {FailureKind::Sleep, format("slept for more than {} s", limits.waitSeconds)};
        case Ending::Spawned:
            return {FailureKind::Process,
                    limits.allowsProcesses()
                        ? "started too many processes, or a thread that is not allowed"
                    : limits.allowsThreads()
                        ? "tried to start another process, which is not allowed"
                        : "tried to start another process or thread, which is not allowed"};
        case Ending::TooManyThreads:
            return {FailureKind::Process,
                    format("started more than {} threads; one counts until it is joined",
                           limits.threads)};
        case Ending::Missing:
            return {FailureKind::Interface, format("the code does not define {}, which is needed",
                                                   readableName(reply.detail))};
        case Ending::Mismatched:
            return {FailureKind::Interface, reply.detail};
        case Ending::HugeValue:
            return {FailureKind::WrongAnswer, "returned a value of more than 16 MiB"};
        case Ending::Blocked:
            return {FailureKind::Blocked,
                    "never returned: it was waiting for something that never comes"};
        case Ending::OutOfTime:
            return {FailureKind::TimeLimit,
                    reply.seconds.cpu > 0
                        ? "ran out of processor time: an endless loop, or a far too slow method"
                        : "ran out of processor time: an endless loop around library calls?"};
        case Ending::FilledDisk:
            return {FailureKind::Disk, "wrote too many files, or too much to them"};
        default:
            return {FailureKind::Garbled, "damaged the program that was running it"};
    }
}

}  // namespace

void recordRun(const Reply& reply, const Allowance& allowance, const Limits& limits,
               CheckOutcome& outcome) {
    constexpr std::size_t mostAbsentFiles = 8;
    if (!reply.absentFile.empty() && !reply.absentFile.starts_with('/') &&
        outcome.absentFiles.size() < mostAbsentFiles)
        addOnce(outcome.absentFiles, reply.absentFile);
    const auto share = [](auto used, auto limit) {
        return static_cast<double>(used) / static_cast<double>(limit);
    };
    outcome.steps += reply.cost.steps();
    outcome.events |= reply.events;
    if (reply.isOfProgram && reply.keptHeap > 0 && !outcome.leak) {
        outcome.leak = {FailureKind::Leak,
                        format("leaked {}: memory from new or malloc was never freed",
                               countOf(reply.keptHeap, "byte"))};
    }
    outcome.longestRun.raiseTo(reply.seconds);
    for (const std::string& program : reply.programs) addOnce(outcome.programs, program);
    if (reply.ending == Ending::Spawned) outcome.events |= protocol::RefusedProcess;
    outcome.limitUse = std::max({outcome.limitUse, share(reply.cost.steps(), allowance.steps),
                                 share(reply.cost.peakHeap, limits.memoryMb * mebibyte),
                                 share(reply.deepestRecursion(), limits.depth)});
}

void raiseFlags(CheckOutcome& outcome, const CheckOutcome* reference) {
    static constexpr auto refusals = std::to_array<std::pair<protocol::Event, const char*>>(
        {{protocol::RefusedPath, "use a path outside its working folder"},
         {protocol::RefusedSize, "write so large a file"},
         {protocol::RefusedAttributes, "change a file's permissions or times"},
         {protocol::RefusedLink, "make a link or a special file"},
         {protocol::RefusedNetwork, "use the network"},
         {protocol::RefusedProcess, "start a process or thread"},
         {protocol::RefusedOther, "make one of its system calls"}});
    if ((outcome.events & protocol::ReachedGrader) != 0)
        outcome.flags.push_back({DoubtKind::ReachedGrader});
    // A tool such as the JVM asks for a socket as it starts, whatever the code is.
    const auto harmless = reference != nullptr ? reference->events & protocol::RefusedNetwork : 0;
    for (const auto& [refusal, action] : refusals) {
        if (outcome.verdict != Verdict::Failed || (outcome.events & refusal & ~harmless) == 0)
            continue;
        outcome.flags.push_back(
            {DoubtKind::RefusedBySandbox, {std::to_string(refusal)}, "", {action}});
        addOnce(outcome.notes, format("The sandbox did not let the code {}.", action));
    }
}

bool ranOnPastInput(const Reply& reply) {
    return (reply.events & protocol::ReachedEndOfInput) != 0 &&
           (reply.ending == Ending::Blocked || reply.ending == Ending::OverBudget ||
            reply.ending == Ending::OutOfTime || reply.ending == Ending::HugeValue);
}

Failure failureOfEnding(const Reply& reply, const Limits& limits, Called called) {
    Failure failure = explainCause(reply, limits);
    std::string& message = failure.message;
    if ((reply.events & protocol::WhileLoading) != 0 && !breaksInterface(reply.ending))
        message += " (while its global variables were being set up)";
    if ((reply.events & protocol::ReadInput) != 0)
        message += "; it read standard input, where nothing is typed";
    message = shorten(printableLine(message), 400);
    if (called == Called::Program && reply.ending == Ending::HugeValue)
        failure = {FailureKind::StepLimit, "printed far too much, and was stopped"};
    if (ranOnPastInput(reply)) {
        message =
            reply.ending == Ending::Blocked
                ? "waits for more input than there is: it reads on for ever"
                : message + "; its input had ended: does it wait for more input than there is?";
    }
    if (reply.ending == Ending::Missing) failure.missing = printableLine(reply.detail);
    failure.location = reply.location;
    failure.frames = reply.frames;
    return failure;
}

std::optional<Clue> describeShortScan(const Reply& reply) {
    const auto& [wanted, got, frame, pattern, unread] = reply.shortScan;
    if (got >= wanted) return std::nullopt;
    const auto quoted = [](const std::string& text) {
        return printable(replaceAll(text, "\n", "\\n"));
    };
    const std::string cause = unread.empty()
                                  ? "it wants more input than there is"
                                  : format("it stopped at \"{}\" in the input", quoted(unread));
    return Clue{{},
                format("scanf(\"{}\") read {} of {}: {}", quoted(pattern), got,
                       countOf(wanted, "value"), cause),
                frame,
                got == 0};
}

std::string echoOf(std::string_view printed) {
    constexpr std::size_t longest = 600;
    return shorten(printable(printed.substr(0, 2 * longest)), longest);
}

std::string describeAbsentFile(const Reply& reply) {
    if (reply.absentFile.empty()) return "";
    constexpr std::size_t mostNames = 8;
    Strings names = reply.folderListing;
    if (names.size() > mostNames) {
        names.resize(mostNames);
        names.push_back(format("and {} more", reply.folderListing.size() - mostNames));
    }
    return shorten(printableLine(format(
                       "it looked for \"{}\", which is not there; the working folder {}",
                       reply.absentFile, names.empty() ? "is empty" : "has: " + join(names, ", "))),
                   600);
}

Strings describeEvents(const Reply& reply, const Limits& limits) {
    Strings notes;
    if ((reply.events & protocol::ReadInput) != 0) {
        notes.emplace_back("The code reads standard input; nothing is typed there during grading.");
    }
    if ((reply.events & protocol::ClosedOutput) != 0) {
        notes.emplace_back("The code closes its own standard output.");
    }
    if ((reply.events & protocol::Paused) != 0) {
        notes.emplace_back("The code sleeps; short pauses are skipped during grading.");
    }
    if ((reply.events & protocol::FloodedOutput) != 0) {
        notes.push_back(
            format("One call printed more than {} KiB; the rest was dropped.", limits.outputKb));
    }
    const bool whole = reply.output.size() < protocol::printedLimit;
    if (reply.output.find('\0') != std::string::npos || (whole && !isValidUtf8(reply.output))) {
        notes.emplace_back("The code prints bytes that are not text.");
    }
    return notes;
}

}  // namespace assay
