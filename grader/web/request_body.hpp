#pragma once

#include <microhttpd.h>

#include "util/descriptor.hpp"
#include "web/web_server.hpp"

namespace assay {

/// Takes a request's body piece by piece, within the limits that it was admitted with.
class RequestBody {
public:
    struct Fault {
        int status = 0;
        std::string reason;
    };

    /// The admission and the request must outlive it.
    RequestBody(MHD_Connection* connection, const Admission& admission, WebRequest& request);
    RequestBody(const RequestBody&) = delete;
    RequestBody& operator=(const RequestBody&) = delete;
    ~RequestBody();

    /// After a fault the rest is dropped. False once it is not even worth reading.
    bool add(std::string_view piece);
    void finish();
    const std::optional<Fault>& fault() const { return fault_; }

private:
    static MHD_Result onPart(void* self, MHD_ValueKind kind, const char* key, const char* name,
                             const char* type, const char* encoding, const char* data,
                             std::uint64_t offset, std::size_t size);
    void store(const std::string& name, std::uint64_t offset, std::string_view piece);
    void checkSize(std::size_t bytes);

    const Admission& admission_;
    WebRequest& request_;
    MHD_PostProcessor* form_ = nullptr;
    std::size_t received_ = 0;
    Descriptor file_;
    std::size_t inFile_ = 0;
    std::optional<Fault> fault_;
};

}  // namespace assay
