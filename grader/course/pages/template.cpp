#include "course/pages/template.hpp"

#include <kainjow/mustache.hpp>
#include <mutex>

#include "report/markup.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

namespace mustache = kainjow::mustache;

/// A template with its includes. Styles and scripts, which the library would walk word by word for
/// every page, are put in afterwards, at markers that no escaped value can spell.
class ParsedTemplate {
public:
    explicit ParsedTemplate(const std::string& source) : parsed_(checked(withIncludes(source))) {
        if (!parsed_.is_valid())
            throw GraderError("a page's template is faulty: " + parsed_.error_message());
        parsed_.set_custom_escape([](const std::string& value) { return escaped(value); });
    }

    std::string render(const mustache::data& data) {
        std::string page;
        parsed_.render(data, [&](const std::string& line) {
            const auto asset = line.starts_with("<!") ? assets_.find(line) : assets_.end();
            page += asset != assets_.end() ? asset->second : line;
        });
        return page;
    }

private:
    static std::string checked(std::string text) {
        static const Pattern unescaped(R"(\{\{\s*[{&=])");
        if (unescaped.search(text))
            throw GraderError("a page's template may not leave text unescaped");
        return text;
    }

    // Here, and once, as the library would parse a partial at every use.
    std::string withIncludes(std::string text) {
        static const Pattern include(R"(\{\{> *([\w./-]+) *\}\})");
        for (const Match& match : include.searchAll(text)) {
            const std::string part =
                trim(readFile(installation::shared(fs::path("assets/pages") / match[1])));
            const std::string marker = format("<!{}>", match[1]);
            const bool isTemplate = match[1].ends_with(".html");
            if (!isTemplate) assets_[marker] = part;
            text = replaceAll(text, match[0], isTemplate ? withIncludes(part) : marker);
        }
        return text;
    }

    std::map<std::string, std::string> assets_;  ///< by marker, which must have a line to itself
    mustache::mustache parsed_;
};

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

}  // namespace

std::string renderTemplate(const std::string& name, const View& view) {
    return renderTemplateText("{{> " + name + "}}\n", view);
}

std::string renderTemplateText(const std::string& text, const View& view) {
    // Rendering only reads a template, so threads share it.
    static std::mutex mutex;
    static std::map<std::string, ParsedTemplate> templates;
    std::unique_lock lock(mutex);
    ParsedTemplate& parsed = templates.try_emplace(text, text).first->second;
    lock.unlock();
    mustache::data data;
    fillData(data, view);
    return parsed.render(data);
}

}  // namespace assay
