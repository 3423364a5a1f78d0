#pragma once

#include "assay/codec.hpp"
#include "assay/signature_hash.hpp"

extern "C" {
// Provided by the runner. Only what happens between the first two is counted.
void assayBeginCall();
void assayEndCall();
void assaySendValue(const char* bytes, std::size_t size);
/// Ends the call unless the checker has the same hash of its signature.
void assayRequireSignature(std::uint64_t hash);
[[noreturn]] void assayRejectSignature();
[[noreturn]] void assayLacks(const char* name);
}

namespace assay::runner {

template <class Parameter, class Value>
decltype(auto) passAs(Value& value) {
    return static_cast<std::conditional_t<std::is_lvalue_reference_v<Parameter>, Value&, Value&&>>(
        value);
}

/// The runner's half of a call: decodes the arguments, calls, and encodes what comes back.
template <class Result, class... Parameters>
void serve(Result (*function)(Parameters...), std::string_view bytes) {
    constexpr std::uint64_t signature = shapes::hashOfSignature<Result, Parameters...>();
    assayRequireSignature(signature);
    std::tuple<detail::Carried<Parameters>...> arguments;
    wire::Reader reader(bytes);
    try {
        wire::decode(reader, arguments);
    } catch (const wire::Malformed&) {
        assayRejectSignature();  // Integers hash alike, and one here is too narrow for its value.
    }
    wire::Writer writer;
    std::apply(
        [&](detail::Carried<Parameters>&... values) {
            assayBeginCall();
            if constexpr (std::is_void_v<Result>) {
                function(passAs<Parameters>(values)...);
                assayEndCall();
            } else {
                const detail::Carried<Result> result(function(passAs<Parameters>(values)...));
                assayEndCall();
                wire::encode(writer, result);
            }
            ((detail::isChangeable<Parameters> ? wire::encode(writer, values) : void()), ...);
        },
        arguments);
    assaySendValue(writer.bytes.data(), writer.bytes.size());
}

}  // namespace assay::runner
