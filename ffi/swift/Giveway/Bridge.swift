// The pointer work that every type shares.
import CGiveway

/// Throws any status but success.
@inlinable func check(_ status: gw_status) throws {
    if status != GW_OK { throw GivewayError(status) }
}

/// Whether work that goes in slices is done.
func isDone(_ status: gw_status) throws -> Bool {
    if status != GW_IN_PROGRESS { try check(status) }
    return status == GW_OK
}

/// `number` in a narrower type, or else `error`.
func exactly<T: BinaryInteger>(_ number: Int, or error: GivewayError = .badConfiguration) throws -> T {
    guard let narrow = T(exactly: number) else { throw error }
    return narrow
}

/// `number` in a narrower type, or else that type's largest value, which the library refuses.
@inlinable func narrow<T: FixedWidthInteger>(_ number: Int) -> T {
    T(exactly: number) ?? .max
}

/// One of the library's objects, and the memory that it lives in.
@usableFromInline final class Object {
    @usableFromInline let handle: OpaquePointer
    private let memory: UnsafeMutableRawPointer

    init<Def>(
        _ def: Def,
        _ size: (UnsafePointer<Def>?, UnsafeMutablePointer<Int>?) -> gw_status,
        _ initialise: (UnsafePointer<Def>?, UnsafeMutableRawPointer?, Int, UnsafeMutablePointer<OpaquePointer?>?)
            -> gw_status
    ) throws {
        try check(gw_check_version(UInt32(GW_VERSION_MAJOR * 1_000_000 + GW_VERSION_MINOR * 1000 + GW_VERSION_PATCH)))
        var (bytes, made) = (0, OpaquePointer?.none)
        try check(withUnsafePointer(to: def) { size($0, &bytes) })
        let memory = UnsafeMutableRawPointer.allocate(byteCount: bytes, alignment: Int(GW_ALIGNMENT))
        let status = withUnsafePointer(to: def) { initialise($0, memory, bytes, &made) }
        guard let made else {
            memory.deallocate()
            throw GivewayError(status)
        }
        (self.handle, self.memory) = (made, memory)
    }

    deinit { memory.deallocate() }
}

/// Calls a function that ends in an array, its capacity and a count, again if the first array was too short.
func list<Item>(
    expecting guess: Int = 32, _ fill: (UnsafeMutablePointer<Item>?, Int, UnsafeMutablePointer<Int>) -> gw_status
) throws -> [Item] {
    var count = guess
    while true {
        var status = GW_OK
        let items = [Item](unsafeUninitializedCapacity: count) { buffer, written in
            status = fill(buffer.baseAddress, buffer.count, &count)
            written = status == GW_OK ? count : 0
        }
        if status != GW_TRUNCATED {
            try check(status)
            return items
        }
    }
}

/// Lends `value` to callbacks as their `user`, for the length of `body`.
func lending<Value, Answer>(_ value: Value, _ body: (UnsafeMutableRawPointer) throws -> Answer) rethrows -> Answer {
    var value = value
    return try withUnsafeMutablePointer(to: &value) { try body($0) }
}

/// What `lending` lent.
func lent<Value>(_: Value.Type, _ user: UnsafeMutableRawPointer?) -> UnsafeMutablePointer<Value> {
    user!.assumingMemoryBound(to: Value.self)
}
