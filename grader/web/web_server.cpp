#include "web/web_server.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <list>

#include "report/markup.hpp"
#include "util/error.hpp"
#include "util/text.hpp"
#include "web/listener.hpp"
#include "web/repeater.hpp"
#include "web/request_body.hpp"
#include "web/work_queue.hpp"

namespace assay {
namespace {

constexpr const char* pagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'";
constexpr const char* foreignPolicy = "default-src 'none'; sandbox; frame-ancestors 'none'";
constexpr unsigned idleSeconds = 30;
constexpr unsigned mostConnections = 8192;
constexpr std::size_t mostIdleConnections = 1024;
constexpr unsigned threadsOfEachKind = 8;

Fields fieldsOf(MHD_Connection* connection, MHD_ValueKind kind) {
    Fields fields;
    MHD_get_connection_values(
        connection, kind,
        [](void* found, MHD_ValueKind from, const char* name, const char* value) {
            static_cast<Fields*>(found)->set(from == MHD_HEADER_KIND ? lowerCase(name) : name,
                                             value != nullptr ? value : "");
            return MHD_YES;
        },
        &fields);
    return fields;
}

// A connection may need a second descriptor for a file, and the rest of the program needs some.
unsigned connectionLimit() {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, rlim_t{3} * mostConnections);
    ::setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur / 3;
}

}  // namespace

/// One thread does all the input and output. A connection is suspended while a worker makes its
/// reply, and while that reply waits for its rest.
class WebServer::Daemon {
public:
    Daemon(const WebOptions& options, WebHandlers handlers)
        : options_(options),
          handlers_(std::move(handlers)),
          connectionLimit_(connectionLimit()),
          socket_(listenOn(options.host, options.port)),
          daemon_(MHD_start_daemon(
              MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, nullptr, nullptr,
              onRequest, this, MHD_OPTION_LISTEN_SOCKET, socket_.get(), MHD_OPTION_CONNECTION_LIMIT,
              connectionLimit_, MHD_OPTION_CONNECTION_TIMEOUT, idleSeconds,
              MHD_OPTION_NOTIFY_CONNECTION, onConnection, this, MHD_OPTION_NOTIFY_COMPLETED,
              onCompleted, this, MHD_OPTION_END)) {
        if (daemon_ == nullptr) throwSystemError("start the server");
    }
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;

    // The library cannot stop while a connection is suspended.
    ~Daemon() {
        MHD_quiesce_daemon(daemon_);
        pages_.finish();
        changes_.finish();
        waker_.stop();
        {
            const std::lock_guard lock(mutex_);
            isStopping_ = true;
            for (Exchange* exchange : waiting_) MHD_resume_connection(exchange->connection);
        }
        MHD_stop_daemon(daemon_);
    }

    int port() const { return portOf(socket_); }
    void wake() { waker_.wake(); }

private:
    struct Exchange {
        Daemon& daemon;
        MHD_Connection* connection;
        WebRequest request;
        Admission admission;
        std::optional<RequestBody> body;
        std::optional<WebReply> reply;
    };

    static MHD_Result onRequest(void* self, MHD_Connection* connection, const char* path,
                                const char* method, const char* /*version*/, const char* data,
                                std::size_t* size, void** state) {
        try {
            auto& daemon = *static_cast<Daemon*>(self);
            if (*state == nullptr) {
                auto* exchange = new Exchange{daemon, connection};
                *state = exchange;
                return daemon.begin(*exchange, path, method);
            }
            auto& exchange = *static_cast<Exchange*>(*state);
            if (exchange.reply) return daemon.send(exchange, *exchange.reply);
            if (!exchange.body) return MHD_NO;
            if (*size == 0) return daemon.dispatch(exchange, *exchange.body);
            return exchange.body->add({data, std::exchange(*size, 0)}) ? MHD_YES : MHD_NO;
        } catch (const std::exception&) {
            return MHD_NO;
        }
    }

    MHD_Result begin(Exchange& exchange, std::string_view path, std::string_view method) {
        WebRequest& request = exchange.request;
        request.path = path.substr(path.starts_with('/') ? 1 : 0);
        request.query = fieldsOf(exchange.connection, MHD_GET_ARGUMENT_KIND);
        request.headers = fieldsOf(exchange.connection, MHD_HEADER_KIND);
        request.isPost = method == "POST";
        const auto refuse = [&](WebReply reply) {
            return send(exchange, exchange.reply.emplace(std::move(reply)));
        };
        if (!request.isPost && method != "GET" && method != "HEAD")
            return refuse({"Only GET and POST are served.\n", plainTextType, 405});
        exchange.admission = handlers_.admit(request);
        if (exchange.admission.refusal) return refuse(*exchange.admission.refusal);
        if (!request.isPost) exchange.admission.byteLimit = 0;
        const auto& fault =
            exchange.body.emplace(exchange.connection, exchange.admission, request).fault();
        if (fault) return refuse(handlers_.refuse(request, fault->status, fault->reason));
        setIdle(exchange.connection, false);
        return MHD_YES;
    }

    MHD_Result dispatch(Exchange& exchange, RequestBody& body) {
        body.finish();
        MHD_suspend_connection(exchange.connection);
        const auto work = [this, &exchange, fault = body.fault()] {
            try {
                exchange.reply =
                    fault ? handlers_.refuse(exchange.request, fault->status, fault->reason)
                          : handlers_.answer(exchange.request);
            } catch (const std::exception&) {
                exchange.reply = WebReply{"The server failed.\n", plainTextType, 500};
            }
            exchange.admission.held.reset();
            MHD_resume_connection(exchange.connection);
        };
        // POSTs have a queue of their own, so that no page waits for a disk to take somebody's
        // upload.
        if (!(exchange.request.isPost ? changes_ : pages_).add(exchange.admission.party, work)) {
            exchange.reply = handlers_.refuse(exchange.request, 503, "the server is stopping");
            MHD_resume_connection(exchange.connection);
        }
        return MHD_YES;
    }

