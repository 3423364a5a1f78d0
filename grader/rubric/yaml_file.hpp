#pragma once

#include <optional>

#include "rubric/yaml_tree.hpp"
#include "util/rational.hpp"
#include "util/timestamp.hpp"

namespace assay {

/// A YAML file that a person wrote. Faults are collected, each with its line and a caret.
class YamlFile {
public:
    explicit YamlFile(const fs::path& path);

    fs::path path() const { return name_; }
    const YamlNode& root() const { return *root_; }
    const std::string& text() const { return text_; }

    void fault(Position position, const std::string& message);
    /// Throws one InputError that lists every fault, if there are any.
    void throwFaults() const;

private:
    std::string name_;
    std::string text_;
    YamlNode::Pointer root_;
    Strings faults_;
};

/// Reads a map strictly. A wrong value is a fault of the file, and reads as absent.
class YamlMap {
public:
    /// Any key outside `known` is a fault; with no list, any key is allowed.
    YamlMap(YamlFile& file, const YamlNode& node, const std::optional<Strings>& known);

    const std::vector<std::pair<const YamlNode*, const YamlNode*>>& entries() const {
        return entries_;
    }
    /// Null when the key is absent or has no value.
    const YamlNode* find(std::string_view key) const;
    Position positionOf(std::string_view key) const;
    void fault(std::string_view key, const std::string& message) const;
    void require(std::string_view key, std::string_view example) const;

    std::optional<std::string> text(std::string_view key) const;
    /// A list, or a single value standing for a list of one.
    std::vector<const YamlNode*> list(std::string_view key) const;
    Strings texts(std::string_view key) const;
    bool flag(std::string_view key) const;
    std::optional<std::int64_t> integer(std::string_view key, std::int64_t least,
                                        std::int64_t most) const;
    std::optional<Rational> number(std::string_view key) const;
    /// A number that may not be negative.
    std::optional<Rational> points(std::string_view key) const;
    /// From 0 to 1, written as `60%`, `0.6` or `3/5`.
    std::optional<Rational> share(std::string_view key) const;
    std::optional<Timestamp> time(std::string_view key) const;
    /// The position in `choices` of the value.
    std::optional<std::size_t> choice(std::string_view key, const Strings& choices) const;

private:
    void addEntries(const YamlNode& node, const std::optional<Strings>& known);

    YamlFile& file_;
    Position position_;
    std::vector<std::pair<const YamlNode*, const YamlNode*>> entries_;
};

}  // namespace assay
