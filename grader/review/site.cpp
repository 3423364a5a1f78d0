#include "review/site.hpp"

#include "course/pages/page.hpp"
#include "review/actions.hpp"
#include "review/batch.hpp"
#include "review/handed_in_files.hpp"
#include "review/pages.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"
#include "web/assets.hpp"

namespace assay {
namespace {

// The only files of our own that are served. A request's path never becomes a file's.
std::optional<WebReply> assetAt(const std::string& path) {
    static const std::map<std::string, Strings> bundles = {
        {"review.css", {"assets/pages/style.css", "assets/pages/review/review.css"}},
        {"review.js",
         {"prism/prism-core.js", "prism/prism-clike.js", "prism/prism-c.js", "prism/prism-cpp.js",
          "prism/prism-java.js", "prism/prism-python.js", "prism/prism-bash.js",
          "assets/pages/table.js", "assets/pages/review/code.js", "assets/pages/review/page.js",
          "assets/pages/review/input.js"}}};
    const auto bundle = bundles.find(path);
    if (bundle == bundles.end()) return std::nullopt;
    return bundleOf(bundle->second);
}

Fields formIn(const std::string& body) {
    const auto parsed = json::Value::parse(body, nullptr, false);
    if (!parsed.is_object()) throw InputError("a change is a JSON object of texts");
    Fields form;
    for (auto field = parsed.begin(); field != parsed.end(); ++field) {
        if (!field->is_string()) throw InputError("a change is a JSON object of texts");
        form.set(field.key(), field->get<std::string>());
    }
    return form;
}

WebReply refusal(const WebRequest& request, int status, const std::string& message) {
    if (request.isPost)
        return {json::dump({{"error", printable(message)}}, json::compact), jsonType, status};
    return {.body = renderTemplate("review/fault.html",
                                   {{"page_title", "Assay"}, {"message", message}}),
            .status = status};
}

}  // namespace

ReviewSite::ReviewSite(const fs::path& folder, std::string marker)
    : marker_(std::move(marker)), reviewed_(folder), publisher_(reviewed_, mutex_) {}

WebReply ReviewSite::answer(const WebRequest& request) {
    try {
        if (auto asset = assetAt(request.path)) return std::move(*asset);
        const std::lock_guard lock(mutex_);
        if (request.path == "status") return status();
        return request.isPost ? change(request) : show(request);
    } catch (const OutdatedPage& error) {
        return refusal(request, 409, shown(request, error.what()));
    } catch (const InputError& error) {
        return refusal(request, 400, error.what());
    } catch (const std::exception& error) {
        return refusal(request, 500, error.what());
    }
}

// A refusal may quote what another marker wrote.
std::string ReviewSite::shown(const WebRequest& request, const std::string& text) {
    const std::lock_guard lock(mutex_);
    return request.query["names"] == "hidden" ? NameHider(reviewed_.names(), {})(text) : text;
}

WebReply ReviewSite::status() const {
    return {
        json::dump({{"behind", publisher_.isBehind()}, {"fault", printable(publisher_.fault())}},
                   json::compact),
        jsonType};
}

WebReply ReviewSite::change(const WebRequest& request) {
    if (request.path != "change") return refusal(request, 404, "there is no such action");
    const Fields form = formIn(request.body);
    try {
        reviewed_.followRun();
        reviewed_.followMarks();
    } catch (const InputError&) {
        // A fault in another marks or overrides file must not lose this mark. The publisher reports
        // the fault.
    }
    performAction(reviewed_, form, marker_);
    publisher_.wake();
    return status();
}

WebReply ReviewSite::show(const WebRequest& request) {
    const std::string& path = request.path;
    const bool isOfClass = isOneOf(path, {"", "students", "groups", "look"});
    if (!isOfClass && !isOneOf(path, {"student", "feedback", "file"}))
        return refusal(request, 404, "there is no such page");
    try {
        reviewed_.followRun();
        // For one student, looking at every file would take longer than the page does.
        if (isOfClass) reviewed_.followMarks();
    } catch (const InputError&) {
        // The class is shown as it last was, under the publisher's report of the fault.
    }
    const PageContext context(reviewed_, request.query, marker_);
    if (isOfClass)
        return {path == "groups" ? renderGroupsPage(context)
                : path == "look" ? renderLookPage(context)
                                 : renderStudentsPage(context)};
    const ClassMember& member = reviewed_.member(request.query["id"]);
    if (path == "student") return {renderMarkingPage(context, member)};
    const StudentWork work = reviewed_.workOf(member.key());
    if (path == "file") return serveHandedInFile(work, reviewed_.folder(), request.query["file"]);
    return {
        renderFeedbackPage(studentsView(work.result, work.record.student, reviewed_.manifest()))};
}

}  // namespace assay
