#include "web/request_body.hpp"

#include <fcntl.h>

#include <cstring>

#include "util/format.hpp"
#include "util/text.hpp"

namespace assay {
namespace {

constexpr const char* damagedForm = "the form was damaged or cut short; send it again";

}  // namespace

RequestBody::RequestBody(MHD_Connection* connection, const Admission& admission,
                         WebRequest& request)
    : admission_(admission), request_(request) {
    checkSize(parseInteger(request.headers["content-length"]).value_or(0));
    if (admission.uploadFolder.empty() || fault_) return;
    if (lowerCase(request.headers["content-type"]).starts_with("multipart/form-data"))
        form_ = MHD_create_post_processor(connection, 16 * kibibyte, onPart, this);
    if (form_ == nullptr)
        fault_ = {MHD_HTTP_UNSUPPORTED_MEDIA_TYPE,
                  "files are sent as a form, as in: curl -F file=@NAME LINK"};
}

RequestBody::~RequestBody() {
    if (form_ != nullptr) MHD_destroy_post_processor(form_);
}

void RequestBody::checkSize(std::size_t bytes) {
    if (bytes > admission_.byteLimit && !fault_)
        fault_ = {413, format("it is larger than the limit of {} MiB; leave out whatever was not "
                              "asked for, such as built programs",
                              admission_.byteLimit / mebibyte)};
}

bool RequestBody::add(std::string_view piece) {
    checkSize(received_ += piece.size());
    if (fault_) return received_ <= 4 * admission_.byteLimit;
    if (form_ == nullptr) {
        request_.body += piece;
    } else if (MHD_post_process(form_, piece.data(), piece.size()) == MHD_NO && !fault_) {
        fault_ = {MHD_HTTP_BAD_REQUEST, damagedForm};
    }
    return true;
}

void RequestBody::finish() {
    request_.arrived = std::chrono::system_clock::now();
    if (form_ != nullptr && MHD_destroy_post_processor(std::exchange(form_, nullptr)) == MHD_NO &&
        !fault_)
        fault_ = {MHD_HTTP_BAD_REQUEST, damagedForm};
    file_ = Descriptor();
}

MHD_Result RequestBody::onPart(void* self, MHD_ValueKind /*kind*/, const char* /*key*/,
                               const char* name, const char* /*type*/, const char* /*encoding*/,
                               const char* data, std::uint64_t offset, std::size_t size) {
    auto& body = *static_cast<RequestBody*>(self);
    // A browser sends a part with an empty name for an input in which nothing was chosen.
    if (name != nullptr && *name != '\0') body.store(name, offset, {data, size});
    return body.fault_ ? MHD_NO : MHD_YES;
}

void RequestBody::store(const std::string& name, std::uint64_t offset, std::string_view piece) {
    std::vector<UploadedFile>& files = request_.files;
    // The library may begin a file with a piece of no bytes.
    if (offset == 0 && (files.empty() || inFile_ > 0 || files.back().name != name)) {
        if (files.size() == admission_.fileLimit) {
            fault_ = {413, format("it has more than the limit of {} files; leave out whatever was "
                                  "not asked for",
                                  admission_.fileLimit)};
            return;
        }
        files.push_back({name, admission_.uploadFolder / std::to_string(files.size())});
        file_ = Descriptor(
            ::open(files.back().location.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
        inFile_ = 0;
    }
    ssize_t written = file_ ? 0 : -1;
    while (written >= 0 && !piece.empty() &&
           (written = ::write(file_.get(), piece.data(), piece.size())) >= 0) {
        piece.remove_prefix(written);
        inFile_ += written;
    }
    if (written < 0)
        fault_ = {MHD_HTTP_INSUFFICIENT_STORAGE,
                  format("the server could not store it ({})", std::strerror(errno))};
}

}  // namespace assay
