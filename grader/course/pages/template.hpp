#pragma once

#include <string>

#include "util/json.hpp"

namespace assay {

/// What a template is filled with. An empty text or list, false and null all leave a section out.
using View = json::Value;

/// Fills a Mustache template of assets/pages/. Every value is escaped: a template that asks for an
/// unescaped one is refused. `{{> file}}` includes another file of that folder.
std::string renderTemplate(const std::string& name, const View& view);

/// The same, for a template's text.
std::string renderTemplateText(const std::string& text, const View& view);

/// A list with a view of each item.
template <class Range, class MakeView>
View viewsOf(const Range& items, const MakeView& makeView) {
    View list = View::array();
    for (const auto& item : items) list.push_back(makeView(item));
    return list;
}

}  // namespace assay
