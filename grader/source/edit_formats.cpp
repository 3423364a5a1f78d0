// Slips in the format of a `printf` or a `scanf`.

#include <map>

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::edits {
namespace {

constexpr const char* formatSlip = "a format is wrong";

// Those with as many decimals as a number in the expected output.
Strings conversionsExpected(const Context& context) {
    static const Pattern decimal(R"(\d\.(\d{1,9})\b)");
    Strings conversions;
    for (const WrongLine& line : context.wrongLines) {
        for (const Match& match : decimal.searchAll(line.expected)) {
            if (conversions.size() < 2) addOnce(conversions, format("%.{}f", match[1].size()));
        }
    }
    return conversions;
}

void editConversions(EditList& edits, std::size_t at, bool reads) {
    static const Pattern conversion(R"(%(\d?\.\d)?(l{0,2})([dfcs]))");
    const std::string& text = edits.tokens[at];
    const Strings likely = reads ? Strings() : conversionsExpected(edits.context);
    for (const Match& match : conversion.searchAll(text)) {
        const std::string old = match[0];
        Strings others;
        if (match[3] == "d") others = {"%d", "%ld", "%f", "%c", "%d "};
        if (match[3] == "c") others = {" %c", "%d", "%s"};
        if (match[3] == "s") others = {"%c"};
        if (match[3] == "f") others = {"%f", "%lf", "%d"};
        if (match[3] == "f" && !reads) {
            append(others, likely);
            append(others,
                   likely.empty() ? Strings{"%.0f", "%.1f", "%.2f", "%.3f", "%.4f"} : Strings());
        }
        for (const std::string& other : others) {
            const int rarity = has(likely, other) ? 19 : 54;
            const std::string kin = format("{}\n{}", formatSlip, other);
            // First, so that it is the one that is repeated in other texts.
            edits.replace(at, replaceAll(text, old, other), formatSlip, rarity).kin = kin;
            edits
                .replace(at, std::string(text).replace(match.position, old.size(), other),
                         formatSlip, rarity)
                .kin = kin;
        }
    }
}

// Empty if the file does not show the argument's type.
std::string conversionToRead(const EditList& edits, Span argument) {
    static const std::map<std::string, std::string> byType = {
        {"int", "%d"},   {"long", "%ld"},   {"long long", "%lld"}, {"short", "%hd"},
        {"float", "%f"}, {"double", "%lf"}, {"char", "%c"},        {"unsigned", "%u"}};
    const Tokens& tokens = edits.tokens;
    const bool isAddress = tokens[argument.first] == "&";
    const std::size_t name = argument.first + (isAddress ? 1 : 0);
    const Variable* variable = edits.outline.variableAt(tokens[name], name);
    if (variable == nullptr) return "";
    const auto found = byType.find(replaceAll(tokens.wordsOf(variable->type), " int", ""));
    if (found == byType.end()) return "";
    const bool isString = found->first == "char" && variable->dimensions > 0 &&
                          (!isAddress || name + 1 == argument.end);
    return isString ? "%s" : found->second;
}

void editScan(EditList& edits, std::size_t at) {
    static const Pattern conversion(R"(%\*?\d*(?:\.\d+)?[hl]{0,2}(?:[a-zA-Z]|\[[^\]]*\]))");
    static const Pattern swallowed(R"re("([^",]*)(,\s*&[^"]*)")re");
    const Tokens& tokens = edits.tokens;
    const std::string& text = tokens[at];
    const char* slip = "a `scanf` format does not fit the input or the variables";
    const auto offer = [&](const Strings& conversions, int rarity) {
        if (conversions.empty() || has(conversions, "")) return;
        edits.replace(at, format("\"{}\"", join(conversions, " ")), slip, rarity).kin = slip;
    };
    Strings written, fitting;
    for (const Match& match : conversion.searchAll(text)) written.push_back(match[0]);
    const std::vector<Span> arguments = tokens.split({at, tokens.partnerOf(at - 1)}, {","});
    for (std::size_t next = 1; next < arguments.size(); ++next)
        fitting.push_back(conversionToRead(edits, arguments[next]));
    // The space between two conversions means nothing, unless the second reads a character.
    const auto meansSame = [&](const Strings& conversions) {
        return !contains(text, "%c") && !text.ends_with(" \"") &&
               replaceAll(text, " ", "") == format("\"{}\"", join(conversions, ""));
    };
    if (!meansSame(written)) offer(written, 13);
    if (!meansSame(fitting)) offer(fitting, 11);
    if (const Match match = swallowed.fullMatch(text))
        edits.replace(at, format("\"{}\"{}", match[1], match[2]), "a quote is misplaced", 4);
}

void offerLastArgument(EditList& edits, Span last) {
    constexpr int mostOffered = 8;
    const char* slip = "a value to print is missing";
    int offered = 0;
    for (const Variable& variable : edits.outline.variables) {
        const std::string& name = edits.tokens[variable.name];
        if (last.empty() || edits.outline.variableAt(name, last.first) != &variable ||
            variable.name > last.first || ++offered > mostOffered)
            continue;
        edits.append(last, ", " + name, slip, 9).kin = format("{}\n{}", slip, name);
    }
}

}  // namespace

bool isScanFormat(const Tokens& tokens, std::size_t at) {
    return tokens[at - 1] == "(" && contains(tokens[at - 2], "scanf");
}

void editFormat(EditList& edits, std::size_t at) {
    const Tokens& tokens = edits.tokens;
    const bool reads = isScanFormat(tokens, at);
    if (reads) editScan(edits, at);
    editConversions(edits, at, reads);
    if (tokens[at - 2] != "printf" || tokens[at - 1] != "(") return;
    const std::vector<Span> arguments = tokens.split({at, tokens.partnerOf(at - 1)}, {","});
    for (const Span argument : arguments) {
        if (tokens[argument.first] == "&") edits.replace(argument.first, "", "a stray `&`", 6);
    }
    if (std::ranges::count(replaceAll(tokens[at], "%%", ""), '%') != std::ssize(arguments)) return;
    offerLastArgument(edits, arguments.back());
    static const Pattern last(R"((.*?) ?%[\d.]*l*[a-z]([^%]*))");
    if (const Match match = last.fullMatch(tokens[at]))
        edits.replace(at, match[1] + match[2], formatSlip, 10).kin = "unused\n";
}

}  // namespace assay::edits
