#pragma once

#include "assay/codec.hpp"
#include "assay/holders.hpp"
#include "assay/signature_hash.hpp"

extern "C" {
// Provided by the runner. Only what happens between the beginning and the end of a call is counted.
void assayBeginCall();
void assayEndCall();
void assaySendValue(const char* bytes, std::size_t size);
/// Ends the call unless the checker has the same hash of its signature.
void assayRequireSignature(std::uint64_t hash);
[[noreturn]] void assayRejectSignature();
[[noreturn]] void assayLacks(const char* name);
}

namespace assay::runner {

/// Makes the call, which is all that is counted, and then encodes or keeps its result.
template <class Result, class Call, class ReadBack>
void callAndReply(Call call, ReadBack readBack, detail::Handle made, wire::Writer& writer) {
    constexpr Passing how = detail::passingOf<Result>();
    using Pointee = detail::Pointee<Result>;
    assayBeginCall();
    if constexpr (how == Passing::Object) {
        if constexpr (std::is_pointer_v<Result>) {
            objects.at(made.number) = call();
        } else {
            objects.at(made.number) = new Pointee(call());
        }
        assayEndCall();
    } else if constexpr (how == Passing::Nodes) {
        const NodeOwner<Pointee> nodes(call());
        assayEndCall();
        wire::encode(writer, detail::valuesOf<Pointee>(nodes.root));
        return readBack();
    } else if constexpr (how == Passing::Text) {
        const char* text = call();
        assayEndCall();
        wire::encode(writer, text != nullptr ? std::optional<std::string>(text) : std::nullopt);
    } else if constexpr (std::is_void_v<detail::CarriedResult<Result>>) {
        static_assert(how != Passing::Array,
                      "Assay cannot tell how many values this result points to: write an adapter");
        call();
        assayEndCall();
    } else {
        const detail::Carried<Result> result(call());
        assayEndCall();
        wire::encode(writer, result);
    }
    readBack();
}

template <class Parameter, class Result>
void sendBack(const Holder<Parameter>& holder, wire::Writer& writer) {
    if constexpr (detail::isChangeable<Parameter, Result>())
        wire::encode(writer, holder.readBack());
}

/// The runner's half of a call: decodes the arguments, calls, and encodes what comes back.
template <class Result, class... Parameters>
void serve(Result (*function)(Parameters...), std::string_view bytes) {
    // Here as well as in the codec, where a long trace would push the message out of a report.
    constexpr std::uint64_t refused = shapes::mix(shapes::Tag::Nothing);
    static_assert(
        ((shapes::hashOf<detail::Carried<Parameters>>() != refused) && ... && (refused != 0)),
        "Assay cannot carry this type in a call. Bind a class with ASSAY_BIND_CLASS, or write an "
        "adapter.");
    constexpr std::uint64_t signature = shapes::hashOfSignature<Result, Parameters...>();
    assayRequireSignature(signature);
    std::tuple<detail::Carried<Parameters>...> arguments;
    detail::Handle made{};
    wire::Reader reader(bytes);
    try {
        wire::decode(reader, arguments);
        if constexpr (detail::passingOf<Result>() == Passing::Object) wire::decode(reader, made);
    } catch (const wire::Malformed&) {
        assayRejectSignature();  // Integers hash alike, and one here is too narrow for its value.
    }
    wire::Writer writer;
    const auto callWith = [&](Holder<Parameters>&&... holders) {
        callAndReply<Result>([&]() -> Result { return function(holders.argument()...); },
                             [&] { (sendBack<Parameters, Result>(holders, writer), ...); }, made,
                             writer);
    };
    std::apply(
        [&](detail::Carried<Parameters>&... values) { callWith(Holder<Parameters>(values)...); },
        arguments);
    assaySendValue(writer.bytes.data(), writer.bytes.size());
}

}  // namespace assay::runner
