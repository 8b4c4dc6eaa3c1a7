// Results, tiles, ranges and ownership. Include giveway.hpp instead of this.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iterator>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "../giveway.h"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define GIVEWAY_EXCEPTIONS 1
#endif

constexpr bool operator==(gw_tile one, gw_tile other) { return one.x == other.x && one.y == other.y; }
constexpr bool operator!=(gw_tile one, gw_tile other) { return !(one == other); }

namespace giveway {

/// What `Status::check` and `Result::value` throw.
struct Error : std::exception {
    explicit Error(gw_status status) : code(status) {}
    const char *what() const noexcept override { return gw_status_text(code); }
    gw_status code;
};

/// How a call ended. It is true for `GW_OK`, and compares with any `GW_` status.
class [[nodiscard]] Status {
public:
    constexpr Status(gw_status code = GW_OK) : code_(code) {}
    constexpr gw_status code() const { return code_; }
    const char *text() const { return gw_status_text(code_); }
    constexpr explicit operator bool() const { return code_ == GW_OK; }
    /// Whether the call was refused, and so changed nothing.
    constexpr bool is_error() const { return code_ < 0; }

    /// Throws an `Error` if the call was refused. Without exceptions, it prints the reason and aborts.
    void check() const {
        if (!is_error()) return;
#ifdef GIVEWAY_EXCEPTIONS
        throw Error(code_);
#else
        std::fprintf(stderr, "giveway: %s\n", text());
        std::abort();
#endif
    }

    friend constexpr bool operator==(Status one, Status other) { return one.code_ == other.code_; }
    friend constexpr bool operator!=(Status one, Status other) { return one.code_ != other.code_; }

private:
    gw_status code_;
};

/// A value, or the refusal that came instead.
template <class T>
class [[nodiscard]] Result {
public:
    Result(Status status, T value) : status_(status) {
        if (!status.is_error()) value_.emplace(std::move(value));
    }
    Status status() const { return status_; }
    explicit operator bool() const { return value_.has_value(); }

    /// The value, after `Status::check`.
    T &value() & { return status_.check(), *value_; }
    const T &value() const & { return status_.check(), *value_; }
    T value() && { return std::move(value()); }
    T *operator->() { return &value(); }
    const T *operator->() const { return &value(); }

private:
    Status status_;
    std::optional<T> value_;
};

/// A view of an array. Any contiguous container converts into one.
template <class T>
class Span {
public:
    constexpr Span() = default;
    constexpr Span(const T *data, size_t size) : data_(data), size_(size) {}
    template <class C,
              class = std::enable_if_t<std::is_same_v<decltype(std::data(std::declval<const C &>())), const T *>>>
    constexpr Span(const C &items) : Span(std::data(items), std::size(items)) {}
    constexpr const T *data() const { return data_; }
    constexpr size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr const T *begin() const { return data_; }
    constexpr const T *end() const { return data_ + size_; }
    constexpr const T &operator[](size_t index) const { return data_[index]; }

private:
    const T *data_ = nullptr;
    size_t size_ = 0;
};

/// Where an object's one block of memory comes from. The default is `malloc`.
struct Allocator {
    /// Gives memory aligned to `GW_ALIGNMENT`, or null.
    void *(*allocate)(void *user, size_t bytes) = [](void *, size_t bytes) { return std::malloc(bytes); };
    void (*deallocate)(void *user, void *memory, size_t bytes) = [](void *, void *memory, size_t) {
        std::free(memory);
    };
    void *user = nullptr;

    /// Draws on anything with the methods of `std::pmr::memory_resource`, which must outlive the objects.
    template <class Resource>
    static Allocator of(Resource &resource) {
        return {[](void *from, size_t bytes) { return static_cast<Resource *>(from)->allocate(bytes, GW_ALIGNMENT); },
                [](void *from, void *memory, size_t bytes) {
                    static_cast<Resource *>(from)->deallocate(memory, bytes, GW_ALIGNMENT);
                },
                &resource};
    }
};

namespace detail {

/// A number that does not fit becomes the largest, which is refused, so that -1 or 65536 never wraps onto the map.
template <class T>
constexpr T narrow(int number) {
    return static_cast<T>(number == static_cast<T>(number) ? number : -1);
}

/// An object in memory of its own. A moved-from one refuses every call with `GW_ERROR_NULL`.
template <class Self, class Handle, class Definition, auto size, auto init>
class Object {
public:
    using Def = Definition;

