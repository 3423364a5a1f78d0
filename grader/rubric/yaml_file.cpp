#include "rubric/yaml_file.hpp"

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t sizeLimit = 256 * kibibyte;
constexpr std::size_t mostValues = 50'000;
constexpr std::size_t faultsShown = 20;

// Text pasted from a document or a web page brings spaces and signs that only look right.
std::string withPlainSpaces(const std::string& text) {
    return replaceAll(replaceAll(replaceAll(text, "\u00a0", " "), "\u200b", ""), "\u2212", "-");
}

std::string withoutCurlyQuotes(const std::string& text) {
    static const Pattern quoted("(?:“|‘)(.*)(?:”|’)");
    const Match match = quoted.fullMatch(text);
    return match && !contains(match[1], "”") ? match[1] : text;
}

}  // namespace

YamlFile::YamlFile(const fs::path& path)
    : name_(path.string()), text_(withPlainSpaces(readUserText(path, sizeLimit))) {
    try {
        const auto documents = parseYaml(text_, mostValues);
        root_ = documents.empty() ? std::make_shared<YamlNode>() : documents[0];
        if (documents.size() > 1) {
            fault(documents[1]->position,
                  "a second document starts here; remove the '---' above it");
        }
    } catch (const YamlSyntaxError& error) {
        static const Pattern tabbed(R"((?m)^ *\t[ \t]*[^#\s])");
        if (const Match tab = tabbed.search(text_)) {
            const auto line = split(text_.substr(0, tab.position), "\n").size();
            fault({static_cast<int>(line), 1},
                  "indented with a tab, which YAML forbids; use spaces");
        } else {
            fault(error.position, error.message);
        }
    }
    throwFaults();
}

void YamlFile::fault(Position position, const std::string& message) {
    if (faults_.size() > faultsShown) return;
    const Strings lines = linesOf(text_);
    const int line = std::max(position.line, 1);
    std::string text = format("{}:{}:{}: {}", name_, line, std::max(position.column, 1),
                              printableLine(shorten(message, 600)));
    if (position.line > 0 && line <= static_cast<int>(lines.size()) && position.column < 120) {
        const std::string& source = lines[line - 1];
        text +=
            format("\n    {}\n    {}^", printableLine(shorten(source, 160)),
                   std::string(widthOf(source.substr(0, std::max(position.column, 1) - 1)), ' '));
    }
    addOnce(faults_, faults_.size() == faultsShown ? "and more" : text);
}

void YamlFile::throwFaults() const {
    if (!faults_.empty()) throw InputError(join(faults_, "\n"));
}

YamlMap::YamlMap(YamlFile& file, const YamlNode& node, const std::optional<Strings>& known)
    : file_(file), position_(node.position) {
    addEntries(node, known);
}

void YamlMap::addEntries(const YamlNode& node, const std::optional<Strings>& known) {
    if (node.kind == Kind::Null) return;
    if (node.kind != Kind::Map) {
        return file_.fault(node.position,
                           "expected lines of the form 'key: value', with a space after the colon");
    }
    std::vector<const YamlNode*> merged;
    Strings own;
    for (std::size_t at = 0; at + 1 < node.children.size(); at += 2) {
        const YamlNode& key = *node.children[at];
        const YamlNode& value = *node.children[at + 1];
        const auto sameKey = [&](const auto& entry) { return entry.first->text == key.text; };
        if (has(own, key.text)) {
            file_.fault(key.position, format("duplicate key '{}'; keep only one", key.text));
        } else if (key.text == "<<") {
            for (const auto& each : value.children) {
                if (value.kind == Kind::List) merged.push_back(each.get());
            }
            if (value.kind != Kind::List) merged.push_back(&value);
        } else if (known && !has(*known, key.text)) {
            file_.fault(key.position,
                        format("unknown key '{}'; {}", key.text, suggest(key.text, *known)));
        } else if (std::ranges::none_of(entries_, sameKey)) {
            entries_.emplace_back(&key, &value);
        }
        own.push_back(key.text);
    }
    for (const YamlNode* defaults : merged) addEntries(*defaults, known);
}

const YamlNode* YamlMap::find(std::string_view key) const {
    for (const auto& [name, value] : entries_) {
        if (name->text == key && value->kind != Kind::Null) return value;
    }
    return nullptr;
}

