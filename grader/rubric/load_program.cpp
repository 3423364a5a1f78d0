#include "rubric/load_program.hpp"

#include <charconv>
#include <cmath>

#include "rubric/input_format.hpp"
#include "util/enum_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::optional<double> readTolerance(const YamlMap& map, std::string_view key) {
    const auto text = map.text(key);
    if (!text) return std::nullopt;
    double value = 0;
    const char* end = text->data() + text->size();
    const auto [stop, error] = std::from_chars(text->data(), end, value);
    if (error == std::errc() && stop == end && std::isfinite(value) && value >= 0) return value;
    map.fault(key, "a tolerance is a number of 0 or more, such as 1e-6");
    return std::nullopt;
}

std::optional<std::string> readOwnPath(const YamlMap& map, std::string_view key,
                                       const Problem& problem) {
    const auto text = map.text(key);
    if (!text) return std::nullopt;
    std::string path = fs::path(*text).lexically_normal();
    if (path.ends_with('/')) path.pop_back();
    const std::string top = split(path, "/").at(0);
    if (isOneOf(top, {"", ".", ".."})) {
        map.fault(key, format("'{}' must be a path within testcases/{}/", *text, problem.id));
    } else if (top == "data") {
        map.fault(key, "programs can read all of data/; move this to another folder");
    } else if (top == "samples") {
        map.fault(key, "samples/ is for sample answers; move this to another folder");
    }
    return path;
}

OutputRules readOutputRules(const YamlMap& map) {
    OutputRules rules;
    rules.compare = static_cast<Compare>(map.choice("compare", namesOf(Compare{})).value_or(0));
    rules.letterCase = map.flag("ignore_case") ? LetterCase::Ignored : LetterCase::Counts;
    rules.absoluteTolerance = rules.relativeTolerance = readTolerance(map, "tolerance");
    if (const auto own = readTolerance(map, "absolute_tolerance")) rules.absoluteTolerance = own;
    if (const auto own = readTolerance(map, "relative_tolerance")) rules.relativeTolerance = own;
    return rules;
}

void readInputFormat(const YamlMap& map, ProgramOptions& program) {
    program.inputCount = map.integer("input_count", 1, 10'000).value_or(program.inputCount);
    const auto text = map.text("input");
    if (!text && map.find("input_count") != nullptr)
        map.fault("input_count",
                  "this counts generated inputs; describe them under 'input', or remove it");
    if (!text) return;
    try {
        input_format::parse(*text);
        program.input = *text;
    } catch (const input_format::Fault& fault) {
        map.fault("input", format("in the line '{}': {}", trim(nthLine(*text, fault.line - 1)),
                                  fault.message));
    }
}

}  // namespace

void readProgram(YamlFile& file, const YamlMap& owner, Problem& problem) {
    const auto isIt = [](const auto& entry) { return entry.first->text == "program"; };
    if (std::ranges::none_of(owner.entries(), isIt)) return;
    const YamlNode* node = owner.find("program");
    const bool isFlag = node != nullptr && node->kind == YamlNode::Kind::Scalar;
    if (isFlag && !owner.flag("program")) return;

    ProgramOptions& program = problem.program.emplace();
    program.position = owner.positionOf("program");
    if (node == nullptr || isFlag) return;

    const YamlMap map(
        file, *node,
        Strings{"run", "cases", "compare", "ignore_case", "tolerance", "absolute_tolerance",
                "relative_tolerance", "exit_status", "judge", "judge_flags", "layout_only",
                "prompts", "undefined_behaviour", "input", "input_count"});
    program.cases = readOwnPath(map, "cases", problem).value_or(program.cases);
    program.run = trim(map.text("run").value_or(""));
    program.rules = readOutputRules(map);
    program.exitStatus = map.integer("exit_status", 0, 255);
    program.judge = readOwnPath(map, "judge", problem).value_or("");
    program.judgeFlags = map.texts("judge_flags");
    program.layoutShare = map.share("layout_only").value_or(0);
    const bool isExact = program.rules.compare == Compare::Exact;
    program.promptShare = map.share("prompts").value_or(isExact ? 0 : program.promptShare);
    program.undefinedShare =
        map.share("undefined_behaviour").value_or(isExact ? 0 : program.undefinedShare);
    readInputFormat(map, program);
    if (program.judge.empty() && !program.judgeFlags.empty())
        map.fault("judge_flags", "these are for a judge; name one under 'judge', or remove them");
}

std::vector<std::pair<std::string, std::string>> settingsOf(const ProgramOptions& program) {
    const auto text = [](const auto& number) { return number ? format("{}", *number) : ""; };
    const OutputRules& rules = program.rules;
    return {{"cases", program.cases},
            {"run", program.run},
            {"compare", nameOf(rules.compare)},
            {"ignore_case", rules.letterCase == LetterCase::Ignored ? "true" : ""},
            {"absolute_tolerance", text(rules.absoluteTolerance)},
            {"relative_tolerance", text(rules.relativeTolerance)},
            {"exit_status", text(program.exitStatus)},
            {"judge", program.judge},
            {"layout_only", program.layoutShare > 0 ? program.layoutShare.exact() : ""},
            {"prompts", program.promptShare.exact()},
            {"undefined_behaviour", program.undefinedShare.exact()},
            {"input", program.input},
            {"input_count", program.input.empty() ? "" : std::to_string(program.inputCount)}};
}

}  // namespace assay
