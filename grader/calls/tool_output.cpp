#include "calls/tool_output.hpp"

#include <csignal>
#include <set>

#include "util/files.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestFinding = 300, mostFindings = 200;

// A tool may run in a folder below the project's, or name a Java file without its folders.
const std::string* ownFileAt(const std::string& typed, const Strings& ownFiles) {
    std::string path = fs::path(typed).lexically_normal();
    while (path.starts_with("../")) path.erase(0, 3);
    const auto found = std::ranges::find(ownFiles, path);
    if (found != ownFiles.end()) return &*found;
    const auto below = std::ranges::find_if(
        ownFiles, [&](const std::string& own) { return own.ends_with("/" + path); });
    return below == ownFiles.end() ? nullptr : &*below;
}

Crash exceptionOf(const std::string& type, const std::string& message) {
    if (isOneOf(type, {"RecursionError", "java.lang.StackOverflowError"}))
        return {Ending::StackOverflow};
    return {Ending::Exception, join({type, "std::exception", message}, "\n"), type == "EOFError"};
}

std::optional<Crash> findException(const std::string& errors) {
    static const Pattern python(
        R"((?m)^\s+File "[^"\n]*", line \d+.*\n(?:\s.*\n)*([A-Za-z_][\w.]*)(?:: (.*))?$)");
    static const Pattern java(R"((?m)^Exception in thread "main" ([\w.$]+)(?:: (.*))?$)");
    static const Pattern cpp(
        R"(terminate called after throwing an instance of '(.*)'(?:\n\s+what\(\): +(.*))?)");
    for (const Pattern* pattern : {&python, &java, &cpp}) {
        // The last of a chain of exceptions is the one that ended the program.
        if (const std::vector<Match> all = pattern->searchAll(errors); !all.empty())
            return exceptionOf(all.back()[1], all.back()[2]);
    }
    return std::nullopt;
}

std::optional<Crash> findSanitizerReport(const std::string& errors) {
    static const Pattern address(
        R"((?m)^==\d+==ERROR: AddressSanitizer: (?:attempting )?([\w-]+))");
    static const Pattern undefined(R"((?m)^\S+:\d+:\d+: runtime error: (.*))");
    if (const Match match = address.search(errors)) {
        if (match[1] == "stack-overflow") return Crash{Ending::StackOverflow};
        if (isOneOf(match[1], {"SEGV", "FPE"}))
            return Crash{Ending::Signal, std::to_string(match[1] == "FPE" ? SIGFPE : SIGSEGV)};
        return Crash{Ending::MemoryError,
                     format("{}\n{}", match[1] == "free" ? "bad-free" : match[1],
                            contains(errors, "\nWRITE of size") ? "write" : "read")};
    }
    const Match match = undefined.search(errors);
    return match ? std::optional(Crash{Ending::UndefinedBehaviour, "reported\n" + match[1]})
                 : std::nullopt;
}

}  // namespace

std::optional<Crash> findCrash(const std::string& errors, int status) {
    if (auto report = findSanitizerReport(errors)) return report;
    // A program may print a traceback, and go on to end well.
    if (status == 0) return std::nullopt;
    if (auto exception = findException(errors)) return exception;
    static const Pattern assertion("Assertion [`'].*' failed");
    if (assertion.search(errors)) return Crash{Ending::Aborted};
    // A shell passes on the signal that ended a command.
    if (status == 128 + SIGSEGV && contains(errors, "Segmentation fault"))
        return Crash{Ending::Signal, std::to_string(SIGSEGV)};
    return std::nullopt;
}

Location placeOfCrash(const std::string& text, const Strings& ownFiles) {
    static const Pattern outermostFirst(
        R"re((?m)File "([^"\n]+)", line (\d+)|^(\S+\.py):(\d+): ?(?:in \S+|\w*)$)re");
    static const Pattern innermostFirst(
        R"((?m)(?:^\s+#\d+ .* |^\s+at .*?[ (]|^\S+: |^)([^\s:()]+):(\d+)(?::\d+)?(?:\)?$|: runtime error|: .*Assertion |:in ))");
    const auto placeOf = [&](const Match& match, std::size_t group) -> Location {
        const std::string* own = match[group].empty() ? nullptr : ownFileAt(match[group], ownFiles);
        return own == nullptr ? Location() : Location{*own, match.number(group + 1)};
    };
    Location last;
    for (const Match& match : outermostFirst.searchAll(text)) {
        if (const Location place = placeOf(match, match[1].empty() ? 3 : 1); place.line > 0)
            last = place;
    }
    if (last.line > 0) return last;
    for (const Match& match : innermostFirst.searchAll(text)) {
        if (Location place = placeOf(match, 1); place.line > 0) return place;
    }
    return {};
}

std::vector<Diagnostic> findingsIn(const std::string& text, const Strings& ownFiles) {
    // Checkstyle and Maven put a level in brackets first.
    static const Pattern located(
        R"((?m)^(?:\[\w+\] )?([^\s:][^:\n]*):\[?(\d+)(?:[:,]\d+\]?)?:? +(?:(?:fatal )?error: |warning: )?(\S.*)$)");
    std::vector<Diagnostic> findings;
    for (const Match& match : located.searchAll(text)) {
        const std::string* own = ownFileAt(match[1], ownFiles);
        if (own == nullptr || match[3].starts_with("note: ") || match[3].starts_with("required "))
            continue;
        addOnce(findings, Diagnostic{{*own, match.number(2)},
                                     shorten(printableLine(match[3]), longestFinding)});
        if (findings.size() == mostFindings) break;
    }
    return findings;
}

Strings absentProgramsIn(const std::string& text) {
    static const Pattern absent(
        R"((?m)(?:^|: )([\w.+-]+): (?:command )?not found$|(?:^g?make\S*|env): \W*(\w[\w.+-]*)\W*: No such file or directory$)");
    Strings names;
    for (const Match& match : absent.searchAll(text)) addOnce(names, match[1] + match[2]);
    return names;
}

Strings absentModulesIn(const std::string& text) {
    static const Pattern absent(R"((?m)No module named '?(\w+)(?:'|$))");
    Strings names;
    for (const Match& match : absent.searchAll(text)) {
        if (names.size() < 3) addOnce(names, match[1]);
    }
    return names;
}

std::string endOfOutput(std::string_view text) {
    constexpr std::size_t mostLines = 15, widest = 200, searched = 16 * kibibyte;
    Strings lines = linesOf(trim(text.substr(text.size() - std::min(text.size(), searched))));
    if (lines.size() > mostLines) {
        lines.erase(lines.begin(), lines.end() - mostLines);
        lines.insert(lines.begin(), "…");
    }
    // Tools colour their output even where nothing shows it.
    static const Pattern colour(R"(\x1b\[[\d;]*[mK])");
    for (std::string& line : lines) {
        for (const Match& match : colour.searchAll(line)) line = replaceAll(line, match[0], "");
        line = shorten(printable(line), widest);
    }
    return join(lines, "\n");
}

}  // namespace assay
