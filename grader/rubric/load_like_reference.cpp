#include "rubric/load_like_reference.hpp"

#include "util/format.hpp"

namespace assay {

void readLikeReference(YamlFile& file, const YamlMap& owner, Problem& problem) {
    constexpr const char* key = "like_reference";
    const YamlNode* node = owner.find(key);
    if (node == nullptr || (node->kind != YamlNode::Kind::Map && !owner.flag(key))) return;
    if (problem.deliverables.size() > 1 || problem.deliverables[0].language != Language::Java) {
        owner.fault(key,
                    "'like_reference' is for a problem whose 'files' are in Java; in C or "
                    "C++, a check calls expectLikeReference");
        return;
    }
    LikeReference& settings = problem.likeReference.emplace();
    settings.position = owner.positionOf(key);
    if (node->kind != YamlNode::Kind::Map) return;
    const YamlMap map(file, *node, Strings{"without", "any_order", "values"});
    settings.without = map.texts("without");
    settings.anyOrder = map.texts("any_order");
    if (map.find("values") == nullptr) return;
    const YamlMap values(file, *map.find("values"), std::nullopt);
    for (const auto& [name, allowed] : values.entries()) {
        settings.values[name->text] = values.texts(name->text);
        if (settings.values[name->text].empty())
            file.fault(name->position,
                       format("give a range or a list, as in '{}: 1..12'", name->text));
    }
}

}  // namespace assay
