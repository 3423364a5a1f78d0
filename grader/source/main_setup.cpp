#include "source/main_setup.hpp"

#include <algorithm>

#include "source/outline.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using edits::Outline;
using edits::Routine;
using edits::Variable;

// `main`, and the `void` functions that only `main` calls.
std::vector<const Routine*> partsOfMain(const Outline& outline) {
    const edits::Tokens& tokens = outline.tokens;
    std::vector<const Routine*> parts;
    for (const Routine& routine : outline.routines) {
        if (tokens[routine.name] == "main") parts.push_back(&routine);
    }
    for (const Routine& routine : outline.routines) {
        std::size_t fromMain = 0, fromElsewhere = 0;
        for (std::size_t at = 0; !parts.empty() && at < tokens.size(); ++at) {
            if (at == routine.name || tokens[at] != tokens[routine.name]) continue;
            const Routine* caller = outline.routineAt(at);
            if (caller != nullptr) ++(caller == parts[0] ? fromMain : fromElsewhere);
        }
        if (!routine.givesValue && fromMain > 0 && fromElsewhere == 0 &&
            tokens[routine.name - 1] != "::")
            parts.push_back(&routine);
    }
    return parts;
}

// An object's own fields are set up by whoever makes it.
bool isShared(const edits::Tokens& tokens, const Variable& variable) {
    if (variable.place != Variable::Place::Global) return false;
    for (std::size_t at = 0; at < variable.name; ++at) {
        if (tokens[at] == "{" && tokens.partnerOf(at) > variable.name &&
            tokens[at - 1] != "namespace" && tokens[at - 2] != "namespace")
            return tokens.find(variable.type, {"static"}) < variable.type.end;
    }
    return true;
}

enum class Setting { None, Zero, Element, Whole };

Setting settingAt(const edits::Tokens& tokens, std::size_t at) {
    std::size_t next = at + 1;
    while (tokens[next] == "[") next = tokens.after(next);
    if (tokens[next] == "=") {
        if (isOneOf(tokens[next + 1], {"0", "false"}) && tokens[next + 2] == ";")
            return Setting::Zero;
        return next == at + 1 ? Setting::Whole : Setting::Element;
    }
    if (tokens[at - 2] == "memset" && tokens[next + 1] == "0") return Setting::Zero;
    if (tokens[next] == "." && tokens[next + 1] == "clear") return Setting::Zero;
    const bool isFilled =
        tokens[at - 1] == "(" && isOneOf(tokens[at - 2], {"memset", "fill", "fill_n"});
    const bool isSized =
        tokens[next] == "." && isOneOf(tokens[next + 1], {"resize", "assign", "fill"});
    // As in `for (long[] row : table) Arrays.fill(row, -1)`.
    const bool isFilledByRow =
        tokens[at - 1] == ":" &&
        tokens.find({next + 1, next + 7}, {"fill", "assign", "resize"}) < next + 7;
    if (isFilled || isSized || isFilledByRow) return Setting::Whole;
    return tokens[next] == "." && isOneOf(tokens[next + 1], {"push_back", "add", "put"})
               ? Setting::Element
               : Setting::None;
}

std::optional<int> lineOfSetup(const Outline& outline, const Variable& variable,
                               const std::vector<const Routine*>& ofMain, Resets resets) {
    const edits::Tokens& tokens = outline.tokens;
    std::optional<int> line;
    bool isUsed = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at] != tokens[variable.name] || at == variable.name ||
            outline.variableAt(tokens[at], at) != &variable)
            continue;
        const Setting setting = settingAt(tokens, at);
        if (!has(ofMain, outline.routineAt(at))) {
            if (setting == Setting::Whole && !variable.isNumber) return std::nullopt;
            isUsed = true;
        } else if (!line && setting > (resets == Resets::Counted ? Setting::None : Setting::Zero)) {
            line = tokens.lineOf(at);
        }
    }
    return isUsed ? line : std::nullopt;
}

}  // namespace

std::optional<Diagnostic> findSetupInMain(const Answer& answer, Resets resets) {
    for (const SourceFile& file : answer.files) {
        if (file.use != Use::Compiled || !contains(file.text, "main")) continue;
        const Outline outline(file.text);
        const std::vector<const Routine*> ofMain = partsOfMain(outline);
        for (const Variable& variable : outline.variables) {
            if (ofMain.empty() || !isShared(outline.tokens, variable)) continue;
            if (const auto line = lineOfSetup(outline, variable, ofMain, resets))
                return Diagnostic{{file.path, *line}, outline.tokens[variable.name]};
        }
    }
    return std::nullopt;
}

}  // namespace assay