Position YamlMap::positionOf(std::string_view key) const {
    const YamlNode* value = find(key);
    return value != nullptr ? value->position : position_;
}

void YamlMap::fault(std::string_view key, const std::string& message) const {
    file_.fault(positionOf(key), message);
}

void YamlMap::require(std::string_view key, std::string_view example) const {
    if (find(key) == nullptr)
        fault(key, format("'{}' is missing; add '{}: {}'", key, key, example));
}

std::optional<std::string> YamlMap::text(std::string_view key) const {
    const YamlNode* value = find(key);
    if (value == nullptr) return std::nullopt;
    if (value->kind == Kind::Scalar) return withoutCurlyQuotes(trim(value->text));
    fault(key,
          format("'{}' takes a single value; put quotes around text that holds punctuation", key));
    return std::nullopt;
}

std::vector<const YamlNode*> YamlMap::list(std::string_view key) const {
    const YamlNode* value = find(key);
    if (value == nullptr) return {};
    if (value->kind != Kind::List) return {value};
    std::vector<const YamlNode*> items;
    items.reserve(value->children.size());
    for (const auto& child : value->children) items.push_back(child.get());
    return items;
}

Strings YamlMap::texts(std::string_view key) const {
    Strings values;
    for (const YamlNode* item : list(key)) {
        if (item->kind != Kind::Scalar) {
            file_.fault(item->position, format("'{}' takes a list of names, such as [a, b]", key));
            continue;
        }
        for (const std::string& name : split(item->text, ","))
            values.push_back(withoutCurlyQuotes(trim(name)));
    }
    return values;
}

bool YamlMap::flag(std::string_view key) const {
    const std::string value = lowerCase(text(key).value_or("false"));
    if (isOneOf(value, {"true", "yes", "on"})) return true;
    if (!isOneOf(value, {"false", "no", "off"}))
        fault(key, format("'{}' must be true or false", key));
    return false;
}

std::optional<std::int64_t> YamlMap::integer(std::string_view key, std::int64_t least,
                                             std::int64_t most) const {
    const auto typed = text(key);
    if (!typed) return std::nullopt;
    const auto value = parseInteger(replaceAll(*typed, "_", ""));
    if (value && *value >= least && *value <= most) return value;
    fault(key,
          format("'{}' must be a whole number from {} to {}, not '{}'", key, least, most, *typed));
    return std::nullopt;
}

std::optional<Rational> YamlMap::number(std::string_view key) const {
    const auto typed = text(key);
    const auto value = typed ? Rational::parse(*typed) : std::nullopt;
    if (typed && !value) {
        fault(key, format("'{}' is not a number; write one such as 2, 0.25 (with a point) or 1/3",
                          *typed));
    }
    return value;
}

std::optional<Rational> YamlMap::points(std::string_view key) const {
    const auto value = number(key);
    if (!value || *value >= 0) return value;
    fault(key, format("'{}' cannot be negative; use 0 or more", key));
    return std::nullopt;
}

std::optional<Rational> YamlMap::share(std::string_view key) const {
    const auto typed = text(key);
    if (!typed) return std::nullopt;
    const bool isPercent = typed->ends_with('%');
    const auto amount =
        Rational::parse(trim(typed->substr(0, typed->size() - (isPercent ? 1 : 0))));
    const Rational share = amount.value_or(-1) * Rational(1, isPercent ? 100 : 1);
    if (share >= 0 && share <= 1) return share;
    fault(key, "write a share of the points, from 0% to 100%");
    return std::nullopt;
}

std::optional<Timestamp> YamlMap::time(std::string_view key) const {
    const auto typed = text(key);
    const auto value = typed ? parseTimestamp(*typed) : std::nullopt;
    if (typed && !value) {
        fault(key, format("'{}' is not a date and time; write it like 2026-12-05 23:59", *typed));
    }
    return value;
}

std::optional<std::size_t> YamlMap::choice(std::string_view key, const Strings& choices) const {
    const auto typed = text(key);
    if (!typed) return std::nullopt;
    const auto found = std::ranges::find(choices, replaceAll(lowerCase(*typed), "-", "_"));
    if (found != choices.end()) return found - choices.begin();
    fault(key, format("'{}' is not a kind of {}; {}", *typed, key, suggest(*typed, choices)));
    return std::nullopt;
}

}  // namespace assay