    /// Checks the library's version, allocates once, and initialises.
    static Result<Self> create(const Def &def, Allocator allocator = {}) {
        Self self;
        Object &object = self;
        gw_status status = gw_check_version(GW_VERSION);
        if (status == GW_OK) status = size(&def, &object.bytes_);
        if (status == GW_OK) {
            object.allocator_ = allocator;
            object.memory_ = allocator.allocate(allocator.user, object.bytes_);
            status =
                object.memory_ ? init(&def, object.memory_, object.bytes_, &object.handle_) : GW_ERROR_OUT_OF_MEMORY;
        }
        return {status, std::move(self)};
    }

    Object() = default;
    Object(Object &&other) noexcept { swap(other); }
    Object &operator=(Object &&other) noexcept { return Object(std::move(other)).swap(*this), *this; }
    ~Object() {
        if (memory_) allocator_.deallocate(allocator_.user, memory_, bytes_);
    }

    /// The handle, for the C functions.
    Handle *get() { return handle_; }
    const Handle *get() const { return handle_; }
    /// The size of its memory.
    size_t bytes() const { return bytes_; }

private:
    void swap(Object &other) {
        std::swap(handle_, other.handle_);
        std::swap(memory_, other.memory_);
        std::swap(bytes_, other.bytes_);
        std::swap(allocator_, other.allocator_);
    }

    Handle *handle_ = nullptr;
    void *memory_ = nullptr;
    size_t bytes_ = 0;
    Allocator allocator_;
};

/// Calls a C function that ends in an array, its capacity and a count: once for the length, and once for the items.
template <class T, class Function, class... Arguments>
Result<std::vector<T>> list(Function function, Arguments... arguments) {
    size_t count = 0;
    gw_status status = function(arguments..., nullptr, 0, &count);
    std::vector<T> items(count);
    if (status == GW_TRUNCATED) status = function(arguments..., items.data(), items.size(), &count);
    if (count < items.size()) items.resize(count);
    return {status, std::move(items)};
}

/// As `list`, where only a moved-from or busy object can be refused, which has an empty list.
template <class T, class... Arguments>
std::vector<T> items(Arguments... arguments) {
    auto result = list<T>(arguments...);
    return result ? std::move(result).value() : std::vector<T>();
}

/// The `user` of one C call. It catches what a lambda throws, winds the search down, and then throws it again.
template <class Request>
class Call {
public:
    explicit Call(const Request &request) : request_(request) {}

    /// A C callback for a `std::function` of the request, or null if that is empty. After a throw it answers
    /// `fallback`.
    template <auto member, int fallback, class R, class... Arguments>
    void bind(R (*&callback)(void *, Arguments...)) const {
        if (!(request_.*member)) return;
        callback = [](void *user, Arguments... arguments) noexcept -> R {
            Call &call = *static_cast<Call *>(user);
#ifdef GIVEWAY_EXCEPTIONS
            try {
                if (!call.thrown_) return (call.request_.*member)(arguments...);
            } catch (...) {
                call.thrown_ = std::current_exception();
            }
            return static_cast<R>(fallback);
#else
            return (call.request_.*member)(arguments...);
#endif
        };
    }

    template <class T>
    T finish(T result) const {
#ifdef GIVEWAY_EXCEPTIONS
        if (thrown_) std::rethrow_exception(thrown_);
#endif
        return result;
    }

private:
    const Request &request_;
    std::exception_ptr thrown_;
};

}  // namespace detail

/// A square of the map, counted from the top left.
struct Tile : gw_tile {
    constexpr Tile() : gw_tile{} {}
    constexpr Tile(gw_tile tile) : gw_tile(tile) {}
    constexpr Tile(int column, int row) : gw_tile{detail::narrow<uint16_t>(column), detail::narrow<uint16_t>(row)} {}
    /// The neighbouring tile.
    Tile step(gw_direction direction) const { return gw_tile_step(*this, direction); }
};

/// A rectangle of tiles. A tile converts into one.
struct Rect : gw_rect {
    constexpr Rect(gw_rect area) : gw_rect(area) {}
    constexpr Rect(Tile corner, int columns = 1, int rows = 1)
        : gw_rect{corner.x, corner.y, detail::narrow<uint16_t>(columns), detail::narrow<uint16_t>(rows)} {}
    constexpr Rect(int left, int top, int columns, int rows) : Rect(Tile(left, top), columns, rows) {}
};

/// What moves: a square of tiles, placed by its top left one.
struct Walker : gw_walker {
    constexpr Walker() : gw_walker{0, 1} {}
    constexpr Walker(gw_walker walker) : gw_walker(walker) {}
    constexpr explicit Walker(int side, int its_class = 0)
        : gw_walker{detail::narrow<uint8_t>(its_class), detail::narrow<uint8_t>(side)} {}
};

static_assert(sizeof(Tile) == sizeof(gw_tile), "arrays of tiles pass between the two");

}  // namespace giveway
