#include "import/kattis_settings.hpp"

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

KattisSettings::KattisSettings(fs::path path, const std::string& known) : path_(std::move(path)) {
    if (!fs::exists(path_)) return;
    try {
        const auto documents = parseYaml(readUserText(path_, mebibyte), 50'000);
        if (!documents.empty()) root_ = documents[0];
    } catch (const YamlSyntaxError& error) {
        throw InputError(
            format("{}:{}: {}; correct it", path_.string(), error.position.line, error.message));
    }
    for (std::size_t at = 0;
         root_ && root_->kind == YamlNode::Kind::Map && at < root_->children.size(); at += 2) {
        const std::string& key = root_->children[at]->text;
        if (!has(split(known, " "), key))
            refuse(
                format("Assay cannot follow '{}', which might change a mark; remove it, and set "
                       "what it meant in the rubric",
                       key));
    }
}

const YamlNode* KattisSettings::find(const std::string& keys) const {
    const YamlNode* node = root_.get();
    for (const std::string& key : split(keys, ".")) {
        if (node == nullptr || node->kind != YamlNode::Kind::Map) return nullptr;
        node = childOf(*node, key);
    }
    return node == nullptr || node->kind == YamlNode::Kind::Null ? nullptr : node;
}

Strings KattisSettings::words(const std::string& keys) const {
    const YamlNode* node = find(keys);
    if (node == nullptr) return {};
    Strings all = split(node->text, " ");
    std::erase(all, "");
    for (const YamlNode::Pointer& item : node->children) all.push_back(item->text);
    return all;
}

std::optional<Rational> KattisSettings::amount(const std::string& keys) const {
    const YamlNode* node = find(keys);
    if (node == nullptr) return std::nullopt;
    const auto value = Rational::parse(node->text);
    if (!value || *value < 0)
        refuse(format("'{}' is '{}'; make it a number of 0 or more", keys, node->text));
    return value;
}

void KattisSettings::refuse(const std::string& reason) const {
    throw InputError(format("{}: {}", path_.string(), reason));
}

}  // namespace assay
