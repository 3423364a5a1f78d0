#include "rubric/yaml_tree.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <sstream>

#include "util/format.hpp"

namespace assay {
namespace {

constexpr std::size_t depthLimit = 32;

Position positionOf(const YAML::Mark& mark) { return {mark.line + 1, mark.column + 1}; }

// yaml-cpp's own tree hides repeated keys and expands aliases without limit.
class TreeBuilder : public YAML::EventHandler {
public:
    explicit TreeBuilder(std::size_t valueLimit) : valueLimit_(valueLimit) {}

    std::vector<YamlNode::Pointer> documents;

private:
    using Kind = YamlNode::Kind;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override { anchors_.clear(); }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        open(Kind::Null, mark, anchor);
        close();
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (!anchors_.contains(anchor)) {
            throw YamlSyntaxError{positionOf(mark), "this alias contains itself; write it out"};
        }
        count(anchors_[anchor]->expandedSize, mark);
        attach(anchors_[anchor]);
    }
    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        open(Kind::Scalar, mark, anchor);
        // Long text weighs more, or a few thousand aliases of it would fill the memory.
        open_.back().first.expandedSize += value.size() / 256;
        open_.back().first.text = value;
        close();
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Kind::List, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Kind::Map, mark, anchor);
    }
    void OnMapEnd() override { close(); }

    void count(std::size_t values, const YAML::Mark& mark) {
        values_ += values;
        if (values_ > valueLimit_) {
            throw YamlSyntaxError{positionOf(mark),
                                  format("more than the limit of {} values, counting what aliases "
                                         "stand for; use fewer",
                                         valueLimit_)};
        }
    }
    void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        count(1, mark);
        if (open_.size() == depthLimit) {
            throw YamlSyntaxError{positionOf(mark),
                                  "nested deeper than the limit of 32 levels; check the brackets"};
        }
        open_.emplace_back(YamlNode{kind, positionOf(mark), "", {}, 1}, anchor);
    }
    void close() {
        const auto node = std::make_shared<const YamlNode>(std::move(open_.back().first));
        if (open_.back().second != YAML::NullAnchor) anchors_[open_.back().second] = node;
        open_.pop_back();
        attach(node);
    }
    void attach(const YamlNode::Pointer& node) {
        if (open_.empty()) return documents.push_back(node);
        open_.back().first.children.push_back(node);
        open_.back().first.expandedSize += node->expandedSize;
    }

    std::size_t valueLimit_;
    std::size_t values_ = 0;
    std::vector<std::pair<YamlNode, YAML::anchor_t>> open_;
    std::map<YAML::anchor_t, YamlNode::Pointer> anchors_;
};

}  // namespace

std::vector<YamlNode::Pointer> parseYaml(const std::string& text, std::size_t valueLimit) {
    std::istringstream input(text);
    TreeBuilder builder(valueLimit);
    try {
        YAML::Parser parser(input);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        throw YamlSyntaxError{
            positionOf(error.mark),
            "not valid YAML (" + error.msg +
                "); check the indentation, and put quotes around text that holds ': '"};
    }
    std::erase_if(builder.documents,
                  [](const auto& node) { return node->kind == YamlNode::Kind::Null; });
    return builder.documents;
}

const YamlNode* childOf(const YamlNode& map, std::string_view key) {
    for (std::size_t at = 0; map.kind == YamlNode::Kind::Map && at + 1 < map.children.size();
         at += 2) {
        if (map.children[at]->text == key) return map.children[at + 1].get();
    }
    return nullptr;
}

}  // namespace assay
