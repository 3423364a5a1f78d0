// Slips in the format of a `printf` or a `scanf`.

#include <map>

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::edits {
namespace {

constexpr const char* formatSlip = "a format is wrong";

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

// Those that pad a number as one in the expected output is padded.
Strings paddingsExpected(const Context& context) {
    static const Pattern zeros(R"((?:^|[^\d.])(0\d{1,8})\b)"),
        spaces(R"((?:^|\S )( {1,8}\d{1,9}))");
    Strings conversions;
    for (const WrongLine& line : context.wrongLines) {
        if (const Match match = zeros.search(line.expected))
            addOnce(conversions, format("%0{}d", match[1].size()));
        if (const Match match = spaces.search(line.expected)) {
            addOnce(conversions, format("%{}d", match[1].size()));
            addOnce(conversions, format("%{}d", match[1].size() + 1));
        }
    }
    return conversions;
}

// Without those that cannot fit the argument, where the file shows its type.
Strings otherConversions(const EditList& edits, const Conversion& conversion, bool reads) {
    const std::string fitting =
        conversion.argument.empty() ? "" : conversionToRead(edits, conversion.argument);
    const char letter = conversion.text.back();
    if (reads) {
        if (letter == 'c') return {" %c"};
        if (letter == 's') return {" %[^\\n]"};
        return fitting.empty() ? Strings{"%d", "%ld", "%f", "%lf"} : Strings{conversion.text + " "};
    }
    const bool isPlain = conversion.argument.size() == 1 && !fitting.empty();
    if (letter == 'c') return isPlain && fitting == "%s" ? Strings{"%s"} : Strings{"%d", "%s"};
    if (letter == 's') return isPlain && fitting == "%s" ? Strings() : Strings{"%c"};
    Strings others;
    if (!isPlain || !fitting.ends_with('f')) {
        others = {isPlain ? fitting : "%d", conversion.text + " "};
        if (!isPlain) append(others, {"%ld", "%c"});
        if (isPlain && fitting == "%d") others.emplace_back("%c");
        append(others, paddingsExpected(edits.context));
    }
    if (!isPlain || fitting.ends_with('f')) {
        const Strings likely = conversionsExpected(edits.context);
        append(others, likely);
        append(others, {"%f", "%.0f"});
        if (likely.empty() && letter == 'f') append(others, {"%.1f", "%.2f", "%.3f", "%.4f"});
    }
    return others;
}

void editConversions(EditList& edits, std::size_t at, bool reads) {
    const std::string& text = edits.tokens[at];
    Strings likely = conversionsExpected(edits.context);
    append(likely, paddingsExpected(edits.context));
    for (const Conversion& conversion : conversionsAt(edits.tokens, at)) {
        const std::string& old = conversion.text;
        for (const std::string& other : otherConversions(edits, conversion, reads)) {
            const int rarity = !reads && has(likely, other) ? 19 : other[0] == ' ' ? 36 : 54;
            const std::string kin = format("{}\n{}", formatSlip, other);
            // The edit of every such conversion in the text comes first, so that it is the one that
            // is repeated in other texts.
            edits.replace(at, replaceAll(text, old, other), formatSlip, rarity).kin = kin;
            edits
                .replace(at, std::string(text).replace(conversion.position, old.size(), other),
                         formatSlip, rarity)
                .kin = kin;
        }
    }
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

std::vector<Conversion> conversionsAt(const Tokens& tokens, std::size_t at) {
    static const Pattern conversion(R"(%(?:%|([-+0#\d.*]*)[hlLz]{0,2}(?:[a-zA-Z]|\[[^\]]*\])))");
    if (tokens[at][0] != '"') return {};
    // The stream or the buffer may come first.
    const std::size_t opening = tokens[at - 1] == "," ? at - 3 : at - 1;
    const std::string& function = tokens[opening - 1];
    if (tokens[opening] != "(" ||
        !(contains(function, "printf") || contains(function, "scanf") || function == "format"))
        return {};
    const std::vector<Span> arguments = tokens.split({at, tokens.partnerOf(opening)}, {","});
    std::vector<Conversion> all;
    std::size_t next = 1;
    for (const Match& match : conversion.searchAll(tokens[at])) {
        if (match[0] == "%%" || match[0] == "%n") continue;
        if (contains(match[1], "*")) return all;
        all.push_back(
            {match.position, match[0], next < arguments.size() ? arguments[next] : Span()});
        ++next;
    }
    return all;
}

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
