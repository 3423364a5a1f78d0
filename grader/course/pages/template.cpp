#include "course/pages/template.hpp"

#include <kainjow/mustache.hpp>
#include <mutex>

#include "report/markup.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

namespace mustache = kainjow::mustache;

// Included here, once, as the library would parse a partial at every use.
std::string withIncludes(std::string text) {
    static const Pattern include(R"(\{\{> *([\w./-]+) *\}\})");
    for (const Match& match : include.searchAll(text)) {
        const std::string part =
            readFile(installation::shared(fs::path("assets/pages") / match[1]));
        text = replaceAll(text, match[0], withIncludes(trim(part)));
    }
    return text;
}

mustache::mustache parseTemplate(const std::string& source) {
    static const Pattern unescaped(R"(\{\{\s*[{&=])");
    const std::string text = withIncludes(source);
    if (unescaped.search(text)) throw GraderError("a page's template may not leave text unescaped");
    mustache::mustache parsed(text);
    if (!parsed.is_valid())
        throw GraderError("a page's template is faulty: " + parsed.error_message());
    parsed.set_custom_escape([](const std::string& value) { return escaped(value); });
    return parsed;
}

// The library copies whatever is added to a list or an object, so each is filled where it stands.
void fillData(mustache::data& data, const View& view) {
    if (view.is_object()) {
        for (auto item = view.begin(); item != view.end(); ++item)
            fillData(data[item.key()], *item);
    } else if (view.is_array()) {
        data = mustache::data(mustache::data::type::list);
        auto& list = const_cast<mustache::list&>(data.list_value());
        list.resize(view.size());
        for (std::size_t index = 0; index < view.size(); ++index)
            fillData(list[index], view[index]);
    } else if (view.is_number()) {
        data = mustache::data(view.is_number_integer() ? std::to_string(view.get<std::int64_t>())
                                                       : view.dump());
    } else if (view.is_string() && !view.get_ref<const std::string&>().empty()) {
        data = mustache::data(view.get_ref<const std::string&>());
    } else {
        data = mustache::data(view.is_boolean() && view.get<bool>());
    }
}

std::string fillTemplate(mustache::mustache& parsed, const View& view) {
    mustache::data data;
    fillData(data, view);
    return parsed.render(data);
}

}  // namespace

std::string renderTemplate(const std::string& name, const View& view) {
    // Rendering only reads a template, so threads share it.
    static std::mutex mutex;
    static std::map<std::string, mustache::mustache> templates;
    std::unique_lock lock(mutex);
    if (!templates.contains(name)) templates.emplace(name, parseTemplate("{{> " + name + "}}\n"));
    mustache::mustache& parsed = templates.at(name);
    lock.unlock();
    return fillTemplate(parsed, view);
}

std::string renderTemplateText(const std::string& text, const View& view) {
    mustache::mustache parsed = parseTemplate(text);
    return fillTemplate(parsed, view);
}

}  // namespace assay
