#include "serve/hand_in_site.hpp"

#include "intake/file_names.hpp"
#include "serve/log.hpp"
#include "serve/pages.hpp"
#include "serve/student_status.hpp"
#include "serve/upload.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "web/assets.hpp"

namespace assay {
namespace {

constexpr std::size_t mostFilesInUpload = 1000;
// A page that is further back in the queue asks again later, as a held request costs memory.
constexpr std::size_t placesHeldOpen = 16;

bool wantsPage(const WebRequest& request) {
    return contains(request.headers["accept"], "text/html");
}

std::string tokenIn(const WebRequest& request) {
    return request.path.substr(0, request.path.find('/'));
}

bool isUpload(const WebRequest& request) { return request.isPost && !request.query.has("replace"); }

std::size_t attemptAskedFor(const WebRequest& request) {
    return std::max<std::int64_t>(0, parseInteger(request.query["attempt"]).value_or(0));
}

WebReply refusalOf(const WebRequest& request, int status, const std::string& reason) {
    const std::string title = isUpload(request) ? "This was NOT handed in" : "This cannot be shown";
    if (wantsPage(request))
        return {.body = renderMessagePage(title, format("{}: {}.", title, reason)),
                .status = status};
    return {printable(format("{}: {}.\n", title, reason)), plainTextType, status};
}

WebReply redirectionTo(const std::string& location) {
    return {.status = 303, .location = location};
}

WebReply starterFile(const WebRequest& request, const Edition& edition, const std::string& name) {
    static const std::map<std::string, std::string> pictures = {{".png", "image/png"},
                                                                {".jpg", "image/jpeg"},
                                                                {".jpeg", "image/jpeg"},
                                                                {".gif", "image/gif"}};
    const fs::path file = edition.fileNamed(name);
    if (file.empty()) return refusalOf(request, 404, "there is no such file");
    const auto picture = pictures.find(lowerCase(file.extension().string()));
    const bool isShown = picture != pictures.end();
    return {.type = isShown ? picture->second : "application/octet-stream",
            .isForeign = true,
            .downloadName = isShown ? "" : baseName(name),
            .file = file};
}

}  // namespace

HandInSite::HandInSite(ServeOptions options, const std::string& host, std::optional<int> port,
                       const std::string& url)
    : desk_(std::move(options), [this] {
          if (WebServer* server = listening_) server->wake();
      }) {
    try {
        server_.emplace(
            WebOptions{host, port.value_or(desk_.book().lastPort())},
            WebHandlers{[this](const WebRequest& request) { return admit(request); },
                        [this](const WebRequest& request) { return answer(request); }, refusalOf});
    } catch (const InputError& error) {
        throw InputError(format("{}. Free it, or name another with --listen", error.what()));
    }
    address_ =
        format("http://{}:{}/", contains(host, ":") ? "[" + host + "]" : host, server_->port());
    desk_.book().setAddress(url.empty() ? address_ : url, server_->port());
    listening_ = &*server_;
}

HandInSite::~HandInSite() { desk_.close(); }

Admission HandInSite::admit(const WebRequest& request) {
    const auto holder = desk_.book().holderOf(tokenIn(request));
    if (!holder)
        return {refusalOf(request, 404,
                          "this is not a student's link, or it has been replaced; copy the whole "
                          "link, or ask your instructor for yours")};
    const bool takesFiles = isUpload(request) && !holder->student.empty();
    const auto ticket = (takesFiles ? uploads_ : pages_).start(holder->student);
    if (!ticket)
        return {
            refusalOf(request, 429, "too many requests came with this link; wait a few seconds")};
    const std::string party = "link of " + holder->student;
    if (!takesFiles) return {.byteLimit = kibibyte, .party = party, .held = ticket};
    try {
        const auto held = std::make_shared<std::pair<std::shared_ptr<void>, FolderSlot>>(
            ticket, desk_.options().inbox / ".incoming");
        return {.byteLimit = desk_.options().uploadLimit,
                .uploadFolder = held->second.path(),
                .fileLimit = mostFilesInUpload,
                .party = party,
                .held = held};
    } catch (const std::exception& error) {
        logLine(error.what());
        return {refusalOf(request, 507, "the server could not store it; tell your instructor")};
    }
}

WebReply HandInSite::answer(const WebRequest& request) {
    try {
        const std::string token = tokenIn(request);
        const auto holder = desk_.book().holderOf(token);
        if (!holder) return refusalOf(request, 404, "this link has been replaced");
        const bool isOwn = !holder->student.empty();
        if (request.isPost) {
            if (isOwn == isUpload(request))
                return isOwn ? handIn(request, holder->student) : replaceLink(request);
            return refusalOf(request, 403, "this link is not for that");
        }
        if (request.path == token && wantsPage(request)) return redirectionTo(token + "/");
        if (request.path.size() > token.size() + 1)
            return starterFile(request, *desk_.checks().edition(),
                               request.path.substr(token.size() + 1));
        if (request.query.has("script"))
            return bundleOf({"assets/pages/table.js", "assets/pages/serve/page.js"});
        if (isOwn || request.query.has("student"))
            return showStudent(request, isOwn ? holder->student : request.query["student"], isOwn);
        return {renderClassPage(desk_)};
    } catch (const RefusedUpload& refused) {
        return refusalOf(request, refused.status, refused.what());
    } catch (const std::exception& error) {
        logLine(error.what());
        return refusalOf(request, 500, "the server failed; try again, and tell your instructor");
    }
}

void HandInSite::awaitCheck(WebReply& reply, const StudentState& state, std::size_t attempt,
                            std::chrono::seconds longest,
                            const std::function<std::string()>& rest) {
    const bool isPending = attempt > 0 && attempt <= state.checkIds.size() &&
                           desk_.checks().isPending(state.checkIds[attempt - 1]);
    const auto ticket = isPending ? waits_.start(state.account.identity.key) : nullptr;
    if (!ticket) {
        reply.body += rest();
        return;
    }
    reply.rest = [this, ticket, rest, id = state.checkIds[attempt - 1],
                  end = RequestLimit::Clock::now() + longest]() -> std::optional<std::string> {
        if (desk_.checks().isPending(id) && RequestLimit::Clock::now() < end) return std::nullopt;
        return rest();
    };
}

WebReply HandInSite::showStudent(const WebRequest& request, const std::string& key, bool isOwn) {
    if (!desk_.book().member(key)) return refusalOf(request, 404, "there is no such student");
    const StudentState state = desk_.visit(key, Urgency::Awaited);
    const std::size_t attempt = attemptAskedFor(request);
    if (request.query.has("feedback")) {
        const auto mark = StudentStatus(state, desk_).finalMark();
        if (!mark || !mark->hasFeedback)
            return refusalOf(request, 404, "your mark is not ready yet");
        return {.file = state.graded->feedbackOf(key)};
    }
    if (request.query.has("wait") && attempt > 0 && attempt <= state.attempts.size()) {
        const std::string id = state.checkIds[attempt - 1];
        const bool isFar = desk_.checks().statusOf(id).place > placesHeldOpen;
        const auto progress = [this, state, attempt, id, isFar] {
            const Checks::Status check = desk_.checks().statusOf(id);
            return json::dump({{"pending", check.place.has_value()},
                               {"note", StudentStatus(state, desk_).noteOnCheck(attempt, check)},
                               {"interval", isFar ? 3 : 1}},
                              json::compact);
        };
        if (isFar) return {progress(), jsonType};
        WebReply reply{"", jsonType};
        awaitCheck(reply, state, attempt, std::chrono::seconds(3), progress);
        return reply;
    }
    if (wantsPage(request))
        return {
            renderStudentPage(state, desk_, attempt, isOwn ? Viewer::Student : Viewer::Instructor)};
    return {renderReceiptText(state, desk_) + renderReportText(state, desk_, attempt),
            plainTextType};
}

WebReply HandInSite::handIn(const WebRequest& request, const std::string& key) {
    const auto receipt = keepUpload(request, desk_.book().member(key).value_or(StudentEntry()),
                                    desk_.checks().edition()->rubric(), desk_.options());
    if (receipt) {
        desk_.book().add(*receipt);
        logLine("Received " + receipt->folder().string());
    }
    // The upload is stored by now, so no later fault may tell the student that it was not.
    try {
        const StudentState state = desk_.visit(key, Urgency::Awaited);
        if (wantsPage(request))
            return redirectionTo(contains(request.path, "/") ? "./" : request.path + "/");
        WebReply reply{
            receipt ? "" : "These are the files of your last attempt, so no new one was made.\n",
            plainTextType};
        if (request.query.has("brief")) return reply;  // The page's script fetches the rest.
        reply.body += renderReceiptText(state, desk_);
        const std::size_t attempt = state.latestWork();
        awaitCheck(reply, state, attempt, std::chrono::minutes(10),
                   [this, state, attempt] { return renderReportText(state, desk_, attempt); });
        return reply;
    } catch (const std::exception& error) {
        logLine(error.what());
        return {"Your files were received and are kept, but could not be checked yet.\n",
                plainTextType};
    }
}

WebReply HandInSite::replaceLink(const WebRequest& request) {
    const std::string key = request.query["replace"];
    const auto member = desk_.book().member(key);
    if (!key.empty() && !(member && member->account.isEnrolled))
        return refusalOf(request, 404, "there is no such student; use their key from links.csv");
    const std::string link = desk_.book().replaceLink({key});
    const std::string whose = key.empty() ? "the instructor" : desk_.book().nameOf(key);
    logLine(format("The link of {} was replaced.", whose));
    if (!wantsPage(request)) return {link + "\n", plainTextType};
    return {renderMessagePage(
        "The link was replaced",
        format("The old link of {} no longer works. The new one is {}", whose, link))};
}

}  // namespace assay
