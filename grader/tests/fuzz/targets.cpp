#include "tests/fuzz/targets.hpp"

#include "calls/explain.hpp"
#include "checker/difference.hpp"
#include "checker/growth_fit.hpp"
#include "course/lms/layouts.hpp"
#include "course/lms/local_time.hpp"
#include "intake/file_names.hpp"
#include "source/description.hpp"
#include "source/lexer.hpp"
#include "source/reference_assertions.hpp"
#include "source/stated_bound.hpp"
#include "toolchain/cpp/elf.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

void reply(std::string_view bytes) {
    const auto parsed = parseReply(bytes);
    if (!parsed) return;
    const std::string message = explainEnding(*parsed, {}).message;
    require(isValidUtf8(message) && message.find_first_of("\n\r\x1b") == std::string::npos,
            "a message is one safe line");
    describeEvents(*parsed, {});
    const double exponent =
        fitGrowth({{8, {}}, {16, parsed->cost}, {32, {}}, {64, parsed->cost}}).exponent;
    require(exponent >= 0 && exponent <= 20, "any counts give an exponent");
}

void fileName(std::string_view bytes) {
    const std::string path = cleanPath(bytes);
    require(isValidUtf8(path) && !path.starts_with('/') && !has(split(path, "/"), ".."),
            "a clean path stays inside");
    const std::string safe = safeFileName(bytes);
    require(isValidUtf8(safe) && !contains(safe, "/") && safe.find_first_of(".-") != 0 &&
                safe.size() < 200,
            "a safe name is plain");
    fitOf(baseName(path), "sum.cpp");
    parseLocalTime(bytes);
    const auto noRoster = [](const std::string&, const std::string&) { return Recognition::None; };
    for (const auto& [lms, sort] : lmsLayouts()) {
        Strings unassigned;
        const bool assigned =
            lms != Lms::Gradescope && !sort({{path, ""}}, noRoster, unassigned).empty();
        require(!assigned || unassigned.empty(), "a file is assigned or listed, not both");
    }
}

void statedBound(std::string_view bytes) {
    require(lexSource(bytes).code.size() == bytes.size(), "lexing keeps positions");
    includesOf(bytes);
    require(isValidUtf8(descriptionIn(bytes)), "a description is text");
    const auto bound = findStatedBound(bytes);
    require(!bound || (bound->degree >= 0 && bound->degree <= exponentialDegree),
            "a degree is in range");
}

void checkSource(std::string_view bytes) {
    for (const Diagnostic& found : findAssertionsOnReference(definitionsIn(bytes, "checks.cpp")))
        require(found.location.line > 0, "an assertion has a line");
}

void shownValues(std::string_view bytes) {
    const std::size_t middle = bytes.size() / 2;
    const Difference difference =
        differenceOf(std::string(bytes.substr(0, middle)), std::string(bytes.substr(middle)), 1e-9);
    require(difference.actual.size() + difference.place.size() < 4000, "a difference is short");
}

void objectFile(std::string_view bytes) { readElf(bytes); }

}  // namespace

const std::map<std::string, void (*)(std::string_view)>& fuzzTargets() {
    static const std::map<std::string, void (*)(std::string_view)> targets = {
        {"reply", reply},
        {"file_name", fileName},
        {"stated_bound", statedBound},
        {"check_source", checkSource},
        {"shown_values", shownValues},
        {"object_file", objectFile}};
    return targets;
}

}  // namespace assay
