#include "rubric/input_format.hpp"

#include <map>

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::input_format {
namespace {

constexpr std::size_t mostDigits = 18;
constexpr int deepestRepeat = 8;
constexpr std::int64_t mostBeforeSentinel = 20;

struct SourceLine {
    int number = 0;
    std::size_t indent = 0;
    Strings words;
};

std::vector<SourceLine> sourceLinesOf(const std::string& text) {
    static const Pattern word(R"((?:"[^"]*"|\([^()]*(?:\([^()]*\)[^()]*)*\)|\S)+)");
    std::vector<SourceLine> lines;
    int number = 0;
    for (const std::string& line : linesOf(text)) {
        SourceLine one{++number, line.find_first_not_of(" \t"), {}};
        for (const Match& match : word.searchAll(line)) {
            if (match[0].starts_with('#')) break;
            one.words.push_back(match[0]);
        }
        if (!one.words.empty()) lines.push_back(std::move(one));
    }
    return lines;
}

std::string unquoted(const std::string& word) {
    const bool isQuoted = word.size() > 1 && word.front() == '"' && word.back() == '"';
    return isQuoted ? word.substr(1, word.size() - 2) : word;
}

void markSizes(Format& rows, const Strings& sizes) {
    for (Row& row : rows) {
        for (Field& field : row.fields) field.isSize = has(sizes, field.name);
        markSizes(row.repeated, sizes);
    }
}

class FormatParser {
public:
    explicit FormatParser(const std::string& text) : lines_(sourceLinesOf(text)) {}

    Format run() && {
        if (lines_.empty()) throw Fault{1, "this describes no input; write a line such as n=1..20"};
        Format rows = readBlock(lines_[0].indent, 0);
        if (next_ < lines_.size()) refuseIndent();
        markSizes(rows, sizes_);
        return rows;
    }

private:
    [[noreturn]] void refuse(const std::string& message) const { throw Fault{line_, message}; }

    [[noreturn]] void refuseIndent() {
        line_ = lines_[next_].number;
        refuse("only the lines under a 'repeat' are indented, and all by as much");
    }

    Format readBlock(std::size_t indent, int depth) {
        Format rows;
        const std::size_t outerNames = names_.size();
        while (next_ < lines_.size() && lines_[next_].indent >= indent) {
            if (lines_[next_].indent > indent) refuseIndent();
            const SourceLine& line = lines_[next_++];
            line_ = line.number;
            rows.push_back(line.words[0] == "repeat" ? readRepeat(line, depth)
                                                     : Row{readFields(line.words)});
        }
        names_.resize(outerNames);
        return rows;
    }

    Row readRepeat(const SourceLine& line, int depth) {
        const Strings& words = line.words;
        const auto until = std::ranges::find(words, "until");
        if (until > words.begin() + 2 || words.size() == 1 || until + 1 == words.end())
            refuse("write 'repeat n', 'repeat 1..10' or 'repeat until 0'");
        Row row;
        row.times = until == words.begin() + 1 ? Range{{{"", 1}}, {{"", mostBeforeSentinel}}}
                                               : readCount(words[1]);
        if (until != words.end()) row.sentinel = unquoted(join({until + 1, words.end()}, " "));
        if (next_ == lines_.size() || lines_[next_].indent <= line.indent)
            refuse("'repeat' needs the lines that it repeats, indented under it");
        if (depth == deepestRepeat) refuse("these repeats are nested too deeply");
        row.repeated = readBlock(lines_[next_].indent, depth + 1);
        return row;
    }

    std::vector<Field> readFields(const Strings& words) {
        std::vector<Field> fields;
        for (std::size_t at = 0; at < words.size();) {
            Field& field = fields.emplace_back(readField(words[at++]));
            if (at < words.size() && words[at] == "x") {
                if (++at == words.size()) refuse("'x' needs a count after it, as in 1..9 x n");
                field.count = readCount(words[at++]);
            }
            for (; at < words.size() && isOneOf(words[at], {"sorted", "distinct"}); ++at) {
                if (!field.count)
                    refuse(format("'{0}' is for a list, as in 1..9 x n {0}", words[at]));
                (words[at] == "sorted" ? field.isSorted : field.isDistinct) = true;
            }
            if (field.name.empty()) continue;
            if (field.count || field.kind != Field::Kind::Number || field.decimals > 0)
                refuse(
                    format("only a single whole number can have a name; remove '{}='", field.name));
            if (has(names_, field.name) ||
                isOneOf(field.name, {"x", "sorted", "distinct", "until"}))
                refuse(format("the name '{}' is taken; choose another", field.name));
            names_.push_back(field.name);
        }
        return fields;
    }

    Field readField(std::string text) {
        static const Pattern named(R"(([A-Za-z_]\w*)=(.+))"), fraction(R"(\d\.(\d+))");
        static const Pattern word(R"(word\(((?:[^(),]|\([^()]*\))+)(?:, *(\S+))?\))");
        Field field;
        if (const Match match = named.fullMatch(text)) {
            field.name = match[1];
            text = match[2];
        }
        if (const Match match = word.fullMatch(text)) {
            field.kind = Field::Kind::Word;
            field.range = readCount(match[1]);
            field.letters = readLetters(match[2].empty() ? "a-z" : match[2]);
        } else if (text.starts_with('"') || contains(text, "|")) {
            static const Pattern choice(R"("[^"]*"|[^|]+)");
            field.kind = Field::Kind::Choice;
            for (const Match& one : choice.searchAll(text))
                field.choices.push_back(unquoted(one[0]));
            if (field.choices.empty())
                refuse("write the choices with | between them, as in yes|no");
        } else {
            for (const Match& one : fraction.searchAll(text))
                field.decimals = std::max(field.decimals, static_cast<int>(one[1].size()));
            field.range = readRange(text, field.decimals);
        }
        return field;
    }

    std::string readLetters(const std::string& text) const {
        std::string letters;
        for (std::size_t at = 0; at < text.size(); ++at) {
            const bool isRun = at + 2 < text.size() && text[at + 1] == '-';
            const char first = text[at], last = isRun ? text[at += 2] : first;
            if (first < '!' || last > '~' || last < first)
                refuse(format("'{}' is not a set of ASCII characters, such as a-z or ACGT", text));
            for (char letter = first; letter <= last; ++letter) letters += letter;
        }
        return letters;
    }

    Range readCount(const std::string& text) {
        Range range = readRange(text, 0);
        for (const Term& term : range.high) {
            if (!term.name.empty()) addOnce(sizes_, term.name);
        }
        if (range.low.size() == 1 && range.low[0].name.empty() && range.low[0].number < 0)
            refuse(format("a count cannot be negative, as '{}' may be", text));
        return range;
    }

    Range readRange(const std::string& text, int decimals) const {
        const Strings ends = split(replaceAll(text, " ", ""), "..");
        if (ends.size() > 2) refuseValue(text);
        Range range{readBound(ends.front(), "max", decimals),
                    readBound(ends.back(), "min", decimals)};
        const Term &low = range.low[0], &high = range.high[0];
        if (low.name == high.name && low.number > high.number)
            refuse(format("'{}' has no values; put the lower end first", text));
        return range;
    }

    std::vector<Term> readBound(const std::string& text, const std::string& limit,
                                int decimals) const {
        if (!text.starts_with(limit + "(") || !text.ends_with(')'))
            return {readTerm(text, decimals)};
        std::vector<Term> terms;
        for (const std::string& part : split(text.substr(4, text.size() - 5), ","))
            terms.push_back(readTerm(part, decimals));
        return terms;
    }

    Term readTerm(const std::string& text, int decimals) const {
        static const Pattern number(R"((-?)(\d+)(?:\.(\d+))?)");
        static const Pattern offset(R"(([A-Za-z_]\w*)(?:\+(\d{1,9})|-(\d{1,9}))?)");
        if (const Match match = number.fullMatch(text)) {
            if (std::ssize(match[3]) > decimals)
                refuse(format("'{}' must be a whole number", text));
            const std::string digits =
                match[2] + match[3] + std::string(decimals - match[3].size(), '0');
            if (digits.size() > mostDigits) refuse(format("'{}' has more than 18 digits", text));
            return {"", (match[1].empty() ? 1 : -1) * parseInteger(digits).value_or(0)};
        }
        const Match match = offset.fullMatch(text);
        if (!match || decimals > 0) refuseValue(text);
        if (!has(names_, match[1])) {
            refuse(
                format("no earlier value is named '{0}'; name one, as in {0}=1..9, or put a fixed "
                       "word in quotes",
                       match[1]));
        }
        return {match[1], match.number(2) - match.number(3)};
    }

    [[noreturn]] void refuseValue(const std::string& text) const {
        refuse(
            format("'{}' is not a value; write a range such as 1..9, 1..n or 0.0..9.5, "
                   "word(1..8), or choices such as yes|no",
                   text));
    }

    std::vector<SourceLine> lines_;
    std::size_t next_ = 0;
    int line_ = 0;
    Strings names_, sizes_;
};

}  // namespace

Format parse(const std::string& text) { return FormatParser(text).run(); }

}  // namespace assay::input_format
