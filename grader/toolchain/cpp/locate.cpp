#include "toolchain/cpp/locate.hpp"

#include <utility>

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {

void locateFailures(const Workshop& workshop, std::vector<CheckOutcome>& outcomes,
                    const Answer& answer, const Workspace& workspace) {
    const auto addr2line = findProgram("addr2line");
    Strings addresses;
    for (const CheckOutcome& outcome : outcomes) {
        for (const std::uint64_t frame : outcome.failure.frames)
            addresses.push_back(format("{:x}", frame));
    }
    Strings places;
    if (addr2line && !addresses.empty()) {
        Strings command = {*addr2line, "--basenames", "-e", "student.so"};
        append(command, addresses);
        places = linesOf(workshop.runNativeTool(workspace, command).output);
    }
    places.resize(addresses.size());
    static const Pattern fileAndLine(R"(^(.*):([1-9]\d*))");
    auto place = places.begin();
    for (CheckOutcome& outcome : outcomes) {
        for (std::size_t left = std::exchange(outcome.failure.frames, {}).size(); left > 0;
             --left) {
            const Match match = fileAndLine.search(*place++);
            const bool own = match && findBy(answer.files, &SourceFile::name, match[1]) != nullptr;
            if (own && outcome.failure.location.line == 0)
                outcome.failure.location = {match[1], match.number(2)};
        }
    }
}

}  // namespace assay::cpp