    static MHD_Response* responseFor(Exchange& exchange, WebReply& reply) {
        if (reply.rest)
            return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 4 * kibibyte, onRead,
                                                     &exchange, nullptr);
        if (reply.file.empty())
            return MHD_create_response_from_buffer(reply.body.size(), reply.body.data(),
                                                   MHD_RESPMEM_PERSISTENT);
        const std::size_t size = fs::file_size(reply.file);
        return MHD_create_response_from_fd(size, ::open(reply.file.c_str(), O_RDONLY | O_CLOEXEC));
    }

    MHD_Result send(Exchange& exchange, WebReply& reply) {
        setIdle(exchange.connection, !reply.rest);
        MHD_Response* response = responseFor(exchange, reply);
        if (response == nullptr) return MHD_NO;
        const auto set = [&](const char* name, const std::string& value) {
            if (!value.empty()) MHD_add_response_header(response, name, value.c_str());
        };
        set("Content-Type", reply.type);
        set("Content-Security-Policy", reply.isForeign ? foreignPolicy : pagePolicy);
        set("X-Content-Type-Options", "nosniff");
        set("Cross-Origin-Resource-Policy", "same-origin");
        set("Referrer-Policy", options_.referrerPolicy);
        set("Cache-Control", "no-store");
        set("X-Robots-Tag", "noindex");
        set("Location", reply.location);
        if (reply.rest) set("X-Accel-Buffering", "no");  // Or nginx would hold the body back.
        if (!reply.downloadName.empty())
            set("Content-Disposition",
                "attachment; filename*=UTF-8''" + urlSegment(reply.downloadName));
        const MHD_Result queued = MHD_queue_response(exchange.connection, reply.status, response);
        MHD_destroy_response(response);
        return queued;
    }

    static ssize_t onRead(void* state, std::uint64_t position, char* buffer, std::size_t size) {
        auto& exchange = *static_cast<Exchange*>(state);
        if (!exchange.reply) return MHD_CONTENT_READER_END_WITH_ERROR;
        const WebReply& reply = *exchange.reply;
        if (position < reply.body.size())
            return static_cast<ssize_t>(reply.body.copy(buffer, size, position));
        if (!reply.rest) return MHD_CONTENT_READER_END_OF_STREAM;
        Daemon& daemon = exchange.daemon;
        const std::lock_guard lock(daemon.mutex_);
        if (daemon.isStopping_) return MHD_CONTENT_READER_END_WITH_ERROR;
        MHD_suspend_connection(exchange.connection);
        daemon.waiting_.push_back(&exchange);
        daemon.wake();
        return 0;
    }

    // True if the reply has nothing more to wait for.
    static bool takeRest(WebReply& reply) {
        try {
            const auto rest = reply.rest();
            if (!rest) return false;
            reply.body += *rest;
        } catch (const std::exception&) {
            reply.body += "The server failed.\n";
        }
        reply.rest = nullptr;
        return true;
    }

    void askForRests() {
        std::unique_lock lock(mutex_);
        std::list<Exchange*> asked = std::exchange(waiting_, {});
        lock.unlock();
        std::erase_if(asked, [](Exchange* exchange) {
            if (exchange->reply && !takeRest(*exchange->reply)) return false;
            MHD_resume_connection(exchange->connection);
            return true;
        });
        lock.lock();
        waiting_.splice(waiting_.begin(), asked);
    }

    static void onCompleted(void* self, MHD_Connection* connection, void** state,
                            MHD_RequestTerminationCode /*code*/) {
        delete static_cast<Exchange*>(std::exchange(*state, nullptr));
        static_cast<Daemon*>(self)->setIdle(connection, true);
    }

    static void onConnection(void* self, MHD_Connection* connection, void** /*state*/,
                             MHD_ConnectionNotificationCode code) {
        static_cast<Daemon*>(self)->setIdle(connection, code == MHD_CONNECTION_NOTIFY_STARTED);
    }

    // Connections for which no admitted request is being read or answered make way, the oldest
    // first, so that nobody can fill every place by being slow.
    void setIdle(MHD_Connection* connection, bool isIdle) {
        idle_.remove(connection);
        if (isIdle) idle_.push_back(connection);
        if (idle_.size() <= std::min<std::size_t>(mostIdleConnections, connectionLimit_ / 2))
            return;
        ::shutdown(
            MHD_get_connection_info(idle_.front(), MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
            SHUT_RDWR);
        idle_.pop_front();
    }

    WebOptions options_;
    WebHandlers handlers_;
    unsigned connectionLimit_;
    Descriptor socket_;
    std::list<MHD_Connection*> idle_;  ///< used only by the library's thread
    std::mutex mutex_;
    std::list<Exchange*> waiting_;
    bool isStopping_ = false;
    WorkQueue pages_{threadsOfEachKind}, changes_{threadsOfEachKind};
    Repeater waker_{std::chrono::milliseconds(500), [this] { askForRests(); }};
    MHD_Daemon* daemon_;
};

WebServer::WebServer(const WebOptions& options, WebHandlers handlers)
    : daemon_(std::make_unique<Daemon>(options, std::move(handlers))) {}

WebServer::~WebServer() = default;

int WebServer::port() const { return daemon_->port(); }

void WebServer::wake() { daemon_->wake(); }

}  // namespace assay
