#include "toolchain/cpp/locate.hpp"

#include <utility>

#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

// For each address, its own place and then those of the calls that were inlined there.
std::vector<Strings> placesOf(const Strings& addresses, const Machine& machine,
                              const Workspace& workspace) {
    std::vector<Strings> places;
    if (const auto addr2line = findProgram("addr2line"); addr2line && !addresses.empty()) {
        Strings command = {*addr2line, "--addresses", "--inlines", "-e", "student.so"};
        append(command, addresses);
        for (const std::string& line : linesOf(machine.runNativeTool(workspace, command).output)) {
            if (line.starts_with("0x")) {
                places.emplace_back();
            } else if (!places.empty()) {
                places.back().push_back(line);
            }
        }
    }
    places.resize(addresses.size());
    return places;
}

Location firstInStudentsCode(const Strings& places, const Project& project) {
    static const Pattern fileAndLine(R"(^(.*):([1-9]\d*))");
    for (const std::string& place : places) {
        const Match match = fileAndLine.search(place);
        const ProjectFile* file = match ? fileStagedAt(project, match[1]) : nullptr;
        if (file != nullptr && file->owner == FileOwner::Student)
            return {file->path, match.number(2)};
    }
    return {};
}

}  // namespace

void locateFailures(const Machine& machine, std::vector<CheckOutcome>& outcomes,
                    const Project& project, const Workspace& workspace) {
    Strings addresses;
    for (const CheckOutcome& outcome : outcomes) {
        for (const std::uint64_t frame : outcome.failure.frames)
            addresses.push_back(format("{:x}", frame));
    }
    for (const CheckOutcome& outcome : outcomes) {
        for (const Clue& clue : outcome.failure.clues)
            addresses.push_back(format("{:x}", clue.frame));
        for (const std::uint64_t frame : outcome.leak.value_or(Failure()).frames)
            addresses.push_back(format("{:x}", frame));
    }
    const std::vector<Strings> places = placesOf(addresses, machine, workspace);
    auto next = places.begin();
    for (CheckOutcome& outcome : outcomes) {
        Failure& failure = outcome.failure;
        // A data race has two stacks, each of which ends with a 0.
        std::vector<Strings> stacks(1);
        for (const std::uint64_t frame : std::exchange(failure.frames, {})) {
            append(stacks.back(), *next++);
            if (frame == 0) stacks.emplace_back();
        }
        Strings lines;
        for (const Strings& stack : stacks) {
            const Location place = firstInStudentsCode(stack, project);
            if (place.line == 0) continue;
            if (failure.location.line == 0) failure.location = place;
            lines.push_back(format("{}:{}", place.file, place.line));
        }
        if (failure.kind == FailureKind::DataRace && !lines.empty())
            failure.message += format(" ({})", join(lines, " and "));
    }
    for (CheckOutcome& outcome : outcomes) {
        for (Clue& clue : outcome.failure.clues) {
            const Strings& own = *next++;
            if (std::exchange(clue.frame, 0) != 0)
                clue.location = firstInStudentsCode(own, project);
        }
        if (!outcome.leak) continue;
        Strings stack;
        for (std::size_t left = std::exchange(outcome.leak->frames, {}).size(); left > 0; --left)
            append(stack, *next++);
        outcome.leak->location = firstInStudentsCode(stack, project);
    }
}

}  // namespace assay::cpp
