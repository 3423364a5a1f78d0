#include "toolchain/cpp/locate.hpp"

#include <utility>

#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {

void locateFailures(const Machine& machine, std::vector<CheckOutcome>& outcomes,
                    const Project& project, const Workspace& workspace) {
    const auto addr2line = findProgram("addr2line");
    Strings addresses;
    for (const CheckOutcome& outcome : outcomes) {
        for (const std::uint64_t frame : outcome.failure.frames)
            addresses.push_back(format("{:x}", frame));
    }
    Strings places;
    if (addr2line && !addresses.empty()) {
        Strings command = {*addr2line, "-e", "student.so"};
        append(command, addresses);
        places = linesOf(machine.runNativeTool(workspace, command).output);
    }
    places.resize(addresses.size());
    static const Pattern fileAndLine(R"(^(.*):([1-9]\d*))");
    auto place = places.begin();
    for (CheckOutcome& outcome : outcomes) {
        for (std::size_t left = std::exchange(outcome.failure.frames, {}).size(); left > 0;
             --left) {
            const Match match = fileAndLine.search(*place++);
            const ProjectFile* file = match ? fileStagedAt(project, match[1]) : nullptr;
            if (file != nullptr && file->owner == FileOwner::Student &&
                outcome.failure.location.line == 0)
                outcome.failure.location = {file->path, match.number(2)};
        }
    }
}

}  // namespace assay::cpp
